"""Small inputs, each a kind of fault that users of other tools report, with exact answers."""

import json
import math
from fractions import Fraction

import pytest
from pytest import approx
from support import CASES, said

import purelinreg as p
from purelinreg.testing.oracle import within_one_ulp

KNOWN = {case["name"]: case for case in json.loads((CASES / "cases.json").read_text())}
ERRORS = {
    "negative_weight": "line 4, column w: the weight -1 is negative",
    "log_zero": r"line 5: log\(y\) is undefined .* y is 0",
    "stray_text": "line 8, column x: '7O' is not a number",
}
# The kinds of notes that each case gets besides the everyday ones, and words that they must have.
EVERYDAY = {"omnibus_undefined", "category", "dominant_row"}
NOTES = {
    "dummy_trap": {"aliased": "b = 1 - a"},
    "decimal_alias": {"aliased": "total = a + b"},
    "constant_y": {"constant_response": "y is constant"},
    "constant_x": {"aliased": "x is constant at 0.1", "no_predictor": "F is undefined"},
    "two_points": {"saturated": "no degrees of freedom"},
    "perfect_fit": {"perfect_fit": "perfect"},
    "no_intercept_r2": {"uncentred": "not with the mean. The centred R-squared is -45.58."},
    "missing_y": {"left_out": "y is missing: line 5"},
    "na_label": {"na_is_level": "NA stands among other two-letter codes"},
    "hc3_leverage_one": {"leverage_one": "line 6"},
    "nested_different_rows": {"left_out": "z is missing"},
    "empty_cell": {"aliased": "a[q]:b[v] is aliased"},
}


def fitted(name, formula=None, **options):
    case = KNOWN[name]
    return p.fit_formula(
        formula or case["formula"], CASES / f"{name}.csv", case.get("weights"), **options
    )


@pytest.mark.parametrize(
    "name", [name for name, case in KNOWN.items() if case["formula"] and "expect" in case]
)
def test_the_fit(name):
    expect, model = KNOWN[name]["expect"], fitted(name)
    if "window" in KNOWN[name]:
        data = p.read_csv(CASES / f"{name}.csv")
        model = list(p.rolling(data["x"], data["y"], KNOWN[name]["window"]))[4]
    count = len(expect["coefficients"])
    assert model.coefficients[:count] == list(expect["coefficients"].values())
    assert model.aliased == model.names[count:]
    assert all(
        map(
            within_one_ulp,
            model.coefficients,
            map(Fraction, expect.get("coefficients_exact", {}).values()),
        )
    )
    for key, found, tolerance in (
        ("std_errors", model.standard_errors, 3e-16),
        ("p_values", model.p_values, 1e-13),
    ):
        if key in expect:
            values = list(expect[key].values()) if expect[key] else [math.nan] * count
            assert found[:count] == approx(values, rel=tolerance, abs=0, nan_ok=True)
    figures = model.to_dict()
    for key, ours in (
        ("r_squared", "r_squared"),
        ("n", "n_observations"),
        ("df_resid", "df_residual"),
        ("rss", "residual_sum_of_squares"),
    ):
        assert key not in expect or figures[ours] == expect[key]
    notes = {note.kind: note for note in model.notes if note.kind not in EVERYDAY}
    assert notes.keys() == NOTES.get(name, {}).keys()
    assert all(words in notes[kind] for kind, words in NOTES.get(name, {}).items())


@pytest.mark.parametrize("name", ERRORS)
def test_the_error(name):
    with pytest.raises(p.DataError, match=ERRORS[name]):
        fitted(name)


def test_a_weighted_prediction_needs_the_new_weight():
    model, new = fitted("weighted_prediction"), {"x": 20, "w": 2500}
    expected = tuple(KNOWN["weighted_prediction"]["expect"]["prediction_interval_95"])
    for weights in ("w", [2500], 2500):
        assert model.prediction_intervals(new, weights=weights)[0] == approx(expected, rel=1e-13)
    with pytest.raises(p.DataError, match="weight"):
        model.prediction_intervals(new)


def test_known_sigma_errors_are_ours_over_the_residual_standard_error():
    model = fitted("weight_meaning")
    known = [error / model.residual_standard_error for error in model.standard_errors]
    assert known == approx(KNOWN["weight_meaning"]["expect"]["std_errors_known_sigma"], rel=1e-14)


def test_hc3_names_the_row_of_leverage_one():
    model = fitted("hc3_leverage_one", robust="HC3")
    assert math.isnan(model.standard_errors["holiday"])
    assert "Leverage is 1 at line 6" in said(model)


def test_models_of_different_rows_are_not_compared():
    name = "nested_different_rows"
    with pytest.raises(p.DataError, match="different rows"):
        p.compare(fitted(name, "y ~ x"), fitted(name))
    data = p.read_csv(CASES / f"{name}.csv")
    smaller = p.fit_formula("y ~ x", data, weights=[z is not None for z in data["z"]])
    test, expect = p.compare(smaller, fitted(name)), KNOWN[name]["expect"]
    assert (test.statistic, test.p_value) == approx(
        (expect["F_on_common_rows"], expect["F_p"]), rel=1e-13
    )


def test_an_empty_cell_is_not_predicted():
    model = fitted("empty_cell")
    assert list(model.predict({"a": ["p", "q"], "b": ["v", "u"]})) == [14.5, 21]
    with pytest.raises(p.DataError, match="not estimable"):
        model.predict(KNOWN["empty_cell"]["predict_at"])


@pytest.mark.parametrize("formula", ["y ~ a * b", 'y ~ C(a, base="q") * b'])
def test_type_three_does_not_depend_on_the_baseline(formula):
    tests = p.anova(fitted("anova_type3", formula), type=3)
    assert {name: tests[name].statistic for name in ("a", "b", "a:b")} == KNOWN["anova_type3"][
        "expect"
    ]["type3_F_sum_coding"]


def test_a_flat_calibration_is_unbounded():
    result = p.inverse_predict(fitted("inverse_flat"), 5.5)
    assert (result.estimate, result.interval) == (
        KNOWN["inverse_flat"]["expect"]["inverse_x"],
        (-math.inf, math.inf),
    )
    assert "unbounded" in said(result)
