"""A row of totals under the data would pass for one more observation, and dominate the fit."""

from __future__ import annotations

import re

from ..arithmetic.column import Column, added
from ..errors import DataError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .table import Chunk, Piece

_TOTAL = r"(grand |sub ?)?(totals?|sum)|summe|gesamt|totaal|totale|somme|suma|итого"
_TOTAL += "|合計|総計|小計|計|合计|总计|합계"
_MEAN = r"average|avg|mean|mittelwert|moyenne|平均"


class Totals:
    """The sum of each numeric column so far, and the latest rows."""

    def __init__(self) -> None:
        self.count = 0
        self.sums: dict[str, Column] = {}
        self._last: tuple[Piece, dict[str, Column], list[str]] | None = None

    @staticmethod
    def is_word(cell: str, words: str = _TOTAL) -> bool:
        return bool(re.fullmatch(rf"({words})\W*( ?\(.*\))?", cell.strip().lower()))

    def add(self, piece: Piece, chunk: Chunk, names: list[str]) -> None:
        part = Totals()
        part.count = len(chunk.labels)
        numbers = chunk.numbers.items()
        part.sums = {name: Column([sum(c.integers)], c.denominator) for name, c in numbers}
        part._last = (
            piece,
            {name: Column(c.integers[-1:], c.denominator) for name, c in numbers},
            names,
        )
        self.merge(part)

    def merge(self, later: Totals) -> None:
        self.count += later.count
        for name, total in later.sums.items():
            self.sums[name] = added(self.sums[name], total) if name in self.sums else total
        self._last = later._last or self._last

    def check(self, source: str) -> None:
        """Refuse a last row that is labelled as a total, or is one in every column used."""
        if not self._last or self.count < 3:
            return
        piece, last, names = self._last
        place = f"{source}, line {piece.labels[-1]}"
        pairs = [
            (last[name].over(total.denominator)[0], total.integers[0])
            for name, total in self.sums.items()
        ]
        near_mean = all(
            abs(value * self.count - total) * 100 <= abs(total) for value, total in pairs
        )
        for name, cells in zip(names, piece.columns(range(len(names)))):
            word = cells[-1].strip()
            if not word[:1].isalpha() or cells.count(cells[-1]) > 1:
                continue
            if self.is_word(word) or (near_mean and self.is_word(word, _MEAN)):
                raise DataError(
                    f"{place}, column {name}: {word!r} marks a row of totals, which is no "
                    "observation. Delete it or, if it is data, move it up"
                )
        # In a very small table that can happen by chance, as in x = 1, 2, 3, 4, 10 and y = 2x.
        is_telling = len(pairs) > 1 and self.count > 3 and self.count + len(pairs) > 7
        if is_telling and all(0 != 2 * value == total for value, total in pairs):
            raise DataError(
                f"{place}: this is a row of totals, the sum of those above in columns "
                f"{', '.join(self.sums)}. Delete it or, if it is data, move it up"
            )
