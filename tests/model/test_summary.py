"""The summary's text, and `to_dict`."""

import json
from fractions import Fraction

from pytest import approx
from support import SHOPS, festival

from purelinreg import fit, fit_formula
from purelinreg.render.text import p_text, share_text, width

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


def test_p_values_beyond_a_float_are_shown_as_a_bound():
    assert (p_text(0.0), p_text(0.012345)) == ("<1e-300", "0.0123")


def test_to_dict_has_the_formula_if_there_is_one():
    assert fit_formula("y ~ x", SHOPS).to_dict()["formula"] == "y ~ x"
    assert festival.to_dict()["formula"] is None


def test_a_precise_estimate_shows_digits_as_far_as_its_error():
    """The mean is 1/3 and its error 1/(√3 × 10⁶)."""
    y = [Fraction(1, 3) + Fraction(step, 10**6) for step in (-1, 0, 1)]
    assert " 0.3333333 " in str(fit([[]] * 3, y).summary())
    assert (share_text(0.9999996), share_text(1.0)) == ("0.9999996", "1")
