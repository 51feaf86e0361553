"""F tests of some of a model's columns, from its sums and with no pass over the rows."""

from __future__ import annotations

import math
from collections.abc import Callable

from ..engine.ball import Ball
from ..engine.derived.covariance import Covariance
from ..engine.derived.sandwich import Sandwich
from ..engine.derived.submodels import Submodels, cost_of
from ..engine.fit import Fit
from ..engine.problem import Problem, settle
from ..model.fitted import Fitted
from ..model.results import TestResult, f_test, plain
from ..render.notes import note


class TermTest(TestResult):
    """An F test with the `sum_of_squares` that it rests on. A `wald` statistic replaces F."""

    def __init__(
        self, fitted: Fitted, fit: Fit, gain: Ball, df: int, wald: Callable[[], float] | None = None
    ) -> None:
        gain = Ball(0) if fit.is_perfect and fit.is_rounding(gain) else gain
        self.sum_of_squares = gain.rounded()
        statistic = wald() if wald else (gain * fit.df / (fit.residual * df)).rounded()
        reason = "the robust covariance is singular or undefined for these terms"
        if not df:
            reason = "the term adds nothing that the others don't already span"
        elif fit.is_perfect:
            reason = "the fit is perfect, so there is no scatter to compare with"
        notes = [note("undefined", f"F is undefined: {reason}.")] * math.isnan(statistic)
        test = f_test(statistic, (df, fitted.df_tests))
        super().__init__(statistic, test.p_value, test.df, notes)

    def to_dict(self) -> dict[str, object]:
        return {"sum_of_squares": plain(self.sum_of_squares), **super().to_dict()}


class TermTests:
    """Of a model, or of the same model in other columns, with their own problem and sandwich."""

    def __init__(self, fitted: Fitted, problem: Problem, sandwich: Sandwich | None) -> None:
        self._fitted, self._problem, self._sandwich = fitted, problem, sandwich
        self._submodels: dict[Fit, Submodels] = {}
        self._covariances: dict[Fit, Covariance] = {}

    def test(self, base: list[int], added: list[int]) -> TermTest:
        """Do the added columns matter, if only the base is there too? Robust if the model is."""

        def compute(fit: Fit) -> TermTest:
            if fit not in self._submodels:
                self._submodels[fit] = Submodels(self._problem, fit)
            gain, df = self._submodels[fit].gain(base, added)
            wald = (lambda: self._wald(fit, base, added)) if self._sandwich else None
            return TermTest(self._fitted, fit, gain, df, wald)

        return settle(self._problem, compute)  # type: ignore[no-any-return]

    def test_zero(self, restrictions: list[dict[int, int]]) -> TermTest:
        """Are these combinations, each of its own coefficients, all zero?"""
        fitted = self._fitted

        def compute(fit: Fit) -> TermTest:
            wald = (lambda: fitted.covariance(fit).wald(restrictions)) if self._sandwich else None
            return TermTest(fitted, fit, cost_of(fit, restrictions), len(restrictions), wald)

        return fitted.settle(compute)  # type: ignore[no-any-return]

    def _wald(self, fit: Fit, base: list[int], added: list[int]) -> float:
        if fit.aliases:  # then the order decides which columns stay
            fit = self._submodels[fit].fit(
                [*dict.fromkeys([*base, *added, *self._problem.columns])]
            )
        if fit is self._fitted.fit:
            self._covariances[fit] = self._fitted.covariance()
        if fit not in self._covariances:
            self._covariances[fit] = Covariance(fit, self._sandwich)
        base, added = (
            [slot for slot in each if slot in fit.basis.places] for each in (base, added)
        )
        return self._covariances[fit].gain_f(base, added)
