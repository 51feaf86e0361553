"""Formula text to a tree, by recursive descent. Nothing is ever evaluated as Python.

From the loosest binding to the tightest: `~`, then `+ -`, `* /`, `:`, a leading sign, and `^`.
"""

from __future__ import annotations

import re

from ..errors import FormulaError
from ..render.text import printable, width

MAX_NESTING = 40
MAX_LENGTH = 100_000
CHAINS = (("sum", "+-"), ("product", "*/"), ("interaction", ":"))

_NAME = r"""[^\s~+\-*/^:(),=`"'|&%$<>!\[\]{};#@?\\]"""
_TOKEN = re.compile(
    rf"""\s*(?:(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?(?!{_NAME}))|(?P<name>{_NAME}+)
    |`(?P<quoted>[^`]+)`|"(?P<text>[^"]*)"|'(?P<single>[^']*)'|(?P<symbol>\*\*|\S))""",
    re.VERBOSE,
)
_FULL_WIDTH = {"～": "~", "〜": "~", "＋": "+", "−": "-", "＊": "*"}


class Node:
    """`kind` is a chain's name, or name, number, text, dot, call, keyword, group, negative, power.

    A chain has one of `operators` between each two children.
    """

    def __init__(
        self, kind: str, text: str, start: int, end: int, children: list[Node] | None = None
    ) -> None:
        self.kind, self.text, self.start, self.end = kind, text, start, end
        self.children = children or []
        self.operators: list[Node] = []

    def label(self, quote: bool = False) -> str:
        """The expression in one spelling. With `quote`, names can't be mistaken for anything."""
        parts = [child.label(quote) for child in self.children]
        if self.operators:
            gap = "" if self.kind == "interaction" else " "
            rest = (gap + o.text + gap + part for o, part in zip(self.operators, parts[1:]))
            return parts[0] + "".join(rest)
        forms = {
            "call": "{0}({1})",
            "keyword": "{0}={1}",
            "group": "({1})",
            "negative": "-{1}",
            "text": '"{0}"',
        }
        if self.kind == "power":
            return "^".join(parts)
        form = "`{0}`" if quote and self.kind == "name" else forms.get(self.kind, "{0}")
        return form.format(self.text, ", ".join(parts))

    def walk(self) -> list[Node]:
        return [self, *(node for child in self.children for node in child.walk())]

    def names(self) -> list[str]:
        return list(dict.fromkeys(node.text for node in self.walk() if node.kind == "name"))


def error_at(formula: str, node: Node, problem: str) -> FormulaError:
    """The problem, then the formula with carets under the token."""
    line = re.sub(r"\s", " ", formula)
    end = min(node.end, node.start + 60)
    before, token = printable(line[: node.start][-60:]), printable(line[node.start : end])
    shown = before + token + printable(line[end : end + 30])
    return FormulaError(
        f"{problem}\n    {shown}\n    {' ' * width(before)}{'^' * max(1, width(token))}"
    )


def parse(formula: str) -> tuple[Node, Node]:
    """The two sides.

    >>> [side.label() for side in parse("log(y)~a*b+x**2")]
    ['log(y)', 'a * b + x^2']
    """
    parser = _Parser(formula)
    if not any(token.kind == "symbol" and token.text == "~" for token in parser.tokens):
        raise parser.error('a formula needs a ~ between the response and the terms, as in "y ~ x"')
    left = parser.chain()
    parser.expect("~")
    right = parser.chain()
    parser.expect("")
    return left, right


class _Parser:
    def __init__(self, formula: str) -> None:
        if not isinstance(formula, str):
            raise FormulaError(
                f'the formula must be text such as "y ~ x", not {type(formula).__name__}'
            )
        if len(formula) > MAX_LENGTH:
            raise FormulaError(f"a formula is limited to {MAX_LENGTH:,} characters")
        self.formula, self.depth = formula, 0
        self.tokens = [Node("symbol", "", len(formula), len(formula))]  # in reverse
        plain = formula.rstrip().translate(str.maketrans(_FULL_WIDTH))
        for match in reversed(list(_TOKEN.finditer(plain))):
            kind = str(match.lastgroup)
            start = match.end() - len(match[0].lstrip())
            text = match[kind] if kind == "symbol" else formula[slice(*match.span(kind))]
            if kind == "name" and text == ".":
                kind = "dot"
            kind = {"single": "text", "quoted": "name"}.get(kind, kind)
            self.tokens.append(
                Node(kind, "^" if (kind, text) == ("symbol", "**") else text, start, match.end())
            )

    def chain(self, level: int = 0) -> Node:
        if level == len(CHAINS):
            return self.signed()
        kind, symbols = CHAINS[level]
        children, operators = [self.chain(level + 1)], []
        while operator := self.take(*symbols):
            operators.append(operator)
            children.append(self.chain(level + 1))
        if not operators:
            return children[0]
        node = Node(kind, "", children[0].start, children[-1].end, children)
        node.operators = operators
        return node

    def signed(self) -> Node:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.error(f"the formula is nested too deeply: the limit is {MAX_NESTING} levels")
        if sign := self.take("+", "-"):
            node = self.signed()
            if sign.text == "-":
                node = Node("negative", "", sign.start, node.end, [node])
        else:
            node = self.atom()
            if self.take("^"):
                exponent = self.signed()
                node = Node("power", "", node.start, exponent.end, [node, exponent])
        self.depth -= 1
        return node

    def atom(self) -> Node:
        if opening := self.take("("):
            inner = self.chain()
            return Node("group", "", opening.start, self.expect(")").end, [inner])
        if self.tokens[-1].kind == "symbol":
            found = self.tokens[-1].text
            if found in ("`", '"', "'"):
                raise self.error(f"this {found} is never closed")
            raise self.error(
                f"expected a column or a term, but found {repr(found) if found else 'the end'}"
            )
        token = self.tokens.pop()
        if token.kind != "name" or not self.take("("):
            return token
        arguments = [self.argument()]
        while self.take(","):
            arguments.append(self.argument())
        end, function = self.expect(")").end, re.sub(r"^(np|numpy|math)\.", "", token.text)
        if function == "Q" and [argument.kind for argument in arguments] == ["text"]:
            return Node("name", arguments[0].text, token.start, end)
        return Node("call", function, token.start, end, arguments)

    def argument(self) -> Node:
        node = self.chain()
        if node.kind == "name" and self.take("="):
            value = self.chain()
            return Node("keyword", node.text, node.start, value.end, [value])
        return node

    def take(self, *symbols: str) -> Node | None:
        token = self.tokens[-1]
        return self.tokens.pop() if token.kind == "symbol" and token.text in symbols else None

    def expect(self, symbol: str) -> Node:
        found = self.tokens[-1]
        if token := self.take(symbol):
            return token
        if not found.text and found.kind == "symbol":
            raise self.error(f"expected {symbol!r} before the end")
        raise self.error(
            f"unexpected {found.text!r}. Join terms with +, and put a name that has spaces or "
            "punctuation in backticks, as in `unit price`"
        )

    def error(self, problem: str) -> FormulaError:
        return error_at(self.formula, self.tokens[-1], problem)
