"""Weights are 1/variance: never negative, and a zero deletes its row."""

from ...arithmetic.column import Column
from ...arithmetic.conversion import bad_value, to_column
from ...arithmetic.runtime import INFINITY, bit_length, gcd

ZERO_WEIGHT = "the weight is zero"


def usable_weights(weights: Column, missing: list[int]) -> tuple[Column, list[int]]:
    """The weights, and the positions of the zeros among those that are not missing."""
    integers, denominator = weights.integers, weights.denominator
    smallest = min(integers)
    if smallest < 0:
        index = next(i for i, integer in enumerate(integers) if integer < 0)
        raise bad_value(index, f"the weight {weights.floats()[index]:g} is negative")
    if max(bit_length(max(integers)), bit_length(denominator)) > 120:
        for index, value in enumerate(weights.floats()):
            if integers[index] and not 0 < value < INFINITY:
                raise bad_value(index, "the weight is beyond the range of a float")
    if not _is_decimal(denominator):
        # Sums of 1/3, 1/7, 1/11, ... need ever longer denominators, so such weights are rounded.
        ratios = [_Ratio(integer, denominator) for integer in integers]
        mixed = [r if _is_decimal(r.denominator) else w for r, w in zip(ratios, weights.floats())]
        weights = to_column(mixed)[0]
    gaps = set(missing)
    zeros = [] if smallest else [i for i, w in enumerate(integers) if not w and i not in gaps]
    return weights, zeros


def _is_decimal(denominator: int) -> bool:
    return pow(10, bit_length(denominator), denominator) == 0


class _Ratio:
    """A fraction in lowest terms, for runtimes that have no Fraction."""

    def __init__(self, numerator: int, denominator: int) -> None:
        common = gcd(numerator, denominator)
        self.numerator, self.denominator = numerator // common, denominator // common
