"""The kit works from the wheel, outside the checkout, and leaves no folder of Hypothesis's."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXERCISE = Path(__file__).parent.parent / "examples" / "exercises" / "1_solve.py"
SOLUTION = "return __import__('purelinreg').solve(A, b)"


@pytest.fixture(scope="module")
def run(built, tmp_path_factory):
    """Python with the wheel's files first on its path. Hypothesis is this environment's."""
    site = tmp_path_factory.mktemp("site")
    install = [sys.executable, "-m", "pip", "install", "-q", "--target", site]
    subprocess.run([*install, next(built.glob("*.whl"))], check=True)
    options = {"env": {"PYTHONPATH": str(site)}, "capture_output": True, "encoding": "utf-8"}
    return lambda folder, *words: subprocess.run([sys.executable, *words], cwd=folder, **options)


@pytest.mark.parametrize(
    ("runner", "success"),
    [([], "digits"), (["-m", "pytest"], "1 passed")],
    ids=["script", "pytest"],
)
def test_an_exercise_fails_and_then_passes(run, runner, success, tmp_path):
    path = Path(shutil.copy(EXERCISE, tmp_path))
    assert "solve([[4, 0], [0, 4]], [0, 0])" in run(tmp_path, *runner, path).stdout
    source = path.read_text("utf-8")
    path.write_text(source.replace("raise NotImplementedError", SOLUTION), "utf-8")
    printed = run(tmp_path, *runner, path).stdout
    assert success in printed and "FAILED" not in printed
    assert not (tmp_path / ".hypothesis").exists()


def test_without_hypothesis_it_says_what_to_install(run, tmp_path):
    assert "pip install hypothesis" in run(tmp_path, "-S", EXERCISE).stderr
