"""Symmetric matrices: Cholesky's A = LLᵀ, their eigenvalues, and any matrix's singular values.

Elimination without swaps gives A = UᵀD⁻¹U, where the diagonal D holds U's pivots. They are all
positive just when A is positive definite, and then Lᵀ is U with each row over its pivot's root.
"""

from collections import namedtuple

from ...arithmetic.exact import times_root
from ...errors import DataError
from ...hints import Any
from .. import jacobi
from ..array import rows_of, square_rows
from ..dot import Grid, Rows
from ..elimination import eliminate
from ..floats.dependence import dependence, singular_error
from ..floats.ranges import float_copy, in_range, is_exact, unit_roundoff, working_copy
from ..matrix import Matrix, Vector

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
    rows = working_copy(list(zip(*given)))
    eliminate(rows, _positive_diagonal)
    columns = [times_root([a / row[i] for a in row], row[i]) for i, row in enumerate(rows)]
    return Cholesky(Matrix.from_columns(in_range(columns)))


def _positive_diagonal(rows: Rows, top: int, column: int) -> int:
    if not rows[top][column] > 0:
        raise DataError(f"the matrix is not positive definite: pivot {top + 1} is not positive")
    return top


def symmetric_eigen(matrix: Any) -> Eigen:
    """The `values`, ascending, and a Matrix of orthonormal `vectors`, one in each column.

    >>> symmetric_eigen([[2, 1], [1, 2]]).values
    Vector([1.0, 3.0])
    """
    values, vectors = jacobi.diagonalise(_symmetric_rows(matrix, "symmetric_eigen"))
    return Eigen(Vector(values), Matrix.from_columns(vectors))


def singular_values(matrix: Any) -> Vector:
    """In descending order, as many as the shorter side. Their squares are eigenvalues of AᵀA."""
    return Vector(jacobi.singular_values(rows_of(matrix)))


def _symmetric_rows(matrix: Any, purpose: str) -> Grid:
    """Floats need match their mirror images only in the first three quarters of their digits."""
    rows = square_rows(matrix, purpose)
    tolerance = 0 if is_exact(rows) else unit_roundoff() ** 0.75
    a = float_copy(rows) if tolerance else rows
    for i in range(len(a)):
        for j in range(i):
            size = tolerance and max(abs(a[i][j]), abs(a[i][i]) ** 0.5 * abs(a[j][j]) ** 0.5)
            if abs(a[i][j] - a[j][i]) > tolerance * size:
                places = f"({i + 1}, {j + 1}) and ({j + 1}, {i + 1})"
                raise DataError(f"{purpose} needs a symmetric matrix, but entries {places} differ")
    return rows
