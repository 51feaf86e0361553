"""Categories that are fitted, but get no columns in the solve.

The other coefficients are those of a regression on what the categories leave of each column
(Frisch, Waugh and Lovell). The largest category's levels are perpendicular, so projecting on them
is just taking group means, however many there are. The others' are then eliminated as usual.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..arithmetic.column import Column, lcm
from ..arithmetic.runtime import bit_length, dot, sub
from .basis import Basis, Projection
from .block import CONSTANT
from .scaling import Scaled, fixed_products
from .sums import Sums


class Demeaned(Scaled):
    """The columns less their groups' means.

    In one group, Σ w (x − x̄)(y − ȳ) = Σ wxy − (Σ wx)(Σ wy) / Σ w. `_between` adds up the last term.
    """

    def __init__(self, sums: Sums, bits: int) -> None:
        super().__init__(sums, bits, True)
        assert sums.groups
        weights, denominator = sums.groups.weights.values(), sums.groups.denominators[CONSTANT]
        one = 1 << (bits + 2 + bit_length(max(weights)))
        if len(sizes := set(weights)) < 100:  # as counts of rows are: exact is then shorter
            one = min(one, lcm(sizes))
        reciprocals = Column([one * denominator // weight for weight in weights], one)
        self._between = Sums.of_totals(sums.groups, len(sums.products), reciprocals)
        self.squares = [self.products(slot, [slot])[0] for slot in range(len(self.whole_squares))]
        self.absorbed = len(weights)

    def products(self, slot: int, others: Sequence[int]) -> list[int]:
        between = fixed_products(self._between, slot, others, self.exponents, self.bits)
        return list(map(sub, super().products(slot, others), between))


class Within(Scaled):
    """The columns less their projections on all the categories, right to the last bit.

    `smaller` is the basis of the smaller categories' levels, and has `_spare` more bits.
    """

    def __init__(self, sums: Sums, bits: int, final: bool) -> None:
        super().__init__(sums, bits, final)
        self._spare, hidden = spare_bits(sums, sums.hidden), set(sums.hidden)
        self._demeaned = Demeaned(sums, bits + self._spare)
        self.smaller = basis_of_levels(self._demeaned, sums.hidden)
        self.absorbed = self._demeaned.absorbed + len(self.smaller.kept)
        assert sums.groups
        weights, exponents = sums.groups.weights.values(), self.exponents
        lighter = [exponents[CONSTANT] - exponents[slot] for slot in self.smaller.kept]
        self.uneven = max([bit_length(sum(weights) // min(weights)) // 2, *lighter])
        self._products, self._coefficients = {}, {}
        self.squares = [0] * len(self.whole_squares)
        for slot in set(range(len(self.whole_squares))) - hidden:
            self._products[slot] = self._demeaned.products(slot, self.smaller.kept)
            self._coefficients[slot] = self.smaller.elimination.solve(self._products[slot])
            [self.squares[slot]] = self.products(slot, [slot])

    def products(self, slot: int, others: Sequence[int]) -> list[int]:
        coefficients, bits = self._coefficients[slot], self._demeaned.bits
        taken = [dot(coefficients, self._products[other]) >> bits for other in others]
        left = map(sub, self._demeaned.products(slot, others), taken)
        return [((value >> (self._spare - 1)) + 1) >> 1 for value in left]  # so that 0 stays 0

    def completed(self, terms: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        terms, bits = list(terms), self._demeaned.bits
        factors, columns = [b for _, b in terms], [self._coefficients[slot] for slot, _ in terms]
        shares = [-dot(factors, row) >> bits for row in zip(*columns)]
        return terms + list(zip(self.smaller.kept, shares))


def within(sums: Sums, bits: int, final: bool) -> Within:
    """Every fit to some of the columns shares it."""
    assert sums.groups
    if (bits, final) not in sums.groups.solves:
        sums.groups.solves[bits, final] = Within(sums, bits, final)
    return sums.groups.solves[bits, final]  # type: ignore[no-any-return]


def spare_bits(sums: Sums, slots: Sequence[int]) -> int:
    """More than a solve on these columns of 0 and 1 can lose, however uneven the weights."""
    return 2 * bit_length(sums.products[CONSTANT][CONSTANT] * (len(slots) + 1)) + 16


def basis_of_levels(scaled: Scaled, slots: Sequence[int]) -> Basis:
    """Columns of 0 and 1 carry no noise: one depends on the others only if nothing is left."""
    basis = Basis(scaled, len(slots))
    for slot in slots:
        column = Projection(basis, slot)
        if column.remainder >> (column.square_error + 4) > 0:
            basis.keep(column)
        else:
            basis.aliases[slot] = column
    return basis


def rank_of_levels(sums: Sums, slots: Sequence[int], with_groups: bool) -> int:
    bits = 64 + spare_bits(sums, slots)
    if with_groups and sums.groups and not slots:
        return len(sums.groups.weights)
    scaled = Demeaned(sums, bits) if with_groups else Scaled(sums, bits, True)
    return scaled.absorbed + len(basis_of_levels(scaled, slots).kept)
