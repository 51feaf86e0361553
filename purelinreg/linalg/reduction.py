"""The second half of Gauss-Jordan elimination: from echelon form to the reduced form.

Go back up: divide each row by its pivot and cancel the entries above it. A column without a pivot
then holds its own recipe, as weights on the pivot columns before it.
"""

from .dot import Rows
from .elimination import Recorder, cancel, ignore


def reduce(rows: Rows, pivots: list[int], record: Recorder = ignore) -> None:
    """In place, on Fractions or floats."""
    for top, column in reversed(list(enumerate(pivots))):
        pivot = rows[top][column]
        if pivot != 1:
            rows[top] = [a and a / pivot for a in rows[top]]  # a zero stays 0.0, never -0.0
            record("divide", top, pivot)
        for i in range(top):
            if rows[i][column]:
                multiple = cancel(rows[i], rows[top], column)
                record("subtract", i, top, multiple)
