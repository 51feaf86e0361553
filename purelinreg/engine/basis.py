"""The columns that a fit keeps, and any other column's projection on them, with its error bound.

Elimination in fixed point solves exactly a problem whose entries are off by some ε, a few units of
the last bit. With κ a bound on the size of (XᵀX)⁻¹ and w = 1 + Σ|b|, that moves a coefficient by at
most ε κ w, and the squared length of what is left by at most ε w². Errors here are the base-2
logarithms of those bounds, in units of the last bit.
"""

from __future__ import annotations

from ..arithmetic.runtime import bit_length
from ..hints import lazy
from .ball import Ball
from .elimination import Elimination
from .scaling import Scaled


class Basis:
    """Lists follow `kept`, the slots in the order in which they were eliminated."""

    def __init__(self, scaled: Scaled, size: int) -> None:
        self.scaled, self.elimination = scaled, Elimination(scaled.bits)
        self.kept: list[int] = []
        self.aliases: dict[int, Projection] = {}  # the columns that depend on kept ones
        self.log_epsilon = bit_length(4 * size + 8)
        self.is_complete = True  # no column was given up

    def try_keep(self, slot: int) -> bool:
        """Project a column and keep it, with no error bounds. False if nothing is left of it."""
        scaled, elimination = self.scaled, self.elimination
        projection = elimination.project(scaled.products(slot, self.kept), scaled.squares[slot])
        if projection[2] <= 0:
            return False
        elimination.keep(*projection)
        self.kept.append(slot)
        return True

    def keep(self, column: Projection) -> None:
        """Keep one that has just been projected."""
        self.elimination.keep(*column.step)
        self.kept.append(column.slot)

    def zero(self, slot: int) -> Projection:
        """The projection of a column of zeros, which needs no other column."""
        column = Projection(self, slot)
        column.needed = []
        return column

    def inverse_error(self) -> int:
        """log₂ ε κ. For κ we take the trace of the inverse, times its order."""
        size = len(self.kept) * sum(self.elimination.inverse_diagonal)
        return self.log_epsilon + bit_length(size >> self.scaled.bits)

    @lazy
    def inverse(self) -> list[list[int]]:
        return self.elimination.inverse()

    @lazy
    def places(self) -> dict[int, int]:
        return {slot: k for k, slot in enumerate(self.kept)}


class Projection:
    """A column as a combination of those kept so far, and the squared length that is left.

    For a column that depends on them, `needed` lists the slots that stand clear of what is left.
    """

    needed: list[int]

    def __init__(self, basis: Basis, slot: int) -> None:
        scaled = basis.scaled
        self.slot, self.on, self.scaled = slot, basis.kept[:], scaled
        products = scaled.products(slot, basis.kept)
        self.step = basis.elimination.project(products, scaled.squares[slot])
        _, found, self.remainder = self.step
        self.log_w = bit_length(1 + (sum(map(abs, found)) >> scaled.bits))
        self.error = basis.inverse_error() + self.log_w
        self.square_error = basis.log_epsilon + 2 * self.log_w
        self.coefficients = [round_off(b, self.error) for b in found]

    def coefficient(self, slot: int) -> Ball:
        value, exponents = self.coefficients[self.on.index(slot)], self.scaled.exponents
        return self.scaled.ball(value, 3 << self.error, exponents[self.slot] - exponents[slot])

    def may_be_noise(self, bounds: list[int]) -> bool:
        """False if too much is left for the rank rule to apply. `bounds` has each slot's most δ².

        The rule allows δ + Σ|b|δ. The square of those n terms is at most n times δ² + Σb²δ².
        """
        excess, bits = self.remainder - (1 << self.square_error), self.scaled.bits
        if excess > max(bounds) << 2 * self.log_w:  # which is quicker, and nearly always so
            return False
        inherited = sum((b * b >> bits) * bounds[k] for k, b in zip(self.on, self.coefficients))
        return excess <= (len(self.on) + 2) * (bounds[self.slot] + (inherited >> bits) + 1)

    def left(self) -> Ball:
        """The squared length that is left, in the data's units."""
        exponent = 2 * self.scaled.exponents[self.slot]
        return self.scaled.ball(self.remainder, 1 << self.square_error, exponent)


def round_off(value: int, error: int) -> int:
    """To the nearest multiple of 4 × 2^error, so that an exact 0 or ½ comes out exact."""
    return ((value >> (error + 1)) + 1) >> 1 << (error + 2)
