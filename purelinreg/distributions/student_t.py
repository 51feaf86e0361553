"""Student's t distribution: a standard normal over the root of an independent mean square.

T is symmetric and T² is F(1, df), so P(T > t) = P(F > t²) / 2 for t ≥ 0.
Two short cuts serve the everyday cases, in a fifth to a half of the time.
"""

from math import atan, erfc, exp, isnan, log, pi, sqrt

from ..arithmetic import runtime
from ..arithmetic.runtime import NAN, log1p
from ..hints import Number
from .arguments import to_df, to_float, to_tails
from .incomplete_beta import IncompleteBeta, LogTails

# c₁, c₂, ... in √((s/2) / sinh(s/2)) = 1 + c₁s² + c₂s⁴ + ...
SINH_SERIES = (
    -1 / 48,
    1 / 2560,
    -61 / 7741440,
    1.696766579172e-07,
    -3.8050641917e-09,
    8.748377596e-11,
    -2.04452336e-12,
    4.833352e-14,
    -1.15243e-15,
    2.766e-17,
)


class StudentT:
    """t with `df` degrees of freedom: any positive number, or infinity.

    >>> round(2 * StudentT(4).sf(5.5345), 5)  # a two-sided p-value
    0.00521
    >>> round(StudentT(10).ppf(0.975), 4)
    2.2281
    """

    def __init__(self, df: Number) -> None:
        self.df = to_df(df)
        self._beta = IncompleteBeta(0.5, self.df / 2)

    def __repr__(self) -> str:
        return f"StudentT({self.df})"

    def pdf(self, x: Number) -> float:
        """The density at x."""
        # The density is K / t, which is 0/0 at the centre, but flat to the last bit around it.
        t = max(abs(to_float(x)), sqrt(min(self.df, 1) * 0.5**runtime.FLOAT_BITS))
        if isnan(t):
            return NAN
        fall, _ = self._beta.fall_and_drift(t, 1 / t)
        return exp(self._beta.log_peak - fall - log(t))

    def cdf(self, x: Number) -> float:
        """The probability of x or less."""
        return self.sf(-to_float(x))

    def sf(self, x: Number) -> float:
        """The probability of more than x, with the digits that 1 − cdf(x) would lose."""
        x = to_float(x)
        t, df = abs(x), self.df
        if 20 <= df < 1e18 and 1e-4 < t * t < df:
            outside = nearly_normal_tails(t, df, self._beta.log_peak)
        elif df < 20 and t < 2 and not df % 1:  # further out, the subtraction would lose digits
            outside = 1 - whole_df_centre(t, int(df))
        elif t > 0:
            outside = exp(self._beta.log_tails(t, 1 / t)[1])
        else:
            outside = 1.0 if t == 0 else NAN
        return outside / 2 if x > 0 else 1 - outside / 2

    def ppf(self, probability: Number) -> float:
        """The x at which `cdf` is this probability."""
        return 0.0 - self.isf(probability)  # a bare minus would make the median −0.0

    def isf(self, probability: Number) -> float:
        """The x at which `sf` is this probability."""
        from .quantile import approximate_f, quantile

        upper, lower, difference = to_tails(probability)
        outside = 2 * min(upper, lower)
        start = sqrt(approximate_f(0.5, self.df / 2, abs(difference), outside))
        t = quantile(self._log_tails, abs(difference), outside, start)
        return -t if difference < 0 else t

    def _log_tails(self, t: float) -> LogTails:
        """Those of |T|. Slopes in ln t are twice those in ln t²."""
        log_inside, log_outside, log_kernel, drift = self._beta.log_tails(t, 1 / t)
        return log_inside, log_outside, log_kernel + log(2), 2 * drift


def whole_df_centre(t: float, df: int) -> float:
    """P(|T| ≤ t) by the finite sum that `textbook/student.py` explains, from its last term."""
    sine = t / sqrt(df + t * t)
    square, total = t * t / (df + t * t), 0.0  # sin²θ: cos²θ, next to 1, would round more coarsely
    for k in range(df - 1, 0, -2):
        total = 1.0 + (total - total * square) * k / (k + 1)
    if df % 2:
        return 2 / pi * (atan(t / sqrt(df)) + sine * sqrt(1.0 - square) * total)
    return sine * total


def nearly_normal_tails(t: float, df: float, log_peak: float) -> float:
    """P(|T| > t) for df ≥ 20 and t² < df: a few terms, where the fraction takes dozens.

    With s = ln(1 + t²/df) and rate = df/2 − ¼, the density of s is a constant times
    exp(−rate × s) / √s × (1 + c₁s² + ...). Its terms integrate to incomplete gamma functions
    Γ(½ + 2k, rate × s): the first is the normal tail, and each gives the next by parts.
    This is DiDonato and Morris's expansion for one large shape.
    """
    rate = df / 2.0 - 0.25
    s = log1p(t * t / df)
    z = rate * s
    total = integral = sqrt(pi) * erfc(sqrt(z))
    boundary, order = sqrt(z) * exp(-z), 0.5
    tolerance = total * 0.5**runtime.FLOAT_BITS
    for coefficient in SINH_SERIES:
        integral = (order * (order + 1.0) * integral + (z + order + 1.0) * boundary) / (rate * rate)
        term = coefficient * integral
        total += term
        if abs(term) <= tolerance:
            break
        boundary *= s * s
        order += 2.0
    return total * exp(log_peak + df / 2.0 * log1p(1.0 / df)) * sqrt((df + 1.0) / rate)
