"""xᵀAx for each row of a block, exactly: leverages, and how far a new row is from the data."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ...arithmetic.column import Column, added, lcm
from ...arithmetic.runtime import add, mul
from ...arithmetic.scalars import DOUBLE, FRACTION
from ...hints import lazy
from ..block import CONSTANT, RESPONSE, Block
from ..fit import Fit
from .linear import combine, remainder_form


class QuadraticForm:
    """xᵀAx for a matrix in the order of a fit's kept columns, times 2^exponent."""

    def __init__(self, fit: Fit, matrix: list[list[int]], exponent: int) -> None:
        exponents = fit.scaled.exponents
        top = max([*exponents, (exponent + 1) // 2])
        self._shift = 2 * top - exponent
        # Each pair of strips is visited once, so the entries off the diagonal count twice.
        self._matrix = [[0] * len(exponents) for _ in exponents]
        for i, row in zip(fit.kept, matrix):
            for j, entry in zip(fit.kept, row):
                self._matrix[i][j] = entry << (2 * top - exponents[i] - exponents[j] + (i != j))

    def __call__(self, block: Block) -> Column:
        strips = [strip for strip in block.all_strips() if strip[0] != RESPONSE]
        dense = [strip for strip in strips if isinstance(strip[0], int)]
        strips = [strip for strip in strips if not isinstance(strip[0], int)] + dense
        common = lcm(column.denominator for _, column in strips)
        matrix, totals = self._matrix, [0] * len(block.labels)
        for index, (slots, column) in enumerate(strips):
            if isinstance(slots, int):
                inner = combine(strips[: index + 1], matrix[slots], common)
            else:
                inner = [0] * len(totals)
                for others, other in strips[: index + 1]:
                    entries = [matrix[i][j] for i, j in zip(slots, block.slots_by_row(others))]
                    inner = list(map(add, inner, map(mul, entries, other.over(common))))
            totals = list(map(add, totals, map(mul, inner, column.over(common))))
        return Column(totals, common * common << self._shift)


class Leverage:
    """xᵀ(XᵀWX)⁻¹x, which is a row's leverage once it is multiplied by the row's weight."""

    def __init__(self, fit: Fit) -> None:
        self._fit, self.within = fit, None
        if fit.scaled.absorbed:
            from .within import WithinRows

            self.within = WithinRows(fit)

    def __call__(self, block: Block) -> Column:
        if not self.within:
            return self._form(block)
        return added(self._form(self.within.left(block)), self.within.leverages(block))

    @lazy
    def _form(self) -> QuadraticForm:
        return QuadraticForm(self._fit, self._fit.basis.inverse, -self._fit.scaled.bits)


def first_inestimable(fit: Fit, blocks: Iterable[Block]) -> tuple[int, int] | None:
    """The label of a new row that breaks a dependence of the data's, and the aliased slot.

    A row may miss it by its own rounding, and by as much as the data did at that distance.
    """
    spacing = fit.sums.count / (fit.sums.value(CONSTANT, CONSTANT).near() or 1)
    leverages, coarsest = Leverage(fit), min(DOUBLE, *fit.sums.precisions)
    aliases = leverages.within.aliases | fit.aliases if leverages.within else fit.aliases
    for block in blocks if aliases else ():
        reach = [math.sqrt(abs(h) + spacing) for h in leverages(block).floats()]
        precision = min([FRACTION] + [column.precision for _, column in block.strips])
        noise = 0 if precision == FRACTION else 2.0 ** (6 - min(precision, coarsest))
        for slot, alias in sorted(aliases.items()):
            form, exponent = remainder_form(alias), -fit.scaled.exponents[slot]
            slack = 4 * math.sqrt(alias.scaled.ball(max(alias.remainder, 0), 0, 0).near())
            gaps, sizes = form(block).floats(exponent), form.magnitude(block).floats(exponent)
            for label, gap, size, distance in zip(block.labels, gaps, sizes, reach):
                if abs(gap) > slack * distance + noise * size:
                    return label, slot
    return None
