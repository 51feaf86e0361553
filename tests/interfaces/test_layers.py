"""A package imports only from the layers beneath it, and nothing outside the standard library."""

import ast
import subprocess
import sys

import pytest
from support import ROOT

import purelinreg

LAYERS = (
    "errors|arithmetic|render|linalg distributions|regression|data|formula_api|analysis|cli"
    " __init__ __main__"
)
LEVEL = {name: level for level, names in enumerate(LAYERS.split("|")) for name in names.split()}
SOURCES = sorted((ROOT / "purelinreg").rglob("*.py"))


def imported_packages(path):
    """Including imports inside functions, and those for type checkers."""
    folder = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = folder[: len(folder) + 1 - node.level] if node.level else ()
            yield [*base, *filter(None, (node.module or "").split("."))]


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: str(path.relative_to(ROOT)))
def test_imports_go_downwards(path):
    own = path.relative_to(ROOT).parts[1].removesuffix(".py")
    for parts in imported_packages(path):
        if parts[0] == "purelinreg":
            other = [*parts, "__init__"][1]
            assert other == own or LEVEL[other] < LEVEL[own] or LEVEL[own] == max(LEVEL.values())


def test_every_public_name_imports_without_site_packages():
    code = "from purelinreg import *; import purelinreg.cli.analyses, purelinreg.cli.models"
    assert subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT).returncode == 0


def test_type_checkers_see_the_same_public_names():
    tree = ast.parse((ROOT / "purelinreg" / "__init__.py").read_text("utf-8"))
    declared = [
        node.asname for node in ast.walk(tree) if isinstance(node, ast.alias) and node.asname
    ]
    assert sorted(declared) == dir(purelinreg)


def test_a_small_fit_imports_no_slow_module():
    code = (
        "import sys, purelinreg; purelinreg.fit([1, 2, 4], [1, 3, 2]).p_values; print(*sys.modules)"
    )
    loaded = subprocess.check_output(
        [sys.executable, "-S", "-c", code], cwd=ROOT, text=True
    ).split()
    assert not {"typing", "re", "fractions", "decimal", "json", "dataclasses"} & set(loaded)
