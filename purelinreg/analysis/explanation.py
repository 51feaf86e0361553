"""A fit worked by hand, on the user's own data, in exact fractions while they stay short."""

from __future__ import annotations

import re
from fractions import Fraction

from ..arithmetic.rounding import rounded_ratio
from ..errors import DataError
from ..formula_api.polynomials import in_units
from ..linalg.elimination import back_substitute, lu
from ..linalg.gram_schmidt import gram_schmidt
from ..linalg.matrix import Matrix
from ..linalg.systems import inverse
from ..regression.block import CONSTANT, RESPONSE
from ..regression.methods import design_rows
from ..regression.summary import p_text
from ..render.document import Document
from ..render.text import aligned, listing, number
from .perpendicular import draw_perpendicular

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from ..regression.model import Model
    from ..render.svg import Picture

MAX_ROWS, MAX_COLUMNS, MAX_MATRICES, MAX_CHARACTERS = 10, 6, 6, 13


def explain(model: Model) -> Explanation:
    """From the squared error to the p-values. `str()` is the text; `picture()` is the geometry.

    >>> from purelinreg import fit
    >>> text = str(explain(fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39], names=["x"])))
    >>> "y = 8x + 0" in text, "R² = explained / total = 640 / 660 = 32/33" in text
    (True, True)
    """
    if not model.solution.slots:
        raise DataError("there is nothing to explain: no coefficient can be estimated")
    return Explanation(model)


class Explanation(Document):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model, design, solution = model, model.design, model.solution
        kept = [pair for pair in zip(design.slots, design.names) if pair[0] in solution.slots]
        self._slots, self._names = [slot for slot, _ in kept], [name for _, name in kept]
        self._is_small = len(kept) <= MAX_COLUMNS
        self._w = "w·" * model.options.weighted
        self._is_line = len(kept) == 2 and self._slots[0] == CONSTANT
        self._sections, self._sum = 0, model.sums.value
        if self._is_small:
            self._system = Matrix(
                [[self._sum(i, j) for j in [*self._slots, RESPONSE]] for i in self._slots]
            )
            self._eliminated = lu(self._system, pivoting="first")
            upper = [list(row) for row in self._eliminated.u]
            self._b = back_substitute([row[:-1] for row in upper], [row[-1] for row in upper])
        else:
            found = in_units(solution, zip(solution.slots, solution.coefficients))
            self._b = [found[slot] for slot in self._slots]

        rows = self._data()
        self._squared_error()
        if self._is_line:
            self._means()
        self._elimination()
        self._perpendicular(rows)
        self._inference(self._squares())
        self.notes(model.notes)

    def picture(self) -> Picture:
        """y, the plane of the columns, and the perpendicular from one to the other."""
        return draw_perpendicular(self._model)

    def _repr_html_(self) -> str:
        return self.html() + str(self.picture())

    def _section(self, title: str, words: str, lines: Iterable[str] = ()) -> None:
        self._sections += 1
        self.heading(f"{self._sections}. {title}")
        self.paragraph(words)
        if text := "\n".join(lines):
            self.verbatim(text)

    def _centred(self, i: int, j: int) -> Any:
        return self._sum(i, j) - self._sum(i, CONSTANT) * self._sum(j, CONSTANT) / self._sum(
            CONSTANT, CONSTANT
        )

    def _data(self) -> list[list[Any]]:
        """Returns the rows of X and y, if they are few enough to work through."""
        model, n = self._model, self._model.n_observations
        words = (
            f"X has a column for each term, and y is {model.design.response}. There are {n:,} rows."
        )
        if model.aliased:
            words += f" Left out, since they depend on earlier columns: {listing(model.aliased)}."
        if "offset(" in model.design.formula:
            words += " The offset has been subtracted from y."
        self._section("The data", words + " Each row counts by its weight w." * bool(self._w))
        if not model.has_rows:
            return []
        block, shown = next(iter(model.blocks())), self._slots[:MAX_COLUMNS]
        rows = design_rows(block, [*shown, RESPONSE], exact=True)[
            : MAX_ROWS if n <= MAX_ROWS else 5
        ]
        table = [
            [*self._names[:MAX_COLUMNS], "y"],
            *([_short(value) for value in row] for row in rows),
        ]
        for line, weight in zip(
            table, ["w", *map(number, block.weights.floats())] if block.weights else ()
        ):
            line.append(weight)
        self.table(table + [["..."] * len(table[0])] * (len(rows) < n), ">" * len(table[0]))
        return rows if len(rows) == n and self._is_small and not self._w else []

    def _squared_error(self) -> None:
        terms = [
            f"b{k}" + ("" if slot == CONSTANT else f"·{name}")
            for k, (slot, name) in enumerate(zip(self._slots, self._names))
        ]
        residual = " - ".join(["y", *terms[:MAX_COLUMNS], *["..."] * (not self._is_small)])
        lines = [f"S = Σ {self._w}({residual})²", ""]
        for k, (slot, name) in enumerate(list(zip(self._slots, self._names))[:MAX_COLUMNS]):
            lines.append(
                f"∂S/∂b{k} = -2 Σ {self._w}{'' if slot == CONSTANT else name + '·'}({residual}) = 0"
            )
        words = (
            "Least squares makes S smallest. At the bottom of that bowl, every partial derivative"
            " is zero."
        )
        self._section("The squared error", words, lines)
        words = (
            "Multiplied out, the derivatives are one linear equation for each coefficient:"
            f" X'{'W' * bool(self._w)}X b = X'{'W' * bool(self._w)}y."
        )
        if not self._is_small:
            self._section(
                "The normal equations", f"{words} There are {len(self._slots)}, too many to print."
            )
            return
        unknowns = [f"b{k}" for k in range(len(self._slots))]
        self._section(
            "The normal equations",
            words,
            (f"{_combination(zip(row, unknowns))} = {_short(row[-1])}" for row in self._system),
        )

    def _means(self) -> None:
        x, w = self._slots[1], self._w
        mean_x, mean_y = (
            self._sum(slot, CONSTANT) / self._sum(CONSTANT, CONSTANT) for slot in (x, RESPONSE)
        )
        sxx, sxy = self._centred(x, x), self._centred(x, RESPONSE)
        lines = [
            f"mean x {_is(mean_x)}, mean y {_is(mean_y)}",
            f"Sxx = Σ {w}(x - mean x)² {_is(sxx)}",
            f"Sxy = Σ {w}(x - mean x)(y - mean y) {_is(sxy)}",
            f"slope = Sxy / Sxx {_is(sxy / sxx)}",
            f"intercept = mean y - slope·mean x {_is(mean_y - sxy / sxx * mean_x)}",
        ]
        self._section(
            "Means, Sxx and Sxy",
            f"For a line there is a short cut. Here x is {self._names[1]}.",
            lines,
        )

    def _elimination(self) -> None:
        lines = []
        if self._is_small:
            steps = list(self._eliminated.steps())
            lines += [*_augmented(self._system), ""]
            for step in steps:
                lines.append(
                    re.sub(r"\d+/\d+|\d{14,}", lambda m: _short(Fraction(m[0])), step.description)
                )
                if len(steps) <= MAX_MATRICES or step is steps[-1]:
                    lines += [*_augmented(step.matrix), ""]
            lines.append("Substituting back, from the last row up:")
        lines += [f"b{k} {_is(b)}" for k, b in enumerate(self._b)][:20][::-1]
        pairs = [
            (b, "" if slot == CONSTANT else name)
            for b, slot, name in zip(self._b, self._slots, self._names)
        ]
        pairs.sort(key=lambda pair: not pair[1])
        lines += ["", f"y = {_combination(pairs[:20])}" + " + ..." * (len(pairs) > 20)]
        self._section(
            "Gaussian elimination",
            "Clear the entries below the diagonal, then solve from the bottom.",
            lines,
        )

    def _perpendicular(self, rows: list[list[Any]]) -> None:
        lines = []
        basis = gram_schmidt(Matrix(rows)[:, :-1]).basis if rows else []
        for k, name in enumerate(self._names if self._is_small else ()):
            lower, upper = self._eliminated.l, self._eliminated.u
            left = _combination([(1, name), *((-lower[k, j], f"q{j}") for j in range(k))])
            lines.append(f"q{k} = {left}" + (f" = {_tuple(basis[k])}" if basis else ""))
            lines.append(
                f"     y·q{k} / q{k}·q{k} = {_enclosed(upper[k, -1])} / {_enclosed(upper[k, k])}"
                f" {_is(upper[k, -1] / upper[k, k])}"
            )
        if lines:
            shares = [(row[-1] / row[k], f"q{k}") for k, row in enumerate(self._eliminated.u)]
            lines += ["", f"foot = {_combination(shares)}"]
        if rows:
            foot = Matrix(rows)[:, :-1] @ self._b
            residuals = (Matrix(rows)[:, -1] - foot) * int(not self._model.solution.is_perfect)
            lines += [f"     = {_tuple(foot)} = X b", f"e = y - foot = {_tuple(residuals)}"]
            lines += [
                f"e·{name} {_is(residuals @ Matrix(rows)[:, k])}"
                for k, name in enumerate(self._names)
            ]
        words = (
            "Every X b lies in the plane that the columns span, and the nearest to y is the foot of"
            " the perpendicular. Gram-Schmidt makes the columns perpendicular, so that y can be"
            " projected on each alone. Each q·q is a pivot of the elimination: it is the same work."
        )
        self._section(
            "The same answer, as a projection",
            words + " Dot products carry the weights." * bool(self._w),
            lines,
        )

    def _squares(self) -> Fraction:
        solution = self._model.solution
        whole = self._sum(RESPONSE, RESPONSE)
        residual = whole - sum(
            b * self._sum(slot, RESPONSE) for b, slot in zip(self._b, self._slots)
        )
        if solution.is_perfect or not self._is_small:
            residual = solution.residual * Fraction(2) ** (
                2 * solution.exponents[RESPONSE] - solution.bits
            )
        total = (self._centred(RESPONSE, RESPONSE) if solution.has_constant else whole) * bool(
            solution.total
        )
        lines = [
            "total = explained + residual",
            f"{_short(total)} = {_short(total - residual)} + {_short(residual)}",
        ]
        if total:
            lines.append(
                f"R² = explained / total = {_enclosed(total - residual)} / {_enclosed(total)}"
                f" {_is(1 - residual / total)}"
            )
        if total and self._is_line:
            x = self._slots[1]
            lines.append(
                "r² = Sxy² / (Sxx·Syy)"
                f" {_is(self._centred(x, RESPONSE) ** 2 / (self._centred(x, x) * total))}, the"
                " squared correlation"
            )
        origin = "the mean of y" if solution.has_constant else "zero, as the model has no constant"
        self._section(
            "Sums of squares",
            "The residual is at right angles to the plane, so Pythagoras applies. Lengths are"
            f" measured from {origin}.",
            lines,
        )
        return Fraction(residual)

    def _inference(self, residual: Fraction) -> None:
        model, df, title = self._model, self._model.df_residual, "Standard errors, t and p"
        if not (df and residual):
            self._section(title, "No scatter is left to measure, so t and p are undefined.")
            return
        words = (
            "A coefficient's variance is s² times its entry c on the diagonal of the inverse of"
            " the equations' matrix. t is the coefficient over its standard error; p is the chance"
            f" of a t that far from 0, with {model.df_tests} degrees of freedom, if the true"
            " coefficient were 0."
        )
        if model.sandwich:
            words += (
                f" This model replaces √(s²·c) by {model.sandwich.name} errors, which the table"
                " shows."
            )
        self._section(
            title,
            words,
            [f"s² = residual / (n - k) = {_enclosed(residual)} / {df} {_is(residual / df)}"],
        )
        diagonal = inverse(self._system[:, :-1]) if self._is_small else None
        rows = [["Term", "b", "c", "Standard error" if model.sandwich else "√(s²·c)", "t", "p"]]
        for k, name in enumerate(self._names[:20]):
            figures = (
                number(model.standard_errors[name]),
                number(model.t_statistics[name]),
                p_text(model.p_values[name]),
            )
            rows.append(
                [
                    name,
                    _short(self._b[k]),
                    "..." if diagonal is None else _short(diagonal[k, k]),
                    *figures,
                ]
            )
        self.table(rows, "<>>>>>")


def _exact(value: Any) -> str | None:
    """As a fraction or a decimal, if either is exact and short."""
    fraction = Fraction(value)
    if max(abs(fraction.numerator), fraction.denominator) > 10**MAX_CHARACTERS:
        return None
    decimal = repr(float(fraction)).removesuffix(".0")
    is_decimal = Fraction(decimal) == fraction and len(decimal) <= len(str(fraction))
    text = decimal if is_decimal else str(fraction)
    return text if len(text.lstrip("-")) <= MAX_CHARACTERS else None


def _short(value: Any) -> str:
    return _exact(value) or number(rounded_ratio(*Fraction(value).as_integer_ratio()), 7)


def _is(value: Any) -> str:
    exact, rounded = _exact(value), number(rounded_ratio(*Fraction(value).as_integer_ratio()), 7)
    return (
        f"≈ {rounded}" if not exact else f"= {exact} ≈ {rounded}" if "/" in exact else f"= {exact}"
    )


def _enclosed(value: Any) -> str:
    return f"({_short(value)})" if "/" in _short(value) else _short(value)


def _tuple(values: Iterable[Any]) -> str:
    return f"({', '.join(map(_short, values))})"


def _combination(pairs: Iterable[tuple[Any, str]]) -> str:
    text = ""
    for factor, name in pairs:
        size = (
            _short(abs(factor)) if not name else "" if abs(factor) == 1 else _enclosed(abs(factor))
        )
        gap = "·" if (size and len(name) > 1) or ("e" in size and name) else ""
        text += f" {'-' if factor < 0 else '+'} {size}{gap}{name}"
    return text[3:] if text.startswith(" +") else "-" + text[3:]


def _augmented(matrix: Matrix) -> list[str]:
    rows = [[*map(_short, row[:-1]), "|", _short(row[-1])] for row in matrix]
    return [f"[ {line} ]" for line in aligned(rows, ">" * len(rows[0]))]
