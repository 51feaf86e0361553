import runpy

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
    "sensor_calibration": "gain: 2.000",
    "serverless_handler": "{'Intercept': 1.0, 'x': 2.0}",
}


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.stem
)
def test_the_example_makes_its_point(path, request, tmp_path, monkeypatch, capsys):
    if path.stem == "4_wine":
        wine = request.getfixturevalue("reference_data").resolve() / "winequality-red.csv"
        monkeypatch.setattr("sys.argv", [path.name, str(wine)])
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(path), run_name="__main__")
    assert EXPECTED[path.stem] in " ".join(capsys.readouterr().out.split())
