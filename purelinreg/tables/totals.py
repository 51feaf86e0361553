"""A row of totals would pass for one more observation, and dominate the fit."""

from __future__ import annotations

import re
from collections.abc import Callable

from ..arithmetic.column import Column, added
from ..errors import DataError
from .pieces import Chunk, Piece

Values = dict[str, Column]  # one exact number for each numeric column in use

_TOTALS = (
    "total totals totale totaal sum summe suma somme gesamt итого 合計 総計 小計 計 合计 总计 합계"
)
_MEANS = "average avg mean mittelwert moyenne 平均"
_WORDS = f"{_TOTALS} {_MEANS}".split()
MAX_SUSPECTS = 50


def is_total(cell: str, words: str = _TOTALS, ending: str = r"\W*(\(.*\))?") -> bool:
    pattern = rf"(grand |sub[ -]?)?({words.replace(' ', '|')}){ending}"
    return bool(re.fullmatch(pattern, cell.strip().lower()))


class Row:
    """A row's numbers, and their running sums and count before it."""

    def __init__(self, label: int, values: Values, before: Values, count: int) -> None:
        self.label, self.values, self.before, self.count = label, values, before, count
        self.column = self.word = ""


class Totals:
    """Each numeric column's sum so far, the last complete row, and rows labelled as totals."""

    def __init__(self) -> None:
        self.count = 0
        self.sums: Values = {}
        self._last: Row | None = None
        self._suspects: list[Row] = []

    def add(self, piece: Piece, chunk: Chunk, names: list[str]) -> None:
        def sums(start: int, stop: int) -> Values:
            columns = chunk.numbers.items()
            return {n: Column([sum(c.integers[start:stop])], c.denominator) for n, c in columns}

        part, gaps = Totals(), {i for _, positions in chunk.gaps for i in positions}
        part.count, part.sums = len(chunk.labels), sums(0, len(chunk.labels))
        last = next((i for i in reversed(range(part.count)) if i not in gaps), None)
        if last is not None:
            before = _plus(part.sums, sums(last, part.count), -1)
            part._last = Row(chunk.labels[last], sums(last, last + 1), before, last)
        text = piece.text().lower()
        # Looking for one letter is much faster, and rules out a piece that is all numbers.
        is_mentioned = any(word[0] in text and word in text for word in _WORDS)
        for name, cells in zip(names, piece.columns(range(len(names)))) if is_mentioned else ():
            words = {c for c in set(cells) if c and is_total(c, " ".join(_WORDS), r"(\W.*)?")}
            found = [i for i, cell in enumerate(cells) if cell in words and i not in gaps]
            for i in found[:MAX_SUSPECTS]:
                part._suspects.append(Row(chunk.labels[i], sums(i, i + 1), sums(0, i), i))
                part._suspects[-1].column, part._suspects[-1].word = name, cells[i].strip()
        self.merge(part)

    def merge(self, later: Totals) -> None:
        for row in [*later._suspects, *filter(None, [later._last])]:
            row.before, row.count = _plus(self.sums, row.before), self.count + row.count
        suspects = sorted(self._suspects + later._suspects, key=lambda row: row.label)
        self._suspects = suspects[:MAX_SUSPECTS]
        self._last = later._last or self._last
        self.count, self.sums = self.count + later.count, _plus(self.sums, later.sums)

    def check(self, place: Callable[[int], str]) -> None:
        """A word alone proves little: "total" can be a kind of surgery. The numbers must agree."""
        advice = "Delete it or, if it is data, change its label or its place"
        for column in dict.fromkeys(row.column for row in self._suspects):
            rows = [row for row in self._suspects if row.column == column]
            is_footer = is_total(rows[0].word) and self.count - 4 < rows[0].count > 1
            is_alone = [row.word for row in rows].count(rows[0].word) == 1
            if (is_footer and is_alone) or all(self._adds_up(rows, i) for i in range(len(rows))):
                raise DataError(
                    f"{place(rows[0].label)}, column {column}: {rows[0].word!r} marks a row of"
                    f" totals, which is no observation. {advice}"
                )
        last, width = self._last, len(self.sums)
        # In a very small table this can happen by chance, as in x = 1, 2, 3, 4, 10 and y = 2x.
        if last and width > 1 and last.count > 2 and last.count + width > 6:
            gaps = _plus(last.values, last.before, -1).values()
            is_sum = not any(gap.integers[0] for gap in gaps)
            if is_sum and all(value.integers[0] for value in last.values.values()):
                raise DataError(
                    f"{place(last.label)}: this is a row of totals, the sum of those above in"
                    f" columns {', '.join(self.sums)}. {advice}"
                )

    def _adds_up(self, rows: list[Row], index: int) -> bool:
        """Is this the total or mean of the rows since the last such, or of all ordinary ones?"""
        row, start, since = rows[index], rows[index - 1] if index else None, rows[index].before
        ordinary = self.sums
        for each in rows:
            ordinary = _plus(ordinary, each.values, -1)
        if start:
            since = _plus(_plus(since, start.before, -1), start.values, -1)
        skipped = start.count + 1 if start else 0
        spans = (since, row.count - skipped), (ordinary, self.count - len(rows))
        is_mean = is_total(row.word, _MEANS, r"(\W.*)?")
        for sums, count in spans:
            shares = count if is_mean else 1
            if count > 1 + is_mean and all(_is_near(row.values[n], sums[n], shares) for n in sums):
                return True
        return False


def _is_near(value: Column, total: Column, count: int) -> bool:
    """To the half percent that rounding for display may cost."""
    [shown], [true] = value.floats(), total.floats()
    return abs(shown * count - true) * 200 < abs(true)


def _plus(left: Values, right: Values, sign: int = 1) -> Values:
    return left | {n: added(left.get(n, Column([0])), value, sign) for n, value in right.items()}
