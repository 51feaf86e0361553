"""Arithmetic inside a formula, on exact columns.

Sums, products and whole powers are exact. Quotients, other powers and functions are rounded to
float, once: their exact denominators would grow without bound, or not exist.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from ..arithmetic.column import Column, added, concatenate, multiplied
from ..arithmetic.conversion import BadValueError, bad_value, to_column
from ..arithmetic.decimals import parse_ratio
from ..arithmetic.rounding import rounded_ratio, rounded_root
from ..tables.pieces import Chunk
from .conditions import compare
from .syntax import Node

Centres = dict[str, tuple[int, int, float]]  # a mean's numerator and denominator, and the s.d.

LOGS = {"log": math.log, "log2": math.log2, "log10": math.log10, "log1p": math.log1p}
ROUNDING: dict[str, Callable[..., float]] = {
    **LOGS, "exp": math.exp, "sqrt": math.sqrt, "sin": math.sin, "cos": math.cos
}  # fmt: skip
LEARNED = ("center", "scale")
SHIFTS = ("lag", "diff")
CALENDAR = ("year", "month", "weekday")
FIRST_DAY, LAST_DAY = -719_162, 2_932_896  # from 1970
FUNCTIONS = (*ROUNDING, *LEARNED, *SHIFTS, *CALENDAR, "abs", "I")
CONSTANTS = dict.fromkeys(("pi", "np.pi", "math.pi"), math.pi.as_integer_ratio())
CONSTANTS |= {"TRUE": (1, 1), "True": (1, 1), "FALSE": (0, 1), "False": (0, 1)}


class Evaluator:
    """The value of any expression on one chunk. Raises BadValueError where it is undefined."""

    def __init__(self, chunk: Chunk, centres: Centres) -> None:
        self._chunk, self._centres = chunk, centres

    def __call__(self, node: Node) -> Column:
        if node.kind == "name" or is_shift(node):
            return self._chunk.numbers[key_of(node)]
        if is_condition(node):
            return Column(list(map(int, self._condition(node))))
        if node.kind == "number":
            return self._constant(*literal(node))
        value = self(node.children[0])
        if node.operators:
            for operator, child in zip(node.operators, node.children[1:]):
                value = self._combine(node, operator.text, value, self(child))
            return value
        if node.kind == "power":
            power = whole_power(node)
            if power is None:
                exponents = self(node.children[1]).floats()
                return self._rounded(node, math.pow, value.floats(), exponents, like=value)
            raised = [integer**power for integer in value.integers]
            return Column(raised, value.denominator**power, value.precision)
        if node.kind == "negative":
            return value.holding([-integer for integer in value.integers])
        if "base" in node.arguments and not log_kind(node):
            bases = self(node.arguments["base"]).floats()
            return self._rounded(node, math.log, value.floats(), bases, like=value)
        if node.text in ROUNDING:
            function = ROUNDING[log_kind(node) or node.text]
            return self._rounded(node, function, value.floats(), like=value)
        if node.text in CALENDAR:
            return _calendar(node, value)
        if node.text == "abs":
            return value.holding(list(map(abs, value.integers)))
        if node.text in LEARNED:
            numerator, denominator, deviation = self._centres[node.label(quote=True)]
            value = added(value, self._constant(numerator, denominator), -1)
            if node.text == "scale":
                return self._rounded(node, lambda v: v / deviation, value.floats(), like=value)
        return value

    def _condition(self, node: Node) -> list[bool]:
        if node.kind == "comparison":
            return compare(node, self._chunk, self)
        rows = zip(*(truths(child, self(child)) for child in node.children))
        return [
            not row[0] if node.kind == "not" else (all if node.kind == "and" else any)(row)
            for row in rows
        ]

    def _constant(self, numerator: int, denominator: int) -> Column:
        return Column([numerator] * len(self._chunk.labels), denominator)

    def _combine(self, node: Node, operator: str, left: Column, right: Column) -> Column:
        if operator == "*":
            return multiplied(left, right)
        if operator != "/":
            return added(left, right, 1 if operator == "+" else -1)

        def quotient(top: int, bottom: int) -> float:
            return rounded_ratio(top * right.denominator, bottom * left.denominator)

        coarser = min(left, right, key=lambda column: column.precision)
        return self._rounded(node, quotient, left.integers, right.integers, like=coarser)

    def _rounded(
        self, node: Node, function: Callable[..., float], *arguments: Sequence[float], like: Column
    ) -> Column:
        results: list[float] = []
        try:
            results.extend(map(function, *arguments))  # after an error, it holds those before it
        except (ValueError, ArithmeticError):
            results.append(math.nan)
        if not all(map(math.isfinite, results)):
            raise self._undefined(node, [math.isfinite(result) for result in results].index(False))
        return to_column(results, like.precision)[0]

    def _undefined(self, node: Node, index: int) -> BadValueError:
        is_own = not any(map(is_shift, node.walk()))
        names = [name for name in node.names() if is_own and name in self._chunk.numbers]
        values = (f"{name} is {self._chunk.numbers[name].floats()[index]:g}" for name in names)
        reason = ": a log needs a positive value" if node.text in LOGS else ""
        where = f" where {' and '.join(values)}" if names else ""
        return bad_value(index, f"{node.label()} is undefined or infinite{where}{reason}")


def truths(node: Node, column: Column) -> list[bool]:
    for index, integer in enumerate(column.integers):
        if integer not in (0, column.denominator):
            raise bad_value(index, f"{node.label()} is neither true nor false, nor 0 or 1")
    return list(map(bool, column.integers))


def _calendar(node: Node, dates: Column) -> Column:
    """Weekdays go from 1 for Monday to 7."""
    import datetime

    days, part = [integer // dates.denominator for integer in dates.integers], node.text
    for index in (i for i, day in enumerate(days) if not FIRST_DAY <= day <= LAST_DAY):
        raise bad_value(
            index, f"{node.label()} is undefined: the date is not in the years 1 to 9999"
        )
    moments = {day: datetime.date(1970, 1, 1) + datetime.timedelta(day) for day in set(days)}
    is_weekday = part == "weekday"
    parts = {day: m.isoweekday() if is_weekday else getattr(m, part) for day, m in moments.items()}
    return Column([parts[day] for day in days])


def learn_centre(columns: Sequence[Column]) -> tuple[int, int, float]:
    """The exact mean, and the sample standard deviation."""
    column = concatenate(columns)
    n, total = len(column.integers), sum(column.integers)
    spread = n * sum(integer * integer for integer in column.integers) - total * total
    deviation = rounded_root(spread, n * (n - 1) * column.denominator**2)
    common = math.gcd(total, n * column.denominator)
    return total // common, n * column.denominator // common, deviation if spread else 1.0


def literal(node: Node) -> tuple[int, int]:
    return CONSTANTS.get(node.text) or parse_ratio(node.text)


def whole_power(node: Node) -> int | None:
    """The exponent, if it is written as a whole number of at least 0."""
    exponent = bare(node.children[1])
    if exponent.kind != "number":
        return None
    numerator, denominator = literal(exponent)
    return None if numerator % denominator else numerator // denominator


def bare(node: Node) -> Node:
    """Without enclosing parentheses or I()."""
    while node.kind == "group" or (node.kind, node.text) == ("call", "I"):
        node = node.children[0]
    return node


def log_kind(node: Node) -> str:
    """The key in LOGS of a logarithm, if it has one: log(x, 10) is log10(x)."""
    base = node.arguments["base"].label() if "base" in node.arguments else ""
    return node.text + base if node.kind == "call" and node.text + base in LOGS else ""


def is_shift(node: Node) -> bool:
    return node.kind == "call" and node.text in SHIFTS


def is_condition(node: Node) -> bool:
    return node.kind in ("comparison", "and", "or", "not")


def key_of(node: Node) -> str:
    """Where a chunk holds a column, or a lag."""
    return node.text if node.kind == "name" else "\0" + node.label(quote=True)


def is_polynomial(node: Node) -> bool:
    """Whether this node is an exact sum, product or power of its children."""
    if node.kind == "power":
        return whole_power(node) is not None
    if node.kind == "call":
        return node.text in ("I", "center")
    if is_condition(node):
        return False
    return bool(node.children) and all(operator.text != "/" for operator in node.operators)


def sources(node: Node) -> set[str]:
    """The columns and rounded results that an expression is built from exactly."""
    if is_polynomial(node):
        return {source for child in node.children for source in sources(child)}
    return set() if node.kind == "number" else {node.label(quote=True)}


def degree(node: Node, of_number: int = 0) -> int:
    if not is_polynomial(node):
        return of_number if node.kind == "number" else 1
    degrees = [degree(child, of_number) for child in node.children]
    if node.kind == "power":
        return degrees[0] * (whole_power(node) or 0)
    return sum(degrees) if node.kind == "product" else max(degrees)
