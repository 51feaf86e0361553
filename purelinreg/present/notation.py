"""Working as one writes it by hand. A formula is written once, as text, and typeset from that.

A formula holds symbols and numbers, and never a user's name. In it, b0 and Sxy have subscripts,
a·b is a product, a · b a dot product, and a / b is stacked.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Context
from fractions import Fraction

from ..hints import Any, Number
from ..render.document import Document
from ..render.equations import linear_sum
from ..render.markup import Typeset
from ..render.matrices import Notation, entry_latex, matrix_latex, matrix_text
from ..render.text import number

Grid = Sequence[Sequence[Number]]

MAX_CHARACTERS, DIGITS = 13, 7
_OPERAND = r"(\((?:[^()]|\([^()]*\))*\)|[^\s()]+)"
_RULES = [
    (r"mean ([xy])", r"\\bar{\1}"),
    (r"\b(S|d)([xy]+)", r"\1_{\2}"),
    (r"([bcqx])(\d+)", r"\1_{\2}"),
    (r"(?<![\\a-z])[a-zA-Z]{3,}|SE|df", r"\\mathrm{\g<0>}"),
    (r"√\((.*?)\)", r"\\sqrt{\1}"),
    (r"\((\d+/\d+)\)(?=[a-z])", r"\1"),
    (r"(?<=\d)\((-?\d+/\d+)\)", r"\\left(\1\\right)"),
    (" · ", r" \\cdot "),
]
_SIGNS = {"Σ": r"\sum", "∂": r"\partial ", "≈": r"\approx", "±": r"\pm", "×": r"\times"}
_SIGNS |= {"²": "^{2}", "ᵀ": "^{T}", "·": " ", "…": r"\cdots"}


class Sheet(Document):
    """Numbered sections of words and formulas."""

    def section(self, title: str, words: str, *names: str) -> None:
        self.heading(f"{sum(kind == 'heading' for kind, _ in self.parts) + 1}. {title}")
        self.say(words, *names)

    def say(self, words: str, *names: str) -> None:
        self.paragraph(maths(words, *names))

    def show(self, *formulas: str) -> None:
        self.display([maths(f"${formula}$") for formula in formulas])

    def numbers(self, header: list[str], rows: Grid, labels: Sequence[str] = ()) -> None:
        """A table, as wide as its header. Its `labels` are text."""
        cells: list[list[str]] = [[cell and maths(f"${cell}$") for cell in row] for row in rows]
        if labels:
            cells = [[label, *row] for label, row in zip(labels, cells)]
        cells = [(row + [""] * len(header))[: len(header)] for row in cells]
        self.table([header, *cells], "<" * bool(labels) + ">" * (len(header) - bool(labels)))


class ByHand(Notation):
    """Numbers that are exact while they stay short: as fractions, or else as decimals.

    >>> ByHand(True).equals(Fraction(3, 4)), ByHand(False).equals(Fraction(2, 3))
    ('= 3/4 = 0.75', '≈ 0.6666667')
    """

    def __init__(self, in_fractions: bool) -> None:
        super().__init__()
        self.in_fractions = in_fractions
        self.number = lambda value: self.numbers([value])[0]

    def numbers(self, values: Sequence[Number], digits: int = DIGITS) -> list[str]:
        """Numbers that stand together are all fractions, or all decimals."""
        is_exact = self.in_fractions and all(map(is_short, values))
        return [str(value) if is_exact else decimal(value, digits) for value in values]

    def grid(self, rows: Grid, digits: int = DIGITS) -> list[list[str]]:
        cells = iter(self.numbers([value for row in rows for value in row], digits))
        return [[next(cells) for _ in row] for row in rows]

    def inline(self, formula: str) -> str:
        return f"${formula}$"

    def sum(self, terms: Sequence[tuple[Number, str]]) -> str:
        terms = [(value, name) for value, name in terms if value or not name]
        written = list(zip(self.numbers([value for value, _ in terms]), [n for _, n in terms]))
        return linear_sum(written, lambda size, name: _enclosed(size) + name, len(terms))

    def equation(self, row: Any, unknowns: Sequence[str]) -> str:
        return f"{self.sum(list(zip(row, unknowns)))} = {self.number(row[-1])}"

    def equals(self, value: Number) -> str:
        """A fraction is followed by its decimal."""
        text, rounded = self.number(value), decimal(value)
        return f"= {text} " * (text != rounded) + f"{_sign([rounded], [value])} {rounded}"

    def quotient(self, above: Number, below: Number) -> str:
        texts, result = self.numbers([above, below]), self.equals(above / below)
        if "/".join(texts) == self.number(above / below):
            return result
        return f"{_sign(texts, [above, below])} {' / '.join(map(_enclosed, texts))} {result}"

    def augmented(self, rows: Grid) -> Typeset:
        cells = self.grid(rows, DIGITS if len(rows) < 5 else 4)  # to stay on the paper
        return Typeset(matrix_text(cells, len(cells)), ["", matrix_latex(cells, len(cells))])


def is_short(value: Number) -> bool:
    if isinstance(value, float) or max(map(abs, value.as_integer_ratio())) > 10**MAX_CHARACTERS:
        return False
    return len(str(abs(value))) <= MAX_CHARACTERS


def decimal(value: Number, digits: int = DIGITS) -> str:
    """In full if that is short. A sum of squares may lie beyond the range of floats."""
    if not isinstance(value, float) and value and not 1e-300 < abs(value) < 1e300:
        return f"{Context(digits).divide(*value.as_integer_ratio()).normalize():e}"
    full = number(float(value), MAX_CHARACTERS - 2)
    return full if float(full) == float(value) else number(float(value), digits)


def maths(words: str, *names: str) -> Typeset:
    """Our words, with formulas between dollars. Each {} takes a name, which stays text.

    >>> maths("$x1$ is {}", "US$").pieces
    ['', 'x_{1}', ' is US$']
    """
    pieces, left = words.split("$"), iter(names)
    pieces[::2] = [re.sub("{}", lambda _: next(left), piece) for piece in pieces[::2]]
    return Typeset("".join(pieces), [_latex(p) if k % 2 else p for k, p in enumerate(pieces)])


def _latex(formula: str) -> str:
    def stacked(match: re.Match[str]) -> str:
        above, below = (part[1:-1] if part[0] == "(" else part for part in match.groups())
        return rf"\frac{{{above}}}{{{below}}}".replace("/", "{/}")  # never stacked twice

    for pattern, replacement in _RULES:
        formula = re.sub(pattern, replacement, formula)
    formula = re.sub(f"{_OPERAND} / {_OPERAND}", stacked, formula)
    formula = re.sub(r"\d+/\d+|[\d.]+e[+-]\d+", lambda match: entry_latex(match[0]), formula)
    return formula.translate(str.maketrans(_SIGNS))


def _enclosed(text: str) -> str:
    return f"({text})" if "/" in text or "e" in text else text


def _sign(texts: Sequence[str], values: Sequence[Number]) -> str:
    is_exact = all(not isinstance(v, float) and Fraction(t) == v for t, v in zip(texts, values))
    return "=" if is_exact else "≈"
