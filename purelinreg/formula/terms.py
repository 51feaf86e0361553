"""From a formula's tree to its terms, by R's rules (Wilkinson and Rogers, 1973).

A term is a set of factors, and each operator acts on ordered sets of terms.
"""

from collections.abc import Sequence

from ..model.design import MAX_COLUMNS
from ..render.notes import note
from .expressions import whole_power
from .factors import CATEGORY, Factors
from .syntax import Node, parse

Terms = dict[frozenset[str], None]  # an ordered set

MAX_CROSSINGS = 500_000
TOO_MANY = f"the model would have more than {MAX_COLUMNS:,} columns, which is the limit"


class Formula:
    """`terms` are lists of factors, in R's order: main effects first, then pairs, and so on.

    >>> formula = Formula("y ~ a * b + x^2 - 1", ["y", "a", "b", "x"])
    >>> [":".join(factor.label for factor in term) for term in formula.terms], formula.intercept
    (['a', 'b', 'x^2', 'a:b'], False)
    """

    def __init__(self, text: str, columns: Sequence[str], not_in_dot: Sequence[str] = ()) -> None:
        self.response, right = parse(text)
        self.text, self.intercept, self.uses_dot = text, True, False
        self.offsets: list[Node] = []
        self.notes: list[str] = []
        self.columns, self.not_in_dot, self._crossings = columns, not_in_dot, 0
        self._factors = Factors(text, columns)
        self.error, known = self._factors.error, self._factors.known

        self.response = self._factors.expression(self.response)
        if not self.response.names():
            raise self.error(self.response, "the response must use a column")
        self._not_in_dot = {*not_in_dot, *self._factors.spellings}
        terms = self._sum(right, {}, 1)
        order = {key: position for position, key in enumerate(known)}
        self.terms = [
            [known[key] for key in sorted(term, key=order.__getitem__)]
            for term in sorted(terms, key=len)
        ]
        self.factors = list(dict.fromkeys(factor for term in self.terms for factor in term))
        used = [*(part for factor in self.factors for part in factor.parts), *self.offsets]
        self.variables = list(dict.fromkeys(name for node in used for name in node.names()))
        if not (self.terms or self.intercept):
            raise self.error(right, "the model has no terms and no intercept")
        if frozenset([self.response.label(quote=True)]) in terms:
            raise self.error(
                known[self.response.label(quote=True)].node, "the response is also a predictor"
            )

    def _sum(self, node: Node, terms: Terms, sign: int) -> Terms:
        """The outermost sum, which alone may hold 0, 1 and offsets."""
        if node.kind == "sum":
            for operator, child in zip(["+", *(o.text for o in node.operators)], node.children):
                terms = self._sum(child, terms, sign if operator == "+" else -sign)
        elif node.kind == "negative":
            terms = self._sum(node.children[0], terms, -sign)
        elif node.kind == "group" and sign > 0:
            terms = terms | self._sum(node.children[0], {}, sign)
        elif node.kind == "number" and node.text in ("0", "1"):
            self.intercept = (node.text == "1") == (sign > 0)
        elif (node.kind, node.text) == ("call", "offset") and sign > 0:
            self.offsets.append(self._factors.expression(self._factors.arguments(node, "x")[0]))
        else:
            terms = self._add(terms, "+" if sign > 0 else "-", node)
        return self._limited(terms, node)

    def _add(self, terms: Terms, operator: str, node: Node) -> Terms:
        others = self._terms(node)
        if operator == "+":
            return self._limited(terms | others, node)
        if not any(term in terms for term in others):
            text = f'"- {node.label()}" removes nothing: it is not among the terms before it.'
            self.notes.append(
                note("removes_nothing", text + " To subtract values, write I(a - b).")
            )
        return {term: None for term in terms if term not in others}

    def _terms(self, node: Node) -> Terms:
        if node.kind == "group":
            return self._terms(node.children[0])
        if node.kind == "dot":
            self.uses_dot = True
            columns = [column for column in self.columns if column not in self._not_in_dot]
            names = [
                Node("name", column, node.start, node.end) for column in columns[: MAX_COLUMNS + 1]
            ]
            return {term: None for name in names for term in self._terms(name)}
        if node.kind == "power" and self._is_crossing(node.children[0]):
            return self._crossed_power(node)
        if not node.operators:
            return {frozenset([self._factors.factor(node)]): None}
        terms = self._terms(node.children[0])
        for operator, child in zip(node.operators, node.children[1:]):
            if node.kind == "sum":
                terms = self._add(terms, operator.text, child)
                continue
            others = self._terms(child)
            if operator.text == ":":
                terms = self._cross(terms, others, node)
            elif operator.text == "*":
                terms = terms | others | self._cross(terms, others, node)
            else:  # a / b nests b within all of a
                terms = terms | self._cross({frozenset().union(*terms): None}, others, node)
        return self._limited(terms, node)

    def _is_crossing(self, base: Node) -> bool:
        """(a + b)^2 crosses terms, but x^2 and log(x)^2 are powers."""
        while base.kind == "group":
            base = base.children[0]
        is_columns = base.kind == "call" and base.text in (*CATEGORY, "poly")
        return bool(base.operators) or base.kind == "dot" or is_columns

    def _crossed_power(self, node: Node) -> Terms:
        self._factors.check_numbers(node.children[1])
        power = whole_power(node)
        if not power:
            raise self.error(
                node.children[1],
                "terms cross to a whole power of at least 1; for arithmetic, use I()",
            )
        terms = base = self._terms(node.children[0])
        for _ in range(1, power):
            before, terms = terms, self._cross(base, terms, node)
            if len(terms) == len(before):
                break
        return terms

    def _cross(self, left: Terms, right: Terms, node: Node) -> Terms:
        terms: Terms = {}
        for term in left:
            terms.update(dict.fromkeys(term | other for other in right))
            self._crossings += len(right)
            if self._crossings > MAX_CROSSINGS:
                raise self.error(node, TOO_MANY)
            self._limited(terms, node)
        return terms

    def _limited(self, terms: Terms, node: Node) -> Terms:
        if len(terms) > MAX_COLUMNS:
            raise self.error(node, TOO_MANY)
        return terms
