"""Closed forms and identities. The F tests reach every method of the incomplete beta function."""

import math
from fractions import Fraction

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from purelinreg import ChiSquared, FisherF, Normal, StudentT


def close(expected, tolerance=1e-12):
    return pytest.approx(expected, rel=tolerance, abs=1e-305)


def probability(expected):
    return close(expected, 1e-13 if expected >= 1e-10 else 1e-12)


@given(st.floats(allow_nan=False))
@example(1e200)
def test_t_with_one_df_is_cauchy(t):
    assert StudentT(1).sf(t) == probability(math.atan2(1, t) / math.pi)
    assert StudentT(1).pdf(t) == close(1 / (math.pi * (1 + t * t)))


@given(st.floats(0, 1e150))
def test_t_with_two_df_is_algebraic(t):
    root = math.sqrt(2 + t * t)
    assert StudentT(2).sf(t) == probability(1 / (root * (root + t)))


@given(st.floats(1e-300, 1, exclude_max=True))
@example(0.5 + 2**-53)
@example(0.5 - 2**-54)
def test_quantile_of_t_with_two_df_is_algebraic(p):
    assert StudentT(2).ppf(p) == close((2 * p - 1) / math.sqrt(2 * p * (1 - p)))


@given(st.integers(1, 40), st.floats(0.001, 0.999))
@example(10, 0.7)
@example(10, 0.9)
def test_t_with_even_df_is_a_finite_series(half_df, sine):
    """Abramowitz and Stegun 26.7.4, where tan θ = t / √df."""
    cosine_squared = 1 - Fraction(sine) ** 2
    terms = (math.comb(2 * k, k) * (cosine_squared / 4) ** k for k in range(half_df))
    t = sine * math.sqrt(2 * half_df / cosine_squared)
    assert StudentT(2 * half_df).sf(t) == probability(float((1 - Fraction(sine) * sum(terms)) / 2))


@given(st.floats(-3, 19), st.floats(-3, 1.6))
def test_f_with_one_numerator_df_is_t_squared(log_df, log_t):
    """For large df, this also shows that `nearly_normal_tails` equals the plain definition."""
    df, t = 10**log_df, 10**log_t
    assert 2 * StudentT(df).sf(t) == probability(FisherF(1, df).sf(t * t))
    assert StudentT(df).pdf(t) == close(t * FisherF(1, df).pdf(t * t))


@given(st.floats(1e-3, 1), st.floats(20, 300))
@example(1e-3, 300)
def test_t_tail_is_a_power_law(df, log_t):
    t = 10**log_t
    constant = math.gamma(df / 2 + 0.5) / math.gamma(df / 2 + 1) / math.sqrt(math.pi) / 2
    assert StudentT(df).sf(t) == probability(constant * (math.sqrt(df) / t) ** df)


@given(st.floats(1e-3), st.floats(allow_nan=False))
def test_t_is_symmetric(df, t):
    assert StudentT(df).cdf(t) + StudentT(df).cdf(-t) == close(1, 1e-15)
    assert StudentT(df).pdf(t) == StudentT(df).pdf(-t)


@given(st.floats(1e22), st.floats(-37, 37))
@example(math.inf, 3)
def test_t_tends_to_the_normal(df, t):
    assert StudentT(df).sf(t) == probability(Normal().sf(t))
    assert StudentT(df).pdf(t) == close(Normal().pdf(t))


@given(st.floats(-3, 18), st.floats(-20, 20))
@example(-3, 0)
def test_f_with_two_df_is_a_power(log_df, log_f):
    df, f = 10**log_df, 10**log_f
    exponent = -df / 2 * math.log1p(2 * f / df)
    assert FisherF(2, df).sf(f) == probability(math.exp(exponent))
    assert FisherF(2, df).cdf(f) == probability(-math.expm1(exponent))
    assert FisherF(2, df).pdf(f) == close(math.exp(exponent) / (1 + 2 * f / df))


@given(st.integers(1, 300), st.integers(1, 300), st.integers(1, 4096))
@example(250, 300, 256)
def test_f_with_even_df_is_a_binomial_tail(a, b, f_in_256ths):
    hit, miss, n = a * f_in_256ths, b * 256, a + b - 1
    below = sum(math.comb(n, k) * hit**k * miss ** (n - k) for k in range(a))
    total = (hit + miss) ** n
    assert FisherF(2 * a, 2 * b).sf(f_in_256ths / 256) == probability(below / total)
    assert FisherF(2 * a, 2 * b).cdf(f_in_256ths / 256) == probability((total - below) / total)


@given(st.floats(1e-3), st.floats(1e-3, 1e300), st.integers(-1000, 1000))
def test_reciprocal_of_f_swaps_the_df(df1, df2, exponent):
    assert FisherF(df1, df2).cdf(2.0**exponent) == probability(FisherF(df2, df1).sf(2.0**-exponent))


@given(st.floats(-3, 300))
def test_f_with_equal_df_has_median_one(log_df):
    assert FisherF(10**log_df, 10**log_df).cdf(1) == probability(0.5)


@given(st.floats(0, 1400))
def test_chi_squared_with_one_df_is_a_squared_normal(x):
    assert ChiSquared(1).sf(x) == probability(math.erfc(math.sqrt(x / 2)))
    assert ChiSquared(1).cdf(x) == probability(math.erf(math.sqrt(x) / math.sqrt(2)))


@given(st.integers(1, 250), st.integers(1, 700))
def test_chi_squared_with_even_df_is_a_poisson_tail(count, mean):
    series = sum(Fraction(mean**k, math.factorial(k)) for k in range(count))
    assert ChiSquared(2 * count).sf(2 * mean) == probability(float(series) * math.exp(-mean))


@given(st.floats(1e-3, 1e15), st.floats(-4, 4))
@example(416127, 2.7)  # df and df + 2 lie on either side of the change to Temme's expansion
def test_chi_squared_tails_differ_by_the_density(df, deviations):
    x = abs(df + deviations * math.sqrt(2 * df))
    wider = ChiSquared(df + 2)
    assume(wider.df - 2 == df)
    assert wider.sf(x) == probability(ChiSquared(df).sf(x) + 2 * wider.pdf(x))


@given(st.floats(-1, 7), st.floats(-1, 7), st.floats(0.001, 0.999))
def test_density_is_the_derivative_of_the_cdf(log_df1, log_df2, p):
    df1, df2 = 10**log_df1, 10**log_df2
    for distribution in StudentT(df1), FisherF(df1, df2), ChiSquared(df1), Normal():
        x = distribution.ppf(p)
        step = 1e-8 / distribution.pdf(x)
        rise = distribution.cdf(x + step) - distribution.cdf(x - step)
        assert rise == close(2e-8, 1e-5)


@given(st.floats(-3, 40), st.floats(-3, 40), st.floats(-300, -0.31))
def test_quantile_and_cdf_invert_each_other(log_df1, log_df2, log_p):
    df1, df2, p = 10**log_df1, 10**log_df2, 10**log_p
    for distribution in StudentT(df1), FisherF(df1, df2), ChiSquared(df1), Normal():
        for tail, x in (
            (distribution.cdf, distribution.ppf(p)),
            (distribution.sf, distribution.isf(p)),
        ):
            if math.isinf(x):
                neighbours = [x, math.copysign(1e308, x)]
            else:
                neighbours = [x * (1 - 1e-12) - 1e-322, x * (1 + 1e-12) + 1e-322]
            least, most = sorted(map(tail, neighbours))
            assert least * (1 - 1e-12) <= p <= most * (1 + 1e-12), distribution


@pytest.mark.parametrize("t", [1e-200, 0.3, 1.0, 1.999])
def test_students_finite_sum_is_the_incomplete_beta_function(t):
    for df in range(1, 20):
        assert 2 * StudentT(df).sf(t) == pytest.approx(FisherF(1, df).sf(t * t), rel=1e-13, abs=0)
