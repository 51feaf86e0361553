"""Python data as the same Table that a file gives."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Sequence

from ..arithmetic import runtime
from ..arithmetic.scalars import is_missing
from ..errors import DataError
from ..hints import Any
from ..model.inputs.columns import Columns, as_columns, default_names
from ..model.inputs.values import as_values
from .dialect import MISSING, Dialect
from .numbers import is_number
from .pieces import Piece
from .reader import read_csv
from .readings import Reading
from .table import Table


def as_table(data: Any, wanted: list[str] | None = None) -> Table:
    """Columns that have no names are the `wanted` variables, in order, or else x1, x2, ..."""
    if isinstance(data, Table):
        return data
    if isinstance(data, (str, os.PathLike)) or hasattr(type(data), "read"):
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
        texts = [name for name, reading in known.items() if not reading]
        decided = super().settle(texts, categories)
        return {name: reading or decided[name] for name, reading in known.items()}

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


def _convert(column: Any, name: str) -> tuple[Sequence[Any], Reading | None]:
    dtype = getattr(column, "dtype", "")
    if "time_unit='ns'" in str(dtype) and str(dtype).startswith("Datetime"):
        column = column.cast(str)  # Polars' to_list would drop the nanoseconds
    values, precision = as_values(column, f"column {name}")
    kinds = set(map(type, values)) - {type(None)}
    if str(dtype).lower().startswith(("categor", "enum")):
        return values, Reading("text")
    if kinds and kinds <= {int, float}:
        return values, Reading("number", precision)
    if kinds == {str}:
        return ["" if value is None else value for value in values], None

    values = [None if is_missing(value) else value for value in values]
    present = [value for value in values if value is not None]
    if present and all(type(value).__name__ in ("bool", "bool_") for value in present):
        return values, Reading("bool")
    texts = [value for value in present if _is_text(type(value))]
    if texts and len(texts) == len(present):
        return ["" if value is None else str(value) for value in values], None
    values = [None if isinstance(v, str) and v.strip() in MISSING else v for v in values]
    if 2 * sum(isinstance(v, str) and not is_number(v) for v in values) > len(present):
        return values, Reading("text")
    reading = Reading("number", precision)
    reading.is_empty = not present
    return values, reading


def _is_text(kind: type) -> bool:
    """Dates count: they print themselves in the ISO form that files use."""
    is_duration = "delta" in kind.__name__.lower()
    is_date = kind.__name__ == "datetime64" or (hasattr(kind, "isoformat") and not is_duration)
    return is_date or issubclass(kind, str)
