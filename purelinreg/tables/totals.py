"""A row of totals or of means would pass for one more observation, and spoil the fit."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from math import isclose
from operator import add, sub

from ..arithmetic.rounding import rounded_ratio
from ..errors import DataError
from ..render.notes import note
from .pieces import Chunk, Piece
from .rows import Layout

_TOTALS = "totals?|totale|totaal|sum|summe|suma|somme|gesamt|итого|合計|総計|小計|計|合计|总计|합계"
_MEANS = "average|avg|mean|mittelwert|moyenne|平均値?"
_SPREADS = r"st(d|andard)?\W*dev\w*|std|sd|sem?|median|m(in|ax)(imum)?|標準偏差|最[大小]値?|中央値"
_WORD = rf"(?i)\b(?:(?P<total>(?:sub)?(?:{_TOTALS}))|(?P<mean>{_MEANS})|{_SPREADS})\b"
MAX_LABELLED = 100


def is_summary(cell: str) -> bool:
    """The word and nothing else, as in "Grand total:" or "Mean (kg)"."""
    return bool(re.fullmatch(r"(grand|sub)?\W*\0\W*(\(.*\))?", re.sub(_WORD, "\0", cell.lower())))


class Row:
    """A row's place among the rows and its numbers; if it has a label, also their sums so far."""

    def __init__(self, chunk: Chunk, at: int, column: str = "", cell: str = "") -> None:
        self.label, self.at, self.column, self.cell = chunk.labels[at], at, column, cell.strip()
        self.values, self.before = _sums(chunk, at, at + 1), _sums(chunk, 0, at if cell else 0)
        self.kind = match.lastgroup if (match := re.search(_WORD, cell)) else None
        self.is_spared = False


class Totals:
    """Each numeric column's sum so far, and the rows that may be summaries."""

    def __init__(self, layout: Layout | None = None, notes: list[str] | None = None) -> None:
        self.layout, self.notes, self._count = layout, [] if notes is None else notes, 0
        self._sums: list[float] = []
        self._labelled: list[Row] = []
        self._others: list[Row] = []  # the first, the largest and the last

    def add(self, piece: Piece, chunk: Chunk, names: list[str], used: Sequence[int]) -> None:
        part, leading = Totals(), next(iter(chunk.numbers.values())).integers
        part._count, part._sums = len(leading), _sums(chunk, 0, len(leading))
        places = used[0], leading.index(max(leading)), used[-1]
        part._others = [Row(chunk, at) for at in places if at in used]
        may_have_label = len(names) > len(chunk.numbers) and len(self._labelled) < MAX_LABELLED
        if may_have_label and re.search(_WORD, piece.words()):
            for name, cells in zip(names, piece.columns(range(len(names)))):
                words = {c for c in set(cells) if re.search(_WORD, str(c))}
                found = [at for at in used if cells[at] in words][:MAX_LABELLED]
                part._labelled += [Row(chunk, at, name, cells[at]) for at in found]
        self.merge(part)

    def spare(self, left_out: Collection[int] = (), condition: str = "") -> None:
        """Rows that are left out can spoil nothing, and those that a condition names are known.

        They still show whether the others add up.
        """
        for row in self._labelled + self._others:
            is_named = row.cell and re.search(f"[\"']{re.escape(row.cell)}[\"']", condition)
            row.is_spared |= row.label in left_out or bool(is_named)

    def merge(self, later: Totals) -> None:
        sums = self._sums or [0.0] * len(later._sums)
        for row in later._labelled:
            row.at, row.before = self._count + row.at, [*map(add, sums, row.before)]
        labelled, others = self._labelled + later._labelled, self._others + later._others
        self._labelled = sorted(labelled, key=lambda row: row.at)[:MAX_LABELLED]
        self._others = others and [others[0], max(others, key=lambda r: r.values), others[-1]]
        self._count, self._sums = self._count + later._count, [*map(add, sums, later._sums)] or sums
        self.layout = self.layout or later.layout

    def check(self, place: Callable[[int], str]) -> None:
        """A word alone proves little: "total" can be a kind of surgery, and Max a patient."""
        for column in dict.fromkeys(row.column for row in self._labelled):
            rows = [
                r for r in self._labelled if r.column == column and (r.kind or is_summary(r.cell))
            ]
            cells, footer = [row.cell for row in rows], max(2, self._count - len(rows) - 2)
            edges = [row for i, row in enumerate(rows) if row.at == i or row.at >= footer + i]
            edges = [row for row in edges if is_summary(row.cell) and cells.count(row.cell) == 1]
            add_up = {self._adds_up(rows, i) for i, row in enumerate(rows) if row.kind} == {True}
            if found := [row for row in (rows if add_up else edges) if not row.is_spared]:
                problem = f", column {column}: {found[0].cell!r} marks totals or another summary"
                is_sure = add_up or len(edges) > 1 or found[0].kind == "total"
                return self._report(found, place(found[0].label) + problem, is_sure)
        # In a very small table this can happen by chance, as in x = 1, 2, 3, 4, 10 and y = 2x.
        width = len(self._sums)
        for row in self._others if width > 1 and self._count > max(3, 7 - width) else ():
            is_sum = all(v and isclose(2 * v, total) for v, total in zip(row.values, self._sums))
            if is_sum and not row.is_spared:
                problem = ": this is a row of totals, the sum of the others in each column used"
                return self._report([row], place(row.label) + problem, True)

    def _report(self, rows: list[Row], problem: str, is_sure: bool) -> None:
        layout, labels = self.layout, [row.label for row in rows]
        leave, keep = "delete it", "pass the rows as a list"
        if layout:
            leave, keep = (f"give {layout.lines_option(without=each)}" for each in (labels, []))
        if is_sure and not (layout and layout.are_lines_given):
            raise DataError(f"{problem}. To leave it out, {leave}. If it is data, {keep}")
        text = note("summary_row", f"{problem}, but was taken as data. To leave it out, {leave}.")
        self.notes += [text] * (text not in self.notes)

    def _adds_up(self, rows: list[Row], index: int) -> bool:
        """Is this the total or mean of the rows since the last such, or of all ordinary ones?"""
        row, since, count = rows[index], rows[index].before, rows[index].at
        for last in rows[:index][-1:]:
            since, count = (
                [*map(sub, since, map(add, last.before, last.values))],
                count - last.at - 1,
            )
        ordinary = [*map(sub, self._sums, map(sum, zip(*(each.values for each in rows))))]
        for sums, size in (since, count), (ordinary, self._count - len(rows)):
            shares = size if row.kind == "mean" else 1
            # Rounding for display may cost half a percent. A missing value is held as 0.
            near = {isclose(v * shares, s, rel_tol=0.005) for v, s in zip(row.values, sums) if v}
            if size > 1 + (row.kind == "mean") and near == {True}:
                return True
        return False


def _sums(chunk: Chunk, start: int, stop: int) -> list[float]:
    columns = chunk.numbers.values()
    return [rounded_ratio(sum(c.integers[start:stop]), c.denominator) for c in columns]
