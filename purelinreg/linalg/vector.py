"""Vectors, and the dot product u·v = Σ uᵢvᵢ, from which lengths and angles follow."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from ..arithmetic.exact import divide, exponent_of, shifted, times_root, to_float, unit_roundoff
from ..arithmetic.runtime import INFINITY, add, dot, hypot, sub
from ..errors import DataError, PurelinregError, ShapeError
from ..hints import Any
from .entries import float_copy, is_exact, source_text, to_entries, to_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Number
    from .matrix import Matrix


class Vector:
    """An immutable sequence of numbers. Integers and Fractions stay exact.

    >>> v = Vector([3, 4])
    >>> v @ v, v.norm(), v / 2 + Vector("1/2 1")
    (25, 5.0, Vector([2, 3]))
    """

    __slots__ = ("_values",)

    def __init__(self, values: Iterable[Any]) -> None:
        self._values: tuple[Number, ...] = to_entries(values)

    @staticmethod
    def zeros(length: int) -> Vector:
        return Vector([0] * length)

    def __matmul__(self, other: Any) -> Any:
        """The dot product. With a matrix on the right, the combination of its rows."""
        if len(getattr(other, "shape", ())) == 2:
            return other.T @ self
        return dot(self._values, self._matching(other))

    def __add__(self, other: Iterable[Any]) -> Vector:
        return Vector(map(add, self._values, self._matching(other)))

    def __sub__(self, other: Iterable[Any]) -> Vector:
        return Vector(map(sub, self._values, self._matching(other)))

    def __mul__(self, factor: Number) -> Vector:
        factor = _scalar(factor)
        return Vector([value * factor for value in self._values])

    def __rmul__(self, factor: Number) -> Vector:
        return self.__mul__(factor)

    def __truediv__(self, divisor: Number) -> Vector:
        divisor = _scalar(divisor)
        return Vector([divide(value, divisor) for value in self._values])

    def __neg__(self) -> Vector:
        return self * -1

    def norm(self, order: float = 2) -> Number:
        """The length. Order 1 is the sum of the magnitudes, and `math.inf` the largest."""
        if order not in (1, 2, INFINITY):
            raise PurelinregError(f"a norm's order must be 1, 2 or math.inf, not {order!r}")
        exact = is_exact([self._values])
        values = self._values if exact else float_copy([self._values])[0]
        if order == 2:  # hypot scales before it squares, so 1e200 and 1e-200 are safe
            return times_root([1], self @ self)[0] if exact else hypot(*values)
        sizes = [abs(value) for value in values]
        return sum(sizes) if order == 1 else max(sizes + [0])

    def unit(self) -> Vector:
        """The vector of length 1 in the same direction."""
        if not any(self._values):
            raise DataError("the zero vector has no direction")
        if is_exact([self._values]):
            scaled = list(map(to_float, self / self.norm(INFINITY)))
        else:
            exponent = exponent_of(self._values)
            scaled = [shifted(value, -exponent) for value in float_copy([self._values])[0]]
        return Vector(scaled) / hypot(*scaled)

    def angle(self, other: Iterable[Any]) -> float:
        """In radians. Kahan's formula, since acos(u·v) would lose a small angle entirely."""
        u, v = self.unit(), Vector(other).unit()
        return 2 * math.atan2((u - v).norm(), (u + v).norm())

    def outer(self, other: Iterable[Any]) -> Matrix:
        """The matrix u vᵀ."""
        from .matrix import Matrix

        row = Vector(other)
        return Matrix([row * value for value in self._values])

    def is_close(
        self, other: Iterable[Any], relative: float | None = None, absolute: float = 0.0
    ) -> bool:
        """Whether no entries differ by more than `absolute`, or `relative` × the largest entry.

        By default, about the first half of a float's digits must agree.
        """
        if relative is None:
            relative = math.sqrt(unit_roundoff())
        others = self._matching(other)
        gaps = [abs(a - b) for a, b in zip(self._values, others) if a != b]
        size = max([abs(value) for value in self._values + others if abs(value) < INFINITY] + [0])
        return all(gap <= absolute or (size and divide(gap, size) <= relative) for gap in gaps)

    @property
    def shape(self) -> tuple[int]:
        return (len(self._values),)

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[Number]:
        return iter(self._values)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Vector([self._values[i] for i in range(len(self._values))[index]])
        return self._values[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, (Vector, list, tuple)):
            return self._values == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._values)

    def __repr__(self) -> str:
        return f"Vector({source_text(self._values)})"

    def __str__(self) -> str:
        from ..render.matrices import matrix_text

        return matrix_text([self._values]) if self._values else "[]"

    def latex(self) -> str:
        """As a column, for math mode."""
        from ..render.matrices import matrix_latex

        return matrix_latex([[value] for value in self._values])

    def _repr_latex_(self) -> str:
        return f"${self.latex()}$"

    def _matching(self, other: Iterable[Any]) -> tuple[Number, ...]:
        values = other._values if isinstance(other, Vector) else to_entries(other)
        if len(values) != len(self._values):
            raise ShapeError(f"the vectors' lengths differ: {len(self._values)} and {len(values)}")
        return values


def _scalar(value: Any) -> Number:
    try:
        return to_number(value)
    except ValueError as error:
        raise DataError(f"{error}: * and / scale by a number, and @ is the matrix or dot product")
