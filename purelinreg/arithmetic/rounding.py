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
    if exponent > 0:
        numerator <<= exponent
    else:
        denominator <<= -exponent
    try:
        if IS_MICROPYTHON or runtime.FLOAT_BITS != 53:
            return _long_division(numerator, denominator)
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


def shifted_ratio(numerator: int, denominator: int, shift: int) -> int:
    """The floor of numerator / denominator × 2^shift."""
    if shift >= 0:
        return (numerator << shift) // denominator
    return (numerator >> -shift) // denominator


def _long_division(numerator: int, denominator: int) -> float:
    size = abs(numerator)
    shift = runtime.FLOAT_BITS + bit_length(denominator) - bit_length(size)
    if shifted_ratio(size, denominator, shift) >> runtime.FLOAT_BITS:
        shift -= 1
    divisor = denominator << max(-shift, 0)
    quotient, remainder = divmod(size << max(shift, 0), divisor)
    if 2 * remainder + (quotient & 1) > divisor:  # a tie goes to the even neighbour
        quotient += 1
    return math.ldexp(float(quotient if numerator > 0 else -quotient), -shift)
