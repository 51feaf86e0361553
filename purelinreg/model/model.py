"""A fitted model. Every figure is computed on first use, from wide integers, and rounded once.

What most fits never need is imported on demand, to start fast and to fit a board's heap.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from ..arithmetic.rounding import rounded_ratio, rounded_root
from ..arithmetic.runtime import NAN, bit_length, isqrt, require_full_python
from ..distributions.student_t import StudentT
from ..engine.block import RESPONSE
from ..engine.solution import MARGIN, Solution, round_off, solve
from ..engine.sums import LOG_BITS
from ..errors import DataError
from ..hints import Any
from .options import check_level
from .results import ByName, TestResult, f_test, lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..engine.block import Block
    from ..engine.covariance import Covariance
    from ..engine.residuals import Shape
    from ..engine.robust import Sandwich
    from ..engine.sums import Sums
    from ..linalg.vector import Vector
    from ..render.document import Document
    from .design import Design, Intake, Range
    from .methods import Estimates
    from .named_matrix import NamedMatrix
    from .options import Options
    from .prediction import Intervals, Predictions

_latest_t = [StudentT(1)]


def _student_t(df: int) -> StudentT:
    """Fits in a loop mostly share their degrees of freedom, and so the work of setting t up."""
    t = _latest_t[0]
    if t.df != df:
        t = _latest_t[0] = StudentT(df)
    return t


class Model:
    """Made by `fit`, `fit_formula`, `Accumulator.fit`, `rolling` or `load`. Read-only.

    What is undefined is `nan`, and `notes` says why.
    """

    def __init__(
        self,
        sums: Sums,
        design: Design,
        options: Options,
        intake: Intake,
        rows: Iterable[Block] | None = None,
        known: dict[str, Any] | None = None,
    ) -> None:
        self.sums, self.design, self.options, self.intake = sums, design, options, intake
        self._rows = rows
        self._cache = known or {}  # a saved model brings what it can no longer compute

    # The terms

    @property
    def names(self) -> list[str]:
        return self.design.names[:]

    @property
    def aliased(self) -> list[str]:
        """The terms that depend on earlier ones. Their values are `nan`."""
        aliases = self.solution.aliases
        return [name for name, slot in zip(self.names, self.design.slots) if slot in aliases]

    @property
    def notes(self) -> list[str]:
        """What was left out or guessed, what is undefined and why, and what deserves a look."""
        return self._notes[:]

    @lazy
    def coefficients(self) -> ByName:
        return self._by_term(self.estimates.coefficients)

    @lazy
    def standard_errors(self) -> ByName:
        return self._by_term(self._errors)

    @lazy
    def t_statistics(self) -> ByName:
        return self._by_term(self.estimates.coefficients, over=self._errors)

    @lazy
    def p_values(self) -> ByName:
        """Two-sided, for the hypothesis that the coefficient is zero."""
        tail = _student_t(self.df_tests or 1).sf
        return ByName(self.design.names, [2 * tail(abs(t)) for t in self.t_statistics])

    def confidence_intervals(self, level: float = 0.95) -> ByName:
        """(low, high) for each coefficient."""
        t = self.critical_value(level)
        pairs = zip(self.coefficients, self.standard_errors)
        return ByName(self.design.names, [(b - t * error, b + t * error) for b, error in pairs])

    @lazy
    def covariance(self) -> NamedMatrix:
        """Of the coefficients. Indexed by position or by name."""
        from .named_matrix import rounded_covariance

        return rounded_covariance(self)

    # The fit as a whole

    @property
    def n_observations(self) -> int:
        return self.sums.count

    @property
    def df_model(self) -> int:
        return len(self.solution.slots) - self.solution.has_constant

    @property
    def df_residual(self) -> int:
        return self.sums.count - len(self.solution.slots)

    @property
    def total_sum_of_squares(self) -> float:
        """About the mean if the columns span the constant, and otherwise about zero."""
        return rounded_ratio(self.solution.total, 1, self.solution.square_exponent)

    @property
    def explained_sum_of_squares(self) -> float:
        return rounded_ratio(self.estimates.explained, 1, self.solution.square_exponent)

    @property
    def residual_sum_of_squares(self) -> float:
        return rounded_ratio(self.estimates.residual, 1, self.solution.square_exponent)

    @property
    def residual_standard_error(self) -> float:
        return rounded_root(
            self.estimates.residual, self.df_residual, self.solution.square_exponent
        )

    @property
    def r_squared(self) -> float:
        return rounded_ratio(self.estimates.explained, self.solution.total)

    @property
    def adjusted_r_squared(self) -> float:
        solution, found, df = self.solution, self.estimates, self.df_residual
        excess = found.explained * df - found.residual * self.df_model
        error = solution.square_error + bit_length(self.sums.count) + 2
        cancels = self.df_model and bit_length(excess) <= error + MARGIN
        if cancels and found is solution and not solution.is_wide:
            return self.widened().adjusted_r_squared  # F is next to 1, so the two cancel
        return rounded_ratio(round_off(excess, error), solution.total * df)

    @property
    def f_statistic(self) -> float:
        """For the hypothesis that no predictor matters, with the model's own covariance."""
        return self._f_test.statistic

    @property
    def f_p_value(self) -> float:
        return self._f_test.p_value

    @property
    def log_likelihood(self) -> float:
        residual, n = self.estimates.residual, self.sums.count
        if not residual:
            return NAN
        shift = bit_length(residual)  # split off, since the sum may be beyond a float's range
        log_variance = math.log(rounded_ratio(residual, n, -shift))
        log_variance += (shift + self.solution.square_exponent) * math.log(2)
        log_weights = rounded_ratio(self.sums.log_weights, 1, -LOG_BITS)
        return (log_weights - n * (math.log(2 * math.pi) + log_variance + 1)) / 2

    @property
    def aic(self) -> float:
        return 2 * len(self.solution.slots) - 2 * self.log_likelihood

    @property
    def bic(self) -> float:
        return math.log(self.sums.count or 1) * len(self.solution.slots) - 2 * self.log_likelihood

    @lazy
    def condition_number(self) -> float:
        """X's largest singular value over its smallest, to at least 4 digits."""
        from ..engine.condition import condition_number

        return condition_number(self.solution)

    # The residuals

    @lazy
    def residuals(self) -> Vector:
        from ..engine.residuals import residual_vector

        return residual_vector(self)

    @lazy
    def fitted_values(self) -> Vector:
        from ..engine.residuals import fitted_vector

        return fitted_vector(self)

    @property
    def durbin_watson(self) -> float:
        return self.residual_shape.durbin_watson

    @property
    def skewness(self) -> float:
        return self.residual_shape.skewness

    @property
    def kurtosis(self) -> float:
        """3 for normal residuals."""
        return self.residual_shape.kurtosis

    @property
    def jarque_bera(self) -> TestResult:
        return self.residual_shape.jarque_bera()

    @property
    def omnibus(self) -> TestResult:
        return self.residual_shape.omnibus()

    # New rows

    def predict(self, new: Any, original_scale: bool = False) -> Predictions:
        """The fitted mean for each new row; the result's `notes` tell of extrapolation.

        With `original_scale`, a model of log(y) gives y itself: its median, not its mean.
        """
        from .prediction import Forecast

        return Forecast(self, new, original_scale).predictions()

    def mean_intervals(
        self, new: Any, level: float = 0.95, original_scale: bool = False
    ) -> Intervals:
        """(low, high) for the average response at each new row."""
        from .prediction import Forecast

        return Forecast(self, new, original_scale).intervals(level, observation=False)

    def prediction_intervals(
        self, new: Any, level: float = 0.95, weights: Any = None, original_scale: bool = False
    ) -> Intervals:
        """(low, high) for one new observation at each row. A weighted model needs its weight."""
        from .prediction import Forecast

        return Forecast(self, new, original_scale, weights).intervals(level, observation=True)

    # Output

    def summary(self, level: float = 0.95) -> Document:
        """`str()` of it is the text table; it also has `markdown()`, `latex()` and `html()`."""
        from .summary import summarise

        return summarise(self, level)

    def to_dict(self, level: float = 0.95) -> dict[str, Any]:
        """Every figure but the per-row ones, ready for JSON."""
        from .summary import figures

        return figures(self, level)

    def save(self, path: Any) -> None:
        """Write JSON that `load` reads back. It holds the sums, not the rows."""
        require_full_python("save")
        from .storage import save

        save(self, path)

    def __repr__(self) -> str:
        return f"<Model of {self.design.response} on {self.sums.count} rows: {self.coefficients}>"

    def _repr_html_(self) -> str:
        return self.summary().html()

    # What the analyses build on

    @lazy
    def solution(self) -> Solution:
        return solve(self.sums, self.design, self.design.slots, self.options.tolerance)

    @property
    def estimates(self) -> Solution | Estimates:
        """What the chosen method found. All that is computed row by row uses the exact solution."""
        return self._textbook_estimates if self.options.method != "exact" else self.solution

    def widened(self) -> Model:
        """The same model, solved to many more bits, for where even wide results cancel."""
        wide = solve(self.sums, self.design, self.design.slots, self.options.tolerance, True)
        known = {"solution": wide}
        return Model(self.sums, self.design, self.options, self.intake, self._rows, known)

    @lazy
    def sandwich(self) -> Sandwich | None:
        """Robust covariance, if it was asked for."""
        if not (self.options.robust or self.options.clustered):
            return None
        from ..engine.robust import make_sandwich

        return make_sandwich(self)

    @lazy
    def variances(self) -> list[int]:
        """Of the solution's coefficients, at twice its bits; -1 where undefined."""
        if self.sandwich:
            return self.wide_covariance.variances()
        residual, df = self.estimates.residual, self.df_residual
        return [residual * entry // df if df else -1 for entry in self.estimates.variances]

    @lazy
    def wide_covariance(self) -> Covariance:
        from ..engine.covariance import Covariance

        return Covariance(self, self.solution, self.sandwich)

    @lazy
    def residual_shape(self) -> Shape:
        from ..engine.residuals import residual_shape

        return residual_shape(self)

    @lazy
    def ranges(self) -> dict[str, Range]:
        return self.design.ranges(self._rows or ())

    @property
    def has_residual_shape(self) -> bool:
        return self.has_rows or "residual_shape" in self._cache

    @property
    def df_tests(self) -> int:
        """The degrees of freedom of t and of F's denominator."""
        return self.sandwich.df if self.sandwich else self.df_residual

    @property
    def has_rows(self) -> bool:
        return self._rows is not None

    def blocks(self) -> Iterable[Block]:
        if self._rows is None:
            raise DataError(
                "this needs the residuals, but the model holds only sums and no rows: "
                "it was streamed, accumulated or loaded"
            )
        return self._rows

    def critical_value(self, level: float) -> float:
        tail = check_level(level)
        return _student_t(self.df_tests).isf(tail) if self.df_tests else NAN

    @lazy
    def _notes(self) -> list[str]:
        from .notes import collect_notes

        return collect_notes(self)

    @lazy
    def _f_test(self) -> TestResult:
        found, df = self.estimates, (self.df_model, self.df_tests)
        if self.sandwich:
            from ..engine.covariance import robust_f

            return f_test(robust_f(self), df)
        return f_test(rounded_ratio(found.explained * df[1], found.residual * df[0]), df)

    @lazy
    def _errors(self) -> list[int | None]:
        return [None if variance < 0 else isqrt(variance) for variance in self.variances]

    @lazy
    def _textbook_estimates(self) -> Estimates:
        from .methods import solve_by_textbook

        return solve_by_textbook(self)

    def _by_term(self, values: Sequence[int | None], over: Sequence[int | None] = ()) -> ByName:
        """Wide values, in the coefficients' units or over others, as floats in the terms' order."""
        solution, design = self.solution, self.design
        exponents, unit = solution.exponents, solution.exponents[RESPONSE] - solution.bits
        floats = [NAN] * len(exponents)
        for k, slot in enumerate(solution.slots):
            value = values[k]
            if value is not None and over:
                floats[slot] = rounded_ratio(value, over[k] or 0)
            elif value is not None:
                floats[slot] = rounded_ratio(value, 1, unit - exponents[slot])
        return ByName(design.names, [floats[slot] for slot in design.slots])
