"""The commands that estimate combinations of the coefficients."""

from __future__ import annotations

from argparse import Namespace

import purelinreg

from ..hints import Any
from .arguments import command, option
from .fitting import FITTING, FORMULA, LEVEL, model_of
from .output import PLOT, PRINTING, printed, require_other_file
from .reading import FILE

COMBINATION = option("COMBINATION", 'of the coefficients, such as "g[b] - g[c]"')
GRID = (
    option("VARIABLE", "the category whose levels are compared"),
    option("--by", "separately for each level of this variable", metavar="COL"),
    option("--at", "fix a variable; repeat it for more values", action="append", metavar="COL=V"),
)
METHODS = ("tukey", "holm", "bonferroni", "none")
ADJUST = option("--adjust", "for the many pairs (default tukey)", choices=METHODS, default="tukey")
SHARED = (LEVEL, PLOT, *PRINTING, *FITTING)


@command(FILE, FORMULA, COMBINATION, *SHARED)
def run_estimate(arguments: Namespace) -> str:
    """Estimate a combination such as "g[b] - g[c]"."""
    result = purelinreg.estimate(model_of(arguments), arguments.combination, arguments.level)
    return _shown(arguments, result)


@command(FILE, FORMULA, *GRID, *SHARED)
def run_means(arguments: Namespace) -> str:
    """The marginal mean of each level."""
    grid = _grid(arguments)
    return _shown(arguments, purelinreg.marginal_means(model_of(arguments), **grid))


@command(FILE, FORMULA, *GRID, ADJUST, *SHARED)
def run_pairwise(arguments: Namespace) -> str:
    """Compare each pair of levels."""
    grid = _grid(arguments) | {"adjust": arguments.adjust}
    return _shown(arguments, purelinreg.pairwise(model_of(arguments), **grid))


def _grid(arguments: Namespace) -> dict[str, Any]:
    at: dict[str, list[str]] = {}
    for name, equals, value in (setting.partition("=") for setting in arguments.at or ()):
        if not equals:
            arguments.refuse(f"--at takes a variable and its value, as in x=3, not {name!r}")
        at.setdefault(name.strip(), []).append(value.strip())
    return {"variable": arguments.variable, "by": arguments.by, "at": at, "level": arguments.level}


def _shown(arguments: Namespace, result: Any) -> str:
    if arguments.plot is not None:
        require_other_file(arguments, arguments.plot)
        purelinreg.plot_estimates(result).save(arguments.plot)
    return printed(arguments, result.document, result.to_dict)
