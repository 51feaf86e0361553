"""What a vector or matrix may hold: int, Fraction and float. Other numbers become one of these."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..arithmetic.exact import HAS_FRACTIONS, ratio_type, to_float
from ..errors import DataError, PurelinregError, ShapeError
from ..hints import Any

TYPE_CHECKING = False
if TYPE_CHECKING:
    Number = Any  # an int, a Fraction or a float
    Row = list[Number]
    Rows = list[Row]
    Grid = Sequence[Sequence[Number]]

PLAIN = {int, float}
NOISE = 8  # a float result within this many roundings of zero counts as zero


def to_entries(values: Any, place: str = "entry") -> tuple[Number, ...]:
    """A sequence of any numbers, or a line of text. An error names the `place` and a position."""
    if isinstance(values, str):
        from .parsing import split_line

        values = split_line(values)
    try:
        if isinstance(values, (dict, set, bytes)):
            raise TypeError
        iter(values)
    except TypeError:
        raise ShapeError(f"expected a sequence of numbers, not {repr(values)[:40]}")
    entries = tuple(values)
    if set(map(type, entries)) <= PLAIN:
        return entries
    converted: Row = []
    try:
        for value in entries:
            converted.append(to_number(value))
    except ValueError as error:
        raise DataError(f"{place} {len(converted) + 1}: {error}")
    return tuple(converted)


def to_number(value: Any) -> Number:
    """Raises ValueError for what is no real number."""
    if type(value) in PLAIN or type(value).__name__ == "Fraction":
        return value
    if isinstance(value, str):
        from .parsing import parse_number

        return parse_number(value)
    if isinstance(value, float) or "float" in type(value).__name__:  # NumPy's, of any width
        return float(value)
    if hasattr(value, "is_nan") and not value.is_finite():  # a Decimal
        return float(value)
    from ..arithmetic.scalars import as_ratio

    numerator, denominator = as_ratio(value)
    return numerator if denominator == 1 else ratio_type()(numerator, denominator)


def is_exact(rows: Grid) -> bool:
    return not any(float in map(type, row) for row in rows)


def working_copy(rows: Grid) -> Rows:
    """Lists for an algorithm to change: all Fractions if every entry is exact, else all floats."""
    if HAS_FRACTIONS and is_exact(rows):
        fraction = ratio_type()
        return [[fraction(value, 1) for value in row] for row in rows]
    return float_copy(rows)


def float_copy(rows: Grid) -> Rows:
    """Lists of finite floats. Raises DataError, naming the place, for any other entry."""
    if {type(value) for row in rows for value in row} == {float}:
        copy = [list(row) for row in rows]
    else:
        copy = [[to_float(value) for value in row] for row in rows]
    if not math.isfinite(sum(map(sum, copy))):  # one quick test, before looking for the place
        for i, row in enumerate(copy):
            for j, value in enumerate(row):
                if not math.isfinite(value):
                    place = f"row {i + 1}, column" if len(copy) > 1 else "entry"
                    problem = value if isinstance(rows[i][j], float) else "too large for a float"
                    raise DataError(f"{place} {j + 1} is {problem}: a finite number is needed")
    return copy


def out_of_range() -> DataError:
    return DataError("the result is beyond the range of floats: rescale, or use exact numbers")


def in_range(rows: Rows) -> Rows:
    """The same rows of results, unless a float among them has overflowed."""
    if isinstance(rows[0][0], float) and not all(all(map(math.isfinite, row)) for row in rows):
        raise out_of_range()
    return rows


def require_choice(name: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise PurelinregError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def source_text(values: Sequence[Number]) -> str:
    """A list that can be pasted with no import: Fractions, nan and inf are written as text."""
    from ..render.matrices import entry_text

    words = []
    for value in values:
        is_float = isinstance(value, float) and math.isfinite(value)
        word = repr(value) if is_float else entry_text(value)
        words.append(repr(word) if "/" in word or "n" in word else word)
    return "[" + ", ".join(words) + "]"
