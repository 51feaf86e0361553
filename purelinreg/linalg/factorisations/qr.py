"""What Gram-Schmidt gives: a perpendicular basis, the factorisation A = QR, and projections."""

from __future__ import annotations

from ...arithmetic.exact import times_root
from ...errors import DataError, SingularMatrixError
from ...hints import Any
from ...render.matrices import Notation, Parts
from ..array import is_vector, rows_of
from ..dot import dot
from ..floats.dependence import dependence
from ..floats.orthogonal import DEFAULT, Orthogonalisation
from ..floats.ranges import in_range, scaled, shifted, working_copy
from ..matrix import Matrix, Vector
from ..working.columns import show_gram_schmidt, show_qr
from ..working.steps import Steps
from .square import augmented

HIDDEN = "rounding hides the direction of {}: use Fractions"


def gram_schmidt(vectors: Any, method: str = DEFAULT) -> GramSchmidt:
    """Orthogonalise a list of vectors, or the columns of a matrix in any other form.

    The methods differ only in rounding. "classical" projects the original vector each time, and
    "modified" what is left of it. "reorthogonalised" goes round twice, which keeps the results
    perpendicular to the last digit.

    >>> gram_schmidt([[1, 1, 1], [1, 2, 4], [2, 3, 5]])
    GramSchmidt(basis=[Vector([1, 1, 1]), Vector(['-4/3', '-1/3', '5/3'])], dependent=[2])
    """
    return GramSchmidt(_as_columns(vectors), method)


class GramSchmidt:
    """The result of `gram_schmidt`. `dependent` holds the places of the vectors that left zero."""

    def __init__(self, matrix: Matrix, method: str) -> None:
        self._matrix, self._done = matrix, Orthogonalisation(rows_of(matrix), method)
        self.dependent = self._done.dependent

    @property
    def remainders(self) -> list[Vector]:
        """What is left of each vector, zeros included."""
        return list(Matrix(in_range(list(map(scaled, self._done.Q, self._done.shifts)))))

    @property
    def basis(self) -> list[Vector]:
        """The remainders that are not zero. They are not normalised."""
        return [q for j, q in enumerate(self.remainders) if j not in self.dependent]

    @property
    def coefficients(self) -> Matrix:
        """Entry (i, j) is the multiple of remainder i in vector j: unit upper-triangular."""
        columns = [self._done.unscaled(list(u), j) for j, u in enumerate(zip(*self._done.U))]
        columns[0][0] = 1 if self._done.is_exact else 1.0
        return Matrix.from_columns(working_copy(in_range(columns)))

    def steps(self) -> Steps:
        return Steps(self._matrix, lambda board: show_gram_schmidt(board, self._done))

    def __repr__(self) -> str:
        return f"GramSchmidt(basis={self.basis!r}, dependent={self.dependent})"


def qr(matrix: Any, method: str = DEFAULT) -> QR:
    """Gram-Schmidt, then normalising: `q @ r` is the matrix, and q's columns are orthonormal.

    >>> factors = qr([[3, 1], [4, 3]])
    >>> factors.q, factors.r
    (Matrix([[0.6, -0.8], [0.8, 0.6]]), Matrix([[5.0, 3.0], [0.0, 1.0]]))
    """
    return QR(Matrix(matrix), method)


class QR(Parts):
    """The result of `qr`. A `dependent` column adds no column to `q` and no row to `r`."""

    def __init__(self, matrix: Matrix, method: str) -> None:
        done = Orthogonalisation(rows_of(matrix), method)
        self._matrix, self._done, self.dependent = matrix, done, done.dependent
        kept = [(q, square, u) for q, square, u in zip(done.Q, done.squares, done.U) if square]
        if not kept:
            raise SingularMatrixError("every column is zero, so Q would have no columns")
        self.q = Matrix(list(zip(*[times_root(q, 1 / square) for q, square, _ in kept])))
        r = [times_root(u, square) for _, square, u in kept]
        if any(done.shifts):
            r = [list(map(shifted, row, done.shifts)) for row in r]
        self.r = Matrix(in_range(r))

    def steps(self) -> Steps:
        return Steps(self._matrix, lambda board: show_qr(board, self._done, self.q, self.r))

    def parts(self, write: Notation) -> list[tuple[str, Any]]:
        return [("Q", self.q), ("R", self.r)]


def project(y: Any, onto: Any) -> Vector:
    """The point nearest to y in the span of a vector, a list of vectors, or a matrix's columns.

    >>> project([1, 2, 6], onto=[1, 1, 1])
    Vector([3, 3, 3])
    """
    matrix = _as_columns([onto] if is_vector(onto) else onto)
    done, width = Orthogonalisation(rows_of(augmented(matrix, y))), matrix.shape[1]
    lost = [j for j in done.dependent if j < width]
    if lost and len(dependence(rows_of(matrix)).pivots) > width - len(lost):
        raise DataError(HIDDEN.format(f"vector {lost[0] + 1}"))
    # Adding up the projections keeps the digits of a small result, which y − remainder would lose.
    multiples = [row[-1] for row in done.U[:-1]]
    nearest = [dot(multiples, entries) for entries in zip(*done.Q[:-1])]
    return Vector(in_range([scaled(nearest, done.shifts[-1])])[0])


def _as_columns(vectors: Any) -> Matrix:
    """Text, an array and a frame are matrices. The items of anything else are the vectors."""
    if isinstance(vectors, str) or not (isinstance(vectors, (list, tuple)) or is_vector(vectors)):
        return Matrix(vectors)
    return Matrix(rows_of(vectors, "vector", "entry")).T
