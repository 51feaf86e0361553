"""The reduced row echelon form, and what it reveals: the rank and the four subspaces.

The columns with a pivot are independent, and span the column space. Row operations keep the row
space, so the rows that are left span that. Each column without a pivot gives one solution of
Ax = 0. So the rank and the null space's dimension add up to the number of columns.
"""

from __future__ import annotations

from ...hints import Any
from ..array import rows_of
from ..dot import Grid, Rows
from ..elimination import eliminate, first_nonzero
from ..floats.dependence import dependence, special_solutions
from ..floats.noise import BalancedFactors
from ..floats.ranges import float_copy, in_range, is_exact, shifted, working_copy
from ..matrix import Matrix, Vector
from ..reduction import reduce
from ..working.rows import show_reduction
from ..working.steps import Steps


def rref(matrix: Any) -> Echelon:
    """The reduced row echelon form: a Matrix that also has `pivots` and `steps()`.

    >>> rref("1 2 3; 2 4 8")
    Matrix([[1, 2, 0], [0, 0, 1]])
    """
    return Echelon(Matrix(matrix))


class Echelon(Matrix):
    """The result of `rref`. `pivots` holds the column of each row's leading 1."""

    def __init__(self, start: Matrix) -> None:
        rows = working_copy(rows_of(start))
        if is_exact(rows):
            pivots = eliminate(rows, first_nonzero)
            reduce(rows, pivots)
        else:
            factors = BalancedFactors(rows_of(start))
            rows, pivots, shifts = factors.upper, factors.pivots, factors.column_shifts
            reduce(rows, pivots)
            for row, pivot in zip(rows, pivots):  # back to the columns' own units
                row[:] = [shifted(a, shifts[pivot] - shift) for a, shift in zip(row, shifts)]
        super().__init__(in_range(rows))
        self._start, self.pivots = start, tuple(pivots)

    def steps(self) -> Steps:
        return Steps(self._start, show_reduction)


def rank(matrix: Any) -> int:
    """The number of independent rows. In floats, dependence to within rounding counts.

    >>> rank([[0.1, 0.2], [0.3, 0.6]]), rank([[1e-200, 0], [0, 1e200]])
    (1, 2)
    """
    return len(dependence(rows_of(matrix)).pivots)


def column_space(matrix: Any) -> list[Vector]:
    """A basis of all the vectors Ax: the columns of A that get a pivot."""
    rows = rows_of(matrix)
    return [Vector([row[j] for row in rows]) for j in dependence(rows).pivots]


def row_space(matrix: Any) -> list[Vector]:
    """A basis of the combinations of A's rows: the rows of `rref` that are not zero."""
    rows = rows_of(matrix)
    found = dependence(rows)
    return as_vectors([list(row) for row in zip(*map(found.weights, range(len(rows[0]))))], rows)


def null_space(matrix: Any) -> list[Vector]:
    """A basis of the solutions of Ax = 0: one for each column without a pivot.

    >>> null_space("1 2 3; 2 4 8")
    [Vector([-2, 1, 0])]
    """
    rows = rows_of(matrix)
    found = dependence(rows)
    return as_vectors(special_solutions(found.pivots, found.weights, len(rows[0])), rows)


def left_null_space(matrix: Any) -> list[Vector]:
    """A basis of the solutions of yA = 0: the combinations of A's rows that cancel."""
    return null_space(Matrix(matrix).T)


def as_vectors(lines: Rows, source: Grid) -> list[Vector]:
    """All Fractions if the source is exact, and otherwise all floats."""
    return list(map(Vector, (working_copy if is_exact(source) else float_copy)(in_range(lines))))
