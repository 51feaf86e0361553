"""Agreement with statsmodels, pandas and NumPy on the wine data, and their types."""

import datetime
import json
import os
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.optimize import brentq
from statsmodels.formula.api import ols
from statsmodels.stats.stattools import durbin_watson, jarque_bera, omni_normtest

import purelinreg as p
from purelinreg.cli import main

WINE = Path(os.environ["PURELINREG_REFERENCE_DATA"]) / "winequality-red.csv"
wine = pd.read_csv(WINE, sep=";")
X, y = wine.drop(columns="quality"), wine["quality"]
FRAMES = [
    pd.DataFrame,
    pl.DataFrame,
    pl.LazyFrame,
    pa.table,
    lambda columns: pd.DataFrame(columns).to_records(index=False),
]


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


def test_nanoseconds_survive():
    times = np.datetime64("2024-01-01", "ns") + np.array([0, 100, 300], "m8[ns]")
    for t in (times, times - times[0], times - np.timedelta64(60 * 366, "D")):
        for make in (*FRAMES, dict):
            data = make({"t": t, "y": np.array([0, 1, 3])})
            assert p.fit_formula("y ~ t", data).coefficients["t"] == 86_400 * 10**7
            assert p.fit(make({"t": t}), [0, 1, 3]).coefficients["t"] == 86_400 * 10**7


STARTS = ["1968-01-01", "1970-01-01", "1976-01-01", "1981-01-01", "1987-01-01"]
DAYS = [(datetime.date.fromisoformat(day) - datetime.date(1970, 1, 1)).days for day in STARTS]
STAMPS = pd.to_datetime(STARTS)
TIMES = {
    unit: np.array(STARTS, f"M8[{unit}]")
    for unit in ["Y", "M", "D", "h", "m", "15m", "s", "ms", "us", "ns"]
}
TIMES |= {
    unit + " long": np.array(DAYS, "m8[D]").astype(f"m8[{unit}]") for unit in ("D", "s", "ns")
}
TIMES |= {unit + " period": pd.Series(STAMPS.to_period(unit)) for unit in "YQMD"}
TIMES |= {
    "index": STAMPS,
    "two dimensions": TIMES["ns"].reshape(-1, 1),
    "zone": pd.Series(STAMPS.tz_localize("UTC").tz_convert("Asia/Tokyo")),
    "pandas long": pd.Series(TIMES["s long"]),
    "polars date": pl.Series(TIMES["D"]),
    "polars zone": pl.Series(TIMES["ns"]).dt.convert_time_zone("America/New_York"),
    "polars long": pl.Series(TIMES["ns long"]),
    "arrow date": pa.array(TIMES["D"]),
    "arrow in pandas": pd.Series(TIMES["ns"], dtype="timestamp[ns][pyarrow]"),
}


@pytest.mark.parametrize("kind", TIMES)
def test_every_kind_of_time_is_days(kind):
    times, response = TIMES[kind], [1, 3, 2, 7, 4]
    expected, stream = p.fit(DAYS, response), p.Accumulator(1)
    stream.extend(times, response)
    models = [p.fit(times, response), stream.fit(), *p.rolling(times, response, 5)]
    if kind != "two dimensions":
        models.append(p.fit_formula("y ~ t", {"t": times, "y": response}))
        assert "dates" in [note.kind for note in models[-1].notes]
        assert p.describe({"t": times})["t"]["max"] == DAYS[-1]
    for model in models:
        assert model.coefficients == expected.coefficients
        assert model.predict(times) == expected.fitted_values


def test_weeks_attoseconds_and_what_is_no_number_of_days():
    counts = np.array([0, 1, 2, "NaT"], "m8[W]")
    assert p.fit(counts, [0, 7, 14, 5]).coefficients == [0, 1]
    assert p.fit(np.array([0, 1], "M8[as]"), [0, 1]).coefficients[1] == float(86_400 * 10**18)
    with pytest.raises(p.DataError, match=r"row 1, x1: .* no fixed number of days"):
        p.fit(np.array([0, 1, 2], "m8[M]"), [0, 1, 3])


@pytest.mark.parametrize(
    "levels", [["low", "mid", "high"], [10, 2, 5], [2.5, 1.0, 7.0], [True, False]]
)
def test_a_declared_order_gives_statsmodels_coefficients(levels):
    cells = [levels[i % len(levels)] for i in range(11, 0, -1)] + [None]
    frame = pd.DataFrame({"g": pd.Categorical(cells, levels, ordered=True), "y": y[:12]})
    expected, table = ols("y ~ g", frame).fit().params, pa.table(frame)
    sources = [frame, frame.astype({"g": pd.CategoricalDtype(levels)}), table]
    sources.append(table.to_pandas(types_mapper=pd.ArrowDtype))
    if isinstance(levels[0], str):
        sources.append(pl.DataFrame({"g": pl.Series(cells, dtype=pl.Enum(levels)), "y": y[:12]}))
    for data in sources:
        model = p.fit_formula("y ~ g", data)
        assert_allclose(model.coefficients, expected, atol=1e-12)
        assert model.predict(data)[:11] == model.fitted_values
    with pytest.raises(p.DataError, match="g is a category"):
        p.fit(frame[["g"]], frame["y"])


def test_a_category_with_no_declared_order_is_sorted():
    for g in (pl.Series(list("bab"), dtype=pl.Categorical), pa.array("bab").dictionary_encode()):
        assert p.fit_formula("y ~ g", {"g": g, "y": [1, 2, 3]}).names == ["Intercept", "g[b]"]


@pytest.mark.parametrize("make", FRAMES)
@pytest.mark.parametrize("name", ["read", "collect", "iloc", "dtype", "keys", "column_names", "T"])
def test_each_frame_as_x_and_y_whatever_its_columns_are_named(make, name):
    columns = {name: X["pH"][:9].to_numpy(), "b": X["alcohol"][:9].to_numpy()}
    response = y[:9].to_numpy()
    expected = p.fit(list(zip(*columns.values())), list(response))
    models = [p.fit(make(columns), each) for each in (make({name: response}), response[:, None])]
    models.append(p.fit_formula(f"y ~ {name} + b", make(columns | {"y": response})))
    for model in [*models, *p.rolling(make(columns), response, 9)]:
        assert model.coefficients == expected.coefficients
        assert model.predict(make(dict(reversed(columns.items())))) == expected.fitted_values
        assert model.predict(pd.DataFrame(columns).iloc[0, ::-1]) == expected.fitted_values[:1]


def test_integer_labels_are_labels_and_arrows_float32_is_known():
    frame = pd.DataFrame(X.to_numpy()[:9, :3])
    model = p.fit(frame, y[:9])
    assert model.predict(frame[[2, 0, 1]]) == model.fitted_values
    assert model.predict(frame.iloc[0, ::-1]) == model.fitted_values[:1]
    single = X.iloc[:, :2].astype("float32").assign(total=lambda f: f.iloc[:, 0] + f.iloc[:, 1])
    assert p.fit(pa.table(single), y).aliased == ["total"]


@pytest.mark.parametrize(
    ("index", "second"),
    [
        (pd.RangeIndex(4), 2),
        (pd.Index([0, 5, 7, 9]), 5),
        (pd.Index([0, 1, 0, 1]), 2),
        (pd.date_range("2024-01-01", periods=4), "2024-01-02"),
        (pd.period_range("2024", periods=4, freq="Q"), "2024Q2"),
        (pd.MultiIndex.from_product([["a", "b"], STAMPS[:2]]), "a/1970-01-01"),
    ],
)
def test_an_index_names_rows_in_a_form_that_json_holds(index, second):
    frame = pd.DataFrame({"x": [1, 2, 4, 8], "y": [1, 3, 2, 7]}, index)
    for model in (p.fit(frame[["x"]], frame["y"]), p.fit_formula("y ~ x", frame)):
        assert json.loads(json.dumps(p.influence(model).to_dict()))["rows"][1] == second


def test_results_become_series_arrays_and_frames():
    model = p.fit_formula("quality ~ pH + C(kind)", wine.assign(kind=wine.index % 3))
    series = pd.Series(model.coefficients)
    assert series.to_dict() == dict(model.coefficients.items())
    assert np.array(model.coefficients).tolist() == list(model.coefficients) == list(series)
    assert np.array(model.confidence_intervals()).shape == (4, 2)
    assert pl.Series(model.residuals).to_list() == list(model.residuals)
    described = p.describe(wine.assign(kind="red"))
    for result in (model.confidence_intervals(), p.anova(model), p.vif(model), described):
        for make in (pd.DataFrame, pl.DataFrame, pa.table):
            assert len(make(result.to_columns())) == len(result)
    ours = pd.DataFrame(p.correlation(wine).to_columns()).set_index("name")
    pd.testing.assert_frame_equal(ours, wine.corr(), check_names=False)
