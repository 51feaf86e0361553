"""x·b for each row of a block, exactly, from the wide solution.

With Unix seconds for x, the terms of x·b cancel to a billionth of their size, and rounded
coefficients would leave few digits. So residuals and predictions all come from here.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...arithmetic.column import Column, lcm
from ...arithmetic.rounding import rounded_ratio
from ...arithmetic.runtime import add, bit_length, dot, mul, repeat, sub
from ...arithmetic.scalars import as_ratio
from ...hints import Number
from ..basis import Projection
from ..block import CONSTANT, FIRST_PREDICTOR, Block, Strip
from ..scaling import Scaled


class LinearForm:
    """Σ bₖxₖ for b in fixed point, by slot, each off by less than 2^error.

    The result is in the data's units, times 2^unit. Where categories are absorbed, it is what they
    leave of that sum, and each group's mean is taken off.
    """

    def __init__(self, scaled: Scaled, terms: Iterable[tuple[int, int]], error: int, unit: int):
        exponents, groups = scaled.exponents, scaled.sums.groups
        top = max([*exponents, unit - scaled.bits])
        self._shift = top + scaled.bits - unit
        self._factors, self._errors = [0] * len(exponents), [0] * len(exponents)
        for slot, coefficient in scaled.completed(terms):
            self._factors[slot] = coefficient << (top - exponents[slot])
            self._errors[slot] = 4 << (error + top - exponents[slot])
        self._means = groups.means(self._factors) if groups else {}
        if groups:
            error += scaled.uneven + bit_length(len(exponents))
            self._errors[CONSTANT] = 4 << (error + top - exponents[CONSTANT])

    def without(self, slot: int) -> LinearForm:
        self._factors[slot] = self._errors[slot] = 0
        return self

    def __call__(self, block: Block) -> Column:
        strips = block.all_strips()
        common = lcm(column.denominator for _, column in strips)
        values = combine(strips, self._factors, common)
        if block.groups and self._means:
            means = {group: self._means.get(group, 0) * common for group in set(block.groups)}
            values = list(map(sub, values, map(means.__getitem__, block.groups)))
        widest = sum(
            (self._errors[slots] if isinstance(slots, int) else max(self._errors))
            * (common // column.denominator << column.length_bits())
            for slots, column in strips
        )
        if min(map(abs, values)) <= widest:  # some value may be nothing but our own rounding
            errors = combine(_absolute(strips), self._errors, common)
            values = [value if abs(value) > error else 0 for value, error in zip(values, errors)]
        return Column(values, common << self._shift)

    def at(self, row: Sequence[Number]) -> float:
        """For one row of predictors. 0 if it is too near to 0 to tell so quickly."""
        total, common, size = self._factors[CONSTANT], 1, 1
        for slot, value in enumerate(row, FIRST_PREDICTOR):
            top, bottom = as_ratio(value)
            total = total * bottom + self._factors[slot] * (top * common)
            size, common = size * bottom + abs(top) * common, common * bottom
        is_clear = abs(total) > size * max(self._errors)
        return rounded_ratio(total, common, -self._shift) if is_clear else 0.0

    def magnitude(self, block: Block) -> Column:
        """Σ |bₖxₖ|: what the sum would be if nothing cancelled."""
        strips = _absolute(block.all_strips())
        common = lcm(column.denominator for _, column in strips)
        return Column(combine(strips, list(map(abs, self._factors)), common), common << self._shift)


def remainder_form(column: Projection, sign: int = 1) -> LinearForm:
    """A column less its projection: for y, the residuals."""
    scaled = column.scaled
    terms = [(slot, -sign * b) for slot, b in zip(column.on, column.coefficients)]
    terms.append((column.slot, sign << scaled.bits))
    return LinearForm(scaled, terms, column.error, scaled.exponents[column.slot])


def nearest_form(column: Projection) -> LinearForm:
    """That projection: for y, the fitted values."""
    return remainder_form(column, -1).without(column.slot)


def combine(strips: Sequence[Strip], factors: list[int], common: int) -> list[int]:
    """Σ factor × value for each row, as numerators over `common`."""
    columns, scaled = [], []
    parts: list[Iterable[int]] = []
    for slots, column in strips:
        up = common // column.denominator
        if not isinstance(slots, int):
            own = map({slot: factors[slot] * up for slot in set(slots)}.__getitem__, slots)
            is_ones = column.integers.count(1) == len(slots)
            parts.append(own if is_ones else map(mul, own, column.integers))
        elif factors[slots]:
            columns.append(column.integers)
            scaled.append(factors[slots] * up)
    if len(columns) > 1:
        parts.append(map(dot, zip(*columns), repeat(scaled)))
    elif columns:
        parts.append(map(mul, columns[0], repeat(scaled[0])))
    totals = parts.pop() if parts else [0] * len(strips[0][1].integers)
    for part in parts:
        totals = list(map(add, totals, part))
    return list(totals)


def _absolute(strips: list[Strip]) -> list[Strip]:
    return [(slots, column.holding(list(map(abs, column.integers)))) for slots, column in strips]
