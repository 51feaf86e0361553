"""Build what pip does not: `python tools/build.py pyz|mpy|mip [FOLDER]`, into dist by default.

pyz  purelinreg.pyz: one file that runs the command line, and imports from sys.path
mpy  purelinreg/**.mpy: the modules that MicroPython runs, compiled by mpy-cross
mip  package.json, at the project's root: the same modules, listed for `mip`
"""

import argparse
import json
import runpy
import subprocess
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = sorted(path.relative_to(ROOT) for path in (ROOT / "purelinreg").rglob("*.py"))
PORTABLE_PACKAGES = ("arithmetic", "linalg", "distributions", "regression")
PORTABLE_FILES = "__init__ errors render/__init__ render/text render/document render/matrices"
PORTABLE = [
    path
    for path in SOURCES
    if path.parts[1] in PORTABLE_PACKAGES
    or "/".join(path.with_suffix("").parts[1:]) in PORTABLE_FILES.split()
]


def pyz(folder):
    with open(folder / "purelinreg.pyz", "wb") as file:
        file.write(b"#!/usr/bin/env python3\n")
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in SOURCES:
                archive.write(ROOT / path, path)
            start = "from purelinreg.cli import main\n\nif __name__ == '__main__':\n"
            archive.writestr("__main__.py", start + "    raise SystemExit(main())\n")
    (folder / "purelinreg.pyz").chmod(0o755)


def mpy(folder):
    for path in PORTABLE:
        target = folder / path.with_suffix(".mpy")
        target.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["mpy-cross", "-O3", "-s", path.name, "-o", target, ROOT / path], check=True)


def mip_manifest():
    version = runpy.run_path(str(ROOT / "purelinreg" / "__init__.py"))["__version__"]
    urls = ",\n".join(f"    {json.dumps([path.as_posix()] * 2)}" for path in PORTABLE)
    return f'{{\n  "version": "{version}",\n  "urls": [\n{urls}\n  ]\n}}\n'


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("what", choices=("pyz", "mpy", "mip"))
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist")
    arguments = parser.parse_args()
    if arguments.what == "mip":
        (ROOT / "package.json").write_text(mip_manifest())
    else:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        {"pyz": pyz, "mpy": mpy}[arguments.what](arguments.folder)
