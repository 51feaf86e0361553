"""Powers and gamma functions, arranged so that their large parts cancel on paper.

    ln Γ(z) = (z − ½) ln z − z + ½ ln 2π + δ(z),    δ(z) ~ 1/(12z) − 1/(360z³) + ...

A difference of `lgamma` values loses a digit for each digit of z. The remainder δ is small, and
loses none. Source: Loader, "Fast and accurate computation of binomial probabilities" (2000).
"""

from math import exp, gamma, log, pi, sqrt

from ..arithmetic import runtime
from ..arithmetic.runtime import INFINITY

STIRLING_SERIES = (1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360, 1 / 156)
STIRLING_FROM = 10  # from here on, the first term left out is below 3e-17


def stirling_remainder(z: float) -> float:
    """δ(z), which falls to 0 as z grows."""
    if z == INFINITY:
        return 0.0
    if z < STIRLING_FROM:
        factorial = z * gamma(z) if z > 1 else gamma(z + 1)  # z + 1 rounds; Γ(z) can overflow
        return log(factorial * exp(z) / (z**z * sqrt(2 * pi * z)))
    total, square = 0.0, z * z
    for coefficient in reversed(STIRLING_SERIES):
        total = total / square + coefficient
    return total / z


def deviance(shape: float, excess: float, top: float, bottom: float) -> float:
    """shape × (r − 1 − ln r), where r = top / bottom = 1 + excess / shape.

    r comes in both forms, because the first is blurred near 1 and the second near 0.
    """
    if shape == INFINITY:
        return 0.0
    ratio = top / bottom
    if shape < 10 or not 1 / 3 < ratio < 3:
        return shape * (ratio - 1 - log_ratio(top, bottom))
    # r − 1 and ln r cancel, and a large shape would magnify what is lost. With
    # s = (r − 1)/(r + 1), ln r = 2(s + s³/3 + s⁵/5 + ...), whose first term cancels on paper.
    s = excess / shape / (2 + excess / shape)
    square = power = s * s
    total, odd = 0.0, 3.0
    tolerance = 0.5**runtime.FLOAT_BITS
    while power > tolerance * square:
        total += power / odd
        power *= square
        odd += 2.0
    return s * (excess - shape * total * 2)


def log_ratio(top: float, bottom: float) -> float:
    """ln(top / bottom), even where the quotient is out of the range of 32-bit floats."""
    ratio = top / bottom
    return log(ratio) if 1e-30 < ratio < 1e30 else log(top) - log(bottom)
