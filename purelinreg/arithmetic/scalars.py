"""One number of any type, or written as text, as a ratio of integers."""

import math

from ..errors import shown
from ..hints import Any
from .runtime import float_ratio

# A value's precision is the bits that it may have been rounded to before it reached us.
SINGLE, DOUBLE = 24, 53
TEXT, LONG_TEXT = 56, 64  # decimals of up to 17 digits, as floats give, and of more
FRACTION, WHOLE = 1000, 2000  # these two are free of rounding
MAX_DIGITS = 1000  # of a decimal's digits and of its exponent: 1e999999999 would fill the memory
TOO_LONG = f"a number's digits and exponent are limited to {MAX_DIGITS}"


def as_ratio(value: Any) -> tuple[int, int]:
    """Raises ValueError for what is no finite number.

    >>> as_ratio(0.75), as_ratio(True)
    ((3, 4), (1, 1))
    """
    if isinstance(value, (int, bool)):
        return int(value), 1
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError(f"{value} is not a finite number")
        return float_ratio(value)
    kind = type(value).__name__
    if hasattr(value, "denominator") and "delta" not in kind and kind != "type":
        # A Fraction, or a NumPy integer, which would wrap around.
        return int(value.numerator), int(value.denominator)
    if hasattr(value, "as_tuple"):  # a Decimal
        if not value.is_finite():
            raise ValueError(f"{value} is not a finite number")
        if max(len(value.as_tuple().digits), abs(value.adjusted())) > MAX_DIGITS:
            raise ValueError(TOO_LONG)
        numerator, denominator = value.as_integer_ratio()
        return numerator, denominator
    if is_numpy_scalar(value) and value.dtype.kind in "bfiu":
        return as_ratio(value.item() if value.dtype.kind != "f" else float(value))
    raise ValueError(f"{shown(value)} is not a number")


def is_missing(value: Any) -> bool:
    """None, any kind of nan, and the markers of pandas and of masked arrays."""
    if isinstance(value, (float, int)):
        return bool(value != value)
    if value is None or type(value).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return True
    if hasattr(value, "as_tuple"):
        return bool(value.is_nan())
    return is_numpy_scalar(value) and bool(value != value)


def is_numpy_scalar(value: Any) -> bool:
    return getattr(value, "shape", None) == () and hasattr(value, "dtype")


def precision_of(kind: object) -> int:
    """Of the floats of a type or dtype, known by its name: NumPy is never imported."""
    name = str(kind).lower()
    return SINGLE if "float32" in name else 11 if "float16" in name else DOUBLE
