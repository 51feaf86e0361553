"""The mean that a model predicts for each level, and the differences between those means.

A marginal mean is the prediction averaged over a grid: every level of the other categories,
equally weighted, with each numeric variable at its mean. So it is a combination of coefficients.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping
from fractions import Fraction

from ..arithmetic.column import concatenate
from ..checks import one_of, require, tail_of
from ..distributions.student_t import StudentT
from ..distributions.studentized_range import StudentizedRange
from ..engine.block import CONSTANT
from ..errors import DataError
from ..formula.coding import known_level
from ..formula.design import FormulaDesign
from ..formula.polynomials import middle
from ..formula.syntax import Node
from ..hints import Any
from ..model.figures import inside
from ..model.fitted import Fitted
from ..model.inputs.values import as_values, is_row
from ..model.model import Model
from ..render.notes import note
from ..tables.table import match_name
from .contrasts import Estimate, Estimates, Key, measured
from .wald import NUMBER, Linear, plus

ADJUSTMENTS = {
    "tukey": "p-values and intervals are adjusted by Tukey's method.",
    "holm": "p-values are adjusted by Holm's method, and intervals by Bonferroni's.",
    "bonferroni": "p-values and intervals are adjusted by Bonferroni's method.",
    "none": "Nothing is adjusted for the number of comparisons.",
}
MAX_ESTIMATES = 100_000


def marginal_means(
    model: Model, variable: str, by: str | None = None, at: Any = None, level: float = 0.95
) -> Estimates:
    """Indexed `["a"]`, or `["a", by_level]`. `at` maps variables to a value, or to several.

    >>> from purelinreg import fit_formula
    >>> model = fit_formula("y ~ g", {"g": list("aabbcc"), "y": [1, 3, 4, 6, 8, 8]})
    >>> marginal_means(model, "g")["b"].estimate, pairwise(model, "g")["a", "c"].estimate
    (5.0, -6.0)
    """
    grid = Grid(inside(model), variable, by, at, is_relative=False)
    result = Estimates(grid.shown, measured(inside(model), grid.means(), level), grid.notes)
    result.title, result.remark = f"Marginal means of {inside(model).design.response}", grid.remark
    return result


def pairwise(
    model: Model,
    variable: str,
    by: str | None = None,
    adjust: str = "tukey",
    at: Any = None,
    level: float = 0.95,
) -> Estimates:
    """Indexed `["a", "b"]` for a − b, or `["a", "b", by_level]`, each of which is one family."""
    fitted = inside(model)
    adjust = one_of(adjust.lower() if isinstance(adjust, str) else adjust, "adjust", [*ADJUSTMENTS])
    grid = Grid(fitted, variable, by, at, is_relative=True)
    means, (levels, *others) = grid.means(), map(grid.labels, grid.shown)
    if len(levels) < 2:
        raise DataError(f"{variable} has the single value {levels[0]}, so there is no pair")
    pairs = list(itertools.combinations(levels, 2))
    families = [[(*pair, *rest) for pair in pairs] for rest in itertools.product(*others)]
    keys = itertools.chain(*families)
    differences = {(a, b, *r): plus(means[(a, *r)], means[(b, *r)], -1) for a, b, *r in keys}
    found = measured(fitted, differences, level)
    if adjust != "none" and len(levels) > 2 and fitted.df_tests:
        _adjust([[found[key] for key in family] for family in families], adjust, len(levels))
    result = Differences([grid.shown[0], "minus", *grid.shown[1:]], found, grid.notes)
    result.title = f"Differences in {fitted.design.response}"
    result.remark = f"{grid.remark} {ADJUSTMENTS[adjust]}".strip()
    return result


class Differences(Estimates):
    """A pair can be asked for in either order."""

    def __getitem__(self, key: Any) -> Estimate:
        try:
            return super().__getitem__(key)
        except KeyError:
            if not (isinstance(key, tuple) and key[1:]):
                raise
        return super().__getitem__((key[1], key[0], *key[2:])).reversed()


def _adjust(families: list[list[Estimate]], method: str, means: int) -> None:
    """So that the chance of any false finding in a family is that of one test."""
    count, first = len(families[0]), families[0][0]
    tukey, tail = StudentizedRange(means, first.df), tail_of(first.level)
    is_tukey = method == "tukey"
    critical = tukey.isf(2 * tail) / 2**0.5 if is_tukey else StudentT(first.df).isf(tail / count)
    for family in families:
        p_value = 0.0
        tests = [each for each in family if not math.isnan(each.p_value)]
        for rank, each in enumerate(sorted(tests, key=lambda each: each.p_value)):
            rivals = count - rank if method == "holm" else count
            p_value = min(1.0, max(p_value, rivals * each.p_value))
            each.judge(tukey.sf(abs(each.statistic) * 2**0.5) if is_tukey else p_value, critical)


class Grid:
    """`values` lists each variable's, and the `shown` variables are not averaged over.

    If it `is_relative`, the means lack the terms that would cancel in their differences.
    """

    def __init__(self, fitted: Fitted, variable: str, by: Any, at: Any, is_relative: bool) -> None:
        self._design = design = fitted.design
        self._ranges = fitted.ranges
        require(isinstance(variable, str), "variable", "the name of a variable", variable)
        require(by is None or isinstance(by, str), "by", "the name of a variable", by)
        require(at is None or isinstance(at, Mapping), "at", 'a mapping such as {"x": 3}', at)
        self.shown = [match_name(n, design.variables) for n in (variable, by) if n is not None]
        require(len(set(self.shown)) == len(self.shown), "by", "another variable", by)
        self._levels = design.level_lists if isinstance(design, FormulaDesign) else {}
        self.values: dict[str, list[Any]] = dict(self._levels)
        if isinstance(design, FormulaDesign):
            for name in [
                *design.encoder.computed,
                *map(Node.label, design.encoder.uses.shifts.values()),
            ]:
                raise DataError(f"a grid can't set {name}: make it a column of the data")
            if not is_relative or design.absorbed.keys() & self.shown:
                design.refuse_absorbed("the means have no errors")
            self.values |= {
                n: [next(iter(self._levels.get(n, design.groups)))] for n in design.absorbed
            }
        for name, given in (at or {}).items():
            self._fix(match_name(name, design.variables), given)
        if self.shown[0] not in self.values:
            raise DataError(f"{variable} is numeric: write C({variable}), or give its values in at")

        self._parts = [(term.variables, {*term.slots}) for term in design.terms]
        self._parts += [([], {CONSTANT})] * design.intercept
        if isinstance(design, FormulaDesign) and design.parsed.offsets:
            self._parts.append(([n for o in design.parsed.offsets for n in o.names()], {NUMBER}))
        self._parts = [part for part in self._parts if self.shown[0] in part[0] or not is_relative]
        used = {*self.shown}.union(*(variables for variables, _ in self._parts))
        for name in design.variables:
            if name not in self.values:
                self.values[name] = [_mean(fitted, name, is_needed=name in used)]

        self.notes = fitted.intake.describe()
        self.remark = " ".join(self._said(n) for n in design.variables if n in used - {*self.shown})
        sizes = [len(self.values[name]) for name in self.shown]
        if math.prod(sizes) * ((sizes[0] - 1) / 2 if is_relative else 1) > MAX_ESTIMATES:
            raise DataError(f"a table is limited to {MAX_ESTIMATES:,} rows; choose levels with at")

    def labels(self, name: str) -> list[str]:
        values, show = self.values[name], self._design.show
        return [show(name, float(v)) if isinstance(v, Fraction) else str(v) for v in values]

    def means(self) -> dict[Key, Linear]:
        """The whole grid could be vast, so each term is averaged over its own variables only."""
        means: dict[Key, Linear] = {k: {} for k in itertools.product(*map(self.labels, self.shown))}
        slots: dict[Key, set[int]] = {}
        for variables, own in self._parts:
            varying = {name for name in variables if len(self.values[name]) > 1}
            slots.setdefault(tuple(sorted(varying)), set()).update(own)
        for names, own in slots.items():
            averages = self._averages(names, own)
            for key, mean in means.items():
                mean |= averages[self._among(names, dict(zip(self.shown, key)))]
        return means

    def _averages(self, names: Key, slots: set[int]) -> dict[Key, Linear]:
        values = [self.values[name] for name in names]
        points = [dict(zip(names, p)) for p in itertools.product(*values)]
        new = {n: [point.get(n, own[0]) for point in points] for n, own in self.values.items()}
        blocks, intake, ranges = self._design.encode(new)
        require(not intake.left_out, "each value in at", "known", None)
        for name, (least, most) in ranges.items():
            low, high = self._ranges.get(name, (least, most))
            text = f"Extrapolation: {name} is set outside the fitted data's range."
            if (least < low or most > high) and text not in self.notes:
                self.notes.append(note("extrapolation", text))
        labels = itertools.product(*map(self.labels, names))
        keys = [self._among(names, dict(zip(names, point))) for point in labels]
        averages: dict[Key, Linear] = {key: {} for key in keys}
        for block in blocks:
            for owners, column in [*block.all_strips(), (NUMBER, block.offset or block.ones())]:
                for i, slot in enumerate(block.slots_by_row(owners)):
                    if slot in slots:
                        share = column.denominator * len(keys) // len(averages)
                        average = averages[keys[block.labels[i] - 1]]
                        average[slot] = average.get(slot, 0) + Fraction(column.integers[i], share)
        return averages

    def _among(self, names: Iterable[str], point: dict[str, str]) -> Key:
        return tuple(point[name] for name in self.shown if name in names)

    def _fix(self, name: str, given: Any) -> None:
        values = list(as_values(given, "at")[0]) if is_row(given) else [given]
        require(values, f"at[{name!r}]", "one value or more", given)
        if name in self._levels:
            try:
                values = [known_level(name, str(value), self._levels[name]) for value in values]
            except ValueError as error:
                raise DataError(str(error)) from None
        self.values[name] = list({str(value): value for value in values}.values())

    def _said(self, name: str) -> str:
        labels = self.labels(name)
        return (
            f"Averaged over {len(labels)} values of {name}."
            if labels[1:]
            else f"At {name} = {labels[0]}."
        )


def _mean(fitted: Fitted, name: str, is_needed: bool) -> Any:
    """Of the variable itself, unweighted: a term in log(x) is taken at the log of x's mean."""
    slot = dict(zip(fitted.design.names, fitted.design.slots)).get(name)
    if slot and not fitted.options.weighted:
        return middle(fitted.sums.mean(slot))
    columns = [b.column(slot) if slot else b.source.numbers.get(name) for b in fitted.rows or ()]
    if columns and columns[0]:
        column = concatenate(columns)
        return Fraction(sum(column.integers), column.denominator * len(column.integers))
    if is_needed:
        raise DataError(f"the model does not hold the mean of {name}: give a value for it in at")
    return fitted.ranges[name][0]
