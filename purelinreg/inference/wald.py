"""Wald's test of linear restrictions on the coefficients, written as text."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from fractions import Fraction

from ..arithmetic.decimals import parse_ratio
from ..errors import DataError, FormulaError, shown
from ..formula.coding import column_name, columns_of
from ..formula.design import FormulaDesign
from ..formula.polynomials import middle
from ..formula.syntax import MAX_NESTING, Node, error_at
from ..model.design import Design
from ..model.figures import inside
from ..model.model import Model
from ..model.results import TestResult, f_test, position_of
from ..render.notes import note

Linear = dict[int, Fraction]  # a factor for each slot, and for NUMBER

NUMBER = -1
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
# A term as someone might type it, brackets and all: I(x**2), C(day)[T.Mon], `unit price`.
_LETTER = r"`[^`]*`|[^-+*/=,()\[\s`]"
_TYPED = rf"(?:{_LETTER})(?:{_LETTER}|\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|\*\*)*"


def wald_test(model: Model, hypothesis: str) -> TestResult:
    """An F test of equations such as "a = b, c = -1", with the model's own covariance.

    >>> from purelinreg import fit
    >>> wald_test(fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39], names=["x"]), "2 * x = 16").statistic
    0.0
    """
    fitted = inside(model)
    stated = equations(hypothesis, fitted.design)
    for name, slot in zip(fitted.design.names, fitted.design.slots):
        if slot in fitted.fit.aliases and any(slot in equation for equation in stated):
            raise DataError(f"{name} is aliased, so it cannot be tested")
    # Each pivot is the least certain coefficient, or equations might stay nearly parallel.
    restrictions = _independent(stated, lambda slot: middle(fitted.fit.inverse(slot)))
    targets = [-restriction.pop(NUMBER, Fraction(0)) for restriction in restrictions]
    statistic = fitted.covariance().wald(restrictions, targets)
    text = "F is undefined: these coefficients' covariance is zero, singular or undefined."
    notes = [note("undefined", text)] * math.isnan(statistic)
    return f_test(statistic, (len(restrictions), fitted.df_tests), notes)


def equations(text: str, design: Design) -> list[Linear]:
    """Each as its left side less its right. A baseline level is a term whose coefficient is 0."""
    terms = {name: {slot: Fraction(1)} for name, slot in zip(design.names, design.slots)}
    if isinstance(design, FormulaDesign):
        for term in design.parsed.terms:
            for choices in columns_of(design.options(term, set())):
                terms.setdefault(column_name(choices), {})
    return _Parser(text, terms).equations()


def _independent(equations: list[Linear], variance: Callable[[int], Fraction]) -> list[Linear]:
    """By exact elimination, which drops an equation that follows from the others."""
    kept: dict[int, Linear] = {}  # by pivot
    for equation in equations:
        for lead, earlier in kept.items():
            if lead in equation:
                equation = plus(equation, earlier, -equation[lead] / earlier[lead])
        if list(equation) == [NUMBER]:
            raise FormulaError("the hypothesis contradicts itself: no coefficients satisfy it")
        if equation:
            sizes = {k: f * f * variance(k) for k, f in equation.items() if k != NUMBER}
            kept[max(sizes, key=sizes.__getitem__)] = equation
    if not kept:
        raise FormulaError("the hypothesis restricts no coefficient")
    return list(kept.values())


def plus(left: Linear, right: Linear, factor: Fraction | int) -> Linear:
    total = {key: left.get(key, 0) + factor * right.get(key, Fraction(0)) for key in left | right}
    return {key: value for key, value in total.items() if value}


class _Parser:
    """Terms' names can hold any character, so the longest name that fits is taken first."""

    def __init__(self, text: str, terms: dict[str, Linear]) -> None:
        if not isinstance(text, str):
            raise FormulaError(f'the hypothesis must be text such as "a = b", not {shown(text)}')
        self.text, self.terms, self.at, self.depth = text.replace("−", "-"), terms, 0, 0
        longest = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
        self._known = rf"(?:{longest})(?![\w(\[^:.]|\*\*)"

    def equations(self) -> list[Linear]:
        found: list[Linear] = []
        while not found or self._take(","):
            sides = [self._sum()]
            while self._take("==?"):
                sides.append(self._sum())
            found += [plus(a, b, -1) for a, b in zip(sides, sides[1:] or [{}])]
        if self.text[self.at :].strip():
            raise self._error("expected +, -, *, /, = or a comma here")
        return found

    def _sum(self) -> Linear:
        total = self._product()
        while sign := self._take("[-+]"):
            total = plus(total, self._product(), 1 if sign == "+" else -1)
        return total

    def _product(self) -> Linear:
        value = self._atom()
        while operator := self._take("[*/]"):
            other = self._atom()
            if operator == "*" and not value.keys() - {NUMBER}:
                value, other = other, value
            if other.keys() - {NUMBER} or (operator == "/" and not other):
                raise self._error("only multiply or divide by a number, and not by zero")
            factor = other.get(NUMBER, Fraction(0))
            value = plus({}, value, factor if operator == "*" else 1 / factor)
        return value

    def _atom(self) -> Linear:
        if name := self._take(self._known):
            return self.terms[name]
        if opening := self._take(r"[-+(]"):
            self.depth += 1
            if self.depth > MAX_NESTING:
                raise self._error(f"nested too deeply: the limit is {MAX_NESTING} levels")
            value = self._sum() if opening == "(" else plus({}, self._atom(), int(opening + "1"))
            if opening == "(" and not self._take(r"\)"):
                raise self._error("expected )")
            self.depth -= 1
            return value
        start = self.at
        try:
            if digits := self._take(_NUMBER):
                return plus({}, {NUMBER: Fraction(*parse_ratio(digits))}, 1)
            if typed := self._take(_TYPED):
                # The bare name of a category of two levels means the one that is no baseline.
                names = [name for name, term in self.terms.items() if term or "[" in typed]
                return self.terms[names[position_of(typed, names)]]
        except ValueError as error:
            self.at = start
            raise self._error(str(error)) from None
        raise self._error("expected a term or a number")

    def _take(self, pattern: str) -> str:
        match = re.compile(rf"\s*({pattern})").match(self.text, self.at)
        self.at = match.end() if match else self.at
        return match[1] if match else ""

    def _error(self, problem: str) -> FormulaError:
        start = len(self.text) - len(self.text[self.at :].lstrip())
        return error_at(self.text, Node("", "", start, start + 1), problem)
