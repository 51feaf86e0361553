"""The p-value of Student's t for whole degrees of freedom, by his own finite sum.

Put t = √df tan θ, and t's density becomes a constant times cos^(df−1) θ. Integrating by parts
lowers that power by two each time, so P(|T| ≤ t) is a sum of df // 2 terms:

    even df:            sin θ (1 + 1/2 cos²θ + 1·3/(2·4) cos⁴θ + ...)
    odd df:  2/π θ + 2/π sin θ cos θ (1 + 2/3 cos²θ + 2·4/(3·5) cos⁴θ + ...)

Continued for ever, either series adds up to 1. So the terms that are left out are P(|T| > t).
"""

from math import atan, pi, sin, sqrt

from ..arithmetic.runtime import hypot


def two_sided_p(t: float, df: int) -> float:
    """P(|T| > |t|). Floats keep about 12 digits of it at df = 100, and 8 at a million.

    >>> round(two_sided_p(2.228139, 10), 6)
    0.05
    """
    theta = atan(abs(t) / sqrt(df))
    sine, cosine = sin(theta), sqrt(df) / hypot(t, sqrt(df))  # cos(θ) loses its digits near π/2
    if df % 2:
        inside, term = 2 / pi * theta, 2 / pi * sine * cosine
    else:
        inside, term = 0.0, sine
    for k in range(1 + df % 2, df, 2):
        inside += term
        term *= cosine**2 * k / (k + 1)
    if inside < 0.99:
        return 1 - inside

    # Far out, 1 − inside would be mostly rounding error. Add up the remaining terms instead.
    total, factor, k = 0.0, 1.0, df + 1  # as multiples of the first of them
    while total + factor > total:
        total += factor
        factor *= cosine**2 * k / (k + 1)
        k += 2
    return term * total
