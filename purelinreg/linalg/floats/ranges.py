"""Getting numbers into floats, and keeping them in range by powers of two, which round nothing."""

import math
from collections.abc import Iterable

from ...arithmetic import runtime
from ...arithmetic.exact import HAS_FRACTIONS, ratio_type, to_float
from ...arithmetic.rounding import rounded_ratio
from ...errors import DataError
from ..dot import Grid, Row, Rows

NOISE = 8  # a float result within this many roundings of zero counts as zero
OUT_OF_RANGE = "the result is beyond the range of floats: rescale, or use exact numbers"


def unit_roundoff() -> float:
    """The most that one rounding can change a float, relative to its size."""
    return 0.5**runtime.FLOAT_BITS


def roundoff_of(rows: Grid) -> float:
    """That of the coarsest entry, which may have come as a 32-bit float."""
    kinds = {type(value) for row in rows for value in row}
    return max([unit_roundoff()] + [getattr(kind, "roundoff", 0.0) for kind in kinds])


def is_exact(rows: Grid) -> bool:
    return not any(isinstance(value, float) for row in rows for value in row)


def working_copy(rows: Grid) -> Rows:
    """Lists for an algorithm to change: all Fractions if every entry is exact, else all floats."""
    if not (HAS_FRACTIONS and is_exact(rows)):
        return float_copy(rows)
    fraction = ratio_type()
    return [[fraction(value, 1) for value in row] for row in rows]


def float_copy(rows: Grid) -> Rows:
    """Lists of finite floats. Raises DataError, naming the place, for any other entry."""
    copy = [[a if type(a) is float else to_float(a) for a in row] for row in rows]
    for i, row in enumerate(copy):
        if not all(map(math.isfinite, row)):
            j = [math.isfinite(value) for value in row].index(False)
            place = f"row {i + 1}, column" if len(copy) > 1 else "entry"
            problem = row[j] if isinstance(rows[i][j], float) else "too large for a float"
            raise DataError(f"{place} {j + 1} is {problem}: a finite number is needed")
    return copy


def in_range(rows: Rows) -> Rows:
    """The same rows of results, unless a float among them has overflowed."""
    if not is_exact(rows) and not all(all(map(math.isfinite, row)) for row in rows):
        raise DataError(OUT_OF_RANGE)
    return rows


def near_one(rows: Grid) -> tuple[Rows, int]:
    """The matrix in floats over 2^shift, and that shift, so that no sum of entries overflows."""
    floats = float_copy(rows)
    shift = exponent_of(value for row in floats for value in row)
    return [scaled(row, -shift) for row in floats], shift


def exponent_of(values: Iterable[float]) -> int:
    """The e that puts the largest magnitude in [2^e / 2, 2^e); 0 if all are zero."""
    return math.frexp(max(map(abs, values)))[1]


def scaled(values: Row, shift: int) -> Row:
    return [shifted(value, shift) for value in values] if shift else values


def shifted(value: float, shift: int) -> float:
    """value × 2^shift, or an infinity if that overflows."""
    try:
        return math.ldexp(value, shift) if shift else value
    except (OverflowError, ValueError):
        return value * runtime.INFINITY


def ratios(numerators: list[int], denominator: int, exact: bool) -> Row:
    """A solution as Fractions; or else as floats, unless it overflows or all of it underflows."""
    ratio = ratio_type() if exact else rounded_ratio
    x = [ratio(value, denominator) for value in numerators]
    if any(numerators) and not any(x):
        raise DataError(OUT_OF_RANGE)
    return in_range([x])[0]
