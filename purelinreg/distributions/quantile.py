"""Quantiles of F, and of a multiple of F or √F, by Newton's method inside a bracket.

The logarithm of a tail is a concave function of ln x: nearly straight where the tail is a power
of x, and nearly exponential where the tail is exp(−x). So each step fits an exponential to the
value, slope and curvature, which triples the correct digits. The start is Paulson's
"An approximate normalization of the analysis of variance distribution" (1942).
"""

from collections.abc import Callable
from math import exp, log, sqrt

from ..arithmetic import runtime
from ..arithmetic.runtime import INFINITY, NAN, log1p
from ..errors import PurelinregError
from .incomplete_beta import LogTails

MAX_STEPS = 200  # bisection alone needs about 65
Tails = Callable[[float], LogTails]


def quantile(log_tails: Tails, lower: float, upper: float, start: float) -> float:
    """The x ≥ 0 that has probability `lower` below it and `upper` above it.

    `log_tails(x)` gives the logs of both tails, the log of the density of ln x, and the
    slope of that in ln x. An x beyond the range of floats is 0 or infinity.
    """
    if not (lower > 0 and upper > 0):
        return 0.0 if lower == 0 else INFINITY if upper == 0 else NAN
    # Aim at the smaller tail: the other has lost digits.
    sign, target = (1.0, log(lower)) if lower < upper else (-1.0, log(upper))
    close = 0.5 ** (runtime.FLOAT_BITS / 3)
    low, high, x = 0.0, INFINITY, _in_range(start)
    for _ in range(MAX_STEPS):
        log_lower, log_upper, log_density, drift = log_tails(x)
        log_tail = log_lower if lower < upper else log_upper
        miss = log_tail - target
        step = newton_step(miss, sign, log_density - log_tail, drift)
        trial = x * exp(step)
        low, high = (x, high) if sign * miss < 0 else (low, x)
        if low == LARGEST or high == SMALLEST:
            return INFINITY if low == LARGEST else 0.0
        if trial == x or (abs(miss) < close and abs(step) < close):
            return trial
        x = _in_range(trial)
        if not low < x < high:
            x = sqrt(_in_range(low)) * sqrt(_in_range(high))
            if not low < x < high:  # no float is left between them
                return x
    raise PurelinregError(f"the quantile did not converge in {MAX_STEPS} steps")


def newton_step(miss: float, sign: float, log_slope: float, drift: float) -> float:
    """The change in ln x that cancels `miss`, or a leap in its direction if there is no slope."""
    # Far out, log_slope is a difference of huge logarithms, and only their rounding is left.
    if abs(miss) > 2 ** (runtime.FLOAT_BITS / 2 - 4) or not abs(log_slope) < LEAP:
        return LEAP if sign * miss < 0 else -LEAP
    slope = sign * exp(log_slope)
    step = -miss / slope
    bend = max(step * (drift - slope), -0.9)  # at −1, the fitted curve never reaches the target
    if 0 < abs(bend) < INFINITY:
        step *= log1p(bend) / bend
    return min(step, LEAP)


def approximate_f(a: float, b: float, lower: float, upper: float) -> float:
    """A start: with c = ∛F, (1 − 1/9b)c − (1 − 1/9a) is nearly normal, of variance c²/9b + 1/9a."""
    if not (lower > 0 and upper > 0):
        return 1.0
    root = sqrt(-2 * log(min(lower, upper)))
    # The normal quantile within 0.003, by a rational approximation.
    z = root - (2.30753 + 0.27061 * root) / (1 + (0.99229 + 0.04481 * root) * root)
    z = -z if lower < upper else z
    variance_a, variance_b = 1 / (9 * a), 1 / (9 * b)
    mean_a, mean_b = 1 - variance_a, 1 - variance_b
    leading = mean_b * mean_b - z * z * variance_b
    discriminant = variance_a * leading + variance_b * mean_a * mean_a
    if min(mean_a, mean_b, leading) > 0:
        cube_root = (mean_a * mean_b + z * sqrt(discriminant)) / leading
        if cube_root > 0:
            return cube_root**3
    return 1.0


def _in_range(x: float) -> float:
    return SMALLEST if x < SMALLEST else LARGEST if x > LARGEST else x


def _last_float(x: float, factor: float) -> float:
    while 0 < x * factor < INFINITY:
        x *= factor
    return x


# The range of this runtime's floats, and a step in ln x that `exp` can always take.
SMALLEST = _last_float(1.0, 0.5)
LARGEST = _last_float(1 - 0.5**runtime.FLOAT_BITS, 2.0)
LEAP = log(LARGEST) - 1
