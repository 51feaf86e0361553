"""Anything that stands for a number, a vector or a matrix, as ints, Fractions and floats.

Text such as "1 2; 3/4 5" is exact, and so is a Decimal: 0.1 is 1/10.
"""

from ..arithmetic.decimals import parse_ratio
from ..arithmetic.exact import divide
from ..arithmetic.scalars import as_ratio
from ..errors import DataError, ShapeError
from ..hints import Any, Number


def read_rows(matrix: Any, line: str, place: str) -> tuple[Any, ...]:
    given = _listed(split_rows(matrix) if isinstance(matrix, str) else matrix, line + "s")
    rows = [read_entries(row, f"{line} {i + 1}, {place}") for i, row in enumerate(given)]
    for i, row in enumerate(rows):
        if len(row) != len(rows[0]):
            lengths = f"length {len(row)}, but {line} 1 has length {len(rows[0])}"
            raise ShapeError(f"{line} {i + 1} has {lengths}")
    if not rows or not rows[0]:
        raise ShapeError("a matrix needs at least one row and one column")
    return tuple(rows)


def read_entries(values: Any, place: str = "entry") -> tuple[Number, ...]:
    given = _listed(split_line(values) if isinstance(values, str) else values, "numbers")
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
        if kind == "Fraction":
            return value
        if isinstance(value, float) or "float" in kind:  # NumPy's too, of any width
            return float(value)
        if isinstance(value, str) and value.strip().lower() in ("nan", "inf", "-inf"):
            return float(value)
        if kind == "Decimal" and not value.is_finite():
            return float(value)
        above, below = parse_ratio(value) if isinstance(value, str) else as_ratio(value)
    except ValueError as error:
        raise DataError(f"{place}: {error}")
    return divide(above, below) if above % below else above // below


def split_rows(text: str) -> list[str]:
    """A semicolon, a line break or a closing bracket ends a row."""
    for ending in ("],", "]", "\n"):
        text = text.replace(ending, ";")
    return [line for line in text.replace("[", " ").split(";") if line.strip()]


def split_line(line: str) -> list[str]:
    """Commas separate entries, or else spaces do. Never both, or "1,5 2,5" would be misread."""
    rows = split_rows(line)
    return [cell for row in rows for cell in (row.split(",") if "," in row else row.split())]


def _listed(values: Any, items: str) -> list[Any]:
    try:
        if isinstance(values, (dict, set, bytes)) or hasattr(values, "to_records"):
            raise TypeError  # these would give their labels, or no order
        iter(values)
    except TypeError:
        raise ShapeError(f"expected a sequence of {items}, not {repr(values)[:40]}")
    return list(values)
