"""Checks on a fit's assumptions: collinearity, and unequal variance."""

import math

from ..arithmetic.conversion import to_column
from ..engine.ball import as_ball
from ..engine.block import CONSTANT, Block
from ..engine.derived.submodels import Submodels, volume
from ..engine.fit import Fit
from ..engine.noise import Noise
from ..engine.problem import Problem, settle
from ..engine.sums import Sums
from ..model.figures import inside
from ..model.model import Model
from ..model.results import ByName, TestResult, chi_squared_test
from ..render.notes import note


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
    everything = [CONSTANT, *(slot for term in terms for slot in term.slots)]

    def compute(fit: Fit) -> list[float]:
        submodels = Submodels(fitted.problem, fit)
        full = submodels.fit(everything)
        aliases = fit.aliases | full.aliases
        entangled = {slot for own, alias in aliases.items() for slot in (own, *alias.needed)}

        def inflation(slots: list[int]) -> float:
            if len(slots) == 1 and slots[0] not in entangled:
                return (fit.sums.centred(slots[0], slots[0]) * full.inverse(slots[0])).rounded()
            alone = submodels.fit([CONSTANT, *slots])
            others = submodels.fit([slot for slot in everything if slot not in slots])
            if alone.rank + others.rank - 1 > full.rank or alone.rank == 1:
                return math.inf
            both = submodels.fit(sorted({*alone.kept, *others.kept})) if aliases else full
            constant = fit.sums.value(CONSTANT, CONSTANT)
            return (volume(alone) * volume(others) / (volume(both) * constant)).rounded()

        return [inflation(term.slots) for term in terms]

    return ByName([term.name for term in terms], fitted.settle(compute))


def breusch_pagan(model: Model) -> TestResult:
    """Does the residuals' variance depend on the predictors? Koenker's n·R², against chi-squared.

    R² is that of w·e² on the predictors, so for a weighted model it asks if the weights suffice.
    """
    fitted, blocks, sizes = inside(model), [], []
    fit, residuals = fitted.fit, fitted.residuals()
    for rows in residuals:
        squares = to_column([value * value for value in rows.scaled])[0]
        blocks.append(Block(rows.block.labels, rows.block.strips, squares))
        sizes += [end(map(abs, rows.scaled)) for end in (min, max)]
    noise = Noise(fitted.options.tolerance, fitted.design.origins, blocks)
    columns = list(dict.fromkeys([CONSTANT, *fit.kept]))
    problem = Problem(Sums.of(blocks, len(fit.sums.products)), columns, noise, fitted.design.levels)
    df, spread = problem.fit.rank - 1, as_ball(max(sizes, default=0) - min(sizes, default=0))
    spread *= residuals.unit
    if df <= 0 or not spread or fit.is_rounding(spread * spread * fit.sums.count):
        text = "The test is undefined: it needs a predictor, and residuals that differ in size."
        return chi_squared_test(math.nan, max(df, 0), [note("undefined", text)])
    statistic = settle(problem, lambda f: (f.sums.count * f.explained / f.total).rounded())
    return chi_squared_test(statistic, df)
