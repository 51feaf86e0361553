"""The characteristic polynomial det(λI − A), whose roots are the eigenvalues."""

from ...errors import ShapeError
from ...hints import Any
from ..array import square_rows
from ..dot import Rows
from ..floats.ranges import float_copy, is_exact, ratios
from ..matrix import Vector
from ..spectra.polynomials import characteristic, whole_rows
from ..spectra.values import MAX_DIGITS, MAX_SIZE, is_affordable


def characteristic_polynomial(matrix: Any) -> Vector:
    """Its coefficients, from the leading 1 down. Those of floats are rounded once.

    >>> characteristic_polynomial("1 2; 3 4")  # λ² − 5λ − 2
    Vector([1, -5, -2])
    """
    rows = square_rows(matrix, "a characteristic polynomial")
    integers, scale = affordable_integers(rows)
    p = [a * scale ** (len(rows) - k) for k, a in enumerate(characteristic(integers))]
    return Vector(ratios(p, scale ** len(rows), is_exact(rows)))


def affordable_integers(rows: Any) -> tuple[Rows, int]:
    if len(rows) <= MAX_SIZE:
        integers, scale = whole_rows(rows if is_exact(rows) else float_copy(rows))
        if is_affordable(integers):
            return integers, scale
    limits = f"{MAX_SIZE} rows, and {MAX_DIGITS} digits in a row over a common denominator"
    raise ShapeError(f"the characteristic polynomial is limited to {limits}")
