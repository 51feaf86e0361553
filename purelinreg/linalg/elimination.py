"""Gaussian elimination: solve Ax = b by making zeros below the diagonal of [A | b].

Swapping two equations, or subtracting a multiple of one from another, leaves the solution as it
was. Once the system is triangular, its last equation has one unknown, the one above it two, and
so on. The entry whose row clears the rest of a column is that column's pivot.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..arithmetic.exact import divide
from ..errors import SingularMatrixError
from ..hints import Any, Number
from .dot import Grid, Row, Rows, dot

Chooser = Callable[[Rows, int, int], Any]  # picks a pivot's row, as the next two functions do
Recorder = Callable[..., None]  # is told of each step: `lu` collects them, and `steps` shows them


def first_nonzero(rows: Rows, top: int, column: int) -> int | None:
    """As by hand: the first row, from `top` down, with no zero in this column. Else None."""
    return next((i for i in range(top, len(rows)) if rows[i][column]), None)


def largest(rows: Rows, top: int, column: int) -> int | None:
    """Partial pivoting, for floats: no multiple then exceeds 1 and magnifies rounding errors."""
    sizes = [abs(row[column]) for row in rows[top:]]
    return top + sizes.index(max(sizes)) if any(sizes) else None


def ignore(*step: Any) -> None:
    """The recorder for those who want only the answer."""


def solve(A: Any, right_sides: Any, choose_pivot: Chooser = largest) -> Rows:
    """For each b among the right sides, the x with Ax = b.

    >>> solve([[2, 1], [1, 3]], [[1, 2]])
    [[Fraction(1, 5), Fraction(3, 5)]]
    """
    n = len(A)
    rows = [[*row, *sides] for row, sides in zip(A, zip(*right_sides))]
    if eliminate(rows, choose_pivot) != list(range(n)):  # each column of A needs a pivot
        raise SingularMatrixError("the matrix is singular")
    return [back_substitute(rows, [row[j] for row in rows]) for j in range(n, len(rows[0]))]


def eliminate(rows: Rows, choose_pivot: Chooser, record: Recorder = ignore) -> list[int]:
    """Bring `rows` to echelon form, in place. Returns the columns that have a pivot."""
    pivots: list[int] = []
    for column in range(len(rows[0])):
        top = len(pivots)  # the rows above this one are finished
        chosen = choose_pivot(rows, top, column)
        if chosen is None:
            continue  # this column is a combination of those before it
        if chosen != top:
            rows[top], rows[chosen] = rows[chosen], rows[top]
            record("swap", top, chosen)
        for i in range(top + 1, len(rows)):
            if rows[i][column]:
                multiple = cancel(rows[i], rows[top], column)
                record("subtract", i, top, multiple)
        pivots.append(column)
    return pivots


def cancel(row: Row, pivot_row: Row, column: int) -> Number:
    """Subtract the multiple of the pivot's row that makes a zero in `column`, and return it."""
    multiple = divide(row[column], pivot_row[column])
    for j in range(column + 1, len(row)):  # further left, the pivot's row holds only zeros
        row[j] -= multiple * pivot_row[j]
    row[column] -= row[column]  # exactly zero, where a rounded multiple might leave a trace
    return multiple


def back_substitute(U: Grid, y: Sequence[Number]) -> Row:
    """The x with Ux = y for an upper-triangular U, from the last row up."""
    n = len(y)
    x: Row = [0] * n
    for i in reversed(range(n)):
        known = dot(U[i][i + 1 : n], x[i + 1 :])
        x[i] = divide(y[i] - known, U[i][i])
    return x
