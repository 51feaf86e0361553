"""A model's columns as exact polynomials in its variables, for calibration and export."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from ..engine.ball import Ball
from ..engine.block import CONSTANT
from ..errors import FormulaError
from ..model.design import Design
from .design import FormulaDesign
from .expressions import LEARNED, is_polynomial, literal, whole_power
from .syntax import Node

# A coefficient for each monomial, which is the sorted numbers of its atoms: (0, 0, 1) is a²b.
Polynomial = dict[tuple[int, ...], Fraction]
Levels = tuple[tuple[str, str], ...]  # the categories' levels at which a column is not zero

MAX_MONOMIALS = 20_000
ONE: Polynomial = {(): Fraction(1)}


def plus(left: Polynomial, right: Polynomial, factor: Fraction | int = 1) -> Polynomial:
    total = dict(left)
    for monomial, coefficient in right.items():
        total[monomial] = total.get(monomial, 0) + factor * coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def times(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) * len(right) > MAX_MONOMIALS:
        raise FormulaError(f"multiplied out, a term has more than {MAX_MONOMIALS:,} parts")
    product: Polynomial = {}
    for first, a in left.items():
        for second, b in right.items():
            monomial = tuple(sorted(first + second))
            product[monomial] = product.get(monomial, 0) + a * b
    return product


def middle(ball: Ball) -> Fraction:
    return Fraction(ball.middle, ball.denominator)


class Expansion:
    """`atom` gives the polynomial that stands for a variable, or for a function of variables."""

    def __init__(self, design: Design, atom: Callable[[Node], Polynomial]) -> None:
        self._design, self._atom = design, atom

    def columns(self) -> dict[int, tuple[Levels, Polynomial]]:
        """For each of the model's slots."""
        design = self._design
        found: dict[int, tuple[Levels, Polynomial]] = {CONSTANT: ((), ONE)}
        if not isinstance(design, FormulaDesign):
            for term in design.terms:
                found[term.slots[0]] = (), self(Node("name", term.name, 0, 0))
            return found
        parts = {key: self(node) for key, node in design.encoder.parts.items()}
        for ((keys, categories), levels), slot in design.cells.items():
            product = reduce(times, map(parts.__getitem__, keys), ONE)
            found[slot] = tuple(zip(categories, levels)), product
        return found

    def offset(self) -> Polynomial:
        nodes = self._design.parsed.offsets if isinstance(self._design, FormulaDesign) else []
        return reduce(plus, map(self, nodes), {})

    def __call__(self, node: Node) -> Polynomial:
        if node.kind == "number":
            return {(): Fraction(*literal(node))}
        if node.kind == "call" and node.text in LEARNED:
            assert isinstance(self._design, FormulaDesign)
            numerator, denominator, deviation = self._design.encoder.means[node.label(quote=True)]
            centred = plus(self(node.children[0]), ONE, -Fraction(numerator, denominator))
            return plus({}, centred, 1 / Fraction(deviation if node.text == "scale" else 1))
        if not is_polynomial(node):
            return self._atom(node)
        value = self(node.children[0])
        if node.kind == "power":
            return reduce(times, [value] * (whole_power(node) or 0), ONE)
        for operator, child in zip(node.operators, node.children[1:]):
            sign = -1 if operator.text == "-" else 1
            other = self(child)
            value = times(value, other) if operator.text == "*" else plus(value, other, sign)
        return plus({}, value, -1) if node.kind == "negative" else value
