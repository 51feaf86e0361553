"""Predictions for new rows, and intervals around them.

The fitted mean x·b has variance xᵀVx. A new observation scatters about that mean by s²/w as well.
"""

from __future__ import annotations

import math

from ..arithmetic.column import added
from ..arithmetic.rounding import rounded_ratio, rounded_root
from ..arithmetic.runtime import INFINITY, NAN, hypot, isqrt
from ..engine.block import CONSTANT, RESPONSE
from ..engine.combinations import QuadraticForm, fitted_form, leverage_form, remainder_form
from ..errors import DataError
from ..linalg.vector import Vector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from ..engine.block import Block
    from .design import Intake
    from .model import Model

    _Pairs = list[tuple[float, float]]
else:
    _Pairs = list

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


class Intervals(_Pairs):
    """A list of (low, high) with `notes`."""

    notes: list[str]


class Forecast:
    """New rows, read once, and what the model says about them."""

    def __init__(self, model: Model, new: Any, original_scale: bool, weights: Any = None) -> None:
        self._model, self._original_scale, self._weights = model, original_scale, weights
        self._blocks, self._intake = model.design.encode(new, weights)
        self._notes = _notes(model, self._intake, original_scale)
        self._means = _means(model, self._blocks, self._intake)
        self._errors: list[float] = []

    def predictions(self) -> Predictions:
        return Predictions(self._rescaled(self._means), self._notes[:])

    def intervals(self, level: float, observation: bool) -> Intervals:
        model, blocks = self._model, self._blocks
        if observation and model.options.weighted and self._weights is None:
            raise DataError(
                "the model is weighted, so a prediction interval needs each new row's weight: "
                "a less precise observation scatters more"
            )
        t = model.critical_value(level)
        errors = self._errors = self._errors or mean_errors(model, blocks)
        if observation:
            s = model.residual_standard_error
            scatter = [s / math.sqrt(w) for b in blocks for w in b.float_weights()]
            errors = list(map(hypot, errors, scatter))
        pairs = list(zip(self._means, _for_each_row(errors, blocks, self._intake)))
        low, high = [self._rescaled([m + side * t * e for m, e in pairs]) for side in (-1, 1)]
        result = Intervals(zip(low, high))
        result.notes = self._notes[:]
        if any(math.isnan(error) for error in errors):
            result.notes.append(
                "Some intervals are undefined, as standard errors that they need are."
            )
        return result

    def _rescaled(self, values: list[float]) -> list[float]:
        if not self._original_scale:
            return values
        undo, results = UNDO_LOG[self._model.design.response_log], []
        for value in values:
            try:
                results.append(undo(value))
            except OverflowError:
                results.append(INFINITY)
        return results


def mean_errors(model: Model, blocks: Sequence[Block]) -> list[float]:
    """The standard error of the fitted mean at each row."""
    solution, covariance = model.solution, model.wide_covariance
    exponent = 2 * (solution.exponents[RESPONSE] - solution.bits)
    variance, errors = QuadraticForm(solution, covariance.matrix, exponent), []
    for column in map(variance, blocks):
        errors += [rounded_root(max(integer, 0), column.denominator) for integer in column.integers]
    if covariance.unknown:
        exponent = covariance.zero_bits - 2 * solution.bits
        unknown = QuadraticForm(solution, covariance.unknown, exponent)
        leverage = leverage_form(solution)
        excess = [d for b in blocks for d in added(unknown(b), leverage(b), -1).integers]
        errors = [NAN if over > 0 else error for error, over in zip(errors, excess)]
    return errors


def _means(model: Model, blocks: Sequence[Block], intake: Intake) -> list[float]:
    form, means = fitted_form(model.solution), []
    for block in blocks:
        _require_estimable(model, block, intake)
        means += block.with_offset(form(block)).floats()
    return _for_each_row(means, blocks, intake)


def _for_each_row(values: list[float], blocks: Sequence[Block], intake: Intake) -> list[float]:
    """With `nan` for the rows that could not be used."""
    if len(values) == len(intake.labels):
        return values
    found = dict(zip([label for block in blocks for label in block.labels], values))
    return [found.get(label, NAN) for label in intake.labels]


def _require_estimable(model: Model, block: Block, intake: Intake) -> None:
    """A new row must keep every dependence that the data had, or the fit says nothing about it."""
    solution, sums = model.solution, model.sums
    if not solution.aliases:
        return
    total_weight = rounded_ratio(sums.products[CONSTANT][CONSTANT], sums.weight_denominator)
    leverages = leverage_form(solution)(block).floats()
    reach = [math.sqrt(abs(h) + sums.count / (total_weight or 1)) for h in leverages]
    for name, slot in zip(model.names, model.design.slots):
        alias = solution.aliases.get(slot)
        if not alias:
            continue
        form = remainder_form(solution, slot, alias.terms.items(), 0)
        exponent = -solution.exponents[slot]
        slack = 4 * rounded_ratio(isqrt(alias.slack << solution.bits), 1, -solution.bits)
        noise = math.ldexp(1.0, 6 - min(sums.precisions)) if _any_rounded(block) else 0.0
        gaps, sizes = form(block).floats(exponent), form.magnitude(block).floats(exponent)
        for label, gap, size, distance in zip(block.labels, gaps, sizes, reach):
            if abs(gap) > slack * distance + noise * size:
                from .notes import dependence

                raise DataError(
                    f"{intake.noun} {label} cannot be predicted: this combination is not estimable."
                    f" In the fitted data, {dependence(model, name, slot)}, but not in this row"
                )


def _any_rounded(block: Block) -> bool:
    return any(column.rounded for _, column in block.strips)


def _notes(model: Model, intake: Intake, original_scale: bool) -> list[str]:
    design, notes = model.design, intake.describe("No prediction for")
    known = model.ranges
    for name in design.variables:
        if name in intake.ranges and name in known:
            (low, high), (least, most) = known[name], intake.ranges[name]
            if least < low or most > high:
                shown = [design.show(name, v) for v in (least if least < low else most, low, high)]
                notes.append(
                    f"Extrapolation: {name} = {shown[0]} is outside the fitted data's range, "
                    f"{shown[1]} to {shown[2]}. Nothing shows that the model holds there."
                )
    if original_scale:
        if not design.response_log:
            raise DataError(f"original_scale needs a model of log(y), not of {design.response}")
        notes.append("With the log undone, these are medians, not means.")
    return notes
