import shutil

import pytest


@pytest.fixture
def scratch_checkout(request, tmp_path, monkeypatch):
    """An empty working folder that has the examples' data."""
    shutil.copytree(request.config.rootpath / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _docs_run_in_a_scratch_checkout(request):
    if request.path.suffix == ".md":
        request.getfixturevalue("scratch_checkout")
