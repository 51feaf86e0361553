"""The studentized range, against what is known of it in closed form."""

import math

import pytest
from pytest import approx

from purelinreg import StudentT
from purelinreg.distributions.studentized_range import StudentizedRange, range_tail


@pytest.mark.parametrize("df", [1, 2, 7, 300, 10**7])
def test_the_range_of_two_is_root_two_times_t(df):
    for tail in (0.99, 0.3, 1e-4, 1e-12, 1e-60):
        q = math.sqrt(2) * StudentT(df).isf(tail / 2)
        assert StudentizedRange(2, df).sf(q) == approx(tail, rel=1e-11, abs=0)


@pytest.mark.parametrize(
    ("means", "expected"), [(3, 3 / math.pi**0.5), (4, 12 * math.atan(2**0.5) / math.pi**1.5)]
)
def test_the_tail_integrates_to_the_mean_range(means, expected):
    step = 1 / 64  # Simpson's rule, from a tail of 1 at 0
    inner = sum((4 if i % 2 else 2) * range_tail(i * step, means) for i in range(1, 1000))
    assert (1 + inner) * step / 3 == approx(expected, rel=1e-9)


@pytest.mark.parametrize("means", [3, 40, 1000])
def test_far_out_only_one_pair_at_a_time_is_so_far_apart(means):
    pairs = means * (means - 1) / 2
    assert range_tail(40, means) == approx(pairs * math.erfc(20), rel=1e-11, abs=0)


@pytest.mark.parametrize(("means", "df"), [(3, 1), (12, 9), (200, 5000)])
def test_the_quantile_undoes_the_tail(means, df):
    q = StudentizedRange(means, df)
    for tail in (0.9, 0.05, 1e-10):
        assert q.sf(q.isf(tail)) == approx(tail, rel=1e-11, abs=0)
    assert (q.sf(0), q.sf(math.inf), math.isnan(q.sf(math.nan))) == (1, 0, True)
