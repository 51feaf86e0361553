"""The fit that most commands start with."""

from __future__ import annotations

from argparse import Namespace

from ..api.formulas import fit_formula
from ..hints import Any
from ..model.model import Model
from ..model.options import ROBUST
from ..tables.complete import Names
from ..tables.table import Table
from .arguments import option, share, whole
from .reading import READING, table_of

FORMULA = option("FORMULA", 'such as "log(sales) ~ log(price) + weekday"')
WEIGHTS = option("--weights", "a column or an expression for 1/variance", metavar="COL")
TOLERANCE = share("--tolerance", "the data's relative rounding noise", 0, metavar="T")
LEVEL = share("--level", "of the intervals (default 0.95)", 1e-300, default=0.95, metavar="L")
ROWS = (
    option("--where", "use only the rows that meet this condition", metavar="CONDITION"),
    option("--drop", "leave out these lines, as in 7,12", metavar="LINES"),
)
FITTING = (
    WEIGHTS,
    *ROWS,
    option("--robust", "robust standard errors", choices=ROBUST, type=str.upper),
    whole("--lags", "for --robust HAC", 0),
    option("--cluster", "errors clustered by a column, or two", metavar="COL", action="append"),
    TOLERANCE,
    *READING,
)


def model_of(arguments: Namespace, table: Table | None = None, formula: str | None = None) -> Model:
    data = table_of(arguments) if table is None else table
    formula = arguments.formula if formula is None else formula
    return fit_formula(formula, data, **fitting_options(arguments))


def fitting_options(arguments: Namespace) -> dict[str, Any]:
    names = ("weights", "method", "robust", "lags", "cluster", "tolerance", "progress", "where")
    options = {name: value for name, value in vars(arguments).items() if name in names}
    if getattr(arguments, "drop", None) is not None:
        options["drop"] = arguments.drop.split(",")
    if options.get("cluster"):
        options["cluster"] = Names(dict.fromkeys(options["cluster"]))
    if options.get("robust") and options.get("cluster"):
        arguments.refuse("give --robust or --cluster, not both")
    if options.get("lags") is not None and options.get("robust") != "HAC":
        arguments.refuse("--lags goes with --robust HAC")
    return options
