"""Numbers and equations as one would write them by hand: exact while that stays short."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from ..arithmetic.rounding import rounded_ratio
from ..hints import Any
from ..linalg.matrix import Matrix
from ..render.equations import linear_sum
from ..render.text import aligned, number

MAX_CHARACTERS = 13


def _exact(value: Any) -> str | None:
    """As a fraction or a decimal, if either is exact and short."""
    fraction = Fraction(value)
    if max(abs(fraction.numerator), fraction.denominator) > 10**MAX_CHARACTERS:
        return None
    decimal = repr(float(fraction)).removesuffix(".0")
    is_decimal = Fraction(decimal) == fraction and len(decimal) <= len(str(fraction))
    text = decimal if is_decimal else str(fraction)
    return text if len(text.lstrip("-")) <= MAX_CHARACTERS else None


def short(value: Any) -> str:
    return _exact(value) or number(rounded_ratio(*Fraction(value).as_integer_ratio()), 7)


def equals(value: Any) -> str:
    exact, rounded = _exact(value), number(rounded_ratio(*Fraction(value).as_integer_ratio()), 7)
    return (
        f"≈ {rounded}" if not exact else f"= {exact} ≈ {rounded}" if "/" in exact else f"= {exact}"
    )


def enclosed(value: Any) -> str:
    return f"({short(value)})" if "/" in short(value) else short(value)


def coordinates(values: Iterable[Any]) -> str:
    return f"({', '.join(map(short, values))})"


def combination(pairs: Iterable[tuple[Any, str]]) -> str:
    def product(size: str, name: str) -> str:
        size = f"({size})" if "/" in size else size
        return size + "·" * (len(name) > 1 or "e" in size) + name

    terms = [(short(factor), name) for factor, name in pairs]
    return linear_sum(terms, product, len(terms))


def augmented(matrix: Matrix) -> list[str]:
    rows = [[*map(short, row[:-1]), "|", short(row[-1])] for row in matrix]
    return [f"[ {line} ]" for line in aligned(rows, ">" * len(rows[0]))]
