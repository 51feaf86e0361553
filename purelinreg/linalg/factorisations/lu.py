"""The factorisation PA = LU, and the determinant, which is ± the product of U's diagonal."""

from __future__ import annotations

import math

from ...checks import one_of
from ...errors import DataError
from ...hints import Any, Number
from ...render.matrices import Notation, Parts
from .. import systems
from ..array import columns_of, rows_of, square_rows
from ..bareiss import Bareiss
from ..elimination import eliminate, first_nonzero, largest
from ..floats.factors import Factors
from ..floats.noise import BalancedFactors
from ..floats.ranges import OUT_OF_RANGE, float_copy, in_range, is_exact, shifted, working_copy
from ..matrix import Matrix
from ..working.steps import Steps
from .square import shaped_like

CHOOSERS = {"partial": largest, "first": first_nonzero}


def lu(matrix: Any, pivoting: str = "partial") -> LU:
    """Factor a matrix of any shape or rank, so that `p @ matrix == l @ u`.

    "partial" pivoting takes the largest entry of each column, and "first" the first non-zero one.

    >>> factors = lu([[1, 2], [3, 4]], pivoting="first")
    >>> factors.l, factors.u, factors.solve([5, 6])
    (Matrix([[1, 0], [3, 1]]), Matrix([[1, 2], [0, -2]]), Vector([-4, '9/2']))
    """
    return LU(Matrix(matrix), one_of(pivoting, "pivoting", ("partial", "first")))


class LU(Parts):
    """The result of `lu`: a permutation `p`, a unit lower-triangular `l` and an echelon `u`."""

    def __init__(self, matrix: Matrix, pivoting: str) -> None:
        self._matrix, self._choose_pivot = matrix, CHOOSERS[pivoting]
        self._factors = Factors(working_copy(rows_of(matrix)), self._choose_pivot)

    @property
    def p(self) -> Matrix:
        identity = systems.identity(len(self._matrix))
        return Matrix([identity[origin] for origin in self._factors.order])

    @property
    def l(self) -> Matrix:  # noqa: E743
        rows = systems.identity(len(self._matrix))
        for i, multiples in enumerate(self._factors.lower):
            rows[i][: len(multiples[:i])] = multiples[:i]
        return Matrix(rows if is_exact(self._factors.upper) else float_copy(in_range(rows)))

    @property
    def u(self) -> Matrix:
        return Matrix(in_range(self._factors.upper))

    def solve(self, b: Any) -> Any:
        """As the function `solve`, with these factors."""
        rows = square_rows(self._matrix, "solving")
        return shaped_like(b, systems.solve(rows, columns_of(b, len(rows)), self._factors))

    def steps(self) -> Steps:
        choose_pivot = self._choose_pivot
        return Steps(self._matrix, lambda board: eliminate(board.rows, choose_pivot, board.record))

    def parts(self, write: Notation) -> list[tuple[str, Any]]:
        return [("P", self.p), ("L", self.l), ("U", self.u)]


def determinant(matrix: Any) -> Number:
    """The product of the pivots, negated by each swap. 0.0 if floats are singular to rounding.

    >>> determinant([[1, 2], [3, 4]]), determinant([[0.1, 0.2], [0.3, 0.6]])
    (Fraction(-2, 1), 0.0)
    """
    rows = square_rows(matrix, "a determinant")
    if is_exact(rows):
        return Bareiss(rows).determinant()
    factors = BalancedFactors(rows)
    if len(factors.pivots) < len(rows):
        return 0.0
    product = (-1.0) ** sum(row != top for top, (_, row) in enumerate(factors.choices))
    exponent = -sum(factors.row_shifts) - sum(factors.column_shifts)
    for i, row in enumerate(factors.upper):  # the exponent is kept apart, so it cannot overflow
        product, carry = math.frexp(product * row[i])
        exponent += carry
    product = shifted(product, exponent)
    if not product or math.isinf(product):
        raise DataError(OUT_OF_RANGE)
    return product
