"""A model as JSON: its design, its exact sums, and the few results that came from its rows.

Every number is exact and in the data's units, so the format does not depend on the solver.
Loading solves the same sums again, and predictions and intervals come out identical.
"""

from ...arithmetic.runtime import NAN
from ...engine.ball import Ball
from ...engine.derived.sandwich import Sandwich
from ...hints import Any
from ...render.files import write_atomically
from ...render.notes import kind_of, note
from ..design import Design
from ..fitted import Fitted
from ..inputs.intake import Intake
from ..methods import TextbookFit
from ..options import Options
from ..results import plain
from ..robust import Robust
from ..shape import Shape
from .envelope import seal, typed
from .sums import (
    Saved,
    census_from_dict,
    census_to_dict,
    from_hex,
    sums_from_dict,
    sums_to_dict,
    to_hex,
)


def save(fitted: Fitted, notes: list[str], path: Any) -> None:
    robust, textbook, shape = fitted.robust, fitted.textbook, fitted.shape
    census = fitted.problem.noise.census()
    saved: Saved = {
        "design": fitted.design.to_dict(),
        "options": vars(fitted.options),
        "sums": sums_to_dict(fitted.sums),
        "census": census and census_to_dict(census),
        "ranges": {name: [_end_text(end) for end in ends] for name, ends in fitted.ranges.items()},
        "notes": [[kind_of(text), text] for text in notes],
        "shape": shape and plain([shape.durbin_watson, shape.skewness, shape.kurtosis]),
    }
    if robust:
        meat, lone = robust.sandwich.meat, robust.sandwich.lone
        saved["robust"] = {"name": robust.name, "df": robust.df, "meat": sums_to_dict(meat)}
        saved["robust"]["lone"] = lone and sums_to_dict(lone)
        saved["robust"]["uninformed"] = robust.sandwich.uninformed
    if textbook:
        terms = [[slot, *map(ratio_to_hex, pair)] for slot, pair in textbook.terms.items()]
        saved["textbook"] = {"terms": terms, "residual": ratio_to_hex(textbook.residual)}
    write_atomically(path, seal("model", saved) + "\n")


def restore(saved: Saved, design: Design) -> Fitted:
    sums, options = sums_from_dict(saved["sums"]), Options(**saved["options"])
    typed(options.clustered, bool), typed(options.weighted, bool)
    census = saved["census"] and census_from_dict(saved["census"])
    fitted = Fitted(sums, design, options, Intake(), None, census)
    fitted.notes = [note(typed(kind, str), typed(text, str)) for kind, text in saved["notes"]]
    fitted.ranges = {name: (_end(low), _end(high)) for name, (low, high) in saved["ranges"].items()}
    if saved["shape"]:
        figures = [NAN if value is None else value + 0.0 for value in saved["shape"]]
        fitted.shape = Shape(sums.count, *figures)
    if part := saved.get("robust"):
        lone = part["lone"] and sums_from_dict(part["lone"])
        sandwich = Sandwich(sums_from_dict(part["meat"]), lone)
        sandwich.uninformed = [typed(slot, int) for slot in part.get("uninformed", ())]
        fitted.robust = Robust(part["name"], typed(part["df"], int), sandwich)
    if part := saved.get("textbook"):
        terms = {typed(slot, int): (_ratio(b), _ratio(c)) for slot, b, c in part["terms"]}
        fitted.textbook = TextbookFit(fitted.fit, terms, _ratio(part["residual"]))
    return fitted


def ratio_to_hex(value: Ball) -> list[str]:
    return to_hex([value.middle, value.denominator])


def _ratio(texts: list[str]) -> Ball:
    numerator, denominator = from_hex(texts)
    return Ball(numerator, 0, denominator)


def _end_text(end: float) -> str:
    """An integer beyond a float's precision stays one."""
    return hex(end) if isinstance(end, int) else end.hex()


def _end(text: str) -> float:
    return float.fromhex(text) if "p" in text or "inf" in text else int(text, 16)
