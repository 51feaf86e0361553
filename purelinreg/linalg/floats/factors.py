"""The steps of elimination, kept as PA = LU: the swaps make P, and the multiples make L.

Then Ax = b is two triangular systems, Ly = Pb and Ux = y, for any number of right sides.
"""

import math
from collections.abc import Sequence

from ...arithmetic.runtime import INFINITY, hypot
from ...hints import Number
from ..dot import Row, Rows, dot
from ..elimination import Chooser, back_substitute, eliminate, largest
from .ranges import is_exact


class Factors:
    """Eliminates in place, so that `rows` becomes U."""

    def __init__(self, rows: Rows, choose_pivot: Chooser = largest) -> None:
        self.upper = rows
        self.lower: Rows = [[0] * min(len(rows), len(row)) for row in rows]  # below its diagonal
        self.order = list(range(len(rows)))  # where each row came from
        self.pivots = eliminate(rows, choose_pivot, self._record)

    def _record(self, step: str, i: int, j: int, multiple: Number = 0) -> None:
        if step == "swap":
            self.lower[i], self.lower[j] = self.lower[j], self.lower[i]
            self.order[i], self.order[j] = self.order[j], self.order[i]
        else:
            self.lower[i][j] = multiple

    def substitute(self, b: Sequence[Number]) -> Row:
        """The x with LUx = Pb, for a square matrix with a pivot in every row."""
        y: Row = []
        for multiples, origin in zip(self.lower, self.order):
            y.append(b[origin] - dot(multiples[: len(y)], y))
        return back_substitute(self.upper, y)

    def is_reliable(self, solutions: Rows, roundoff: float) -> bool:
        """Whether floats kept half their digits, judging by an error of u ‖L‖ ‖U‖ ‖A⁻¹‖.

        One more substitution estimates ‖A⁻¹‖: only by a rare accident does an irregular vector
        miss the direction that A⁻¹ stretches most.
        """
        if is_exact(self.upper):
            return True
        probe = [math.sin(i * i) for i in range(1, len(self.upper) + 1)]
        growth = hypot(*self.substitute(probe)) * hypot(*[hypot(*row) for row in self.upper])
        growth *= max([1.0] + [hypot(*row) for row in self.lower])
        representable = all(0 < hypot(*x) < INFINITY for x in solutions)
        return representable and growth * roundoff**0.5 < 1
