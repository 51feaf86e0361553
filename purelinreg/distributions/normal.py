"""The standard normal distribution, which is Student's t with a variance that is known exactly.

P(Z > z) = erfc(z / √2) / 2.
"""

from math import erf, erfc, exp, log, pi, sqrt

from ..arithmetic.runtime import INFINITY
from ..hints import Number
from .arguments import to_float
from .incomplete_beta import LogTails
from .student_t import StudentT


class Normal(StudentT):
    """The normal distribution with mean 0 and variance 1.

    >>> round(Normal().cdf(1), 6)
    0.841345
    >>> round(Normal().ppf(0.975), 6)
    1.959964
    """

    def __init__(self) -> None:
        super().__init__(INFINITY)

    def __repr__(self) -> str:
        return "Normal()"

    def pdf(self, x: Number) -> float:
        """The density at x."""
        x = to_float(x)
        return exp(-x * x / 2) / sqrt(2 * pi)

    def sf(self, x: Number) -> float:
        """The probability of more than x, with the digits that 1 − cdf(x) would lose."""
        return erfc(to_float(x) / sqrt(2)) / 2

    def _log_tails(self, t: float) -> LogTails:
        if not 1e-30 < t < 10:  # a tail could underflow before its logarithm is taken
            return super()._log_tails(t)
        log_density = log(t * sqrt(2 / pi)) - t * t / 2
        return log(erf(t / sqrt(2))), log(erfc(t / sqrt(2))), log_density, 1 - t * t
