"""Models saved in format version 1, brought up to date.

They have no census, and without one the rank rule gives the verdicts that it gave then.
"""

import math

from ...engine.ball import Ball
from ...engine.block import RESPONSE
from ...engine.derived.sandwich import Sandwich
from ...engine.fit import Fit
from ..design import Design
from .envelope import typed
from .models import ratio_to_hex, restore
from .sums import Saved, from_hex, sums_from_dict, sums_to_dict


def upgraded(old: Saved, design: Design) -> Saved:
    notes = [["saved", text] for text in old["notes"]]
    saved = dict(old, notes=notes, census=None, shape=old.get("shape"), textbook=None)
    if part := old.get("sandwich"):
        scale = Ball.power_of_two(2 * typed(part["exponent"], int))
        meat = Sandwich(sums_from_dict(part["meat"])).times(scale).meat
        saved["robust"] = dict(part, meat=sums_to_dict(meat))
    if "textbook" in old:
        saved["textbook"] = _textbook(old["textbook"], restore(saved, design).fit, design)
    return saved


def _textbook(texts: list[list[str]], exact: Fit, design: Design) -> Saved:
    """Its numbers are for columns scaled to lengths from ½ to 1, times a power of two.

    Neither that power nor the columns' order was saved. But each number has at least one digit in
    common with the exact fit, and that tells both.
    """
    coefficients, inverses, [residual] = map(from_hex, texts)
    if not coefficients:
        return {"terms": [], "residual": ratio_to_hex(exact.residual)}
    as_written = [slot for slot in design.slots if slot in exact.kept]
    levels_first = sorted(as_written, key=lambda slot: slot not in design.levels)
    squares = {slot: exact.sums.value(slot, slot) for slot in [*as_written, RESPONSE]}
    scales = {slot: _above_root(square) for slot, square in squares.items()}
    readings = []
    for order in (as_written, levels_first):
        true = exact.inverse(order[0]) * scales[order[0]] * scales[order[0]]
        unit = Ball.power_of_two(round((true / inverses[0]).log() / math.log(2)))
        terms, miss = [], 0.0
        for slot, b, inverse in zip(order, coefficients, inverses):
            pair = unit * b * scales[RESPONSE] / scales[slot], unit * inverse / scales[slot]
            pair = pair[0], pair[1] / scales[slot]
            miss += abs((pair[1] / exact.inverse(slot).centre()).near() - 1)
            miss += abs(
                ((pair[0] - exact.coefficient(slot)) * scales[slot] / scales[RESPONSE]).near()
            )
            terms.append([slot, *map(ratio_to_hex, pair)])
        squared = unit * residual * scales[RESPONSE] * scales[RESPONSE]
        readings.append((miss, {"terms": terms, "residual": ratio_to_hex(squared)}))
    return min(readings, key=lambda reading: reading[0])[1]


def _above_root(square: Ball) -> Ball:
    """The least power of two whose square exceeds this."""
    exponent = (square.middle.bit_length() - square.denominator.bit_length()) // 2
    while square and (Ball.power_of_two(2 * exponent) - square).sign() <= 0:
        exponent += 1
    return Ball.power_of_two(exponent if square else 0)
