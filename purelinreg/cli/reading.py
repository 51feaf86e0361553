"""The file that a command reads."""

from argparse import Namespace

from ..hints import Any
from ..tables.dialect import DATE_ORDERS, OPTIONS, TIME_ORDERS, split_list
from ..tables.reader import read_csv
from ..tables.table import Table
from .arguments import option, switch, whole

FILE = option("FILE", "a table with a header: CSV or the like, .gz, or - for standard input")
READING = (
    option("--separator", "of cells: a character, tab or space", metavar="S"),
    option("--decimal", "the mark", choices=("point", "comma", ".", ","), metavar="point|comma"),
    option("--date-order", "which comes first in 01/02/2024", choices=DATE_ORDERS),
    option("--time-order", "which comes first in 0:30 (default hour)", choices=TIME_ORDERS),
    option("--missing", "markers in place of NA, NaN, ...", action="append", metavar="A,B"),
    switch("--exact-levels", "keep levels apart that differ only in case or width"),
    option("--names", "of the columns, in place of any header", metavar="A,B"),
    option("--lines", "those that are data, such as 4- or 2-9,12-", metavar="RANGES"),
    whole("--skip", "lines above the header", 0),
    option("--encoding", "such as cp932, cp1252 or utf-16 (default utf-8)", default="utf-8"),
)


def reading_options(arguments: Namespace) -> dict[str, Any]:
    missing = arguments.missing and [
        m for markers in arguments.missing for m in split_list(markers)
    ]
    return {name: getattr(arguments, name) for name in OPTIONS} | {"missing": missing}


def table_of(arguments: Namespace) -> Table:
    table = read_csv(arguments.file, **reading_options(arguments))
    table.spread = _spread
    return table


def _spread(function: Any, items: Any) -> list[Any]:
    from .cores import spread  # which small files need not import

    return spread(function, items)
