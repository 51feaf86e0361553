"""What stands behind a Model: its data, and the engine's results as its options choose them.

What most fits never need is imported on demand, to start fast and to fit a board's heap.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..arithmetic.runtime import NAN
from ..checks import tail_of
from ..distributions.student_t import StudentT
from ..engine.block import Block
from ..engine.census import Census
from ..engine.fit import Estimates, Fit
from ..engine.noise import Noise
from ..engine.problem import Problem, settle
from ..engine.sums import Sums
from ..errors import DataError
from ..hints import TYPE_CHECKING, Any, lazy
from .design import Design, Ranges
from .inputs.intake import Intake
from .options import Options

if TYPE_CHECKING:
    from ..engine.derived.covariance import Covariance
    from ..engine.derived.linear import LinearForm
    from ..engine.derived.residuals import Residuals
    from .methods import TextbookFit
    from .robust import Robust
    from .shape import Shape


class Fitted:
    """A saved model has no `rows`, and sets the lazy attributes that came from them."""

    notes: list[str] | None = None
    spread: Any = None  # a `map` that uses several cores

    def __init__(
        self,
        sums: Sums,
        design: Design,
        options: Options,
        intake: Intake,
        rows: Iterable[Block] | None = None,
        census: Census | None = None,
    ) -> None:
        self.sums, self.design, self.options, self.intake = sums, design, options, intake
        self.rows, sums.hidden = rows, design.hidden
        noise = Noise(options.tolerance, design.origins, rows, census)
        self.problem = Problem(sums, design.slots, noise, design.levels)
        self._residuals: dict[Fit, Residuals] = {}
        self._covariances: dict[Fit, Covariance] = {}

    @property
    def fit(self) -> Fit:
        return self.problem.fit

    def settle(self, compute: Callable[[Fit], Any]) -> Any:
        return settle(self.problem, compute)

    def blocks(self) -> Iterable[Block]:
        if self.rows is None:
            raise DataError(
                "this needs the residuals, but the model holds only sums and no rows: "
                "it was streamed, accumulated or loaded"
            )
        return self.rows

    def residuals(self, fit: Fit | None = None) -> Residuals:
        from ..engine.derived.residuals import Residuals

        fit = fit or self.fit
        if fit not in self._residuals:
            self._residuals[fit] = Residuals(fit, self.blocks(), self.spread)
        return self._residuals[fit]

    def covariance(self, fit: Fit | None = None) -> Covariance:
        from ..engine.derived.covariance import Covariance

        fit = fit or self.fit
        if fit not in self._covariances:
            self._covariances[fit] = Covariance(fit, self.robust.sandwich if self.robust else None)
        return self._covariances[fit]

    @lazy
    def mean(self) -> LinearForm:
        """x·b, for any row."""
        from ..engine.derived.linear import nearest_form

        return nearest_form(self.fit.response)

    @lazy
    def robust(self) -> Robust | None:
        if not (self.options.robust or self.options.clustered):
            return None
        from .robust import robust_errors

        return self.settle(  # type: ignore[no-any-return]
            lambda fit: robust_errors(self.residuals(fit), self.options, self.design)
        )

    @lazy
    def textbook(self) -> TextbookFit | None:
        """What a textbook method found. All that goes row by row still uses the exact fit."""
        if self.options.method == "exact":
            return None
        from .methods import solve_by_textbook

        return solve_by_textbook(self.options.method, self.fit, self.blocks())

    @lazy
    def estimates(self) -> Estimates:
        if self.textbook:
            return self.textbook.estimates(self.covariance() if self.robust else None)
        return self.covariance().estimates() if self.robust else self.fit.estimates()

    @lazy
    def shape(self) -> Shape | None:
        """Of the residuals, if there are or were rows."""
        from .shape import shape_of

        return None if self.rows is None else shape_of(self.residuals())

    @lazy
    def ranges(self) -> Ranges:
        return self.design.ranges(self.rows or ())

    @property
    def df_tests(self) -> int:
        """The degrees of freedom of t and of F's denominator."""
        return self.robust.df if self.robust else self.fit.df

    def critical_value(self, level: float) -> float:
        tail = tail_of(level)
        return StudentT(self.df_tests).isf(tail) if self.df_tests else NAN
