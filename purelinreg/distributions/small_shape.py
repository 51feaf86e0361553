"""Iₓ(a, b) for a small a, which puts nearly all the probability next to x = 0.

The upper tail is then of the order of a, and survives the subtraction from 1 only if each term
of ln Iₓ is of that order too. Expanding yᵇ⁻¹ under the integral gives such terms:

    Iₓ(a, b) = xᵃ Γ(a + b) / (Γ(b) Γ(1 + a)) × (1 + a Σ (1 − b)(2 − b)...(n − b) xⁿ / (n! (a + n)))
"""

from math import exp, expm1, log

from ..arithmetic import runtime
from ..arithmetic.runtime import log1p
from .stirling import STIRLING_FROM, STIRLING_SERIES


def log_lower_tail(a: float, b: float, x: float, log_bx: float) -> float:
    """ln Iₓ(a, b) for x ≤ ½ and bx below about 2. Even where bx underflows, (bx)ᵃ may be near 1."""
    tolerance = 0.5**runtime.FLOAT_BITS
    bx = exp(log_bx)
    total, term, n = 0.0, 1.0, 0
    while abs(term) > tolerance:
        n += 1
        term *= x - bx / n
        total += term / (a + n)
    return a * log_bx + log_gamma_ratio(b, a) - log_gamma_ratio(1.0, a) + log1p(a * total)


def log_gamma_ratio(b: float, a: float) -> float:
    """ln(Γ(b + a) / (Γ(b) bᵃ)), without forming b + a, which would round a small a away."""
    if b > 2.0**runtime.FLOAT_BITS:
        return 0.0
    total, z = 0.0, b
    while z < STIRLING_FROM:  # Γ(z + 1) = z Γ(z)
        total -= log1p(a / z)
        z += 1
    growth = log1p(a / z)
    for k, coefficient in enumerate(STIRLING_SERIES):  # δ(z + a) − δ(z), term by term
        power = -2 * k - 1
        total += coefficient * z**power * expm1(power * growth)
    return total + a * (log(z) - log(b)) + ((z + a - 0.5) * growth - a)
