"""What the rank rule must know about each column's values, and cannot tell from the sums.

A census counts them by binary exponent, which gives a typical size that one huge row can't move,
and counts those that may have been rounded. Like the sums, counts add and subtract exactly.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..arithmetic.column import Column
from ..arithmetic.runtime import bit_length, mul, repeat, tally
from ..arithmetic.scalars import DOUBLE, FRACTION
from .block import CONSTANT, Block

Counts = dict[int, dict[int, int]]  # by slot


class Census:
    """`sizes` has the non-zero values' exponents, and under CONSTANT the weights'.

    `rounded` has the precisions of the values that are neither whole nor Fractions.
    """

    def __init__(self) -> None:
        self.sizes: Counts = {}
        self.rounded: Counts = {}

    @staticmethod
    def of(blocks: Iterable[Block]) -> Census:
        census = Census()
        for block in blocks:
            census.add(block)
        return census

    def add(self, block: Block, sign: int = 1) -> None:
        for slots, column in block.all_strips():
            if slots == CONSTANT:
                weights = _exponents(block.weights) if block.weights else {1: len(block.labels)}
                _count(self.sizes, CONSTANT, weights, sign)
            elif isinstance(slots, int):
                self._add_column(slots, column, sign)
            elif column.precision < FRACTION:
                positions: dict[int, list[int]] = {}
                for i, slot in enumerate(slots):
                    positions.setdefault(slot, []).append(i)
                for slot, own in positions.items():
                    self._add_column(slot, column.taken(own), sign)

    def merge(self, other: Census, slots: Sequence[int] = ()) -> Census:
        """Add another, whose slot i is our `slots[i]`."""
        for ours, theirs in ((self.sizes, other.sizes), (self.rounded, other.rounded)):
            for slot, counts in theirs.items():
                _count(ours, slots[slot] if slots else slot, counts, 1)
        return self

    def _add_column(self, slot: int, column: Column, sign: int) -> None:
        _count(self.sizes, slot, _exponents(column), sign)
        if column.precision < FRACTION:
            _count(self.rounded, slot, _rounded(column), sign)


def _count(table: Counts, slot: int, counts: dict[int, int], sign: int) -> None:
    own = table.setdefault(slot, {})
    for key, count in counts.items():
        own[key] = own.get(key, 0) + sign * count
        if not own[key]:
            del own[key]


def _exponents(column: Column) -> dict[int, int]:
    """How many values have each e for which 2^e / 2 ≤ |value| < 2^e."""
    integers: Iterable[int] = column.integers
    denominator = column.denominator
    shift = bit_length(denominator) - 1
    if denominator != 1 << shift:  # multiply by its reciprocal, with bits enough to be exact
        shift = column.length_bits() + 2 * shift + 2
        integers = map(mul, integers, repeat((1 << shift) // denominator + 1))
    return {bits - shift: count for bits, count in tally(map(bit_length, integers)).items() if bits}


def _rounded(column: Column) -> dict[int, int]:
    if column.precisions:
        return {bits: count for bits, count in tally(column.precisions).items() if bits < FRACTION}
    integers, denominator, bits = column.integers, column.denominator, column.precision
    count = len([integer for integer in integers if integer % denominator])
    large = denominator << bits
    if bits <= DOUBLE and 1 << column.length_bits() > large:  # such a float is whole by rounding
        count += sum(abs(integer) >= large for integer in integers)
    return {bits: count}
