"""New rows: their forms, their weights, and the notes on them."""

import math

import pytest
from pytest import approx
from support import SHOPS, STALLS, VISITORS, festival, said

from purelinreg import DataError, Matrix, PurelinregError, fit, fit_formula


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


def test_extrapolation_is_seen_on_a_nanosecond_clock():
    model = fit([10**18 + v for v in VISITORS], STALLS)
    assert "x1 = 1000000000000000041 is outside" in said(model.predict([10**18 + 41]))


def test_one_weight_serves_every_new_row():
    model = fit(VISITORS, STALLS, weights=[1, 2, 1, 3, 1, 1])
    intervals = model.prediction_intervals
    assert list(intervals([3, 9], weights=2)) == list(intervals([3, 9], weights=[2, 2]))


def test_no_new_rows_give_no_predictions():
    assert list(fit(list(zip(SHOPS["x"], SHOPS["z"])), SHOPS["y"]).predict([])) == []


def test_one_number_beyond_either_end_is_an_extrapolation():
    assert [len(festival.predict(x).notes) for x in (0.5, 1, 40, 41)] == [1, 0, 0, 1]


def test_one_new_row_beyond_either_end_is_noted_among_ordinary_ones():
    batches = [[0.5, 5], [1, 40], [5, 41]]
    assert [len(festival.predict(batch).notes) for batch in batches] == [1, 0, 1]


def test_the_range_is_that_of_every_block_of_rows():
    x = list(range(5000, 0, -1))
    model = fit(x, [value % 7 for value in x])
    assert [len(model.predict(value).notes) for value in (0, 1, 5000, 5001)] == [1, 0, 0, 1]
