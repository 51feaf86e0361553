"""The covariance V of the coefficients, classical or robust, and what is computed from it.

A combination of coefficients is a dict with an exact factor for each of some kept slots.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...arithmetic.column import Column, added, lcm
from ...arithmetic.rounding import rounded_ratio, rounded_root, shifted_ratio
from ...arithmetic.runtime import NAN, bit_length, isqrt
from ...arithmetic.scalars import DOUBLE
from ...hints import TYPE_CHECKING, Number, lazy
from ..ball import Ball, as_ball
from ..block import CONSTANT, RESPONSE, Block
from ..elimination import Elimination
from ..fit import Estimates, Fit
from ..scaling import fixed_products
from ..sums import Sums
from .meat import IndefiniteError, Meat
from .quadratic import Leverage, QuadraticForm

if TYPE_CHECKING:
    from .sandwich import Sandwich

Combination = dict[int, Number]
Wide = list[list[int]]  # in the order of the kept columns, and with twice the fit's bits
Row = dict[int, int]  # a combination of the scaled coefficients, by place in that order


class Covariance:
    """A combination has no variance if it has any length under `_unknown`.

    That is so for all of them without degrees of freedom, and in HC2 and HC3 for those that rest
    on a row of leverage 1. Nor has it one if it takes in a coefficient that is `_uninformed`.
    """

    def __init__(self, fit: Fit, sandwich: Sandwich | None) -> None:
        self._fit, self._sandwich, self._bits = fit, sandwich if fit.df else None, fit.scaled.bits
        square = 0 if fit.is_perfect else fit.response.remainder
        inverse = fit.basis.inverse
        self._classical = [[square * entry // (fit.df or 1) for entry in row] for row in inverse]
        self._matrix = self._classical
        self._unknown: Wide | None = None
        self._uninformed: set[int] = set()
        if sandwich:
            self._uninformed = {k for k, s in enumerate(fit.kept) if s in sandwich.uninformed}
        if not fit.df:
            self._unknown = [[entry << self._bits for entry in row] for row in inverse]
        # This many bits below its classical value, a variance is a zero that our rounding blurred.
        self._zero_bits = min(170, 2 * (self._bits - fit.basis.inverse_error()) - 20)
        if self._sandwich:
            of_residuals = bit_length(square // fit.df) + self._bits - 2 * fit.response.error - 20
            self._zero_bits = min(self._zero_bits, max(100, of_residuals))
            meat = self._fixed(self._sandwich.meat, -2 * fit.scaled.exponents[RESPONSE])
            self._meat = Meat(fit, meat, self._zero_bits)
            self._matrix = self._between_inverses(meat)
            self._clear_noise()
            if self._sandwich.lone and square:
                self._unknown = self._between_inverses(self._fixed(self._sandwich.lone, 0))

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
        fit, errors, leverage = self._fit, [], self._leverage
        if self._uninformed or (leverage.within and (self._sandwich or not fit.df)):
            return [NAN for block in blocks for _ in block.labels]  # a level's effect has no error
        form: Callable[[Block], Column] = leverage
        factor = fit.residual / fit.df if fit.df else Ball(0)
        if self._sandwich:
            exponent = 2 * (fit.scaled.exponents[RESPONSE] - self._bits)
            form, factor = QuadraticForm(fit, self._matrix, exponent), Ball(1)
        for column in map(form, blocks):
            below = column.denominator * factor.denominator
            errors += [rounded_root(max(n, 0) * factor.middle, below) for n in column.integers]
        if self._unknown:
            unknown = QuadraticForm(fit, self._unknown, self._zero_bits - 2 * self._bits)
            excess = [n for b in blocks for n in added(unknown(b), leverage(b), -1).integers]
            errors = [NAN if over > 0 else error for error, over in zip(errors, excess)]
        return errors

    def wald(self, restrictions: Sequence[Combination], targets: Sequence[Number] = ()) -> float:
        """F = dᵀ (R V Rᵀ)⁻¹ d / q, for q independent restrictions that miss their targets by d."""
        pairs = [self._row(restriction) for restriction in restrictions]
        aims = [as_ball(target) * scale for target, (_, scale) in zip(targets, pairs)]
        fixed = [shifted_ratio(aim.middle, aim.denominator, self._bits) for aim in aims]
        return self._f(self._distance([row for row, _ in pairs], fixed), len(pairs))

    def gain_f(self, base: list[int], added: list[int]) -> float:
        """The robust test of some kept slots, if all the others but `base` are taken to be 0."""
        before, places = self._distance_from(base), self._fit.basis.places
        rest = sorted(set(self._fit.kept).difference(base, added))
        if before and rest and self._is_vast(before):  # subtracting would leave too few digits
            rows = [{places[slot]: 1} for slot in rest + added]
            return self._f(self._distance(rows, [], len(rest)), len(added))
        after = self._distance_from(base + added)
        if before is None or after is None:
            return NAN
        return self._f(before - after if before - after > before >> 110 else 0, len(added))

    def overall_f(self) -> float:
        """The robust test that the fitted values are constant or, if they can't be, are 0."""
        fit = self._fit
        found = self._distance_from([CONSTANT] * (fit.df_model < len(fit.kept)))
        return self._f(found if found is None or fit.within - fit.residual else 0, fit.df_model)

    def _f(self, distance: int | None, count: int) -> float:
        return NAN if distance is None else rounded_ratio(distance, count, -6 * self._bits)

    def _is_vast(self, distance: int) -> bool:
        return distance >> (6 * self._bits + 50) > 0

    def _distance_from(self, free: list[int]) -> int | None:
        """Of the coefficients, from any that would fit by the `free` columns alone."""
        fit, spanned = self._fit, [slot for slot in free if slot not in self._fit.basis.places]
        places = sorted(fit.basis.places[slot] for slot in set(fit.kept).difference(free))
        variances = [self._variances[k] for k in places]
        if fit.is_perfect or min(variances, default=0) < 0 or variances.count(0) > len(spanned):
            return None
        if spanned or len(free) < len(places):
            try:
                found = self._meat.distance(free)
                if not found or spanned or not self._is_vast(found):  # else V may be singular
                    return found and found * any(fit.response.coefficients[k] for k in places)
            except IndefiniteError:  # but V may be definite in the part that is tested
                if spanned:
                    return None
        return self._distance([{k: 1} for k in places], [])

    def _distance(self, rows: list[Row], targets: list[int], given: int = 0) -> int | None:
        """dᵀ (R V Rᵀ)⁻¹ d, less that of the first `given` rows, with six times the fit's bits."""
        response, bits = self._fit.response, 2 * self._bits
        if any(map(self._is_unknown, rows)):
            return None
        shifts = [(bits - bit_length(_form(self._classical, row, row))) // 2 for row in rows]
        classical, elimination = Elimination(bits), Elimination(bits)
        for i in range(len(rows)):
            if not _extend(classical, self._classical, rows, shifts, i, 0):
                return None
            floor = classical.pivots[i] >> self._zero_bits
            if self._sandwich and not _extend(elimination, self._matrix, rows, shifts, i, floor):
                return None  # singular, as with fewer clusters than restrictions

        misses = []
        for row, target, shift in zip(rows, targets or [0] * len(rows), shifts):
            miss = sum(factor * response.coefficients[k] for k, factor in row.items()) - target
            is_zero = abs(miss) <= sum(map(abs, row.values())) << (response.error + 2)
            misses.append(0 if is_zero else shifted_ratio(miss, 1, shift + self._bits))
        elimination = elimination if self._sandwich else classical
        steps = list(zip(elimination.project(misses, 0)[0], elimination.pivots))[given:]
        return sum(m * m * pivot for m, pivot in steps)

    @lazy
    def _leverage(self) -> Leverage:
        return Leverage(self._fit)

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
        if self._uninformed.intersection(row):
            return True
        if not self._unknown:
            return False
        size = _form(self._fit.basis.inverse, row, row) << self._bits
        return _form(self._unknown, row, row) > size >> self._zero_bits

    def _fixed(self, meat: Sums, exponent: int) -> Wide:
        kept, exponents = self._fit.kept, self._fit.scaled.exponents
        meat.grow(len(exponents))
        return [fixed_products(meat, s, kept, exponents, 2 * self._bits + exponent) for s in kept]

    def _between_inverses(self, middle: Wide) -> Wide:
        """By solves, which cost little where most columns are levels."""
        solve = self._fit.basis.elimination.solve
        rows = [solve(list(column)) for column in zip(*map(solve, middle))]
        return [row[:k] + [below[k] for below in rows[k:]] for k, row in enumerate(rows)]

    def _clear_noise(self) -> None:
        """A robust variance is zero if only our rounding, or the response's, informs it."""
        fit, matrix, unit = self._fit, self._matrix, 2 * self._fit.scaled.exponents[RESPONSE]
        for k, (row, inverse) in enumerate(zip(matrix, fit.basis.elimination.inverse_diagonal)):
            excess = row[k] - (self._classical[k][k] >> self._zero_bits)
            square = fit.scaled.ball(excess * fit.sums.count // inverse, 0, unit)
            if row[k] < -self._classical[k][k] >> self._zero_bits:
                self._uninformed.add(k)  # two-way clusters subtract, and can overshoot
            elif excess <= 0 or fit.is_rounding(square):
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
