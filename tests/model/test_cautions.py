"""Each note that teaches appears exactly where its rule holds."""

import datetime
import random
from fractions import Fraction
from itertools import accumulate

import pytest
from pytest import approx
from support import CHOCOLATE, SHOPS, festival, kinds, said, table

import purelinreg
from purelinreg import fit, fit_formula
from purelinreg.testing.oracle import Exact, dot


def test_the_chocolate_elasticity():
    model = fit_formula("log(sales) ~ log(price)", CHOCOLATE)
    assert list(model.coefficients) == approx([11.439888700092881, -1.1356468870054286], rel=1e-14)
    assert "a 1% rise in price goes with 1.12% lower sales." in said(model)
    assert "not 1.14%" in said(model) and f"1.01^-1.1356 = {1.01**-1.1356468870:.6f}" in said(model)


def test_an_elasticity_that_rounds_to_its_effect_needs_no_explaining():
    model = fit_formula("log(y) ~ log(x)", {"x": [1, 10, 100, 1000], "y": [1, 11, 110, 1000]})
    assert model.notes[-1].kind == "elasticity" and model.notes[-1].endswith("1% higher y.")


@pytest.mark.parametrize(
    "formula",
    [
        "log(y) ~ log10(x)",
        "log(y) ~ log(x) + x",
        "y ~ log(x)",
        "log(y) ~ log(x) * z",
        "log1p(y) ~ log1p(x)",
    ],
)
def test_no_elasticity_is_read_where_the_coefficient_is_not_one(formula):
    assert "elasticity" not in said(fit_formula(formula, SHOPS))


def test_collinearity_is_noted_but_offsets_and_powers_do_not_trigger_it():
    data = SHOPS | {
        "near": [x + z / 20 for x, z in zip(SHOPS["x"], SHOPS["z"])],
        "year": [2000 + x for x in SHOPS["x"]],
    }
    inflation = purelinreg.vif(fit_formula("y ~ x + near", data))["x"]
    assert f"reproduce x and near (variance inflated up to {inflation:.3g} times)" in said(
        fit_formula("y ~ x + near", data)
    )
    assert "reproduce poly(x, 2) and near" in said(fit_formula("y ~ poly(x, 2) + near", data))
    for formula in (
        "y ~ year + z",
        "y ~ year + year^2 + z",
        "y ~ year * a + z",
        "y ~ 0 + a + year",
    ):
        assert "collinearity" not in said(fit_formula(formula, data))


def test_a_dominating_row_is_noted_up_to_ten_thousand_rows():
    def fitted(count):
        return fit([*range(count - 1), 10**6], [i % 7 for i in range(count - 1)] + [10**5])

    distance = purelinreg.influence(fitted(12)).cooks_distance[-1]
    assert f"dominates the fit: row 12 (Cook's distance {distance:.3g})" in said(
        fitted(12)
    ).replace(str(round(distance)), f"{distance:.3g}")
    assert "row 10000 " in said(fitted(10_000))
    assert "dominates" not in said(fitted(10_001)) + said(festival) + said(
        fit(SHOPS["x"], SHOPS["y"])
    )


def test_two_random_walks_get_a_warning_and_their_changes_do_not():
    source = random.Random(2)
    steps = [[source.gauss(0.3, 1) for _ in range(100)] for _ in range(2)]
    walks = [list(accumulate(each)) for each in steps]
    assert "spurious_trend" in kinds(fit(*walks))
    assert fit(*steps).notes == []


def test_an_interaction_does_not_hide_collinearity():
    data = {"a": range(1, 9), "b": [1, 2, 3, 4, 5, 6, 7, 8.1], "y": [2, 3, 2, 5, 4, 7, 9, 1]}
    assert "reproduce a and b (" in said(fit_formula("y ~ a * b", data))


@pytest.mark.parametrize(("gap", "is_noted"), [(0.3, True), (0.35, False)])
def test_collinearity_is_strong_above_a_vif_of_ten(gap, is_noted):
    """Here the VIF is 1 + 1/gap²."""
    rows = [(u, u + gap * v) for u in (-1, 1) for v in (-1, 1)]
    assert ("Strong" in said(fit(rows, [1, 3, 2, 7]))) == is_noted


def test_an_elasticity_holds_other_terms_equal_only_if_there_are_any():
    data = {"x": [1, 2, 4, 8, 3], "z": [0, 1, 1, 0, 1], "y": [1, 4, 17, 63, 9]}
    model = fit_formula("log(y) ~ log(x) + z", data)
    change = 100 * (1.01 ** model.coefficients["log(x)"] - 1)
    assert f"with {change:.3g}% higher y, other terms held equal." in said(model)
    assert "held equal" not in said(fit_formula("log(y) ~ log(x)", data))


def test_a_category_that_a_number_nearly_reproduces_is_collinear():
    data = SHOPS | {"near": [(a == "p") + z / 100 for a, z in zip(SHOPS["a"], SHOPS["z"])]}
    assert "reproduce a and near" in said(fit_formula("y ~ a + near", data))
    assert "reproduce near (" in said(fit_formula("y ~ 0 + a + near", data))


def test_without_an_intercept_a_constant_sum_is_no_collinearity():
    data = SHOPS | {"rest": [20 - x + z / 100 for x, z in zip(SHOPS["x"], SHOPS["z"])]}
    assert "collinearity" in said(fit_formula("y ~ x + rest", data))
    assert "collinearity" not in said(fit_formula("y ~ 0 + x + rest", data))


def drifting(seed, name="x"):
    """Rows on either side of every threshold below."""
    source = random.Random(seed)
    count, trend, level = source.randint(5, 16), source.randint(0, 12), 0
    x = [i + source.choice([0] * 9 + [9]) for i in range(count)]
    y = [trend * value + (level := level + source.randint(-30, 30)) for value in x]
    return fit(x, y, names=[name]), Exact([[value] for value in x], y)


def test_a_row_dominates_when_cooks_distance_exceeds_one_and_eight_over_df():
    outcomes = set()
    for model, exact in map(drifting, range(200)):
        scale = exact.k * exact.rss / exact.df
        distances = [e * e * h / (1 - h) ** 2 / scale for e, h in zip(exact.e, exact.h)]
        applies = max(distances) > max(1, Fraction(8, exact.df))
        assert (f"the fit: row {distances.index(max(distances)) + 1} " in said(model)) == applies
        outcomes.add(applies)
    assert outcomes == {True, False}


def test_a_fit_may_be_spurious_from_twelve_rows_with_durbin_watson_below_one():
    outcomes = set()
    for model, exact in (drifting(seed, "year") for seed in range(200)):
        steps = [b - a for a, b in zip(exact.e, exact.e[1:])]
        statistic, r_squared = dot(steps, steps) / exact.rss, 1 - exact.rss / exact.tss
        applies = exact.n >= 12 and statistic < 1 and r_squared > min(0.5, statistic)
        assert ("spurious_trend" in kinds(model)) == applies
        outcomes.add(applies)
    assert outcomes == {True, False}


@pytest.mark.parametrize("step", [1, -1])
def test_sorted_rows_are_no_time_series_unless_the_data_has_a_clock(step):
    x = list(range(30))[::step]
    curve = {"x": x, "y": [(value - 5) ** 2 for value in x]}
    days = [datetime.date(2024, 1, 1 + value) for value in x]
    assert fit_formula("y ~ x", curve).durbin_watson < 0.2
    assert "spurious_trend" not in kinds(fit_formula("y ~ x", curve))
    assert "spurious_trend" not in kinds(fit(curve["y"], x))
    assert "spurious_trend" in kinds(fit_formula("y ~ x", curve | {"Year": x}))
    assert "spurious_trend" in kinds(fit(days, curve["y"]))


def test_rows_in_groups_are_no_time_series_even_with_a_clock():
    source = random.Random(1)
    towns = [(source.gauss(0, 2), source.gauss(0, 1)) for _ in range(60)]
    rows = [(x + source.gauss(0, 0.3), effect) for x, effect in towns for _ in range(8)]
    model = fit([x for x, _ in rows], [x + effect for x, effect in rows], names=["time"])
    assert model.durbin_watson < 0.5 < model.r_squared
    assert "spurious_trend" not in kinds(model)


def with_a_slip(size, count=60):
    y = [i + (i * i % 7 - 2) for i in range(count)]
    y[count // 2] += size
    return {"x": list(range(count)), "y": y}


def test_an_outlier_is_noted_above_a_studentized_residual_of_seven():
    outcomes = set()
    for size in range(-14, 15):
        data = with_a_slip(size)
        rows, model = [[x] for x in data["x"]], fit(data["x"], data["y"])
        whole, rest = (
            Exact(rows, data["y"]),
            Exact(rows[:30] + rows[31:], data["y"][:30] + data["y"][31:]),
        )
        t = float((whole.rss - rest.rss) * rest.df / rest.rss) ** 0.5
        assert kinds(model) == ["outlier"] * (t > 7)
        assert t <= 7 or f"row 31 (studentized residual of size {t:.3g})" in said(model)
        outcomes.add(t > 7)
    assert outcomes == {True, False}


def test_few_rows_need_a_larger_residual_and_a_dominating_row_is_noted_once():
    data = with_a_slip(14, count=9)
    model = fit(data["x"], data["y"])
    assert purelinreg.influence(model).studentized_residuals[4] > 7
    assert "outlier" not in kinds(model)
    assert kinds(fit(range(9), [0, 1, 2, 3, 9, 5, 6, 7, 8])) == ["outlier"]
    assert "outlier" not in kinds(fit(range(5), [0, 1, 9, 3, 4]))
    assert kinds(fit(range(9), [0, 1, 2, 3, 4, 5, 6, 7, 99])) == ["dominant_row"]


def test_the_note_on_a_row_gives_the_option_that_drops_it():
    data = with_a_slip(100)
    assert "drop=[31] in Python, or --drop 31." in said(fit_formula("y ~ x", data))
    assert "drop" not in said(fit(data["x"], data["y"]))
    named = table("x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(*data.values())))
    assert "drop=[32] in Python, or --drop 32." in said(fit_formula("y ~ x", named))
    named.row_names = {line: f"shop {line}" for line in range(62)}
    assert "drop=['shop 32'] in Python, or --drop 'shop 32'." in said(fit_formula("y ~ x", named))


@pytest.mark.parametrize(
    ("along", "is_noted"), [(Fraction(29, 10), False), (Fraction(31, 10), True)]
)
def test_collinearity_is_noted_from_an_inflation_of_ten(along, is_noted):
    """u and v are perpendicular and equally long, so the inflation is 1 + along²."""
    u, v = [1, 1, -1, -1] * 2, [1, -1] * 4
    model = fit([[a, along * a + b] for a, b in zip(u, v)], [3, 1, 4, 1, 5, 9, 2, 6])
    assert ("collinearity" in kinds(model)) == is_noted
