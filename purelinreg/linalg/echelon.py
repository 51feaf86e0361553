"""The reduced row echelon form, and what it reveals: rank, null space and dependence.

After elimination, go back up: divide each row by its pivot and cancel the entries above it. A
column without a pivot then holds its own recipe, as a combination of the pivot columns before it.
See Strang, Introduction to Linear Algebra, chapter 3.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..arithmetic.exact import shifted, unit_roundoff
from ..errors import SingularMatrixError
from . import bareiss
from .elimination import Elimination
from .entries import float_copy, in_range, is_exact, working_copy
from .matrix import Matrix, rows_of
from .noise import BalancedElimination
from .operations import cancel, normalise
from .vector import Vector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Grid, Number, Rows
    from .matrix import MatrixLike
    from .steps import Steps

MAX_TERMS = 8  # in a message


def rref(matrix: MatrixLike) -> Echelon:
    """The reduced row echelon form: a Matrix that also has `pivots` and `steps()`.

    >>> rref("1 2 3; 2 4 8")
    Matrix([[1, 2, 0], [0, 0, 1]])
    """
    matrix = Matrix(matrix)
    done = _reduce(rows_of(matrix))
    rows = done.upper
    if isinstance(done, BalancedElimination):  # back to the columns' own units
        shifts = done.column_shifts
        for i, pivot in enumerate(done.pivots):
            rows[i] = [shifted(a, shifts[pivot] - shift) for a, shift in zip(rows[i], shifts)]
    return Echelon(in_range(rows), matrix, done)


def _reduce(rows: Grid) -> Elimination:
    copy = working_copy(rows)
    done = Elimination(copy, "first") if is_exact(copy) else BalancedElimination(copy)
    for i, column in reversed(list(enumerate(done.pivots))):
        divisor = normalise(done.upper, i, column)
        if isinstance(done, BalancedElimination):
            divisor = shifted(divisor, -done.row_shifts[done.order[i]] - done.column_shifts[column])
        if divisor != 1:
            done.record.append((normalise, i, column))
        for above in range(i):
            if done.upper[above][column]:
                cancel(done.upper, above, i, column)
                done.record.append((cancel, above, i, column))
    return done


class Echelon(Matrix):
    """The result of `rref`. `pivots` holds the column of each row's leading 1."""

    def __init__(self, rows: Rows, start: Matrix, done: Elimination) -> None:
        super().__init__(rows)
        self.pivots = tuple(done.pivots)
        self._start = start
        self._record = done.record

    def steps(self) -> Steps:
        from .steps import Steps

        return Steps(self._start, self._record)


def rank(matrix: MatrixLike) -> int:
    """The number of independent rows. In floats, dependence to within rounding counts.

    >>> rank([[0.1, 0.2], [0.3, 0.6]]), rank([[1e-200, 0], [0, 1e200]])
    (1, 2)
    """
    rows = rows_of(matrix)
    if is_exact(rows):
        return len(bareiss.eliminate(rows, len(rows[0]))[0])
    return len(BalancedElimination(float_copy(rows)).pivots)


def null_space(matrix: MatrixLike) -> list[Vector]:
    """A basis of the solutions of Ax = 0: one vector for each column without a pivot.

    >>> null_space("1 2 3; 2 4 8")
    [Vector([-2, 1, 0])]
    """
    reduced = rref(matrix)
    width, number = reduced.shape[1], type(reduced[0, 0])
    basis = []
    for free in range(width):
        if free not in reduced.pivots:
            x = [number(j == free) for j in range(width)]
            for i, pivot in enumerate(reduced.pivots):
                x[pivot] -= reduced[i, free]
            basis.append(Vector(x))
    return basis


def singular_error(rows: Grid) -> SingularMatrixError:
    """Says which row depends on which."""
    # At the edge of rounding, the columns may show a dependence that the rows do not.
    for line, matrix in (("row", list(zip(*rows))), ("column", rows)):
        done = _reduce(matrix)
        free = [j for j in range(len(rows)) if j not in done.pivots]
        if not free:
            continue
        weights = [row[free[0]] for row in done.upper[: free[0]]]
        if isinstance(done, BalancedElimination):
            weights, shifts = significant(weights, [1.0] * len(weights)), done.column_shifts
            weights = [shifted(w, shift - shifts[free[0]]) for w, shift in zip(weights, shifts)]
        return SingularMatrixError(f"the matrix is singular: {relation(line, weights, rows)}")
    return SingularMatrixError("the matrix is singular")


def significant(weights: Sequence[float], lengths: Sequence[float]) -> list[float]:
    """The weights on lines of these lengths, with zeros for those too small to mention."""
    shares = [abs(weight) * length for weight, length in zip(weights, lengths)]
    least = math.sqrt(unit_roundoff()) * sum(shares)
    return [weight if share > least else 0.0 for weight, share in zip(weights, shares)]


def relation(line: str, weights: Sequence[Number], rows: Grid) -> str:
    """The next row or column as a combination of those before it, in words."""
    from ..render.matrices import entry_text

    terms = []
    for i, weight in enumerate(weights):
        if weight:
            size = entry_text(abs(weight))
            factor = "" if size == "1" else size + " * "
            terms.append(f"{'-' if weight < 0 else '+'} {factor}{line} {i + 1}")
    subject = f"{line} {len(weights) + 1}"
    if not terms:
        return subject + " is zero"
    terms[0] = terms[0][2:] if terms[0][0] == "+" else "-" + terms[0][2:]
    if len(terms) > MAX_TERMS:
        terms[MAX_TERMS - 1 :] = [f"+ {len(terms) - MAX_TERMS + 1} more terms"]
    return f"{subject} = {' '.join(terms)}" + ("" if is_exact(rows) else ", to within rounding")
