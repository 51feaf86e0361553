"""Mutation testing: `python tools/mutate.py [COUNT] [SEED] [PACKAGE...]`.

Makes one small change at a time in a copy of the project, runs the tests, and prints each change
that they miss. A mutant that makes them hang counts as caught.
"""

import ast
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The tests that can notice a change in each package, the likeliest first.
ENGINE = "tests/pinned tests/engine tests/model tests/formula tests/inference tests/api docs"
ENGINE += " tests/cli/test_cores.py"
TESTS = {
    "arithmetic": f"tests/arithmetic {ENGINE} tests/linalg",
    "linalg": "tests/linalg tests/textbook docs/linear-algebra.md",
    "distributions": "tests/distributions",
    "textbook": "tests/textbook",
    "engine": ENGINE,
    "model": f"{ENGINE} tests/present",
}
PAIRS = "Add Sub|Mult Div|LShift RShift|Lt GtE|Gt LtE|Eq NotEq|In NotIn|Is IsNot|And Or"
SWAPS = {a: b for pair in PAIRS.split("|") for a, b in (pair.split(), pair.split()[::-1])}
SWAPS |= {"FloorDiv": "Mult", "Mod": "FloorDiv", "Pow": "Mult"}


def mutate(node):
    """Changes the node in place, and returns whether it is of a kind that can be changed."""
    if isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
        node.value = not node.value if isinstance(node.value, bool) else node.value + 1
    elif isinstance(node, ast.Compare) and type(node.ops[0]).__name__ in SWAPS:
        node.ops[0] = getattr(ast, SWAPS[type(node.ops[0]).__name__])()
    elif type(getattr(node, "op", None)).__name__ in SWAPS:
        node.op = getattr(ast, SWAPS[type(node.op).__name__])()
    else:
        return False
    return True


def nodes(tree):
    """All but the annotations and the flag that hides typing imports."""
    for field, value in ast.iter_fields(tree):
        for child in value if isinstance(value, list) else [value]:
            is_typing = (
                isinstance(child, (ast.Assign, ast.If))
                and "TYPE_CHECKING" in ast.unparse(child)[:20]
            )
            if (
                isinstance(child, ast.AST)
                and field not in ("annotation", "returns")
                and not is_typing
            ):
                yield child
                yield from nodes(child)


def tests_pass(package, path=None, source=None, timeout=None):
    """In a copy of the project, with one file replaced."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "copy"
        shutil.copytree(
            ROOT, copy, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "dist")
        )
        if path:
            (copy / path.relative_to(ROOT)).write_text(source, "utf-8")
        command = [sys.executable, "-m", "pytest", "-xq", "--hypothesis-profile=mutation"]
        command += ["--ignore=docs/property-tests.md"]  # it shows shrinking, which is off here
        command += [f"purelinreg/{package}", *TESTS[package].split()]
        try:
            done = subprocess.run(command, cwd=copy, capture_output=True, timeout=timeout)
            return not done.returncode
        except subprocess.TimeoutExpired:
            return False


def patience(package):
    """The seconds after which a run counts as hung."""
    start = time.monotonic()
    if not tests_pass(package):
        sys.exit("The tests fail without any change, so every mutant would look caught.")
    return 2 * (time.monotonic() - start)


def is_caught(site, timeouts):
    package, path, index = site
    tree = ast.parse(path.read_text("utf-8"))
    node = list(nodes(tree))[index]
    before = ast.unparse(node)
    mutate(node)
    if not tests_pass(package, path, ast.unparse(tree), timeouts[package]):
        return True
    change = f"{before[:60]} -> {ast.unparse(node)[:60]}"
    print(f"{path.relative_to(ROOT)}:{node.lineno}: {change}", flush=True)
    return False


def main(count="100", seed="0", *packages):
    sites = [
        (package, path, index)
        for package in packages or TESTS
        for path in sorted((ROOT / "purelinreg" / package).rglob("*.py"))
        for index, node in enumerate(list(nodes(ast.parse(path.read_text("utf-8")))))
        if mutate(node)
    ]
    sample = random.Random(int(seed)).sample(sites, int(count))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        timeouts = dict(zip(packages or TESTS, pool.map(patience, packages or TESTS)))
        caught = list(pool.map(lambda site: is_caught(site, timeouts), sample))
    for package in packages or TESTS:
        own = [result for site, result in zip(sample, caught) if site[0] == package]
        print(f"{package}: {sum(own)} of {len(own)} caught")
    print(f"{sum(caught)} of {len(sample)} caught, sampled from {len(sites)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
