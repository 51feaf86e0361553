"""The normal equations XᵀX b = Xᵀy, solved to far more bits than a float has.

Elimination in fixed point solves exactly a problem whose entries are off by some ε, a few units of
the last bit. With κ a bound on the size of (XᵀX)⁻¹ and w = 1 + Σ|b|, that moves a coefficient by at
most ε κ w and the residual sum of squares by at most ε w² (Higham, Accuracy and Stability of
Numerical Algorithms, chapter 10). If every result stands well clear of its bound, it rounds to the
right float. If not, we solve once more, much wider, and what is still inside its bound is zero.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..arithmetic.runtime import bit_length, gcd, mul
from .block import CONSTANT, RESPONSE
from .elimination import Elimination
from .rank import allowance, squared_noise
from .scaling import Scaled, fixed_products
from .sums import Sums

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.design import Design

QUICK_BITS = 180  # six of CPython's 30-bit digits
MARGIN = 72  # the bits by which a result must exceed its error bound


def solve(
    sums: Sums,
    design: Design,
    slots: Sequence[int],
    tolerance: float | None,
    always_wide: bool = False,
) -> Solution:
    """Regress the response on the columns in `slots`."""
    quick = Solution(Scaled(sums, QUICK_BITS), design, slots, tolerance, find_aliases=False)
    if quick.is_settled and not always_wide:
        return quick
    bits = wide_bits(sums, slots)
    while True:
        wide = Solution(Scaled(sums, bits), design, slots, tolerance, not quick.is_independent)
        if 2 * wide.inverse_error < bits:  # else the bounds are too loose to call anything zero
            return wide
        bits *= 2


def wide_bits(sums: Sums, slots: Sequence[int]) -> int:
    """768 bits; more for data with very many digits, and fewer for hundreds of columns."""
    digits = 0
    for slot in list(slots) + [RESPONSE]:
        square = sums.products[slot][slot]
        denominator = sums.denominators[slot] ** 2 * sums.weight_denominator
        digits = max(digits, bit_length(square // gcd(square, denominator)))
    return max(360, min(max(768, 4 * digits), 100_000 // (len(slots) + 1)))


class Solution:
    """Results in the fixed point of `scaled`. Lists follow `slots`, the columns that were kept."""

    def __init__(
        self,
        scaled: Scaled,
        design: Design,
        slots: Sequence[int],
        tolerance: float | None,
        find_aliases: bool,
    ) -> None:
        self.scaled, self.bits, self.exponents = scaled, scaled.bits, scaled.exponents
        self.slots: list[int] = []
        self.aliases: dict[int, Alias] = {}
        self.elimination = Elimination(self.bits)
        self.variances = self.elimination.variances
        self._design, self.noise = design, squared_noise(scaled, design, tolerance)
        self._epsilon = bit_length(4 * len(slots) + 8)  # log₂ ε, in units of the last bit
        self._inverse: list[list[int]] | None = None
        self.is_settled = True
        self.is_independent = self._eliminate(slots, find_aliases)
        if self.is_independent or find_aliases:
            self._regress_response()
        else:
            self.is_settled = False

    @property
    def is_wide(self) -> bool:
        return self.bits > QUICK_BITS

    @property
    def square_exponent(self) -> int:
        """A sum of squares here, times 2 to this power, is in the data's units."""
        return 2 * self.exponents[RESPONSE] - self.bits

    def inverse(self) -> list[list[int]]:
        if self._inverse is None:
            self._inverse = self.elimination.inverse()
        return self._inverse

    def project(self, slot: int) -> tuple[list[int], list[int], int]:
        products = fixed_products(self.scaled.sums, slot, self.slots, self.exponents, self.bits)
        return self.elimination.project(products, self.scaled.squares[slot])

    def _eliminate(self, slots: Sequence[int], find_aliases: bool) -> bool:
        """Returns whether the columns are so plainly independent that the rank rule can't apply."""
        if not find_aliases and self._design.levels:  # then any order will do: take the cheapest
            levels = self._design.levels
            slots = [s for s in slots if s in levels] + [s for s in slots if s not in levels]
        for slot in slots:
            multipliers, coefficients, remainder = self.project(slot)
            if not self.scaled.squares[slot]:
                self.aliases[slot] = Alias({}, 0, [])
            elif find_aliases and self._is_noise(slot, coefficients, remainder):
                self.aliases[slot] = self._alias(coefficients, remainder)
            elif remainder <= 0:
                return False
            else:
                self.elimination.keep(multipliers, coefficients, remainder)
                self.slots.append(slot)
        size, bits = len(self.slots), self.bits
        self.inverse_error = self._inverse_error()
        # A dependent column would make Σ δₖ √(XᵀX)⁻¹ₖₖ at least 1.
        exposure = size * sum(map(mul, [self.noise[slot] for slot in self.slots], self.variances))
        return self.inverse_error + MARGIN <= bits and not exposure >> (2 * bits - 1)

    def _regress_response(self) -> None:
        bits, scaled = self.bits, self.scaled
        self.multipliers, coefficients, remainder = self.project(RESPONSE)
        size = self._size(coefficients)
        self.coefficient_error = self.inverse_error + size
        self.square_error = self._epsilon + 2 * size
        self.coefficients = [self._settle(b, self.coefficient_error) for b in coefficients]

        is_saturated = scaled.sums.count <= len(self.slots)
        self.is_perfect = is_saturated or self._is_noise(RESPONSE, coefficients, remainder)
        self.residual = 0 if self.is_perfect else self._settle(remainder, self.square_error)
        if self.residual and bit_length(remainder) + bits < 2 * (self.coefficient_error + MARGIN):
            self.is_settled = False  # single residuals need the coefficients to that accuracy

        self.has_constant = CONSTANT in self.slots
        if self.slots and not self.has_constant:  # a category's levels may still span it
            self.has_constant = self._is_noise(CONSTANT, *self.project(CONSTANT)[1:])
        self.total = scaled.squares[RESPONSE]
        if self.has_constant:
            self.total = scaled.centred_square(RESPONSE)
            if self.is_perfect and self.total <= self.noise[RESPONSE]:
                self.total = 0
        self.explained = 0
        if len(self.slots) > self.has_constant and self.total:
            explained = self.total if self.is_perfect else max(self.total - remainder, 0)
            self.explained = self._settle(explained, self.square_error)

    def _is_noise(self, slot: int, coefficients: list[int], remainder: int) -> bool:
        """Whether rounding, in the data or in our own arithmetic, explains the remainder."""
        size = self._size(coefficients)
        error = 1 << (self._epsilon + 2 * size)
        if remainder > (max(self.noise) << 2 * size) + error:
            return False
        terms = dict(zip(self.slots, coefficients))
        allowed = allowance(self.scaled, self._design, self.noise, slot, terms)
        if abs(remainder - allowed) <= error:
            self.is_settled = False
        return remainder <= allowed + error

    def _settle(self, value: int, error: int) -> int:
        """Round away the doubtful low bits, so that an exact 0 or 1/2 comes out exact."""
        if bit_length(value) < error + MARGIN:
            self.is_settled = False
        return round_off(value, error)

    def _size(self, coefficients: list[int]) -> int:
        """log₂ w, rounded up."""
        return bit_length(1 + (sum(map(abs, coefficients)) >> self.bits))

    def _inverse_error(self) -> int:
        """log₂ ε κ, in units of the last bit."""
        return self._epsilon + bit_length(len(self.slots) * sum(self.variances) >> self.bits)

    def _alias(self, coefficients: list[int], remainder: int) -> Alias:
        error = self._inverse_error() + self._size(coefficients)
        terms = {slot: round_off(b, error) for slot, b in zip(self.slots, coefficients)}
        doubts = [16 * max(remainder, 0) * variance for variance in self.variances]
        needed = [slot for slot, doubt in zip(self.slots, doubts) if terms[slot] ** 2 > doubt]
        return Alias(terms, max(remainder, 0) + (1 << error), needed)


class Alias:
    """A column that is Σ `terms[slot]` × column, but for a residual of squared length `slack`.

    `needed` lists the terms that stand clear of that residual.
    """

    def __init__(self, terms: dict[int, int], slack: int, needed: list[int]) -> None:
        self.terms, self.slack, self.needed = terms, slack, needed


def round_off(value: int, error: int) -> int:
    """To the nearest multiple of 2^(error + 2), for a value that is off by less than 2^error."""
    return ((value >> (error + 1)) + 1) >> 1 << (error + 2)
