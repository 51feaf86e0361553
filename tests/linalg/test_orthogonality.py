import math
import re
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st
from linalg.closeness import assert_close, assert_orthonormal

from purelinreg import (
    DataError,
    Matrix,
    PurelinregError,
    ShapeError,
    SingularMatrixError,
    Vector,
    cholesky,
    gram_schmidt,
    least_squares,
    project,
    qr,
    rref,
    singular_values,
    symmetric_eigen,
)
from purelinreg.linalg.spectra import jacobi
from purelinreg.testing.strategies import (
    exact_numbers,
    integers,
    invertible_matrices,
    lists_of,
    matrices,
    matrices_of_known_rank,
    scales,
    square_matrices,
    tenths,
)
from purelinreg.textbook import by_elimination, by_projection

variants = st.sampled_from(["reorthogonalised", "modified", "classical"])
methods = st.sampled_from(["auto", "gram_schmidt", "gauss", "exact"])
HILBERT = Matrix([[1 / (i + j + 1) for j in range(10)] for i in range(10)])


@given(matrices(), variants)
def test_gram_schmidt_gives_an_orthogonal_basis_of_the_same_span(a, variant):
    result = gram_schmidt(a.columns, variant)
    assert Matrix.from_columns(result.remainders) @ result.coefficients == a
    assert all(u @ v == 0 for i, u in enumerate(result.basis) for v in result.basis[:i])
    assert all(row[i] == 1 and not any(row[:i]) for i, row in enumerate(result.coefficients))
    assert len(result.basis) == len(rref(a).pivots)


@given(matrices_of_known_rank(), variants, st.data())
def test_dependent_vectors_are_the_columns_without_a_pivot(case, variant, data):
    a, width = case[0], case[0].shape[1]
    scaled = a @ Matrix.diagonal(data.draw(scales(width)))
    result = gram_schmidt(scaled, variant)
    assert result.dependent == [j for j in range(width) if j not in rref(a).pivots]
    assert_close((Matrix.from_columns(result.remainders) @ result.coefficients), scaled, 1e-13)


@given(st.one_of(matrices(), matrices(tenths)), st.sampled_from([1, 1e-250, 1e250]))
def test_qr_equals_a(a, unit):
    if any(map(any, a)):
        f = qr(a * unit)
        assert_close((f.q @ f.r), a * unit, 1e-13)
        assert_orthonormal(f.q.columns)
        assert all(next(filter(None, row)) > 0 for row in f.r)


def test_q_stays_orthonormal_on_the_hilbert_matrix():
    assert_orthonormal(qr(HILBERT).q.columns)
    assert qr(HILBERT).dependent == []


def test_lauchli_vectors_tell_the_variants_apart():
    e = 1e-9
    a = Matrix([[1, 1, 1], [e, 0, 0], [0, e, 0], [0, 0, e]])
    classical, modified = qr(a, "classical").q, qr(a, "modified").q
    assert classical[:, 1] @ classical[:, 2] == pytest.approx(1 / 2)
    assert modified[:, 0] @ modified[:, 1] == pytest.approx(-e / math.sqrt(2), abs=0, rel=1e-6)
    assert abs(modified[:, 1] @ modified[:, 2]) < 1e-15


def test_a_remainder_within_eight_roundings_is_dependent():
    assert gram_schmidt([[1, 0], [1, 2.0**-48]]).dependent == []
    assert gram_schmidt([[1, 0], [1, 2.0**-49]]).dependent == [1]


@given(matrices(height=4), lists_of(exact_numbers, 4))
def test_projection_is_idempotent_and_orthogonal(a, y):
    foot = project(y, a)
    assert project(foot, a.columns) == foot
    assert not any((Vector(y) - foot) @ a)
    assert_close((project(Vector(y) * 1e200, a) / 1e200), foot, 1e-12, absolute=1e-12)


def test_matrix_text_gives_its_columns_and_a_list_its_items():
    assert (
        gram_schmidt("1 0; 1 2").basis == gram_schmidt([[1, 1], [0, 2]]).basis == [[1, 1], [-1, 1]]
    )
    assert project([1, 2, 3], "1 0; 0 1; 0 0") == [1, 2, 0]


def test_a_tiny_projection_keeps_its_digits():
    assert project([1e-30, 1], [2, 0]) == [1e-30, 0]


@given(matrices_of_known_rank(5, 3, 3), lists_of(exact_numbers, 5), methods, scales(3))
def test_the_residual_is_orthogonal_to_the_columns(case, b, method, units):
    a = case[0] / 3
    x = least_squares(a, b, method)
    assert not any((Vector(b) - a @ x) @ a)
    in_floats = least_squares(a @ Matrix.diagonal(units), b, method)
    assert_close((Matrix.diagonal(units) @ in_floats), x, 1e-6, absolute=1e-8)


@pytest.mark.parametrize("method", ["auto", "exact"])
def test_hard_least_squares_problems_are_solved_to_the_last_digit(method):
    a, b = HILBERT[:, :8], [(-1) ** i for i in range(10)]
    exact = least_squares([list(map(F, row)) for row in a], b)
    assert least_squares(a, b, method) == list(map(float, exact))
    assert least_squares([[1, 1], [2.0**-70, 2.0**-69]], [0, 2.0**-70], method) == [-1, 1]
    assert least_squares([[1, 10**20], [1, 10**20 + 1]], [0.0, 1.0], method) == [-1e20, 1]


@pytest.mark.parametrize(
    ("method", "solver", "offset", "hopeless"),
    [("gauss", by_elimination, 1e6, 1e9), ("gram_schmidt", by_projection, 1e12, 2.0**50)],
)
def test_a_named_method_is_the_textbooks_and_hands_over_to_none(method, solver, offset, hopeless):
    def line(offset):
        return Matrix([[1.0, offset + x] for x in (0.25, 0.5, 1.25, 2.75, 1.5, 2.25)])

    b = Vector([2.0, 3, 2, 3, 4, 6])
    found, exact = least_squares(line(offset), b, method), least_squares(line(offset), b, "exact")
    assert found == solver(line(offset), b)[0] != exact
    assert_close(found, exact, 0.01)
    with pytest.raises(SingularMatrixError):
        least_squares(line(hopeless), b, method)


@given(invertible_matrices(), st.sampled_from([1, 1.0]))
def test_cholesky_factor_times_its_transpose(a, one):
    gram = (a.T @ a + Matrix.identity(len(a))) * one
    l = cholesky(gram).l
    assert_close((l @ l.T), gram, 1e-14)
    assert all(row[i] > 0 and not any(row[i + 1 :]) for i, row in enumerate(l))


@given(square_matrices(tenths), st.sampled_from([1, 1e-300, 1e300]))
def test_spectral_theorem(a, unit):
    a = (a + a.T) * unit
    values, vectors = symmetric_eigen(a)
    assert_close((vectors @ Matrix.diagonal(values) @ vectors.T), a, 1e-14)
    assert_orthonormal(vectors.columns)
    assert list(values) == sorted(values)


def test_eigenvalues_of_the_second_difference_matrix():
    n = 12
    a = [[{0: 2, 1: -1}.get(abs(i - j), 0) for j in range(n)] for i in range(n)]
    expected = [4 * math.sin(k * math.pi / (2 * n + 2)) ** 2 for k in range(1, n + 1)]
    assert_close(symmetric_eigen(a).values, expected, 1e-14)
    assert_close(singular_values(a), expected[::-1], 1e-14)


@given(matrices(integers), st.sampled_from([1, 1e-300, 1e300]))
def test_squared_singular_values_are_the_eigenvalues_of_the_gram_matrix(a, unit):
    squares = Vector([(value / unit) ** 2 for value in singular_values(a * unit)])
    assert_close(squares, symmetric_eigen(a.T @ a).values[::-1][: min(a.shape)], 1e-13)


def test_a_tiny_column_keeps_its_singular_value():
    expected = [math.sqrt(2), 1e-200 / math.sqrt(2)]
    assert singular_values([[1, 1e-200], [1, 0]]) == pytest.approx(expected, rel=1e-14, abs=0)


def test_rounding_may_disturb_symmetry():
    assert_close(symmetric_eigen([[2, 1 + 1e-12], [1 - 1e-12, 2]]).values, [1, 3], 1e-15)
    assert cholesky([[4.0, 1e-17], [0, 9]]).l == [[2, 0], [0, 3]]


def test_the_cap_on_sweeps_raises(monkeypatch):
    monkeypatch.setattr(jacobi, "MAX_SWEEPS", 1)
    with pytest.raises(PurelinregError, match="did not converge"):
        symmetric_eigen(HILBERT)


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (lambda: gram_schmidt([[1, 2], [3]]), ShapeError, "vector 2 has length 1"),
        (lambda: gram_schmidt("1", "householder"), PurelinregError, "method must be"),
        (lambda: qr([[1], [math.nan]]), DataError, "row 2, column 1 is nan"),
        (lambda: qr("0 0"), SingularMatrixError, "every column is zero"),
        (lambda: project([1, 2], [1, 2, 3]), ShapeError, "2 x 1, but its height must be 3"),
        (lambda: project([0, 1], [[1, 1e-20], [1, 2e-20]]), DataError, "direction of vector 2"),
        (lambda: least_squares("1 2; 2 4", "1 2"), SingularMatrixError, "column 2 = 2 * column 1"),
        (lambda: least_squares("1 2", "1", "exact"), SingularMatrixError, "2 = 2 * column 1"),
        (lambda: least_squares([[0.1, 3e9]], "1"), SingularMatrixError, "2 = 3e+10 * column 1,"),
        (lambda: least_squares([[1e300]], [1e-300]), DataError, "range"),
        (lambda: cholesky("1 2; 2 1"), DataError, "pivot 2 is not positive"),
        (lambda: cholesky("0 1; 1 0"), DataError, "pivot 1 is not positive"),
        (lambda: cholesky([[0.1, 0.3], [0.3, 0.9]]), SingularMatrixError, "row 2 = 3 * row 1"),
        (lambda: cholesky("1 0; 1e-30 1"), DataError, "entries (2, 1) and (1, 2) differ"),
        (lambda: symmetric_eigen([[1, 1e-11], [0, 1]]), DataError, "symmetric"),
    ],
)
def test_what_cannot_be_factored_is_refused_with_its_place(action, error, message):
    with pytest.raises(error, match=re.escape(message)):
        action()
