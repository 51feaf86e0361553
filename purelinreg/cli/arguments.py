"""The commands and their options."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence

from .. import __version__
from ..hints import Any
from ..model.options import METHODS, ROBUST

# For each command: the module that runs it, its arguments, and what it does.
COMMANDS = {
    "fit": ("models", "FILE FORMULA", "fit a formula to a file and print the summary"),
    "predict": ("models", "MODEL FILE", "predict a file's rows from a saved model"),
    "rolling": ("models", "FILE FORMULA", "fit each window of rows and write CSV"),
    "export": ("models", "MODEL", "write a saved model as Python or C"),
    "anova": ("analyses", "FILE FORMULA", "test each term"),
    "compare": ("analyses", "FILE SMALLER FORMULA", "test a formula against a larger one"),
    "test": ("analyses", "FILE FORMULA HYPOTHESIS", 'test restrictions such as "a = b, c = -1"'),
    "diagnose": ("analyses", "FILE FORMULA", "VIF, Breusch-Pagan and influential rows"),
    "calibrate": ("analyses", "FILE FORMULA Y", "find the x that gave a new reading of y"),
    "explain": ("analyses", "FILE FORMULA", "work through the fit step by step"),
    "describe": ("analyses", "FILE", "summarise each column"),
    "correlation": ("analyses", "FILE", "correlations of the numeric columns"),
    "covariance": ("analyses", "FILE", "covariances of the numeric columns"),
    "scatter": ("analyses", "FILE X Y", "plot two columns as SVG"),
    "matrix": ("matrix", "", "solve, invert or factorise a matrix"),
}
_HELP = {
    "FILE": "a table with a header: CSV or the like, .gz, or - for standard input",
    "FORMULA": 'such as "log(sales) ~ log(price) + weekday"',
    "MODEL": "a file written by fit --save",
}


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="purelinreg", description="Least-squares regression, right to the last digit."
    )
    parser.add_argument("--version", action="version", version=f"purelinreg {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    chosen = argv[0] if argv and argv[0] in COMMANDS else None  # building them all takes 5 ms
    for name in [chosen] if chosen else COMMANDS:
        module, positionals, purpose = COMMANDS[name]
        command = commands.add_parser(name, help=purpose, description=purpose.capitalize() + ".")
        if not chosen:
            continue
        runner = __import__(f"purelinreg.cli.{module}", fromlist=["*"])
        run = runner.run if name == "matrix" else getattr(runner, "run_" + name)
        command.set_defaults(run=run, refuse=command.error)
        if name == "matrix":
            runner.add_arguments(command)
        else:
            _add_arguments(command, name, positionals.split())
    words = list(argv)
    for i in reversed(range(len(words) - 1)):
        if words[i] == "--missing":  # whose value, such as -999,-99, may look like an option
            words[i : i + 2] = ["--missing=" + words[i + 1]]
    return parser.parse_args(words)


def _add_arguments(command: argparse.ArgumentParser, name: str, positionals: list[str]) -> None:
    for positional in positionals:
        command.add_argument(positional.lower(), metavar=positional, help=_HELP.get(positional))

    def option(flag: str, commands: str, text: str, **settings: Any) -> None:
        if name in commands.split():
            command.add_argument(flag, help=text, **settings)

    fits = "fit anova compare test diagnose calibrate"
    tables = "describe correlation covariance"
    switch: dict[str, Any] = {"action": "store_true"}
    option("--json", f"{fits} {tables} predict", "print JSON", **switch)
    option("--csv", "predict diagnose", "print CSV, with a line for each row", **switch)
    option(
        "--format",
        f"{fits} {tables} predict explain",
        "how to print tables",
        choices=("text", "markdown", "latex", "html"),
        default="text",
    )
    option(
        "--weights",
        f"{fits} {tables} predict rolling explain",
        "the column of weights, which are 1/variance",
        metavar="COL",
    )
    option(
        "--method", "fit", "the textbook methods work in floats", choices=METHODS, default="exact"
    )
    option("--robust", fits, "robust standard errors", choices=ROBUST, type=str.upper)
    option("--lags", fits, "for --robust HAC", type=_whole(0), metavar="N")
    option("--cluster", fits, "errors clustered by this column", metavar="COL")
    option(
        "--tolerance",
        f"{fits} rolling",
        "the data's relative rounding noise",
        type=_share(0),
        metavar="T",
    )
    option(
        "--level",
        "fit predict calibrate",
        "of the intervals (default 0.95)",
        type=_share(1e-300),
        default=0.95,
        metavar="L",
    )
    option("--stream", "fit", "one pass in constant memory, without residuals", **switch)
    option("--jobs", "fit", "stream with this many processes", type=_whole(1), metavar="N")
    option("--save", "fit", "write the model as JSON", metavar="MODEL")
    option("--plot", "fit explain", "write a picture", metavar="F.svg")
    option("--report", "fit", "write a page with tables and plots", metavar="F.html")
    option("--original-scale", "predict", "for a model of log(y), give medians of y", **switch)
    option("--window", "rolling", "rows in each window", type=_whole(1), required=True, metavar="N")
    option("--expanding", "rolling", "start with --window rows and never drop one", **switch)
    option(
        "--to", "export", "the language", choices=("python", "c"), default="python", type=str.lower
    )
    option(
        "--type",
        "anova",
        "of the sums of squares (default 2)",
        choices=("1", "2", "3", "I", "II", "III"),
        default="2",
    )
    option("--weight", "calibrate", "of the new reading, if the model is weighted", metavar="W")
    option(
        "--ddof",
        "covariance",
        "divide by n - ddof (default 1)",
        type=_whole(0),
        default=1,
        metavar="N",
    )
    option("--columns", "correlation covariance", "only these", nargs="+", metavar="COL")
    option("--colour", "scatter", "colour the points by this column", metavar="COL")
    option("--log", "scatter", "logarithmic axes", choices=("x", "y", "xy"), default="")
    if "FILE" in positionals:
        add = command.add_argument_group(
            "reading the file, where it leaves something open"
        ).add_argument
        add("--separator", metavar="S", help="a character, tab or space")
        marks = ("point", "comma", ".", ",")
        add("--decimal", choices=marks, metavar="point|comma", help="the decimal mark")
        add("--date-order", choices=("day", "month"), help="which comes first in 01/02/2024")
        add("--missing", action="append", metavar="A,B", help="markers in place of NA, NaN, ...")
        add("--skip", type=_whole(0), metavar="N", help="lines above the header")
        add("--encoding", default="utf-8", help="such as cp932, cp1252 or utf-16 (default utf-8)")


def _whole(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return whole_number


def _share(least: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= float(text) < 1:
            raise argparse.ArgumentTypeError("must lie between 0 and 1")
        return float(text)

    return number
