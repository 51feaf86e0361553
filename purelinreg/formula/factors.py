"""The leaves of a formula: columns, arithmetic, C() and poly(), tied to the data's names."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import FormulaError, UnknownNameError
from ..tables.levels import level_text
from ..tables.table import match_name, suggestion
from .expressions import CONSTANTS, FUNCTIONS, LEARNED, SHIFTS, bare, degree, is_condition, literal
from .syntax import Node, error_at

MAX_DEGREE = 50
CATEGORY = ("C", "factor", "as.factor", "relevel")
CODINGS = ("Sum", "Helmert", "Poly", "Diff", "Treatment")


class Factor:
    """A variable, an expression or a polynomial: one numeric column for each of `parts`.

    `variable` is set if it is, or may turn out to be, a category.
    """

    def __init__(self, node: Node, label: str, parts: list[Node], variable: str = "") -> None:
        self.node, self.label, self.parts, self.variable = node, label, parts, variable
        self.is_category = False
        self.base: str | None = None

    def part_label(self, index: int) -> str:
        return _term_label(self.parts[index])


class Factors:
    """The factors of one formula, in the order in which they first appear."""

    def __init__(self, text: str, columns: Sequence[str], spellings: dict[str, str]) -> None:
        self._text, self._columns = text, columns
        self.known: dict[str, Factor] = {}
        self.spellings = spellings  # a column goes by the name that is first typed for it

    def error(self, node: Node, problem: str) -> FormulaError:
        return error_at(self._text, node, problem)

    def factor(self, node: Node) -> str:
        """Register a factor, and return what identifies it."""
        if node.kind in ("number", "negative"):
            problem = (
                "this is arithmetic, not a term: put it inside I(), as in I(2 * x) or I(1 / x)"
            )
            raise self.error(node, problem)
        if node.kind == "call" and node.text in CATEGORY:
            factor = self.category(node)
            key = f"C(`{factor.variable}`, {factor.base!r})"
        elif (node.kind, node.text) == ("call", "poly"):
            factor = self._polynomial(node)
            key = f"poly({factor.parts[-1].label(quote=True)})"
        else:
            inner = self.expression(node)
            # I(x) is a number, even if x is true or false.
            variable = inner.text if inner.kind == "name" and node.kind != "call" else ""
            factor, key = Factor(node, _term_label(inner), [inner], variable), inner.label(True)
        self.known.setdefault(key, factor)
        return key

    def category(self, node: Node) -> Factor:
        """Of C(x), or of a bare x."""
        inner, base = node, None
        while inner.kind == "call" and inner.text in CATEGORY:
            given = self.arguments(inner, "x", "ref" if inner.text == "relevel" else "base")
            inner, base = given.pop("x"), base or next(iter(given.values()), None)
        inner.kind = "name" if inner.kind == "number" else inner.kind  # as in C(2022)
        inner = self.expression(inner)
        factor = Factor(node, f"C({inner.label()})", [inner], inner.label())
        factor.is_category = True
        if base and (base.kind, base.text) == ("call", "Treatment"):  # as statsmodels writes it
            base = self.arguments(base, "reference")["reference"]
        if base and (base.kind == "call" or (base.kind == "name" and base.text in CODINGS)):
            problem = (
                'expected a baseline level, as in C(day, base="Mon"); there is no other coding'
            )
            raise self.error(base, problem)
        factor.base = level_text(base.text or base.label()) if base else None
        return factor

    def _polynomial(self, node: Node) -> Factor:
        given = self.arguments(node, "x", "degree", "raw")
        if "raw" in given and given["raw"].text not in ("TRUE", "True", "T"):
            problem = "poly() gives raw powers only; exact arithmetic needs no others"
            raise self.error(given["raw"], problem)
        most = self._count(given.get("degree", node), node, "degree", "poly(x, 3)")
        base = self.expression(given["x"])
        is_atom = base.kind in ("name", "call")
        inner = base if is_atom else Node("group", "", base.start, base.end, [base])
        self.expression(Node("power", "", node.start, node.end, [inner, given["degree"]]))
        powers = [
            Node("power", "", node.start, node.end, [inner, Node("number", str(power), 0, 0)])
            for power in range(2, most + 1)
        ]
        return Factor(node, f"poly({base.label()}, {most})", [base, *powers])

    def arguments(self, node: Node, *names: str) -> dict[str, Node]:
        """Those that a call is given, by name. The first is required."""
        if len(node.children) > len(names):
            raise self.error(node.children[len(names)], f"too many arguments for {node.text}()")
        given: dict[str, Node] = {}
        for expected, argument in zip(names, node.children):
            name = argument.text if argument.kind == "keyword" else expected
            if name not in names or name in given or (name != expected and not given):
                signature = f"{node.text}({', '.join(names)})"
                raise self.error(argument, f"expected {expected} here in {signature}")
            given[name] = argument.children[0] if argument.kind == "keyword" else argument
        return given

    def expression(self, root: Node) -> Node:
        """Check arithmetic or a condition, and tie each name in it to its column."""
        self._check(root)
        for node in root.walk():
            if degree(node, of_number=1) > MAX_DEGREE:
                problem = f"the degree of a power or product is limited to {MAX_DEGREE}"
                raise self.error(node, problem)
        return bare(root)

    def _check(self, node: Node) -> None:
        children = node.children
        if node.kind == "name" and node.text in CONSTANTS and node.text not in self._columns:
            node.kind, node.text = "number", node.text.rpartition(".")[2]
        elif node.kind == "name":
            try:
                column = match_name(node.text, self._columns)
            except UnknownNameError as error:
                raise self.error(node, str(error)) from error
            node.text = self.spellings.setdefault(column, node.text)
        elif node.kind == "number":
            try:
                literal(node)
            except ValueError as error:
                raise self.error(node, str(error)) from None
        elif node.kind == "call":
            children = self._check_call(node)
        elif node.kind == "comparison":
            children = self._check_comparison(node)
        elif node.kind in ("text", "dot", "keyword", "interaction"):
            problem = "expected a number or a column's name; an unusual name goes in backticks"
            raise self.error(node, "compare with ==, not =" if node.kind == "keyword" else problem)
        for child in children:
            if is_condition(node) and node.kind != "comparison" and bare(child).kind == "number":
                raise self.error(child, "expected a whole condition, as in k == 1 | k == 2")
            self._check(child)

    def _check_call(self, node: Node) -> list[Node]:
        """Returns the arguments."""
        if node.text in (*CATEGORY, "poly", "offset"):
            raise self.error(node, f"{node.text}() cannot stand here: it must be a term of its own")
        if node.text not in FUNCTIONS:
            raise self.error(
                node,
                f"unknown function {node.text!r}.{suggestion(node.text, FUNCTIONS)} The functions"
                f" are {', '.join(FUNCTIONS)}, poly, C, relevel and offset; put a column's name in"
                " backticks if it has brackets",
            )
        if node.text == "I" and node.children[0].kind == "keyword":
            return node.children
        more = ("n", "by") if node.text in SHIFTS else ("base",) if node.text == "log" else ()
        given = node.arguments = self.arguments(node, "x", *more)
        if "n" in given:
            self._count(given["n"], given["n"], "number of rows", f"{node.text}(x, 2, by=firm)")
        if "by" in given and given["by"].kind != "name":
            raise self.error(given["by"], "by takes the name of a column")
        if node.text in SHIFTS:
            self.refuse_learning(node, f"inside {node.text}()")
        node.children[0] = given["x"]
        return list(given.values())

    def _check_comparison(self, node: Node) -> list[Node]:
        """Returns the operands that are not text, with each list's items in place of the list."""
        operands = [node.children[0]]
        for operator, child in zip(node.operators, node.children[1:]):
            is_list = operator.text.strip("%").endswith("in")
            if is_list and not (child.kind == "group" or (child.kind, child.text) == ("call", "c")):
                raise self.error(child, 'expected a list of values, as in g %in% c("a", "b")')
            operands += child.children if is_list else [child]
        return [operand for operand in operands if operand.kind != "text"]

    def refuse_learning(self, root: Node, where: str) -> None:
        for node in root.walk():
            if node.kind == "call" and node.text in LEARNED:
                problem = f"{node.text}() needs the mean of all the rows first, so it can't be used"
                raise self.error(node, f"{problem} {where}. Exact sums lose nothing without it")

    def _count(self, node: Node, place: Node, what: str, example: str) -> int:
        digits = node.text if node.kind == "number" and len(node.text) < 10 else ""
        if not (digits.isdigit() and int(digits)):
            raise self.error(place, f"this needs a whole {what} of at least 1, as in {example}")
        return int(digits)


def _term_label(node: Node) -> str:
    """Arithmetic keeps its I() where it would otherwise read as an operator on terms."""
    is_wrapped = node.operators or node.kind in ("number", "not")
    return f"I({node.label()})" if is_wrapped else node.label()
