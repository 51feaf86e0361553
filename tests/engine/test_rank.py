"""The rank rule, in both directions: it drops rounding noise, and keeps what is real."""

import io
import math
from array import array
from fractions import Fraction
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rank_cases import cases
from support import bits, said, sources, table

from purelinreg import Accumulator, DataError, fit, fit_files, fit_formula, load, rolling
from purelinreg.testing.oracle import Exact, within_one_ulp


def sample(source, count=20, centre=0.0, spread=1.0):
    return [source.gauss(centre, spread) for _ in range(count)]


def columns(*each):
    return list(zip(*each))


@given(sources, st.sampled_from([0, 1e3, 1e6]), st.sampled_from([1e-9, 1, 1e9]))
def test_a_sum_rounded_to_floats_is_aliased(source, centre, scale):
    a, b = sample(source, 20, centre * scale, scale), sample(source, 20, -centre * scale, scale)
    total, y = [1.1 * u + v for u, v in zip(a, b)], sample(source)
    model = fit(columns(a, b, total), y, names=["a", "b", "total"])
    assert model.aliased == ["total"]
    assert "total = 1.1 * a + b." in said(model)
    assert model.coefficients[:3] == fit(columns(a, b), y).coefficients[:]
    assert (model.df_model, model.df_residual, model.condition_number) == (2, 17, math.inf)


@given(sources)
def test_text_saved_with_fifteen_digits_is_aliased(source):
    rows = zip(sample(source, 20, 50, 9), sample(source), sample(source))
    text = "c,b,f,y\n" + "".join(f"{c:.15g},{b:.15g},{1.8 * c + 32:.15g},{y}\n" for c, b, y in rows)
    model = fit_formula("y ~ .", table(text))
    assert model.aliased == ["f"]
    assert "f = 32 + 1.8 * c." in said(model)


@pytest.mark.parametrize(
    "formula",
    [
        "log(a) + log(c) + log(a / c)",
        "sin(a)^2 + cos(a)^2",
        "center(p) + center(q) + center(s)",
        "scale(p) + scale(q) + scale(s)",
        "a + c + area + a:c",
    ],
)
@given(sources)
def test_identities_hold_despite_rounding(formula, source):
    data = {name: [source.uniform(1, 9) for _ in range(20)] for name in "acy"}
    data |= {"p": sample(source, 20, 1e5), "q": sample(source, 20, 3e5)}
    data |= {
        "s": [u + v for u, v in zip(data["p"], data["q"])],
        "area": [u * v for u, v in zip(data["a"], data["c"])],
    }
    model = fit_formula("y ~ " + formula, data)
    assert model.aliased == model.names[-1:]


@given(sources)
def test_a_cubic_in_fractional_seconds_is_kept_and_so_is_what_follows(source):
    t = [1.75e9 + 3 * i + source.random() for i in range(20)]
    data = {"t": t, "z": sample(source), "g": list("ab" * 10), "y": sample(source)}
    assert fit_formula("y ~ poly(t, 3) * g + z", data).aliased == []
    assert fit_formula("y ~ t^3 + t^2 + t", data).aliased == []


@given(sources)
def test_nanosecond_clocks_and_columns_a_billionth_apart_are_kept(source):
    clock = [1_750_000_000 * 10**9 + source.randrange(100) for _ in range(20)]
    a = sample(source)
    model = fit(
        columns(clock, a, [u + 1e-9 * v for u, v in zip(a, sample(source))]), sample(source)
    )
    assert model.aliased == []


def test_the_tolerance_says_how_much_noise_a_column_carries():
    x, y = [1 + 1e-5 * v for v in (0.5, 1, 2, 4, 3)], [1, 3, 2, 5, 4]
    assert (
        fit(x, y).aliased,
        fit(x, y, tolerance=1e-5).aliased,
        fit(x, y, tolerance=2e-5).aliased,
    ) == ([], [], ["x1"])
    almost = [0.3, 0.1 + 0.2, 0.3, 0.3, 0.3]
    assert (fit(almost, y).aliased, fit(almost, y, tolerance=0).aliased) == (["x1"], [])


class float32:
    """Behaves as NumPy's does."""

    shape, dtype = (), SimpleNamespace(kind="f")

    def __init__(self, value):
        self.value = value

    def __float__(self):
        return self.value


@pytest.mark.parametrize(("share", "aliased"), [(1.25, []), (0.75, ["x2"])])
def test_the_default_tolerance_is_two_to_the_minus_47_or_21(share, aliased):
    whole = [4, 4, -4, -4]

    def near(exponent):
        return [v + 4 * sign * share * 2.0**exponent for v, sign in zip(whole, (1, -1, 1, -1))]

    y, stream = [1, 3, 2, 5], Accumulator(2)
    for a, b, value in zip(whole, near(-21), y):
        stream.add([a, float32(b)], value)
    single = fit({"x1": whole, "x2": array("f", near(-21))}, y)
    assert [m.aliased for m in (fit(columns(whole, near(-47)), y), single, stream.fit())] == [
        aliased
    ] * 3
    assert fit(columns(whole, near(-21)), y).aliased == []


@pytest.mark.parametrize(("steps", "is_constant"), [(1, True), (3, False)])
@pytest.mark.parametrize("term", ["x", "center(x)"])
def test_a_column_is_constant_only_within_a_unit_of_its_last_place(term, steps, is_constant):
    x = [1000.5 + step * math.ulp(1000.5) for step in (0, steps, 0, steps)]
    model = fit_formula("y ~ " + term, {"x": x, "y": [1, 3, 2, 5]}, weights=[0.25] * 4)
    assert model.aliased == [term] * is_constant


def typed(name, rows, y):
    if not name.startswith("single"):
        return rows, y
    return [[*map(float32, row)] for row in rows], [*map(float32, y)]


@pytest.mark.parametrize(
    ("seed", "size"), [(seed, 12 + 15 * seed) for seed in range(5)] + [(9, 700)]
)
def test_rounding_is_told_from_scatter_by_fits_streams_and_windows(seed, size):
    for name, *plain, weights, aliased, is_perfect in cases(seed, size):
        rows, y = typed(name, *plain)
        model, stream = fit(rows, y, weights=weights), Accumulator(len(rows[0]))
        assert model.aliased == [f"x{j + 1}" for j in aliased], name
        assert (model.residual_sum_of_squares == 0) == is_perfect, name
        if not (aliased or is_perfect) and size < 100:
            exact = Exact(*plain, weights)
            assert all(map(within_one_ulp, model.coefficients, exact.b)), name
            assert within_one_ulp(model.residual_sum_of_squares, exact.rss), name
        for row in zip(rows, y, weights or [1] * len(y)):
            stream.add(*row)
        assert bits(Accumulator.from_json(stream.to_json()).fit()) == bits(model), name
        twice = [values and values * 2 for values in (rows, y, weights)]
        windows = list(rolling(*twice[:2], len(y), weights=twice[2])) if size < 30 else [model]
        assert bits(windows[-1]) == bits(model), name


@pytest.mark.parametrize("as_pipe", [False, True])
def test_a_streamed_file_gets_the_verdicts_of_one_in_memory(as_pipe, tmp_path):
    for name, rows, y, weights, _, _ in cases(1):
        lines = [[*row, value, weight] for row, value, weight in zip(rows, y, weights or [1] * 99)]
        header = [f"x{j}" for j in range(len(rows[0]))] + ["y", "w"]
        text = "".join(",".join(map(str, line)) + "\n" for line in [header, *lines])
        (tmp_path / "a.csv").write_text(text)
        streamed = fit_files(
            "y ~ .", io.StringIO(text) if as_pipe else tmp_path / "a.csv", None, "w"
        )
        assert bits(streamed) == bits(fit_formula("y ~ .", table(text), "w")), name
        streamed.save(tmp_path / "a.json")
        assert bits(load(tmp_path / "a.json")) == bits(streamed), name


def test_text_of_more_digits_than_a_float_has_is_never_taken_for_one_value():
    text = "x,y\n" + "".join(
        f"{x},1.000000000000000{y}\n" for x, y in enumerate((101, 132, 119, 158))
    )
    assert fit_formula("y ~ x", table(text)).coefficients["x"] == 1.58e-17


def test_one_huge_row_hides_no_scatter_among_hundreds_of_columns():
    rows = [[int(i == j) for j in range(130)] for i in range(130)] + [[0] * 130] * 2
    rows[0][0] = 1e300
    assert fit(rows, [1e300] + [0.5] * 129 + [0.25, 0.75]).residual_sum_of_squares == 0.125


@pytest.mark.parametrize(("gap", "aliased"), [(2.0**-23, []), (2.0**-26, ["x2"])])
def test_inherited_noise_is_capped_at_two_to_the_minus_24(gap, aliased):
    steps, signs = [-1.5, -1.5, -0.5, -0.5, 0.5, 0.5, 1.5, 1.5], [1, -1] * 4
    near = [Fraction(step + gap * sign) for step, sign in zip(steps, signs)]
    assert fit(columns([2.0**36 + step for step in steps], near), range(8)).aliased == aliased


def test_a_line_through_rounded_points_is_a_perfect_fit():
    x = [0.1 * i for i in range(1, 9)]
    model = fit(x, [0.7 + 0.3 * v for v in x])
    assert [*model.standard_errors, *model.residuals, model.residual_sum_of_squares] == [0.0] * 11
    assert (model.r_squared, model.adjusted_r_squared) == (1, 1)
    assert all(
        map(
            math.isnan,
            [*model.t_statistics, *model.p_values, model.f_statistic, model.aic, model.skewness],
        )
    )
    assert list(model.fitted_values) == [0.7 + 0.3 * v for v in x]
    assert "perfect" in said(model)


def test_a_response_that_is_constant_but_for_rounding_has_no_r_squared():
    model = fit([1, 2, 3, 4], [0.3, 0.1 + 0.2, 0.3, 0.3])
    assert math.isnan(model.r_squared)
    assert (model.total_sum_of_squares, model.explained_sum_of_squares) == (0, 0)
    assert "y is constant" in said(model)


def test_shares_that_add_up_to_one_span_the_constant():
    shares, y = [0.1, 0.35, 0.6, 0.7, 0.95], [1, 3, 2, 5, 4]
    model = fit([(p, 1 - p) for p in shares], y, intercept=False, robust="HC1")
    usual = fit(shares, y, robust="HC1")
    assert (model.r_squared, model.f_statistic) == pytest.approx(
        (usual.r_squared, usual.f_statistic)
    )
    assert model.df_model == 1
    assert "uncentred" not in said(model)


def test_too_few_rows_give_what_can_be_estimated():
    model = fit([[1, 5, 2], [2, 3, 9]], [1, 4])
    assert model.coefficients[:2] == [-2, 3]
    assert model.aliased == ["x2", "x3"]
    assert "Too few rows: 2 cannot determine 4" in said(model)
    assert all(
        map(
            math.isnan,
            [*model.standard_errors, *model.confidence_intervals()[0], model.covariance[0, 0]],
        )
    )


def test_columns_after_an_aliased_one_are_fitted_as_if_it_were_absent():
    a, c, y = [1, 2, 3, 5, 8], [2, 7, 1, 8, 2], [3, 1, 4, 1, 5]
    model = fit(columns(a, [0] * 5, [4 - 2 * v for v in a], c), y)
    plain = fit(columns(a, c), y)
    assert [model.standard_errors[k] for k in (0, 1, 4)] == list(plain.standard_errors)
    assert bits(model)[-4:] == bits(plain)[-4:]
    assert "x2 is always zero" in said(model)
    assert "Too few" not in said(model) + said(fit([1, 2], [1, 4]))
    assert "x3 = 4 - 2 * x1." in said(model)
    assert model.covariance["x1", "x4"] == plain.covariance[1, 2]
    assert math.isnan(model.covariance["x3", "x1"])


def test_a_prediction_must_keep_the_datas_dependence():
    a, b = [0.1, 0.2, 0.7, 0.4, 0.9], [0.3, 0.1, 0.2, 0.8, 0.5]
    model = fit([(u, v, u + v) for u, v in zip(a, b)], [3, 1, 4, 1, 5])
    reduced = fit(columns(a, b), [3, 1, 4, 1, 5])
    assert list(model.predict([[1000.1, 0.2, 1000.1 + 0.2]])) == list(
        reduced.predict([[1000.1, 0.2]])
    )
    with pytest.raises(DataError, match=r"row 2 .* not estimable.*x3 = x1 \+ x2"):
        model.predict([[1, 2, 3], [1, 2, 3.000000001]])
    whole = fit([(1, 2, 3), (2, 2, 4), (4, 1, 5), (3, 3, 6)], [3, 1, 4, 1])
    assert len(whole.predict([[0.1, 0.2, 0.3]])) == 1
    with pytest.raises(DataError, match="not estimable"):
        whole.predict([[10**18, 0, 10**18 + 1]])


@pytest.mark.parametrize("weight", [1e-12, 1, 1e12])
def test_a_new_row_may_miss_a_dependence_by_as_much_as_the_data_did(weight):
    a = [1.5, 2.5, 3.5, 4.5]
    near = [value + sign * 1e-4 for value, sign in zip(a, (1, -1, -1, 1))]
    model = fit(columns(a, near), [3, 1, 4, 1], weights=[weight] * 4, tolerance=1e-3)
    assert list(model.predict([[3, 3 + 8e-4]])) == [2.25]
    with pytest.raises(DataError, match="not estimable"):
        model.predict([[3, 3 + 1e-3]])
    assert len(model.predict([[3000, 3000.5]])) == 1


def test_long_lists_of_aliases_are_cut_short():
    rows = [[*(i == j for j in range(10)), i < 10, *[0] * 11] for i in range(14)]
    notes = fit(rows, range(14), intercept=False).notes
    assert notes[0].endswith("x11 = x1 + x2 + x3 + x4 + x5 + x6 + x7 + x8 and 2 more terms.")
    assert (notes[9].split()[0], notes[10]) == ("x20", "Also aliased: x21 and x22.")


def test_a_dependence_is_shown_to_six_digits():
    assert "x2 = 0.333333 * x1." in said(fit([[3, 1], [6, 2], [12, 4], [9, 3]], [1, 3, 2, 5]))
