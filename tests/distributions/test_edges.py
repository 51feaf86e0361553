"""The ends of each range, other number types, bad input, and how much work a call takes."""

import itertools
import math
import sys
from decimal import Decimal
from fractions import Fraction

import pytest

from purelinreg import ChiSquared, FisherF, Normal, PurelinregError, StudentT
from purelinreg.distributions import incomplete_beta, quantile

inf = math.inf
SYMMETRIC = [StudentT(0.01), StudentT(3), StudentT(50), StudentT(inf), Normal()]
POSITIVE = [FisherF(3, 7), FisherF(inf, 7), FisherF(3, inf), ChiSquared(4)]
METHODS = ["pdf", "cdf", "sf", "ppf", "isf"]
every_distribution = pytest.mark.parametrize("distribution", SYMMETRIC + POSITIVE, ids=repr)


@every_distribution
def test_infinite_arguments_and_certain_probabilities(distribution):
    for huge in inf, 10**400:
        assert [distribution.pdf(huge), distribution.cdf(huge), distribution.sf(huge)] == [0, 1, 0]
        assert [distribution.pdf(-huge), distribution.cdf(-huge), distribution.sf(-huge)] == [
            0,
            0,
            1,
        ]
    assert distribution.ppf(1) == distribution.isf(0) == inf
    assert distribution.ppf(0) == distribution.isf(1) == (0 if distribution in POSITIVE else -inf)


@pytest.mark.parametrize("distribution", SYMMETRIC, ids=repr)
def test_the_centre_is_exact(distribution):
    assert distribution.cdf(0) == distribution.sf(0) == distribution.sf(5e-324) == 0.5
    assert repr(distribution.ppf(0.5)) == repr(distribution.isf(0.5)) == "0.0"


def test_density_at_zero():
    assert [ChiSquared(df).pdf(0) for df in (1.9, 2, 2.1)] == [inf, 0.5, 0]
    assert [FisherF(df, 5).pdf(0) for df in (1.9, 2, 2.1)] == [inf, 1, 0]
    assert ChiSquared(1).pdf(-1) == ChiSquared(1).cdf(0) == 0
    assert ChiSquared(1e-3).pdf(5e-324) == inf


@every_distribution
def test_nan_gives_nan(distribution):
    for method, nan in itertools.product(METHODS, [math.nan, Decimal("nan")]):
        assert math.isnan(getattr(distribution, method)(nan))


@pytest.mark.parametrize("kind", [Fraction, Decimal])
def test_exact_number_types(kind):
    for method in METHODS:
        for family, dfs in (StudentT, [2.5]), (FisherF, [3, 4.5]), (ChiSquared, [7]), (Normal, []):
            exact = getattr(family(*map(kind, dfs)), method)(kind("0.375"))
            assert exact == getattr(family(*dfs), method)(0.375)
    tiny = kind("1e-20")
    assert ChiSquared(2).ppf(1 - tiny) == pytest.approx(40 * math.log(10), rel=1e-13)
    assert StudentT(1).ppf(kind("0.5") + tiny) * 1e20 == pytest.approx(math.pi, rel=1e-13)


@pytest.mark.parametrize("df", [0, -1, -inf, math.nan, 5e-324])
def test_df_must_be_positive(df):
    for build in StudentT, ChiSquared, lambda df: FisherF(df, 1), lambda df: FisherF(1, df):
        with pytest.raises(PurelinregError, match="degrees of freedom must be positive"):
            build(df)


def test_infinite_df_without_a_limit():
    with pytest.raises(PurelinregError, match="must be finite"):
        ChiSquared(inf)
    with pytest.raises(PurelinregError, match="only one"):
        FisherF(inf, inf)


@every_distribution
def test_bad_arguments(distribution):
    for p in -1e-300, 1.5, inf, 1 + Fraction(1, 10**30):
        for method in distribution.ppf, distribution.isf:
            with pytest.raises(PurelinregError, match="between 0 and 1"):
                method(p)
    for method, value in itertools.product(METHODS, ["0.5", None, [0.5], 1j]):
        with pytest.raises(PurelinregError, match="is not a number"):
            getattr(distribution, method)(value)


def test_repr():
    shown = [StudentT(3), FisherF(1, 2.5), ChiSquared(4), Normal()]
    assert repr(shown) == "[StudentT(3.0), FisherF(1.0, 2.5), ChiSquared(4.0), Normal()]"


def test_quantiles_at_the_ends_of_the_float_range():
    assert StudentT(1).isf(2e-309) == pytest.approx(1 / math.pi / 2e-309, rel=1e-12)
    assert StudentT(1).isf(1e-309) == inf
    assert ChiSquared(2).ppf(1e-320) == 2 * 1e-320
    assert ChiSquared(1).ppf(1e-200) == 0
    assert math.nextafter(quantile.SMALLEST, 0) == 1 / math.nextafter(quantile.LARGEST, inf) == 0


def test_iteration_caps_raise(monkeypatch):
    monkeypatch.setattr(quantile, "MAX_STEPS", 1)
    with pytest.raises(PurelinregError, match="quantile did not converge"):
        StudentT(5).ppf(1e-9)
    monkeypatch.setattr(incomplete_beta, "MAX_TERMS", 1)
    with pytest.raises(PurelinregError, match="beta function did not converge"):
        ChiSquared(5).sf(20)


@pytest.mark.parametrize("p", [0.001, 0.025, 0.3, 0.5, 0.9, 0.975])
def test_everyday_quantiles_take_two_steps(monkeypatch, p):
    monkeypatch.setattr(quantile, "MAX_STEPS", 2)
    for distribution in FisherF(20, 50), FisherF(500, 30), ChiSquared(30), ChiSquared(1e7):
        assert distribution.cdf(distribution.ppf(p)) == pytest.approx(p, rel=1e-10)
    monkeypatch.setattr(quantile, "MAX_STEPS", 3)
    for distribution in StudentT(10), StudentT(1000), Normal():
        assert distribution.cdf(distribution.ppf(p)) == pytest.approx(p, rel=1e-10)


def test_extreme_input_stays_far_from_the_caps(monkeypatch):
    monkeypatch.setattr(quantile, "MAX_STEPS", 20)
    monkeypatch.setattr(incomplete_beta, "MAX_TERMS", 800)
    dfs = [1e-300, 1e-3, 1, 30, 4e5, 1e15, 1e33, 1e308]
    distributions = [family(df) for family in (StudentT, ChiSquared) for df in dfs]
    distributions += [FisherF(*pair) for pair in itertools.product(dfs + [inf], dfs)]
    for distribution in distributions:
        for x in 5e-324, 1e-200, 1, 1e200, sys.float_info.max:
            assert distribution.pdf(x) >= 0
            assert distribution.cdf(x) + distribution.sf(x) == pytest.approx(1, rel=1e-15)
        for p in 5e-324, 1e-100, 0.1:
            assert distribution.ppf(p) <= distribution.isf(p)


@pytest.mark.parametrize("root", [1e-200, 0.3, 7.0, 1e200])
def test_bisection_finds_a_quantile_without_a_slope(root):
    def jump(x):
        return (-inf, 0.0, -inf, 0.0) if x < root else (0.0, -inf, -inf, 0.0)

    for lower in 0.25, 0.75:
        assert quantile.quantile(jump, lower, 1 - lower, 1.0) / root == pytest.approx(1, rel=1e-15)
