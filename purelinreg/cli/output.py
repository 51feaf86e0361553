"""The forms of a command's output."""

from __future__ import annotations

import os
import re
import stat
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..errors import DataError
from ..hints import TYPE_CHECKING, Any
from ..render.text import printable
from .arguments import option, switch

if TYPE_CHECKING:
    from ..render.document import Document

FORMATS = ("text", "markdown", "latex", "html")
FORMAT = option("--format", "how to print tables", choices=FORMATS, default="text")
PRINTING = switch("--json", "print JSON"), FORMAT
CSV = switch("--csv", "print CSV, with a line for each row")
PLOT = option("--plot", "write a picture", metavar="F.svg")


def require_other_file(arguments: Namespace, path: str | None) -> None:
    """A path to write, or with None standard output, must not be a file that is read."""
    written = _regular_file(sys.stdout if path is None else path)
    for argument in ("file", "model", "matrix", "rhs"):
        read, what = getattr(arguments, argument, None), "model" if argument == "model" else "data"
        if written and written == _regular_file(sys.stdin if read == "-" else read):
            name = path or "standard output"
            raise DataError(f"{name} is the {what} file; write to another name")
    if written and path is not None and written == _regular_file(sys.stdout):
        raise DataError(f"{path} is also standard output; write to another name")


def _regular_file(file: Any) -> tuple[int, int] | None:
    """What identifies the file of a path or stream, by whatever name or link it is reached."""
    try:
        status = os.stat(file if isinstance(file, str) else file.fileno())
    except (OSError, ValueError, AttributeError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def printed(
    arguments: Namespace, document: Callable[[], Document], values: Callable[[], Any]
) -> str:
    """As JSON, or in the chosen format. Only the one that is asked for is computed."""
    if getattr(arguments, "json", False):
        import json

        return json.dumps(values(), indent=2, allow_nan=False)
    page = document()
    return str(page if arguments.format == "text" else getattr(page, arguments.format)())


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """Undefined numbers are empty cells."""
    yield ",".join(map(_csv_text, header)) + "\n"
    for row in rows:
        cells = [_csv_text(v) if isinstance(v, str) else repr(v) if v == v else "" for v in row]
        yield ",".join(cells) + "\n"


def _csv_text(text: str) -> str:
    """A name can't become a spreadsheet's formula, even where cells are split at semicolons."""
    text = re.sub(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])", r"\1'", printable(text))
    return '"' + text.replace('"', '""') + '"' if re.search('[",;]', text) else text


def warn(notes: Iterable[str]) -> None:
    """Notes go to standard error when standard output is CSV."""
    for note in notes:
        tell(f"note: {printable(note)}\n")


def tell(text: str) -> None:
    """Write to standard error. If that is broken, the work goes on."""
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:
        silence(sys.stderr)


def silence(stream: Any) -> None:
    """Python flushes a broken stream again at exit, which must not fail a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
