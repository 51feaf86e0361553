"""The leaves of a formula: columns, arithmetic, C() and poly(), tied to the data's names."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import FormulaError, UnknownNameError
from ..tables.levels import level_text
from ..tables.table import match_name, suggestion
from .expressions import FUNCTIONS, bare, degree, literal
from .syntax import Node, error_at

MAX_DEGREE = 50
PI = ("pi", "np.pi", "math.pi")
CATEGORY = ("C", "factor", "as.factor")


class Factor:
    """A variable, an expression or a polynomial: one numeric column for each of `parts`.

    `variable` is set if it is one column of the data, which may turn out to be a category.
    """

    def __init__(self, node: Node, label: str, parts: list[Node]) -> None:
        self.node, self.label, self.parts = node, label, parts
        self.variable = parts[0].text if [part.kind for part in parts] == ["name"] else ""
        self.is_category = False
        self.base: str | None = None

    def part_label(self, index: int) -> str:
        return _term_label(self.parts[index])


class Factors:
    """The factors of one formula, in the order in which they first appear."""

    def __init__(self, formula: str, columns: Sequence[str]) -> None:
        self._formula, self._columns = formula, columns
        self.known: dict[str, Factor] = {}
        self.spellings: dict[str, str] = {}  # a column goes by the name that is first typed for it

    def error(self, node: Node, problem: str) -> FormulaError:
        return error_at(self._formula, node, problem)

    def factor(self, node: Node) -> str:
        """Register a factor, and return what identifies it."""
        if node.kind in ("number", "negative"):
            raise self.error(
                node,
                "this is arithmetic, not a term: put it inside I(), as in I(2 * x) or I(1 / x)",
            )
        if node.kind == "call" and node.text in CATEGORY:
            factor = self._category(node)
            key = f"C(`{factor.variable}`, {factor.base!r})"
        elif (node.kind, node.text) == ("call", "poly"):
            factor = self._polynomial(node)
            key = f"poly({factor.parts[-1].label(quote=True)})"
        else:
            inner = self.expression(node)
            factor, key = Factor(node, _term_label(inner), [inner]), inner.label(quote=True)
            if node.kind == "call":
                factor.variable = ""  # I(x) is a number, even if x is true or false
        self.known.setdefault(key, factor)
        return key

    def _category(self, node: Node) -> Factor:
        column, *rest = self.arguments(node, "x", "base")
        if column.kind != "name":
            raise self.error(column, f"{node.text}() takes the name of a column")
        factor = Factor(node, f"C({self.expression(column).text})", [column])
        factor.is_category = True
        for base in rest:
            if (base.kind, base.text) == ("call", "Treatment"):  # as statsmodels writes it
                base = self.arguments(base, "reference")[0]
            is_coding = base.kind == "name" and base.text in (
                "Sum",
                "Helmert",
                "Poly",
                "Diff",
                "Treatment",
            )
            if is_coding or (base.children and base.kind != "negative"):
                raise self.error(
                    base,
                    'expected a baseline level, as in C(day, base="Mon"); there is no other coding',
                )
            factor.base = level_text(base.text or base.label())
        return factor

    def _polynomial(self, node: Node) -> Factor:
        base, *rest = self.arguments(node, "x", "degree", "raw")
        if rest[1:] and rest[1].text not in ("TRUE", "True", "T"):
            raise self.error(
                rest[1], "poly() gives raw powers only; exact arithmetic needs no others"
            )
        digits = rest[0].text if rest and rest[0].kind == "number" else ""
        if not (digits.isdigit() and digits.strip("0")):
            raise self.error(node, "poly() needs a whole degree of at least 1, as in poly(x, 3)")
        base = self.expression(base)
        is_atom = base.kind in ("name", "call")
        inner = base if is_atom else Node("group", "", base.start, base.end, [base])
        self.expression(Node("power", "", node.start, node.end, [inner, rest[0]]))
        powers = [
            Node("power", "", node.start, node.end, [inner, Node("number", str(power), 0, 0)])
            for power in range(2, int(rest[0].text) + 1)
        ]
        factor = Factor(node, f"poly({base.label()}, {len(powers) + 1})", [base, *powers])
        factor.variable = ""
        return factor

    def arguments(self, node: Node, *names: str) -> list[Node]:
        if len(node.children) > len(names):
            raise self.error(node.children[len(names)], f"too many arguments for {node.text}()")
        for name, argument in zip(names, node.children):
            if argument.kind == "keyword" and argument.text != name:
                raise self.error(
                    argument, f"expected {name} here in {node.text}({', '.join(names)})"
                )
        return [child.children[0] if child.kind == "keyword" else child for child in node.children]

    def expression(self, root: Node) -> Node:
        """Check arithmetic, and tie each name in it to its column."""
        self.check_numbers(root)
        for node in root.walk():
            if node.kind == "name" and node.text in PI and node.text not in self._columns:
                node.kind, node.text = "number", "pi"
            elif node.kind == "name":
                try:
                    column = match_name(node.text, self._columns)
                except UnknownNameError as error:
                    raise self.error(node, str(error)) from error
                node.text = self.spellings.setdefault(column, node.text)
            elif node.kind == "call" and node.text in (*CATEGORY, "poly", "offset"):
                raise self.error(
                    node, f"{node.text}() cannot stand here: it must be a term of its own"
                )
            elif node.kind == "call" and node.text not in FUNCTIONS:
                raise self.error(
                    node,
                    f"unknown function {node.text!r}.{suggestion(node.text, FUNCTIONS)} The"
                    f" functions are {', '.join(FUNCTIONS)}, poly, C and offset; put a column's"
                    " name in backticks if it has brackets",
                )
            elif node.kind == "call" and len(node.children) > 1:
                raise self.error(node.children[1], f"{node.text}() takes one argument")
            elif node.kind in ("text", "dot", "keyword", "interaction"):
                raise self.error(
                    node, "expected a number or a column's name; an unusual name goes in backticks"
                )
        for node in root.walk():
            if degree(node, of_number=1) > MAX_DEGREE:
                raise self.error(
                    node, f"the degree of a power or product is limited to {MAX_DEGREE}"
                )
        return bare(root)

    def check_numbers(self, root: Node) -> None:
        for node in root.walk():
            try:
                if node.kind == "number":
                    literal(node)
            except ValueError as error:
                raise self.error(node, str(error)) from None


def _term_label(node: Node) -> str:
    """Arithmetic keeps its I() where it would otherwise read as an operator on terms."""
    return f"I({node.label()})" if node.operators or node.kind == "number" else node.label()
