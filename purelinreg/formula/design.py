"""The columns that a formula gives on the data that it was fitted to."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Sequence

from ..arithmetic.column import Column
from ..engine.block import CONSTANT, RESPONSE, Block
from ..engine.noise import Origins
from ..errors import FormulaError
from ..hints import Any
from ..model.design import Design, Ranges, Term
from ..model.inputs.intake import Intake
from . import coding
from .cells import Cells
from .encoder import Encoder, cell_of, names_in, parts_of
from .expressions import bare, degree, log_kind, sources
from .factors import Factor
from .new_data import Formats, new_blocks
from .terms import Formula


class FormulaDesign(Design):
    """`level_lists` has each category's levels; `shifts`, what centring took from rounded values.

    `formats` tells how each numeric variable's text was written. `groups` has the levels of the
    largest absorbed category, which may be too many to sort unasked, and `order` is any that
    the data declares for them.
    """

    def __init__(
        self,
        encoder: Encoder,
        cells: Cells,
        level_lists: dict[str, list[str]],
        shifts: dict[str, float],
        formats: Formats,
        groups: Collection[str],
        order: Sequence[str],
    ) -> None:
        self.encoder, self.cells, self.level_lists = encoder, cells, level_lists
        self._shifts, self._formats, self.groups, self._order = shifts, formats, groups, order
        self.parsed = parsed = encoder.formula
        self.formula, self.response = " ".join(parsed.text.split()), parsed.response.label()
        self.response_log = log_kind(parsed.response)
        self.variables, self.intercept = parsed.variables, parsed.intercept and not parsed.absorbed
        self.contrasted = coding.contrasted(parsed.terms, parsed.intercept or bool(parsed.absorbed))
        columns = {CONSTANT: "Intercept"} if self.intercept else {}
        self.absorbed = {
            f.variable: len(level_lists.get(f.variable, groups)) for f in parsed.absorbed
        }
        for factor in parsed.absorbed:
            if factor.base is not None and factor.variable == encoder.largest:
                coding.baseline(factor, list(groups))  # which refuses an unknown level
        self.hidden = [
            s for term in encoder.hidden for s in self._term(term, {*term}, columns).slots
        ]
        self.terms = [self._term(*pair, columns) for pair in zip(parsed.terms, self.contrasted)]
        self.dummy_strips = [k for k, (keys, _) in enumerate(encoder.patterns) if not keys]
        self.baselines = {
            factor.variable: coding.baseline(factor, level_lists[factor.variable])
            for term, contrasted in zip(parsed.terms, self.contrasted)
            for factor in term
            if factor in contrasted
        }
        for slot in self.hidden:
            del columns[slot]
        self.slots, self.names = list(columns), list(columns.values())
        if len(set(self.names)) < len(self.names):
            twice = next(name for name in self.names if self.names.count(name) > 1)
            raise FormulaError(f"two terms are named {twice!r}; remove one or rename its column")
        if not (self.names or self.absorbed):
            raise FormulaError("the model has no columns")
        self.origins, self.elasticities = self._origins(), _elasticities(parsed)

    def options(self, term: list[Factor], contrasted: set[Factor]) -> list[list[coding.Choice]]:
        """What each factor of a term can contribute to a column. A baseline comes first."""
        options = []
        for factor in term:
            choices = parts_of(factor)
            if factor.is_category:
                levels = self.level_lists[factor.variable]
                base = coding.baseline(factor, levels)
                choices = [(factor, level) for level in sorted(levels, key=lambda l: l != base)]
            options.append(choices[1:] if factor in contrasted else choices)
        return options

    def show(self, variable: str, value: float) -> str:
        if self.encoder.kinds.get(variable) != "date":
            return super().show(variable, value)
        from ..tables.dates import date_text

        return date_text(value)

    def encode(self, new: Any, weights: Any = None) -> tuple[list[Block], Intake, Ranges]:
        known = self.level_lists | ({self.encoder.largest: self.groups} if self.groups else {})
        return new_blocks(self.encoder, self.cells, known, self._formats, new, weights)

    def ranges(self, blocks: Iterable[Block]) -> Ranges:
        """The learner finds these, while it still has every variable's values."""
        return {}

    def effects(self, mean: Callable[[Block], Column]) -> dict[str, dict[str, float]]:
        """The mean with every predictor at 0, and the other categories at their baselines."""
        largest = self.encoder.largest
        effects: dict[str, dict[str, float]] = {}
        every = self.level_lists | {largest: coding.ordered(set(self.groups), self._order)}
        bases = {f.variable: coding.baseline(f, every[f.variable]) for f in self.parsed.absorbed}
        for place, name in enumerate(self.absorbed):
            levels = every[name]
            block = Block(range(len(levels)), [])
            block.groups = levels if name == largest else [bases[largest]] * len(levels)
            if name != largest:
                slots = [self.cells[((), (name,)), (level,)] for level in levels]
                block.strips.append((slots, block.ones()))
            means = mean(block)
            if place:
                zero = means.integers[levels.index(bases[name])]
                means = means.holding([each - zero for each in means.integers])
            effects[name] = coding.ByLevel(name, zip(levels, means.floats()))
        return effects

    def to_dict(self) -> dict[str, Any]:
        means = self.encoder.means.items()
        return {
            "formula": self.parsed.text,
            "columns": self.parsed.columns,
            "not_in_dot": self.parsed.not_in_dot,
            "kinds": self.encoder.kinds,
            "formats": self._formats,
            "means": {key: [hex(n), hex(d), s.hex()] for key, (n, d, s) in means},
            "shifts": {key: shift.hex() for key, shift in self._shifts.items()},
            "cells": [[*pattern, levels] for pattern, levels in self.cells],
            "levels": self.level_lists,
            "largest": self.encoder.largest,
            "groups": list(self.groups),
            "order": list(self._order),
        }

    @staticmethod
    def from_dict(saved: dict[str, Any]) -> FormulaDesign:
        parsed = Formula(saved["formula"], saved["columns"], saved["not_in_dot"])
        if "levels" not in saved:  # version 1 counted a repeated offset each time
            parsed.offsets = parsed.written_offsets
        encoder = Encoder(parsed, saved["kinds"], saved.get("largest", ""))
        for key, (n, d, s) in saved["means"].items():
            encoder.means[key] = int(n, 16), int(d, 16), float.fromhex(s)
        cells = Cells(encoder)
        for keys, categories, levels in saved["cells"]:
            cells.slot_of(((tuple(keys), tuple(categories)), tuple(levels)))
        orders = saved.get("levels", {})
        lists = {n: coding.ordered(met, orders.get(n, ())) for n, met in cells.levels().items()}
        shifts = {key: float.fromhex(shift) for key, shift in saved["shifts"].items()}
        groups, order = dict.fromkeys(saved.get("groups", ())), saved.get("order", ())
        return FormulaDesign(encoder, cells, lists, shifts, saved["formats"], groups, order)

    def _term(self, term: list[Factor], contrasted: set[Factor], columns: dict[int, str]) -> Term:
        """Adds its columns' names to `columns`."""
        options, slot_of = self.options(term, contrasted), self.cells.slot_of
        self.cells.require_room(len(columns) - 1 + math.prod(map(len, options)))
        every = {slot_of(cell_of(each)) for each in coding.columns_of(self.options(term, set()))}
        named = {slot_of(cell_of(each)): each for each in coding.columns_of(options)}
        slots = [slot for slot in named if slot not in columns]
        columns.update((slot, coding.column_name(named[slot])) for slot in slots)
        variables = names_in(part for factor in term for part in factor.parts)
        if all(len(f.parts) == 1 for f in term) and len(every) > max(1, len(self.levels)):
            self.levels = set() if self.absorbed else every  # absorbing spoils their right angles
        return Term(":".join(f.label for f in term), slots, variables, set(term))

    def _origins(self) -> Origins:
        origins, plain = Origins(), {RESPONSE: self.parsed.response}
        for ((keys, categories), _), slot in self.cells.items():
            parts = [self.encoder.parts[key] for key in keys]
            origins.sources[slot] = set(categories).union(*map(sources, parts))
            if sum(map(degree, parts)) + bool(categories) > 1:
                origins.products.add(slot)
            elif len(parts) == 1 and not categories:
                plain[slot] = parts[0]
        for slot, node in plain.items():
            if node.label(quote=True) in self._shifts:
                origins.centres[slot] = self._shifts[node.label(quote=True)]
        return origins


def _elasticities(formula: Formula) -> list[tuple[str, str, str]]:
    """Only for logs to one base, of a variable that no other term uses."""
    response, found = formula.response, []
    if log_kind(response) in ("", "log1p"):
        return []
    uses = [name for term in formula.terms for factor in term for name in names_in(factor.parts)]
    uses += names_in(formula.offsets)
    for factor, *others in formula.terms:
        node = factor.parts[0]
        is_alike = not (others or factor.parts[1:]) and log_kind(node) == log_kind(response)
        if is_alike and all(uses.count(name) == 1 for name in node.names()):
            x, y = (bare(log.children[0]).label() for log in (node, response))
            found.append((node.label(), x, y))
    return found
