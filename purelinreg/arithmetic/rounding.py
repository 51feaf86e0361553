"""From exact integers to a float, rounding once."""

import math

from . import runtime
from .runtime import INFINITY, IS_MICROPYTHON, NAN, bit_length, isqrt


def rounded_ratio(numerator: int, denominator: int, exponent: int = 0) -> float:
    """The float nearest to numerator / denominator × 2^exponent; `nan` if the denominator is 0.

    >>> rounded_ratio(10**400, 3 * 10**400)
    0.3333333333333333
    """
    if denominator <= 0:
        if not denominator:
            return NAN
        numerator, denominator = -numerator, -denominator
    if IS_MICROPYTHON:
        return _long_division(numerator, denominator, exponent)
    if exponent > 0:
        numerator <<= exponent
    else:
        denominator <<= -exponent
    try:
        return numerator / denominator  # CPython rounds this correctly at any size
    except OverflowError:
        return INFINITY if numerator > 0 else -INFINITY


def rounded_root(numerator: int, denominator: int, exponent: int = 0) -> float:
    """The float nearest to √(numerator / denominator × 2^exponent), however large the ratio.

    >>> rounded_root(2 * 10**400, 1)
    1.414213562373095e+200
    """
    if not denominator:
        return NAN
    shift = 160 + bit_length(denominator) - bit_length(numerator)
    shift += (shift + exponent) & 1
    root = isqrt(shifted_ratio(numerator, denominator, shift))
    return rounded_ratio(root, 1, (exponent - shift) // 2)


def around(middle: float, half: float) -> tuple[float, float]:
    """middle ± half, rounded outwards where the spacing of floats would take much of the width.

    >>> around(2.0**60, 1)[1] - 2.0**60, around(1.0, 0.5)
    (256.0, (0.5, 1.5))
    """
    if 0 < half < abs(middle) * 2.0 ** (12 - runtime.FLOAT_BITS):
        half += math.ldexp(1.0, math.frexp(middle)[1] - runtime.FLOAT_BITS)
    return middle - half, middle + half


def shifted_ratio(numerator: int, denominator: int, shift: int) -> int:
    """The floor of numerator / denominator × 2^shift."""
    if shift >= 0:
        return (numerator << shift) // denominator
    return (numerator >> -shift) // denominator


def _long_division(numerator: int, denominator: int, exponent: int) -> float:
    """MicroPython misrounds the quotient of long integers, and overflows to inf in silence."""
    size = abs(numerator)
    shift = runtime.FLOAT_BITS + bit_length(denominator) - bit_length(size)
    if shifted_ratio(size, denominator, shift) >> runtime.FLOAT_BITS:
        shift -= 1
    divisor = denominator << max(-shift, 0)
    quotient, remainder = divmod(size << max(shift, 0), divisor)
    if 2 * remainder + (quotient & 1) > divisor:  # a tie goes to the even neighbour
        quotient += 1
    return math.ldexp(float(quotient if numerator > 0 else -quotient), exponent - shift)
