"""Choosing pivots in floats: telling a small pivot from a zero that rounding has blurred.

A candidate pivot is yᵀAx, where y is the combination of rows and x the combination of columns
that cancel everything before it. Rounding, in the data and in the elimination, amounts to changing
A by a few u |L||U|, entry by entry, where u is the unit roundoff. So the candidate may be off by a
few u |y|ᵀ|L||U||x|, and counts as zero if it is no larger. Scaling a row or a column scales both
sides alike. Data that was rounded more coarsely than u adds |y|ᵀE|x|, where E is each entry's blur.
"""

from __future__ import annotations

from collections.abc import Callable

from ...hints import Number
from ..dot import Grid, Row, Rows, dot
from ..elimination import back_substitute
from .balancing import balancing_shifts
from .factors import Factors
from .ranges import NOISE, float_copy, roundoff_of, shifted, unit_roundoff


class WaryFactors(Factors):
    """In any arithmetic that rounds. `choices` has each column's rows of noise, and its pivot's.

    A candidate larger than `sure` is spared the test, which takes most of the time.
    """

    def __init__(self, rows: Rows, roundoff: Number, blur: Grid = (), sure: Number = 0) -> None:
        self._roundoff, self._blur, self._sure = roundoff, blur, sure
        self.pivots = []
        self.choices: list[tuple[list[int], int | None]] = []
        super().__init__(rows, self._choose_pivot)

    def recipe(self, column: int) -> Row:
        """A column as a combination of the pivots' columns."""
        return back_substitute(self._triangle(), [row[column] for row in self._finished()])

    def _choose_pivot(self, upper: Rows, top: int, column: int) -> int | None:
        """The row with the largest entry that is not noise. Any larger entries are set to zero."""
        candidates = [i for i in range(top, len(upper)) if upper[i][column]]
        noisy, chosen, noise_in = [], None, None
        for i in sorted(candidates, key=lambda i: (-abs(upper[i][column]), i)):
            size = abs(upper[i][column])
            if not 0 < self._sure < size:
                noise_in = noise_in or self._noise(top, column)
                if size <= NOISE * noise_in(i):
                    upper[i][column] -= upper[i][column]
                    noisy.append(i)
                    continue
            chosen = i
            self.pivots.append(column)
            break
        self.choices.append((noisy, chosen))
        return chosen

    def _noise(self, top: int, column: int) -> Callable[[int], Number]:
        """u |y|ᵀ|L||U||x| + |y|ᵀE|x| for each row. Only y depends on which."""
        U, L, one = self._triangle(), [row[:top] for row in self.lower], self._roundoff**0
        transposed = [[L[j][i] if j > i else one for j in range(top)] for i in range(top)]
        x = back_substitute(U, [row[column] for row in self._finished()])
        Ux = [abs(self.upper[i][column]) + _size(U[i], x) for i in range(top)]
        Ex = [row[column] + _size([row[j] for j in self.pivots], x) for row in self._blur]

        def error_in(i: int) -> Number:
            rounding = self._roundoff * (_size(L[i], Ux) + (Ux[i] if i < top else 0))
            return rounding + Ex[self.order[i]] if Ex else rounding

        above = [error_in(i) for i in range(top)]
        return lambda i: error_in(i) + _size(back_substitute(transposed, L[i]), above)

    def _finished(self) -> Rows:
        return self.upper[: len(self.pivots)]

    def _triangle(self) -> Rows:
        return [[row[j] for j in self.pivots] for row in self._finished()]


class BalancedFactors(WaryFactors):
    """Those of the floats given[i][j] × 2^(row shift + column shift)."""

    def __init__(self, given: Grid) -> None:
        rows, blur = float_copy(given), []
        self.row_shifts, self.column_shifts = balancing_shifts(rows)
        for row, r in zip(rows, self.row_shifts):
            row[:] = [shifted(value, r + c) for value, c in zip(row, self.column_shifts)]
        if roundoff_of(given) > unit_roundoff():
            pairs = map(zip, rows, given)
            blur = [[abs(a) * getattr(b, "roundoff", 0.0) for a, b in row] for row in pairs]
        super().__init__(rows, unit_roundoff(), blur)

    def weights(self, column: int) -> Row:
        """The `recipe` in the caller's units."""
        x, shifts = self.recipe(column), self.column_shifts
        return [shifted(a, shifts[j] - shifts[column]) + 0.0 for a, j in zip(x, self.pivots)]


def _size(left: Row, right: Row) -> Number:
    """The dot product if nothing cancelled."""
    return dot(map(abs, left), map(abs, right))
