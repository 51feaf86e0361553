"""What is too large, of the wrong type, or less precise than it looks."""

import itertools
from array import array
from fractions import Fraction as F

import pytest

import purelinreg as p
from purelinreg import Matrix, PurelinregError, Vector

A, v, N = Matrix("2 1; 1 3"), Vector([1, 2]), 10**4
TALL = Matrix([[1]] * N)


@pytest.mark.parametrize(
    "action",
    [
        lambda: Matrix.identity(10**5),
        lambda: Matrix.zeros(N, N),
        lambda: Matrix.diagonal(range(N)),
        lambda: Matrix([[0] * N] * N),
        lambda: Matrix(itertools.repeat([0] * N)),
        lambda: Vector.zeros(10**10),
        lambda: Vector(range(10**30)),
        lambda: TALL[:, 0].outer(TALL[:, 0]),
        lambda: TALL @ TALL.T,
        lambda: p.lu(TALL).p,
        lambda: p.qr(TALL.T),
        lambda: p.left_null_space(TALL),
        lambda: p.projection_matrix(TALL),
        lambda: p.solution_set(TALL.T, [1]),
        lambda: A**10**9,
        lambda: p.eigen(Matrix.identity(41)),
        lambda: p.characteristic_polynomial(Matrix.identity(30) * 10**1000),
        lambda: p.lu(Matrix.identity(40)).steps(),
        lambda: p.steps_of(p.inverse, Matrix.identity(23)),
        lambda: p.rref(Matrix.identity(30) * 10**30000).steps(),
    ],
)
def test_what_would_fill_the_memory_is_refused_first(action, memory_under):
    with memory_under(50e6), pytest.raises(PurelinregError, match=r"at most|limited to"):
        action()


def test_a_huge_power_whose_entries_stay_short_is_computed():
    assert Matrix("1 1; 0 1") ** 10**30 == [[1, 10**30], [0, 1]]


class OnlyFloat:
    def __float__(self):
        return 0.7


WRONG = [None, -1, 2.5, 1j, "x", b"1", bytearray(b"0.7"), [], [None], [[1, 2], 3], [[[1]]], {1: 2}]
WRONG += [int, OnlyFloat(), slice("a"), (0, "a"), [True, False]]
OF_ONE_MATRIX = """Matrix Vector inverse determinant rank rref null_space column_space row_space svd
    left_null_space projection_matrix pseudo_inverse singular_values symmetric_eigen cholesky eigen
    characteristic_polynomial gram_schmidt"""
CALLS = [(getattr(p, name), A) for name in OF_ONE_MATRIX.split()]
CALLS += [(p.steps_of, p.solve, A, v), (p.least_squares, A, v, "auto", False), (p.lu, A, "first")]
CALLS += [(p.solve, A, v), (p.solution_set, A, v), (p.project, v, A), (p.qr, A, "modified")]
CALLS += [(Matrix.zeros, 1, 1), (Matrix.identity, 1), (Vector.zeros, 1), (A.is_close, 2 * A, 0, 0)]
CALLS += [(f, 0) for f in (A.__getitem__, A.__pow__, A.__mul__, A.__matmul__, A.norm, A.above)]
CALLS += [(f, 0) for f in (v.__getitem__, v.__add__, v.__matmul__, v.norm, v.angle, v.outer)]
CALLS += [(p.FisherF, 1, 2), (p.StudentT(3).isf, 0), (p.ChiSquared(3).ppf, 0), (p.Normal().pdf, 0)]


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call[0].__name__)
def test_a_wrong_type_raises_no_raw_exception(call):
    function, *arguments = call
    refused = 0
    for i, wrong in itertools.product(range(len(arguments)), WRONG):
        try:
            function(*arguments[:i], wrong, *arguments[i + 1 :])
        except PurelinregError:
            refused += 1
    assert refused > len(WRONG) / 2


def test_32_bit_floats_are_singular_to_within_their_own_rounding():
    rows = [array("f", row) for row in ([0.1, 0.7, 0.3], [0.4, 0.2, 0.9], [0.5, 0.9, 1.2])]
    a = Matrix(rows)
    assert [p.rank(each) for each in (a, a.T, -a * F(1, 3), a + a, a.T @ a)] == [2] * 5
    assert (p.determinant(a), p.qr(a).dependent, len(p.null_space(a))) == (0, [2], 1)
    for action in p.inverse, lambda a: p.least_squares(a, [1, 2, 3]):
        with pytest.raises(p.SingularMatrixError, match="to within rounding"):
            action(a)
    assert p.rank([list(row) for row in rows]) == 3


def test_one_32_bit_column_does_not_blur_the_others():
    a = Matrix.from_columns([[1, 1, 1], [1e9, 1e9 + 1, 1e9 + 3], array("f", [0.1, 0.7, 0.2])])
    assert (p.rank(a), p.qr(a).dependent) == (3, [])


def test_a_matrix_takes_at_most_two_indices():
    with pytest.raises(p.ShapeError):
        A[0, 1, 0]
