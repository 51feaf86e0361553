"""Symmetric matrices: Cholesky's A = LLᵀ, and their real eigenvalues and perpendicular vectors.

Elimination that keeps the symmetry gives A = MDMᵀ, with M unit lower-triangular and the pivots in
the diagonal D. The pivots are all positive just when A is positive definite, and then L = M√D.
"""

from collections import namedtuple

from ...arithmetic.exact import times_root
from ...errors import DataError
from ...hints import Any
from ..array import square_rows
from ..dot import Grid, Row, Rows, dot
from ..floats.dependence import dependence, singular_error
from ..floats.ranges import float_copy, in_range, is_exact, roundoff_of, working_copy
from ..matrix import Matrix, Vector
from ..spectra.jacobi import diagonalise
from ..spectra.values import symmetric_values

Cholesky = namedtuple("Cholesky", ("l",))
Eigen = namedtuple("Eigen", ("values", "vectors"))


def cholesky(matrix: Any) -> Cholesky:
    """The lower-triangular `l` with `l @ l.T` equal to the matrix.

    >>> cholesky([[4, 2], [2, 10]]).l
    Matrix([[2.0, 0.0], [1.0, 3.0]])
    """
    given = _symmetric_rows(matrix, "a Cholesky factorisation")
    if len(dependence(given).pivots) < len(given):
        raise singular_error(given)
    multiples: Rows = []  # M without its diagonal
    pivots: Row = []
    for i, row in enumerate(working_copy(given)):
        reduced: Row = []  # row i of MD
        for j in range(i):
            reduced.append(row[j] - dot(reduced, multiples[j]))
        multiples.append([value / pivot for value, pivot in zip(reduced, pivots)])
        pivots.append(row[i] - dot(reduced, multiples[i]))
        if not pivots[i] > 0:
            raise DataError(f"the matrix is not positive definite: pivot {i + 1} is not positive")
    columns = [[0] * j + [1] + [row[j] for row in multiples[j + 1 :]] for j in range(len(given))]
    return Cholesky(Matrix.from_columns(in_range(list(map(times_root, columns, pivots)))))


def symmetric_eigen(matrix: Any) -> Eigen:
    """The `values`, ascending, and a Matrix of orthonormal `vectors`, one in each column.

    >>> symmetric_eigen([[2, 1], [1, 2]]).values
    Vector([1, 3])
    """
    rows = _symmetric_rows(matrix, "symmetric_eigen")
    values, vectors = diagonalise(rows)
    return Eigen(Vector(symmetric_values(rows) or values), Matrix.from_columns(vectors))


def _symmetric_rows(matrix: Any, purpose: str) -> Grid:
    """Floats need match their mirror images only in the first three quarters of their digits."""
    rows = square_rows(matrix, purpose)
    tolerance = 0 if is_exact(rows) else roundoff_of(rows) ** 0.75
    a = float_copy(rows) if tolerance else rows
    for i in range(len(a)):
        for j in range(i):
            size = tolerance and max(abs(a[i][j]), abs(a[i][i]) ** 0.5 * abs(a[j][j]) ** 0.5)
            if abs(a[i][j] - a[j][i]) > tolerance * size:
                places = f"({i + 1}, {j + 1}) and ({j + 1}, {i + 1})"
                raise DataError(f"{purpose} needs a symmetric matrix, but entries {places} differ")
    return rows
