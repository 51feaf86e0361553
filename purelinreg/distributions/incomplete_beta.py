"""The incomplete beta function Iₓ(a, b), the integral of xᵃ⁻¹ yᵇ⁻¹ / B(a, b), where y = 1 − x.

At x = af / (af + b) it is P(F ≤ f) for 2a and 2b degrees of freedom, and at b = ∞ it is the
incomplete gamma function P(a, af). Two quantities run through the code:

    kernel  K = xᵃ yᵇ / B(a, b)    the density of ln F
    drift   λ = ay − bx            the slope of ln K in ln f: positive below f = 1, negative above

A tail is K times a power series, or K over a continued fraction. Source: DiDonato and Morris,
"Significant digit computation of the incomplete beta function ratios", ACM TOMS 18 (1992).
"""

from math import expm1, log, pi, sqrt

from ..arithmetic import runtime
from ..arithmetic.runtime import INFINITY
from ..errors import PurelinregError
from .stirling import deviance, log_ratio, stirling_remainder

LogTails = tuple[float, float, float, float]

LONG_SERIES = 200  # from this a on, the series' 9√a terms cost more than the fraction
MAX_TERMS = 10_000  # the slowest fraction takes about 600


class IncompleteBeta:
    """What depends on the shapes a and b alone. One of them may be infinite.

    The methods take f as `top / bottom`: forming t² could overflow, and rounding χ²/df would
    blur its distance from 1. They answer in logarithms, which do not underflow.
    """

    def __init__(self, a: float, b: float) -> None:
        self.a, self.b = a, b
        self.x_peak, self.y_peak = 1 / (1 + b / a), 1 / (1 + a / b)  # x and y at f = 1
        self.size = a * self.y_peak if a < b else b * self.x_peak  # ab / (a + b)
        remainder = stirling_remainder(a + b) - stirling_remainder(a) - stirling_remainder(b)
        self.log_peak = log(sqrt(self.size) / sqrt(2 * pi)) + remainder  # ln K at f = 1

    def log_tails(self, top: float, bottom: float) -> LogTails:
        """ln P(F ≤ f), ln P(F > f), ln K and λ."""
        tolerance = 0.5**runtime.FLOAT_BITS
        fall, drift = self.fall_and_drift(top, bottom)
        log_kernel = self.log_peak - fall
        a, b, size = self.a, self.b, self.size
        if fall == INFINITY:
            log_tail, is_lower = -INFINITY, drift > 0
        elif size > 2 ** (runtime.FLOAT_BITS / 3) and fall < 4:
            from .large_shapes import log_tail_near_peak

            peak = self.x_peak, self.y_peak, size, self.log_peak
            log_tail, is_lower = log_tail_near_peak(*peak, fall, drift), drift >= 0
        else:
            blend = self.x_peak * top + self.y_peak * bottom
            x, y = self.x_peak * top / blend, self.y_peak * bottom / blend  # 1 − x would cancel
            is_lower, lean = x <= y, drift
            if not is_lower:  # Iₓ(a, b) = 1 − Iᵧ(b, a), so x ≤ ½ is all that is needed
                a, b, x, y, top, bottom, lean = b, a, y, x, bottom, top, -drift
            bx, ay = size * (top / blend), size * (bottom / blend)
            if lean < (-1 - sqrt(size) if a < LONG_SERIES else 0):
                # The other tail is the small one, and subtracting from 1 would lose it.
                log_tail = log_kernel - log(continued_fraction(b, y, x, ay, -lean, tolerance))
                is_lower = not is_lower
            elif a >= LONG_SERIES:
                log_tail = log_kernel - log(continued_fraction(a, x, y, bx, lean, tolerance))
            elif a >= 0.25:
                log_tail = log_kernel + log(power_series(a, x, bx, tolerance) / a)
            else:
                from .small_shape import log_lower_tail

                log_tail = log_lower_tail(a, b, x, log(size) + log_ratio(top, blend))
        log_rest = log(-expm1(log_tail)) if log_tail < 0 else -INFINITY
        if is_lower:
            return log_tail, log_rest, log_kernel, drift
        return log_rest, log_tail, log_kernel, drift

    def fall_and_drift(self, top: float, bottom: float) -> tuple[float, float]:
        """How far ln K lies below its peak, and λ."""
        if top <= 0 or bottom == INFINITY:
            return INFINITY, self.a
        if top == INFINITY:
            return INFINITY, -self.b
        blend = self.x_peak * top + self.y_peak * bottom
        drift = self.size * ((bottom - top) / blend)  # ay − bx would cancel near the peak
        if abs(drift) == INFINITY:
            return INFINITY, drift
        return deviance(self.a, -drift, top, blend) + deviance(self.b, drift, bottom, blend), drift


def power_series(a: float, x: float, bx: float, tolerance: float) -> float:
    """a Iₓ(a, b) / K = 1 + (a + b)/(a + 1) x + (a + b)(a + b + 1)/((a + 1)(a + 2)) x² + ..."""
    total = term = 1.0
    while term > tolerance:  # the ratio of the terms tends to x ≤ ½
        term *= (bx + a * x) / (a + 1.0)
        a += 1.0
        total += term
    return total


def continued_fraction(
    a: float, x: float, y: float, bx: float, drift: float, tolerance: float
) -> float:
    """K / Iₓ(a, b) = β₀ + α₁/(β₁ + α₂/(β₂ + ...)) for λ ≥ 0, by Lentz's method.

    The textbook fraction forms λ by subtraction, and loses a digit for each digit of a + b. This
    one is given λ. It has b only in bx, and a only in denominators, so either may be infinite.
    """
    tolerance *= 4  # rounding alone can keep `change` this far from 1
    n, rising, growth = 0.0, drift + 1.0, y + 1.0
    divisor = a + 1.0
    value = rising - rising / divisor
    # From one convergent to the next, the factors by which numerator and denominator grow.
    numerator, denominator = value, INFINITY
    for _ in range(MAX_TERMS):
        n += 1.0
        bx -= x  # (b − n)x
        rising += growth  # λ + 1 + n(1 + y)
        share = bx / divisor
        alpha = (n - n * n / divisor) * (x + share) * bx
        divisor += 2.0  # a + 2n + 1
        beta = n + n * share + rising - rising / divisor * (n + 1.0)
        numerator = beta + alpha / numerator
        denominator = beta + alpha / denominator
        change = numerator / denominator
        value *= change
        if -tolerance < change - 1.0 < tolerance:
            return value
    raise PurelinregError(f"the incomplete beta function did not converge in {MAX_TERMS} terms")
