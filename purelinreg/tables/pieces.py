"""Some rows of a table, before and after they are read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..arithmetic.column import Column, taken
from ..hints import Any, lazy

_LETTERS = bytes(byte if byte > 127 or chr(byte).isalpha() else 32 for byte in range(256))


class Piece:
    """Consecutive rows, not yet read."""

    labels: Sequence[int]

    def columns(self, positions: Iterable[int]) -> list[Sequence[Any]]:
        raise NotImplementedError

    def text(self) -> str:
        raise NotImplementedError

    def has_commas(self) -> bool:
        return True

    def words(self) -> str:
        """Each word once. There are seldom many, so this is quick to search."""
        letters = self.text().encode(errors="replace").translate(_LETTERS, b"0123456789.")
        return b" ".join(set(letters.split())).decode()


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


class RowNames(Mapping[int, str]):
    """Each label's name, which is its row's first cell. Most fits never ask for one."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = pieces

    @lazy
    def _names(self) -> dict[int, str]:
        pairs = (pair for p in self._pieces for pair in zip(p.labels, *p.columns([0])))
        return {label: cell.strip() or f"on line {label}" for label, cell in pairs}

    def __getitem__(self, label: int) -> str:
        return self._names[label]

    def __iter__(self) -> Iterator[int]:
        return iter(self._names)

    def __len__(self) -> int:
        return sum(len(piece.labels) for piece in self._pieces)


class Chunk:
    """Consecutive rows, read. `gaps` gives the positions of unusable rows, under each reason."""

    def __init__(self, labels: Sequence[int]) -> None:
        self.labels = labels
        self.numbers: dict[str, Column] = {}
        self.levels: dict[str, Sequence[Any]] = {}
        self.missing: dict[str, list[int]] = {}  # for each column
        self.gaps: list[tuple[str, list[int]]] = []

    def keep(self, positions: list[int] | None) -> None:
        """Only these rows, or with None all."""
        if positions is not None:
            self.labels = taken(self.labels, positions)
            self.numbers = {name: c.taken(positions) for name, c in self.numbers.items()}
            self.levels = {name: taken(c, positions) for name, c in self.levels.items()}
