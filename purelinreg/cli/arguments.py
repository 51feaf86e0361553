"""Declaring a command and its options, and parsing a command line."""

import argparse
import importlib
import re
from collections.abc import Callable, Sequence
from functools import partial

from .. import __version__
from ..hints import Any

# Only the module of the chosen command is imported.
MODULES = {
    "models": "fit predict rolling export",
    "analyses": "anova compare test diagnose calibrate explain",
    "data": "describe correlation covariance scatter",
    "matrix": "matrix",
    "effects": "estimate means pairwise",
    "choosing": "table groups validate select",
}
Option = tuple[str, dict[str, Any]]


def option(name: str, text: str = "", **settings: Any) -> Option:
    """A name in capitals is a positional argument."""
    if name.isupper():
        return name.lower(), {"metavar": name, "help": text, **settings}
    return name, {"help": text, **settings}


def switch(name: str, text: str) -> Option:
    return option(name, text, action="store_true")


def whole(name: str, text: str, least: int, **settings: Any) -> Option:
    def whole_number(word: str) -> int:
        if int(word) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(word)

    return option(name, text, type=whole_number, metavar="N", **settings)


def share(name: str, text: str, least: float, **settings: Any) -> Option:
    def number(word: str) -> float:
        if not least <= float(word) < 1:
            raise argparse.ArgumentTypeError("must lie between 0 and 1")
        return float(word)

    return option(name, text, type=number, **settings)


def command(*options: Option) -> Callable[[Any], Any]:
    """Marks `run_NAME(arguments)`, whose docstring is its help. It returns text, or lines."""

    def declared(run: Any) -> Any:
        run.options = options
        return run

    return declared


class _Once(argparse.Action):
    """Stores a value, and refuses a second one, which argparse would put in its place."""

    def __call__(self, parser: Any, namespace: Any, value: Any, flag: Any = None) -> None:
        if getattr(self, "first", value) != value:
            raise argparse.ArgumentError(self, "is given twice, but takes one value")
        self.first = value
        setattr(namespace, self.dest, value)


def parse_arguments(words: Sequence[str]) -> argparse.Namespace:
    # Asking for the terminal's width would import shutil, at a twentieth of a short command's time.
    style: Any = {"formatter_class": partial(argparse.HelpFormatter, width=80)}
    about = "Least-squares regression, right to the last digit."
    parser = argparse.ArgumentParser(prog="purelinreg", description=about, **style)
    parser.add_argument("--version", action="version", version=f"purelinreg {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    modules = {name: module for module, names in MODULES.items() for name in names.split()}
    for name in words[:1] if words and words[0] in modules else modules:
        module = importlib.import_module("." + modules[name], __package__)
        run = getattr(module, "run_" + name, None) or module.run
        own = commands.add_parser(name, help=run.__doc__, description=run.__doc__, **style)
        # argparse would take -999,-99 or "-1,2;3,4" for an option, unless it passes for a number.
        own._negative_number_matcher = re.compile(r"-[\d.]")
        for action in (None, "store"):
            own.register("action", action, _Once)
        own.set_defaults(run=run, refuse=own.error)
        if name == "matrix":
            module.add_arguments(own)
        for flag, settings in getattr(run, "options", ()):
            own.add_argument(flag, **settings)
    return parser.parse_args(words)
