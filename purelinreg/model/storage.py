"""A model as JSON: its design, its exact sums, and the few results that came from its rows.

Loading solves the same sums again, so predictions and intervals come out identical.
"""

from __future__ import annotations

from ..arithmetic.runtime import NAN
from ..engine.residuals import Shape
from ..engine.robust import Sandwich
from ..engine.solution import solve
from ..hints import Any
from .design import Intake
from .methods import Estimates
from .model import Model
from .options import Options
from .results import plain
from .serial import from_hex, seal, sums_from_dict, sums_to_dict, to_hex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .design import Design


def save(model: Model, path: Any) -> None:
    from ..render.files import write_atomically

    write_atomically(path, seal("model", model_to_dict(model)) + "\n")


def model_to_dict(model: Model) -> dict[str, Any]:
    options, sandwich = model.options, model.sandwich
    saved: dict[str, Any] = {
        "design": model.design.to_dict(),
        "options": {name: getattr(options, name) for name in _OPTIONS},
        "sums": sums_to_dict(model.sums),
        "ranges": {name: [_end_text(end) for end in ends] for name, ends in model.ranges.items()},
        "notes": model.notes,
    }
    if model.has_residual_shape:
        saved["shape"] = plain([model.durbin_watson, model.skewness, model.kurtosis])
    if sandwich:
        saved["sandwich"] = {
            "name": sandwich.name,
            "df": sandwich.df,
            "exponent": sandwich.exponent,
            "meat": sums_to_dict(sandwich.meat),
            "lone": sandwich.lone and sums_to_dict(sandwich.lone),
        }
    if options.method != "exact":
        found = model.estimates
        saved["textbook"] = [
            to_hex(part) for part in (found.coefficients, found.variances, [found.residual])
        ]
    return saved


def model_from_dict(saved: dict[str, Any], design: Design) -> Model:
    sums, options = sums_from_dict(saved["sums"]), Options(**saved["options"])
    solution = solve(sums, design, design.slots, options.tolerance)
    ranges = {name: tuple(map(_end, ends)) for name, ends in saved["ranges"].items()}
    known = {"solution": solution, "_notes": saved["notes"], "ranges": ranges}
    if "shape" in saved:
        figures = [NAN if value is None else value for value in saved["shape"]]
        known["residual_shape"] = Shape(sums.count, *figures)
    if "sandwich" in saved:
        part = saved["sandwich"]
        meat = sums_from_dict(part["meat"])
        sandwich = Sandwich(part["name"], part["df"], meat, part["exponent"])
        sandwich.lone = part["lone"] and sums_from_dict(part["lone"])
        known["sandwich"] = sandwich
    if "textbook" in saved:
        coefficients, variances, [residual] = map(from_hex, saved["textbook"])
        known["_textbook_estimates"] = Estimates(solution, coefficients, variances, residual)
    return Model(sums, design, options, Intake(), None, known)


_OPTIONS = ("method", "robust", "lags", "tolerance", "clustered", "weighted")


def _end_text(end: float) -> str:
    """An integer beyond a float's precision stays one."""
    return hex(end) if isinstance(end, int) else end.hex()


def _end(text: str) -> float:
    return float.fromhex(text) if "p" in text or "inf" in text else int(text, 16)
