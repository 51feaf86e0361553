"""`method="gauss"` and `method="gram_schmidt"`: the textbook's answer, with the shared inference.

The exact solution decides which columns stay, and measures how many digits the floats kept.
"""

import math

from ..arithmetic import runtime
from ..arithmetic.column import FRACTION_BITS, Column, exact_ratio
from ..arithmetic.exact import HAS_FRACTIONS, ratio_type
from ..arithmetic.rounding import rounded_ratio, shifted_ratio
from ..arithmetic.runtime import isqrt
from ..errors import SingularMatrixError
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from .block import RESPONSE
from .textbook import by_elimination, by_projection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .block import Block
    from .model import Model
    from .solution import Solution

SOLVERS = {"gauss": by_elimination, "gram_schmidt": by_projection}


def solve_by_textbook(model: "Model", solution: "Solution") -> None:
    if not solution.slots:
        return
    method, bits = model.options.method, solution.bits
    exponents, unit = [solution.exponents[s] for s in solution.slots], solution.exponents[RESPONSE]
    hopeless = f'in floats, method="{method}" keeps no correct digit on this data; use "exact"'
    rows = _weighted_rows(model, solution.slots + [RESPONSE])
    X, y = Matrix([row[:-1] for row in rows]), Vector([row[-1] for row in rows])
    try:
        b, gram_inverse = SOLVERS[method](X, y)
        residuals = y - X @ b
        coefficients = [_fixed(value, bits + e - unit) for value, e in zip(b, exponents)]
        inverse = [
            [_fixed(entry, bits + e + f) for entry, f in zip(row, exponents)]
            for row, e in zip(gram_inverse, exponents)
        ]
        residual = solution.residual and _fixed(residuals @ residuals, bits - 2 * unit)
    except (ValueError, ZeroDivisionError, OverflowError):
        raise SingularMatrixError(hopeless)

    # A coefficient that is next to nothing is judged against a millionth of y.
    errors = [
        (b - c, max(abs(c), 1 << bits - 20)) for b, c in zip(coefficients, solution.coefficients)
    ]
    errors += [(inverse[k][k] - exact, exact) for k, exact in enumerate(solution.variances)]
    errors.append((residual - solution.residual, solution.residual or 1))
    worst = max(rounded_ratio(abs(error), size) for error, size in errors)
    if worst > 0.1:
        raise SingularMatrixError(hopeless)
    solution.digits_kept = int(-math.log10(max(worst, math.ldexp(1.0, -runtime.FLOAT_BITS))))
    solution.replace(coefficients, inverse, residual)


def design_rows(block: "Block", slots: "list[int]", exact: bool) -> "list[list[Any]]":
    """The given columns, written out in Fractions or floats."""
    ratio = ratio_type() if exact else rounded_ratio
    places = {slot: k for k, slot in enumerate(slots)}
    rows = [[ratio(0, 1)] * len(slots) for _ in block.labels]
    for owners, column in block.all_strips():
        for row, slot, integer in zip(rows, block.slots_by_row(owners), column.integers):
            if slot in places:
                row[places[slot]] = ratio(integer, column.denominator)
    return rows


def _weighted_rows(model: "Model", slots: "list[int]") -> "list[list[Any]]":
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


def _exact_roots(weights: Column) -> "list[list[Any]]":
    """√w is seldom a Fraction, but w is always a sum of a few squares: a row for each will do."""
    ratio, roots = ratio_type(), []
    for integer in weights.integers:
        left, each = integer * weights.denominator, []
        while left:
            each.append(ratio(isqrt(left), weights.denominator))
            left -= isqrt(left) ** 2
        roots.append(each)
    return roots


def _given_fractions(model: "Model") -> bool:
    columns = [column for block in model.blocks() for _, column in block.all_strips()]
    marked = any(column.precision == FRACTION_BITS for column in columns)
    return HAS_FRACTIONS and marked and not any(model.sums.rounded)


def _fixed(value: "Any", shift: int) -> int:
    numerator, denominator, _ = exact_ratio(value)
    return shifted_ratio(numerator, denominator, shift)
