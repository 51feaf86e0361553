"""Exact results against SymPy's, and the backward errors of floats against NumPy's."""

import math
from fractions import Fraction
from random import Random

import mpmath
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import purelinreg as p
from purelinreg import (
    Matrix,
    SingularMatrixError,
    Vector,
    cholesky,
    determinant,
    gram_schmidt,
    inverse,
    least_squares,
    lu,
    null_space,
    qr,
    rank,
    rref,
    singular_values,
    solve,
    symmetric_eigen,
)
from purelinreg.testing.strategies import matrices, matrices_of_known_rank, square_matrices

ROUNDOFF = 2.0**-53
norm = np.linalg.norm
deficient = matrices_of_known_rank().map(lambda case: case[0])


def to_sympy(a):
    return sympy.Matrix([list(row) for row in a])


def from_sympy(a):
    return Matrix([[Fraction(value.p, value.q) for value in row] for row in a.tolist()])


@given(st.one_of(matrices(), deficient))
def test_any_shape_and_rank_equals_sympy(a):
    peer = to_sympy(a)
    reduced, pivots = peer.rref()
    assert (rref(a), rref(a).pivots, rank(a)) == (from_sympy(reduced), pivots, peer.rank())
    assert null_space(a) == [from_sympy(x)[:, 0] for x in peer.nullspace()]
    basis = sympy.GramSchmidt([peer[:, j] for j in pivots]) if pivots else []
    assert gram_schmidt(a).basis == [from_sympy(u)[:, 0] for u in basis]
    if len(pivots) == a.shape[1]:
        b = [i * i for i in range(len(a))]
        assert least_squares(a, b) == from_sympy(peer.solve_least_squares(sympy.Matrix(b)))[:, 0]


@given(st.one_of(square_matrices(), matrices_of_known_rank(3, 3).map(lambda case: case[0])))
def test_square_matrices_equal_sympy(a):
    peer = to_sympy(a)
    assert determinant(a) == peer.det()
    if peer.det():
        assert inverse(a) == from_sympy(peer.inv())
        lower, upper, _ = peer.LUdecomposition()
        assert (lu(a, "first").l, lu(a, "first").u) == (from_sympy(lower), from_sympy(upper))
    else:
        with pytest.raises(SingularMatrixError):
            inverse(a)


@pytest.mark.parametrize("size", [2, 3, 10, 40])
@pytest.mark.parametrize("decades", [0, 3, 6, 11])
@pytest.mark.parametrize("seed", range(3))
def test_backward_errors_are_within_ten_times_numpy(size, decades, seed):
    random = np.random.default_rng(seed)
    left, right = (np.linalg.qr(random.normal(size=(size, size)))[0] for _ in range(2))
    spectrum = np.logspace(0, -decades, size)  # so ‖a‖ = 1
    a, b = left * spectrum @ right, random.normal(size=size)
    s = left * spectrum @ left.T
    s = (s + s.T) / 2
    tall, c = np.vstack([a, a[::-1] / 3]), random.normal(size=2 * size)
    identity = np.eye(size)

    def check(error, ours, theirs):
        # NumPy's error is sometimes zero by luck, so it counts as at least one rounding.
        assert error(*map(np.array, ours)) <= 10 * max(error(*theirs), ROUNDOFF)

    def gradient(x):
        residual = c - tall @ x
        return norm(tall.T @ residual) / (norm(x) + norm(residual))

    check(lambda x: norm(b - a @ x) / norm(x), [solve(a, b)], [np.linalg.solve(a, b)])
    check(lambda x: norm(a @ x - identity) / norm(x), [inverse(a)], [np.linalg.inv(a)])
    check(lambda q, r: norm(q @ r - a), [qr(a).q, qr(a).r], np.linalg.qr(a))
    check(lambda q: norm(q.T @ q - identity), [qr(a).q], [np.linalg.qr(a)[0]])
    check(lambda l: norm(l @ l.T - s), [cholesky(s).l], [np.linalg.cholesky(s)])
    check(lambda w, v: norm(s @ v - v * w), symmetric_eigen(s), np.linalg.eigh(s))
    check(lambda w: norm(w - spectrum), [singular_values(a)], [np.linalg.svd(a)[1]])
    check(gradient, [least_squares(tall, c)], [np.linalg.lstsq(tall, c, rcond=None)[0]])


def test_numpy_arrays_go_in_and_come_out():
    a = Matrix(np.array([[2**62, 1], [0, 1]]))
    assert (a @ a)[0, 0] == 2**124
    assert a @ np.array([0, 1]) == [1, 1] and a @ np.eye(2) == a
    assert np.asarray(a).shape == (2, 2)
    assert np.asarray(Vector(np.float32([0.5, np.inf]))).tolist() == [0.5, np.inf]


def random_matrix(seed):
    """Of integers or Fractions, up to 7 × 7. Every other one is square, and any rank may come."""
    source = Random(seed)
    height = source.randint(1, 7)
    width = height if seed % 2 else source.randint(1, 7)
    known = source.choice([min(height, width), source.randint(0, min(height, width))])
    size = source.choice([1, 2, 9])
    left, right = (sympy.randMatrix(n, 7, -size, size, prng=source) for n in (height, width))
    peer = left[:, :known] * right[:, :known].T / source.choice([1, 1, 3, 10])
    return from_sympy(peer), peer, [source.randint(-9, 9) for _ in range(height)]


def columns(peers):
    return [from_sympy(x)[:, 0] for x in peers]


def assert_within_one_unit(found, expected):
    assert len(found) == len(expected)
    for ours, theirs in zip(map(complex, found), map(complex, expected)):
        for a, b in (ours.real, theirs.real), (ours.imag, theirs.imag):
            assert abs(a - b) <= math.ulp(b) or (a == 0 and abs(b) < 1e-50)


@pytest.mark.parametrize("seed", range(300))
def test_subspaces_and_solutions_equal_sympy(seed):
    a, peer, b = random_matrix(seed)
    reduced, pivots = peer.rref()
    assert p.column_space(a) == columns(peer.columnspace())
    assert p.row_space(a) == list(from_sympy(reduced))[: len(pivots)]
    assert p.left_null_space(a) == columns(peer.T.nullspace())
    pseudo = from_sympy(peer.pinv())
    assert (p.pseudo_inverse(a), p.projection_matrix(a)) == (pseudo, a @ pseudo)
    assert least_squares(a, b, minimum_norm=True) == pseudo @ b
    for side in b, a @ range(a.shape[1]):
        found = p.solution_set(a, side)
        assert found.directions == columns(peer.nullspace())
        try:
            general, free = peer.gauss_jordan_solve(sympy.Matrix(list(side)))
        except ValueError:
            assert found.particular is None
        else:
            assert found.particular == columns([general.subs(dict.fromkeys(free, 0))])[0]

    def error(ours, exact):
        exact = np.array(exact, float)
        return norm(np.array(ours) - exact) / (norm(exact) or 1)

    floats, condition = a * 0.1, max(1, (a * 1.0).norm() * (pseudo * 1.0).norm())
    assert error(p.pseudo_inverse(floats) * 0.1, pseudo) < 20 * ROUNDOFF * condition
    assert error(p.projection_matrix(floats), a @ pseudo) < 20 * ROUNDOFF * condition
    assert p.solution_set(floats, floats @ range(a.shape[1])).free == found.free


@pytest.mark.parametrize("seed", range(300))
def test_spectra_equal_sympy_and_mpmath_to_the_last_place(seed):
    a, peer, _ = random_matrix(seed)
    with mpmath.workdps(80):
        expected = sorted(mpmath.svd(mpmath.matrix(peer.tolist()), compute_uv=False), reverse=True)
    assert_within_one_unit(p.svd(a).values, expected)
    if peer.is_square:
        polynomial, found = peer.charpoly(), p.eigen(a)
        assert list(p.characteristic_polynomial(a)) == polynomial.all_coeffs()
        factors = polynomial.factor_list()[1]
        roots = [z for f, count in factors for z in f.nroots(60, 500) * count]
        assert_within_one_unit(
            found.values, sorted(map(complex, roots), key=lambda z: (z.real, z.imag))
        )
        rational = [value for value in found.values if isinstance(value, (int, Fraction))]
        assert len(rational) == sum(count for f, count in factors if f.degree() == 1)
        # The roots of an irreducible factor f share the null space of f(A) equally.
        nullities = [
            len(sum((c * peer**k for (k,), c in f.terms()), 0 * peer).nullspace())
            for f, _ in factors
        ]
        assert found.is_diagonalisable == (sum(nullities) == len(a))
        real = [n // f.degree() * f.count_roots() for (f, _), n in zip(factors, nullities)]
        assert sum(len(vectors) for _, vectors in found.spaces) == sum(real)
        for value, vectors in found.spaces:
            assert all(
                norm(np.array(a @ x - x * value, float)) <= 1e-15 * a.norm() for x in vectors
            )


@pytest.mark.parametrize("size", [14, 30])
def test_every_eigenvalue_of_the_hilbert_matrix_equals_mpmath(size):
    a = Matrix([[Fraction(1, i + j + 1) for j in range(size)] for i in range(size)])
    with mpmath.workdps(100):
        expected = [*map(float, mpmath.eigsy(mpmath.hilbert(size), eigvals_only=True))]
    for values in p.eigen(a).values, symmetric_eigen(a).values, singular_values(a)[::-1]:
        assert list(values) == expected


SINGULAR = np.float32([[0.1, 0.7, 0.3], [0.4, 0.2, 0.9], [0.5, 0.9, 1.2]])


@pytest.mark.parametrize(
    "a",
    [
        SINGULAR,
        list(SINGULAR),
        np.float16(SINGULAR),
        pd.DataFrame(SINGULAR),
        pl.DataFrame(SINGULAR),
        pl.DataFrame(SINGULAR).to_arrow(),
    ],
    ids=["array", "rows", "float16", "pandas", "polars", "arrow"],
)
def test_narrow_floats_are_judged_by_their_own_precision(a):
    assert (rank(a), rank(Matrix(a).T * 3), determinant(a), qr(a).dependent) == (2, 2, 0, [2])
    with pytest.raises(SingularMatrixError, match=r"row 3 = .*row 1 .*to within rounding"):
        inverse(a)
    assert rank(np.float64(SINGULAR)) == 3


@pytest.mark.parametrize("seed", range(3))
def test_large_32_bit_matrices_have_numpys_rank(seed):
    a = np.random.default_rng(seed).normal(size=(100, 100)).astype(np.float32)
    for matrix, known in (a, 100), (a[:, :60] @ a[:60], 60):
        assert rank(matrix) == len(qr(matrix).r) == np.linalg.matrix_rank(matrix) == known


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_frame_is_a_matrix_whose_columns_keep_their_types(frame):
    data = frame({"a": [2**60 + 1, 1], "b": [0.5, 2.0]})
    assert Matrix(data) == [[2**60 + 1, 0.5], [1, 2.0]]
    X, y = frame({"one": [1, 1, 1], "x": [1, 2, 3]}), frame({"y": [1, 2, 2]})
    assert least_squares(X, y) == least_squares(X, y["y"]) == [Fraction(2, 3), Fraction(1, 2)]
    assert gram_schmidt(X).basis == gram_schmidt(np.array(X)).basis == [[1, 1, 1], [-1, 0, 1]]
    with pytest.raises(p.DataError, match="column 'b', row 1: 'x' is not a number"):
        Matrix(frame({"a": [1], "b": ["x"]}))
