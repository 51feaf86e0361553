"""How nearly dependent the columns are.

The condition number of X is √(λmax(XᵀX) · λmax((XᵀX)⁻¹)).

Rounding XᵀX to floats destroys its smallest eigenvalue but not its largest, so the smallest is
taken from the wide solve, as the largest of (XᵀX)⁻¹ = RᵀR.
"""

import math
from collections.abc import Sequence

from ...arithmetic import runtime
from ...arithmetic.column import Column
from ...arithmetic.runtime import INFINITY, dot, hypot
from ..block import CONSTANT
from ..fit import Fit

MAX_STEPS = 256
Floats = Sequence[Sequence[float]]


def condition_number(fit: Fit) -> float:
    if fit.aliases or not fit.kept:
        return INFINITY
    exponents = [fit.scaled.exponents[slot] for slot in fit.kept]
    gram = [fit.scaled.products(slot, fit.kept) for slot in fit.kept]
    large, large_shift = _floats(gram, exponents, exponents)
    factor, small_shift = _floats(
        fit.basis.elimination.root_of_inverse(), [0] * len(gram), [-e for e in exponents]
    )
    small = largest_eigenvalue([factor, list(zip(*factor))])
    shift = large_shift + 2 * small_shift - 3 * fit.scaled.bits
    root = math.sqrt(largest_eigenvalue([large]) * small * (1 + shift % 2))
    try:
        return max(1.0, math.ldexp(root, shift // 2))
    except OverflowError:
        return INFINITY


def mean_inflation(fit: Fit, slots: list[int]) -> float:
    """The mean factor by which other columns inflate these ones' variances: for one, its VIF."""
    scaled, places = fit.scaled, [fit.basis.places[slot] for slot in slots]
    if len(slots) == 1:
        return (fit.spread(slots[0]) * fit.inverse(slots[0])).near()
    totals, trace = scaled.products(CONSTANT, slots), 0
    for j, slot, total in zip(places, slots, totals):
        row = [fit.basis.inverse[j][k] for k in places]
        trace += dot(scaled.products(slot, slots), row)
        trace -= total * dot(totals, row) // scaled.whole_squares[CONSTANT]  # which centres it
    return scaled.ball(trace, 0, -scaled.bits).near() / len(slots)


def _floats(matrix: list[list[int]], ups: list[int], across: list[int]) -> tuple[Floats, int]:
    """Floats of at most 1 that, times 2^shift, are the entries times 2^(ups[i] + across[j])."""
    least = min(across)
    rows = [Column([entry << (e - least) for entry, e in zip(row, across)]) for row in matrix]
    shift = max(row.length_bits() + up for row, up in zip(rows, ups))
    return [row.floats(up - shift) for row, up in zip(rows, ups)], shift + least


def largest_eigenvalue(factors: list[Floats]) -> float:
    """Of a positive definite product, which Lanczos' method squeezes into a tridiagonal matrix.

    >>> round(largest_eigenvalue([[[2.0, 1.0], [1.0, 2.0]]]), 6)
    3.0
    """
    size = len(factors[0])
    tolerance = math.ldexp(1.0, -min(36, runtime.FLOAT_BITS - 3))
    vector = [math.sin(k * k + 1) for k in range(size)]  # orthogonal to no likely pattern
    previous, length = [0.0] * size, hypot(*vector)
    diagonal: list[float] = []
    beside: list[float] = []
    estimate = 0.0
    for step in range(1, min(2 * size, MAX_STEPS) + 1):
        unit = [value / length for value in vector]
        image = unit
        for matrix in factors:
            image = [dot(row, image) for row in matrix]
        along = dot(image, unit)
        diagonal.append(along)
        beside.append(length if step > 1 else 0.0)
        vector = [a - along * b - beside[-1] * c for a, b, c in zip(image, unit, previous)]
        previous, length = unit, hypot(*vector)
        if length <= tolerance * max(diagonal):
            break
        if step % 16 == 0:
            before, estimate = estimate, _top_of_tridiagonal(diagonal, beside, tolerance)
            if estimate - before < 1e-7 * estimate:
                return estimate
    return _top_of_tridiagonal(diagonal, beside, tolerance)


def _top_of_tridiagonal(diagonal: list[float], beside: list[float], tolerance: float) -> float:
    """Bisection: λ is above every eigenvalue when all the pivots of λI − T are positive."""
    low, high = max(diagonal), max(diagonal) + 2 * max(beside)
    while high - low > tolerance * high:
        middle, pivot = (low + high) / 2, 1.0
        for entry, neighbour in zip(diagonal, beside):
            pivot = middle - entry - neighbour * neighbour / pivot
            if pivot <= 0:
                low = middle
                break
        else:
            high = middle
    return (low + high) / 2
