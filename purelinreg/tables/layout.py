"""Where a file's table starts and what separates its cells, judged from its first lines."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ..errors import DataError
from ..render.notes import note
from .dialect import Dialect
from .numbers import is_number

Row = tuple[int, int, list[str]]  # first line and last line, counted from 1, and the cells

SPACES, WIDE_SPACES = " ", "  "  # runs of one or more, and of two or more
SEPARATORS = ("\t", ";", "|", ",", WIDE_SPACES, SPACES)
SAMPLE_LINES = 200
PERFECT = 3  # score


class Layout:
    """The header's cells and its last line."""

    def __init__(self, separator: str, header: Row) -> None:
        self.separator = separator
        self.first_line, self.last_line, self.cells = header
        self.width = len(self.cells)
        self.notes: list[str] = []


def find_layout(lines: list[str], dialect: Dialect, source: str) -> Layout:
    start = dialect.skip or 0
    separator = dialect.separator
    declared = re.fullmatch(r'"?sep=(.)"?[,;\t]*\n?', lines[start], re.I) if lines[start:] else None
    if declared:
        separator, start = separator or declared[1], start + 1
    if not any(line.strip() for line in lines[start:]):
        raise DataError(f"{source} is empty")

    sample, best, layout = "".join(lines[start:]), 0.0, None
    for each in [separator] if separator else [s for s in SEPARATORS if s in sample]:
        score, candidate = _judge(lines, start, each, dialect)
        if score > best:  # the earlier wins a tie
            best, layout = score, candidate
        if best >= PERFECT:
            break
    if not layout or (not separator and best < 2 and layout.separator in (SPACES, WIDE_SPACES)):
        layout = _judge(lines, start, separator or "\t", dialect, least=1)[1]  # a single column
    if not layout or (dialect.skip is None and _is_data(layout.cells)):
        line = layout.first_line if layout else start + 1
        raise DataError(
            f"{source}, line {line}: expected a header that names the columns. If these numbers are"
            f" their names, give --skip {line - 1}"
        )

    above = [
        n
        for n, line in enumerate(lines[start : layout.first_line - 1], start + 1)
        if line.strip(" \t,;\n")
    ]
    if above:
        span = f"line {above[0]}" if len(above) == 1 else f"lines {above[0]} to {above[-1]}"
        text = f"The header is on line {layout.first_line}; skipped {span} above it."
        layout.notes.append(note("header", text))
    return layout


def split_rows(
    lines: Iterable[str], separator: str, first: int, strict: bool = True
) -> Iterator[Row]:
    """Each row's stripped cells. `first` is the number of the first line. Raises csv.Error."""
    lines = (line.replace("\0", "\ufffd") for line in lines)  # we join cells with NUL
    if separator in (SPACES, WIDE_SPACES):
        cell = r'"((?:[^"]|"")*)"(?!\S)|' + (r"(\S+)" if separator == SPACES else r"(\S+(?: \S+)*)")
        for number, line in enumerate(lines, first):
            yield (
                number,
                number,
                [bare or quoted.replace('""', '"') for quoted, bare in re.findall(cell, line)],
            )
        return
    # The csv module allows spaces before an opening quote, but not after a closing one.
    trailing = rf'" +(?={re.escape(separator)}|$)'
    tidy = (re.sub(trailing, '"', line) if '" ' in line else line for line in lines)
    reader = csv.reader(tidy, delimiter=separator, skipinitialspace=True, strict=strict)
    done = 0
    for cells in reader:
        yield first + done, first + reader.line_num - 1, cells
        done = reader.line_num


def _judge(
    lines: list[str], start: int, separator: str, dialect: Dialect, least: int = 2
) -> tuple[float, Layout | None]:
    """How well a separator explains the lines: by its numbers, header, and rows that fit."""
    try:
        rows = list(split_rows(lines[start:], separator, start + 1, strict=False))
    except csv.Error:
        return 0, None
    rows = [(first, last, [cell.strip() for cell in cells]) for first, last, cells in rows]
    rows = [row for row in rows if any(row[2])]
    if not rows:
        return 0, None
    body = [cells for _, _, cells in rows[len(rows) // 2 :][-12:]]
    width = Counter(map(len, reversed(body))).most_common(1)[0][0]
    columns = [
        [c for c in column if c not in dialect.missing]
        for column in zip(*(r for r in body if len(r) == width))
    ]
    used = [j for j, cells in enumerate(columns) if cells]
    numeric = [j for j in used if 2 * sum(map(_is_value, columns[j])) >= len(columns[j])]

    index = 0 if dialect.skip is not None else _header_index(rows, width, used, numeric, dialect)
    header = rows[index]
    if len(header[2]) < least or (least > 1 and index and _is_data(header[2])):
        return 0, None
    size = len(header[2])
    fitting = sum(len(cells) >= size and not any(cells[size:]) for _, _, cells in rows[index:])
    is_odd = any(_is_value(cell) or cell.endswith((",", ";")) for cell in header[2])
    score = 2 * bool(numeric and width > 1) + fitting / len(rows[index:]) * (1 - is_odd / 2)
    return score + 1e-9, Layout(separator, header)


def _header_index(
    rows: list[Row], width: int, used: list[int], numeric: list[int], dialect: Dialect
) -> int:
    """Of the rows above the data, the one that looks most like names for its columns."""

    def at(cells: list[str], positions: list[int]) -> list[str]:
        return [cells[j] for j in positions if j < len(cells) and cells[j] not in dialect.missing]

    def is_data(cells: list[str]) -> bool:
        values = at(cells, numeric)
        is_detail = cells[0].endswith((":", "：")) or cells[0].startswith("#")
        return bool(values) and all(map(_is_value, values)) and not is_detail

    def named(cells: list[str]) -> int:
        return len(at(cells, used[1:] or used))  # the first column may be an index with no name

    def is_detail(cells: list[str]) -> bool:
        return cells[0].endswith((":", "：")) or any(map(_is_value, at(cells, numeric)))

    # A line such as "Rows,12" can pass for data, so a blank line and then names start afresh.
    first_data = next((i for i, row in enumerate(rows) if is_data(row[2])), None)
    if first_data is None:
        return max(range(len(rows)), key=lambda i: (named(rows[i][2]), -i))
    for i in range(first_data + 1, min(len(rows) - 1, first_data + 20)):
        cells = rows[i][2]
        is_names = len(at(cells, numeric)) == len(numeric) and not any(map(_is_value, cells))
        is_short = all(sum(map(bool, row[2])) <= 2 for row in rows[:i])
        is_apart = rows[i][0] > rows[i - 1][1] + 1 or len(used) > 2
        was_text = not any(_is_value(row[2][0]) for row in rows[:i])
        follows_details = is_short and is_apart and was_text and (len(used) > 2 or 0 in numeric)
        if is_names and follows_details and is_data(rows[i + 1][2]):
            first_data = i + 1
            break

    def likelihood(i: int) -> tuple[object, ...]:
        line, _, cells = rows[i]
        is_plain = not is_detail(cells), not cells[0].startswith("#")
        # This grows with each blank line and each line of details above.
        breaks = line - i + sum(is_detail(row[2]) for row in rows[:i])
        return named(cells), len(cells) == width, is_plain, breaks, -i

    best = max(range(first_data), key=likelihood, default=first_data)
    # Names can be numbers too, such as years.
    is_fuller = 2 * named(rows[best][2]) <= named(rows[first_data][2])
    return first_data if is_fuller and not _is_data(rows[first_data][2]) else best


def _is_value(cell: str) -> bool:
    """A number, or something like a date."""
    is_dated = re.match(r"\d{1,4}[-/.:年]\d", cell) and not re.search("[,;|\t]", cell)
    return is_number(cell) or bool(is_dated)


def _is_data(cells: list[str]) -> bool:
    return all(_is_value(cell) for cell in cells if cell)
