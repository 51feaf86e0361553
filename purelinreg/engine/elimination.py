"""Gaussian elimination on a matrix of dot products, in wide fixed point.

Eliminating on XᵀX = L D Lᵀ is Gram-Schmidt on X. The multipliers in row j of L are the projection
coefficients of column j, and pivot j is the squared length of what is left of that column.
Source: Golub and Van Loan, Matrix Computations, section 4.1.

An integer n stands for n / 2^bits, so a product is shifted down and a quotient is shifted up.
"""

from __future__ import annotations

from ..arithmetic.runtime import dot, mul


class Elimination:
    """Takes the columns one at a time: `project` each onto those kept so far, then `keep` it.

    >>> elimination = Elimination(bits=0)
    >>> elimination.keep(*elimination.project([], 1))
    >>> multipliers, coefficients, remainder = elimination.project([3], 25)
    >>> coefficients, remainder  # (3, 4) is 3 × (1, 0), and (0, 4) is left
    ([3], 16)
    """

    def __init__(self, bits: int) -> None:
        self.bits = bits
        self.pivots: list[int] = []
        self.variances: list[int] = []  # the diagonal of the inverse
        self._reciprocals: list[int] = []  # of the pivots
        # Leading columns that are orthogonal already, as a category's levels are, have no entries
        # in these. `map` stops at the shorter list, so their zeros are never multiplied.
        self._rows: list[tuple[int, list[int], list[int]]] = []  # k, row k of L, its coefficients
        self._columns: list[list[int]] = []  # of L, last first, and each from the bottom up

    def project(self, products: list[int], square: int) -> tuple[list[int], list[int], int]:
        """Regress a column, given its dot products with the kept columns and with itself.

        Returns its multipliers, its coefficients, and the squared length of its residual.
        """
        if not self._rows and not any(products):
            return products, products, square
        bits, reduced = self.bits, products[:]
        for k, row, _ in self._rows:  # forward substitution
            reduced[k] -= sum(map(mul, row, reduced)) >> bits
        multipliers = [value >> bits for value in map(mul, reduced, self._reciprocals)]

        coefficients = multipliers[::-1]
        for k, column in enumerate(self._columns):  # back substitution, from the last to the first
            if column:
                coefficients[k] -= sum(map(mul, column, coefficients)) >> bits
        coefficients.reverse()
        return multipliers, coefficients, square - (dot(multipliers, reduced) >> bits)

    def keep(self, multipliers: list[int], coefficients: list[int], remainder: int) -> None:
        bits, variances, columns = self.bits, self.variances, self._columns
        reciprocal = (1 << 2 * bits) // remainder
        if self._rows or any(multipliers):
            self._rows.append((len(variances), multipliers, coefficients))
            for k, b in enumerate(coefficients):
                columns[~k].insert(0, multipliers[k])
                variances[k] += (b * reciprocal >> bits) * b >> bits
        columns.insert(0, [])
        self.pivots.append(remainder)
        self._reciprocals.append(reciprocal)
        variances.append(reciprocal)

    def inverse(self) -> list[list[int]]:
        """(XᵀX)⁻¹ = L⁻ᵀ D⁻¹ L⁻¹. A row of L⁻¹ is its column's coefficients, negated, and a 1."""
        bits, size = self.bits, len(self.pivots)
        rows = [(b + [-1 << bits], self._reciprocals[k]) for k, _, b in reversed(self._rows)]
        left = [[row[k] for row, _ in rows if k < len(row)] for k in range(size)]
        right = [[row[k] * r >> bits for row, r in rows if k < len(row)] for k in range(size)]
        inverse: list[list[int]] = []
        for k in range(size):
            row = [sum(map(mul, left[k], right[j])) >> bits for j in range(k)]
            for above, entry in zip(inverse, row):
                above.append(entry)
            inverse.append(row + [self.variances[k]])
        return inverse
