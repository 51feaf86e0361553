"""Files fitted in parts, each in one pass and constant memory, here or by any executor.

The first rows of the first file fix how the columns are read. Each part is then summed on its own,
and since the sums are exact, merging them gives the very bits of a fit in one piece.
"""

from __future__ import annotations

import copy
import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack
from itertools import islice

from ..checks import items, require
from ..engine.census import Census
from ..engine.sums import Sums
from ..errors import DataError, PurelinregError
from ..formula.cells import LevelsError
from ..formula.learner import Learner
from ..hints import Any
from ..model.fitted import Fitted
from ..model.fitting import require_rows
from ..model.inputs.intake import Intake
from ..model.model import Model
from ..model.options import Options
from ..render.notes import kind_of, prefixed
from ..tables.dialect import END, OPTIONS, Dialect
from ..tables.pieces import Piece, RowNames
from ..tables.reader import (
    file_state,
    named_table,
    open_lines,
    open_table,
    require_unchanged,
    source_name,
)
from ..tables.rows import Layout, cut_pieces
from ..tables.table import Table
from ..tables.totals import Totals
from .dispatch import Span, run_on
from .hindsight import confirm, merge_readings, shows_comma

MAX_HEAD = 1 << 24  # characters that are read ahead for a column's first value
CHEAP_LEVELS = 200  # these take a second to eliminate


def fit_files(
    formula: str,
    paths: Any,
    executor: Executor | None = None,
    weights: str | None = None,
    tolerance: float | None = None,
    progress: Callable[[int], None] | None = None,
    where: str | None = None,
    drop: Any = None,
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
    paths = [paths] if is_one else items(paths, "paths", "a path or a list of them")
    if not paths:
        raise DataError("there are no files to fit")
    if weights is not None and not isinstance(weights, str):
        raise PurelinregError("when files are streamed, weights must name a column")
    require(drop is None or len(paths) == 1, "drop", "None for several files", drop)
    require(executor is None or hasattr(executor, "submit"), "executor", "an Executor", executor)
    require(progress is None or callable(progress), "progress", "a function", progress)
    is_open = len(paths) == 1 or not dialect.lines or dialect.lines[-1].stop == END
    require(is_open, "lines that serve several files", 'open, as "4-" is', reading.get("lines"))

    states = [
        file_state(p) if isinstance(p, (str, os.PathLike)) and p != "-" else None for p in paths
    ]
    are_files = all(states)

    def read(with_census: bool, largest: str = "") -> Fitted:
        rest = deque(paths)
        with ExitStack() as files:
            first, layout = files.enter_context(open_table(rest.popleft(), dialect))
            while rest and not first.head:  # a header alone shows nothing
                files.close()
                first, layout = files.enter_context(open_table(rest.popleft(), dialect))
            learner = _learner(formula, first, weights, where, drop, largest)
            job, whole = _Job(learner, dialect, layout.separator, with_census), _Part(learner)
            merged = _Merger(whole, len(paths) > 1, progress)
            if executor and are_files:
                run_on(executor, job, paths[-1 - len(rest) :], merged.add)
            else:
                merged.add(job.summed(first, merged.report), first.source, is_last=True)
                for path in rest:
                    merged.add(job(path, None, merged.report), source_name(path), is_last=True)
        confirm(learner.readings, first, whole.shows_comma)
        first.note_codes(learner.readings)
        require_rows(whole.sums, whole.intake)
        design = learner.finish(first, whole.intake, whole.sums)
        census = whole.census if with_census else None
        fitted = Fitted(whole.sums, design, options, whole.intake, None, census)
        fitted.ranges = learner.ranges
        return fitted

    try:
        # A census adds a quarter to the time and is seldom needed, so files are read again for it.
        fitted, largest = _with_largest(read) if are_files else (read(True), "")
        if are_files and fitted.fit.total is not None and fitted.problem.noise.was_asked:
            fitted = read(True, largest)
    except LevelsError as error:
        if are_files or not error.rival:
            raise
        raise DataError(
            f"{error}, by the first rows. If they mislead, give a file, not a pipe"
        ) from None
    finally:  # a change would also be the cause of any other error
        for path, state in zip(paths, states):
            require_unchanged(path, state)
    return Model(fitted)


def _with_largest(read: Callable[[bool, str], Fitted]) -> tuple[Fitted, str]:
    """The first rows may mislead about which absorbed category is largest: then we start again."""
    try:
        fitted = read(False, "")
        sizes, groups = fitted.design.absorbed, fitted.sums.groups
        largest = max(sizes, key=sizes.__getitem__, default="")
        if not groups or sizes[largest] <= max(len(groups.weights), CHEAP_LEVELS):
            return fitted, ""
    except LevelsError as error:
        if not (largest := error.rival):
            raise
    return read(False, largest), largest


def _learner(formula: str, table: Table, weights: str | None, *rows: Any) -> Learner:
    """Empty cells and zeros do not show how to read a column, so we read on past them."""
    while True:
        learner, count = Learner(formula, table, weights, None, *rows), len(table.head)
        learner.refuse_two_passes("in a stream")
        is_blank = any(reading.is_blank for reading in learner.readings.values())
        if is_blank and sum(len(piece.text()) for piece in table.head) < MAX_HEAD // 2:
            table.head += islice(table.tail, count)
        if len(table.head) == count:
            return learner


class _Part:
    """The sums of some rows. Its learner numbers the levels in the order that it met them."""

    def __init__(self, learner: Learner) -> None:
        self.learner, self.sums, self.census = learner, Sums(), Census()
        self.intake, self.totals = Intake("line", is_stream=True), Totals()
        self.row_names: dict[int, str] = {}  # only of those that the intake lists
        self.shows_comma = False  # as a decimal mark, in any column

    def watch(self, table: Table, piece: Piece) -> None:
        """Keep what may be needed of a piece that has been summed."""
        self.shows_comma = self.shows_comma or shows_comma(
            piece, len(table.names), self.learner.readings
        )
        if table.row_names is not None:
            listed = {label for _, labels in self.intake.reasons.values() for label in labels}
            names = RowNames([piece])
            self.row_names |= {n: names[n] for n in listed if n >= piece.labels[0]}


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
            table = named_table(layout, self.dialect, source_name(path))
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
            if {marks[0], marks[1] or "."} == {".", ","} and reading.kind == "number":
                raise DataError(
                    f"{source}, column {name}: the decimal mark is {marks[0]!r}, but the first file"
                    f" was read with {marks[1] or '.'!r}. If both use it, give --decimal {marks[0]}"
                )
        if layout.separator[0] != self._separator[0]:
            raise DataError(
                f"{source}: cells are separated by {layout.separator!r}, but in the first file by"
                f" {self._separator!r}"
            )

    def summed(self, table: Table, report: Callable[[int], None] | None = None) -> _Part:
        part = _Part(copy.deepcopy(self._learner))
        table.watch = part.watch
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
        merge_readings(whole.learner.readings, part.learner.readings)
        whole.shows_comma |= part.shows_comma
        if part.row_names and not self._names_files:
            whole.intake.noun = "row"
        for reason, (count, labels) in part.intake.reasons.items():
            names = [part.row_names.get(label, label) for label in labels]
            places = [f"{label} of {source}" for label in labels] if self._names_files else names
            whole.intake.leave_out(reason, places, count)
        # Every part of a file may have the same kind of note.
        notes = [note for note in part.intake.notes if (source, kind_of(note)) not in self._noted]
        self._noted.update((source, kind_of(note)) for note in notes)
        whole.intake.notes += [prefixed(source, n) if self._names_files else n for n in notes]
        whole.totals.merge(part.totals)
        if is_last:
            whole.totals.check(lambda line: f"{source}, line {line}")
            whole.intake.notes += whole.totals.notes
            whole.totals = Totals()
        self.report()
