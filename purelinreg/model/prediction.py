"""Predictions for new rows, and intervals around them.

The fitted mean x·b has variance xᵀVx. A new observation scatters about that mean by s²/w as well.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

from ..arithmetic.rounding import around
from ..arithmetic.runtime import INFINITY, NAN, hypot
from ..checks import flag
from ..errors import DataError
from ..hints import Any, lazy
from ..linalg.matrix import Vector
from ..render.notes import note
from .design import Ranges
from .fitted import Fitted
from .results import as_frame

UNDO_LOG: dict[str, Callable[[float], float]] = {
    "log": math.exp,
    "log2": lambda value: 2.0**value,
    "log10": lambda value: 10.0**value,
    "log1p": math.expm1,
}


class Predictions(Vector):
    """A Vector with `notes`."""

    def __init__(self, values: Iterable[float], notes: list[str]) -> None:
        super().__init__(values)
        self.notes = notes


class Intervals(list[tuple[float, float]]):
    """A list of (low, high) with `notes`."""

    notes: list[str]

    def to_columns(self) -> dict[str, list[Any]]:
        return as_frame(self)


def predict_one(fitted: Fitted, new: Any) -> Predictions | None:
    """One row of plain numbers, as in a sensor's loop, needs none of the work on columns."""
    row, names = new, fitted.design.variables
    if type(row) is list and len(row) == 1:
        row = row[0]
    if type(row) not in (list, tuple):
        row = (row,)
    if len(row) != len(names) or not names or fitted.design.formula or fitted.fit.aliases:
        return None
    ranges: Ranges = {}
    for name, value in zip(names, row):
        if type(value) not in (int, float) or not -1e30 < value < 1e30:
            return None
        if fitted.ranges and not fitted.ranges[name][0] <= value <= fitted.ranges[name][1]:
            ranges[name] = value, value
    mean = fitted.mean.at(row)
    return Predictions([mean], _extrapolation(fitted, ranges) if ranges else []) if mean else None


class Forecast:
    """New rows, read once, and what the model says about them."""

    def __init__(self, fitted: Fitted, new: Any, original_scale: bool, weights: Any = None) -> None:
        self._fitted, self._weights, design = fitted, weights, fitted.design
        self._original_scale = flag(original_scale, "original_scale")
        if original_scale and not design.response_log:
            raise DataError(f"original_scale needs a model of log(y), not of {design.response}")
        self._blocks, self._intake, ranges = design.encode(new, weights)
        self._notes = self._intake.describe("No prediction for") + _extrapolation(fitted, ranges)
        if original_scale:
            self._notes.append(
                note("medians", "With the log undone, these are medians, not means.")
            )
        if fitted.fit.aliases or design.hidden:
            self._require_estimable()
        form = fitted.mean
        self._means = [mean for b in self._blocks for mean in b.with_offset(form(b)).floats()]

    def predictions(self) -> Predictions:
        return Predictions(self._for_each_row(self._means), self._notes[:])

    def intervals(self, level: float, observation: bool) -> Intervals:
        fitted = self._fitted
        if observation and fitted.options.weighted and self._weights is None:
            raise DataError(
                "the model is weighted, so a prediction interval needs each new row's weight: "
                "a less precise observation scatters more"
            )
        t, errors = fitted.critical_value(level), self._errors
        if observation:
            s = fitted.settle(lambda f: ((fitted.textbook or f).residual / f.df).rounded(root=True))
            weights = [w for b in self._blocks for w in (b.weights or b.ones()).floats()]
            errors = [hypot(error, s / math.sqrt(w)) for error, w in zip(errors, weights)]
        pairs = [around(mean, t * error) for mean, error in zip(self._means, errors)]
        ends = [self._for_each_row([pair[side] for pair in pairs]) for side in (0, 1)]
        result = Intervals(zip(*ends))
        result.notes = self._notes[:]
        if any(math.isnan(error) for error in errors):
            text = "Some intervals are undefined, as standard errors that they need are."
            result.notes.append(note("undefined", text))
        return result

    @lazy
    def _errors(self) -> list[float]:
        return self._fitted.covariance().mean_errors(self._blocks)

    def _for_each_row(self, values: list[float]) -> list[float]:
        """On the scale that was asked for, and with `nan` for the rows that could not be used."""
        if self._original_scale:
            undo = UNDO_LOG[self._fitted.design.response_log]
            values = [_or_infinity(undo, value) for value in values]
        if not self._intake.left_out:
            return values
        found = dict(zip([label for block in self._blocks for label in block.labels], values))
        return [found.get(label, NAN) for label in sorted([*found, *self._intake.left_out])]

    def _require_estimable(self) -> None:
        """A new row must keep every dependence that the data had, or the fit says nothing of it."""
        from ..engine.derived.quadratic import first_inestimable
        from .remarks.dependence import dependence

        design = self._fitted.design
        if found := first_inestimable(self._fitted.fit, self._blocks):
            relation = f"the levels of {' and '.join(design.absorbed)} fall into separate sets"
            if found[1] in design.slots:
                relation = dependence(self._fitted, design.names[design.slots.index(found[1])])
            raise DataError(
                f"{self._intake.places([found[0]])} cannot be predicted: this combination is not"
                f" estimable. In the fitted data, {relation}, but not in this row"
            )


def _or_infinity(function: Callable[[float], float], value: float) -> float:
    try:
        return function(value)
    except OverflowError:
        return INFINITY


def _extrapolation(fitted: Fitted, ranges: Ranges) -> list[str]:
    design, notes = fitted.design, []
    for name in design.variables:
        if name in ranges and name in fitted.ranges:
            (low, high), (least, most) = fitted.ranges[name], ranges[name]
            if least < low or most > high:
                shown = [design.show(name, v) for v in (least if least < low else most, low, high)]
                text = (
                    f"Extrapolation: {name} = {shown[0]} is outside the fitted data's range, "
                    f"{shown[1]} to {shown[2]}. Nothing shows that the model holds there."
                )
                notes.append(note("extrapolation", text))
    return notes
