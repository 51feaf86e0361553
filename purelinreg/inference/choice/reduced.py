"""A whole model of some of another's terms, cut from its sums and rows."""

from __future__ import annotations

import copy
import re
from collections.abc import Sequence

from ...engine.block import CONSTANT, FIRST_PREDICTOR, RESPONSE, Block
from ...engine.derived.submodels import restricted
from ...formula import coding
from ...formula.design import FormulaDesign
from ...formula.encoder import cell_of
from ...formula.expressions import is_condition
from ...formula.factors import Factor
from ...formula.syntax import Node
from ...model.design import Design
from ...model.fitted import Fitted
from ...model.fitting import checked_model
from ...model.model import Model


def reduced(whole: Fitted, chosen: Sequence[int], remark: str) -> Model:
    """What a fit of the terms at these positions would give, on the same rows."""
    design, slots = _design(whole.design, chosen)
    places = {old: new for new, old in enumerate(slots)}
    rows = None if whole.rows is None else [_block(block, places) for block in whole.rows]
    sums, census = restricted(whole.sums, None if rows else whole.problem.noise.census(), slots)
    intake = copy.copy(whole.intake)
    intake.notes = [*intake.notes, remark]
    fitted = Fitted(sums, design, whole.options, intake, rows, census)
    fitted.ranges = {name: ends for name, ends in whole.ranges.items() if name in design.variables}
    _ = fitted.robust  # which says at once if it needs rows that are gone
    return checked_model(fitted)


def slots_of(design: FormulaDesign, term: list[Factor], contrasted: set[Factor]) -> list[int]:
    return [design.cells[cell_of(c)] for c in coding.columns_of(design.options(term, contrasted))]


def _design(whole: Design, chosen: Sequence[int]) -> tuple[Design, list[int]]:
    """And for each of its slots, the whole design's."""
    if not isinstance(whole, FormulaDesign):
        design = Design([whole.variables[i] for i in chosen], whole.intercept)
        design.labels = whole.labels and [whole.labels[i] for i in chosen]
        return design, [CONSTANT, RESPONSE, *(FIRST_PREDICTOR + i for i in chosen)]
    parsed, terms = whole.parsed, [whole.parsed.terms[i] for i in chosen]
    right = [] if whole.intercept or whole.absorbed else ["0"]
    right += [":".join(_text(factor.node) for factor in term) for term in terms] or ["1"]
    right += [f"offset({_text(node)})" for node in parsed.offsets]
    sides = [" + ".join(right), " + ".join(_text(factor.node) for factor in parsed.absorbed)]
    response = (
        f"I({_text(parsed.response)})" if is_condition(parsed.response) else _text(parsed.response)
    )
    formula = f"{response} ~ {' | '.join(filter(None, sides))}"
    saved = whole.to_dict() | {"formula": formula}
    used = {slot for term in terms + whole.encoder.hidden for slot in slots_of(whole, term, set())}
    saved["cells"] = [cell for i, cell in enumerate(saved["cells"], FIRST_PREDICTOR) if i in used]
    design = FormulaDesign.from_dict(saved)
    return design, [CONSTANT, RESPONSE, *(whole.cells[cell] for cell in design.cells)]


def _text(node: Node) -> str:
    """With backticks around only those names that need them."""
    return re.sub(
        r"""`([^\W\d][\w.]*)`|(`[^`]*`|"[^"]*"|'[^']*')""", r"\1\2", node.label(quote=True)
    )


def _block(whole: Block, places: dict[int, int]) -> Block:
    block = copy.copy(whole)
    block.strips = [
        (places[slots] if isinstance(slots, int) else [places[slot] for slot in slots], column)
        for slots, column in whole.strips
        if (slots if isinstance(slots, int) else slots[0]) in places
    ]
    return block
