"""Pictures of the data and of a fit."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..checks import text_of
from ..distributions.normal import Normal
from ..errors import DataError
from ..formula.design import FormulaDesign
from ..formula.expressions import LOGS, bare
from ..hints import Any
from ..inference.influence import Influence, influence
from ..model.figures import inside
from ..model.model import Model
from ..model.prediction import UNDO_LOG, Forecast
from ..render.axes import Axis
from ..render.svg import COLOURS, INK, Panel, Picture
from ..render.text import percent_text
from ..tables.complete import complete_chunks
from ..tables.python_data import as_table

CURVE_POINTS = 80


def plot_scatter(data: Any, x: str, y: str, colour: str | None = None, log: str = "") -> Picture:
    """Two raw columns. `colour` names a category; `log` is "x", "y" or "xy" for log axes."""
    x, y, log = text_of(x, "x"), text_of(y, "y"), text_of(log, "log")
    colour = None if colour is None else text_of(colour, "colour")
    if log not in ("", "x", "y", "xy"):
        raise DataError(f'log must be "x", "y" or "xy", not {log!r}')
    table, groups = as_table(data), [colour] if colour else []
    readings = table.settle([x, y, *groups], set(groups) - {x, y})
    intake = table.intake()
    values: dict[str, list[float]] = {x: [], y: []}
    levels: list[str] = []
    for chunk in complete_chunks(table, readings, [x, y], groups, intake):
        for name, column in values.items():
            column += chunk.numbers[name].floats()
        levels += chunk.levels[colour] if colour else ()
    if not values[x]:
        raise DataError(" ".join(["there are no rows to plot.", *intake.describe()]))
    axes = []
    for side, name in (("x", x), ("y", y)):
        if side in log and min(values[name]) <= 0:
            raise DataError(
                f"a log axis needs positive values, but {name} goes down to {min(values[name]):g}"
            )
        kind = "log" if side in log else "date" if readings[name].kind == "date" else "linear"
        axes.append(Axis(name, values[name], kind))
    panel = Panel(f"{y} against {x}", *axes)
    panel.points(values[x], values[y], _coloured(panel, levels, sorted(set(levels))))
    picture = panel.picture()
    picture.notes = intake.describe()
    return picture


def plot_fit(model: Model, level: float = 0.95) -> Picture:
    """The points, the curve and its bands; with several predictors, observed against fitted.

    >>> from purelinreg import fit
    >>> str(plot_fit(fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39])))[:4]
    '<svg'
    """
    picture = _fit_picture(model, level)
    picture.notes = inside(model).intake.describe()
    return picture


def _fit_picture(model: Model, level: float) -> Picture:
    design, blocks, observed = inside(model).design, inside(model).blocks(), []
    for block in blocks:
        assert block.response
        observed += block.with_offset(block.response).floats()
    known = design.level_lists if isinstance(design, FormulaDesign) and not design.absorbed else {}
    category, names = next(iter(known.items()), ("", []))
    levels = [level for block in blocks for level in block.source.levels[category]] if known else []
    numeric = [name for name in design.variables if name not in known]
    has_x = True
    if isinstance(
        design, FormulaDesign
    ):  # a curve needs each point to depend on x and a level only
        encoder = design.encoder
        has_x = encoder.numeric_variables == numeric
        has_x &= not (encoder.uses.shifts or encoder.computed or design.absorbed)
    if len(numeric) == 1 and has_x and len(known) <= 1 and len(names) <= len(COLOURS):
        return _curves(model, numeric[0], observed, (category, names, levels), level)

    fitted = list(model.fitted_values)
    both = [*observed, *fitted]
    x, y = Axis(f"Fitted {design.response}", both), Axis(f"Observed {design.response}", both)
    panel = Panel(design.formula or "Observed against fitted", x, y)
    panel.points(fitted, observed, _coloured(panel, levels, names))
    ends = [min(both, default=0), max(both, default=0)]
    panel.line(ends, ends, dashed=True)
    panel.key("observed = fitted", INK, "dashed")
    return panel.picture()


def plot_diagnostics(model: Model) -> Picture:
    """Residuals against fitted, normal Q-Q, scale-location and leverage; worst rows labelled."""
    rows = influence(model)
    picture = Picture.grid("Diagnostics", diagnostic_panels(model, rows))
    picture.notes = inside(model).intake.describe() + rows.notes
    return picture


def diagnostic_panels(model: Model, rows: Influence) -> list[Picture]:
    fitted, residuals = list(model.fitted_values), list(model.residuals)
    standard, worst = list(rows.standardized_residuals), rows.worst(3)
    defined = [i for i, value in enumerate(standard) if not math.isnan(value)]
    ranked = sorted(defined, key=standard.__getitem__)
    expected, normal = [math.nan] * len(standard), Normal()
    for rank, i in enumerate(ranked):
        expected[i] = normal.ppf((rank + 0.625) / (len(ranked) + 0.25))  # Blom's positions
    roots, leverage = [math.sqrt(abs(value)) for value in standard], list(rows.leverage)
    largest = sorted(ranked, key=lambda i: -roots[i])[:3]

    pictures = []
    for title, x_title, xs, y_title, ys, marked in (
        ("Residuals against fitted", "Fitted value", fitted, "Residual", residuals, largest),
        ("Normal Q-Q", "Normal quantile", expected, "Standardized residual", standard, largest),
        ("Scale-location", "Fitted value", fitted, "√|standardized residual|", roots, largest),
        (
            "Leverage and Cook's distance",
            "Leverage",
            leverage,
            "Standardized residual",
            standard,
            worst,
        ),
    ):
        span = [*xs, 0] if xs is leverage else expected + standard if xs is expected else xs
        heights = span if xs is expected else [*ys, 0]
        panel = Panel(title, Axis(x_title, span), Axis(y_title, heights))
        ends = [end(filter(math.isfinite, span), default=0) for end in (min, max)]
        if ys is not roots:
            panel.line(ends, ends if xs is expected else [0, 0], "#777777", dashed=True)
        panel.points(xs, ys)
        if xs is leverage:
            _cook_contours(panel, ends[1], inside(model).fit.rank)
        for i in marked:
            panel.label(xs[i], ys[i], str(rows.rows[i]))
        pictures.append(panel.picture())
    return pictures


def _cook_contours(panel: Panel, most: float, size: int) -> None:
    """Cook's distance is r²h / (k(1 − h)), so it is constant along r = ±√(D·k(1 − h)/h)."""
    leverages = [most * step / 200 for step in range(1, 201) if most]
    for distance, colour in ((0.5, COLOURS[4]), (1, COLOURS[1])):
        for sign in (-1, 1):
            curve = [sign * math.sqrt(distance * size * abs(1 - h) / h) for h in leverages]
            panel.line(leverages, curve, colour, dashed=True)
        panel.key(f"Cook's distance {distance}", colour, "dashed")


def _curves(
    model: Model,
    name: str,
    observed: list[float],
    category: tuple[str, list[str], list[str]],
    level: float,
) -> Picture:
    fitted = inside(model)
    design, (variable, names, levels) = fitted.design, category
    columns = [b.source.numbers[name] if b.source else b.strips[0][1] for b in fitted.blocks()]
    xs = [x for column in columns for x in column.floats()]
    x_kind, y_kind, y_title = "linear", "linear", design.response
    if isinstance(design, FormulaDesign):
        logged = [
            node
            for part in design.encoder.parts.values()
            for node in part.walk()
            if node.text in LOGS
        ]
        if design.encoder.kinds[name] == "date":
            x_kind = "date"
        elif logged and min(xs) > 0:
            x_kind = "log"
        if design.response_log in ("log", "log2", "log10"):
            y_kind, y_title = "log", bare(design.parsed.response.children[0]).label()
            observed = [UNDO_LOG[design.response_log](value) for value in observed]

    curves = []
    for each in names or [""]:
        own = sorted({x for x, row in zip(xs, levels or [""] * len(xs)) if row == each})
        observed_grid = [*own[:: len(own) // CURVE_POINTS + 1], own[-1]]
        for grid in (_grid(own[0], own[-1], x_kind), observed_grid):
            new = {name: grid} | ({variable: [each] * len(grid)} if each else {})
            try:
                forecast = Forecast(fitted, new, original_scale=y_kind == "log")
            except DataError:
                continue  # between the data's own values the curve may be undefined
            kinds = [False] if fitted.options.weighted else [False, True]  # for an observation?
            bands = [list(zip(*forecast.intervals(level, kind))) for kind in kinds]
            colour = COLOURS[names.index(each) if each else 0]
            curves.append((colour, grid, list(forecast.predictions()), bands))
            break

    edges = [edge for *_, bands in curves for band in bands for edge in band]
    drawn = [value for edge in edges + [curve[2] for curve in curves] for value in edge]
    axes = Axis(name, xs, x_kind), Axis(y_title, observed + drawn, y_kind)
    panel = Panel(design.formula or f"y against {name}", *axes)
    for colour, grid, _, (inner, *_) in curves:
        panel.band(grid, inner[0], inner[1], colour)
    panel.points(xs, observed, _coloured(panel, levels, names))
    for colour, grid, means, (_, *outer) in curves:
        for edge in outer[0] if outer else ():
            panel.line(grid, edge, colour if names else INK, dashed=True)
        panel.line(grid, means, colour if names else INK)
    shade = INK if names else COLOURS[0]
    panel.key(
        f"{percent_text(level)} for the {'median' if y_kind == 'log' else 'mean'}", shade, "band"
    )
    if not fitted.options.weighted:
        panel.key(f"{percent_text(level)} for a new observation", INK, "dashed")
    return panel.picture()


def _grid(low: float, high: float, kind: str) -> list[float]:
    shares = [step / CURVE_POINTS for step in range(1, CURVE_POINTS)] if low < high else []
    between = [
        low ** (1 - s) * high**s if kind == "log" else low * (1 - s) + high * s for s in shares
    ]
    return [low, *between, high]


def _coloured(panel: Panel, levels: Sequence[str], names: list[str]) -> list[int]:
    """Each row's colour. Levels beyond the palette share its last one."""
    last = len(COLOURS) - 1
    for i, name in enumerate(names[: last + 1]):
        panel.key("other levels" if i == last and names[last + 1 :] else name, COLOURS[i])
    numbers = {name: min(i, last) for i, name in enumerate(names)}
    return [numbers[level] for level in levels]
