"""What leaving out each row would change, in closed form (Belsley, Kuh and Welsch, 1980).

Left out, a row's residual grows to e/(1 − h), and the sum of squares falls by w·e²/(1 − h).
"""

from __future__ import annotations

import math
from operator import mul

from ..engine.block import Block
from ..engine.fit import Fit
from ..engine.problem import Problem
from ..engine.sums import Sums
from ..hints import Any, lazy
from ..linalg.matrix import Vector
from ..model.figures import inside
from ..model.model import Model
from ..model.named_matrix import NamedMatrix
from ..model.results import plain
from ..render.document import Document, Shown
from ..render.notes import note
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
    return inside(model).settle(lambda fit: Influence(model, fit))  # type: ignore[no-any-return]


class Influence(Shown):
    """`rows` holds each row's name, line or position. `studentized_residuals` are external.

    `press` is the weighted sum of the squared `leave_one_out_residuals`, and
    `leave_one_out_error` the root of their mean: it compares with the residual standard error.
    """

    def __init__(self, model: Model, fit: Fit) -> None:
        self._model, self._fitted, df = model, inside(model), fit.df
        self._residuals = residuals = self._fitted.residuals(fit)
        total = residuals.in_units(fit.residual)
        labels: list[int] = []
        self._free: list[float] = []  # 1 − h
        leverage, scaled, raw, remaining = [], [], [], []
        for rows in residuals:
            for i, (e, share) in enumerate(zip(rows.scaled, rows.free())):
                rest = total - e * e / share if share else total
                cancels = df > 1 and rest < total / 1000
                remaining.append(self._without(rows.block.taken([i])) if cancels else rest)
                self._free.append(share or math.nan)
            labels += rows.block.labels
            leverage += rows.leverages.floats()
            scaled += rows.scaled
            raw += rows.residuals.floats()

        self.rows = list(map(self._fitted.intake.name, labels))

        def over(top: float, square: float, count: int) -> float:
            return top * math.sqrt(count / square) if square and count > 0 else math.nan

        standard = [over(value, total * share, df) for value, share in zip(scaled, self._free)]
        external = [
            over(v, rest * share, df - 1) for v, rest, share in zip(scaled, remaining, self._free)
        ]
        odds = [h / share for h, share in zip(leverage, self._free)]
        size = fit.rank or math.nan
        self.leverage = Vector(leverage)
        self.standardized_residuals, self.studentized_residuals = Vector(standard), Vector(external)
        self.cooks_distance = Vector([r * r * ratio / size for r, ratio in zip(standard, odds)])
        self.dffits = Vector([t * math.sqrt(abs(ratio)) for t, ratio in zip(external, odds)])
        self.leave_one_out_residuals = Vector([e / share for e, share in zip(raw, self._free)])
        length = math.hypot(*(value / share for value, share in zip(scaled, self._free)))
        length *= residuals.unit.near()
        self.press, self.leave_one_out_error = length * length, length / math.sqrt(len(raw) or 1)

        self.notes: list[str] = []
        lone = [row for row, share in zip(labels, self._free) if math.isnan(share)]
        if lone:
            text = (
                f"Leverage is 1 at {self._fitted.intake.places(lone)}. Without such a row a"
                " coefficient can't be estimated, so its other measures and the leave-one-out error"
                " are undefined."
            )
            self.notes.append(note("leverage_one", text))
        if fit.aliases:
            self.notes.append(note("aliased", "The dfbetas of aliased terms are undefined."))
        if sum(map(math.isnan, external)) > len(lone):
            text = "A studentized residual is undefined where the other rows fit perfectly."
            self.notes.append(note("undefined", text))

    @lazy
    def dfbetas(self) -> NamedMatrix:
        """How far each row (down) moves each coefficient (across), in standard errors."""
        weights = [w for b in self._fitted.blocks() for w in (b.weights or b.ones()).floats()]
        rows = zip(self.studentized_residuals, weights, self._free)
        pulls = [t * math.sqrt(weight) / math.sqrt(share) for t, weight, share in rows]
        columns = [
            [math.nan] * len(pulls)
            if slot in self._residuals.fit.aliases
            else list(map(mul, self._residuals.sensitivities(slot), pulls))
            for slot in self._fitted.design.slots
        ]
        return NamedMatrix([list(row) for row in zip(*columns)], self._model.names, (), self.rows)

    def to_dict(self) -> dict[str, Any]:
        values: dict[str, Any] = {"rows": self.rows}
        values |= {name: list(getattr(self, name)) for name in PER_ROW}
        values |= {name: getattr(self, name) for name in ("press", "leave_one_out_error", "notes")}
        dfbetas = dict(zip(self._model.names, map(plain, zip(*self.dfbetas))))
        return {name: plain(value) for name, value in values.items()} | {"dfbetas": dfbetas}

    def to_columns(self) -> dict[str, list[Any]]:
        return {"name": self.rows[:], **{name: list(getattr(self, name)) for name in PER_ROW}}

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
            self._fitted.intake.noun.title(),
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

    def _without(self, row: Block) -> float:
        """The residual sum of squares, refitted without a row that makes up nearly all of it."""
        whole = self._fitted.problem
        rest = Problem(whole.sums - Sums.of([row]), whole.columns, whole.noise, whole.levels)
        return self._residuals.in_units(rest.fit.residual)
