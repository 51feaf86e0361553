"""x·b and xᵀAx for each row of a block, exactly, from the wide solution.

With Unix seconds for x, the terms of x·b cancel to a billionth of their size, and rounded
coefficients would leave few digits. So residuals, predictions and leverages all come from here.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..arithmetic.column import Column, lcm
from ..arithmetic.runtime import add, dot, mul, repeat
from .block import RESPONSE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .block import Block, Strip
    from .solution import Solution


class LinearForm:
    """Σ bₖxₖ for b in the solution's fixed point, by slot, each off by less than 2^error.

    The result is in the units of the column in slot `unit`.
    """

    def __init__(
        self, solution: Solution, terms: Iterable[tuple[int, int]], error: int, unit: int
    ) -> None:
        exponents = solution.exponents
        top = max(exponents)
        self._shift = top + solution.bits - exponents[unit]
        self._factors, self._errors = [0] * len(exponents), [0] * len(exponents)
        for slot, coefficient in terms:
            self._factors[slot] = coefficient << (top - exponents[slot])
            self._errors[slot] = 4 << (error + top - exponents[slot])

    def __call__(self, block: Block) -> Column:
        strips = block.all_strips()
        common = lcm(column.denominator for _, column in strips)
        values = _combine(strips, self._factors, common)
        widest = sum(
            (self._errors[slots] if isinstance(slots, int) else max(self._errors))
            * (common // column.denominator << column.length_bits())
            for slots, column in strips
        )
        if min(map(abs, values)) <= widest:  # some value may be nothing but our own rounding
            errors = _combine(_absolute(strips), self._errors, common)
            values = [value if abs(value) > error else 0 for value, error in zip(values, errors)]
        return Column(values, common << self._shift)

    def magnitude(self, block: Block) -> Column:
        """Σ |bₖxₖ|: what the sum would be if nothing cancelled."""
        strips = _absolute(block.all_strips())
        common = lcm(column.denominator for _, column in strips)
        factors = [abs(factor) for factor in self._factors]
        return Column(_combine(strips, factors, common), common << self._shift)


def fitted_form(solution: Solution) -> LinearForm:
    terms = zip(solution.slots, solution.coefficients)
    return LinearForm(solution, terms, solution.coefficient_error, RESPONSE)


def remainder_form(
    solution: Solution, slot: int, terms: Iterable[tuple[int, int]], error: int
) -> LinearForm:
    """A column less the combination of others that comes closest to it."""
    negated = [(other, -coefficient) for other, coefficient in terms]
    return LinearForm(solution, negated + [(slot, 1 << solution.bits)], error, slot)


class QuadraticForm:
    """xᵀAx for a matrix in the solution's order, times 2^exponent."""

    def __init__(self, solution: Solution, matrix: list[list[int]], exponent: int) -> None:
        exponents, size = solution.exponents, len(solution.exponents)
        top = max(exponents + [(exponent + 1) // 2])
        self._shift = 2 * top - exponent
        # Each pair of strips is visited once, so the entries off the diagonal count twice.
        self._matrix = [[0] * size for _ in range(size)]
        for i, row in zip(solution.slots, matrix):
            for j, entry in zip(solution.slots, row):
                self._matrix[i][j] = entry << (2 * top - exponents[i] - exponents[j] + (i != j))

    def __call__(self, block: Block) -> Column:
        strips = [strip for strip in block.all_strips() if strip[0] != RESPONSE]
        dense = [strip for strip in strips if isinstance(strip[0], int)]
        strips = [strip for strip in strips if not isinstance(strip[0], int)] + dense
        common = lcm(column.denominator for _, column in strips)
        matrix, totals = self._matrix, [0] * len(block.labels)
        for index, (slots, column) in enumerate(strips):
            if isinstance(slots, int):
                inner = _combine(strips[: index + 1], matrix[slots], common)
            else:
                inner = [0] * len(totals)
                for others, other in strips[: index + 1]:
                    assert not isinstance(others, int)
                    entries = [matrix[i][j] for i, j in zip(slots, others)]
                    inner = list(map(add, inner, map(mul, entries, other.over(common))))
            totals = list(map(add, totals, map(mul, inner, column.over(common))))
        return Column(totals, common * common << self._shift)


def leverage_form(solution: Solution) -> QuadraticForm:
    """xᵀ(XᵀWX)⁻¹x, which is a row's leverage once it is multiplied by the row's weight."""
    return QuadraticForm(solution, solution.inverse(), -solution.bits)


def _combine(strips: Sequence[Strip], factors: list[int], common: int) -> list[int]:
    """Σ factor × value for each row, as numerators over `common`."""
    columns, scaled, totals = [], [], [0] * len(strips[0][1].integers)
    for slots, column in strips:
        if isinstance(slots, int) and factors[slots]:
            columns.append(column.integers)
            scaled.append(factors[slots] * (common // column.denominator))
    if columns:
        totals = list(map(dot, zip(*columns), repeat(scaled)))
    for slots, column in strips:
        if not isinstance(slots, int):
            products = map(mul, [factors[slot] for slot in slots], column.over(common))
            totals = list(map(add, totals, products))
    return totals


def _absolute(strips: list[Strip]) -> list[Strip]:
    return [(slots, column.holding(list(map(abs, column.integers)))) for slots, column in strips]
