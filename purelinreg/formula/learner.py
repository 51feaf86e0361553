"""What a formula learns from a table as it reads it, which ends in a design that is frozen."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator

from ..arithmetic.rounding import rounded_ratio
from ..arithmetic.scalars import FRACTION
from ..engine.block import CONSTANT, FIRST_PREDICTOR, RESPONSE, Block
from ..engine.sums import Sums
from ..errors import DataError, FormulaError, UnknownNameError
from ..hints import Any
from ..model.design import Ranges, widen
from ..model.inputs.intake import Intake
from ..render.notes import note
from ..render.text import listing
from ..tables.complete import Names, named, naming_rows
from ..tables.pieces import Chunk
from ..tables.readings import TextReading
from ..tables.table import Table
from . import coding
from .cells import MAX_SLOTS, Cells
from .design import FormulaDesign
from .encoder import Encoder
from .expressions import CALENDAR, Evaluator, learn_centre
from .rows import Selection, Uses, formula_chunks, names_of, weights_of
from .syntax import Node
from .terms import Formula

FORMAT = ("decimal", "unit", "order", "style")
MAX_ONE_ROW_LEVELS = 50


class Learner:
    """The options are those of `fit_formula`. `largest` overrules the first rows' evidence."""

    def __init__(
        self,
        text: str,
        table: Table,
        weights: Any = None,
        cluster: Any = None,
        where: str | None = None,
        drop: Any = None,
        largest: str = "",
    ) -> None:
        self.cluster = cluster = _cluster_names(cluster, table)
        extras = [name for name in (*named(weights), *named(cluster)) if _has(table, name)]
        formula = _parsed(text, table, [*map(table.resolve, extras), *table.unnamed])
        self._weights = weights_of(weights, formula, table) if named(weights) else weights
        condition = None if where is None else formula.expression(where, "in where", table.names)
        self.selection = Selection(condition, drop)
        roots = [formula.response, *formula.offsets, *filter(None, [condition])]
        roots += [self._weights] if isinstance(self._weights, Node) else []
        declared = [f for f in [*formula.absorbed, *formula.factors] if f.is_category]
        roots += [p for f in formula.factors if not f.is_category for p in f.parts]
        roots += [f.parts[0] for f in declared if f.parts[0].kind != "name"]
        # A column is read as levels, whatever it looks like, if nothing needs it as numbers.
        uses = Uses(roots, dict.fromkeys(_compared_with_words(roots), "text"))
        as_levels = {*(f.variable for f in declared), *named(cluster), *uses.levels}
        names = [*formula.response.names(), *formula.variables, *names_of(self._weights)]
        names += [*named(cluster), *names_of(condition)]
        self.readings = table.settle(names, as_levels - set(uses.numbers))
        self.shifts = list(uses.shifts.values())
        kinds = {name: self.readings[name].kind for name in formula.variables}
        self.encoder = Encoder(formula, kinds, largest or _largest(formula, table, not where))
        self.cells, self.ranges = Cells(self.encoder), Ranges()
        self._centres: dict[str, float] = {}
        for node in (node for root in roots for node in root.walk()):
            self._check_dates(node)

    def refuse_two_passes(self, where: str) -> None:
        self.encoder.refuse_learning(where)
        for node in self.shifts:
            raise FormulaError(f"{node.label()} needs the rows in one piece, so not {where}")

    def blocks(self, table: Table, intake: Intake) -> Iterator[Block]:
        encoder = self.encoder
        roots, levels = [encoder.formula.response, *encoder.expressions], encoder.level_columns
        chunks: Iterable[Chunk] = formula_chunks(
            table, self.readings, intake, roots, levels, self._weights, self.cluster, self.selection
        )
        if encoder.learned_nodes():
            chunks = list(chunks)
            self._learn_means(table, chunks)
        for chunk in chunks:
            for name in encoder.numeric_variables:
                widen(self.ranges, name, chunk.numbers[name].ends())
            with naming_rows(table, chunk):
                encoder.add_levels(chunk)
                block = encoder.block(chunk, self.cells.slot_of, with_response=True)
            self.cells.require_room()
            yield block

    def merge(self, other: Learner) -> list[int]:
        """Take in what was learned from other rows. Returns our slot for each of the other's."""
        slots = [CONSTANT, RESPONSE, *map(self.cells.slot_of, other.cells)]
        self.cells.require_room()
        self.selection.found |= other.selection.found
        for name, ends in other.ranges.items():
            widen(self.ranges, name, ends)
        return slots

    def finish(self, table: Table, intake: Intake, sums: Sums) -> FormulaDesign:
        """Also notes what was decided on the user's behalf."""
        formula, level_lists = self.encoder.formula, {}
        count, groups = sums.count, sums.groups.weights if sums.groups else ()
        orders = {name: reading.declared_order for name, reading in self.readings.items()}
        if absent := sorted(self.selection.drop - self.selection.found):
            raise DataError(f"cannot drop {listing(absent)}: the data has no such {intake.noun}")
        for name, levels in self.cells.levels().items():
            if len(levels) == count > MAX_ONE_ROW_LEVELS:
                raise DataError(
                    f"{name} is different in each of the {count:,} rows: it identifies them, and as"
                    f" a category it would take a column for each (limit: {MAX_ONE_ROW_LEVELS})."
                    " Leave it out of the formula"
                )
            level_lists[name] = coding.ordered(levels, orders.get(name, ()))
        formats = {
            name: {key: getattr(self.readings[name], key) for key in FORMAT}
            for name in self.encoder.uses.numbers
            if isinstance(self.readings[name], TextReading)
        }
        order = orders.get(self.encoder.largest, ())
        design = FormulaDesign(
            self.encoder, self.cells, level_lists, self._centres, formats, groups, order
        )
        sums.grow(FIRST_PREDICTOR + len(self.cells))
        intake.notes += formula.notes
        intake.notes += [text for reading in self.readings.values() for text in reading.notes]
        for name, reading in table.settle(table.unnamed if formula.uses_dot else ()).items():
            if not reading.is_empty:
                intake.notes.append(note("unnamed", f'"." leaves out {name}, which has no header.'))
        declared = {f.variable for f in formula.factors if f.label != f.variable}
        for name in level_lists:
            if name in self.readings:
                is_declared = name in declared or name in design.absorbed
                intake.notes += self.readings[name].level_notes(
                    name, level_lists[name], is_declared
                )
        intake.notes += self._cautions(intake)
        return design

    def _check_dates(self, node: Node) -> None:
        """A date is a number of days, so 2024-03-01 without quotes would pass for one in 1975."""
        is_part = node.kind == "call" and node.text in CALENDAR
        if is_part and {self.readings[name].kind for name in node.names()} != {"date"}:
            raise FormulaError(f"{node.label()} needs a column of dates")
        if node.kind != "comparison":
            return
        from ..tables.dates import date_parts

        kinds = {self.readings[side.text].kind for side in node.children if side.kind == "name"}
        sides = [
            v
            for s in node.children
            for v in (s.children if s.text == "c" or s.kind == "group" else [s])
        ]
        for value in (side for side in sides if not side.names()):
            parts = date_parts(value.text) if value.kind == "text" else None
            if kinds == {"date"} and (not parts or "first" in parts):
                raise FormulaError(
                    f'{node.label()}: compare dates with a date in quotes, such as "2024-03-01"'
                )
            if kinds == {"number"} and parts and not value.text.isdigit():
                raise FormulaError(f"{node.label()} compares a column of numbers with a date")

    def _cautions(self, intake: Intake) -> Iterator[str]:
        for node in [node for node in self.shifts if "by" not in node.arguments][:1]:
            text = (
                f"{node.label()} takes the rows as one series, in the order given. If they hold"
                f" several, such as firms, write {node.label()[:-1]}, by=firm), or it runs from one"
                " into the next."
            )
            yield note("lag", text)
        for node in self.encoder.parts.values():
            if node.kind == "call" and node.text in ("month", "weekday"):
                text = f"{node.label()} is a number, with one slope. For an effect of each, write"
                yield note("calendar", f"{text} C({node.label()}).")
        if self.selection.where and self.selection.reason not in intake.reasons:
            yield note("where", f"{self.selection.where.label()} holds in every row.")

    def _learn_means(self, table: Table, chunks: list[Chunk]) -> None:
        for node in self.encoder.learned_nodes() if chunks else ():
            columns, key = [], node.label(quote=True)
            for chunk in chunks:
                with naming_rows(table, chunk):
                    columns.append(Evaluator(chunk, self.encoder.means)(node.children[0]))
            top, bottom, deviation = self.encoder.means[key] = learn_centre(columns)
            shift = rounded_ratio(top, bottom) / (deviation if node.text == "scale" else 1)
            if math.isfinite(shift) and min(column.precision for column in columns) < FRACTION:
                self._centres[key] = shift


def _cluster_names(cluster: Any, table: Table) -> Any:
    """A few names in a list are columns, unless they could be the labels of as many rows."""
    if type(cluster) in (list, tuple) and 0 < len(cluster) < 9:
        is_text = all(isinstance(name, str) for name in cluster)
        if is_text and (len(cluster) != len(table) or _has(table, cluster[0])):
            cluster = Names(dict.fromkeys(cluster))
    if len(named(cluster)) > 2:
        raise DataError(f"clusters go by one or two columns, not {len(cluster)}")
    return cluster


def _has(table: Table, name: str) -> bool:
    try:
        return bool(table.resolve(name))
    except UnknownNameError:
        return False


def _compared_with_words(roots: list[Node]) -> list[str]:
    """The columns that a condition compares with text that is no number or date."""
    names = []
    for node in (node for root in roots for node in root.walk() if node.kind == "comparison"):
        if any(n.kind == "text" and not re.match(r"\W?\d", n.text) for n in node.walk()):
            names += [child.text for child in node.children if child.kind == "name"]
    return names


def _largest(formula: Formula, table: Table, uses_all_rows: bool) -> str:
    """The absorbed category that has the most levels, as far as the table has been read."""
    columns = [f.variable for f in formula.absorbed if f.parts[0].kind == "name"]
    if len(columns) < 2:
        return columns[0] if columns else formula.absorbed[0].variable if formula.absorbed else ""
    met: dict[str, set[Any]] = {name: set() for name in columns}
    for piece in table.head:
        cells = piece.columns([table.names.index(table.resolve(name)) for name in columns])
        for levels, own in zip(met.values(), cells):
            levels.update(map(str, own))
        if uses_all_rows and max(map(len, met.values())) > MAX_SLOTS:
            break  # no other choice could be fitted
    return max(met, key=lambda name: len(met[name]))


def _parsed(text: str, table: Table, not_in_dot: list[str]) -> Formula:
    try:
        return Formula(text, table.names, not_in_dot)
    except FormulaError as error:
        if isinstance(error.__cause__, UnknownNameError) and (advice := table.header_advice(text)):
            raise FormulaError(f"{error}\n{advice}") from None
        raise
