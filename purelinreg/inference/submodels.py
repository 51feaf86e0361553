"""Fits to some of a model's columns, from its stored sums and with no pass over the rows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction

from ..arithmetic.rounding import rounded_ratio
from ..engine.block import RESPONSE
from ..engine.covariance import Covariance
from ..engine.solution import MARGIN, Solution, solve
from ..model.model import Model
from ..model.results import TestResult, f_test, plain


class Submodels:
    """Sums of squares here are Fractions, in the solution's scaled unit."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.sums, self.design, self.sandwich = model.sums, model.design, model.sandwich
        self._solved = {(tuple(self.pruned(model.design.slots)), False): model.solution}
        self._covariances: dict[Solution, Covariance] = {}

    def solve(self, slots: Sequence[int], wide: bool = False) -> Solution:
        key = tuple(self.pruned(slots)), wide
        if key not in self._solved:
            tolerance = self.model.options.tolerance
            self._solved[key] = solve(self.sums, self.design, key[0], tolerance, wide)
        return self._solved[key]

    def pruned(self, slots: Sequence[int]) -> list[int]:
        """Without the columns that are known to depend on earlier ones: finding that is slow."""
        aliases = self.model.solution.aliases
        kept: list[int] = []
        for slot in slots:
            if slot not in aliases or not set(aliases[slot].needed) <= set(kept):
                kept.append(slot)
        return kept

    def gain(self, base: list[int], added: list[int]) -> tuple[Fraction, int]:
        """By how much some columns lower the residual sum of squares, and how many are new."""
        full, base = self.solve(self.design.slots), self.pruned(base)
        one, both = 1 << full.bits, self.pruned(base + added)
        if len(both) == len(base) + 1 and set(both) <= set(full.slots):
            k = full.slots.index(both[-1])  # the full solution may hold the answer already
            if len(both) == len(full.slots):
                return Fraction(full.coefficients[k] ** 2, full.variances[k] * one), 1
            multiplier = full.multipliers[k]
            is_clear = multiplier.bit_length() > 2 * full.inverse_error + MARGIN
            if is_clear and set(base) == set(full.slots[:k]):
                return Fraction(multiplier**2 * full.elimination.pivots[k], one**3), 1
        return improvement(lambda wide: self.solve(base, wide), lambda wide: self.solve(both, wide))

    def test(self, base: list[int], added: list[int]) -> TermTest:
        """Do the added columns matter, if only the base is there too? Robust if the model is."""
        result = TermTest(self.model, *self.gain(base, added))
        if self.sandwich:
            rest = [slot for slot in self.design.slots if slot not in {*base, *added}]
            # With aliases, the order decides which columns stay.
            solution = self.solve(base + added + rest if self.model.aliased else self.design.slots)
            if solution not in self._covariances:
                self._covariances[solution] = Covariance(self.model, solution, self.sandwich)
            places = list(enumerate(solution.slots))
            given, tested = ([{k: 1} for k, s in places if s in each] for each in (rest, added))
            result.take(self._covariances[solution].wald_f(given + tested, given=len(given)))
        return result


def improvement(
    smaller: Callable[[bool], Solution], larger: Callable[[bool], Solution]
) -> tuple[Fraction, int]:
    """The difference of two residual sums of squares, solved again wider if they nearly cancel."""
    for wide in (False, True):
        before, after = smaller(wide), larger(wide)
        df = len(after.slots) - len(before.slots)
        larger_rss, smaller_rss = (Fraction(s.residual, 1 << s.bits) for s in (before, after))
        gain = larger_rss - smaller_rss
        error = sum(Fraction(4 << each.square_error, 1 << each.bits) for each in (before, after))
        if not df or gain > error * 2**MARGIN:
            break
    return gain if df and gain > error else Fraction(0), df


class TermTest(TestResult):
    """An F test with the `sum_of_squares` that it rests on."""

    def __init__(self, model: Model, gain: Fraction, df: int) -> None:
        solution = model.solution
        is_noise = solution.is_perfect and gain * 2**solution.bits <= solution.noise[RESPONSE]
        numerator, denominator = (0, 1) if is_noise else gain.as_integer_ratio()
        exponent = solution.square_exponent + solution.bits
        self.sum_of_squares = rounded_ratio(numerator, denominator, exponent)
        self.df = df, model.df_tests
        self._is_perfect = solution.is_perfect
        top, bottom = numerator * model.df_residual, denominator * df * solution.residual
        self.take(rounded_ratio(top, bottom, solution.bits))

    def take(self, statistic: float) -> None:
        reason = "the robust covariance is singular or undefined for these terms"
        if not self.df[0]:
            reason = "the term adds nothing that the others don't already span"
        elif self._is_perfect:
            reason = "the fit is perfect, so there is no scatter to compare with"
        notes = [f"F is undefined: {reason}."] if statistic != statistic else []
        super().__init__(statistic, f_test(statistic, self.df).p_value, self.df, notes)

    def to_dict(self) -> dict[str, object]:
        return {"sum_of_squares": plain(self.sum_of_squares), **super().to_dict()}
