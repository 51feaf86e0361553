"""Exact answers in plain Fractions, from the definitions. It shares no code with the package."""

import math
from fractions import Fraction

from ..hints import Any, Number


def dot(u: Any, v: Any) -> Number:
    return sum(a * b for a, b in zip(u, v))


def product(A: Any, B: Any) -> list[list[Number]]:
    return [[dot(row, column) for column in zip(*B)] for row in A]


def invert(matrix: Any) -> Any:
    """By Gauss-Jordan elimination; None if the matrix is singular."""
    n = len(matrix)
    rows = [[*map(Fraction, [*row, *(i == j for j in range(n))])] for i, row in enumerate(matrix)]
    for j in range(n):
        found = next((i for i in range(j, n) if rows[i][j]), None)
        if found is None:
            return None
        rows[j], rows[found] = rows[found], rows[j]
        rows[j] = [value / rows[j][j] for value in rows[j]]
        for i in (i for i in range(n) if i != j and rows[i][j]):
            rows[i] = [a - rows[i][j] * b for a, b in zip(rows[i], rows[j])]
    return [row[n:] for row in rows]


def condition(matrix: Any) -> float:
    """‖A‖ ‖A⁻¹‖, by largest row sum: how much solving with A can magnify a rounding error."""
    norms = [max(sum(map(abs, row)) for row in A) for A in (matrix, invert(matrix))]
    return float(math.prod(norms))


def root(value: Number) -> Fraction:
    """√value as a Fraction, to 200 bits."""
    top, bottom = Fraction(value).as_integer_ratio()
    return Fraction(math.isqrt(top * bottom << 400), bottom << 200)


def t_cdf(t: float, df: int) -> Number:
    """P(T ≤ t) by Student's finite sum: to 200 bits for even df, and 15 decimals for odd."""
    cosine_squared = df / (df + Fraction(t) ** 2)
    total, term = Fraction(0), Fraction(t) * root(cosine_squared / df)  # sin θ, if t = √df tan θ
    for k in range(1 + df % 2, df, 2):
        total, term = total + term, term * cosine_squared * k / (k + 1)
    if df % 2:
        return 0.5 + (math.atan(t / math.sqrt(df)) + total * root(cosine_squared)) / math.pi
    return (1 + total) / 2


def within_one_ulp(found: float, exact: Number) -> Any:
    """An exact zero must be 0.0."""
    return abs(Fraction(found) - exact) <= Fraction(math.ulp(float(exact))) if exact else found == 0


class Exact:
    """Least squares. `inverse` is (XᵀWX)⁻¹, or None, with no fit, if the columns are dependent."""

    def __init__(self, rows: Any, y: Any, weights: Any = None, intercept: bool = True) -> None:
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
    def form(row: Any, matrix: Any) -> Number:
        return dot(row, [dot(line, row) for line in matrix])

    def classical(self) -> list[list[Number]]:
        return [[self.rss / self.df * entry for entry in row] for row in self.inverse]

    def sandwich(self, kernel: Any) -> list[list[Number]]:
        """`kernel(i, j)` is the weight of the product of the scores of rows i and j."""
        scores = [[w * e * x for x in row] for w, e, row in zip(self.w, self.e, self.X)]
        mixing = [[kernel(i, j) for j in range(self.n)] for i in range(self.n)]
        meat = product(list(zip(*scores)), product(mixing, scores))
        return product(self.inverse, product(meat, self.inverse))

    def wald(self, covariance: Any, positions: Any) -> Number:
        block = invert([[covariance[i][j] for j in positions] for i in positions])
        return block and self.form([self.b[i] for i in positions], block) / len(positions)
