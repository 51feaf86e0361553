"""A board's 32-bit floats, simulated: the source is run with every float rounded to 24 bits."""

import ast
import collections.abc
import itertools
import math
import struct
from pathlib import Path
from types import SimpleNamespace

import pytest

import purelinreg
from purelinreg import ChiSquared, FisherF, Normal, StudentT

SOURCE = Path(purelinreg.__file__).parent


def single(value):
    if not isinstance(value, float):
        return value
    try:
        return struct.unpack("f", struct.pack("f", value))[0]
    except OverflowError:
        return math.copysign(math.inf, value)


def in_single(function):
    def rounded(*arguments):
        result = single(function(*arguments))
        if math.isinf(result) and all(map(math.isfinite, arguments)):
            raise ValueError("math domain error")  # as MicroPython does
        return result

    return rounded if callable(function) else single(function)


class RoundEverything(ast.NodeTransformer):
    def visit_BinOp(self, node):
        return ast.Call(ast.Name("single", ast.Load()), [self.generic_visit(node)], [])

    def visit_Constant(self, node):
        return ast.Constant(single(node.value))

    def visit_AugAssign(self, node):
        before = ast.Name(node.target.id, ast.Load())
        return ast.Assign([node.target], self.visit(ast.BinOp(before, node.op, node.value)))

    def visit_Import(self, node):
        return ast.parse(";".join(f"{each.name} = load({each.name!r})" for each in node.names)).body

    def visit_ImportFrom(self, node):
        module = f"load({node.module!r})"
        lines = [f"{each.asname or each.name} = {module}.{each.name}" for each in node.names]
        return ast.parse(";".join(lines)).body


@pytest.fixture(scope="module")
def board():
    """A function from a class to its 32-bit twin."""
    functions = {name: in_single(value) for name, value in vars(math).items()}
    modules = {"math": SimpleNamespace(**{**functions, "isnan": math.isnan})}
    modules["collections.abc"] = collections.abc

    def load(name):
        if name not in modules:
            path = SOURCE / ("" if "." in name or name in ("errors", "hints") else "distributions")
            text = (path / (name.replace(".", "/") + ".py")).read_text(encoding="utf-8")
            tree = ast.fix_missing_locations(RoundEverything().visit(ast.parse(text)))
            names = {"__name__": name, "load": load, "single": single}
            exec(compile(tree, name, "exec"), names)
            modules[name] = SimpleNamespace(**names)
        return modules[name]

    log1p = load("arithmetic.portable").log1p
    runtime = SimpleNamespace(FLOAT_BITS=24, INFINITY=math.inf, NAN=math.nan, log1p=log1p)
    modules.update({"arithmetic": SimpleNamespace(runtime=runtime), "arithmetic.runtime": runtime})
    return lambda family: getattr(load(family.__module__.split(".")[-1]), family.__name__)


DFS = [single(df) for df in (0.01, 1, 4, 19, 20, 300, 600, 2e4, 1e9)]
CASES = [(Normal, ()), (StudentT, (math.inf,))]
CASES += [(family, (df,)) for family in (StudentT, ChiSquared) for df in DFS]
CASES += [(FisherF, pair) for pair in itertools.product(DFS[::2], DFS[1::2])]


@pytest.mark.parametrize("method", ["ppf", "isf"])
@pytest.mark.parametrize("p", [single(p) for p in (1e-30, 1e-6, 0.02, 0.1, 0.49)])
def test_four_digits_survive(board, method, p):
    for family, dfs in CASES:
        double, narrow = family(*dfs), board(family)(*dfs)
        x = single(getattr(double, method)(p))
        assert getattr(narrow, method)(p) == pytest.approx(x, rel=1e-4, abs=1e-38), double
        for name in "cdf", "sf", "pdf":
            expected = pytest.approx(single(getattr(double, name)(x)), rel=1e-4, abs=1e-37)
            assert getattr(narrow, name)(x) == expected, (double, name)
