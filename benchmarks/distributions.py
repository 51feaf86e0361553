"""One call of each distribution method, beside scipy.stats: python benchmarks/distributions.py"""

from functools import partial

from scipy import stats
from timing import race

from purelinreg import ChiSquared, FisherF, Normal, StudentT

T_TAILS = [(5, 0.7), (5, 2.3), (12, 3), (26, 2), (26, 8), (100, 2.5), (5000, 2), (5000, 30)]
OTHERS = [  # ours, scipy's, degrees of freedom, an argument
    (StudentT, "t", (26,), 2),
    (FisherF, "f", (3, 26), 3),
    (FisherF, "f", (11, 1587), 2),
    (ChiSquared, "chi2", (2,), 5),
    (ChiSquared, "chi2", (100,), 120),
    (Normal, "norm", (), 2),
]


def compare(family, peer, dfs, method, argument):
    """Each call builds its distribution anew, as scipy's takes the degrees of freedom anew."""
    race(
        f"{family.__name__}({', '.join(map(str, dfs))}).{method}({argument})",
        f"scipy.stats.{peer}.{method}",
        lambda: getattr(family(*dfs), method)(argument),
        partial(getattr(getattr(stats, peer), method), argument, *dfs),
        rounds=3,
    )


def main():
    for df, t in T_TAILS:
        ours, peer = partial(StudentT(df).sf, t), partial(stats.t.sf, t, df)
        race(f"one t tail, df = {df}, t = {t}", "scipy.stats.t.sf", ours, peer, rounds=3)
    for family, peer, dfs, x in OTHERS:
        for method, argument in ("pdf", x), ("cdf", x), ("sf", x), ("ppf", 0.975), ("isf", 0.001):
            compare(family, peer, dfs, method, argument)


if __name__ == "__main__":
    main()
