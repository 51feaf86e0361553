"""What a user reads off a fit, and what bad input gets."""

import json
import math
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest
from oracle import Exact, root, within_one_ulp
from pytest import approx
from support import SHOPS, STALLS, VISITORS, bits, said

import purelinreg
from purelinreg import (
    DataError,
    Matrix,
    PurelinregError,
    ShapeError,
    SingularMatrixError,
    StudentT,
    Vector,
    fit,
    fit_formula,
)
from purelinreg.arithmetic import runtime
from purelinreg.regression.arrivals import in_order
from purelinreg.regression.robust import default_lags
from purelinreg.regression.summary import p_text, share_text
from purelinreg.regression.textbook import Regression, by_projection
from purelinreg.render.text import width

festival = fit(VISITORS, STALLS, names=["visitors"])


def test_the_festival_figures():
    assert festival.coefficients == [1985 / 961, 85 / 961]
    assert festival.r_squared == 850 / 961
    assert festival.standard_errors == [0.3271331687295571, 0.015981501096157823]
    assert list(festival.p_values) == approx(
        [0.0032177856731777344, 0.005209190508836909], rel=1e-13
    )
    figures = {"f_statistic": 30.63, "log_likelihood": -3.9463, "aic": 11.89, "bic": 11.48}
    figures |= {
        "durbin_watson": 3.036,
        "skewness": 0.332,
        "kurtosis": 1.777,
        "condition_number": 28.7,
    }
    for name, value in figures.items():
        assert round(getattr(festival, name), len(str(value).split(".")[1])) == value
    assert (round(festival.jarque_bera.statistic, 3), round(festival.jarque_bera.p_value, 3)) == (
        0.484,
        0.785,
    )


def test_weighted_residual_figures_equal_those_of_statsmodels():
    model = fit_formula("y ~ x + z", SHOPS, weights="w")
    found = [
        model.omnibus.statistic,
        model.omnibus.p_value,
        model.jarque_bera.statistic,
        model.durbin_watson,
    ]
    found += [
        model.skewness,
        model.kurtosis,
        model.log_likelihood,
        model.aic,
        model.bic,
        model.condition_number,
    ]
    assert found == approx(
        [
            1.17050619056,
            0.55696487879,
            1.00944811896,
            2.01138124662,
            0.514921369789,
            2.32650455816,
            -38.4802034206,
            82.9604068412,
            85.2781730079,
            21.550776426,
        ],
        rel=1e-9,
    )
    model = fit_formula("y ~ z - 1", SHOPS)
    assert [model.omnibus.statistic, model.durbin_watson, model.skewness] == approx(
        [2.41975246111, 2.11953496737, 0.699664994703], rel=1e-9
    )


def test_residual_figures_run_on_across_blocks(monkeypatch):
    whole = fit(SHOPS["x"], SHOPS["y"])
    monkeypatch.setattr(runtime, "BLOCK_ROWS", 3)
    pieces = fit(SHOPS["x"], SHOPS["y"])
    assert (pieces.durbin_watson, pieces.kurtosis) == approx((whole.durbin_watson, whole.kurtosis))


def test_degenerate_residuals_give_zero_or_nan_and_no_noise():
    assert fit([[]] * 3, [0.1, 0.2, 0.3]).skewness == 0
    equal = fit([-1, 0, 1], [-1, 1, 3], intercept=False)
    assert (math.isnan(equal.skewness), equal.durbin_watson) == (True, 0)
    assert "residuals are all equal" in said(equal)
    assert math.isnan(fit(range(7), [3, 1, 4, 1, 5, 9, 2]).omnibus.statistic)
    assert fit(range(8), [3, 1, 4, 1, 5, 9, 2, 6]).omnibus.statistic > 0


def test_confidence_intervals_are_t_standard_errors_wide():
    half = StudentT(4).ppf(0.95) * 0.015981501096157823
    assert festival.confidence_intervals(0.9)["visitors"] == approx(
        (85 / 961 - half, 85 / 961 + half)
    )


@pytest.mark.parametrize(
    "x",
    [
        tuple(VISITORS),
        iter(VISITORS),
        [[v] for v in VISITORS],
        Matrix([[v] for v in VISITORS]),
        [*map(float, VISITORS)],
        [*map(Decimal, VISITORS)],
    ],
)
def test_every_form_of_x_gives_the_same_bits(x):
    assert bits(fit(x, iter(STALLS), names=["visitors"])) == bits(festival)


def test_a_model_is_read_only_and_owns_its_data():
    x = VISITORS[:]
    model = fit(x, STALLS)
    x[0] = 99
    model.names.clear()
    model.notes.clear()
    assert (model.residuals, model.names, model.notes) == (
        festival.residuals,
        ["Intercept", "x1"],
        festival.notes,
    )
    with pytest.raises(AttributeError):
        model.coefficients = [0, 0]
    assert bits(pickle.loads(pickle.dumps(model))) == bits(model)


def test_terms_are_found_as_they_were_typed():
    b = fit_formula("y ~ I(x**2) + C(a) + b", SHOPS).coefficients
    assert [b["I(x**2)"], b["C(a)[T.q]"], b["A[r]"], b["b"]] == b[1:]
    assert ("x^2" in b, "z" in b, b[1] in b, len(b)) == (True, False, True, 5)
    with pytest.raises(KeyError, match="no 'a' among Intercept"):
        b["a"]


def test_missing_rows_are_left_out_and_named():
    x, y = [None, *VISITORS, 3, math.nan, 4], [1, *STALLS, None, None, 5]
    model = fit(x, y, names=["visitors"], weights=[1] * 9 + [None])
    assert bits(model) == bits(festival)
    assert model.notes[:3] == [
        "Left out 1 row where the weight is missing: row 10.",
        "Left out 2 rows where visitors is missing: rows 1 and 9.",
        "Left out 1 row where y is missing: row 8.",
    ]
    assert "7 rows where y is missing: rows 1, 2, 3, 4, 5 and 2 more." in said(
        fit(range(9), [None] * 7 + [1, 2])
    )


def test_weights_that_are_not_decimals_are_rounded_and_the_rest_are_not():
    weights = [Fraction(1, 3), Fraction(1, 10), 2, 1, 1, 0]
    assert bits(fit(VISITORS, STALLS, weights=weights)) == bits(
        fit(VISITORS, STALLS, weights=[1 / 3, *weights[1:]])
    )
    assert fit(VISITORS, STALLS, weights=weights).sums.weight_denominator % 15 in (5, 10)


@pytest.mark.parametrize(
    ("x", "y", "options", "error", "message"),
    [
        ([1, 2, 3], [1, 2], {}, ShapeError, "x has 3 rows but y has 2"),
        ([[1, 2], [3], [4, 5]], [1, 2, 3], {}, ShapeError, "needs 2 values, but row 2 has 1"),
        ([[1, 2], 3], [1, 2], {}, ShapeError, "row 2 is 3"),
        ([], [], {}, DataError, "no rows"),
        ([1, 2], [None, None], {}, DataError, "no rows.*y is missing"),
        ([1, math.inf], [1, 2], {}, DataError, "row 2, x1: inf is not a finite"),
        ([1, 2, 3], [1, 2, "3"], {}, DataError, "row 3, y: '3' is not a number"),
        ([1] * 600 + ["a"], [1] * 601, {}, DataError, "row 601, x1"),
        (5, [1], {}, DataError, "x must be a sequence"),
        ({1, 2}, [1, 2], {}, DataError, "x must be a sequence"),
        ([1], None, {}, DataError, "y must be a sequence"),
        ({"x": [1]}, [1], {}, DataError, "fit_formula"),
        ([{"x": 1}], [1], {}, DataError, "fit_formula"),
        ([[]], [1], {"intercept": False}, ShapeError, "a predictor or an intercept"),
        ([[0] * 1001], [1], {}, ShapeError, "limit is 1000"),
        ([1, 2], [1, 2], {"names": ["a", "b"]}, ShapeError, "names lists 2"),
        ([[1, 2]], [1], {"names": ["a", "a"]}, PurelinregError, "two terms are named 'a'"),
        ([1], [1], {"names": ["Intercept"]}, PurelinregError, "two terms"),
        ([1, 2], [1, 2], {"weights": [0, -1]}, DataError, "row 2.*-1 is negative"),
        ([1, 2], [1, 2], {"weights": [1, 10**400]}, DataError, "row 2.*range of a float"),
        ([1, 2], [1, 2], {"weights": [1]}, ShapeError, "weights has 1"),
        ([1, 2], [1, 2], {"method": "qr"}, PurelinregError, "method must be"),
        ([1, 2], [1, 2], {"robust": "HC4"}, PurelinregError, "robust must be"),
        ([1, 2], [1, 2], {"lags": 1}, PurelinregError, "only to robust"),
        ([1, 2], [1, 2], {"robust": "HAC", "lags": -1}, PurelinregError, "at least 0"),
        ([1, 2], [1, 2], {"robust": "HAC", "lags": 2}, DataError, "2 lags need more than 2"),
        ([1, 2], [1, 2], {"robust": "HC1", "cluster": [1, 2]}, PurelinregError, "not both"),
        ([1, 2], [1, 2], {"cluster": [1, 1]}, DataError, "two clusters"),
        ([1, 2], [1, 2], {"cluster": [[1], [2]]}, DataError, "cluster label"),
        ([1, 2], [1, 2], {"tolerance": 1}, PurelinregError, "tolerance"),
        ([1, 2], [1, 2], {"tolerance": -0.1}, PurelinregError, "tolerance"),
    ],
)
def test_bad_input_gets_a_typed_error_that_names_the_place(x, y, options, error, message):
    with pytest.raises(error, match=message):
        fit(x, y, **options)


@pytest.mark.parametrize("level", [0, 1, 95, math.nan, "0.9"])
def test_a_level_is_a_probability(level):
    with pytest.raises(PurelinregError, match="between 0 and 1"):
        festival.confidence_intervals(level)


@pytest.mark.parametrize("method", ["gauss", "gram_schmidt"])
def test_the_textbook_methods_work_in_floats(method):
    model = fit(VISITORS, STALLS, method=method, weights=[1, 2, 3, 1, 2, 3])
    exact = fit(VISITORS, STALLS, weights=[1, 2, 3, 1, 2, 3])
    assert [*model.coefficients, *model.p_values, model.r_squared] == approx(
        [*exact.coefficients, *exact.p_values, exact.r_squared], rel=1e-12
    )
    assert "digit" not in said(model)


def test_the_textbook_methods_say_what_they_lose():
    def line(offset, method):
        return fit([offset + 0.1 * v for v in VISITORS], STALLS, method=method)

    lossy = line(1e6, "gauss")
    digits = int(-math.log10(abs(lossy.coefficients[1] / line(1e6, "exact").coefficients[1] - 1)))
    assert any(
        f"only about {count} correct digits" in said(lossy) for count in (digits - 1, digits)
    )
    assert "digit" not in said(line(1e6, "gram_schmidt"))
    with pytest.raises(SingularMatrixError, match="no correct digit"):
        line(1e9, "gauss")


def test_cluster_labels_stay_with_their_rows():
    x, y, groups = SHOPS["x"], SHOPS["y"], SHOPS["g"]
    model = fit([None, 5, *x], [1, 1, *y], cluster=[99, None, *groups])
    assert bits(model) == bits(fit(x, y, cluster=groups))
    assert (model.df_residual, model.p_values[1]) == (14, 2 * StudentT(7).sf(model.t_statistics[1]))
    assert bits(
        fit_formula("y ~ x1", {"x1": [None, *x], "y": [1, *y], "g": [99, *groups]}, cluster="g")
    ) == bits(model)


def test_the_default_number_of_lags():
    assert [default_lags(n) for n in (1, 27, 28, 99, 100, 51_199, 51_200)] == [
        1,
        2,
        3,
        3,
        4,
        15,
        16,
    ]
    assert bits(fit(VISITORS, STALLS, robust="hac")) == bits(
        fit(VISITORS, STALLS, robust="HAC", lags=2)
    )
    assert list(fit(VISITORS, STALLS, robust="HAC", lags=0).standard_errors) == approx(
        list(fit(VISITORS, STALLS, robust="HC0").standard_errors)
    )


def test_a_row_of_leverage_one_leaves_only_its_own_error_undefined():
    rows = [(x, x == 5) for x in VISITORS]
    model = fit(rows, STALLS, robust="HC3", weights=[1, 1, 9, 1, 1, 1])
    rest = fit(VISITORS[:2] + VISITORS[3:], STALLS[:2] + STALLS[3:], robust="HC3")
    assert model.standard_errors[:2] == approx(list(rest.standard_errors), rel=1e-14)
    assert all(
        map(
            math.isnan,
            [model.standard_errors[2], model.f_statistic, *model.mean_intervals([[5, 1]])[0]],
        )
    )
    assert model.mean_intervals([[5, 0]])[0] == approx(rest.mean_intervals([5])[0])
    assert "Leverage is 1 at row 3" in said(model)
    assert "errors of x2" in said(model)


def test_robust_errors_that_are_zero_or_singular_are_not_noise():
    model = fit_formula("y ~ a", SHOPS, cluster="a")
    assert list(model.standard_errors) == [0, 0, 0]
    assert "are zero" in said(model)
    few = fit_formula("y ~ x + z", SHOPS, cluster="b")
    assert math.isnan(few.f_statistic)
    assert "too few clusters" in said(few)


def test_clusters_and_categories_together_match_the_definition():
    rows = [
        (x, a == "q", a == "r", x * (a == "q"), x * (a == "r"))
        for x, a in zip(SHOPS["x"], SHOPS["a"])
    ]
    exact, g = Exact(rows, SHOPS["y"], SHOPS["w"]), SHOPS["g"]
    covariance = exact.sandwich(lambda i, j: Fraction(8 * 15, 7 * 10) * (g[i] == g[j]))
    model = fit_formula("y ~ x * a", SHOPS, weights="w", cluster=g)
    assert list(model.standard_errors) == approx(
        [root(row[k]) for k, row in enumerate(covariance)], rel=1e-14
    )


def test_predict_takes_every_form_of_new_data():
    model = fit(list(zip(SHOPS["x"], SHOPS["z"])), SHOPS["y"], names=["x", "z"])
    formula = fit_formula("y ~ x + z", SHOPS)
    expected = [model.fitted_values[0]]
    for new in (
        [[1, 3]],
        [1, 3],
        {"z": 3, "x": 1},
        {"x": [1], "z": [3]},
        [{"x": 1, "z": 3}],
        Matrix([[1, 3]]),
    ):
        assert list(model.predict(new)) == list(formula.predict(new)) == expected
    assert (
        list(festival.predict(5))
        == list(festival.predict(v for v in [5]))
        == [festival.fitted_values[2]]
    )
    assert list(festival.predict([])) == []
    for each in (model, formula):
        for new in ([[1]], {"x": [1]}, {"x": [1], "z": [1, 2]}, "no such file"):
            with pytest.raises(PurelinregError):
                each.predict(new)


def test_predictions_note_extrapolation_and_missing_rows():
    assert festival.predict([1, 40]).notes == []
    assert "visitors = 41 is outside the fitted data's range, 1 to 40" in said(
        festival.mean_intervals([41])
    )
    assert "visitors = 0 is outside" in said(festival.predict([0, 5]))
    result = festival.prediction_intervals([None, 5])
    assert (math.isnan(result[0][0]), result[1]) == (True, festival.prediction_intervals([5])[0])
    assert result.notes == ["No prediction for 1 row where visitors is missing: row 1."]


@pytest.mark.parametrize(
    ("log", "undo"),
    [
        ("log", math.exp),
        ("log2", lambda v: 2**v),
        ("log10", lambda v: 10**v),
        ("log1p", math.expm1),
    ],
)
def test_a_log_model_reports_medians_on_the_original_scale(log, undo):
    model = fit_formula(f"{log}(y) ~ x", SHOPS)
    medians = model.predict([3], original_scale=True)
    assert list(medians) == approx([undo(model.predict([3])[0])])
    assert model.prediction_intervals([3], original_scale=True)[0] == approx(
        tuple(map(undo, model.prediction_intervals([3])[0]))
    )
    assert "medians" in said(medians)
    assert list(model.predict([1e6], original_scale=True)) == [math.inf]
    with pytest.raises(DataError, match="model of log"):
        festival.predict([3], original_scale=True)


SUMMARY = """Ordinary least squares (exact), classical standard errors|90% low 90% high
Observations 6|Model df 1|Residual df 4|R-squared 0.8845|Adjusted R-squared 0.8556|error 0.57207
F statistic 30.63|p (F) 0.00521|Log-likelihood -3.9463|AIC 11.893|BIC 11.476|number 28.7
Durbin-Watson 3.036|Skewness 0.332|Kurtosis 1.777|Jarque-Bera 0.484|(Jarque-Bera) 0.785
Omnibus nan|at least 8 rows"""


def test_the_summary_shows_every_figure():
    text = " ".join(str(festival.summary(0.9)).split())
    assert "visitors 0.08845 0.01598 5.534 0.00521 0.054379 0.12252" in text
    for figure in SUMMARY.replace("\n", "|").split("|"):
        assert figure in text


def test_the_summary_aligns_wide_names_and_hides_nothing_in_rounding():
    x = [(v * 1e9, v % 3, 2 * (v % 3)) for v in range(400)]
    model = fit(
        x, [v + 1e-4 * (v % 7) for v in range(400)], names=["来場者数", "a\x1b[2J", "twice"]
    )
    lines = str(model.summary()).split("\n")
    assert len({width(line) for line in lines[5:10]}) == 1
    assert lines[8].split()[1:5:3] == [f"{model.coefficients[1]:.9g}", "<1e-300"]
    assert lines[10].split() == ["twice", "aliased"]
    assert 0.9999 < float(str(model.summary()).split("R-squared")[1].split()[0]) < 1
    assert "\x1b" not in "".join(lines)


def test_to_dict_is_strict_json_with_the_attributes_names():
    values = json.loads(
        json.dumps(
            fit([[1, 2], [2, 4], [4, 8]], [1, 3, 4], robust="HC1").to_dict(), allow_nan=False
        )
    )
    assert values["coefficients"] == {"Intercept": 0.5, "x1": 13 / 14, "x2": None}
    assert values["omnibus"] == {"statistic": None, "p_value": None, "df": 2}
    assert (values["condition_number"], values["covariance_type"], values["aliased"]) == (
        None,
        "HC1",
        ["x2"],
    )
    assert values["covariance"]["x1"]["x1"] == approx(values["standard_errors"]["x1"] ** 2)
    assert len(values["confidence_intervals"]["x1"]) == 2


def test_with_32_bit_floats_integer_timestamps_give_the_right_slope_and_prediction(monkeypatch):
    monkeypatch.setattr(runtime, "FLOAT_BITS", 24)
    model = fit([1_750_000_000 + v for v in VISITORS], STALLS)
    assert model.coefficients[1] == approx(85 / 961, rel=2**-24)
    assert model.coefficients[1] != 85 / 961
    assert model.predict([1_750_000_005])[0] == approx(2410 / 961, rel=2**-24)
    assert model.p_values[1] == approx(0.005209190508836909, rel=1e-4)


def test_results_beyond_a_floats_range_are_noted():
    for across, up in ((1e300, 1e-300), (1e-300, 1e300)):
        assert "beyond a float" in said(
            fit([v * across for v in VISITORS], [v * up for v in STALLS])
        )


@pytest.mark.parametrize("method", ["gauss", "gram_schmidt"])
def test_the_textbook_methods_turn_nothing_undefined_into_a_result(method):
    offset = fit([10**6 + v for v in VISITORS], STALLS, method=method)
    assert offset.mean_intervals([10**6 + 5]) == festival.mean_intervals([5])
    data = {"g": list("aaabbb"), "y": [5.1, 1.3, 2.2, 0.7, 1.1, -1.9]}
    assert list(fit_formula("y ~ g", data, cluster="g", method=method).standard_errors) == [0, 0]
    assert fit([0, 0], [1, 2], intercept=False, method=method).aliased == ["x1"]
    with pytest.raises(SingularMatrixError, match="column 2 depends"):
        by_projection(Matrix([[1, 2], [2, 4]]), Vector([1, 2]))


def test_a_tiny_robust_variance_is_not_taken_for_zero_nor_noise_for_a_covariance():
    lopsided = fit([0, 9, 0, 9], [6, 3, 10**18, 1], intercept=False, robust="HC0")
    assert lopsided.standard_errors[0] == approx(math.sqrt(2) / 18, rel=1e-14)
    model = fit([-3, -3, 3, 3], [Fraction(1, 3), 1, 2, Fraction(4, 3)], robust="HC0")
    assert list(model.covariance[0]) == [1 / 36, 0]
    assert str(model.covariance).split()[:5] == [
        "Intercept",
        "x1",
        "-" * 30,
        "Intercept",
        "0.02778",
    ]


def test_extrapolation_is_seen_on_a_nanosecond_clock():
    model = fit([10**18 + v for v in VISITORS], STALLS)
    assert "x1 = 1000000000000000041 is outside" in said(model.predict([10**18 + 41]))


def test_many_rows_are_converted_again_for_their_residuals(monkeypatch):
    x, y = [None, *SHOPS["x"] * 3], [1, *SHOPS["y"] * 3]
    kept = fit(x, y)
    monkeypatch.setattr(runtime, "BLOCK_ROWS", 1)
    model = fit(x, y)
    x.clear()
    assert (model.residuals, model.notes) == (kept.residuals, kept.notes)


def test_p_values_beyond_a_float_are_shown_as_a_bound(monkeypatch):
    assert (p_text(0.0), p_text(0.012345)) == ("<1e-300", "0.0123")
    monkeypatch.setattr(runtime, "FLOAT_BITS", 24)
    assert p_text(0.0) == "<1e-37"


def test_a_textbook_fit_reports_its_own_sum_of_squares_and_a_perfect_one_zero():
    x = [1e6 + 0.1 * v for v in VISITORS]
    lossy, exact = (fit(x, STALLS, method=m).residual_sum_of_squares for m in ("gauss", "exact"))
    assert exact < lossy == approx(exact, rel=1e-6)
    assert fit([0.1, 0.2, 0.7], [0.3, 0.6, 2.1], method="gauss").residual_sum_of_squares == 0


def test_robust_errors_without_scatter_or_degrees_of_freedom():
    perfect, saturated = fit([1, 2, 4], [2, 4, 8], robust="HC1"), fit([1, 2], [2, 5], robust="HC1")
    assert (list(perfect.standard_errors), math.isnan(perfect.f_statistic)) == ([0, 0], True)
    assert all(map(math.isnan, [*saturated.standard_errors, *saturated.mean_intervals([1])[0]]))


@pytest.mark.parametrize("nudge", [Fraction(1, 10**power) for power in (20, 35, 45, 50)])
def test_adjusted_r_squared_keeps_its_digits_where_f_is_next_to_one(nudge):
    rows, y = (
        [[0], [0], [1]],
        [Fraction(-1), Fraction(1), Fraction(math.isqrt(3 * 10**140), 10**70)],
    )
    y[2] += nudge
    exact = Exact(rows, y)
    assert within_one_ulp(fit(rows, y).adjusted_r_squared, 1 - 2 * exact.rss / exact.tss)


def test_labelled_columns_must_share_their_index():
    class Labels(tuple):
        def equals(self, other):
            return self == other

    def series(values, labels):
        return type("Series", (list,), {"iloc": None, "index": Labels(labels)})(values)

    x, y = series([1, 2, 3], "abc"), Vector([2, 4, 6])
    assert fit(x, y, weights=series([1, 1, 2], "abc")).coefficients == [0, 2]
    with pytest.raises(ShapeError, match="different indexes"):
        fit(x, y, weights=series([1, 1, 2], "acb"))
    with pytest.raises(ShapeError, match="weights has 2 values"):
        fit(x, y, weights=series([1, 1], "ab"))


def test_a_matrix_with_a_row_for_each_observation_numbers_them_from_one():
    lines = str(purelinreg.influence(festival).dfbetas).splitlines()
    assert [line.split()[0] for line in lines[2:]] == list("123456")


def test_one_weight_serves_every_new_row():
    model = fit(VISITORS, STALLS, weights=[1, 2, 1, 3, 1, 1])
    intervals = model.prediction_intervals
    assert list(intervals([3, 9], weights=2)) == list(intervals([3, 9], weights=[2, 2]))


def test_a_frame_goes_by_position_only_if_the_model_has_no_names_of_its_own():
    frame = type("Frame", (dict,), {"dtypes": None, "columns": ["a", "b"]})(a=[1], b=[2])
    assert in_order(frame, ["x1", "x2"]) is frame
    with pytest.raises(DataError, match="has no 'c'"):
        in_order(frame, ["c", "d"])


def test_only_small_fits_keep_their_converted_rows(monkeypatch):
    monkeypatch.setattr(runtime, "BLOCK_ROWS", 2)
    small, large = (fit(range(count), range(count)).blocks() for count in (80, 81))
    assert (isinstance(small, list), isinstance(large, list)) == (True, False)


@pytest.mark.parametrize("scale", [1e-150, 1, 1e150])
def test_the_condition_number_of_orthogonal_columns_is_the_ratio_of_their_lengths(scale):
    rows = [[scale * (j + 1) * (i == j) for j in range(40)] for i in range(40)]
    assert fit(rows, range(40), intercept=False).condition_number == approx(40, rel=1e-4)


def test_the_textbook_sums_of_squares_obey_pythagoras():
    line = Regression(Matrix([[1, x] for x in VISITORS]), Vector(STALLS))
    assert (line.explained + line.residual, line.r_squared) == (line.total, Fraction(850, 961))


def test_the_textbook_methods_take_whole_numbers_as_floats_and_keep_fractions():
    seconds = [1_750_000_000_000 + x for x in VISITORS]
    assert fit([*map(Fraction, seconds)], STALLS, method="gauss").coefficients[1] == 85 / 961
    with pytest.raises(SingularMatrixError, match="no correct digit"):
        fit(seconds, STALLS, method="gauss")


def test_a_textbook_fit_explains_what_its_own_residuals_leave():
    model = fit([10**5 + i / 3 for i in range(6)], STALLS, method="gauss")
    parts = model.explained_sum_of_squares + model.residual_sum_of_squares
    assert parts == approx(model.total_sum_of_squares, rel=1e-15)


def test_a_sound_robust_fit_has_no_notes():
    assert fit(SHOPS["x"], SHOPS["y"], robust="HC1").notes == []


def test_to_dict_has_the_formula_if_there_is_one():
    assert fit_formula("y ~ x", SHOPS).to_dict()["formula"] == "y ~ x"
    assert festival.to_dict()["formula"] is None


def test_a_precise_estimate_shows_digits_as_far_as_its_error():
    """The mean is 1/3 and its error 1/(√3 × 10⁶)."""
    y = [Fraction(1, 3) + Fraction(step, 10**6) for step in (-1, 0, 1)]
    assert " 0.3333333 " in str(fit([[]] * 3, y).summary())
    assert (share_text(0.9999996), share_text(1.0)) == ("0.9999996", "1")
