"""Delimited text files, opened as tables whose cells stay text until they are asked for."""

from __future__ import annotations

import codecs
import io
import os
import re
import stat
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import chain, islice

from ..errors import DataError
from ..hints import Any
from .dialect import Dialect
from .layout import find_layout
from .numbers import is_value
from .pieces import RowNames
from .rows import SPACES, Layout, checked_rows, cut_pieces, is_blank, quoted_columns
from .table import Table

Span = tuple[int, int]  # of bytes; an end of -1 leaves it open

SAMPLE_LINES = 200
STREAM_HEAD_PIECES = 4
MAX_LINE = 2_000_000  # characters
_OTHER_LINE_ENDS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"  # for `splitlines`, but not for a table
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")


def read_csv(
    path: Any,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8",
    missing: Iterable[object] | None = None,
    date_order: str | None = None,
    skip: int | None = None,
    names: Iterable[str] | None = None,
    lines: str | None = None,
    time_order: str | None = None,
    exact_levels: bool = False,
) -> Table:
    """Read a table from a path, a `.gz` file, "-" for standard input, or an open text file.

    The separator, the header's line, the decimal mark and the order of dates are taken from the
    file; the options settle what it leaves open. `missing` replaces the markers of missing cells.
    `names` replace any header, and `lines`, such as "4-" or "2-9,12-", are those that hold data.

    >>> table = read_csv(io.StringIO("price;sales\\n1,5;20\\n2,25;NA\\n"))
    >>> table["price"], table["sales"]
    ([Decimal('1.50'), Decimal('2.25')], [20, None])
    """
    options = separator, decimal, encoding, missing, date_order, skip, names, lines
    with open_table(path, Dialect(*options, time_order, exact_levels)) as (table, _):
        table.head += table.tail
        table.tail = ()
        return table


@contextmanager
def open_table(path: Any, dialect: Dialect) -> Iterator[tuple[Table, Layout]]:
    """The file as a stream: a table whose first pieces are read, with its `tail` to come."""
    source, skip = source_name(path), dialect.skip or 0
    start = dialect.lines[0].start if dialect.lines else skip + 1
    with open_lines(path, dialect.encoding) as lines:
        # A header is at the top of the file, or not far above its data.
        above = enumerate(islice(lines, skip, start - 1), skip + 1)
        sample = dict(islice(above, SAMPLE_LINES)) | dict(deque(above, SAMPLE_LINES))
        ahead = list(islice(lines, SAMPLE_LINES))
        for number, line in enumerate(ahead, start):
            if not dialect.lines or any(number in span for span in dialect.lines):
                sample[number] = line
        top, separator = sample.get(skip + 1, ""), dialect.separator
        if "\0" in top:
            raise _not_text(source, dialect.encoding)
        if declared := re.fullmatch(r'"?sep=(.)"?[,;\t]*\n?', top, re.I):
            separator, sample[skip + 1] = separator or declared[1], "\n"
        layout = find_layout(sample, separator, dialect, source)
        layout.quoted = quoted_columns(sample, layout)
        pieces = cut_pieces(chain(ahead, lines), layout, start, source)
        table = named_table(layout, dialect, source)
        table.head += islice(pieces, STREAM_HEAD_PIECES)
        table.tail = pieces
        yield table, layout


def named_table(layout: Layout, dialect: Dialect, source: str) -> Table:
    names = [" ".join(cell.split()) or f"column {j}" for j, cell in enumerate(layout.cells, 1)]
    seen: dict[str, int] = {}
    firsts = [seen.setdefault(name, j) for j, name in enumerate(names, 1)]
    for j, (name, first) in enumerate(zip(names, firsts), 1):
        if first != j:
            pairs = enumerate(zip(layout.cells, firsts), 1)
            apart = [cell if at == k else f"{cell}_{k}" for k, (cell, at) in pairs]
            place = f"{source}, line {layout.header_line}" if layout.header_line else "--names"
            raise DataError(
                f"{place}: columns {first} and {j} are both named {name!r}. To tell them apart,"
                f" give {layout.names_option(apart)}"
            )
    table = Table(names, [], dialect, source)
    table.notes, table.layout = layout.notes, layout
    table.unnamed = [name for name, cell in zip(names, layout.cells) if not cell]
    table.row_names = RowNames(table.head) if layout.names_rows else None
    return table


def read_cells(path: Any, encoding: str = "utf-8") -> list[tuple[int, list[str]]]:
    """The line and the cells of each row of a matrix, without the rows' names."""
    with open_lines(path, Dialect(encoding=encoding).encoding) as file:
        lines = list(file)
    bare = re.sub('"[^"]*"', "", "".join(lines))
    separator, source = next((each for each in "\t;," if each in bare), SPACES), source_name(path)
    found = checked_rows(lines, separator, 1, source)
    rows = [(line, [*map(str.strip, cells)]) for line, _, cells in found if not is_blank(cells)]
    width = max((j + 1 for _, cells in rows for j, cell in enumerate(cells) if cell), default=0)
    rows = [(line, cells[:width]) for line, cells in rows if not cells[0].startswith("sep=")]
    if len(rows) < 2:
        return rows
    (line, header), body = rows[0], [cells for _, cells in rows[1:]]
    is_short = len(header) == width - 1 and not any(map(is_value, header))
    is_short |= len(header) == width - 1 and lines[line - 1].startswith('"')
    is_corner = not header[0] and (_is_count(header[1:]) or not any(map(is_value, header)))
    are_names = lines[rows[1][0] - 1].startswith('"') or not any(is_value(c[0]) for c in body)
    if (is_corner and all(cells[0] for cells in body)) or (is_short and are_names):
        return [(line, cells[1:]) for line, cells in rows[1:]]
    if is_short and _is_count([cells[0] for cells in body]):
        problem = "may be a title, or head columns beside row numbers. Delete it, and any of those"
        raise DataError(f"{source}, line {line} {problem}")
    if _is_count(header) and header[0] == "0" and all("." in c for row in body for c in row):
        problem = "may number the columns. If so delete it, and if it is a row write its 0 as 0.0"
        raise DataError(f"{source}, line {line} {problem}")
    return rows


def _is_count(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and any(cells == [str(j + k) for j in range(len(cells))] for k in (0, 1))


def source_name(path: Any) -> str:
    if isinstance(path, (str, os.PathLike)):
        return "standard input" if path == "-" else str(os.fspath(path))
    if hasattr(path, "read"):
        return str(getattr(path, "name", "the file"))
    raise DataError(f"expected the path of a file, not {type(path).__name__}")


@contextmanager
def open_lines(path: Any, encoding: str, span: Span | None = None) -> Iterator[Iterator[str]]:
    """Lines that end in \\n, but for the last."""

    def lines(blocks: Iterator[str]) -> Iterator[list[str]]:
        rest = ""
        for block in blocks:
            end = block.rfind("\n") + 1
            if len(rest) + (block.find("\n") if end else len(block)) > MAX_LINE:
                limit = f"more than {MAX_LINE:,} characters"
                raise DataError(f"{source_name(path)} has a line of {limit}")
            text, rest = (rest + block[:end], block[end:]) if end else ("", rest + block)
            is_plain = not any(other in text for other in _OTHER_LINE_ENDS)
            yield text.splitlines(True) if is_plain else re.findall(r".*\n", text)
        yield [rest] if rest else []

    with open_text(path, encoding, span) as blocks:
        yield chain.from_iterable(lines(blocks))


@contextmanager
def open_text(path: Any, encoding: str, span: Span | None = None) -> Iterator[Iterator[str]]:
    """The text in blocks of bounded size, with every failure to read it as a DataError."""
    source = source_name(path)
    if source.lower().endswith(_WORKBOOKS):
        raise DataError(f"{source} is a workbook; save it as CSV (UTF-8) first")
    if path == "-" and sys.stdin is None:
        raise DataError("standard input is closed")
    failures: tuple[type[Exception], ...] = OSError, EOFError, ValueError, TypeError, AttributeError

    def blocks() -> Generator[str]:
        nonlocal failures
        try:
            with ExitStack() as files:
                if path == "-" or hasattr(path, "read"):
                    file: Any = getattr(sys.stdin, "buffer", sys.stdin) if path == "-" else path
                elif source.lower().endswith(".gz"):
                    import gzip
                    import zlib

                    failures += (zlib.error,)
                    file = files.enter_context(gzip.open(path))
                else:
                    file = files.enter_context(open(path, "rb"))
                yield from _decoded(file, encoding, span, path)
        except DataError:
            raise
        except UnicodeError:
            raise _not_text(source, getattr(path, "encoding", encoding)) from None
        except failures as error:
            reason = getattr(error, "strerror", None) or error
            raise DataError(f"cannot read {source}: {reason}") from None

    with closing(blocks()) as text:
        yield text


def _decoded(file: Any, encoding: str, span: Span | None, path: Any) -> Iterator[str]:
    """Without a byte-order mark, and with \\n for every line end."""
    opened, part, mark = file_state(file), file, "\ufeff"
    of_bytes = None if isinstance(file.read(0), str) else codecs.getincrementaldecoder(encoding)()
    decoder = io.IncrementalNewlineDecoder(of_bytes, translate=True)
    if span:
        file.seek(span[0])
        part = io.BytesIO(file.read(span[1] - span[0])) if span[1] > 0 else file
    while True:
        content = part.read(1 << 16)
        require_unchanged(file, opened, path)
        if text := decoder.decode(content, not content):
            yield text.removeprefix(mark)
            mark = ""
        if not content:
            return


def file_state(file: Any) -> tuple[int, ...] | None:
    """What changes when a regular file, given by its path or open, is written to or replaced."""
    try:
        status = os.stat(file if isinstance(file, (str, os.PathLike)) else file.fileno())
    except (OSError, ValueError, AttributeError):
        return None
    is_regular = stat.S_ISREG(status.st_mode)
    return (status.st_ino, status.st_size, status.st_mtime_ns) if is_regular else None


def require_unchanged(file: Any, state: tuple[int, ...] | None, path: Any = None) -> None:
    if state and file_state(file) != state:
        raise DataError(
            f"{source_name(path or file)} changed while it was read, so there is no result"
        )


def _not_text(source: str, encoding: str) -> DataError:
    return DataError(
        f"{source} is not {encoding.upper()} text. Name its encoding with --encoding (encoding= in "
        "Python), such as cp932, cp1252 or utf-16; if it is a workbook, save it as CSV"
    )
