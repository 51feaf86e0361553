"""Comparing floats exactly, with no help from the library that is being tested."""

from fractions import Fraction


def entries(value):
    return [x for part in value for x in entries(part)] if hasattr(value, "__len__") else [value]


def assert_close(found, expected, relative, absolute=0):
    """No entry is off by more than `absolute` plus `relative` times the largest one expected."""
    found, expected = ([*map(Fraction, entries(side))] for side in (found, expected))
    assert len(found) == len(expected)
    allowed = Fraction(relative) * max(map(abs, expected), default=0) + Fraction(absolute)
    assert all(abs(a - b) <= allowed for a, b in zip(found, expected))


def assert_orthonormal(columns, tolerance=1e-14):
    columns = [[*map(Fraction, column)] for column in columns]
    products = [[sum(a * b for a, b in zip(u, v)) for v in columns] for u in columns]
    assert_close(products, [[u is v for v in columns] for u in columns], tolerance)
