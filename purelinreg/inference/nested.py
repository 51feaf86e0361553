"""The F test of a model against a larger one."""

from __future__ import annotations

import copy
from fractions import Fraction

from ..arithmetic.column import concatenate
from ..engine.block import CONSTANT, RESPONSE, Block, Strip
from ..engine.solution import solve
from ..engine.sums import Sums
from ..errors import DataError
from ..model.model import Model
from .submodels import Submodels, TermTest, improvement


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
    if smaller.sandwich and not larger.sandwich:
        raise DataError("the test uses the larger model's covariance: give that one robust errors")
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


def _require_same_rows(smaller: Model, larger: Model) -> None:
    pairs = ((CONSTANT, CONSTANT), (RESPONSE, CONSTANT), (RESPONSE, RESPONSE))
    if smaller.n_observations != larger.n_observations:
        raise DataError(
            f"the models were fitted to different rows ({smaller.n_observations} and "
            f"{larger.n_observations}), as when only one uses a column with missing values. "
            "Fit both to the rows that they share"
        )
    if any(smaller.sums.value(*pair) != larger.sums.value(*pair) for pair in pairs):
        raise DataError("the models were fitted to different rows, responses, weights or offsets")


def _shared_slots(smaller: Model, larger: Model) -> list[int] | None:
    """The larger model's slots for the smaller one's columns, if all their sums are the same."""

    def marks(model: Model, slot: int) -> tuple[Fraction, ...]:
        return tuple(model.sums.value(slot, other) for other in (CONSTANT, RESPONSE, slot))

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
        smaller.sums.value(i, j) == larger.sums.value(twins[i], twins[j])
        for i in twins
        for j in twins
        if j < i
    )
    return list(dict.fromkeys(twins.values())) if agree else None


def _spans(larger: Model, smaller: Model) -> bool:
    """Whether the rank rule finds all the smaller model's columns aliased after the larger's."""
    shift, design = len(larger.sums.products), copy.deepcopy(larger.design)
    design.sources |= {slot + shift: each for slot, each in smaller.design.sources.items()}
    design.products |= {slot + shift for slot in smaller.design.products}
    design.centres |= {slot + shift: each for slot, each in smaller.design.centres.items()}
    whole = Block(range(larger.n_observations), _joined(larger, 0) + _joined(smaller, shift))
    whole.strips = [strip for strip in whole.strips if strip[0] != CONSTANT]
    whole.weights = concatenate([block.weights or block.ones() for block in larger.blocks()])
    sums = Sums(shift + len(smaller.sums.products))
    sums.add_block(whole)
    sums.rounded = larger.sums.rounded + smaller.sums.rounded
    sums.precisions = larger.sums.precisions + smaller.sums.precisions
    slots = larger.solution.slots + [slot + shift for slot in smaller.design.slots]
    joint = solve(sums, design, slots, larger.options.tolerance)
    return len(joint.slots) == len(larger.solution.slots)


def _joined(model: Model, shift: int) -> list[Strip]:
    """Each strip over all the rows, with its slots shifted."""
    strips: list[Strip] = []
    for parts in zip(*(block.all_strips() for block in model.blocks())):
        column, slots = concatenate([column for _, column in parts]), parts[0][0]
        if isinstance(slots, int):
            strips.append((slots + shift, column))
        else:
            strips.append(
                ([s + shift for each, _ in parts if isinstance(each, list) for s in each], column)
            )
    return strips
