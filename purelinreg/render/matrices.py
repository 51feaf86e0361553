"""Mathematics as text and as LaTeX. Exact numbers are shown in full, floats to 6 digits."""

import math
from collections.abc import Iterable, Sequence

from ..hints import Any, Number
from .equations import linear_sum
from .text import aligned, number


def entry_text(value: Number) -> str:
    """A number with a root in it comes as text already, such as "1/(2√3)"."""
    if isinstance(value, str):
        return value
    if isinstance(value, complex):
        return _complex(value, entry_text)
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
    if isinstance(value, complex):
        return _complex(value, entry_latex)
    text = entry_text(value)
    if "/" in text:
        above, below = [entry_latex(part.strip("-()")) for part in text.split("/")]
        return ("-" if text[0] == "-" else "") + "\\frac{" + above + "}{" + below + "}"
    if "√" in text:
        return text.replace("√", "\\sqrt{") + "}"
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


def matrix_text(rows: Iterable[Any], bar: int = 0) -> str:
    """A vector is a column. A `bar` stands before that column."""
    cells = [[entry_text(value) for value in row] for row in _grid(rows)]
    if bar:
        cells = [[*row[:bar], "|", *row[bar:]] for row in cells]
    return "\n".join(f"[{line}]" for line in aligned(cells, ">" * len(cells[0]))) or "[]"


def matrix_latex(rows: Iterable[Any], bar: int = 0) -> str:
    """For math mode. An array, because `bmatrix` stops at ten columns."""
    lines = [" & ".join(map(entry_latex, row)) for row in _grid(rows)]
    is_tall = any("\\frac" in line for line in lines)  # stacked fractions would touch
    body = (" \\\\[4pt] " if is_tall else " \\\\ ").join(lines)
    columns = "r" * bar + "|" * bool(bar) + "r" * (lines[0].count("&") + 1 - bar)
    return "\\left[\\begin{array}{" + columns + "} " + body + " \\end{array}\\right]"


class Notation:
    """Writes formulas for one form of output: "text", "markdown" or "latex"."""

    def __init__(self, form: str = "text") -> None:
        self.form, self._is_text = form, form == "text"
        self.number = entry_text if self._is_text else entry_latex
        self.matrix = matrix_text if self._is_text else matrix_latex
        self.times, self.dot = (" * ", "·") if self._is_text else (" \\cdot ", " \\cdot ")
        self.eigenvalue = "λ" if self._is_text else "\\lambda"

    def inline(self, formula: str) -> str:
        return formula if self._is_text else f"${formula}$"

    def name(self, letter: str, index: int) -> str:
        return f"{letter}{index + 1}" if self._is_text else letter + "_{" + str(index + 1) + "}"

    def power(self, base: str, exponent: int) -> str:
        return f"{base}^{exponent}" if self._is_text else base + "^{" + str(exponent) + "}"

    def factor(self, value: Number) -> str:
        text = self.number(value)
        return f"({text})" if value < 0 or "/" in text or "times" in text else text

    def coordinates(self, values: Iterable[Number]) -> str:
        comma = ",\\allowbreak " if self.form == "latex" else ", "
        return "(" + comma.join(map(self.number, values)) + ")"

    def sum(self, terms: Sequence[tuple[Number, str]]) -> str:
        """Each term is a number and what it multiplies. Zeros are left out."""
        product = "{} * {}" if self._is_text else "{} {}"
        written = [(self.number(value), name) for value, name in terms if value]
        return linear_sum(written, product.format, len(terms))

    def page(self, parts: Sequence[tuple[str, Any]]) -> str:
        """Each caption, unescaped, over its matrix, vector, number or formula; or over None."""
        layout = {"text": "\n{}", "markdown": "\n\n$$\n{}\n$$", "latex": "\n\\[ {} \\]"}[self.form]
        blocks, gap = [], "\\medskip" * (self.form == "latex")  # between lines with fractions
        for caption, value in parts:
            if not (value is None or isinstance(value, str)):
                value = self.number(value) if _is_number(value) else self.matrix(value)
            blocks.append(caption + (gap if value is None else layout.format(value)))
        return "\n\n".join(blocks)


class Parts:
    """A result that shows itself as captioned parts."""

    def parts(self, write: Notation) -> list[tuple[str, Any]]:
        raise NotImplementedError

    def written(self, form: str) -> str:
        return Notation(form).page(self.parts(Notation(form)))

    def __repr__(self) -> str:
        return self.written("text")

    def markdown(self) -> str:
        return self.written("markdown")

    def latex(self) -> str:
        return self.written("latex")

    _repr_markdown_ = markdown


def _complex(value: complex, write: Any) -> str:
    terms = [(write(value.real), "")] * bool(value.real) + [(write(value.imag), "i")]
    return linear_sum(terms, "{}{}".format)


def _grid(rows: Iterable[Any]) -> list[Any]:
    return [[row] if _is_number(row) else row for row in rows] or [[]]


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float, complex)) or hasattr(value, "denominator")
