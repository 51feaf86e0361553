"""The real roots of an exact polynomial, by bisection between those of its derivative."""

from __future__ import annotations

import math
import sys
from fractions import Fraction

from ..formula.polynomials import Polynomial

LARGEST = sys.float_info.max


def roots(polynomial: Polynomial, origin: Fraction | int = 0) -> list[float]:
    """The real roots of a polynomial in one atom, less the origin, each to the nearest float.

    >>> roots({(): Fraction(-2), (0, 0): Fraction(1)})
    [-1.4142135623730951, 1.4142135623730951]
    """
    degrees = range(max(map(len, polynomial), default=0), -1, -1)
    coefficients = [Fraction(polynomial.get((0,) * degree, 0)) for degree in degrees]
    for stop in range(len(coefficients), 1, -1) if origin else ():  # Horner's shift
        for i in range(1, stop):
            coefficients[i] += origin * coefficients[i - 1]
    common = math.lcm(*(coefficient.denominator for coefficient in coefficients))
    return _roots([int(coefficient * common) for coefficient in coefficients])


def _roots(coefficients: list[int]) -> list[float]:
    """Between neighbouring roots of the derivative there is at most one: bisect for it."""
    degree = len(coefficients) - 1
    if degree < 1:
        return []

    def sign(x: float | Fraction) -> int:
        (top, bottom), value, power = x.as_integer_ratio(), 0, 1
        for coefficient in coefficients:
            value, power = value * top + coefficient * power, power * bottom
        return (value > 0) - (value < 0)

    derivative = [c * (degree - i) for i, c in enumerate(coefficients[:-1])]
    turns = [-LARGEST, *_roots(derivative), LARGEST]
    found = {turn for turn in turns if not sign(turn)}
    for low, high in zip(turns, turns[1:]):
        start = sign(low)
        if start * sign(high) < 0:
            while low < (middle := _middle(low, high)) < high:
                low, high = (middle, high) if sign(middle) == start else (low, middle)
            found.add(high if sign((Fraction(low) + Fraction(high)) / 2) == start else low)
    return sorted(root + 0.0 for root in found)


def _middle(low: float, high: float) -> float:
    """Halfway in exponent while the ends are far apart, so that 70 steps cover all floats."""
    if low < 0 < high:
        return 0.0
    near, far = sorted((abs(low), abs(high)))
    if far <= 4 * near or far < 1e-300:
        return low + (high - low) / 2
    return math.copysign(math.sqrt(max(near, 1e-308)) * math.sqrt(far), low + high)
