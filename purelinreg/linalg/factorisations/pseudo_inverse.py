"""The pseudo-inverse A⁺, and the projection AA⁺ on the column space, for any shape and rank.

If C has independent columns, least squares gives its left inverse C⁺ = (CᵀC)⁻¹Cᵀ. Any matrix is a
product CR, where C holds a basis from among its columns and R each column's recipe. The rows of R
are independent, so its transpose has a left inverse too, and A⁺ = R⁺C⁺.
"""

from ...arithmetic.runtime import hypot
from ...errors import DataError
from ...hints import Any
from ..array import require_size, rows_of
from ..elimination import back_substitute
from ..floats.dependence import dependence
from ..floats.noise import BalancedFactors
from ..floats.normal_equations import solve_exactly
from ..floats.orthogonal import Orthogonalisation
from ..floats.ranges import NOISE, in_range, is_exact, roundoff_of, shifted
from ..matrix import Matrix
from .qr import HIDDEN, qr


def pseudo_inverse(matrix: Any) -> Matrix:
    """The matrix that takes each b to the shortest x among those that bring Ax nearest to b.

    >>> pseudo_inverse("1 2; 2 4")
    Matrix([['1/25', '2/25'], ['2/25', '4/25']])
    """
    A = Matrix(matrix)
    C, shorten = column_basis(A)
    return Matrix(in_range(list(shorten(left_inverse(C))))) if C else A.T


def projection_matrix(matrix: Any) -> Matrix:
    """The P for which Py is the point of the column space that is nearest to y.

    >>> projection_matrix("1; 2")
    Matrix([['1/5', '2/5'], ['2/5', '4/5']])
    """
    A = Matrix(matrix)
    require_size(len(A), len(A))
    C, _ = column_basis(A)
    if not C:
        return Matrix(A @ A.T)  # all zeros
    if is_exact(rows_of(A)):
        return Matrix(C @ left_inverse(C))
    factors = qr(C)  # in floats, QQᵀ stays symmetric and equal to its square
    if factors.dependent:
        raise DataError(HIDDEN.format("a column"))
    return Matrix(factors.q @ factors.q.T)


def column_basis(A: Matrix) -> tuple[Any, Any]:
    """C, or None if A is zero; and R⁺, as a function from weights on C to the shortest on A."""
    order = list(range(A.shape[1]))
    if not is_exact(rows_of(A)):  # pivoting on Aᵀ puts first the columns that differ most
        order = BalancedFactors(rows_of(A.T)).order
    rows = rows_of(A[:, order])
    found = dependence(rows)
    if len(found.pivots) in (0, len(order)):
        return A if found.pivots else None, lambda weights: weights
    C = A[:, [order[j] for j in found.pivots]]
    recipes = [found.weights(j) for j in range(len(order))]
    if not is_exact(rows):  # a weight that is only noise could still be large, on a small column
        lengths, noise = [hypot(*column) for column in zip(*rows)], NOISE * roundoff_of(rows)
        for row, length in zip(recipes, lengths):
            row[:] = [w * (abs(w) * lengths[k] > noise * length) for w, k in zip(row, found.pivots)]
    R_transposed = Matrix([recipe for _, recipe in sorted(zip(order, recipes))])
    return C, lambda weights: left_inverse(R_transposed).T @ weights


def left_inverse(C: Matrix) -> Matrix:
    """In floats, Gram-Schmidt's C = QU gives U⁻¹(QᵀQ)⁻¹Qᵀ without squaring C's condition."""
    rows = rows_of(C)
    done = None if is_exact(rows) else Orthogonalisation(rows)
    if not (done and done.is_reliable(C.shape[1])):
        return Matrix.from_columns(solve_exactly(rows, []))
    sides = zip(*[[a / square for a in q] for q, square in zip(done.Q, done.squares)])
    columns = [back_substitute(done.U, side) for side in sides]
    unscaled = [[shifted(a, -shift) for a, shift in zip(x, done.shifts)] for x in columns]
    return Matrix.from_columns(in_range(unscaled))
