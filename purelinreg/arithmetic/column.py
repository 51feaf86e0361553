"""Numbers of any type as integers over one denominator, without loss."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from ..hints import Any
from . import runtime
from .rounding import rounded_ratio
from .runtime import IS_MICROPYTHON, add, bit_length, float_ratio, gcd, mul, repeat, sub

DOUBLE_BITS = 53
SINGLE_BITS = 24
FRACTION_BITS = 1000  # the precision that marks a column given as Fractions
MAX_DIGITS = 1000  # of a decimal's digits and of its exponent: 1e999999999 would fill the memory


class Column:
    """The exact values `integers[i] / denominator`.

    `rounded` counts the values that may have been rounded before they reached us, and `precision`
    is the bits that those have. Whole numbers and Fractions are taken to be free of rounding.
    """

    __slots__ = ("_length_bits", "denominator", "integers", "precision", "rounded")

    def __init__(
        self,
        integers: Sequence[int],
        denominator: int = 1,
        rounded: int = 0,
        precision: int = DOUBLE_BITS,
        length_bits: int = 0,
    ) -> None:
        self.integers = integers
        self.denominator = denominator
        self.rounded = rounded
        self.precision = precision
        self._length_bits = length_bits

    def length_bits(self) -> int:
        """A number of bits that holds the Euclidean length of the integers."""
        if not self._length_bits:
            self.ends()
        return self._length_bits

    def holding(self, integers: Sequence[int]) -> Column:
        """The same kind of column with some of these integers, or their absolute values."""
        return Column(integers, self.denominator, self.rounded, self.precision, self._length_bits)

    def without(self, positions: set[int]) -> Column:
        return self.holding(without(self.integers, positions))

    def ends(self) -> tuple[float, float]:
        """The smallest and the largest value."""
        low, high = min(self.integers), max(self.integers)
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
        if not IS_MICROPYTHON and runtime.FLOAT_BITS == DOUBLE_BITS:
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


class BadValueError(ValueError):
    """What is wrong with the value at `index`. The caller knows what to call that place."""

    index: int


def bad_value(index: int, problem: object) -> BadValueError:
    error = BadValueError(str(problem))
    error.index = index
    return error


def to_column(values: Sequence[Any], precision: int = DOUBLE_BITS) -> tuple[Column, list[int]]:
    """The values, and the positions of the missing ones, which are held as 0.

    >>> column, missing = to_column([3, None, -2])
    >>> column.integers, column.denominator, missing
    ([3, 0, -2], 1, [1])
    """
    precision = min(precision, runtime.FLOAT_BITS)
    column = _scale_floats(values, precision)
    if column:
        return column, []
    kinds = set(map(type, values))
    if kinds == {int}:
        return Column(values, 1, 0, precision), []
    missing = [i for i, value in enumerate(values) if is_missing(value)]
    if missing:
        values = list(values)
        for i in missing:
            values[i] = 0.0 if float in kinds else 0
        return to_column(values, precision)[0], missing
    if kinds == {int, float} and max(map(abs, values)) < 1 << precision:
        column = _scale_floats(list(map(float, values)), precision)
    return column or _scale_ratios(values, kinds, precision), []


def _scale_floats(values: Sequence[float], precision: int) -> Column | None:
    """Floats at C speed: the smallest one says which power of two makes them all whole.

    None unless all are finite floats, and still are after that multiplication, which is exact.
    """
    if IS_MICROPYTHON:
        return None
    try:
        whole = sum(map(float.is_integer, values))
        if whole == len(values):
            shift = 0
        else:
            smallest = min(map(abs, filter(None, values) if whole else values))
            shift = DOUBLE_BITS - math.frexp(smallest)[1]
        scale = 2.0**shift
        integers = list(map(float.__trunc__, map(mul, values, repeat(scale))))
        is_long = whole or len(values) > 64  # else the length is seldom needed, and quickly found
        length_bits = bit_length(int(math.hypot(*values) * scale)) + 1 if is_long else 0
    except (TypeError, ValueError, OverflowError):
        return None
    if whole and length_bits - shift > precision:  # a large float is whole by rounding
        whole -= sum(abs(value) >= 1 << precision for value in values)
    return Column(integers, 1 << shift, len(values) - whole, precision, length_bits)


def _scale_ratios(values: Sequence[Any], kinds: set[type], precision: int) -> Column:
    precision = min([precision] + [precision_of(kind) for kind in kinds])
    ratios: list[tuple[int, int, bool]] = []
    try:
        for value in values:
            ratios.append(exact_ratio(value, precision))
    except ValueError as problem:
        raise bad_value(len(ratios), problem)
    common = lcm({ratio[1] for ratio in ratios})
    integers = [numerator * (common // denominator) for numerator, denominator, _ in ratios]
    rounded = sum(ratio[2] for ratio in ratios)
    if not rounded and "Fraction" in [kind.__name__ for kind in kinds]:
        precision = FRACTION_BITS
    return Column(integers, common, rounded, precision)


def exact_ratio(value: Any, precision: int = DOUBLE_BITS) -> tuple[int, int, bool]:
    """A number's numerator and denominator, and whether it may have been rounded."""
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError(f"{value} is not a finite number")
        numerator, denominator = float_ratio(value)
        return numerator, denominator, denominator > 1 or abs(numerator) >> precision > 0
    if isinstance(value, (int, bool)):
        return int(value), 1, False
    if hasattr(value, "denominator") and "delta" not in type(value).__name__:
        # A Fraction, or a NumPy integer, which would wrap around.
        return int(value.numerator), int(value.denominator), False
    if hasattr(value, "as_tuple"):  # a Decimal
        if not value.is_finite():
            raise ValueError(f"{value} is not a finite number")
        if max(len(value.as_tuple().digits), abs(value.adjusted())) > MAX_DIGITS:
            raise ValueError(f"a number's digits and exponent are limited to {MAX_DIGITS}")
        numerator, denominator = value.as_integer_ratio()
        return numerator, denominator, denominator > 1
    if getattr(value, "shape", None) == () and value.dtype.kind in "bfiu":  # a NumPy scalar
        return exact_ratio(value.item() if value.dtype.kind != "f" else float(value), precision)
    raise ValueError(f"{repr(value)[:40]} is not a number")


def is_missing(value: Any) -> bool:
    """None, any kind of nan, and the markers of pandas and of masked arrays."""
    if isinstance(value, (float, int)):
        return bool(value != value)
    if value is None or type(value).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return True
    if hasattr(value, "as_tuple"):
        return bool(value.is_nan())
    return getattr(value, "shape", None) == () and bool(value != value)


def precision_of(kind: object) -> int:
    """The bits in the floats of a type or dtype, known by its name: NumPy is never imported."""
    name = str(kind).lower()
    return SINGLE_BITS if "float32" in name else 11 if "float16" in name else DOUBLE_BITS


def lcm(numbers: Iterable[int]) -> int:
    common = 1
    for number in numbers:
        if common % number:
            common *= number // gcd(common, number)
    return common


def concatenate(columns: Sequence[Column]) -> Column:
    common = lcm(column.denominator for column in columns)
    return Column([integer for column in columns for integer in column.over(common)], common)


def without(values: Sequence[Any], positions: set[int]) -> Sequence[Any]:
    if not positions:
        return values
    kept = list(values)
    for position in sorted(positions, reverse=True):
        del kept[position]
    return kept


def added(left: Column, right: Column, sign: int = 1) -> Column:
    """The exact sum or, with `sign` -1, difference."""
    common = lcm([left.denominator, right.denominator])
    integers = map(add if sign > 0 else sub, left.over(common), right.over(common))
    return _derived(list(integers), common, left, right)


def multiplied(left: Column, right: Column) -> Column:
    integers = list(map(mul, left.integers, right.integers))
    return _derived(integers, left.denominator * right.denominator, left, right)


def _derived(integers: list[int], denominator: int, left: Column, right: Column) -> Column:
    precision = min(left.precision, right.precision)
    if max(left.precision, right.precision) == FRACTION_BITS and not left.rounded + right.rounded:
        precision = FRACTION_BITS
    return Column(integers, denominator, max(left.rounded, right.rounded), precision)
