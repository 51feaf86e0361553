"""Exact elimination in integers alone, which spares Fractions' gcd at every step.

Cross-multiplying, row ← pivot × row − entry × pivot row, makes zeros without dividing. The new row
is then an exact multiple of the previous pivot. With that divided out, each entry is a minor of
the matrix, so the integers stay short and the last pivot is the determinant.
See Bareiss, Sylvester's identity and multistep integer-preserving Gaussian elimination (1968).
"""

from ..arithmetic.exact import as_integers, ratio_type
from ..hints import Number
from .dot import Grid, Row, dot
from .elimination import first_nonzero


class Bareiss:
    """Finds the same `pivots` as `eliminate`. Floats count at their exact values."""

    def __init__(self, given: Grid) -> None:
        rows, self.scale = [], 1  # what the determinant has been multiplied by
        for integers, denominator in map(as_integers, given):
            rows.append(integers)
            self.scale *= denominator
        self.pivots: list[int] = []
        previous = 1
        for column in range(len(rows[0])):
            top = len(self.pivots)
            chosen = first_nonzero(rows, top, column)
            if chosen is None:
                continue
            if chosen != top:
                rows[top], rows[chosen], self.scale = rows[chosen], rows[top], -self.scale
            pivot_row, pivot = rows[top], rows[top][column]
            for row in rows[top + 1 :]:
                entry, row[column] = row[column], 0
                for j in range(column + 1, len(row)):
                    row[j] = (pivot * row[j] - entry * pivot_row[j]) // previous
            previous = pivot
            self.pivots.append(column)
        self.last_pivot, self._rows = previous, rows
        self._triangle = [[rows[i][j] for j in self.pivots[i:]] for i in range(len(self.pivots))]

    def numerators(self, column: int) -> list[int]:
        """The `weights` times the last pivot, which Cramer's rule shows to be whole numbers."""
        x: list[int] = []
        for row, (pivot, *rest) in reversed(list(zip(self._rows, self._triangle))):
            x.insert(0, (self.last_pivot * row[column] - dot(rest, x)) // pivot)
        return x

    def weights(self, column: int) -> Row:
        """A column as a combination of the pivots' columns."""
        ratio = ratio_type()
        return [ratio(value, self.last_pivot) for value in self.numerators(column)]

    def determinant(self) -> Number:
        is_singular = len(self.pivots) < len(self._rows)
        return ratio_type()(0 if is_singular else self.last_pivot, self.scale)
