"""The F test of a model against a larger one."""

from __future__ import annotations

import math
from fractions import Fraction

from ..arithmetic.column import Column, concatenate
from ..errors import DataError
from ..regression.block import CONSTANT, RESPONSE, Block
from ..regression.combinations import LinearForm
from ..regression.solution import solve
from ..regression.sums import Sums
from .submodels import Submodels, TermTest, improvement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..regression.model import Model


def compare(smaller: Model, larger: Model) -> TermTest:
    """Do the larger model's extra terms matter? Both must be fits to the same rows.

    >>> from purelinreg import fit_formula
    >>> data = {"x": [-2, -1, 0, 1, 2], "y": [5, 1, 0, 2, 4]}
    >>> compare(fit_formula("y ~ x", data), fit_formula("y ~ x + x^2", data)).df
    (1, 2)
    """
    _require_same_rows(smaller, larger)
    if smaller.df_residual <= larger.df_residual:
        raise DataError(
            "the models are not nested: the second must have more estimable terms than the first"
        )
    shared = _shared_slots(smaller, larger)
    small, large = Submodels(smaller), Submodels(larger)
    if shared is not None:
        return large.test(shared, [slot for slot in larger.design.slots if slot not in shared])
    if not (smaller.has_rows and larger.has_rows and _spans(larger, smaller)):
        raise DataError(
            "the models are not nested: the first has a term that the second cannot reproduce"
        )
    if larger.sandwich:
        raise DataError(
            "with robust errors, the smaller model's terms must stand in the larger one as they "
            "are; state other restrictions with wald_test"
        )
    gain = improvement(
        lambda wide: small.solve(smaller.design.slots, wide),
        lambda wide: large.solve(larger.design.slots, wide),
    )
    return TermTest(larger, *gain)


def _value(sums: Sums, i: int, j: int) -> Fraction:
    denominator = sums.denominators[i] * sums.denominators[j] * sums.weight_denominator
    return Fraction(sums.product(i, j), denominator)


def _require_same_rows(smaller: Model, larger: Model) -> None:
    pairs = ((CONSTANT, CONSTANT), (RESPONSE, CONSTANT), (RESPONSE, RESPONSE))
    if smaller.n_observations != larger.n_observations:
        raise DataError(
            f"the models were fitted to different rows ({smaller.n_observations} and "
            f"{larger.n_observations}), as when only one uses a column with missing values. "
            "Fit both to the rows that they share"
        )
    if any(_value(smaller.sums, *pair) != _value(larger.sums, *pair) for pair in pairs):
        raise DataError("the models were fitted to different rows, responses, weights or offsets")


def _shared_slots(smaller: Model, larger: Model) -> list[int] | None:
    """The larger model's slots for the smaller one's columns, if all their sums are the same."""

    def marks(model: Model, slot: int) -> tuple[Fraction, ...]:
        return tuple(_value(model.sums, slot, other) for other in (CONSTANT, RESPONSE, slot))

    by_name = dict(zip(larger.names, larger.design.slots))
    by_marks = {marks(larger, slot): slot for slot in larger.design.slots}
    twins = {}
    for name, slot in zip(smaller.names, smaller.design.slots):
        own = marks(smaller, slot)
        is_namesake = name in by_name and marks(larger, by_name[name]) == own
        if not is_namesake and own not in by_marks:
            return None
        twins[slot] = by_name[name] if is_namesake else by_marks[own]
    agree = all(
        _value(smaller.sums, i, j) == _value(larger.sums, twins[i], twins[j])
        for i in twins
        for j in twins
        if j < i
    )
    return list(dict.fromkeys(twins.values())) if agree else None


def _spans(larger: Model, smaller: Model) -> bool:
    """Whether the larger fits an arbitrary mixture of the smaller one's columns perfectly."""
    solution = smaller.solution
    shares = [int((2 + math.sin(k * k + 1)) * 2**50) for k in range(len(solution.slots))]
    terms = [(slot, share << solution.bits - 50) for slot, share in zip(solution.slots, shares)]
    form = LinearForm(solution, terms, 0, RESPONSE)
    mixture = concatenate([form(block) for block in smaller.blocks()])
    rounded = any(smaller.sums.rounded[slot] for slot in solution.slots)
    sums, start = Sums(len(larger.sums.products)), 0
    for block in larger.blocks():
        part = mixture.integers[start : start + len(block.labels)]
        start += len(part)
        response = Column(part, mixture.denominator, rounded)
        sums.add_block(Block(block.labels, block.strips, response, block.weights))
    return solve(sums, larger.design, larger.design.slots, larger.options.tolerance).is_perfect
