"""Notes that teach: what is defined, but easy to misread. Each appears only where it applies."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..arithmetic.rounding import rounded_ratio
from ..arithmetic.runtime import dot
from ..engine.block import CONSTANT
from ..engine.residuals import (
    complements,
    typical_square_exponent,
    weighted_floats,
    wide_leverages,
    wide_residuals,
)
from ..engine.solution import Solution, solve
from ..render.text import listing, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .model import Model

STRONG_INFLATION = 10
# Leverages cost as much again as the fit, so they are computed unasked only up to this size.
MAX_ROWS_SEARCHED = 10_000
MAX_PRODUCTS_SEARCHED = 30_000_000


def cautions(model: Model) -> Iterator[str]:
    if model.solution.is_perfect:
        return
    yield from _collinearity(model)
    if model.has_rows:
        yield from _dominating_rows(model)
        durbin_watson = model.durbin_watson
        is_high = model.r_squared > min(0.5, durbin_watson)
        if model.n_observations >= 12 and durbin_watson < 1 and is_high:
            yield (
                "Neighbouring residuals are strongly autocorrelated (Durbin-Watson"
                f" {number(durbin_watson, 2)}). If the rows are in time order, the high R-squared"
                " and small p-values may be spurious, as they are for two unrelated trends: try"
                " the changes from row to row."
            )
    for term, variable, response in model.design.elasticities():
        slope = model.coefficients[term]
        if abs(slope) < 1000:
            change = 100 * math.expm1(slope * math.log(1.01))
            yield (
                f"The coefficient of {term} is an elasticity: a 1% rise in {variable} goes with "
                f"{number(abs(change), 3)}% {'lower' if change < 0 else 'higher'} {response}"
                f"{', other terms held equal' if model.df_model > 1 else ''}."
            )


def _collinearity(model: Model) -> Iterator[str]:
    """Interactions are left out: how like its parts one is depends on where their zeros are."""
    design, solution, inflated = model.design, model.solution, []
    families = _families(model)
    if families and design.interactions:
        main_effects = [slot for _, slots in families for slot in slots]
        kept = [CONSTANT] + [slot for slot in main_effects if slot in solution.slots]
        solution = solve(model.sums, design, kept, model.options.tolerance)
    for names, slots in families:
        inflation = _inflation(solution, slots, design.levels)
        if inflation > STRONG_INFLATION:
            inflated.append((inflation, names))
    if inflated:
        terms = listing([name for _, names in inflated for name in names], 8)
        yield (
            f"Strong collinearity: the other terms nearly reproduce {terms} (variance inflated up "
            f"to {number(max(inflated)[0], 3)} times). Their separate coefficients are imprecise, "
            "though predictions within the data's range need not be."
        )


def _families(model: Model) -> list[tuple[list[str], list[int]]]:
    """Terms that share a variable go together: how alike x and x² are depends only on x's zero."""
    families: list[tuple[set[str], list[str], list[int]]] = []
    for name, slots in model.design.terms():
        if name in model.design.interactions:
            continue
        variables, names = set(model.design.variables_in(name)), [name]
        for family in [family for family in families if family[0] & variables]:
            families.remove(family)
            variables, names, slots = variables | family[0], family[1] + names, family[2] + slots
        families.append((variables, names, slots))
    return [(names, slots) for _, names, slots in families] if len(families) > 1 else []


def _inflation(solution: Solution, slots: list[int], levels: set[int]) -> float:
    """The mean factor by which other terms inflate the variances: for one column, its VIF."""
    places = [k for k, slot in enumerate(solution.slots) if slot in slots]
    slots, bits = [solution.slots[k] for k in places], solution.bits
    if not slots or (CONSTANT not in solution.slots and slots[0] in levels):
        return 1.0  # levels that stand in for the intercept depend on the other terms' zeros
    if len(slots) == 1:
        trace = solution.scaled.centred_square(slots[0]) * solution.variances[places[0]]
    else:
        scaled, inverse = solution.scaled, solution.inverse()
        totals, trace = scaled.products(CONSTANT, slots), 0
        for j, slot, total in zip(places, slots, totals):
            row = [inverse[j][k] for k in places]
            trace += dot(scaled.products(slot, slots), row)
            trace -= total * dot(totals, row) // scaled.squares[CONSTANT]  # which centres it
    return rounded_ratio(trace, len(slots), -2 * bits)


def _dominating_rows(model: Model) -> Iterator[str]:
    n, df, solution = model.n_observations, model.df_residual, model.solution
    strips = len(next(iter(model.blocks())).strips)
    is_large = n > MAX_ROWS_SEARCHED or n * strips * strips > MAX_PRODUCTS_SEARCHED
    if df == n or (is_large and not (model.sandwich and model.sandwich.lone)):
        return
    exponent = typical_square_exponent(model)
    scale = rounded_ratio(solution.residual * (n - df), df, exponent)
    lone, worst = [], (0.0, 0)
    for (block, residuals), h in zip(wide_residuals(model), wide_leverages(model)):
        free = complements(h)
        values = weighted_floats(model, block, residuals)
        for label, residual, share in zip(block.labels, values, free):
            if share:
                moved = residual / share
                worst = max(worst, (moved * moved * (1 - share) / scale, label))
            else:
                lone.append(label)
    if lone:
        yield (
            f"Leverage is 1 at {model.intake.places(lone)}: the fit passes through such a row "
            "whatever its value, so nothing checks the coefficients that rest on it."
        )
    # With very few rows, a Cook's distance above the customary 1 is commonplace.
    if worst[0] > max(1, 8 / df):
        yield (
            f"One row dominates the fit: {model.intake.noun} {worst[1]} (Cook's distance "
            f"{number(worst[0], 3)}). Check it, and compare the fit without it."
        )
