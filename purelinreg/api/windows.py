"""Rolling fits of a formula. Levels are those of the whole table, so every window has one shape."""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import DataError, counted
from ..formula.design import FormulaDesign
from ..formula.rows import EXCLUDED
from ..hints import Any
from ..model.figures import inside
from ..model.model import Model
from ..model.windows import Window
from ..render.notes import kind_of
from ..tables.table import Table
from .formulas import fit_formula


def rolling_formula(
    formula: str,
    table: Table,
    size: int,
    expanding: bool,
    **options: Any,
) -> tuple[list[str], list[str], Iterator[tuple[int, Model]]]:
    """The terms' names, notes on the reading, and each window's last line with its model."""
    whole = inside(fit_formula(formula, table, **options))
    assert isinstance(whole.design, FormulaDesign)
    whole.design.encoder.refuse_learning("in rolling windows")
    whole.design.refuse_absorbed("windows can't roll")
    excluded = {n for n, reason in whole.intake.left_out.items() if kind_of(reason) == EXCLUDED}
    if size > (count := len(table) - len(excluded)):
        raise DataError(f"the window has {counted(size, 'row')}, but the data has only {count}")
    window = Window(whole.design, whole.options, len(whole.sums.products), size, expanding)
    labels = (label for piece in table.head for label in piece.labels if label not in excluded)
    models = window.models(labels, whole.blocks(), whole.intake.left_out)
    return whole.design.names, whole.intake.describe(), models
