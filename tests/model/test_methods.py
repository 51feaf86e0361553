"""The textbook methods: what they keep, and what they say they lose."""

import math
from fractions import Fraction

import pytest
from pytest import approx
from support import STALLS, VISITORS, festival, said

from purelinreg import Matrix, SingularMatrixError, Vector, fit, fit_formula
from purelinreg.textbook.regression import Regression, by_projection


@pytest.mark.parametrize("method", ["gauss", "gram_schmidt"])
def test_the_textbook_methods_work_in_floats(method):
    model = fit(VISITORS, STALLS, method=method, weights=[1, 2, 3, 1, 2, 3])
    exact = fit(VISITORS, STALLS, weights=[1, 2, 3, 1, 2, 3])
    assert [*model.coefficients, *model.p_values, model.r_squared] == approx(
        [*exact.coefficients, *exact.p_values, exact.r_squared], rel=1e-12
    )
    assert "digit" not in said(model)


def test_the_textbook_methods_say_what_they_lose():
    def line(offset, method):
        return fit([offset + 0.1 * v for v in VISITORS], STALLS, method=method)

    lossy = line(1e6, "gauss")
    digits = int(-math.log10(abs(lossy.coefficients[1] / line(1e6, "exact").coefficients[1] - 1)))
    assert any(
        f"only about {count} correct digits" in said(lossy) for count in (digits - 1, digits)
    )
    assert "digit" not in said(line(1e6, "gram_schmidt"))
    with pytest.raises(SingularMatrixError, match="no correct digit"):
        line(1e9, "gauss")


@pytest.mark.parametrize("method", ["gauss", "gram_schmidt"])
def test_the_textbook_methods_turn_nothing_undefined_into_a_result(method):
    offset = fit([10**6 + v for v in VISITORS], STALLS, method=method)
    assert offset.mean_intervals([10**6 + 5]) == festival.mean_intervals([5])
    data = {"g": list("aaabbb"), "y": [5.1, 1.3, 2.2, 0.7, 1.1, -1.9]}
    assert all(map(math.isnan, fit_formula("y ~ g", data, cluster="g", method=method).p_values))
    assert fit([0, 0], [1, 2], intercept=False, method=method).aliased == ["x1"]
    with pytest.raises(SingularMatrixError, match="column 2 depends"):
        by_projection(Matrix([[1, 2], [2, 4]]), Vector([1, 2]))


def test_a_textbook_fit_reports_its_own_sum_of_squares_and_a_perfect_one_zero():
    x = [1e6 + 0.1 * v for v in VISITORS]
    lossy, exact = (fit(x, STALLS, method=m).residual_sum_of_squares for m in ("gauss", "exact"))
    assert exact < lossy == approx(exact, rel=1e-6)
    assert fit([0.1, 0.2, 0.7], [0.3, 0.6, 2.1], method="gauss").residual_sum_of_squares == 0


def test_the_textbook_sums_of_squares_obey_pythagoras():
    line = Regression(Matrix([[1, x] for x in VISITORS]), Vector(STALLS))
    assert (line.explained + line.residual, line.r_squared) == (line.total, Fraction(850, 961))


def test_the_textbook_methods_take_whole_numbers_as_floats_and_keep_fractions():
    seconds = [1_750_000_000_000 + x for x in VISITORS]
    assert fit([*map(Fraction, seconds)], STALLS, method="gauss").coefficients[1] == 85 / 961
    with pytest.raises(SingularMatrixError, match="no correct digit"):
        fit(seconds, STALLS, method="gauss")


def test_a_textbook_fit_explains_what_its_own_residuals_leave():
    model = fit([10**5 + i / 3 for i in range(6)], STALLS, method="gauss")
    parts = model.explained_sum_of_squares + model.residual_sum_of_squares
    assert parts == approx(model.total_sum_of_squares, rel=1e-15)
