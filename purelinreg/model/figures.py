"""A model's figures. Each is computed on first use, from exact sums, and rounded once."""

from __future__ import annotations

import math
from collections.abc import Callable

from ..arithmetic.rounding import around
from ..arithmetic.runtime import NAN
from ..checks import require
from ..distributions.student_t import StudentT
from ..engine.ball import Ball
from ..engine.fit import Fit
from ..engine.sums import LOG_UNIT
from ..hints import TYPE_CHECKING, Any, lazy
from .fitted import Fitted
from .results import ByName, TestResult, f_test

if TYPE_CHECKING:
    from ..linalg.matrix import Vector
    from .named_matrix import NamedMatrix
    from .shape import Shape


def inside(model: Any, name: str = "model") -> Fitted:
    """What the analyses build on."""
    require(isinstance(model, Figures), name, "a fitted Model", model)
    return model._fitted  # type: ignore[no-any-return]


class Figures:
    """The numbers of a Model. What is undefined is `nan`."""

    def __init__(self, fitted: Fitted) -> None:
        self._fitted = fitted

    # The terms

    @property
    def names(self) -> list[str]:
        """Of the coefficients."""
        return self._fitted.design.names[:]

    @property
    def aliased(self) -> list[str]:
        """The terms that depend on earlier ones. Their values are `nan`."""
        design, aliases = self._fitted.design, self._fitted.fit.aliases
        return [name for name, slot in zip(design.names, design.slots) if slot in aliases]

    @property
    def coefficients(self) -> ByName:
        """The b that makes the weighted sum of squared residuals smallest."""
        return self._by_term(self._fitted.estimates[0])

    @property
    def standard_errors(self) -> ByName:
        """Classical or robust, as the fit asked."""
        return self._by_term(self._fitted.estimates[1])

    @property
    def t_statistics(self) -> ByName:
        """Each coefficient over its standard error."""
        return self._by_term(self._fitted.estimates[2])

    @property
    def p_values(self) -> ByName:
        """Two-sided, for the hypothesis that the coefficient is zero."""
        return self._p_values

    def confidence_intervals(self, level: float = 0.95) -> ByName:
        """(low, high) for each coefficient."""
        t, (values, errors, _) = self._fitted.critical_value(level), self._fitted.estimates
        return self._by_term([around(b, t * error) for b, error in zip(values, errors)])

    @property
    def covariance(self) -> NamedMatrix:
        """Of the coefficients. Indexed by position or by name."""
        return self._covariance

    @property
    def effects(self) -> dict[str, dict[str, float]]:
        """Of each absorbed category's levels. The first category's include the constant."""
        return self._effects

    # The fit as a whole

    @property
    def n_observations(self) -> int:
        """The rows that were used."""
        return self._fitted.sums.count

    @property
    def df_model(self) -> int:
        """The coefficients that were estimated, less the constant. Absorbed levels don't count."""
        return self._fitted.fit.df_model

    @property
    def df_residual(self) -> int:
        """The rows, less the coefficients that were estimated."""
        return self._fitted.fit.df

    @property
    def total_sum_of_squares(self) -> float:
        """About the mean if the columns span the constant, and otherwise about zero."""
        return self._fitted.fit.total.rounded()

    @property
    def explained_sum_of_squares(self) -> float:
        """The total less the residual sum of squares."""
        return self._of_squares(lambda explained, residual: explained)

    @property
    def residual_sum_of_squares(self) -> float:
        """Σ w·e²."""
        return self._of_squares(lambda explained, residual: residual)

    @property
    def residual_standard_error(self) -> float:
        """s, the root of the residual sum of squares over its degrees of freedom."""
        return self._of_squares(lambda explained, residual: residual / self.df_residual, root=True)

    @property
    def r_squared(self) -> float:
        """The share of the total sum of squares that is explained."""
        return self._of_squares(lambda explained, residual: explained / self._fitted.fit.total)

    @property
    def adjusted_r_squared(self) -> float:
        """R², less what k predictors would explain by chance: k times s², over the total."""
        fit = self._fitted.fit
        k, df, total = fit.rank - fit.has_constant, fit.df, fit.total
        return self._of_squares(lambda explained, residual: (explained - residual * k / df) / total)

    @property
    def within_r_squared(self) -> float:
        """The share that is explained of what absorbed categories leave."""
        return self._within(lambda explained, residual: explained / (explained + residual))

    @property
    def f_statistic(self) -> float:
        """For the hypothesis that no predictor matters, with the model's own covariance."""
        return self._f_test.statistic

    @property
    def f_p_value(self) -> float:
        """The p-value of `f_statistic`."""
        return self._f_test.p_value

    @property
    def log_likelihood(self) -> float:
        """For normal errors, at the fit."""
        fitted, n = self._fitted, self.n_observations
        residual = (fitted.textbook or fitted.fit).residual
        if not residual:
            return NAN
        log_weights = Ball(fitted.sums.log_weights, 0, LOG_UNIT).rounded()
        return (log_weights - n * (math.log(2 * math.pi) + (residual / n).log() + 1)) / 2

    @property
    def aic(self) -> float:
        """Akaike's criterion, which counts the coefficients but not σ."""
        return 2 * self._fitted.fit.rank - 2 * self.log_likelihood

    @property
    def bic(self) -> float:
        """Schwarz's criterion, likewise."""
        return math.log(self.n_observations or 1) * self._fitted.fit.rank - 2 * self.log_likelihood

    @property
    def condition_number(self) -> float:
        """X's largest singular value over its smallest, to at least 4 digits."""
        return self._condition_number

    # The residuals

    @property
    def rows(self) -> list[Any]:
        """Those that were used, as messages name them."""
        name = self._fitted.intake.name
        return [name(label) for block in self._fitted.blocks() for label in block.labels]

    @property
    def used(self) -> list[bool]:
        """For each row that was given, whether it was used."""
        labels = {label for block in self._fitted.blocks() for label in block.labels}
        return [label in labels for label in sorted([*labels, *self._fitted.intake.left_out])]

    @property
    def residuals(self) -> Vector:
        """y less the fitted value, for each row that was used."""
        return self._residuals

    @property
    def fitted_values(self) -> Vector:
        """x·b, with any offset, for each row that was used."""
        return self._fitted_values

    @property
    def durbin_watson(self) -> float:
        """2 if neighbouring residuals are unrelated, and less the more alike they are."""
        return self._shape().durbin_watson

    @property
    def skewness(self) -> float:
        """0 for normal residuals."""
        return self._shape().skewness

    @property
    def kurtosis(self) -> float:
        """3 for normal residuals."""
        return self._shape().kurtosis

    @property
    def jarque_bera(self) -> TestResult:
        """A test of normal residuals, for large samples."""
        return self._shape().jarque_bera()

    @property
    def omnibus(self) -> TestResult:
        """D'Agostino's test of normal residuals. It needs 8 rows."""
        return self._shape().omnibus()

    @lazy
    def _p_values(self) -> ByName:
        tail = StudentT(self._fitted.df_tests or 1).sf
        return ByName(self._fitted.design.names, [2 * tail(abs(t)) for t in self.t_statistics])

    @lazy
    def _effects(self) -> dict[str, dict[str, float]]:
        return self._fitted.design.effects(self._fitted.mean)

    @lazy
    def _covariance(self) -> NamedMatrix:
        from .named_matrix import NamedMatrix

        fitted, slots = self._fitted, self._fitted.design.slots
        rows = fitted.settle(lambda fit: fitted.covariance(fit).entries(slots))
        return NamedMatrix(rows, self.names)

    @lazy
    def _f_test(self) -> TestResult:
        k, df = self.df_model, self._fitted.df_tests
        if self._fitted.robust:
            return f_test(
                self._fitted.settle(lambda fit: self._fitted.covariance(fit).overall_f()), (k, df)
            )
        f = self._within(lambda explained, residual: explained * df / (residual * k))
        return f_test(f, (k, df))

    @lazy
    def _condition_number(self) -> float:
        from ..engine.derived.condition import condition_number

        return condition_number(self._fitted.fit)

    @lazy
    def _residuals(self) -> Vector:
        from ..linalg.matrix import Vector

        return Vector([e for rows in self._fitted.residuals() for e in rows.residuals.floats()])

    @lazy
    def _fitted_values(self) -> Vector:
        from ..linalg.matrix import Vector

        return Vector(self._fitted.residuals().fitted_values())

    def _shape(self) -> Shape:
        shape = self._fitted.shape
        if not shape:
            self._fitted.blocks()  # which says why there is none
        assert shape
        return shape

    def _of_squares(self, formula: Callable[[Ball, Ball], Ball], root: bool = False) -> float:
        """A formula in the explained and residual sums of squares, rounded once."""

        def compute(fit: Fit) -> float:
            found = self._fitted.textbook or fit
            return formula(found.explained, found.residual).rounded(root)

        return self._fitted.settle(compute)  # type: ignore[no-any-return]

    def _within(self, formula: Callable[[Ball, Ball], Ball]) -> float:
        """The same, but what absorbed categories explain does not count."""

        def compute(fit: Fit) -> float:
            explained = fit.within - fit.residual if fit.kept else Ball(0)
            return formula(explained, fit.residual).rounded()

        fitted = self._fitted
        return float(fitted.settle(compute) if fitted.sums.groups else self._of_squares(formula))

    def _by_term(self, by_slot: list[Any]) -> ByName:
        design = self._fitted.design
        return ByName(design.names, [by_slot[slot] for slot in design.slots])
