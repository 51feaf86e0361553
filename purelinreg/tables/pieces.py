"""Some rows of a table, before and after they are read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..arithmetic.column import Column, taken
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
        self.levels: dict[str, Sequence[Any]] = {}
        self.missing: dict[str, list[int]] = {}  # for each column
        self.gaps: list[tuple[str, list[int]]] = []

    def keep(self, positions: list[int] | None) -> None:
        """Only these rows, or with None all."""
        if positions is not None:
            self.labels = taken(self.labels, positions)
            self.numbers = {name: c.taken(positions) for name, c in self.numbers.items()}
            self.levels = {name: taken(c, positions) for name, c in self.levels.items()}
