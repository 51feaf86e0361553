"""Theorems about Ax = b, from a diagonal matrix to a full one."""

from fractions import Fraction

from hypothesis import strategies as st

from ..hints import Any
from .hard import hard_tables
from .oracle import condition, dot, invert
from .outcome import ROUNDING, Outcome, Suspects, compare, floats
from .report import Report
from .search import check
from .strategies import halves, integers, lists_of


def check_solver(f: Any, *, hard: bool = False, seed: int = 0) -> Report:
    """Test `f(A, b)`, which gives the x with Ax = b for an invertible A."""
    tables, b = hard_tables(3, 3)
    tables["a first pivot of 1e-13"] = [[1e-13, 1.0, 2.0], *tables["ordinary numbers"][1:]]
    return check(f, THEOREMS, seed, hard, {name: (A, b) for name, A in tables.items()}, judge)


def judge(x: Any, A: Any, b: Any) -> Outcome:
    exact = [dot(row, map(Fraction, b)) for row in invert(A)]
    return compare("x", floats(x, len(b)), exact, ROUNDING * condition(A), suspects(A, b, exact))


def suspects(A: Any, b: Any, x: Any) -> Suspects:
    yield "x is in reverse order. Did back substitution append?", x[::-1]
    yield "That solves Aᵀx = b. A[i][j] is row i, column j.", [dot(c, b) for c in zip(*invert(A))]


def systems(below: Any, on: Any, above: Any, largest: int = 3, swaps: bool = False) -> Any:
    """Entries below, on and above the diagonal. A singular top left corner calls for a swap."""

    def of_size(n: int) -> Any:
        rows = [st.tuples(*[below] * i, on, *[above] * (n - 1 - i)).map(list) for i in range(n)]
        return st.tuples(st.tuples(*rows).map(list).filter(is_wanted), lists_of(integers, n))

    def is_wanted(A: Any) -> Any:
        corners = ([row[:k] for row in A[:k]] for k in range(1, len(A)))
        return swaps != all(map(invert, corners)) and invert(A)

    return [of_size(n) for n in range(2, largest + 1)]


zero, large = st.just(0), st.integers(4, 9)  # no rule for pivots swaps a large diagonal away
signs = st.integers(-1, 1)  # floats stay exact on these, so that a zero pivot is not 1e-16
THEOREMS = [
    ("If A is diagonal, then x[i] = b[i] / A[i][i].",
     systems(zero, large, zero), judge,
     "Is each pivot A[k][k]? Divide by it in every row, with / and not //, and return a flat x."),
    ("If A is upper-triangular, back substitution gives x.",
     systems(zero, large, signs), judge,
     "From the last row up, did you subtract A[i][j] * x[j] for every j > i, and then divide?"),
    ("Subtracting a multiple of one equation from another leaves x as it was.",
     systems(signs.filter(bool), large, signs.filter(bool)), judge,
     "Did you save the multiple A[i][k] / A[k][k], and use it on all of row i and on b[i]?"),
    ("Swapping two equations leaves x as it was, and mends a zero pivot.",
     systems(signs, signs, signs, largest=4, swaps=True), judge,
     "Did you swap rows at every zero pivot, b's and any L's too? Choose by abs(), from k down."),
    ("Ax = b, for a full matrix with fractional entries.",
     systems(halves, halves, halves, largest=4), judge,
     "Does a swap move whole rows, with b and any stored multiples? Does int() drop a half?"),
]  # fmt: skip
