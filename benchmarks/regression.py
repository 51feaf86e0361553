"""Fits and analyses in Python, beside statsmodels. Arguments choose rows by a word in their name.

Both sides get the same lists, except that statsmodels' formulas get a ready-made data frame.
"""

import io
import os
import random
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from statsmodels.regression.rolling import RollingOLS
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.outliers_influence import variance_inflation_factor
from timing import is_chosen, race

import purelinreg as p

warnings.simplefilter("ignore")
source = random.Random(2027)
VALUES = {
    "floats": lambda: source.gauss(0, 1),
    "uniform floats": source.random,
    "small integers": lambda: source.randrange(1000),
    "big integers": lambda: source.randrange(10**18),
    "mixed magnitudes": lambda: source.gauss(0, 1) * 10 ** source.uniform(-8, 8),
}


def lists(count, width, kind="floats"):
    rows = [[VALUES[kind]() for _ in range(width)] for _ in range(count)]
    return rows, [row[0] + VALUES[kind]() for row in rows]


def columns(count, width, levels=0, missing=0):
    rows, y = lists(count, width)
    data = {f"x{j}": list(column) for j, column in enumerate(zip(*rows))}
    data["y"] = [np.nan if source.random() < missing else value for value in y]
    if levels:
        data["g"] = [f"level {source.randrange(levels)}" for _ in y]
    terms = " + ".join(name for name in data if name != "y")
    return "y ~ " + terms, data | {"w": [source.uniform(0.5, 2) for _ in y]}


def ours(model):
    return model.coefficients, model.standard_errors, model.p_values


def theirs(result):
    return result.params, result.bse, result.pvalues


def from_lists(count, width, kind="floats", weighted=False, robust=None):
    x, y = lists(count, width, kind)
    w = [source.uniform(0.5, 2) for _ in y] if weighted else None

    def peer():
        model = sm.WLS(y, sm.add_constant(x), w) if weighted else sm.OLS(y, sm.add_constant(x))
        return theirs(model.fit(cov_type=robust or "nonrobust"))

    return (
        "`WLS`" if weighted else "`OLS`",
        lambda: ours(p.fit(x, y, weights=w, robust=robust)),
        peer,
    )


def from_formula(count, width, summary=False, robust=None, **options):
    formula, data = columns(count, width, **options)
    frame = pd.DataFrame(data)

    def mine():
        model = p.fit_formula(formula, data, weights="w" if robust else None, robust=robust)
        return str(model.summary()) if summary else ours(model)

    def peer():
        model = smf.wls(formula, frame, weights=frame.w) if robust else smf.ols(formula, frame)
        result = model.fit(cov_type=robust or "nonrobust")
        return str(result.summary()) if summary else theirs(result)

    return "`wls`" if robust else "`ols`", mine, peer


def tiny_fits():
    sets = [lists(10, 1) for _ in range(10_000)]
    return (
        "`OLS`",
        lambda: [ours(p.fit(x, y)) for x, y in sets],
        lambda: [theirs(sm.OLS(y, sm.add_constant(x)).fit()) for x, y in sets],
    )


def windows():
    x, y = lists(5000, 3)

    def peer():
        result = RollingOLS(y, sm.add_constant(x), window=60).fit()
        return result.params, result.bse

    return (
        "`RollingOLS`",
        lambda: [(m.coefficients, m.standard_errors) for m in p.rolling(x, y, 60)],
        peer,
    )


def after_the_fit():
    """On the wine data, each side with its model already fitted."""
    path = Path(os.environ["PURELINREG_REFERENCE_DATA"]) / "winequality-red.csv"
    frame = pd.read_csv(path, sep=";").rename(columns=lambda name: name.replace(" ", "_"))
    formula = "quality ~ " + " + ".join(frame.columns[:-1])
    data = p.read_csv(io.StringIO(frame.to_csv(index=False)))
    model, result = p.fit_formula(formula, data), smf.ols(formula, frame).fit()
    small, lesser = p.fit_formula("quality ~ pH", data), smf.ols("quality ~ pH", frame).fit()
    X, groups = result.model.exog, [i // 10 for i in range(len(frame))]
    yield (
        "`vif`",
        "`variance_inflation_factor`",
        lambda: p.vif(model),
        lambda: [variance_inflation_factor(X, j) for j in range(1, 12)],
    )
    yield (
        "`influence`, with `dfbetas`",
        "`summary_frame`",
        lambda: p.influence(model).dfbetas,
        lambda: result.get_influence().summary_frame(),
    )
    yield "`anova`", "`anova_lm`", lambda: p.anova(model), lambda: sm.stats.anova_lm(result, typ=2)
    yield (
        "`compare`",
        "`compare_f_test`",
        lambda: p.compare(small, model),
        lambda: result.compare_f_test(lesser),
    )
    yield (
        "`wald_test`",
        "`f_test`",
        lambda: p.wald_test(model, "pH = density"),
        lambda: result.f_test("pH = density"),
    )
    yield (
        "`breusch_pagan`",
        "`het_breuschpagan`",
        lambda: p.breusch_pagan(model),
        lambda: het_breuschpagan(result.resid, X),
    )
    yield "`predict`", "`predict`", lambda: model.predict(data), lambda: result.predict(frame)
    yield (
        "`prediction_intervals`",
        "`get_prediction`",
        lambda: model.prediction_intervals(data),
        lambda: result.get_prediction(frame).conf_int(obs=True),
    )
    yield (
        "fit with cluster errors",
        "`ols`",
        lambda: ours(p.fit_formula(formula, data, cluster=groups)),
        lambda: theirs(
            smf.ols(formula, frame).fit(cov_type="cluster", cov_kwds={"groups": np.array(groups)})
        ),
    )
    yield (
        "fit with HAC errors",
        "`ols`",
        lambda: ours(p.fit_formula(formula, data, robust="HAC")),
        lambda: theirs(smf.ols(formula, frame).fit(cov_type="HAC", cov_kwds={"maxlags": 7})),
    )
    yield "`describe`", "pandas", lambda: p.describe(data), frame.describe
    yield "`correlation`", "pandas", lambda: p.correlation(data), frame.corr


CASES = {
    "lists, 30 × 3": lambda: from_lists(30, 3),
    "10,000 tiny fits, 10 × 1": tiny_fits,
    "formula to summary, 100 × 5": lambda: from_formula(100, 5, summary=True),
    "formula, weights and HC1, 300 × 3": lambda: from_formula(300, 3, robust="HC1"),
    "formula, weights and HC3, 300 × 3": lambda: from_formula(300, 3, robust="HC3"),
    "lists, weights and HC3, 300 × 3": lambda: from_lists(300, 3, weighted=True, robust="HC3"),
    "category of 100 levels, 2,000 × 2": lambda: from_formula(2000, 2, levels=100),
    "category of 200 levels, 20,000 × 2": lambda: from_formula(20_000, 2, levels=200),
    "category of 200 levels, to summary": lambda: from_formula(5000, 2, summary=True, levels=200),
    "formula, 5% missing, 20,000 × 5": lambda: from_formula(20_000, 5, missing=0.05),
    **{
        f"lists of {kind}, 100,000 × 10": lambda kind=kind: from_lists(100_000, 10, kind)
        for kind in VALUES
    },
    "lists with weights, 100,000 × 10": lambda: from_lists(100_000, 10, weighted=True),
    "lists, 2,000 × 200": lambda: from_lists(2000, 200),
    "`rolling`, 5,000 × 3, window 60": windows,
}


if __name__ == "__main__":
    for work, case in CASES.items():
        if is_chosen(work):
            race(work, *case(), rounds=3 if "000" in work else 9)
    for work, *sides in after_the_fit() if "PURELINREG_REFERENCE_DATA" in os.environ else ():
        if is_chosen("wine: " + work):
            race("wine: " + work, *sides, rounds=3)
