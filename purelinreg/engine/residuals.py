"""Residuals, leverages, and the shape of the residuals' distribution."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterator

from ..arithmetic import runtime
from ..arithmetic.column import Column
from ..arithmetic.runtime import NAN, bit_length, dot, fsum, mul, sub
from ..model.results import TestResult, chi_squared_test
from .block import RESPONSE
from .combinations import fitted_form, leverage_form, remainder_form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..linalg.vector import Vector
    from ..model.model import Model
    from .block import Block

DELICATE = 2.0**-30  # where less than this share is left after a subtraction, solve wider first


def wide_residuals(model: Model) -> Iterator[tuple[Block, Column]]:
    """Each block with its residuals y − x·b, not yet rounded."""
    solution = model.solution
    terms = zip(solution.slots, solution.coefficients)
    residual = remainder_form(solution, RESPONSE, terms, solution.coefficient_error)
    for block in model.blocks():
        yield block, Column([0] * len(block.labels)) if solution.is_perfect else residual(block)


def wide_leverages(model: Model) -> Iterator[Column]:
    """For each block, h = w·xᵀ(XᵀWX)⁻¹x: how far a row's own y pulls its fitted value."""
    solution = model.solution
    form = leverage_form(solution)
    for block in model.blocks():
        leverages = block.weighted(form(block))
        one = leverages.denominator
        nearly_one = one - (one >> (solution.bits - solution.inverse_error - 2))
        yield Column([one if h >= nearly_one else h for h in leverages.integers], one)


def complements(leverages: Column) -> list[float]:
    """1 − h, subtracted before it is rounded."""
    one = leverages.denominator
    return Column([one - h for h in leverages.integers], one).floats()


def residual_vector(model: Model) -> Vector:
    from ..linalg.vector import Vector

    return Vector([value for _, column in wide_residuals(model) for value in column.floats()])


def fitted_vector(model: Model) -> Vector:
    from ..linalg.vector import Vector

    form, values = fitted_form(model.solution), []
    for block in model.blocks():
        fitted = block.response if model.solution.is_perfect and block.response else form(block)
        values += block.with_offset(fitted).floats()
    return Vector(values)


def typical_exponent(model: Model) -> int:
    """A power of two near √(w·e²) for a typical row. In that unit no fourth power overflows."""
    solution = model.solution
    mean_square = bit_length(solution.residual) - bit_length(model.sums.count) - solution.bits
    return solution.exponents[RESPONSE] + mean_square // 2


def typical_square_exponent(model: Model) -> int:
    """Takes the solution's sums of squares to the square of that unit."""
    return model.solution.square_exponent - 2 * typical_exponent(model)


def weighted_floats(model: Model, block: Block, residuals: Column) -> list[float]:
    """√w·e, in the unit of `typical_exponent`."""
    values = residuals.floats(-typical_exponent(model))
    if block.weights:
        return list(map(mul, values, map(math.sqrt, block.weights.floats())))
    return values


def residual_shape(model: Model) -> Shape:
    parts = [array("d", weighted_floats(model, *pair)) for pair in wide_residuals(model)]
    n = model.sums.count
    if not model.solution.residual:
        return Shape(n, NAN, NAN, NAN)
    mean = fsum(map(fsum, parts)) / n
    sums, previous = [], parts[0][0]
    for part in parts:
        values = list(part)
        steps = list(map(sub, values, [previous] + values))
        centred = [value - mean for value in values]
        squares = list(map(mul, centred, centred))
        cubes = map(mul, squares, centred)
        sums.append((dot(steps, steps), fsum(squares), fsum(cubes), dot(squares, squares)))
        previous = values[-1]
    step, second, third, fourth = [fsum(terms) / n for terms in zip(*sums)]
    durbin_watson = step / (second + mean * mean)
    noise = math.ldexp(1.0, 4 - runtime.FLOAT_BITS)
    if second <= (noise * mean) ** 2:  # without an intercept, all residuals can be equal
        return Shape(n, durbin_watson, NAN, NAN)
    skewness = third / second**1.5
    return Shape(n, durbin_watson, skewness if abs(skewness) > noise else 0.0, fourth / second**2)


class Shape:
    def __init__(self, n: int, durbin_watson: float, skewness: float, kurtosis: float) -> None:
        self.n, self.durbin_watson = n, durbin_watson
        self.skewness, self.kurtosis = skewness, kurtosis

    def jarque_bera(self) -> TestResult:
        return chi_squared_test(self.n / 6 * (self.skewness**2 + (self.kurtosis - 3) ** 2 / 4), 2)

    def omnibus(self) -> TestResult:
        """K², from D'Agostino, Belanger and D'Agostino (1990): two normal scores, squared."""
        if self.n < 8:
            return chi_squared_test(NAN, 2)
        return chi_squared_test(self._skewness_score() ** 2 + self._kurtosis_score() ** 2, 2)

    def _skewness_score(self) -> float:
        n = self.n
        standard = self.skewness * math.sqrt((n + 1) * (n + 3) / (6 * (n - 2)))
        # The kurtosis of the skewness, less 3: that subtraction is done on integers.
        divisor = (n - 2) * (n + 5) * (n + 7) * (n + 9)
        excess = 3 * ((n * n + 27 * n - 70) * (n + 1) * (n + 3) - divisor) / divisor
        spread = 2 * excess / (math.sqrt(4 + 2 * excess) + 2)  # their W² − 1
        return math.asinh(standard * math.sqrt(spread / 2)) / math.sqrt(runtime.log1p(spread) / 2)

    def _kurtosis_score(self) -> float:
        n = self.n
        variance = 24 * n * (n - 2) * (n - 3) / ((n + 1) ** 2 * (n + 3) * (n + 5))
        standard = (self.kurtosis - 3 * (n - 1) / (n + 1)) / math.sqrt(variance)
        skew = 6 * (n * n - 5 * n + 2) / ((n + 7) * (n + 9))
        skew *= math.sqrt(6 * (n + 3) * (n + 5) / (n * (n - 2) * (n - 3)))
        a = 6 + 8 / skew * (2 / skew + math.sqrt(1 + 4 / skew**2))
        divisor = 1 + standard * math.sqrt(2 / (a - 4))
        if not divisor:
            return NAN
        root = math.copysign(((1 - 2 / a) / abs(divisor)) ** (1 / 3), divisor)
        return (1 - 2 / (9 * a) - root) / math.sqrt(2 / (9 * a))
