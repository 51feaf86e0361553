"""The shape of the residuals' distribution, and tests of whether it is normal."""

from __future__ import annotations

import math
from array import array

from ..arithmetic import runtime
from ..arithmetic.runtime import NAN, dot, fsum, mul, sub
from ..engine.derived.residuals import Residuals
from .results import TestResult, chi_squared_test


def shape_of(residuals: Residuals) -> Shape:
    n = residuals.fit.sums.count
    if residuals.fit.is_perfect:
        return Shape(n, NAN, NAN, NAN)
    shares = residuals.in_shares(lambda share: [array("d", rows.scaled) for rows in share])
    parts = [part for share in shares for part in share]
    mean = fsum(map(fsum, parts)) / n
    sums, previous = [], parts[0][0]
    for part in parts:
        values = list(part)
        steps = list(map(sub, values, [previous] + values))
        centred = [value - mean for value in values]
        squares = list(map(mul, centred, centred))
        cubes = map(mul, squares, centred)
        sums.append((dot(steps, steps), fsum(squares), fsum(cubes), dot(squares, squares)))
        previous = values[-1]
    step, second, third, fourth = [fsum(terms) / n for terms in zip(*sums)]
    durbin_watson = step / (second + mean * mean)
    noise = math.ldexp(1.0, 4 - runtime.FLOAT_BITS)
    if second <= (noise * mean) ** 2:  # without an intercept, all residuals can be equal
        return Shape(n, durbin_watson, NAN, NAN)
    skewness = third / second**1.5
    return Shape(n, durbin_watson, skewness if abs(skewness) > noise else 0.0, fourth / second**2)


class Shape:
    def __init__(self, n: int, durbin_watson: float, skewness: float, kurtosis: float) -> None:
        self.n, self.durbin_watson = n, durbin_watson
        self.skewness, self.kurtosis = skewness, kurtosis

    def jarque_bera(self) -> TestResult:
        return chi_squared_test(self.n / 6 * (self.skewness**2 + (self.kurtosis - 3) ** 2 / 4), 2)

    def omnibus(self) -> TestResult:
        """K², from D'Agostino, Belanger and D'Agostino (1990): two normal scores, squared."""
        if self.n < 8:
            return chi_squared_test(NAN, 2)
        return chi_squared_test(self._skewness_score() ** 2 + self._kurtosis_score() ** 2, 2)

    def _skewness_score(self) -> float:
        n = self.n
        standard = self.skewness * math.sqrt((n + 1) * (n + 3) / (6 * (n - 2)))
        # The kurtosis of the skewness, less 3: that subtraction is done on integers.
        divisor = (n - 2) * (n + 5) * (n + 7) * (n + 9)
        excess = 3 * ((n * n + 27 * n - 70) * (n + 1) * (n + 3) - divisor) / divisor
        spread = 2 * excess / (math.sqrt(4 + 2 * excess) + 2)  # their W² − 1
        return math.asinh(standard * math.sqrt(spread / 2)) / math.sqrt(runtime.log1p(spread) / 2)

    def _kurtosis_score(self) -> float:
        n = self.n
        variance = 24 * n * (n - 2) * (n - 3) / ((n + 1) ** 2 * (n + 3) * (n + 5))
        standard = (self.kurtosis - 3 * (n - 1) / (n + 1)) / math.sqrt(variance)
        skew = 6 * (n * n - 5 * n + 2) / ((n + 7) * (n + 9))
        skew *= math.sqrt(6 * (n + 3) * (n + 5) / (n * (n - 2) * (n - 3)))
        a = 6 + 8 / skew * (2 / skew + math.sqrt(1 + 4 / skew**2))
        divisor = 1 + standard * math.sqrt(2 / (a - 4))
        if not divisor:
            return NAN
        root = math.copysign(((1 - 2 / a) / abs(divisor)) ** (1 / 3), divisor)
        return (1 - 2 / (9 * a) - root) / math.sqrt(2 / (9 * a))
