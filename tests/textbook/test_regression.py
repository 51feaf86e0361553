import math
import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from purelinreg import Matrix, ShapeError, SingularMatrixError, Vector
from purelinreg.textbook import Regression, by_elimination, by_projection
from purelinreg.textbook.student import two_sided_p

both_solvers = pytest.mark.parametrize("solver", [by_elimination, by_projection])


@both_solvers
def test_a_line_has_the_figures_of_the_closed_forms(solver):
    """x̄ = 3, Sxx = 10, Sxy = 80 and Syy = 660."""
    line = Regression([[1, x] for x in range(1, 6)], [8, 17, 21, 35, 39], solver)
    assert (line.coefficients, line.residuals) == ([0, 8], [0, 1, -3, 3, -1])
    assert (line.total, line.explained, line.residual) == (660, 640, 20)
    assert line.standard_errors == approx([math.sqrt(20 / 3 * 1.1), math.sqrt(2 / 3)])
    assert line.t_statistics == approx([0, math.sqrt(96)])


@both_solvers
def test_dependent_columns_are_refused_whether_exact_or_rounded(solver):
    source = random.Random(1)
    for one in [1] * 5 + [0.1] * 200:
        pairs = [(source.randint(-99, 99) * one, source.randint(0, 99) * one) for _ in range(12)]
        X = Matrix([[1, x, z, 3 * x - z + 7 * one] for x, z in pairs])
        with pytest.raises(SingularMatrixError):
            solver(X, Vector(range(12)))


@both_solvers
def test_a_perfect_fit_and_a_constant_y_divide_by_no_zero(solver):
    X = [[1, 1], [1, 2], [1, 4]]
    assert Regression(X, [1, 0, -2], solver).p_values == [0, 0]
    flat = Regression(X, [5, 5, 5], solver)
    assert math.isnan(flat.r_squared) and math.isnan(flat.p_values[1])


@pytest.mark.parametrize(("X", "y"), [("1 1; 1 2", "1 2"), ("1; 1; 1", "1 2")])
def test_too_few_rows_are_refused(X, y):
    with pytest.raises(ShapeError, match="more rows than columns, and a y for each"):
        Regression(X, y)


@given(st.floats(-1e150, 1e150))
def test_p_has_its_closed_form_for_one_and_two_degrees_of_freedom(t):
    root = math.sqrt(2 + t * t)
    assert two_sided_p(t, 1) == approx(2 / math.pi * math.atan2(1, abs(t)), rel=1e-13, abs=0)
    assert two_sided_p(t, 2) == approx(2 / (root * (root + abs(t))), rel=1e-13, abs=0)


@given(st.integers(1, 50), st.integers(1, 999))
def test_p_keeps_twelve_digits_in_any_tail(half_df, thousandths):
    sine = Fraction(thousandths, 1000)
    terms = (math.comb(2 * k, k) * ((1 - sine**2) / 4) ** k for k in range(half_df))
    t = math.sqrt(2 * half_df * sine**2 / (1 - sine**2))
    assert two_sided_p(t, 2 * half_df) == approx(float(1 - sine * sum(terms)), rel=1e-12, abs=0)


def test_p_for_odd_degrees_of_freedom_matches_printed_tables():
    for t, df, p in (3.182446, 3, 0.05), (5.407883, 7, 0.001), (2.756386, 29, 0.01):
        assert two_sided_p(t, df) == approx(p, rel=1e-5)


def test_a_dependence_in_floats_names_a_column_that_is_part_of_it():
    X = Matrix([[1.0, x, x + 3e-7 * (x * x % 3)] for x in range(-6, 7)])
    with pytest.raises(SingularMatrixError, match=r"column [23] "):
        by_elimination(X, Vector(range(13)))
