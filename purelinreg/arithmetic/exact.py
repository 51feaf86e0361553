"""Exact ratios where the runtime has them, and exact scaling of floats."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence

from ..hints import Any
from . import runtime
from .rounding import rounded_ratio, rounded_root

HAS_FRACTIONS = not runtime.IS_MICROPYTHON


def ratio_type() -> Callable[[Any, Any], Any]:
    """`Fraction`, which is slow to import. MicroPython has none, and rounds the ratio once."""
    if not HAS_FRACTIONS:
        return rounded_ratio
    import fractions

    return fractions.Fraction


def divide(a: Any, b: Any) -> Any:
    """a / b, which unlike Python's division keeps integers exact.

    >>> divide(1, 4), divide(1.0, 4)
    (Fraction(1, 4), 0.25)
    """
    return ratio_type()(a, b) if type(a) is type(b) is int else a / b


def to_float(value: Any) -> float:
    """The nearest float, or an infinity."""
    if isinstance(value, float):
        return value
    return rounded_ratio(*_ratio(value))


def as_integers(values: Sequence[Any]) -> tuple[list[int], int]:
    """Numerators over one denominator. Floats count at their exact binary values.

    >>> as_integers([3, 0.25])
    ([12, 1], 4)
    """
    if set(map(type, values)) == {int}:
        return list(values), 1
    ratios, common = [_ratio(value) for value in values], 1
    for denominator in {denominator for _, denominator in ratios}:
        common *= denominator // runtime.gcd(common, denominator)
    return [numerator * (common // denominator) for numerator, denominator in ratios], common


def times_root(values: Iterable[Any], square: Any) -> list[float]:
    """Each value × √square. Exact numbers are rounded once, at the end."""
    if isinstance(square, float):
        root = math.sqrt(square)
        return [value * root for value in values]
    return [rounded_root(*_ratio(v * v * square)) * (-1 if v < 0 else 1) for v in values]


def exponent_of(values: Iterable[float]) -> int:
    """The e that puts the largest magnitude in [2^e / 2, 2^e); 0 if all are zero."""
    return math.frexp(max(map(abs, values)))[1]


def shifted(value: float, exponent: int) -> float:
    """value × 2^exponent, which changes no digit; an infinity if that overflows."""
    try:
        return math.ldexp(value, exponent)
    except (OverflowError, ValueError):
        return value * runtime.INFINITY


def unit_roundoff() -> float:
    """The most that one rounding can change a float, relative to its size."""
    return math.ldexp(1.0, -runtime.FLOAT_BITS)


def _ratio(value: Any) -> tuple[int, int]:
    if isinstance(value, float):
        return runtime.float_ratio(value)
    return (value, 1) if type(value) is int else (value.numerator, value.denominator)
