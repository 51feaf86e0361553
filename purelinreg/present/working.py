"""The numbers behind an explanation: the normal equations of a fit, solved again in Fractions."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

from ..arithmetic.scalars import FRACTION
from ..engine.block import CONSTANT, RESPONSE
from ..formula.polynomials import middle
from ..hints import Number
from ..linalg.elimination import back_substitute
from ..linalg.factorisations.lu import lu
from ..linalg.matrix import Matrix
from ..model.figures import inside
from ..model.methods import design_rows
from ..model.model import Model
from .notation import ByHand, Grid, is_short

MAX_ROWS, MAX_COLUMNS = 10, 6


class Working:
    """`rows` has the first rows of X and y, and `weights` their weights, if the model has any.

    Each coefficient keeps the index that it has in the model, with 0 for the intercept.
    """

    def __init__(self, model: Model) -> None:
        self.model, self.fitted = model, inside(model)
        design, fit = self.fitted.design, self.fitted.fit
        terms = enumerate(zip(design.slots, design.names), not design.intercept)
        self.indices, self.slots, self.names = zip(*[(k, *t) for k, t in terms if t[0] in fit.kept])
        is_lone = len({*self.slots} - {CONSTANT}) == 1
        self.symbols = ["" if not k else "x" if is_lone else f"x{k}" for k in self.indices]
        self.unknowns = [f"b{k}" for k in self.indices]
        self.is_line, self.is_small = self.symbols == ["", "x"], len(self.slots) <= MAX_COLUMNS
        self.w = "w·" * self.fitted.options.weighted
        self.rows, self.weights = self._first_rows()
        self.b: list[Number] = [model.coefficients[name] for name in self.names]
        self.total: Number = model.total_sum_of_squares
        self.residual = model.residual_sum_of_squares
        self.explained, self.write = model.explained_sum_of_squares, ByHand(in_fractions=False)
        if self.is_small:
            self._solve()

    def sum(self, i: int, j: int) -> Number:
        return middle(self.fitted.sums.value(i, j))

    def centred(self, i: int, j: int) -> Number:
        return middle(self.fitted.sums.centred(i, j))

    def cells(self, rows: Grid, *sums: Sequence[Number], digits: int = 5) -> list[list[str]]:
        """A line for each of the first rows, with its weight; dots for the rest; then any sums."""
        weighted = [[*row, *self.weights[i : i + 1]] for i, row in enumerate(rows)]
        cells = self.write.grid([*weighted, *sums], digits)
        dots = [["…"] * len(cells[0])] * (len(rows) < self.model.n_observations)
        return cells[: len(rows)] + dots + cells[len(rows) :]

    def _solve(self) -> None:
        fit = self.fitted.fit
        columns = *self.slots, RESPONSE
        self.system = Matrix([[self.sum(i, j) for j in columns] for i in self.slots])
        self.factors = lu(self.system, pivoting="first")
        self.b = back_substitute([list(row) for row in self.factors.u], list(self.factors.u[:, -1]))
        left = self.sum(RESPONSE, RESPONSE) - self.system[:, -1] @ self.b
        self.total, self.residual = middle(fit.total), 0 * left if fit.is_perfect else left
        self.explained = self.total - self.residual
        # Data in decimals is worked in decimals: 2.37 is clearer than 237/100.
        is_whole = all(value.denominator == 1 for row in self.system for value in row)
        if is_whole or min(fit.sums.precisions) == FRACTION:
            self.write = ByHand(in_fractions=all(map(is_short, self.b)))

    def _first_rows(self) -> tuple[list[tuple[Number, ...]], list[Number]]:
        most = MAX_ROWS if self.model.n_observations <= MAX_ROWS else MAX_ROWS // 2
        rows, weights = [], []
        for block in islice(self.fitted.rows or (), most):
            first = block.taken(range(min(most, len(block.labels))))
            rows += design_rows(first, [*self.slots[:MAX_COLUMNS], RESPONSE], in_fractions=True)
            if w := first.weights:
                weights += [Fraction(n, w.denominator) for n in w.integers]
        return rows[:most], weights[:most]
