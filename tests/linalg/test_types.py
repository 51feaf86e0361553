import math
import pickle
from decimal import Decimal
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purelinreg import DataError, Matrix, PurelinregError, ShapeError, Vector, rref
from purelinreg.render.matrices import Notation, entry_latex, entry_text
from purelinreg.testing.strategies import (
    exact_numbers,
    invertible_matrices,
    lists_of,
    matrices,
    square_matrices,
)

A = Matrix([[1, 2, 3], [4, 5, -6]])
vectors = lists_of(exact_numbers, 3).map(Vector)


def test_vector_arithmetic():
    u = Vector([1, 2])
    assert (u + [3, 5], u - [3, 5], -u, 3 * u) == ([4, 7], [-2, -3], [-1, -2], [3, 6])
    assert u / 3 == [F(1, 3), F(2, 3)]
    assert u * Decimal("0.1") == [F(1, 10), F(1, 5)]
    assert (u @ [3, 5], u @ A) == (13, [9, 12, -9])
    assert u.outer([3, 4, 5]) == [[3, 4, 5], [6, 8, 10]]
    assert (u.shape, u[-1], u[::-1], Vector.zeros(2)) == ((2,), 2, [2, 1], [0, 0])
    assert Vector([0.1 + 0.2]) == pytest.approx([0.3])


def test_matrix_arithmetic():
    assert A + A == 2 * A == [[2, 4, 6], [8, 10, -12]]
    assert A - 3 * A == -A * 2 == A / F(-1, 2)
    assert A @ A.T == [[14, -4], [-4, 77]]
    assert A @ [1, 0, 2] == A @ "1 0 2" == A @ "1; 0; 2" == Vector([7, -8])
    assert A @ [[1], [0], [2]] == A @ [Vector([1]), Vector([0]), Vector([2])] == [[7], [-8]]
    assert Matrix("1 1; 1 0") ** 10 == [[89, 55], [55, 34]]


def test_building_and_slicing():
    assert Matrix.zeros(1, 2) == [[0, 0]]
    assert Matrix.diagonal([2, 3]) == [[2, 0], [0, 3]]
    assert Matrix.from_columns(A.columns) == A
    assert (A.shape, len(A), A[1, 2], A[1], A[:, 0]) == ((2, 3), 2, -6, [4, 5, -6], [1, 4])
    assert (A[1:], A[0, 1:], A[::-1, ::2]) == ([[4, 5, -6]], [2, 3], [[4, -6], [1, 3]])
    assert A[:, :1].beside(A[:, 1:]) == A[:, :2].beside([3, -6]) == A
    assert A[:1].above(A[1:]) == A[:1].above([4, 5, -6]) == A


@given(matrices(width=3), matrices(height=3))
def test_transpose_of_a_product_reverses_it(a, b):
    assert (a @ b).T == b.T @ a.T


@given(matrices(height=2, width=3), matrices(height=3, width=2))
def test_trace_is_cyclic(a, b):
    assert (a @ b).trace() == (b @ a).trace()
    assert (a @ a.T).trace() == sum(row @ row for row in a)


@given(invertible_matrices(), st.integers(-3, 3), st.integers(-3, 3))
def test_law_of_exponents(a, m, n):
    assert a**m @ a**n == a ** (m + n)


@given(vectors, vectors)
def test_law_of_cosines(u, v):
    if any(u) and any(v):
        assert u.norm() * v.norm() * math.cos(u.angle(v)) == pytest.approx(u @ v, abs=1e-12)


@pytest.mark.parametrize("unit", [1, 1.0, 2.0**1000, 2.0**-1070, 2**1000, F(1, 2**1000)])
def test_norms_neither_overflow_nor_underflow(unit):
    v = Vector([3, -4]) * unit
    assert (v.norm(), v.norm(1), v.norm(math.inf)) == (5 * unit, 7 * unit, 4 * unit)
    assert v.unit() == [0.6, -0.8]


def test_matrix_norms():
    assert (A.norm(), A.norm(1), A.norm(math.inf)) == (math.sqrt(91), 9, 15)
    assert Matrix("3 0; 0 -4").norm(2) == 4


def test_a_tiny_angle_keeps_its_digits():
    assert Vector([1, 0]).angle([1, 1e-20]) == pytest.approx(1e-20, rel=1e-15, abs=0)


def test_closeness_is_relative_to_the_largest_entry():
    v = Vector([1.0, 0.0])
    assert v.is_close([1, 1e-8]) and not v.is_close([1, 2e-8])
    assert v.is_close([1, 0.5], relative=0.5) and v.is_close([1, 0.5], absolute=0.5)
    assert not (v * 1e-30).is_close([0, 0])
    assert not v.is_close([1, math.nan]) and not v.is_close([1, math.inf])
    assert A.is_close(A * 1.01, 0.02) and not A.is_close(A * 1.01)


@given(square_matrices(st.one_of(exact_numbers, st.floats(allow_nan=False))))
def test_repr_pastes_back(a):
    for value in (a, a[0]):
        for copy in (eval(repr(value)), pickle.loads(pickle.dumps(value))):
            assert copy == value and hash(copy) == hash(value)


def test_equal_numbers_of_different_types_make_equal_keys():
    assert len({Matrix("1/2"), Matrix([[0.5]]), Matrix([[Decimal("0.5")]]), Vector([0.5])}) == 2


def test_nan_may_be_held():
    assert repr(Matrix([[math.nan, Decimal("-inf")]])) == "Matrix([['nan', '-inf']])"


def test_lists_of_positions_pick_rows_and_columns():
    B = Matrix("1 2 3; 2 4 8")
    assert B[:, rref(B).pivots] == [[1, 3], [2, 8]]
    assert (B[[1, 0]], B[[1], [2, 0]]) == ([[2, 4, 8], [1, 2, 3]], [[8, 2]])
    assert (B[0, (2, 2)], B[[1, 0], 2], B[1][0, 2]) == ([3, 3], [8, 3], [2, 8])


def test_subclasses_give_plain_results():
    class Named(Matrix):
        def __getitem__(self, name):
            raise KeyError(name)

    named = Named("1 2; 3 4")
    assert {type(result) for result in (named.T, named @ named, -named, named**-1)} == {Matrix}


@pytest.mark.parametrize(
    "text", ["-1 .25; 3/4 5e1", "[[-1, 0.25], [0.75, +50]]", "−1,25E-2\n1.5/2,50.;"]
)
def test_text_is_exact(text):
    assert Matrix(text) == [[-1, F(1, 4)], [F(3, 4), 50]]
    assert type(Matrix(text)[1, 1]) is int


@pytest.mark.parametrize("word", ["x", ".", "-", "1e", "e1", "1_0", "1.-2", "--1", "1/2/3", "²"])
def test_words_that_are_not_numbers(word):
    with pytest.raises(DataError, match=r"row 2, column 1: .* is not a number"):
        Matrix(f"1; {word}")


def test_a_number_has_at_most_a_thousand_digits():
    assert Vector(["1e1000", "9" * 1000]) == [10**1000, 10**1000 - 1]
    for number in ("1e1001", "1e-999999999", "9" * 1001, "1e" + "9" * 5000, Decimal("1e9999999")):
        with pytest.raises(DataError, match="limited to 1000"):
            Vector([number])


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (lambda: Matrix("1 2; 3"), ShapeError, "row 2 has length 1, but row 1 has length 2"),
        (lambda: Matrix([]), ShapeError, "at least one"),
        (lambda: Matrix([[]]), ShapeError, "at least one"),
        (lambda: Matrix([1, 2]), ShapeError, "sequence of numbers, not 1"),
        (lambda: Matrix({"1": [2]}), ShapeError, "sequence of rows, not"),
        (lambda: Matrix("1,5 2,5"), DataError, "'5 2' is not a number"),
        (lambda: Matrix("1/0"), DataError, "divides by zero"),
        (lambda: Vector({1: 2}), ShapeError, "sequence of numbers"),
        (lambda: Vector([1, None]), DataError, "entry 2"),
        (lambda: Vector([1j]), DataError, "entry 1"),
        (lambda: Vector([1]) + [1, 2], ShapeError, "1 and 2"),
        (lambda: Vector([1, math.nan]).norm(), DataError, "entry 2 is nan"),
        (lambda: Vector([1.0, 10**400]).norm(), DataError, "entry 2 is too large"),
        (lambda: Vector([0]).unit(), DataError, "no direction"),
        (lambda: A[0].norm(3), PurelinregError, "order"),
        (lambda: A.norm(3), PurelinregError, "frobenius"),
        (lambda: A * A, DataError, "@ is the matrix"),
        (lambda: A @ A, ShapeError, "2 x 3, but its height must be 3"),
        (lambda: A + A.T, ShapeError, "2 x 3 and 3 x 2"),
        (lambda: A.beside([1]), ShapeError, "1 x 1, but its height must be 2"),
        (lambda: A**2, ShapeError, "square"),
        (lambda: Matrix("4") ** 0.5, PurelinregError, "integer"),
    ],
)
def test_errors_name_the_place(action, error, message):
    with pytest.raises(error, match=message):
        action()


def test_matrices_print_as_text_and_as_latex():
    assert str(A) == "[1  2   3]\n[4  5  -6]"
    assert (str(Vector("1/2 3")), str(Vector([]))) == ("[1/2  3]", "[]")
    latex = r"\left[\begin{array}{rr} 1 & -\frac{1}{2} \\[4pt] \frac{3}{4} & 0 \end{array}\right]"
    assert Matrix("1 -1/2; 3/4 0")._repr_latex_() == f"${latex}$"
    assert Vector("1 2")._repr_latex_() == Matrix("1; 2")._repr_latex_()
    shown = list(map(entry_latex, (1.5e-9, -math.inf, math.nan)))
    assert shown == [r"1.5 \times 10^{-9}", r"-\infty", r"\mathrm{nan}"]
    assert Notation().page([("x", [1, 2]), ("d", F(1, 2))]) == "x\n[1]\n[2]\n\nd\n1/2"


def test_very_long_integers_print_in_full():
    assert entry_text(-(10**5000) - 7) == "-1" + "0" * 4999 + "7"
