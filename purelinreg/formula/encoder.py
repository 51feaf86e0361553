"""A formula's terms as strips: chunks of named columns in, and blocks of slots out."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from ..arithmetic.column import added, multiplied
from ..engine.block import Block
from ..errors import FormulaError
from ..hints import Any
from ..model.design import MAX_COLUMNS
from ..tables.complete import CLUSTER, WEIGHT
from ..tables.pieces import Chunk
from ..tables.readings import Reading
from .coding import Choice, columns_of
from .expressions import LEARNED, Centres, Evaluator
from .factors import Factor
from .rows import Uses
from .syntax import Node
from .terms import TOO_MANY, Formula

# A strip's numeric parts and its categories' names; and a slot's strip and levels.
Pattern = tuple[tuple[str, ...], tuple[str, ...]]
Cell = tuple[Pattern, tuple[str, ...]]


class Encoder:
    """`kinds` tells which bare names are categories. `means` are those of center() and scale().

    Of the absorbed categories, `largest` gives each row its group, and the others get strips.
    """

    def __init__(self, formula: Formula, kinds: dict[str, str], largest: str = "") -> None:
        self.formula, self.kinds, self.largest = formula, kinds, largest
        self.means: Centres = {}
        for factor in formula.factors:
            factor.is_category |= kinds.get(factor.variable) in ("text", "bool")
        mains = [term[0].variable for term in formula.terms if not term[1:] and term[0].is_category]
        self.hidden = [[f] for f in formula.absorbed if f.variable != largest or largest in mains]
        categories = [f for f in [*formula.absorbed, *formula.factors] if f.is_category]
        self.categories = list(dict.fromkeys(factor.variable for factor in categories))
        # The categories that are no column, such as C(month(date)).
        self.computed = {f.variable: f.parts[0] for f in categories if f.parts[0].kind != "name"}
        self.level_columns = [name for name in self.categories if name not in self.computed]
        numeric = [part for f in formula.factors if not f.is_category for part in f.parts]
        self.expressions = [*numeric, *formula.offsets, *self.computed.values()]
        self.uses = Uses(self.expressions, kinds)
        self.numeric_variables = [name for name in self.uses.numbers if name in self.uses.direct]
        self.parts = {part.label(quote=True): part for part in numeric}
        self.patterns: dict[Pattern, None] = {}
        for term in [*self.hidden, *formula.terms]:
            options = [[(f, "")] if f.is_category else parts_of(f) for f in term]
            if len(self.patterns) + math.prod(map(len, options)) > MAX_COLUMNS:
                raise FormulaError(TOO_MANY)
            self.patterns |= dict.fromkeys(cell_of(each)[0] for each in columns_of(options))

    def learned_nodes(self) -> list[Node]:
        """Each center() and scale(), inner ones first."""
        roots = [self.formula.response, *self.expressions]
        nodes = [node for root in roots for node in reversed(root.walk())]
        learned = [node for node in nodes if node.kind == "call" and node.text in LEARNED]
        return list({node.label(quote=True): node for node in learned}.values())

    def refuse_learning(self, where: str) -> None:
        for root in [self.formula.response, *self.expressions]:
            self.formula.factory.refuse_learning(root, where)

    def add_levels(self, chunk: Chunk) -> None:
        """Those of the computed categories. Raises BadValueError, as `block` does."""
        for name, node in self.computed.items():
            column = Evaluator(chunk, self.means)(node)
            chunk.levels[name] = Reading("text").levels(column.floats())[0]

    def block(self, chunk: Chunk, slot_of: Callable[[Cell], int], with_response: bool) -> Block:
        """Raises BadValueError for an undefined value."""
        evaluate, formula = Evaluator(chunk, self.means), self.formula
        block = Block(chunk.labels, [], None, chunk.numbers.get(WEIGHT))
        block.clusters, block.groups = chunk.levels.get(CLUSTER, ()), chunk.levels.get(self.largest)
        values = {key: evaluate(part) for key, part in self.parts.items()}
        for pattern in self.patterns:
            keys, categories = pattern
            column = reduce(multiplied, [values[key] for key in keys]) if keys else block.ones()
            if categories:
                cells = [chunk.levels[name] for name in categories]
                rows: Sequence[Any] = list(zip(*cells)) if cells[1:] else cells[0]
                met = dict.fromkeys(rows)
                slots = {each: slot_of((pattern, each if cells[1:] else (each,))) for each in met}
                block.strips.append((list(map(slots.__getitem__, rows)), column))
            else:
                block.strips.append((slot_of((pattern, ())), column))
        if formula.offsets:
            block.offset = reduce(added, map(evaluate, formula.offsets))
        if with_response:
            response = evaluate(formula.response)
            block.response = added(response, block.offset, -1) if block.offset else response
        block.source = chunk
        return block


def cell_of(choices: Sequence[Choice]) -> Cell:
    keys = sorted(factor.parts[c].label(quote=True) for factor, c in choices if isinstance(c, int))
    levels = sorted((factor.variable, c) for factor, c in choices if isinstance(c, str))
    return (tuple(keys), tuple(name for name, _ in levels)), tuple(level for _, level in levels)


def parts_of(factor: Factor) -> list[Choice]:
    return [(factor, index) for index in range(len(factor.parts))]


def names_in(nodes: Iterable[Node]) -> list[str]:
    return list(dict.fromkeys(name for node in nodes for name in node.names()))
