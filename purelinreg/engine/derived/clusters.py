"""The sandwich for errors that may depend on each other within clusters, one way or two.

A category is nested if each of its levels lies within one cluster. Such a level makes its residuals
add up to zero. So they can't tell how its effect varies, and nor does it use up any of the freedom
between clusters.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ...hints import Any
from ..ball import Ball
from ..basis import Projection
from ..block import Block
from ..fit import Fit
from .residuals import Residuals
from .sandwich import Sandwich, by_cluster

Labels = Callable[[Block], Sequence[Any]]  # something that each row of a block has


class Clusters:
    """A block's `clusters` are labels or, for two ways, pairs of them. `counts` are each way's."""

    def __init__(self, blocks: Iterable[Block], is_two_way: bool) -> None:
        self._blocks = blocks
        self._ways: list[Labels] = [_part(0), _part(1)] if is_two_way else [_whole]
        self.counts = list(map(self._count, self._ways))

    def sandwich(self, residuals: Residuals, dummy_strips: Sequence[int]) -> Sandwich:
        """Two ways add up, less the clusters that they form together, which both have counted."""
        fit, ways, counts = residuals.fit, self._ways, self.counts
        if ways[1:]:
            ways, counts = [*ways, _whole], [*counts, self._count(_whole)]
        parts = zip(by_cluster(residuals, ways), counts)
        meat, *others = [part.times(Ball(count, 0, count - 1)).meat for part, count in parts]
        sandwich, free = Sandwich(meat + others[0] - others[1] if others else meat), fit.df

        slots = [slot for k in dummy_strips for slot in sorted(self._nested(_strip(k)))]
        with_groups = bool(fit.sums.groups and self._nested(lambda block: block.groups or ()))
        if slots or with_groups:
            from ..absorbed import rank_of_levels

            free += rank_of_levels(fit.sums, slots, with_groups) - 1
            sandwich.uninformed = _resting_on(fit, set(slots))
        return sandwich.times(Ball(fit.sums.count - 1, 0, free))

    def _count(self, way: Labels) -> int:
        return len({label for block in self._blocks for label in way(block)})

    def _nested(self, levels_of: Labels) -> set[Any]:
        """A category's levels, if it is nested in either way's clusters."""
        for way in self._ways:
            homes: dict[Any, Any] = {}
            pairs = (
                pair for block in self._blocks for pair in set(zip(levels_of(block), way(block)))
            )
            if all(homes.setdefault(level, cluster) == cluster for level, cluster in pairs):
                return set(homes)
        return set()


def _resting_on(fit: Fit, levels: set[int]) -> list[int]:
    """The levels' coefficients, and those that stand in for a baseline, as the intercept does."""
    for baseline in levels.difference(fit.kept, fit.sums.hidden):
        column = Projection(fit.basis, baseline)
        levels.update(slot for slot, b in zip(column.on, column.coefficients) if b)
    return sorted(levels)


def _whole(block: Block) -> Sequence[Any]:
    return block.clusters


def _part(index: int) -> Labels:
    return lambda block: [pair[index] for pair in block.clusters]


def _strip(index: int) -> Labels:
    return lambda block: block.slots_by_row(block.strips[index][0])
