"""Gaussian elimination, and the factorisation PA = LU that records it.

Column by column, swap a pivot into place and subtract multiples of its row from the rows below.
What remains is U, the multiples are L, and the swaps are P. Then Ax = b is two triangular
systems, Ly = Pb and Ux = y. See Trefethen and Bau, Numerical Linear Algebra, lectures 20 and 21.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..arithmetic.exact import unit_roundoff
from ..arithmetic.runtime import INFINITY, dot, hypot
from ..hints import Any
from .entries import float_copy, in_range, is_exact, require_choice, working_copy
from .matrix import Matrix, right_sides, rows_of, shaped_like, square_rows
from .operations import cancel, swap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Grid, Number, Row, Rows
    from .matrix import MatrixLike
    from .operations import Operation
    from .steps import Steps


def lu(matrix: MatrixLike, pivoting: str = "partial") -> LU:
    """Factor a matrix of any shape or rank, so that `p @ matrix == l @ u`.

    "partial" pivoting takes the largest entry of each column, which keeps rounding errors small.
    "first" takes the first that is not zero, as one does by hand.

    >>> factors = lu([[1, 2], [3, 4]], pivoting="first")
    >>> factors.l, factors.u, factors.solve([5, 6])
    (Matrix([[1, 0], [3, 1]]), Matrix([[1, 2], [0, -2]]), Vector([-4, '9/2']))
    """
    require_choice("pivoting", pivoting, ("partial", "first"))
    matrix = Matrix(matrix)
    return LU(matrix, Elimination(working_copy(rows_of(matrix)), pivoting))


class Elimination:
    """Brings `rows` to echelon form in place, and keeps a record of how."""

    def __init__(self, rows: Rows, pivoting: str = "partial") -> None:
        self.pivoting = pivoting
        self.upper = rows
        self.lower: Rows = [[] for _ in rows]  # each row's multiples: L without its diagonal
        self.order = list(range(len(rows)))  # where each row came from
        self.pivots: list[int] = []  # the column of each row's pivot
        self.record: list[Operation] = []
        for column in range(len(rows[0])):
            top = len(self.pivots)
            chosen = self.choose_pivot(top, column) if top < len(rows) else None
            if chosen is None:
                continue
            if chosen != top:
                for items in (rows, self.lower, self.order):
                    swap(items, top, chosen)
                self.record.append((swap, top, chosen))
            for below in range(top + 1, len(rows)):
                multiple = rows[below][column]
                if multiple:
                    multiple = cancel(rows, below, top, column)
                    self.record.append((cancel, below, top, column))
                self.lower[below].append(multiple)
            self.pivots.append(column)

    def choose_pivot(self, top: int, column: int) -> int | None:
        """The row, from `top` down, to pivot on. None if the column is zero there."""
        sizes = [abs(row[column]) for row in self.upper[top:]]
        size = max(sizes) if self.pivoting == "partial" else next(filter(None, sizes), 0)
        return top + sizes.index(size) if size else None

    def substitute(self, b: Sequence[Number]) -> Row:
        """The x with LUx = Pb, for a square matrix with a pivot in every row."""
        y: Row = []
        for multiples, origin in zip(self.lower, self.order):
            y.append(b[origin] - dot(multiples, y))
        return back_substitute(self.upper, y)


def back_substitute(upper: Grid, y: Sequence[Number]) -> Row:
    """Solve an upper-triangular system from its last row up."""
    size = len(y)
    x: Row = []
    for i in range(size - 1, -1, -1):
        x.insert(0, (y[i] - dot(upper[i][i + 1 : size], x)) / upper[i][i])
    return x


class LU:
    """The result of `lu`: a permutation `p`, a unit lower-triangular `l` and an echelon `u`."""

    def __init__(self, matrix: Matrix, elimination: Elimination) -> None:
        self._matrix = matrix
        self._elimination = elimination

    @property
    def p(self) -> Matrix:
        order = self._elimination.order
        return Matrix([[int(j == origin) for j in range(len(order))] for origin in order])

    @property
    def l(self) -> Matrix:  # noqa: E743
        lower, identity = self._elimination.lower, rows_of(Matrix.identity(len(self._matrix)))
        rows = [row + list(unit[len(row) :]) for row, unit in zip(lower, identity)]
        return Matrix(rows if is_exact(self._elimination.upper) else _floats(rows))

    @property
    def u(self) -> Matrix:
        return Matrix(in_range(self._elimination.upper))

    def solve(self, b: Any) -> Any:
        """The x with Ax = b, for a vector b or a matrix of right sides. See `systems.solve`."""
        rows = square_rows(self._matrix, "solving")
        sides = right_sides(b, len(rows))
        in_floats = isinstance(self._elimination.upper[0][0], float)
        if in_floats or not is_exact(sides):
            sides = float_copy(sides)
        if len(self._elimination.pivots) == len(rows):
            solutions = [self._elimination.substitute(side) for side in sides]
            if not in_floats or self._is_reliable(solutions):
                return shaped_like(b, in_range(solutions))
        from .refinement import solve_carefully

        return shaped_like(b, solve_carefully(rows, sides))

    def steps(self) -> Steps:
        from .steps import Steps

        return Steps(self._matrix, self._elimination.record)

    def __repr__(self) -> str:
        from ..render.matrices import captioned

        return captioned([("P", self.p), ("L", self.l), ("U", self.u)])

    def _is_reliable(self, solutions: Rows) -> bool:
        """Whether floats kept half their digits, judging by an error of u ‖L‖ ‖U‖ ‖A⁻¹‖.

        One more substitution estimates ‖A⁻¹‖: only by a rare accident does an irregular vector
        miss the direction that A⁻¹ stretches most.
        """
        done = self._elimination
        probe = [math.sin(i * i) for i in range(1, len(done.upper) + 1)]
        growth = hypot(*done.substitute(probe)) * hypot(*[hypot(*row) for row in done.upper])
        if done.pivoting == "first":  # otherwise no multiple exceeds 1
            growth *= hypot(1.0, *[hypot(*row) for row in done.lower])
        representable = all(0 < hypot(*x) < INFINITY for x in solutions)
        return representable and growth * math.sqrt(unit_roundoff()) < 1


def _floats(rows: Rows) -> Rows:
    return in_range([[float(value) for value in row] for row in rows])
