"""Number text to exact integers: plain text a column at a time, and decorated text cell by cell."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from operator import mul

from ..arithmetic.column import Column
from ..arithmetic.conversion import BadValueError, bad_value
from ..arithmetic.scalars import LONG_TEXT, MAX_DIGITS, TEXT, TOO_LONG, WHOLE

# A number's shape is its text with every digit as 0, and ? for what no plain number holds.
_KEPT = dict(zip(b"0123456789+-.eE \n", b"0000000000+-.ee \n"))
_SHAPES = bytes(_KEPT.get(byte, ord("?")) for byte in range(256))

# Full-width forms, and the dashes, spaces and apostrophes of typography.
TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–‐‑▲△\xa0\u2009\u202f\u3000’￥", "------    '¥"
)
DOUBTFUL = r"(?<![\d.])[1-9]\d{0,2}\.\d{3}(?![\d.])"  # its point may separate thousands


def plain_column(cells: Sequence[str]) -> Column | None:
    """None unless every cell is a number such as -12.5 or 1e-3.

    >>> column = plain_column(["1.5", " -0.25", "2e1"])
    >>> column.integers, column.denominator
    ([150, -25, 2000], 100)
    """
    text = "\n".join(cells).encode("ascii", "replace")
    shape = text.translate(_SHAPES)
    if b"?" in shape:
        return None
    try:
        column = None if b"e" in shape else _short_decimals(cells, text, shape)
        column = column or _any_decimals(cells, text, shape)
    except BadValueError:
        raise
    except ValueError:
        return None
    # Text may have been rounded when it was saved, unless it is whole.
    denominator = column.denominator
    if denominator == 1 or not any(integer % denominator for integer in column.integers):
        column.precision = WHOLE
    return column


def _short_decimals(cells: Sequence[str], text: bytes, shape: bytes) -> Column | None:
    """Up to 14 digits survive the trip through a float, which is quicker than shifting each."""
    places = max(len(cell.partition(".")[2].rstrip()) for cell in cells[:4])
    while places < 15 and b"." + b"0" * (places + 1) in shape:
        places += 1
    if places >= 15:
        return None
    ending = b"." + b"0" * places if places else b"0"
    is_even = len(cells) * bool(places) == shape.count(b".") and shape.endswith(ending)
    if is_even and shape.count(ending + b"\n") == len(cells) - 1:  # then none needs a shift
        digits = text.replace(b".", b"").split(b"\n")
        if len(digits) == len(cells) and b"0" * (18 - places) not in shape:
            return Column(list(map(int, digits)), 10**places, TEXT)
    values, scale, floor = list(map(float, cells)), 10.0**places, math.floor
    length = math.hypot(*values) * scale
    if length >= 2**49:
        return None
    integers = [floor(value * scale + 0.5) for value in values]
    return Column(integers, 10**places, TEXT, math.frexp(length + 1)[1] + 1)


def _any_decimals(cells: Sequence[str], text: bytes, shape: bytes) -> Column:
    """The digits without their point, each shifted by what its shape and exponent say."""
    shapes = shape.split(b"\n")
    if len(shapes) != len(cells):
        raise ValueError
    places_of = {each: _places_in(each) for each in set(shapes)}
    for each in places_of:
        if each.count(b"0") > MAX_DIGITS:
            raise bad_value(shapes.index(each), TOO_LONG)
    places = list(map(places_of.__getitem__, shapes))
    digits = text.replace(b".", b"").split(b"\n")
    if b"e" in shape:
        exponents = {each for each in places_of if b"e" in each}
        for i in [i for i, each in enumerate(shapes) if each in exponents]:
            digits[i], _, exponent = digits[i].lower().partition(b"e")
            if abs(int(exponent)) > MAX_DIGITS:
                raise bad_value(i, TOO_LONG)
            places[i] -= int(exponent)
    counts = set(places)
    most = max(0, *counts)
    factors = {count: 10 ** (most - count) for count in counts}
    integers = list(map(int, digits))
    precision = TEXT if min(integers) > -(10**17) and max(integers) < 10**17 else LONG_TEXT
    return Column(list(map(mul, integers, map(factors.__getitem__, places))), 10**most, precision)


@lru_cache(256)
def _places_in(shape: bytes) -> int:
    match = re.fullmatch(rb" *[-+]?(?=\.?0)0*(?:\.(0*))?(e[-+]?0+)? *", shape)
    if not match:
        raise ValueError
    return len(match[1] or b"")


def undecorated(cell: str, decimal: str) -> tuple[str, str] | None:
    """The plain text of a number written with that decimal mark, and its % or currency sign.

    >>> undecorated("−1.234,5 €", ","), undecorated("(12%)", "."), undecorated("1,5", ".")
    (('-1234.5', '€'), ('-12e-2', '%'), None)
    """
    text = (cell if cell.isascii() else cell.translate(TO_ASCII)).strip()
    text = text.replace("\\", "¥")  # in cp932 they are one byte
    if text.endswith((")", "-")) or "  " in text:  # accounting's $  (20.00), and $ - for zero
        text = re.sub(r"^([$€£¥]) *\(", r"(\1", re.sub(r"^([$€£¥]) *-$", r"\g<1>0", text))
        text = re.sub(r"^(\W{1,2}) +", r"\1", text)
    match = _pattern(decimal).fullmatch(text)
    if not match:
        return None
    signs = "".join(filter(None, match.group("open", "outer", "inner", "trailing")))
    unit = (match["before"] or "") + (match["after"] or "")
    if len(signs) > 1 or (match["before"] and match["after"]):
        return None
    text = "-" * (signs in ("-", "(")) + (match["whole"] or "0")
    if match["group"]:
        text = text.replace(match["group"], "")
    if match["fraction"]:
        text += "." + match["fraction"]
    if match["exponent"] or unit == "%":
        text += f"e{int((match['exponent'] or '0')[:12]) - 2 * (unit == '%')}"
    return text, unit


def is_number(cell: str) -> bool:
    """Under either decimal mark."""
    if cell.isascii() and cell.removeprefix("-").replace(".", "", 1).isdigit():
        return True
    return bool(undecorated(cell, ".") or undecorated(cell, ","))


def is_value(cell: str) -> bool:
    """A number, or something like a date."""
    return is_number(cell) or bool(re.match(r"\d{1,4}([-/.:年]|[- ]?Q)\d[^,;|\t]*$", cell))


def marks_shown(cells: Iterable[str]) -> Iterator[str]:
    """The decimal mark of each cell that only one mark can read. Yen have no decimal comma."""
    for cell in cells:
        if re.search("[.,．，]", cell):
            fitting = [mark for mark in ".," if undecorated(cell, mark)]
            if len(fitting) == 1 or (fitting and re.match(r"(?!.*\.).*[¥￥円\\▲△]", cell)):
                yield fitting[0]


@cache
def _pattern(decimal: str) -> re.Pattern[str]:
    mark, groups = re.escape(decimal), f"[{'.' if decimal == ',' else ','} ']"
    money = r"(?:[A-Z]{0,2}\$|[£¢¥\u20a0-\u20bf円元]|USD|EUR|GBP|JPY|CHF|kr\.?|zł|Kč)"
    # Groups of three digits; in India, of two before the last three.
    middle = r"(?:\d{3}(?P=group))*|(?:\d\d,)+(?<=(?P=group))"
    whole = rf"\d+|[1-9]\d{{0,2}}(?P<group>{groups})(?:{middle})\d{{3}}"
    return re.compile(
        rf"'?(?P<open>\()?(?P<outer>[-+])? ?(?:(?P<before>{money}) ?(?P<inner>[-+])? ?)?"
        rf"(?={mark}?\d)(?P<whole>{whole})?(?:{mark}(?P<fraction>\d*))?"
        rf"(?:[eE](?P<exponent>[-+]?(?:0{{0,3}}[1-9]\d*|0+)))? ?(?P<after>%|{money})?"
        r"(?P<trailing>-)?(?(open)\))",
        re.ASCII,
    )
