import math
import runpy
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from purelinreg.arithmetic import products, runtime
from purelinreg.arithmetic.column import Column, added, concatenate, lcm, multiplied
from purelinreg.arithmetic.conversion import BadValueError, to_column
from purelinreg.arithmetic.exact import as_integers
from purelinreg.arithmetic.rounding import _long_division, rounded_ratio, rounded_root
from purelinreg.arithmetic.scalars import precision_of
from purelinreg.errors import PurelinregError
from purelinreg.testing.oracle import dot, root, within_one_ulp
from purelinreg.testing.strategies import any_numbers

portable = SimpleNamespace(
    **runpy.run_path(str(Path(__file__).parents[2] / "tools/board/portable.py"))
)

big = st.integers(-(10**60), 10**60)
positive = st.integers(1, 10**60)
finite = st.floats(allow_nan=False, allow_infinity=False)


def values_of(column):
    return [Fraction(integer, column.denominator) for integer in column.integers]


@given(
    st.lists(any_numbers, min_size=1)
    | st.lists(finite, min_size=1)
    | st.lists(st.floats(-9, 9) | st.integers(), min_size=1)
)
def test_a_column_holds_its_values_exactly(values):
    values *= 65 if len(values) % 2 else 1
    column, missing = to_column(values)
    assert (values_of(column), missing) == ([*map(Fraction, values)], [])
    assert dot(column.integers, column.integers) < 4 ** column.length_bits()


def test_missing_values_are_reported_by_position():
    column, missing = to_column([1.5, None, math.nan, Decimal("NaN"), 2])
    assert (values_of(column), missing) == ([1.5, 0, 0, 0, 2], [1, 2, 3])


@pytest.mark.parametrize("bad", [math.inf, "3", Decimal("Infinity"), Decimal("1e1001"), 1j, [1]])
def test_what_is_no_finite_number_is_refused_by_position(bad):
    with pytest.raises(BadValueError) as caught:
        to_column([1.0, Decimal("1e1000"), bad])
    assert caught.value.index == 2


@given(st.lists(st.tuples(any_numbers, any_numbers), min_size=1, max_size=5))
def test_column_arithmetic_is_fraction_arithmetic(pairs):
    left, right = (to_column(side)[0] for side in zip(*pairs))
    exact = [(Fraction(a), Fraction(b)) for a, b in pairs]
    assert values_of(added(left, right)) == [a + b for a, b in exact]
    assert values_of(added(left, right, -1)) == [a - b for a, b in exact]
    assert values_of(multiplied(left, right)) == [a * b for a, b in exact]
    assert values_of(concatenate([left, right])) == values_of(left) + values_of(right)


@given(
    st.data(),
    st.integers(1, 40),
    st.integers(1, 9),
    st.sampled_from([3, 2**28, 2**70]),
    st.booleans(),
)
def test_the_packed_kernel_equals_plain_dot_products(data, width, count, size, weighted):
    entries = st.sampled_from([size, -size, size - 1, 0]) | st.integers(-size, size)
    columns = [data.draw(st.lists(entries, min_size=count, max_size=count)) for _ in range(width)]
    w = (
        data.draw(st.lists(st.integers(0, size), min_size=count, max_size=count))
        if weighted
        else None
    )
    scaled = [[a * b for a, b in zip(column, w or [1] * count)] for column in columns]
    assert products.cross_products([Column(column) for column in columns], w) == [
        [sum(column), *(dot(column, other) for other in columns[: i + 1])]
        for i, column in enumerate(scaled)
    ]


@pytest.mark.parametrize("count", [1, 3, 15, 16, 255])
@pytest.mark.parametrize("size", [1, 2**40 - 1])
def test_lanes_hold_the_largest_possible_sums(count, size, monkeypatch):
    monkeypatch.setattr(products, "HAS_SUMPROD", False)
    signs = [1, -1] * 3
    rows = products.cross_products([Column([s * size] * count) for s in signs], [255] * count)
    assert rows[-1] == [-255 * count * size, *(-s * 255 * count * size**2 for s in signs)]


@given(big, positive, st.integers(-200, 200))
def test_ratios_and_roots_are_rounded_once(top, bottom, exponent):
    exact = Fraction(top, bottom) * Fraction(2) ** exponent
    assert (
        rounded_ratio(top, bottom, exponent)
        == rounded_ratio(-top, -bottom, exponent)
        == float(exact)
    )
    assert _long_division(top, bottom, 0) == top / bottom
    assert within_one_ulp(rounded_root(abs(top), bottom, exponent), root(abs(exact)))
    assert rounded_root(top * top, bottom * bottom) == abs(top) / bottom


@pytest.mark.parametrize("top", [2**53 + 1, 2**53 + 3, 2**54 + 2, -(2**53) - 3])
def test_ties_round_to_even(top):
    assert _long_division(top, 1, 0) == float(top)


@given(big, st.integers(0, 1200), st.sampled_from([1, 3]), st.integers(-40, 40))
@example(2**60 + 2**59 - 1, 1134, 1, 0)  # rounding twice would make a tie of this subnormal
def test_a_columns_floats_are_rounded_once(integer, shift, odd, exponent):
    exact = Fraction(integer, odd << shift) * Fraction(2) ** exponent
    assert Column([integer], odd << shift).floats(exponent) == [float(exact)]


def test_ratios_beyond_a_float_are_infinite_and_zero_divisors_undefined():
    assert (rounded_ratio(10**400, 1), rounded_ratio(-(10**400), 1)) == (math.inf, -math.inf)
    assert Column([10**400, 1], 2).floats() == [math.inf, 0.5]
    assert Column([3], 2).floats(2) + Column([3], 2).floats(-1) == [6, 0.75]
    assert math.isnan(rounded_ratio(1, 0))
    assert math.isnan(rounded_root(1, 0))


@given(big, big, finite)
def test_portable_integer_functions_equal_the_builtins(a, b, x):
    assert portable.bit_length(a) == a.bit_length()
    assert portable.gcd(a, b) == math.gcd(a, b)
    assert portable.isqrt(abs(a)) == math.isqrt(abs(a))
    assert portable.isqrt(a * a) == abs(a)
    assert portable.float_ratio(x) == x.as_integer_ratio()
    assert [f(a, 3) for f in (portable.add, portable.sub, portable.mul, portable.lshift)] == [
        a + 3,
        a - 3,
        a * 3,
        a * 8,
    ]


@given(st.lists(st.floats(-1e300, 1e300), max_size=5), st.floats(-0.999, 1e300))
def test_portable_float_functions_agree_with_the_builtins(values, x):
    assert portable.hypot(*values) == pytest.approx(math.hypot(*values), rel=1e-15, abs=1e-320)
    assert portable.log1p(x) == pytest.approx(math.log1p(x), rel=1e-15, abs=0)


@given(st.floats(-9, 9))
def test_portable_special_functions_agree_with_the_builtins(x):
    for name in ("erf", "erfc", "expm1", "asinh", "gamma"):
        value = abs(x) + 1e-3 if name == "gamma" else x
        found, expected = getattr(portable, "_" + name)(value), getattr(math, name)(value)
        assert found == pytest.approx(expected, rel=1e-13, abs=1e-320), name


def test_the_portable_sum_recovers_what_rounding_drops():
    assert portable.fsum([1.0, 1e100, 2.0, -1e100]) == 3
    assert portable.fsum([math.inf, 1.0]) == portable.hypot(math.inf, 1.0) == math.inf
    assert runtime.FLOAT_BITS == 53


def test_east_asian_characters_are_two_cells_wide_and_accents_none():
    assert [runtime.width_of(c) for c in "aé日Ａｱ\u0300\u0301λ"] == [1, 1, 2, 2, 1, 0, 0, 1]


def test_array_scalars_are_known_by_their_behaviour():
    class Scalar:
        shape = ()

        def __init__(self, value, kind):
            self.value, self.dtype = value, SimpleNamespace(kind=kind)

        def __float__(self):
            return self.value

        def __ne__(self, other):
            return self.value != other.value

        def item(self):
            return self.value

    column, missing = to_column([Scalar(0.5, "f"), Scalar(math.nan, "f"), Scalar(True, "b")])
    assert (values_of(column), missing) == ([0.5, 0, 1], [1])
    assert rounded_ratio(1, 1, 5000) == math.inf


@given(st.lists(st.integers(1, 60), min_size=1))
def test_common_denominators_are_the_least(denominators):
    assert lcm(denominators) == math.lcm(*denominators)
    assert as_integers([Fraction(1, d) for d in denominators])[1] == math.lcm(*denominators)


def test_a_long_bad_value_is_quoted_in_forty_characters():
    with pytest.raises(BadValueError, match=r"^'x{39} is not a number"):
        to_column(["x" * 100])


def test_without_unicode_tables_the_main_wide_blocks_are_known(monkeypatch):
    edges = "\u2e7f\u2e80\ud7a3\ud7a4\ufefc\uff01\uff60\uff61"
    monkeypatch.setattr(runtime, "IS_MICROPYTHON", True)
    assert [runtime.width_of(c) for c in edges] == [1, 2, 2, 1, 1, 2, 2, 1]


def test_an_integer_beyond_a_float_stays_exact_among_floats():
    assert values_of(to_column([2**53 + 1, 0.5])[0]) == [2**53 + 1, Fraction(1, 2)]


def test_a_dtypes_name_gives_its_ieee_precision():
    assert [precision_of(f"float{bits}") for bits in (16, 32, 64)] == [11, 24, 53]


def test_packing_takes_one_dot_product_for_each_long_column(monkeypatch):
    calls = []
    monkeypatch.setattr(products, "dot", lambda a, b: calls.append(a) or dot(a, b))
    products.cross_products([Column([2**60 + j, -j]) for j in range(10)])
    assert len(calls) == 10


def test_the_portable_repeat_never_ends():
    assert list(map(portable.mul, range(3), portable.repeat(5))) == [0, 5, 10]


def test_a_feature_that_micropython_lacks_is_named(monkeypatch):
    monkeypatch.setattr(runtime, "IS_MICROPYTHON", True)
    with pytest.raises(PurelinregError, match=r"^save is not available on MicroPython"):
        runtime.require_full_python("save")
