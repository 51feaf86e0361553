"""Gram-Schmidt orthogonalisation, and the QR factorisation and projection that it gives.

From each vector v, subtract its projection (u·v / u·u) u on every earlier result u. What is left
is perpendicular to them all, and is zero if v depends on them. No square root is taken, so
Fractions stay exact. See Björck, Numerical Methods for Least Squares Problems, chapter 2.
"""

from __future__ import annotations

from collections.abc import Iterable

from ..arithmetic.exact import exponent_of, shifted, times_root, unit_roundoff
from ..arithmetic.runtime import dot, hypot
from ..errors import DataError, SingularMatrixError
from ..hints import Any
from .elimination import back_substitute
from .entries import NOISE, in_range, is_exact, require_choice, working_copy
from .matrix import Matrix, is_vector, right_sides, rows_of
from .operations import discard, subtract
from .vector import Vector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Grid, Number, Row, Rows
    from .matrix import MatrixLike
    from .operations import Operation
    from .steps import Steps

DEFAULT = "reorthogonalised"


def gram_schmidt(vectors: MatrixLike, method: str = DEFAULT) -> GramSchmidt:
    """Orthogonalise a list of vectors, or the columns of a Matrix.

    The methods differ only in rounding. "classical" projects the original vector each time, and
    "modified" what is left of it. "reorthogonalised" goes round twice, which keeps the results
    perpendicular to the last digit.

    >>> result = gram_schmidt([[1, 1, 1], [1, 2, 4], [2, 3, 5]])
    >>> result.basis, result.dependent
    ([Vector([1, 1, 1]), Vector(['-4/3', '-1/3', '5/3'])], [2])
    """
    return GramSchmidt(_as_columns(vectors), method)


class Orthogonalisation:
    """The algorithm, on the columns of a matrix.

    Very large or small floats are first divided by 2^shift, so that their squares stay in range.
    """

    def __init__(self, rows: Grid, method: str = DEFAULT) -> None:
        require_choice("method", method, (DEFAULT, "modified", "classical"))
        vectors = [list(column) for column in zip(*working_copy(rows))]
        exact, number = is_exact(vectors), type(vectors[0][0])
        self.shifts = [0 if exact else _shift_for(vector) for vector in vectors]
        self.vectors = vectors = [scaled(v, -shift) for v, shift in zip(vectors, self.shifts)]
        self.multiples: Rows = [[number(0)] * len(vectors) for _ in vectors]
        self.squares: list[tuple[int, Number]] = []  # the place and u·u of each non-zero result
        self.dependent: list[int] = []
        self.record: list[Operation] = []
        self.lengths = [] if exact else [hypot(*vector) for vector in vectors]
        self._volume = 1.0  # of the box that the float columns so far span, each cut to length 1
        # One round leaves too much rounding error to recognise a dependent vector by.
        judge = None if exact or method == DEFAULT else Orthogonalisation(rows)

        for j in range(len(vectors)):
            self.multiples[j][j] += 1
            self._remove_projections(j, method == "classical")
            if not exact and method == DEFAULT:
                self._remove_projections(j, False)
            rounded = not exact and any(vectors[j])
            if rounded and (j in judge.dependent if judge else self._is_noise(j)):
                discard(vectors, j)
                self.record.append((discard, j))
            square = dot(vectors[j], vectors[j])
            if square:
                self.squares.append((j, square))
            else:
                self.dependent.append(j)

    def _remove_projections(self, j: int, classical: bool) -> None:
        vectors = self.vectors
        projected = list(vectors[j]) if classical else vectors[j]
        for i, square in self.squares:
            multiple = dot(vectors[i], projected) / square
            if multiple:
                subtract(vectors, j, i, multiple)
                self.multiples[i][j] += multiple
                self.record.append((subtract, j, i, multiple))

    def _is_noise(self, j: int) -> bool:
        """Only a nearly flat box can hide a dependent column, which spares most the full test."""
        self._volume *= hypot(*self.vectors[j]) / self.lengths[j]
        return self._volume**2 < unit_roundoff() and self.survival(j) <= NOISE * unit_roundoff()

    def weights(self, j: int) -> Row:
        """What was subtracted from column j, as a combination of the columns before it."""
        return back_substitute(self.multiples, [row[j] for row in self.multiples[:j]])

    def survival(self, j: int) -> float:
        """The length left of float column j, over the lengths of the columns that cancelled."""
        cancelled = self.lengths[j] + dot(map(abs, self.weights(j)), self.lengths[:j])
        return float(hypot(*self.vectors[j]) / cancelled)

    def unscaled(self, values: Iterable[Number], j: int) -> Row:
        """Weights on the first columns that make up column j, in the caller's units."""
        shifts = [self.shifts[j] - shift for shift in self.shifts]
        return [shifted(value, shift) if shift else value for value, shift in zip(values, shifts)]


class _Worked:
    def __init__(self, matrix: Matrix, method: str) -> None:
        self._matrix = matrix
        self._done = Orthogonalisation(rows_of(matrix), method)
        self.dependent = self._done.dependent

    def steps(self) -> Steps:
        from .steps import Steps

        record, shifts = list(self._done.record), self._done.shifts
        for place, operation in enumerate(record):
            if operation[0] is subtract:
                _, j, i, multiple = operation
                record[place] = (subtract, j, i, scaled([multiple], shifts[j] - shifts[i])[0])
        return Steps(self._matrix, record, "column")


class GramSchmidt(_Worked):
    """The result of `gram_schmidt`. `dependent` holds the places of the vectors that left zero."""

    @property
    def remainders(self) -> list[Vector]:
        """What is left of each vector, zeros included."""
        pairs = zip(self._done.vectors, self._done.shifts)
        return [Vector(row) for row in in_range([scaled(*pair) for pair in pairs])]

    @property
    def basis(self) -> list[Vector]:
        """The remainders that are not zero. They are not normalised."""
        return [vector for j, vector in enumerate(self.remainders) if j not in self.dependent]

    @property
    def coefficients(self) -> Matrix:
        """Entry (i, j) is the multiple of remainder i in vector j: unit upper-triangular."""
        columns = enumerate(zip(*self._done.multiples))
        return Matrix.from_columns(in_range([self._done.unscaled(c, j) for j, c in columns]))

    def __repr__(self) -> str:
        return f"GramSchmidt(basis={self.basis!r}, dependent={self.dependent})"


def qr(matrix: MatrixLike, method: str = DEFAULT) -> QR:
    """Gram-Schmidt, then normalising: `q @ r` is the matrix, and q's columns are orthonormal.

    >>> factors = qr([[3, 1], [4, 3]])
    >>> factors.q, factors.r
    (Matrix([[0.6, -0.8], [0.8, 0.6]]), Matrix([[5.0, 3.0], [0.0, 1.0]]))
    """
    return QR(Matrix(matrix), method)


class QR(_Worked):
    """The result of `qr`. A `dependent` column adds no column to `q` and no row to `r`."""

    def __init__(self, matrix: Matrix, method: str) -> None:
        super().__init__(matrix, method)
        done = self._done
        if not done.squares:
            raise SingularMatrixError("every column is zero, so Q would have no columns")
        self.q = Matrix(zip(*[times_root(done.vectors[i], 1 / uu) for i, uu in done.squares]))
        r = [times_root(done.multiples[i], uu) for i, uu in done.squares]
        if any(done.shifts):
            r = [list(map(shifted, row, done.shifts)) for row in r]
        self.r = Matrix(in_range(r))

    def __repr__(self) -> str:
        from ..render.matrices import captioned

        return captioned([("Q", self.q), ("R", self.r)])


def project(y: Iterable[Any], onto: Any) -> Vector:
    """The point nearest to y in the span of a vector, a list of vectors, or a Matrix's columns.

    >>> project([1, 2, 6], onto=[1, 1, 1])
    Vector([3, 3, 3])
    """
    matrix = _as_columns([onto] if is_vector(onto) else onto)
    done = Orthogonalisation(rows_of(matrix.beside(right_sides(Vector(y), len(matrix))[0])))
    lost = [j for j in done.dependent if j < matrix.shape[1]]
    if lost and not is_exact(done.vectors):
        from .echelon import rank

        if rank(matrix) > matrix.shape[1] - len(lost):
            raise DataError(f"rounding hides the direction of vector {lost[0] + 1}: use Fractions")
    # Adding up the projections keeps the digits of a small result, which y − remainder would lose.
    multiples = [row[-1] for row in done.multiples[:-1]]
    nearest = [dot(multiples, entries) for entries in zip(*done.vectors[:-1])]
    return Vector(in_range([scaled(nearest, done.shifts[-1])])[0])


def _as_columns(vectors: MatrixLike) -> Matrix:
    if isinstance(vectors, Matrix):
        return Matrix(vectors)
    return Matrix(zip(*rows_of(vectors, "vector", "entry")))


def _shift_for(vector: Row) -> int:
    exponent = exponent_of(vector)
    return exponent if abs(exponent) > 12 else 0  # safe to square, even in 32 bits


def scaled(values: Row, shift: int) -> Row:
    return [shifted(value, shift) for value in values] if shift else values
