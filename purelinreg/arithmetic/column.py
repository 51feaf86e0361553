"""Many numbers as integers over one denominator, and exact arithmetic on them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..hints import Any
from .rounding import rounded_ratio
from .runtime import IS_MICROPYTHON, add, bit_length, gcd, mul, repeat, sub
from .scalars import WHOLE


class Column:
    """The exact values `integers[i] / denominator`.

    0.5, 0.25 and 3 are `Column([2, 1, 12], 4)`.

    `precision` is for the rank rule: the bits to which the coarsest value may have been rounded,
    such as 53 for a float. If the values were of several types, `precisions` has each one's.
    """

    __slots__ = ("_ends", "_length_bits", "denominator", "integers", "precision", "precisions")

    def __init__(
        self,
        integers: Sequence[int],
        denominator: int = 1,
        precision: int = WHOLE,
        length_bits: int = 0,
    ) -> None:
        self.integers, self.denominator, self.precision = integers, denominator, precision
        self.precisions: Sequence[int] = ()
        self._length_bits = length_bits
        self._ends: tuple[int, int] | None = None

    def length_bits(self) -> int:
        """A number of bits that holds the Euclidean length of the integers."""
        if not self._length_bits:
            self.ends()
        return self._length_bits

    def holding(self, integers: Sequence[int]) -> Column:
        """The same kind of column with some of these integers, or their absolute values."""
        return Column(integers, self.denominator, self.precision, self._length_bits)

    def taken(self, positions: Sequence[int]) -> Column:
        column = self.holding(taken(self.integers, positions))
        column.precisions = self.precisions and taken(self.precisions, positions)
        return column

    def ends(self) -> tuple[float, float]:
        """The smallest and the largest value."""
        low, high = self._ends = self._ends or (min(self.integers), max(self.integers))
        self._length_bits = bit_length(max(high, -low)) + (bit_length(len(self.integers)) + 1) // 2
        if self.denominator == 1 and bit_length(max(high, -low)) < 100:
            return low, high  # a float would blur a clock's nanoseconds
        return rounded_ratio(low, self.denominator), rounded_ratio(high, self.denominator)

    def over(self, denominator: int) -> Sequence[int]:
        """The numerators over a multiple of this column's denominator."""
        factor = denominator // self.denominator
        return self.integers if factor == 1 else [integer * factor for integer in self.integers]

    def floats(self, exponent: int = 0) -> list[float]:
        """Each value times 2^exponent, rounded once."""
        if not IS_MICROPYTHON:
            denominator, up = self.denominator << max(-exponent, 0), max(exponent, 0)
            shift = up + 1 - bit_length(denominator)
            try:
                if not denominator & (denominator - 1) and -1000 < shift <= 0:
                    # A power of two scales exactly, and converting is much faster than dividing.
                    return list(map(mul, map(float, self.integers), repeat(2.0**shift)))
                integers = [integer << up for integer in self.integers] if up else self.integers
                return [integer / denominator for integer in integers]
            except OverflowError:
                pass
        return [rounded_ratio(integer, self.denominator, exponent) for integer in self.integers]


def taken(values: Sequence[Any], positions: Sequence[int]) -> list[Any]:
    return [values[position] for position in positions]


def lcm(numbers: Iterable[int]) -> int:
    common = 1
    for number in numbers:
        if common % number:
            common *= number // gcd(common, number)
    return common


def concatenate(columns: Sequence[Column]) -> Column:
    common = lcm(column.denominator for column in columns)
    integers = [integer for column in columns for integer in column.over(common)]
    return Column(integers, common, min([WHOLE] + [column.precision for column in columns]))


def added(left: Column, right: Column, sign: int = 1) -> Column:
    """The exact sum or, with `sign` -1, difference."""
    common = lcm([left.denominator, right.denominator])
    integers = map(add if sign > 0 else sub, left.over(common), right.over(common))
    return Column(list(integers), common, min(left.precision, right.precision))


def multiplied(left: Column, right: Column) -> Column:
    integers = list(map(mul, left.integers, right.integers))
    denominator = left.denominator * right.denominator
    return Column(integers, denominator, min(left.precision, right.precision))
