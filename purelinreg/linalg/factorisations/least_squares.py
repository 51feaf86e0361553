"""The x that brings Ax nearest to b.

At that x the residual b − Ax is perpendicular to every column of A, so AᵀAx = Aᵀb: the normal
equations. Either solve them by elimination, or let Gram-Schmidt drop the perpendicular from b.
"""

from ...checks import flag, one_of
from ...errors import DataError, SingularMatrixError
from ...hints import Any
from ..array import rows_of
from ..dot import Row, dot
from ..elimination import back_substitute, first_nonzero, solve
from ..floats.dependence import dependence
from ..floats.normal_equations import dependence_error, solve_exactly
from ..floats.orthogonal import Orthogonalisation
from ..floats.ranges import OUT_OF_RANGE, in_range, is_exact, shifted
from ..gram_schmidt import orthogonalise
from ..matrix import Vector
from .pseudo_inverse import column_basis
from .square import augmented

NAMED = ("gauss", "gram_schmidt")


def least_squares(matrix: Any, b: Any, method: str = "auto", minimum_norm: bool = False) -> Vector:
    """Minimise ‖Ax − b‖. The default keeps at least half of a float's digits, on any data.

    "exact" rounds only once. "gauss" and "gram_schmidt" are the textbook's two methods, with the
    digits that they lose; they raise SingularMatrixError if they keep none. Dependent columns
    leave many x equally good, and then `minimum_norm` takes the shortest.

    >>> least_squares([[1, 1], [1, 2], [1, 3]], [1, 2, 2])
    Vector(['2/3', '1/2'])
    """
    is_named = one_of(method, "method", ("auto", "exact", *NAMED)) in NAMED
    system = augmented(matrix, b)
    rows, side = [row[:-1] for row in rows_of(system)], [row[-1] for row in rows_of(system)]
    exact, width = is_exact([*rows, side]), len(rows[0])
    if flag(minimum_norm, "minimum_norm"):
        C, shorten = column_basis(system[:, :-1])
        x = shorten(least_squares(C, side, method)) if C else [0 if exact else 0.0] * width
        return Vector(in_range([x])[0])
    if width > len(rows):
        raise dependence_error(rows)
    if exact and not is_named:
        return Vector(solve_exactly(rows, side)[0])
    done = Orthogonalisation(rows_of(system))
    if not done.is_reliable(width) and len(dependence(rows).pivots) < width:
        raise dependence_error(rows)
    if exact or method == "exact" or not done.is_reliable(width):
        x = solve_exactly(rows, side)[0]
    else:
        x = _unscaled(done, back_substitute(done.U, [row[-1] for row in done.U[:-1]]))
    return Vector(_by_textbook(done, method, x) if is_named else x)


def _by_textbook(done: Orthogonalisation, method: str, right: Row) -> Row:
    """The plain kernels' answer. The `right` one only measures its error."""
    columns = done.columns  # scaled by powers of two, which changes no digit of the answer
    try:
        if method == "gauss":
            products = [[dot(u, v) for v in columns[:-1]] for u in columns]
            (weights,) = solve(products[:-1], products[-1:], first_nonzero)
        else:
            _, _, U = orthogonalise(columns)
            weights = back_substitute(U, [row[-1] for row in U[:-1]])
        if done.is_exact:
            return weights
        true = [shifted(a, shift - done.shifts[-1]) for a, shift in zip(right, done.shifts)]
        size = max(abs(a) * length for a, length in zip([*true, 2.0**-20], done.lengths))
        if all(abs(a - b) * n <= size / 10 for a, b, n in zip(weights, true, done.lengths)):
            return _unscaled(done, weights)
    except SingularMatrixError:
        pass
    raise SingularMatrixError(f'in floats, method="{method}" keeps no correct digit on this data')


def _unscaled(done: Orthogonalisation, weights: Row) -> Row:
    x = done.unscaled(weights, len(weights))
    if any(weights) and not any(x):
        raise DataError(OUT_OF_RANGE)
    return in_range([x])[0]
