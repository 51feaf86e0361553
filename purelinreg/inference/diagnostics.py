"""Checks on a fit's assumptions: collinearity, and unequal variance."""

from __future__ import annotations

import math
from fractions import Fraction

from ..arithmetic.column import to_column
from ..arithmetic.rounding import rounded_ratio, rounded_root
from ..engine.block import CONSTANT, RESPONSE, Block
from ..engine.residuals import typical_square_exponent, weighted_floats, wide_residuals
from ..engine.solution import Solution, solve
from ..engine.sums import Sums
from ..model.design import Range, widen
from ..model.model import Model
from ..model.results import ByName, TestResult, chi_squared_test
from .submodels import Submodels


def vif(model: Model) -> ByName:
    """By how much the other terms inflate each term's variance: 1 / (1 − R²) on them.

    For a term of several columns this is the generalised VIF of Fox and Monette (1992), a ratio
    of volumes. Columns are centred whether or not the model has an intercept. A term that the
    others reproduce exactly gets `inf`.

    >>> from purelinreg import fit
    >>> vif(fit([[1, 1], [2, 3], [3, 2], [4, 4]], [1, 2, 2, 5]))  # r is 0.8
    {'x1': 2.7777777777777777, 'x2': 2.7777777777777777}
    """
    submodels, terms = Submodels(model), model.design.terms()
    everything = [CONSTANT, *(slot for _, slots in terms for slot in slots)]
    full = submodels.solve(everything)

    aliases = model.solution.aliases | full.aliases
    entangled = {slot for own, alias in aliases.items() for slot in (own, *alias.needed)}

    def inflation(slots: list[int]) -> float:
        if len(slots) == 1 and slots[0] not in entangled:
            variance = full.variances[full.slots.index(slots[0])]
            return rounded_ratio(full.scaled.centred_square(slots[0]) * variance, 1, -2 * full.bits)
        alone = submodels.solve([CONSTANT, *slots])
        others = submodels.solve([slot for slot in everything if slot not in slots])
        if len(alone.slots) + len(others.slots) - 1 > len(full.slots) or len(alone.slots) == 1:
            return math.inf
        kept = sorted({*alone.slots, *others.slots})
        both, constant = submodels.solve(kept) if aliases else full, submodels.solve([CONSTANT])
        ratio = _volume(alone) * _volume(others) / (_volume(both) * _volume(constant))
        return rounded_ratio(ratio.numerator, ratio.denominator)

    return ByName([name for name, _ in terms], [inflation(slots) for _, slots in terms])


def _volume(solution: Solution) -> Fraction:
    """det XᵀX, the squared volume that the columns span: the product of the pivots."""
    pivots = solution.elimination.pivots
    return Fraction(math.prod(pivots), 1 << solution.bits * len(pivots))


def breusch_pagan(model: Model) -> TestResult:
    """Does the residuals' variance depend on the predictors? Koenker's n·R², against chi-squared.

    R² is that of w·e² on the predictors, so for a weighted model it asks if the weights suffice.
    """
    sums = Sums(len(model.sums.products))
    sizes: dict[str, Range] = {}
    for block, residuals in wide_residuals(model):
        values = list(map(abs, weighted_floats(model, block, residuals)))
        widen(sizes, "", (min(values), max(values)))
        sums.add_block(Block(block.labels, block.strips, to_column([v * v for v in values])[0]))
    slots = list(dict.fromkeys([CONSTANT, *model.solution.slots]))
    auxiliary = solve(sums, model.design, slots, model.options.tolerance)
    df = len(auxiliary.slots) - 1
    solution, (least, most) = model.solution, sizes.get("", (0, 0))
    exponent = typical_square_exponent(model)
    is_even = most - least <= rounded_root(solution.noise[RESPONSE], sums.count or 1, exponent)
    statistic = rounded_ratio(sums.count * auxiliary.explained, auxiliary.total)
    statistic = math.nan if is_even or df <= 0 else statistic
    notes = ["The test is undefined: it needs a predictor, and residuals that differ in size."]
    return chi_squared_test(statistic, max(df, 0), notes * math.isnan(statistic))
