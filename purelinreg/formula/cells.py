"""The slot of each combination of levels, given when it is first met, baselines included.

Which slots are the model's columns is decided only at the end, so a level may first appear on a
stream's last line.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..engine.block import FIRST_PREDICTOR
from ..errors import DataError, FormulaError
from ..model.design import MAX_COLUMNS
from .encoder import Cell, Encoder
from .terms import TOO_MANY

MAX_SLOTS = 4 * MAX_COLUMNS


class LevelsError(DataError):
    """Too many levels. `rival` names their category if it could have been the largest."""

    rival = ""


class Cells(dict[Cell, int]):
    def __init__(self, encoder: Encoder) -> None:
        coded = {name for _, names in encoder.patterns for name in names}
        self._categories = [name for name in encoder.categories if name in coded]
        self._largest = encoder.largest
        self._absorbed = [factor.variable for factor in encoder.formula.absorbed]
        for pattern in encoder.patterns:
            if not pattern[1]:
                self.slot_of((pattern, ()))

    def slot_of(self, cell: Cell) -> int:
        if cell not in self:
            if len(self) >= MAX_SLOTS:
                raise self._too_many(cell[0][1])
            self[cell] = FIRST_PREDICTOR + len(self)
        return self[cell]

    def levels(self) -> dict[str, set[str]]:
        met: dict[str, set[str]] = {name: set() for name in self._categories}
        for (_, categories), levels in self:
            for name, level in zip(categories, levels):
                met[name].add(level)
        return met

    def require_room(self, columns: int = 0) -> None:
        """For this many columns, or else for the main effects of the levels so far."""
        if not columns and len(self) > MAX_COLUMNS:
            columns = sum(len(met) - 1 for met in self.levels().values())
        if columns > MAX_COLUMNS:
            raise self._too_many(self._categories)

    def _too_many(self, categories: Sequence[str]) -> DataError | FormulaError:
        met = self.levels()
        if not any(met.values()):
            return FormulaError(TOO_MANY)
        name = max(categories or met, key=lambda name: len(met[name]))
        advice = f"If it identifies the rows, leave it out; or else absorb it, as in y ~ x | {name}"
        is_rival = name in self._absorbed and name != self._largest
        if is_rival:
            advice = f"Only one category may have more, and that is {self._largest}"
        elif name == self._largest:
            advice = "It may have more only if no term before the | uses it"
        error = LevelsError(f"{TOO_MANY}: {name} has {len(met[name]):,} levels or more. {advice}")
        error.rival = name if is_rival else ""
        return error
