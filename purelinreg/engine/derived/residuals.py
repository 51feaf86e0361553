"""Each row's residual and leverage, computed from the wide solution and rounded last."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator

from ...arithmetic.column import Column
from ...arithmetic.rounding import rounded_root
from ...arithmetic.runtime import bit_length, mul
from ...hints import Any, lazy
from ..ball import Ball
from ..block import RESPONSE, Block
from ..fit import Fit
from .linear import LinearForm, nearest_form, remainder_form
from .quadratic import Leverage

MAX_ROWS_KEPT = 250_000  # beyond this, a second pass computes the residuals again
DELICATE = 2.0**-30  # where less than this share is left after a subtraction, solve wider first


class Residuals:
    """Iterates over the blocks' `Rows`.

    `unit` is a power of two near √w·e for a typical row. In it, no fourth power overflows.
    """

    def __init__(self, fit: Fit, blocks: Iterable[Block], spread: Any = None) -> None:
        self._spread = spread  # a `map` that uses several cores
        self.fit, self.blocks, self.form = fit, blocks, remainder_form(fit.response)
        mean_square = bit_length(fit.response.remainder) - bit_length(fit.sums.count)
        self.exponent = fit.scaled.exponents[RESPONSE]
        self.exponent += 0 if fit.is_perfect else (mean_square - fit.scaled.bits) // 2
        self._kept: list[Rows] = []
        self.unit = Ball.power_of_two(self.exponent)

    def __iter__(self) -> Iterator[Rows]:
        rows = (Rows(self, block) for block in self.blocks)
        if not self._kept and self.fit.sums.count <= MAX_ROWS_KEPT:
            self._kept = list(rows)
        return iter(self._kept or rows)

    def in_shares(self, function: Callable[[Iterable[Rows]], Any]) -> list[Any]:
        """A function of each share of the rows, in order. On one core, there is one share."""
        if not self._spread:
            return [function(self)]
        blocks = list(self.blocks)
        shares = [blocks[start : start + 32] for start in range(0, len(blocks), 32)]
        return list(self._spread(lambda share: function(Rows(self, b) for b in share), shares))

    def fitted_values(self) -> list[float]:
        form, values = nearest_form(self.fit.response), []
        for block in self.blocks:
            fitted = block.response if self.fit.is_perfect and block.response else form(block)
            values += block.with_offset(fitted).floats()
        return values

    def in_units(self, square: Ball) -> float:
        return (square / (self.unit * self.unit)).near()

    @lazy
    def leverage(self) -> Leverage:
        return Leverage(self.fit)

    def sensitivities(self, slot: int) -> list[float]:
        """How far each row's y moves a coefficient: (XᵀWX)⁻¹x there, over √(XᵀWX)⁻¹ₖₖ."""
        basis, bits = self.fit.basis, self.fit.scaled.bits
        row = basis.inverse[basis.places[slot]]
        variance = row[basis.places[slot]]
        size = (bit_length(variance) - bits) // 2  # log₂ of its root, near enough
        form = LinearForm(basis.scaled, zip(basis.kept, row), basis.inverse_error() + size, -size)
        root = rounded_root(variance, 1, -bits - 2 * size)
        return [value / root for block in self.blocks for value in form(block).floats()]


class Rows:
    def __init__(self, residuals: Residuals, block: Block) -> None:
        self.block, self._all, self._fit = block, residuals, residuals.fit
        is_perfect = residuals.fit.is_perfect
        self.residuals = Column([0] * len(block.labels)) if is_perfect else residuals.form(block)

    def predictors(self) -> Block:
        """As the solve saw them."""
        within = self._all.leverage.within
        return within.left(self.block) if within else self.block

    @lazy
    def scaled(self) -> list[float]:
        """√w·e, in the `unit`."""
        values, weights = self.residuals.floats(-self._all.exponent), self.block.weights
        return list(map(mul, values, map(math.sqrt, weights.floats()))) if weights else values

    @lazy
    def leverages(self) -> Column:
        """h = w·xᵀ(XᵀWX)⁻¹x: how far a row's own y pulls its fitted value."""
        found = self.block.weighted(self._all.leverage(self.block))
        one, basis = found.denominator, self._fit.basis
        nearly_one = one - (one >> (basis.scaled.bits - basis.inverse_error() - 2))
        return Column([one if h >= nearly_one else h for h in found.integers], one)

    def free(self, every_digit: bool = True) -> list[float]:
        """1 − h, subtracted before it is rounded."""
        one = self.leverages.denominator
        shares = Column([one - h for h in self.leverages.integers], one).floats()
        if every_digit and min(shares) < DELICATE:
            self._fit.require_widest()
        return shares
