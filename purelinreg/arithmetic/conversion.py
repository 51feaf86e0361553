"""Numbers of any type to a Column, without loss."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..hints import Any
from . import runtime
from .column import Column, lcm
from .runtime import IS_MICROPYTHON, bit_length, mul, repeat
from .scalars import DOUBLE, FRACTION, LONG_TEXT, TEXT, WHOLE, as_ratio, is_missing, precision_of


class BadValueError(ValueError):
    """What is wrong with the value at `index`. The caller knows what to call that place."""

    index: int
    is_text = False  # and not some other fault, such as infinity


def bad_value(index: int, problem: object) -> BadValueError:
    error = BadValueError(str(problem))
    error.index = index
    return error


def to_column(values: Sequence[Any], precision: int = DOUBLE) -> tuple[Column, list[int]]:
    """The values, and the positions of the missing ones, which are held as 0.

    `precision` is that of the floats among them.

    >>> column, missing = to_column([3, None, -0.5])
    >>> column.floats(), missing
    ([3.0, 0.0, -0.5], [1])
    """
    precision = min(precision, runtime.FLOAT_BITS)
    column = _scale_floats(values, precision)
    if column:
        return column, []
    kinds = set(map(type, values))
    if kinds == {int}:
        return Column(values), []
    if kinds <= {int, float, type(None)}:
        missing = [i for i, value in enumerate(values) if value is None or value != value]
    else:
        missing = [i for i, value in enumerate(values) if is_missing(value)]
    if missing:
        values = list(values)
        for i in missing:
            values[i] = 0.0 if float in kinds else 0
        return to_column(values, precision)[0], missing
    if kinds == {int, float} and max(map(abs, values)) < 1 << precision:
        column = _scale_floats(list(map(float, values)), precision)
    return column or _scale_ratios(values, precision), []


def _scale_floats(values: Sequence[float], precision: int) -> Column | None:
    """Floats at C speed: the smallest one says which power of two makes them all whole.

    None unless all are finite floats, and still are after that multiplication, which is exact.
    """
    if IS_MICROPYTHON:
        return None
    try:
        if all(map(float.is_integer, values)):
            is_exact = max(map(abs, values)) < 1 << precision  # a large float is whole by rounding
            return Column(list(map(int, values)), 1, WHOLE if is_exact else precision)
        smallest = min(map(float.__abs__, values)) or min(map(abs, filter(None, values)))
        shift = DOUBLE - math.frexp(smallest)[1]
        scale = 2.0**shift
        integers = list(map(float.__trunc__, map(mul, values, repeat(scale))))
        is_long = len(values) > 64  # else the length is seldom needed, and quickly found
        length_bits = bit_length(int(math.hypot(*values) * scale)) + 1 if is_long else 0
        return Column(integers, 1 << shift, precision, length_bits)
    except (TypeError, ValueError, OverflowError):
        return None


def _scale_ratios(values: Sequence[Any], precision: int) -> Column:
    ratios: list[tuple[int, int]] = []
    try:
        for value in values:
            ratios.append(as_ratio(value))
    except ValueError as problem:
        error = bad_value(len(ratios), problem)
        error.is_text = isinstance(values[len(ratios)], str)
        raise error from None
    common = lcm({denominator for _, denominator in ratios})
    column = Column([top * (common // bottom) for top, bottom in ratios], common)
    column.precisions = [_precision(v, ratio, precision) for v, ratio in zip(values, ratios)]
    column.precision = min(column.precisions)
    return column


def _precision(value: Any, ratio: tuple[int, int], of_floats: int) -> int:
    if hasattr(value, "denominator") or isinstance(value, (int, bool)):
        return FRACTION if type(value).__name__ == "Fraction" else WHOLE
    if hasattr(value, "as_tuple"):  # a Decimal
        return WHOLE if ratio[1] == 1 else TEXT if len(value.as_tuple().digits) <= 17 else LONG_TEXT
    bits = of_floats if type(value) is float else min(of_floats, precision_of(type(value)))
    return bits if ratio[1] > 1 or abs(ratio[0]) >> bits else WHOLE
