"""The census counts each value as it is, whatever block it stands in."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purelinreg.arithmetic.column import Column
from purelinreg.arithmetic.conversion import to_column
from purelinreg.engine.block import CONSTANT, Block
from purelinreg.engine.census import Census
from purelinreg.testing.strategies import any_numbers


def census_of(*parts):
    return Census.of(Block(range(len(part)), [(2, to_column(part)[0])]) for part in parts)


def exponent(value):
    guess = value.numerator.bit_length() - value.denominator.bit_length()
    return guess + (value >= Fraction(2) ** guess)


@pytest.mark.parametrize(
    ("values", "rounded"),
    [
        ([1, 2, 10**30], 0),
        ([1.0, 2.0**53 - 1], 0),
        ([1.0, 2.0**53, -1e30], 2),
        ([0.5, 2.0, 0.0], 1),
        ([0.5, 10**30, 2.0**53], 2),
        ([Fraction(1, 3), 2], 0),
        ([Decimal("0.1"), Decimal("2.0")], 1),
        ([1e-300, 1e300, 3.0], 2),
    ],
)
def test_only_values_that_may_have_been_rounded_are_counted(values, rounded):
    assert sum(census_of(values).rounded.get(2, {}).values()) == rounded


@given(st.lists(any_numbers | st.sampled_from([Decimal("0.25"), Decimal("4.0")]), min_size=1))
def test_sizes_are_counted_by_binary_exponent(values):
    together, apart = census_of(values), census_of(*([value] for value in values))
    assert together.sizes[2] == Counter(exponent(abs(Fraction(v))) for v in values if v)
    assert (together.sizes, together.rounded.get(2, {})) == (apart.sizes, apart.rounded.get(2, {}))


@given(
    st.lists(st.integers(-(2**70), 2**70), min_size=1), st.integers(1, 10**9), st.integers(0, 70)
)
def test_the_census_is_exact_on_both_sides_of_a_power_of_two(integers, denominator, power):
    integers += [(denominator << power) + step for step in (-1, 0, 1)]
    census = Census.of([Block(range(len(integers)), [(2, Column(integers, denominator))])])
    assert census.sizes[2] == Counter(
        exponent(Fraction(abs(n), denominator)) for n in integers if n
    )
    assert census.sizes[CONSTANT] == {1: len(integers)}
