import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from linalg.closeness import assert_close

import purelinreg as p
from purelinreg import DataError, Matrix, gram_schmidt, lu, qr, rref, steps_of
from purelinreg.testing.strategies import matrices, matrices_of_known_rank, tenths

any_matrices = st.one_of(
    matrices(), matrices(tenths), matrices_of_known_rank().map(lambda case: case[0] * 1e-21)
)


def last(steps):
    shown = [steps.start] + [step.matrix for step in steps]
    assert len(shown) == len(steps) + 1
    return shown[-1]


def descriptions(result):
    return [step.description for step in result.steps()]


@given(any_matrices, st.sampled_from(["partial", "first"]))
def test_the_steps_of_lu_end_at_u_bit_for_bit(a, pivoting):
    assert last(lu(a, pivoting).steps()) == lu(a, pivoting).u


@given(any_matrices)
def test_the_steps_of_reduction_end_at_the_rref_bit_for_bit(a):
    assert last(rref(a).steps()) == rref(a)


@given(any_matrices, st.sampled_from(["reorthogonalised", "modified", "classical"]))
def test_the_steps_of_gram_schmidt_end_at_the_remainders_bit_for_bit(a, method):
    result = gram_schmidt(a, method)
    assert last(result.steps()).columns == result.remainders


def test_steps_read_as_by_hand():
    assert descriptions(rref("0 2 4; 1 -1 0; 3 -1 4")) == [
        "Swap row 1 and row 2",
        "Subtract 3 times row 1 from row 3",
        "Subtract row 2 from row 3",
        "Divide row 2 by 2",
        "Add row 2 to row 1",
    ]


def test_float_steps_skip_what_changes_nothing():
    assert descriptions(rref([[1.0, 0], [0, 0.5]])) == ["Divide row 2 by 0.5"]


def test_dropping_rounding_error_is_a_step():
    a = Matrix([[0.1, 0.3], [0.7, 2.1]])
    assert "Set row 2, column 2 to 0: only rounding error is left" in descriptions(rref(a))
    assert descriptions(qr([[1, 1], [0, 1e-20]]))[1].startswith("Set column 2 to 0")


def test_markdown_and_latex():
    steps = lu("0; 1").steps()
    before, after = Matrix("0; 1").latex(), Matrix("1; 0").latex()
    swap = "Swap row 1 and row 2"
    assert steps._repr_markdown_() == f"Start\n\n$$\n{before}\n$$\n\n{swap}\n\n$$\n{after}\n$$"
    assert steps.latex() == f"Start\n\\[ {before} \\]\n\n{swap}\n\\[ {after} \\]"


def test_results_show_their_parts():
    assert repr(lu("2")) == "P\n[1]\n\nL\n[1]\n\nU\n[2]"
    assert repr(qr("-2")) == "Q\n[-1]\n\nR\n[2]"
    assert repr(gram_schmidt("2 4")) == "GramSchmidt(basis=[Vector([2])], dependent=[1])"


def test_steps_that_floats_cannot_hold_are_refused():
    reduced = rref([[1e-200, 2e-200], [1e200, 1e200]])
    assert reduced == Matrix.identity(2)
    with pytest.raises(DataError, match="range"):
        list(reduced.steps())


def test_a_float_pivot_of_one_is_not_divided_by_whatever_the_columns_scale():
    steps = rref([[1.0, 0.0, 4096.0], [0.0, 0.125, 1.0]]).steps()
    assert [step.description for step in steps] == ["Divide row 2 by 0.125"]


def said(*arguments):
    return [step.description for step in steps_of(*arguments)]


def test_back_substitution_substitutes():
    assert said(p.solve, "2 4; 1 -1", [2, 4]) == [
        "Subtract 1/2 times row 1 from row 2",
        "Row 2 says -3 * x2 = 3, so x2 = -1",
        "Row 1 says 2 * x1 + 4 * (-1) = 2, so x1 = 3",
    ]


def test_many_solutions_and_none_end_differently():
    assert said(p.solve, "2 4; 1 2", [2, 1])[-2:] == [
        "With no pivot, x2 is free",
        "Row 1 says x1 = 1 - 2 * x2",
    ]
    none = steps_of(p.solve, "2 4; 1 2", [2, 5])
    assert last(none)[1] == [0, 0, 1] and str(none).endswith("because row 2 says 0 = 1")


def test_a_bar_parts_the_matrix_from_its_right_side():
    steps = steps_of(p.inverse, "1 2; 3 4")
    assert str(steps).startswith("Start\n[1  2  |  1  0]") and "{rr|rr}" in steps.latex()
    assert last(steps) == Matrix("1 0 -2 1; 0 1 3/2 -1/2")
    assert said(p.inverse, "1 2; 2 4")[-1].endswith("there is no inverse")


def test_a_determinant_ends_in_its_sign_times_its_pivots():
    assert said(p.determinant, "0 1/2; -3 4")[-1].endswith("(-1)^1 * (-3) * (1/2) = 3/2")
    assert said(p.determinant, [[0.1, 0.3], [0.7, 2.1]])[-1].endswith("determinant is 0")


def test_gram_schmidt_gives_its_reasons_and_then_exact_roots():
    assert descriptions(gram_schmidt([[1, 1, 0], [1, 0, 1]])) == [
        "Subtract 1/2 times column 1 from column 2, as (c1·c2) / (c1·c1) = 1 / 2",
        "Column 1 has length √2, so its unit vector is (1/√2, 1/√2, 0)",
        "Column 2 has length 3/√6, so its unit vector is (1/√6, -1/√6, 2/√6)",
    ]
    assert r"\frac{1}{3\sqrt{2}} \\[4pt] \frac{2\sqrt{2}}{3}" in qr("1; 4; 1").steps().latex()


@given(matrices().filter(lambda a: any(map(any, a))))
def test_the_roots_that_are_written_have_the_values_of_q_and_r(a):
    factors = qr(a)
    for block, expected in zip(str(factors.steps()).split("\n\n")[-2:], (factors.q, factors.r)):
        words = re.sub(r"[][]", "", block.split("\n", 1)[1]).split()
        sources = [re.sub(r"√(\d+)", r"(\1**0.5)", re.sub(r"(\d)√", r"\1*√", w)) for w in words]
        assert_close([*map(eval, sources)], expected, 1e-15)


def test_latex_writes_numbers_and_names_as_mathematics():
    page = steps_of(p.solve, "2 4; 1 -1", [2, 4]).latex()
    assert r"Subtract $\frac{1}{2}$ times row 1" in page and "so $x_{2} = -1$" in page
