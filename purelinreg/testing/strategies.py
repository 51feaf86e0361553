"""Hypothesis strategies for numbers, matrices and regression problems."""

import random
from fractions import Fraction

from hypothesis import assume
from hypothesis import strategies as st

from ..hints import Any
from ..linalg.matrix import Matrix
from .oracle import Exact, dot

# Matrices. Small numbers, so that zeros, ties and dependent rows come up often.
sizes = st.integers(1, 5)
integers = st.integers(-6, 6)
fractions = st.fractions(-9, 9, max_denominator=7)
exact_numbers = st.one_of(integers, fractions)
# Tenths are rounded in binary, yet far from overflow and underflow.
tenths = st.integers(-99, 99).map(lambda n: n / 10)
halves = integers.map(lambda n: n / 2)


def lists_of(entries: Any, length: int) -> Any:
    return st.lists(entries, min_size=length, max_size=length)


@st.composite
def matrices(draw: Any, entries: Any = exact_numbers, height: int = 0, width: int = 0) -> Matrix:
    height, width = height or draw(sizes), width or draw(sizes)
    return Matrix(draw(lists_of(lists_of(entries, width), height)))


def square_matrices(entries: Any = exact_numbers) -> Any:
    return sizes.flatmap(lambda size: matrices(entries, size, size))


@st.composite
def matrices_of_known_rank(draw: Any, height: int = 0, width: int = 0, rank: Any = None) -> Any:
    """A matrix of integers and its rank: the product of two triangles, with its lines shuffled."""
    height, width = height or draw(sizes), width or draw(sizes)
    if rank is None:
        rank = draw(st.integers(0, min(height, width)))

    def triangle(length: int) -> Any:
        pivots = integers.filter(bool)
        lines = [
            [draw(integers if k < i else pivots) if k <= i else 0 for k in range(rank)]
            for i in range(length)
        ]
        return draw(st.permutations(lines))

    left, right = triangle(height), triangle(width)
    return Matrix([[dot(u, v) for v in right] for u in left]), rank


@st.composite
def invertible_matrices(draw: Any) -> Any:
    size = draw(sizes)
    return draw(matrices_of_known_rank(size, size, size))[0]


def scales(length: int, decades: int = 100) -> Any:
    """Powers of ten, to put rows or columns in wildly different units."""
    return lists_of(st.integers(-decades, decades).map(lambda power: 10.0**power), length)


# Regression problems: rows of predictors, and y.

ratios = st.builds(Fraction, st.integers(-60, 60), st.integers(1, 12))
any_numbers = st.one_of(
    st.integers(-(10**30), 10**30),
    st.floats(allow_nan=False, allow_infinity=False),
    st.floats(-100, 100),
    ratios,
    st.decimals(-1000, 1000, places=3),
)
positive_weights = st.sampled_from([1, 2, 7, 0.1, 0.25, 1e-6, 3e8, Fraction(3, 20)])


@st.composite
def problems(
    draw: Any, values: Any = ratios, predictors: Any = (1, 3), spare_rows: Any = (2, 6)
) -> Any:
    """Independent columns, and more rows than coefficients."""
    width = draw(st.integers(*predictors))
    count = width + 1 + draw(st.integers(*spare_rows))
    columns = lists_of(values, count)
    rows = [list(row) for row in zip(*(draw(columns) for _ in range(width)))]
    y = draw(columns)
    assume(Exact(rows, y).inverse is not None)
    return rows, y


@st.composite
def noisy_problems(draw: Any, /, **sizes: Any) -> Any:
    """As `problems`, but the fit is not perfect."""
    rows, y = draw(problems(**sizes))
    assume(Exact(rows, y).rss)
    return rows, y


@st.composite
def hard_problems(draw: Any) -> Any:
    """Floats with offsets up to 1e12, scales from 1e-100 to 1e100, and nearly equal columns."""
    source = random.Random(draw(st.integers(0, 2**32)))
    width = draw(st.integers(1, 4))
    count = width + draw(st.integers(4, 12))
    shared = [source.gauss(0, 1) for _ in range(count)]
    columns = []
    for _ in range(width + 1):
        offset, closeness = draw(
            st.sampled_from([(0, 1), (1e6, 1), (1e12, 30), (0, 1e-9), (1e3, 1e-4)])
        )
        scale = 10.0 ** draw(st.sampled_from([0, 0, -100, -7, 30, 100]))
        columns.append(
            [scale * (offset + common + closeness * source.gauss(0, 1)) for common in shared]
        )
    return [list(row) for row in zip(*columns[1:])], columns[0]


def weights_for(y: Any) -> Any:
    return st.none() | lists_of(positive_weights, len(y))
