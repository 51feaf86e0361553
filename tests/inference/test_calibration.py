"""From a reading back to the x that gave it."""

import math
import subprocess
import sys
from fractions import Fraction

import pytest
from pytest import approx
from support import ROOT, SHOPS, kinds

import purelinreg as p
from purelinreg import DataError, fit, fit_formula


@pytest.mark.parametrize(
    ("terms", "options"),
    [("x", {}), ("x + x^2", {"robust": "HC1"}), ("center(x)", {"weights": "w"}), ("0 + x", {})],
)
def test_the_ends_of_a_calibration_interval_just_predict_the_reading(terms, options):
    data = SHOPS | {
        "x": [10**9 * (terms != "0 + x") + x for x in SHOPS["x"]],
        "y": [9 * x + z for x, z in zip(SHOPS["x"], SHOPS["z"])],
    }
    model = fit_formula("y ~ " + terms, data, **options)
    result = p.inverse_predict(model, 50, level=0.9, weight=2)
    assert model.predict([result.estimate])[0] == approx(50, abs=1e-5)
    low, high = model.prediction_intervals(list(result.interval), 0.9, weights=2)
    assert (low[1], high[0]) == approx((50, 50), abs=1e-5)


def test_calibration_says_when_there_is_no_single_answer():
    bowl = fit_formula("y ~ poly(x, 2)", {"x": [-2, -1, 0, 1, 2], "y": [4, 1, 0, 1, 4]})
    result = p.inverse_predict(bowl, 1)
    assert (result.estimates, math.isnan(result.estimate), "not unique" in str(result)) == (
        [-1, 1],
        True,
        True,
    )
    assert p.inverse_predict(bowl, 0).interval == (0, 0)
    assert p.inverse_predict(fit([3, 6, 9], [1, 2, 3]), 3).estimate == 9
    for model, message in (
        (bowl, "does not reach"),
        (fit([1, 2, 3], [1, 2, 1]), "flat"),
        (fit_formula("y ~ x + z", SHOPS), "one numeric"),
        (fit_formula("y ~ x + log(x)", SHOPS), "one numeric"),
        (fit([1, 2], [1, 9], weights=[1, 2]), "weight"),
    ):
        with pytest.raises(DataError, match=message):
            p.inverse_predict(model, 5)


@pytest.mark.parametrize("blank", ["0.1", "0.2", "0.7"])
def test_a_calibrations_blank_is_exactly_zero(blank):
    readings = [Fraction(blank) + x for x in range(4)]
    assert p.inverse_predict(fit(range(4), readings), readings[0]).estimate == 0
    assert p.inverse_predict(fit(range(4), [*map(float, readings)]), float(blank)).estimate == 0


@pytest.mark.parametrize(
    "terms", ["log(x)", "poly(log10(x), 2)", "x", "0 + log1p(x) + offset(log1p(x))"]
)
def test_several_readings_calibrate_as_their_mean_with_more_weight(terms):
    model = fit_formula("log(y) ~ " + terms, SHOPS)
    result = p.inverse_predict(model, [8, 18], 0.8, original_scale=True)  # geometric mean 12
    assert model.predict([result.estimate], original_scale=True)[0] == approx(12)
    low, high = model.prediction_intervals(list(result.interval), 0.8, 2, original_scale=True)
    assert (low[1], high[0], kinds(result)) == (approx(12), approx(12), [])
    logged = p.inverse_predict(model, math.log(12), 0.8, weight=2)
    assert (logged.interval, kinds(logged)) == (approx(result.interval), ["scale"])


def test_standard_addition_finds_where_the_line_meets_zero():
    model = fit([0, 1, 2, 3, 4], [8, 17, 21, 35, 39])  # 8 + 8x
    result = p.inverse_predict(model, 0, weight=math.inf)
    low, high = model.mean_intervals(list(result.interval))
    assert (result.estimate, kinds(result)) == (-1, ["extrapolation"])
    assert (low[1], high[0]) == approx((0, 0), abs=1e-13)


def test_a_lines_calibration_loads_nothing_that_a_board_lacks():
    code = "import sys, purelinreg as p; p.inverse_predict(p.fit([1, 2, 4], [1, 3, 4]), 9).interval"
    command = [sys.executable, "-S", "-c", code + "; print(*sys.modules)"]
    loaded = subprocess.check_output(command, cwd=ROOT, text=True).split()
    assert not {"fractions", "purelinreg.formula", "purelinreg.render"} & set(loaded)


@pytest.mark.parametrize(
    ("formula", "y", "options", "message"),
    [
        ("y ~ poly(x, 40)", 5, {}, "limited to degree"),
        ("y ~ x", [], {}, "at least one"),
        ("y ~ x", [1, "2"], {}, "not a number"),
        ("y ~ x", 5, {"weight": 0}, "positive weight"),
        ("y ~ x", 5, {"original_scale": True}, "model of log"),
        ("log(y) ~ x", [5, 0], {"original_scale": True}, "undefined"),
        ("y ~ a", 5, {}, "one numeric"),
    ],
)
def test_calibrations_refusals(formula, y, options, message):
    with pytest.raises(DataError, match=message):
        p.inverse_predict(fit_formula(formula, SHOPS), y, **options)
