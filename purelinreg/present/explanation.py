"""A fit worked by hand, on the user's own data, in exact fractions while they stay short."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction

from ..engine.block import CONSTANT, RESPONSE
from ..errors import DataError
from ..formula.polynomials import middle
from ..hints import Any
from ..linalg.elimination import back_substitute
from ..linalg.factorisations.lu import lu
from ..linalg.factorisations.qr import gram_schmidt
from ..linalg.factorisations.square import inverse
from ..linalg.matrix import Matrix
from ..model.figures import inside
from ..model.methods import design_rows
from ..model.model import Model
from ..render.document import Document
from ..render.svg import Picture
from ..render.text import listing, number, p_text
from .notation import augmented, combination, coordinates, enclosed, equals, short
from .perpendicular import draw_perpendicular

MAX_ROWS, MAX_COLUMNS, MAX_MATRICES = 10, 6, 6


def explain(model: Model) -> Explanation:
    """From the squared error to the p-values. `str()` is the text; `picture()` is the geometry.

    >>> from purelinreg import fit
    >>> text = str(explain(fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39], names=["x"])))
    >>> "y = 8x + 0" in text, "R² = explained / total = 640 / 660 = 32/33" in text
    (True, True)
    """
    if not inside(model).fit.kept:
        raise DataError("there is nothing to explain: no coefficient can be estimated")
    return Explanation(model)


class Explanation(Document):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model, self._fitted = model, inside(model)
        design, fit = self._fitted.design, self._fitted.fit
        kept = [pair for pair in zip(design.slots, design.names) if pair[0] in fit.kept]
        self._slots, self._names = [slot for slot, _ in kept], [name for _, name in kept]
        self._is_small = len(kept) <= MAX_COLUMNS
        self._w = "w·" * self._fitted.options.weighted
        self._is_line = len(kept) == 2 and self._slots[0] == CONSTANT
        self._sections = 0
        if self._is_small:
            columns = [*self._slots, RESPONSE]
            self._system = Matrix([[self._sum(i, j) for j in columns] for i in self._slots])
            self._eliminated = lu(self._system, pivoting="first")
            upper = [list(row) for row in self._eliminated.u]
            self._b = back_substitute([row[:-1] for row in upper], [row[-1] for row in upper])
        else:
            self._b = [middle(fit.coefficient(slot)) for slot in self._slots]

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

    def _sum(self, i: int, j: int) -> Fraction:
        return middle(self._fitted.sums.value(i, j))

    def _mean(self, slot: int) -> Any:
        return self._sum(slot, CONSTANT) / self._sum(CONSTANT, CONSTANT)

    def _centred(self, i: int, j: int) -> Any:
        return self._sum(i, j) - self._mean(i) * self._sum(j, CONSTANT)

    def _data(self) -> list[tuple[Any, ...]]:
        """Returns the rows of X and y, if they are few enough to work through."""
        model, n = self._model, self._model.n_observations
        words = f"X has a column for each term, and y is {self._fitted.design.response}."
        words += f" There are {n:,} rows."
        if model.aliased:
            words += f" Left out, since they depend on earlier columns: {listing(model.aliased)}."
        if "offset(" in self._fitted.design.formula:
            words += " The offset has been subtracted from y."
        self._section("The data", words + " Each row counts by its weight w." * bool(self._w))
        if self._fitted.rows is None:
            return []
        block, shown = next(iter(self._fitted.blocks())), self._slots[:MAX_COLUMNS]
        rows = design_rows(block, [*shown, RESPONSE], in_fractions=True)
        rows = rows if n <= MAX_ROWS else rows[:5]
        table = [[*self._names[:MAX_COLUMNS], "y"]] + [list(map(short, row)) for row in rows]
        weights = ["w", *map(number, block.weights.floats())] if block.weights else []
        for line, weight in zip(table, weights):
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
            (f"{combination(zip(row, unknowns))} = {short(row[-1])}" for row in self._system),
        )

    def _means(self) -> None:
        x, w = self._slots[1], self._w
        mean_x, mean_y = self._mean(x), self._mean(RESPONSE)
        sxx, sxy = self._centred(x, x), self._centred(x, RESPONSE)
        lines = [
            f"mean x {equals(mean_x)}, mean y {equals(mean_y)}",
            f"Sxx = Σ {w}(x - mean x)² {equals(sxx)}",
            f"Sxy = Σ {w}(x - mean x)(y - mean y) {equals(sxy)}",
            f"slope = Sxy / Sxx {equals(sxy / sxx)}",
            f"intercept = mean y - slope·mean x {equals(mean_y - sxy / sxx * mean_x)}",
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
            lines += [*augmented(self._system), ""]
            for step in steps:
                lines.append(
                    re.sub(r"\d+/\d+|\d{14,}", lambda m: short(Fraction(m[0])), step.description)
                )
                if len(steps) <= MAX_MATRICES or step is steps[-1]:
                    lines += [*augmented(step.matrix), ""]
            lines.append("Substituting back, from the last row up:")
        lines += [f"b{k} {equals(b)}" for k, b in enumerate(self._b)][:20][::-1]
        pairs = [
            (b, "" if slot == CONSTANT else name)
            for b, slot, name in zip(self._b, self._slots, self._names)
        ]
        pairs.sort(key=lambda pair: not pair[1])
        lines += ["", f"y = {combination(pairs[:20])}" + " + ..." * (len(pairs) > 20)]
        self._section(
            "Gaussian elimination",
            "Clear the entries below the diagonal, then solve from the bottom.",
            lines,
        )

    def _perpendicular(self, rows: list[tuple[Any, ...]]) -> None:
        lines = []
        basis = gram_schmidt(Matrix(rows)[:, :-1]).basis if rows else []
        for k, name in enumerate(self._names if self._is_small else ()):
            lower, upper = self._eliminated.l, self._eliminated.u
            left = combination([(1, name), *((-lower[k, j], f"q{j}") for j in range(k))])
            lines.append(f"q{k} = {left}" + (f" = {coordinates(basis[k])}" if basis else ""))
            lines.append(
                f"     y·q{k} / q{k}·q{k} = {enclosed(upper[k, -1])} / {enclosed(upper[k, k])}"
                f" {equals(upper[k, -1] / upper[k, k])}"
            )
        if lines:
            shares = [(row[-1] / row[k], f"q{k}") for k, row in enumerate(self._eliminated.u)]
            lines += ["", f"foot = {combination(shares)}"]
        if rows:
            foot = Matrix(rows)[:, :-1] @ self._b
            residuals = (Matrix(rows)[:, -1] - foot) * int(not self._fitted.fit.is_perfect)
            lines += [
                f"     = {coordinates(foot)} = X b",
                f"e = y - foot = {coordinates(residuals)}",
            ]
            lines += [
                f"e·{name} {equals(residuals @ Matrix(rows)[:, k])}"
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
        fit = self._fitted.fit
        whole = self._sum(RESPONSE, RESPONSE)
        explained = sum(b * self._sum(slot, RESPONSE) for b, slot in zip(self._b, self._slots))
        residual = whole - explained
        if fit.is_perfect or not self._is_small:
            residual = middle(fit.residual)
        about_origin = self._centred(RESPONSE, RESPONSE) if fit.has_constant else whole
        total = about_origin if fit.total else 0
        lines = [
            "total = explained + residual",
            f"{short(total)} = {short(total - residual)} + {short(residual)}",
        ]
        if total:
            lines.append(
                f"R² = explained / total = {enclosed(total - residual)} / {enclosed(total)}"
                f" {equals(1 - residual / total)}"
            )
        if total and self._is_line:
            x = self._slots[1]
            lines.append(
                "r² = Sxy² / (Sxx·Syy)"
                f" {equals(self._centred(x, RESPONSE) ** 2 / (self._centred(x, x) * total))}, the"
                " squared correlation"
            )
        origin = "the mean of y" if fit.has_constant else "zero, as the model has no constant"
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
            f" of a t that far from 0, with {self._fitted.df_tests} degrees of freedom, if the true"
            " coefficient were 0."
        )
        if self._fitted.robust:
            words += (
                f" This model replaces √(s²·c) by {self._fitted.robust.name} errors, which the"
                " table shows."
            )
        self._section(
            title,
            words,
            [f"s² = residual / (n - k) = {enclosed(residual)} / {df} {equals(residual / df)}"],
        )
        diagonal = inverse(self._system[:, :-1]) if self._is_small else None
        rows = [
            ["Term", "b", "c", "Standard error" if self._fitted.robust else "√(s²·c)", "t", "p"]
        ]
        for k, name in enumerate(self._names[:20]):
            c = "..." if diagonal is None else short(diagonal[k, k])
            error, t = number(model.standard_errors[name]), number(model.t_statistics[name])
            rows.append([name, short(self._b[k]), c, error, t, p_text(model.p_values[name])])
        self.table(rows, "<>>>>>")
