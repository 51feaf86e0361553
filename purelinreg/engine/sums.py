"""XᵀWX, XᵀWy and yᵀWy, held exactly: all that least squares needs to know about the data.

W is the diagonal matrix of the rows' weights w, which are 1 unless they are given.

Integers add without error, so the sums are the same however the rows are ordered, split, merged
or taken out again.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from ..arithmetic.column import Column, lcm
from ..arithmetic.products import cross_products
from ..arithmetic.runtime import gcd, mul
from ..arithmetic.scalars import WHOLE
from ..hints import TYPE_CHECKING
from .ball import Ball
from .block import CONSTANT, RESPONSE, Block, Strip

if TYPE_CHECKING:
    from .groups import GroupTotals

LOG_UNIT = 1 << 64  # each log of a weight is cut to a whole number of 1/LOG_UNIT, so they add up


class Sums:
    """For slots i ≥ j, Σ w·xᵢ·xⱼ is `products[i][j]` over the denominators of i, j and w.

    >>> sums = Sums.of([Block([1, 2], [(2, Column([1, 3], 2))], Column([4, 8]))])
    >>> sums.value(2, RESPONSE).rounded(), (sums + sums).count, (sums - sums).count
    (14.0, 4, 0)
    """

    groups: GroupTotals | None = None  # by the levels of the largest absorbed category
    hidden: Sequence[int] = ()  # the slots of the other absorbed categories

    def __init__(self, size: int = 0) -> None:
        self.count = self.log_weights = 0
        self.weight_denominator = 1
        self.products: list[list[int]] = []
        self.denominators: list[int] = []
        self.precisions: list[int] = []  # the coarsest that each slot has held
        if size:
            self.grow(size)

    @staticmethod
    def of(blocks: Iterable[Block], size: int = 0) -> Sums:
        sums = Sums()
        for block in blocks:
            sums.add(block)
        sums.grow(size)
        return sums

    @staticmethod
    def of_totals(totals: GroupTotals, size: int, weights: Column | None = None) -> Sums:
        """With each group's totals taken for one row."""
        sums, part = Sums(size), Sums()
        slots, part.products = totals.products(weights.integers if weights else None)
        part.denominators = [totals.denominators[slot] for slot in slots]
        part.weight_denominator = weights.denominator if weights else 1
        sums.merge(part, slots)
        return sums

    def product(self, i: int, j: int) -> int:
        return self.products[i][j] if j <= i else self.products[j][i]

    def value(self, i: int, j: int) -> Ball:
        """Σ w·xᵢ·xⱼ."""
        denominator = self.denominators[i] * self.denominators[j] * self.weight_denominator
        return Ball(self.product(i, j), 0, denominator)

    def mean(self, slot: int) -> Ball:
        return self.value(slot, CONSTANT) / self.value(CONSTANT, CONSTANT)

    def centred(self, i: int, j: int) -> Ball:
        """Σ w (xᵢ − mean)(xⱼ − mean), cancelled exactly."""
        weight, about_zero = self.products[CONSTANT][CONSTANT] or 1, self.value(i, j)
        totals = self.products[i][CONSTANT] * self.products[j][CONSTANT]
        return Ball(weight * about_zero.middle - totals, 0, weight * about_zero.denominator)

    def add(self, block: Block) -> None:
        """`cross_products` gives each numeric column's sum, and its dot products up to itself."""
        part, weights = Sums(), block.weights
        strips = [(RESPONSE, block.response), *block.strips] if block.response else block.strips
        slots, columns = [CONSTANT], []
        part.count, part.denominators, part.precisions = len(block.labels), [1], [WHOLE]
        for slot, column in strips:
            if isinstance(slot, int):
                slots.append(slot)
                columns.append(column)
                part.denominators.append(column.denominator)
                part.precisions.append(column.precision)
        part.products = [[sum(weights.integers) if weights else part.count]]
        part.products += cross_products(columns, weights.integers if weights else None)
        if weights:
            part.weight_denominator = weights.denominator
            part.log_weights = sum_of_logs(weights) if block.response else 0
        if self.products or slots != list(range(len(slots))):
            self.merge(part, slots)
        else:
            self._become(part)
        if len(columns) < len(strips):
            self._add_categories(block)
        if block.groups and block.response:
            self._own_groups().add(block.groups, block.all_strips(), weights)

    def merge(self, other: Sums, slots: Sequence[int] = (), sign: int = 1) -> None:
        """Add or subtract other sums, whose slot i is our `slots[i]`."""
        slots = slots or range(len(other.products))
        self.grow(max(slots, default=0) + 1)
        self.count += sign * other.count
        self.log_weights += sign * other.log_weights
        factors = self.align(slots, other.denominators, other.weight_denominator)
        for slot, precision in zip(slots, other.precisions):
            self.precisions[slot] = min(self.precisions[slot], precision)
        if other.groups:
            self._own_groups().merge(other.groups, slots, sign)
        for i, factor, row in zip(slots, factors, other.products):
            factor *= sign * self.weight_denominator // other.weight_denominator
            for j, product in zip(slots, map(mul, row, factors)):
                if j <= i:
                    self.products[i][j] += product * factor
                else:
                    self.products[j][i] += product * factor

    def __add__(self, other: Sums) -> Sums:
        total = self.copy()
        total.merge(other)
        return total

    def __sub__(self, other: Sums) -> Sums:
        rest = self.copy()
        rest.merge(other, (), -1)
        return rest

    def copy(self) -> Sums:
        twin = Sums()
        twin._become(self)
        twin.products = list(map(list, self.products))
        twin.denominators, twin.precisions = self.denominators[:], self.precisions[:]
        if self.groups:
            twin._own_groups().merge(self.groups, range(len(self.products)))
            twin.hidden = self.hidden
        return twin

    def grow(self, size: int) -> None:
        """Make room for slots that no row has used yet."""
        for slot in range(len(self.products), size):
            self.products.append([0] * (slot + 1))
            self.denominators.append(1)
            self.precisions.append(WHOLE)

    def align(self, slots: Sequence[int], denominators: Sequence[int], weight: int) -> list[int]:
        """Make our denominators multiples of these, and return the slots' multipliers."""
        if self.weight_denominator % weight:
            factor = weight // gcd(self.weight_denominator, weight)
            self.weight_denominator *= factor
            self.products = [[product * factor for product in row] for row in self.products]
        for slot, denominator in zip(slots, denominators):
            if self.denominators[slot] % denominator:
                self.rescale(slot, denominator // gcd(self.denominators[slot], denominator), 1)
        return [self.denominators[slot] // d for slot, d in zip(slots, denominators)]

    def rescale(self, slot: int, up: int, down: int) -> None:
        """The same values over another denominator."""
        self.denominators[slot] = self.denominators[slot] * up // down
        self.products[slot] = [product * up // down for product in self.products[slot]]
        for row in self.products[slot:]:
            row[slot] = row[slot] * up // down

    def _own_groups(self) -> GroupTotals:
        from .groups import GroupTotals

        self.groups = self.groups or GroupTotals()
        return self.groups

    def _become(self, other: Sums) -> None:
        self.count, self.log_weights, self.products = other.count, other.log_weights, other.products
        self.denominators, self.precisions = other.denominators, other.precisions
        self.weight_denominator = other.weight_denominator

    def _add_categories(self, block: Block) -> None:
        """A category's sums are counts and group totals: each row adds to its own level only."""
        strips: list[Strip] = []
        for slots, column in block.all_strips():
            if isinstance(slots, int):
                strips.insert(0, (slots, Column(column.over(self.denominators[slots]))))
                continue
            present = list(set(slots))
            self.grow(max(present) + 1)
            common = lcm([column.denominator] + [self.denominators[slot] for slot in present])
            self.align(present, [common] * len(present), 1)
            for slot in present:
                self.precisions[slot] = min(self.precisions[slot], column.precision)
            strips.append((slots, Column(column.over(common))))

        weights = (block.weights or block.ones()).over(self.weight_denominator)
        for index, (slots, column) in enumerate(strips):
            if isinstance(slots, int):
                continue
            weighted = list(map(mul, weights, column.integers))
            rows, first = [self.products[slot] for slot in slots], min(slots)
            for others, other in strips[: index + 1]:
                products = map(mul, weighted, other.integers)
                if isinstance(others, int) and others < first:
                    for row, product in zip(rows, products):
                        row[others] += product
                else:
                    for i, j, product in zip(slots, block.slots_by_row(others), products):
                        self.products[i if i > j else j][j if i > j else i] += product


def sum_of_logs(weights: Column) -> int:
    unit = float(LOG_UNIT)
    return sum([int(log * unit) for log in map(math.log, weights.floats())])
