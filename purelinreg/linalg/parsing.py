"""Matrices typed as text, such as "1 2; 3/4 5". The numbers are exact: 0.1 is 1/10."""

from __future__ import annotations

from ..arithmetic.exact import divide
from ..arithmetic.scalars import MAX_DIGITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Number


def split_rows(text: str) -> list[str]:
    """A semicolon, a line break or a closing bracket ends a row."""
    for ending in ("],", "]", "\n"):
        text = text.replace(ending, ";")
    return [line for line in text.replace("[", " ").split(";") if line.strip()]


def split_line(line: str) -> list[str]:
    """Commas separate entries, or else spaces do. Never both, or "1,5 2,5" would be misread."""
    rows = split_rows(line)
    return [cell for row in rows for cell in (row.split(",") if "," in row else row.split())]


def parse_number(text: str) -> Number:
    """An integer, a decimal or a ratio of two of those. Raises ValueError for other text.

    >>> parse_number("-2.5e2"), parse_number("0.1"), parse_number("3/4")
    (-250, Fraction(1, 10), Fraction(3, 4))
    """
    word = text.strip().lower().replace("−", "-")
    if word in ("nan", "inf", "-inf"):
        return float(word)
    above, slash, below = word.partition("/")
    a, b = _decimal(above, text)
    c, d = _decimal(below, text) if slash else (1, 1)
    if not c:
        raise ValueError(f"{text[:40]!r} divides by zero")
    whole, remainder = divmod(a * d, b * c)
    return divide(a * d, b * c) if remainder else whole


def _decimal(word: str, text: str) -> tuple[int, int]:
    """The numerator and denominator of a decimal, which is part of `text`."""
    mantissa, marker, exponent = word.partition("e")
    whole, _, decimals = mantissa.partition(".")
    digits = _unsigned(whole) + decimals
    if not _is_digits(digits) or (marker and not _is_digits(_unsigned(exponent))):
        raise ValueError(f"{text[:40]!r} is not a number")
    if max(len(digits), len(exponent)) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
        raise ValueError(f"a number's digits and exponent are limited to {MAX_DIGITS}")
    power = int(exponent or 0) - len(decimals)
    return int(whole + decimals) * 10 ** max(power, 0), 10 ** max(-power, 0)


def _unsigned(word: str) -> str:
    return word[1:] if word[:1] in ("+", "-") else word


def _is_digits(word: str) -> bool:
    return bool(word) and not word.strip("0123456789")
