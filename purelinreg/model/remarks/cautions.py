"""Notes that teach: what is defined, but easy to misread. Each appears only where it applies."""

import math
from collections.abc import Iterator

from ...engine.block import CONSTANT
from ...engine.derived.condition import mean_inflation
from ...engine.problem import Problem
from ...render.text import listing, number
from ..design import Term
from ..figures import Figures, inside
from ..fitted import Fitted

Found = Iterator[tuple[str, str]]  # each note's kind and text
STRONG_INFLATION = 10
# Leverages cost as much again as the fit, so they are computed unasked only up to this size.
MAX_ROWS_SEARCHED = 10_000
MAX_PRODUCTS_SEARCHED = 30_000_000


def cautions(model: Figures) -> Found:
    fitted = inside(model)
    if fitted.fit.is_perfect:
        return
    yield from _collinearity(fitted)
    if fitted.rows is not None:
        yield from _single_rows(fitted)
        durbin_watson = model.durbin_watson
        is_high = model.r_squared > min(0.5, durbin_watson)
        if model.n_observations >= 12 and durbin_watson < 1 and is_high:
            text = (
                "Neighbouring residuals are strongly autocorrelated (Durbin-Watson"
                f" {number(durbin_watson, 2)}). If the rows are in time order, the high R-squared"
                " and small p-values may be spurious, as they are for two unrelated trends: try"
                " the changes from row to row."
            )
            yield "spurious_trend", text
    for term, variable, response in fitted.design.elasticities:
        slope = model.coefficients[term]
        if abs(slope) < 1000:
            change = 100 * math.expm1(slope * math.log(1.01))
            text = (
                f"The coefficient of {term} is an elasticity: a 1% rise in {variable} goes with "
                f"{number(abs(change), 3)}% {'lower' if change < 0 else 'higher'} {response}"
                f"{', other terms held equal' if model.df_model > 1 else ''}."
            )
            yield "elasticity", text


def _collinearity(fitted: Fitted) -> Found:
    """Interactions are left out: how like its parts one is depends on where their zeros are."""
    fit, design, inflated = fitted.fit, fitted.design, []
    main_effects = [term for term in design.terms if len(term.factors) == 1]
    families = _families(main_effects)
    if len(families) < 2:
        return
    if len(main_effects) < len(design.terms):
        columns = [slot for term in main_effects for slot in term.slots if slot in fit.kept]
        fit = Problem(
            fit.sums,
            columns if design.absorbed else [CONSTANT, *columns],
            fitted.problem.noise,
            design.levels,
        ).fit
    for family in families:
        slots = [slot for term in family for slot in term.slots if slot in fit.kept]
        # Levels that stand in for the intercept depend on the other terms' zeros.
        if slots and (CONSTANT in fit.kept or slots[0] not in design.levels):
            inflated.append((mean_inflation(fit, slots), [term.name for term in family]))
    if strong := [pair for pair in inflated if pair[0] > STRONG_INFLATION]:
        terms = listing([name for _, names in strong for name in names], 8)
        text = (
            f"Strong collinearity: the other terms nearly reproduce {terms} (variance inflated up "
            f"to {number(max(strong)[0], 3)} times). Their separate coefficients are imprecise, "
            "though predictions within the data's range need not be."
        )
        yield "collinearity", text


def _families(terms: list[Term]) -> list[list[Term]]:
    """Terms that share a variable go together: how alike x and x² are depends only on x's zero."""
    families: list[tuple[set[str], list[Term]]] = []
    for term in terms:
        variables, members = set(term.variables), [term]
        for family in [family for family in families if family[0] & variables]:
            families.remove(family)
            variables, members = variables | family[0], family[1] + members
        families.append((variables, members))
    return [members for _, members in families]


def _single_rows(fitted: Fitted) -> Found:
    fit, n, robust = fitted.fit, fitted.sums.count, fitted.robust
    strips = len(next(iter(fitted.blocks())).strips)
    is_large = n > MAX_ROWS_SEARCHED or n * strips * strips > MAX_PRODUCTS_SEARCHED
    if not fit.rank or (is_large and not (robust and robust.sandwich.lone)):
        return
    residuals = fitted.residuals()
    scale = residuals.in_units(fit.residual * fit.rank / fit.df)
    lone, worst = [], (0.0, 0)
    for rows in residuals:
        for label, e, free in zip(rows.block.labels, rows.scaled, rows.free(every_digit=False)):
            if free:
                worst = max(worst, (e / free * e / free * (1 - free) / scale, label))
            else:
                lone.append(label)
    if lone:
        text = (
            f"Leverage is 1 at {fitted.intake.places(lone)}: the fit passes through such a row "
            "whatever its value, so nothing checks the coefficients that rest on it."
        )
        yield "leverage_one", text
    # With very few rows, a Cook's distance above the customary 1 is commonplace.
    if worst[0] > max(1, 8 / fit.df):
        text = (
            f"One row dominates the fit: {fitted.intake.places([worst[1]])} (Cook's distance "
            f"{number(worst[0], 3)}). Check it, and compare the fit without it."
        )
        yield "dominant_row", text
