"""Least squares obeys its theorems. Inputs are Fractions, so most hold to the last bit."""

import math
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from support import bits

from purelinreg import Matrix, Vector, fit
from purelinreg.arithmetic import runtime
from purelinreg.testing.oracle import Exact, dot, within_one_ulp
from purelinreg.testing.strategies import noisy_problems, problems, ratios, weights_for
from purelinreg.textbook.regression import Regression, by_elimination, by_projection

lines = noisy_problems(predictors=(1, 1))


@pytest.fixture(autouse=True, scope="module", params=[512, 3], ids="blocks of {}".format)
def _block_size(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runtime, "BLOCK_ROWS", request.param)
        yield


def spreads(rows, y):
    dx, dy = ([v - sum(values) / len(y) for v in values] for values in ([r[0] for r in rows], y))
    return dot(dx, dx), dot(dx, dy), dot(dy, dy)


@given(lines)
def test_the_slope_is_sxy_over_sxx(problem):
    sxx, sxy, _ = spreads(*problem)
    assert fit(*problem).coefficients[1] == float(sxy / sxx)


@given(lines)
def test_r_squared_is_the_squared_correlation(problem):
    sxx, sxy, syy = spreads(*problem)
    assert within_one_ulp(fit(*problem).r_squared, sxy**2 / (sxx * syy))


@given(lines)
def test_f_is_t_squared(problem):
    model = fit(*problem)
    assert model.f_statistic == approx(model.t_statistics[1] ** 2, rel=1e-15, abs=0)
    assert model.f_p_value == approx(model.p_values[1], rel=1e-12, abs=0)


@given(problems())
def test_total_is_explained_plus_residual(problem):
    model = fit(*problem)
    parts = model.explained_sum_of_squares + model.residual_sum_of_squares
    assert model.total_sum_of_squares == approx(parts, rel=1e-15, abs=0)


@given(problems())
def test_residuals_are_orthogonal_to_every_column(problem):
    rows, y = problem
    model = fit(rows, y)
    for column in [[1] * len(y), *zip(*rows)]:
        assert (
            abs(dot(column, model.residuals))
            <= 1e-14 * math.hypot(*column) * model.residuals.norm()
        )
    assert list(model.fitted_values + model.residuals) == approx(list(map(float, y)), abs=1e-13)


@given(noisy_problems(), st.integers(-(10**15), 10**15))
def test_shifting_a_predictor_changes_only_the_intercept(problem, shift):
    rows, y = problem
    model, shifted = fit(rows, y), fit([[row[0] + shift, *row[1:]] for row in rows], y)
    assert shifted.coefficients[1:] == model.coefficients[1:]
    assert shifted.standard_errors[1:] == model.standard_errors[1:]
    assert list(shifted.residuals) == list(model.residuals)


@given(noisy_problems(), st.integers(-300, 300), st.integers(-300, 300))
def test_scaling_by_powers_of_two_scales_the_coefficients(problem, across, up):
    rows, y = problem
    model = fit(rows, y)
    scaled = fit(
        [[v * Fraction(2) ** across for v in row] for row in rows],
        [v * Fraction(2) ** up for v in y],
    )
    assert scaled.coefficients[1:] == [math.ldexp(b, up - across) for b in model.coefficients[1:]]
    assert (scaled.t_statistics, scaled.r_squared) == (model.t_statistics, model.r_squared)
    assert scaled.kurtosis == model.kurtosis


@given(problems(values=st.floats(-1e6, 1e6)), st.randoms(use_true_random=False))
def test_permuting_the_rows_changes_no_bit(problem, source):
    pairs = list(zip(*problem))
    source.shuffle(pairs)
    assert bits(fit(*zip(*pairs))) == bits(fit(*problem))


@given(problems())
def test_permuting_the_columns_permutes_the_coefficients(problem):
    rows, y = problem
    assert (
        fit([row[::-1] for row in rows], y).coefficients[1:] == fit(rows, y).coefficients[1:][::-1]
    )


@given(noisy_problems(), st.data())
def test_a_whole_weight_is_a_repeated_row(problem, data):
    rows, y = problem
    weights = data.draw(st.lists(st.integers(1, 3), min_size=len(y), max_size=len(y)))
    repeated = fit(*zip(*[pair for pair, w in zip(zip(rows, y), weights) for _ in range(w)]))
    weighted = fit(rows, y, weights=weights)
    assert (weighted.coefficients, weighted.r_squared) == (
        repeated.coefficients,
        repeated.r_squared,
    )


@given(problems(), ratios)
def test_a_zero_weight_deletes_its_row(problem, stray):
    rows, y = problem
    padded = fit([*rows, [stray] * len(rows[0])], [*y, stray], weights=[1] * len(y) + [0])
    assert bits(padded) == bits(fit(rows, y))


@given(problems(), st.data(), st.sampled_from(["gauss", "gram_schmidt"]))
def test_the_three_methods_agree_exactly_on_fractions(problem, data, method):
    weights = data.draw(weights_for(problem[1]))
    textbook, exact = fit(*problem, weights=weights, method=method), fit(*problem, weights=weights)
    assert bits(textbook) == bits(exact)
    assert textbook.notes == exact.notes


@pytest.mark.parametrize("solver", [by_elimination, by_projection])
@given(noisy_problems())
def test_the_textbook_route_is_exact_and_reaches_the_engines_p_values(solver, problem):
    rows, y = problem
    exact, engine = Exact(rows, y), fit(rows, y)
    assume(exact.tss)
    textbook = Regression(Matrix(exact.X), Vector(y), solver)
    assert list(textbook.coefficients) == exact.b
    assert (textbook.total, textbook.explained + textbook.residual) == (exact.tss, exact.tss)
    assert textbook.p_values == approx(list(engine.p_values), rel=1e-11)
