import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A folder with the wheel, the sdist, the .pyz, and the board's files under mpy/ and mip/."""
    folder = tmp_path_factory.mktemp("built")
    subprocess.run([sys.executable, "-m", "build", "-o", folder, ROOT], check=True)
    for what, target in (("pyz", folder), ("mpy", folder / "mpy"), ("mip", folder / "mip")):
        subprocess.run([sys.executable, ROOT / "tools" / "build.py", what, target], check=True)
    return folder
