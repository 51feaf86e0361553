"""The engine's integer kernels, each against its definition in Fractions, with no tolerance."""

import operator
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import values

from purelinreg.arithmetic.column import Column
from purelinreg.engine.ball import Ball
from purelinreg.engine.block import CONSTANT, RESPONSE, Block
from purelinreg.engine.derived.sandwich import _windows
from purelinreg.engine.derived.submodels import restricted, sums_by_label, with_columns
from purelinreg.engine.elimination import Elimination
from purelinreg.engine.groups import GroupTotals
from purelinreg.engine.removal import is_possible, move_row, shorten
from purelinreg.engine.scaling import Scaled
from purelinreg.engine.sums import Sums

ROWS, SIZE = 6, 6  # the slots are 1, y, x, and a category's three levels


def of_each_row(values):
    return st.lists(values, min_size=ROWS, max_size=ROWS)


def columns(least=-(10**20)):
    return st.builds(Column, of_each_row(st.integers(least, 10**20)), st.integers(1, 12))


@st.composite
def blocks(draw):
    levels = [3, 4, 5, *draw(of_each_row(st.integers(3, 5)))[3:]]
    strips = [(2, draw(columns())), (levels, draw(columns()))]
    return Block(range(ROWS), strips, draw(columns()), draw(st.none() | columns(least=1)))


def exactly(ball):
    assert not ball.radius
    return Fraction(ball.middle, ball.denominator)


def held(sums):
    slots = range(len(sums.products))
    return [[exactly(sums.value(i, j)) for j in slots] for i in slots]


def written_out(*parts):
    """The weights, and each slot's column."""
    weights = [w for block in parts for w in values(block.weights or block.ones())]
    return weights, [[v for b in parts for v in values(b.column(s))] for s in range(SIZE)]


def gram(weights, vectors):
    return [[sum(w * a * b for w, a, b in zip(weights, u, v)) for v in vectors] for u in vectors]


@given(blocks(), blocks())
def test_sums_add_subtract_and_centre_exactly(first, second):
    both, (weights, vectors) = Sums.of([first, second]), written_out(first, second)
    assert held(both) == held(Sums.of([second]) + Sums.of([first])) == gram(weights, vectors)
    assert held(both - Sums.of([second])) == gram(*written_out(first))
    means = [sum(map(operator.mul, weights, v)) / sum(weights) for v in vectors]
    centred = gram(weights, [[a - mean for a in v] for v, mean in zip(vectors, means)])
    assert [exactly(both.mean(slot)) for slot in range(SIZE)] == means
    assert [exactly(both.centred(slot, RESPONSE)) for slot in range(SIZE)] == centred[RESPONSE]


@given(blocks(), st.integers(-9, 9), st.integers(-9, 9))
def test_columns_can_be_combined_and_chosen_from_the_sums_alone(block, a, b):
    sums, (weights, vectors) = Sums.of([block]), written_out(block)
    combined = [a * x + b * level for x, level in zip(vectors[2], vectors[4])]
    assert held(with_columns(sums, SIZE, [{2: a, 4: b}])) == gram(weights, [*vectors, combined])
    chosen = [0, 1, 5, 2]
    assert held(restricted(sums, None, chosen)[0]) == gram(weights, [vectors[s] for s in chosen])


@given(blocks(), of_each_row(st.sampled_from("ab")))
def test_each_label_gets_the_sums_of_its_own_rows(block, labels):
    weights, vectors = written_out(block)
    for label, sums in sums_by_label([block], labels, SIZE).items():
        assert held(sums) == gram([w * (own == label) for w, own in zip(weights, labels)], vectors)


@given(blocks(), blocks(), of_each_row(st.sampled_from("abc")), st.booleans())
def test_group_totals_merge_and_give_the_means_and_products(first, second, groups, is_sorted):
    groups = ["a"] * ROWS if is_sorted else groups
    totals, other = GroupTotals(), GroupTotals()
    totals.add(groups, first.all_strips(), first.weights)
    other.add(groups, second.all_strips(), second.weights)
    totals.merge(other, range(SIZE))
    weights, vectors = written_out(first, second)
    expected = [
        [sum(w * a for w, a, g in zip(weights, v, groups * 2) if g == own) for own in set(groups)]
        for v in vectors
    ]
    assert held(Sums.of_totals(totals, SIZE)) == gram([1] * ROWS, expected)
    triples = zip(set(groups), expected[2], expected[CONSTANT])
    assert totals.means([0, 0, 7, 0, 0, 0]) == {g: 7 * total // w for g, total, w in triples}


@given(blocks(), st.integers(1, 9), st.integers(1, 9))
def test_a_row_that_enters_and_leaves_changes_nothing(block, top, bottom):
    sums, (weights, vectors) = Sums.of([block]), written_out(block)
    row, denominators = [1, 5, 3, 0, 1, 0], [1, 7, 10**40, 1, 1, 1]
    move_row(sums, row, denominators, (top, bottom), 1)
    longer = [[*v, Fraction(n, d)] for v, n, d in zip(vectors, row, denominators)]
    assert held(sums) == gram([*weights, Fraction(top, bottom)], longer)
    move_row(sums, row, denominators, (top, bottom), -1)
    shorten(sums)
    assert held(sums) == gram(weights, vectors) and is_possible(sums)
    assert sums.denominators[2] <= 12 and sums.log_weights == Sums.of([block]).log_weights


@given(blocks())
def test_a_scaled_product_is_its_sum_cut_to_the_bits(block):
    scaled, expected = Scaled(Sums.of([block]), 90, False), gram(*written_out(block))
    for i, own in enumerate(scaled.exponents):
        units = [Fraction(2) ** (90 - own - other) for other in scaled.exponents]
        cut = [product * unit // 1 for product, unit in zip(expected[i], units)]
        assert scaled.products(i, range(SIZE)) == cut and scaled.squares[i] == cut[i]


@given(st.lists(st.integers(-3, 3), min_size=5, max_size=5))
def test_elimination_is_exact_where_fixed_point_is(entries):
    """X = Q Lᵀ for perpendicular Q of lengths 1, 2, 4 and 2, so nothing has to be rounded."""
    a, b, c, d, e = entries
    X = [[1, 0, 0, 0], [0, 2, 0, 0], [a, 2 * b, 4, 0], [c, 2 * d, 4 * e, 2]]
    products, one, elimination = gram([1] * 4, X), 1 << 20, Elimination(20)
    for k, row in enumerate(products):
        elimination.keep(*elimination.project([n * one for n in row[:k]], row[k] * one))
    assert elimination.pivots == [one, 4 * one, 16 * one, 4 * one]
    inverse, identity = (
        elimination.inverse(),
        [[one * (i == j) for j in range(4)] for i in range(4)],
    )
    assert [[sum(map(operator.mul, u, v)) for v in inverse] for u in products] == identity
    assert gram([Fraction(1, one)] * 4, list(zip(*elimination.root_of_inverse()))) == inverse
    assert elimination.solve(identity[2]) == inverse[2]


@given(columns(), st.integers(1, 8))
def test_newey_wests_windows_run_off_both_ends(scores, width):
    own = values(scores)
    expected = [sum(own[max(0, end - width) : end]) for end in range(1, ROWS + width)]
    assert values(_windows(scores, width)) == expected


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
def test_a_result_is_final_only_if_both_operands_are(operation):
    quick, exact = Ball(7, 1, 2, final=False), Ball(3, 0, 5)
    pairs = [(quick, exact), (exact, quick), (exact, exact)]
    assert [operation(*pair).final for pair in pairs] == [False, False, True]
    assert exactly(operation(exact, Ball(-2, 0, 7))) == operation(Fraction(3, 5), Fraction(-2, 7))


def test_a_balls_radius_is_no_wider_than_it_must_be():
    left, right = Ball(7, 1, 2), Ball(-5, 2, 3)
    found = [Fraction(ball.radius, ball.denominator) for ball in (left + right, left * right)]
    assert found == [Fraction(1, 2) + Fraction(2, 3), Fraction(8 * 7 - 7 * 5, 6)]
    assert Fraction((1 / right).radius, (1 / right).denominator) == 1 - Fraction(3, 5)
