"""What is derived from a solve holds the exact value, and keeps most of the solve's bits.

A float shows only 53 of those bits, so tests of results can't tell whether a bound is true.
"""

import math
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st
from support import ends, holds, sources, values

from purelinreg import fit, fit_formula
from purelinreg.arithmetic.conversion import to_column
from purelinreg.engine.absorbed import Within
from purelinreg.engine.ball import Ball
from purelinreg.engine.block import RESPONSE, Block
from purelinreg.engine.derived.covariance import Covariance
from purelinreg.engine.derived.linear import nearest_form, remainder_form
from purelinreg.engine.derived.quadratic import Leverage
from purelinreg.engine.derived.residuals import Residuals
from purelinreg.engine.derived.submodels import Submodels, cost_of, squared_error, total, volume
from purelinreg.engine.sums import Sums
from purelinreg.model.figures import inside
from purelinreg.testing.oracle import Exact, dot, invert, product
from purelinreg.testing.strategies import hard_problems, weights_for


@st.composite
def solved(draw):
    """The inside of a hard, perhaps weighted, fit, and its exact answer."""
    rows, y = draw(hard_problems())
    weights = draw(weights_for(y))
    return inside(fit(rows, y, weights=weights, tolerance=0)), Exact(rows, y, weights)


@st.composite
def panels(draw):
    """Two absorbed categories and very uneven weights, and the columns of their dummies."""
    source = draw(sources)
    firms = [*"aaabcd", *source.choices("abcd", k=8)]
    years = [*"pqrppp", *source.choices("pqr", k=8)]
    x, y, w = (
        [source.uniform(1, 2) * 10.0 ** source.randint(-n, n) for _ in firms] for n in (1, 2, 6)
    )
    model = fit_formula("y ~ x | f + t", {"y": y, "x": x, "f": firms, "t": years}, weights=w)
    dummies = [[*(f == k for k in "bcd"), *(t == k for k in "qr")] for f, t in zip(firms, years)]
    return inside(model), dummies, x, y, w


def is_tight_around(ball, value, bits=53):
    return holds(ball, value) and ends(ball)[1] - ends(ball)[0] <= abs(value) / 2**bits


def agree(found, expected, bits=60):
    size = max(map(abs, expected))
    assert len(found) == len(expected)
    return all(abs(Fraction(a) - b) * 2**bits <= size for a, b in zip(found, expected))


def rss(exact, places):
    return Exact([[row[k] for k in places] for row in exact.X], exact.y, exact.w, False).rss


def block_of(rows, y):
    strips = [(slot, to_column(column)[0]) for slot, column in enumerate(zip(*rows), 2)]
    return Block(range(len(y)), strips, to_column(y)[0])


@given(solved(), st.data())
def test_the_gain_of_a_column_is_the_fall_in_the_residual(problem, data):
    (fitted, exact), k = problem, problem[1].k
    slots, models = fitted.fit.kept, Submodels(fitted.problem, fitted.fit)
    for new in range(1, k):
        others = [j for j in range(k) if j != new]
        for base in (others, others[:new], others[: data.draw(st.integers(1, k - 1))]):
            gain, df = models.gain([slots[j] for j in base], [slots[new]])
            assert df == 1
            assert is_tight_around(gain, rss(exact, base) - rss(exact, [*base, new]), 30)


@given(solved())
def test_a_neighbours_residual_follows_from_one_solve(problem):
    fitted, exact = problem
    slots, models = fitted.fit.kept, Submodels(fitted.problem, fitted.problem.widest_fit)
    for k in range(1, exact.k):
        fewer = [j for j in range(exact.k) if j != k]
        found, rank = models.beside([slots[j] for j in fewer], slots)
        assert is_tight_around(found, rss(exact, fewer)) and rank == exact.k - 1
        found, rank = models.beside(slots, [slots[j] for j in fewer])
        assert is_tight_around(found, exact.rss) and rank == exact.k


@given(solved(), st.integers(1, 2), st.integers(-(10**9), 10**9))
def test_the_cost_of_restrictions_is_walds_form(problem, count, factor):
    fitted, exact = problem
    R = [[(7, factor)[j >= count] * (j % count == i) for j in range(exact.k)] for i in range(count)]
    middle = invert(product(product(R, exact.inverse), list(zip(*R))))
    expected = Exact.form([dot(row, exact.b) for row in R], middle)
    restrictions = [{s: f for s, f in zip(fitted.fit.kept, row) if f} for row in R]
    assert holds(cost_of(fitted.fit, restrictions), expected)
    assert is_tight_around(cost_of(fitted.problem.widest_fit, restrictions), expected)


@given(solved())
def test_the_squared_error_of_other_rows_needs_only_their_sums(problem):
    fitted, exact = problem
    rows, y = [row[1:] for row in exact.X[:3]], [value / 3 for value in exact.y[:3]]
    expected = sum((value - dot(row, exact.b)) ** 2 for row, value in zip(exact.X, y))
    assert is_tight_around(squared_error(fitted.fit, Sums.of([block_of(rows, y)])), expected)


@given(st.lists(st.builds(Ball, st.integers(-99, 99), st.integers(0, 9), st.integers(1, 9))))
def test_a_total_has_the_ends_of_a_plain_sum(balls):
    assert ends(total(balls)) == ends(sum(balls, Ball(0)))


@given(solved())
def test_the_volume_is_the_determinant(problem):
    fitted, exact = problem
    leading = [
        Exact([row[: k + 1] for row in exact.X], exact.y, exact.w, False) for k in range(exact.k)
    ]
    expected = math.prod(1 / part.inverse[-1][-1] for part in leading)  # Cramer's rule
    assert agree(ends(volume(fitted.fit)), [expected] * 2)


@given(solved())
def test_linear_forms_give_the_residuals_and_the_fitted_values(problem):
    fitted, exact = problem
    y, [block] = fitted.fit.response, fitted.blocks()
    means = [dot(row, exact.b) for row in exact.X]
    assert agree(values(remainder_form(y)(block)), exact.e)
    assert agree(values(nearest_form(y)(block)), means)
    for row, mean in zip(exact.X, means):
        quick = nearest_form(y).at(row[1:])
        assert not quick or agree([quick], [mean], 52)
    sizes = [dot(map(abs, row), map(abs, exact.b)) for row in exact.X]
    assert agree(values(nearest_form(y).magnitude(block)), sizes)


@given(solved())
def test_a_form_that_is_exactly_zero_gives_zero(problem):
    fitted, exact = problem
    y, rows = fitted.fit.response, [row[1:] for row in exact.X]
    on_the_plane = block_of(rows, [dot(row, exact.b) for row in exact.X])
    assert not any(remainder_form(y)(on_the_plane).integers)
    root = [*rows[0][:-1], rows[0][-1] - dot(exact.X[0], exact.b) / exact.b[-1]]
    assert nearest_form(y).at(root) == 0


@given(solved())
def test_leverages_and_sensitivities_come_from_the_inverse(problem):
    fitted, exact = problem
    [block] = fitted.blocks()
    expected = [h / w for h, w in zip(exact.h, exact.w)]
    assert agree(values(Leverage(fitted.fit)(block)), expected)
    for k, slot in enumerate(fitted.fit.kept):
        found = Residuals(fitted.fit, [block]).sensitivities(slot)
        pulls = [dot(exact.inverse[k], row) for row in exact.X]
        squares = [pull * abs(pull) / exact.inverse[k][k] for pull in pulls]
        assert agree([Fraction(value) * abs(Fraction(value)) for value in found], squares, 48)


@given(solved(), st.fractions(-9, 9, max_denominator=9))
def test_combinations_have_the_covariance_of_the_definition(problem, factor):
    fitted, exact = problem
    covariance, V, last = Covariance(fitted.fit, None), exact.classical(), fitted.fit.kept[-1]
    first, row = fitted.fit.kept[0], [factor] + [0] * (exact.k - 2) + [1]
    variance = Exact.form(row, V)
    assert agree(ends(covariance.variance({first: factor, last: 1})), [variance] * 2, 36)
    target = exact.b[-1] / 3
    found = covariance.wald([{first: factor, last: 1}], [target])
    assert math.isclose(found, (dot(row, exact.b) - target) ** 2 / variance, rel_tol=1e-11)


@given(panels())
def test_what_absorbed_categories_leave_is_right_to_the_last_bit(panel):
    fitted, dummies, x, y, w = panel
    scaled, [slot] = Within(fitted.sums, 100, False), fitted.fit.kept
    left = {RESPONSE: Exact(dummies, y, w).e, slot: Exact(dummies, x, w).e}
    assert scaled.absorbed == 6
    for i, own in left.items():
        for j, found in zip(left, scaled.products(i, [*left])):
            unit = Fraction(2) ** (100 - scaled.exponents[i] - scaled.exponents[j])
            inner = sum(Fraction(weight) * a * b for weight, a, b in zip(w, own, left[j]))
            assert abs(found - inner * unit) < 0.51


@given(panels())
def test_rows_of_a_panel_have_the_residuals_and_leverages_of_its_dummies(panel):
    fitted, dummies, x, y, w = panel
    exact = Exact([[*row, value] for row, value in zip(dummies, x)], y, w)
    [rows] = Residuals(fitted.fit, fitted.blocks())
    assert agree(values(rows.residuals), exact.e) and agree(values(rows.leverages), exact.h)
    assert holds(fitted.fit.within, Exact(dummies, y, w).rss)
