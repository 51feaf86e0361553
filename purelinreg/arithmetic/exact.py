"""Exact ratios where the runtime has them, and the way from them to floats."""

import math
from collections.abc import Callable, Iterable, Sequence

from ..hints import Number
from .rounding import rounded_ratio, rounded_root
from .runtime import IS_MICROPYTHON, bit_length, float_ratio, gcd

HAS_FRACTIONS = not IS_MICROPYTHON


def ratio_type() -> Callable[[Number, Number], Number]:
    """`Fraction`, which is slow to import. MicroPython has none, and rounds the ratio once."""
    if not HAS_FRACTIONS:
        return rounded_ratio
    import fractions

    return fractions.Fraction


def divide(a: Number, b: Number) -> Number:
    """a / b, which unlike Python's division keeps integers exact.

    >>> divide(1, 4), divide(1.0, 4)
    (Fraction(1, 4), 0.25)
    """
    return ratio_type()(a, b) if type(a) is int is type(b) else a / b


def to_float(value: Number) -> float:
    """The nearest float, or an infinity."""
    return float(value) if isinstance(value, float) else rounded_ratio(*_ratio(value))


def as_integers(values: Sequence[Number]) -> tuple[list[int], int]:
    """Numerators over one denominator. Floats count at their exact binary values."""
    if set(map(type, values)) == {int}:
        return list(values), 1
    ratios, common = [_ratio(value) for value in values], 1
    for denominator in {denominator for _, denominator in ratios}:
        common *= denominator // gcd(common, denominator)
    return [numerator * (common // denominator) for numerator, denominator in ratios], common


def digits_of(value: Number) -> int:
    """About how many it takes to write an exact number. A float counts for none."""
    return 0 if isinstance(value, float) else sum(map(bit_length, _ratio(value))) * 3 // 10


def square_root(value: Number) -> float:
    """Of an exact number of any size, rounded once."""
    return rounded_root(*_ratio(value))


def times_root(values: Iterable[Number], square: Number) -> list[float]:
    """Each value × √square. Exact numbers are rounded once, at the end."""
    if isinstance(square, float):
        root = math.sqrt(square)
        return [value * root for value in values]
    return [square_root(v * v * square) * (-1 if v < 0 else 1) for v in values]


def _ratio(value: Number) -> tuple[int, int]:
    if isinstance(value, float):
        return float_ratio(value)
    return (value, 1) if type(value) is int else (value.numerator, value.denominator)
