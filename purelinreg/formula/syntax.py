"""Formula text to a tree, by recursive descent. Nothing is ever evaluated as Python.

From the loosest binding to the tightest: `~`, `|`, then `+ -`, `* /`, `%in%`, `:`, a leading sign,
and `^`. Inside brackets, conditions bind more loosely still: `or`, `and`, `not`, then comparisons.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from ..errors import FormulaError
from ..render.text import printable, width

MAX_NESTING = 40
MAX_LENGTH = 100_000
CHAINS = (
    ("or", "or | ||"),
    ("and", "and & &&"),
    ("comparison", "< <= > >= == != in not"),
    ("sum", "+ -"),
    ("product", "* /"),
    ("comparison", "%in%"),
    ("interaction", ":"),
)
CONDITION, COMPARISON, SUM = 0, 2, 3  # places in CHAINS

_NAME = r"""[^\s~+\-*/^:(),=`"'|&%$<>!\[\]{};#@?\\]"""
_TOKEN = re.compile(
    rf"""\s*(?:(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?(?!{_NAME}))|(?P<name>{_NAME}+)
    |`(?P<quoted>[^`]+)`|"(?P<text>[^"]*)"|'(?P<single>[^']*)'
    |(?P<symbol>\*\*|[<>=!]=|&&|\|\||%in%|\S))""",
    re.VERBOSE,
)
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("〜−", "~-")


class Node:
    """`kind` is a chain's name, or name, number, text, dot, call, keyword, group, not, negative or
    power. A chain has one of `operators` between each two children.
    """

    def __init__(
        self, kind: str, text: str, start: int, end: int, children: list[Node] | None = None
    ) -> None:
        self.kind, self.text, self.start, self.end = kind, text, start, end
        self.children = children or []
        self.operators: list[Node] = []
        self.arguments: dict[str, Node] = {}  # of a call, by name, once they are checked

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
            "not": "not {1}",
            "text": "'{0}'" if '"' in self.text else '"{0}"',
        }
        if self.kind == "power":
            return "^".join(parts)
        if quote and self.kind == "name":
            forms["name"] = "Q(" + forms["text"] + ")" if "`" in self.text else "`{0}`"
        return forms.get(self.kind, "{0}").format(self.text, ", ".join(parts))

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


def parse(formula: str, columns: Sequence[str] = ()) -> tuple[Node, Node, Node | None]:
    """The response, the terms, and what follows any `|`.

    >>> [side.label() for side in parse("log(y)~a*b+I(x**2>1)|firm")]
    ['log(y)', 'a * b + I(x^2 > 1)', 'firm']
    """
    parser = _Parser(formula, columns)
    if not any(token.kind == "symbol" and token.text == "~" for token in parser.tokens):
        raise parser.error('a formula needs a ~ between the response and the terms, as in "y ~ x"')
    left = parser.chain(SUM)
    parser.expect("~")
    right = parser.chain(SUM)
    absorbed = parser.chain(SUM) if parser.take("|") else None
    parser.expect("")
    return left, right, absorbed


def parse_expression(text: str, columns: Sequence[str]) -> Node:
    parser = _Parser(text, columns)
    node = parser.chain(CONDITION)
    parser.expect("")
    return node


class _Parser:
    def __init__(self, formula: str, columns: Sequence[str]) -> None:
        if not isinstance(formula, str):
            raise FormulaError(f'expected text such as "y ~ x", not {type(formula).__name__}')
        if len(formula) > MAX_LENGTH:
            raise FormulaError(f"a formula is limited to {MAX_LENGTH:,} characters")
        self.formula, self.columns, self.depth = formula, columns, 0
        self.tokens = [Node("symbol", "", len(formula), len(formula))]  # in reverse
        # Full-width signs are the usual ones, except within a column's name.
        plain = formula.rstrip()
        for name in sorted(columns, key=len, reverse=True) if not formula.isascii() else ():
            if name != name.translate(_TO_ASCII) and re.fullmatch(_NAME + "+", name):
                plain = plain.replace(name, "_" * len(name))
        plain = plain.translate(_TO_ASCII)
        for match in reversed(list(_TOKEN.finditer(plain))):
            kind = str(match.lastgroup)
            start = match.end() - len(match[0].lstrip())
            text = (
                match[kind] if kind in ("symbol", "number") else formula[slice(*match.span(kind))]
            )
            if kind == "name" and match[kind] == ".":
                kind = "dot"
            kind = {"single": "text", "quoted": "name"}.get(kind, kind)
            text = "^" if (kind, text) == ("symbol", "**") else text
            self.tokens.append(Node(kind, text, start, match.end()))

    def chain(self, level: int) -> Node:
        if level == len(CHAINS):
            return self.signed()
        if level == COMPARISON and (sign := self.take_not()):
            inner = self.nested(lambda: self.chain(level))
            return Node("not", "", sign.start, inner.end, [inner])
        kind, symbols = CHAINS[level]
        children, operators = [self.chain(level + 1)], []
        while operator := self.take(*symbols.split()):
            if operator.text == "not":
                operator.text += " " + self.expect("in").text
            operators.append(operator)
            children.append(self.chain(level + 1))
        if not operators:
            return children[0]
        node = Node(kind, "", children[0].start, children[-1].end, children)
        node.operators = operators
        return node

    def nested(self, parse: Callable[[], Node]) -> Node:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.error(f"the formula is nested too deeply: the limit is {MAX_NESTING} levels")
        node = parse()
        self.depth -= 1
        return node

    def signed(self) -> Node:
        if sign := self.take("+", "-"):
            node = self.nested(self.signed)
            return Node("negative", "", sign.start, node.end, [node]) if sign.text == "-" else node
        node = self.nested(self.atom)
        if self.take("^"):
            exponent = self.nested(self.signed)
            return Node("power", "", node.start, exponent.end, [node, exponent])
        return node

    def atom(self) -> Node:
        if opening := self.take("(", "["):
            items, end = self.listed(")" if opening.text == "(" else "]")
            is_list = opening.text == "[" or items[1:]  # as Python writes R's c(...)
            return Node(
                "call" if is_list else "group", "c" if is_list else "", opening.start, end, items
            )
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
        arguments, end = self.listed(")")
        function = re.sub(r"^(np|numpy|math)\.", "", token.text.translate(_TO_ASCII))
        if function == "Q" and [argument.kind for argument in arguments] == ["text"]:
            return Node("name", arguments[0].text, token.start, end)
        return Node("call", function, token.start, end, arguments)

    def listed(self, closing: str) -> tuple[list[Node], int]:
        items: list[Node] = []
        while not items or self.take(","):
            items.append(node := self.chain(CONDITION))
            if node.kind == "name" and self.take("="):
                value = self.chain(CONDITION)
                items[-1] = Node("keyword", node.text, node.start, value.end, [value])
        return items, self.expect(closing).end

    def take(self, *symbols: str) -> Node | None:
        token = self.tokens[-1]
        is_bare = token.kind == "symbol" or self.formula[token.start : token.end] == token.text
        return self.tokens.pop() if is_bare and token.text in symbols else None

    def take_not(self) -> Node | None:
        """A column may be named "not": then an operator follows it."""
        if self.tokens[-1].text == "not" and "not" in self.columns:
            after = self.tokens[-2]
            if after.kind == "symbol" and after.text not in ("(", "!"):
                return None
        return self.take("not", "!")

    def expect(self, symbol: str) -> Node:
        found = self.tokens[-1]
        if token := self.take(symbol):
            return token
        if not found.text and found.kind == "symbol":
            raise self.error(f"expected {symbol!r} before the end")
        advice = "Join terms with +, and put a name that has spaces or punctuation in backticks"
        if found.kind == "symbol" and found.text[0] in "<>=!&":
            advice = "Compare with ==, !=, < or >; as a term, that goes inside I(), as in I(x > 4)"
        raise self.error(f"unexpected {found.text!r}. {advice}")

    def error(self, problem: str) -> FormulaError:
        return error_at(self.formula, self.tokens[-1], problem)
