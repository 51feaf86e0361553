"""A predictor in Python or C that needs nothing else.

In floats, the terms of a cubic in Unix seconds cancel to nothing but noise. So the model is first
rewritten, exactly, in the distances u of its inputs from their centres, and rounded only then.
Users' names and levels appear in the code as string literals and nowhere else.
"""

import itertools
import math
import re
from fractions import Fraction

from ..arithmetic.conversion import BadValueError, to_column
from ..arithmetic.rounding import rounded_ratio
from ..checks import require, text_of
from ..engine.block import CONSTANT, FIRST_PREDICTOR
from ..errors import DataError, PurelinregError
from ..formula.design import FormulaDesign
from ..formula.expressions import CALENDAR, SHIFTS, Evaluator, is_condition, log_kind
from ..formula.polynomials import Expansion, Polynomial, middle, plus
from ..formula.syntax import Node
from ..model.figures import inside
from ..model.model import Model
from ..render.code import C, Program, Python
from ..tables.pieces import Chunk


def export(model: Model, to: str = "python", prefix: str = "") -> str:
    """Source code with a function `predict`, which takes the formula's variables in order.

    `prefix` goes before that name, and before C's other global names.

    >>> from purelinreg import fit
    >>> print(export(fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39]), to="c"))
    /* ...
    double predict(double x0)
    {
        const double u0 = x0 - 3.0;
        return 24.0
            + 8.0 * u0;
    }
    <BLANKLINE>
    """
    languages = {"python": Python, "c": C}
    if text_of(to, "to").lower() not in languages:
        raise PurelinregError(f'to must be "python" or "c", not {to!r}')
    is_name = isinstance(prefix, str) and re.fullmatch("([A-Za-z][A-Za-z0-9_]*)?", prefix)
    require(bool(is_name), "prefix", "letters, digits and _, starting with a letter", prefix)
    return _Exporter(model, languages[to.lower()], prefix).source()


class _Exporter:
    def __init__(self, model: Model, language: type[Program], prefix: str) -> None:
        self._fitted = inside(model)
        self._design = design = self._fitted.design
        self._levels = design.level_lists if isinstance(design, FormulaDesign) else {}
        if isinstance(design, FormulaDesign):
            _require_plain(design)
        self._program = language(design.variables, design.response, self._levels, prefix)
        self._atoms: dict[str, Polynomial] = {}
        self._expansion = Expansion(design, self._atom)
        self._columns = self._expansion.columns()

    def source(self) -> str:
        fit, sums = self._fitted.fit, self._fitted.sums
        for slot, alias in fit.aliases.items():  # a new row must keep each dependence
            terms = {slot: Fraction(-1)} | {k: middle(alias.coefficient(k)) for k in alias.on}
            square = 16 * alias.left().centre() + sums.centred(slot, slot) / 2**50
            square = square if square.sign() > 0 else square * 0
            limit = (square / sums.value(CONSTANT, CONSTANT)).rounded(root=True)
            self._program.require_small(self._sum(terms, {}), limit)
        terms = {slot: middle(fit.coefficient(slot)) for slot in fit.kept}
        return self._program.source(self._sum(terms, self._expansion.offset()))

    def _sum(self, terms: dict[int, Fraction], start: Polynomial) -> list[str]:
        """The summands of Σ coefficient × column. Categories index tables of coefficients."""
        groups: dict[tuple[str, ...], dict[tuple[str, ...], Polynomial]] = {(): {(): start}}
        for slot, coefficient in terms.items():
            pairs, polynomial = self._columns[slot]
            cells = groups.setdefault(tuple(name for name, _ in pairs), {})
            levels = tuple(level for _, level in pairs)
            cells[levels] = plus(cells.get(levels, {}), polynomial, coefficient)
        summands = self._summands(groups.pop(())[()])
        for categories, cells in groups.items():
            grid = list(itertools.product(*(self._levels[name] for name in categories)))
            for monomial in sorted({monomial for cell in cells.values() for monomial in cell}):
                values = [
                    _rounded(cells.get(levels, {}).get(monomial, Fraction(0))) for levels in grid
                ]
                summands.append(_product(self._program.lookup(categories, values), monomial))
        return summands or ["0.0"]

    def _summands(self, polynomial: Polynomial) -> list[str]:
        return [_product(repr(_rounded(polynomial[m])), m) for m in sorted(polynomial)]

    def _atom(self, node: Node) -> Polynomial:
        """A variable or a function's value, as its centre plus a new u."""
        key = node.label(quote=True)
        if key not in self._atoms:
            code, centre = self._code(node), self._centre(node)
            self._program.define(f"u{len(self._atoms)}", code, centre)
            self._atoms[key] = plus({(len(self._atoms),): Fraction(1)}, {(): Fraction(centre)})
        return self._atoms[key]

    def _code(self, node: Node) -> str:
        if node.kind == "name":
            return f"x{self._design.variables.index(node.text)}"
        parts = [self._argument(child) for child in node.children]
        if node.operators:
            rest = "".join(f" {o.text} {part}" for o, part in zip(node.operators, parts[1:]))
            return f"({parts[0]}{rest})"
        if "base" in node.arguments and not log_kind(node):
            base = self._program.call("log", [self._argument(node.arguments["base"])])
            return f"({self._program.call('log', parts[:1])} / {base})"
        if node.kind == "power":
            return self._program.call("pow", parts)
        return self._program.call(log_kind(node) or node.text, parts[:1])

    def _argument(self, node: Node) -> str:
        if node.kind == "name":
            return self._code(node)
        return f"({' + '.join(self._summands(self._expansion(node))) or '0.0'})"

    def _centre(self, node: Node) -> float:
        """The value at the middle of the data."""
        chunk, sums = Chunk([1]), self._fitted.sums
        for name in node.names():
            if name in self._fitted.ranges:
                low, high = self._fitted.ranges[name]
                value = low / 2 + high / 2
                value = round(value) if high - low > 2 and math.isfinite(value) else value
            else:  # an Accumulator's model knows its means only
                value = sums.mean(FIRST_PREDICTOR + self._design.variables.index(name)).near()
            chunk.numbers[name] = to_column([value if math.isfinite(value) else 0])[0]
        means = self._design.encoder.means if isinstance(self._design, FormulaDesign) else {}
        try:
            return Evaluator(chunk, means)(node).floats()[0]
        except BadValueError:
            return 0.0


def _require_plain(design: FormulaDesign) -> None:
    encoder, problems = design.encoder, []
    design.refuse_absorbed("cannot export")
    for node in [node for root in encoder.expressions for node in root.walk()]:
        if is_condition(node) or (node.kind == "call" and node.text in SHIFTS + CALENDAR):
            problems.append(f"{node.label()} is no arithmetic. Make it a column of the data")
    problems += [f"{name} is a computed category. Make it a column" for name in encoder.computed]
    for name in set(design.level_lists) & set(encoder.numeric_variables):
        problems.append(f"{name} is used both as a number and as a category")
    if problems:
        raise DataError("cannot export: " + problems[0])


def _product(coefficient: str, monomial: tuple[int, ...]) -> str:
    return " * ".join([coefficient, *(f"u{atom}" for atom in monomial)])


def _rounded(value: Fraction) -> float:
    result = rounded_ratio(value.numerator, value.denominator)
    if math.isinf(result) or (value and not result):
        raise DataError("cannot export: a coefficient is beyond the range of a float")
    return result
