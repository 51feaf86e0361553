"""The F distribution: the ratio of two independent mean squares.

P(F ≤ f) = Iₓ(df₁/2, df₂/2) at x = df₁f / (df₁f + df₂). Source: Abramowitz and Stegun, 26.6.2.
"""

from math import exp, isnan, log

from ..arithmetic.runtime import INFINITY, NAN
from ..errors import PurelinregError
from ..hints import Number
from .arguments import to_df, to_float, to_tails
from .incomplete_beta import IncompleteBeta, LogTails


class FisherF:
    """F with `df1` degrees of freedom in the numerator and `df2` in the denominator.

    >>> round(FisherF(2, 4).sf(6), 12)
    0.0625
    >>> round(FisherF(3, 10).ppf(0.95), 4)
    3.7083
    """

    _scale = 1.0  # the variable is this multiple of F

    def __init__(self, df1: Number, df2: Number) -> None:
        self.df1, self.df2 = to_df(df1), to_df(df2)
        if self.df1 == self.df2 == INFINITY:
            raise PurelinregError("only one of the two degrees of freedom may be infinite")
        self._beta = IncompleteBeta(self.df1 / 2, self.df2 / 2)

    def __repr__(self) -> str:
        return f"FisherF({self.df1}, {self.df2})"

    def pdf(self, x: Number) -> float:
        """The density at x."""
        x, beta = to_float(x), self._beta
        if x == 0 and beta.a <= 1:  # the density starts like xᵃ⁻¹
            return 1 / self._scale if beta.a == 1 else INFINITY
        if not x > 0:
            return NAN if isnan(x) else 0.0
        fall, _ = beta.fall_and_drift(x, self._scale)
        root = exp((beta.log_peak - fall - log(x)) / 2)  # `exp` raises where a product gives inf
        return root * root

    def cdf(self, x: Number) -> float:
        """The probability of x or less."""
        x = to_float(x)
        return NAN if isnan(x) else exp(self._log_tails(x)[0])

    def sf(self, x: Number) -> float:
        """The probability of more than x, with the digits that 1 − cdf(x) would lose."""
        x = to_float(x)
        return NAN if isnan(x) else exp(self._log_tails(x)[1])

    def ppf(self, probability: Number) -> float:
        """The x at which `cdf` is this probability."""
        lower, upper, _ = to_tails(probability)
        return self._quantile(lower, upper)

    def isf(self, probability: Number) -> float:
        """The x at which `sf` is this probability."""
        upper, lower, _ = to_tails(probability)
        return self._quantile(lower, upper)

    def _log_tails(self, x: float) -> LogTails:
        return self._beta.log_tails(x, self._scale)

    def _quantile(self, lower: float, upper: float) -> float:
        from .quantile import approximate_f, quantile

        start = self._scale * approximate_f(self._beta.a, self._beta.b, lower, upper)
        return quantile(self._log_tails, lower, upper, start)
