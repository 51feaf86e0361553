"""Plain-Python versions of the builtins that MicroPython lacks."""

import math
from collections.abc import Iterable, Iterator

from ..hints import Any


def add(a: Any, b: Any) -> Any:
    return a + b


def sub(a: Any, b: Any) -> Any:
    return a - b


def mul(a: Any, b: Any) -> Any:
    return a * b


def mod(a: int, b: int) -> int:
    return a % b


def tally(values: Iterable[int]) -> dict[int, int]:
    counts: dict[int, int] = {}
    for value in values:
        counts[value] = counts.get(value, 0) + 1
    return counts


def lshift(a: int, b: int) -> int:
    return a << b


def repeat(value: Any) -> Iterator[Any]:
    while True:
        yield value


def bit_length(n: int) -> int:
    return len(bin(abs(n))) - 2 if n else 0


def gcd(a: int, b: int) -> int:
    while b:
        a, b = b, a % b
    return abs(a)


def isqrt(n: int) -> int:
    """Newton's method from above, which stops at the floor of the root."""
    root = 1 << (bit_length(n) + 1) // 2
    while root * root > n:
        root = (root + n // root) // 2
    return root


def float_ratio(x: float) -> tuple[int, int]:
    fraction, exponent = math.frexp(x)
    numerator = int(math.ldexp(fraction, 64))
    if not numerator:
        return 0, 1
    zeros = bit_length(numerator & -numerator) - 1
    numerator >>= zeros
    exponent += zeros - 64
    return (numerator << exponent, 1) if exponent >= 0 else (numerator, 1 << -exponent)


def fsum(values: Iterable[float]) -> float:
    """Neumaier's compensated sum: what each addition rounds away is collected apart."""
    total = lost = 0.0
    for value in values:
        rounded = total + value
        lost += total - rounded + value if abs(total) >= abs(value) else value - rounded + total
        total = rounded
    return total + lost if math.isfinite(total) else total


def hypot(*values: float) -> float:
    largest = max([abs(value) for value in values] + [0.0])
    if not 0 < largest < float("inf"):
        return largest
    return largest * math.sqrt(fsum((value / largest) ** 2 for value in values))


def log1p(x: float) -> float:
    """Dividing by what was really added to 1 cancels the rounding of 1 + x."""
    total = 1.0 + x
    if total == 1.0 or total == x:
        return x if total == 1.0 else math.log(x)
    return math.log(total) * (x / (total - 1.0))
