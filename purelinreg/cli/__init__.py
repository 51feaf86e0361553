"""The command line. Exit status is 0, 1 for bad data or a bad formula, or 2 for bad usage."""

from __future__ import annotations

import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from ..errors import PurelinregError
from ..render.text import printable
from .arguments import parse_arguments
from .output import require_other_file, silence, tell
from .progress import Progress


def main(argv: Sequence[str] | None = None) -> int:
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115  (None if it is closed)
    if sys.stdout is None:
        return _fail("standard output is closed")
    try:
        arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
        _prepare_output(arguments)
        with Progress() as arguments.progress:
            output = arguments.run(arguments)
            for text in [output + "\n"] if isinstance(output, str) else output:
                arguments.progress.write(text)
        sys.stdout.flush()
    except PurelinregError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("out of memory; `fit --stream` needs very little")
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        silence(sys.stdout)
        return 0 if isinstance(error, BrokenPipeError) else _fail(str(error))
    return 0


def _prepare_output(arguments: Namespace) -> None:
    """Text for people is in the terminal's encoding, and every file format is UTF-8."""
    require_other_file(arguments, None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        is_text = getattr(arguments, "format", "") == "text" and not vars(arguments).get("csv")
        encoding = sys.stdout.encoding if is_text else "utf-8"
        if isinstance(sys.stdout.buffer, io.RawIOBase):  # without a buffer, a short write is lost
            sys.stdout = open(sys.stdout.fileno(), "w", closefd=False)  # noqa: SIM115
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


def _fail(message: str) -> int:
    tell("purelinreg: error: " + "\n".join(map(printable, message.split("\n"))) + "\n")
    return 1
