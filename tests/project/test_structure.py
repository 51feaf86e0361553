"""The rules that keep the package readable: layers, no circles, and fixed point in one place."""

import ast
import graphlib
import subprocess
import sys
import sysconfig
from collections import Counter
from importlib.util import find_spec

import pytest
from support import ROOT

import purelinreg

LAYERS = (
    "errors hints|checks|arithmetic|render|linalg|distributions|textbook|engine|model|tables"
    "|formula|api|inference|present|testing|__init__|cli|__main__"
)
LEVEL = {name: level for level, names in enumerate(LAYERS.split("|")) for name in names.split()}
OUTSIDERS = {"api.estimator": {"sklearn"}, "testing": {"hypothesis"}}
PACKAGE = ROOT / "purelinreg"
TREES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): ast.parse(path.read_text("utf-8"))
    for path in sorted(PACKAGE.rglob("*.py"))
}


def imports(module):
    """Our modules and other packages, including those inside functions and for type checkers."""
    ours, others = set(), set()
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            paths = [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = ["purelinreg", *module.split(".")][: -node.level] if node.level else []
            base += filter(None, (node.module or "").split("."))
            paths = [[*base, alias.name] for alias in node.names]
        else:
            continue
        for first, *rest in paths:
            if first != "purelinreg":
                others.add(first)
                continue
            guesses = [rest, [*rest, "__init__"], rest[:-1], [*rest[:-1], "__init__"]]
            ours.add(next(name for name in map(".".join, guesses) if name in TREES))
    return ours, others


def is_standard(name):
    if name in sys.builtin_module_names:
        return True
    origin = getattr(find_spec(name), "origin", None) or "site-packages"
    is_inside = origin == "frozen" or origin.startswith(sysconfig.get_path("stdlib"))
    return is_inside and "site-packages" not in origin


@pytest.mark.parametrize("module", TREES)
def test_a_module_imports_only_lower_layers_and_the_standard_library(module):
    own, (ours, others) = module.split(".")[0], imports(module)
    higher = [name for name in ours if LEVEL[name.split(".")[0]] > LEVEL[own]]
    allowed = OUTSIDERS.get(module, set()) | OUTSIDERS.get(own, set())
    assert (higher, [name for name in others - allowed if not is_standard(name)]) == ([], [])


def test_no_modules_import_each_other_in_a_circle():
    graphlib.TopologicalSorter({module: imports(module)[0] for module in TREES}).prepare()


def test_fixed_point_stays_in_the_engine():
    private = {"engine.scaling", "engine.elimination", "engine.basis", "engine.rank"}
    attributes = {"bits", "exponents", "elimination", "remainder", "square_error", "widest_fit"}
    for module, tree in TREES.items():
        if LEVEL[module.split(".")[0]] > LEVEL["engine"] and module != "__init__":
            used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
            assert (imports(module)[0] & private, used & attributes) == (set(), set()), module


def test_one_module_retries_wider():
    catching = {
        module
        for module, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.ExceptHandler) and "TooWideError" in ast.unparse(node.type)
    }
    assert catching == {"engine.problem"}


def test_no_folder_holds_more_than_fifteen_modules():
    folders = Counter(name.rpartition(".")[0] for name in TREES if not name.endswith("__init__"))
    assert [folder for folder, count in folders.items() if count > 15] == []


def test_every_public_attribute_of_a_model_is_documented():
    manual = (ROOT / "docs" / "models.md").read_text("utf-8")
    for name in dir(purelinreg.fit([1, 2, 4], [1, 3, 2])):
        if not name.startswith("_"):
            assert getattr(purelinreg.Model, name).__doc__, name
            assert f"`{name}" in manual, name


def test_every_public_name_imports_without_site_packages():
    code = "from purelinreg import *; import purelinreg.cli.analyses, purelinreg.cli.models"
    assert subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT).returncode == 0


def test_type_checkers_see_the_same_public_names():
    aliases = [node for node in ast.walk(TREES["__init__"]) if isinstance(node, ast.alias)]
    assert sorted(alias.asname for alias in aliases if alias.asname) == dir(purelinreg)


def test_a_small_fit_imports_no_slow_module():
    code = "import sys, purelinreg; purelinreg.fit([1, 2, 4], [1, 3, 2]).p_values"
    command = [sys.executable, "-S", "-c", code + "; print(*sys.modules)"]
    loaded = subprocess.check_output(command, cwd=ROOT, text=True).split()
    assert not {"typing", "re", "fractions", "decimal", "json", "dataclasses"} & set(loaded)
