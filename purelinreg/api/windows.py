"""Rolling fits of a formula. Levels are those of the whole table, so every window has one shape."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..arithmetic.column import Column
from ..errors import DataError
from ..formula.design import FormulaDesign
from ..model.design import Intake
from ..model.model import Model
from ..model.windows import Entry, Window
from ..tables.table import Table
from .formulas import fit_formula


def rolling_formula(
    formula: str,
    table: Table,
    size: int,
    expanding: bool,
    weights: str | None,
    tolerance: float | None,
) -> tuple[list[str], list[str], Iterator[tuple[int, Model]]]:
    """The terms' names, notes on the reading, and each window's last line with its model."""
    whole = fit_formula(formula, table, weights, tolerance=tolerance)
    assert isinstance(whole.design, FormulaDesign)
    whole.design.refuse_learning("in rolling windows")
    if size > len(table):
        raise DataError(f"the window has {size} rows, but the data has only {len(table)}")

    def fits() -> Iterator[tuple[int, Model]]:
        window, entries = Window(len(whole.sums.products), size, expanding), _entries(whole)
        usable, entry = next(entries)
        for label in (label for piece in table.head for label in piece.labels):
            if window.push(entry if label == usable else "it was left out"):
                yield label, Model(window.sums.copy(), whole.design, whole.options, Intake())
            if label == usable:
                usable, entry = next(entries, (0, ""))

    return whole.names, whole.intake.describe(), fits()


def _entries(model: Model) -> Iterator[tuple[int, Entry]]:
    for block in model.blocks():
        rows = [[(0, 1, False)] * len(model.sums.products) for _ in block.labels]
        for slots, column in block.all_strips():
            for row, slot, integer in zip(rows, block.slots_by_row(slots), column.integers):
                # In lowest terms, or one tiny value would weigh on all of its block's rows.
                common = math.gcd(integer, column.denominator)
                denominator = column.denominator // common
                row[slot] = integer // common, denominator, bool(column.rounded) and denominator > 1
        weights = block.weights or block.ones()
        for label, row, weight in zip(block.labels, rows, weights.integers):
            yield label, (row, Column([weight], weights.denominator))
