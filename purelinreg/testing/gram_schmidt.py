"""Theorems about Gram-Schmidt. Only directions count, so any lengths and signs will do."""

import math

from hypothesis import strategies as st

from ..hints import Any
from .hard import hard_tables
from .oracle import Exact, condition, dot, invert, product
from .outcome import ROUNDING, Outcome, Suspects, WrongShape, compare, entries, floats, shown
from .report import Report
from .search import check
from .strategies import halves, integers, lists_of


def check_gram_schmidt(f: Any, *, hard: bool = False, seed: int = 0) -> Report:
    """Test `f(vectors)`, which makes independent vectors perpendicular, normalised or not."""
    cases = {name: [[*map(list, zip(*rows))]] for name, rows in hard_tables(8, 3)[0].items()}
    return check(f, THEOREMS, seed, hard, cases, judge)


def judge(answer: Any, V: Any) -> Outcome:
    """What is left of a vector is its residual from a regression on those before it."""
    Q = [floats(q, len(V[0])) for q in entries(answer, len(V))]
    if len(Q) != len(V):
        raise WrongShape(f"as many vectors as were given, {len(V)}", answer)
    tolerance = ROUNDING * condition(product(V, list(zip(*V))))
    for k, q in enumerate(Q):
        left = Exact(list(zip(*V[:k])), V[k], intercept=False).e if k else V[0]
        known = ((hint, direction(v, left)) for hint, v in suspects(Q[:k], V[:k], V[k]))
        outcome = compare("", direction(q, left), direction(left, left), tolerance, known)
        if not outcome.is_right:
            expected = f"q[{k}] = a multiple of {shown(left)}"
            return outcome._replace(expected=expected, found=shown(q))
    return outcome


def direction(v: Any, towards: Any) -> list[float]:
    """v at length 1, on the side of `towards`. A zero vector gives nans, and so fails."""
    return [a / math.copysign(math.hypot(*v) or math.nan, dot(v, towards)) for a in v]


def suspects(Q: Any, originals: Any, v: Any) -> Suspects:
    def less(vectors: Any, sign: int = 1) -> Any:
        projections = [[dot(q, v) / dot(q, q) * a for a in q] for q in vectors]
        return [a - sign * sum(parts) for a, *parts in zip(v, *projections)]

    yield "Did you add the projection, where you should subtract it?", less(Q, -1)
    yield "Did you project on the original vectors, not the perpendicular ones?", less(originals)
    for only in (Q[:1], Q[-1:]):
        yield "You subtract only one projection. Is v updated for every earlier q?", less(only)


def independent(*shapes: tuple[int, int], numbers: Any = integers) -> Any:
    grids = [lists_of(lists_of(numbers, length), count) for count, length in shapes]
    return [st.tuples(grid.filter(lambda V: invert(product(V, [*zip(*V)])))) for grid in grids]


THEOREMS = [
    ("The first vector keeps its direction.",
     independent((1, 3)), judge,
     "Each inner list is one vector, of any length. Do you return a list of as many?"),
    ("v less its projection on q, v − (q·v / q·q) q, is perpendicular to q.",
     independent((2, 2), (2, 3)), judge,
     "Did you divide by q·q, with /, and keep the remainder? q·v alone needs q of length 1."),
    ("Each result is perpendicular to all before it, and they span what the vectors did.",
     independent((3, 3), (4, 4)) + independent((3, 5), numbers=halves), judge,
     "Do you subtract a projection on every earlier result, and treat all results alike?"),
]  # fmt: skip
