"""The exact sums in fixed point, each column scaled by a power of two to a length just under 1."""

from __future__ import annotations

from collections.abc import Iterable

from ..arithmetic.rounding import shifted_ratio
from ..arithmetic.runtime import bit_length
from .block import CONSTANT
from .sums import Sums


class Scaled:
    """Column j is divided by 2^exponents[j], and an integer n stands for n / 2^bits.

    Every entry depends on the value of a sum alone, not on the denominator that it is held over.
    That is why the same rows give the same bits, however they were added up.
    """

    def __init__(self, sums: Sums, bits: int) -> None:
        self.sums, self.bits = sums, bits
        self.exponents: list[int] = []
        self.squares: list[int] = []  # the diagonal: from 1/4 to 1, or 0
        for row, denominator in zip(sums.products, sums.denominators):
            denominator *= denominator * sums.weight_denominator
            shift = bits + 2 + bit_length(denominator) - bit_length(row[-1])
            square = shifted_ratio(row[-1], denominator, shift)
            exponent = (bit_length(square) - shift + 1) >> 1 if square else 0
            self.exponents.append(exponent)
            self.squares.append(square and square >> (shift + 2 * exponent - bits))

    def products(self, slot: int, others: Iterable[int]) -> list[int]:
        return fixed_products(self.sums, slot, others, self.exponents, self.bits)

    def centred_square(self, slot: int) -> int:
        """The sum of squares about the mean, cancelled exactly before it is scaled."""
        sums = self.sums
        denominator = sums.denominators[slot] ** 2 * sums.weight_denominator
        denominator *= sums.products[CONSTANT][CONSTANT] or 1
        return shifted_ratio(
            sums.centred(slot, slot), denominator, self.bits - 2 * self.exponents[slot]
        )


def fixed_products(
    sums: Sums, slot: int, others: Iterable[int], exponents: list[int], bits: int
) -> list[int]:
    """One scaled column's dot products with others."""
    products, denominators = sums.products, sums.denominators
    denominator, bits = denominators[slot] * sums.weight_denominator, bits - exponents[slot]
    row = []
    for other in others:
        product = products[slot][other] if other <= slot else products[other][slot]
        if product:
            shift = bits - exponents[other]
            product = product << shift if shift >= 0 else product >> -shift
            product //= denominator * denominators[other]
        row.append(product)
    return row
