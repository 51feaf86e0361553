"""Which of a model's terms to keep. Every candidate is a few rows of the same XᵀX.

A term stays or goes whole, and stays for as long as an interaction that contains it does.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

from ...checks import one_of
from ...engine.ball import Ball
from ...engine.block import CONSTANT
from ...engine.derived.submodels import Submodels, total
from ...engine.fit import Fit
from ...engine.sums import LOG_UNIT
from ...errors import DataError
from ...formula import coding
from ...formula.design import FormulaDesign
from ...hints import Any, lazy
from ...model.figures import inside
from ...model.fitted import Fitted
from ...model.model import Model
from ...model.results import as_frame, plain
from ...render.notes import note
from ...render.text import number
from ..tabled import Tabled
from .reduced import reduced, slots_of
from .validation import Folds

Terms = tuple[int, ...]  # their positions in the full model, in order
Step = tuple[float, int, Terms]  # a score, the rank, and the terms: the least is the best

CRITERIA = {"aic": "AIC", "bic": "BIC", "cv": "cross-validated RMSE"}
SEARCHES = {"stepwise": "Each step drops or adds the best term.", "all": "The best of each size."}
MAX_TERMS = {"aic": 15, "bic": 15, "cv": 12}  # to try every subset of
SELECTED = (
    "The terms were selected on this same data, so the p-values and R-squared flatter the model,"
    " and its intervals are too narrow."
)


def select(model: Model, by: str = "aic", search: str = "stepwise", folds: Any = 10) -> Selection:
    """The terms with the lowest "aic", "bic" or "cv" error, found "stepwise" or among "all".

    >>> from purelinreg import fit
    >>> select(fit([[1, 1], [2, 0], [3, 0], [4, 0], [5, 1]], [1, 2, 4, 4, 6])).terms
    ['x1']
    """
    fitted = inside(model)
    one_of(by, "by", [*CRITERIA])
    one_of(search, "search", [*SEARCHES])
    if search == "all" and len(fitted.design.terms) > MAX_TERMS[by]:
        raise DataError(
            f'search="all" by {by} is limited to {MAX_TERMS[by]} terms, since each doubles its'
            f' time, and the model has {len(fitted.design.terms)}. Use "stepwise"'
        )
    if not fitted.fit.df:
        raise DataError("selection needs more rows than the full model has coefficients")
    split = Folds(fitted, folds) if by == "cv" else None

    def compute(fit: Fit) -> Selection:
        candidates = Candidates(fitted, fit, by, split)
        path = candidates.stepwise() if search == "stepwise" else candidates.best_of_each_size()
        return Selection(fitted, by, search, path)

    return fitted.settle(compute)  # type: ignore[no-any-return]


class Candidates:
    def __init__(self, fitted: Fitted, fit: Fit, by: str, folds: Folds | None) -> None:
        self._design, self._fit, self._folds = fitted.design, fit, folds
        self._submodels = Submodels(fitted.problem, fit)
        self._penalty = 2 if by == "aic" else math.log(fit.sums.count)
        factors = [term.factors for term in fitted.design.terms]
        self._all = tuple(range(len(factors)))
        self._within = [{j for j in self._all if factors[j] < own} for own in factors]

    def stepwise(self) -> list[Step]:
        """From the full model, for as long as one change improves it."""
        path = [self._step(self._all, self._all)]
        while True:
            score, rank, terms = path[-1]
            changed = (tuple(sorted({*terms} ^ {i})) for i in self._all)
            steps = [self._step(each, terms) for each in changed if self._is_model(each)]
            # A term that the others reproduce goes first, and of several such the last.
            idle = [step for step in steps if step[1] == rank and len(step[2]) < len(terms)]
            better = [step for step in steps if step[:2] < (score, rank) and step[1] != rank]
            if not (idle or better):
                return path
            path.append(idle[-1] if idle else min(better))

    def best_of_each_size(self) -> list[Step]:
        return [min(steps) for size in (*self._all, len(self._all)) if (steps := [*self._of(size)])]

    def _of(self, size: int) -> Iterator[Step]:
        for terms in filter(self._is_model, itertools.combinations(self._all, size)):
            yield self._step(terms, terms[:-1])

    def _is_model(self, terms: Terms) -> bool:
        present = {*terms}
        return bool(terms or self._design.intercept or self._design.absorbed) and all(
            self._within[i] <= present for i in terms
        )

    def _step(self, terms: Terms, neighbour: Terms) -> Step:
        """An undefined error ranks last, and a perfect fit first."""
        sums, columns = self._fit.sums, self._columns(terms)
        residual, rank = self._submodels.beside(columns, self._columns(neighbour))
        if self._folds:
            kept = self._submodels.fit(columns).kept if rank < len(columns) else columns
            error = (total(self._folds.errors(kept, self._fit)) / sums.count).rounded(root=True)
            return math.inf if math.isnan(error) else error, rank, terms
        if not residual:
            return -math.inf, rank, terms
        deviance = sums.count * (math.log(2 * math.pi) + (residual / sums.count).log() + 1)
        deviance -= Ball(sums.log_weights, 0, LOG_UNIT).rounded()
        return deviance + self._penalty * rank, rank, terms

    def _columns(self, terms: Terms) -> list[int]:
        design = self._design
        slots = [design.terms[i].slots for i in terms]
        if isinstance(design, FormulaDesign) and design.level_lists:
            # A category may take back its baseline when another term goes.
            factors = [design.parsed.terms[i] for i in terms]
            has_constant = design.intercept or bool(design.absorbed)
            for k, contrasted in enumerate(coding.contrasted(factors, has_constant)):
                if contrasted != design.contrasted[terms[k]]:
                    slots[k] = slots_of(design, factors[k], contrasted)
        return list(dict.fromkeys(itertools.chain([CONSTANT] * design.intercept, *slots)))


class Selection(Tabled):
    """`path` has a dict for each model on the way: its `terms`, `coefficients` and `score`."""

    fields = "by search terms score path"

    def __init__(self, fitted: Fitted, by: str, search: str, path: list[Step]) -> None:
        self._fitted, self.by, self.search = fitted, by, search
        self._chosen = path[-1] if search == "stepwise" else min(path, key=lambda step: step[:2])
        self.path = [self._described(step) for step in path]
        self.terms, _, self.score = self._described(self._chosen).values()
        self.title = f"Selection by {CRITERIA[by]}"
        self.remark = (
            f"{SEARCHES[search]} Chosen: {', '.join(self.terms) or 'the intercept alone'}."
        )
        self.notes = [*fitted.intake.describe(), note("selected", SELECTED)]
        if any(math.isinf(score) for score, _, _ in path):
            text = "A perfect fit has no score, and ranks first."
            if by == "cv":
                text = "A model has no score, and ranks last, if it can't be fitted without a fold."
            self.notes.append(note("undefined", text))

    @lazy
    def model(self) -> Model:
        """Of the chosen terms, on the same rows and with the same options."""
        return reduced(self._fitted, self._chosen[2], note("selected", SELECTED))

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"path": [s | {"score": plain(s["score"])} for s in self.path]}

    def to_columns(self) -> dict[str, list[Any]]:
        steps = [step | {"terms": " + ".join(step["terms"])} for step in self.path]
        return as_frame(steps)

    def rows(self) -> list[list[str]]:
        terms = [step["terms"] for step in self.path]
        labels = [", ".join(names) or "(none)" for names in terms]
        if self.search == "stepwise":
            changes = [(name, b) for a, b in zip(terms, terms[1:]) for name in {*a} ^ {*b}]
            labels = ["(all)", *(("+ " if name in now else "- ") + name for name, now in changes)]
        cells = [[str(step["coefficients"]), number(step["score"], 7)] for step in self.path]
        header = ["Terms", "Coefficients", CRITERIA[self.by]]
        return [header, *([label, *row] for label, row in zip(labels, cells))]

    def _described(self, step: Step) -> dict[str, Any]:
        score, rank, terms = step
        names = [self._fitted.design.terms[i].name for i in terms]
        return {
            "terms": names,
            "coefficients": rank,
            "score": score if math.isfinite(score) else math.nan,
        }
