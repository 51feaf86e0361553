"""The condition number of X: √(λmax(XᵀX) · λmax((XᵀX)⁻¹)).

Rounding XᵀX to floats destroys its smallest eigenvalue but not its largest, so the smallest is
taken from the wide inverse. Source for Lanczos' method: Golub and Van Loan, section 10.1.
"""

from __future__ import annotations

import math

from ..arithmetic import runtime
from ..arithmetic.column import Column
from ..arithmetic.runtime import INFINITY, bit_length, dot, hypot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .solution import Solution

MAX_STEPS = 256


def condition_number(solution: Solution) -> float:
    if solution.aliases or not solution.slots:
        return INFINITY
    slots = solution.slots
    exponents = [solution.exponents[slot] for slot in slots]
    gram = [solution.scaled.products(slot, slots) for slot in slots]
    large, large_shift = _unscaled(gram, exponents)
    small, small_shift = _unscaled(solution.inverse(), [-exponent for exponent in exponents])
    root = math.sqrt(largest_eigenvalue(large) * largest_eigenvalue(small))
    try:
        return max(1.0, math.ldexp(root, large_shift + small_shift - solution.bits))
    except OverflowError:
        return INFINITY


def _unscaled(matrix: list[list[int]], exponents: list[int]) -> tuple[list[list[float]], int]:
    """Floats of at most 1 that, times 4^shift, are the entries in the columns' own units."""
    shift = max((bit_length(row[k]) + 1) // 2 + exponents[k] for k, row in enumerate(matrix))
    least = min(exponents)
    columns = [Column([entry << (e - least) for entry, e in zip(row, exponents)]) for row in matrix]
    return [c.floats(e + least - 2 * shift) for c, e in zip(columns, exponents)], shift


def largest_eigenvalue(matrix: list[list[float]]) -> float:
    """For a positive definite matrix, which Lanczos' method squeezes into a small tridiagonal one.

    >>> round(largest_eigenvalue([[2.0, 1.0], [1.0, 2.0]]), 6)
    3.0
    """
    tolerance = math.ldexp(1.0, -min(36, runtime.FLOAT_BITS - 3))
    vector = [math.sin(k * k + 1) for k in range(len(matrix))]  # orthogonal to no likely pattern
    previous, length = [0.0] * len(matrix), hypot(*vector)
    diagonal: list[float] = []
    beside: list[float] = []
    estimate = 0.0
    for step in range(1, min(2 * len(matrix), MAX_STEPS) + 1):
        unit = [value / length for value in vector]
        image = [dot(row, unit) for row in matrix]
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
