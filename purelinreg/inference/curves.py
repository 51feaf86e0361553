"""Calibration on a formula that is a polynomial in u, where u is x or a logarithm of x.

The estimates and their intervals' ends are the roots of exact polynomials.
"""

from __future__ import annotations

import math
from fractions import Fraction

from ..engine.ball import Ball, as_ball
from ..engine.derived.submodels import total
from ..errors import DataError
from ..formula.expressions import LOGS, bare, log_kind
from ..formula.polynomials import ONE, Expansion, Polynomial, middle, plus, times
from ..formula.syntax import Node
from ..model.fitted import Fitted
from ..model.prediction import UNDO_LOG
from ..render.text import number
from .roots import roots

Root = tuple[float, float, float]  # an estimate, and its interval's ends

MAX_DEGREE = 12
NOT_A_CURVE = "inverse_predict needs a line or a polynomial in one numeric variable, or in its log"


class Curve:
    """`span` is the data's range of u. `powers` has each power's factors: by slot, and offset."""

    def __init__(self, fitted: Fitted, span: tuple[float, float]) -> None:
        self._fitted = fitted
        self._log: str | None = None  # or empty, once u is known to be x
        expansion = Expansion(fitted.design, self._atom)
        columns, self._offset = expansion.columns(), expansion.offset()
        if any(levels for levels, _ in columns.values()):
            raise DataError(NOT_A_CURVE)
        self._basis = {slot: columns[slot][1] for slot in fitted.design.slots}
        degree = max([1] + [len(m) for p in (self._offset, *self._basis.values()) for m in p])
        if degree > MAX_DEGREE:
            raise DataError(f"inverse_predict is limited to degree {MAX_DEGREE}, not {degree}")
        self.powers = [
            ({slot: p[m] for slot, p in self._basis.items() if m in p}, self._offset.get(m, 0))
            for m in [(0,) * power for power in range(degree + 1)]
        ]
        self._range = span
        self.span = (LOGS[self._log](span[0]), LOGS[self._log](span[1])) if self._log else span

    def undone(self, u: float) -> float:
        """The x of a u. An end of the range comes back as it was."""
        if u in self.span or not self._log:
            return float(dict(zip(self.span, self._range)).get(u, u))
        try:
            return UNDO_LOG[self._log](u)
        except OverflowError:
            return math.inf

    def solve(self, mean: Ball, share: Ball, t: float) -> tuple[list[Root], bool]:
        """Each root in the data's range with its interval, and whether other stretches agree."""
        fit, (low, high) = self._fitted.fit, self.span
        # Far from zero, floats would be too coarse for u itself: measure it from an origin.
        origin = Fraction(low) if high - low < abs(low) / 1000 else Fraction(0)
        start, end = float(Fraction(low) - origin), float(Fraction(high) - origin)
        miss = plus(self._offset, ONE, -middle(mean))
        for slot, polynomial in self._basis.items():
            miss = plus(miss, polynomial, middle(fit.coefficient(slot)))
        if not any(miss):
            raise DataError("the fitted curve is flat, so a reading says nothing")
        # A root at 0, or at an end of the range, must not become noise or slip outside.
        for u in map(Fraction, (0, low, high)):
            if low <= u <= high and self._is_rounding(u, _at(miss, u)):
                miss = plus(miss, ONE, -_at(miss, u))
                break
        first, last = start - 2 * math.ulp(start), end + 2 * math.ulp(end)
        found = [min(max(u, start), end) for u in roots(miss, origin) if first <= u <= last]
        if not found:
            design = self._fitted.design
            ends = " to ".join(design.show(design.variables[0], x) for x in self._range)
            raise DataError(
                f"the fitted curve does not reach {design.response} = {number(mean.near(), 8)}"
                f" within the data's range, {design.variables[0]} from {ends}"
            )
        if math.isnan(t):
            return [(float(origin + Fraction(u)), math.nan, math.nan) for u in found], False
        edges, stretches = [], [(u, u) for u in found]
        if not fit.is_perfect:
            boundary = plus(times(miss, miss), self._variance(share), -(Fraction(t) ** 2))
            edges = [-math.inf, *roots(boundary, origin), math.inf]
            stretches = [next(s for s in zip(edges, edges[1:]) if s[0] <= u <= s[1]) for u in found]
        others = any(start < edge < end and all(edge not in s for s in stretches) for edge in edges)
        shift = float(origin)
        return [(u + shift, a + shift, b + shift) for u, (a, b) in zip(found, stretches)], others

    def _atom(self, node: Node) -> Polynomial:
        log = log_kind(node)
        if bare(node.children[0] if log else node).kind != "name" or self._log not in (None, log):
            raise DataError(NOT_A_CURVE)
        self._log = log
        return {(0,): Fraction(1)}

    def _variance(self, share: Ball) -> Polynomial:
        """s²/mw + Var f(u)."""
        fit, covariance = self._fitted.fit, self._fitted.covariance()
        variance: Polynomial = {(): middle(fit.residual * share / fit.df)}
        for first, outer in self._basis.items():
            inner: Polynomial = {}
            for second, polynomial in self._basis.items():
                inner = plus(inner, polynomial, middle(covariance.between({first: 1}, {second: 1})))
            variance = plus(variance, times(inner, outer))
        return variance

    def _is_rounding(self, u: Fraction, miss: Fraction) -> bool:
        """Whether the curve may be this far off, by our rounding or a perfect fit's data's."""
        fit = self._fitted.fit
        value = total([fit.coefficient(slot) * _at(p, u) for slot, p in self._basis.items()])
        is_ours = abs(miss) <= Fraction(value.radius, value.denominator)
        return is_ours or (fit.is_perfect and fit.is_rounding(as_ball(miss * miss)))


def logged(function: str, reading: Ball) -> Ball:
    try:
        return as_ball(LOGS[function](reading.near()))
    except ValueError:
        raise DataError(
            f"the {function} of the reading {number(reading.near())} is undefined"
        ) from None


def _at(polynomial: Polynomial, u: Fraction) -> Fraction:
    return Fraction(sum(c * u ** len(monomial) for monomial, c in polynomial.items()))
