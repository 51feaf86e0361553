"""Data that labels its columns: frames, mappings and records."""

from __future__ import annotations

from collections.abc import Sequence

from ...errors import DataError, ShapeError, counted, shown
from ...hints import Any
from .libraries import field_names, frame_labels, row_names
from .values import as_values, has_method, is_dataclass, is_row, require_one_index, snapshot

Found = tuple[list[Any], list[Any], Any]  # the columns, their labels, and the rows' if any


def columns_of(data: Any, wanted: Sequence[str]) -> Found | None:
    """Those of a frame, a mapping, a record array, or one labelled row."""
    if has_method(data, "collect"):  # Polars' lazy frames
        data = data.collect()
    if isinstance(data, str) or has_method(data, "__fspath__"):
        raise DataError("only a formula reads a file by its path; pass read_csv(path)")
    labels: list[Any] | None
    if has_method(data, "resolve"):  # what `read_csv` returns, which matches names itself
        labels = list(wanted or data.names)
    else:
        labels = None if is_dataclass(data) or isinstance(data, tuple) else frame_labels(data)
    if labels is None:
        # A pandas series is a column, unless it must be a row or its index has the variable.
        is_column = has_method(data, "reset_index") and not (
            wanted[1:] or (wanted and wanted[0] in data.index)
        )
        data = None if is_column else as_record(data)
        if data is None:
            return None
        labels = list(data)
    require_distinct(labels)
    given = [data[label] for label in labels]
    if not any(is_row(column) or is_lazy(column) for column in given):
        return [[value] for value in given], labels, None
    require_one_index(*given)
    most = max(len(column) if is_row(column) else -1 for column in given)
    for j, label in enumerate(labels):
        if not is_row(given[j]):
            given[j] = as_values(given[j], f"column {label}", most)[0]
        if len(given[j]) != len(given[0]):
            counts = f"{counted(len(given[0]), 'value')} but column {label} has {len(given[j])}"
            raise ShapeError(f"column {labels[0]} has {counts}")
    return given, labels, row_names(given[0])


def columns_of_records(rows: Sequence[Any], source: Any) -> Found:
    """A key that a row lacks is a missing value."""
    require_distinct([name.strip() for name in getattr(source, "fieldnames", ()) if name.strip()])
    records, keys = [], {}
    for label, row in enumerate(rows, 1):
        record = as_record(row)
        if record is None:
            raise DataError(f"row 1 has names for its values, but row {label} is {shown(row)}")
        if None in record and "".join(map(str, record[None] or ())).strip():  # of csv.DictReader
            raise ShapeError(f"row {label} has more cells than the header")
        records.append(record)
        keys.update(record)
    keys.pop(None, None)
    labels = [key.lstrip("\ufeff").strip() if isinstance(key, str) else key for key in keys]
    require_distinct(labels)
    return [[record.get(key) for record in records] for key in keys], labels, None


def as_record(row: Any) -> dict[Any, Any] | None:
    """A mapping, named tuple, dataclass, database row or array's record, as a dict."""
    if isinstance(row, dict):
        return row
    if is_dataclass(row):
        return snapshot(row)  # type: ignore[no-any-return]
    if not isinstance(row, tuple) and field_names(row):
        return {name: row[name] for name in field_names(row)}
    keys = list(row.keys() if has_method(row, "keys") else getattr(row, "_fields", ()))
    record = dict(row.items() if has_method(row, "items") else zip(keys, row)) if keys else None
    if record and len(record) < len(keys):
        require_distinct(keys)
    return record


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
