"""The rows that a formula uses, and the columns that need the others too: lags and conditions."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..arithmetic.column import Column, added, lcm
from ..arithmetic.conversion import BadValueError
from ..arithmetic.scalars import WHOLE
from ..checks import require, text_of
from ..errors import UnknownNameError
from ..hints import Any
from ..model.inputs.intake import Intake
from ..model.inputs.values import as_values
from ..render.notes import note
from ..tables.complete import complete_chunks, named
from ..tables.pieces import Chunk
from ..tables.readings import Reading
from ..tables.table import Table
from .expressions import Evaluator, bare, is_shift, key_of, truths
from .syntax import Node
from .terms import Formula

EXCLUDED = "excluded"  # the kind of reason for which the user leaves a row out


class Uses:
    """The columns that some expressions read, as `numbers` or as `levels`.

    `direct` has those, and the lags, that a row needs a value of its own for.
    """

    def __init__(self, roots: Iterable[Node], kinds: dict[str, str]) -> None:
        self.numbers: dict[str, None] = {}
        self.levels: dict[str, None] = {}
        self.direct: dict[str, None] = {}
        self.shifts: dict[str, Node] = {}  # inner ones first
        self._kinds = kinds
        for root in roots:
            self._visit(root, True, False)

    def _visit(self, node: Node, is_direct: bool, is_compared: bool) -> None:
        if node.kind == "name":
            is_text = is_compared and self._kinds.get(node.text) == "text"
            (self.levels if is_text else self.numbers)[node.text] = None
        elif is_shift(node):
            self._visit(node.children[0], False, False)
            self.levels |= dict.fromkeys(_by(node))
            self.shifts[key_of(node)] = node
        else:
            for child in node.children:
                self._visit(child, is_direct, node.kind == "comparison")
        if is_direct and (node.kind == "name" or is_shift(node)):
            self.direct[key_of(node)] = None


class Selection:
    """`where` is a condition. `drop` names rows as messages do; `found` has those met so far."""

    def __init__(self, where: Node | None = None, drop: Any = None) -> None:
        names = [] if drop is None else [drop] if isinstance(drop, (str, int)) else drop
        self.where = where
        self.drop = {text_of(name, "drop").strip() for name in as_values(names, "drop")[0]}
        self.found: set[str] = set()
        self.reason = note(EXCLUDED, f"{where.label()} does not hold") if where else ""

    def gaps(self, chunk: Chunk, intake: Intake) -> Iterator[tuple[str, list[int]]]:
        if self.drop:
            names = [str(intake.name(label)) for label in chunk.labels]
            self.found |= self.drop.intersection(names)
            yield (
                note(EXCLUDED, "drop names the row"),
                [i for i, name in enumerate(names) if name in self.drop],
            )
        if self.where:
            verdicts = _verdicts(self.where, chunk, range(len(chunk.labels)))
            yield self.reason, [i for i in range(len(chunk.labels)) if not verdicts.get(i)]


def weights_of(text: str, formula: Formula, table: Table) -> str | Node:
    """A column's name as it stands, or else an expression such as 1/x^2."""
    try:
        table.resolve(text)
    except UnknownNameError:
        if re.search(r"[-+*/^(`]", text):
            return formula.expression(text, "in weights", table.names)
    return text


def names_of(option: Any) -> list[str]:
    return option.names() if isinstance(option, Node) else named(option)


def formula_chunks(
    table: Table,
    readings: dict[str, Reading],
    intake: Intake,
    roots: Sequence[Node],
    categories: Sequence[str],
    weights: Any,
    cluster: Any,
    selection: Selection,
) -> Iterator[Chunk]:
    """The usable rows. `weights` may be an expression."""
    kinds = {name: reading.kind for name, reading in readings.items()}
    require(not callable(weights), "weights", "values, a column or an expression", weights)
    roots = [*roots, weights] if isinstance(weights, Node) else roots
    every = Uses([*roots, *filter(None, [selection.where])], kinds)
    needed = {*Uses(roots, kinds).direct, *categories, *named(weights), *named(cluster)}
    shifts = list(map(_Shift, every.shifts.values()))

    def prepare(chunk: Chunk) -> None:
        for shift in shifts:
            shift.add_to(chunk)
        # A gap in a column that only a lag or the condition reads does not spoil its own row.
        spared = [id(gap) for key, gap in chunk.missing.items() if key not in needed]
        gaps = [gap for gap in chunk.gaps if id(gap[1]) not in spared]
        chunk.gaps = [*selection.gaps(chunk, intake), *gaps]
        if selection.where:
            table.totals.spare(condition=selection.where.label())

    def is_dropped(label: int) -> bool:
        return bool(selection.drop) and str(intake.name(label)) in selection.drop

    if isinstance(weights, Node):
        weights = _evaluating(weights)
    numbers, levels = list(every.numbers), [*categories, *every.levels]
    return complete_chunks(
        table, readings, numbers, levels, intake, weights, cluster, prepare, is_dropped
    )


class _Shift:
    """lag() or diff(): it remembers each group's latest rows from one chunk to the next."""

    def __init__(self, node: Node) -> None:
        self._node, self._precision = node, WHOLE
        self._steps = int(node.arguments["n"].text) if "n" in node.arguments else 1
        self._latest: dict[str, deque[tuple[int, int] | None]] = {}

    def add_to(self, chunk: Chunk) -> None:
        node, count = self._node, len(chunk.labels)
        present, column = _where_present(node.children[0], chunk, range(count))
        own = dict(zip(present, column.integers))
        groups = chunk.levels[_by(node)[0]] if _by(node) else ["all"] * count
        earlier = []
        for i, group in enumerate(groups):
            latest = self._latest.setdefault(group, deque(maxlen=self._steps))
            is_known = group and len(latest) == self._steps and (node.text == "lag" or i in own)
            earlier.append(latest[0] if is_known else None)
            latest.append((own[i], column.denominator) if i in own else None)
        self._precision = min(self._precision, column.precision)
        common = lcm({ratio[1] for ratio in earlier if ratio})
        integers = [ratio[0] * (common // ratio[1]) if ratio else 0 for ratio in earlier]
        result = Column(integers, common, self._precision)
        if node.text == "diff":
            result = added(column.holding([own.get(i, 0) for i in range(count)]), result, -1)
        missing = [i for i, ratio in enumerate(earlier) if not ratio]
        chunk.numbers[key_of(node)], chunk.missing[key_of(node)] = result, missing
        chunk.gaps.append((f"{node.label()} is missing", missing))


def _verdicts(node: Node, chunk: Chunk, rows: Sequence[int]) -> dict[int, bool]:
    """A row that a missing value leaves in doubt has none. `and` and `or` stop when they can."""
    node = bare(node)
    if node.kind == "not":
        return {i: not holds for i, holds in _verdicts(node.children[0], chunk, rows).items()}
    if node.kind not in ("and", "or"):
        return dict(zip(*_where_present(node, chunk, rows, truths)))
    verdicts: dict[int, bool] = {}
    decisive, doubtful = node.kind == "or", set()
    for child in node.children:
        found = _verdicts(child, chunk, rows)
        verdicts |= {i: holds for i, holds in found.items() if holds == decisive}
        doubtful |= set(rows) - set(found)
        rows = [i for i in rows if i not in verdicts]
    return verdicts | {i: not decisive for i in rows if i not in doubtful}


def _where_present(node: Node, chunk: Chunk, rows: Sequence[int], then: Any = None) -> Any:
    """Those of the rows that have what an expression needs, and its value there."""
    import copy

    gaps = {i for key in Uses([node], {}).direct for i in chunk.missing.get(key, ())}
    present, part = [i for i in rows if i not in gaps], copy.copy(chunk)
    if not present:
        return [], [] if then else Column([])
    part.keep(present if len(present) < len(chunk.labels) else None)
    try:
        column = Evaluator(part, {})(node)
        return present, then(node, column) if then else column
    except BadValueError as error:
        error.index = present[error.index]
        raise


def _evaluating(node: Node) -> Callable[[Chunk], Column]:
    return lambda chunk: Evaluator(chunk, {})(node)


def _by(node: Node) -> list[str]:
    return [node.arguments["by"].text] if "by" in node.arguments else []
