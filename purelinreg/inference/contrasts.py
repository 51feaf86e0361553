"""Linear combinations c·b of the coefficients, whose variance is cᵀVc.

Where a column depends on others, c·b is estimable only if c keeps that same dependence.
"""

from __future__ import annotations

import copy
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence

from ..checks import text_of
from ..distributions.student_t import StudentT
from ..engine.ball import Ball
from ..engine.derived.submodels import dependences, total
from ..engine.fit import Fit
from ..errors import FormulaError, UnknownNameError
from ..hints import Any, lazy
from ..model.figures import inside
from ..model.fitted import Fitted
from ..model.model import Model
from ..model.results import as_frame
from ..render.notes import note
from ..render.text import listing, number, p_text, percent_text
from ..tables.levels import level_key
from .tabled import Tabled, beside_error
from .wald import NUMBER, Linear, equations

Key = tuple[str, ...]  # the labels of a table's row
UNDEFINED = {
    "not_estimable": "Not estimable, for an aliased term or levels that have no rows together",
    "undefined": "No test, since the standard error is zero or undefined",
}


def estimate(model: Model, combination: str, level: float = 0.95) -> Estimate:
    """A combination such as "g[b] - g[c]" or "Intercept + 3 * x". A baseline level counts as 0.

    >>> from purelinreg import fit
    >>> estimate(fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39], names=["x"]), "Intercept + 3*x").estimate
    24.0
    """
    fitted = inside(model)
    first, *others = equations(combination, fitted.design)
    if others:
        raise FormulaError("estimate takes one combination; wald_test tests several at once")
    result = measured(fitted, {(combination,): first}, level)[combination,]
    result.notes += fitted.intake.describe()
    return result


def measured(fitted: Fitted, wanted: dict[Key, Linear], level: float) -> dict[Key, Estimate]:
    """Each combination's estimate, with the model's own covariance."""
    critical, df = fitted.critical_value(level), fitted.df_tests
    tail = StudentT(df or 1).sf

    def compute(fit: Fit) -> dict[Key, Estimate]:
        covariance, relations, found = fitted.covariance(fit), dependences(fit), {}
        b = {slot: fit.coefficient(slot) for slot in fit.kept} | {NUMBER: Ball(1)}
        for key, factors in wanted.items():
            if any(_dot(relation, factors) for relation in relations):
                found[key] = Estimate(key, Ball(0, 0, 0), Ball(0, 0, 0), df, level)
                continue
            kept = {slot: f for slot, f in factors.items() if slot in b and slot != NUMBER}
            variance = covariance.variance(kept) if df else Ball(0, 0, 0)
            found[key] = each = Estimate(key, _dot(b, factors), variance, df, level)
            each.judge(2 * tail(abs(each.statistic)), critical)
        return found

    return fitted.settle(compute)  # type: ignore[no-any-return]


def _dot(balls: dict[int, Ball], factors: Linear) -> Ball:
    return total([balls[slot] * factor for slot, factor in factors.items() if slot in balls])


class Estimate(Tabled):
    """`statistic` is t, for the hypothesis that the true value is zero."""

    title = "Linear combination"
    fields = "estimate standard_error interval statistic p_value df level"

    def __init__(self, key: Key, value: Ball, variance: Ball, df: int, level: float) -> None:
        self.key, self.df, self.level = key, df, level
        self.estimate, self.standard_error = value.rounded(), variance.rounded(root=True)
        self.statistic = math.copysign((value * value / variance).rounded(root=True), self.estimate)
        self.judge(math.nan, math.nan)
        self.notes = undefined_notes([self])

    def judge(self, p_value: float, critical: float) -> None:
        margin = critical * self.standard_error
        self.p_value, self.interval = p_value, (self.estimate - margin, self.estimate + margin)

    def reversed(self) -> Estimate:
        """Of b − a, where this is of a − b."""
        twin, (low, high) = copy.copy(self), self.interval
        twin.key, twin.interval = (self.key[1], self.key[0], *self.key[2:]), (-high, -low)
        twin.estimate, twin.statistic = 0.0 - self.estimate, 0.0 - self.statistic
        return twin

    def rows(self) -> list[list[str]]:
        low, high = (f"{percent_text(self.level)} {end}" for end in ("low", "high"))
        header = ["Of", "Estimate", "Std. error", "t", "p", low, high]
        return [header, [" / ".join(self.key), *self.cells()]]

    def cells(self) -> list[str]:
        error = self.standard_error
        value, *ends = (beside_error(x, error) for x in (self.estimate, *self.interval))
        return [value, number(error, 4), number(self.statistic, 4), p_text(self.p_value), *ends]


class Estimates(Tabled, Mapping[Any, Estimate]):
    """Indexed by a level, or by a tuple of them. `columns` says what each is a level of."""

    def __init__(self, columns: list[str], found: dict[Key, Estimate], notes: list[str]) -> None:
        self.columns, self.labels, self._found = columns, len(columns), found
        self.notes = undefined_notes(list(found.values())) + notes

    def __getitem__(self, key: Any) -> Estimate:
        levels = tuple(text_of(k, "a level") for k in (key if isinstance(key, tuple) else [key]))
        found = self._found.get(levels) or self._alike.get(tuple(map(level_key, levels)))
        if not found:
            known = listing([repr(each) for each in itertools.islice(self, 5)], total=len(self))
            raise UnknownNameError(f"there is no {key!r} among {known}")
        return found

    @lazy
    def _alike(self) -> dict[Key, Estimate]:
        return {tuple(map(level_key, key)): each for key, each in self._found.items()}

    def __iter__(self) -> Iterator[Any]:
        return (key if key[1:] else key[0] for key in self._found)

    def __len__(self) -> int:
        return len(self._found)

    def rows(self) -> list[list[str]]:
        header = next(iter(self._found.values())).rows()[0][1:]
        return [self.columns + header, *([*e.key, *e.cells()] for e in self._found.values())]

    def to_dict(self) -> dict[str, Any]:
        found = [{"levels": list(key), **each.to_dict()} for key, each in self._found.items()]
        return {"columns": self.columns, "estimates": found, "notes": self.notes}

    def to_columns(self) -> dict[str, list[Any]]:
        return as_frame(self._found.values(), map(" / ".join, self._found))


def undefined_notes(estimates: Sequence[Estimate]) -> list[str]:
    keys: dict[str, list[str]] = {}
    for each in estimates:
        if math.isnan(each.statistic):
            kind = "not_estimable" if math.isnan(each.estimate) else "undefined"
            keys.setdefault(kind, []).append(" / ".join(each.key))
    return [note(kind, f"{UNDEFINED[kind]}: {listing(names)}.") for kind, names in keys.items()]
