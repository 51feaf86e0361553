"""Mappings of columns, dict rows and data frames, as the same Table that a file gives."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from ..arithmetic import runtime
from ..arithmetic.column import is_missing
from ..engine.block import is_row
from ..errors import DataError, ShapeError
from ..hints import Any
from ..model.inputs import as_values, is_frame, require_one_index
from .dialect import MISSING, Dialect
from .numbers import is_number
from .pieces import Piece
from .readings import Reading
from .table import Table

_FORMS = "a path, a mapping of columns, an iterable of dict rows or a data frame"


def as_table(data: Any) -> Table:
    if isinstance(data, Table):
        return data
    if isinstance(data, (str, os.PathLike)) or hasattr(data, "read"):
        from .reader import read_csv

        return read_csv(data)
    data = data.collect() if hasattr(data, "collect") else data  # Polars' lazy frames
    fields = getattr(getattr(data, "dtype", None), "names", None)  # a NumPy record array
    if fields or is_frame(data) or hasattr(data, "keys"):
        keys = list(fields or (data.columns if is_frame(data) else data.keys()))
        if len(set(map(str, keys))) < len(keys):
            twice = Counter(map(str, keys)).most_common(1)[0][0]
            raise DataError(f"two columns are named {twice!r}")
        columns = {str(key): data[key] for key in keys}
        require_one_index(*columns.values())
        return PythonTable(columns)
    table = PythonTable(_columns_of(data))
    table.is_text = hasattr(data, "fieldnames")
    return table


class PythonTable(Table):
    """Columns are converted only when a model uses them."""

    def __init__(self, columns: dict[str, Any]) -> None:
        if not any(is_row(column) or hasattr(column, "__next__") for column in columns.values()):
            columns = {name: [value] for name, value in columns.items()}  # a single row
        self._given = {
            name: c if is_row(c) else as_values(c, f"column {name}")[0]
            for name, c in columns.items()
        }
        lengths = {name: len(column) for name, column in self._given.items()}
        first, count = next(iter(lengths.items()), ("", 0))
        for name, length in lengths.items():
            if length != count:
                raise ShapeError(
                    f"column {first} has {count} values but column {name} has {length}"
                )
        self._converted: dict[int, tuple[Sequence[Any], Reading | None]] = {}
        starts = range(0, count, runtime.BLOCK_ROWS)
        pieces = [_Slice(self, start, min(start + runtime.BLOCK_ROWS, count)) for start in starts]
        super().__init__(list(columns), pieces, Dialect())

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
            name = self.names[position]
            self._converted[position] = _convert(self._given[name], name)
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
    if getattr(dtype, "kind", "") in ("M", "m") and not hasattr(column, "dt"):
        column = list(column)  # NumPy's tolist would turn nanoseconds into bare integers
    elif "time_unit='ns'" in str(dtype) and str(dtype).startswith("Datetime"):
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


def _columns_of(rows: Any) -> dict[str, list[Any]]:
    """A key that a row lacks is a missing value."""
    try:
        iterator = iter(rows)
    except TypeError:
        raise DataError(f"data must be {_FORMS}, not {type(rows).__name__}") from None
    header = Counter(name.strip() for name in getattr(rows, "fieldnames", None) or ())
    for name, times in header.items():
        if name and times > 1:
            raise DataError(f"two columns are named {name!r}")
    records = [row._asdict() if hasattr(row, "_asdict") else row for row in iterator]
    keys: dict[Any, None] = {}
    for label, row in enumerate(records, 1):
        if not hasattr(row, "keys"):
            raise DataError(f"data must be {_FORMS}, but row {label} is {row!r:.40}")
        if not isinstance(row, dict):
            row = records[label - 1] = dict(row)
        if "".join(map(str, row.get(None) or ())).strip():  # where csv.DictReader puts them
            raise ShapeError(f"row {label} has more cells than the header")
        keys.update(row)
    if not records:
        raise DataError("the data has no rows")
    names = {key: str(key).removeprefix("\ufeff").strip() for key in keys if key is not None}
    return {name: [row.get(key) for row in records] for key, name in names.items()}
