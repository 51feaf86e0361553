from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st
from linalg.closeness import assert_close, entries

import purelinreg as p
from purelinreg import Matrix, Vector, least_squares, pseudo_inverse, rank, solution_set
from purelinreg.testing.strategies import integers, lists_of, matrices, matrices_of_known_rank

any_rank = st.one_of(matrices(), matrices_of_known_rank().map(lambda case: case[0]))


@given(matrices_of_known_rank(), st.sampled_from([1, F(1, 3), 0.1]))
def test_the_four_subspaces_have_their_dimensions_and_are_perpendicular(case, unit):
    a, known = case[0] * unit, case[1]
    pairs = (p.column_space(a), p.left_null_space(a)), (p.row_space(a), p.null_space(a))
    for (space, null), length in zip(pairs, a.shape):
        assert (len(space), len(null)) == (known, length - known)
        assert rank(space + null) == length
        products = [u @ v for u in space for v in null]
        assert_close(products, [0] * len(products), 0, absolute=1e-9 * (unit == 0.1))
    assert rank([*a, *p.row_space(a)]) == known


@given(any_rank, st.data())
def test_a_solution_set_holds_every_solution(a, data):
    x = Vector(data.draw(lists_of(integers, a.shape[1])))
    found = solution_set(a, a @ x)
    assert not any(found.particular[j] for j in found.free)
    assert sum((x[j] * v for j, v in zip(found.free, found.directions)), found.particular) == x
    assert not any(any(a @ v) for v in found.directions)
    for outside in p.left_null_space(a):
        assert solution_set(a, a @ x + outside).particular is None


@given(matrices_of_known_rank(), st.data())
def test_rounding_does_not_make_a_system_inconsistent(case, data):
    a, b = case[0], case[0] @ data.draw(lists_of(integers, case[0].shape[1]))
    assert_close(solution_set(a / 10.0, b / 10.0).particular, solution_set(a, b).particular, 1e-9)


@given(any_rank)
def test_penroses_four_conditions(a):
    plus = pseudo_inverse(a)
    assert a @ plus @ a == a and plus @ a @ plus == plus
    assert (a @ plus).T == a @ plus == p.projection_matrix(a) and plus @ a == (plus @ a).T
    assert not any(isinstance(value, float) for value in entries(plus))


@given(matrices_of_known_rank(), st.sampled_from([0.1, 1e-150, 1e150]))
def test_rank_deficient_floats_agree_with_the_exact_matrix(case, unit):
    a, b = case[0], range(len(case[0]))
    assert_close(pseudo_inverse(a * unit) * unit, pseudo_inverse(a), 1e-10)
    assert_close(p.projection_matrix(a * unit), p.projection_matrix(a), 1e-10)
    shortest = least_squares(a * unit, b, minimum_norm=True) * unit
    assert_close(shortest, pseudo_inverse(a) @ b, 1e-10, absolute=1e-12)


def test_nearly_parallel_first_columns_do_not_spoil_a_pseudo_inverse():
    a = Matrix([[1, 1, 0, 2], [1, 1 + F(1, 10**13), 1, 5], [2, 2 + F(1, 10**13), 1, 7]]) / 10
    assert_close(pseudo_inverse(a * 1.0), pseudo_inverse(a), 1e-14)


def test_a_huge_dependent_column_does_not_hide_a_small_one():
    a = Matrix.from_columns([[10**20, 7 * 10**20, 0], [3 * 10**20, 21 * 10**20, 0], [1, 2, 3]]) / 7
    assert_close(pseudo_inverse(a * 1.0)[0] * 1e20, pseudo_inverse(a)[0] * 10**20, 1e-13)


@pytest.mark.parametrize("method", ["auto", "exact", "gauss", "gram_schmidt"])
@given(any_rank)
def test_the_minimum_norm_solution_is_best_and_has_no_part_in_the_null_space(method, a):
    b = Vector(range(len(a)))
    x = least_squares(a, b, method, minimum_norm=True)
    assert not any((b - a @ x) @ a) and not any(x @ v for v in p.null_space(a))
