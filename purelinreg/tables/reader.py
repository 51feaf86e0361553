"""Delimited text files, cut into pieces of rows whose cells stay text until they are asked for."""

from __future__ import annotations

import csv
import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice, repeat

from ..errors import DataError
from ..hints import Any
from ..render.notes import kind_of, note
from .dialect import Dialect
from .layout import SAMPLE_LINES, SPACES, WIDE_SPACES, Layout, find_layout, split_rows
from .pieces import Piece
from .table import Table

PIECE_LINES = 1024
STREAM_HEAD_PIECES = 4
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")


class UnclosedQuoteError(DataError):
    """Also what a part of a file raises if it was cut inside a quoted cell."""


def read_csv(
    path: Any,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8",
    missing: Iterable[object] | None = None,
    date_order: str | None = None,
    skip: int | None = None,
) -> Table:
    """Read a table from a path, a `.gz` file, "-" for standard input, or an open text file.

    The separator, the header's line, the decimal mark and the order of dates are taken from the
    file; the options settle what it leaves open. `missing` replaces the markers of missing cells,
    and `skip` is the number of lines above the header.

    >>> table = read_csv(io.StringIO("price;sales\\n1,5;20\\n2,25;NA\\n"))
    >>> table["price"], table["sales"]
    ([Decimal('1.50'), Decimal('2.25')], [20, None])
    """
    return read_table(path, Dialect(separator, decimal, encoding, missing, date_order, skip))


def read_table(path: Any, dialect: Dialect) -> Table:
    with open_table(path, dialect) as (table, _):
        table.head, table.tail = [*table.head, *table.tail], ()
        return table


@contextmanager
def open_table(path: Any, dialect: Dialect) -> Iterator[tuple[Table, Layout]]:
    """The file as a stream: a table whose first pieces are read, with its `tail` to come."""
    source = source_name(path)
    with open_lines(path, dialect.encoding) as lines:
        sample = list(islice(lines, SAMPLE_LINES + (dialect.skip or 0)))
        if "\0" in "".join(sample[:1]):
            raise _not_text(source, dialect.encoding)
        layout = find_layout(sample, dialect, source)
        body = chain(sample[layout.last_line :], lines)
        pieces = cut_pieces(body, layout, layout.last_line + 1, source)
        table = named_table(layout, list(islice(pieces, STREAM_HEAD_PIECES)), dialect, source)
        table.tail = pieces
        yield table, layout


def read_cells(path: Any, encoding: str = "utf-8") -> list[tuple[int, list[str]]]:
    """The line and the cells of each row of a file that need not have a header."""
    with open_lines(path, Dialect(encoding=encoding).encoding) as file:
        lines = list(file)
    separator = next((each for each in "\t;," if any(each in line for line in lines)), SPACES)
    rows = _checked_rows(lines, separator, 1, source_name(path))
    stripped = [(line, [cell.strip() for cell in cells]) for line, _, cells in rows]
    width = max((j + 1 for _, cells in stripped for j, cell in enumerate(cells) if cell), default=0)
    kept = [(line, cells[:width]) for line, cells in stripped if any(cells)]
    return [(line, cells) for line, cells in kept if not cells[0].startswith("sep=")]


def source_name(path: Any) -> str:
    if isinstance(path, (str, os.PathLike)):
        return "standard input" if path == "-" else str(os.fspath(path))
    if hasattr(path, "read"):
        return str(getattr(path, "name", "the file"))
    raise DataError(f"expected the path of a file, not {type(path).__name__}")


@contextmanager
def open_lines(
    path: Any, encoding: str, span: tuple[int, int] | None = None
) -> Iterator[Iterator[str]]:
    """Lines that end in \\n, with every failure to read them as a DataError.

    `span` is a range of bytes, which an end of -1 leaves open.
    """
    source = source_name(path)
    if source.lower().endswith(_WORKBOOKS):
        raise DataError(f"{source} is a workbook; save it as CSV (UTF-8) first")
    if path == "-" and sys.stdin is None:
        raise DataError("standard input is closed")
    failures: tuple[type[Exception], ...] = (OSError, EOFError)
    is_borrowed = path == "-" or hasattr(path, "read")
    try:
        if is_borrowed:
            content: Any = getattr(sys.stdin, "buffer", sys.stdin) if path == "-" else path
        elif source.lower().endswith(".gz"):
            import gzip
            import zlib

            failures += (zlib.error,)
            content = gzip.open(path)  # noqa: SIM115
        else:
            content = open(path, "rb")  # noqa: SIM115  (closed below)
        text = content.read() if is_borrowed and isinstance(content.read(0), str) else None
    except UnicodeError:
        raise _not_text(source, getattr(path, "encoding", encoding)) from None
    except (OSError, ValueError) as error:
        raise DataError(f"cannot read {source}: {getattr(error, 'strerror', error)}") from None

    def lines() -> Iterator[list[str]]:
        try:
            while batch := file.readlines(1 << 16):
                yield batch
        except UnicodeError:
            raise _not_text(source, encoding) from None
        except failures as error:
            raise DataError(f"cannot read {source}: {error}") from None

    if isinstance(text, str):
        file: Any = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    else:
        if span:
            content.seek(span[0])
        binary = io.BytesIO(content.read(span[1] - span[0])) if span and span[1] > 0 else content
        file = io.TextIOWrapper(binary, "utf-8-sig" if encoding == "utf-8" else encoding)
    try:
        yield chain.from_iterable(lines())
    finally:
        if is_borrowed and isinstance(file, io.TextIOWrapper):
            file.detach()
        elif not is_borrowed:
            file.close()
            content.close()


def named_table(layout: Layout, head: list[TextPiece], dialect: Dialect, source: str) -> Table:
    names = [" ".join(cell.split()) or f"column {j}" for j, cell in enumerate(layout.cells, 1)]
    seen: dict[str, int] = {}
    for j, name in enumerate(names, 1):
        if seen.setdefault(name, j) != j:
            raise DataError(
                f"{source}, line {layout.first_line}: columns {seen[name]} and {j} are both named "
                f"{name!r}; give the duplicate another name"
            )
    table = Table(names, head, dialect, source)
    table.notes, table.separator = layout.notes, layout.separator
    table.unnamed = [name for name, cell in zip(names, layout.cells) if not cell]
    return table


class TextPiece(Piece):
    """The cells of some rows as one string, a tenth of the memory that a string for each takes."""

    def __init__(self, labels: Sequence[int], text: str, separator: str, width: int) -> None:
        self.labels, self._text, self._separator, self._width = labels, text, separator, width

    def columns(self, positions: Iterable[int]) -> list[Sequence[str]]:
        cells = self._text.split(self._separator)
        return [cells[j :: self._width] for j in positions]

    def text(self) -> str:
        return self._text

    def has_commas(self) -> bool:
        return self._separator != "," and "," in self._text


def cut_pieces(
    lines: Iterator[str], layout: Layout, first: int, source: str
) -> Iterator[TextPiece]:
    separator, width = layout.separator, layout.width
    while batch := list(islice(lines, PIECE_LINES)):
        text = "".join(batch).removesuffix("\n")
        if _is_simple(batch, text, layout):
            yield TextPiece(
                range(first, first + len(batch)), text.replace("\n", separator), separator, width
            )
            first += len(batch)
            continue
        labels, cells, stop = [], [], first + len(batch)
        for line, last, row in _checked_rows(chain(batch, lines), separator, first, source):
            if "".join(row).strip():
                labels.append(line)
                is_whole = len(row) == width
                cells += row if is_whole else _fitted(row, layout, f"{source}, line {line}")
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
            yield TextPiece(labels, "\0".join(cells), "\0", width)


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
    if separator in (SPACES, WIDE_SPACES) or '"' in text or "\0" in text:
        return False
    is_even = set(map(str.count, batch, repeat(separator))) == {gaps}
    return is_even and all(map(str.strip, batch, repeat(separator + " \t\n")))


def _checked_rows(
    lines: Iterable[str], separator: str, first: int, source: str
) -> Iterator[tuple[int, int, list[str]]]:
    last = first - 1
    try:
        for line, last, row in split_rows(lines, separator, first):
            yield line, last, row
    except csv.Error:
        raise UnclosedQuoteError(
            f"{source}, line {last + 1}: a quote opens a cell but is not closed at the cell's end,"
            " or the cell is longer than 128 KB"
        ) from None


def _fitted(row: list[str], layout: Layout, place: str) -> list[str]:
    """A row may lack, or add, only empty cells in columns that have no name."""
    width = layout.width
    if not "".join(row[width:]).strip() and not any(layout.cells[len(row) :]):
        return row[:width] + [""] * (width - len(row))
    problem = (
        f"{place} has {len(row)} cell{'s' * (len(row) > 1)}, but the header on line"
        f" {layout.first_line} has {width}"
    )
    if len(row) < width:
        raise DataError(
            f"{problem}: nothing for column {next(filter(None, layout.cells[len(row) :]))}"
        )
    hint = " Text or a number that holds a comma needs quotes." if layout.separator == "," else ""
    raise DataError(f"{problem}.{hint}")


def _not_text(source: str, encoding: str) -> DataError:
    return DataError(
        f"{source} is not {encoding.upper()} text. Name its encoding with --encoding (encoding= in "
        "Python), such as cp932, cp1252 or utf-16; if it is a workbook, save it as CSV"
    )
