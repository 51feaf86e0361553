"""A least-squares problem, and the one place that decides to solve it again with more bits.

Most problems are settled by one quick solve. The others get a second, much wider one: where
columns are nearly dependent, where a result is exactly zero, or where two results nearly cancel.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from ..arithmetic.runtime import bit_length, dot, gcd
from ..hints import Any, lazy
from .ball import TooWideError
from .basis import Basis
from .block import RESPONSE
from .fit import MARGIN, Fit
from .noise import Noise
from .scaling import Scaled
from .sums import Sums

QUICK_BITS = 180  # six of CPython's 30-bit digits


def settle(problem: Problem, compute: Callable[[Fit], Any]) -> Any:
    """`compute(fit)`, from the first solve at which it does not raise TooWideError."""
    try:
        return compute(problem.fit)
    except TooWideError:
        return compute(problem.widest_fit)


class Problem:
    """The response on `columns`, of which a later one gives way if it depends on earlier ones.

    `levels` are slots of which no row uses two. They are perpendicular, and so best taken first.
    """

    def __init__(
        self, sums: Sums, columns: Sequence[int], noise: Noise, levels: Collection[int] = ()
    ) -> None:
        self.sums, self.columns, self.noise, self.levels = sums, columns, noise, levels
        self._is_independent = False

    @lazy
    def fit(self) -> Fit:
        """The quick solve, if that settles the coefficients."""
        scaled = self._scaled(QUICK_BITS, False)
        basis, bounds = self._complete_basis(scaled), self.noise.bounds(scaled)
        self._is_independent = is_plainly_independent(basis, bounds)
        try:
            return Fit(basis, self.noise, bounds) if self._is_independent else self.widest_fit
        except TooWideError:
            return self.widest_fit

    @lazy
    def widest_fit(self) -> Fit:
        from .rank import RankRule

        bits = wide_bits(self.sums, self.columns)
        while True:
            scaled = self._scaled(bits, True)
            if self._is_independent:
                basis = self._complete_basis(scaled)
            else:
                basis = RankRule(scaled, self.noise).basis(self.columns)
            if 2 * basis.inverse_error() < bits:  # else the bounds are too loose to call a zero
                return Fit(basis, self.noise, self.noise.bounds(scaled))
            bits *= 2

    def fit_like(self, other: Fit) -> Fit:
        """One that is at least as wide as another problem's."""
        fit = self.fit
        return self.widest_fit if other.scaled.final else fit

    def _scaled(self, bits: int, final: bool) -> Scaled:
        if not self.sums.groups:
            return Scaled(self.sums, bits, final)
        from .absorbed import within

        return within(self.sums, bits, final)

    def _complete_basis(self, scaled: Scaled) -> Basis:
        """Of every column that is not all zeros, in the cheapest order, with no rank rule."""
        basis, columns, levels = Basis(scaled, len(self.columns)), self.columns, self.levels
        if levels:
            columns = [s for s in columns if s in levels] + [s for s in columns if s not in levels]
        for slot in columns:
            if not scaled.whole_squares[slot]:
                basis.aliases[slot] = basis.zero(slot)
            elif not basis.try_keep(slot):
                basis.is_complete = False
                break
        return basis


def is_plainly_independent(basis: Basis, bounds: list[int]) -> bool:
    """So that the rank rule can't apply, and the order of the columns does not matter.

    A dependent column would make Σ δₖ √(XᵀX)⁻¹ₖₖ at least 1. That sum's square is at most the
    `exposure`, n Σ δₖ² (XᵀX)⁻¹ₖₖ, which we ask to be under ½.
    """
    bits, kept = basis.scaled.bits, basis.kept
    exposure = len(kept) * dot([bounds[slot] for slot in kept], basis.elimination.inverse_diagonal)
    is_precise = basis.inverse_error() + MARGIN <= bits
    return basis.is_complete and is_precise and exposure < 1 << (2 * bits - 1)


def wide_bits(sums: Sums, columns: Sequence[int]) -> int:
    """768 bits; more for data with very many digits, and fewer for hundreds of columns."""
    digits = 0
    for slot in [*columns, RESPONSE]:
        square = sums.value(slot, slot)
        digits = max(digits, bit_length(square.middle // gcd(square.middle, square.denominator)))
    return max(360, digits + 2 * MARGIN, min(max(768, 4 * digits), 100_000 // (len(columns) + 1)))
