"""Choosing pivots in floats: telling a small pivot from a zero that rounding has blurred.

A candidate pivot is yᵀAx, where y is the combination of rows and x the combination of columns
that cancel everything before it. Rounding, in the data and in the elimination, amounts to changing
A by a few u |L||U|, entry by entry, where u is the unit roundoff. So the candidate may be off by a
few u |y|ᵀ|L||U||x|, and counts as zero if it is no larger. Scaling a row or a column scales both
sides alike.
"""

from __future__ import annotations

from ..dot import Grid, Row, Rows, dot
from ..elimination import back_substitute
from .balancing import balancing_shifts
from .factors import Factors
from .ranges import NOISE, float_copy, shifted, unit_roundoff


class BalancedFactors(Factors):
    """Those of the matrix whose entries are given[i][j] × 2^(row shift + column shift)."""

    def __init__(self, given: Grid) -> None:
        rows = float_copy(given)
        self.row_shifts, self.column_shifts = balancing_shifts(rows)
        for row, r in zip(rows, self.row_shifts):
            row[:] = [shifted(value, r + c) for value, c in zip(row, self.column_shifts)]
        self.choices: list[tuple[list[int], int | None]] = []  # by column: rows of noise, and pivot
        super().__init__(rows, self._choose_pivot)

    def weights(self, column: int) -> Row:
        """A column as a combination of the pivots' columns, in the caller's units."""
        x, shifts = self.balanced_weights(column), self.column_shifts
        return [shifted(a, shifts[j] - shifts[column]) + 0.0 for a, j in zip(x, self.pivots)]

    def balanced_weights(self, column: int) -> Row:
        triangle = [[row[j] for j in self.pivots] for row in self.upper[: len(self.pivots)]]
        return back_substitute(triangle, [row[column] for row in self.upper[: len(triangle)]])

    def _choose_pivot(self, upper: Rows, top: int, column: int) -> int | None:
        """The row with the largest entry that is not noise. Any larger entries are set to zero."""
        candidates = [i for i in range(top, len(upper)) if upper[i][column]]
        noisy, chosen = [], None
        if candidates:
            pivots = [j for j, (_, row) in enumerate(self.choices) if row is not None]
            U = [[row[j] for j in pivots] for row in upper[:top]]
            L = [row[:top] for row in self.lower]
            transposed = [[L[j][i] if j > i else 1 for j in range(top)] for i in range(top)]
            x = back_substitute(U, [row[column] for row in upper[:top]])
            Ux = [abs(upper[i][column]) + _size(U[i], x) for i in range(top)]
            LUx = [Ux[i] + _size(L[i], Ux) for i in range(top)]
        for i in sorted(candidates, key=lambda i: (-abs(upper[i][column]), i)):
            y = back_substitute(transposed, L[i])
            if abs(upper[i][column]) > NOISE * unit_roundoff() * (_size(y, LUx) + _size(L[i], Ux)):
                chosen = i
                break
            upper[i][column] = 0.0
            noisy.append(i)
        self.choices.append((noisy, chosen))
        return chosen


def _size(left: Row, right: Row) -> float:
    """The dot product if nothing cancelled."""
    return float(dot(map(abs, left), map(abs, right)))
