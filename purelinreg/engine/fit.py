"""The regression of the response on a basis, at one precision. Results are in the data's units."""

from __future__ import annotations

from collections.abc import Sequence

from ..arithmetic.rounding import rounded_ratio
from ..arithmetic.runtime import NAN, bit_length, isqrt
from ..hints import TYPE_CHECKING, lazy
from .ball import Ball, TooWideError
from .basis import Basis, Projection
from .block import CONSTANT, RESPONSE
from .noise import Noise

if TYPE_CHECKING:
    from .rank import RankRule

MARGIN = 72  # the bits by which a result must exceed its error bound
Estimates = tuple[list[float], list[float], list[float]]  # b, its standard error and t, by slot


class Fit:
    """`kept` lists the slots that have coefficients, and `aliases` has the others' projections.

    Raises TooWideError unless the coefficients and the residual stand well clear of their bounds.
    """

    def __init__(self, basis: Basis, noise: Noise, noise_bounds: list[int]) -> None:
        self.basis, self.kept, self.aliases = basis, basis.kept, basis.aliases
        self.scaled, self.sums, self._noise = basis.scaled, basis.scaled.sums, noise
        self.rank = len(basis.kept) + self.scaled.absorbed
        self.df = self.sums.count - self.rank
        self.response = y = Projection(basis, RESPONSE)
        self._noise_bounds = noise_bounds
        if not self.scaled.final:
            self._require_margin()
        self.is_perfect = self.df <= 0 or self._is_noise(y)
        # A category's levels may span the constant without it.
        self.has_constant = CONSTANT in self.kept or bool(
            self.scaled.absorbed or (self.rank and self._is_noise(Projection(basis, CONSTANT)))
        )
        self.df_model = len(self.kept) if self.scaled.absorbed else self.rank - self.has_constant

    def coefficient(self, slot: int) -> Ball:
        return self.response.coefficient(slot)

    def inverse(self, slot: int) -> Ball:
        """A diagonal entry of (XᵀWX)⁻¹."""
        variance = self.basis.elimination.inverse_diagonal[self.basis.places[slot]]
        radius = (variance >> (self.scaled.bits - self.basis.inverse_error() - 1)) + 1
        return self.scaled.ball(variance, radius, -2 * self.scaled.exponents[slot])

    @lazy
    def residual(self) -> Ball:
        return Ball(0) if self.is_perfect else self.response.left()

    @lazy
    def total(self) -> Ball:
        """The sum of squares about the mean or, if the columns don't span the constant, about 0."""
        if not self.has_constant:
            return self.sums.value(RESPONSE, RESPONSE)
        is_constant = self.is_perfect and self.rule.is_constant(RESPONSE)
        return Ball(0) if is_constant else self.sums.centred(RESPONSE, RESPONSE)

    @lazy
    def explained(self) -> Ball:
        return self.total - self.residual if self.rank > self.has_constant else Ball(0)

    @lazy
    def within(self) -> Ball:
        """What absorbed categories leave of the total, for the kept columns to explain."""
        if not (self.scaled.absorbed and self.total):
            return self.total
        left = self.spread(RESPONSE) if self.kept else self.residual
        return Ball(0) if self.is_perfect and self.is_rounding(left) else left

    def spread(self, slot: int) -> Ball:
        """A column's sum of squares about its mean, or what absorbed categories leave of it."""
        if not self.scaled.absorbed:
            return self.sums.centred(slot, slot)
        return self.scaled.ball(self.scaled.squares[slot], 1, 2 * self.scaled.exponents[slot])

    def is_rounding(self, square: Ball) -> bool:
        """Whether the response's own rounding could make a sum of squares as large as this."""
        size = self.scaled.fixed_square(square, RESPONSE)
        return size < self._noise_bounds[RESPONSE] and size < self.rule.noise(RESPONSE)

    def require_widest(self) -> None:
        """For a result that cancels more than a ball can tell."""
        if not self.scaled.final:
            raise TooWideError

    def estimates(self, variances: Sequence[int] = ()) -> Estimates:
        """Every fit needs these, so they are one kernel on integers, with no balls.

        `variances` are the coefficients', with twice the bits, and −1 where undefined. By default
        they are the classical s² (XᵀWX)⁻¹.
        """
        exponents, df = self.scaled.exponents, self.df
        if not variances:
            square = 0 if self.is_perfect else self.response.remainder
            variances = [
                square * v // df if df else -1 for v in self.basis.elimination.inverse_diagonal
            ]
        values, errors, t = [NAN] * len(exponents), [NAN] * len(exponents), [NAN] * len(exponents)
        unit = exponents[RESPONSE] - self.scaled.bits
        for slot, b, variance in zip(self.kept, self.response.coefficients, variances):
            values[slot] = rounded_ratio(b, 1, unit - exponents[slot])
            if variance >= 0:
                error = isqrt(variance)
                errors[slot] = rounded_ratio(error, 1, unit - exponents[slot])
                t[slot] = rounded_ratio(b, error)
        return values, errors, t

    @lazy
    def rule(self) -> RankRule:
        from .rank import RankRule

        return RankRule(self.scaled, self._noise)

    def _require_margin(self) -> None:
        """`estimates` rounds with no balls, so each value needs MARGIN bits above its error."""
        y, bits = self.response, self.scaled.bits
        if min(map(bit_length, y.coefficients), default=bits) < y.error + MARGIN:
            raise TooWideError
        # A single residual is about the root of the remainder, and has the coefficients' error.
        error = y.error + self.scaled.uneven
        least = max(y.square_error + MARGIN, 2 * (error + MARGIN) - bits)
        if self.df > 0 and bit_length(y.remainder) < least:
            raise TooWideError

    def _is_noise(self, column: Projection) -> bool:
        return column.may_be_noise(self._noise_bounds) and self.rule.explains(column)
