"""What `explain` prints is true, is what the model holds, and reads as one would write it."""

import math
import random
import re
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from support import CHOCOLATE, SHOPS, festival

import purelinreg as p
from purelinreg.render.equations import linear_sum
from purelinreg.testing.oracle import Exact

LINE = p.fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39], names=["x"])
NUMBER = r"-?\d[\d./]*(?:e[+-]\d+)?"


def lines_of(model, **options):
    return [" ".join(line.split()) for line in str(p.explain(model, **options)).split("\n")]


def text_of(model):
    return " ".join(lines_of(model))


def rows_named(label, lines):
    """The numbers in each table's row that starts with this label."""
    found = [re.fullmatch(rf"{re.escape(label)}((?: {NUMBER})+)", line) for line in lines]
    return [[*map(Fraction, match[1].split())] for match in found if match]


def result_of(name, lines):
    (line,) = [line for line in lines if re.match(rf"{re.escape(name)} [=≈]", line)]
    return Fraction(line.split()[-1])


def test_the_worked_line():
    lines = lines_of(LINE)
    for line in (
        "∂S / ∂b1 = -2 Σ x·(y - b0 - b1·x) = 0",
        "15b0 + 55b1 = 440",
        "mean y = (Σ y) / n = 120 / 5 = 24",
        "1 8 -2 -16 4 32 256",
        "Σ 15 120 0 0 10 80 660",
        "Syy = Σ (y - mean y)² = 660",
        "variance = Sxx / n = 2",
        "covariance = Sxy / n = 16",
        "Subtract 3 times row 1 from row 2.",
        "5b0 + 15(8) = 120",
        "y = 8x + 0",
        "q1 = x - 3q0",
        "1 0 24 -3",
        "The residual is perpendicular to each column: e · q0 = 0 and e · x = 0.",
        "Residual 3 20 20/3",
        "Total 4 660",
        "r² = Sxy² / (Sxx·Syy) = 32/33 ≈ 0.969697",
        "s² = Residual / df = 20/3 ≈ 6.666667",
    ):
        assert line in lines
    assert rows_named("Regression", lines)[0][:4] == [1, 640, 640, 96]


@pytest.mark.parametrize("level", [0.95, 0.5])
def test_the_critical_t_and_the_interval(level):
    lines = lines_of(p.fit([0, 1, 2, 3], [0, 3, 1, 4], names=["x"]), level=level)
    critical = level * math.sqrt(2 / (1 - level**2))  # for 2 degrees of freedom
    margin = critical * math.sqrt(0.5)  # the slope is 1, s² is 5/2 and Sxx is 5
    assert f"interval = b ± {critical:.7g} × SE" in lines
    assert rows_named("x", lines)[1] == approx([1, margin, 1 - margin, 1 + margin], rel=1e-6)
    with pytest.raises(p.PurelinregError, match="level"):
        p.explain(p.fit([1, 2], [1, 2]), 95)


@st.composite
def exercises(draw):
    n, k = draw(st.integers(4, 12)), draw(st.integers(1, 3))
    unit = draw(st.sampled_from([1, Fraction(1, 3), 0.25, 0.1, 1e-9]))
    column = st.lists(st.integers(-9, 9).map(lambda v: v * unit), min_size=n, max_size=n)
    weights = draw(st.none() | st.lists(st.integers(1, 4), min_size=n, max_size=n))
    rows = [*zip(*(draw(column) for _ in range(k)))]
    return rows, draw(column), weights, draw(st.booleans())


@given(exercises())
def test_every_figure_is_the_exact_one(exercise):
    rows, y, weights, intercept = exercise
    exact, model = Exact(*exercise), p.fit(rows, y, weights=weights, intercept=intercept)
    assume(exact.inverse and not model.aliased and model.residual_sum_of_squares)
    assume(model.df_model == len(rows[0]))
    lines = lines_of(model)
    for k, (name, b) in enumerate(zip(model.names, exact.b)):
        assert result_of(f"b{k + (not intercept)}", lines[::-1]) == approx(b, rel=1e-6, abs=0)
        error = math.sqrt(exact.classical()[k][k])
        assert rows_named(name, lines)[0][:3] == approx([b, exact.inverse[k][k], error], rel=1e-6)
    squares = exact.tss - exact.rss, exact.rss, exact.tss
    degrees = exact.k - intercept, exact.df, exact.n - intercept
    for label, *expected in zip(("Regression", "Residual", "Total"), degrees, squares):
        assert rows_named(label, lines)[0][:2] == approx(expected, rel=1e-6, abs=0)
    if intercept and exact.k == 2:
        sxx = 1 / exact.inverse[1][1]
        assert result_of("variance", lines) == approx(sxx / sum(exact.w), rel=1e-6, abs=0)
        sums = rows_named("Σ", lines)[0][-3:]
        assert sums == approx([sxx, sxx * exact.b[1], exact.tss], rel=1e-4, abs=0)


@given(exercises())
def test_signs_are_honest_and_no_matrix_mixes_fractions_with_decimals(exercise):
    rows, y, weights, intercept = exercise
    assume(intercept or any(map(any, rows)))
    model = p.fit(rows, y, weights=weights, intercept=intercept)
    for fraction, sign, decimal in re.findall(rf"= (-?\d+/\d+) ([=≈]) ({NUMBER})", text_of(model)):
        assert (sign == "=") == (Fraction(fraction) == Fraction(decimal))
    for matrix in re.findall(r"(?:^ +\[.*\]\n)+", str(p.explain(model)), re.M):
        assert not ("/" in matrix and "." in matrix)


def test_whole_numbers_are_worked_in_fractions_and_decimals_in_decimals():
    whole = text_of(p.fit(range(1, 7), [2, 3, 5, 4, 8, 9]))
    assert "Sxx = Σ (x - mean x)² = 35/2 = 17.5" in whole and "[0 35/2 | 49/2]" in whole
    decimal = text_of(p.fit([0.1, 0.2, 0.3], [2.37, 2.5, 3.1]))
    assert "0.2 2.5 0 -0.15667 0 0 0.024544" in decimal and not re.search(r"\d/\d", decimal)


def test_the_words_suit_the_numbers():
    three = text_of(p.fit([1, 2, 3], [1, 3, 2], names=["x"]))
    assert "with 1 degree of freedom" in three and "uses 1 row." in text_of(p.fit([2], [3]))
    assert not re.search("y is y|x is x|omnibus", three)
    assert "y is log(sales) and x is log(price)" in text_of(
        p.fit_formula("log(sales) ~ log(price)", CHOCOLATE)
    )
    curve = p.fit_formula("y ~ t + t^2", {"t": range(5), "y": [6, 0, 0, 6, 18]})
    assert "y = 6 - 9x1 + 3x2" in lines_of(curve) and "x2 is t^2" in text_of(curve)
    assert "no tests and no intervals" in text_of(curve)
    assert linear_sum([("1", "a"), ("2", "b")], most=1) == "a and 1 more term"


def models():
    for formula in (
        "y ~ 1",
        "y ~ x - 1",
        "y ~ a - 1",
        "y ~ x + I(2 * x) + z",
        "y ~ x + offset(z)",
        "diff(y) ~ lag(x, by=a)",
        'y ~ I(x > 4) + I(a == "p")',
        "y ~ C(x > 4)",
        "y ~ x * a + z",
    ):
        yield formula, p.fit_formula(formula, SHOPS)
    yield "some rows", p.fit_formula("y ~ x", SHOPS, where="z > 4", drop=[5])
    yield "weights", p.fit_formula("y ~ x", SHOPS, weights="1/z")
    yield "gauss", p.fit_formula("y ~ x", SHOPS, method="gauss")
    yield "selected", p.select(p.fit_formula("y ~ z + x + a + g", SHOPS)).model


@pytest.mark.parametrize("model", [pytest.param(model, id=name) for name, model in models()])
def test_the_working_ends_in_the_models_own_figures(model):
    lines = lines_of(model)
    kept = [name for name in model.names if name not in model.aliased]
    solved = [line.split()[-1] for line in lines if re.match(r"b\d [=≈]", line)]
    if len(kept) <= 6:
        expected = [model.coefficients[name] for name in reversed(kept)]
        assert [*map(Fraction, solved)] == approx(expected, rel=1e-6)
    residual = [model.df_residual, model.residual_sum_of_squares]
    assert rows_named("Residual", lines)[0][:2] == approx(residual, rel=1e-6)
    assert result_of("R²", lines) == approx(model.r_squared, rel=1e-6)
    for name in kept:
        assert rows_named(name, lines)[1][2:] == approx(model.confidence_intervals()[name], 1e-6)
    assert all(note in " ".join(lines) for note in model.notes if note.kind != "omnibus_undefined")


def test_the_rows_are_those_that_were_used_however_far_apart():
    data = {"x": range(3000), "y": [x * x % 7 for x in range(3000)], "z": [1] * 3000}
    lines = lines_of(p.fit_formula("y ~ x + offset(z)", data, where="x in [1, 1500, 2999]"))
    assert rows_named("1", lines)[:3] == [[1, 0], [1500, 3], [2999, 1]]
    assert "y is y less z" in " ".join(lines)


def test_robust_errors_are_not_passed_off_as_classical():
    model = p.fit_formula("y ~ x", SHOPS, cluster="g")
    lines = lines_of(model)
    assert len(rows_named("Regression", lines)[0]) == 3 and "SE = √(s²·c)" not in lines
    assert f"it is {model.f_statistic:.5g}" in text_of(model) and "7 degrees" in text_of(model)
    assert "interval = b ± 2.364624 × SE" in lines  # R's qt(0.975, 7)


def test_absorbed_categories_are_refused_with_a_way_out():
    absorbed = p.fit_formula("y ~ x | a", SHOPS)
    with pytest.raises(p.DataError, match=r"absorbs a\..* y ~ x \+ C\(firm\)"):
        p.explain(absorbed)
    lines = lines_of(p.fit_formula("y ~ x + C(a)", SHOPS))
    assert result_of("b1", lines) == approx(absorbed.coefficients["x"], rel=1e-6)


def test_a_model_without_its_rows_has_the_same_sums(tmp_path):
    festival.save(tmp_path / "model.json")
    assert "slope = Sxy / Sxx = 85/961 ≈ 0.08844953" in lines_of(p.load(tmp_path / "model.json"))


def test_sums_beyond_the_range_of_floats_are_still_numbers():
    lines = lines_of(p.fit([10**200, 2 * 10**200, 3 * 10**200], [1, 3, 2]))
    assert "Sxx = Σ (x - mean x)² = 2e+400" in lines


@pytest.mark.parametrize("width", [4, 30])
def test_a_large_explanation_stays_short(width):
    source = random.Random(0)
    rows = [[source.random() for _ in range(width)] for _ in range(300)]
    lines = lines_of(p.fit(rows, [source.random() for _ in rows]))
    assert len(lines) < 200 and max(map(len, lines)) <= 88
    assert ("The summary has 11 more terms." in lines) == (width == 30)


@pytest.mark.parametrize("form", ["latex", "markdown"])
def test_formulas_are_typeset(form):
    page = getattr(p.explain(festival), form)()
    for formula in (
        r"\frac{\partial S}{\partial b_{1}} = -2 \sum x (y - b_{0} - b_{1} x) = 0",
        r"S_{xx} = \sum (x - \bar{x})^{2} = \frac{3844}{3} \approx 1281.333",
        r"\frac{S_{xy}^{2}}{S_{xx} S_{yy}} = \frac{850}{961}",
        r"\frac{y \cdot q_{1}}{q_{1} \cdot q_{1}} = \frac{340{/}3}{3844{/}3}",
        r"y = \frac{85}{961}x + \frac{1985}{961}",
        r"\begin{array}{rr|r} 6 & 86 & 20 \\[4pt] 0 & \frac{3844}{3}",
        r"86\left(\frac{85}{961}\right) = 20",
        r"\mathrm{SE} = \sqrt{s^{2} c}",
        r"$-\frac{40}{3}$",
    ):
        assert formula in page
    assert page.isascii()


def test_a_name_is_never_taken_for_mathematics():
    page = p.explain(p.fit([1, 2, 4], [1, 3, 2], names=["$b1 / 2$ {} <i>"]))
    assert "x is $b1 / 2$ {} <i>." in str(page)
    assert r"$x$ is \$b1 / 2\$ {} &lt;i&gt;." in page.markdown()
    assert r"$x$ is \$b1 / 2\$ \{\} \textless{}i\textgreater{}." in page.latex()
    assert "x is $b1 / 2$ {} &lt;i&gt;." in page.html()
