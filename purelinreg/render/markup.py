"""Text and tables as Markdown, LaTeX and HTML. Whatever users wrote stays text."""

from collections.abc import Sequence

from ..hints import Any
from .text import printable

Rows = Sequence[Sequence[str]]

_HTML = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"}
    | dict.fromkeys("\ufffe\uffff", "\ufffd")  # not allowed in XML
)
_MARKDOWN = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {c: "\\" + c for c in "\\`*_[]|#$~"}
)
_LATEX = str.maketrans(
    {c: "\\" + c for c in "&%$#_{}"}
    | {"[": "{[}", "]": "{]}", "*": "{*}"}  # after a row's \\ these would be read as its options
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"²": "$^2$", "Σ": r"$\Sigma$", "∂": r"$\partial$", "√": r"$\surd$", "≈": r"$\approx$"}
)


def html_text(text: str) -> str:
    """Safe in an element or a quoted attribute, of HTML and of SVG."""
    return printable(text).translate(_HTML)


def markdown_text(text: str) -> str:
    return printable(text).translate(_MARKDOWN)


def latex_text(text: str) -> str:
    return printable(text).translate(_LATEX)


def markdown_table(rows: Rows, alignment: str) -> str:
    """The first row is the header. `alignment` has `<` or `>` for each column."""
    cells = [[markdown_text(cell) for cell in row] for row in rows]
    cells.insert(1, [":--" if side == "<" else "--:" for side in alignment])
    return "\n".join("| " + " | ".join(row) + " |" for row in cells)


def latex_table(rows: Rows, alignment: str) -> str:
    header, *body = (" & ".join(map(latex_text, row)) + r" \\" for row in rows)
    columns = alignment.replace("<", "l").replace(">", "r")
    return "\n".join(
        [rf"\begin{{tabular}}{{{columns}}}", header, r"\hline", *body, r"\end{tabular}"]
    )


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
    if kind == "verbatim":
        lines = content.split("\n")
        if language == "markdown":  # an indented block, which no text can close
            return "\n".join("    " + printable(line) for line in lines)
        if language == "latex":
            return templates[kind].format(
                "\\\\\n".join("\\mbox{}" + escape(line).replace(" ", "~") for line in lines)
            )
        return templates[kind].format("\n".join(map(escape, lines)))
    return templates[kind].format(escape(content))


_LANGUAGES = {
    "markdown": (
        markdown_text,
        markdown_table,
        {"heading": "### {}", "paragraph": "{}", "notes": "{}", "item": "- {}"},
    ),
    "latex": (
        latex_text,
        latex_table,
        {
            "heading": r"\subsection*{{{}}}",
            "paragraph": "{}",
            "verbatim": "\\begin{{flushleft}}\\ttfamily\n{}\n\\end{{flushleft}}",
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
            "verbatim": "<pre>{}</pre>",
            "notes": "<ul>\n{}\n</ul>",
            "item": "<li>{}</li>",
        },
    ),
}
