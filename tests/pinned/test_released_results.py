"""Results keep their bits, and files that a release saved open whole."""

import json
import re
import runpy
from pathlib import Path

import pytest
from pytest import approx

import purelinreg as p

HERE = Path(__file__).parent
problems = runpy.run_path(str(HERE / "problems.py"))
MODELS, results = problems["models"](), problems["results"]
FOLDERS = sorted(HERE.glob("version-*"))


def pinned(folder, name):
    return json.loads((folder / "results.json").read_text())[name]


@pytest.mark.parametrize("name", MODELS)
def test_a_fit_gives_the_released_bits(name):
    expected = pinned(FOLDERS[0], name)
    for figure, found in results(*MODELS[name]).items():
        if name in problems["IN_FLOATS"]:
            ours, theirs = ([*map(float.fromhex, v.split())] for v in (found, expected[figure]))
            assert ours == approx(theirs, rel=1e-6, abs=1e-13, nan_ok=True), figure
        else:
            assert found == expected[figure], figure


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
@pytest.mark.parametrize("name", MODELS)
def test_a_saved_model_gives_what_it_gave_and_saves_again(folder, name, tmp_path):
    expected = pinned(folder, name)
    p.load(folder / f"{name.replace(' ', '-')}.json").save(tmp_path / "again.json")
    for path in (folder / f"{name.replace(' ', '-')}.json", tmp_path / "again.json"):
        model = p.load(path)
        summary = str(model.summary())
        if folder == FOLDERS[0]:  # which is older than that line
            summary = re.sub(r"Baselines?: .*\n\n", "", summary)
        found = results(model, MODELS[name][1]) | {"summary": summary}
        assert found == {figure: expected[figure] for figure in found}


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_saved_accumulator_goes_on_as_a_new_one_does(folder):
    saved = p.Accumulator.from_json((folder / "accumulator.json").read_text())
    fresh, data = problems["accumulator"](), problems["DATA"]
    for each in (saved, fresh):
        each.add([1.5, 2], 3)
        each.remove([data["x"][0], data["z"][0]], data["y"][0], data["w"][0])
    assert results(saved.fit(), [1, 2]) == results(fresh.fit(), [1, 2])
