"""Text and tables as Markdown, LaTeX and HTML. Whatever users wrote stays text."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..hints import Any
from .latex import latex_words
from .text import printable, width

Rows = Sequence[Sequence[str]]

_HTML = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"}
    | dict.fromkeys("\ufffe\uffff", "\ufffd")  # not allowed in XML
)
_MARKDOWN = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {c: "\\" + c for c in "\\`*_[]|#$~"}
)
PAGE_WIDTH, DIGIT_WIDTH = 345, 5  # in points, in LaTeX's article class


class Typeset(str):
    """Text with formulas in it. Its `pieces` are words and LaTeX mathematics, by turns."""

    pieces: Sequence[str]

    def __new__(cls, text: str, pieces: Sequence[str] = ()) -> Typeset:
        typeset = super().__new__(cls, text)
        typeset.pieces = pieces
        return typeset


def html_text(text: str) -> str:
    """Safe in an element or a quoted attribute, of HTML and of SVG."""
    return printable(text).translate(_HTML)


def markdown_text(text: str) -> str:
    return _with_formulas(text, lambda words: printable(words).translate(_MARKDOWN))


def latex_text(text: str) -> str:
    return _with_formulas(text, latex_words)


def _with_formulas(text: str, escape: Callable[[str], str]) -> str:
    pieces = text.pieces if isinstance(text, Typeset) else [text]
    return "".join(f"${piece}$" if k % 2 else escape(piece) for k, piece in enumerate(pieces))


def markdown_table(rows: Rows, alignment: str) -> str:
    """The first row is the header. `alignment` has `<` or `>` for each column."""
    cells = [[markdown_text(cell) for cell in row] for row in rows]
    cells.insert(1, [":--" if side == "<" else "--:" for side in alignment])
    return "\n".join("| " + " | ".join(row) + " |" for row in cells)


def latex_table(rows: Rows, alignment: str) -> str:
    header, *body = (" & ".join(map(latex_text, row)) + r" \\" for row in rows)
    columns = alignment.replace("<", "l").replace(">", "r")
    lines = [rf"\begin{{tabular}}{{{columns}}}", header, r"\hline", *body, r"\end{tabular}"]
    if any(r"\frac" in line for line in body):  # stacked fractions would touch
        lines.insert(0, r"\renewcommand{\arraystretch}{1.4}")
    return "\n".join([r"\begin{center}" + _latex_size(rows), *lines, r"\end{center}"])


def _latex_size(rows: Rows) -> str:
    """What keeps a wide table or matrix on the paper. Scaling it would need a package."""

    def characters(cell: str) -> float:
        if not isinstance(cell, Typeset):
            return 0.95 * width(cell)  # letters are narrower than digits
        return max(map(len, cell.split("/"))) + 4 * ("e-" in cell or "e+" in cell)

    widths = [DIGIT_WIDTH * max(map(characters, column)) for column in zip(*rows)]
    if sum(widths) + 12 * len(widths) <= PAGE_WIDTH:  # with the usual gaps between columns
        return ""
    share = (PAGE_WIDTH - 8 * len(widths)) / sum(widths)
    size = "small" if share > 0.93 else "scriptsize" if share > 0.82 else "tiny"
    return rf"\{size}\tabcolsep=4pt\arraycolsep=4pt"


def html_table(rows: Rows, alignment: str) -> str:
    sides = ["left" if side == "<" else "right" for side in alignment]

    def line(row: Sequence[str], tag: str) -> str:
        cells = (
            f'<{tag} style="text-align:{side}">{html_text(cell)}</{tag}>'
            for cell, side in zip(row, sides)
        )
        return f"<tr>{''.join(cells)}</tr>"

    body = "\n".join(line(row, "td") for row in rows[1:])
    return f"<table>\n<thead>{line(rows[0], 'th')}</thead>\n<tbody>\n{body}\n</tbody>\n</table>"


def marked_up(language: str, kind: str, content: Any) -> str:
    """One part of a Document."""
    escape, table, templates = _LANGUAGES[language]
    if kind == "table":
        return table(*content)
    if kind == "pairs":
        return table([("Figure", "Value"), *content], "<>")
    if kind == "notes":
        return templates[kind].format(
            "\n".join(templates["item"].format(escape(n)) for n in content)
        )
    if kind == "display":
        return templates[kind].format("\n".join(_displayed(language, each) for each in content))
    return templates[kind].format(escape(content))


def _displayed(language: str, formula: Typeset) -> str:
    lines = formula.split("\n")
    if language == "html":
        return "\n".join(map(html_text, lines))
    if language == "markdown":
        return f"$$\n{formula.pieces[1]}\n$$"
    cells = [list(map(Typeset, line.split())) for line in lines]
    size = _latex_size(cells) if lines[1:] else ""
    return rf"\item[] {{{size}$\displaystyle {formula.pieces[1]}$}}"  # \[ \] breaks no lines


_LANGUAGES = {
    "markdown": (
        markdown_text,
        markdown_table,
        {"heading": "### {}", "paragraph": "{}", "display": "{}", "notes": "{}", "item": "- {}"},
    ),
    "latex": (
        latex_text,
        latex_table,
        {
            "heading": r"\subsection*{{{}}}",
            "paragraph": "{}",
            "display": "\\begin{{itemize}}\\raggedright\\lineskip=4pt\n{}\n\\end{{itemize}}",
            "notes": "\\begin{{itemize}}\n{}\n\\end{{itemize}}",
            "item": r"\item {}",
        },
    ),
    "html": (
        html_text,
        html_table,
        {
            "heading": "<h3>{}</h3>",
            "paragraph": "<p>{}</p>",
            "display": "<pre>{}</pre>",
            "notes": "<ul>\n{}\n</ul>",
            "item": "<li>{}</li>",
        },
    ),
}
