"""Where a file's table starts and what separates its cells, judged from its first lines."""

from __future__ import annotations

import csv
from collections import Counter

from ..errors import DataError
from ..render.notes import note
from .dialect import Dialect, typed
from .numbers import is_value
from .rows import SPACES, WIDE_SPACES, Layout, Row, is_blank, split_rows

SEPARATORS = ("\t", ";", "|", ",", WIDE_SPACES, SPACES)
MAX_COLUMNS = 100_000
PERFECT = 3  # score


def find_layout(
    sample: dict[int, str], separator: str | None, dialect: Dialect, source: str
) -> Layout:
    """`sample` has some first lines, under their numbers."""
    text, best, layout = "".join(sample.values()), 0.0, None
    longest = max(sample.values(), key=len, default="")
    for each in [separator] if separator else [s for s in SEPARATORS if s in text]:
        if len(longest.split(each.strip(" ") or None, MAX_COLUMNS)) > MAX_COLUMNS:
            raise DataError(f"{source} has too many columns; the limit is {MAX_COLUMNS:,}")
        score, candidate = _judge(sample, each, dialect)
        if score > best:  # the earlier wins a tie
            best, layout = score, candidate
        if best >= PERFECT:
            break
    is_prose = layout and best < 2 and " " in layout.separator and not text.startswith('"')
    if not layout or (is_prose and not separator):
        layout = _judge(sample, separator or "\t", dialect, least=1)[1]  # a single column
    if not layout:
        raise DataError(f"{source} {'has a cell over 128 KB' if text[2**17 :] else 'is empty'}")

    line, start = layout.header_line, layout.lines[0].start
    if line >= start or (layout.has_doubtful_header and dialect.skip is None):
        advice = f"give {typed('--names', [f'x{j + 1}' for j in range(layout.width)])}"
        if line >= start or _are_values(layout.cells):
            other = f". If these are the names, give --skip {line - 1}" * (line < start)
            problem = f"expected a header that names the columns. If there is none, {advice}{other}"
            raise DataError(f"{source}, line {line}: {problem}")
        text = f"Line {line} was taken for the header. If it is data, {advice}."
        layout.notes.append(note("header", text))
    above = [row[0] for row in layout.preamble if row[0] < (line or start)]
    if above and (line or not dialect.lines):
        span = f"line {above[0]}" if len(above) == 1 else f"lines {above[0]} to {above[-1]}"
        where = f"header is on line {line}" if line else f"data starts on line {start}"
        layout.notes.append(note("header", f"The {where}; skipped {span} above it."))
    return layout


def _judge(
    sample: dict[int, str], separator: str, dialect: Dialect, least: int = 2
) -> tuple[float, Layout | None]:
    """How well a separator explains the lines: by its numbers, header, and rows that fit."""
    numbers = list(sample)
    try:
        found = list(split_rows(sample.values(), separator, 0, strict=False))
    except csv.Error:
        return 0, None
    rows = [(numbers[a], numbers[b], [*map(str.strip, c)]) for a, b, c in found if not is_blank(c)]
    if not rows:
        return 0, None
    above = sum(row[0] < dialect.lines[0].start for row in rows) if dialect.lines else 0
    shape = _Shape((rows[above:] or rows)[(len(rows) - above) // 2 :][-12:], dialect)
    is_quoted = all(sample[row[0]].startswith('"') for row in rows[:2])
    is_short = shape.lacks_heading(rows, separator, is_quoted)
    index = 0 if is_short or dialect.skip is not None else shape.header_index(rows, above)
    line, last, cells = rows[index]
    is_data, below = shape.is_data(cells), rows[above or index + 1 :]
    first_values = next((row[0] for row in below if any(map(is_value, shape.numbers(row[2])))), 0)
    if dialect.names:
        first_values = line if is_data and not above else first_values
        line, last, cells = 0, (first_values or last + 1) - 1, dialect.names
    elif cells[0] == "#" and len(cells) > shape.width:
        cells = cells[1:]
    elif not cells[0].startswith("# of "):
        cells = [cells[0].removeprefix("# ").lstrip(), *cells[1:]]
    cells = [""] * (is_short and len(cells) < shape.width) + cells
    if len(cells) < least or (least > 1 and index and line and _are_values(cells)):
        return 0, None

    layout = Layout(separator, (line, last, cells), dialect.lines)
    layout.first_values = first_values or layout.first_values
    layout.preamble = [row for row in rows if row[0] < layout.first_values]
    layout.has_doubtful_header = bool(line) and is_data
    labels = [row[2][0] for row in below]
    layout.names_rows = not cells[0] and len(set(labels) - {""}) == len(labels)
    if is_short and line and not (is_quoted and separator == SPACES):
        text = "The header is one cell short, so the first cell of each row was taken for its name."
        layout.notes.append(note("header", text))
    size = len(cells)
    fitting = 1 + sum(len(row[2]) >= size and not any(row[2][size:]) for row in below)
    is_odd = any(is_value(cell) or cell.endswith((",", ";")) for cell in cells)
    share = fitting / (1 + len(below)) * (1 - is_odd / 2)
    return 2 * bool(shape.numeric and shape.width > 1) + share + 1e-9, layout


class _Shape:
    """What some rows of data have in common: their width, and the columns that hold numbers."""

    def __init__(self, rows: list[Row], dialect: Dialect) -> None:
        self._missing = dialect.missing
        self.width = Counter(len(row[2]) for row in reversed(rows)).most_common(1)[0][0]
        columns = zip(*(row[2] for row in rows if len(row[2]) == self.width))
        filled = [[cell for cell in cells if cell not in self._missing] for cells in columns]
        self.used = [j for j, cells in enumerate(filled) if cells]
        self.numeric = [j for j in self.used if 2 * sum(map(is_value, filled[j])) >= len(filled[j])]

    def numbers(self, cells: list[str]) -> list[str]:
        return self._at(cells, self.numeric)

    def is_data(self, cells: list[str]) -> bool:
        """A detail such as "Rows:,12" is not, nor is any pair of cells above a wider table."""
        is_pair = sum(map(bool, cells)) <= 2 < len(self.used)
        is_detail = is_pair or cells[0].endswith((":", "：")) or cells[0].startswith("#")
        return bool(self.numbers(cells)) and _are_values(self.numbers(cells)) and not is_detail

    def header_index(self, rows: list[Row], above: int) -> int:
        """Of the rows above the data, the one that looks most like names for its columns."""

        def named(i: int) -> int:  # the first column may be an index with no name
            return len(self._at(rows[i][2], self.used[1:] or self.used))

        end = above or next((i for i, row in enumerate(rows) if self.is_data(row[2])), None)
        ranks, details = [], 0
        for i, (line, _, cells) in enumerate(rows[:end]):
            is_plain = not (
                cells[0].endswith((":", "：")) or any(map(is_value, self.numbers(cells)))
            )
            is_comment = cells[0].startswith("#")
            # Blank lines and details part the header from what is above it.
            breaks = (line - i + details) * (is_plain and end is not None)
            variety = len(set(cells)) * is_plain
            fits = len(cells) - (cells[0] == "#") <= self.width <= len(cells)
            ranks.append((named(i), fits, is_plain, not is_comment, variety, breaks, -i))
            details += is_comment or not is_plain
        best = -max(ranks)[-1] if ranks else 0
        # Names can be numbers too, such as years.
        is_one_short = len(rows[best][2]) == self.width - 1 > 1
        is_title = end and not (above or is_one_short) and 2 * named(best) <= named(end)
        return end if end and is_title and not _are_values(rows[end][2]) else best

    def lacks_heading(self, rows: list[Row], separator: str, is_quoted: bool) -> bool:
        """R gives the rows' names no heading. But a stray comma also makes one cell more."""
        header, *body = (row[2] for row in rows)
        if not body or any(len(cells) != len(header) + 1 for cells in body):
            return False
        labels = {cells[0] for cells in body if cells[0].isdigit() or not is_value(cells[0])}
        is_full = self.width - 1 in self.used and self.is_data(body[0])
        return is_quoted or (
            is_full and separator != "," and len(header) > 1 and len(labels) == len(body)
        )

    def _at(self, cells: list[str], positions: list[int]) -> list[str]:
        return [cells[j] for j in positions if j < len(cells) and cells[j] not in self._missing]


def _are_values(cells: list[str]) -> bool:
    return all(is_value(cell) for cell in cells if cell)
