"""The exact dot product of every pair of columns: where a large fit spends its time.

Python pays more for starting a multiplication than for a few extra digits in it. So several columns
are packed side by side into the lanes of one long integer, a + b·2^w + c·2^2w + ..., and one dot
product with x gives x·a, x·b, x·c, ... in the same lanes (Kronecker substitution).
"""

from .column import Column
from .runtime import HAS_SUMPROD, add, bit_length, dot, lshift, mul, repeat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

LANES = 16  # more would spend longer on packing than it saves


def cross_products(
    columns: "Sequence[Column]", weights: "Sequence[int] | None" = None
) -> "tuple[list[int], list[list[int]]]":
    """Σ w·a for each column's integers a, and the lower triangle of Σ w·a·b for each pair.

    >>> cross_products([Column([1, 2]), Column([3, -4])])
    ([3, -1], [[5], [-5, 25]])
    """
    plain = weighted = [column.integers for column in columns]
    lengths = [column.length_bits() for column in columns]
    # By Cauchy-Schwarz, no sum is larger than the two lengths and the largest weight multiplied.
    headroom = max(max(lengths), bit_length(len(plain[0]))) + 1
    if weights is not None:
        weighted = [list(map(mul, weights, integers)) for integers in plain]
        headroom += bit_length(max(weights))
    # `sumprod` has a faster way of its own for sums that fit a machine word.
    lanes = 1 if HAS_SUMPROD and max(lengths) + headroom < 64 else LANES

    totals: list[int] = []
    products: list[list[int]] = [[] for _ in columns]
    for first in range(0, len(columns), lanes):
        packed, widths = plain[first], [lengths[first] + headroom]
        for i in range(first, len(columns)):
            if first < i < first + lanes:
                packed = list(map(add, packed, map(lshift, plain[i], repeat(sum(widths)))))
                widths.append(lengths[i] + headroom)
            _unpack(dot(weighted[i], packed), widths, products[i])
        _unpack(sum(packed) if weights is None else dot(weights, packed), widths, totals)
    return totals, products


def _unpack(packed: int, widths: "list[int]", lanes: "list[int]") -> None:
    for width in widths[:-1]:
        above = ((packed >> (width - 1)) + 1) >> 1  # to nearest, since a lane may be negative
        lanes.append(packed - (above << width))
        packed = above
    lanes.append(packed)
