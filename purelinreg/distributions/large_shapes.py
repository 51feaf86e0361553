"""Iₓ(a, b) near the peak when both shapes are large, where the fraction takes ever more terms.

Define w by ln K = ln K(peak) − w²/2, and let η = w / √(ab / (a + b)). The density of w is the
normal one times 1 + g₁η + g₂η² + ..., which can be integrated term by term.
This is Temme's uniform expansion.
"""

from math import erfc, exp, log, sqrt


def log_tail_near_peak(
    x: float, y: float, size: float, log_peak: float, fall: float, drift: float
) -> float:
    """ln of the tail away from the peak. For |w| < 3, the error is about 0.1 / size^2.5."""
    w = sqrt(2 * fall) if drift < 0 else -sqrt(2 * fall)
    skew, product = y - x, x * y  # of x and y at the peak
    integrals = (  # gₙ times the integral of wⁿ exp(−w²/2) from w to ∞, over exp(−w²/2)
        -skew / 3,
        (1 - product) / 12 * w,
        -skew * (2 + product) / 135 * (w * w + 2),
        (1 - product) ** 2 / 864 * (w * w + 3) * w,
    )
    unit = 1 / sqrt(size)
    series = sum(integral * unit**n for n, integral in enumerate(integrals))
    correction = exp(log_peak - fall) / size * series
    return log(erfc(sqrt(fall)) / 2 + (correction if drift < 0 else -correction))
