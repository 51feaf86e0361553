import random
from fractions import Fraction

from hypothesis import assume
from hypothesis import strategies as st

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
def problems(draw, values=ratios, predictors=(1, 3), spare_rows=(2, 6)):
    """Independent columns, and more rows than coefficients."""
    from oracle import Exact

    width = draw(st.integers(*predictors))
    count = width + 1 + draw(st.integers(*spare_rows))
    columns = st.lists(values, min_size=count, max_size=count)
    rows = [list(row) for row in zip(*(draw(columns) for _ in range(width)))]
    y = draw(columns)
    assume(Exact(rows, y).inverse is not None)
    return rows, y


@st.composite
def noisy_problems(draw, **sizes):
    """As `problems`, but the fit is not perfect."""
    from oracle import Exact

    rows, y = draw(problems(**sizes))
    assume(Exact(rows, y).rss)
    return rows, y


@st.composite
def hard_problems(draw):
    """Floats with offsets up to 1e12, scales from 1e-100 to 1e100, and nearly equal columns."""
    source = random.Random(draw(st.integers(0, 2**32)))
    width = draw(st.integers(1, 4))
    count = width + draw(st.integers(4, 12))
    shared = [source.gauss(0, 1) for _ in range(count)]
    columns = []
    for _ in range(width + 1):
        offset, closeness = draw(st.sampled_from([(0, 1), (1e6, 1), (1e12, 30), (0, 1e-9), (1e3, 1e-4)]))
        scale = 10.0 ** draw(st.sampled_from([0, 0, -100, -7, 30, 100]))
        columns.append([scale * (offset + common + closeness * source.gauss(0, 1)) for common in shared])
    return [list(row) for row in zip(*columns[1:])], columns[0]


def weights_for(y):
    return st.none() | st.lists(positive_weights, min_size=len(y), max_size=len(y))
