"""The x that brings Ax nearest to b.

At that x the residual b − Ax is perpendicular to every column of A, so AᵀAx = Aᵀb: the normal
equations. Either solve them by elimination, or let Gram-Schmidt drop the perpendicular from b.
See Strang, Introduction to Linear Algebra, chapter 4.
"""

from __future__ import annotations

from collections.abc import Iterable

from ..arithmetic.exact import HAS_FRACTIONS, as_integers, ratio_type, unit_roundoff
from ..arithmetic.rounding import rounded_ratio
from ..arithmetic.runtime import dot
from ..errors import SingularMatrixError
from ..hints import Any
from . import bareiss
from .entries import float_copy, in_range, is_exact, out_of_range, require_choice
from .gram_schmidt import Orthogonalisation, scaled
from .matrix import Matrix, right_sides, rows_of
from .systems import solve
from .vector import Vector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Grid, Row
    from .matrix import MatrixLike


def least_squares(matrix: MatrixLike, b: Iterable[Any], method: str = "gram_schmidt") -> Vector:
    """Minimise ‖Ax − b‖ by "gram_schmidt", by "gauss" on the normal equations, or "exact"ly.

    "exact" solves the normal equations in integers and rounds once. The other two hand over to it
    when rounding could leave them fewer than half their digits.

    >>> least_squares([[1, 1], [1, 2], [1, 3]], [1, 2, 2])
    Vector(['2/3', '1/2'])
    """
    require_choice("method", method, ("gram_schmidt", "gauss", "exact"))
    matrix = Matrix(matrix)
    height, width = matrix.shape
    rows = rows_of(matrix.beside(right_sides(Vector(b), height)[0]))
    exact = is_exact(rows)
    if exact and (method == "exact" or not HAS_FRACTIONS):
        return Vector(_solve_exactly(rows))
    done = Orthogonalisation(rows)
    if done.dependent and done.dependent[0] < width:
        from .echelon import rank

        if rank(matrix) < width:
            raise _dependence_error(rows_of(matrix))
        return Vector(_solve_exactly(rows))  # the columns differ, if only in some tiny rows
    # Errors grow with the square of how much the columns cancel.
    doubtful = not exact and min(map(done.survival, range(width))) ** 4 < unit_roundoff()
    if method == "exact" or doubtful:
        return Vector(_solve_exactly(rows))
    if method == "gauss":
        columns = zip(*(rows if exact else float_copy(rows)))
        both = Matrix([scaled(list(c), -shift) for c, shift in zip(columns, done.shifts)])
        weights = list(solve(both[:width] @ both[:width].T, both[:width] @ both[width]))
    else:
        weights = done.weights(width)
    return Vector(_checked(done.unscaled(weights, width), weights))


def _solve_exactly(rows: Grid) -> Row:
    """The last column is b. Scaling each column to integers scales its weight inversely."""
    columns, scales = zip(*map(as_integers, zip(*rows)))
    normal = [[dot(u, v) for v in columns[:-1]] for u in columns[:-1]]
    side = [dot(u, columns[-1]) for u in columns[:-1]]
    found = bareiss.solve(normal, [side], lambda above, below: (above, below))
    if found is None:
        raise _dependence_error([row[:-1] for row in rows])
    ratio = ratio_type() if is_exact(rows) else rounded_ratio
    x = [ratio(p * scale, q * scales[-1]) for (p, q), scale in zip(found[0], scales)]
    return _checked(x, [p for p, _ in found[0]])


def _checked(x: Row, weights: Row) -> Row:
    if any(weights) and not any(x):
        raise out_of_range()
    return in_range([x])[0]


def _dependence_error(rows: Grid) -> SingularMatrixError:
    from .echelon import relation, significant

    done = Orthogonalisation(rows)
    j = done.dependent[0]
    weights = done.weights(j)
    if not is_exact(rows):
        weights = significant(weights, done.lengths)
    words = relation("column", done.unscaled(weights, j), rows)
    return SingularMatrixError(f"no single solution is best: {words}")
