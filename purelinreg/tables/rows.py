"""Lines of text to pieces of rows, once the file's layout is known."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat

from ..errors import DataError, counted
from ..render.notes import kind_of, note
from .dialect import END, MISSING, typed
from .pieces import TextPiece

Row = tuple[int, int, list[str]]  # first line and last line, counted from 1, and the cells

SPACES, WIDE_SPACES = " ", "  "  # runs of one or more, and of two or more
PIECE_LINES = 1024
FENCE = re.compile(r"\s*```\w*\s*")  # around a block of Markdown
_GAP = "\uffff"  # no character, and so free to stand for a marker that had no quotes
_QUOTED = r'"((?:\\"|""|[^"])*)"(?!\S)'  # between spaces
_MARKERS = "|".join(sorted(MISSING - {""}))


class UnclosedQuoteError(DataError):
    """Also what a part of a file raises if it was cut inside a quoted cell."""


class Layout:
    """The columns' headings, and the lines that hold the rows. It also words advice on both."""

    def __init__(self, separator: str, header: Row, lines: list[range] | None) -> None:
        self.separator = separator
        self.header_line, last, self.cells = header  # the line is 0 if the names were given
        self.lines = lines or [range(last + 1, END)]
        self.width, self.are_lines_given = len(self.cells), bool(lines)
        self.first_values = self.lines[0].start  # a row of units would be above this line
        self.preamble: list[Row] = []  # all the rows above that line
        self.quoted: set[int] | None = None  # the columns of text, if only text is in quotes
        self.names_rows = self.has_doubtful_header = False
        self.notes: list[str] = []

    def lines_option(self, start: int = 0, stop: int = END, without: Sequence[int] = ()) -> str:
        """The option that keeps some of the present lines."""
        cuts = zip([start, *(line + 1 for line in without)], [*without, stop])
        spans = [(max(a, r.start), min(b, r.stop)) for a, b in cuts for r in self.lines]
        ends = [(a, "" if b == END else b - 1) for a, b in spans if a < b]
        return "--lines " + ",".join(f"{a}" if a == b else f"{a}-{b}" for a, b in ends)

    def names_option(self, names: Iterable[str]) -> str:
        return f"{typed('--names', names)} {self.lines_option(self.first_values)}"


def split_rows(
    lines: Iterable[str], separator: str, first: int, strict: bool = True, gaps: bool = False
) -> Iterator[Row]:
    """`first` is the first line's number. With `gaps`, a bare NA is _GAP. Raises csv.Error."""
    lines = (line.replace("\0", "\ufffd") for line in lines)  # we join cells with NUL
    if separator in (SPACES, WIDE_SPACES):
        word = r"\S+" if separator == SPACES else r"\S+(?: \S+)*"
        cell = re.compile(rf"{_QUOTED}|({word})")
        # After a row's name, R writes a date and its time without quotes.
        after_name = re.compile(rf"{_QUOTED}|(\d{{4}}-\d\d-\d\d \d\d:\S+|{word})")
        for number, line in enumerate(lines, first):
            cells = [
                (_GAP if gaps and bare in MISSING else bare) if bare else _unescaped(quoted)
                for quoted, bare in (after_name if line[:1] == '"' else cell).findall(line)
            ]
            yield number, number, cells
        return
    other = f"[^{re.escape(separator)}\n]"
    marker = rf"|(?:{_MARKERS}) *(?!{other})" * gaps
    cell = re.compile(rf'(?<!{other}) *(?:("[^"]*(?:""[^"]*)*(?:"|\Z)) *{marker})')

    def tidied() -> Iterator[str]:
        """The csv module allows spaces before an opening quote, but not after a closing one."""
        for count, line in enumerate(lines):
            if '" ' in line or (gaps and ("N" in line or "n" in line)):
                opening = '"' * (count > done)  # the line goes on with a quoted cell
                line = cell.sub(lambda m: m[1] or _GAP, opening + line)[len(opening) :]
            yield line

    done = 0
    reader = csv.reader(tidied(), delimiter=separator, skipinitialspace=True, strict=strict)
    for cells in reader:
        yield first + done, first + reader.line_num - 1, cells
        done = reader.line_num


def checked_rows(
    lines: Iterable[str], separator: str, first: int, source: str, gaps: bool = False
) -> Iterator[Row]:
    last = first - 1
    try:
        for line, last, row in split_rows(lines, separator, first, gaps=gaps):
            yield line, last, row
    except csv.Error:
        raise UnclosedQuoteError(
            f"{source}, line {last + 1}: a quote opens a cell but is not closed at the cell's end,"
            " or the cell is longer than 128 KB"
        ) from None


def quoted_columns(sample: dict[int, str], layout: Layout) -> set[int] | None:
    """The columns of text, if the file quotes all its text and none of its numbers, as R does."""
    if not sample.get(layout.header_line or min(sample), "").startswith('"'):
        return None
    text = "".join(line for number, line in sample.items() if number >= layout.first_values)
    if '"' not in text and "N" not in text:
        return None
    bare = re.sub(r'("[^"]*")+', _GAP, text.replace('\\"', "") if " " in layout.separator else text)
    has_words = re.search(r"[^\W\d_eETZ]", re.sub(rf"{_MARKERS}|(?i:true|false|inf)", "", bare))
    if has_words or not re.search(r"\d", bare):
        return None
    rows = [row[2] for row in split_rows(bare.splitlines(), layout.separator, 0, strict=False)]
    columns = [set(cells) - MISSING for cells in zip(*(r for r in rows if len(r) == layout.width))]
    return {j for j, cells in enumerate(columns) if cells == {_GAP}}


def is_blank(cells: list[str]) -> bool:
    text = "".join(cells).strip()
    return not text or (text[0] == "`" and bool(FENCE.fullmatch(text)))


def cut_pieces(
    lines: Iterator[str], layout: Layout, first: int, source: str
) -> Iterator[TextPiece]:
    """The data among the lines, of which the first has the number `first`."""
    for span in layout.lines:
        if first < span.stop:
            start = max(first, span.start)
            yield from _cut(islice(lines, start - first, span.stop - first), layout, start, source)
            first = span.stop


def _cut(lines: Iterator[str], layout: Layout, first: int, source: str) -> Iterator[TextPiece]:
    separator, width = layout.separator, layout.width
    while batch := list(islice(lines, PIECE_LINES)):
        text, stop = "".join(batch).removesuffix("\n"), first + len(batch)
        # After an odd quote, the last row goes on beyond this text.
        gaps = layout.quoted is not None and bool(text.count('"') % 2 or re.search(_MARKERS, text))
        if not gaps and _is_simple(batch, text, layout):
            yield TextPiece(range(first, stop), text.replace("\n", separator), separator, width)
            first = stop
            continue
        labels: list[int] = []
        cells: list[str] = []
        for line, last, row in checked_rows(chain(batch, lines), separator, first, source, gaps):
            if not is_blank(row):
                labels.append(line)
                cells += row if len(row) == width else _fitted(row, line, layout, source)
            if last > line and _swallows_rows(row, layout):
                text = (
                    f"A quoted cell runs from line {line} to line {last}, and its lines look like"
                    " rows. If a quote there is a slip, those rows were lost."
                )
                layout.notes.append(note("long_cell", text))
            if last + 1 >= stop:  # a quoted line break may have taken us past the batch
                first = last + 1
                break
        if labels:
            yield TextPiece(labels, "\0".join(cells).replace(_GAP, ""), "\0", width)


def _unescaped(text: str) -> str:
    return text.replace('\\"', '""').replace('""', '"')


def _swallows_rows(row: list[str], layout: Layout) -> bool:
    """Two stray quotes, such as ditto or inch marks, make one cell of all between them."""
    if "long_cell" in map(kind_of, layout.notes):
        return False
    return any(
        "\n" in cell and cell.count(layout.separator) >= layout.width - 1 > 0 for cell in row
    )


def _is_simple(batch: list[str], text: str, layout: Layout) -> bool:
    """No quotes, and no blank or ragged rows: then splitting the text is all there is to do."""
    separator, gaps = layout.separator, layout.width - 1
    if separator in (SPACES, WIDE_SPACES) or '"' in text or "\0" in text or "`" in text:
        return False
    is_even = set(map(str.count, batch, repeat(separator))) == {gaps}
    return is_even and all(map(str.strip, batch, repeat(separator + " \t\n")))


def _fitted(row: list[str], line: int, layout: Layout, source: str) -> list[str]:
    """A row may lack, or add, only empty cells in columns that have no name."""
    width, size = layout.width, len(row)
    if not "".join(row[width:]).strip() and not any(layout.cells[size:]):
        return row[:width] + [""] * (width - size)
    header = f"the header on line {layout.header_line}" if layout.header_line else "--names"
    problem = f"{source}, line {line} has {counted(size, 'cell')}, but {header} has {width}"
    if size < width:
        problem += f": nothing for column {next(filter(None, layout.cells[size:]))}"
    elif layout.separator == ",":
        problem += ". Text or a number that holds a comma needs quotes"
    if line > layout.first_values:
        problem += f". If the table ends above it, give {layout.lines_option(stop=line)}"
    elif line < layout.first_values:
        problem += f". If the data starts below, give {layout.lines_option(layout.first_values)}"
    elif size == width + 1:
        problem += f". If the first is its name, give {layout.names_option(['', *layout.cells])}"
    raise DataError(problem)
