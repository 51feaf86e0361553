"""Exact elimination in integers alone, which spares Fractions' gcd at every step.

Cross-multiplying, row ← pivot × row − entry × pivot row, makes zeros without dividing. The new row
is then an exact multiple of the previous pivot. With that divided out, each entry is a minor of
the matrix, so the integers stay short and the last pivot is the determinant.
See Bareiss, Sylvester's identity and multistep integer-preserving Gaussian elimination (1968).
"""

from __future__ import annotations

from collections.abc import Callable

from ..arithmetic.exact import as_integers
from ..arithmetic.runtime import dot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Grid, Number, Rows

    Ratio = Callable[[int, int], Number]  # makes a result from its numerator and denominator


def eliminate(rows: Grid, width: int) -> tuple[Rows, int]:
    """The pivot rows from their pivots on, and what the determinant has been multiplied by.

    Pivots are sought in the first `width` columns.
    """
    remaining, scale = [], 1
    for integers, denominator in map(as_integers, rows):
        remaining.append(integers)
        scale *= denominator
    finished, previous = [], 1
    for _ in range(width):
        chosen = next((i for i, row in enumerate(remaining) if row[0]), None)
        if chosen is None:
            remaining = [row[1:] for row in remaining]
            continue
        if chosen % 2:  # moving up past a row is one swap
            scale = -scale
        finished.append(remaining.pop(chosen))
        pivot, rest = finished[-1][0], finished[-1][1:]
        for row in remaining:
            entry = row.pop(0)
            for j, above in enumerate(rest):
                row[j] = (pivot * row[j] - entry * above) // previous
        previous = pivot
    return finished, scale


def solve(rows: Grid, sides: Grid, ratio: Ratio) -> Rows | None:
    """The solution for each right side, or None if the matrix is singular."""
    size = len(rows)
    upper, _ = eliminate([tuple(row) + b for row, b in zip(rows, zip(*sides))], size)
    if len(upper) < size:
        return None
    last_pivot = upper[-1][0]
    solutions = []
    for side in range(-len(sides), 0):
        scaled: list[int] = []  # x times the last pivot, which Cramer's rule shows to be whole
        for row in reversed(upper):
            known = dot(row[1 : len(scaled) + 1], scaled)
            scaled.insert(0, (last_pivot * row[side] - known) // row[0])
        solutions.append([ratio(value, last_pivot) for value in scaled])
    return solutions


def determinant(rows: Grid, ratio: Ratio) -> Number:
    upper, scale = eliminate(rows, len(rows))
    return ratio(upper[-1][0] if len(upper) == len(rows) else 0, scale)
