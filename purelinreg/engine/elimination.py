"""Gaussian elimination on a matrix of dot products, in wide fixed point.

Eliminating on XᵀX = L D Lᵀ is Gram-Schmidt on X. The multiples in row j of L are those of column
j's projections, and pivot j is the squared length of what is left of that column.

An integer n stands for n / 2^bits, so a product is shifted down and a quotient is shifted up.
"""

from ..arithmetic.runtime import dot, isqrt, mul


class Elimination:
    """Takes the columns one at a time: `project` each onto those kept so far, then `keep` it.

    Leading columns that are perpendicular already, as a category's levels are, have no rows in L,
    and so cost almost nothing.

    Here the columns are (2, 0) and (3, 4). With 8 bits, 256 stands for 1.

    >>> elimination = Elimination(bits=8)
    >>> elimination.keep(*elimination.project([], 4 * 256))
    >>> multiples, coefficients, remainder = elimination.project([6 * 256], 25 * 256)
    >>> coefficients[0] / 256, remainder / 256  # (3, 4) is 1.5 × (2, 0), and (0, 4) is left
    (1.5, 16.0)
    """

    def __init__(self, bits: int) -> None:
        self.bits = bits
        self.pivots: list[int] = []
        self.reciprocals: list[int] = []  # of the pivots
        self.inverse_diagonal: list[int] = []  # of (XᵀX)⁻¹
        self.rows: list[list[int]] = []  # of L, left of the diagonal
        self.columns: list[list[int]] = []  # the same entries, by column
        self.recipes: list[list[int]] = []  # for each of `rows`, its column's coefficients

    def project(self, products: list[int], square: int) -> tuple[list[int], list[int], int]:
        """Regress a column, given its dot products with the kept columns and with itself.

        Returns its multiples, its coefficients, and the squared length of what is left.
        """
        if not self.rows and not any(products):
            return products, products, square
        bits, size = self.bits, len(products)
        perpendicular = size - len(self.rows)  # the leading columns, which have no rows

        # Forward substitution gives its dot product with what is left of each kept column.
        reduced = products[:perpendicular]
        for row in self.rows:
            reduced.append(products[len(row)] - (dot(row, reduced) >> bits))
        multiples = [value >> bits for value in map(mul, reduced, self.reciprocals)]

        # Back substitution turns multiples of those leftovers into multiples of the columns.
        coefficients = multiples[:]
        later: list[int] = []  # the coefficients found so far, of columns that have rows
        for k in range(size - 1, -1, -1):
            if later:
                coefficients[k] -= dot(self.columns[k], later) >> bits
            if k >= perpendicular:
                later = coefficients[k:]
        return multiples, coefficients, square - (dot(multiples, reduced) >> bits)

    def solve(self, products: list[int]) -> list[int]:
        """(XᵀX)⁻¹ times a vector."""
        return self.project(products, 0)[1]

    def keep(self, multiples: list[int], coefficients: list[int], remainder: int) -> None:
        """Border the factors with a column. Entry k of the inverse grows by bₖ² / remainder."""
        bits, diagonal, columns = self.bits, self.inverse_diagonal, self.columns
        reciprocal = (1 << 2 * bits) // remainder
        if self.rows or any(multiples):
            self.rows.append(multiples)
            self.recipes.append(coefficients)
            for k, b in enumerate(coefficients):
                columns[k].append(multiples[k])
                diagonal[k] += (b * reciprocal >> bits) * b >> bits
        columns.append([])
        self.pivots.append(remainder)
        self.reciprocals.append(reciprocal)
        diagonal.append(reciprocal)

    def root_of_inverse(self) -> list[list[int]]:
        """R = D^(−½) L⁻¹, up to its sign, so that (XᵀX)⁻¹ = RᵀR."""
        bits, size = self.bits, len(self.pivots)
        recipes = [[0] * k for k in range(size - len(self.recipes))] + self.recipes
        rows = [b + [-1 << bits] + [0] * (size - len(b) - 1) for b in recipes]
        roots = [isqrt(reciprocal << bits) for reciprocal in self.reciprocals]
        return [[entry * root >> bits for entry in row] for row, root in zip(rows, roots)]

    def inverse(self) -> list[list[int]]:
        """(XᵀX)⁻¹ = L⁻ᵀ D⁻¹ L⁻¹. A row of L⁻¹ is its column's recipe, negated, and a 1."""
        bits, size = self.bits, len(self.pivots)
        rows = [(b + [-1 << bits], self.reciprocals[len(b)]) for b in reversed(self.recipes)]
        left = [[row[k] for row, _ in rows if k < len(row)] for k in range(size)]
        right = [[row[k] * r >> bits for row, r in rows if k < len(row)] for k in range(size)]
        inverse: list[list[int]] = []
        for k in range(size):
            row = [sum(map(mul, left[k], right[j])) >> bits for j in range(k)]
            for above, entry in zip(inverse, row):
                above.append(entry)
            inverse.append([*row, self.inverse_diagonal[k]])
        return inverse
