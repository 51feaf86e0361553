"""The distributions against mpmath, on random arguments beyond the reference file.

Run with `-s` to see the largest errors.
"""

import math
import random

import pytest

from purelinreg.distributions.chi_squared import ChiSquared
from purelinreg.distributions.fisher_f import FisherF
from purelinreg.distributions.normal import Normal
from purelinreg.distributions.student_t import StudentT

mp = pytest.importorskip("mpmath")

CASES = 150


def exact_f(df1, df2, f):
    """P(F ≤ f), P(F > f) and f times the density, by formulas that rely on spare digits."""
    a, b = mp.mpf(df1) / 2, mp.mpf(df2) / 2
    x, y = a * f / (a * f + b), b / (a * f + b)
    kernel = x**a * y**b / mp.beta(a, b)
    if min(a, b) > 1e4:
        spread = mp.sqrt(1 / a + 1 / b) * (1 if f > 1 else -1)

        def relative_kernel(deviations):
            with mp.workdps(90):
                s = deviations * spread
                return mp.exp(a * s - (a + b) * mp.log1p(x * mp.expm1(s)))

        with mp.workdps(22):
            area = mp.quad(relative_kernel, [0, 0.25, 1, 4, 12], method="gauss-legendre")
        tail, is_lower = kernel * abs(spread) * area, f <= 1
    else:
        is_lower = x < y
        first, z = (a, x) if is_lower else (b, y)
        series = mp.hyper([a + b, 1], [first + 1], z, maxterms=10**6, force_series=True)
        tail = kernel / first * series
    return (tail, 1 - tail, kernel) if is_lower else (1 - tail, tail, kernel)


def exact(distribution, x):
    """cdf, sf and pdf. With 1e60 degrees of freedom, a limit is reached to 40 digits."""
    x = mp.mpf(x)
    if isinstance(distribution, Normal):
        return mp.ncdf(x), mp.ncdf(-x), mp.npdf(x)
    if isinstance(distribution, StudentT):
        _, outside, kernel = exact_f(1, min(distribution.df, 1e60), x * x)
        upper = outside / 2 if x > 0 else 1 - outside / 2
        return 1 - upper, upper, kernel / abs(x)
    f = x / distribution.df if isinstance(distribution, ChiSquared) else x
    lower, upper, kernel = exact_f(min(distribution.df1, 1e60), min(distribution.df2, 1e60), f)
    return lower, upper, kernel / x


def random_df(rng):
    return rng.choice([rng.randint(1, 60), 10 ** rng.uniform(-3, 4), 10 ** rng.uniform(3, 18)])


def random_probability(rng):
    exponent = rng.choice([2, 10, 300])
    near_median = 0.5 - 10 ** rng.uniform(-15, -1)
    return rng.choice([rng.random(), near_median] + [10 ** -rng.uniform(0, exponent)] * 3)


FAMILIES = {
    "t": lambda rng: StudentT(rng.choice([random_df(rng)] * 20 + [math.inf])),
    "F": lambda rng: FisherF(*rng.sample([random_df(rng) for _ in range(9)] + [math.inf], 2)),
    "chi-squared": lambda rng: ChiSquared(random_df(rng)),
    "normal": lambda rng: Normal(),
}


def errors(distribution, method, probability):
    """Relative errors at one quantile, as (kind, error, tolerance)."""
    x = getattr(distribution, method)(probability)
    if not 1e-300 < abs(x) < math.inf:
        return
    with mp.workdps(130 - int(math.log10(probability))):
        lower, upper, density = exact(distribution, x)
        reached = lower if method == "ppf" else upper
        yield "quantile", abs((reached - probability) / (x * density)), 1e-12
        if 1e-300 < density < 1e300:
            yield "density", abs(distribution.pdf(x) / density - 1), 1e-12
        for actual, expected in (distribution.cdf(x), lower), (distribution.sf(x), upper):
            kind, tolerance = ("p ≥ 1e-10", 1e-13) if expected >= 1e-10 else ("p < 1e-10", 1e-12)
            yield kind, abs(actual / expected - 1), tolerance


@pytest.mark.parametrize("family", FAMILIES)
def test_random_arguments_agree_with_mpmath(family):
    rng, worst = random.Random(family), {}
    for _ in range(CASES):
        case = FAMILIES[family](rng), rng.choice(["ppf", "isf"]), random_probability(rng)
        for kind, error, tolerance in errors(*case):
            assert error <= tolerance, (kind, case)
            worst[kind] = max(worst.get(kind, 0), float(error))
    assert len(worst) == 4
    print(family, {kind: f"{error:.1e}" for kind, error in sorted(worst.items())})
