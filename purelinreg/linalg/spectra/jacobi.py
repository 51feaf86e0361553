"""Eigenvalues of a symmetric matrix, and singular values of any matrix, by Jacobi's rotations.

One plane rotation, applied to both rows and columns, makes one off-diagonal pair zero. It disturbs
earlier zeros, but the sum of the off-diagonal squares always falls, so a few sweeps leave only
the diagonal. Rotating the columns of A alone does the same to AᵀA without ever forming it: they
end up perpendicular, and their lengths are the singular values.
"""

import math
from collections.abc import Callable

from ...arithmetic.runtime import hypot
from ...errors import PurelinregError
from ..dot import Grid, Row, Rows, dot
from ..floats.ranges import NOISE, in_range, near_one, scaled, unit_roundoff
from ..gram_schmidt import split

MAX_SWEEPS = 60  # ten or so suffice


def diagonalise(rows: Grid) -> tuple[Row, Rows]:
    """The eigenvalues of a symmetric matrix, ascending, and an orthonormal vector for each."""
    a, shift = near_one(rows)
    size, roundoff = len(a), unit_roundoff()
    a = [[(a[i][j] + a[j][i]) / 2 for j in range(size)] for i in range(size)]
    vectors = _axes(size)

    def annihilate(p: int, q: int) -> bool:
        first, second, off = a[p][p], a[q][q], a[p][q]
        if abs(off) <= roundoff * math.sqrt(abs(first)) * math.sqrt(abs(second)):
            return False
        tangent = _tangent(first, second, off)
        _rotate(vectors, p, q, tangent)
        _rotate(a, p, q, tangent)
        a[p][p], a[q][q] = first - tangent * off, second + tangent * off
        a[p][q] = a[q][p] = 0.0
        for row, left, right in zip(a, a[p], a[q]):  # by symmetry, the columns are the rows
            row[p], row[q] = left, right
        return True

    _sweep(size, annihilate)
    order = sorted(range(size), key=lambda i: (a[i][i], i))
    return in_range([scaled([a[i][i] for i in order], shift)])[0], [vectors[i] for i in order]


def decompose(rows: Grid, with_vectors: bool = True) -> tuple[Rows, Row, Rows]:
    """The columns of U, the singular values in descending order, and the columns of V."""
    lines, shift = near_one(rows)
    is_tall = len(rows) >= len(rows[0])  # otherwise rotate the rows, which are fewer
    if is_tall:
        lines = [list(column) for column in zip(*lines)]
    turned = _axes(len(lines)) if with_vectors else []
    lengths = [hypot(*line) for line in lines]
    floors = [unit_roundoff() * length for length in lengths]
    tolerance = NOISE * unit_roundoff() * math.sqrt(len(lines[0]))

    def make_perpendicular(p: int, q: int) -> bool:
        if not (lengths[p] and lengths[q]):
            return False
        cosine = dot([value / lengths[p] for value in lines[p]], lines[q]) / lengths[q]
        ratio = min(lengths[p], lengths[q]) / max(lengths[p], lengths[q])
        if abs(cosine) <= tolerance or not cosine * ratio:
            return False
        first, second = (ratio**2, 1.0) if lengths[p] < lengths[q] else (1.0, ratio**2)
        tangent = _tangent(first, second, cosine * ratio)
        _rotate(lines, p, q, tangent)
        if turned:
            _rotate(turned, p, q, tangent)
        for i in (p, q):
            length = hypot(*lines[i])
            lengths[i] = length if length > floors[i] else 0.0  # noise would shrink for ever
        return True

    _sweep(len(lines), make_perpendicular)
    order = sorted(range(len(lines)), key=lambda i: (-lengths[i], i))
    values = in_range([scaled([lengths[i] for i in order], shift)])[0]
    if not with_vectors:
        return [], values, []
    units = _orthonormal([[lengths[i] and a / lengths[i] for a in lines[i]] for i in order])
    turned = [turned[i] for i in order]
    return (units, values, turned) if is_tall else (turned, values, units)


def _orthonormal(vectors: Rows) -> Rows:
    """The same unit vectors, where any that is lost in rounding gets a direction of its own."""
    Q: Rows = []
    for v in vectors:
        _, v = split(v, Q, [1.0] * len(Q))
        if dot(v, v) < 0.5:  # take the axis that the others cover least
            axis = min(range(len(v)), key=lambda i: sum(q[i] ** 2 for q in Q))
            _, v = split([float(i == axis) for i in range(len(v))], Q, [1.0] * len(Q))
        length = hypot(*v)
        Q.append([a / length for a in v])
    return Q


def _axes(size: int) -> Rows:
    return [[float(i == j) for j in range(size)] for i in range(size)]


def _sweep(size: int, improve: Callable[[int, int], bool]) -> None:
    """Go through all pairs, again and again, until none can be improved."""
    for _ in range(MAX_SWEEPS):
        if not sum(improve(p, q) for q in range(size) for p in range(q)):
            return
    raise PurelinregError(f"Jacobi's method did not converge in {MAX_SWEEPS} sweeps")


def _tangent(first: float, second: float, off: float) -> float:
    """Of the smaller angle that makes [[first, off], [off, second]] diagonal."""
    gap = second - first
    return 2 * off / (gap + math.copysign(hypot(gap, 2 * off), gap))


def _rotate(rows: Rows, p: int, q: int, tangent: float) -> None:
    cosine = 1 / hypot(1.0, tangent)
    sine, pairs = tangent * cosine, list(zip(rows[p], rows[q]))
    rows[p] = [cosine * a - sine * b for a, b in pairs]
    rows[q] = [sine * a + cosine * b for a, b in pairs]
