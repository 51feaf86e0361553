"""Parts whose mistakes would cost only time, or the last digit or two."""

import math
from decimal import Decimal
from fractions import Fraction

import pytest

from purelinreg import Normal, StudentT
from purelinreg.distributions.incomplete_beta import IncompleteBeta
from purelinreg.distributions.large_shapes import log_tail_near_peak
from purelinreg.distributions.quantile import approximate_f, newton_step
from purelinreg.distributions.stirling import STIRLING_SERIES, stirling_remainder

PI = Decimal("3.14159265358979323846264338328")


@pytest.mark.parametrize("n", [1, 2, 7, 9, 10, 11, 100])
def test_stirlings_formula_for_factorials(n):
    exact = (Decimal(math.factorial(n)) / n**n / (2 * PI * n).sqrt()).ln() + n
    assert abs(stirling_remainder(n) - float(exact)) < (4e-17 if n >= 10 else 1e-15)
    assert stirling_remainder(math.inf) == 0


def test_everyday_t_and_normal_avoid_the_general_method(monkeypatch):
    monkeypatch.delattr(IncompleteBeta, "log_tails")
    for df, t in (20, 0.1), (20, 4), (5000, 2), (1e9, 30):
        assert Normal().sf(t) < StudentT(df).sf(t) < 0.5
    assert Normal().ppf(0.975) == pytest.approx(1.959963984540054, rel=1e-14)


@pytest.mark.parametrize("p", [0.001, 0.2, 0.7, 0.99])
def test_paulsons_start_has_the_right_normal_deviate(p):
    a, b = 2, 3
    root = approximate_f(a, b, p, 1 - p) ** (1 / 3)
    z = ((1 - 1 / (9 * b)) * root - (1 - 1 / (9 * a))) / math.sqrt(root**2 / (9 * b) + 1 / (9 * a))
    assert z == pytest.approx(Normal().ppf(p), abs=0.003)


@pytest.mark.parametrize("sign", [1, -1])
def test_without_a_slope_the_step_leaps_towards_the_target(sign):
    for miss, log_slope in (-0.5, -math.inf), (0.5, math.nan), (-1e8, 20):
        assert -sign * math.copysign(1, miss) * newton_step(miss, sign, log_slope, 0) > 700


def test_one_step_solves_an_exponential_tail():
    """ln sf = −x has the slope −x in ln x, and the drift is 1 − x. From x = 2 to x = 5:"""
    assert 2 * math.exp(newton_step(3, -1, math.log(2), -1)) == pytest.approx(5, rel=1e-14)


def test_stirlings_coefficients_come_from_the_bernoulli_numbers():
    numbers = [Fraction(1)]
    for m in range(1, 2 * len(STIRLING_SERIES) + 1):
        numbers.append(-sum(math.comb(m + 1, k) * b for k, b in enumerate(numbers)) / (m + 1))
    exact = [float(numbers[m] / (m * (m - 1))) for m in range(2, len(numbers), 2)]
    assert list(STIRLING_SERIES) == exact


@pytest.mark.parametrize(("a", "b", "x"), [(300, 300, 0.46), (200, 500, 0.25), (200, 500, 0.32)])
def test_temmes_expansion_is_as_close_to_the_binomial_tail_as_it_says(a, b, x):
    n, share = a + b - 1, Fraction(str(x))
    lower = sum(math.comb(n, k) * share**k * (1 - share) ** (n - k) for k in range(a, n + 1))
    beta = IncompleteBeta(a, b)
    tail = math.exp(
        log_tail_near_peak(
            beta.x_peak,
            beta.y_peak,
            beta.size,
            beta.log_peak,
            *beta.fall_and_drift(b * x, a * (1 - x)),
        )
    )
    assert tail == pytest.approx(float(min(lower, 1 - lower)), rel=0.1 / beta.size**2.5)
