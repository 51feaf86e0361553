"""Numbers, lists and aligned columns as plain text."""

import math
from collections.abc import Sequence

from ..arithmetic import runtime
from ..arithmetic.runtime import width_of


def number(value: float, digits: int = 5) -> str:
    """Significant digits, so that a small value never reads as zero.

    >>> number(2.0655567), number(1.5e-9), number(1234567.8), number(0.0)
    ('2.0656', '1.5e-09', '1234568', '0')
    """
    if math.isfinite(value) and 10**digits - 1 < abs(value) < 1e10:
        return f"{value:.0f}"
    return ("{:." + str(digits) + "g}").format(value + 0.0)


def percent_text(level: float) -> str:
    return number(100 * float(level), 6) + "%"


def p_text(p_value: float) -> str:
    """A p-value is never zero, though it may be too small for a float."""
    if p_value == 0:
        return "<1e-300" if runtime.FLOAT_BITS > 24 else "<1e-37"
    return number(p_value, 3)


def share_text(share: float) -> str:
    """Enough digits that a share just short of 1 does not read as 1."""
    digits = 4
    while share < 1 and digits < 17 and number(share, digits) == "1":
        digits += 1
    return number(share, digits)


def listing(items: Sequence[object], most: int = 5, total: int = 0) -> str:
    """The first few of `total` items, as in a sentence.

    >>> listing(["a", "b", "c"]), listing(range(9), most=2)
    ('a, b and c', '0, 1 and 7 more')
    """
    words = [str(item) for item in items[:most]]
    if max(total, len(items)) > len(words):
        words.append(f"{max(total, len(items)) - len(words)} more")
    return ", ".join(words[:-1]) + " and " + words[-1] if len(words) > 1 else "".join(words)


def _is_plain(text: str) -> bool:
    return not text or " " <= min(text) <= max(text) < "\x7f"


def printable(text: str) -> str:
    """Line breaks and terminal escapes in users' text become visible codes."""
    if _is_plain(text):
        return text
    return "".join(f"\\x{ord(c):02x}" if ord(c) < 32 or 127 <= ord(c) < 160 else c for c in text)


def width(text: str) -> int:
    """The cells that text fills in a terminal, where a CJK character takes two."""
    return len(text) if not text or ord(max(text)) < 0x300 else sum(map(width_of, text))


def aligned(rows: Sequence[Sequence[str]], alignment: str) -> list[str]:
    """Lines of padded cells. `alignment` has `<` or `>` for each column.

    >>> aligned([["a", "1"], ["bcd", "23"]], "<>")
    ['a     1', 'bcd  23']
    """
    columns = []
    for side, cells in zip(alignment, zip(*rows)):
        is_plain = _is_plain("".join(cells))
        texts = cells if is_plain else [printable(cell) for cell in cells]
        widths = list(map(len if is_plain else width, texts))
        widest = max(widths)
        gaps = [" " * (widest - used) for used in widths]
        columns.append([t + gap if side == "<" else gap + t for t, gap in zip(texts, gaps)])
    return ["  ".join(cells).rstrip() for cells in zip(*columns)]


def wrapped(text: str, limit: int, indent: str = "") -> list[str]:
    """Lines of at most `limit` cells, broken at spaces. `indent` starts all but the first."""
    lines: list[str] = []
    for word in printable(text).split(" "):
        if lines and width(lines[-1]) + 1 + width(word) <= limit:
            lines[-1] += " " + word
        else:
            lines.append(indent + word if lines else word)
    return lines
