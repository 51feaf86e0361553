"""One number written as text. It is exact: 0.1 is 1/10."""

from .scalars import MAX_DIGITS, TOO_LONG


def parse_ratio(text: str) -> tuple[int, int]:
    """An integer, a decimal, or a ratio of two of those. Raises ValueError for other text.

    >>> parse_ratio("-2.5e2"), parse_ratio("0.1"), parse_ratio("3/4")
    ((-250, 1), (1, 10), (3, 4))
    """
    above, slash, below = text.strip().lower().replace("−", "-").partition("/")
    a, b = _decimal(above, text)
    c, d = _decimal(below, text) if slash else (1, 1)
    if not c:
        raise ValueError(f"{text[:40]!r} divides by zero")
    return (a * d, b * c) if c > 0 else (-a * d, -b * c)


def _decimal(word: str, text: str) -> tuple[int, int]:
    mantissa, marker, exponent = word.partition("e")
    whole, _, decimals = mantissa.partition(".")
    digits = _unsigned(whole) + decimals
    if not _is_digits(digits) or (marker and not _is_digits(_unsigned(exponent))):
        raise ValueError(f"{text[:40]!r} is not a number")
    if max(len(digits), len(exponent)) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
        raise ValueError(TOO_LONG)
    power = int(exponent or 0) - len(decimals)
    return int(whole + decimals) * 10 ** max(power, 0), 10 ** max(-power, 0)


def _unsigned(word: str) -> str:
    return word[1:] if word[:1] in ("+", "-") else word


def _is_digits(word: str) -> bool:
    return bool(word) and not word.strip("0123456789")
