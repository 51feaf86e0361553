"""The accuracy promise, against Fractions, on data that breaks floating point."""

import math
import random
from fractions import Fraction

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from pytest import approx

from purelinreg import StudentT, fit, fit_formula, influence
from purelinreg.arithmetic import runtime
from purelinreg.testing.oracle import Exact, dot, root, within_one_ulp
from purelinreg.testing.strategies import hard_problems, problems, weights_for

# Small whole numbers give many exact zeros.
everything = (
    hard_problems()
    | problems(values=st.integers(-2, 2))
    | problems(values=st.sampled_from([0, 1, 10**40, -7]))
)


def eleven_digits(exact):
    return approx([float(value) for value in exact], rel=1e-11, abs=0)


def check(model, exact, centred=True):
    explained = exact.tss - exact.rss
    pairs = [*zip(model.coefficients, exact.b), (model.residual_sum_of_squares, exact.rss)]
    pairs += [(model.total_sum_of_squares, exact.tss), (model.explained_sum_of_squares, explained)]
    errors = [root(row[k]) for k, row in enumerate(exact.classical())]
    pairs += [
        *zip(model.standard_errors, errors),
        (model.residual_standard_error, root(exact.rss / exact.df)),
    ]
    if exact.rss:
        pairs += [(t, b / error) for t, b, error in zip(model.t_statistics, exact.b, errors)]
        pairs += [(model.r_squared, explained / exact.tss)]
        pairs += [
            (model.adjusted_r_squared, 1 - exact.rss / exact.df * (exact.n - centred) / exact.tss)
        ]
        pairs += [(model.f_statistic, explained / (exact.k - centred) / exact.rss * exact.df)]
    assert [pair for pair in pairs if not within_one_ulp(*pair)] == []


@given(everything, st.data())
def test_every_figure_is_within_one_unit_in_the_last_place(problem, data):
    weights = data.draw(weights_for(problem[1]))
    check(fit(*problem, weights=weights, tolerance=0), Exact(*problem, weights))


@given(hard_problems())
def test_the_default_rank_rule_keeps_hard_but_real_columns(problem):
    check(fit(*problem), Exact(*problem))


@given(hard_problems(), st.data(), st.sampled_from([512, 3]), st.sampled_from([None, "HC1"]))
def test_categories_give_the_exact_fit_of_their_dummy_columns(problem, data, block_rows, robust):
    x, y = [row[0] for row in problem[0]] * 3, problem[1] + problem[1][::-1] + sorted(problem[1])
    a, b = (
        data.draw(st.permutations([levels[i % len(levels)] for i in range(len(y))]))
        for levels in ("pqr", "uv")
    )
    weights = data.draw(weights_for(y))
    rows = [
        [v, g == "q", g == "r", h == "v", v * (g == "q"), v * (g == "r")]
        for v, g, h in zip(x, a, b)
    ]
    exact = Exact(rows, y, weights)
    assume(exact.inverse is not None and exact.rss)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runtime, "BLOCK_ROWS", block_rows)
        columns = {"x": x, "a": a, "b": b, "y": y}
        model = fit_formula("y ~ x * a + b", columns, weights, robust=robust, tolerance=0)
    assert list(influence(model).leverage) == eleven_digits(exact.h)
    if robust:
        covariance = exact.sandwich(lambda i, j: Fraction(exact.n, exact.df) * (i == j))
        errors = [root(row[k]) for k, row in enumerate(covariance)]
        assert list(model.standard_errors) == eleven_digits(errors)
    else:
        check(model, exact)


@given(hard_problems())
def test_without_an_intercept_the_sums_of_squares_are_uncentred(problem):
    check(
        fit(*problem, intercept=False, tolerance=0), Exact(*problem, intercept=False), centred=False
    )


@given(everything, st.data())
def test_row_figures_keep_eleven_digits(problem, data):
    rows, y = problem
    weights = data.draw(weights_for(y))
    model, exact = fit(rows, y, weights=weights, tolerance=0), Exact(rows, y, weights)
    scatter = 1e-15 * float(root(exact.rss / sum(exact.w)))
    fitted = [dot(row, exact.b) for row in exact.X]
    for found, values in ((model.residuals, exact.e), (model.predict(rows), fitted)):
        assert list(found) == approx([*map(float, values)], rel=1e-11, abs=scatter)
        assert not any(value for value, true in zip(found, values) if not true)
    assert model.fitted_values.is_close(fitted, 1e-15)
    assert list(influence(model).leverage) == eleven_digits(exact.h)


@given(everything)
@example(([[-1, -1], [-1, 1], [1, -1], [1, 1 + Fraction(1, 10**45)]], [0, 1, 3, 9]))
@example(([[-1, -1], [-1, 1], [1, -1], [1, 1 + Fraction(1, 10**80)]], [0, 1, 3, 9]))
def test_the_covariance_is_s_squared_times_the_inverse(problem):
    exact = Exact(*problem).classical()
    assume(all(not v or 1e-300 < abs(v) < 1e300 for row in exact for v in row))
    for found, row in zip(fit(*problem, tolerance=0).covariance, exact):
        assert list(found) == eleven_digits(row)


@given(hard_problems(), st.data(), st.sampled_from(["HC0", "HC1", "HC2", "HC3", "HAC", "cluster"]))
def test_robust_errors_and_f_keep_eleven_digits(problem, data, kind):
    weights = data.draw(weights_for(problem[1]))
    exact = Exact(*problem, weights)
    n, groups = exact.n, [i % (exact.k + 1) for i in range(exact.n)]
    small_sample = Fraction(exact.k + 1, exact.k) * (n - 1) / exact.df
    covariance = exact.sandwich(
        {
            "HC0": lambda i, j: i == j,
            "HC1": lambda i, j: Fraction(n, exact.df) * (i == j),
            "HC2": lambda i, j: (i == j) / (1 - exact.h[i]),
            "HC3": lambda i, j: (i == j) / (1 - exact.h[i]) ** 2,
            "HAC": lambda i, j: max(0, 1 - Fraction(abs(i - j), 3)),
            "cluster": lambda i, j: small_sample * (groups[i] == groups[j]),
        }[kind]
    )
    options = (
        {"cluster": groups}
        if kind == "cluster"
        else {"robust": kind, "lags": 2 if kind == "HAC" else None}
    )
    model = fit(*problem, weights=weights, tolerance=0, **options)
    assert list(model.standard_errors) == eleven_digits(
        root(row[k]) for k, row in enumerate(covariance)
    )
    assert [model.f_statistic] == eleven_digits([exact.wald(covariance, range(1, exact.k))])


@given(hard_problems())
def test_interval_widths_follow_from_the_exact_variance(problem):
    rows, y = problem
    y = [value - y[0] for value in y]  # or the ends of an interval would round away its width
    model, exact = fit(rows, y, tolerance=0), Exact(rows, y)
    t, variances = (
        StudentT(exact.df).isf(0.05),
        [exact.form(row, exact.classical()) for row in exact.X],
    )
    for method, scatter in (
        (model.mean_intervals, 0),
        (model.prediction_intervals, exact.rss / exact.df),
    ):
        for (low, high), row, variance in zip(method(rows, 0.9), exact.X, variances):
            centre, half = float(dot(row, exact.b)), t * float(root(variance + scatter))
            assert (low, high) == approx(
                (centre - half, centre + half), rel=1e-13, abs=1e-13 * half
            )


@pytest.mark.parametrize("robust", ["HC3", "HAC"])
def test_adding_a_billion_changes_no_leverage_slope_error_or_interval(robust):
    x, y = [1, 2, 4, 7, 8, 12, 13, 19], [3, 1, 4, 1, 5, 9, 2, 6]
    near, far = fit(x, y, robust=robust), fit([v + 10**9 for v in x], y, robust=robust)
    assert list(influence(far).leverage) == eleven_digits(influence(near).leverage)
    assert [far.standard_errors[1]] == eleven_digits([near.standard_errors[1]])
    assert list(far.prediction_intervals([10**9 + 5])[0]) == eleven_digits(
        near.prediction_intervals([5])[0]
    )


@pytest.mark.parametrize("degree", [3, 8, 20])
def test_a_polynomial_in_unix_seconds(degree):
    source = random.Random(degree)
    t = [1_750_000_000 + 7 * i for i in range(degree + 5)]
    y = [source.randrange(100) for _ in t]
    model = fit_formula(f"y ~ poly(t, {degree})", {"t": t, "y": y})
    exact = Exact([[v**p for p in range(1, degree + 1)] for v in t], y)
    check(model, exact)
    assert list(model.residuals) == eleven_digits(exact.e)


def test_scatter_far_below_a_floats_precision_is_still_found():
    x = [10**200 * v for v in range(6)]
    y = [3 * v + noise for v, noise in zip(x, [1, 0, 2, 0, 0, 1])]
    model = fit(x, y)
    assert within_one_ulp(model.residual_sum_of_squares, Exact([[v] for v in x], y).rss)


def test_blocks_of_different_scales_add_up():
    source = random.Random(1)
    x = [[source.random(), source.randrange(9)] for _ in range(1200)]
    x[700][0], x[1100][1] = 1e-300, Fraction(1, 3)
    y, weights = [source.random() for _ in x], [1] * 600 + [0.3] * 600
    check(fit(x, y, weights=weights), Exact(x, y, weights))


@pytest.mark.parametrize("scale", [1, 10**9, 10**60])
def test_the_condition_number_of_two_columns_has_a_closed_form(scale):
    x = [scale + v for v in (0, 1, 3, 4, 9)]
    trace, determinant = 5 + dot(x, x), 5 * dot(x, x) - sum(x) ** 2
    largest = (trace + root(trace**2 - 4 * determinant)) / 2
    assert fit(x, [1, 0, 2, 5, 3]).condition_number == approx(
        float(largest / root(determinant)), rel=1e-8
    )


def test_the_condition_number_with_crowded_eigenvalues():
    """Differences along a path have the singular values 2 sin(kπ / 2(n + 1))."""
    n = 60
    rows = [[(i == j) - (i == j + 1) for j in range(n)] for i in range(n + 1)]
    angle = math.pi / (2 * n + 2)
    model = fit(rows, range(n + 1), intercept=False)
    assert model.condition_number == approx(math.sin(n * angle) / math.sin(angle), rel=1e-6)
