"""Solving in floats when plain elimination is in doubt: bad scaling, or nearly dependent rows.

Iterative refinement: compute the residual r = b − Ax exactly, solve Ad = r with the factors at
hand, and add d to x. Each round gains as many digits as the first solution had. If that does not
settle, exact elimination does. See Higham, Accuracy and Stability of Numerical Algorithms, ch. 12.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..arithmetic.exact import as_integers, shifted, unit_roundoff
from ..arithmetic.rounding import rounded_ratio
from ..arithmetic.runtime import INFINITY, dot, hypot
from . import bareiss
from .echelon import singular_error
from .entries import NOISE, float_copy, in_range, is_exact, out_of_range
from .noise import BalancedElimination

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Grid, Row, Rows

    Whole = tuple[list[int], int]  # numerators, and their denominator

MAX_ROUNDS = 12


def solve_carefully(rows: Grid, sides: Grid) -> Rows:
    """A solution in floats for each right side. Raises SingularMatrixError if there is none."""
    if not is_exact(sides):
        sides = float_copy(sides)
    if not is_exact(rows):
        rows = float_copy(rows)
        done = BalancedElimination(rows)
        if len(done.pivots) < len(rows):
            raise singular_error(rows)
        whole_rows = [as_integers(row) for row in rows]
        refined = [_refine(done, whole_rows, side) for side in sides]
        if all(refined):
            return refined
    solutions = bareiss.solve(rows, sides, rounded_ratio)
    if solutions is None:
        raise singular_error(rows)
    if any(any(side) and not any(x) for side, x in zip(sides, solutions)):
        raise out_of_range()
    return in_range(solutions)


def _refine(done: BalancedElimination, rows: list[Whole], b: Sequence[float]) -> Row:
    """The solution, or an empty list if it does not settle."""
    x = [0.0] * len(b)
    whole_b, b_scale = as_integers(b)
    for _ in range(MAX_ROUNDS):
        whole_x, x_scale = as_integers(x)
        gaps = [
            value * scale * x_scale - dot(row, whole_x) * b_scale
            for value, (row, scale) in zip(whole_b, rows)
        ]
        if not any(gaps):
            return x
        residual = [
            rounded_ratio(gap, scale * x_scale * b_scale, shift)
            for gap, (_, scale), shift in zip(gaps, rows, done.row_shifts)
        ]
        correction = done.substitute(residual)
        x = [a + shifted(d, shift) for a, d, shift in zip(x, correction, done.column_shifts)]
        if not 0 < hypot(*x) < INFINITY:
            break
        # What is left must be rounding in the balanced units, and harmless in the caller's.
        left = hypot(*correction) + max(map(abs, residual)) / len(x)
        size = hypot(*[shifted(a, -shift) for a, shift in zip(x, done.column_shifts)])
        if 0 < left <= NOISE * unit_roundoff() * size:
            worst = shifted(left, max(done.column_shifts))
            return x if worst <= math.sqrt(unit_roundoff()) * hypot(*x) else []
    return []
