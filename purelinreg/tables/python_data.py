"""Python data as the same Table that a file gives."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from ..arithmetic import runtime
from ..arithmetic.column import Column
from ..arithmetic.conversion import BadValueError
from ..arithmetic.scalars import is_missing
from ..errors import DataError
from ..hints import Any
from ..model.inputs.columns import Columns, as_columns, default_names
from ..model.inputs.libraries import declared_levels
from ..model.inputs.times import days, days_note, style_of
from ..model.inputs.values import as_values, has_method
from .dialect import MISSING, Dialect
from .numbers import is_number
from .pieces import Piece
from .reader import read_csv
from .readings import Reading, TextReading
from .table import Table


def as_table(data: Any, wanted: list[str] | None = None) -> Table:
    """Columns that have no names are the `wanted` variables, in order, or else x1, x2, ..."""
    if isinstance(data, Table):
        return data
    if isinstance(data, (str, os.PathLike)) or has_method(data, "read"):
        return read_csv(data)
    what = "data" if wanted is None else "the new data"
    columns = as_columns(data, what, wanted or ())
    if wanted is None and not columns.count and columns.labels is None:
        raise DataError("the data has no rows")
    names = [str(label) for label in columns.labels or ()] or default_names(columns.width)
    if wanted and columns.is_numbered():
        columns, names = columns.chosen(wanted, (), what), wanted
    table = PythonTable(names, columns)
    table.is_text = hasattr(type(data), "fieldnames")
    return table


class PythonTable(Table):
    """Columns are converted only when a model uses them."""

    def __init__(self, names: list[str], columns: Columns) -> None:
        self._given, count, step = columns.given, columns.count, runtime.BLOCK_ROWS
        self._converted: dict[int, tuple[Sequence[Any], Reading | None]] = {}
        pieces = [_Slice(self, start, min(start + step, count)) for start in range(0, count, step)]
        super().__init__(names, pieces, Dialect())
        self.row_names = columns.row_names

    def settle(
        self, names: Collection[str], categories: Collection[str] = ()
    ) -> dict[str, Reading]:
        known = {name: self.converted(self.names.index(self.resolve(name)))[1] for name in names}
        known |= {n: Reading("text") for n in categories if isinstance(known.get(n), _Times)}
        texts = [name for name, reading in known.items() if not reading]
        decided = super().settle(texts, categories)
        return {name: reading or decided[name] for name, reading in known.items()}

    def place(self, label: int) -> str:
        return self.intake().places([label])

    def converted(self, position: int) -> tuple[Sequence[Any], Reading | None]:
        """A column's values and their reading, or its cells as text and None."""
        if position not in self._converted:
            self._converted[position] = _convert(self._given[position], self.names[position])
        return self._converted[position]


class _Slice(Piece):
    def __init__(self, table: PythonTable, start: int, stop: int) -> None:
        self.labels, self._table, self._rows = range(start + 1, stop + 1), table, slice(start, stop)

    def columns(self, positions: Iterable[int]) -> list[Sequence[Any]]:
        return [self._table.converted(j)[0][self._rows] for j in positions]

    def text(self) -> str:
        columns = self.columns(range(len(self._table.names)))
        return " ".join(str(cell) for cells in columns for cell in cells)


class _Times(TextReading):
    """Like the dates of a file, which a model of these can then predict from."""

    def __init__(self, name: str, style: str) -> None:
        is_duration, self._held = style == "durations", style
        super().__init__("number" if is_duration else "date", frozenset())
        self.style, self.notes = "" if is_duration else style, [days_note(name, style)]

    def numbers(self, cells: Sequence[Any]) -> tuple[Column, list[int]]:
        return days(cells, self._held)


def _convert(column: Any, name: str) -> tuple[Sequence[Any], Reading | None]:
    values, precision = as_values(column, f"column {name}")
    if (declared := declared_levels(column)) is not None:
        reading = Reading("text")
        with suppress(BadValueError, TypeError):  # reading the cells reports these, with their row
            used = set(values)
            reading.declared_order = reading.levels([v for v in declared if v in used])[0]
        return values, reading
    kinds = set(map(type, values)) - {type(None)}
    if kinds and kinds <= {int, float}:
        return values, Reading("number", precision)
    if kinds == {str}:
        return ["" if value is None else value for value in values], None

    values = [None if is_missing(value) else value for value in values]
    present = [value for value in values if value is not None]
    if present and all(type(value).__name__ in ("bool", "bool_") for value in present):
        return values, Reading("bool")
    has_text = any(issubclass(kind, str) for kind in kinds)
    # Among text, a date prints itself in the ISO form that files use.
    if has_text and all(isinstance(v, str) or hasattr(v, "isoformat") for v in present):
        return ["" if value is None else str(value) for value in values], None
    values = [None if isinstance(v, str) and v.strip() in MISSING else v for v in values]
    if style := style_of(next((value for value in values if value is not None), None)):
        return values, _Times(name, style)
    if 2 * sum(isinstance(v, str) and not is_number(v) for v in values) > len(present):
        return values, Reading("text")
    reading = Reading("number", precision)
    reading.is_empty = not present
    return values, reading
