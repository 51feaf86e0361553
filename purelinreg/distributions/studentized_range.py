"""The studentized range Q: the range of k standard normals over an independent estimate S of 1.

The range exceeds w if one of the k is the largest, at z, and not all the rest lie within w of it:

    R(w) = k ∫ φ(z) [Φ(z)ᵏ⁻¹ − (Φ(z) − Φ(z − w))ᵏ⁻¹] dz,    and    P(Q > q) = E R(q·S)

Both integrands, the second in ln S, are smooth humps. On those, each halving of the trapezoid
rule's step doubles the correct digits.
"""

from collections.abc import Callable
from math import erfc, exp, expm1, isnan, log, log1p, pi, sqrt

from .stirling import stirling_remainder
from .student_t import StudentT


class StudentizedRange:
    """Of at least two `means`, with a finite `df` of at least 1.

    >>> round(StudentizedRange(3, 10).isf(0.05), 3)
    3.877
    """

    def __init__(self, means: int, df: float) -> None:
        self.means, self.df = means, df
        # ln S is narrow if df is large, and R falls steeply if there are many means.
        self._step = 0.6 / sqrt(2 * df + 30 + 8 * log(means) ** 2)
        self._ranges: dict[int, float] = {}  # R at ln w = j × step, which every q shares

    def sf(self, q: float) -> float:
        """The probability of more than q."""
        if not 1e-30 < q < 1e150:
            return q if isnan(q) else float(q < 1)
        df, step, log_q = self.df, self._step, log(q)

        def integrand(j: int) -> float:
            if j not in self._ranges:
                self._ranges[j] = range_tail(exp(j * step), self.means)
            log_square = 2 * (j * step - log_q)  # of S
            return self._ranges[j] * exp(-df / 2 * (expm1(log_square) - log_square))

        peak = log_q - log1p(q * q / (2 * df)) / 2  # were R(w) as simple as exp(−w²/4)
        height = sqrt(df / pi) * exp(-stirling_remainder(df / 2))  # the density of ln S at 0
        return min(1.0, height * step * hump_sum(integrand, round(peak / step)))

    def isf(self, probability: float) -> float:
        """The q at which `sf` is this: between that of one pair, and Bonferroni's for all."""
        tails = probability / 2, probability / (self.means * (self.means - 1))
        low, high = (sqrt(2) * StudentT(self.df).isf(tail) for tail in tails)
        while low < (middle := (low + high) / 2) < high:
            low, high = (middle, high) if self.sf(middle) > probability else (low, middle)
        return high


def range_tail(w: float, k: int) -> float:
    """R(w)."""
    step = 0.4 / sqrt(1 + 2 * log(k))  # the largest of many normals varies little

    def integrand(j: int) -> float:
        z = j * step
        below, far_below = erfc(-z / sqrt(2)) / 2, erfc((w - z) / sqrt(2)) / 2
        # The two powers nearly cancel in the tail, so the first is taken out as a factor.
        some_far = -expm1((k - 1) * log1p(-far_below / below)) if far_below < below else 1.0
        return exp(-z * z / 2 + (k - 1) * log(below)) * some_far

    peak = max(w / 2, sqrt(log(k)))
    return k * step / sqrt(2 * pi) * hump_sum(integrand, round(peak / step))


def hump_sum(term: Callable[[int], float], start: int) -> float:
    """Σ term(j) over all integers, outwards from near the peak until the terms stop counting."""
    total = 0.0
    for j, direction in ((start, 1), (start - 1, -1)):
        while (value := term(j)) > 1e-17 * total:
            total += value
            j += direction
    return total
