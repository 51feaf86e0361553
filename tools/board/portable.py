"""Plain-Python versions of what boards lack. The build puts them in place of the usual ones."""

import math


def add(a, b):
    return a + b


def sub(a, b):
    return a - b


def mul(a, b):
    return a * b


def dot(left, right):
    """`map` and `zip` would take some heap for each pair."""
    total, others = 0, iter(right)
    for value in left:
        total += value * next(others)
    return total


def tally(values):
    counts = {}
    for value in values:
        counts[value] = counts.get(value, 0) + 1
    return counts


def long_join(separator, texts):
    """The loader has kept a piece of the heap whole for this."""
    __import__("sys").modules["purelinreg._"].vacate()
    return separator.join(texts)


def lshift(a, b):
    return a << b


def repeat(value):
    while True:
        yield value


def bit_length(n):
    n, bits = abs(n), 0
    if n > 0xFFFFFFF:  # each shift of a long integer would allocate another
        digits = f"{n:x}"
        n, bits = int(digits[0], 16), 4 * len(digits) - 4
    while n:
        step = 8 if n >> 8 else 1
        n, bits = n >> step, bits + step
    return bits


def gcd(a, b):
    while b:
        a, b = b, a % b
    return abs(a)


def isqrt(n):
    """Newton's method from above, which stops at the floor of the root."""
    root = 1 << (bit_length(n) + 1) // 2
    while root * root > n:
        root = (root + n // root) // 2
    return root


def is_whole(x):
    return float_abs(x) % 1 == 0


def float_abs(x):
    if type(x) is not float:
        raise TypeError
    return x if x > 0 else -x


truncated = int


def float_ratio(x):
    fraction, exponent = math.frexp(x)
    shift = 24 if math.ldexp(fraction, 24) % 1 == 0 else 64  # a short integer takes no heap
    numerator, exponent = int(math.ldexp(fraction, shift)), exponent - shift
    while exponent < 0 and not numerator & 1:
        numerator, exponent = numerator >> 1, exponent + 1
    return (numerator << exponent, 1) if exponent >= 0 else (numerator, 1 << -exponent)


def fsum(values):
    """Neumaier's compensated sum: what each addition rounds away is collected apart."""
    total = lost = 0.0
    for value in values:
        rounded = total + value
        lost += total - rounded + value if abs(total) >= abs(value) else value - rounded + total
        total = rounded
    return total + lost if math.isfinite(total) else total


def hypot(*values):
    largest = max([abs(value) for value in values] + [0.0])
    if not 0 < largest < float("inf"):
        return largest
    return largest * math.sqrt(fsum((value / largest) ** 2 for value in values))


def log1p(x):
    """Dividing by what was really added to 1 cancels the rounding of 1 + x."""
    total = 1.0 + x
    if total == 1.0 or total == x:
        return x if total == 1.0 else math.log(x)
    return math.log(total) * (x / (total - 1.0))


def _series(x):
    """erf(x), as a sum of positive terms."""
    term = total = x
    k = 1
    while total + term != total:
        k += 2
        term *= 2 * x * x / k
        total += term
    return 2 / math.sqrt(math.pi) * math.exp(-x * x) * total


def _erfc(x):
    """Laplace's continued fraction, where subtracting from 1 would lose digits."""
    if not x > 1:
        return 2 - _erfc(-x) if x < -1 else 1 - _series(x) if x == x else x
    if x > 30:
        return 0.0
    fraction = x
    for k in range(int(250 / (x * x)) + 10, 0, -1):
        fraction = x + k / 2 / fraction
    return math.exp(-x * x) / (fraction * math.sqrt(math.pi))


def _expm1(x):
    """As in `log1p`, the rounding of the exponential cancels."""
    power = math.exp(x)
    return x if power == 1.0 else (power - 1.0) * (x / math.log(power) if abs(x) < 1 else 1)


def _gamma(z):
    """For positive z: Stirling's series, from 12 or more."""
    product = 1.0
    while z < 12:
        product, z = product * z, z + 1
    total = 0.0
    for coefficient in (-691 / 360360, 1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12):
        total = total / (z * z) + coefficient
    return math.sqrt(2 * math.pi / z) * z**z * math.exp(-z) * math.exp(total / z) / product


def _erf(x):
    return _series(x) if abs(x) <= 1 else 1 - _erfc(x)


def _asinh(x):
    return math.copysign(log1p(abs(x) + x * x / (1 + math.sqrt(1 + x * x))), x)


# MicroPython has these, and CircuitPython may not. A lambda keeps ours from loading unasked.
erf = getattr(math, "erf", lambda x: _erf(x))
erfc = getattr(math, "erfc", lambda x: _erfc(x))
expm1 = getattr(math, "expm1", lambda x: _expm1(x))
gamma = getattr(math, "gamma", lambda x: _gamma(x))
asinh = getattr(math, "asinh", lambda x: _asinh(x))
log10 = getattr(math, "log10", lambda x: math.log(x) / math.log(10))
