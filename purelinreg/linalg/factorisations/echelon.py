"""The reduced row echelon form, and what it reveals: the rank and the null space.

After elimination, go back up: divide each row by its pivot and cancel the entries above it. A
column without a pivot then holds its own recipe, as weights on the pivot columns before it.
"""

from __future__ import annotations

from ...errors import DataError
from ...hints import Any
from ..array import rows_of
from ..dot import Row, Rows
from ..elimination import Recorder, cancel, eliminate, first_nonzero, ignore
from ..floats.dependence import dependence
from ..floats.noise import BalancedFactors
from ..floats.ranges import OUT_OF_RANGE, in_range, is_exact, shifted, working_copy
from ..matrix import Matrix, Vector
from .steps import Steps


def rref(matrix: Any) -> Echelon:
    """The reduced row echelon form: a Matrix that also has `pivots` and `steps()`.

    >>> rref("1 2 3; 2 4 8")
    Matrix([[1, 2, 0], [0, 0, 1]])
    """
    return Echelon(Matrix(matrix))


def reduce(rows: Rows, pivots: list[int], record: Recorder = ignore) -> None:
    """From echelon form to the reduced form, in place."""
    for top, column in reversed(list(enumerate(pivots))):
        pivot = rows[top][column]
        if pivot != 1:
            rows[top] = [a and a / pivot for a in rows[top]]  # a zero stays 0.0, never -0.0
            record("divide", top, pivot)
        for i in range(top):
            if rows[i][column]:
                multiple = cancel(rows[i], rows[top], column)
                record("subtract", i, top, multiple)


class Echelon(Matrix):
    """The result of `rref`. `pivots` holds the column of each row's leading 1."""

    def __init__(self, start: Matrix) -> None:
        rows = working_copy(rows_of(start))
        self._start, self._floats = start, None if is_exact(rows) else BalancedFactors(rows)
        if self._floats:
            rows, pivots, shifts = (
                self._floats.upper,
                self._floats.pivots,
                self._floats.column_shifts,
            )
            reduce(rows, pivots)
            for row, pivot in zip(rows, pivots):  # back to the columns' own units
                row[:] = [shifted(a, shifts[pivot] - shift) for a, shift in zip(row, shifts)]
        else:
            pivots = eliminate(rows, first_nonzero)
            reduce(rows, pivots)
        super().__init__(in_range(rows))
        self.pivots = tuple(pivots)

    def steps(self) -> Steps:
        steps = Steps(self._start)

        def choose_pivot(rows: Rows, top: int, column: int) -> int | None:
            """Floats repeat, in the caller's units, what was chosen in balanced ones."""
            if not self._floats:
                return first_nonzero(rows, top, column)
            noisy, chosen = self._floats.choices[column]
            for i in noisy:
                rows[i][column] = 0.0
                steps.record("discard", i, column)
            if chosen is not None and not rows[chosen][column]:
                raise DataError(OUT_OF_RANGE)
            return chosen

        reduce(steps.lines, eliminate(steps.lines, choose_pivot, steps.record), steps.record)
        return steps


def rank(matrix: Any) -> int:
    """The number of independent rows. In floats, dependence to within rounding counts.

    >>> rank([[0.1, 0.2], [0.3, 0.6]]), rank([[1e-200, 0], [0, 1e200]])
    (1, 2)
    """
    return len(dependence(rows_of(matrix)).pivots)


def null_space(matrix: Any) -> list[Vector]:
    """A basis of the solutions of Ax = 0: each column without a pivot, less its recipe.

    >>> null_space("1 2 3; 2 4 8")
    [Vector([-2, 1, 0])]
    """
    rows = rows_of(matrix)
    found, width, basis = dependence(rows), len(rows[0]), []
    for free in range(width):
        if free not in found.pivots:
            x: Row = [0] * width
            x[free] = 1 if is_exact(rows) else 1.0
            for pivot, weight in zip(found.pivots, found.weights(free)):
                x[pivot] -= weight
            basis.append(Vector(working_copy(in_range([x]))[0]))
    return basis
