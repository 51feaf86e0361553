"""The covariance of the coefficients in wide fixed point, and Wald's test on it.

Matrices here are in the order of a solution's slots and have twice its bits. A diagonal entry of
-1 marks a coefficient whose variance is undefined.
"""

from ..arithmetic.rounding import rounded_ratio, shifted_ratio
from ..arithmetic.runtime import NAN, bit_length, dot
from .block import CONSTANT, RESPONSE
from .elimination import Elimination
from .scaling import fixed_products

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .model import Model
    from .robust import Sandwich
    from .solution import Solution
    from .sums import Sums

    Wide = list[list[int]]
    Restriction = dict[int, int]  # a factor for each position in the solution

# A robust variance this many bits below the classical one is a zero that our rounding has blurred.
ZERO_BITS = 110


def wide_covariance(model: "Model", solution: "Solution", sandwich: "Sandwich | None") -> "Wide":
    """For the model's own solution, or for one with the same span in other columns."""
    matrix = classical = _classical(model, solution)
    if sandwich and model.df_residual:
        exponent = 2 * (sandwich.exponent - solution.exponents[RESPONSE])
        matrix = _between_inverses(solution, sandwich.meat, exponent)
        for k, row in enumerate(matrix):
            if row[k] <= classical[k][k] >> ZERO_BITS:
                for j in range(len(row)):
                    row[j] = matrix[j][k] = 0
        if sandwich.lone and not model.solution.is_perfect:
            for k, row in enumerate(_between_inverses(solution, sandwich.lone, 0)):
                if row[k] > solution.variances[k] << solution.bits >> ZERO_BITS:
                    matrix[k][k] = -1
    return matrix


def _classical(model: "Model", solution: "Solution") -> "Wide":
    """s² (XᵀWX)⁻¹."""
    df = model.df_residual
    if not df:
        return [[-1] * len(solution.slots) for _ in solution.slots]
    residual = shifted_ratio(model.solution.residual, 1, solution.bits - model.solution.bits)
    return [[residual * entry // df for entry in row] for row in solution.inverse()]


def _between_inverses(solution: "Solution", meat: "Sums", exponent: int) -> "Wide":
    slots, bits, inverse = solution.slots, solution.bits, solution.inverse()
    meat.grow(len(solution.exponents))
    middle = [
        fixed_products(meat, s, slots, solution.exponents, 2 * bits + exponent) for s in slots
    ]
    left = [[dot(row, column) >> bits for column in middle] for row in inverse]
    lower = [
        [dot(row, column) >> bits for column in inverse[: k + 1]] for k, row in enumerate(left)
    ]
    return [row + [below[k] for below in lower[k + 1 :]] for k, row in enumerate(lower)]


def wald_f(
    model: "Model",
    solution: "Solution",
    covariance: "Wide",
    restrictions: "list[Restriction]",
    targets: "Sequence[int]" = (),
    given: int = 0,
) -> float:
    """F = dᵀ (R V Rᵀ)⁻¹ d / q, for q independent restrictions that miss their targets by d.

    The first `given` restrictions are taken to hold: F is what the others add to them.
    """
    if len(restrictions) == given or any(covariance[k][k] < 0 for row in restrictions for k in row):
        return NAN
    bits = 2 * solution.bits
    spread = reference = _restricted(covariance, restrictions)
    if model.sandwich:
        reference = _restricted(_classical(model, solution), restrictions)
    shifts = [(bits - bit_length(row[i])) // 2 for i, row in enumerate(reference)]

    def step(
        elimination: Elimination, matrix: "Wide", i: int
    ) -> "tuple[list[int], list[int], int]":
        row = [
            shifted_ratio(entry, 1, shifts[i] + shift) for entry, shift in zip(matrix[i], shifts)
        ]
        return elimination.project(row[:-1], row[-1])

    chosen, classical = Elimination(bits), Elimination(bits)
    for i in range(len(restrictions)):
        projection = usual = step(chosen, spread, i)
        if reference is not spread:
            usual = step(classical, reference, i)
        if usual[2] <= 0 or projection[2] <= usual[2] >> ZERO_BITS:
            return NAN  # singular, as with fewer clusters than restrictions
        chosen.keep(*projection)
        if reference is not spread:
            classical.keep(*usual)

    misses = []
    for row, target, shift in zip(restrictions, targets or [0] * len(shifts), shifts):
        miss = sum(factor * solution.coefficients[k] for k, factor in row.items()) - target
        if abs(miss) <= sum(map(abs, row.values())) << (solution.coefficient_error + 2):
            miss = 0
        misses.append(shifted_ratio(miss, 1, shift + solution.bits))
    steps = zip(chosen.project(misses, 0)[0][given:], chosen.pivots[given:])
    return rounded_ratio(sum(m * m * pivot for m, pivot in steps), len(misses) - given, -3 * bits)


def _restricted(matrix: "Wide", restrictions: "list[Restriction]") -> "Wide":
    """The lower triangle of R V Rᵀ."""
    return [
        [
            sum(a * b * matrix[j][k] for j, a in row.items() for k, b in other.items())
            for other in restrictions[: i + 1]
        ]
        for i, row in enumerate(restrictions)
    ]


def robust_f(model: "Model") -> float:
    """Tests that the fitted values are constant or, if the model can't be, that they are zero."""
    solution = model.solution
    positions = range(len(solution.slots))
    restrictions = [{k: 1} for k in positions if solution.slots[k] != CONSTANT]
    if solution.has_constant and CONSTANT not in solution.slots:
        ones = solution.project(CONSTANT)[1]  # the coefficients must be a multiple of these
        pivot = max(positions, key=lambda k: abs(ones[k]))
        restrictions = [{k: ones[pivot], pivot: -ones[k]} for k in positions if k != pivot]
    return wald_f(model, solution, model.wide_covariance, restrictions)
