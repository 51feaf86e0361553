"""Gaussian elimination on a matrix of dot products, in wide fixed point.

Eliminating on XᵀX = L D Lᵀ is Gram-Schmidt on X. The multipliers in row j of L are the projection
coefficients of column j, and pivot j is the squared length of what is left of that column.
Source: Golub and Van Loan, Matrix Computations, section 4.1.

An integer n stands for n / 2^bits, so a product is shifted down and a quotient is shifted up.
"""

from ..arithmetic.runtime import mul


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
        self._rows: list[list[int]] = []  # of L
        self._columns: list[list[int]] = []  # of L, last first, and each from the bottom up
        self._inverse_rows: list[tuple[list[int], list[int]]] = []  # of L⁻¹ and of D⁻¹L⁻¹

    def project(self, products: "list[int]", square: int) -> "tuple[list[int], list[int], int]":
        """Regress a column, given its dot products with the kept columns and with itself.

        Returns its multipliers, its coefficients, and the squared length of its residual.
        """
        if not self._inverse_rows and not any(products):
            return products, products, square
        bits, reduced, multipliers, explained = self.bits, products[:], products[:], 0
        for k, row in enumerate(self._rows):  # forward substitution
            product = products[k]
            if row:
                product = reduced[k] = product - (sum(map(mul, row, reduced)) >> bits)
            multiplier = multipliers[k] = product * self._reciprocals[k] >> bits
            explained += multiplier * product

        coefficients = multipliers[::-1]  # back substitution, from the last to the first
        for k, column in enumerate(self._columns):
            if column:
                coefficients[k] -= sum(map(mul, column, coefficients)) >> bits
        return multipliers, coefficients[::-1], square - (explained >> bits)

    def keep(self, multipliers: "list[int]", coefficients: "list[int]", remainder: int) -> None:
        bits, variances = self.bits, self.variances
        reciprocal = (1 << 2 * bits) // remainder
        # Leading columns that are orthogonal already, as a category's levels are, store nothing:
        # `map` stops at the shorter list, so their zeros are never multiplied.
        if self._inverse_rows or any(multipliers):
            divided = []
            for k, coefficient in enumerate(coefficients):
                self._columns[~k].insert(0, multipliers[k])
                divided.append(coefficient * reciprocal >> bits)
                variances[k] += coefficient * divided[k] >> bits
            self._inverse_rows.append((coefficients + [-1 << bits], divided + [-reciprocal]))
            self._rows.append(multipliers)
        else:
            self._rows.append([])
        self._columns.insert(0, [])
        self.pivots.append(remainder)
        self._reciprocals.append(reciprocal)
        variances.append(reciprocal)

    def inverse(self) -> "list[list[int]]":
        """(XᵀX)⁻¹ = L⁻ᵀ D⁻¹ L⁻¹, for the kept columns."""
        size, rows = len(self.pivots), self._inverse_rows[::-1]
        left = [[row[k] for row, _ in rows if k < len(row)] for k in range(size)]
        right = [[row[k] for _, row in rows if k < len(row)] for k in range(size)]
        inverse: list[list[int]] = []
        for k in range(size):
            row = [sum(map(mul, left[k], right[j])) >> self.bits for j in range(k)]
            for above, entry in zip(inverse, row):
                above.append(entry)
            inverse.append(row + [self.variances[k]])
        return inverse
