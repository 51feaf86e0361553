"""Exercise 4: Student's t. A solution, by a finite sum, is in purelinreg/textbook/student.py.

Once it passes, look at the digits kept far out in the tail. Where do they go?
"""

from purelinreg.testing import check_t_cdf


def t_cdf(t, df):
    """P(T ≤ t). t_cdf(1.0, 1) is 0.75."""
    # 1. The density is Γ((df+1)/2) / (√(df π) Γ(df/2)) × (1 + x²/df)^(−(df+1)/2). Γ is math.gamma.
    # 2. Integrate it from 0 to t by Simpson's rule. A hundred steps are enough.
    # 3. Add the half that lies below 0.
    raise NotImplementedError


def test_t_cdf():
    report = check_t_cdf(t_cdf)
    assert report.passed, str(report)


if __name__ == "__main__":
    print(check_t_cdf(t_cdf, hard=True))
