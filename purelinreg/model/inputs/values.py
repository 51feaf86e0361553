"""One sequence of any kind as a list. NumPy, pandas and Polars convert themselves."""

from collections.abc import Iterator, Sequence

from ...arithmetic.scalars import DOUBLE, SINGLE, precision_of
from ...errors import DataError, ShapeError
from ...hints import Any

Values = tuple[Sequence[Any], int]  # with the precision of their floats


def as_values(values: Any, what: str, most: int = -1) -> Values:
    """An iterator is read no further than `most` items, since it may be endless."""
    if isinstance(values, (list, tuple)):
        return values, DOUBLE
    dtype = getattr(values, "dtype", "")
    precision = SINGLE if getattr(values, "typecode", "") == "f" else precision_of(dtype)
    # NumPy's `tolist` would turn nanoseconds into bare integers.
    is_converted = getattr(dtype, "kind", "") not in ("M", "m") or hasattr(values, "iloc")
    for method in ("tolist", "to_list", "to_pylist") if is_converted else ():
        if hasattr(type(values), method) and is_row(values):
            return getattr(values, method)(), precision
    listed: list[Any] = []
    for value in iterator(values, what):
        if len(listed) == most:
            break
        listed.append(snapshot(value))
    return listed, precision


def one_for_each_row(values: Any, what: str, count: int) -> Values:
    """An array or frame of one column will do too."""
    if getattr(values, "shape", ())[1:] == (1,):
        values = values[values.columns[0]] if hasattr(values, "dtypes") else values[:, 0]
    listed, precision = as_values(values, what, count + 1)
    if len(listed) != count:
        found = f"more than {count}" if len(listed) > count and not is_row(values) else len(listed)
        raise ShapeError(f"the data has {count} rows but {what} has {found} values")
    return listed, precision


def iterator(values: Any, what: str) -> Iterator[Any]:
    try:
        if not isinstance(values, (str, bytes, dict, set)):
            return iter(values)  # type: ignore[no-any-return]
    except TypeError:
        pass
    raise DataError(f"{what} must be a sequence, not {type(values).__name__}")


def snapshot(value: Any) -> Any:
    """A generator may hand out one list, dict or object again and again, refilled."""
    if type(value) in (float, int, tuple):
        return value
    if hasattr(value, "__dataclass_fields__"):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    if is_row(value) and hasattr(value, "copy"):
        return value.copy()
    return value[:] if hasattr(value, "typecode") else value


def is_row(value: Any) -> bool:
    """Whether a value holds several, as a list does and a number or text does not."""
    if isinstance(value, (float, int, str, bytes)):
        return False
    try:
        len(value)
    except TypeError:
        return False
    return True


def require_one_index(*sources: Any) -> None:
    """Rows are paired by position, which pandas users would not expect of different indexes."""
    indexes = [each.index for each in sources if hasattr(each, "iloc")]
    if not all(index.equals(indexes[0]) or len(index) != len(indexes[0]) for index in indexes[1:]):
        raise ShapeError(
            "these pandas objects have different indexes; align them, or pass their values"
        )
