"""Data that labels its columns. Libraries are known by their behaviour, and never imported.

Methods are looked up on the type: a frame's column named `collect` is no method.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...errors import DataError, ShapeError
from ...hints import Any
from .values import as_values, is_row, require_one_index, snapshot

Found = tuple[list[Any], list[Any], Any]  # the columns, their labels, and the rows' if any


def columns_of(data: Any, wanted: Sequence[str]) -> Found | None:
    """Those of a frame, a mapping, a record array, or one labelled row."""
    if hasattr(type(data), "collect"):  # Polars' lazy frames
        data = data.collect()
    if isinstance(data, str) or hasattr(type(data), "__fspath__"):
        raise DataError("only a formula reads a file by its path; pass read_csv(path)")
    if hasattr(type(data), "resolve"):  # what `read_csv` returns, which matches names itself
        labels = list(wanted or data.names)
    elif hasattr(type(data), "column_names"):  # of Arrow
        labels = data.column_names
    elif hasattr(type(data), "dtypes") and hasattr(type(data), "columns"):
        labels = list(data.columns)
    elif _fields(data) and data.shape:
        labels = list(_fields(data))
    else:
        is_series = hasattr(data, "iloc")  # a row only if its index has the variables
        data = None if is_series and not set(wanted) & set(data.index) else as_record(data)
        if data is None:
            return None
        labels = list(data)
    require_distinct(labels)
    given = [data[label] for label in labels]
    if not any(is_row(column) or is_lazy(column) for column in given):
        return [[value] for value in given], labels, None
    require_one_index(*given)
    given = [c if is_row(c) else as_values(c, f"column {n}")[0] for n, c in zip(labels, given)]
    for label, column in zip(labels, given):
        if len(column) != len(given[0]):
            counts = f"{len(given[0])} values but column {label} has {len(column)}"
            raise ShapeError(f"column {labels[0]} has {counts}")
    return given, labels, row_names(given[0])


def columns_of_records(rows: Sequence[Any], source: Any) -> Found:
    """A key that a row lacks is a missing value."""
    require_distinct([name.strip() for name in getattr(source, "fieldnames", ()) if name.strip()])
    records, keys = [], {}
    for label, row in enumerate(rows, 1):
        record = as_record(row)
        if record is None:
            raise DataError(f"row 1 has names for its values, but row {label} is {repr(row)[:40]}")
        if "".join(map(str, record.get(None) or ())).strip():  # where csv.DictReader puts them
            raise ShapeError(f"row {label} has more cells than the header")
        records.append(record)
        keys.update(record)
    keys.pop(None, None)
    labels = [key.lstrip("\ufeff").strip() if isinstance(key, str) else key for key in keys]
    return [[record.get(key) for record in records] for key in keys], labels, None


def row_names(column: Any) -> list[Any] | None:
    """A pandas index, unless it only counts the rows."""
    if not hasattr(column, "iloc") or column.index.equals(column.reset_index(drop=True).index):
        return None
    return [None, *column.index]


def as_record(row: Any) -> dict[Any, Any] | None:
    """A mapping, named tuple, dataclass, database row or array's record, as a dict."""
    if isinstance(row, dict):
        return row
    if hasattr(row, "__dataclass_fields__"):
        return snapshot(row)  # type: ignore[no-any-return]
    keys = row.keys() if hasattr(type(row), "keys") else _fields(row)
    if len(keys):
        return {key: row[key] for key in keys}
    return dict(zip(row._fields, row)) if hasattr(row, "_fields") else None


def is_lazy(values: Any) -> bool:
    is_iterable = any(hasattr(values, mark) for mark in ("__iter__", "__next__", "send"))
    return (
        is_iterable and not isinstance(values, (str, bytes)) and getattr(values, "shape", 1) != ()
    )


def require_distinct(labels: Sequence[Any]) -> None:
    seen = set()
    for label in map(str, labels):
        if label in seen:
            raise DataError(f"two columns are named {label!r}")
        seen.add(label)


def _fields(data: Any) -> Sequence[str]:
    return getattr(getattr(data, "dtype", None), "names", None) or ()
