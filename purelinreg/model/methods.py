"""`method="gauss"` and `method="gram_schmidt"`: the textbook's answer, with the shared inference.

The exact solution decides which columns stay, and measures how many digits the floats kept. It also
serves residuals, leverages and intervals, which a float inverse would turn into noise.
"""

from __future__ import annotations

import math

from ..arithmetic import runtime
from ..arithmetic.column import FRACTION_BITS, Column, exact_ratio
from ..arithmetic.exact import HAS_FRACTIONS, ratio_type
from ..arithmetic.rounding import rounded_ratio, shifted_ratio
from ..arithmetic.runtime import isqrt
from ..engine.block import RESPONSE
from ..errors import SingularMatrixError
from ..hints import Any
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from ..textbook.regression import by_elimination, by_projection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..engine.block import Block
    from ..engine.solution import Solution
    from .model import Model

SOLVERS = {"gauss": by_elimination, "gram_schmidt": by_projection}


class Estimates:
    """Another method's answer, in the fixed point and the order of the exact solution."""

    def __init__(
        self, exact: Solution, coefficients: list[int], variances: list[int], residual: int
    ) -> None:
        self.coefficients, self.variances, self.residual = coefficients, variances, residual
        self.explained = exact.explained and max(exact.total - residual, 0)
        # A coefficient that is next to nothing is judged against a millionth of y.
        least = 1 << (exact.bits - 20)
        errors = [
            (b - true, max(abs(true), least)) for b, true in zip(coefficients, exact.coefficients)
        ]
        errors += [(found - true, true) for found, true in zip(variances, exact.variances)]
        errors.append((residual - exact.residual, exact.residual or 1))
        worst = max(rounded_ratio(abs(error), size) for error, size in errors)
        self.digits_kept = int(-math.log10(min(1, max(worst, 2.0**-runtime.FLOAT_BITS))))


def solve_by_textbook(model: Model) -> Estimates:
    method, exact = model.options.method, model.solution
    if not exact.slots:
        return Estimates(exact, [], [], exact.residual)
    bits, unit = exact.bits, exact.exponents[RESPONSE]
    exponents = [exact.exponents[slot] for slot in exact.slots]
    rows = _weighted_rows(model, exact.slots + [RESPONSE])
    X, y = Matrix([row[:-1] for row in rows]), Vector([row[-1] for row in rows])
    try:
        b, gram_inverse = SOLVERS[method](X, y)
        residuals = y - X @ b
        estimates = Estimates(
            exact,
            [_fixed(value, bits + e - unit) for value, e in zip(b, exponents)],
            [_fixed(gram_inverse[k, k], bits + 2 * e) for k, e in enumerate(exponents)],
            exact.residual and _fixed(residuals @ residuals, bits - 2 * unit),
        )
        if estimates.digits_kept:
            return estimates
    except (ValueError, ArithmeticError):  # singular in floats, or beyond their range
        pass
    raise SingularMatrixError(
        f'in floats, method="{method}" keeps no correct digit on this data; use "exact"'
    )


def design_rows(block: Block, slots: list[int], exact: bool) -> list[list[Any]]:
    """The given columns, written out in Fractions or floats."""
    ratio = ratio_type() if exact else rounded_ratio
    places = {slot: k for k, slot in enumerate(slots)}
    rows = [[ratio(0, 1)] * len(slots) for _ in block.labels]
    for owners, column in block.all_strips():
        for row, slot, integer in zip(rows, block.slots_by_row(owners), column.integers):
            if slot in places:
                row[places[slot]] = ratio(integer, column.denominator)
    return rows


def _weighted_rows(model: Model, slots: list[int]) -> list[list[Any]]:
    """Each row times √w, which makes weighted least squares ordinary."""
    exact, rows = _given_fractions(model), []
    for block in model.blocks():
        plain = design_rows(block, slots, exact)
        if block.weights:
            floats = [[math.sqrt(w)] for w in block.weights.floats()]
            roots = _exact_roots(block.weights) if exact else floats
            plain = [[v * root for v in row] for row, each in zip(plain, roots) for root in each]
        rows += plain
    return rows


def _exact_roots(weights: Column) -> list[list[Any]]:
    """√w is seldom a Fraction, but w is always a sum of a few squares: a row for each will do."""
    ratio, roots = ratio_type(), []
    for integer in weights.integers:
        left, each = integer * weights.denominator, []
        while left:
            each.append(ratio(isqrt(left), weights.denominator))
            left -= isqrt(left) ** 2
        roots.append(each)
    return roots


def _given_fractions(model: Model) -> bool:
    columns = [column for block in model.blocks() for _, column in block.all_strips()]
    marked = any(column.precision == FRACTION_BITS for column in columns)
    return HAS_FRACTIONS and marked and not any(model.sums.rounded)


def _fixed(value: Any, shift: int) -> int:
    numerator, denominator, _ = exact_ratio(value)
    return shifted_ratio(numerator, denominator, shift)
