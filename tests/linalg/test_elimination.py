import itertools
import math
import random
import re
from decimal import Decimal
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st
from linalg.closeness import assert_close

from purelinreg import (
    DataError,
    Matrix,
    PurelinregError,
    ShapeError,
    SingularMatrixError,
    Vector,
    determinant,
    inverse,
    lu,
    null_space,
    rank,
    rref,
    solve,
)
from purelinreg.linalg import bareiss
from purelinreg.linalg.floats.balancing import balancing_shifts
from purelinreg.testing.strategies import (
    exact_numbers,
    fractions,
    integers,
    invertible_matrices,
    lists_of,
    matrices,
    matrices_of_known_rank,
    scales,
    square_matrices,
    tenths,
)

pivotings = st.sampled_from(["partial", "first"])


def hilbert(n):
    return Matrix([[F(1, i + j + 1) for j in range(n)] for i in range(n)])


def sign(order):
    return (-1) ** sum(i > j for i, j in itertools.combinations(order, 2))


def exactly(rows):
    return Matrix([[F(value) for value in row] for row in rows])


def in_wild_units(a, data):
    rows, columns = (Matrix.diagonal(data.draw(scales(length))) for length in a.shape)
    return rows @ a @ columns


@given(matrices(), pivotings)
def test_pa_equals_lu(a, pivoting):
    f = lu(a, pivoting)
    assert f.p @ a == f.l @ f.u
    assert f.p @ f.p.T == Matrix.identity(len(a))
    for i in range(len(a)):
        assert f.l[i, i] == 1 and not any(f.l[i, i + 1 :]) and not any(f.u[i, :i])


@given(matrices(tenths))
def test_partial_pivoting_bounds_the_multiples_by_one(a):
    f = lu(a)
    assert_close((f.p @ a), f.l @ f.u, 1e-14)
    assert all(type(value) is float and abs(value) <= 1 for row in f.l for value in row)


@given(invertible_matrices(), fractions.filter(bool), pivotings)
def test_a_times_its_inverse_is_the_identity(a, factor, pivoting):
    a, identity = a * factor, Matrix.identity(len(a))
    assert a @ inverse(a) == identity == a @ lu(a, pivoting).solve(identity)
    assert {type(value) for row in inverse(a) for value in row} == {F}


@given(matrices(height=4, width=4), matrices(height=4, width=4))
def test_the_determinant_of_a_product_is_the_product_of_theirs(a, b):
    assert determinant(a @ b) == determinant(a) * determinant(b)


def test_the_determinant_of_a_permutation_is_its_sign():
    for order in itertools.permutations(range(5)):
        a = Matrix([[int(i == j) for j in range(5)] for i in order])
        assert determinant(a) == determinant(a * 1.0) == sign(order)


@given(square_matrices())
def test_the_determinant_obeys_leibnizs_formula(a):
    total = 0
    for order in itertools.permutations(range(len(a))):
        total += sign(order) * math.prod(a[i, j] for i, j in enumerate(order))
    assert determinant(a) == total
    assert determinant(a * 1.0) == pytest.approx(total, rel=1e-8, abs=0)


@given(st.lists(exact_numbers, min_size=1, max_size=6))
def test_vandermonde_determinant(nodes):
    a = [[x**power for power in range(len(nodes))] for x in nodes]
    assert determinant(a) == math.prod(y - x for x, y in itertools.combinations(nodes, 2))


@pytest.mark.parametrize("n", [1, 2, 5, 12])
def test_hilbert_inverse_and_determinant(n):
    def entry(i, j):
        binomials = math.comb(n + i, n - j - 1) * math.comb(n + j, n - i - 1)
        return (-1) ** (i + j) * (i + j + 1) * binomials * math.comb(i + j, i) ** 2

    def superfactorial(k):
        return math.prod(map(math.factorial, range(k)))

    assert inverse(hilbert(n)) == [[entry(i, j) for j in range(n)] for i in range(n)]
    assert determinant(hilbert(n)) == F(superfactorial(n) ** 4, superfactorial(2 * n))


@given(matrices_of_known_rank())
def test_rank_plus_nullity_is_the_width(case):
    a, known = case
    basis = null_space(a)
    assert rank(a) == rank(a.T) == known == a.shape[1] - len(basis)
    assert not any(any(a @ x) for x in basis)
    assert not basis or rank(basis) == len(basis)


@given(matrices_of_known_rank(height=3), matrices_of_known_rank(3, 3, 3))
def test_rref_is_unique(case, mixing):
    a, known = case
    reduced = rref(a)
    assert rref(mixing[0] @ a) == reduced
    assert [reduced[:, j] for j in reduced.pivots] == Matrix.identity(3).columns[:known]
    assert_close(rref(a * 0.1), reduced, 1e-9)


@given(st.one_of(matrices(), matrices_of_known_rank().map(lambda case: case[0])))
def test_bareiss_finds_what_plain_elimination_does(a):
    quick, plain = bareiss.Bareiss([list(row) for row in a]), rref(a)
    assert tuple(quick.pivots) == plain.pivots
    for j, column in enumerate(plain.columns):
        assert quick.weights(j) == column[: len(plain.pivots)]


@given(matrices_of_known_rank(), st.data())
def test_rank_does_not_depend_on_units(case, data):
    a, known = case
    scaled = in_wild_units(a, data)
    assert rank(scaled) == known
    assert rref(scaled).pivots == rref(a).pivots


@given(matrices_of_known_rank(4, 4, 3), st.data())
def test_singularity_does_not_depend_on_units(case, data):
    a = in_wild_units(case[0], data)
    assert determinant(a) == 0
    with pytest.raises(SingularMatrixError, match=r"singular: row \d"):
        solve(a, [1, 2, 3, 4])


@given(invertible_matrices(), st.data(), pivotings)
def test_a_float_solution_has_correct_digits_in_any_units(a, data, pivoting):
    a = in_wild_units(a, data)
    b = data.draw(lists_of(integers, len(a)))
    assert_close(lu(a, pivoting).solve(b), solve(exactly(a), b), 1e-6)


@given(matrices(integers), st.data())
def test_balancing_leaves_a_largest_entry_of_about_one_in_each_line(a, data):
    a = in_wild_units(a, data)
    r, c = balancing_shifts([list(row) for row in a])
    balanced = Matrix([[math.ldexp(x, i + j) for x, j in zip(row, c)] for row, i in zip(a, r)])
    assert all(0.5 <= line.norm(math.inf) < 1 for line in [*balanced, *balanced.T] if any(line))
    if a.shape[0] == a.shape[1] and all(map(all, a)):
        orders = itertools.permutations(range(len(a)))
        assert any(all(abs(row[j]) >= 0.5 for row, j in zip(balanced, o)) for o in orders)


@pytest.mark.parametrize("n", [7, 9, 11])
def test_refinement_alone_recovers_every_digit(n, monkeypatch):
    a, b = hilbert(n) * 1e30, [F(i + 1, 4) for i in range(n)]
    expected = solve(exactly(a), b)
    monkeypatch.delattr(bareiss, "Bareiss")
    assert_close(solve(a, b), expected, 1e-15)


def test_well_conditioned_systems_need_no_refinement(monkeypatch):
    monkeypatch.delattr("purelinreg.linalg.floats.refinement.solve_refined")
    assert lu([[2.0, 1], [1, 3]], "first").solve([3, 4]) == [1, 1]
    assert_close(solve(hilbert(4) * 1e-30, hilbert(4)[0] * 1e-30), [1, 0, 0, 0], 1e-11)


def test_the_threshold_of_singularity_follows_the_precision():
    def rank_with_gap(exponent):
        return rank([[1, 1], [1, 1 + 2.0**exponent]])

    assert (rank_with_gap(-47), rank_with_gap(-48)) == (2, 1)


def test_tiny_pivots_and_wild_scales_do_not_mislead():
    assert lu([[1e-20, 1], [1, 1]], "first").solve([1, 2]) == [1, 1]
    assert rank([[1e40, 1e30, 1e30], [1e30, 1, 2], [1e30, 3, 1]]) == 3
    assert rank([[1.0 if i == j else -1.0 * (i < j) for j in range(70)] for i in range(70)]) == 70
    assert determinant(Matrix.diagonal([1e200, 1e200, -1e-300])) == pytest.approx(-1e100)
    with pytest.raises(SingularMatrixError):
        inverse(hilbert(14) * 1.0)


def test_wilkinson_growth_does_not_spoil_the_solution():
    n, generator = 70, random.Random(1)
    a = [[1.0 if j in (i, n - 1) else -1.0 * (j < i) for j in range(n)] for i in range(n)]
    b = [generator.random() for _ in a]
    assert_close(solve(a, b), solve(exactly(a), map(F, b)), 1e-14)


def test_one_float_makes_the_solution_floats():
    assert solve([[Decimal("0.1")]], [Decimal("0.3")]) == Vector([3])
    assert repr(solve([[3]], [1.0])) == repr(lu([[3]]).solve([1.0])) == f"Vector([{1 / 3}])"
    assert solve([[2.0]], [0]) == [0]


@pytest.mark.parametrize(
    ("a", "words"),
    [
        ("1 2; 2 4", "row 2 = 2 * row 1"),
        ("1 2; 0 0", "row 2 is zero"),
        ("2 4; 1 2", "row 2 = 1/2 * row 1"),
        (Matrix([[1e-9, 3e-9], [1e9, 3e9]]), "row 2 = 1e+18 * row 1, to within rounding"),
        (Matrix([[1e9, 3e9], [1e-9, 3e-9]]), "row 2 = 1e-18 * row 1, to within rounding"),
        ("2 0 0; 0 1 0; -1 -1 0", "row 3 = -1/2 * row 1 - row 2"),
        (Matrix("1 7 3; 4 2 9; 5 9 12") / 10.0, "row 3 = row 1 + row 2, to within rounding"),
        (Matrix("1 7 3; 4 2 9; 400 200 900") / 10.0, "row 3 = 100 * row 2, to within rounding"),
        (Matrix.identity(10).above([1] * 10).beside([0] * 11), "row 7 + row 8 and 2 more terms"),
    ],
)
def test_a_singular_matrix_is_explained(a, words):
    for action in (inverse, lambda a: lu(a).solve([1] * len(Matrix(a)))):
        with pytest.raises(SingularMatrixError, match=re.escape(" " + words) + "$"):
            action(a)


@pytest.mark.parametrize("function", [lu, rref, rank, inverse, determinant, null_space])
@pytest.mark.parametrize("bad", [math.nan, math.inf])
def test_what_is_not_finite_is_refused(function, bad):
    with pytest.raises(DataError, match=f"row 2, column 1 is {bad}"):
        function([[1, 2], [bad, 4]])


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (lambda: solve("1 2", [1]), ShapeError, "square matrix, not 1 x 2"),
        (lambda: solve("1", [1, 2]), ShapeError, "2 x 1, but its height must be 1"),
        (lambda: solve("1", [math.nan]), DataError, "entry 1 is nan"),
        (lambda: lu("1", "full"), PurelinregError, "partial, first, not 'full'"),
        (lambda: solve([[1e-300]], [1e300]), DataError, "range"),
        (lambda: solve([[1e300]], [1e-300]), DataError, "range"),
        (lambda: determinant([[1e200, 0], [0, 1e200]]), DataError, "range"),
        (lambda: determinant([[1e-200, 0], [0, 1e-200]]), DataError, "range"),
        (lambda: rref([[1e-200, 1e200]]), DataError, "range"),
    ],
)
def test_bad_shapes_and_results_out_of_range_are_refused(action, error, message):
    with pytest.raises(error, match=message):
        action()
