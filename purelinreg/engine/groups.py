"""Each column's total within each group of rows: an absorbed category's levels, or clusters."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..arithmetic.column import Column, lcm, multiplied
from ..arithmetic.products import cross_products
from ..arithmetic.runtime import IS_MICROPYTHON, dot, repeat
from ..hints import Any
from .block import CONSTANT, Strip


class GroupTotals:
    """A group's Σ w·x is `by_slot[slot][group] / denominators[slot]`.

    A category's slot lists only the groups that have its level, so memory follows the data.

    >>> totals = GroupTotals()
    >>> totals.add("aba", [(CONSTANT, Column([1, 1, 1])), ([2, 3, 2], Column([5, 6, 7]))])
    >>> totals.weights, totals.by_slot[2]
    ({'a': 2, 'b': 1}, {'a': 12})
    """

    def __init__(self) -> None:
        self.solves: dict[tuple[int, bool], Any] = {}  # what was last worked out from these
        self.weights: dict[Any, int] = {}
        self.by_slot, self.denominators = {CONSTANT: self.weights}, {CONSTANT: 1}

    def add(
        self, groups: Sequence[Any], strips: Iterable[Strip], weights: Column | None = None
    ) -> None:
        self.solves, runs = {}, _runs(groups)
        for slots, plain in strips:
            column, labels = multiplied(plain, weights) if weights else plain, groups
            if runs and isinstance(slots, int):
                labels = [groups[run.start] for run in runs]
                column = Column([sum(column.integers[run]) for run in runs], column.denominator)
            present = [slots] if isinstance(slots, int) else list(set(slots))
            common = lcm([column.denominator] + [self.denominators.get(s, 1) for s in present])
            tables = {slot: self._over(slot, common) for slot in present}
            own = (
                repeat(tables[slots]) if isinstance(slots, int) else map(tables.__getitem__, slots)
            )
            for table, group, value in zip(own, labels, column.over(common)):
                table[group] = table.get(group, 0) + value

    def merge(self, other: GroupTotals, slots: Sequence[int], sign: int = 1) -> None:
        """Add or subtract others, whose slot i is our `slots[i]`."""
        self.solves = {}
        for slot, table in other.by_slot.items():
            common = lcm([other.denominators[slot], self.denominators.get(slots[slot], 1)])
            own, factor = self._over(slots[slot], common), sign * common // other.denominators[slot]
            for group, total in table.items():
                own[group] = own.get(group, 0) + factor * total
        for group in [group for group in other.weights if not self.weights[group]]:
            for table in self.by_slot.values():
                table.pop(group, None)

    def means(self, factors: Sequence[int]) -> dict[Any, int]:
        """Each group's weighted mean of Σ factor × column, cut to a whole number. 0 is left out."""
        used = [slot for slot in self.by_slot if factors[slot]]
        common = lcm(self.denominators[slot] for slot in used)
        sums: dict[Any, int] = {}
        for slot in used:
            factor = factors[slot] * self.denominators[CONSTANT] * common // self.denominators[slot]
            for group, total in self.by_slot[slot].items():
                sums[group] = sums.get(group, 0) + factor * total
        return {group: total // (self.weights[group] * common) for group, total in sums.items()}

    def products(self, weights: Sequence[int] | None) -> tuple[list[int], list[list[int]]]:
        """Some order of the slots, and in it the lower triangle of Σ weight × total × total."""
        groups = list(self.weights)
        dense = [slot for slot, table in self.by_slot.items() if 8 * len(table) >= len(groups)]
        columns = [Column(self._of(slot, groups)) for slot in dense]
        rows = [row[1:] for row in cross_products(columns, weights)]

        # A rare level meets only the few others that share a group with it.
        sparse = [slot for slot in self.by_slot if slot not in dense]
        weight_of = dict(zip(groups, weights or repeat(1))) if sparse else {}
        met: dict[Any, list[tuple[int, int]]] = {}
        for place, slot in enumerate(sparse, len(dense)):
            table = self.by_slot[slot]
            weighted = [total * weight_of[group] for group, total in table.items()]
            row = [dot(weighted, self._of(other, table)) for other in dense]
            row += [0] * (place + 1 - len(row))
            for (group, total), value in zip(table.items(), weighted):
                met.setdefault(group, []).append((place, total))
                for other, its_total in met[group]:
                    row[other] += value * its_total
            rows.append(row)
        return dense + sparse, rows

    def _of(self, slot: int, groups: Iterable[Any]) -> list[int]:
        return list(map(self.by_slot[slot].get, groups, repeat(0)))

    def _over(self, slot: int, denominator: int) -> Any:
        table = self.by_slot.setdefault(slot, {})
        factor, self.denominators[slot] = denominator // self.denominators.get(slot, 1), denominator
        for group in table if factor > 1 else ():
            table[group] *= factor
        return table


def _runs(groups: Sequence[Any]) -> list[slice]:
    """If the rows come group by group, as a panel's do, summing slices halves the time."""
    starts = [0] + [i for i in range(1, len(groups)) if groups[i] != groups[i - 1]]
    is_sorted = 3 * len(starts) < len(groups) and not IS_MICROPYTHON
    return list(map(slice, starts, [*starts[1:], len(groups)])) if is_sorted else []
