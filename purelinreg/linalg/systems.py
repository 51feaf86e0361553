"""Square systems Ax = b, inverses and determinants: exact if every entry is, else in floats."""

from __future__ import annotations

import math

from ..arithmetic.exact import ratio_type, shifted
from ..hints import Any
from . import bareiss
from .elimination import lu
from .entries import float_copy, is_exact, out_of_range
from .matrix import Matrix, right_sides, shaped_like, square_rows
from .operations import swap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Number
    from .matrix import MatrixLike


def solve(matrix: MatrixLike, b: Any) -> Any:
    """The x with Ax = b: a Vector for a vector b, and a Matrix for a matrix of right sides.

    Raises SingularMatrixError if a row depends on the others, exactly or to within rounding.

    >>> solve([[2, 1], [1, 3]], [1, 2])
    Vector(['1/5', '3/5'])
    """
    matrix = Matrix(matrix)
    rows = square_rows(matrix, "solving")
    if not is_exact(rows):
        return lu(matrix).solve(b)
    sides = right_sides(b, len(rows))
    if is_exact(sides):
        solutions = bareiss.solve(rows, sides, ratio_type())
        if solutions:
            return shaped_like(b, solutions)
    from .refinement import solve_carefully

    return shaped_like(b, solve_carefully(rows, sides))


def inverse(matrix: MatrixLike) -> Matrix:
    """The solution of AX = I.

    >>> inverse([[1, 2], [3, 4]])
    Matrix([[-2, 1], ['3/2', '-1/2']])
    """
    rows = square_rows(matrix, "an inverse")
    return Matrix(solve(rows, Matrix.identity(len(rows))))


def determinant(matrix: MatrixLike) -> Number:
    """The product of the pivots, negated by each swap. 0.0 if floats are singular to rounding.

    >>> determinant([[1, 2], [3, 4]]), determinant([[0.1, 0.2], [0.3, 0.6]])
    (Fraction(-2, 1), 0.0)
    """
    rows = square_rows(matrix, "a determinant")
    if is_exact(rows):
        return bareiss.determinant(rows, ratio_type())
    from .noise import BalancedElimination

    done = BalancedElimination(float_copy(rows))
    if len(done.pivots) < len(rows):
        return 0.0
    product = (-1.0) ** sum(operation[0] is swap for operation in done.record)
    exponent = -sum(done.row_shifts) - sum(done.column_shifts)
    for i, row in enumerate(done.upper):  # the exponent is kept apart, so that it cannot overflow
        product, carry = math.frexp(product * row[i])
        exponent += carry
    product = shifted(product, exponent)
    if not product or math.isinf(product):
        raise out_of_range()
    return product
