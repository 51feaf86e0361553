"""Fits to some of a model's columns, from its stored sums and with no pass over the rows."""

from __future__ import annotations

from fractions import Fraction

from ..arithmetic.rounding import rounded_ratio
from ..regression.block import RESPONSE
from ..regression.covariance import wald_f, wide_covariance
from ..regression.results import TestResult, f_test, plain
from ..regression.solution import MARGIN, solve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..regression.model import Model
    from ..regression.solution import Solution


class Submodels:
    """Sums of squares here are Fractions, in the solution's scaled unit."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.sums, self.design, self.sandwich = model.sums, model.design, model.sandwich
        self._solved: dict[tuple[tuple[int, ...], bool], Solution] = {}
        self._covariances: dict[Solution, list[list[int]]] = {}
        if model.options.method == "exact":
            self._solved[tuple(model.design.slots), False] = model.solution

    def solve(self, slots: Sequence[int], wide: bool = False) -> Solution:
        key = tuple(slots), wide
        if key not in self._solved:
            tolerance = self.model.options.tolerance
            self._solved[key] = solve(self.sums, self.design, slots, tolerance, wide)
        return self._solved[key]

    def gain(self, base: list[int], added: list[int]) -> tuple[Fraction, int]:
        """By how much some columns lower the residual sum of squares, and how many are new."""
        full = self.solve(self.design.slots)
        one = 1 << full.bits
        if not full.aliases and len(added) == 1:  # the full solution holds the answer already
            k = full.slots.index(added[0])
            if len(base) + 1 == len(full.slots):
                return Fraction(full.coefficients[k] ** 2, full.variances[k] * one), 1
            multiplier = full.multipliers[k]
            is_clear = multiplier.bit_length() > 2 * full.inverse_error + MARGIN
            if is_clear and set(base) == set(full.slots[:k]):
                return Fraction(multiplier**2 * full.elimination.pivots[k], one**3), 1
        return improvement(
            lambda wide: self.solve(base, wide), lambda wide: self.solve(base + added, wide)
        )

    def test(self, base: list[int], added: list[int]) -> TermTest:
        """Do the added columns matter, if only the base is there too? Robust if the model is."""
        gain, df = self.gain(base, added)
        result = TermTest(self.model, gain, df)
        if self.sandwich:
            rest = [slot for slot in self.design.slots if slot not in {*base, *added}]
            solution = self.solve(self.design.slots)
            if solution.aliases:  # then the order decides which columns stay
                solution = self.solve(base + added + rest)
            if solution not in self._covariances:
                self._covariances[solution] = wide_covariance(self.model, solution, self.sandwich)
            given, tested = (
                [{k: 1} for k, s in enumerate(solution.slots) if s in each]
                for each in (rest, added)
            )
            result.take(
                wald_f(
                    self.model,
                    solution,
                    self._covariances[solution],
                    given + tested,
                    given=len(given),
                )
            )
        return result


def improvement(
    smaller: Callable[[bool], Solution], larger: Callable[[bool], Solution]
) -> tuple[Fraction, int]:
    """The difference of two residual sums of squares, solved again wider if they nearly cancel."""
    for wide in (False, True):
        before, after = smaller(wide), larger(wide)
        df = len(after.slots) - len(before.slots)
        gain = Fraction(before.residual, 1 << before.bits) - Fraction(
            after.residual, 1 << after.bits
        )
        error = sum(Fraction(4 << each.square_error, 1 << each.bits) for each in (before, after))
        if not df or gain > error * 2**MARGIN:
            break
    return gain if df and gain > error else Fraction(0), df


class TermTest(TestResult):
    """An F test with the `sum_of_squares` that it rests on."""

    def __init__(self, model: Model, gain: Fraction, df: int) -> None:
        solution, numerator, denominator = model.solution, gain.numerator, gain.denominator
        self.sum_of_squares = rounded_ratio(
            numerator, denominator, 2 * solution.exponents[RESPONSE]
        )
        self.df = df, model.df_tests
        self._is_perfect = solution.is_perfect
        self.take(
            rounded_ratio(
                numerator * model.df_residual, denominator * df * solution.residual, solution.bits
            )
        )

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
