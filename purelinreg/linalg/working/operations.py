"""The steps of any operation, including those whose result is a bare number or matrix."""

from collections.abc import Callable

from ...errors import PurelinregError
from ...hints import Any
from ..array import is_vector, square_rows
from ..factorisations import echelon
from ..factorisations.least_squares import least_squares
from ..factorisations.lu import determinant, lu
from ..factorisations.qr import gram_schmidt, qr
from ..factorisations.solution_set import solution_set
from ..factorisations.square import augmented, inverse, solve
from ..matrix import Matrix
from .rows import show_determinant, show_inversion, show_rank
from .steps import Steps, require_few_entries


def steps_of(operation: Any, matrix: Any, *others: Any, **options: Any) -> Steps:
    """How `operation(matrix, ...)` is worked by hand, even where it ends in no solution.

    >>> list(steps_of(determinant, "0 2; 3 4"))[-1].description
    'After 1 swap, the sign times the pivots is (-1)^1 * 3 * 2 = -6'
    """
    work = next((work for known, work in WORKINGS if known is operation), None)
    if work is None:
        names = ", ".join(known.__name__ for known, _ in WORKINGS)
        raise PurelinregError(f"steps are shown for {names}")
    is_list = operation is gram_schmidt and isinstance(matrix, (list, tuple))
    A = Matrix.from_columns(matrix) if is_list else Matrix(matrix)
    require_few_entries(A)
    try:
        return work(A, *others, **options)
    except TypeError:
        raise PurelinregError(f"those are not the arguments of {operation.__name__}")


def _solving(A: Matrix, b: Any) -> Steps:
    if is_vector(b):
        return solution_set(A, b).steps()
    return Steps(A.beside(b), show_inversion, bar=len(square_rows(A, "solving")))


def _determinant(A: Matrix) -> Steps:
    value = determinant(A)
    return Steps(A, lambda board: show_determinant(board, value))


def _normal_equations(A: Matrix, b: Any) -> Steps:
    return _solving(A.T @ A, A.T @ augmented(A, b)[:, -1])


def _of_result(operation: Any) -> Any:
    return lambda *arguments, **options: operation(*arguments, **options).steps()


WORKINGS: list[tuple[Any, Callable[..., Steps]]] = [
    (solve, _solving),
    (inverse, lambda A: _solving(A, Matrix.identity(len(square_rows(A, "an inverse"))))),
    (determinant, _determinant),
    (least_squares, _normal_equations),
    (echelon.rank, lambda A: Steps(A, show_rank)),
    (echelon.left_null_space, lambda A: echelon.rref(A.T).steps()),
]
WORKINGS += [(f, _of_result(f)) for f in (solution_set, echelon.rref, lu, gram_schmidt, qr)]
for _space in (echelon.column_space, echelon.row_space, echelon.null_space):
    WORKINGS.append((_space, _of_result(echelon.rref)))
