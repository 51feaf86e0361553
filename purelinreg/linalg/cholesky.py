"""The Cholesky factorisation A = LLᵀ of a symmetric positive-definite matrix.

Elimination that keeps the symmetry gives A = MDMᵀ, with M unit lower-triangular and the pivots in
the diagonal D. The pivots are all positive just when A is positive definite, and then L = M√D.
See Golub and Van Loan, Matrix Computations, sections 4.1 and 4.2.
"""

from __future__ import annotations

from ..arithmetic.exact import times_root
from ..arithmetic.runtime import dot
from ..errors import DataError
from .echelon import rank, singular_error
from .entries import in_range, working_copy
from .matrix import Matrix, symmetric_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Row, Rows
    from .matrix import MatrixLike


def cholesky(matrix: MatrixLike) -> Cholesky:
    """The lower-triangular `l` with `l @ l.T` equal to the matrix.

    >>> cholesky([[4, 2], [2, 10]]).l
    Matrix([[2.0, 0.0], [1.0, 3.0]])
    """
    given = symmetric_rows(matrix, "a Cholesky factorisation")
    if rank(given) < len(given):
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


class Cholesky:
    """The result of `cholesky`."""

    def __init__(self, l: Matrix) -> None:
        self.l = l

    def __repr__(self) -> str:
        return f"Cholesky(l={self.l!r})"
