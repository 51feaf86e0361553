"""From a formula's tree to its terms, by R's rules (Wilkinson and Rogers, 1973).

A term is a set of factors, and each operator acts on ordered sets of terms.
"""

from collections.abc import Sequence

from ..model.design import MAX_COLUMNS
from ..render.notes import note
from .expressions import bare, is_condition, whole_power
from .factors import CATEGORY, Factor, Factors
from .syntax import Node, parse, parse_expression

Terms = dict[frozenset[str], None]  # an ordered set

MAX_STEPS = 500_000
TOO_MANY = f"the model would have more than {MAX_COLUMNS:,} columns, which is the limit"


class Formula:
    """`terms` are lists of factors, in R's order: main effects first, then pairs, and so on.

    >>> formula = Formula("y ~ a * b + x^2 - 1", ["y", "a", "b", "x"])
    >>> [":".join(factor.label for factor in term) for term in formula.terms], formula.intercept
    (['a', 'b', 'x^2', 'a:b'], False)
    """

    def __init__(self, text: str, columns: Sequence[str], not_in_dot: Sequence[str] = ()) -> None:
        self.response, right, absorbed = parse(text, columns)
        self.text, self.intercept, self.uses_dot = text, True, False
        self.written_offsets: list[Node] = []
        self.notes: list[str] = []
        self.columns, self.not_in_dot, self._steps = columns, not_in_dot, 0
        self.factory = Factors(text, columns, {})
        self.error, known = self.factory.error, self.factory.known

        self.response = self.factory.expression(self.response)
        if not self.response.names():
            raise self.error(self.response, "the response must use a column")
        self.absorbed = self._absorbed(absorbed) if absorbed else []
        self._dot: Terms | None = None
        self._not_in_dot = {*not_in_dot, *self.factory.spellings}
        terms = self._sum(right, {}, 1)
        self.offsets = list({node.label(True): node for node in self.written_offsets}.values())
        order = {key: position for position, key in enumerate(known)}
        self.terms = [
            [known[key] for key in sorted(term, key=order.__getitem__)]
            for term in sorted(terms, key=len)
        ]
        self.factors = list(dict.fromkeys(factor for term in self.terms for factor in term))
        used = [part for factor in self.factors for part in factor.parts]
        used += [*self.offsets, *(factor.parts[0] for factor in self.absorbed)]
        self.variables = list(dict.fromkeys(name for node in used for name in node.names()))
        if not (self.terms or self.intercept or self.absorbed):
            raise self.error(right, "the model has no terms and no intercept")
        if frozenset([self.response.label(quote=True)]) in terms:
            raise self.error(
                known[self.response.label(quote=True)].node, "the response is also a predictor"
            )

    def expression(self, text: str, where: str, columns: Sequence[str]) -> Node:
        """A condition or weights, which spell the columns as the formula does."""
        factory = Factors(text, columns, self.factory.spellings)
        node = factory.expression(parse_expression(text, columns))
        factory.refuse_learning(node, where)
        return node

    def _absorbed(self, node: Node) -> list[Factor]:
        is_sum = node.kind == "sum" and all(operator.text == "+" for operator in node.operators)
        parts = node.children if is_sum else [node]
        for part in parts:
            if part.kind not in ("name", "call"):
                raise self.error(part, "after |, list the categories to absorb, as in firm + year")
        return list({f.variable: f for f in map(self.factory.category, parts)}.values())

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
            offset = self.factory.arguments(node, "x")["x"]
            self.written_offsets.append(self.factory.expression(offset))
        else:
            terms = self._add(terms, "+" if sign > 0 else "-", node)
        return self._limited(terms, node)

    def _add(self, terms: Terms, operator: str, node: Node) -> Terms:
        others = self._terms(node)
        self._spend(len(others), node)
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
            if self._dot is None:
                columns = [c for c in self.columns if c not in self._not_in_dot][: MAX_COLUMNS + 1]
                names = [Node("name", column, node.start, node.end) for column in columns]
                self._dot = {term: None for name in names for term in self._terms(name)}
            return self._dot
        if node.kind == "power" and self._is_crossing(node.children[0]):
            return self._crossed_power(node)
        if (
            node.kind == "or"
            and node.operators[0].text != "or"
            and not is_condition(bare(node.children[0]))
        ):
            problem = "there are no random effects: to give each level of g an effect, write"
            raise self.error(node, f"{problem} y ~ x | g. A condition goes inside I()")
        is_nesting = [o.text for o in node.operators] == ["%in%"] and node.children[1].text != "c"
        if not node.operators or (is_condition(node) and not is_nesting):
            return {frozenset([self.factory.factor(node)]): None}
        terms = self._operand(node.children[0], node)
        for operator, child in zip(node.operators, node.children[1:]):
            if node.kind == "sum":
                terms = self._add(terms, operator.text, child)
                continue
            others = self._operand(child, node)
            if operator.text == "*":
                terms = terms | others | self._cross(terms, others, node)
            elif operator.text == "/":  # a / b nests b within all of a
                terms = terms | self._cross({frozenset().union(*terms): None}, others, node)
            else:  # and a %in% b is a within all of b
                others = {frozenset().union(*others): None} if is_nesting else others
                terms = self._cross(terms, others, node)
        return self._limited(terms, node)

    def _operand(self, node: Node, parent: Node) -> Terms:
        """In (1 + x) * g the 1 is the intercept. With `:`, R and statsmodels disagree on it."""
        is_sum = node.kind == "group" and node.children[0].kind == "sum"
        return self._sum(node, {}, 1) if is_sum and parent.kind == "product" else self._terms(node)

    def _is_crossing(self, base: Node) -> bool:
        """(a + b)^2 crosses terms, but x^2 and log(x)^2 are powers."""
        while base.kind == "group":
            base = base.children[0]
        is_columns = base.kind == "call" and base.text in (*CATEGORY, "poly")
        return (bool(base.operators) and not is_condition(base)) or base.kind == "dot" or is_columns

    def _crossed_power(self, node: Node) -> Terms:
        if bare(node.children[1]).kind == "number":
            self.factory.expression(node.children[1])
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
            self._spend(len(right), node)
            self._limited(terms, node)
        return terms

    def _spend(self, steps: int, node: Node) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise self.error(node, f"multiplied out, the formula has more than {MAX_STEPS:,} terms")

    def _limited(self, terms: Terms, node: Node) -> Terms:
        if len(terms) > MAX_COLUMNS:
            raise self.error(node, TOO_MANY)
        return terms
