"""What a formula learns from a table as it reads it, which ends in a design that is frozen."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from ..arithmetic.rounding import rounded_ratio
from ..arithmetic.scalars import FRACTION
from ..engine.block import CONSTANT, RESPONSE, Block
from ..errors import DataError, FormulaError, UnknownNameError
from ..hints import Any
from ..model.design import Ranges, widen
from ..model.inputs.intake import Intake
from ..render.notes import note
from ..tables.complete import complete_chunks, named, naming_rows
from ..tables.pieces import Chunk
from ..tables.readings import TextReading
from ..tables.table import Table
from . import coding
from .cells import Cells
from .design import FormulaDesign
from .encoder import Encoder, names_in
from .expressions import Evaluator, learn_centre
from .terms import Formula

FORMAT = ("decimal", "unit", "order", "style")
MAX_ONE_ROW_LEVELS = 50


class Learner:
    """`weights` and `cluster` are columns' names, or one value for each row."""

    def __init__(self, text: str, table: Table, weights: Any = None, cluster: Any = None) -> None:
        self._weights, self._cluster = weights, cluster
        extras = [*named(weights), *named(cluster)]
        formula = _parsed(text, table, [*map(table.resolve, extras), *table.unnamed])
        numbers = [part for f in formula.factors if not f.is_category for part in f.parts]
        as_levels = {f.variable for f in formula.factors if f.is_category} | {*named(cluster)}
        as_levels -= set(names_in([*numbers, formula.response, *formula.offsets]))
        names = [*formula.response.names(), *formula.variables, *extras]
        self.readings = table.settle(names, as_levels)
        self.encoder = Encoder(formula, {n: self.readings[n].kind for n in formula.variables})
        self.cells, self.ranges = Cells(self.encoder), Ranges()
        self._shifts: dict[str, float] = {}

    def blocks(self, table: Table, intake: Intake) -> Iterator[Block]:
        encoder = self.encoder
        numbers = [*encoder.formula.response.names(), *encoder.numeric_variables]
        chunks: Iterable[Chunk] = complete_chunks(
            table, self.readings, numbers, encoder.categories, intake, self._weights, self._cluster
        )
        if encoder.learned_nodes():
            chunks = list(chunks)
            self._learn_means(table, chunks)
        for chunk in chunks:
            for name in encoder.numeric_variables:
                widen(self.ranges, name, chunk.numbers[name].ends())
            with naming_rows(table, chunk):
                block = encoder.block(chunk, self.cells.slot_of, with_response=True)
            self.cells.require_room()
            yield block

    def merge(self, other: Learner) -> list[int]:
        """Take in what was learned from other rows. Returns our slot for each of the other's."""
        slots = [CONSTANT, RESPONSE, *map(self.cells.slot_of, other.cells)]
        self.cells.require_room()
        for name, ends in other.ranges.items():
            widen(self.ranges, name, ends)
        return slots

    def finish(self, table: Table, intake: Intake, count: int) -> FormulaDesign:
        """Also notes what was decided on the user's behalf."""
        formula, level_lists = self.encoder.formula, {}
        for name, levels in self.cells.levels().items():
            if len(levels) == count > MAX_ONE_ROW_LEVELS:
                raise DataError(
                    f"{name} is different in each of the {count:,} rows: it identifies them, and as"
                    f" a category it would take a column for each (limit: {MAX_ONE_ROW_LEVELS})."
                    " Leave it out of the formula"
                )
            level_lists[name] = coding.ordered(levels, self.readings[name].declared_order)
        formats = {
            name: {key: getattr(self.readings[name], key) for key in FORMAT}
            for name in self.encoder.numeric_variables
            if isinstance(self.readings[name], TextReading)
        }
        design = FormulaDesign(self.encoder, self.cells, level_lists, self._shifts, formats)
        intake.notes += formula.notes
        intake.notes += [text for reading in self.readings.values() for text in reading.notes]
        for name, reading in table.settle(table.unnamed if formula.uses_dot else ()).items():
            if not reading.is_empty:
                intake.notes.append(note("unnamed", f'"." leaves out {name}, which has no header.'))
        declared = {
            factor.variable for factor in formula.factors if factor.label != factor.variable
        }
        for name, in_order in level_lists.items():
            intake.notes += self.readings[name].level_notes(name, in_order, name in declared)
        return design

    def _learn_means(self, table: Table, chunks: list[Chunk]) -> None:
        for node in self.encoder.learned_nodes() if chunks else ():
            columns, key = [], node.label(quote=True)
            for chunk in chunks:
                with naming_rows(table, chunk):
                    columns.append(Evaluator(chunk, self.encoder.means)(node.children[0]))
            top, bottom, deviation = self.encoder.means[key] = learn_centre(columns)
            shift = rounded_ratio(top, bottom) / (deviation if node.text == "scale" else 1)
            if math.isfinite(shift) and min(column.precision for column in columns) < FRACTION:
                self._shifts[key] = shift


def _parsed(text: str, table: Table, not_in_dot: list[str]) -> Formula:
    try:
        return Formula(text, table.names, not_in_dot)
    except FormulaError as error:
        if table.notes and isinstance(error.__cause__, UnknownNameError):
            advice = f"{table.notes[0]} If that is wrong, give --skip."
            raise FormulaError(f"{error}\n{advice}") from None
        raise
