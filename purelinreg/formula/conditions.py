"""Comparisons, row by row: of numbers and dates, or of a category's levels."""

from __future__ import annotations

import operator
from array import array
from collections.abc import Callable, Sequence

from ..arithmetic.column import Column, added
from ..arithmetic.conversion import bad_value, to_column
from ..arithmetic.scalars import DOUBLE
from ..hints import Any
from ..tables.levels import level_key, level_text
from ..tables.pieces import Chunk
from ..tables.python_data import as_table
from .syntax import Node

TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne,
}  # fmt: skip


def compare(node: Node, chunk: Chunk, evaluate: Callable[[Node], Column]) -> list[bool]:
    """A chain such as 1 < x < 5 holds where each link does."""

    def link(left: Node, sign: str, right: Node) -> list[bool]:
        if sign not in TESTS:
            matches = zip(*(link(left, "==", item) for item in right.children))
            return [any(row) != (sign == "not in") for row in matches]
        if any(side.kind == "name" and side.text not in chunk.numbers for side in (left, right)):
            if sign not in ("==", "!="):
                raise bad_value(0, f"{node.label()}: text has no order, so use ==, != or %in%")
            return list(map(TESTS[sign], _levels(left, chunk), _levels(right, chunk)))
        sides = [
            _read(s, len(chunk.labels)) if s.kind == "text" else evaluate(s) for s in (left, right)
        ]
        return list(map(TESTS[sign], *_comparable(*sides)))

    links = map(link, node.children, [each.text for each in node.operators], node.children[1:])
    return list(map(all, zip(*links)))


def _comparable(left: Column, right: Column) -> Sequence[Sequence[float]]:
    """Beside floats, a number is rounded as they were: the float 0.1 is not above 0.1."""
    precision = min(left.precision, right.precision)
    if precision > DOUBLE:
        return added(left, right, -1).integers, [0] * len(left.integers)
    return [array("d" if precision == DOUBLE else "f", side.floats()) for side in (left, right)]


def _levels(node: Node, chunk: Chunk) -> list[str]:
    if node.kind == "name":
        if node.text not in chunk.levels:
            raise bad_value(0, f"{node.text} holds numbers, and can't be compared with text")
        keys = {level: level_key(level) for level in set(chunk.levels[node.text])}
        return [keys[level] for level in chunk.levels[node.text]]
    return [level_key(level_text(node.text or node.label()))] * len(chunk.labels)


def _read(node: Node, count: int) -> Column:
    """Text beside a number or a date is read as a cell would be."""
    [value] = as_table({"value": [node.text]})["value"]
    value = {"true": 1, "false": 0}.get(str(value).lower(), value)
    if value is None or isinstance(value, str):
        raise bad_value(0, f"{node.text!r} is compared with a number or a date, but is neither")
    column = to_column([value])[0]
    return Column(list(column.integers) * count, column.denominator)
