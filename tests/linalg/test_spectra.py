import decimal
import math
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st
from linalg.closeness import assert_close, assert_orthonormal

import purelinreg as p
from purelinreg import Matrix, characteristic_polynomial, determinant, eigen, svd
from purelinreg.testing.strategies import (
    fractions,
    matrices,
    matrices_of_known_rank,
    square_matrices,
    tenths,
)

mixings = matrices_of_known_rank(4, 4, 4).map(lambda case: case[0])


def dimensions(result):
    return [len(vectors) for _, vectors in result.spaces]


@given(square_matrices(), fractions)
def test_cayley_hamilton_and_the_definition(a, x):
    identity, coefficients = Matrix.identity(len(a)), characteristic_polynomial(a)[::-1]
    assert sum((c * a**k for k, c in enumerate(coefficients)), 0 * a) == 0 * a
    assert sum(c * x**k for k, c in enumerate(coefficients)) == determinant(x * identity - a)


@given(st.one_of(square_matrices(), square_matrices(tenths)))
def test_eigenvalues_sum_to_the_trace_and_multiply_to_the_determinant(a):
    found, exact = eigen(a), Matrix([[*map(F, row)] for row in a])
    assert sum(found.values) == pytest.approx(exact.trace(), abs=1e-13)
    assert math.prod(found.values) == pytest.approx(determinant(exact), rel=1e-13, abs=1e-11)
    assert found.values == sorted(found.values, key=lambda z: (z.real, z.imag))
    for value, vectors in found.spaces:
        for x in vectors:
            assert any(x)
            assert_close(a @ x, value * x, 0, absolute=1e-13 * isinstance(value, float))


@pytest.mark.parametrize(
    ("form", "values", "spaces", "is_diagonalisable"),
    [
        ("2 0 0 0; 0 2 0 0; 0 0 3 0; 0 0 0 0", [0, 2, 2, 3], [1, 2, 1], True),
        ("2 1 0 0; 0 2 1 0; 0 0 2 0; 0 0 0 2", [2, 2, 2, 2], [2], False),
        ("0 1 0 0; 0 0 0 0; 0 0 0 0; 0 0 0 1", [0, 0, 0, 1], [2, 1], False),
    ],
)
@given(mixings)
def test_a_hidden_jordan_form_is_found(form, values, spaces, is_diagonalisable, mixing):
    a = mixing @ Matrix(form) @ mixing**-1 / 3
    exact, rounded = eigen(a), eigen(a * 1.0)
    assert exact.values == [F(value, 3) for value in values]
    assert_close(rounded.values, exact.values, 1e-9)
    for found in exact, rounded:
        assert (dimensions(found), found.is_diagonalisable) == (spaces, is_diagonalisable)


@pytest.mark.parametrize("coupling", [0, 1, F(1, 10**40)])
@pytest.mark.parametrize(("square", "root"), [(2, math.sqrt(2)), (-2, math.sqrt(2) * 1j)])
def test_repeated_irrational_values_have_the_right_number_of_vectors(square, root, coupling):
    mixing = Matrix("1 2 0 1; 0 1 3 1; 1 0 1 5; 2 1 1 1")
    form = [[0, square, coupling, 0], [1, 0, 0, coupling], [0, 0, 0, square], [0, 0, 1, 0]]
    found = eigen(mixing @ form @ mixing**-1)
    assert found.values == [-root, -root, root, root]
    assert found.is_diagonalisable == (not coupling)
    assert dimensions(found) == [1 if coupling else 2] * 2 * (square > 0)


def test_rational_values_are_exact_and_the_others_rounded_once():
    a = Matrix("2 -1 0; -1 2 -1; 0 -1 2") / 3
    root = F(math.isqrt(2 * 10**80), 10**40)
    expected = [float((2 - root) / 3), F(2, 3), float((2 + root) / 3)]
    assert eigen(a).values == list(p.symmetric_eigen(a).values) == expected
    assert p.singular_values(a) == svd(a).values == [*map(float, expected[::-1])]
    assert eigen(a).spaces[1] == (F(2, 3), [[-1, 0, 1]])


def test_the_smallest_eigenvalue_of_the_hilbert_matrix_has_its_own_digits():
    """The determinant changes sign between the floats on either side of it."""
    a = Matrix([[F(1, i + j + 1) for j in range(14)] for i in range(14)])
    least = p.symmetric_eigen(a).values[0]
    below, above = (F(math.nextafter(least, side)) * a**0 for side in (0, 1))
    assert determinant(a - below) > 0 > determinant(a - above)


def test_thirty_roots_of_unity():
    found = eigen([[int((i - j) % 30 == 1) for j in range(30)] for i in range(30)])
    assert [value for value, _ in found.spaces] == [-1, 1] and len(set(found.values)) == 30
    assert [z**30 for z in found.values] == pytest.approx([1] * 30, abs=1e-14)


def test_values_that_share_a_hundred_digits_are_told_apart():
    tiny = F(1, 10**100)
    found = eigen(Matrix.identity(3) + Matrix("0 2 0; 1 0 0; 0 0 1") * tiny)
    assert 1 + tiny in found.values and dimensions(found) == [1, 1, 1]
    assert [x[0] / x[1] for _, (x,) in found.spaces if x[1]] == pytest.approx([-(2**0.5), 2**0.5])


def test_a_rounded_projection_keeps_its_two_eigenspaces():
    q = p.qr([[math.sin(i * i + 7 * j * i + j) for j in range(6)] for i in range(6)]).q
    assert dimensions(eigen(q[:, :2] @ q[:, :2].T)) == [4, 2] and dimensions(eigen(q @ q.T)) == [6]
    assert eigen(Matrix.diagonal([1e-20, 2e-20, 1])).values == [1e-20, 2e-20, 1]


def test_the_callers_decimal_settings_do_not_matter():
    with decimal.localcontext(decimal.Context(2, traps=[decimal.Inexact, decimal.FloatOperation])):
        assert eigen("0 2; 1 0").values == [-math.sqrt(2), math.sqrt(2)]


@given(
    st.one_of(matrices(), matrices_of_known_rank().map(lambda case: case[0])),
    st.sampled_from([1, 0.1, 1e-300, 1e300]),
)
def test_the_svd_has_orthonormal_factors_whose_product_is_the_matrix(a, unit):
    u, values, v = svd(a * unit)
    assert_orthonormal(u.columns)
    assert_orthonormal(v.columns)
    assert_close(u @ Matrix.diagonal(values) @ v.T, a * unit, 1e-14)
    assert list(values) == sorted(values, reverse=True) and len(values) == min(a.shape)
    assert unit != 1 or sum(map(bool, values)) == p.rank(a)


def test_badly_scaled_floats_keep_their_distinct_small_eigenvalues():
    found = eigen([[1e22, 1e-8, 0], [1e15, 0, 1e22], [0, 0, 0]])
    assert found.values == pytest.approx([-1e-15, 0, 1e22], rel=1e-15, abs=0)
    assert found.is_diagonalisable


def test_conjugates_round_alike_and_a_small_real_part_has_its_own_digits():
    low, high = eigen([[F(1, 10**29), 1], [-1, F(1, 10**27)]]).values
    assert low == high.conjugate() and high == complex(F(101, 2 * 10**29), 1)
