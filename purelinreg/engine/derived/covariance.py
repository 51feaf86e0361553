"""The covariance V of the coefficients, classical or robust, and what is computed from it.

A combination of coefficients is a dict with an exact factor for each of some kept slots.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...arithmetic.column import added, lcm
from ...arithmetic.rounding import rounded_ratio, rounded_root, shifted_ratio
from ...arithmetic.runtime import NAN, bit_length, dot, isqrt
from ...arithmetic.scalars import DOUBLE
from ...hints import TYPE_CHECKING, Number, lazy
from ..ball import Ball, as_ball
from ..basis import Projection
from ..block import CONSTANT, RESPONSE, Block
from ..elimination import Elimination
from ..fit import Estimates, Fit
from ..scaling import fixed_products
from ..sums import Sums
from .quadratic import QuadraticForm, leverage_form

if TYPE_CHECKING:
    from .sandwich import Sandwich

Combination = dict[int, Number]
Wide = list[list[int]]  # in the order of the kept columns, and with twice the fit's bits
Row = dict[int, int]  # a combination of the scaled coefficients, by place in that order


class Covariance:
    """A combination has no variance if it has any length under `_unknown`.

    That is so for all of them without degrees of freedom, and in HC2 and HC3 for those that rest
    on a row of leverage 1.
    """

    def __init__(self, fit: Fit, sandwich: Sandwich | None) -> None:
        self._fit, self._sandwich, self._bits = fit, sandwich if fit.df else None, fit.scaled.bits
        square = 0 if fit.is_perfect else fit.response.remainder
        inverse = fit.basis.inverse
        self._classical = [[square * entry // (fit.df or 1) for entry in row] for row in inverse]
        self._matrix = self._classical
        self._unknown: Wide | None = None
        if not fit.df:
            self._unknown = [[entry << self._bits for entry in row] for row in inverse]
        # This many bits below its classical value, a variance is a zero that our rounding blurred.
        self._zero_bits = min(170, 2 * (self._bits - fit.basis.inverse_error()) - 20)
        if self._sandwich:
            of_residuals = bit_length(square // fit.df) + self._bits - 2 * fit.response.error - 20
            self._zero_bits = min(self._zero_bits, max(100, of_residuals))
            exponent = -2 * fit.scaled.exponents[RESPONSE]
            self._matrix = self._between_inverses(self._sandwich.meat, exponent)
            self._clear_noise()
            if self._sandwich.lone and square:
                self._unknown = self._between_inverses(self._sandwich.lone, 0)

    def estimates(self) -> Estimates:
        return self._fit.estimates(self._variances)

    def entries(self, slots: Sequence[int]) -> list[list[float]]:
        """V in floats, with `nan` for the slots that have no variance."""
        fit, wide = self._fit, self._matrix
        roots = [isqrt(max(row[k], 0)) for k, row in enumerate(wide)]
        trusted = self._zero_bits // 2 if self._sandwich else self._trusted
        if not (self._sandwich or fit.is_perfect):
            least = [root >> (trusted - DOUBLE) for root in roots]
            if any(abs(v) < a * b for row, a in zip(wide, roots) for v, b in zip(row, least)):
                fit.require_widest()  # some correlation is too faint to have its digits
        units = [self._unit(slot) - self._bits for slot in fit.kept]

        def entry(j: int | None, k: int | None) -> float:
            if j is None or k is None:
                return NAN
            is_zero = abs(wide[j][k]) <= roots[j] * roots[k] >> trusted
            return 0.0 if is_zero else rounded_ratio(wide[j][k], 1, units[j] + units[k])

        places = {slot: k for k, slot in enumerate(fit.kept) if self._variances[k] >= 0}
        order = [places.get(slot) for slot in slots]
        return [[entry(j, k) for k in order] for j in order]

    def between(self, left: Combination, right: Combination) -> Ball:
        """The covariance of two combinations, to at least 11 digits. It may be undefined."""
        (a, a_scale), (b, b_scale) = self._row(left), self._row(right)
        if self._is_unknown(a) or self._is_unknown(b):
            return Ball(0, 0, 0)
        return Ball(_form(self._matrix, a, b), 0, a_scale * b_scale << 2 * self._bits)

    def variance(self, combination: Combination) -> Ball:
        """Zero where a robust covariance has nothing but our rounding."""
        row, _ = self._row(combination)
        found = self.between(combination, combination)
        is_noise = found.middle <= _form(self._classical, row, row) >> self._zero_bits
        return found * 0 if is_noise else found

    def mean_errors(self, blocks: Sequence[Block]) -> list[float]:
        """√(xᵀVx): the standard error of the fitted mean at each row."""
        fit, errors = self._fit, []
        exponent = 2 * (fit.scaled.exponents[RESPONSE] - self._bits)
        for column in map(QuadraticForm(fit, self._matrix, exponent), blocks):
            errors += [rounded_root(max(n, 0), column.denominator) for n in column.integers]
        if self._unknown:
            unknown = QuadraticForm(fit, self._unknown, self._zero_bits - 2 * self._bits)
            leverage = leverage_form(fit)
            excess = [n for b in blocks for n in added(unknown(b), leverage(b), -1).integers]
            errors = [NAN if over > 0 else error for error, over in zip(errors, excess)]
        return errors

    def wald(
        self, restrictions: Sequence[Combination], targets: Sequence[Number] = (), given: int = 0
    ) -> float:
        """F = dᵀ (R V Rᵀ)⁻¹ d / q, for q independent restrictions that miss their targets by d.

        The first `given` restrictions are taken to hold: F is what the others add to them.
        """
        pairs = [self._row(restriction) for restriction in restrictions]
        aims = [as_ball(target) * scale for target, (_, scale) in zip(targets, pairs)]
        fixed = [shifted_ratio(aim.middle, aim.denominator, self._bits) for aim in aims]
        return self._wald([row for row, _ in pairs], fixed, given)

    def overall_f(self) -> float:
        """Tests that the fitted values are constant or, if the model can't be, that they are 0."""
        fit = self._fit
        rows = [{k: 1} for k, slot in enumerate(fit.kept) if slot != CONSTANT]
        if fit.has_constant and CONSTANT not in fit.kept:
            ones = Projection(fit.basis, CONSTANT).coefficients  # b must be a multiple of these
            pivot = max(range(fit.rank), key=lambda k: abs(ones[k]))
            rows = [{k: ones[pivot], pivot: -ones[k]} for k in range(fit.rank) if k != pivot]
        return self._wald(rows, [], 0)

    def _wald(self, rows: list[Row], targets: list[int], given: int) -> float:
        response, bits = self._fit.response, 2 * self._bits
        if len(rows) == given or any(map(self._is_unknown, rows)):
            return NAN
        shifts = [(bits - bit_length(_form(self._classical, row, row))) // 2 for row in rows]
        classical, elimination = Elimination(bits), Elimination(bits)
        for i in range(len(rows)):
            if not _extend(classical, self._classical, rows, shifts, i, 0):
                return NAN
            floor = classical.pivots[i] >> self._zero_bits
            if self._sandwich and not _extend(elimination, self._matrix, rows, shifts, i, floor):
                return NAN  # singular, as with fewer clusters than restrictions

        misses = []
        for row, target, shift in zip(rows, targets or [0] * len(rows), shifts):
            miss = sum(factor * response.coefficients[k] for k, factor in row.items()) - target
            is_zero = abs(miss) <= sum(map(abs, row.values())) << (response.error + 2)
            misses.append(0 if is_zero else shifted_ratio(miss, 1, shift + self._bits))
        elimination = elimination if self._sandwich else classical
        steps = list(zip(elimination.project(misses, 0)[0], elimination.pivots))[given:]
        return rounded_ratio(sum(m * m * pivot for m, pivot in steps), len(steps), -3 * bits)

    @lazy
    def _trusted(self) -> int:
        """The bits to which the inverse is right."""
        return self._bits - self._fit.basis.inverse_error() - 2

    @lazy
    def _variances(self) -> list[int]:
        return [-1 if self._is_unknown({k: 1}) else row[k] for k, row in enumerate(self._matrix)]

    def _unit(self, slot: int) -> int:
        """A scaled coefficient times 2 to this power is in the data's units."""
        return self._fit.scaled.exponents[RESPONSE] - self._fit.scaled.exponents[slot]

    def _row(self, combination: Combination) -> tuple[Row, int]:
        """In whole factors, and what they have been multiplied by."""
        factors = {
            self._fit.basis.places[slot]: Ball.power_of_two(self._unit(slot)) * factor
            for slot, factor in combination.items()
        }
        scale = lcm(factor.denominator for factor in factors.values())
        return {k: f.middle * (scale // f.denominator) for k, f in factors.items()}, scale

    def _is_unknown(self, row: Row) -> bool:
        if not self._unknown:
            return False
        size = _form(self._fit.basis.inverse, row, row) << self._bits
        return _form(self._unknown, row, row) > size >> self._zero_bits

    def _between_inverses(self, meat: Sums, exponent: int) -> Wide:
        basis, bits = self._fit.basis, self._bits
        kept, exponents = basis.kept, basis.scaled.exponents
        meat.grow(len(exponents))
        middle = [fixed_products(meat, s, kept, exponents, 2 * bits + exponent) for s in kept]
        left = [[dot(row, column) >> bits for column in middle] for row in basis.inverse]
        lower = [
            [dot(row, column) >> bits for column in basis.inverse[: k + 1]]
            for k, row in enumerate(left)
        ]
        return [row + [below[k] for below in lower[k + 1 :]] for k, row in enumerate(lower)]

    def _clear_noise(self) -> None:
        """A robust variance is zero if only our rounding, or the response's, informs it."""
        fit, matrix, unit = self._fit, self._matrix, 2 * self._fit.scaled.exponents[RESPONSE]
        for k, (row, inverse) in enumerate(zip(matrix, fit.basis.elimination.variances)):
            excess = row[k] - (self._classical[k][k] >> self._zero_bits)
            square = fit.scaled.ball(excess * fit.sums.count // inverse, 0, unit)
            if excess <= 0 or fit.is_rounding(square):
                for j in range(len(row)):
                    row[j] = matrix[j][k] = 0


def _form(matrix: Wide, left: Row, right: Row) -> int:
    return sum(a * b * matrix[j][k] for j, a in left.items() for k, b in right.items())


def _extend(
    elimination: Elimination, matrix: Wide, rows: list[Row], shifts: list[int], i: int, floor: int
) -> bool:
    """Eliminate row i of R V Rᵀ, shifted to a size near 1. False if its pivot is too small."""
    entries = [_form(matrix, rows[i], other) for other in rows[: i + 1]]
    entries = [shifted_ratio(entry, 1, shifts[i] + shift) for entry, shift in zip(entries, shifts)]
    step = elimination.project(entries[:-1], entries[-1])
    if step[2] > floor:
        elimination.keep(*step)
    return step[2] > floor
