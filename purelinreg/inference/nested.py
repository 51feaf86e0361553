"""The F test of a model against a larger one."""

from __future__ import annotations

from ..arithmetic.column import concatenate
from ..engine.block import CONSTANT, RESPONSE, Block, Strip, joined_strips
from ..engine.derived.submodels import JoinedNoise, improvement
from ..engine.fit import Fit
from ..engine.problem import Problem
from ..engine.sums import Sums
from ..errors import DataError
from ..formula.polynomials import middle
from ..model.figures import inside
from ..model.fitted import Fitted
from ..model.model import Model
from ..model.results import TestResult
from ..render.text import number, p_text
from .tabled import Tabled
from .term_tests import TermTest, TermTests


def compare(smaller: Model, larger: Model) -> Comparison:
    """Do the larger model's extra terms matter? Both must be fits to the same rows.

    >>> from purelinreg import fit_formula
    >>> data = {"x": [-2, -1, 0, 1, 2], "y": [5, 1, 0, 2, 4]}
    >>> compare(fit_formula("y ~ x", data), fit_formula("y ~ x + x^2", data)).df
    (1, 2)
    """
    small, large = inside(smaller, "smaller"), inside(larger, "larger")
    _require_same_rows(small.sums, large.sums)
    if smaller.df_residual <= larger.df_residual:
        raise DataError(
            "the models are not nested: the second must have more estimable terms than the first"
        )
    if small.robust and not large.robust:
        raise DataError("the test uses the larger model's covariance: give that one robust errors")
    return Comparison(_test(small, large), smaller, larger)


class Comparison(Tabled, TestResult):
    """`residual_sums_of_squares` and `residual_dfs` have the smaller model's, then the larger's."""

    title = "F test of nested models"
    fields = "sum_of_squares statistic p_value df residual_sums_of_squares residual_dfs"

    def __init__(self, test: TermTest, *models: Model) -> None:
        super().__init__(test.statistic, test.p_value, test.df, test.notes)
        self.sum_of_squares = test.sum_of_squares
        self.residual_sums_of_squares = [model.residual_sum_of_squares for model in models]
        self.residual_dfs = [model.df_residual for model in models]
        self._names = [inside(model).design.formula or " + ".join(model.names) for model in models]
        if robust := inside(models[1]).robust:
            self.remark = (
                f"F is a Wald test with {robust.name} errors, not a ratio of mean squares."
            )

    def rows(self) -> list[list[str]]:
        residuals = zip(self._names, self.residual_dfs, self.residual_sums_of_squares)
        smaller, larger = ([name, str(df), number(squares, 6)] for name, df, squares in residuals)
        larger += [str(self.df[0]), number(self.sum_of_squares, 6), number(self.statistic)]
        header = ["Model", "Residual df", "Residual sum of squares", "df", "Reduction", "F", "p"]
        return [header, smaller + [""] * 4, [*larger, p_text(self.p_value)]]


def _test(small: Fitted, large: Fitted) -> TermTest:
    shared = _shared_slots(small, large)
    if shared is not None and small.design.absorbed == large.design.absorbed:
        tests = TermTests(large, large.problem, large.robust.sandwich if large.robust else None)
        return tests.test(shared, [slot for slot in large.design.slots if slot not in shared])
    if small.design.absorbed or large.design.absorbed:
        is_absorbed = small.design.absorbed.items() <= large.design.absorbed.items()
        is_nested = is_absorbed and shared is not None
    else:
        is_nested = small.rows is not None and large.rows is not None and _spans(large, small)
    if not is_nested and (small.design.absorbed or large.design.absorbed):
        raise DataError(
            "the models are not nested as written: the second must have each of the first's terms,"
            " and absorb each category that it absorbs"
        )
    if not is_nested:
        raise DataError(
            "the models are not nested: the first has a term that the second cannot reproduce"
        )
    if large.robust:
        raise DataError(
            "with robust errors, the smaller model's terms must stand in the larger one as they "
            "are; state other restrictions with wald_test"
        )

    def compute(fit: Fit) -> TermTest:
        return TermTest(large, fit, *improvement(small.problem.fit_like(fit), fit))

    return large.settle(compute)  # type: ignore[no-any-return]


def _require_same_rows(smaller: Sums, larger: Sums) -> None:
    pairs = ((CONSTANT, CONSTANT), (RESPONSE, CONSTANT), (RESPONSE, RESPONSE))
    if smaller.count != larger.count:
        raise DataError(
            f"the models were fitted to different rows ({smaller.count} and {larger.count}), as"
            " when only one uses a column with missing values. Fit both to the rows that they share"
        )
    if any(smaller.value(*pair) - larger.value(*pair) for pair in pairs):
        raise DataError("the models were fitted to different rows, responses, weights or offsets")


def _shared_slots(smaller: Fitted, larger: Fitted) -> list[int] | None:
    """The larger model's slots for the smaller one's columns, if all their sums are the same."""

    def marks(sums: Sums, slot: int) -> tuple[object, ...]:
        return tuple(middle(sums.value(slot, other)) for other in (CONSTANT, RESPONSE, slot))

    slots = larger.design.slots + [CONSTANT] * bool(larger.design.absorbed)
    theirs = {slot: marks(larger.sums, slot) for slot in slots}
    by_name, by_marks = dict(zip(larger.design.names, theirs)), dict(zip(theirs.values(), theirs))
    twins = {}
    for name, slot in zip(smaller.design.names, smaller.design.slots):
        own = marks(smaller.sums, slot)
        if own not in by_marks:
            return None
        twins[slot] = by_name[name] if theirs.get(by_name.get(name, -1)) == own else by_marks[own]
    for i in twins:
        for j in twins:
            if j < i and smaller.sums.value(i, j) - larger.sums.value(twins[i], twins[j]):
                return None
    return list(dict.fromkeys(twins.values()))


def _spans(larger: Fitted, smaller: Fitted) -> bool:
    """Whether the rank rule finds all the smaller model's columns aliased after the larger's."""
    shift, size = len(larger.sums.products), len(smaller.sums.products)
    strips = [
        strip for strip in _joined(larger, 0) + _joined(smaller, shift) if strip[0] != CONSTANT
    ]
    weights = concatenate([block.weights or block.ones() for block in larger.blocks()])
    sums = Sums.of([Block(range(larger.sums.count), strips, None, weights)], shift + size)
    copies = {slot + shift: slot for slot in range(1, size)}
    noise = JoinedNoise(larger.problem.noise, smaller.problem.noise, copies)
    columns = larger.fit.kept + [slot + shift for slot in smaller.design.slots]
    return Problem(sums, columns, noise).fit.rank == larger.fit.rank


def _joined(fitted: Fitted, shift: int) -> list[Strip]:
    """Each strip over all the rows, with its slots shifted."""
    strips = joined_strips(fitted.blocks())
    return [(s + shift if isinstance(s, int) else [k + shift for k in s], c) for s, c in strips]
