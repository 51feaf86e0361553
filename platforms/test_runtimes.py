"""MicroPython, PyPy and Pyodide give CPython's bits. PYODIDE names the npm package's folder."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import purelinreg as p

HERE = Path(__file__).parent
ROOT = HERE.parent


def output(*command, micropython_path=ROOT):
    environment = os.environ | {
        "PYTHONPATH": str(ROOT),
        "MICROPYPATH": f"{micropython_path}:.frozen",
    }
    done = subprocess.run(command, capture_output=True, text=True, env=environment, cwd=HERE)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("runtime", ["micropython", "micropython from .mpy", "pypy3", "pyodide"])
def test_the_same_bits(runtime, built):
    script = HERE / "same_bits.py"
    command = (
        ["pypy3", script] if runtime == "pypy3" else ["micropython", "-X", "heapsize=16M", script]
    )
    if runtime == "pyodide":
        command = [
            "node",
            HERE / "pyodide.mjs",
            os.environ["PYODIDE"],
            *built.glob("*.whl"),
            script,
        ]
    found = json.loads(
        output(*command, micropython_path=built / ("mpy" if "mpy" in runtime else "mip"))
    )
    expected = json.loads(output(sys.executable, script))
    assert found.pop("texts") == expected.pop("texts")
    assert found.pop("others") == pytest.approx(expected.pop("others"), rel=1e-12)
    theirs, ours = (p.Accumulator.from_json(each.pop("accumulator")) for each in (found, expected))
    assert (theirs + ours).to_json() == (ours + ours).to_json()
    for name, figures in expected.items():
        assert found[name]["exact"] == figures["exact"], name
        assert found[name]["p"] == pytest.approx(figures["p"], rel=1e-12, abs=0), name


@pytest.mark.parametrize(
    "code",
    ["p.fit_formula", "p.anova", "p.fit([1], [1]).save('m')", "p.fit([1], [1]).summary().html()"],
)
def test_what_micropython_lacks_says_so(code, built):
    script = f"import purelinreg as p\ntry: {code}\nexcept p.PurelinregError as error: print(error)"
    assert "not available on MicroPython" in output(
        "micropython", "-c", script, micropython_path=built / "mpy"
    )


def test_the_sensor_example_and_an_exported_predictor_run_unchanged(built):
    example = ROOT / "examples" / "sensor_calibration.py"
    assert output("micropython", example, micropython_path=built / "mpy") == output(
        sys.executable, example
    )
    code = p.export(
        p.fit_formula(
            "y ~ log1p(x) + g", {"x": [0, 1, 2, 0], "g": ["a", "a", "b", "b"], "y": [1, 2, 4, 3]}
        )
    )
    script = code + "print(round(predict(1, 'b'), 9))"
    assert output("micropython", "-c", script) == output(sys.executable, "-c", script)


def test_the_mip_manifest_lists_every_file(built):
    listed = [source for _, source in json.loads((built / "mip/package.json").read_text())["urls"]]
    files = [path.relative_to(built / "mip").as_posix() for path in (built / "mip").rglob("*.py")]
    assert sorted(listed) == sorted(files)
