"""Checks on a fit's assumptions: collinearity, unequal variance and autocorrelation."""

from __future__ import annotations

import math
from operator import truediv

from ..arithmetic.conversion import to_column
from ..checks import require, whole_number
from ..engine.ball import as_ball
from ..engine.block import RESPONSE, Block
from ..engine.derived.submodels import Submodels, volume
from ..engine.fit import Fit
from ..engine.noise import Noise
from ..engine.problem import Problem, settle
from ..engine.sums import Sums
from ..model.design import MAX_COLUMNS
from ..model.figures import inside
from ..model.fitted import Fitted
from ..model.model import Model
from ..model.results import ByName, TestResult, chi_squared_test
from ..render.notes import note
from ..render.text import number, p_text
from .tabled import Tabled


def vif(model: Model) -> ByName:
    """By how much the other terms inflate each term's variance: 1 / (1 − R²) on them.

    For a term of several columns this is the generalised VIF of Fox and Monette (1992), a ratio
    of volumes. Columns are centred whether or not the model has an intercept. A term that the
    others reproduce exactly gets `inf`.

    >>> from purelinreg import fit
    >>> vif(fit([[1, 1], [2, 3], [3, 2], [4, 4]], [1, 2, 2, 5]))  # r is 0.8
    {'x1': 2.7777777777777777, 'x2': 2.7777777777777777}
    """
    fitted, terms = inside(model), inside(model).design.terms
    ones = fitted.design.ones
    everything = ones + [slot for term in terms for slot in term.slots]

    def compute(fit: Fit) -> list[float]:
        submodels = Submodels(fitted.problem, fit)
        full, base = submodels.fit(everything), submodels.fit(ones)
        aliases = fit.aliases | full.aliases
        entangled = {slot for own, alias in aliases.items() for slot in (own, *alias.needed)}

        def inflation(slots: list[int]) -> float:
            if len(slots) == 1 and slots[0] not in entangled:
                return (fit.spread(slots[0]) * full.inverse(slots[0])).rounded()
            alone = submodels.fit(ones + slots)
            others = submodels.fit([slot for slot in everything if slot not in slots])
            if alone.rank + others.rank - base.rank > full.rank or alone.rank == base.rank:
                return math.inf
            both = submodels.fit(sorted({*alone.kept, *others.kept})) if aliases else full
            return (volume(alone) * volume(others) / (volume(both) * volume(base))).rounded()

        return [inflation(term.slots) for term in terms]

    return ByName([term.name for term in terms], fitted.settle(compute))


def breusch_pagan(model: Model) -> ResidualTest:
    """Does the residuals' variance depend on the predictors? Koenker's n·R², against chi-squared.

    R² is that of w·e² on the predictors, so for a weighted model it asks if the weights suffice.
    """
    fitted, blocks, sizes = inside(model), [], []
    fit, residuals = fitted.fit, fitted.residuals()
    for rows in residuals:
        squares = to_column([value * value for value in rows.scaled])[0]
        blocks.append(Block(rows.block.labels, rows.block.strips, squares))
        blocks[-1].groups = rows.block.groups
        sizes += [end(map(abs, rows.scaled)) for end in (min, max)]
    problem = _auxiliary(fitted, blocks, list(dict.fromkeys(fitted.design.ones + fit.kept)))
    df, spread = problem.fit.rank - 1, as_ball(max(sizes, default=0) - min(sizes, default=0))
    spread *= residuals.unit
    statistic = math.nan
    if df > 0 and spread and not fit.is_rounding(spread * spread * fit.sums.count):
        statistic = settle(problem, lambda f: (f.sums.count * f.explained / f.total).rounded())
    needs = "a predictor, and residuals that differ in size"
    return ResidualTest("Breusch-Pagan", "equal variance", statistic, max(df, 0), needs)


def breusch_godfrey(model: Model, lags: int = 1) -> ResidualTest:
    """Do earlier residuals predict the next? n·R² of √w·e on its lags and √w·x, against χ².

    The rows that were used are taken as consecutive in time, with residuals of 0 before the first.

    >>> from purelinreg import fit
    >>> breusch_godfrey(fit([[]] * 4, [1, -1, 1, -1])).statistic  # 4 × 9/11
    3.272727272727273
    """
    fitted, lags = inside(model), whole_number(lags, "lags", 1)
    require(lags <= MAX_COLUMNS, "lags", f"at most {MAX_COLUMNS}", lags)
    fit, first, statistic = fitted.fit, len(fitted.sums.products), math.nan
    residuals, history, blocks = fitted.residuals(), [0.0] * lags, []
    if not fit.is_perfect and lags < fit.df:
        for rows in residuals:
            block, history = rows.block, history[-lags:] + rows.scaled
            roots = list(map(math.sqrt, (block.weights or block.ones()).floats()))
            # The block's weights will multiply each column by √w again.
            shifted = [map(truediv, history[lags - k :], roots) for k in range(lags + 1)]
            now, *earlier = [to_column(list(values))[0] for values in shifted]
            strips = [*block.strips, *enumerate(earlier, first)]
            blocks.append(Block(block.labels, strips, now, block.weights))
            blocks[-1].groups = block.groups
        problem = _auxiliary(fitted, blocks, [*fit.kept, *range(first, first + lags)])
        n, squares = fit.sums.count, problem.sums.value(RESPONSE, RESPONSE)
        statistic = settle(problem, lambda f: (n * (squares - f.residual) / squares).rounded())
    needs = "residuals that are not zero, and more degrees of freedom than lags"
    hypothesis = f"no autocorrelation up to lag {lags}, for rows in time order"
    return ResidualTest("Breusch-Godfrey", hypothesis, statistic, lags, needs)


def _auxiliary(fitted: Fitted, blocks: list[Block], columns: list[int]) -> Problem:
    noise = Noise(fitted.options.tolerance, fitted.design.origins, blocks)
    sums = Sums.of(blocks, len(fitted.sums.products))
    sums.hidden = fitted.sums.hidden
    return Problem(sums, columns, noise, fitted.design.levels)


class ResidualTest(Tabled, TestResult):
    fields = "statistic p_value df"

    def __init__(self, name: str, hypothesis: str, statistic: float, df: int, needs: str) -> None:
        notes = [note("undefined", f"The {name} test is undefined: it needs {needs}.")]
        p_value = chi_squared_test(statistic, df).p_value
        super().__init__(statistic, p_value, df, notes * math.isnan(statistic))
        self.title = f"{name} test of {hypothesis}"

    def rows(self) -> list[list[str]]:
        cells = [number(self.statistic), str(self.df), p_text(self.p_value)]
        return [["Chi-squared", "df", "p"], cells]
