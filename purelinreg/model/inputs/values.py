"""One sequence of any kind as a list."""

from collections.abc import Iterator, Sequence

from ...arithmetic.scalars import DOUBLE
from ...errors import DataError, ShapeError, counted
from ...hints import Any

Values = tuple[Sequence[Any], int]  # with the precision of their floats
MAX_LAZY = 5_000_000


def as_values(values: Any, what: str, most: int = -1) -> Values:
    """An iterator may be endless, so it is refused once it has more than `most` items.

    If there is no `most`, it may give MAX_LAZY values, and each row counts as one more.
    """
    if isinstance(values, (list, tuple)):
        return values, DOUBLE
    if has_method(values, "collect"):  # Polars' lazy frames
        values = values.collect()
    if has_method(values, "tolist", "to_list", "to_pylist", "__array__"):
        from .libraries import listed

        return listed(values, what)
    if most < 0 and _is_endless(values):
        raise ShapeError(f"{what} never ends")
    is_stored = is_row(values) or hasattr(values, "fieldnames") or has_method(values, "fetchone")
    is_open, room = most < 0 and not is_stored, MAX_LAZY
    items: list[Any] = []
    for value in iterator(values, what):
        if len(items) == most:
            rows = counted(most, "row")
            raise ShapeError(f"the data has {rows} but {what} has more than that")
        if type(value) is not float and type(value) is not int:
            value = snapshot(value)
            room -= len(value) if is_row(value) else 0
        items.append(value)
        if is_open and len(items) > room:
            raise ShapeError(
                f"{what} may never end: an iterator is limited to 5,000,000 values. If it does"
                " end, make it a list"
            )
    return items, DOUBLE


def one_for_each_row(values: Any, what: str, count: int) -> Values:
    """An array or frame of one column will do too."""
    if type(values) is list and len(values) == count:
        return values, DOUBLE
    items, precision = as_values(values, what, count)
    if len(items) != count:
        rows, found = counted(count, "row"), counted(len(items), "value")
        raise ShapeError(f"the data has {rows} but {what} has {found}")
    if count and getattr(values, "shape", ())[1:] == (1,) and is_row(items[0]):
        items = [row[0] for row in items]
    return items, precision


def iterator(values: Any, what: str) -> Iterator[Any]:
    try:
        if not isinstance(values, (str, bytes, dict, set, frozenset)):
            return iter(values)  # type: ignore[no-any-return]
    except TypeError:
        pass
    raise DataError(f"{what} must be a sequence, not {type(values).__name__}")


def snapshot(value: Any) -> Any:
    """A generator may hand out one list, dict or object again and again, refilled."""
    if isinstance(value, (float, int, tuple)):
        return value
    if is_dataclass(value):
        from dataclasses import fields

        return {field.name: getattr(value, field.name) for field in fields(value)}
    if not is_row(value):
        return value
    if has_method(value, "copy"):
        return value.copy()
    if has_method(value, "items"):
        return dict(value.items())
    return value if has_method(value, "keys") else list(value)  # a database's row is read-only


def is_row(value: Any) -> bool:
    """Whether a value holds several in order, as a list does and a number, text or set does not."""
    if isinstance(value, (list, tuple)):
        return True
    if isinstance(value, (float, int, str, bytes, set, frozenset)):
        return False
    try:
        len(value)
    except (TypeError, OverflowError):
        return False
    return True


def is_dataclass(value: Any) -> bool:
    return hasattr(type(value), "__dataclass_fields__")


def has_method(value: Any, *names: str) -> bool:
    """Any of these. Frames and records show a column named `read` as an attribute, too."""
    return any(callable(getattr(type(value), name, None)) for name in names)


def require_one_index(*sources: Any) -> None:
    """Rows are paired by position, which pandas users would not expect of different indexes."""
    indexes = [each.index for each in sources if has_method(each, "reset_index")]
    if not all(index.equals(indexes[0]) or len(index) != len(indexes[0]) for index in indexes[1:]):
        raise ShapeError(
            "these pandas objects have different indexes; align them, or pass their values"
        )


def _is_endless(values: Any) -> bool:
    """Only itertools' own can be known to be."""
    kind = type(values).__name__
    return kind in ("count", "cycle") or (kind == "repeat" and "," not in repr(values))
