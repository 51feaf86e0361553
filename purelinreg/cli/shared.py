"""What the commands have in common: reading the file, fitting, and the forms of output."""

from __future__ import annotations

import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..api.formulas import fit_formula
from ..errors import DataError
from ..hints import Any
from ..model.model import Model
from ..render.document import Document
from ..tables.dialect import OPTIONS
from ..tables.reader import read_csv
from ..tables.table import Table


def reading_options(arguments: Namespace) -> dict[str, Any]:
    missing = arguments.missing and [m for markers in arguments.missing for m in markers.split(",")]
    return {name: getattr(arguments, name) for name in OPTIONS} | {"missing": missing}


def table_of(arguments: Namespace) -> Table:
    return read_csv(arguments.file, **reading_options(arguments))


def model_of(arguments: Namespace, table: Table | None = None, formula: str | None = None) -> Model:
    names = ("weights", "method", "robust", "lags", "cluster", "tolerance", "progress")
    options = {name: value for name, value in vars(arguments).items() if name in names}
    if options.get("robust") and options.get("cluster"):
        arguments.refuse("give --robust or --cluster, not both")
    if options.get("lags") is not None and options.get("robust") != "HAC":
        arguments.refuse("--lags goes with --robust HAC")
    data = table_of(arguments) if table is None else table
    return fit_formula(arguments.formula if formula is None else formula, data, **options)


def require_other_file(arguments: Namespace, path: str) -> None:
    if all(map(os.path.exists, (path, arguments.file))) and os.path.samefile(path, arguments.file):
        raise DataError(f"{path} is the data file; write to another name")


def printed(
    arguments: Namespace, document: Callable[[], Document], values: Callable[[], Any]
) -> str:
    """As JSON, or in the chosen format. Only the one that is asked for is computed."""
    if getattr(arguments, "json", False):
        import json

        return json.dumps(values(), indent=2, allow_nan=False)
    page = document()
    return str(page if arguments.format == "text" else getattr(page, arguments.format)())


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[float]]) -> Iterator[str]:
    """Undefined numbers are empty cells. A heading can't become a spreadsheet formula."""
    import csv

    def inert(text: str) -> str:
        return "'" + text if text.lstrip()[:1] in "=+-@＝＋－＠" or text[0] in "\t\r\n" else text

    buffer = io.StringIO()
    # Quoted, since a spreadsheet that splits at semicolons would find a new cell inside a name.
    is_plain = not any(mark in name for name in header for mark in ";\t\r")
    quoting: Any = csv.QUOTE_MINIMAL if is_plain else csv.QUOTE_ALL
    csv.writer(buffer, lineterminator="\n", quoting=quoting).writerow(map(inert, header))
    yield buffer.getvalue()
    for row in rows:
        yield ",".join([repr(value) if value == value else "" for value in row]) + "\n"


def warn(notes: Iterable[str]) -> None:
    """Notes go to standard error when standard output is CSV."""
    from ..render.text import printable

    for note in notes:
        print("note: " + printable(note), file=sys.stderr)
