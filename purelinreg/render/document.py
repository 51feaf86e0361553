"""A short document of headings, paragraphs, tables and notes, shown in any of four formats."""

from collections.abc import Sequence

from ..arithmetic.runtime import long_join, require_full_python
from ..checks import text_of
from ..hints import Any
from .text import aligned, width, wrapped

LINE_WIDTH = 88


class Document:
    """`str()` gives plain text. Markdown, LaTeX and HTML come from the same parts.

    >>> document = Document()
    >>> document.table([["Term", "b"], ["x", "0.25"]], "<>")
    >>> print(document)
    Term     b
    ----------
    x     0.25
    """

    def __init__(self) -> None:
        self.parts: list[tuple[str, Any]] = []

    def heading(self, text: str) -> None:
        self.parts.append(("heading", text))

    def paragraph(self, text: str) -> None:
        self.parts.append(("paragraph", text))

    def table(self, rows: Sequence[Sequence[str]], alignment: str) -> None:
        """The first row is the header. `alignment` has `<` or `>` for each column."""
        self.parts.append(("table", (rows, alignment)))

    def pairs(self, pairs: Sequence[tuple[str, str]]) -> None:
        """Labelled values."""
        self.parts.append(("pairs", pairs))

    def display(self, formulas: Sequence[str]) -> None:
        """Each on a line of its own; a matrix on several."""
        self.parts.append(("display", formulas))

    def notes(self, notes: Sequence[str]) -> None:
        if notes:
            self.parts.append(("notes", notes))

    def __str__(self) -> str:
        return long_join("\n\n", ["\n".join(_lines(kind, content)) for kind, content in self.parts])

    __repr__ = __str__

    def markdown(self) -> str:
        return self._marked_up("markdown")

    def latex(self) -> str:
        return self._marked_up("latex")

    def html(self) -> str:
        return self._marked_up("html")

    def _repr_html_(self) -> str:
        return self.html()

    def save(self, path: Any) -> None:
        """The suffix chooses the format: .md, .tex, .html, or else plain text."""
        require_full_python("save")
        from .files import write_atomically

        formats = {"md": self.markdown, "tex": self.latex, "html": self._page}
        write_atomically(
            path, formats.get(text_of(path, "path").split(".")[-1].lower(), self.__str__)() + "\n"
        )

    def _page(self) -> str:
        return '<!doctype html>\n<meta charset="utf-8">\n' + self.html()

    def _marked_up(self, language: str) -> str:
        require_full_python(language)
        from .markup import marked_up

        return "\n\n".join(marked_up(language, kind, content) for kind, content in self.parts)


def _lines(kind: str, content: Any) -> list[str]:
    if kind == "heading":
        lines = wrapped(content, LINE_WIDTH, "    ")
        return lines + ["=" * max(map(width, lines))]
    if kind == "table":
        lines = aligned(*content)
        return [lines[0], "-" * max(map(width, lines))] + lines[1:]
    if kind == "pairs":  # in two columns
        half = (len(content) + 1) // 2
        halves = zip(content[:half], list(content[half:]) + [("", "")])
        return aligned([left + ("  ",) + right for left, right in halves], "<><<>")
    if kind == "display":
        shown = [
            f.split("\n") if "\n" in f else wrapped(f, LINE_WIDTH - 4, "    ") for f in content
        ]
        return ["    " + line for formula in shown for line in formula]
    if kind == "notes":
        items = [wrapped("- " + note, LINE_WIDTH, "  ") for note in content]
        return ["Notes"] + [line for item in items for line in item]
    return wrapped(content, LINE_WIDTH)


class Shown:
    """A result that prints, and shows in a notebook, as its `document()`."""

    def document(self) -> Document:
        raise NotImplementedError

    def __repr__(self) -> str:
        return str(self.document())

    def _repr_html_(self) -> str:
        return self.document().html()
