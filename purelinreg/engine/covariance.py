"""The covariance of the coefficients in wide fixed point, and Wald's test on it."""

from __future__ import annotations

from collections.abc import Sequence

from ..arithmetic.rounding import rounded_ratio, shifted_ratio
from ..arithmetic.runtime import NAN, bit_length, dot
from .block import CONSTANT, RESPONSE
from .elimination import Elimination
from .scaling import fixed_products

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.model import Model
    from .robust import Sandwich
    from .solution import Solution
    from .sums import Sums

    Wide = list[list[int]]
    Restriction = dict[int, int]  # a factor for each position in the solution


class Covariance:
    """`matrix` is in the order of a solution's slots, and has twice its bits.

    A combination of coefficients has no variance if it has any length under `unknown`: that is so
    for all of them without degrees of freedom, and in HC2 and HC3 where a row has leverage 1.
    """

    def __init__(self, model: Model, solution: Solution, sandwich: Sandwich | None) -> None:
        self.solution, bits, df = solution, solution.bits, model.df_residual
        residual = shifted_ratio(model.solution.residual, 1, bits - model.solution.bits)
        self.classical = [
            [residual * entry // (df or 1) for entry in row] for row in solution.inverse()
        ]
        self.matrix = self.classical
        self.unknown: Wide | None = None
        if not df:
            self.unknown = [[entry << bits for entry in row] for row in solution.inverse()]
        # This many bits below its classical value, a variance is a zero that our rounding blurred.
        self.zero_bits = min(170, 2 * (bits - solution.inverse_error) - 20)
        if sandwich and df:
            trusted = bit_length(model.solution.residual // df) + model.solution.bits
            trusted -= 2 * model.solution.coefficient_error + 20  # bits of a squared residual
            self.zero_bits = min(self.zero_bits, max(100, trusted))
            exponent = 2 * (sandwich.exponent - solution.exponents[RESPONSE])
            self.matrix = _between_inverses(solution, sandwich.meat, exponent)
            for k, row in enumerate(self.matrix):
                data_noise = solution.noise[RESPONSE] * solution.variances[k] // model.sums.count
                if row[k] <= (self.classical[k][k] >> self.zero_bits) + data_noise:
                    for j in range(len(row)):
                        row[j] = self.matrix[j][k] = 0
            if sandwich.lone and residual:
                self.unknown = _between_inverses(solution, sandwich.lone, 0)

    def variances(self) -> list[int]:
        """-1 where undefined."""
        return [-1 if self._is_unknown({k: 1}) else row[k] for k, row in enumerate(self.matrix)]

    def wald_f(
        self, restrictions: list[Restriction], targets: Sequence[int] = (), given: int = 0
    ) -> float:
        """F = dᵀ (R V Rᵀ)⁻¹ d / q, for q independent restrictions that miss their targets by d.

        The first `given` restrictions are taken to hold: F is what the others add to them.
        """
        solution, bits = self.solution, 2 * self.solution.bits
        if len(restrictions) == given or any(map(self._is_unknown, restrictions)):
            return NAN
        classical = _restricted(self.classical, restrictions)
        shifts = [(bits - bit_length(row[-1])) // 2 for row in classical]
        elimination = _eliminated(classical, shifts, bits, [0] * len(shifts))
        if elimination and self.matrix is not self.classical:
            floors = [pivot >> self.zero_bits for pivot in elimination.pivots]
            elimination = _eliminated(_restricted(self.matrix, restrictions), shifts, bits, floors)
        if not elimination:
            return NAN  # singular, as with fewer clusters than restrictions

        misses = []
        for row, target, shift in zip(restrictions, targets or [0] * len(shifts), shifts):
            miss = sum(factor * solution.coefficients[k] for k, factor in row.items()) - target
            if abs(miss) <= sum(map(abs, row.values())) << (solution.coefficient_error + 2):
                miss = 0
            misses.append(shifted_ratio(miss, 1, shift + solution.bits))
        steps = list(zip(elimination.project(misses, 0)[0], elimination.pivots))[given:]
        return rounded_ratio(sum(m * m * pivot for m, pivot in steps), len(steps), -3 * bits)

    def _is_unknown(self, combination: Restriction) -> bool:
        if not self.unknown:
            return False
        size = _restricted(self.solution.inverse(), [combination])[0][0] << self.solution.bits
        return _restricted(self.unknown, [combination])[0][0] > size >> self.zero_bits


def _eliminated(
    triangle: Wide, shifts: list[int], bits: int, floors: list[int]
) -> Elimination | None:
    """With row and column i shifted up by `shifts[i]`. None if a pivot is not above its floor."""
    elimination = Elimination(bits)
    for entries, own, floor in zip(triangle, shifts, floors):
        row = [shifted_ratio(entry, 1, own + shift) for entry, shift in zip(entries, shifts)]
        projection = elimination.project(row[:-1], row[-1])
        if projection[2] <= floor:
            return None
        elimination.keep(*projection)
    return elimination


def _between_inverses(solution: Solution, meat: Sums, exponent: int) -> Wide:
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


def _restricted(matrix: Wide, restrictions: list[Restriction]) -> Wide:
    """The lower triangle of R V Rᵀ."""

    def entry(left: Restriction, right: Restriction) -> int:
        return sum(a * b * matrix[j][k] for j, a in left.items() for k, b in right.items())

    return [[entry(r, s) for s in restrictions[: i + 1]] for i, r in enumerate(restrictions)]


def robust_f(model: Model) -> float:
    """Tests that the fitted values are constant or, if the model can't be, that they are zero."""
    solution = model.solution
    positions = range(len(solution.slots))
    restrictions = [{k: 1} for k in positions if solution.slots[k] != CONSTANT]
    if solution.has_constant and CONSTANT not in solution.slots:
        ones = solution.project(CONSTANT)[1]  # the coefficients must be a multiple of these
        pivot = max(positions, key=lambda k: abs(ones[k]))
        restrictions = [{k: ones[pivot], pivot: -ones[k]} for k in positions if k != pivot]
    return model.wide_covariance.wald_f(restrictions)
