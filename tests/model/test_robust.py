"""Robust and clustered errors at their edges."""

import math
from fractions import Fraction

import pytest
from pytest import approx
from support import SHOPS, STALLS, VISITORS, bits, kinds, said

from purelinreg import StudentT, anova, fit, fit_formula
from purelinreg.model.robust import default_lags
from purelinreg.testing.oracle import Exact, root


def test_cluster_labels_stay_with_their_rows():
    x, y, groups = SHOPS["x"], SHOPS["y"], SHOPS["g"]
    model = fit([None, 5, *x], [1, 1, *y], cluster=[99, None, *groups])
    assert bits(model) == bits(fit(x, y, cluster=groups))
    assert (model.df_residual, model.p_values[1]) == (14, 2 * StudentT(7).sf(model.t_statistics[1]))
    assert bits(
        fit_formula("y ~ x1", {"x1": [None, *x], "y": [1, *y], "g": [99, *groups]}, cluster="g")
    ) == bits(model)


def test_the_default_number_of_lags():
    assert [default_lags(n) for n in (1, 27, 28, 99, 100, 51_199, 51_200)] == [
        1,
        2,
        3,
        3,
        4,
        15,
        16,
    ]
    assert bits(fit(VISITORS, STALLS, robust="hac")) == bits(
        fit(VISITORS, STALLS, robust="HAC", lags=2)
    )
    assert list(fit(VISITORS, STALLS, robust="HAC", lags=0).standard_errors) == approx(
        list(fit(VISITORS, STALLS, robust="HC0").standard_errors)
    )


def test_a_row_of_leverage_one_leaves_only_its_own_error_undefined():
    rows = [(x, x == 5) for x in VISITORS]
    model = fit(rows, STALLS, robust="HC3", weights=[1, 1, 9, 1, 1, 1])
    rest = fit(VISITORS[:2] + VISITORS[3:], STALLS[:2] + STALLS[3:], robust="HC3")
    assert model.standard_errors[:2] == approx(list(rest.standard_errors), rel=1e-14)
    assert all(
        map(
            math.isnan,
            [model.standard_errors[2], model.f_statistic, *model.mean_intervals([[5, 1]])[0]],
        )
    )
    assert model.mean_intervals([[5, 0]])[0] == approx(rest.mean_intervals([5])[0])
    assert "Leverage is 1 at row 3" in said(model)
    assert "errors of x2" in said(model)


def test_robust_errors_that_are_zero_or_singular_are_not_noise():
    model = fit([(a == "q", a == "r") for a in SHOPS["a"]], SHOPS["y"], cluster=SHOPS["a"])
    assert list(model.standard_errors) == [0, 0, 0]
    assert "are zero" in said(model)
    few = fit_formula("y ~ x + z", SHOPS, cluster="b")
    assert math.isnan(few.f_statistic)
    assert "too few clusters" in said(few)


def test_clusters_and_categories_together_match_the_definition():
    rows = [
        (x, a == "q", a == "r", x * (a == "q"), x * (a == "r"))
        for x, a in zip(SHOPS["x"], SHOPS["a"])
    ]
    exact, g = Exact(rows, SHOPS["y"], SHOPS["w"]), SHOPS["g"]
    covariance = exact.sandwich(lambda i, j: Fraction(8 * 15, 7 * 10) * (g[i] == g[j]))
    model = fit_formula("y ~ x * a", SHOPS, weights="w", cluster=g)
    assert list(model.standard_errors) == approx(
        [root(row[k]) for k, row in enumerate(covariance)], rel=1e-14
    )


def test_a_tiny_robust_variance_is_not_taken_for_zero_nor_noise_for_a_covariance():
    lopsided = fit([0, 9, 0, 9], [6, 3, 10**18, 1], intercept=False, robust="HC0")
    assert lopsided.standard_errors[0] == approx(math.sqrt(2) / 18, rel=1e-14)
    model = fit([-3, -3, 3, 3], [Fraction(1, 3), 1, 2, Fraction(4, 3)], robust="HC0")
    assert list(model.covariance[0]) == [1 / 36, 0]
    assert str(model.covariance).split()[:5] == [
        "Intercept",
        "x1",
        "-" * 30,
        "Intercept",
        "0.02778",
    ]


def test_robust_errors_without_scatter_or_degrees_of_freedom():
    perfect, saturated = fit([1, 2, 4], [2, 4, 8], robust="HC1"), fit([1, 2], [2, 5], robust="HC1")
    assert (list(perfect.standard_errors), math.isnan(perfect.f_statistic)) == ([0, 0], True)
    assert all(map(math.isnan, [*saturated.standard_errors, *saturated.mean_intervals([1])[0]]))


def test_a_sound_robust_fit_has_no_notes():
    assert fit(SHOPS["x"], SHOPS["y"], robust="HC1").notes == []


@pytest.mark.parametrize("exponent", [-600, 600])
@pytest.mark.parametrize("kind", [{"robust": "HC3"}, {"robust": "HAC"}, {"cluster": SHOPS["g"]}])
def test_the_weights_unit_changes_no_robust_error(kind, exponent):
    scaled = [math.ldexp(w, exponent) for w in SHOPS["w"]]
    ours, plain = (fit(SHOPS["x"], SHOPS["y"], weights=w, **kind) for w in (scaled, SHOPS["w"]))
    assert list(ours.standard_errors) == approx(list(plain.standard_errors), rel=1e-12)


def test_a_perfect_fit_gets_no_note_on_its_robust_errors():
    assert kinds(fit([1, 2, 3, 4], [2, 4, 6, 8], robust="HC1")) == ["perfect_fit"]


def test_with_robust_errors_a_panels_predictions_have_no_intervals():
    new = {"x": [3], "a": ["p"]}
    [robust] = fit_formula("y ~ x | a", SHOPS, robust="HC1").mean_intervals(new)
    [classical] = fit_formula("y ~ x | a", SHOPS).mean_intervals(new)
    assert all(map(math.isnan, robust))
    assert classical == approx(fit_formula("y ~ x + a", SHOPS).mean_intervals(new)[0], rel=1e-11)


def test_a_faint_covariance_keeps_its_digits():
    rows = [[1, 1], [-1, 1], [1, -1], [-1, -1 + Fraction(1, 10**50)], [0, 0]]
    y = [1, 5, 2, 9, 4]
    exact = Exact(rows, y)
    expected = exact.inverse[1][2] * exact.rss / 2
    assert fit(rows, y).covariance[1, 2] == approx(float(expected), rel=1e-14, abs=0)


@pytest.mark.parametrize("slope", [3, 10**12, 10**25])
def test_a_robust_sequential_test_keeps_its_digits_beside_a_vast_effect(slope):
    y = [y + slope * z for y, z in zip(SHOPS["y"], SHOPS["z"])]
    exact = Exact(list(zip(SHOPS["x"], SHOPS["z"])), y)
    covariance = exact.sandwich(lambda i, j: i == j)
    expected = 2 * exact.wald(covariance, [1, 2]) - exact.wald(covariance, [2])
    found = anova(fit_formula("y ~ x + z", SHOPS | {"y": y}, robust="HC0"), 1)["x"].statistic
    assert found == approx(float(expected), rel=1e-10)


def test_a_robust_f_is_exactly_zero_where_nothing_is_explained():
    assert fit([1, 2, 3, 4, 5, 6], [0.1, 0.7, 0.3, 0.3, 0.7, 0.1], robust="HC1").f_statistic == 0


@pytest.mark.parametrize("formula", ["y ~ x + a", "y ~ 0 + x + a"])
def test_as_many_clusters_as_coefficients_still_test_all_but_the_constant(formula):
    """The scores add up to zero, so the sandwich has rank 3 of 4."""
    groups = [i % 4 for i in range(16)]
    exact = Exact([[x, a == "q", a == "r"] for x, a in zip(SHOPS["x"], SHOPS["a"])], SHOPS["y"])
    plain = exact.wald(exact.sandwich(lambda i, j: groups[i] == groups[j]), [1, 2, 3])
    model = fit_formula(formula, SHOPS | {"g": groups}, cluster="g")
    assert model.f_statistic == approx(plain / (Fraction(4, 3) * Fraction(15, 12)), rel=1e-11)
