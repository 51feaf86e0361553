"""Exact results against SymPy's, and the backward errors of floats against NumPy's."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from strategies import matrices, matrices_of_known_rank, square_matrices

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
