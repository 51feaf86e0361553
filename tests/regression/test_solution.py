"""The wide solve keeps within the bounds that it states, and goes wider only when it must."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import Exact
from strategies import hard_problems
from support import SHOPS

from purelinreg import fit, fit_formula
from purelinreg.engine.block import RESPONSE
from purelinreg.engine.scaling import Scaled
from purelinreg.engine.solution import QUICK_BITS, Solution, round_off, wide_bits

TWO = Fraction(2)


@given(hard_problems())
def test_the_error_bounds_hold_and_are_those_of_the_theorem(problem):
    model, exact = fit(*problem, tolerance=0), Exact(*problem)
    solution = Solution(Scaled(model.sums, 400), model.design, model.design.slots, 0, False)
    exponents, unit = [solution.exponents[s] for s in solution.slots], solution.exponents[RESPONSE]
    b = [value * TWO ** (e - unit) for value, e in zip(exact.b, exponents)]
    variances = [exact.inverse[k][k] * TWO ** (2 * e) for k, e in enumerate(exponents)]
    _, found, remainder = solution.project(RESPONSE)
    assert all(abs(n - true * 2**400) < 2**solution.coefficient_error for n, true in zip(found, b))
    assert abs(remainder - exact.rss * TWO ** (400 - 2 * unit)) < 2**solution.square_error

    epsilon, kappa, w = 4 * exact.k + 8, exact.k * sum(variances), 1 + sum(map(abs, b))
    for bits, bound in (
        (solution.inverse_error, epsilon * kappa),
        (solution.coefficient_error, epsilon * kappa * w),
        (solution.square_error, epsilon * w * w),
    ):
        assert bound <= 2**bits <= 8 * bound


@given(hard_problems())
def test_scaling_brings_each_length_just_under_one(problem):
    assert all(2**98 <= square < 2**100 for square in Scaled(fit(*problem).sums, 100).squares)


@given(st.integers(-(2**20), 2**20), st.integers(0, 9), st.data())
def test_rounding_off_recovers_a_value_from_within_its_error(multiple, error, data):
    true = multiple << (error + 2)
    assert round_off(true + data.draw(st.integers(-(2**error), 2**error)), error) == true


@pytest.mark.parametrize(
    "terms", ["x + z", "log(x) + a * b", "0 + x", "I(x + 1e9) + I(0 * z)", "1"]
)
def test_everyday_data_needs_one_quick_pass(terms):
    assert fit_formula("y ~ " + terms, SHOPS).solution.bits == QUICK_BITS


def test_the_largest_category_is_eliminated_first():
    model = fit_formula("y ~ x + b + a", SHOPS)
    assert model.solution.slots[:2] == model.design.slots[-2:]


def test_the_wide_pass_grows_with_the_digits_and_shrinks_with_the_columns():
    def width(value, columns):
        return wide_bits(fit([value], [1]).sums, [2] * columns)

    assert [width(1, columns) for columns in (1, 199, 999)] == [768, 500, 360]
    assert width(2**500, 1) == width(Fraction(2**500, 3), 1) == 4 * 1001
