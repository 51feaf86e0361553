"""Agreement with R's lm, sandwich, lmtest and car, to 1e-9, on R's own data sets."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

import purelinreg as p

FORMULAS = """
cars: dist ~ speed
cars: dist ~ poly(speed, 3)
cars: sqrt(dist) ~ log(speed) - 1
women: weight ~ height + I(height^2)
trees: log(Volume) ~ log(Girth) + offset(log(Height))
trees: Volume ~ I(Girth^2 * Height) + I(Girth / Height)
mtcars: mpg ~ .
mtcars: mpg ~ . - disp - hp
mtcars: mpg ~ (wt + hp + qsec)^2
mtcars: mpg ~ factor(cyl) * wt
mtcars: mpg ~ factor(cyl) * factor(gear)
mtcars: mpg ~ 0 + wt:factor(am) + factor(cyl)
mtcars: mpg ~ wt:factor(am) + wt:factor(vs)
mtcars: mpg ~ 0 + wt:factor(am) + wt:factor(am):factor(vs)
mtcars: I(100 / mpg) ~ scale(wt) * center(hp)
mtcars: mpg ~ exp(-wt) + sin(qsec) + cos(drat) + abs(hp - 150) + log1p(carb) + log2(disp)
airquality: Ozone ~ Solar.R + Wind + Temp
airquality: log10(Ozone) ~ factor(Month) / Wind
airquality: Wind ~ Temp
iris: Sepal.Length ~ Species * Petal.Length
iris: Sepal.Length ~ Species:Petal.Length
iris: Sepal.Length ~ Species:poly(Petal.Width, 2) - 1
iris: Sepal.Length ~ 0 + Petal.Width + Species
warpbreaks: breaks ~ wool * tension
warpbreaks: breaks ~ wool:tension
warpbreaks: breaks ~ wool:tension - 1
warpbreaks: breaks ~ wool / tension
warpbreaks: breaks ~ 0 + wool * tension
ToothGrowth: len ~ supp * factor(dose)
npk: yield ~ factor(block) + factor(N) * factor(P) * factor(K)
npk: yield ~ factor(N):factor(P) + factor(N):factor(K)
CO2: uptake ~ (Type + Treatment) / log(conc)
CO2: uptake ~ Plant + Type + conc
ChickWeight: weight ~ Time + factor(Chick)
PlantGrowth: weight ~ group
swiss: Fertility ~ .^2
"""
ANALYSED = [
    ("iris", "Sepal.Length ~ Petal.Length * Species + Sepal.Width", "Sepal.Length ~ Species"),
    ("mtcars", "mpg ~ wt + hp + factor(cyl) * factor(am)", "mpg ~ wt"),
    ("swiss", "Fertility ~ Agriculture + Education + Catholic", "Fertility ~ 1"),
]
CASES = [dict(zip(("data", "formula"), line.split(": "))) for line in FORMULAS.strip().split("\n")]
CASES += [
    {"data": data, "formula": formula, "smaller": smaller, "weighted": weighted}
    for data, formula, smaller in ANALYSED
    for weighted in (False, True)
]
CASES = [case | {"file": f"{i}.csv", "index": i} for i, case in enumerate(CASES)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("r")
    (folder / "cases.json").write_text(json.dumps(CASES))
    subprocess.run(["Rscript", Path(__file__).with_name("lm.R"), folder], check=True)
    return folder


def results(folder, case):
    return json.loads((folder / "results.json").read_text())[case["index"]]


def fitted(folder, case, formula=None, **options):
    weights = "w" if case.get("weighted") else None
    return p.fit_formula(formula or case["formula"], folder / case["file"], weights, **options)


def agree(ours, theirs):
    """Relatively, but for values that R leaves as rounding noise around zero."""
    theirs = np.array(theirs, dtype=float)
    floor = 1e-13 * np.nanmax(abs(theirs))
    np.testing.assert_allclose(
        np.array(ours, dtype=float).reshape(theirs.shape), theirs, rtol=1e-9, atol=floor
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["formula"])
def test_lm(folder, case):
    model, r = fitted(folder, case), results(folder, case)
    agree(list(model.coefficients), r["coefficients"])
    agree(list(model.confidence_intervals()), r["intervals"])
    kept = [name for name in model.names if name not in model.aliased]
    for column, values in enumerate((model.standard_errors, model.t_statistics, model.p_values), 1):
        agree([values[name] for name in kept], [row[column] for row in r["table"]])
    agree(list(model.fitted_values), r["fitted"])
    agree(model.residual_standard_error, r["sigma"])
    # R leaves R² uncentred whenever there is no intercept, and counts an offset as explained.
    is_like_r = "Intercept" in model.names or "uncentred" in [note.kind for note in model.notes]
    if "offset" not in case["formula"] and is_like_r:
        agree(model.r_squared, r["r_squared"])


@pytest.mark.parametrize(
    "case", [c for c in CASES if "smaller" in c], ids=lambda c: f"{c['data']} {c['weighted']}"
)
def test_analyses(folder, case):
    model, r, path = fitted(folder, case), results(folder, case), folder / case["file"]
    for kind in r["errors"]:
        options = {"HAC": {"robust": kind, "lags": 3}, "cluster": {"cluster": kind}}
        robust = fitted(folder, case, **options.get(kind, {"robust": kind}))
        agree(list(robust.standard_errors), r["errors"][kind])
        agree(robust.f_statistic, r["robust_f"][kind])
    for kind, statistics in enumerate(r["anova"], 1):
        agree([test.statistic for test in p.anova(model, kind)], statistics)
    agree([test.sum_of_squares for test in p.anova(model)], r["squares"])
    agree(
        [test.statistic for test in p.anova(fitted(folder, case, robust="HC3"))], r["robust_anova"]
    )
    agree(p.compare(fitted(folder, case, case["smaller"]), model).statistic, r["compare"])
    agree(p.wald_test(model, "{} + 2 * {} = {} + 3".format(*model.names)).statistic, r["wald"])
    agree(p.breusch_pagan(model).statistic, r["breusch_pagan"])
    agree(list(p.vif(model)), r["vif"])
    rows = p.influence(model)
    for name in (
        "leverage",
        "cooks_distance",
        "studentized_residuals",
        "dffits",
        "dfbetas",
        "press",
    ):
        agree(getattr(rows, name), r[name])
    agree(model.mean_intervals(path), r["mean_intervals"])
    agree(model.prediction_intervals(path, weights="w"), r["prediction_intervals"])
