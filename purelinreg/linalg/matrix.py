"""Vectors and matrices. Both are immutable, and integers and Fractions in them stay exact.

Adding and scaling go entry by entry. Every product is made of dot products: entry i of Av is
row i of A dotted with v, and entry (i, j) of AB is row i of A dotted with column j of B.

The names from `array` only check the input, and give its numbers as plain tuples. Its
`Array` supplies printing, `==`, `len` and iteration.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from ..arithmetic.exact import divide
from ..arithmetic.runtime import IS_MICROPYTHON
from ..hints import Any, Number
from . import array
from .array import Array, columns_of, entries_of, is_vector, require_size, rows_of, square_rows
from .dot import dot


class Vector(Array):
    """A sequence of numbers, from a list or from text.

    >>> v = Vector([3, 4])
    >>> v @ v, v.norm(), v / 2 + Vector("1/2 1")
    (25, 5.0, Vector([2, 3]))
    """

    def __init__(self, values: Any) -> None:
        self._items = entries_of(values)
        self.shape = (len(self._items),)

    def __add__(self, other: Any) -> Vector:
        return Vector([a + b for a, b in zip(self, self._matching(other))])

    def __sub__(self, other: Any) -> Vector:
        return Vector([a - b for a, b in zip(self, self._matching(other))])

    def __mul__(self, factor: Number) -> Vector:
        factor = array.scalar(factor)
        return Vector([a * factor for a in self])

    def __truediv__(self, divisor: Number) -> Vector:
        divisor = array.scalar(divisor)
        return Vector([divide(a, divisor) for a in self])  # 1 / 3 is a Fraction, not 0.333...

    def __matmul__(self, other: Any) -> Any:
        """u @ v is the dot product, and u @ A is u's dot product with each column of A."""
        return dot(self, self._matching(other)) if is_vector(other) else Matrix(other).T @ self

    def norm(self, order: float = 2) -> Number:
        """The length √(v·v). Order 1 is the sum of the magnitudes, and `math.inf` the largest."""
        from .norms import vector_norm

        return vector_norm(self._items, order)

    def unit(self) -> Vector:
        """The vector over its length."""
        from .norms import direction

        return Vector(direction(self._items))

    def angle(self, other: Any) -> float:
        """θ in radians. cos θ = u·v for unit vectors, but acos would round a small θ to 0."""
        u, v = self.unit(), Vector(other).unit()
        # The diagonals of their rhombus have the lengths 2 sin(θ/2) and 2 cos(θ/2).
        return 2 * math.atan2((u - v).norm(), (u + v).norm())

    def outer(self, other: Any) -> Matrix:
        """The matrix u vᵀ."""
        row = Vector(other)
        require_size(len(self), len(row))
        return Matrix([a * row for a in self])

    @staticmethod
    def zeros(length: int) -> Vector:
        require_size(length)
        return Vector([0] * length)

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int:
            return self._items[index]
        return _wrapped(array.select(self._items, [index]))


if not IS_MICROPYTHON:
    Sequence.register(Vector)  # only then does polars.Series take one


class Matrix(Array):
    """A grid of numbers, from rows or from text.

    >>> A = Matrix("1 2; 3/4 5")
    >>> A @ [4, 0], A.T @ Matrix.identity(2)
    (Vector([4, 3]), Matrix([[1, '3/4'], [2, 5]]))
    """

    def __init__(self, rows: Any) -> None:
        self._items = rows_of(rows)
        self.shape = (len(self._items), len(self._items[0]))

    def __iter__(self) -> Iterator[Vector]:
        return map(Vector, self._items)

    @property
    def columns(self) -> list[Vector]:
        return list(self.T)

    @property
    def T(self) -> Matrix:
        """The transpose. `zip(*rows)` takes one entry from each row at a time: a column."""
        return Matrix(list(zip(*self._items)))

    def __add__(self, other: Any) -> Matrix:
        return Matrix([u + v for u, v in zip(self, self._matching(other))])

    def __sub__(self, other: Any) -> Matrix:
        return Matrix([u - v for u, v in zip(self, self._matching(other))])

    def __mul__(self, factor: Number) -> Matrix:
        return Matrix([row * factor for row in self])

    def __truediv__(self, divisor: Number) -> Matrix:
        return Matrix([row / divisor for row in self])

    def __matmul__(self, other: Any) -> Any:
        columns = columns_of(other, self.shape[1])  # a vector is one column
        require_size(len(self), len(columns))
        product = [[dot(row, column) for column in columns] for row in self._items]
        return Vector([row[0] for row in product]) if is_vector(other) else Matrix(product)

    def __pow__(self, exponent: int) -> Matrix:
        """A**2 is A @ A, and A**-1 is the inverse."""
        from .powers import power

        return Matrix(power(square_rows(self, "a power"), exponent))

    def trace(self) -> Number:
        """The sum of the diagonal."""
        return sum(row[i] for i, row in enumerate(square_rows(self, "a trace")))

    def norm(self, order: float | str = "frobenius") -> Number:
        """The length of all the entries as one vector, or the operator norm 1, 2 or `math.inf`."""
        from .norms import matrix_norm

        return matrix_norm(self._items, order)

    def beside(self, other: Any) -> Matrix:
        """[A | B], where B is a matrix or one more column."""
        return Matrix.from_columns([*self.columns, *columns_of(other, len(self))])

    def above(self, other: Any) -> Matrix:
        """A stacked on B, where B is a matrix or one more row."""
        return Matrix([*self, *Matrix([other] if is_vector(other) else other)])

    @staticmethod
    def from_columns(columns: Any) -> Matrix:
        return Matrix(rows_of(columns, "column", "row")).T

    @staticmethod
    def zeros(height: int, width: int) -> Matrix:
        require_size(height, width)
        return Matrix([[0] * width] * height)

    @staticmethod
    def identity(size: int) -> Matrix:
        require_size(size, size)
        return Matrix.diagonal([1] * size)

    @staticmethod
    def diagonal(values: Any) -> Matrix:
        d = entries_of(values)
        require_size(len(d), len(d))
        return Matrix([[d[i] if i == j else 0 for j in range(len(d))] for i in range(len(d))])

    def __getitem__(self, index: Any) -> Any:
        """A[i, j] is an entry, A[i] and A[:, j] are vectors, and A[:2, [0, 2]] is a matrix."""
        return _wrapped(array.select(self._items, index if isinstance(index, tuple) else [index]))


def _wrapped(part: Any) -> Any:
    """A number as it is, a list of numbers as a Vector, and a list of lists as a Matrix."""
    if not isinstance(part, (list, tuple)):
        return part
    return Vector(part) if is_vector(part) else Matrix(part)
