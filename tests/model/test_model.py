"""What a user reads off a fit, and what bad input gets."""

import math
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest
from pytest import approx
from support import SHOPS, STALLS, VISITORS, bits, festival, said

import purelinreg
from purelinreg import (
    DataError,
    Matrix,
    PurelinregError,
    ShapeError,
    StudentT,
    Vector,
    fit,
    fit_formula,
)
from purelinreg.arithmetic import runtime
from purelinreg.model.figures import inside
from purelinreg.testing.oracle import Exact, within_one_ulp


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
    assert inside(fit(VISITORS, STALLS, weights=weights)).sums.weight_denominator % 15 in (5, 10)


@pytest.mark.parametrize(
    ("x", "y", "options", "error", "message"),
    [
        ([1, 2, 3], [1, 2], {}, ShapeError, "has 3 rows but y has 2"),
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
        ([1, 2], [1, 2], {"robust": "HAC", "lags": 2}, DataError, "is 2 for 2 rows"),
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


def test_an_interval_narrower_than_a_float_is_rounded_outwards():
    x = [2**62 + 10**6 * i for i in range(30)]
    model = fit(x, [t + 5 + i % 3 for i, t in enumerate(x)])
    [(low, high)] = model.prediction_intervals(x[9])
    assert x[9] - 2000 < low < x[9] + 4 < x[9] + 8 < high < x[9] + 2000


def test_floats_that_differ_by_a_few_roundings_get_advice():
    times = [2**62 + 1500 * v for v in VISITORS]
    assert "pass them as integers" in said(fit(list(map(float, times)), STALLS))
    assert "pass them as integers" not in said(fit(times, STALLS))
    for constant, is_advised in ((2.0**53, True), (2.0**52, False), (0.1, False)):
        assert ("pass them as integers" in said(fit([constant] * 6, STALLS))) == is_advised


def test_results_beyond_a_floats_range_are_noted():
    for across, up in ((1e300, 1e-300), (1e-300, 1e300)):
        assert "beyond a float" in said(
            fit([v * across for v in VISITORS], [v * up for v in STALLS])
        )


def test_many_rows_are_converted_again_for_their_residuals(monkeypatch):
    x, y = [None, *SHOPS["x"] * 3], [1, *SHOPS["y"] * 3]
    kept = fit(x, y)
    monkeypatch.setattr(runtime, "BLOCK_ROWS", 1)
    model = fit(x, y)
    x.clear()
    assert (model.residuals, model.notes) == (kept.residuals, kept.notes)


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
        members = {"iloc": None, "index": Labels(labels)}
        members["reset_index"] = lambda _, drop: series(values, range(len(values)))
        return type("Series", (list,), members)(values)

    x, y = series([1, 2, 3], "abc"), Vector([2, 4, 6])
    assert fit(x, y, weights=series([1, 1, 2], "abc")).coefficients == [0, 2]
    with pytest.raises(ShapeError, match="different indexes"):
        fit(x, y, weights=series([1, 1, 2], "acb"))
    with pytest.raises(ShapeError, match="weights has 2 values"):
        fit(x, y, weights=series([1, 1], "ab"))


def test_a_matrix_with_a_row_for_each_observation_numbers_them_from_one():
    lines = str(purelinreg.influence(festival).dfbetas).splitlines()
    assert [line.split()[0] for line in lines[2:]] == list("123456")


def test_only_small_fits_keep_their_converted_rows(monkeypatch):
    monkeypatch.setattr(runtime, "BLOCK_ROWS", 2)
    small, large = (inside(fit(range(count), range(count))).rows for count in (80, 81))
    assert (isinstance(small, list), isinstance(large, list)) == (True, False)


@pytest.mark.parametrize("scale", [1e-150, 1, 1e150])
def test_the_condition_number_of_orthogonal_columns_is_the_ratio_of_their_lengths(scale):
    rows = [[scale * (j + 1) * (i == j) for j in range(40)] for i in range(40)]
    assert fit(rows, range(40), intercept=False).condition_number == approx(40, rel=1e-4)
