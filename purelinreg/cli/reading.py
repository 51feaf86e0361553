"""The file that a command reads."""

from argparse import Namespace

from ..hints import Any
from ..tables.dialect import OPTIONS
from ..tables.reader import read_csv
from ..tables.table import Table
from .arguments import option, whole

FILE = option("FILE", "a table with a header: CSV or the like, .gz, or - for standard input")
READING = (
    option("--separator", "of cells: a character, tab or space", metavar="S"),
    option("--decimal", "the mark", choices=("point", "comma", ".", ","), metavar="point|comma"),
    option("--date-order", "which comes first in 01/02/2024", choices=("day", "month")),
    option("--missing", "markers in place of NA, NaN, ...", action="append", metavar="A,B"),
    whole("--skip", "lines above the header", 0),
    option("--encoding", "such as cp932, cp1252 or utf-16 (default utf-8)", default="utf-8"),
)


def reading_options(arguments: Namespace) -> dict[str, Any]:
    missing = arguments.missing and [m for markers in arguments.missing for m in markers.split(",")]
    return {name: getattr(arguments, name) for name in OPTIONS} | {"missing": missing}


def table_of(arguments: Namespace) -> Table:
    return read_csv(arguments.file, **reading_options(arguments))
