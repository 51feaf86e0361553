"""All the roots of a monic polynomial of integers, real and complex, to any number of digits.

If the other guesses were the other roots, p(zᵢ) / Π(zᵢ − zⱼ) would be exactly zᵢ's error.
Weierstrass's method subtracts it from each guess in turn. It also checks itself: discs of n times
that size around the guesses hold all the roots, one in each if they do not overlap. The arithmetic
is Decimal, and its precision doubles until the discs are small enough.
"""

import math
from collections import namedtuple
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, getcontext, localcontext

from ...errors import PurelinregError
from ...hints import Any
from ..dot import Row
from .polynomials import derivative, divided, repeated_factor

# Within `radius` of real + imaginary × i. A whole number is exact, and has the radius 0.
Root = namedtuple("Root", ("real", "imaginary", "radius", "multiplicity"))
Complex = tuple[Decimal, Decimal]
ZERO = Decimal(0)


def precision(digits: int) -> Any:
    """Whatever the caller's own Decimal settings are."""
    return localcontext(Context(digits, "ROUND_HALF_EVEN", MIN_EMIN, MAX_EMAX, traps=[]))


def roots(p: Row, digits: int) -> tuple[list[Root], int]:
    """The distinct roots in order, to `digits` beyond those that they share; and that precision."""
    repeated = repeated_factor(p)
    simple, _ = divided(p, repeated)
    # p′/p = slope/simple, and near a root of multiplicity m that is m / (z − root).
    slope, _ = divided(derivative(p), repeated)
    z: list[Complex] = []
    radii: list[Decimal] = []
    working = digits + 18
    while True:
        with precision(working):
            rounded = [+Decimal(a) for a in simple]
            z = _restarted(rounded, z, radii) if z else _guesses(rounded, ZERO)
            radii = _settle(rounded, z)
            gaps = [_gap(z, i, radius) for i, radius in enumerate(radii)]
            # A disc must be tiny beside its gap, and too small to hold two whole numbers.
            if all(4 * r < 1 and r.scaleb(digits) <= gap for r, gap in zip(radii, gaps)):
                shared = [(_size(guess) / gap).adjusted() for guess, gap in zip(z, gaps) if gap]
                found = [_root(simple, slope, z, i, radius) for i, radius in enumerate(radii)]
                found = [root for root in found if root.imaginary >= 0]  # pairs must round alike
                found += [r._replace(imaginary=-r.imaginary) for r in found if r.imaginary]
                return sorted(found), digits + 18 + max([0, *shared])
        working *= 2


def _guesses(p: Row, centre: Decimal) -> list[Complex]:
    """On circles: where terms k and j of p are equal and outweigh the rest, j − k roots lie."""
    logs = [a.adjusted() + math.log10(abs(a).scaleb(-a.adjusted())) if a else -1e9 for a in p]
    z: list[Complex] = []
    while len(z) < len(p) - 1:
        k = len(z)
        power, j = max(((logs[j] - logs[k]) / (j - k), j) for j in range(k + 1, len(p)))
        radius = Decimal(10 ** (power % 1)).scaleb(math.floor(power)) if p[j] else ZERO
        for angle in [2 * math.pi * i / (j - k) + k + 0.4 for i in range(j - k)]:
            x, y = Decimal(math.cos(angle)), Decimal(math.sin(angle))
            z.append((centre + radius * x, radius * y))
    return z


def _restarted(p: Row, z: list[Complex], radii: list[Decimal]) -> list[Complex]:
    """Guesses only crawl into a cluster of m roots, so seek them afresh around its centre."""
    discs, fresh = list(zip(z, radii)), []
    while discs:
        (x, y), reach = discs[0]
        near = [((a, b), r) for (a, b), r in discs if _size((x - a, y - b)) <= reach + r]
        discs, m = [disc for disc in discs if disc not in near], len(near)
        if m == 1 or abs(y) > reach:
            fresh += [guess for guess, _ in near]
            continue
        centre, step = sum(guess[0] for guess, _ in near) / Decimal(m), ZERO
        for _ in range(12):  # Newton's method on the derivative that has one root in the cluster
            centre, rest, taylor = centre - step, p, []
            for _ in range(m + 1):
                rest, (coefficient,) = divided(rest, [1, -centre])
                taylor.append(coefficient)
            step = taylor[m - 1] / (m * taylor[m]) if taylor[m] else ZERO
        noise = _noise(p, abs(centre))  # a smaller p(centre) would only seem to be known
        taylor[0], taylor[m] = abs(taylor[0]) + noise, taylor[m] or noise
        fresh += _guesses(taylor[::-1], centre)
    return fresh


def _settle(p: Row, z: list[Complex]) -> list[Decimal]:
    """Improve the guesses until p is only rounding error at each. Returns the discs' radii."""
    moving, noise = list(range(len(z))), [ZERO] * len(z)
    for _ in range(4 * len(p) * getcontext().prec):
        for i in list(moving):
            value, noise[i] = _value(p, z[i]), _noise(p, _size(z[i]))
            if _size(value) <= noise[i]:
                moving.remove(i)
            else:
                error = _over(value, _product(z, i))
                z[i] = z[i][0] - error[0], z[i][1] - error[1]
        if not moving:
            return [3 * len(z) * noise[i] / _size(_product(z, i)) for i in range(len(z))]
    raise PurelinregError("the roots of the characteristic polynomial did not converge")


def _noise(p: Row, size: Decimal) -> Decimal:
    """The most that rounding can leave in p's value at a point of this size."""
    total = ZERO
    for coefficient in p:
        total = total * size + abs(coefficient)
    return (total * len(p)).scaleb(2 - getcontext().prec)


def _gap(z: list[Complex], i: int, radius: Decimal) -> Decimal:
    """From a guess to the nearest other one, or to an axis that it is clearly not on."""
    x, y = z[i]
    to_axes = [abs(part) for part in (x, y) if abs(part) > radius] or [ZERO]
    return min(to_axes + [_size((x - a, y - b)) for a, b in z[:i] + z[i + 1 :]])


def _root(simple: Row, slope: Row, z: list[Complex], i: int, radius: Decimal) -> Root:
    multiplicity = round(_over(_value(slope, z[i]), _product(z, i))[0])
    real, imaginary = (part if abs(part) > radius else ZERO for part in z[i])
    whole = round(real)
    if not imaginary and abs(real - whole) <= radius and divided(simple, [1, -whole])[1] == [0]:
        real, radius = Decimal(whole), ZERO
    return Root(real, imaginary, radius, multiplicity)


def _value(p: Row, z: Complex) -> Complex:
    (x, y), a, b = z, ZERO, ZERO
    for coefficient in p:  # Horner's rule
        a, b = a * x - b * y + coefficient, a * y + b * x
    return a, b


def _product(z: list[Complex], i: int) -> Complex:
    (x, y), a, b = z[i], Decimal(1), ZERO
    for c, d in z[:i] + z[i + 1 :]:
        c, d = x - c, y - d
        a, b = a * c - b * d, a * d + b * c
    return a, b


def _over(top: Complex, bottom: Complex) -> Complex:
    (a, b), (c, d) = top, bottom
    square = c * c + d * d
    return (a * c + b * d) / square, (b * c - a * d) / square


def _size(z: Any) -> Decimal:
    """From |z| to √2 |z|, with no root to take."""
    return Decimal(abs(z[0]) + abs(z[1]))
