"""What leaving out each row would change, in closed form (Belsley, Kuh and Welsch, 1980).

Left out, a row's residual grows to e/(1 − h), and the sum of squares falls by w·e²/(1 − h).
"""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cached_property

from ..arithmetic.column import Column
from ..arithmetic.rounding import rounded_ratio, rounded_root
from ..engine.block import CONSTANT, RESPONSE, Block
from ..engine.combinations import LinearForm
from ..engine.residuals import (
    DELICATE,
    complements,
    typical_exponent,
    typical_square_exponent,
    weighted_floats,
    wide_leverages,
    wide_residuals,
)
from ..hints import Any
from ..linalg.vector import Vector
from ..model.model import Model
from ..model.named_matrix import NamedMatrix
from ..model.results import plain
from ..render.document import Document, Shown
from ..render.text import number

PER_ROW = (
    "leverage",
    "studentized_residuals",
    "cooks_distance",
    "dffits",
    "leave_one_out_residuals",
)


def influence(model: Model) -> Influence:
    """Leverage, Cook's distance and their kin, for each row that was used.

    >>> from purelinreg import fit
    >>> list(influence(fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39])).leverage)
    [0.6, 0.3, 0.2, 0.3, 0.6]
    """
    rows = Influence(model)
    return Influence(model.widened()) if rows.is_delicate and not model.solution.is_wide else rows


class Influence(Shown):
    """`rows` holds each row's line or position. `studentized_residuals` are external.

    `press` is the weighted sum of the squared `leave_one_out_residuals`, and
    `leave_one_out_error` the root of their mean: it compares with the residual standard error.
    """

    def __init__(self, model: Model) -> None:
        self._model, solution, df = model, model.solution, model.df_residual
        unit = typical_exponent(model)
        self._to_unit = typical_square_exponent(model)
        total = rounded_ratio(solution.residual, 1, self._to_unit)
        self.rows: list[int] = []
        self._free: list[float] = []  # 1 − h
        leverage, scaled, raw, remaining = [], [], [], []
        for (block, residuals), h in zip(wide_residuals(model), wide_leverages(model)):
            free, values = complements(h), weighted_floats(model, block, residuals)
            left = [total - e * e / share if share else total for e, share in zip(values, free)]
            for i in [i for i, rest in enumerate(left) if rest < total / 2]:  # it would cancel
                left[i] = self._remaining(i, block, residuals, h)
            self.rows += block.labels
            self._free += [share or math.nan for share in free]
            leverage += h.floats()
            scaled += values
            raw += residuals.floats()
            remaining += left

        has_lever = not all(share >= DELICATE for share in self._free)
        self.is_delicate = has_lever or min(remaining, default=0) < DELICATE * total

        def over(top: float, square: float, count: int) -> float:
            return top * math.sqrt(count / square) if square and count > 0 else math.nan

        standard = [over(value, total * share, df) for value, share in zip(scaled, self._free)]
        external = [
            over(v, rest * share, df - 1) for v, rest, share in zip(scaled, remaining, self._free)
        ]
        odds = [h / share for h, share in zip(leverage, self._free)]
        size = len(solution.slots) or math.nan
        self.leverage = Vector(leverage)
        self.standardized_residuals, self.studentized_residuals = Vector(standard), Vector(external)
        self.cooks_distance = Vector([r * r * ratio / size for r, ratio in zip(standard, odds)])
        self.dffits = Vector([t * math.sqrt(abs(ratio)) for t, ratio in zip(external, odds)])
        self.leave_one_out_residuals = Vector([e / share for e, share in zip(raw, self._free)])
        length = math.hypot(*(value / share for value, share in zip(scaled, self._free)))
        length *= rounded_ratio(1, 1, unit)
        self.press, self.leave_one_out_error = length * length, length / math.sqrt(len(raw) or 1)

        self.notes: list[str] = []
        lone = [row for row, share in zip(self.rows, self._free) if math.isnan(share)]
        if lone:
            self.notes.append(
                f"Leverage is 1 at {model.intake.places(lone)}. Without such a row a coefficient"
                " can't be estimated, so its other measures and the leave-one-out error are"
                " undefined."
            )
        if model.aliased:
            self.notes.append("The dfbetas of aliased terms are undefined.")
        if sum(map(math.isnan, external)) > len(lone):
            self.notes.append(
                "A studentized residual is undefined where the other rows fit perfectly."
            )

    @cached_property
    def dfbetas(self) -> NamedMatrix:
        """How far each row (down) moves each coefficient (across), in standard errors."""
        model, solution = self._model, self._model.solution
        roots = [math.sqrt(w) for block in model.blocks() for w in block.float_weights()]
        pulls = [
            t * root / math.sqrt(share)
            for t, root, share in zip(self.studentized_residuals, roots, self._free)
        ]
        columns = {}
        for slot, row, variance in zip(solution.slots, solution.inverse(), solution.variances):
            size = (variance.bit_length() - solution.bits) // 2  # log₂ of its root, near enough
            error = solution.inverse_error + size
            form = LinearForm(solution, zip(solution.slots, row), error, CONSTANT)
            exponent = -solution.exponents[CONSTANT] - size
            root = rounded_root(variance, 1, -solution.bits - 2 * size)
            values = (value for block in model.blocks() for value in form(block).floats(exponent))
            columns[slot] = [value * pull / root for value, pull in zip(values, pulls)]
        ordered = [columns.get(slot, [math.nan] * len(pulls)) for slot in model.design.slots]
        return NamedMatrix([list(row) for row in zip(*ordered)], model.names)

    def to_dict(self) -> dict[str, Any]:
        values: dict[str, Any] = {"rows": self.rows}
        values |= {name: list(getattr(self, name)) for name in PER_ROW}
        values |= {name: getattr(self, name) for name in ("press", "leave_one_out_error", "notes")}
        dfbetas = dict(zip(self._model.names, map(plain, zip(*self.dfbetas))))
        return {name: plain(value) for name, value in values.items()} | {"dfbetas": dfbetas}

    def worst(self, count: int) -> list[int]:
        """Positions of the rows with the largest Cook's distance, after any of leverage 1."""
        distances = [
            math.inf if math.isnan(s) else d for s, d in zip(self._free, self.cooks_distance)
        ]
        known = [i for i, distance in enumerate(distances) if not math.isnan(distance)]
        return sorted(known, key=lambda i: -distances[i])[:count]

    def document(self) -> Document:
        document = Document()
        header = [
            self._model.intake.noun.title(),
            "Leverage",
            "Studentized",
            "Cook's distance",
            "DFFITS",
            "Left-out residual",
        ]
        rows = [
            [str(self.rows[i]), *(number(getattr(self, name)[i], 4) for name in PER_ROW)]
            for i in self.worst(10)
        ]
        document.heading("The most influential rows")
        document.table([header, *rows], ">>>>>>")
        document.paragraph(
            f"Leave-one-out error: {number(self.leave_one_out_error)}, against a residual "
            f"standard error of {number(self._model.residual_standard_error)}."
        )
        document.notes(self.notes)
        return document

    def _remaining(self, i: int, block: Block, residuals: Column, leverages: Column) -> float:
        """The residual sum of squares without a row that makes up most of it."""
        solution, sums = self._model.solution, self._model.sums
        columns = residuals, leverages, block.weights or block.ones(), block.response or residuals
        e, h, w, y = (Fraction(column.integers[i], column.denominator) for column in columns)
        unit = Fraction(2) ** -solution.square_exponent
        rest = solution.residual - w * e * e / (1 - h) * unit
        # Below our own error, or the other rows' share of y's rounding, they fit perfectly.
        doubt = (1 << (solution.coefficient_error + solution.square_error + 8)) / (1 - h)
        squares = sums.product(RESPONSE, RESPONSE)
        own = w * y * y * sums.denominators[RESPONSE] ** 2 * sums.weight_denominator / squares
        if rest <= doubt + solution.noise[RESPONSE] * (1 - own):
            return 0.0
        return rounded_ratio(rest.numerator, rest.denominator, self._to_unit)
