"""Rows of a design matrix, exact, in the form that the sums and all later passes read.

Each column of the design has a number, its *slot*. A *strip* gives every row one value and says
which slot it belongs to: the same slot for a numeric predictor, or a slot for each row for a
category. So a category of 200 levels costs one strip, not 200 columns of mostly zeros.

    x = 5, 7, 9  is  (2, Column([5, 7, 9]))
    g = a, b, a  is  ([3, 4, 3], Column([1, 1, 1])),  if level a has slot 3 and level b slot 4
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..arithmetic.column import Column, added, concatenate, multiplied, taken
from ..hints import Any

Strip = tuple["int | list[int]", Column]

CONSTANT, RESPONSE, FIRST_PREDICTOR = 0, 1, 2  # slots


class Block:
    """Consecutive rows. `labels` are their lines in a file, or their positions from 1."""

    offset: Column | None = None  # has been subtracted from the response
    clusters: Sequence[Any] = ()  # each row's
    groups: Sequence[Any] | None = None  # each row's level of the absorbed category
    source: Any = None  # what the caller made the rows from

    def __init__(
        self,
        labels: Sequence[int],
        strips: list[Strip],
        response: Column | None = None,
        weights: Column | None = None,
    ) -> None:
        self.labels, self.strips, self.response, self.weights = labels, strips, response, weights

    def ones(self) -> Column:
        return Column([1] * len(self.labels))

    def weighted(self, column: Column) -> Column:
        return multiplied(column, self.weights) if self.weights else column

    def with_offset(self, column: Column) -> Column:
        return added(column, self.offset) if self.offset else column

    def slots_by_row(self, slots: int | list[int]) -> list[int]:
        return [slots] * len(self.labels) if isinstance(slots, int) else slots

    def all_strips(self) -> list[Strip]:
        """The predictors, the constant, and the response if there is one."""
        strips = [*self.strips, (CONSTANT, self.ones())]
        return [*strips, (RESPONSE, self.response)] if self.response else strips

    def column(self, slot: int) -> Column:
        """One column of the design, written out."""
        for slots, column in self.all_strips():
            if slots == slot:
                return column
            if not isinstance(slots, int) and slot in slots:
                return column.holding([n * (s == slot) for n, s in zip(column.integers, slots)])
        return Column([0] * len(self.labels))

    def taken(self, positions: Sequence[int]) -> Block:
        """Some of the rows, with all that their sums need."""
        strips: list[Strip] = [
            (slots if isinstance(slots, int) else taken(slots, positions), column.taken(positions))
            for slots, column in self.strips
        ]
        response, weights = (c and c.taken(positions) for c in (self.response, self.weights))
        part = Block(taken(self.labels, positions), strips, response, weights)
        part.groups = self.groups and taken(self.groups, positions)
        return part


def joined_strips(blocks: Iterable[Block]) -> list[Strip]:
    """Each of `all_strips`, over all the blocks' rows."""
    strips: list[Strip] = []
    for parts in zip(*[block.all_strips() for block in blocks]):
        slots = parts[0][0]
        if not isinstance(slots, int):
            slots = [slot for each, _ in parts for slot in each]
        strips.append((slots, concatenate([column for _, column in parts])))
    return strips
