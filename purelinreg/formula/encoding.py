"""A table's rows through a design: read, leave out what is unusable, and encode."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..arithmetic.column import BadValueError, bad_value, to_column
from ..engine.block import Block
from ..errors import DataError, FormulaError, ShapeError
from ..hints import Any
from ..model.design import Intake, Range, widen
from ..model.inputs import as_values, leave_out
from ..model.options import MAX_COLUMNS
from ..model.weights import usable_weights
from ..tables.dialect import MISSING
from ..tables.evidence import is_among_codes
from ..tables.numbers import is_number
from ..tables.pieces import Chunk
from ..tables.readings import Reading, TextReading
from ..tables.table import Table
from . import coding
from .design import FormulaDesign
from .expressions import Evaluator

FORMAT = ("decimal", "unit", "order", "style")
WEIGHT, CLUSTER = "\0weight", "\0cluster"  # keys in a chunk that no column can have
MAX_ONE_ROW_LEVELS = 50
COMPACT_ABOVE_ROWS = 100_000


class Plan:
    """How a formula reads a table. `weights` and `cluster` are names, or one value for each row."""

    def __init__(
        self,
        design: FormulaDesign,
        readings: dict[str, Reading],
        weights: Any,
        cluster: Any,
        is_fitting: bool,
    ) -> None:
        self.design, self.readings, self.weights, self.cluster = design, readings, weights, cluster
        self.is_fitting = is_fitting

    @staticmethod
    def for_fitting(formula: str, table: Table, weights: Any = None, cluster: Any = None) -> Plan:
        extras = [name for name in (weights, cluster) if isinstance(name, str)]
        try:
            not_in_dot = [*map(table.resolve, extras), *table.unnamed]
            design = FormulaDesign(formula, table.names, not_in_dot)
        except FormulaError as error:
            if table.notes and "no column" in str(error):
                raise FormulaError(
                    f"{error}\n{table.notes[0]} If that is wrong, give --skip."
                ) from None
            raise
        as_levels = {factor.variable for factor in design.factors if factor.is_category}
        others = [part for f in design.factors if not f.is_category for part in f.parts]
        others += [design.parsed.response, *design.parsed.offsets]
        if isinstance(cluster, str):
            as_levels.add(cluster)
        as_levels -= {name for node in others for name in node.names()}
        names = dict.fromkeys([*design.parsed.response.names(), *design.variables, *extras])
        readings = table.settle(names, as_levels)
        design.assign_kinds({name: readings[name].kind for name in design.variables})
        texts = [
            name for name in design.numeric_variables if isinstance(readings[name], TextReading)
        ]
        design.formats = {
            name: {key: getattr(readings[name], key) for key in FORMAT} for name in texts
        }
        return Plan(design, readings, weights, cluster, is_fitting=True)

    def chunks(self, table: Table, intake: Intake, ranges: dict[str, Range]) -> Iterator[Chunk]:
        """The usable rows."""
        design, start = self.design, 0
        response = design.parsed.response.names() if self.is_fitting else []
        numbers = [*response, *design.numeric_variables, *named(self.weights)]
        levels = [*design.categories, *named(self.cluster)]
        weights = _per_row(self.weights, "weights", table)
        cluster = _per_row(self.cluster, "cluster", table)
        numbers, levels = list(dict.fromkeys(numbers)), list(dict.fromkeys(levels))
        for chunk in table.chunks(self.readings, numbers, levels):
            rows = slice(start, start + len(chunk.labels))
            start = rows.stop
            if not self.is_fitting:
                intake.labels += chunk.labels
            with naming_rows(table, chunk):
                if self.weights is not None:
                    add_weights(chunk, weights[rows] if weights else self.weights)
                if cluster:
                    chunk.levels[CLUSTER], missing = Reading("text").levels(cluster[rows])
                    chunk.gaps.append(("the cluster is missing", missing))
                elif named(self.cluster):
                    chunk.levels[CLUSTER] = chunk.levels[self.cluster]
            chunk.drop(leave_out(chunk.gaps, chunk.labels, intake))
            if chunk.labels:
                for name in design.numeric_variables:
                    widen(ranges, name, chunk.numbers[name].ends())
                yield chunk

    def blocks(self, table: Table, intake: Intake) -> Iterator[Block]:
        design = self.design
        ranges = design.known_ranges if self.is_fitting else intake.ranges
        chunks: Iterable[Chunk] = self.chunks(table, intake, ranges)
        if self.is_fitting and design.learned_nodes():
            chunks = list(chunks)
            for node in design.learned_nodes() if chunks else ():
                columns = []
                for chunk in chunks:
                    with naming_rows(table, chunk):
                        columns.append(Evaluator(chunk, design.means)(node.children[0]))
                design.learn_mean(node, columns)
        for chunk in chunks:
            with naming_rows(table, chunk):
                block = design.block(chunk, with_response=self.is_fitting)
            if self.is_fitting and len(design.cells) > MAX_COLUMNS:
                design.require_few_levels()
            block.weights, block.clusters = chunk.numbers.get(WEIGHT), chunk.levels.get(CLUSTER, ())
            yield block

    def finish(self, table: Table, intake: Intake, count: int) -> None:
        """Fix the design's columns, and note what was decided on the user's behalf."""
        design = self.design
        for name, levels in design.levels_met().items():
            if len(levels) == count > MAX_ONE_ROW_LEVELS:
                raise DataError(
                    f"{name} is different in each of the {count:,} rows: it identifies them, and as"
                    f" a category it would take a column for each (limit: {MAX_ONE_ROW_LEVELS})."
                    " Leave it out of the formula"
                )
        design.finish()
        notes = design.parsed.notes[:]
        notes += [note for reading in self.readings.values() for note in reading.notes]
        if design.parsed.uses_dot:
            notes += [
                f'"." leaves out {name}, which has no header.'
                for name, reading in table.settle(table.unnamed).items()
                if not reading.is_empty
            ]
        declared = {factor.variable for factor in design.factors if factor.label != factor.variable}
        for name, levels_in_order in design.level_lists.items():
            if len(levels_in_order) == 1:
                notes.append(
                    f"{name} has the single level {levels_in_order[0]}, so it can explain nothing."
                )
            elif name not in declared:
                notes.append(
                    f"{name} is not numeric, so it is a category, with {len(levels_in_order)}"
                    " levels."
                )
            notes += self._confirm_levels(name, levels_in_order, name in declared)
            notes += coding.lookalike_notes(name, levels_in_order)
        intake.notes += notes

    def _confirm_levels(self, name: str, levels: list[str], is_declared: bool) -> list[str]:
        """Later rows of a stream may contradict what its first ones suggested."""
        reading = self.readings[name]
        if not isinstance(reading, TextReading):
            return []
        if not is_declared and 2 * sum(map(is_number, levels)) > len(levels):
            raise DataError(
                f"column {name} starts with text but holds mostly numbers. Correct it, or write"
                f" C({name})"
            )
        has_usual_markers = reading.missing >= MISSING - {"NA", "na"}
        for code in {"NA", "na"}.intersection(levels) if has_usual_markers else ():
            if not is_among_codes(code, levels):
                raise DataError(
                    f"in column {name}, {code} is a level or a missing value, but later rows leave"
                    " open which. Give --missing"
                )
            return [
                f"In {name}, {code} stands among other two-letter codes, so it is a level and not a"
                f" missing value (--missing {code} overrides that)."
            ]
        return []


def add_weights(chunk: Chunk, weights: Any) -> None:
    """`weights` names one of the chunk's numeric columns, or has a value for each of its rows."""
    try:
        if isinstance(weights, str):
            column = chunk.numbers[weights]
            missing = dict(chunk.gaps).get(f"{weights} is missing", [])
        else:
            column, missing = to_column(weights)
            chunk.gaps.append(("the weight is missing", missing))
        chunk.numbers[WEIGHT], zeros = usable_weights(column, missing)
    except BadValueError as error:
        where = f"column {weights}" if isinstance(weights, str) else "weights"
        raise bad_value(error.index, f"{where}: {error}") from None
    chunk.gaps.append(("the weight is zero", zeros))


def compacted(blocks: Iterable[Block]) -> Iterator[Block]:
    """After use, blocks of a large table keep small integers in arrays, a fifth of the memory."""
    count = 0
    for block in blocks:
        yield block
        count += len(block.labels)
        columns = [block.response, block.weights, *(column for _, column in block.strips)]
        for column in filter(None, columns) if count > COMPACT_ABOVE_ROWS else ():
            for code in "iq":
                try:
                    column.integers = array(code, column.integers)
                    break
                except OverflowError:
                    pass


def named(option: Any) -> list[str]:
    return [option] if isinstance(option, str) else []


def _per_row(option: Any, name: str, table: Table) -> Any:
    if option is None or isinstance(option, str):
        return None
    values = as_values(option, name)[0]
    if len(values) != len(table):
        raise ShapeError(f"the data has {len(table)} rows but {name} has {len(values)} values")
    return values


@contextmanager
def naming_rows(table: Table, chunk: Chunk) -> Iterator[None]:
    try:
        yield
    except BadValueError as error:
        gap = ", " if str(error).startswith("column ") else ": "
        raise DataError(f"{table.place(chunk.labels[error.index])}{gap}{error}") from None
