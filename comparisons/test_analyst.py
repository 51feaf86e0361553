"""Agreement with R's emmeans, lmtest, step and leaps, and Tukey's tail against mpmath, to 1e-9."""

import functools
import json
import subprocess
from pathlib import Path

import mpmath
import numpy as np
import pytest

import purelinreg as p
from purelinreg.distributions.studentized_range import StudentizedRange

GAUSS = list(zip(*mpmath.mp.gauss_quadrature(24, "legendre")))
GRIDS = [
    ("PlantGrowth", "weight ~ group", "group", None, {}),
    ("warpbreaks", "breaks ~ wool * tension", "tension", None, {}),
    ("warpbreaks", "log(breaks) ~ wool * tension", "tension", "wool", {}),
    ("chickwts", "weight ~ 0 + feed", "feed", None, {}),
    ("mtcars", "mpg ~ factor(cyl) * factor(am) + wt + hp", "cyl", None, {}),
    ("mtcars", "mpg ~ factor(cyl) * log(wt) + factor(gear)", "cyl", "wt", {"wt": [2, 3.5]}),
    (
        "iris",
        "Sepal.Length ~ Species * sqrt(Petal.Length) + Sepal.Width + I(Sepal.Width^2)",
        "Species",
        None,
        {},
    ),
    (
        "airquality",
        "Ozone ~ factor(Month) + Wind * Temp + offset(Wind / 2)",
        "Month",
        None,
        {"Temp": 70},
    ),
]
EMPTY_CELL = [
    ("mtcars", "mpg ~ factor(cyl) * factor(gear)", "cyl", by, {}) for by in (None, "gear")
]
EFFECTS = [
    dict(zip(("data", "formula", "variable", "by", "at"), grid), weighted=weighted, errors=errors)
    for grid in GRIDS + EMPTY_CELL
    for weighted, errors in (
        (False, "classical"),
        (True, "classical"),
        (True, "HC3"),
        (False, "cluster"),
    )
    if errors == "classical" or grid in GRIDS
]
CHOICES = [
    {"data": data, "formula": formula, "leaps": leaps, "weighted": weighted}
    for data, formula, leaps in [
        ("mtcars", "mpg ~ . - w - cluster", True),
        ("swiss", "Fertility ~ . - w - cluster", True),
        ("longley", "Employed ~ . - w - cluster", True),
        ("swiss", "Fertility ~ (. - w - cluster)^2", False),
        ("mtcars", "mpg ~ (wt + hp + qsec + factor(am))^2 + factor(cyl) * drat", False),
        ("npk", "yield ~ factor(block) + factor(N) * factor(P) * factor(K)", False),
        ("CO2", "uptake ~ Type * Treatment * log(conc)", False),
    ]
    for weighted in (False, True)
]
for index, case in enumerate(EFFECTS + CHOICES):
    case["file"] = f"{index}.csv"


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("r")
    (folder / "cases.json").write_text(json.dumps(EFFECTS + CHOICES))
    subprocess.run(["Rscript", Path(__file__).with_name("analyst.R"), folder], check=True)
    results = json.loads((folder / "results.json").read_text())

    def model_and_results(case):
        errors = {"HC3": {"robust": "HC3"}, "cluster": {"cluster": "cluster"}}
        options = errors.get(case.get("errors"), {}) | {
            "weights": "w" if case["weighted"] else None
        }
        return p.fit_formula(case["formula"], folder / case["file"], **options), results[
            case["file"]
        ]

    return model_and_results


def agree(ours, theirs, rtol=1e-9, atol=0):
    np.testing.assert_allclose(np.array(ours, float), np.array(theirs, float), rtol, atol)


def figures(estimates):
    rows = [[e.estimate, e.standard_error, *e.interval, e.statistic, e.p_value] for e in estimates]
    return np.array(rows)


def without_df(rows):
    return np.delete(np.array(rows, float), 2, axis=1)


@pytest.mark.parametrize(
    "case", EFFECTS, ids=lambda c: f"{c['formula']} {c['weighted']} {c['errors']}"
)
def test_emmeans(fitted, case):
    (model, r), grid = fitted(case), {name: case[name] for name in ("variable", "by", "at")}
    means = list(p.marginal_means(model, **grid).values())
    means.sort(key=lambda each: each.key[1:])
    # A p-value of 1e-112 magnifies R's own rounding of t a hundredfold.
    agree(figures(means), without_df(r["means"]), atol=1e-100)
    for adjust in ("none", "holm", "bonferroni"):
        agree(figures(p.pairwise(model, adjust=adjust, **grid).values()), without_df(r[adjust]))
    # R's ptukey is 1 less an integral of about 8 digits, and its qtukey stops at 4.
    ours, theirs = figures(p.pairwise(model, **grid).values()), without_df(r["tukey"])
    agree(ours[:, 5], theirs[:, 5], rtol=0, atol=1e-7)
    agree(ours[:, 3] - ours[:, 2], theirs[:, 3] - theirs[:, 2], rtol=1e-6)


@pytest.mark.parametrize("case", CHOICES, ids=lambda c: f"{c['formula']} {c['weighted']}")
def test_step_leaps_and_bgtest(fitted, case):
    model, r = fitted(case)
    for by in ("aic", "bic"):
        found = p.select(model, by)
        steps = [row[0] for row in found.rows()[2:]]
        assert steps == [step.replace("factor(", "C(") for step in r[by]["steps"]]
        # R leaves out a constant.
        agree(np.diff([step["score"] for step in found.path]), np.diff(r[by]["scores"]), atol=1e-12)
        agree(list(found.model.fitted_values), r[by]["fitted"])
    if case["leaps"]:
        path = p.select(model, "bic", "all").path[1:]
        assert [step["terms"] for step in path] == r["best"]
        agree(np.diff([step["score"] for step in path]), np.diff(r["bic_by_size"]))
    if not model.aliased:
        tests = [p.breusch_godfrey(model, lags) for lags in (1, 4)]
        agree([[test.statistic, test.p_value] for test in tests], r["godfrey"])


def integral(function, cuts):
    return sum(
        (b - a) / 2 * weight * function((a + b) / 2 + (b - a) / 2 * node)
        for a, b in zip(cuts, cuts[1:])
        for node, weight in GAUSS
    )


@functools.cache
def range_density(w, k):
    def ends_about(z):  # the least at z - w/2, the greatest at z + w/2, and the rest between
        between = mpmath.ncdf(w / 2 - z) - mpmath.ncdf(-w / 2 - z)
        return mpmath.exp(-z * z - w * w / 4) * between ** (k - 2)

    return k * (k - 1) / mpmath.pi * integral(ends_about, [0, 1, 2.5, 6])


def tukey_tail(q, k, df):
    """By another route than ours: the range's density, times the chance that S is below w/q."""

    def below(s):
        if df > 100 and abs(s - 1) > 8 / df**0.5:
            return s > 1
        ends = (0, df * s * s / 2) if s < 1 else (df * s * s / 2, mpmath.inf)
        tail = mpmath.gammainc(df / 2, *ends, regularized=True)
        return tail if s < 1 else 1 - tail

    steep = [q * (1 + step / df**0.5) for step in (-8, -3, 0, 3, 8) if df > 100]
    cuts = sorted({*np.arange(0, 19, 1.5).tolist(), *steep})
    return integral(lambda w: (chance := below(w / q)) and chance * range_density(w, k), cuts)


@pytest.mark.parametrize("means", [3, 20, 1000])
@pytest.mark.parametrize("df", [1, 4, 30, 20_000])
def test_tukeys_tail(means, df):
    ours = StudentizedRange(means, df)
    for tail in (0.5, 1e-3, 1e-10):
        q = ours.isf(tail)
        agree([ours.sf(q), tail], [float(tukey_tail(q, means, df))] * 2)
