"""Files cut into parts for an executor, and the parts' results in the files' order."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future

from ..errors import PurelinregError
from ..hints import Any
from ..tables.reader import open_table, source_name
from ..tables.rows import Layout, UnclosedQuoteError

Span = tuple[int, int, int]  # the first byte, the byte after the last or -1, and the first line

PART_BYTES = 1 << 21
MAX_PENDING = 256
# Where a byte 10 is always a line feed, so that a file can be cut there without decoding it.
_SPLITTABLE = ("utf-8", "ascii", "cp9", "cp12", "iso8859", "shift_jis", "euc", "gb", "big5")


def run_on(executor: Executor, job: Any, paths: list[Any], merge: Callable[..., None]) -> None:
    """Calls `merge(result, source, is_last)` for each part."""
    pending: deque[tuple[Future[Any], Any, tuple[Layout, Span] | None, bool]] = deque()
    done_with = None

    def collect() -> None:
        nonlocal done_with
        future, path, piece, is_last = pending.popleft()
        if done_with is not None:  # the rest of this file has been read another way
            future.cancel()
            done_with = None if is_last else done_with
            return
        try:
            part = _result(future, path)
        except UnclosedQuoteError:
            if not piece or is_last:
                raise
            # The cut fell inside a quoted cell. This part began on a row, so go on from there.
            layout, (start, _, line) = piece
            part = _result(executor.submit(job, path, (layout, (start, -1, line))), path)
            done_with, is_last = path, True
        merge(part, source_name(path), is_last)

    try:
        for path in paths:
            for piece, is_last in _pieces(job, path):
                pending.append((executor.submit(job, path, piece), path, piece, is_last))
                while pending and (len(pending) > MAX_PENDING or pending[0][0].done()):
                    collect()
        while pending:
            collect()
    except RuntimeError as error:  # what an executor that has broken raises on `submit`
        raise PurelinregError(f"a worker was lost, so there is no result: {error}") from error
    finally:
        for waiting in pending:  # PyPy miscompiles starred unpacking in a `finally`
            waiting[0].cancel()


def _result(future: Future[Any], path: Any) -> Any:
    try:
        return future.result()
    except PurelinregError:
        raise
    except Exception as error:
        problem = f"a worker was lost while it read {source_name(path)}, so there is no result"
        raise PurelinregError(f"{problem}: {error!r}") from error


def _pieces(job: Any, path: Any) -> Iterator[tuple[tuple[Layout, Span] | None, bool]]:
    """Each part of a file, and whether it is the last. None is the whole file."""
    is_compressed = str(path).lower().endswith(".gz")
    is_plain = job.dialect.encoding.startswith(_SPLITTABLE) and not is_compressed
    if not is_plain or os.path.getsize(path) <= PART_BYTES:
        yield None, True
        return
    with open_table(path, job.dialect) as (table, layout):
        job.check(layout, table)
    for span in _spans(path):
        yield (layout, span), span[1] < 0


def _spans(path: Any) -> Iterator[Span]:
    start, line = 0, 1
    with open(path, "rb") as file:
        while len(chunk := file.read(PART_BYTES)) == PART_BYTES:
            # A carriage return at the very end may be the first half of a line end.
            size = max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1
            if not size:
                break
            yield start, start + size, line
            start = file.seek(start + size)
            line += chunk.count(b"\n", 0, size)
            if b"\r" in chunk:
                line += chunk.count(b"\r", 0, size) - chunk.count(b"\r\n", 0, size)
    yield start, -1, line
