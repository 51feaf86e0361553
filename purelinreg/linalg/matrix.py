"""Matrices. Entry (i, j) of the product AB is the dot product of row i of A and column j of B."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..arithmetic.exact import unit_roundoff
from ..arithmetic.runtime import INFINITY, dot
from ..errors import DataError, PurelinregError, ShapeError
from ..hints import Any
from .entries import PLAIN, float_copy, is_exact, source_text, to_entries
from .vector import Vector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Grid, Number

    MatrixLike = Iterable[Any]  # a Matrix, a sequence of rows, or text


class Matrix:
    """An immutable grid of numbers, from rows or from text. Integers and Fractions stay exact.

    >>> A = Matrix("1 2; 3/4 5")
    >>> print(A @ A.T)
    [   5    43/4]
    [43/4  409/16]
    >>> A[1, 0], A[:, 1], A @ [4, 0]
    (Fraction(3, 4), Vector([2, 5]), Vector([4, 3]))
    """

    __slots__ = ("_rows",)

    def __init__(self, rows: MatrixLike) -> None:
        self._rows: tuple[tuple[Number, ...], ...] = rows_of(rows)

    @staticmethod
    def from_columns(columns: MatrixLike) -> Matrix:
        return Matrix(zip(*rows_of(columns, "column", "row")))

    @staticmethod
    def zeros(height: int, width: int) -> Matrix:
        return Matrix([[0] * width] * height)

    @staticmethod
    def identity(size: int) -> Matrix:
        return Matrix.diagonal([1] * size)

    @staticmethod
    def diagonal(values: Iterable[Any]) -> Matrix:
        entries = to_entries(values)
        places = range(len(entries))
        return Matrix([[entries[i] if i == j else 0 for j in places] for i in places])

    def __matmul__(self, other: Any) -> Any:
        """The product with a matrix, or with a vector."""
        if is_vector(other):
            return (self @ Matrix.from_columns([other])).columns[0]
        right = rows_of(other)
        if len(right) != self.shape[1]:
            sizes = f"{size_text(self._rows)} by {size_text(right)}"
            raise ShapeError(f"cannot multiply {sizes}: the inner sizes differ")
        columns = list(zip(*right))
        return Matrix([[dot(row, column) for column in columns] for row in self._rows])

    def __add__(self, other: MatrixLike) -> Matrix:
        return Matrix([a + b for a, b in zip(self, self._matching(other))])

    def __sub__(self, other: MatrixLike) -> Matrix:
        return Matrix([a - b for a, b in zip(self, self._matching(other))])

    def __mul__(self, factor: Number) -> Matrix:
        return Matrix([row * factor for row in self])

    def __rmul__(self, factor: Number) -> Matrix:
        return self.__mul__(factor)

    def __truediv__(self, divisor: Number) -> Matrix:
        return Matrix([row / divisor for row in self])

    def __neg__(self) -> Matrix:
        return self * -1

    def __pow__(self, power: int) -> Matrix:
        """By repeated squaring. A negative power is a power of the inverse."""
        square_rows(self, "a power")
        if not isinstance(power, int):
            raise PurelinregError(f"a matrix's power must be an integer, not {power!r}")
        if power < 0:
            from .systems import inverse

            return inverse(self) ** -power
        result = Matrix.identity(len(self))
        for bit in bin(power)[2:]:
            result = result @ result @ self if bit == "1" else result @ result
        return result

    @property
    def T(self) -> Matrix:
        """The transpose."""
        return Matrix(zip(*self._rows))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self._rows), len(self._rows[0])

    @property
    def columns(self) -> list[Vector]:
        return [Vector(column) for column in zip(*self._rows)]

    def beside(self, other: Any) -> Matrix:
        """[A | B], where B is a matrix or one more column."""
        right = rows_of(zip(to_entries(other)) if is_vector(other) else other)
        if len(right) != len(self):
            raise ShapeError(f"cannot put {size_text(self._rows)} beside {size_text(right)}")
        return Matrix([a + b for a, b in zip(self._rows, right)])

    def above(self, other: Any) -> Matrix:
        """A stacked on B, where B is a matrix or one more row."""
        return Matrix(self._rows + rows_of([other] if is_vector(other) else other))

    def trace(self) -> Number:
        return sum(row[i] for i, row in enumerate(square_rows(self, "a trace")))

    def norm(self, order: float | str = "frobenius") -> Number:
        """The length of all the entries as one vector, or the operator norm 1, 2 or `math.inf`."""
        if order == "frobenius":
            return _flat(self._rows).norm()
        if order == 2:
            from .jacobi import singular_values

            return singular_values(self)[0]
        if order not in (1, INFINITY):
            raise PurelinregError(f"order must be 'frobenius', 1, 2 or math.inf, not {order!r}")
        return max(line.norm(1) for line in (self.columns if order == 1 else self))

    def is_close(
        self, other: MatrixLike, relative: float | None = None, absolute: float = 0.0
    ) -> bool:
        """See `Vector.is_close`."""
        return _flat(self._rows).is_close(_flat(self._matching(other)), relative, absolute)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Vector]:
        return map(Vector, self._rows)

    def __getitem__(self, index: Any) -> Any:
        """A[i, j] is an entry, A[i] and A[:, j] are vectors, and A[:2, 1:] is a matrix."""
        i, j = index if isinstance(index, tuple) else (index, None)
        if not isinstance(i, slice):
            row = self._rows[i]
            return Vector(row) if j is None else Vector(row)[j] if isinstance(j, slice) else row[j]
        parts = [Matrix.__getitem__(self, (k, j)) for k in range(len(self))[i]]
        return Matrix(parts) if j is None or isinstance(j, slice) else Vector(parts)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, (Matrix, list, tuple)):
            return list(self) == list(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._rows)

    def __repr__(self) -> str:
        return "Matrix([" + ", ".join(map(source_text, self._rows)) + "])"

    def __str__(self) -> str:
        from ..render.matrices import matrix_text

        return matrix_text(self._rows)

    def latex(self) -> str:
        """For math mode."""
        from ..render.matrices import matrix_latex

        return matrix_latex(self._rows)

    def _repr_latex_(self) -> str:
        return f"${self.latex()}$"

    def _matching(self, other: MatrixLike) -> Grid:
        rows = rows_of(other)
        if (len(rows), len(rows[0])) != self.shape:
            raise ShapeError(f"the shapes differ: {size_text(self._rows)} and {size_text(rows)}")
        return rows


def rows_of(
    matrix: Any, line: str = "row", place: str = "column"
) -> tuple[tuple[Number, ...], ...]:
    """The checked entries of anything that stands for a matrix. Errors speak of `line`s."""
    if isinstance(matrix, Matrix):
        return matrix._rows
    if isinstance(matrix, str):
        from .parsing import split_rows

        matrix = split_rows(matrix)
    try:
        if isinstance(matrix, (dict, set)) or hasattr(matrix, "to_numpy"):
            raise TypeError  # a mapping or a data frame would give its labels
        iter(matrix)
    except TypeError:
        raise ShapeError(f"expected a sequence of {line}s, not a {type(matrix).__name__}")
    rows = list(matrix)
    lists = set(map(type, rows)) <= {list, tuple}
    if not (lists and {type(value) for row in rows for value in row} <= PLAIN):
        rows = [to_entries(row, f"{line} {i + 1}, {place}") for i, row in enumerate(rows)]
    if len(set(map(len, rows))) > 1:
        i = next(i for i, row in enumerate(rows) if len(row) != len(rows[0]))
        lengths = f"length {len(rows[i])}, but {line} 1 has length {len(rows[0])}"
        raise ShapeError(f"{line} {i + 1} has {lengths}")
    if not rows or not rows[0]:
        raise ShapeError("a matrix needs at least one row and one column")
    return tuple(map(tuple, rows))


def square_rows(matrix: MatrixLike, purpose: str) -> Grid:
    rows = rows_of(matrix)
    if len(rows) != len(rows[0]):
        raise ShapeError(f"{purpose} needs a square matrix, not {size_text(rows)}")
    return rows


def symmetric_rows(matrix: MatrixLike, purpose: str) -> Grid:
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


def right_sides(b: Any, height: int) -> Grid:
    """The columns of b in Ax = b, where b is a vector or a matrix and A has `height` rows."""
    columns = [to_entries(b)] if is_vector(b) else list(zip(*rows_of(b)))
    if len(columns[0]) != height:
        raise ShapeError(f"the right side has length {len(columns[0])}, but {height} is needed")
    return columns


def shaped_like(b: Any, columns: Grid) -> Any:
    """The columns of a solution: a Vector if b is a vector, and otherwise a Matrix."""
    return Vector(columns[0]) if is_vector(b) else Matrix(zip(*columns))


def is_vector(value: Any) -> bool:
    """Whether an argument that may be a vector or a matrix is a vector."""
    if isinstance(value, str):
        from .parsing import split_line, split_rows

        return len(split_rows(value)) in (1, len(split_line(value)))
    if isinstance(value, (list, tuple)) and value:
        shape = getattr(value[0], "shape", ())
        return not (shape or isinstance(value[0], (list, tuple, range)))
    return len(getattr(value, "shape", ())) != 2


def size_text(rows: Grid) -> str:
    return f"{len(rows)} x {len(rows[0])}"


def _flat(rows: Grid) -> Vector:
    return Vector([value for row in rows for value in row])
