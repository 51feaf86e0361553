"""The wide solve keeps within the bounds that it states, and goes wider only when it must."""

import operator
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SHOPS, ends, holds

from purelinreg import fit, fit_formula
from purelinreg.engine.ball import Ball, TooWideError
from purelinreg.engine.basis import Basis, Projection, round_off
from purelinreg.engine.block import RESPONSE
from purelinreg.engine.problem import QUICK_BITS, settle, wide_bits
from purelinreg.engine.scaling import Scaled
from purelinreg.model.figures import inside
from purelinreg.testing.oracle import Exact
from purelinreg.testing.strategies import hard_problems

TWO = Fraction(2)
balls = st.builds(Ball, st.integers(-99, 99), st.integers(0, 9), st.integers(1, 9), st.just(False))


@given(balls, balls, st.sampled_from([operator.add, operator.sub, operator.mul, operator.truediv]))
def test_a_ball_holds_every_result_of_its_operands(left, right, operation):
    if operation is operator.truediv and holds(right, 0):
        return
    result = operation(left, right)
    assert all(holds(result, operation(a, b)) for a in ends(left) for b in ends(right))
    assert not result.final


def test_a_ball_rounds_only_when_both_ends_agree_or_it_is_final():
    unit = 2**200
    assert Ball(unit, 1, 3 * unit, final=False).rounded() == 1 / 3
    assert Ball(2 * unit, 1, unit, final=False).rounded(root=True) == 2**0.5
    for middle, nearest in (
        (0, 0.0),
        ((2**53 + 1) * unit, 2.0**53),
        ((2**53 + 3) * unit, 2.0**53 + 4),
    ):
        with pytest.raises(TooWideError):
            Ball(middle, 1, unit, final=False).rounded()
        assert Ball(middle, 1, unit).rounded() == nearest
    with pytest.raises(TooWideError):
        1 / Ball(1, 1, final=False)


@given(hard_problems())
def test_the_error_bounds_hold_and_are_those_of_the_theorem(problem):
    fitted, exact = inside(fit(*problem)), Exact(*problem)
    basis = Basis(Scaled(fitted.sums, 400, False), exact.k)
    assert all(map(basis.try_keep, fitted.design.slots))
    y, exponents = Projection(basis, RESPONSE), basis.scaled.exponents
    assert all(holds(y.coefficient(slot), b) for slot, b in zip(basis.kept, exact.b))
    assert holds(y.left(), exact.rss)

    b = [v * TWO ** (exponents[s] - exponents[RESPONSE]) for v, s in zip(exact.b, basis.kept)]
    variances = [exact.inverse[k][k] * TWO ** (2 * exponents[s]) for k, s in enumerate(basis.kept)]
    epsilon, kappa, w = 4 * exact.k + 8, exact.k * sum(variances), 1 + sum(map(abs, b))
    for bits, bound in (
        (basis.inverse_error(), epsilon * kappa),
        (y.error, epsilon * kappa * w),
        (y.square_error, epsilon * w * w),
    ):
        assert bound <= 2**bits <= 8 * bound


@given(hard_problems())
def test_what_a_fit_hands_out_holds_the_exact_value(problem):
    found, exact = inside(fit(*problem)).fit, Exact(*problem)
    assert all(holds(found.inverse(s), exact.inverse[k][k]) for k, s in enumerate(found.kept))
    assert holds(found.explained, exact.tss - exact.rss)


@given(hard_problems())
def test_scaling_brings_each_length_just_under_one(problem):
    squares = Scaled(inside(fit(*problem)).sums, 100, False).squares
    assert all(2**98 <= square < 2**100 for square in squares)


@given(st.integers(-(2**20), 2**20), st.integers(0, 9), st.data())
def test_rounding_off_recovers_a_value_from_within_its_error(multiple, error, data):
    true = multiple << (error + 2)
    assert round_off(true + data.draw(st.integers(-(2**error), 2**error)), error) == true


@pytest.mark.parametrize(
    "terms", ["x + z", "log(x) + a * b", "0 + x", "I(x + 1e9) + I(0 * z)", "1"]
)
def test_everyday_data_needs_one_quick_pass_and_no_census(terms):
    model = fit_formula("y ~ " + terms, SHOPS)
    str(model.summary())
    problem = inside(model).problem
    assert problem.fit.scaled.bits == QUICK_BITS
    assert ("widest_fit" in vars(problem), problem.noise.was_asked) == (False, False)


def test_settle_tries_the_wider_solve_only_if_the_first_will_not_do():
    problem = inside(fit(SHOPS["x"], SHOPS["y"])).problem
    assert settle(problem, lambda found: found) is problem.fit
    assert settle(problem, lambda found: found.require_widest() or found) is problem.widest_fit


def test_the_largest_category_is_eliminated_first():
    fitted = inside(fit_formula("y ~ x + b + a", SHOPS))
    assert fitted.fit.kept[:2] == fitted.design.slots[-2:]


def test_the_wide_pass_grows_with_the_digits_and_shrinks_with_the_columns():
    def width(value, columns):
        return wide_bits(inside(fit([value], [1])).sums, [2] * columns)

    assert [width(1, columns) for columns in (1, 199, 999)] == [768, 500, 360]
    assert width(2**500, 1) == width(Fraction(2**500, 3), 1) == 4 * 1001
    assert width(2**500, 999) > 1001
