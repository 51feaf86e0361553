"""Notes that teach: what is defined, but easy to misread. Each appears only where it applies."""

import math
from collections.abc import Iterator

from ...distributions.student_t import StudentT
from ...engine.block import CONSTANT, RESPONSE
from ...engine.derived.condition import mean_inflation
from ...engine.problem import Problem
from ...render.notes import kind_of
from ...render.text import listing, number
from ..design import Term
from ..figures import Figures, inside
from ..fitted import Fitted

Found = Iterator[tuple[str, str]]  # each note's kind and text
STRONG_INFLATION = 10
WILD_RESIDUAL = 7  # skewed or fanning residuals reach 6 with no row at fault
# A random walk's n·Σ(steps)²/Σ(deviations)² is seldom above this, and that of shuffled rows is 2n.
WANDERING = 40
CLOCKS = "t time date day week month quarter year 時刻 日時 日付 年月 年度 年"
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
        if model.n_observations >= 12 and durbin_watson < 1 and is_high and _is_series(fitted):
            text = (
                "The rows drift as a time series does, and neighbouring residuals are alike"
                f" (Durbin-Watson {number(durbin_watson, 2)}). If they are in time order, the high"
                " R-squared and small p-values may be spurious, as they are for two unrelated"
                " trends: try the changes from row to row."
            )
            yield "spurious_trend", text
    for term, variable, response in fitted.design.elasticities:
        slope = model.coefficients[term]
        if abs(slope) < 1000:
            change = 100 * math.expm1(slope * math.log(1.01))
            exact, rough = number(abs(change), 3), number(abs(slope), 3)
            text = (
                f"The coefficient of {term} is an elasticity: a 1% rise in {variable} goes with "
                f"{exact}% {'lower' if change < 0 else 'higher'} {response}"
                f"{', other terms held equal' if model.df_model > 1 else ''}."
            )
            why = (
                f" It is not {rough}%, which is the rate for a tiny rise: a whole 1% multiplies"
                f" {response} by 1.01^{number(slope)} = {number(1 + change / 100, 6)}."
            )
            yield "elasticity", text if exact == rough else text + why


def _is_series(fitted: Fitted) -> bool:
    """Evidence of time order: y and its fitted values move in small steps, as a random walk does.

    So do rows that were sorted by one of their columns. Those count only if the data has a clock.
    """

    def column(slot: int) -> list[float]:
        return [value for block in fitted.blocks() for value in block.column(slot).floats()]

    if not (_wanders(column(RESPONSE)) and _wanders(fitted.residuals().fitted_values())):
        return False
    design = fitted.design
    names = design.parsed.columns if hasattr(design, "parsed") else design.variables
    row = str(fitted.intake.name(next(iter(fitted.blocks())).labels[0]))
    has_dates = "dates" in map(kind_of, fitted.intake.notes) or (
        row[:4].isdigit() and row[4:5] == "-"
    )
    if has_dates or {name.lower() for name in names} & set(CLOCKS.split()):
        return True
    columns = (column(slot) for slot in [RESPONSE, *fitted.fit.kept] if slot != CONSTANT)
    return not any(sorted(values) in (values, values[::-1]) for values in columns)


def _wanders(values: list[float]) -> bool:
    size = max(map(abs, values)) or 1  # so that no square overflows
    values = [value / size for value in values]
    mean, steps = sum(values) / len(values), sum((b - a) ** 2 for a, b in zip(values, values[1:]))
    return len(values) * steps < WANDERING * sum((value - mean) ** 2 for value in values)


def _collinearity(fitted: Fitted) -> Found:
    """Interactions are left out: how like its parts one is depends on where their zeros are."""
    fit, design, inflated = fitted.fit, fitted.design, []
    main_effects = [term for term in design.terms if len(term.factors) == 1]
    families = _families(main_effects)
    if len(families) < 2:
        return
    if len(main_effects) < len(design.terms):
        columns = [slot for term in main_effects for slot in term.slots if slot in fit.kept]
        fit = Problem(fit.sums, design.ones + columns, fitted.problem.noise, design.levels).fit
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
    total = residuals.in_units(fit.residual)
    lone, strongest, wildest = [], (0.0, 0), (0.0, 0)
    for rows in residuals:
        for label, e, free in zip(rows.block.labels, rows.scaled, rows.free(every_digit=False)):
            if free:
                share = (
                    e / free * e / total
                )  # of the sum of squares, which would leave with the row
                strongest = max(strongest, (share * (1 - free) / free * fit.df / fit.rank, label))
                wildest = max(wildest, (share, label))
            else:
                lone.append(label)
    if lone:
        text = (
            f"Leverage is 1 at {fitted.intake.places(lone)}: the fit passes through such a row "
            "whatever its value, so nothing checks the coefficients that rest on it."
        )
        yield "leverage_one", text
    # With very few rows, a Cook's distance above the customary 1 is commonplace.
    dominates = strongest[0] > max(1, 8 / fit.df)
    if dominates:
        evidence = f"Cook's distance {number(strongest[0], 3)}"
        yield "dominant_row", "One row dominates the fit: " + _check(fitted, strongest[1], evidence)
    # With very few rows, too, all but one may lie on a line by chance.
    if fit.df > 4 and not (dominates and strongest[1] == wildest[1]):
        t = math.sqrt((fit.df - 1) * wildest[0] / max(1 - wildest[0], 1e-12))
        if t > WILD_RESIDUAL and 2 * n * StudentT(fit.df - 1).sf(t) < 0.001:  # Bonferroni's bound
            evidence = "studentized residual of size " + (
                number(t, 3) if t < 1000 else "above 1000"
            )
            yield "outlier", "One row is far from the fit: " + _check(fitted, wildest[1], evidence)


def _check(fitted: Fitted, label: int, evidence: str) -> str:
    text = f"{fitted.intake.places([label])} ({evidence}). Check it, and compare the fit without it"
    if not fitted.design.formula:
        return text + "."
    from shlex import quote

    name = fitted.intake.name(label)
    return f"{text}: drop=[{name!r}] in Python, or --drop {quote(str(name))}."
