"""Could any rows have these sums? A removal of a row that was never added may leave none that can.

Sums of products of n rows form a positive semidefinite matrix of rank at most n.
"""

from ..arithmetic.runtime import bit_length
from .block import CONSTANT
from .elimination import Elimination
from .scaling import Scaled
from .solution import QUICK_BITS
from .sums import Sums

NUDGE = 1 << 20  # added to the diagonal, so that our own rounding makes no pivot negative


def is_possible(sums: Sums) -> bool:
    if sums.count < 0 or min(sums.rounded) < 0:
        return False
    if not (sums.count and sums.products[CONSTANT][CONSTANT]):
        return not sums.count and not any(any(row) for row in sums.products)
    for slot, row in enumerate(sums.products):
        is_used = any(sums.product(slot, other) for other in range(len(sums.products)))
        if is_used and row[slot] <= 0:
            return False
    scaled, elimination, rank = Scaled(sums, QUICK_BITS), Elimination(QUICK_BITS), 0
    for slot, square in enumerate(scaled.squares):
        products = scaled.products(slot, range(slot))
        multipliers, b, remainder = elimination.project(products, square + NUDGE)
        if remainder <= 0:
            return False
        elimination.keep(multipliers, b, remainder)
        size = bit_length(1 + (sum(map(abs, b)) >> QUICK_BITS))
        rank += remainder > NUDGE << (2 * size + 2)
    return rank <= sums.count
