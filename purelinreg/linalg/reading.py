"""Anything that stands for a number, a vector, a matrix or a part of one, as plain numbers.

Text such as "1 2; 3/4 5" is exact, and so is a Decimal: 0.1 is 1/10.
"""

from ..arithmetic.decimals import parse_ratio
from ..arithmetic.exact import divide
from ..arithmetic.scalars import DOUBLE, SINGLE, as_ratio, precision_of
from ..errors import DataError, ShapeError, shown
from ..hints import Any, Number


def read_rows(matrix: Any, line: str, place: str, most: int) -> tuple[Any, ...]:
    """Errors speak of a `line` and a `place` in it. More than `most` entries are refused."""
    is_arrow = hasattr(type(matrix), "column_names")
    if is_arrow or _is_a(matrix, "DataFrame"):  # column by column, since each has its own type
        named = (
            zip(matrix.column_names, matrix.columns) if is_arrow else zip(matrix.columns, matrix)
        )
        named = matrix.items() if hasattr(matrix, "iloc") else named
        matrix = list(zip(*[read_entries(c, f"column {n!r}, row", most) for n, c in named]))
    given = _listed(split_rows(matrix) if isinstance(matrix, str) else matrix, line + "s", most)
    rows: list[Any] = []
    for i, values in enumerate(given):
        rows.append(read_entries(values, f"{line} {i + 1}, {place}", most))
        if len(rows[i]) != len(rows[0]):
            lengths = f"length {len(rows[i])}, but {line} 1 has length {len(rows[0])}"
            raise ShapeError(f"{line} {i + 1} has {lengths}")
        if len(rows[0]) * len(given) > most:
            raise ShapeError(f"a matrix has at most {most} entries")
    if not rows or not rows[0]:
        raise ShapeError("a matrix needs at least one row and one column")
    return tuple(rows)


def read_entries(values: Any, place: str, most: int) -> tuple[Number, ...]:
    # The items of a 32-bit series or array.array come out as ordinary floats.
    kind = "float32" if getattr(values, "typecode", "") == "f" else getattr(values, "dtype", "")
    if hasattr(type(values), "to_pylist") and hasattr(values, "type"):  # of Arrow
        kind, values = "float32" if str(values.type) == "float" else "", values.to_pylist()
    given = _listed(split_line(values) if isinstance(values, str) else values, "numbers", most)
    if precision_of(kind) < DOUBLE:
        given = [_as_float(value, kind) if type(value) is float else value for value in given]
    if set(map(type, given)) <= {int, float}:
        return tuple(given)
    return tuple(read_number(value, f"{place} {i + 1}") for i, value in enumerate(given))


def read_number(value: Any, place: str) -> Number:
    """An error begins with the `place`.

    >>> [read_number(text, "here") for text in ("-2.5e2", "0.1", "3/4")]
    [-250, Fraction(1, 10), Fraction(3, 4)]
    """
    kind = type(value).__name__
    try:
        if kind in ("Fraction", "Single", "Half"):
            return value
        if isinstance(value, float) or kind.startswith("float"):  # NumPy's too, of any width
            return _as_float(value, kind)
        if isinstance(value, str) and value.strip().lower() in ("nan", "inf", "-inf"):
            return float(value)
        if kind == "Decimal" and not value.is_finite():
            return float(value)
        above, below = parse_ratio(value) if isinstance(value, str) else as_ratio(value)
    except (ValueError, TypeError) as error:
        raise DataError(f"{place}: {error}")
    return divide(above, below) if above % below else above // below


def read_part(items: Any, indices: Any) -> Any:
    """items[i][j], where either index may be a slice or a sequence of positions."""
    try:
        for depth, index in enumerate(indices):
            if isinstance(index, (slice, list, tuple, range)) or getattr(index, "shape", ()) != ():
                places = range(len(items))[index] if isinstance(index, slice) else index
                return [read_part(items[_position(i)], indices[depth + 1 :]) for i in places]
            items = items[index]
    except (TypeError, ValueError):
        raise ShapeError("an index is a whole number, a slice or a sequence of whole numbers")
    return items


def _position(index: Any) -> Any:
    if type(index).__name__.startswith("bool"):
        raise TypeError  # a mask would be read as the positions 0 and 1
    return index


def split_rows(text: str) -> list[str]:
    """A semicolon, a line break or a closing bracket ends a row."""
    for ending in ("],", "]", "\n"):
        text = text.replace(ending, ";")
    return [line for line in text.replace("[", " ").split(";") if line.strip()]


def split_line(line: str) -> list[str]:
    """Commas separate entries, or else spaces do. Never both, or "1,5 2,5" would be misread."""
    rows = split_rows(line)
    return [cell for row in rows for cell in (row.split(",") if "," in row else row.split())]


def _as_float(value: Any, kind: object) -> float:
    if precision_of(kind) == DOUBLE:
        return float(value)
    from .floats.narrow import Half, Single

    return (Single if precision_of(kind) == SINGLE else Half)(value)


def _is_a(value: Any, *names: str) -> bool:
    """By name, so that no other library is imported."""
    return any(kind.__name__ in names for kind in getattr(type(value), "__mro__", [type(value)]))


def _listed(values: Any, items: str, most: int) -> list[Any]:
    try:
        if _is_a(values, "dict", "set", "frozenset", "bytes", "DataFrame", "LazyFrame"):
            raise TypeError  # these would give their labels, or no order
        iterator = iter(values)
    except TypeError:
        raise ShapeError(f"expected a sequence of {items}, not {shown(values)}")
    try:
        room = (most // 10 if isinstance(values, range) else most) - len(values)
    except OverflowError:
        room = -1
    except TypeError:  # it may never end, and must be refused before memory runs out
        given, room = [], most // 10
        for value in iterator:
            given.append(value)
            is_row = isinstance(value, (list, tuple, str)) or getattr(value, "shape", ()) != ()
            room -= 1 + len(value) if is_row else 1
            if room < 0:
                break
        iterator = iter(given)
    if room < 0:
        raise ShapeError(f"there may be at most {most} entries, or {most // 10} from an iterator")
    return list(iterator)
