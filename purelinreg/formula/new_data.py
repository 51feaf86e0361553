"""Rows to predict, read with the kinds, levels and number formats of the fitted data."""

from __future__ import annotations

from ..engine.block import Block, is_row
from ..errors import DataError, ShapeError
from ..hints import Any
from ..model.arrivals import is_labelled, listed
from ..model.design import Intake
from ..model.inputs import is_frame
from ..tables.python_data import as_table
from ..tables.readings import TextReading
from .design import FormulaDesign
from .encoding import Plan, named


def new_blocks(design: FormulaDesign, new: Any, weights: Any) -> tuple[list[Block], Intake]:
    table = as_table(_by_name(new, design.variables))
    only_levels = set(design.categories) - set(design.numeric_variables)
    readings = table.settle(dict.fromkeys([*design.variables, *named(weights)]), only_levels)
    intake = Intake(table.noun)
    for name, levels in design.level_lists.items():
        readings[name].missing = table.dialect.missing - set(levels)
    for name in design.numeric_variables:
        reading = readings[name]
        if isinstance(reading, TextReading):
            intake.notes += _follow(name, reading, design.formats.get(name, {}))
    if weights is not None and not (isinstance(weights, str) or is_row(weights)):
        weights = [weights] * len(table)
    plan = Plan(design, readings, weights, None, is_fitting=False)
    return list(plan.blocks(table, intake)), intake


def _follow(name: str, reading: TextReading, fitted: dict[str, Any]) -> list[str]:
    """Settle what the new text leaves open as the fitted text did, and return the notes."""
    unit, style = fitted.get("unit", ""), fitted.get("style", "")
    held = style or (f"values in {unit}" if unit else "plain numbers")
    is_other_unit = unit and reading.unit not in ("", unit)
    if is_other_unit or reading.style not in ("", style):
        raise DataError(
            f"column {name} holds {reading.style or reading.unit}, but the fitted data held {held}"
        )
    reading.order = reading.order or fitted.get("order")
    if not reading.decimal and fitted.get("decimal"):
        reading.decimal, reading.notes = fitted["decimal"], []
    if reading.kind == "number" and not reading.is_empty and (style or unit == "%" != reading.unit):
        scale = "days since 1970" if style else "fractions, so that 0.5 is 50%"
        return [f"{name} held {held} in the fitted data. These numbers were taken as {scale}."]
    return [] if style else reading.notes


def _by_name(new: Any, variables: list[str]) -> Any:
    """Bare values and rows, as `fit` takes them, stand for the variables in the formula's order."""
    has_fields = getattr(getattr(new, "dtype", None), "names", None)
    is_source = any(hasattr(new, mark) for mark in ("resolve", "read", "fieldnames", "__fspath__"))
    is_mapping = hasattr(new, "keys") and not hasattr(new, "dtype")
    if isinstance(new, str) or is_source or is_mapping or is_frame(new) or has_fields:
        return new
    rows = [new] if is_labelled(new, variables) else listed(new)
    if rows and (hasattr(rows[0], "keys") or hasattr(rows[0], "_asdict")):
        return rows
    if rows and not is_row(rows[0]):
        rows = [rows] if len(variables) > 1 else [[value] for value in rows]
    for label, row in enumerate(rows, 1):
        if variables and (not is_row(row) or len(row) != len(variables)):
            raise ShapeError(f"row {label} needs a value for each of {', '.join(variables)}")
    return {name: [row[j] for row in rows] for j, name in enumerate(variables)} or {"": rows}
