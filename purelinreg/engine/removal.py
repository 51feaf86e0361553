"""Sums that rows leave as well as enter: one row at a time, and what leaving can do to them."""

from collections.abc import Sequence

from ..arithmetic.column import Column
from ..arithmetic.runtime import bit_length, gcd, mul
from .block import CONSTANT
from .elimination import Elimination
from .problem import QUICK_BITS
from .scaling import Scaled
from .sums import Sums, sum_of_logs

LONG_DENOMINATOR = 1 << 100
NUDGE = 1 << 20  # added to the diagonal, so that our own rounding makes no pivot negative


def move_row(
    sums: Sums, row: Sequence[int], denominators: list[int], weight: tuple[int, int], sign: int
) -> None:
    """Add (`sign` 1) or take out (−1) one row, which has a numerator for each slot."""
    numerator, denominator = weight
    if denominators != sums.denominators or denominator != sums.weight_denominator:
        row = list(map(mul, row, sums.align(range(len(row)), denominators, denominator)))
    if numerator != denominator:
        sums.log_weights += sign * sum_of_logs(Column([numerator], denominator))
    sums.count += sign
    scale = sign * numerator * (sums.weight_denominator // denominator)
    for products, value in zip(sums.products, row):
        value *= scale
        for j, product in enumerate(products):
            products[j] = product + value * row[j]


def shorten(sums: Sums) -> None:
    """Cancel what rows that have left put in the denominators: a 1e-300 would slow us for ever."""
    for slot, common in enumerate(sums.denominators):
        if common > LONG_DENOMINATOR:
            for other in range(len(sums.products)):
                common = gcd(common, sums.product(slot, other))
            sums.rescale(slot, 1, gcd(common, sums.products[slot][slot] // common))


def is_possible(sums: Sums) -> bool:
    """Could any rows have these sums? Those of n rows are semidefinite, and of rank at most n."""
    if sums.count <= 0 or not sums.products[CONSTANT][CONSTANT]:
        return not sums.count and not any(any(row) for row in sums.products)
    for slot, row in enumerate(sums.products):
        is_used = any(sums.product(slot, other) for other in range(len(sums.products)))
        if is_used and row[slot] <= 0:
            return False
    scaled, elimination, rank = Scaled(sums, QUICK_BITS, True), Elimination(QUICK_BITS), 0
    for slot, square in enumerate(scaled.squares):
        products = scaled.products(slot, range(slot))
        multiples, b, remainder = elimination.project(products, square + NUDGE)
        if remainder <= 0:
            return False
        elimination.keep(multiples, b, remainder)
        size = bit_length(1 + (sum(map(abs, b)) >> QUICK_BITS))
        rank += remainder > NUDGE << (2 * size + 2)
    return rank <= sums.count
