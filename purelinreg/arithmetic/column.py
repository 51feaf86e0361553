"""Numbers of any type as integers over one denominator, without loss."""

import math

from . import runtime
from .rounding import rounded_ratio
from .runtime import IS_MICROPYTHON, float_ratio, gcd, mul, repeat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

DOUBLE_BITS = 53
SINGLE_BITS = 24
MAX_DIGITS = 1000  # of a decimal's digits and of its exponent: 1e999999999 would fill the memory


class Column:
    """The exact values `integers[i] / denominator`.

    `rounded` counts the values that may have been rounded before they reached us, and `precision`
    is the bits that those have. Whole numbers and Fractions are taken to be free of rounding.
    """

    __slots__ = ("denominator", "integers", "precision", "rounded")

    def __init__(
        self,
        integers: "Sequence[int]",
        denominator: int = 1,
        rounded: int = 0,
        precision: int = DOUBLE_BITS,
    ) -> None:
        self.integers = integers
        self.denominator = denominator
        self.rounded = rounded
        self.precision = precision

    def floats(self) -> "list[float]":
        """Each value, rounded once."""
        denominator = self.denominator
        if not IS_MICROPYTHON and runtime.FLOAT_BITS == DOUBLE_BITS:
            try:
                return [integer / denominator for integer in self.integers]
            except OverflowError:
                pass
        return [rounded_ratio(integer, denominator) for integer in self.integers]


def to_column(values: "Sequence[Any]", precision: int = DOUBLE_BITS) -> Column:
    """Raises ValueError, which says what is wrong with it, for a value that is no finite number.

    >>> column = to_column([3, True, -2])
    >>> column.integers, column.denominator
    ([3, 1, -2], 1)
    """
    precision = min(precision, runtime.FLOAT_BITS)
    kinds = set(map(type, values))
    if kinds == {int}:
        return Column(values, 1, 0, precision)
    if kinds == {float} and not IS_MICROPYTHON:
        try:
            return _scale_floats(values, precision)
        except (OverflowError, ValueError):
            pass  # a range that no float spans, or no number: look at each value
    for kind in kinds:
        precision = min(precision, precision_of(kind))
    ratios = [exact_ratio(value, precision) for value in values]
    common = 1
    for denominator in {ratio[1] for ratio in ratios}:
        common = lcm(common, denominator)
    integers = [numerator * (common // denominator) for numerator, denominator, _ in ratios]
    return Column(integers, common, sum(ratio[2] for ratio in ratios), precision)


def exact_ratio(value: "Any", precision: int = DOUBLE_BITS) -> "tuple[int, int, bool]":
    """A number's numerator and denominator, and whether it may have been rounded."""
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError(f"{value} is not a finite number")
        numerator, denominator = float_ratio(value)
        return numerator, denominator, denominator > 1 or abs(numerator) >> precision > 0
    if isinstance(value, (int, bool)):
        return int(value), 1, False
    if hasattr(value, "denominator"):  # a Fraction, or a NumPy integer, which would wrap around
        return int(value.numerator), int(value.denominator), False
    if hasattr(value, "as_tuple"):  # a Decimal
        if not value.is_finite():
            raise ValueError(f"{value} is not a finite number")
        if max(len(value.as_tuple().digits), abs(value.adjusted())) > MAX_DIGITS:
            raise ValueError(f"a number's digits and exponent are limited to {MAX_DIGITS}")
        numerator, denominator = value.as_integer_ratio()
        return numerator, denominator, denominator > 1
    if getattr(value, "shape", None) == () and value.dtype.kind in "bfiu":  # a NumPy scalar
        return exact_ratio(value.item() if value.dtype.kind != "f" else float(value), precision)
    raise ValueError(f"{repr(value)[:40]} is not a number")


def is_missing(value: "Any") -> bool:
    """None, any kind of nan, and the markers of pandas and of masked arrays."""
    if value is None or type(value).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return True
    if hasattr(value, "as_tuple"):
        return bool(value.is_nan())
    return not hasattr(value, "__len__") and bool(value != value)


def precision_of(kind: object) -> int:
    """The bits in the floats of a type or dtype, known by its name: NumPy is never imported."""
    name = str(kind).lower()
    return SINGLE_BITS if "float32" in name else 11 if "float16" in name else DOUBLE_BITS


def lcm(a: int, b: int) -> int:
    return a if a == b else a // gcd(a, b) * b


def _scale_floats(values: "Sequence[float]", precision: int) -> Column:
    """Multiplying by a power of two is exact, and the smallest value says which one suffices."""
    whole = sum(map(float.is_integer, values))
    if whole and max(map(abs, values)) >= 1 << precision:
        raise OverflowError
    if whole == len(values):
        return Column(list(map(math.trunc, values)), 1, 0, precision)
    smallest = min(map(abs, filter(None, values) if whole else values))
    shift = DOUBLE_BITS - math.frexp(smallest)[1]
    integers = list(map(float.__trunc__, map(mul, values, repeat(math.ldexp(1.0, shift)))))
    return Column(integers, 1 << shift, len(values) - whole, precision)
