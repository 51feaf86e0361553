"""Elimination in floats that can tell a small pivot from a zero blurred by rounding.

A candidate pivot is yᵀAx, where y is the combination of rows and x the combination of columns
that cancel everything before it. Rounding, in the data and in the elimination, amounts to changing
A by a few u |L||U|, entry by entry, where u is the unit roundoff. So the candidate may be off by a
few u |y|ᵀ|L||U||x|, and counts as zero if it is no larger. Scaling a row or a column scales both
sides alike. See Higham, Accuracy and Stability of Numerical Algorithms, chapter 9.
"""

from __future__ import annotations

from ..arithmetic.exact import shifted, unit_roundoff
from ..arithmetic.runtime import dot
from .balancing import balancing_shifts
from .elimination import Elimination, back_substitute
from .entries import NOISE
from .operations import discard_entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Grid, Row


class BalancedElimination(Elimination):
    """Eliminates on `balanced`, whose entries are rows[i][j] × 2^(row shift + column shift)."""

    def __init__(self, rows: Grid) -> None:
        self.row_shifts, self.column_shifts = balancing_shifts(rows)
        self.balanced = [
            [shifted(value, r + c) for value, c in zip(row, self.column_shifts)]
            for row, r in zip(rows, self.row_shifts)
        ]
        super().__init__([list(row) for row in self.balanced])

    def choose_pivot(self, top: int, column: int) -> int | None:
        """The row with the largest entry that is not noise. Any larger entries are set to zero."""
        upper, lower = self.upper, self.lower
        triangle = [[row[j] for j in self.pivots] for row in upper[:top]]
        above = [row[column] for row in upper[:top]]
        x = back_substitute(triangle, above)
        ux = [abs(entry) + _size(row, x) for entry, row in zip(above, triangle)]
        lux = [ux[i] + _size(lower[i], ux[:i]) for i in range(top)]
        transposed = [[0.0] * i + [1.0] + [r[i] for r in lower[i + 1 : top]] for i in range(top)]
        for _, i in sorted((-abs(upper[i][column]), i) for i in range(top, len(upper))):
            if not upper[i][column]:
                break
            y = back_substitute(transposed, lower[i])
            noise = NOISE * unit_roundoff() * (_size(y, lux) + _size(lower[i], ux))
            if abs(upper[i][column]) > noise:
                return i
            discard_entry(upper, i, column)
            self.record.append((discard_entry, i, column))
        return None


def _size(left: Row, right: Row) -> float:
    """The dot product if nothing cancelled."""
    return float(dot(map(abs, left), map(abs, right)))
