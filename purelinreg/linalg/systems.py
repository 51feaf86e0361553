"""Square systems on plain lists, by the quickest way that is right.

Exact numbers go to Bareiss's elimination. Floats are factored and substituted; if that may have
lost half their digits they are refined, and if that does not settle they are solved exactly.
Each way is imported only when it is needed, which spares a board's heap.
"""

from __future__ import annotations

from .array import require_size
from .dot import Grid, Rows
from .floats.factors import Factors
from .floats.ranges import float_copy, is_exact, ratios, roundoff_of


def solve(rows: Grid, sides: Grid, factors: Factors | None = None) -> Rows:
    """A solution for each right side, or SingularMatrixError. `factors` are those of `rows`."""
    if not is_exact([*rows, *sides]):
        sides = float_copy(sides)
        factors = None if is_exact(rows) else factors or Factors(float_copy(rows))
    if factors and len(factors.pivots) == len(rows):
        solutions = [factors.substitute(b) for b in sides]
        if factors.is_reliable(solutions, roundoff_of(rows)):
            return solutions
    if not is_exact(rows):
        from .floats.refinement import solve_refined

        solutions = solve_refined(rows, sides)
        if all(solutions):
            return solutions
    from .bareiss import Bareiss

    exact, size = Bareiss([[*row, *b] for row, b in zip(rows, zip(*sides))]), len(rows)
    if exact.pivots != list(range(size)):
        from .floats.dependence import singular_error

        raise singular_error(rows)
    found = [exact.numerators(size + j) for j in range(len(sides))]
    return [ratios(x, exact.last_pivot, is_exact(sides)) for x in found]


def invert(rows: Grid) -> Grid:
    """Column j of the inverse solves Ax = column j of I."""
    return list(zip(*solve(rows, identity(len(rows)))))


def identity(size: int) -> Rows:
    require_size(size, size)
    return [[int(i == j) for j in range(size)] for i in range(size)]
