"""NumPy, pandas, Polars and Arrow. They are known by their behaviour, and never imported."""

from __future__ import annotations

from collections.abc import Sequence

from ...arithmetic.scalars import SINGLE, precision_of
from ...errors import DataError, ShapeError
from ...hints import Any


def frame_labels(data: Any) -> list[Any] | None:
    """Those of the columns of a frame or a record array, if it is one."""
    if hasattr(type(data), "column_names"):  # of Arrow
        return list(data.column_names)
    if hasattr(type(data), "dtypes") and hasattr(type(data), "columns"):
        return list(data.columns)
    return list(field_names(data)) if field_names(data) and data.shape else None


def field_names(data: Any) -> Sequence[str]:
    return getattr(getattr(data, "dtype", None), "names", None) or ()


def listed(values: Any, what: str) -> tuple[Sequence[Any], int]:
    """An array, a series or a frame of one column as a list, and the precision of its floats."""
    labels = frame_labels(values)
    if labels is not None:
        if len(labels) != 1:
            raise ShapeError(f"{what} must be one column, but has {len(labels)}")
        values = values[labels[0]]
    methods = [name for name in ("tolist", "to_list", "to_pylist") if hasattr(type(values), name)]
    if not methods:
        return listed(values.__array__(), what)
    if getattr(values, "shape", None) == () or not hasattr(values, "__len__"):
        raise DataError(f"{what} must be a sequence, not {type(values).__name__}")
    dtype = _dtype(values)
    # Polars' `to_list` drops nanoseconds, and NumPy's `tolist` turns them into bare integers.
    if getattr(dtype, "time_unit", "") == "ns" and (values.to_physical() % 1000).max():
        return listed(values.to_numpy(), what)
    is_time = getattr(dtype, "kind", "") in ("M", "m")
    items = list(values) if is_time else getattr(values, methods[0])()
    is_single = str(dtype) == "float" or getattr(values, "typecode", "") == "f"  # Arrow's, array's
    return items, SINGLE if is_single else precision_of(dtype)


def declared_levels(column: Any) -> list[Any] | None:
    """None unless the column is a category. Then its levels, if their order was declared."""
    dtype = _dtype(column)
    kind = str(dtype).partition("(")[0].partition("<")[0]
    if kind in ("category", "Enum"):
        return list(dtype.categories)
    if kind == "dictionary" and dtype.ordered:
        column = column.array.__arrow_array__() if hasattr(column, "iloc") else column
        chunks = getattr(column, "chunks", [column])
        return [level for chunk in chunks for level in chunk.dictionary.to_pylist()]
    return [] if kind in ("Categorical", "dictionary") else None


def row_names(column: Any) -> list[Any] | None:
    """A pandas index as integers or text, unless it only counts the rows or repeats a name."""
    is_pandas = callable(getattr(type(column), "reset_index", None))
    if not is_pandas or column.index.equals(column.reset_index(drop=True).index):
        return None
    index = column.index.astype(str) if hasattr(column.index, "tz") else column.index  # for speed
    names = list(map(_row_name, index))
    return [None, *names] if len(set(names)) == len(names) else None


def _row_name(label: Any) -> Any:
    if isinstance(label, tuple):
        return "/".join(str(_row_name(part)) for part in label)
    return int(label) if hasattr(label, "__index__") else str(label).removesuffix(" 00:00:00")


def _dtype(values: Any) -> Any:
    dtype = values.dtype if hasattr(values, "dtype") else getattr(values, "type", "")
    return getattr(dtype, "pyarrow_dtype", dtype)
