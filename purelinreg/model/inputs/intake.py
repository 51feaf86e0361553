"""What happened while rows were read: which were left out and why, and what messages call them."""

from __future__ import annotations

from collections.abc import Sequence

from ...errors import counted
from ...hints import Any

Gaps = list[tuple[str, list[int]]]  # for each reason, the positions of the rows that it spoils
MAX_NAMED = 5


class Intake:
    """`noun` is what a row's label is: "row" or "line". A stream does not remember every row.

    If the rows have names, as in a frame's index, `names[label]` is a row's.
    """

    def __init__(self, noun: str = "row", names: Any = None, is_stream: bool = False) -> None:
        self.noun, self.names, self._is_stream = noun if names is None else "row", names, is_stream
        self.notes: list[str] = []  # about how the data was read
        self.left_out: dict[int, str] = {}  # each such row's label, and the reason
        self.reasons: dict[str, tuple[int, list[Any]]] = {}  # how many, and the first labels

    def usable(self, gaps: Gaps, labels: Sequence[int]) -> list[int] | None:
        """The positions of the rows that no gap spoils, or None for all. The others are noted."""
        dropped: set[int] = set()
        for reason, positions in gaps:
            self.leave_out(reason, [labels[i] for i in positions if i not in dropped])
            dropped.update(positions)
        return [i for i in range(len(labels)) if i not in dropped] if dropped else None

    def leave_out(self, reason: str, labels: list[Any], count: int = 0) -> None:
        if labels:
            before, first = self.reasons.get(reason, (0, []))
            self.reasons[reason] = before + (count or len(labels)), (first + labels)[:MAX_NAMED]
            if not self._is_stream:
                self.left_out.update(dict.fromkeys(labels, reason))

    def merge(self, left_out: dict[int, str]) -> None:
        """Note the rows that were left out of some part, in their order."""
        for label, reason in sorted(left_out.items()):
            self.leave_out(reason, [label])

    def name(self, label: int) -> Any:
        """What messages and results call a row."""
        return label if self.names is None else self.names[label]

    def places(self, labels: list[Any], total: int = 0) -> str:
        from ...render.text import listing

        names = [self.name(label) for label in labels[:MAX_NAMED]]
        total = max(total, len(labels))
        return f"{self.noun}{'s' if len(labels) > 1 else ''} {listing(names, total=total)}"

    def describe(self, outcome: str = "Left out") -> list[str]:
        notes = self.notes[:]
        for reason, (count, first) in sorted(self.reasons.items()):
            from ...render.notes import note

            text = f"{outcome} {counted(count, 'row')} where {reason}: {self.places(first, count)}."
            notes.append(note("left_out", text))
        return notes
