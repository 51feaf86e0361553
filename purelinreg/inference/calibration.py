"""Inverse prediction: which x gave this y?

The estimate solves f(x) = y. The interval holds every x whose prediction interval covers y, which
is where (f(x) − y)² − t²·(s²/w + Var f(x)) is not positive. Both are roots of exact polynomials.
"""

from __future__ import annotations

import math
from fractions import Fraction

from ..arithmetic.rounding import rounded_ratio
from ..arithmetic.scalars import as_ratio
from ..engine.ball import as_ball
from ..errors import DataError
from ..formula.polynomials import ONE, Expansion, Polynomial, middle, plus, times
from ..formula.syntax import Node
from ..hints import Any
from ..model.design import Design
from ..model.figures import inside
from ..model.fitted import Fitted
from ..model.model import Model
from ..model.results import plain
from ..render.document import Document, Shown
from ..render.notes import note
from ..render.text import listing, number, percent_text
from .roots import LARGEST, roots

_NOT_A_CURVE = "inverse_predict needs a line or a polynomial in one numeric variable"


def inverse_predict(model: Model, y: Any, level: float = 0.95, weight: Any = None) -> Calibration:
    """The x, within the data's range, at which a line or polynomial in x gives one new reading y.

    >>> from purelinreg import fit
    >>> inverse_predict(fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39]), 20).estimate
    2.5
    """
    fitted = inside(model)
    if fitted.options.weighted and weight is None:
        raise DataError("the model is weighted, so the interval needs the new reading's weight")
    try:
        target = Fraction(*as_ratio(y))
        precision = Fraction(*as_ratio(1 if weight is None else weight))
    except ValueError as error:
        raise DataError(f"cannot calibrate: {error}") from None
    if precision <= 0:
        raise DataError("the new reading's weight must be positive")
    t, design, fit = fitted.critical_value(level), fitted.design, fitted.fit
    if len(design.variables) != 1:
        raise DataError(_NOT_A_CURVE)
    name = design.variables[0]
    low, high = fitted.ranges.get(name, (-LARGEST, LARGEST))
    # Far from zero, floats would be too coarse for x itself: work in u = x − origin.
    origin = Fraction(low) if high - low < abs(low) / 1000 else Fraction(0)
    curve, basis = _curve(fitted, origin)
    if not any(curve):
        raise DataError(f"the fitted line is flat, so {design.response} says nothing about {name}")
    if model.aliased:
        raise DataError(f"cannot calibrate: {listing(model.aliased)} could not be estimated")
    miss = plus(curve, ONE, -target)
    start, end = (float(Fraction(max(-LARGEST, min(x, LARGEST))) - origin) for x in (low, high))
    for u in (0.0, start, end) if name in fitted.ranges else (0.0,):
        # A root at 0, or at an end of the range, must not become noise or slip outside.
        if _is_rounding(fitted, basis, u, _at(miss, u)):
            miss = plus(miss, ONE, -_at(miss, u))
            break
    found = [u for u in roots(miss) if start - 2 * math.ulp(start) <= u <= end + 2 * math.ulp(end)]
    estimates = [float(origin + Fraction(u)) for u in found]
    if not estimates:
        raise DataError(
            f"the fitted curve does not reach {design.response} ="
            f" {number(rounded_ratio(*target.as_integer_ratio()), 8)} within the data's range,"
            f" {name} from {design.show(name, low)} to {design.show(name, high)}"
        )

    result = Calibration(design, estimates, level)
    if fit.is_perfect and fit.df:
        result.intervals = [(x, x) for x in estimates]
    elif not any(map(math.isnan, model.standard_errors)):
        variance: Polynomial = {(): middle(fit.residual / fit.df) / precision}
        for first in fit.kept:
            inner: Polynomial = {}
            for second in fit.kept:
                entry = fitted.covariance().between({first: 1}, {second: 1})
                inner = plus(inner, basis[second], middle(entry))
            variance = plus(variance, times(inner, basis[first]))
        boundary = plus(times(miss, miss), variance, -(Fraction(t) ** 2))
        result.bound_by(boundary, max(map(len, curve)) == 1, found, (start, end))
        result.intervals = [(a + float(origin), b + float(origin)) for a, b in result.intervals]
    if name not in fitted.ranges:
        result.notes.append(
            note(
                "extrapolation",
                "The model does not know its data's range, so this may be an extrapolation.",
            )
        )
    result.explain(low, high)
    return result


class Calibration(Shown):
    """`estimate` and its `interval`. If the root is not unique they are `nan`: see `estimates`."""

    def __init__(self, design: Design, estimates: list[float], level: float) -> None:
        self._design, self.estimates, self.level = design, estimates, level
        self.intervals = [(math.nan, math.nan)] * len(estimates)
        self.notes: list[str] = []

    @property
    def estimate(self) -> float:
        return math.nan if self.estimates[1:] else self.estimates[0]

    @property
    def interval(self) -> tuple[float, float]:
        return (math.nan, math.nan) if self.estimates[1:] else self.intervals[0]

    def bound_by(
        self, boundary: Polynomial, is_line: bool, found: list[float], span: tuple[float, float]
    ) -> None:
        low, high = span
        ends = [-math.inf, *roots(boundary), math.inf]
        stretches = list(zip(ends, ends[1:]))
        self.intervals = [next(s for s in stretches if s[0] <= x <= s[1]) for x in found]
        if is_line and math.inf in map(abs, self.intervals[0]):  # two rays: no interval holds both
            self.intervals = [(-math.inf, math.inf)]
        elif any(
            low < end < high and all(end not in pair for pair in self.intervals) for end in ends
        ):
            self.notes.append(
                note(
                    "other_roots",
                    "Other values in the data's range are consistent with this reading too.",
                )
            )

    def explain(self, low: float, high: float) -> None:
        name, ends = self._design.variables[0], [end for pair in self.intervals for end in pair]
        if self.estimates[1:]:
            values = listing([self._shown(x) for x in self.estimates])
            self.notes.append(
                note(
                    "several_roots",
                    f"The root is not unique: the curve takes this value at {name} = {values}.",
                )
            )
        if any(map(math.isnan, ends)):
            self.notes.append(
                note("undefined", "The interval is undefined, as the model's standard errors are.")
            )
        elif any(map(math.isinf, ends)):
            self.notes.append(
                note(
                    "unbounded",
                    "The interval is unbounded: the slope is too uncertain for this reading to pin"
                    f" {name} down.",
                )
            )
        elif min(ends) < low or max(ends) > high:
            self.notes.append(
                note(
                    "extrapolation",
                    "The interval reaches beyond the data's range, where the curve is a guess.",
                )
            )

    def _shown(self, x: float) -> str:
        """Seven digits, or all of a date or a timestamp."""
        text = self._design.show(self._design.variables[0], x)
        return text if abs(x) > 1e4 or text != f"{x:.15g}" else number(x, 7)

    def to_dict(self) -> dict[str, Any]:
        names = ("estimate", "interval", "estimates", "intervals", "level", "notes")
        return {name: plain(getattr(self, name)) for name in names}

    def document(self) -> Document:
        document, name, percent = Document(), self._design.variables[0], percent_text(self.level)
        rows = [
            [self._shown(v) for v in (x, *pair)] for x, pair in zip(self.estimates, self.intervals)
        ]
        document.table([[name, f"{percent} low", f"{percent} high"], *rows], ">>>")
        document.notes(self.notes)
        return document


def _at(polynomial: Polynomial, u: float) -> Fraction:
    return Fraction(sum(c * Fraction(u) ** len(monomial) for monomial, c in polynomial.items()))


def _is_rounding(fitted: Fitted, basis: dict[int, Polynomial], u: float, miss: Fraction) -> bool:
    """Whether the curve may be this far off, by our rounding or, in a perfect fit, the data's."""
    fit = fitted.fit
    value = sum((fit.coefficient(slot) * _at(basis[slot], u) for slot in fit.kept), as_ball(0))
    is_ours = abs(miss) <= Fraction(value.radius, value.denominator)
    return is_ours or (fit.is_perfect and fit.is_rounding(as_ball(miss * miss)))


def _curve(fitted: Fitted, origin: Fraction) -> tuple[Polynomial, dict[int, Polynomial]]:
    """The fitted polynomial, and each slot's own."""
    refusal = DataError(_NOT_A_CURVE)

    def atom(node: Node) -> Polynomial:
        if node.kind != "name":
            raise refusal
        return plus({(0,): Fraction(1)}, ONE, origin)

    expansion = Expansion(fitted.design, atom)
    columns, curve = expansion.columns(), expansion.offset()
    if any(levels for levels, _ in columns.values()):
        raise refusal
    for slot in fitted.fit.kept:
        curve = plus(curve, columns[slot][1], middle(fitted.fit.coefficient(slot)))
    return curve, {slot: polynomial for slot, (_, polynomial) in columns.items()}
