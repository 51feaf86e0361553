"""Saved models, exported predictors, and the estimator."""

import io
import json
import math
import os
import runpy
import shutil
import subprocess

import pytest
from pytest import approx
from support import ROOT, SHOPS, STALLS, VISITORS, bits

import purelinreg as p
from purelinreg.model.figures import inside
from purelinreg.model.saving.envelope import seal

SECONDS = {"t": [1_750_000_000 + 37 * x for x in SHOPS["x"]], "y": SHOPS["y"]}
ODD = ['"); exit(1); /* ??/', "日本\\\n'''", "{0}%s"]
MODELS = {
    "cubic in seconds": ("y ~ poly(t, 3)", SECONDS, {}),
    "categories": (
        "log(y) ~ x * a + a:b + offset(sqrt(z))",
        SHOPS,
        {"weights": "w", "robust": "HAC"},
    ),
    "functions": (
        "y ~ scale(x):center(z) + I(x / (z + 1)) + abs(x - z)^0.5 + log1p(z)^2",
        SHOPS,
        {"cluster": "g"},
    ),
    "aliased": ("y ~ C(w) * b + x + I(2 * x)", SHOPS, {"robust": "HC3"}),
    "textbook": ("y ~ . - g", SHOPS, {"method": "gauss"}),
    "odd names": ("y ~ .", {ODD[0]: SHOPS["x"], ODD[1]: (ODD * 6)[:16], "y": SHOPS["y"]}, {}),
    "mean": ("y ~ 1", SHOPS, {}),
}


@pytest.fixture(params=MODELS)
def case(request):
    formula, data, options = MODELS[request.param]
    return p.fit_formula(formula, data, **options), data


def test_a_loaded_model_is_the_saved_one(case, tmp_path):
    model, data = case
    model.save(tmp_path / "m.json")
    p.load(tmp_path / "m.json").save(tmp_path / "m.json")
    loaded = p.load(tmp_path / "m.json")
    assert (loaded.to_dict(), str(loaded.summary())) == (model.to_dict(), str(model.summary()))
    assert repr(loaded.prediction_intervals(data, weights=2)) == repr(
        model.prediction_intervals(data, weights=2)
    )
    assert p.anova(loaded).to_dict()["terms"] == p.anova(model).to_dict()["terms"]
    assert p.export(loaded) == p.export(model)
    assert os.listdir(tmp_path) == ["m.json"]


def test_a_saved_model_holds_no_rows_but_knows_their_range(tmp_path):
    p.fit(range(5000), [i % 7 for i in range(5000)]).save(tmp_path / "m.json")
    assert (tmp_path / "m.json").stat().st_size < 1500
    assert "0 to 4999" in p.load(tmp_path / "m.json").predict([5000]).notes[0]


def test_files_of_format_version_1_open():
    folder = ROOT / "tests" / "data" / "saved"
    model = p.load(folder / "model-1.json")
    assert bits(model) == bits(
        p.fit_formula("log(y) ~ center(x) * b", SHOPS, weights="w", robust="HC1")
    )
    assert model.predict({"x": 1, "b": "u"})[0] == approx(
        p.fit_formula("log(y) ~ x * b", SHOPS, weights="w").fitted_values[0]
    )
    assert p.Accumulator.from_json(
        (folder / "accumulator-1.json").read_text()
    ).fit().coefficients == [1985 / 961, 85 / 961]


def test_a_damaged_newer_or_missing_file_gets_a_clear_error(tmp_path):
    path = tmp_path / "m.json"
    p.fit(VISITORS, STALLS).save(path)
    text = path.read_text()
    for bad, message in (
        (text[:200], "damaged"),
        ("[" * 100_000, "damaged"),
        (text.replace('"count": 6', '"count": 5'), "checksum"),
        (json.dumps({"format": "purelinreg model", "version": 9}), "newer"),
    ):
        path.write_text(bad)
        with pytest.raises(p.DataError, match=message):
            p.load(path)
    with pytest.raises(p.DataError, match="cannot read"):
        p.load(tmp_path / "absent.json")


def with_a_number_as_text(value):
    """Each copy of some JSON in which one number or truth value has gained quotes."""
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            for changed in with_a_number_as_text(value[key]):
                twin = value.copy()
                twin[key] = changed
                yield twin
    elif isinstance(value, (int, float)):
        yield str(value)


@pytest.mark.parametrize("is_resealed", [False, True])
def test_a_number_that_became_text_is_refused(is_resealed):
    accumulator, file = p.Accumulator(1), io.StringIO()
    accumulator.extend(range(30), [x * x / 7 for x in range(30)])
    p.fit(range(30), [x * x / 7 for x in range(30)], robust="HAC", lags=2).save(file)
    for kind, text, read in (
        ("model", file.getvalue(), lambda text: p.load(io.StringIO(text))),
        ("accumulator", accumulator.to_json(), p.Accumulator.from_json),
    ):
        saved = json.loads(text)
        assert '"count": 30' in text
        for content in with_a_number_as_text(saved["content"]):
            edited = (
                seal(kind, content) if is_resealed else json.dumps(saved | {"content": content})
            )
            with pytest.raises(p.DataError, match="damaged"):
                read(edited)


class Endless:
    """An open text file that starts one way, and repeats itself."""

    def __init__(self, start, then):
        self.next, self.then, self.given = start, then, 0

    def read(self, size):
        if not size:
            return ""
        text, self.next = self.next + self.then * (size // len(self.then)), ""
        self.given += len(text)
        assert self.given < 10_000_000, "it was read on and on"
        return text


@pytest.mark.parametrize("then", ["1", "1\n", " "])
def test_an_endless_file_is_no_model(then, monkeypatch):
    with pytest.raises(p.DataError, match="not a saved"):
        p.load(Endless("", then))
    monkeypatch.setattr("purelinreg.api.loading.MAX_SIZE", 8_000_000)
    with pytest.raises(p.DataError, match="limited to"):
        p.load(Endless('{"format": ', then))


def test_an_open_text_file_is_not_read_whole():
    with pytest.raises(p.DataError, match="a line of more than"):
        p.fit_files("y ~ x", Endless("x,y\n1,2\n", "1"))


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "m.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(p.DataError, match="No space"):
        p.fit(VISITORS, STALLS).save(tmp_path / "m.json")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("m.json", "old")]


def exported(model, folder):
    (folder / "predictor.py").write_text(p.export(model, "python"))
    return runpy.run_path(str(folder / "predictor.py"))


def test_exported_python_agrees_with_predict(case, tmp_path):
    model, data = case
    module = exported(model, tmp_path)
    rows = [dict(zip(data, values)) for values in zip(*data.values())]
    assert [module["predict"](row) for row in rows] == approx(list(model.predict(data)), rel=1e-10)


def test_an_exported_predictor_refuses_what_the_model_does(tmp_path):
    predict = exported(p.fit_formula("y ~ C(w) * b", SHOPS), tmp_path)["predict"]
    assert predict(5, "u") == approx(22)
    for row, message in (((5, "v"), "not estimable"), ((9, "u"), "unknown level")):
        with pytest.raises(ValueError, match=message):
            predict(*row)
    accumulator = p.Accumulator(1)
    accumulator.extend([10**18 + v for v in VISITORS], STALLS)
    assert exported(accumulator.fit(), tmp_path)["predict"](10**18 + 5) == approx(
        2410 / 961, rel=1e-13
    )


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
def test_exported_c_agrees_with_predict(case, tmp_path):
    model, data = case

    def argument(name, value):
        is_level = name in inside(model).design.level_lists
        return (
            '"' + "".join(f"\\{byte:03o}" for byte in str(value).encode()) + '"'
            if is_level
            else repr(value)
        )

    rows = [
        ", ".join(argument(name, data[name][i]) for name in inside(model).design.variables)
        for i in range(16)
    ]
    calls = "".join(f'printf("%.17g\\n", predict({row}));' for row in rows)
    (tmp_path / "p.c").write_text(
        f"{p.export(model, 'c')}#include <stdio.h>\nint main(void) {{{calls}}}\n"
    )
    subprocess.run(
        ["gcc", "-std=c99", "-pedantic", "-Wall", "-Werror", "p.c", "-o", "p", "-lm"],
        cwd=tmp_path,
        check=True,
    )
    assert [*map(float, subprocess.check_output([tmp_path / "p"]).split())] == approx(
        list(model.predict(data)), rel=1e-10
    )


def test_the_estimator_alone():
    line = p.LinearRegression().fit([[v] for v in VISITORS], STALLS)
    assert (line.coef_, line.intercept_) == ([85 / 961], 1985 / 961)
    assert line.score([[v] for v in VISITORS] + [[math.nan]], [*STALLS, 1]) == approx(850 / 961)
    assert line.set_params(fit_intercept=False).fit([[1], [2]], [2, 4]).coef_ == [2]
    with pytest.raises(p.PurelinregError, match="not fitted"):
        p.LinearRegression().predict([[1]])


def test_a_loaded_model_knows_a_range_of_floats(tmp_path):
    p.fit([0.5, 1.25, 2.5], [1, 3, 2]).save(tmp_path / "model.json")
    assert inside(p.load(tmp_path / "model.json")).ranges == {"x1": (0.5, 2.5)}


def test_a_file_whose_whole_numbers_became_floats_still_opens(tmp_path):
    model = p.fit_formula("y ~ x + a", SHOPS)
    model.save(tmp_path / "m.json")
    rewritten = json.loads((tmp_path / "m.json").read_text(), parse_int=float)
    (tmp_path / "m.json").write_text(json.dumps(rewritten))
    assert bits(p.load(tmp_path / "m.json")) == bits(model)
