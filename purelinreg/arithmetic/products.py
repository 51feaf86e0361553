"""The exact dot product of every pair of columns: where a large fit spends its time.

Python pays more for starting a multiplication than for a few extra digits in it. So several columns
are packed side by side into the lanes of one long integer, a + b·2^w + c·2^2w + ..., and one dot
product with x gives x·a, x·b, x·c, ... in the same lanes (Kronecker substitution).
"""

from __future__ import annotations

from collections.abc import Sequence

from .column import Column
from .runtime import HAS_SUMPROD, add, bit_length, dot, lshift, mul, repeat

FEW = 5  # fewer columns are not worth packing
MANY = 64  # fewer are faster still unpacked, if `sumprod` can keep them in machine words
LANES = 16  # more would spend longer on packing than it saves


def cross_products(
    columns: Sequence[Column], weights: Sequence[int] | None = None
) -> list[list[int]]:
    """For each column's integers a: Σ w·a, and then Σ w·a·b for each column b up to a.

    >>> cross_products([Column([1, 2]), Column([3, -4])])
    [[3, 5], [-1, -5, 25]]
    """
    plain = weighted = [column.integers for column in columns]
    if weights is not None:
        weighted = [list(map(mul, weights, integers)) for integers in plain]
    if len(columns) < FEW:
        return _pair_by_pair(weighted, plain)
    lengths = [column.length_bits() for column in columns]
    # By Cauchy-Schwarz, no sum is larger than the two lengths and the largest weight multiplied.
    headroom = max(max(lengths), bit_length(len(plain[0]))) + 1
    headroom += 0 if weights is None else bit_length(max(weights))
    if HAS_SUMPROD and max(lengths) + headroom < 64 and len(columns) < MANY:
        return _pair_by_pair(weighted, plain)

    totals: list[int] = []
    products: list[list[int]] = [[] for _ in columns]
    for first in range(0, len(columns), LANES):
        packed, widths = plain[first], [lengths[first] + headroom]
        for i in range(first, len(columns)):
            if first < i < first + LANES:
                packed = list(map(add, packed, map(lshift, plain[i], repeat(sum(widths)))))
                widths.append(lengths[i] + headroom)
            _unpack(dot(weighted[i], packed), widths, products[i])
        _unpack(sum(packed) if weights is None else dot(weights, packed), widths, totals)
    return [[total] + row for total, row in zip(totals, products)]


def _pair_by_pair(weighted: list[Sequence[int]], plain: list[Sequence[int]]) -> list[list[int]]:
    return [[sum(a)] + [dot(a, b) for b in plain[: i + 1]] for i, a in enumerate(weighted)]


def _unpack(packed: int, widths: list[int], lanes: list[int]) -> None:
    for width in widths[:-1]:
        above = ((packed >> (width - 1)) + 1) >> 1  # to nearest, since a lane may be negative
        lanes.append(packed - (above << width))
        packed = above
    lanes.append(packed)
