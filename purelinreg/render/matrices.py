"""Grids of numbers as text and as LaTeX. Exact numbers are shown in full, floats to 6 digits."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..hints import Any
from .text import aligned, number

Grid = Iterable[Iterable[Any]]


def entry_text(value: Any) -> str:
    """
    >>> from fractions import Fraction
    >>> entry_text(Fraction(-6, 4)), entry_text(Fraction(4, 2)), entry_text(2 / 3)
    ('-3/2', '2', '0.666667')
    """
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


def entry_latex(value: Any) -> str:
    text = entry_text(value)
    if "/" in text:
        above, below = text.lstrip("-").split("/")
        return ("-" if value < 0 else "") + "\\frac{" + above + "}{" + below + "}"
    if "e" in text:
        digits, exponent = text.split("e")
        return digits + " \\times 10^{" + str(int(exponent)) + "}"
    return text.replace("inf", "\\infty").replace("nan", "\\mathrm{nan}")


def matrix_text(rows: Grid) -> str:
    """
    >>> print(matrix_text([[1, -20], [300, 0.5]]))
    [  1  -20]
    [300  0.5]
    """
    cells = [[entry_text(value) for value in row] for row in rows]
    return "\n".join(f"[{line}]" for line in aligned(cells, ">" * len(cells[0])))


def matrix_latex(rows: Grid) -> str:
    """For math mode. An array, because `bmatrix` stops at ten columns."""
    cells = [[entry_latex(value) for value in row] for row in rows]
    body = " \\\\ ".join(" & ".join(row) for row in cells)
    columns = "r" * len(cells[0]) if cells else "r"
    return "\\left[\\begin{array}{" + columns + "} " + body + " \\end{array}\\right]"


def captioned(items: Sequence[tuple[str, Any]], form: str = "text") -> str:
    """Matrices, vectors or numbers under captions, as "text", "markdown" or "latex".

    The captions are not escaped.
    """
    layout = {"text": "{}\n{}", "markdown": "{}\n\n$$\n{}\n$$", "latex": "{}\n\\[ {} \\]"}[form]
    entry, grid = (entry_text, matrix_text) if form == "text" else (entry_latex, matrix_latex)
    blocks = []
    for caption, value in items:
        if hasattr(value, "__len__"):
            drawn = grid(row if hasattr(row, "__len__") else [row] for row in value)
        else:
            drawn = entry(value)
        blocks.append(layout.format(caption, drawn))
    return "\n\n".join(blocks)
