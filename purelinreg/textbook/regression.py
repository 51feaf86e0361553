"""Least squares as a textbook does it, from data to a p-value. Start reading here.

We want the b that makes the residual e = y − Xb shortest. It is shortest when it is perpendicular
to every column of X, that is when Xᵀe = 0. There are two ways to get there:

- solve Xᵀe = 0, which is the normal equations XᵀX b = Xᵀy, by Gaussian elimination;
- make the columns perpendicular to each other by Gram-Schmidt, and project y onto each.

On Fractions both are exact and agree. In floats, XᵀX has the square of X's condition number, so
elimination loses twice the digits. The default engine is the first way, on exact integers.
"""

from __future__ import annotations

import math
from collections.abc import Callable

from ..arithmetic.exact import divide
from ..distributions.student_t import StudentT
from ..errors import SingularMatrixError
from ..linalg.gram_schmidt import gram_schmidt
from ..linalg.matrix import Matrix
from ..linalg.systems import inverse, solve
from ..linalg.vector import Vector

Solver = Callable[[Matrix, Vector], tuple[Vector, Matrix]]


def by_elimination(X: Matrix, y: Vector) -> tuple[Vector, Matrix]:
    """b and (XᵀX)⁻¹, from the normal equations."""
    gram = X.T @ X
    return solve(gram, X.T @ y), inverse(gram)


def by_projection(X: Matrix, y: Vector) -> tuple[Vector, Matrix]:
    """b and (XᵀX)⁻¹, from X = QU, where Q's columns are perpendicular and U is triangular."""
    orthogonal = gram_schmidt(X)
    if orthogonal.dependent:
        raise SingularMatrixError(f"column {orthogonal.dependent[0] + 1} depends on earlier ones")
    Q, U = orthogonal.basis, orthogonal.coefficients

    # Along perpendicular directions, each projection can be taken on its own.
    projections = []
    for q in Q:
        projections.append(divide(q @ y, q @ q))
        y = y - q * projections[-1]

    # QᵀQ is a diagonal D, so XᵀX = UᵀDU: the very factors that elimination finds.
    back = inverse(U)
    return back @ projections, back @ Matrix.diagonal([divide(1, q @ q) for q in Q]) @ back.T


class Regression:
    """The fit of y to the columns of X, of which the first is all ones.

    >>> X = Matrix([[1, 1], [1, 2], [1, 3], [1, 4], [1, 5]])
    >>> line = Regression(X, Vector([8, 17, 21, 35, 39]))
    >>> line.coefficients, line.r_squared
    (Vector([0, 8]), Fraction(32, 33))
    >>> round(line.p_values[1], 5)
    0.00226
    """

    def __init__(self, X: Matrix, y: Vector, solver: Solver = by_elimination) -> None:
        n, k = X.shape
        self.coefficients, gram_inverse = solver(X, y)

        # The fitted values are the foot of the perpendicular from y to the columns' plane.
        self.fitted_values = X @ self.coefficients
        self.residuals = y - self.fitted_values

        # Pythagoras, about the mean: total = explained + residual.
        mean = Vector([divide(sum(y), n)] * n)
        self.total = (y - mean) @ (y - mean)
        self.explained = (self.fitted_values - mean) @ (self.fitted_values - mean)
        self.residual = self.residuals @ self.residuals
        self.r_squared = divide(self.explained, self.total)

        # The residual is confined to the n − k directions perpendicular to the plane.
        variance = divide(self.residual, n - k)
        self.standard_errors = [math.sqrt(variance * gram_inverse[j, j]) for j in range(k)]

        # Were a true coefficient zero, its estimate over its standard error would follow t.
        pairs = zip(self.coefficients, self.standard_errors)
        self.t_statistics = [b / error for b, error in pairs]
        self.p_values = [2 * StudentT(n - k).sf(abs(t)) for t in self.t_statistics]
