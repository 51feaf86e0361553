"""The singular value decomposition A = UΣVᵀ: every matrix is a rotation, a stretch and a rotation.

The columns of V are the perpendicular directions that A keeps perpendicular. A takes each to a
column of U, stretched by its singular value. The values' squares are the eigenvalues of AᵀA.
"""

from collections import namedtuple

from ...hints import Any
from ..array import rows_of
from ..matrix import Matrix, Vector
from ..spectra import jacobi, values

SVD = namedtuple("SVD", ("u", "values", "v"))


def svd(matrix: Any) -> SVD:
    """`u @ Matrix.diagonal(values) @ v.T` is the matrix. `u` and `v` have orthonormal columns.

    >>> svd([[0, -2], [3, 0], [0, 0]]).values
    Vector([3.0, 2.0])
    """
    rows = rows_of(matrix)
    u, stretches, v = jacobi.decompose(rows)
    stretches = values.exact_singular_values(rows) or stretches
    return SVD(Matrix.from_columns(u), Vector(stretches), Matrix.from_columns(v))


def singular_values(matrix: Any) -> Vector:
    """In descending order, as many as the shorter side of the matrix."""
    return Vector(values.singular_values(rows_of(matrix)))
