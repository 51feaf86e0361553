"""Square systems Ax = b and inverses: exact if every entry is, else in floats."""

from ...errors import ShapeError
from ...hints import Any
from .. import systems
from ..array import columns_of, is_vector, square_rows
from ..dot import Grid
from ..matrix import Matrix, Vector


def solve(matrix: Any, b: Any) -> Any:
    """The x with Ax = b: a Vector for a vector b, and a Matrix for a matrix of right sides.

    Raises SingularMatrixError if a row depends on the others, exactly or to within rounding.

    >>> solve([[2, 1], [1, 3]], [1, 2])
    Vector(['1/5', '3/5'])
    """
    rows = square_rows(matrix, "solving")
    return shaped_like(b, systems.solve(rows, columns_of(b, len(rows))))


def inverse(matrix: Any) -> Matrix:
    """The solution of AX = I."""
    return Matrix(systems.invert(square_rows(matrix, "an inverse")))


def shaped_like(b: Any, columns: Grid) -> Any:
    return Vector(columns[0]) if is_vector(b) else Matrix.from_columns(columns)


def augmented(matrix: Any, b: Any) -> Matrix:
    """[A | b], for one right side."""
    A = Matrix(matrix)
    system = A.beside(b)
    if system.shape[1] > A.shape[1] + 1:
        raise ShapeError("the right side must be one vector, not several columns")
    return system
