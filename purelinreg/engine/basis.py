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
        self.epsilon = bit_length(4 * size + 8)
        self.is_whole = True  # no column was given up

    def keep(self, slot: int) -> bool:
        """Returns False, and does not keep it, if nothing is left of the column."""
        scaled, elimination = self.scaled, self.elimination
        projection = elimination.project(scaled.products(slot, self.kept), scaled.squares[slot])
        if projection[2] <= 0:
            return False
        elimination.keep(*projection)
        self.kept.append(slot)
        return True

    def take(self, column: Projection) -> None:
        """Keep one that has just been projected."""
        self.elimination.keep(*column.step)
        self.kept.append(column.slot)

    def zero(self, slot: int) -> Projection:
        """That of a column of zeros."""
        column = Projection(self, slot)
        column.needed = []
        return column

    def inverse_error(self) -> int:
        """That of ε κ."""
        size = len(self.kept) * sum(self.elimination.variances)
        return self.epsilon + bit_length(size >> self.scaled.bits)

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
        self.size = bit_length(1 + (sum(map(abs, found)) >> scaled.bits))  # of w
        self.error = basis.inverse_error() + self.size
        self.square_error = basis.epsilon + 2 * self.size
        self.coefficients = [round_off(b, self.error) for b in found]

    def coefficient(self, slot: int) -> Ball:
        value, exponents = self.coefficients[self.on.index(slot)], self.scaled.exponents
        return self.scaled.ball(value, 3 << self.error, exponents[self.slot] - exponents[slot])

    def left(self) -> Ball:
        exponent = 2 * self.scaled.exponents[self.slot]
        return self.scaled.ball(self.remainder, 1 << self.square_error, exponent)


def round_off(value: int, error: int) -> int:
    """To the nearest multiple of 4 × 2^error, so that an exact 0 or ½ comes out exact."""
    return ((value >> (error + 1)) + 1) >> 1 << (error + 2)
