"""Inverse prediction: which x gave these readings of y?

The estimate solves f(x) = ȳ, for the mean of m readings of weight w. The interval holds each x
whose prediction interval covers ȳ, which is where

    (f(x) − ȳ)² ≤ t² (s²/mw + Var f(x))

For a line that is a quadratic in x (Fieller's), and needs only balls, so it can run on a board.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..arithmetic.column import lcm
from ..arithmetic.rounding import around
from ..arithmetic.runtime import INFINITY, NAN
from ..checks import flag, tail_of
from ..engine.ball import Ball, as_ball
from ..engine.block import CONSTANT, FIRST_PREDICTOR
from ..engine.fit import Fit
from ..errors import DataError
from ..hints import TYPE_CHECKING, Any, Number, lazy
from ..model.figures import inside
from ..model.fitted import Fitted
from ..model.inputs.values import as_values, is_row
from ..model.results import plain

if TYPE_CHECKING:
    from ..model.model import Model
    from ..render.document import Document

Root = tuple[float, float, float]  # an estimate, and its interval's ends
Power = tuple[dict[int, Number], Number]  # a power of x's factor in each slot, and in the offset


def inverse_predict(
    model: Model, y: Any, level: float = 0.95, weight: Any = None, original_scale: bool = False
) -> Calibration:
    """The x at which a line or polynomial, in x or log(x), gives a reading or the mean of several.

    With `original_scale`, a model of log(y) takes readings of y itself. A `weight` of infinity
    makes y a known value, such as the zero of standard addition.

    >>> from purelinreg import fit
    >>> inverse_predict(fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39]), [19, 21]).estimate
    2.5
    """
    fitted, design = inside(model), inside(model).design
    tail_of(level)
    if len(design.variables) != 1 or design.absorbed:
        raise DataError("inverse_predict needs a line or a polynomial in one numeric variable")
    if flag(original_scale, "original_scale") and not design.response_log:
        raise DataError(f"original_scale needs a model of log(y), not of {design.response}")
    mean, share = _reading(fitted, y, weight, original_scale)
    result = Calibration(fitted, level, bool(design.response_log) and not original_scale)
    span = fitted.ranges.get(design.variables[0], (-INFINITY, INFINITY))
    powers: list[Power] = [
        ({CONSTANT: 1} if design.intercept else {}, 0),
        ({FIRST_PREDICTOR: 1}, 0),
    ]
    curve = None
    if design.formula:
        from .curves import Curve

        curve = Curve(fitted, span)
        powers, span = curve.powers, curve.span
    if model.aliased:
        raise DataError(f"cannot calibrate: {model.aliased[0]} could not be estimated")
    t = NAN if any(map(math.isnan, model.standard_errors)) else fitted.critical_value(level)
    if curve and powers[2:]:
        roots, result.has_others = curve.solve(mean, share, t)
    else:
        roots = [fitted.settle(lambda fit: _on_line(fitted, fit, powers, (mean, share, t), span))]
    result.beyond = [any(x < span[0] or x > span[1] for x in each) for each in zip(*roots)]
    undone = curve.undone if curve else float
    result.estimates = [undone(u) for u, _, _ in roots]
    result.intervals = [(undone(low), undone(high)) for _, low, high in roots]
    return result


def _reading(fitted: Fitted, y: Any, weight: Any, original_scale: bool) -> tuple[Ball, Ball]:
    """ȳ, and 1/mw."""
    if fitted.options.weighted and weight is None:
        raise DataError("the model is weighted, so the interval needs the new reading's weight")
    try:
        readings = [as_ball(value) for value in (as_values(y, "y")[0] if is_row(y) else [y])]
        is_known = isinstance(weight, float) and weight == INFINITY
        share = Ball(0) if is_known else 1 / as_ball(1 if weight is None else weight)
    except ValueError as error:
        raise DataError(f"cannot calibrate: {error}") from None
    if not readings or not (is_known or share.sign() > 0):
        raise DataError("calibration needs at least one reading, with a positive weight")
    if original_scale:
        from .curves import logged

        readings = [logged(fitted.design.response_log, reading) for reading in readings]
    common = lcm(reading.denominator for reading in readings)
    total = sum(reading.middle * (common // reading.denominator) for reading in readings)
    return Ball(total, 0, common * len(readings)), share / len(readings)


def _on_line(
    fitted: Fitted, fit: Fit, powers: list[Power], reading: tuple[Ball, Ball, float], span: Any
) -> Root:
    (mean, share, t), (one, _), (x, _) = reading, powers[0], powers[1]
    a, b = (sum([fit.coefficient(s) * f for s, f in own.items()], as_ball(k)) for own, k in powers)
    if not b:
        response, name = fitted.design.response, fitted.design.variables[0]
        raise DataError(f"the fitted line is flat, so {response} says nothing about {name}")
    rise = mean - a
    estimate = (rise / b).rounded()
    if math.isnan(t):
        return estimate, NAN, NAN
    if fit.is_perfect:  # a blank, or the last standard, must not be missed by the data's rounding
        misses = [(end, rise - b * end) for end in (0, *span) if math.isfinite(end)]
        hits = [float(end) for end, miss in misses if fit.is_rounding(miss * miss)]
        estimate = hits[0] if hits else estimate
        return estimate, estimate, estimate
    between, b, rise, t2 = fitted.covariance(fit).between, b.centre(), rise.centre(), as_ball(t) * t
    scatter = fit.residual.centre() * share / fit.df
    # The inequality is  A·x² − 2B·x + C ≤ 0.
    A, B = b * b - t2 * between(x, x), b * rise + t2 * between(one, x)
    C = rise * rise - t2 * (scatter + between(one, one))
    A, B, C = A.centre(), B.centre(), C.centre()  # shorter, for a board's heap
    if A.sign() <= 0:  # then it holds on two rays, or everywhere
        return estimate, -INFINITY, INFINITY
    middle, square = B / A, (B * B - A * C) / (A * A)
    root = square.rounded(root=True) if square.sign() > 0 else 0.0
    if not 0 < root < INFINITY:
        return estimate, estimate - root, estimate + root
    if root < abs(estimate) / 4096:
        return (estimate, *around(middle.rounded(), root))
    half = (square / root + root) / 2  # Newton's step, for the digits of an end near zero
    return estimate, (middle - half).rounded(), (middle + half).rounded()


class Calibration:
    """`estimate` and its `interval`. If the root is not unique they are `nan`: see `estimates`."""

    estimates: list[float]
    intervals: list[tuple[float, float]]
    beyond: list[bool]  # whether the estimate, and each end, lies outside the data's range
    has_others = False  # stretches of that range that agree with the reading, but hold no root

    def __init__(self, fitted: Fitted, level: float, is_logged: bool) -> None:
        self._fitted, self._name = fitted, fitted.design.variables[0]
        self.level, self._is_logged = level, is_logged

    @property
    def estimate(self) -> float:
        return NAN if self.estimates[1:] else self.estimates[0]

    @property
    def interval(self) -> tuple[float, float]:
        return (NAN, NAN) if self.estimates[1:] else self.intervals[0]

    @lazy
    def notes(self) -> list[str]:
        from ..render.notes import note

        return [note(kind, text) for kind, text in self._remarks()]

    def to_dict(self) -> dict[str, Any]:
        names = ("estimate", "interval", "estimates", "intervals", "level", "notes")
        return {name: plain(getattr(self, name)) for name in names}

    def document(self) -> Document:
        from ..render.document import Document
        from ..render.text import percent_text

        document, percent = Document(), percent_text(self.level)
        rows = [[*map(self._shown, (x, *ends))] for x, ends in zip(self.estimates, self.intervals)]
        document.table([[self._name, percent + " low", percent + " high"], *rows], ">>>")
        document.notes(self.notes)
        return document

    def __repr__(self) -> str:
        return str(self.document())

    def _repr_html_(self) -> str:
        return self.document().html()

    def _remarks(self) -> Iterator[tuple[str, str]]:
        name, ends = self._name, [end for pair in self.intervals for end in pair]
        if self._is_logged:
            text = f"The reading was taken as {self._fitted.design.response}."
            yield "scale", text + " If it is not yet a logarithm, ask for the original scale."
        if self.estimates[1:]:
            values = ", ".join(map(self._shown, self.estimates))
            yield "several_roots", f"The root is not unique: {name} may be {values}."
        if self.has_others:
            yield "other_roots", "Other values in the data's range agree with this reading too."
        if any(map(math.isnan, ends)):
            yield "undefined", "The interval is undefined, as the model's standard errors are."
        elif any(map(math.isinf, ends)):
            yield (
                "unbounded",
                f"The interval is unbounded: the slope is too uncertain to fix {name}.",
            )
        if name not in self._fitted.ranges:
            yield (
                "extrapolation",
                "The model does not know its data's range, so this may be beyond.",
            )
        elif self.beyond[0] or (any(self.beyond) and all(map(math.isfinite, ends))):
            low, high = map(self._shown, self._fitted.ranges[name])
            what = "estimate lies" if self.beyond[0] else "interval reaches"
            text = f"Extrapolation: the {what} beyond the data's range, {low} to {high}."
            yield "extrapolation", text + " Nothing shows that the model holds there."

    def _shown(self, x: float) -> str:
        """Seven digits, or all of a date or a timestamp."""
        text = self._fitted.design.show(self._name, x)
        return text if abs(x) > 1e4 or text != f"{x:.15g}" else f"{x:.7g}"
