"""When does a column depend on those before it?

Exact arithmetic would happily fit the rounding noise in `total = a + b`. So a column is aliased
when rounding really explains R, the length that is left of it after projection:

    R ≤ min(δⱼ + Σ |bₖ| δₖ, 2⁻²⁴ C, 2⁻¹² T),    or    R ≤ C ≤ 2⁻⁵³ T

Here b are its coefficients on the kept columns, and C is its length about its mean. T is its
typical length: that if each non-zero value, and each weight, were the power of two just above its
lower quartile. δ is the tolerance, 2⁻⁴⁷ by default, times its length, or times 2¹² T if that is
less, so that one huge row can't excuse the scatter of all the others. Whole numbers and Fractions
have no δ. When the rule errs, it errs towards the exact answer for the numbers as given.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..arithmetic.runtime import isqrt
from ..arithmetic.scalars import DOUBLE, LONG_TEXT, WHOLE
from ..hints import lazy
from .ball import Ball, TooWideError
from .basis import Basis, Projection
from .block import CONSTANT
from .noise import Noise
from .scaling import Scaled


class RankRule:
    """Lengths here are squared, and in the fixed point of `scaled`."""

    def __init__(self, scaled: Scaled, noise: Noise) -> None:
        self._scaled, self._noise, self._bounds = scaled, noise, noise.bounds(scaled)

    def basis(self, columns: Sequence[int]) -> Basis:
        """Going through the columns in order, keep each that rounding does not explain."""
        basis = Basis(self._scaled, len(columns))
        for slot in columns:
            column = Projection(basis, slot)
            if self.explains(column):
                # It needs a column if, without that one, 16 times as much would be left.
                left = 16 * max(column.remainder, 0)
                terms = zip(column.on, column.coefficients, basis.elimination.inverse_diagonal)
                column.needed = [other for other, b, variance in terms if b * b > left * variance]
                basis.aliases[slot] = column
            else:
                basis.keep(column)
        return basis

    def explains(self, column: Projection) -> bool:
        """Whether rounding, in the data or in our own arithmetic, is all that is left."""
        if not column.may_be_noise(self._bounds):
            return False
        error = 1 << column.square_error
        if not self._scaled.final:
            raise TooWideError
        return column.remainder <= error or column.remainder <= self._allowance(column) + error

    def noise(self, slot: int) -> int:
        """δ², from the census."""
        if not self._bounds[slot]:
            return 0
        length, typical = self._uncentred[slot], self._typical(slot)
        length = length if typical is None else min(length, typical << 24)
        return self._noise.share(length, min(self._precisions(slot)))

    def is_constant(self, slot: int) -> bool:
        if not self._scaled.sums.centred(slot, slot):
            return True
        return self._spread(slot) < self._bounds[slot] and self._spread(slot) < self._floor(slot)

    def _allowance(self, column: Projection) -> int:
        """The most R² that the rule allows. `own`, `inherited` and `cap` are not squared."""
        slot, bits, origins = column.slot, self._scaled.bits, self._noise.origins
        terms = {k: b for k, b in zip(column.on, column.coefficients) if b}
        own, floor = isqrt(self.noise(slot) << bits), self._floor(slot)
        sources = origins.sources.get(slot, set())
        # Its kin are the columns that are made from its own values, as x² is to x³.
        kin = {k for k in terms if k in origins.sources and origins.sources[k] <= sources}
        if origins.products & (kin | {slot}):
            # x³ is formed exactly from the same rounded x as x² is: their noise is no discrepancy.
            own, floor, terms = 0, 0, {k: b for k, b in terms.items() if k not in kin}
        inherited = sum(abs(b) * isqrt(self.noise(k) << bits) for k, b in terms.items()) >> bits
        is_single = any(min(self._precisions(k)) < DOUBLE for k in [slot, *terms])
        spread = self._spread(slot)
        cap = isqrt(spread << bits) >> (10 if is_single else 24)
        if self._is_stated():
            return (own + min(inherited, cap)) ** 2 >> bits
        allowance = min(own + inherited, cap) ** 2 >> bits
        if typical := slot != CONSTANT and self._typical(slot):
            allowance = min(allowance, typical >> 24)
        return max(allowance, floor if spread <= floor else 0)

    def _floor(self, slot: int) -> int:
        """A column that spreads no more than this is one value, rounded."""
        precisions = self._precisions(slot)
        if self._is_stated() or not self._bounds[slot]:
            return self.noise(slot)
        if LONG_TEXT in precisions or min(precisions) == WHOLE:
            return 0
        typical = min(self._typical(slot) or 0, 16 * self._uncentred[slot])
        return typical >> 2 * min(DOUBLE, *precisions)

    def _is_stated(self) -> bool:
        """A user's tolerance is believed for a column's own noise. So is ours, with no census."""
        return self._noise.tolerance is not None or not self._noise.census()

    def _spread(self, slot: int) -> int:
        """C². The constant, which has no spread, is judged by its length."""
        if slot == CONSTANT:
            return self._scaled.whole_squares[slot]
        return self._scaled.fixed_square(self._scaled.sums.centred(slot, slot), slot)

    def _precisions(self, slot: int) -> list[int]:
        census = self._noise.census()
        if not census:
            return [self._scaled.sums.precisions[slot]]
        return list(census.rounded.get(slot, ())) or [WHOLE]

    def _typical(self, slot: int) -> int | None:
        """T²."""
        census = self._noise.census()
        if not census:
            return None
        sizes = census.sizes.get(slot, {})
        value = _above_lower_quartile(sizes) + abs(self._noise.origins.centres.get(slot, 0))
        weight = _above_lower_quartile(census.sizes[CONSTANT])
        return self._scaled.fixed_square(value * value * weight * sum(sizes.values()), slot)

    @lazy
    def _uncentred(self) -> list[int]:
        return self._noise.uncentred(self._scaled)


def _above_lower_quartile(sizes: dict[int, int]) -> Ball:
    total, below = sum(sizes.values()), 0
    for exponent in sorted(sizes):
        below += sizes[exponent]
        if 4 * below >= total:
            return Ball.power_of_two(exponent)
    return Ball(0)
