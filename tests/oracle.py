"""Least squares in plain Fractions, from the definitions. It shares no code with the package."""

import math
from fractions import Fraction


def dot(u, v):
    return sum(a * b for a, b in zip(u, v))


def product(A, B):
    return [[dot(row, column) for column in zip(*B)] for row in A]


def invert(matrix):
    """By Gauss-Jordan elimination; None if the matrix is singular."""
    n = len(matrix)
    rows = [[*map(Fraction, row), *(int(i == j) for j in range(n))] for i, row in enumerate(matrix)]
    for j in range(n):
        found = next((i for i in range(j, n) if rows[i][j]), None)
        if found is None:
            return None
        rows[j], rows[found] = rows[found], rows[j]
        rows[j] = [value / rows[j][j] for value in rows[j]]
        for i in set(range(n)) - {j}:
            rows[i] = [a - rows[i][j] * b for a, b in zip(rows[i], rows[j])]
    return [row[n:] for row in rows]


def root(value):
    """√value as a Fraction, to 200 bits."""
    value = Fraction(value)
    return Fraction(
        math.isqrt(value.numerator * value.denominator << 400), value.denominator << 200
    )


def within_one_ulp(found, exact):
    """An exact zero must be 0.0."""
    return abs(Fraction(found) - exact) <= Fraction(math.ulp(float(exact))) if exact else found == 0


class Exact:
    """`inverse` is None, and nothing else is set, if the columns are dependent."""

    def __init__(self, rows, y, weights=None, intercept=True):
        self.X = X = [[Fraction(1)] * intercept + [*map(Fraction, row)] for row in rows]
        self.y = y = [*map(Fraction, y)]
        self.w = w = [*map(Fraction, weights or [1] * len(y))]
        weighted = [[a * b for a, b in zip(w, column)] for column in zip(*X)]
        self.inverse = invert(product(weighted, X))
        if self.inverse is None:
            return
        self.n, self.k = len(y), len(X[0])
        self.df = self.n - self.k
        self.b = [dot(row, [dot(column, y) for column in weighted]) for row in self.inverse]
        self.e = [value - dot(row, self.b) for row, value in zip(X, y)]
        self.rss = dot(w, [e * e for e in self.e])
        mean = dot(w, y) / sum(w) * intercept
        self.tss = dot(w, [(value - mean) ** 2 for value in y])
        self.h = [weight * self.form(row, self.inverse) for weight, row in zip(w, X)]

    @staticmethod
    def form(row, matrix):
        return dot(row, [dot(line, row) for line in matrix])

    def classical(self):
        return [[self.rss / self.df * entry for entry in row] for row in self.inverse]

    def sandwich(self, kernel):
        """`kernel(i, j)` is the weight of the product of the scores of rows i and j."""
        scores = [[w * e * x for x in row] for w, e, row in zip(self.w, self.e, self.X)]
        mixing = [[kernel(i, j) for j in range(self.n)] for i in range(self.n)]
        meat = product(list(zip(*scores)), product(mixing, scores))
        return product(self.inverse, product(meat, self.inverse))

    def wald(self, covariance, positions):
        block = invert([[covariance[i][j] for j in positions] for i in positions])
        return block and self.form([self.b[i] for i in positions], block) / len(positions)
