"""Gram-Schmidt: make vectors perpendicular by taking away their projections on each other.

The projection of v on q is (q·v / q·q) q. What is left, v less that, is perpendicular to q: dot
it with q and see. No square root is taken, so Fractions stay exact.
"""

from collections.abc import Callable

from ..arithmetic.exact import divide
from ..hints import Any
from .dot import Row, Rows, dot

Splitter = Callable[[Row, Rows, Row], tuple[Row, Row]]  # `split`, or a guard around it for floats


def split(v: Any, Q: Rows, squares: Row) -> tuple[Row, Row]:
    """v as multiples of the perpendicular vectors Q, and a remainder perpendicular to them all.

    `squares` holds each q·q. Projecting what is left of v, not v itself, gives the same multiples
    on paper and better ones in floats: this is the modified form of Gram-Schmidt.
    """
    multiples = []
    for q, square in zip(Q, squares):
        multiple = divide(dot(q, v), square) if square else 0
        v = [a - multiple * b for a, b in zip(v, q)]
        multiples.append(multiple)
    return multiples, v


def orthogonalise(vectors: Any, split: Splitter = split) -> tuple[Rows, Row, Rows]:
    """Perpendicular vectors Q, their squares q·q, and U such that vectors[j] = Σ U[i][j] Q[i].

    U is upper-triangular. A vector that depends on those before it leaves a zero in Q.

    >>> Q, squares, U = orthogonalise([[1.0, 1.0, 1.0], [1.0, 2.0, 6.0]])
    >>> Q[1], U
    ([-2.0, -1.0, 3.0], [[1, 3.0], [0, 1]])
    """
    Q: Rows = []
    squares: Row = []
    columns_of_U = []
    for v in vectors:
        multiples, remainder = split(v, Q, squares)
        Q.append(remainder)
        squares.append(dot(remainder, remainder))
        columns_of_U.append(multiples + [1] + [0] * (len(vectors) - len(Q)))
    return Q, squares, [list(row) for row in zip(*columns_of_U)]
