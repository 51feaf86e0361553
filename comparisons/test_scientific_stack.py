"""Agreement with statsmodels, pandas, NumPy and scikit-learn on the wine data, and their types."""

import datetime
import json
import os
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.optimize import brentq
from sklearn import linear_model
from sklearn.base import clone
from sklearn.compose import TransformedTargetRegressor
from sklearn.feature_selection import RFE
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from statsmodels.stats.stattools import durbin_watson, jarque_bera, omni_normtest

import purelinreg as p
from purelinreg.cli import main

WINE = Path(os.environ["PURELINREG_REFERENCE_DATA"]) / "winequality-red.csv"
wine = pd.read_csv(WINE, sep=";")
X, y = wine.drop(columns="quality"), wine["quality"]


@pytest.mark.parametrize("weights", [None, "pH"])
@pytest.mark.parametrize(
    ("formula", "columns"), [("alcohol ~ density", ["density"]), ("quality ~ .", list(X))]
)
def test_every_figure_of_the_summary(formula, columns, weights, capsys):
    assert (
        main(["fit", str(WINE), formula, "--json", *(["--weights", weights] if weights else [])])
        == 0
    )
    ours = json.loads(capsys.readouterr().out)
    design = sm.add_constant(wine[[name for name in columns if name != weights]])
    peer = sm.WLS(wine[formula.split()[0]], design, wine[weights] if weights else 1.0).fit()
    figures = {
        "coefficients": peer.params,
        "standard_errors": peer.bse,
        "t_statistics": peer.tvalues,
        "p_values": peer.pvalues,
        "confidence_intervals": peer.conf_int(),
        "r_squared": peer.rsquared,
        "adjusted_r_squared": peer.rsquared_adj,
        "f_statistic": peer.fvalue,
        "f_p_value": peer.f_pvalue,
        "log_likelihood": peer.llf,
        "aic": peer.aic,
        "bic": peer.bic,
        "df_model": peer.df_model,
        "durbin_watson": durbin_watson(peer.wresid),
        "omnibus": [*omni_normtest(peer.wresid), 2],
        "jarque_bera": [*jarque_bera(peer.wresid)[:2], 2],
        "skewness": jarque_bera(peer.wresid)[2],
        "kurtosis": jarque_bera(peer.wresid)[3],
        "condition_number": peer.condition_number,
    }
    for name, expected in figures.items():
        found = list(ours[name].values()) if isinstance(ours[name], dict) else ours[name]
        assert_allclose(found, expected, rtol=1e-9, err_msg=name)


def test_describe_correlation_and_covariance():
    assert_allclose(p.correlation(WINE), wine.corr(), rtol=1e-9)
    assert_allclose(p.covariance(WINE), wine.cov(), rtol=1e-9)
    weighted = np.cov(X, rowvar=False, aweights=y)
    assert_allclose(p.covariance(WINE, weights="quality"), weighted, rtol=1e-9)
    roots = np.sqrt(np.diag(weighted))
    assert_allclose(
        p.correlation(WINE, weights="quality"), weighted / np.outer(roots, roots), rtol=1e-9
    )
    assert_allclose([row["std"] for row in p.describe(WINE, "quality")][:-1], roots, rtol=1e-9)
    ours = [[value for key, value in row.items() if key != "missing"] for row in p.describe(WINE)]
    assert_allclose(ours, wine.describe().T, rtol=1e-9)


@pytest.mark.parametrize("weights", [None, "quality"])
def test_calibration_inverts_statsmodels_prediction_band(weights):
    peer = sm.WLS(
        wine["pH"], sm.add_constant(wine["fixed acidity"]), wine[weights] if weights else 1.0
    ).fit()

    def miss(x, side):
        return peer.get_prediction([[1, x]], weights=2).conf_int(obs=True)[0][side] - 3.2

    result = p.inverse_predict(p.fit_formula("pH ~ `fixed acidity`", WINE, weights), 3.2, weight=2)
    assert_allclose(result.interval, [brentq(miss, 0, 30, (side,)) for side in (0, 1)], rtol=1e-9)


def test_arrays_and_frames_give_the_bits_of_lists():
    expected = list(p.fit(X.to_numpy().tolist(), y.tolist()).coefficients)
    frame = pl.DataFrame(wine.to_dict("list"))
    scalars = [list(row) for row in X.to_numpy()]
    for x, response in (
        (X, y),
        (X.to_numpy(), y.to_numpy()),
        (frame.drop("quality"), frame["quality"]),
        (scalars, list(y.to_numpy())),
    ):
        model = p.fit(x, response)
        assert list(model.coefficients) == expected
        assert model.predict(x) == model.fitted_values
        assert list(next(p.rolling(x, response, len(y))).coefficients) == expected
    for data in (
        wine,
        frame,
        wine.to_records(index=False),
        {name: wine[name].to_numpy() for name in wine},
    ):
        model = p.fit_formula("quality ~ .", data)
        assert list(model.coefficients) == expected
        assert model.predict(data) == model.fitted_values


def test_numpy_integers_do_not_wrap_and_float32_noise_is_not_fitted():
    big = np.array([1, 2, 4], dtype=np.int64) * 10**18
    assert p.fit(list(big), big).coefficients == [0, 1]
    single = X.iloc[:, :2].astype("float32").assign(total=lambda f: f.iloc[:, 0] + f.iloc[:, 1])
    accumulator = p.Accumulator(3)
    accumulator.extend(single.to_numpy(), y)
    for model in (
        p.fit(single, y),
        p.fit(single.to_numpy(), y),
        p.fit_formula("quality ~ .", single.assign(quality=y)),
        accumulator.fit(),
    ):
        assert model.aliased == model.names[-1:]


def test_dates_categories_bools_and_gaps_in_frames():
    days = [datetime.datetime(2024, 1, day) for day in (1, 2, 4, 8, 9, 15)]
    columns = {
        "d": [*days, None, days[0]],
        "g": [*"abababa", None],
        "on": [True, True, False, False] * 2,
        "y": [1, 3, 2, 5, 4, 9, 7, 1],
    }
    expected = p.fit_formula("y ~ d + g + on", columns).coefficients
    frame = pd.DataFrame(columns)
    arrays = {name: frame[name].to_numpy() for name in frame} | {
        "d": frame["d"].to_numpy("datetime64[ns]")
    }
    for data in (
        frame,
        frame.convert_dtypes(),
        frame.astype({"g": "category"}),
        arrays,
        pl.DataFrame(columns),
    ):
        assert p.fit_formula("y ~ d + g + on", data).coefficients == expected
    assert p.fit_formula("y ~ k", frame.assign(k=pd.Categorical([10, 9] * 4))).names == [
        "Intercept",
        "k[10]",
    ]


def test_the_estimator_inside_scikit_learn():
    for intercept in (True, False):
        ours, theirs = (
            clone(p.LinearRegression(intercept)),
            linear_model.LinearRegression(fit_intercept=intercept),
        )
        for wrap in (lambda each: each, lambda each: make_pipeline(StandardScaler(), each)):
            for scoring in (None, "neg_mean_squared_error"):
                scores = [
                    cross_val_score(wrap(each), X, y, scoring=scoring) for each in (ours, theirs)
                ]
                assert_allclose(*scores, rtol=1e-8)
    weights = wine["pH"]
    assert_allclose(
        *(each.fit(X, y, weights).score(X, y, weights) for each in (ours, theirs)), rtol=1e-9
    )


def test_labelled_rows_and_frames_go_by_name():
    frame = pd.DataFrame({"x1": [1, 2, 3, 4, 5], "x2": [3, 1, 4, 1, 5], "y": [2, 5, 5, 9, 11]})
    flipped, response = frame[["x2", "y", "x1"]], frame["y"]
    plain = p.fit(frame[["x1", "x2"]], response)
    for model in (plain, p.fit_formula("y ~ x1 + x2", frame)):
        assert (
            model.predict(flipped)
            == model.predict(list(flipped.itertuples()))
            == plain.fitted_values
        )
        assert list(model.predict(flipped.iloc[0])) == [plain.fitted_values[0]]
    stream = p.Accumulator(2)
    stream.extend(flipped[1:], response[1:])
    stream.add(flipped.iloc[0], response[0])
    assert stream.fit().coefficients == plain.coefficients
    assert next(p.rolling(frame[["x2", "x1"]], response, 5)).names[1:] == ["x2", "x1"]
    for job in (
        lambda: p.fit(frame["x1"], response[::-1]),
        lambda: p.fit_formula("y ~ x1", frame[::-1], frame["x2"]),
    ):
        with pytest.raises(p.ShapeError, match="different indexes"):
            job()


def test_nanoseconds_survive_and_durations_are_refused():
    times = np.datetime64("2024-01-01", "ns") + np.array([0, 100, 300], "m8[ns]")
    for frame in (
        pd.DataFrame({"t": times, "y": [0, 1, 3]}),
        pl.DataFrame({"t": times, "y": [0, 1, 3]}).lazy(),
    ):
        assert p.fit_formula("y ~ t", frame).coefficients["t"] == 86_400 * 10**7
    with pytest.raises(p.DataError, match="row 1, column t"):
        p.fit_formula("y ~ t", {"t": times - times[0], "y": [0, 1, 3]})


def test_the_estimator_takes_sparse_input_and_gives_arrays():
    def others(estimator):
        yield (
            make_pipeline(OneHotEncoder(drop="first"), estimator)
            .fit(y.to_frame(), X["pH"])
            .predict(y.to_frame())
        )
        yield (
            TransformedTargetRegressor(estimator, func=np.log, inverse_func=np.exp)
            .fit(X, y)
            .predict(X)
        )
        yield RFE(estimator, n_features_to_select=3).fit(X, y).predict(X)

    for ours, theirs in zip(others(p.LinearRegression()), others(linear_model.LinearRegression())):
        assert_allclose(ours, theirs, rtol=1e-5)  # scikit-learn solves sparse problems iteratively
