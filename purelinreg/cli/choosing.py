"""The commands that fit several models, to set side by side or to choose among."""

from __future__ import annotations

from argparse import Namespace

import purelinreg

from ..hints import Any
from ..tables.table import Table
from .arguments import command, option
from .fitting import FITTING, FORMULA, fitting_options, model_of
from .output import PRINTING, printed, require_other_file
from .reading import FILE, table_of

FORMULAS = option("FORMULA", "one for each column", nargs="+")
NAME = option("--name", "a column's heading; repeat it for each", action="append")
BY = option("--by", "the column that tells the groups apart", required=True, metavar="COL")
FOLDS = option("--folds", "how many (default 10), or a column", default="10", metavar="N|COL")
SELECTION = (
    option("--by", "the criterion (default aic)", choices=("aic", "bic", "cv"), default="aic"),
    option("--search", "(default stepwise)", choices=("stepwise", "all"), default="stepwise"),
    option("--save", "write the chosen model as JSON", metavar="MODEL"),
)


@command(FILE, FORMULAS, NAME, *PRINTING, *FITTING)
def run_table(arguments: Namespace) -> str:
    """Set several formulas side by side."""
    data = table_of(arguments)
    models = [model_of(arguments, data, formula) for formula in arguments.formula]
    result = purelinreg.model_table(models, arguments.name)
    return printed(arguments, lambda: result, result.to_dict)


@command(FILE, FORMULA, BY, *PRINTING, *FITTING)
def run_groups(arguments: Namespace) -> str:
    """Fit a formula to each group of rows."""
    options = fitting_options(arguments)
    result = purelinreg.fit_groups(arguments.formula, table_of(arguments), arguments.by, **options)
    return printed(arguments, result.document, result.to_dict)


@command(FILE, FORMULA, FOLDS, *PRINTING, *FITTING)
def run_validate(arguments: Namespace) -> str:
    """Cross-validate a formula."""
    data = table_of(arguments)
    result = purelinreg.cross_validate(model_of(arguments, data), _folds(arguments, data))
    return printed(arguments, result.document, result.to_dict)


@command(FILE, FORMULA, *SELECTION, FOLDS, *PRINTING, *FITTING)
def run_select(arguments: Namespace) -> str:
    """Choose among a formula's terms, and fit the choice."""
    data = table_of(arguments)
    model, folds = model_of(arguments, data), _folds(arguments, data)
    result = purelinreg.select(model, arguments.by, arguments.search, folds)
    if arguments.save is not None:
        require_other_file(arguments, arguments.save)
        result.model.save(arguments.save)
    values = result.to_dict() | {"model": result.model.to_dict()}
    result.notes = [text for text in result.notes if text not in result.model.notes]
    page = result.document()
    page.parts += result.model.summary().parts
    return printed(arguments, lambda: page, lambda: values)


def _folds(arguments: Namespace, data: Table) -> Any:
    return int(arguments.folds) if arguments.folds.isdecimal() else data[arguments.folds]
