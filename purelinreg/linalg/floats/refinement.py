"""Solving when plain elimination is in doubt: bad scaling, or nearly dependent rows.

Iterative refinement: compute the residual r = b − Ax exactly, solve Ad = r with the factors at
hand, and add d to x. Each round gains as many digits as the first solution had.
"""

from collections.abc import Sequence

from ...arithmetic.exact import as_integers
from ...arithmetic.rounding import rounded_ratio
from ...arithmetic.runtime import INFINITY, hypot
from ..dot import Grid, Row, Rows, dot
from .dependence import singular_error
from .noise import BalancedFactors
from .ranges import NOISE, shifted, unit_roundoff

MAX_ROUNDS = 12


def solve_refined(rows: Grid, sides: Grid) -> Rows:
    """For each right side the solution, or an empty list if it does not settle."""
    factors = BalancedFactors(rows)
    if len(factors.pivots) < len(rows):
        raise singular_error(rows)
    whole_rows = [as_integers(row) for row in rows]
    return [_refine(factors, whole_rows, b) for b in sides]


def _refine(factors: BalancedFactors, rows: list[tuple[Row, int]], b: Sequence[float]) -> Row:
    """Each row is integers over a scale."""
    x, shifts = [0.0] * len(b), factors.column_shifts
    whole_b, b_scale = as_integers(b)
    for _ in range(MAX_ROUNDS):
        whole_x, x_scale = as_integers(x)
        residual, is_solved = [], True
        for value, (row, scale), shift in zip(whole_b, rows, factors.row_shifts):
            gap = value * scale * x_scale - dot(row, whole_x) * b_scale
            residual.append(rounded_ratio(gap, scale * x_scale * b_scale, shift))
            is_solved = is_solved and not gap
        if is_solved:
            return x
        correction = factors.substitute(residual)
        x = [a + shifted(d, shift) for a, d, shift in zip(x, correction, shifts)]
        if not 0 < hypot(*x) < INFINITY:
            break
        # What is left must be rounding in the balanced units, and harmless in the caller's.
        left = hypot(*correction) + max(map(abs, residual)) / len(x)
        size = hypot(*[shifted(a, -shift) for a, shift in zip(x, shifts)])
        if 0 < left <= NOISE * unit_roundoff() * size:
            return x if shifted(left, max(shifts)) <= unit_roundoff() ** 0.5 * hypot(*x) else []
    return []
