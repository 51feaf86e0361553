"""The dot product, u·v = u₁v₁ + u₂v₂ + ... + uₙvₙ.

It holds all the geometry that least squares needs: the length of u is √(u·u), and u and v are
perpendicular when u·v = 0.
"""

import math
from collections.abc import Iterable, Sequence

from ..arithmetic.runtime import mul
from ..hints import Number

Row = list[Number]
Rows = list[Row]  # a matrix that an algorithm may change
Grid = Sequence[Sequence[Number]]  # one that it only reads


def dot(u: Iterable[Number], v: Iterable[Number]) -> Number:
    return sum(map(mul, u, v))  # mul(a, b) is a * b


dot = getattr(math, "sumprod", dot)  # from Python 3.12 on, the same sum is built in
