"""Validation, selection, groups and Tukey's pairs, each with its fit, beside the usual tools.

Both sides start from the same data frame. PURELINREG_REFERENCE_DATA names the wine file's folder.
"""

import os
import random
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from statsmodels.stats.multicomp import pairwise_tukeyhsd
from timing import is_chosen, race

import purelinreg as p

wine = pd.read_csv(Path(os.environ["PURELINREG_REFERENCE_DATA"], "winequality-red.csv"), sep=";")
X, y = wine.drop(columns="quality"), wine["quality"]


def validation():
    folds, scoring = PredefinedSplit(np.arange(len(y)) % 10), "neg_root_mean_squared_error"
    return (
        "`cross_val_score`",
        lambda: p.cross_validate(p.fit(X, y)).fold_rmse,
        lambda: -cross_val_score(LinearRegression(), X, y, cv=folds, scoring=scoring),
    )


def stepwise():
    def aic(terms):
        return sm.OLS(y, sm.add_constant(X[[name for name in X if name in terms]])).fit().aic

    def peer():
        best = aic({*X}), {*X}
        while (trial := min((aic(best[1] ^ {name}), best[1] ^ {name}) for name in X)) < best:
            best = trial
        return [best[0], len(best[1])]

    def ours():
        chosen = p.select(p.fit(X, y)).model
        return [chosen.aic, chosen.df_model]

    return "a loop of `OLS`", ours, peer


def groups():
    source, count = random.Random(2027), 500 * 20
    sales = pd.DataFrame({"product": [f"p{i % 500:03}" for i in range(count)]})
    sales["price"] = [round(source.uniform(1, 9), 2) for _ in range(count)]
    sales["sales"] = [round(source.uniform(500, 900) / price) for price in sales["price"]]
    formula = "np.log(sales) ~ np.log(price)"
    return (
        "`groupby().apply(ols)`",
        lambda: [list(m.coefficients) for m in p.fit_groups(formula, sales, "product").values()],
        lambda: sales.groupby("product").apply(lambda rows: smf.ols(formula, rows).fit().params),
    )


def pairs():
    def ours():
        found = p.pairwise(p.fit_formula("alcohol ~ C(quality)", wine), "quality")
        return [each.p_value for each in found.values()]

    return "`pairwise_tukeyhsd`", ours, lambda: pairwise_tukeyhsd(wine["alcohol"], y).pvalues


WORK = {
    "10-fold validation, wine": validation,
    "Stepwise by AIC, wine": stepwise,
    "500 groups of 20 rows": groups,
    "Tukey's pairs of 6 levels, wine": pairs,
}
for work, prepare in WORK.items():
    if is_chosen(work):
        name, ours, peer = prepare()
        np.testing.assert_allclose(ours(), peer(), rtol=1e-9, atol=1e-9)
        race(work, name, ours, peer)
