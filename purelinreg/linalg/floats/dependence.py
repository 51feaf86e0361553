"""Which columns depend on those before them, and how: exactly, or for floats to within rounding."""

from __future__ import annotations

from collections.abc import Callable

from ...errors import SingularMatrixError
from ...render.equations import linear_sum
from ...render.matrices import entry_text
from ..array import require_size
from ..bareiss import Bareiss
from ..dot import Grid, Row, Rows
from .noise import BalancedFactors
from .ranges import is_exact, roundoff_of


def dependence(rows: Grid) -> Bareiss | BalancedFactors:
    """Has the `pivots` of the reduced echelon form, and each of its columns as `weights(j)`."""
    return Bareiss(rows) if is_exact(rows) else BalancedFactors(rows)


def special_solutions(pivots: list[int], recipe: Callable[[int], Row], width: int) -> Rows:
    """A basis of the solutions of Ax = 0: each column without a pivot, less its recipe."""
    require_size(width - len(pivots), width)
    basis = []
    for free in range(width):
        if free not in pivots:
            basis.append([int(j == free) for j in range(width)])
            for pivot, weight in zip(pivots, recipe(free)):
                basis[-1][pivot] -= weight
    return basis


def singular_error(rows: Grid) -> SingularMatrixError:
    # At the edge of rounding, the columns may show a dependence that the rows do not.
    words = relation(list(zip(*rows)), "row") or relation(rows, "column")
    return SingularMatrixError("the matrix is singular" + (words and ": " + words))


def relation(rows: Grid, noun: str) -> str:
    """The first dependent column in words, such as "column 2 = 3 * column 1"; else nothing."""
    found = dependence(rows)
    free = next((j for j in range(len(rows[0])) if j not in found.pivots), None)
    if free is None:
        return ""
    weights, ending = found.weights(free), ""
    if isinstance(found, BalancedFactors):  # leave out the terms that are only noise
        shares = [abs(share) for share in found.recipe(free)]
        least = roundoff_of(rows) ** 0.5 * sum(shares)
        weights = [weight if share > least else 0 for weight, share in zip(weights, shares)]
        ending = ", to within rounding"
    terms = [(entry_text(w), f"{noun} {j + 1}") for j, w in enumerate(weights) if w]
    return f"{noun} {free + 1} " + (f"= {linear_sum(terms)}{ending}" if terms else "is zero")
