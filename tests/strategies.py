"""The Hypothesis strategies that the tests share."""

from hypothesis import strategies as st

from purelinreg.linalg.matrix import Matrix

# Small numbers, so that zeros, ties and dependent rows come up often.
sizes = st.integers(1, 5)
integers = st.integers(-6, 6)
fractions = st.fractions(-9, 9, max_denominator=7)
exact_numbers = st.one_of(integers, fractions)
# Tenths are rounded in binary, yet far from overflow and underflow.
tenths = st.integers(-99, 99).map(lambda n: n / 10)


def lists_of(entries, length):
    return st.lists(entries, min_size=length, max_size=length)


@st.composite
def matrices(draw, entries=exact_numbers, height=None, width=None):
    height, width = height or draw(sizes), width or draw(sizes)
    return Matrix(draw(lists_of(lists_of(entries, width), height)))


def square_matrices(entries=exact_numbers):
    return sizes.flatmap(lambda size: matrices(entries, size, size))


@st.composite
def matrices_of_known_rank(draw, height=None, width=None, rank=None):
    """A matrix of integers and its rank: the product of two triangles, with its lines shuffled."""
    height, width = height or draw(sizes), width or draw(sizes)
    if rank is None:
        rank = draw(st.integers(0, min(height, width)))

    def triangle(length):
        pivots = integers.filter(bool)
        lines = [
            [draw(integers if k < i else pivots) if k <= i else 0 for k in range(rank)]
            for i in range(length)
        ]
        return draw(st.permutations(lines))

    left, right = triangle(height), triangle(width)
    return Matrix([[sum(a * b for a, b in zip(u, v)) for v in right] for u in left]), rank


@st.composite
def invertible_matrices(draw):
    size = draw(sizes)
    return draw(matrices_of_known_rank(size, size, size))[0]


def scales(length, decades=100):
    """Powers of ten, to put rows or columns in wildly different units."""
    return lists_of(st.integers(-decades, decades).map(lambda power: 10.0**power), length)
