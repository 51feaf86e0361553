"""XᵀWX, XᵀWy and yᵀWy, held exactly: all that least squares needs to know about the data.

Integers add without error, so the sums are the same however the rows are ordered, split, merged
or taken out again.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..arithmetic.column import DOUBLE_BITS, Column, lcm
from ..arithmetic.products import cross_products
from ..arithmetic.rounding import rounded_ratio
from ..arithmetic.runtime import gcd, mul
from ..hints import Any
from .block import CONSTANT, RESPONSE, Block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .block import Strip

LOG_BITS = 64  # each log of a weight is cut to this many binary places, so that they too add up
LONG_DENOMINATOR = 1 << 64


class Sums:
    """For slots i ≥ j, Σ w·xᵢ·xⱼ is `products[i][j]` over the denominators of i, j and w."""

    def __init__(self, size: int) -> None:
        self.count = 0
        self.products = [[0] * length for length in range(1, size + 1)]
        self.denominators = [1] * size
        self.weight_denominator = 1
        self.log_weights = 0
        self.rounded = [0] * size  # as in Column
        self.precisions = [DOUBLE_BITS] * size

    def product(self, i: int, j: int) -> int:
        return self.products[i][j] if j <= i else self.products[j][i]

    def value(self, i: int, j: int) -> Any:
        """Σ w·xᵢ·xⱼ as a Fraction."""
        from ..arithmetic.exact import divide

        denominator = self.denominators[i] * self.denominators[j] * self.weight_denominator
        return divide(self.product(i, j), denominator)

    def mean(self, slot: int) -> float:
        weight = self.products[CONSTANT][CONSTANT]
        return rounded_ratio(self.products[slot][CONSTANT], weight * self.denominators[slot])

    def centred(self, i: int, j: int) -> int:
        """The numerator of Σw × Σ w (xᵢ − mean)(xⱼ − mean), cancelled exactly."""
        totals = self.products[i][CONSTANT] * self.products[j][CONSTANT]
        return self.products[CONSTANT][CONSTANT] * self.product(i, j) - totals

    def is_weighted(self) -> bool:
        """Weights that add up to n, with logs that add up to 0, are all 1."""
        total = self.products[CONSTANT][CONSTANT]
        return bool(self.log_weights) or total != self.count * self.weight_denominator

    def add_block(self, block: Block) -> None:
        part, weights = Sums(0), block.weights
        part.count = len(block.labels)
        part.products, part.denominators = [[sum(weights.integers) if weights else part.count]], [1]
        part.rounded, part.precisions = [0], [DOUBLE_BITS]
        strips = [(RESPONSE, block.response)] + block.strips if block.response else block.strips
        slots, columns = [CONSTANT], []
        for slot, column in strips:
            if isinstance(slot, int):
                slots.append(slot)
                columns.append(column)
                part.denominators.append(column.denominator)
                part.rounded.append(column.rounded)
                part.precisions.append(column.precision)
        if columns:
            part.products += cross_products(columns, weights.integers if weights else None)
        if weights:
            part.weight_denominator = weights.denominator
            part.log_weights = _sum_of_logs(weights) if block.response else 0
        if self.count or len(slots) < len(self.products) or not block.response:
            self.merge(part, slots)
        else:
            self._become(part)
        if len(columns) < len(strips):
            self._add_categories(block)

    def add_row(self, row: Sequence[tuple[int, int, bool]], weight: Column, sign: int) -> None:
        """Add (`sign` 1) or remove (-1) one row, given as an `exact_ratio` for each slot."""
        denominators, integers, is_long = self.denominators, [], False
        for slot, (numerator, denominator, rounded) in enumerate(row):
            factor, remainder = divmod(denominators[slot], denominator)
            if remainder:
                self._widen(slot, denominator)
                factor = denominators[slot] // denominator
            integers.append(numerator * factor)
            if rounded:
                self.rounded[slot] += sign
            is_long = is_long or (factor == 1 and denominator > LONG_DENOMINATOR)
        self.count += sign
        factor = sign * self.weight_denominator
        if weight.integers[0] != weight.denominator:
            self._widen_weights(weight.denominator)
            factor = sign * weight.over(self.weight_denominator)[0]
            self.log_weights += sign * _sum_of_logs(weight)
        for products, integer in zip(self.products, integers):
            integer *= factor
            for j, product in enumerate(products):
                products[j] = product + integer * integers[j]
        if sign < 0 and is_long:
            for slot in range(len(row)):
                self._narrow(slot)

    def merge(self, other: Sums, slots: Sequence[int] | None = None) -> None:
        """Add other sums, whose slot i is our `slots[i]`."""
        slots = slots or range(len(other.products))
        self.grow(max(slots) + 1)
        self.count += other.count
        self.log_weights += other.log_weights
        self._widen_weights(other.weight_denominator)
        factors = []
        for i, slot in enumerate(slots):
            self._widen(slot, other.denominators[i])
            factors.append(self.denominators[slot] // other.denominators[i])
            self.rounded[slot] += other.rounded[i]
            self.precisions[slot] = min(self.precisions[slot], other.precisions[i])
        for i, factor, row in zip(slots, factors, other.products):
            factor *= self.weight_denominator // other.weight_denominator
            for j, product in zip(slots, map(mul, row, factors)):
                if j <= i:
                    self.products[i][j] += product * factor
                else:
                    self.products[j][i] += product * factor

    def copy(self) -> Sums:
        twin = Sums(0)
        twin._become(self)
        twin.products = [row[:] for row in self.products]
        twin.denominators, twin.rounded = self.denominators[:], self.rounded[:]
        twin.precisions = self.precisions[:]
        return twin

    def grow(self, size: int) -> None:
        """Make room for slots that no row has used yet."""
        for slot in range(len(self.products), size):
            self.products.append([0] * (slot + 1))
            self.denominators.append(1)
            self.rounded.append(0)
            self.precisions.append(DOUBLE_BITS)

    def _become(self, other: Sums) -> None:
        self.count, self.log_weights, self.products = other.count, other.log_weights, other.products
        self.denominators, self.weight_denominator = other.denominators, other.weight_denominator
        self.rounded, self.precisions = other.rounded, other.precisions

    def _add_categories(self, block: Block) -> None:
        """A category's sums are counts and group totals: each row adds to its own level only."""
        strips: list[Strip] = []
        for slots, column in block.all_strips():
            if isinstance(slots, int):
                strips.insert(0, (slots, Column(column.over(self.denominators[slots]))))
                continue
            present = set(slots)
            self.grow(max(present) + 1)
            common = lcm([column.denominator] + [self.denominators[slot] for slot in present])
            for slot in present:
                self._widen(slot, common)
                self.rounded[slot] += column.rounded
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

    def _widen(self, slot: int, denominator: int) -> None:
        """Make a slot's denominator a multiple of the given one."""
        if self.denominators[slot] % denominator:
            self._rescale(slot, denominator // gcd(self.denominators[slot], denominator), 1)

    def _narrow(self, slot: int) -> None:
        """Cancel what a removed row left in the denominator, or a 1e-300 would slow us for ever."""
        common = self.denominators[slot]
        for other in range(len(self.products)):
            common = gcd(common, self.product(slot, other))
        common = gcd(common, self.products[slot][slot] // common)
        if common > LONG_DENOMINATOR:
            self._rescale(slot, 1, common)

    def _rescale(self, slot: int, up: int, down: int) -> None:
        self.denominators[slot] = self.denominators[slot] * up // down
        self.products[slot] = [product * up // down for product in self.products[slot]]
        for row in self.products[slot:]:
            row[slot] = row[slot] * up // down

    def _widen_weights(self, denominator: int) -> None:
        factor = denominator // gcd(self.weight_denominator, denominator)
        if factor > 1:
            self.weight_denominator *= factor
            self.products = [[product * factor for product in row] for row in self.products]


def _sum_of_logs(weights: Column) -> int:
    scale = math.ldexp(1.0, LOG_BITS)
    return sum([int(log * scale) for log in map(math.log, weights.floats())])
