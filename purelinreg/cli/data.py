"""The commands that look at the data itself."""

from argparse import Namespace

import purelinreg

from ..model.named_matrix import NamedMatrix
from .arguments import command, option, whole
from .fitting import WEIGHTS
from .output import PRINTING, printed, warn
from .reading import FILE, READING, table_of

COLUMNS = option("--columns", "only these", nargs="+", action="extend", metavar="COL")
DDOF = whole("--ddof", "divide by n - ddof (default 1)", 0, default=1)
COLOUR = option("--colour", "colour the points by this column", metavar="COL")
LOG = option("--log", "logarithmic axes", choices=("x", "y", "xy"), default="")


@command(FILE, WEIGHTS, *PRINTING, *READING)
def run_describe(arguments: Namespace) -> str:
    """Summarise each column."""
    result = purelinreg.describe(table_of(arguments), arguments.weights)
    return printed(arguments, result.document, result.to_dict)


@command(FILE, COLUMNS, WEIGHTS, *PRINTING, *READING)
def run_correlation(arguments: Namespace) -> str:
    """Correlations of the numeric columns."""
    table = table_of(arguments)
    return _matrix(arguments, purelinreg.correlation(table, arguments.columns, arguments.weights))


@command(FILE, COLUMNS, DDOF, WEIGHTS, *PRINTING, *READING)
def run_covariance(arguments: Namespace) -> str:
    """Covariances of the numeric columns."""
    table = table_of(arguments)
    matrix = purelinreg.covariance(table, arguments.ddof, arguments.columns, arguments.weights)
    return _matrix(arguments, matrix)


@command(FILE, option("X"), option("Y"), COLOUR, LOG, *READING)
def run_scatter(arguments: Namespace) -> str:
    """Plot two columns as SVG."""
    table, x, y = table_of(arguments), arguments.x, arguments.y
    picture = purelinreg.plot_scatter(table, x, y, arguments.colour, arguments.log)
    warn(picture.notes)
    return str(picture)


def _matrix(arguments: Namespace, matrix: NamedMatrix) -> str:
    values = {arguments.command: matrix.to_dict(), "notes": matrix.notes}
    return printed(arguments, matrix.document, lambda: values)
