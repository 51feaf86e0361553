"""Theorems about the cumulative distribution of Student's t."""

import math

from hypothesis import strategies as st

from ..hints import Any
from .oracle import t_cdf
from .outcome import Outcome, Suspects, compare, floats
from .report import Report
from .search import check

TOLERANCE = 1e-5  # Simpson's rule or a series does better, with t and df in a table's range
HARD = [(-2.0, 10), (-30.0, 10), (-1000.0, 4), (-1e8, 2), (-2.0, 1000)]


def check_t_cdf(f: Any, *, hard: bool = False, seed: int = 0) -> Report:
    """Test `f(t, df)`, which gives P(T ≤ t) for whole degrees of freedom."""
    return check(f, THEOREMS, seed, hard, {f"t = {t:g}, df = {n}": (t, n) for t, n in HARD}, judge)


def judge(p: Any, t: float, df: int) -> Outcome:
    return compare("F(t)", floats([p], 1), [t_cdf(t, df)], TOLERANCE, suspects(t, df))


def suspects(t: float, df: int) -> Suspects:
    yield "That is P(T > t)." if t > 0 else "The sign of t is lost.", [t_cdf(-t, df)]
    yield "That is the normal distribution, not t.", [math.erfc(-t / math.sqrt(2)) / 2]
    for wrong in {df - 1, df + 1} - {0}:
        yield "df is off by one. Use it as it is given.", [t_cdf(t, wrong)]


positive = st.sampled_from([1.0, 2.0, 3.0, 0.5, 0.1, 1.5, 2.5, 4.0, 6.5, 10.0])
THEOREMS = [
    ("Half of the area lies below 0.",
     [st.tuples(st.just(0.0), st.integers(2, 5))], judge,
     "f(t, df) is all the area left of t: ½ + the area from 0. It is no p-value or density."),
    ("F(t) is ½ + t / (2 √(2 + t²)) if df is 2, and ½ + atan(t) / π if it is 1.",
     [st.tuples(positive, st.just(df)) for df in (2, 1)], judge,
     "The density is Γ((df+1)/2) / (√(df π) Γ(df/2)) (1 + t²/df)^(−(df+1)/2), with / and not //."),
    ("F(t) is the area under the density, which nears the normal only as df grows.",
     [st.tuples(positive, st.integers(*df)) for df in ((3, 9), (10, 60), (101, 120))], judge,
     "df = 1 and 2 are right. Does your series have the right terms, and the right number?"),
    ("The density is symmetric, so F(−t) = 1 − F(t).",
     [st.tuples(positive.map(lambda t: -t), st.integers(*df)) for df in ((1, 4), (5, 60))], judge,
     "Did the sign of t get lost, in abs(t) or t²? For t < 0, take 1 − F(−t)."),
]  # fmt: skip
