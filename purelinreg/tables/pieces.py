"""Some rows of a table, before and after they are read."""

from collections.abc import Iterable, Sequence

from ..arithmetic.column import Column, without
from ..hints import Any


class Piece:
    """Consecutive rows, not yet read."""

    labels: Sequence[int]

    def columns(self, positions: Iterable[int]) -> list[Sequence[Any]]:
        raise NotImplementedError

    def text(self) -> str:
        raise NotImplementedError

    def has_commas(self) -> bool:
        return True


class Chunk:
    """Consecutive rows, read. `gaps` gives the positions of unusable rows, under each reason."""

    def __init__(self, labels: Sequence[int]) -> None:
        self.labels = labels
        self.numbers: dict[str, Column] = {}
        self.levels: dict[str, Sequence[str]] = {}
        self.gaps: list[tuple[str, list[int]]] = []

    def drop(self, positions: set[int]) -> None:
        if positions:
            self.labels = without(self.labels, positions)
            self.numbers = {name: c.without(positions) for name, c in self.numbers.items()}
            self.levels = {name: without(c, positions) for name, c in self.levels.items()}
