"""Build what pip does not: `python tools/build.py pyz|mpy|mip [FOLDER]`, into dist by default.

pyz  purelinreg.pyz: one file that runs the command line, and imports from sys.path
mpy  purelinreg/**.mpy: the modules that MicroPython runs, compiled by mpy-cross
mip  purelinreg/**.py and package.json: the same modules as source, for `mip`
"""

import argparse
import json
import runpy
import subprocess
import tempfile
import zipfile
from pathlib import Path

from board.dialect import PACKAGE
from board.linking import files, write


def pyz(folder):
    with open(folder / "purelinreg.pyz", "wb") as file:
        file.write(b"#!/usr/bin/env python3\n")
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(PACKAGE.rglob("*.py")):
                archive.write(path, path.relative_to(PACKAGE.parent))
            start = "from purelinreg.cli import main\n\nif __name__ == '__main__':\n"
            archive.writestr("__main__.py", start + "    raise SystemExit(main())\n")
    (folder / "purelinreg.pyz").chmod(0o755)


def mip(folder):
    """Returns the files' paths inside the folder."""
    sources = files()
    write(sources, folder)
    paths = [Path("purelinreg", name) for name in sources]
    version = runpy.run_path(str(PACKAGE / "__init__.py"))["__version__"]
    manifest = {"version": version, "urls": [[path.as_posix()] * 2 for path in paths]}
    (folder / "package.json").write_text(json.dumps(manifest, indent=1) + "\n")
    return paths


def mpy(folder):
    with tempfile.TemporaryDirectory() as sources:
        for path in mip(Path(sources)):
            target = folder / path.with_suffix(".mpy")
            target.parent.mkdir(parents=True, exist_ok=True)
            command = ["mpy-cross", "-O3", "-s", "purelinreg", "-o", target, sources / path]
            subprocess.run(command, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("what", choices=("pyz", "mpy", "mip"))
    parser.add_argument("folder", nargs="?", type=Path, default=PACKAGE.parent / "dist")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    {"pyz": pyz, "mpy": mpy, "mip": mip}[arguments.what](arguments.folder)
