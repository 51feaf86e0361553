"""Every row of both tables in docs/translation.md, run against statsmodels, pandas and R.

A claim is a pair of expressions on one of three models. The model is `m` for us and in R, and `s`
in statsmodels.
"""

import json
import re
import subprocess
from functools import partial

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn import linear_model
from statsmodels.formula.api import ols, wls
from statsmodels.regression.rolling import RollingOLS
from statsmodels.stats import diagnostic, outliers_influence, stattools
from support import ROOT, SHOPS

import purelinreg as p

DATA = pd.DataFrame(SHOPS)
MODELS = {"plain": ("x + z", None), "weighted": ("x + z", "w"), "origin": ("0 + x + z", None)}
# Under the first cell of each row: ours, then == or !=, then theirs; "raises" stands for a refusal.
# A line may start with the models that it is for, in brackets.
CLAIMS = """
`fit(x, y)`
    [plain] p.fit(XZ, d.y).coefficients == sm.OLS(d.y, sm.add_constant(XZ)).fit().params
    [plain] p.fit(XZ, d.y).coefficients == R lm.fit(cbind(1, d$x, d$z), d$y)$coefficients
`fit_formula(f, data, weights=w)`
    m.coefficients == s.params
`coefficients`
    m.coefficients == R coef(m)
`standard_errors`, `t_statistics`, `p_values`
    [m.standard_errors, m.t_statistics, m.p_values] == [s.bse, s.tvalues, s.pvalues]
    [m.standard_errors, m.t_statistics, m.p_values] == R t(coef(summary(m))[, -1])
`confidence_intervals(0.95)`
    m.confidence_intervals(0.95) == s.conf_int(0.05)
    m.confidence_intervals(0.95) == R confint(m)
`covariance`
    m.covariance == s.cov_params()
    m.covariance == R vcov(m)
`r_squared`, `adjusted_r_squared`
    m.r_squared, m.adjusted_r_squared == s.rsquared, s.rsquared_adj
    m.r_squared, m.adjusted_r_squared == R c(summary(m)$r.squared, summary(m)$adj.r.squared)
`f_statistic`, `f_p_value`
    m.f_statistic, m.f_p_value == s.fvalue, s.f_pvalue
    m.f_statistic == R summary(m)$fstatistic[1]
`residual_standard_error`
    m.residual_standard_error == np.sqrt(s.scale)
    m.residual_standard_error == R sigma(m)
`total_`, `explained_`, `residual_sum_of_squares`
    [plain weighted] m.total_sum_of_squares == s.centered_tss
    m.explained_sum_of_squares, m.residual_sum_of_squares == s.ess, s.ssr
    m.residual_sum_of_squares == R deviance(m)
`n_observations`, `df_model`, `df_residual`
    m.n_observations, m.df_model, m.df_residual == s.nobs, s.df_model, s.df_resid
    m.n_observations, m.df_residual == R c(nobs(m), df.residual(m))
`log_likelihood`, `aic`, `bic`
    m.log_likelihood, m.aic, m.bic == s.llf, s.aic, s.bic
    m.log_likelihood == R c(logLik(m))
`condition_number`
    round(m.condition_number, 2) == round(s.condition_number, 2)
    round(m.condition_number, 2) == R round(kappa(m, exact = TRUE), 2)
`residuals`, `fitted_values`
    m.residuals, m.fitted_values == s.resid, s.fittedvalues
    m.residuals, m.fitted_values == R c(resid(m), fitted(m))
`durbin_watson`, `jarque_bera`, `omnibus`
    m.durbin_watson == stattools.durbin_watson(s.wresid)
    m.jarque_bera.statistic == stattools.jarque_bera(s.wresid)[0]
    m.omnibus.statistic == stattools.omni_normtest(s.wresid)[0]
    [plain origin] m.durbin_watson == R dwtest(m)$statistic
`aliased`
    [plain] ours("x + twice").aliased == R rownames(alias(lm(y ~ x + twice, d))$Complete)
`predict`
    m.predict(d) == s.predict(d)
    m.predict(d) == R predict(m, d)
`mean_intervals`
    m.mean_intervals(d) == s.get_prediction().conf_int()
    m.mean_intervals(d) == R predict(m, d, interval = "confidence")[, -1]
`prediction_intervals`
    m.prediction_intervals(d, weights=w) == s.get_prediction().conf_int(obs=True)
    m.prediction_intervals(d, weights=w) == R predict(m, interval = "prediction")[, -1]
`robust="HC3"`
    ours(robust="HC3").covariance == theirs(cov_type="HC3").cov_params()
    ours(robust="HC3").covariance == R vcovHC(m)
`robust="HAC", lags=4`
    ours(robust="HAC", lags=4).standard_errors == theirs(cov_type="HAC", maxlags=4).bse
    ours(robust="HAC", lags=4).covariance == R NeweyWest(m, lag = 4, prewhite = FALSE)
`cluster=`
    ours(cluster="g").standard_errors == theirs(cov_type="cluster", groups=d.g).bse
    ours(cluster="g").covariance == R vcovCL(m, d$g)
`anova(m, 1)`, `anova(m, 2)`, `anova(m, 3)`
    [plain origin] F(m, 1) == their_F(s, typ=1)
    F(m, 2), F(m, 3) == their_F(s, typ=2), their_F(s, typ=3)
    [F(m, kind) for kind in (1, 2, 3)] == R c(F(anova(m)), F(Anova(m)), F(Anova(m, type = 3)))
`compare(small, large)`
    p.compare(m, ours(f + "+ g")).statistic == theirs(f + "+ g").compare_f_test(s)[0]
    p.compare(m, ours(f + "+ g")).statistic == R anova(m, update(m, . ~ . + g))$F[2]
`wald_test`
    p.wald_test(m, "x = 2 * z").statistic == s.f_test("x = 2 * z").fvalue
    p.wald_test(m, "x = 2 * z").statistic == R linearHypothesis(m, "x = 2 * z")$F[2]
`breusch_pagan`
    [plain] p.breusch_pagan(m).statistic == het_breuschpagan(s.resid, s.model.exog)[0]
    [plain] p.breusch_pagan(m).statistic == R bptest(m)$statistic
`vif`
    [plain origin] p.vif(m) == their_vif
    [plain weighted] p.vif(m) == R vif(m)
`influence(m).leverage`
    [plain origin] i.leverage == their_i.hat_matrix_diag
    i.leverage == R hatvalues(m)
`.studentized_residuals`
    [plain origin] i.studentized_residuals == their_i.resid_studentized_external
    i.studentized_residuals == R rstudent(m)
`.cooks_distance`, `.dffits`, `.dfbetas`
    [plain origin] i.cooks_distance, i.dffits == their_i.cooks_distance[0], their_i.dffits[0]
    [plain origin] i.dfbetas == their_i.dfbetas
    i.cooks_distance, i.dffits == R c(cooks.distance(m), dffits(m))
    i.dfbetas == R dfbetas(m)
`.leave_one_out_residuals`
    [plain origin] i.leave_one_out_residuals == their_i.resid_press
    [plain origin] i.leave_one_out_residuals == R rstandard(m, type = "predictive")
`rolling`
    [origin] [r.coefficients for r in p.rolling(XZ, d.y, 5, False)] == rolled.params[4:]
`describe`, `correlation`, `covariance`
    [plain] [X[k] for k in "count mean std min q1 median q3 max".split()] == d.x.describe()
    [plain] [X[k] for k in "min q1 median mean q3 max".split()] == R c(summary(d$x))
    [plain] p.correlation(XZ), p.covariance(XZ) == XZ.corr(), XZ.cov()
    [plain] p.correlation(XZ), p.covariance(XZ) == R rbind(cor(d[1:2]), cov(d[1:2]))
`day[Tue]`, `x^2`
    [plain] ours("b + x^2").names[1:] == ["b[v]", "x^2"]
    [plain] ["b[T.v]", "I(x ** 2)"] == theirs("b + I(x**2)").params.index[1:]
    [plain] ["bv", "I(x^2)"] == R names(coef(lm(y ~ b + I(x^2), d)))[-1]
Intercept
    [origin] m.coefficients == sm.OLS(d.y, XZ).fit().params
Dependent columns
    [plain] ours("x + twice").coefficients["twice"] == np.nan
    [plain] p.LinearRegression().fit(TWINS, d.y).coef_ == theirs("x + twice").params[1:]
    [plain] p.LinearRegression().fit(TWINS, d.y).coef_ == LinearRegression().fit(TWINS, d.y).coef_
Perfect fit
    [plain] ours("I(y / 3)").f_statistic == np.nan
    [plain] True == theirs("I(y / 3)").fvalue > 1e20
    [plain] True == R summary(lm(y ~ I(y / 3), d))$fstatistic[1] > 1e20
`x^2`
    [plain] ours("x^2").coefficients == R coef(lm(y ~ I(x^2), d))
    [plain] ours("x").coefficients == R coef(lm(y ~ x^2, d))
`poly(x, 3)`
    [plain] ours("poly(x, 3)").coefficients == R coef(lm(y ~ poly(x, 3, raw = TRUE), d))
    [plain] np.eye(3) == R crossprod(poly(d$x, 3))
`scale(x)`
    [plain] ours("scale(x) + gap").coefficients == R coef(lm(y ~ scale(x) + gap, d[-1, ]))
    [plain] ours("scale(x) + gap").coefficients != R coef(lm(y ~ scale(x) + gap, d))
    [plain] ours("scale(x)").coefficients[1] * (15 / 16) ** 0.5 == theirs("scale(x)").params.iloc[1]
R² of `0 + group`
    [plain] ours("0 + a").r_squared == ours("a").r_squared
    [plain] 1 - theirs("a").ssr / sum(d.y**2) == R summary(lm(y ~ 0 + a, d))$r.squared
AIC, BIC
    m.aic + 2, m.bic + np.log(16) == R c(AIC(m), BIC(m))
Robust p-values
    ours(robust="HC1").p_values == theirs(cov_type="HC1", use_t=True).pvalues
    2 * stats.norm.sf(np.abs(ours(robust="HC1").t_statistics)) == theirs(cov_type="HC1").pvalues
HAC
    ours(robust="HAC", lags=4).covariance != R NeweyWest(m, lag = 4)
ANOVA
    F(m) == F(m, 2)
    their_F(s, typ=1) == their_F(s)
    F(m, 1) == R F(anova(m))
Weighted type I
    [weighted] F(m, 1) != their_F(s, typ=1)
Type III
    [plain] F(ours("a * b"), 3) == their_F(theirs("C(a, Sum) * C(b, Sum)"), typ=3)
    [plain] F(ours("a * b"), 3) != their_F(theirs("a * b"), typ=3)
    [plain] F(ours("a * b"), 3) != R Anova(lm(y ~ a * b, d), type = 3)[2:4, "F value"]
ANOVA of a robust model
    F(ours(robust="HC3")) == their_F(theirs(cov_type="HC3"), typ=2)
    their_F(s, typ=1) == their_F(theirs(cov_type="HC3"), typ=1)
    F(ours(robust="HC3")) == R F(Anova(m, vcov. = vcovHC(m)))
Zero weight
    [plain] p.fit(XZ, d.y, weights=d.g - 1).df_residual == s.df_resid - 2
    [plain] m.df_residual == sm.WLS(d.y, s.model.exog, d.g - 1).fit().df_resid
Weighted prediction interval
    [weighted] "raises" == m.prediction_intervals(d)
    m.prediction_intervals(d, weights=1) == s.get_prediction(d).conf_int(obs=True)
    m.prediction_intervals(d, weights=1) == R predict(m, d, interval = "prediction")[, -1]
Weighted Breusch-Pagan
    [weighted] p.breusch_pagan(m).statistic == het_breuschpagan(s.wresid, s.model.exog)[0]
    [weighted] fit_u.fitted_values @ (w * U) / np.mean(U**2) == R bptest(m)$statistic
Breusch-Pagan without an intercept
    [origin] p.breusch_pagan(m).statistic == R bptest(m, ~ x + z, data = d)$statistic
    [origin] p.breusch_pagan(m).statistic != R bptest(m)$statistic
    [origin] "raises" == het_breuschpagan(s.resid, s.model.exog)
VIF
    [weighted] p.vif(p.fit(XZ, d.y)) == their_vif
    [origin] [1 / (1 - p.fit(d.x, d.z, False).r_squared)] * 2 == R vif(m)
Total sum of squares without an intercept
    [origin] m.total_sum_of_squares == s.uncentered_tss
    [origin] ours("1").total_sum_of_squares == s.centered_tss
Weighted `leave_one_out_residuals`
    [weighted] np.sqrt(w) * list(i.leave_one_out_residuals) == R rstandard(m, type = "predictive")
Weighted influence
    [weighted] i.leverage != their_i.hat_matrix_diag
    [weighted] i.leave_one_out_residuals != their_i.resid_press
Weighted Durbin-Watson
    [weighted] "raises" == R dwtest(m)
Correlations with gaps
    [plain] p.correlation(GAPS) == GAPS.dropna().corr()
    [plain] p.correlation(XZ)["x", "z"] == GAPS.corr().x.z
    [plain] np.nan == R cor(d[c("x", "gap")])[1, 2]
"""
DATA = DATA.assign(twice=2 * DATA.x, gap=DATA.g.where(DATA.index > 0))
R_SCRIPT = """
suppressMessages({library(jsonlite); library(sandwich); library(lmtest); library(car)})
d <- read.csv("data.csv")
F <- function(table) table[c("x", "z"), grep("^F", names(table))]
models <- list(
  plain = lm(y ~ x + z, d), weighted = lm(y ~ x + z, d, weights = w), origin = lm(y ~ 0 + x + z, d)
)
results <- lapply(fromJSON("claims.json", simplifyVector = FALSE), function(claim) {
  m <- models[[claim[[1]]]]
  value <- function() suppressWarnings(eval(parse(text = claim[[2]])))
  tryCatch(unname(c(t(value()))), error = function(e) "raises")
})
write_json(results, "results.json", digits = NA, na = "null")
"""


def parsed():
    for topic, lines in re.findall(r"^(\S.*)\n((?: .*\n)+)", CLAIMS, re.M):
        for models, *claim in re.findall(r" +(?:\[([a-z ]+)\] )?(.*?) ([=!]=) (.*)", lines):
            for model in models.split() or MODELS:
                yield topic, model, *claim


def scope(model):
    terms, weights = MODELS[model]

    def ours(right=terms, **options):
        return p.fit_formula("y ~ " + right, DATA, weights, **options)

    def theirs(right=terms, cov_type="nonrobust", use_t=None, **options):
        peer = (partial(wls, weights=DATA[weights]) if weights else ols)("y ~ " + right, DATA)
        return peer.fit(cov_type=cov_type, use_t=use_t, cov_kwds=options or None)

    def their_f(fit, **options):
        return sm.stats.anova_lm(fit, **options).F.drop(["Intercept", "Residual"], errors="ignore")

    m, s, xz = ours(), theirs(), DATA[["x", "z"]]
    inflation = outliers_influence.variance_inflation_factor
    return {
        **{"p": p, "np": np, "sm": sm, "stats": stats, "stattools": stattools},
        **{"d": DATA, "f": terms, "w": weights and DATA[weights], "XZ": xz, "m": m, "s": s},
        **{"ours": ours, "theirs": theirs, "their_F": their_f, "i": p.influence(m)},
        "F": lambda *arguments: [test.statistic for test in p.anova(*arguments)],
        "their_i": outliers_influence.OLSInfluence(s),
        "their_vif": [inflation(s.model.exog, s.model.exog_names.index(name)) for name in xz],
        "het_breuschpagan": diagnostic.het_breuschpagan,
        "LinearRegression": linear_model.LinearRegression,
        "rolled": RollingOLS(DATA.y, xz, 5).fit(),
        "X": p.describe(xz)["x"],
        "TWINS": DATA[["x", "twice"]],
        "GAPS": DATA[["x", "z", "gap"]],
        "U": (excess := s.resid**2 - s.ssr / len(DATA)),
        "fit_u": p.fit(xz, excess, weights=DATA.w),
    }


ALL = list(parsed())
SCOPES = {model: scope(model) for model in MODELS}


@pytest.fixture(scope="module")
def from_r(tmp_path_factory):
    folder = tmp_path_factory.mktemp("r")
    claims = [(model, theirs[2:]) for _, model, _, _, theirs in ALL if theirs.startswith("R ")]
    DATA.to_csv(folder / "data.csv", index=False)
    (folder / "claims.json").write_text(json.dumps(claims))
    (folder / "claims.R").write_text(R_SCRIPT)
    subprocess.run(["Rscript", "claims.R"], cwd=folder, check=True)
    return dict(zip(claims, json.loads((folder / "results.json").read_text())))


def flat(values):
    if isinstance(values, str) or not hasattr(values, "__len__"):
        return [np.nan if values is None else values]
    rows = values.to_numpy() if isinstance(values, pd.DataFrame) else values
    return [value for row in rows for value in flat(row)]


@pytest.mark.filterwarnings("ignore:The design matrix is rank-deficient")
@pytest.mark.parametrize(("topic", "model", "ours", "relation", "theirs"), ALL)
def test_claim(topic, model, ours, relation, theirs, from_r):
    expected = flat(eval(ours, SCOPES[model]))
    try:
        is_r = theirs.startswith("R ")
        found = flat(from_r[model, theirs[2:]] if is_r else eval(theirs, SCOPES[model]))
    except ValueError:
        found = ["raises"]
    assert len(found) == len(expected)
    if any(isinstance(value, str) for value in found + expected):
        assert (found, relation) == (expected, "==")
    else:
        is_same = np.allclose(found, expected, rtol=1e-8, atol=1e-13, equal_nan=True)
        assert is_same == (relation == "=="), (expected, found)


def test_every_row_of_the_page_has_its_claims():
    page = (ROOT / "docs" / "translation.md").read_text("utf-8")
    rows = set(re.findall(r"^\| (.*?) \|", page, re.M)) - {"purelinreg", "Topic"}
    assert rows == {topic for topic, *_ in ALL}
