"""Estimates as points, each with its interval as a bar."""

import math

from ..checks import require
from ..errors import DataError
from ..hints import Any
from ..inference.contrasts import Estimate, Estimates
from ..inference.marginal_means import Differences
from ..model.model import Model
from ..render.axes import Axis
from ..render.svg import COLOURS, INK, WIDTH, Picture, shortened, stroke, text, text_width
from ..render.text import percent_text

ROW, TOP = 22, 34  # pixels
Bar = tuple[str, float, tuple[float, float]]  # a label, an estimate and its interval


def plot_estimates(result: Any, level: float = 0.95) -> Picture:
    """The result of `estimate`, `marginal_means` or `pairwise`; or a model's slopes at `level`.

    >>> from purelinreg import fit
    >>> str(plot_estimates(fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39]))).count("<circle")
    1
    """
    expected = "a model, or the result of estimate, marginal_means or pairwise"
    require(isinstance(result, (Model, Estimate, Estimates)), "result", expected, result)
    if isinstance(result, Model):
        if not result.names:
            raise DataError("the model has no coefficient to plot: all its terms are absorbed")
        bars = list(zip(result.names, result.coefficients, result.confidence_intervals(level)))
        slopes = [bar for bar in bars if bar[0] != "Intercept"]
        return _picture("Coefficients", slopes or bars, level, with_zero=True)
    found = list(result.values()) if isinstance(result, Estimates) else [result]
    join = " − " if isinstance(result, Differences) else ", "
    bars = [(", ".join([join.join(e.key[:2]), *e.key[2:]]), e.estimate, e.interval) for e in found]
    picture = _picture(result.title, bars, found[0].level, type(result) is not Estimates)
    picture.notes = result.notes[:]
    return picture


def _picture(title: str, bars: list[Bar], level: float, with_zero: bool) -> Picture:
    axis = Axis("", [0] * with_zero + [x for _, value, ends in bars for x in (value, *ends)])
    left = 20 + min(WIDTH / 2.5, max(text_width(label) for label, _, _ in bars))
    right, bottom = WIDTH - 30, TOP + ROW * len(bars)

    def across(*values: float) -> list[float]:
        return [round(left + share * (right - left), 1) for share in axis.shares(values)]

    parts = [text(WIDTH / 2, 21, shortened(title, WIDTH - 70), 'font-weight="bold"')]
    for value, label in axis.ticks(4):
        [x] = across(value)
        style = stroke(INK, dashed=True) if with_zero and not value else 'stroke="#e6e6e6"'
        parts += [f'<path d="M{x} {TOP}V{bottom}" {style}/>', text(x, bottom + 17, label)]
    for i, (label, value, ends) in enumerate(bars):
        y, (x, low, high) = TOP + ROW * (i + 0.5), across(value, *ends)
        parts.append(text(left - 8, y + 4, shortened(label, WIDTH / 2.5), anchor="end"))
        if math.isfinite(low + high):
            parts.append(f'<path d="M{low} {y}H{high}" {stroke(COLOURS[0])}/>')
        if math.isfinite(x):
            parts.append(f'<circle cx="{x}" cy="{y}" r="4" fill="{COLOURS[0]}"/>')
        else:
            parts.append(text(left + 4, y + 4, "not estimable", anchor="start"))
    caption = f"Estimate{axis.suffix} and {percent_text(level)} interval"
    return Picture(title, [*parts, text(WIDTH / 2, bottom + 38, caption)], (WIDTH, bottom + 50))
