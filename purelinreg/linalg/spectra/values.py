"""Eigenvalues and singular values, each right to its own last digit.

Rotations in floats blur a small value by the roundings of the largest. The roots of the exact
characteristic polynomial suffer nothing from each other. A matrix of integers has no rational
eigenvalue but whole ones, so those are easy to recognise.
"""

import math

from ...arithmetic.exact import HAS_FRACTIONS, digits_of, divide
from ...errors import DataError
from ...hints import Any, Number
from ..dot import Grid, Row, dot
from ..floats.ranges import OUT_OF_RANGE, is_exact
from . import jacobi
from .polynomials import characteristic, whole_rows

MAX_SIZE = 40
MAX_DIGITS = 20_000  # the size times the digits of the longest entry, over one denominator


def is_affordable(integers: Grid) -> bool:
    digits = digits_of(max(abs(value) for row in integers for value in row))
    return len(integers) <= MAX_SIZE and len(integers) * digits <= MAX_DIGITS


def symmetric_values(rows: Grid) -> Row:
    """Ascending; or none, if floats must serve."""
    if not (HAS_FRACTIONS and is_exact(rows)):
        return []
    integers, scale = whole_rows(rows)
    return _values(integers, scale, False) if is_affordable(integers) else []


def exact_singular_values(rows: Grid) -> Row:
    """Descending; or none, if floats must serve. They are the roots of the eigenvalues of AAᵀ."""
    if not (HAS_FRACTIONS and is_exact(rows)) or min(len(rows), len(rows[0])) > MAX_SIZE:
        return []
    lines, scale = whole_rows(rows if len(rows) < len(rows[0]) else list(zip(*rows)))
    gram = [[dot(u, v) for v in lines] for u in lines]
    return _values(gram, scale, True)[::-1] if is_affordable(gram) else []


def singular_values(rows: Grid) -> Row:
    return exact_singular_values(rows) or jacobi.decompose(rows, with_vectors=False)[1]


def value_of(root: Any, scale: int, exact: bool) -> Number:
    """The root over the scale: an int or a Fraction if it may and can be, else rounded once."""
    if exact and not root.radius:
        whole = int(root.real)
        return divide(whole, scale) if whole % scale else whole // scale
    real = _rounded(root.real / scale)
    return complex(real, _rounded(root.imaginary / scale)) if root.imaginary else real


def _values(integers: Grid, scale: int, take_roots: bool) -> Row:
    from .roots import precision, roots  # a board has no Decimal

    found, _ = roots(characteristic(integers), 20)
    values = []
    with precision(38):
        for root in found:
            value = (
                _rounded(root.real.sqrt() / scale) if take_roots else value_of(root, scale, True)
            )
            values += [value] * root.multiplicity
    return values


def _rounded(value: Any) -> float:
    if math.isinf(float(value)):
        raise DataError(OUT_OF_RANGE)
    return float(value)
