"""Analysis of variance: what each term adds, given some of the others.

Type I gives it the terms before it; type II, all that don't contain it; type III, all the rest,
with categories coded to sum to zero, so that the choice of baseline does not matter.
"""

from __future__ import annotations

import copy
import itertools
import math

from ..engine.block import CONSTANT
from ..engine.sums import Sums
from ..errors import DataError, PurelinregError
from ..formula.coding import Choice, columns_of
from ..formula.design import FormulaDesign
from ..hints import Any
from ..model.model import Model
from ..model.results import ByName, plain
from ..model.summary import p_text
from ..render.document import Document, Shown
from ..render.text import listing, number
from .submodels import Submodels, TermTest

_TYPES = {1: "I", 2: "II", 3: "III"}
_GIVEN = {
    1: "the terms above it",
    2: "all terms that don't contain it",
    3: "all other terms, with categories coded to sum to zero",
}


def anova(model: Model, type: int | str = 2) -> Anova:
    """An F test for each term of the formula, indexed by the term.

    >>> from purelinreg import fit_formula
    >>> model = fit_formula("y ~ group", {"group": list("aabbcc"), "y": [1, 3, 4, 6, 8, 8]})
    >>> test = anova(model)["group"]
    >>> test.sum_of_squares, test.df, test.statistic
    (36.0, (2, 3), 13.5)
    """
    kind = next((k for k, name in _TYPES.items() if str(type).upper() in (str(k), name)), None)
    if kind is None:
        raise PurelinregError(f"type must be 1, 2 or 3, not {type!r}")
    design, submodels = model.design, Submodels(model)
    names, columns = [name for name, _ in design.terms()], [slots for _, slots in design.terms()]
    factors: list[set[object]] = [{name} for name in names]
    if isinstance(design, FormulaDesign):
        factors = [set(term) for term in design.parsed.terms]
        if kind == 3:
            columns = _sum_coded(submodels, design, columns)

    tests = []
    for i, added in enumerate(columns):
        others = [j for j in range(i if kind == 1 else len(columns)) if j != i]
        given = [j for j in others if kind != 2 or not factors[i] < factors[j]]
        base = [CONSTANT] * design.intercept + [slot for j in given for slot in columns[j]]
        tests.append(submodels.test(base, added))
    return Anova(model, kind, names, tests)


class Anova(Shown, ByName):
    def __init__(self, model: Model, kind: int, names: list[str], tests: list[TermTest]) -> None:
        super().__init__(names, tests)
        self.type, self._model = kind, model
        self.notes = model.intake.describe() + [
            f"{name}: {note}" for name, test in self.items() for note in test.notes
        ]
        if model.sandwich:
            self.notes.append(
                f"Each F is a Wald test with {model.sandwich.name} errors, not a ratio of mean"
                " squares."
            )

    def to_dict(self) -> dict[str, Any]:
        residual = {
            "sum_of_squares": plain(self._model.residual_sum_of_squares),
            "df": self._model.df_residual,
        }
        return {
            "type": self.type,
            "terms": super().to_dict(),
            "residual": residual,
            "notes": self.notes,
        }

    def document(self) -> Document:
        def row(name: str, squares: float, df: int, *test: str) -> list[str]:
            mean_square = squares / df if df else math.nan
            return [name, str(df), number(squares, 6), number(mean_square, 6), *test]

        model, document = self._model, Document()
        rows = [["Term", "df", "Sum of squares", "Mean square", "F", "p"]]
        rows += [
            row(name, t.sum_of_squares, t.df[0], number(t.statistic), p_text(t.p_value))
            for name, t in self.items()
        ]
        rows.append(row("Residual", model.residual_sum_of_squares, model.df_residual, "", ""))
        document.heading(
            f"Analysis of variance of {model.design.response}, type {_TYPES[self.type]}"
        )
        document.paragraph(f"What each term adds to {_GIVEN[self.type]}.")
        document.table(rows, "<>>>>>")
        document.notes(self.notes)
        return document


def _sum_coded(
    submodels: Submodels, design: FormulaDesign, columns: list[list[int]]
) -> list[list[int]]:
    """Give `submodels` new slots in which each contrast is a level less the baseline."""
    recoded = copy.deepcopy(design)
    combinations: list[dict[int, int]] = []
    columns, size = columns[:], len(submodels.sums.products)
    for i, (term, contrasted) in enumerate(zip(design.parsed.terms, design.contrasted)):
        if not contrasted or (len(term) == 1 and design.intercept):  # its span would not change
            continue
        if submodels.model.aliased:
            raise DataError(
                f"type III tests need every coefficient, but {listing(submodels.model.aliased)} "
                "cannot be estimated, as when a combination of levels has no rows. Use type 2"
            )
        baselines = [options[0] for options in design.options(term, set())]
        columns[i] = []
        for choices in columns_of(design.options(term, contrasted)):
            signed: list[list[tuple[Choice, int]]] = [
                [(choice, 1), (base, -1)] if choice[0] in contrasted else [(choice, 1)]
                for choice, base in zip(choices, baselines)
            ]
            corners = [tuple(zip(*corner)) for corner in itertools.product(*signed)]
            slot, like = size + len(combinations), design.slot_for(choices)
            combinations.append(
                {design.slot_for(cell): math.prod(signs) for cell, signs in corners}
            )
            columns[i].append(slot)
            recoded.sources[slot] = design.sources[like]
            recoded.products |= {slot} if like in design.products else set()
    recoded.slots = [CONSTANT] * design.intercept + [slot for slots in columns for slot in slots]
    submodels.design, submodels.sums = recoded, _extended(submodels.sums, size, combinations)
    if submodels.sandwich:
        sandwich = submodels.sandwich = copy.copy(submodels.sandwich)
        sandwich.meat = _extended(sandwich.meat, size, combinations)
        sandwich.lone = sandwich.lone and _extended(sandwich.lone, size, combinations)
    return columns


def _extended(original: Sums, size: int, combinations: list[dict[int, int]]) -> Sums:
    """The sums with a new slot for each combination of the old ones."""
    sums = original.copy()
    sums.grow(size)
    for combination in combinations:
        common = math.lcm(*(sums.denominators[slot] for slot in combination))
        factors = [
            (slot, sign * common // sums.denominators[slot]) for slot, sign in combination.items()
        ]
        row = [
            sum(f * sums.product(slot, other) for slot, f in factors)
            for other in range(len(sums.products))
        ]
        sums.products.append([*row, sum(factor * row[slot] for slot, factor in factors)])
        sums.denominators.append(common)
        sums.rounded.append(max(sums.rounded[slot] for slot in combination))
        sums.precisions.append(min(sums.precisions[slot] for slot in combination))
    return sums
