"""ANOVA, nested models, Wald tests and diagnostics, against refits in Fractions."""

import itertools
import math
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from support import SHOPS, kinds, said, table

import purelinreg as p
from purelinreg import DataError, FormulaError, fit, fit_formula
from purelinreg.arithmetic import runtime
from purelinreg.testing.oracle import Exact, root, within_one_ulp
from purelinreg.testing.strategies import hard_problems, lists_of, noisy_problems, weights_for

several = (
    noisy_problems(predictors=(2, 3))
    | hard_problems()
    | noisy_problems(values=st.integers(-1, 1), predictors=(2, 3))
)


def refit(rows, y, columns, weights=None):
    return Exact([[row[j] for j in columns] for row in rows], y, weights)


@given(several, st.data(), st.sampled_from([1, 2, 3]))
def test_a_terms_sum_of_squares_is_the_difference_of_two_fits(problem, data, kind):
    rows, y = problem
    weights, width = data.draw(weights_for(y)), len(rows[0])
    full = Exact(rows, y, weights)
    for j, test in enumerate(p.anova(fit(rows, y, weights=weights, tolerance=0), kind)):
        given_columns = [k for k in range(j if kind == 1 else width) if k != j]
        gain = (
            refit(rows, y, given_columns, weights).rss
            - refit(rows, y, [*given_columns, j], weights).rss
        )
        assert within_one_ulp(test.sum_of_squares, gain)
        assert within_one_ulp(test.statistic, gain / full.rss * full.df)
        assert test.df == (1, full.df)


@given(several)
def test_comparing_nested_models_is_the_wald_test_of_the_extra_terms(problem):
    rows, y = problem
    larger, exact = fit(rows, y, tolerance=0), Exact(rows, y)
    statistic = exact.wald(exact.classical(), range(1, exact.k))
    assert within_one_ulp(p.compare(fit([[]] * len(y), y), larger).statistic, statistic)
    assert within_one_ulp(
        p.wald_test(larger, " = ".join(larger.names[1:]) + " = 0").statistic, statistic
    )


@pytest.mark.parametrize("robust", [None, "HC1"])
def test_type_two_respects_marginality_and_type_three_uses_sum_coding(robust):
    def fitted(formula, data=SHOPS):
        return fit_formula(formula, data, weights="w", robust=robust)

    model = fitted("y ~ x * a")
    codes = {
        name: [(a == level) - (a == "p") for a in SHOPS["a"]]
        for name, level in (("q", "q"), ("r", "r"))
    }
    coded = fitted("y ~ x * (q + r)", SHOPS | codes)
    third = p.anova(model, "III")
    assert third["x"].statistic == approx(coded.t_statistics["x"] ** 2)
    assert third["a"].statistic == approx(p.wald_test(coded, "q, r").statistic)
    second = p.anova(model)
    assert (
        second["x:a"].statistic
        == approx(third["x:a"].statistic)
        == p.compare(fitted("y ~ x + a"), model).statistic
    )
    gain = fitted("y ~ x").residual_sum_of_squares - fitted("y ~ x + a").residual_sum_of_squares
    assert (second["a"].sum_of_squares, second["a"].df) == (approx(gain), (2, 10))


@pytest.mark.parametrize("weight", [1e-300, 1e-45, 1e-20, 1e20, 1e45, 1e300])
@pytest.mark.parametrize("odd_cell", ["pu", "qu", "rw"])
def test_type_three_keeps_its_digits_beside_a_very_light_or_heavy_cell(weight, odd_cell):
    cells = list(itertools.product("pqr", "uvw")) * 2
    a, b = zip(*cells)
    y, weights = [*SHOPS["y"], 31, 2], [weight if u + v == odd_cell else 1 for u, v in cells]
    codes = dict(zip("pqruvw", [(1, 0), (0, 1), (-1, -1)] * 2))
    rows = [[*codes[u], *codes[v], *(i * j for i in codes[u] for j in codes[v])] for u, v in cells]
    expected = Exact([row[2:] for row in rows], y, weights).rss - Exact(rows, y, weights).rss
    model = fit_formula("y ~ a * b", {"y": y, "a": a, "b": b}, weights=weights)
    assert within_one_ulp(p.anova(model, 3)["a"].sum_of_squares, expected)


def test_anova_with_aliased_terms():
    result = p.anova(fit_formula("y ~ x + I(2 * x)", SHOPS), 1)
    assert (result[1].df[0], result[1].sum_of_squares, math.isnan(result[1].statistic)) == (
        0,
        0,
        True,
    )
    assert "adds nothing" in str(result)
    with pytest.raises(DataError, match="Use type 2"):
        p.anova(fit_formula("y ~ C(w) * b", SHOPS), 3)
    with pytest.raises(p.PurelinregError, match="type must be"):
        p.anova(fit([1, 2], [1, 2]), 4)


def test_models_can_be_nested_without_sharing_a_column():
    def fitted(terms):
        return fit_formula("y ~ " + terms, SHOPS)

    assert p.compare(fitted("I(x + z)"), fitted("x + z")).statistic == approx(
        p.wald_test(fitted("x + z"), "x = z").statistic
    )
    assert p.compare(fitted("log(w)"), fitted("C(w)")).df == (3, 11)
    for smaller, larger in (("x", "z + w"), ("x + z", "x"), ("x", "x"), ("1", "0 + x + z")):
        with pytest.raises(DataError, match="not nested"):
            p.compare(fitted(smaller), fitted(larger))
    with pytest.raises(DataError, match="different rows, responses"):
        p.compare(fit_formula("log(y) ~ x", SHOPS), fitted("x + z"))
    with pytest.raises(DataError, match="not nested"):
        p.compare(fit(SHOPS["w"], SHOPS["y"]), fit(list(zip(SHOPS["x"], SHOPS["z"])), SHOPS["y"]))


def test_wald_tests_read_any_linear_equation():
    model = fit_formula("y ~ log(x) + x^2 + a + a:z", SHOPS)
    t = (model.coefficients["log(x)"] + 1.5) / model.standard_errors["log(x)"]
    for text in (
        "log(x) = -1.5",
        "2*log(x) + 3",
        "-(np.log(x) + 1) / 2 == 0.25",
        "log(x) = -15e-1, log(x) * 2 = -3",
    ):
        test = p.wald_test(model, text)
        assert (test.statistic, test.df) == (approx(t * t), (1, 8))
    for text, name in (("I(x**2) = 0", "x^2"), ("a[q]:z", "a[q]:z"), ("a[q]=0", "a[q]")):
        assert p.wald_test(model, text).p_value == approx(model.p_values[name])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = q", "no 'q' among"),
        ("x * z = 1", "by a number"),
        ("x / 0", "by a number"),
        ("x = 1, x = 2", "contradicts"),
        ("x = x", "restricts no"),
        ("x =", "expected a term"),
        ("x z", r"expected \+"),
        ("(" * 99, "nested"),
    ],
)
def test_a_bad_hypothesis_is_explained(text, message):
    with pytest.raises(FormulaError, match=message):
        p.wald_test(fit_formula("y ~ x + z", SHOPS), text)


@given(several, st.data())
def test_vif_is_one_over_one_less_r_squared(problem, data):
    rows, y = problem
    weights = data.draw(weights_for(y))
    for j, found in enumerate(p.vif(fit(rows, y, weights=weights, tolerance=0))):
        others = refit(rows, [row[j] for row in rows], set(range(len(rows[0]))) - {j}, weights)
        assert within_one_ulp(found, others.tss / others.rss)


def test_with_two_terms_each_has_the_same_generalised_vif():
    between = fit_formula("x ~ a", SHOPS).r_squared
    for terms in ("x + a", "0 + a + x", "x + a + I(0 * z)"):
        found = p.vif(fit_formula("y ~ " + terms, SHOPS))
        assert (found["x"], found["a"]) == approx((1 / (1 - between),) * 2, rel=1e-14)
    assert list(p.vif(fit_formula("y ~ x + I(2 * x)", SHOPS))) == [math.inf] * 2


@given(noisy_problems(), st.data())
def test_breusch_pagan_is_n_times_r_squared_of_the_squared_residuals(problem, data):
    rows, y = problem
    exact = Exact(rows, y, weights := data.draw(weights_for(y)))
    auxiliary = Exact(rows, [w * e * e for w, e in zip(exact.w, exact.e)])
    test = p.breusch_pagan(fit(rows, y, weights=weights))
    expected = float(exact.n * (1 - auxiliary.rss / auxiliary.tss)) if auxiliary.tss else math.nan
    assert (test.statistic, test.df) == (approx(expected, abs=1e-9, nan_ok=True), exact.k - 1)


@given(hard_problems(), st.data())
def test_influence_is_what_leaving_each_row_out_does(problem, data):
    rows, y = problem
    weights = data.draw(weights_for(y)) or [1] * len(y)
    full, found = Exact(rows, y, weights), p.influence(fit(rows, y, weights=weights, tolerance=0))
    i = data.draw(st.integers(0, len(y) - 1))
    rest = Exact(*(values[:i] + values[i + 1 :] for values in (rows, y, weights)))
    s, moves = root(rest.rss / rest.df), [a - b for a, b in zip(full.b, rest.b)]
    shifts = [sum(x * move for x, move in zip(row, moves)) for row in full.X]
    expected = [
        full.e[i] + shifts[i],
        full.e[i] * root(full.w[i] / (1 - full.h[i])) / s,
        sum(w * shift**2 for w, shift in zip(full.w, shifts)) / (full.k * full.rss / full.df),
        shifts[i] * root(full.w[i] / full.h[i]) / s,
        *(move / s / root(full.inverse[k][k]) for k, move in enumerate(moves)),
    ]
    measures = (
        found.leave_one_out_residuals,
        found.studentized_residuals,
        found.cooks_distance,
        found.dffits,
    )
    assert [*(measure[i] for measure in measures), *found.dfbetas[i]] == approx(
        [*map(float, expected)], rel=1e-11, abs=0
    )
    press = sum(w * (e / (1 - h)) ** 2 for w, e, h in zip(full.w, full.e, full.h))
    assert (found.press, found.leave_one_out_error) == approx(
        (float(press), float(root(press / full.n))), rel=1e-11
    )


def test_influence_where_one_row_is_everything():
    x, y = [1, 2, 3, 4, 5], [1, 2, 10**12, 4, 6]
    rest, full = Exact([[1], [2], [4], [5]], [1, 2, 4, 6]), Exact([[v] for v in x], y)
    expected = full.e[2] / root(rest.rss / 2 * Fraction(4, 5))
    assert p.influence(fit(x, y)).studentized_residuals[2] == approx(float(expected), rel=1e-13)
    alone = p.influence(fit(x, [1, 2, 7, 4, 5]))
    assert (math.isnan(alone.studentized_residuals[2]), "fit perfectly" in said(alone)) == (
        True,
        True,
    )
    pinned = p.influence(fit([1, 1, 1, 5], [1, 2, 4, 9]))
    assert (pinned.leverage[3], math.isnan(pinned.cooks_distance[3]), math.isnan(pinned.press)) == (
        1,
        True,
        True,
    )
    assert "Leverage is 1 at row 4" in str(pinned)


@given(noisy_problems(predictors=(1, 1)))
def test_the_slope_is_covariance_over_variance_and_r_squared_is_r_squared(problem):
    data, model = {"x": [row[0] + 10**12 for row in problem[0]], "y": problem[1]}, fit(*problem)
    spread = p.covariance(data)
    assert spread["x", "y"] / spread["x", "x"] == approx(model.coefficients[1], rel=1e-15)
    r = p.correlation(data)["y", "x"]
    assert (r * r, r < 0) == (approx(model.r_squared, rel=1e-15), model.coefficients[1] < 0)


def test_describe_and_covariance_by_hand():
    data = table("x,c,g,w\n1,5,a,1\n2,5,b,1\n4,5,b,2\n9,5,,0\n,5,b,1\n")
    found = p.describe(data)
    assert list(found["x"].values()) == [4, 1, 4, math.sqrt(38 / 3), 1, 1.75, 3, 5.25, 9]
    assert list(found["g"].values()) == [4, 1, 2, "b", 3]
    assert (p.covariance(data, ddof=0)["x", "x"], p.covariance(data, weights="w")["x", "x"]) == (
        9.5,
        2.7,
    )
    assert p.describe(data, weights="w")["x"]["mean"] == 2.75
    r = p.correlation(data)
    assert (r.names, math.isnan(r["x", "c"]), r["x", "x"]) == (["x", "c", "w"], True, 1)
    assert all(
        words in said(r) for words in ("x is missing: line 6", "not numeric: g", "constant: c")
    )
    assert p.correlation([[1, 2], [2, 1]])["x1", "x2"] == -1


def test_a_missing_power_of_a_timestamp_is_not_nested():
    data = SHOPS | {"t": [1_700_000_000 + x for x in SHOPS["x"]], "c": [z / 10 for z in SHOPS["z"]]}
    with pytest.raises(DataError, match="not nested"):
        p.compare(fit_formula("y ~ t + t^2 + c", data), fit_formula("y ~ t + c + w + g", data))
    assert p.compare(
        fit_formula("y ~ center(t)^2 + c", data), fit_formula("y ~ t + t^2 + c", data)
    ).df == (1, 12)
    with pytest.raises(DataError, match="give that one robust"):
        p.compare(fit_formula("y ~ t", data, robust="HC1"), fit_formula("y ~ t + c", data))


@pytest.mark.parametrize(
    ("x", "y", "weights"),
    [
        ([1, 2, 3, 4, 5, 6], [1.1, 2.3, 2.9, 4.2, 5.1, 1e14], [1] * 6),
        ([6, 0, 4, 10**12], [1, 1, 5, 10**12], [3, 1, 2, 2]),
        ([1, 2, 3, 4, 10**30], [1, 4, 0, 4, 2], [1] * 5),
    ],
)
def test_an_extreme_row_keeps_its_digits(x, y, weights):
    rows = [[value] for value in x]
    full, rest = Exact(rows, y, weights), Exact(rows[:-1], y[:-1], weights[:-1])
    expected = full.e[-1] * root(full.w[-1] / (1 - full.h[-1]) / rest.rss * rest.df)
    assert p.influence(fit(x, y, weights=weights)).studentized_residuals[-1] == approx(
        float(expected), rel=1e-12
    )
    covariance = full.sandwich(lambda i, j: (i == j) / (1 - full.h[i]) ** 2)
    assert fit(x, y, weights=weights, robust="HC3").standard_errors[0] == approx(
        float(root(covariance[0][0])), rel=1e-12
    )


def test_the_datas_rounding_is_not_a_finding():
    assert math.isnan(
        p.breusch_pagan(fit([0, 0, 1, 1], [1001.1, 1001.3, 2002.2, 2002.4])).statistic
    )
    data = {"g": list("aaabbb"), "x": [1, 2, 3] * 2, "y": [101.1, 101.2, 101.3, 1, 2, 4]}
    assert fit_formula("y ~ 0 + g + g:x", data, robust="HC1").standard_errors["g[a]:x"] == 0
    perfect = fit(list(zip(SHOPS["x"], SHOPS["z"])), [x / 10 for x in SHOPS["x"]])
    assert p.anova(perfect)["x2"].sum_of_squares == 0


def test_a_baseline_of_leverage_one_leaves_other_contrasts_defined():
    data = {"g": list("abbbccc"), "y": [5, 1, 2, 4, 7, 9, 12]}
    coded, cells = (fit_formula(formula, data, robust="HC3") for formula in ("y ~ g", "y ~ 0 + g"))
    assert coded.mean_intervals(["b"])[0] == approx(cells.mean_intervals(["b"])[0])
    assert p.wald_test(coded, "g[b] = g[c]").statistic == approx(
        p.wald_test(cells, "g[b] = g[c]").statistic
    )
    assert math.isnan(p.wald_test(coded, "g[b]").statistic)


def test_an_alias_changes_no_other_terms_test():
    aliased, plain = (
        fit_formula("y ~ x + z + " + terms, SHOPS) for terms in ("I(x + z) + w + a", "w + a")
    )
    for name in ("w", "a"):
        assert p.anova(aliased)[name].to_dict() == p.anova(plain)[name].to_dict()
        assert p.vif(aliased)[name] == approx(p.vif(plain)[name])
    assert [p.vif(aliased)[k] for k in range(3)] == [math.inf] * 3
    assert "weight is zero: row 2" in said(p.describe({"x": [1, 2], "w": [1, 0]}, weights="w"))


def test_compare_and_anova_show_the_residual_sums_of_squares():
    data = {"x": [1, 2, 3, 4, 5], "y": [8, 17, 21, 35, 39]}
    test = p.compare(fit_formula("y ~ 1", data), line := fit_formula("y ~ x", data))
    assert (test.to_dict()["residual_sums_of_squares"], test.residual_dfs) == ([660, 20], [4, 3])
    assert str(test).split("\n")[-1].split()[3:8] == ["3", "20", "1", "640", "96"]
    assert p.anova(line).residual_sum_of_squares == 20


@given(noisy_problems(spare_rows=(5, 8)), st.data(), st.integers(1, 3))
def test_breusch_godfrey_regresses_the_residuals_on_their_past(problem, data, lags):
    rows, y = problem
    roots = data.draw(lists_of(st.integers(1, 3), len(y)))
    exact = Exact(rows, y, weights := [r * r for r in roots])
    e = [r * residual for r, residual in zip(roots, exact.e)]
    past = [([0] * lags + e)[i : i + lags] for i in range(len(e))]
    columns = [[r * x for x in row] + own for r, row, own in zip(roots, exact.X, past)]
    auxiliary = Exact(columns, e, intercept=False)
    assume(auxiliary.inverse)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runtime, "BLOCK_ROWS", 2)
        test = p.breusch_godfrey(fit(rows, y, weights=weights), lags)
    expected = float(exact.n * (1 - auxiliary.rss / exact.rss))
    assert (test.statistic, test.df) == (approx(expected, abs=1e-9), lags)


def test_breusch_godfrey_needs_scatter_and_degrees_of_freedom():
    for y, lags in (([2, 4, 6, 8], 1), ([1, 5, 2, 8], 2)):
        assert kinds(p.breusch_godfrey(fit([1, 2, 3, 4], y), lags)) == ["undefined"]
    for lags in (0, "1", 10**9):
        with pytest.raises(p.PurelinregError, match="lags must be"):
            p.breusch_godfrey(fit([1, 2, 3, 4], y), lags)
