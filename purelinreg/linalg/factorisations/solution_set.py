"""The complete solution of Ax = b, for a matrix of any shape.

Eliminate on [A | b]. A pivot in the last column is a row that says 0 = 1: no solution. Otherwise b
is a combination of the pivot columns, whose weights are one solution. Any two solutions differ by
one of Ax = 0, so adding the null space gives them all.
"""

from __future__ import annotations

from ...hints import Any
from ...render.matrices import Notation, Parts
from ..array import rows_of
from ..dot import Row
from ..floats.dependence import dependence, special_solutions
from ..matrix import Matrix, Vector
from ..working.rows import show_solution
from ..working.steps import Steps
from .echelon import as_vectors
from .square import augmented


def solution_set(matrix: Any, b: Any) -> SolutionSet:
    """Every solution is `particular` plus a combination of the `directions`.

    >>> found = solution_set("1 2 3; 2 4 8", [1, 4])
    >>> found.particular, found.directions, found.free
    (Vector([-2, 0, 1]), [Vector([-2, 1, 0])], (1,))
    """
    return SolutionSet(augmented(matrix, b))


class SolutionSet(Parts):
    """`particular` has 0 for each of the `free` variables, and is None if there is no solution."""

    def __init__(self, system: Matrix) -> None:
        rows, width = rows_of(system), system.shape[1] - 1
        found, self._system = dependence(rows), system
        pivots = [j for j in found.pivots if j < width]
        self.free = tuple(j for j in range(width) if j not in pivots)
        self.directions = as_vectors(special_solutions(pivots, found.weights, width), rows)
        self.particular: Vector | None = None
        if width not in found.pivots:
            weights = dict(zip(pivots, found.weights(width)))
            x: Row = [weights.get(j, 0) for j in range(width)]
            self.particular = as_vectors([x], rows)[0]

    def steps(self) -> Steps:
        return Steps(self._system, show_solution, bar=self._system.shape[1] - 1)

    def parts(self, write: Notation) -> list[tuple[str, Any]]:
        if self.particular is None:
            return [(f"No solution: the equations lead to {write.inline('0 = 1')}", None)]
        names = [write.inline(write.name("x", j)) for j in self.free]
        special = [f"Plus any multiple {name} of the special solution" for name in names]
        first = "Particular solution" if names else "Solution"
        return [(first, self.particular), *zip(special, self.directions)]
