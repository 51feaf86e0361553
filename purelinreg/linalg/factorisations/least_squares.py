"""The x that brings Ax nearest to b.

At that x the residual b − Ax is perpendicular to every column of A, so AᵀAx = Aᵀb: the normal
equations. Either solve them by elimination, or let Gram-Schmidt drop the perpendicular from b.
"""

from ...arithmetic.exact import as_integers
from ...checks import one_of
from ...errors import DataError, SingularMatrixError
from ...hints import Any
from ..array import rows_of
from ..bareiss import Bareiss
from ..dot import Grid, Row, dot
from ..elimination import back_substitute, first_nonzero, solve
from ..floats.dependence import relation
from ..floats.orthogonal import Orthogonalisation
from ..floats.ranges import OUT_OF_RANGE, in_range, is_exact, ratios, shifted, unit_roundoff
from ..gram_schmidt import orthogonalise
from ..matrix import Matrix, Vector


def least_squares(matrix: Any, b: Any, method: str = "auto") -> Vector:
    """Minimise ‖Ax − b‖. The default keeps at least half of a float's digits, on any data.

    "exact" rounds only once. "gauss" and "gram_schmidt" are the textbook's two methods, with the
    digits that they lose; they raise SingularMatrixError if they keep none.

    >>> least_squares([[1, 1], [1, 2], [1, 3]], [1, 2, 2])
    Vector(['2/3', '1/2'])
    """
    one_of(method, "method", ("auto", "exact", "gauss", "gram_schmidt"))
    rows = rows_of(Matrix(matrix).beside(Vector(b)))
    if is_exact(rows) and method in ("auto", "exact"):
        return Vector(_exactly(rows))
    done, width = Orthogonalisation(rows), len(rows[0]) - 1
    # Errors grow with the square of how much the columns cancel.
    if method == "exact" or min(done.survivals[:width] or [0]) ** 4 < unit_roundoff():
        x = _exactly(rows)
    else:
        x = _unscaled(done, back_substitute(done.U, [row[-1] for row in done.U[:-1]]))
    return Vector(x if method in ("auto", "exact") else _by_textbook(done, method, x))


def _exactly(rows: Grid) -> Row:
    """The last column is b. Scaling each column to integers scales its weight inversely."""
    columns, scales = zip(*map(as_integers, zip(*rows)))
    normal = Bareiss([[dot(u, v) for v in columns] for u in columns[:-1]])
    width = len(columns) - 1
    if len(normal.pivots) < width or not is_exact(rows):
        words = relation([row[:-1] for row in rows], "column")
        if words or len(normal.pivots) < width:
            raise SingularMatrixError(f"no single solution is best: {words}")
    above = [value * scale for value, scale in zip(normal.numerators(width), scales)]
    return ratios(above, normal.last_pivot * scales[-1], is_exact(rows))


def _by_textbook(done: Orthogonalisation, method: str, right: Row) -> Row:
    """The plain kernels' answer. The `right` one only measures its error."""
    columns = done.columns  # scaled by powers of two, which changes no digit of the answer
    try:
        if method == "gauss":
            products = [[dot(u, v) for v in columns[:-1]] for u in columns]
            (weights,) = solve(products[:-1], products[-1:], first_nonzero)
        else:
            _, _, U = orthogonalise(columns)
            weights = back_substitute(U, [row[-1] for row in U[:-1]])
        if done.is_exact:
            return weights
        true = [shifted(a, shift - done.shifts[-1]) for a, shift in zip(right, done.shifts)]
        size = max(abs(a) * length for a, length in zip([*true, 2.0**-20], done.lengths))
        if all(abs(a - b) * n <= size / 10 for a, b, n in zip(weights, true, done.lengths)):
            return _unscaled(done, weights)
    except SingularMatrixError:
        pass
    raise SingularMatrixError(f'in floats, method="{method}" keeps no correct digit on this data')


def _unscaled(done: Orthogonalisation, weights: Row) -> Row:
    x = done.unscaled(weights, len(weights))
    if any(weights) and not any(x):
        raise DataError(OUT_OF_RANGE)
    return in_range([x])[0]
