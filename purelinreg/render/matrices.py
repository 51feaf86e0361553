"""Grids of numbers as text and as LaTeX. Exact numbers are shown in full, floats to 6 digits."""

import math
from collections.abc import Iterable, Sequence

from ..hints import Any, Number
from .text import aligned, number


def entry_text(value: Number) -> str:
    if isinstance(value, float):
        return number(value, 6)
    if not isinstance(value, int):
        below = "" if value.denominator == 1 else "/" + entry_text(value.denominator)
        return entry_text(value.numerator) + below
    size, tail = abs(value), ""
    while size >> 4000:  # `str` refuses very long integers, so those go in pieces
        size, piece = divmod(size, 10**1000)
        tail = f"{piece:01000d}{tail}"
    return ("-" if value < 0 else "") + str(size) + tail


def entry_latex(value: Number) -> str:
    text = entry_text(value)
    if "/" in text:
        above, below = text.lstrip("-").split("/")
        return ("-" if value < 0 else "") + "\\frac{" + above + "}{" + below + "}"
    if "e" in text:
        digits, exponent = text.split("e")
        return digits + " \\times 10^{" + str(int(exponent)) + "}"
    return text.replace("inf", "\\infty").replace("nan", "\\mathrm{nan}")


def source_text(value: Any) -> str:
    """Lists that can be pasted with no import: Fractions, nan and inf are written as text."""
    if isinstance(value, tuple):
        return "[" + ", ".join(map(source_text, value)) + "]"
    word = repr(value) if isinstance(value, float) and math.isfinite(value) else entry_text(value)
    return repr(word) if "/" in word or "n" in word else word


def matrix_text(rows: Iterable[Any]) -> str:
    cells = [[entry_text(value) for value in row] for row in _grid(rows)]
    return "\n".join(f"[{line}]" for line in aligned(cells, ">" * len(cells[0]))) or "[]"


def matrix_latex(rows: Iterable[Any]) -> str:
    """For math mode. An array, because `bmatrix` stops at ten columns."""
    cells = [[entry_latex(value) for value in row] for row in _grid(rows)]
    body = " \\\\ ".join(" & ".join(row) for row in cells)
    return "\\left[\\begin{array}{" + "r" * len(cells[0]) + "} " + body + " \\end{array}\\right]"


def captioned(items: Sequence[tuple[str, Any]], form: str = "text") -> str:
    """Matrices, vectors or numbers under unescaped captions, as "text", "markdown" or "latex"."""
    layout = {"text": "{}\n{}", "markdown": "{}\n\n$$\n{}\n$$", "latex": "{}\n\\[ {} \\]"}[form]
    entry, grid = (entry_text, matrix_text) if form == "text" else (entry_latex, matrix_latex)
    drawn = [entry(value) if _is_number(value) else grid(value) for _, value in items]
    return "\n\n".join(layout.format(item[0], text) for item, text in zip(items, drawn))


def _grid(rows: Iterable[Any]) -> list[Any]:
    """A vector is a column."""
    return [[row] if _is_number(row) else row for row in rows] or [[]]


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) or hasattr(value, "denominator")
