"""The examples run from a clone, with nothing installed and nothing set."""

import subprocess
import sys

import pytest
from support import ROOT

EXPECTED = {
    "1_festival": "covariance / variance = 0.088450",
    "2_chocolate": "1.12% lower sales",
    "3_projection": "the residual times each column: [0 0]",
    "4_wine": "R-squared 0.3606",
    "5_curve": "0.99 for the curve",
    "6_pitfalls": "may be spurious",
    "7_digits": "none",
    "8_markov": "steady state: [10/29 11/29 8/29]",
    "9_principal_components": "1 88.7% 0.73 0.67 0.11",  # as scikit-learn's PCA gives
    "sensor_calibration": "gain: 2.000",
    "serverless_handler": "{'Intercept': 1.0, 'x': 2.0}",
}


def run(*words, folder):
    """-E ignores PYTHONPATH, and -S whatever is installed."""
    command = [sys.executable, "-E", "-S", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.stem
)
def test_the_example_makes_its_point(path, request, tmp_path):
    if path.stem == "4_wine":
        wine = request.getfixturevalue("reference_data").resolve() / "winequality-red.csv"
        done = run(path, wine, folder=tmp_path)
        assert done.stdout.startswith("alcohol ~ density")
    else:
        done = run(path, folder=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert EXPECTED[path.stem] in " ".join(done.stdout.split())


@pytest.mark.parametrize("arguments", [[], ["absent.csv"]])
def test_the_wine_example_says_what_it_needs(arguments, tmp_path):
    done = run(ROOT / "examples" / "4_wine.py", *arguments, folder=tmp_path)
    assert done.returncode == 1 and done.stderr.startswith("This example needs winequality-red.csv")
