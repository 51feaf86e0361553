"""A formula, and what it learned from the data: chunks of named columns in, blocks of slots out.

Every combination of levels gets a slot when it is first met, baselines too. Which slots are the
model's columns is decided only at the end, so a level may first appear on a stream's last line.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import reduce

from ..arithmetic.column import Column, added, bad_value, multiplied
from ..arithmetic.rounding import rounded_ratio
from ..engine.block import CONSTANT, FIRST_PREDICTOR, RESPONSE, Block
from ..errors import DataError, FormulaError
from ..hints import Any
from ..model.design import Design, Intake, Range
from ..model.options import MAX_COLUMNS
from ..tables.pieces import Chunk
from . import coding
from .coding import Choice
from .expressions import LEARNED, LOGS, Centres, Evaluator, bare, degree, learn_centre, sources
from .factors import Factor
from .syntax import Node
from .terms import Formula

# A strip's numeric parts and its categories' names; and a slot's strip and levels.
Pattern = tuple[tuple[str, ...], tuple[str, ...]]
Cell = tuple[Pattern, tuple[str, ...]]

MAX_SLOTS = 4 * MAX_COLUMNS


class FormulaDesign(Design):
    def __init__(self, text: str, columns: list[str], not_in_dot: list[str]) -> None:
        super().__init__([], intercept=True)
        self.parsed = parsed = Formula(text, columns, not_in_dot)
        self._columns, self._not_in_dot = columns, not_in_dot
        self.formula, self.response = " ".join(text.split()), parsed.response.label()
        self.intercept = parsed.intercept
        self.response_log = parsed.response.text if _is_log(parsed.response) else ""
        self.factors = list(dict.fromkeys(factor for term in parsed.terms for factor in term))
        used = [*(part for factor in self.factors for part in factor.parts), *parsed.offsets]
        self.variables = _names(used)
        self.kinds: dict[str, str] = {}
        self.formats: dict[str, dict[str, Any]] = {}  # how each numeric variable's text was written
        self.means: Centres = {}
        self.shifts: dict[str, float] = {}  # what centring took from rounded values, by expression
        self.known_ranges: dict[str, Range] = {}
        self.cells: dict[Cell, int] = {}
        self.level_lists: dict[str, list[str]] = {}
        self._terms: list[tuple[str, list[int]]] = []

    def assign_kinds(self, kinds: dict[str, str]) -> None:
        """Now it is known which bare names are categories, and so what the strips are."""
        self.kinds = kinds
        for factor in self.factors:
            factor.is_category |= kinds.get(factor.variable) in ("text", "bool")
        numeric = [
            part for factor in self.factors if not factor.is_category for part in factor.parts
        ]
        self.numeric_variables = _names([*numeric, *self.parsed.offsets])
        self.categories = list(dict.fromkeys(f.variable for f in self.factors if f.is_category))
        self.parts = {part.label(quote=True): part for part in numeric}
        self.patterns: dict[Pattern, None] = {}
        for term in self.parsed.terms:
            options = [[(f, "")] if f.is_category else _parts_of(f) for f in term]
            self._require_room(len(self.patterns) + math.prod(map(len, options)))
            for choices in coding.columns_of(options):
                self.patterns[_cell(choices)[0]] = None
        for pattern in self.patterns:
            if not pattern[1]:
                self.slot_of((pattern, ()))

    def learned_nodes(self) -> list[Node]:
        """Each center() and scale(), inner ones first."""
        roots = [self.parsed.response, *self.parts.values(), *self.parsed.offsets]
        nodes = [node for root in roots for node in reversed(root.walk())]
        learned = [node for node in nodes if node.kind == "call" and node.text in LEARNED]
        return list({node.label(quote=True): node for node in learned}.values())

    def refuse_learning(self, where: str) -> None:
        for node in self.learned_nodes():
            problem = (
                f"{node.text}() needs the mean of all the rows first, so it can't be used {where}"
            )
            raise self.parsed.error(node, problem + ". Exact sums lose nothing without it")

    def learn_mean(self, node: Node, columns: Sequence[Column]) -> None:
        key = node.label(quote=True)
        numerator, denominator, deviation = self.means[key] = learn_centre(columns)
        shift = rounded_ratio(numerator, denominator) / (deviation if node.text == "scale" else 1)
        if math.isfinite(shift) and any(column.rounded for column in columns):
            self.shifts[key] = shift

    def block(self, chunk: Chunk, with_response: bool) -> Block:
        """Raises BadValueError for an undefined value or, once finished, a new level."""
        evaluate = Evaluator(chunk, self.means)
        block = Block(chunk.labels, [])
        block.levels = chunk.levels
        if len(self.numeric_variables) == 1:
            block.only_variable = chunk.numbers[self.numeric_variables[0]]
        values = {key: evaluate(part) for key, part in self.parts.items()}
        for name, known in self.level_lists.items():
            cells, spelling = chunk.levels[name], {}
            for level in dict.fromkeys(cells):
                try:
                    spelling[level] = coding.known_level(name, level, known)
                except ValueError as error:
                    raise bad_value(cells.index(level), error) from None
            chunk.levels[name] = list(map(spelling.__getitem__, cells))
        for pattern in self.patterns:
            keys, categories = pattern
            column = reduce(multiplied, [values[key] for key in keys]) if keys else block.ones()
            if categories:
                rows = list(zip(*(chunk.levels[name] for name in categories)))
                slots = {levels: self.slot_of((pattern, levels)) for levels in dict.fromkeys(rows)}
                block.strips.append((list(map(slots.__getitem__, rows)), column))
            else:
                block.strips.append((self.cells[pattern, ()], column))
        if self.parsed.offsets:
            block.offset = reduce(added, map(evaluate, self.parsed.offsets))
        if with_response:
            response = evaluate(self.parsed.response)
            block.response = added(response, block.offset, -1) if block.offset else response
        return block

    def slot_of(self, cell: Cell) -> int:
        if cell not in self.cells:
            if len(self.cells) >= MAX_SLOTS:
                raise self._too_many(cell[0][1])
            self.cells[cell] = FIRST_PREDICTOR + len(self.cells)
        return self.cells[cell]

    def levels_met(self) -> dict[str, set[str]]:
        met: dict[str, set[str]] = {name: set() for name in self.categories}
        for (_, categories), levels in self.cells:
            for name, level in zip(categories, levels):
                met[name].add(level)
        return met

    def require_few_levels(self) -> None:
        self._require_room(sum(len(met) - 1 for met in self.levels_met().values()))

    def finish(self) -> None:
        """Choose and name the model's columns."""
        self.level_lists = {
            name: coding.sorted_levels(met) for name, met in self.levels_met().items()
        }
        columns = {CONSTANT: "Intercept"} if self.intercept else {}
        self.contrasted = coding.contrasted(self.parsed.terms, self.intercept)
        for term, contrasted in zip(self.parsed.terms, self.contrasted):
            options = self.options(term, contrasted)
            self._require_room(len(columns) - 1 + math.prod(map(len, options)))
            every = [
                self.slot_for(choices) for choices in coding.columns_of(self.options(term, set()))
            ]
            named = {
                self.slot_for(choices): coding.column_name(choices)
                for choices in coding.columns_of(options)
            }
            self._terms.append(
                (":".join(f.label for f in term), [s for s in named if s not in columns])
            )
            columns = columns | {s: n for s, n in named.items() if s not in columns}
            if len(term) > 1:
                self.interactions.add(self._terms[-1][0])
            if all(len(f.parts) == 1 for f in term) and len(every) > max(1, len(self.levels)):
                self.levels = set(every)
        self.slots, self.names = list(columns), list(columns.values())
        if len(set(self.names)) < len(self.names):
            twice = next(name for name in self.names if self.names.count(name) > 1)
            raise FormulaError(
                f"two terms are both named {twice!r}; remove one or rename its column"
            )
        if not self.names:
            raise FormulaError("the model has no columns")
        self._describe_noise()

    def options(self, term: list[Factor], contrasted: set[Factor]) -> list[list[Choice]]:
        """What each factor of a term can contribute to a column."""
        options: list[list[Choice]] = []
        for factor in term:
            if factor.is_category:
                levels = self.level_lists[factor.variable]
                base = coding.baseline(factor, levels)
                ordered = [level for level in levels if level != base]
                ordered = ordered if factor in contrasted else [base, *ordered]
                options.append([(factor, level) for level in ordered])
            else:
                options.append(_parts_of(factor))
        return options

    def slot_for(self, choices: Sequence[Choice]) -> int:
        return self.slot_of(_cell(choices))

    def _describe_noise(self) -> None:
        """What the rank rule needs to know about each slot."""
        dense = {RESPONSE: self.parsed.response}
        for ((keys, categories), _), slot in self.cells.items():
            parts = [self.parts[key] for key in keys]
            self.sources[slot] = set(categories).union(*map(sources, parts))
            if sum(map(degree, parts)) + bool(categories) > 1:
                self.products.add(slot)
            elif len(parts) == 1 and not categories:
                dense[slot] = parts[0]
        for slot, node in dense.items():
            if node.label(quote=True) in self.shifts:
                self.centres[slot] = self.shifts[node.label(quote=True)]

    def _require_room(self, count: int) -> None:
        if count > MAX_COLUMNS:
            raise self._too_many(self.categories)

    def _too_many(self, categories: Sequence[str]) -> DataError | FormulaError:
        problem = f"the model would have more than {MAX_COLUMNS:,} columns, which is the limit"
        met = self.levels_met()
        if not any(met.values()):
            return FormulaError(problem)
        name = max(categories or met, key=lambda name: len(met[name]))
        return DataError(
            f"{problem}: {name} has {len(met[name]):,} levels or more. "
            "If it identifies the rows, leave it out of the formula"
        )

    def terms(self) -> list[tuple[str, list[int]]]:
        return self._terms

    def variables_in(self, term: str) -> list[str]:
        factors = self.parsed.terms[[name for name, _ in self._terms].index(term)]
        return _names(part for factor in factors for part in factor.parts)

    def elasticities(self) -> list[tuple[str, str, str]]:
        """Only for logs to one base, of a variable that no other term uses."""
        response, found = self.parsed.response, []
        if not _is_log(response) or response.text == "log1p":
            return []
        uses = [name for term in self.parsed.terms for f in term for name in _names(f.parts)]
        uses += _names(self.parsed.offsets)
        for factor, *others in self.parsed.terms:
            node = factor.parts[0]
            is_alone = not (others or factor.parts[1:])
            is_alike = is_alone and _is_log(node) and node.text == response.text
            if is_alike and all(uses.count(name) == 1 for name in node.names()):
                x, y = (bare(log.children[0]).label() for log in (node, response))
                found.append((node.label(), x, y))
        return found

    def show(self, variable: str, value: float) -> str:
        if self.kinds.get(variable) != "date":
            return super().show(variable, value)
        from ..tables.dates import date_text

        return date_text(value)

    def encode(self, new: Any, weights: Any = None) -> tuple[list[Block], Intake]:
        from .new_data import new_blocks

        return new_blocks(self, new, weights)

    def ranges(self, blocks: Iterable[Block]) -> dict[str, Range]:
        return self.known_ranges

    def to_dict(self) -> dict[str, Any]:
        return {
            "formula": self.parsed.text,
            "columns": self._columns,
            "not_in_dot": self._not_in_dot,
            "kinds": self.kinds,
            "formats": self.formats,
            "means": {key: [hex(n), hex(d), s.hex()] for key, (n, d, s) in self.means.items()},
            "shifts": {key: shift.hex() for key, shift in self.shifts.items()},
            "cells": [[*pattern, levels] for pattern, levels in self.cells],
        }

    @staticmethod
    def from_dict(saved: dict[str, Any]) -> FormulaDesign:
        design = FormulaDesign(saved["formula"], saved["columns"], saved["not_in_dot"])
        design.assign_kinds(saved["kinds"])
        design.formats = saved["formats"]
        design.means = {
            key: (int(n, 16), int(d, 16), float.fromhex(s))
            for key, (n, d, s) in saved["means"].items()
        }
        design.shifts = {key: float.fromhex(shift) for key, shift in saved["shifts"].items()}
        for keys, categories, levels in saved["cells"]:
            design.slot_of(((tuple(keys), tuple(categories)), tuple(levels)))
        design.finish()
        return design


def _cell(choices: Sequence[Choice]) -> Cell:
    keys = sorted(factor.parts[c].label(quote=True) for factor, c in choices if isinstance(c, int))
    levels = sorted((factor.variable, c) for factor, c in choices if isinstance(c, str))
    return (tuple(keys), tuple(name for name, _ in levels)), tuple(level for _, level in levels)


def _parts_of(factor: Factor) -> list[Choice]:
    return [(factor, index) for index in range(len(factor.parts))]


def _names(nodes: Iterable[Node]) -> list[str]:
    return list(dict.fromkeys(name for node in nodes for name in node.names()))


def _is_log(node: Node) -> bool:
    return node.kind == "call" and node.text in LOGS
