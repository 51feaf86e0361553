"""The exact sums in fixed point, each column scaled by a power of two to a length from ½ to 1."""

from collections.abc import Iterable, Sequence

from ..arithmetic.rounding import shifted_ratio
from ..arithmetic.runtime import bit_length
from .ball import Ball
from .sums import Sums


class Scaled:
    """Column j is divided by 2^exponents[j], and an integer n stands for n / 2^bits.

    Every entry depends on the value of a sum alone, not on the denominator that it is held over.
    That is why the same rows give the same bits, however they were added up.

    `final` says that no wider solve will follow.
    """

    absorbed = 0  # the dimensions that have been projected out of every column
    uneven = 0  # the bits by which the lightest absorbed level's effect is less certain than b

    def __init__(self, sums: Sums, bits: int, final: bool) -> None:
        self.sums, self.bits, self.final = sums, bits, final
        self.exponents: list[int] = []
        self.squares: list[int] = []  # the diagonal: from 1/4 to 1, or 0
        for row, denominator in zip(sums.products, sums.denominators):
            denominator *= denominator * sums.weight_denominator
            # Divide to a little more than `bits` places. Halving the size gives the length's.
            shift = bits + 2 + bit_length(denominator) - bit_length(row[-1])
            square = shifted_ratio(row[-1], denominator, shift)
            exponent = (bit_length(square) - shift + 1) >> 1 if square else 0
            self.exponents.append(exponent)
            self.squares.append(square and square >> (shift + 2 * exponent - bits))
        self.whole_squares = self.squares  # the same, before anything is absorbed

    def products(self, slot: int, others: Sequence[int]) -> list[int]:
        """One scaled column's dot products with others."""
        return fixed_products(self.sums, slot, others, self.exponents, self.bits)

    def completed(self, terms: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        """A combination of our columns, as one of the data's."""
        return list(terms)

    def fixed_square(self, square: Ball, slot: int) -> int:
        """A sum of squares, from the units of a slot's column to ours."""
        shift = self.bits - 2 * self.exponents[slot]
        return shifted_ratio(square.middle, square.denominator, shift)

    def ball(self, value: int, radius: int, exponent: int) -> Ball:
        """The way out of fixed point: (value ± radius) / 2^bits × 2^exponent."""
        up, down = max(exponent - self.bits, 0), max(self.bits - exponent, 0)
        return Ball(value << up, radius << up, 1 << down, self.final)


def fixed_products(
    sums: Sums, slot: int, others: Iterable[int], exponents: list[int], bits: int
) -> list[int]:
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
