"""Analysis of variance: what each term adds, given some of the others.

Type I gives it the terms before it; type II, all that don't contain it; type III, all the rest,
with categories coded to sum to zero, so that the choice of baseline does not matter.
"""

from __future__ import annotations

import itertools
import math

from ..checks import require, text_of
from ..engine.block import CONSTANT
from ..engine.derived.sandwich import Sandwich
from ..engine.derived.submodels import JoinedNoise, with_columns
from ..engine.problem import Problem
from ..errors import DataError
from ..formula.coding import Choice, columns_of
from ..formula.design import FormulaDesign
from ..formula.encoder import cell_of
from ..hints import Any
from ..model.figures import inside
from ..model.model import Model
from ..model.results import ByName, plain
from ..render.notes import note, prefixed
from ..render.text import listing, number, p_text
from .tabled import Tabled
from .term_tests import TermTest, TermTests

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
    word = text_of(type, "type").upper()
    kind = next((k for k, name in _TYPES.items() if word in (str(k), name)), 0)
    require(kind, "type", "1, 2 or 3", type)
    fitted = inside(model)
    terms, columns = fitted.design.terms, [term.slots for term in fitted.design.terms]
    tests = TermTests(fitted, fitted.problem, fitted.robust.sandwich if fitted.robust else None)
    averaged: dict[int, list[dict[int, int]]] = {}
    if kind == 3 and isinstance(design := fitted.design, FormulaDesign):
        if _is_hierarchical(design):
            averaged = {
                i: found for i in range(len(terms)) if (found := _averaged(model, design, i))
            }
        else:
            tests = _sum_coded(model, design, columns) or tests

    results = []
    for i, added in enumerate(columns):
        others = [j for j in range(i if kind == 1 else len(columns)) if j != i]
        given = [j for j in others if kind != 2 or not terms[i].factors < terms[j].factors]
        base = [CONSTANT] * fitted.design.intercept + [slot for j in given for slot in columns[j]]
        results.append(tests.test_zero(averaged[i]) if i in averaged else tests.test(base, added))
    return Anova(model, kind, [term.name for term in terms], results)


class Anova(Tabled, ByName):
    def __init__(self, model: Model, kind: int, names: list[str], tests: list[TermTest]) -> None:
        super().__init__(names, tests)
        self.type, self.df_residual = kind, model.df_residual
        self.residual_sum_of_squares = model.residual_sum_of_squares
        self.title = f"Analysis of variance of {inside(model).design.response}, type {_TYPES[kind]}"
        self.remark = f"What each term adds to {_GIVEN[kind]}."
        self.notes = inside(model).intake.describe()
        self.notes += [prefixed(name, text) for name, test in self.items() for text in test.notes]
        if robust := inside(model).robust:
            text = f"Each F is a Wald test with {robust.name} errors, not a ratio of mean squares."
            self.notes.append(note("wald", text))

    def to_dict(self) -> dict[str, Any]:
        residual = {"sum_of_squares": plain(self.residual_sum_of_squares), "df": self.df_residual}
        terms = ByName.to_dict(self)
        return {"type": self.type, "terms": terms, "residual": residual, "notes": self.notes}

    def rows(self) -> list[list[str]]:
        def row(name: str, squares: float, df: int, *test: str) -> list[str]:
            mean_square = squares / df if df else math.nan
            return [name, str(df), number(squares, 6), number(mean_square, 6), *test]

        rows = [["Term", "df", "Sum of squares", "Mean square", "F", "p"]]
        rows += [
            row(name, t.sum_of_squares, t.df[0], number(t.statistic), p_text(t.p_value))
            for name, t in self.items()
        ]
        return [*rows, row("Residual", self.residual_sum_of_squares, self.df_residual, "", "")]


def _is_hierarchical(design: FormulaDesign) -> bool:
    """Whether every part of an interaction is a term too."""
    present = [term.factors for term in design.terms]
    present += [set()] if design.intercept or design.absorbed else []
    return all(term - {factor} in present for term in present for factor in term)


def _averaged(model: Model, design: FormulaDesign, index: int) -> list[dict[int, int]]:
    """Each of a term's coefficients, averaged over the categories that it interacts with, if any.

    Coded to sum to zero, the model would have these as its coefficients.
    """
    term = design.parsed.terms[index]
    extras = [
        [f for f in other if f not in term] for other in design.parsed.terms if {*term} <= {*other}
    ]
    extras = [extra for extra in extras if all(factor.is_category for factor in extra)]
    if len(extras) == 1:
        return []
    _require_every_coefficient(model)
    sizes = [math.prod(map(len, design.options(extra, set()))) for extra in extras]
    return [
        {
            design.cells[cell_of(own + others)]: math.lcm(*sizes) // size
            for extra, size in zip(extras, sizes)
            for others in columns_of(design.options(extra, {*extra}))
        }
        for own in columns_of(design.options(term, design.contrasted[index]))
    ]


def _require_every_coefficient(model: Model) -> None:
    if model.aliased:
        raise DataError(
            f"type III tests need every coefficient, but {listing(model.aliased)} "
            "cannot be estimated, as when a combination of levels has no rows. Use type 2"
        )


def _sum_coded(model: Model, design: FormulaDesign, columns: list[list[int]]) -> TermTests | None:
    """Put new slots into `columns`, in which each contrast is a level less the baseline."""
    fitted, size = inside(model), len(inside(model).sums.products)
    combinations: list[dict[int, int]] = []
    originals: dict[int, int] = {}
    for i, (term, contrasted) in enumerate(zip(design.parsed.terms, design.contrasted)):
        if not contrasted or (len(term) == 1 and (design.intercept or design.absorbed)):
            continue  # its span would not change
        _require_every_coefficient(model)
        design.refuse_absorbed("type III tests need each part of an interaction as a term")
        baselines = [options[0] for options in design.options(term, set())]
        columns[i] = []
        for choices in columns_of(design.options(term, contrasted)):
            signed: list[list[tuple[Choice, int]]] = [
                [(choice, 1), (base, -1)] if choice[0] in contrasted else [(choice, 1)]
                for choice, base in zip(choices, baselines)
            ]
            corners = [tuple(zip(*corner)) for corner in itertools.product(*signed)]
            columns[i].append(size + len(combinations))
            originals[columns[i][-1]] = design.cells[cell_of(choices)]
            combinations.append({design.cells[cell_of(c)]: math.prod(s) for c, s in corners})
    if not combinations:
        return None
    slots = [CONSTANT] * design.intercept + [slot for each in columns for slot in each]
    noise = JoinedNoise(fitted.problem.noise, fitted.problem.noise, originals)
    problem, sandwich = Problem(with_columns(fitted.sums, size, combinations), slots, noise), None
    if fitted.robust:
        parts = fitted.robust.sandwich.meat, fitted.robust.sandwich.lone
        sandwich = Sandwich(*(with_columns(part, size, combinations) for part in parts if part))
        unknown = fitted.robust.sandwich.uninformed
        sandwich.uninformed = [slot for slot in slots if originals.get(slot, slot) in unknown]
    return TermTests(fitted, problem, sandwich)
