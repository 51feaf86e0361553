"""Least squares, from data to a p-value.

We want the b that makes the residual e = y − Xb shortest. It is shortest when it is perpendicular
to every column of X, that is when Xᵀe = 0. There are two ways to get there:

- solve Xᵀe = 0, which is the normal equations XᵀX b = Xᵀy, by Gaussian elimination;
- make the columns perpendicular to each other by Gram-Schmidt, and project y onto each.

On Fractions both are exact and agree. In floats, elimination loses twice as many digits.
"""

from collections.abc import Callable
from math import sqrt

from ..arithmetic.exact import divide
from ..arithmetic.runtime import FLOAT_BITS, INFINITY, NAN
from ..errors import ShapeError, SingularMatrixError
from ..linalg.elimination import back_substitute, first_nonzero, solve
from ..linalg.gram_schmidt import orthogonalise, split
from ..linalg.matrix import Matrix, Vector
from .student import two_sided_p

Solver = Callable[[Matrix, Vector], tuple[Vector, Matrix]]

NOISE = 32 * 0.5**FLOAT_BITS  # a float this small, beside those that it came from, may be a zero


def by_elimination(X: Matrix, y: Vector) -> tuple[Vector, Matrix]:
    """b and (XᵀX)⁻¹, from the normal equations. XᵀX never needs a swap of rows."""
    gram = X.T @ X
    b = solve(gram, [X.T @ y], first_nonzero)[0]
    # Column j of an inverse solves the system whose right side is column j of I.
    inverse = Matrix.from_columns(solve(gram, Matrix.identity(len(gram)), first_nonzero))
    _require_independence(X, inverse, NOISE)
    return Vector(b), inverse


def by_projection(X: Matrix, y: Vector) -> tuple[Vector, Matrix]:
    """b and (XᵀX)⁻¹, from X = QU, where Q's columns are perpendicular and U is triangular."""
    Q, squares, U = orthogonalise(X.columns)
    if 0 in squares:
        raise SingularMatrixError(f"column {squares.index(0) + 1} depends on the others")

    # The point nearest to y is the sum of its projections on Q's columns, Q times `multiples`.
    # It is also Xb = QUb, so Ub = multiples.
    multiples, _ = split(y, Q, squares)
    b = back_substitute(U, multiples)

    # QᵀQ is the diagonal matrix D of the squares. So XᵀX = UᵀDU, and (XᵀX)⁻¹ = U⁻¹ D⁻¹ (U⁻¹)ᵀ.
    U_inverse = Matrix.from_columns(solve(U, Matrix.identity(len(U))))
    inverse = U_inverse @ Matrix.diagonal([divide(1, s) for s in squares]) @ U_inverse.T
    _require_independence(X, inverse, NOISE**2)
    return Vector(b), inverse


class Regression:
    """The fit of y to the columns of X, of which the first is all ones.

    >>> line = Regression([[1, 1], [1, 2], [1, 3], [1, 4], [1, 5]], [8, 17, 21, 35, 39])
    >>> line.coefficients, line.r_squared, round(line.p_values[1], 5)
    (Vector([0, 8]), Fraction(32, 33), 0.00226)
    """

    def __init__(self, X: Matrix, y: Vector, solver: Solver = by_elimination) -> None:
        X, y = Matrix(X), Vector(y)
        n, k = X.shape
        if len(y) != n or n <= k:
            raise ShapeError(f"X is {n} x {k}: it needs more rows than columns, and a y for each")
        self.coefficients, inverse = solver(X, y)

        # The fitted values are the foot of the perpendicular from y to the columns' plane.
        self.fitted_values = X @ self.coefficients
        self.residuals = y - self.fitted_values

        # Pythagoras, about the mean: total = explained + residual.
        mean = Vector([sum(y)] * n) / n
        self.total = (y - mean) @ (y - mean)
        self.explained = (self.fitted_values - mean) @ (self.fitted_values - mean)
        self.residual = self.residuals @ self.residuals
        self.r_squared = divide(self.explained, self.total) if self.total else NAN

        # The residual is confined to the n − k directions perpendicular to the plane, so this
        # estimates the variance of y's noise. b = (XᵀX)⁻¹Xᵀy has that variance times (XᵀX)⁻¹.
        variance = divide(self.residual, n - k)
        self.standard_errors = [sqrt(variance * inverse[j, j]) for j in range(k)]

        # Were a true coefficient zero, its estimate over its standard error would follow t.
        # In a perfect fit the error is 0, so t is infinite, or nan for a coefficient of 0.
        pairs = zip(self.coefficients, self.standard_errors)
        self.t_statistics = [b / error if error else b * INFINITY for b, error in pairs]
        self.p_values = [two_sided_p(t, n - k) for t in self.t_statistics]


def _require_independence(X: Matrix, inverse: Matrix, least: float) -> None:
    """In floats, a column that depends on the others leaves rounding error instead of zero.

    Column j's distance from the others, squared, is 1 / inverse[j, j]. Elimination finds that
    square to within NOISE. Gram-Schmidt finds the distance itself, and so sees much smaller ones.
    `least` is the smallest square that counts, as a share of the column's own.
    """
    for j, x in enumerate(X.columns):
        if isinstance(inverse[j, j], float) and not 0 < (x @ x) * inverse[j, j] < 1 / least:
            raise SingularMatrixError(f"column {j + 1} depends on the others, to within rounding")
