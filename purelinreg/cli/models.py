"""The commands that make and use models: fit, predict, rolling and export."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Iterator

import purelinreg

from ..hints import Any
from ..model.figures import inside
from ..model.model import Model
from ..model.options import METHODS
from ..model.results import plain
from ..render.document import Document
from ..render.text import number, percent_text
from .arguments import command, option, switch, whole
from .fitting import FITTING, FORMULA, LEVEL, ROWS, TOLERANCE, WEIGHTS, fitting_options, model_of
from .output import CSV, PLOT, PRINTING, csv_lines, printed, require_other_file, warn
from .reading import FILE, READING, reading_options, table_of

MAX_JOBS = 64
STREAMED = ("weights", "tolerance", "progress", "where", "drop")
MODEL = option("MODEL", "a file written by fit --save")
FIT = (
    option("--method", "the textbook methods work in floats", choices=METHODS, default="exact"),
    switch("--stream", "one pass in constant memory, without residuals"),
    whole("--jobs", "stream with this many processes", 1),
    option("--save", "write the model as JSON", metavar="MODEL"),
    option("--report", "write a page with tables and plots", metavar="F.html"),
)
ORIGINAL_SCALE = switch("--original-scale", "for a model of log(y), give medians of y")
WINDOW = whole("--window", "rows in each window", 1, required=True)
EXPANDING = switch("--expanding", "start with --window rows and never drop one")
TO = option("--to", "the language", choices=("python", "c"), default="python", type=str.lower)


@command(FILE, FORMULA, LEVEL, *FIT, PLOT, *PRINTING, *FITTING)
def run_fit(arguments: Namespace) -> str:
    """Fit a formula to a file and print the summary."""
    outputs = [
        path for path in (arguments.save, arguments.plot, arguments.report) if path is not None
    ]
    for path in outputs:
        require_other_file(arguments, path)
    if len(set(map(os.path.realpath, outputs))) < len(outputs):
        arguments.refuse("--save, --plot and --report each need a file of their own")
    model = _streamed(arguments) if arguments.stream or arguments.jobs else model_of(arguments)
    if arguments.save is not None:
        model.save(arguments.save)
    if arguments.plot is not None:
        purelinreg.plot_fit(model, arguments.level).save(arguments.plot)
    if arguments.report is not None:
        purelinreg.report(model, arguments.level).save(arguments.report)
    level = arguments.level
    return printed(arguments, lambda: model.summary(level), lambda: model.to_dict(level))


def _streamed(arguments: Namespace) -> Model:
    row_options = ("robust", "lags", "cluster", "plot", "report")
    needs_rows = [name for name in row_options if getattr(arguments, name) is not None]
    for name in needs_rows + ["method"] * (arguments.method != "exact"):
        arguments.refuse(f"--{name} needs the rows, which --stream and --jobs do not keep")
    given = fitting_options(arguments)
    options = {name: given.get(name) for name in STREAMED}
    options |= reading_options(arguments)
    if (arguments.jobs or 1) == 1:
        return purelinreg.fit_files(arguments.formula, arguments.file, **options)
    from .workers import Workers

    with Workers(min(arguments.jobs, MAX_JOBS)) as workers:
        return purelinreg.fit_files(arguments.formula, arguments.file, workers, **options)


@command(MODEL, FILE, LEVEL, ORIGINAL_SCALE, WEIGHTS, CSV, *PRINTING, *READING)
def run_predict(arguments: Namespace) -> str | Iterator[str]:
    """Predict a file's rows from a saved model."""
    from ..model.prediction import Forecast

    model, table, weights = purelinreg.load(arguments.model), table_of(arguments), arguments.weights
    forecast = Forecast(inside(model), table, arguments.original_scale, weights)
    means = forecast.predictions()
    labels = [label for piece in table.head for label in piece.labels]
    inner = forecast.intervals(arguments.level, observation=False)
    outer, notes = None, inner.notes
    if inside(model).options.weighted and not weights:
        notes.append("The model is weighted, so intervals for a new observation need --weights.")
    else:
        outer = forecast.intervals(arguments.level, observation=True)
    rows = [
        (line, mean, *inner[i], *(outer[i] if outer else ()))
        for i, (line, mean) in enumerate(zip(labels, means))
    ]
    header = ["line", "prediction", "mean_low", "mean_high", "observation_low", "observation_high"]
    header = header if outer is not None else header[:4]
    if arguments.csv:
        warn(notes)
        return csv_lines(header, rows)

    def document() -> Document:
        page, percent = Document(), percent_text(arguments.level)
        undone = ", with the log undone" if arguments.original_scale else ""
        page.heading(f"Predictions of {inside(model).design.response}{undone}")
        cells = [[str(row[0]), *(number(value, 7) for value in row[1:])] for row in rows]
        page.table([[name.replace("_", " ") for name in header], *cells], ">" * len(header))
        single = " The observation interval, which is wider, is for one new case." * bool(outer)
        page.paragraph(
            f"The {percent} mean interval is for the average of all cases like the row.{single}"
        )
        page.notes(notes)
        return page

    def values() -> dict[str, Any]:
        found: dict[str, Any] = {
            "lines": labels,
            "predictions": list(means),
            "mean_intervals": inner,
        }
        found |= {"prediction_intervals": outer, "level": arguments.level, "notes": notes}
        return {name: plain(value) for name, value in found.items()}

    return printed(arguments, document, values)


@command(FILE, FORMULA, WINDOW, EXPANDING, WEIGHTS, *ROWS, TOLERANCE, *READING)
def run_rolling(arguments: Namespace) -> Iterator[str]:
    """Fit each window of rows and write CSV."""
    from ..api.windows import rolling_formula

    window, options = (arguments.window, arguments.expanding), fitting_options(arguments)
    names, notes, fits = rolling_formula(arguments.formula, table_of(arguments), *window, **options)
    warn(notes)
    header = ["line", "n_observations", *names, *(f"se({name})" for name in names), "r_squared"]
    rows = (
        [line, m.n_observations, *m.coefficients, *m.standard_errors, m.r_squared]
        for line, m in fits
    )
    return csv_lines(header, rows)


@command(MODEL, TO, option("--prefix", "goes before the name predict", default="", metavar="P"))
def run_export(arguments: Namespace) -> str:
    """Write a saved model as Python or C."""
    model = purelinreg.load(arguments.model)
    return purelinreg.export(model, arguments.to, arguments.prefix).rstrip("\n")
