"""Files fitted in parts, each in one pass and constant memory, here or by any executor.

The first rows of the first file fix how the columns are read. Each part is then summed on its own,
and since the sums are exact, merging them gives the very bits of a fit in one piece.
"""

from __future__ import annotations

import copy
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future

from ..engine.census import Census
from ..engine.sums import Sums
from ..errors import DataError, PurelinregError
from ..formula.learner import Learner
from ..hints import Any
from ..model.fitted import Fitted
from ..model.fitting import require_rows
from ..model.inputs.intake import Intake
from ..model.model import Model
from ..model.options import Options
from ..render.notes import kind_of, prefixed
from ..tables.dialect import OPTIONS, Dialect
from ..tables.layout import Layout
from ..tables.reader import (
    UnclosedQuoteError,
    cut_pieces,
    named_table,
    open_lines,
    open_table,
    source_name,
)
from ..tables.table import Table
from ..tables.totals import Totals

Span = tuple[int, int, int]  # the first byte, the byte after the last, and the first line

PART_BYTES = 1 << 21
MAX_PENDING = 256
# Where a byte 10 is always a line feed, so that a file can be cut there without decoding it.
_SPLITTABLE = ("utf-8", "ascii", "cp9", "cp12", "iso8859", "shift_jis", "euc", "gb", "big5")


def fit_files(
    formula: str,
    paths: Any,
    executor: Executor | None = None,
    weights: str | None = None,
    tolerance: float | None = None,
    progress: Callable[[int], None] | None = None,
    **reading: Any,
) -> Model:
    """One model from the rows of one or more files, which need not fit in memory.

    `executor` is any `concurrent.futures.Executor`; its workers must be able to open the paths.
    `reading` takes the options of `read_csv`. The model has no residuals.
    """
    for name in reading.keys() - {*OPTIONS}:
        raise PurelinregError(f"fit_files has no option {name!r}: it keeps only sums, and no rows")
    options = Options(tolerance=tolerance, weighted=weights is not None)
    dialect = Dialect(**reading)
    is_one = isinstance(paths, (str, os.PathLike)) or hasattr(paths, "read")
    paths = [paths] if is_one else list(paths)
    if not paths:
        raise DataError("there are no files to fit")
    if weights is not None and not isinstance(weights, str):
        raise PurelinregError("when files are streamed, weights must name a column")

    are_files = all(isinstance(p, (str, os.PathLike)) and os.path.isfile(p) for p in paths)

    def read(with_census: bool) -> Fitted:
        with open_table(paths[0], dialect) as (first, layout):
            learner = Learner(formula, first, weights)
            learner.refuse_two_passes("in a stream")
            job, whole = _Job(learner, dialect, layout.separator, with_census), _Part(learner)
            merged = _Merger(whole, len(paths) > 1, progress)
            if executor and are_files:
                _run_on(executor, job, paths, merged)
            else:
                merged.add(job.summed(first, merged.report), first.source, is_last=True)
                for path in paths[1:]:
                    merged.add(job(path, None, merged.report), source_name(path), is_last=True)
        require_rows(whole.sums, whole.intake)
        design = learner.finish(first, whole.intake, whole.sums)
        census = whole.census if with_census else None
        fitted = Fitted(whole.sums, design, options, whole.intake, None, census)
        fitted.ranges = learner.ranges
        return fitted

    # A census adds a quarter to the time and is seldom needed, so files are read again for it.
    fitted = read(with_census=not are_files)
    if are_files and fitted.fit.total is not None and fitted.problem.noise.was_asked:
        fitted = read(with_census=True)
    return Model(fitted)


class _Part:
    """The sums of some rows. Its learner numbers the levels in the order that it met them."""

    def __init__(self, learner: Learner) -> None:
        self.learner, self.sums, self.census = learner, Sums(), Census()
        self.intake, self.totals = Intake("line", is_stream=True), Totals()


class _Job:
    """All that a worker needs to sum any part."""

    def __init__(self, learner: Learner, dialect: Dialect, separator: str, with_census: bool):
        self._learner, self.dialect = copy.deepcopy(learner), dialect
        self._separator, self._with_census = separator, with_census

    def __call__(
        self,
        path: Any,
        piece: tuple[Layout, Span] | None,
        report: Callable[[int], None] | None = None,
    ) -> _Part:
        if piece is None:
            with open_table(path, self.dialect) as (table, layout):
                self.check(layout, table)
                return self.summed(table, report)
        layout, (start, stop, line) = piece
        with open_lines(path, self.dialect.encoding, (start, stop)) as lines:
            table = named_table(layout, [], self.dialect, source_name(path))
            for _ in range(line, layout.last_line + 1):
                line += next(lines, None) is not None
            table.tail = cut_pieces(lines, layout, line, table.source)
            return self.summed(table)

    def check(self, layout: Layout, table: Table) -> None:
        """Is this file written like the first?"""
        source = table.source
        try:
            own = table.settle(self._learner.readings, self._learner.encoder.categories)
        except PurelinregError as error:
            raise DataError(f"{source}: {error}") from None
        for name, reading in self._learner.readings.items():
            marks = [getattr(each, "decimal", None) for each in (own[name], reading)]
            if marks[0] and marks[0] != (marks[1] or ".") and reading.kind == "number":
                raise DataError(
                    f"{source}, column {name}: the decimal mark is {marks[0]!r}, but the first file"
                    f" was read with {marks[1] or '.'!r}. If both use it, give --decimal"
                )
        if layout.separator[0] != self._separator[0]:
            raise DataError(
                f"{source}, line {layout.first_line}: cells are separated by {layout.separator!r}, "
                f"but in the first file by {self._separator!r}"
            )

    def summed(self, table: Table, report: Callable[[int], None] | None = None) -> _Part:
        part = _Part(copy.deepcopy(self._learner))
        for block in part.learner.blocks(table, part.intake):
            part.sums.add(block)
            if self._with_census:
                part.census.add(block)
            if report:
                report(part.sums.count)
        part.totals, part.intake.notes = table.totals, table.notes
        return part


class _Merger:
    """Takes the parts in the files' order."""

    def __init__(
        self, whole: _Part, names_files: bool, progress: Callable[[int], None] | None
    ) -> None:
        self._whole, self._names_files, self._progress = whole, names_files, progress
        self._noted: set[tuple[str, str]] = set()

    def report(self, count: int = 0) -> None:
        if self._progress:
            self._progress(self._whole.sums.count + count)

    def add(self, part: _Part, source: str, is_last: bool) -> None:
        whole = self._whole
        slots = whole.learner.merge(part.learner)
        whole.sums.merge(part.sums, slots[: len(part.sums.products)])
        whole.census.merge(part.census, slots)
        for reason, (count, labels) in part.intake.reasons.items():
            places = [f"{label} of {source}" for label in labels] if self._names_files else labels
            whole.intake.leave_out(reason, places, count)
        for note in part.intake.notes:  # each kind once for a file, though every part may have it
            if (source, kind_of(note)) not in self._noted:
                self._noted.add((source, kind_of(note)))
                whole.intake.notes.append(prefixed(source, note) if self._names_files else note)
        whole.totals.merge(part.totals)
        if is_last:
            whole.totals.check(lambda line: f"{source}, line {line}")
            whole.totals = Totals()
        self.report()


def _run_on(executor: Executor, job: _Job, paths: list[Any], merged: _Merger) -> None:
    pending: deque[tuple[Future[_Part], Any, tuple[Layout, Span] | None, bool]] = deque()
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
        merged.add(part, source_name(path), is_last)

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


def _result(future: Future[_Part], path: Any) -> _Part:
    try:
        return future.result()
    except PurelinregError:
        raise
    except Exception as error:
        problem = f"a worker was lost while it read {source_name(path)}, so there is no result"
        raise PurelinregError(f"{problem}: {error!r}") from error


def _pieces(job: _Job, path: Any) -> Iterable[tuple[tuple[Layout, Span] | None, bool]]:
    """Each part of a file, and whether it is the last. None is the whole file."""
    is_compressed = str(path).lower().endswith(".gz")
    is_plain = job.dialect.encoding.startswith(_SPLITTABLE) and not is_compressed
    size = os.path.getsize(path)
    if not is_plain or size <= PART_BYTES:
        yield None, True
        return
    with open_table(path, job.dialect) as (table, layout):
        job.check(layout, table)
    for span in _spans(path):
        yield (layout, span), span[1] >= size


def _spans(path: Any) -> Iterator[Span]:
    start, line = 0, 1
    with open(path, "rb") as file:
        while chunk := file.read(PART_BYTES) + file.readline():
            yield start, start + len(chunk), line
            start += len(chunk)
            line += chunk.count(b"\n")
            if b"\r" in chunk:
                line += chunk.count(b"\r") - chunk.count(b"\r\n")
