"""A number that is known to lie within a radius of a middle, and arithmetic that keeps that true.

A ball rounds to a float only if both its ends give the same one, so that float is the right one.
If they differ, it raises TooWideError, and `settle` computes it again from a wider solve.

An exact ball, or one from the widest solve, is `final`, and never raises. If it still holds zero it
is zero, and if its ends still differ it is halfway between them: a proof would take minutes.
"""

from __future__ import annotations

import math

from ..arithmetic.rounding import rounded_ratio, rounded_root
from ..arithmetic.runtime import NAN, bit_length, gcd
from ..arithmetic.scalars import as_ratio
from ..hints import Number


class TooWideError(ArithmeticError):
    """The answer needs more bits than this solve has."""


class Ball:
    """(middle ± radius) / denominator. With a denominator of 0 it is undefined, and rounds to nan.

    >>> third = Ball(333, 1, 1000)
    >>> (3 * third - 1).rounded(), (Ball(2) / 3).rounded(), (1 / Ball(0)).rounded()
    (0.0, 0.6666666666666666, nan)
    """

    __slots__ = ("denominator", "final", "middle", "radius")

    def __init__(self, middle: int, radius: int = 0, denominator: int = 1, final: bool = True):
        self.middle, self.radius, self.denominator, self.final = middle, radius, denominator, final

    @staticmethod
    def power_of_two(exponent: int) -> Ball:
        return Ball(1 << max(exponent, 0), 0, 1 << max(-exponent, 0))

    def __add__(self, number: Number) -> Ball:
        other = as_ball(number)
        a, b = self.denominator, other.denominator
        middle, radius = self.middle * b + other.middle * a, self.radius * b + other.radius * a
        return Ball(middle, radius, a * b, self.final and other.final)

    def __sub__(self, number: Number) -> Ball:
        return self + as_ball(number) * -1

    def __mul__(self, number: Number) -> Ball:
        other = as_ball(number)
        radius = abs(self.middle) * other.radius + self.radius * (abs(other.middle) + other.radius)
        denominator = self.denominator * other.denominator
        return Ball(self.middle * other.middle, radius, denominator, self.final and other.final)

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, number: Number) -> Ball:
        return self * as_ball(number).__rtruediv__(1)

    def __rtruediv__(self, number: Number) -> Ball:
        """1/(m ± r) lies within r / (|m| (|m| − r)) of 1/m."""
        sign, size, scale = self.sign(), abs(self.middle), self.denominator
        nearest = size - self.radius if self.radius else 1
        middle, radius = sign * scale * nearest, scale * self.radius
        return Ball(middle, radius, abs(sign) * size * nearest, self.final) * as_ball(number)

    def sign(self) -> int:
        if abs(self.middle) > self.radius and self.denominator:
            return 1 if self.middle > 0 else -1
        if self.radius and self.denominator and not self.final:
            raise TooWideError
        return 0

    def __bool__(self) -> bool:
        return bool(self.sign())

    def rounded(self, root: bool = False) -> float:
        """The nearest float or, with `root`, the nearest to the square root."""
        if not self.sign():
            return 0.0 if self.denominator else NAN
        rounding = rounded_root if root else rounded_ratio
        low = rounding(self.middle - self.radius, self.denominator)
        high = rounding(self.middle + self.radius, self.denominator) if self.radius else low
        if low != high and not self.final:
            raise TooWideError
        return low if low == high else low / 2 + high / 2  # a tie, which goes to the even float

    def centre(self) -> Ball:
        """The middle, as an exact number in its lowest terms."""
        common = gcd(self.middle, self.denominator) or 1
        return Ball(self.middle // common, 0, self.denominator // common)

    def near(self) -> float:
        """The float of the middle, where the last digit does not matter."""
        return rounded_ratio(self.middle, self.denominator)

    def log(self) -> float:
        """Of a positive number, even one beyond the range of floats."""
        shift = bit_length(self.middle) - bit_length(self.denominator)
        mantissa, carry = math.frexp(rounded_ratio(self.middle, self.denominator, -shift))
        return math.log(mantissa) + (shift + carry) * math.log(2)


def as_ball(number: Number) -> Ball:
    if isinstance(number, Ball):
        return number
    numerator, denominator = as_ratio(number)
    return Ball(numerator, 0, denominator)
