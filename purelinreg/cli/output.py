"""The forms of a command's output."""

import csv
import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..errors import DataError
from ..hints import Any
from ..render.document import Document
from ..render.text import printable
from .arguments import option, switch

FORMATS = ("text", "markdown", "latex", "html")
FORMAT = option("--format", "how to print tables", choices=FORMATS, default="text")
PRINTING = switch("--json", "print JSON"), FORMAT
CSV = switch("--csv", "print CSV, with a line for each row")
PLOT = option("--plot", "write a picture", metavar="F.svg")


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
    for note in notes:
        print("note: " + printable(note), file=sys.stderr)
