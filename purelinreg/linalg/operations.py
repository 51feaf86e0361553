"""The elementary operations, on a list of rows, in place.

The algorithms change their matrices only through these, and `steps()` replays the same calls.
"""

from __future__ import annotations

from ..hints import Any

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Number, Rows

    Operation = tuple[Any, ...]  # one of these functions, then its arguments after `rows`


def swap(rows: list[Any], i: int, j: int) -> None:
    rows[i], rows[j] = rows[j], rows[i]


def cancel(rows: Rows, target: int, source: int, column: int) -> Number:
    """Subtract the multiple of the source row that makes a zero in `column`; return the multiple.

    The source row must be zero to the left of that column.
    """
    row, pivot_row = rows[target], rows[source]
    multiple = row[column] / pivot_row[column]
    row[column] -= row[column]  # exactly zero, where rounding might have left a trace
    for j in range(column + 1, len(row)):
        row[j] -= multiple * pivot_row[j]
    return multiple


def normalise(rows: Rows, target: int, column: int) -> Number:
    """Divide a row by its entry in `column`, and return that divisor."""
    divisor = rows[target][column]
    rows[target] = [value and value / divisor for value in rows[target]]  # never -0.0
    return divisor


def subtract(rows: Rows, target: int, source: int, multiple: Number) -> Number:
    row, other = rows[target], rows[source]
    for j in range(len(row)):
        row[j] -= multiple * other[j]
    return multiple


def discard_entry(rows: Rows, target: int, column: int) -> None:
    rows[target][column] = 0.0


def discard(rows: Rows, target: int) -> None:
    rows[target] = [0.0] * len(rows[target])
