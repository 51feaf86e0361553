"""Each way of getting purelinreg runs the main job, outside the checkout."""

import shutil
import subprocess
import sys
import tarfile
import zipfile
from email import message_from_bytes
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
JOB = ["fit", ROOT / "examples" / "festival.csv", "stalls ~ visitors"]


def runs_the_job(*command, folder):
    text = subprocess.check_output([*command, *JOB], cwd=folder, text=True, env={})
    return "visitors 0.08845 0.01598 5.534 0.00521" in " ".join(text.split())


@pytest.mark.parametrize("source", ["*.whl", "*.tar.gz", "git"])
def test_installed_in_a_clean_environment(source, built, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    target = f"git+{ROOT.as_uri()}" if source == "git" else next(built.glob(source))
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "bin" / "python"]
    subprocess.run([*pip, "install", "-q", target], check=True)
    assert runs_the_job(tmp_path / "bin" / "purelinreg", folder=tmp_path)
    assert list(tmp_path.glob("lib/*/site-packages/purelinreg/py.typed"))


def test_one_file_runs_and_imports(built, tmp_path):
    archive = built / "purelinreg.pyz"
    assert runs_the_job(sys.executable, "-S", archive, folder=tmp_path)
    assert (
        subprocess.run([sys.executable, "-S", archive, "fit", "absent.csv", "y ~ x"]).returncode
        == 1
    )
    code = (
        f"import sys; sys.path.insert(0, {str(archive)!r}); import purelinreg;"
        " print(purelinreg.determinant('1 2; 3 4'))"
    )
    assert (
        subprocess.check_output([sys.executable, "-S", "-c", code], cwd=tmp_path, env={}) == b"-2\n"
    )


def test_a_copied_folder(tmp_path):
    shutil.copytree(ROOT / "purelinreg", tmp_path / "purelinreg")
    assert runs_the_job(sys.executable, "-S", "-m", "purelinreg", folder=tmp_path)


def test_the_sdist_can_check_its_own_docs_and_examples(built, tmp_path):
    with tarfile.open(next(built.glob("*.tar.gz"))) as archive:
        archive.extractall(tmp_path, filter="data")
    (folder,) = tmp_path.iterdir()
    for part in ("tests", "docs", "examples"):
        files = [path for path in (ROOT / part).rglob("*.*") if path.suffix != ".pyc"]
        assert [path for path in files if not (folder / path.relative_to(ROOT)).exists()] == []
    command = [sys.executable, "-m", "pytest", "-q", "README.md", "tests/project/test_docs.py"]
    subprocess.run(command, cwd=folder, check=True)


def test_the_metadata_describes_the_package_and_requires_nothing(built):
    with zipfile.ZipFile(next(built.glob("*.whl"))) as wheel:
        (name,) = [name for name in wheel.namelist() if name.endswith("METADATA")]
        metadata = message_from_bytes(wheel.read(name))
    assert "regression" in metadata["Keywords"]
    assert "Typing :: Typed" in metadata.get_all("Classifier")
    assert "testing" in metadata.get_all("Provides-Extra")
    assert all("extra ==" in each for each in metadata.get_all("Requires-Dist"))
