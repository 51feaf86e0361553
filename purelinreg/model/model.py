"""A fitted model: its figures, and the notes, predictions and output that are made from them."""

from __future__ import annotations

from ..arithmetic.runtime import require_full_python
from ..errors import counted
from ..hints import TYPE_CHECKING, Any
from .figures import Figures
from .results import as_frame

if TYPE_CHECKING:
    from ..render.document import Document
    from .prediction import Forecast, Intervals, Predictions


class Model(Figures):
    """Made by `fit`, `fit_formula`, `Accumulator.fit`, `rolling` or `load`. Read-only.

    What is undefined is `nan`, and `notes` says why.
    """

    @property
    def notes(self) -> list[str]:
        """What was left out or guessed, what is undefined and why, and what deserves a look."""
        from .remarks.notes import collect_notes

        if self._fitted.notes is None:
            self._fitted.notes = collect_notes(self)
        return self._fitted.notes[:]

    def predict(self, new: Any, original_scale: bool = False) -> Predictions:
        """The fitted mean for each new row; the result's `notes` tell of extrapolation.

        With `original_scale`, a model of log(y) gives y itself: its median, not its mean.
        """
        from .prediction import predict_one

        quick = predict_one(self._fitted, new) if original_scale is False else None
        return quick or self._forecast(new, original_scale).predictions()

    def mean_intervals(
        self, new: Any, level: float = 0.95, original_scale: bool = False
    ) -> Intervals:
        """(low, high) for the average response at each new row."""
        return self._forecast(new, original_scale).intervals(level, observation=False)

    def prediction_intervals(
        self, new: Any, level: float = 0.95, weights: Any = None, original_scale: bool = False
    ) -> Intervals:
        """(low, high) for one new observation at each row. A weighted model needs its weight."""
        return self._forecast(new, original_scale, weights).intervals(level, observation=True)

    def summary(self, level: float = 0.95) -> Document:
        """`str()` of it is the text table; it also has `markdown()`, `latex()` and `html()`."""
        from .summary import summarise

        return summarise(self, self.notes, level)

    def to_dict(self, level: float = 0.95) -> dict[str, Any]:
        """Every figure but the per-row ones, ready for JSON."""
        from .summary import figures

        return figures(self, level)

    def to_columns(self, level: float = 0.95) -> dict[str, list[Any]]:
        """The summary's table of coefficients, for a data frame."""
        keys = "coefficient", "standard_error", "t_statistic", "p_value", "interval"
        figures = self.coefficients, self.standard_errors, self.t_statistics, self.p_values
        rows = zip(*figures, self.confidence_intervals(level))
        return as_frame([dict(zip(keys, row)) for row in rows], self.names)

    def save(self, path: Any) -> None:
        """Write JSON that `load` reads back. It holds the sums, not the rows."""
        require_full_python("save")
        from .saving.models import save

        save(self._fitted, self.notes, path)

    def __repr__(self) -> str:
        response = repr(self._fitted.design.response)[1:-1]
        return (
            f"<Model of {response} on {counted(self.n_observations, 'row')}: {self.coefficients}>"
        )

    def _repr_html_(self) -> str:
        return self.summary().html()

    def _forecast(self, new: Any, original_scale: bool, weights: Any = None) -> Forecast:
        from .prediction import Forecast

        return Forecast(self._fitted, new, original_scale, weights)
