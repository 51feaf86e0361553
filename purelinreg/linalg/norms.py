"""How long a vector is, how much a matrix can stretch one, and whether two nearly agree."""

from __future__ import annotations

from collections.abc import Sequence

from ..arithmetic.exact import divide, square_root, to_float
from ..arithmetic.runtime import INFINITY, hypot
from ..checks import require, text_of
from ..errors import DataError
from ..hints import Any, Number
from .dot import Grid, Row, dot
from .floats.ranges import float_copy, is_exact, near_one, roundoff_of
from .reading import read_number


def vector_norm(v: Sequence[Number], order: Any = 2) -> Number:
    require(_is_order(order), "order", "1, 2 or math.inf", order)
    exact = is_exact([v])
    v = v if exact else float_copy([v])[0]
    if order in (1, INFINITY):
        return sum(map(abs, v)) if order == 1 else max([0, *map(abs, v)])
    # `hypot` scales before it squares, so that 1e200 and 1e-200 are safe.
    return square_root(dot(v, v)) if exact else hypot(*v)


def matrix_norm(rows: Grid, order: Any) -> Number:
    """The largest ‖Av‖ / ‖v‖ in that order; or for "frobenius", the length of all the entries."""
    if isinstance(order, str) and order == "frobenius":
        return vector_norm([value for row in rows for value in row])
    require(_is_order(order), "order", '"frobenius", 1, 2 or math.inf', order)
    if order == 2:
        from .spectra.values import singular_values

        return singular_values(rows)[0]
    return max(vector_norm(line, 1) for line in (zip(*rows) if order == 1 else rows))


def _is_order(order: Any) -> bool:
    return text_of(order, "order") in ("1", "2", "inf", "1.0", "2.0") and not isinstance(order, str)


def direction(v: Sequence[Number]) -> Row:
    """v / ‖v‖. It is brought near 1 first, since its length may be beyond the range of floats."""
    if not any(v):
        raise DataError("the zero vector has no direction")
    size = vector_norm(v, INFINITY)
    (v,), _ = near_one([[divide(a, size) for a in v] if is_exact([v]) else v])
    length = hypot(*v)
    return [a / length for a in v]


def is_close(left: Any, right: Any, relative: float | None, absolute: float) -> bool:
    pairs = list(zip(left, right))
    if left and isinstance(left[0], tuple):
        pairs = [pair for u, v in pairs for pair in zip(u, v)]
    relative = roundoff_of(pairs) ** 0.5 if relative is None else read_number(relative, "relative")
    absolute = read_number(absolute, "absolute")
    if not is_exact(pairs):
        pairs = [(to_float(a), to_float(b)) for a, b in pairs]
    size = max([0] + [abs(a) for pair in pairs for a in pair if abs(a) < INFINITY])
    gaps = [abs(a - b) for a, b in pairs if a != b]
    return all(gap <= absolute or (size and divide(gap, size) <= relative) for gap in gaps)
