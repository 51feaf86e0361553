"""Rows to predict, read with the kinds, levels and number formats of the fitted data."""

from collections.abc import Collection, Mapping

from ..arithmetic.conversion import bad_value
from ..engine.block import Block
from ..errors import DataError
from ..hints import Any
from ..model.design import Ranges, widen
from ..model.inputs.intake import Intake
from ..model.inputs.values import is_row
from ..render.notes import note
from ..tables.complete import naming_rows
from ..tables.python_data import as_table
from ..tables.readings import TextReading
from .cells import Cells
from .coding import known_level
from .encoder import Encoder
from .rows import Selection, formula_chunks, names_of, weights_of

Formats = dict[str, dict[str, Any]]


def new_blocks(
    encoder: Encoder,
    cells: Cells,
    level_lists: Mapping[str, Collection[str]],
    formats: Formats,
    new: Any,
    weights: Any,
) -> tuple[list[Block], Intake, Ranges]:
    formula, numeric = encoder.formula, encoder.uses.numbers
    table = as_table(new, formula.variables)
    if isinstance(weights, str):
        weights = weights_of(weights, formula, table)
    elif not (weights is None or is_row(weights)):
        weights = [weights] * len(table)
    levels = {*encoder.level_columns, *encoder.uses.levels} - set(numeric)
    readings = table.settle([*formula.variables, *names_of(weights)], levels)
    intake, blocks, ranges = table.intake(), [], Ranges()
    for name in encoder.level_columns:
        readings[name].missing = frozenset(table.dialect.missing).difference(level_lists[name])
        readings[name].spellings = {}  # the fitted levels decide
    for name in numeric:
        if isinstance(reading := readings[name], TextReading):
            intake.notes += _follow(name, reading, formats.get(name, {}))
    rows = encoder.expressions, encoder.level_columns, weights, None, Selection()
    for chunk in formula_chunks(table, readings, intake, *rows):
        for name in encoder.numeric_variables:
            widen(ranges, name, chunk.numbers[name].ends())
            if formats.get(name, {}).get("style") and ranges[name][1] > 10**7:
                raise DataError(f'{name} held dates: give them as text, such as "20210327"')
        with naming_rows(table, chunk):
            encoder.add_levels(chunk)
            for name, known in level_lists.items():
                chunk.levels[name] = _respelled(name, list(chunk.levels[name]), known)
            blocks.append(encoder.block(chunk, cells.__getitem__, with_response=False))
    return blocks, intake, ranges


def _respelled(name: str, cells: list[str], known: Collection[str]) -> list[str]:
    spelling = {}
    for level in dict.fromkeys(cells):
        try:
            spelling[level] = known_level(name, level, known)
        except ValueError as error:
            raise bad_value(cells.index(level), error) from None
    return list(map(spelling.__getitem__, cells))


def _follow(name: str, reading: TextReading, fitted: dict[str, Any]) -> list[str]:
    """Settle what the new text leaves open as the fitted text did, and return the notes."""
    unit, style = fitted.get("unit", ""), fitted.get("style", "")
    if reading.is_compact and not style:  # such as 20210327, where the fit took numbers
        reading.kind, reading.style, reading.notes = "number", "", []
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
        text = f"{name} held {held} in the fitted data. These numbers were taken as {scale}."
        return [note("scale", text)]
    return [] if style else reading.notes
