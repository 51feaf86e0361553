"""The command line. Exit status is 0, 1 for bad data or a bad formula, or 2 for bad usage."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from ..errors import PurelinregError
from ..render.text import printable
from .arguments import parse_arguments
from .progress import Progress


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a name that the terminal lacks must not be fatal
            stream.reconfigure(errors="backslashreplace")
    try:
        arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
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
        # Python flushes again at exit, which must not fail a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0 if isinstance(error, BrokenPipeError) else _fail(str(error))
    return 0


def _fail(message: str) -> int:
    print("purelinreg: error: " + "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    return 1
