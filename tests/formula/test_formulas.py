import csv
import datetime
import io
import math
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from support import SHOPS, bits, said, table

from purelinreg import DataError, FormulaError, PurelinregError, ShapeError, fit, fit_formula
from purelinreg.testing.oracle import Exact, within_one_ulp


@pytest.mark.parametrize(
    ("terms", "names"),
    [
        ("x*z", "Intercept x z x:z"),
        ("z:x + x - 1", "x z:x"),
        ("-1 + x + x", "x"),
        ("0 + x + 1", "Intercept x"),
        ("1", "Intercept"),
        ("(x + z + w)^2 - x:w", "Intercept x z w x:z z:w"),
        (". - a - b - g", "Intercept x z w"),
        ("x^2 + I(x**2) + poly(x, 3)", "Intercept x^2 x x^3"),
        ("log(x)^2 + np.sqrt(Q('z'))", "Intercept log(x)^2 sqrt(z)"),
        ("a", "Intercept a[q] a[r]"),
        ("0 + x + a + b", "x a[p] a[q] a[r] b[v]"),
        ('C(a, base="q") + C(b, Treatment(reference="v"))', "Intercept a[p] a[r] b[u]"),
        ("a*b", "Intercept a[q] a[r] b[v] a[q]:b[v] a[r]:b[v]"),
        ("b/a", "Intercept b[v] b[u]:a[q] b[v]:a[q] b[u]:a[r] b[v]:a[r]"),
        ("0 + b:x", "b[u]:x b[v]:x"),
        ("0 + b:x + b:x:a", "b[u]:x b[v]:x b[u]:x:a[q] b[v]:x:a[q] b[u]:x:a[r] b[v]:x:a[r]"),
        ("x + b:x", "Intercept x x:b[v]"),
        ("poly(x, 2):b", "Intercept x:b[u] x^2:b[u] x:b[v] x^2:b[v]"),
        ("C(w)", "Intercept w[2] w[3] w[4] w[5]"),
        ("x + offset(z)", "Intercept x"),
    ],
)
def test_terms_are_coded_and_ordered_as_in_r(terms, names):
    assert fit_formula("y ~ " + terms, SHOPS).names == names.split()


@pytest.mark.parametrize(
    ("term", "value"),
    [
        ("I(2 * x - z + 0.1)", lambda x, z: 2 * x - z + Fraction(1, 10)),
        ("I(-x^2 * (z + 1))", lambda x, z: -x * x * (z + 1)),
        ("I(x / z / 2)", lambda x, z: x / z / 2),
        ("x^0.5", lambda x, z: x**0.5),
        ("I(2^x + x^-1)", lambda x, z: 2**x + Fraction(x**-1.0)),
        ("I(np.pi * x)", lambda x, z: Fraction(math.pi) * x),
        ("abs(x - z)", lambda x, z: abs(x - z)),
        ("center(x)", lambda x, z: x - Fraction(85, 16)),
        *[
            (f"{name}(x)", lambda x, z, name=name: getattr(math, name)(x))
            for name in ["log", "log2", "log10", "log1p", "exp", "sqrt", "sin", "cos"]
        ],
    ],
)
def test_arithmetic_is_exact_and_functions_are_rounded_once(term, value):
    exact = Exact([[value(x, z)] for x, z in zip(SHOPS["x"], SHOPS["z"])], SHOPS["y"])
    assert all(map(within_one_ulp, fit_formula("y ~ " + term, SHOPS).coefficients, exact.b))


def test_categories_equal_their_indicator_columns():
    rows = [
        (
            x,
            a == "q",
            a == "r",
            b == "v",
            x * (b == "v"),
            (a, b) == ("q", "v"),
            (a, b) == ("r", "v"),
        )
        for x, a, b in zip(SHOPS["x"], SHOPS["a"], SHOPS["b"])
    ]
    model = fit_formula("y ~ x + a + b + x:b + a:b", SHOPS, weights="w", robust="HC0")
    plain = fit(rows, SHOPS["y"], names=model.names[1:], weights=SHOPS["w"], robust="HC0")
    assert bits(model) == bits(plain)
    assert (model.residuals, model.mean_intervals(SHOPS)) == (
        plain.residuals,
        plain.mean_intervals(rows),
    )
    assert model.condition_number == approx(plain.condition_number)


def test_what_was_learned_is_reused_by_predict():
    model = fit_formula("y ~ scale(x) + center(log(z)) + a + offset(w)", SHOPS)
    last = {name: values[-1:] for name, values in SHOPS.items()}
    assert (
        list(model.predict(last))
        == [model.fitted_values[-1]]
        == approx([SHOPS["y"][-1] - model.residuals[-1]])
    )
    slope = fit_formula("y - w ~ x + log(z) + a", SHOPS).coefficients["x"]
    assert model.coefficients["scale(x)"] == approx(slope * math.sqrt((601 - 85**2 / 16) / 15))
    with pytest.raises(DataError, match=r"row 2: a has no level 'Q'.* Did you mean 'q'"):
        model.predict({"x": [1, 1], "z": [1, 1], "w": [1, 1], "a": ["p", "Q"]})


def test_levels_sort_as_numbers_and_come_from_the_rows_used():
    data = {"g": [10, 9.0, 9, 10, 2, 1], "y": [1, 2, 3, 4, 5, None]}
    model = fit_formula("y ~ C(g)", data)
    assert model.names == ["Intercept", "g[9]", "g[10]"]
    assert list(model.predict(table("g\n9.0\n10\n"))) == [2.5, 2.5]
    assert "single level" in said(fit_formula("y ~ g", {"g": ["a", "a"], "y": [1, 2]}))


def test_unusual_names():
    data = {"気温": [1, 2, 4], "unit price": [3, 1, 2], "Solar.R": [1, 3, 9]}
    assert fit_formula("Solar.R ～ 気温 + log(`unit price`)", data).names[1:] == [
        "気温",
        "log(unit price)",
    ]
    assert "removes nothing" in said(fit_formula("y ~ x - z", SHOPS))


@pytest.mark.parametrize(
    ("formula", "message", "token"),
    [
        ("y ~ x + ww", "no column 'ww'. Did you mean 'w'", "ww"),
        ("y ~ lg(x)", "Did you mean 'log'", "lg(x)"),
        ("y ~ x z", "backticks", "z"),
        ("y ~ x + * z", "expected a column", "*"),
        ("y ~ `x", "never closed", "`"),
        ("y ~ 2 * x", r"inside I\(\)", "2"),
        ("y ~ (x - 1)^2", r"inside I\(\)", "1"),
        ("y ~ (x + z)^0.5", "whole power", "0.5"),
        ("y ~ sqrt(x, 2)", "too many arguments", "2"),
        ("y ~ x:offset(z)", "term of its own", "offset(z)"),
        ("y ~ C(a, level=1)", "expected base", "level=1"),
        ("y ~ poly(x, 0)", "whole degree", "poly(x, 0)"),
        ("y ~ poly(x, 100000)", "limited to 50", "poly(x, 100000)"),
        ("y ~ I((x^9)^9)", "limited to 50", "I((x^9)^9)"),
        ("y ~ I(x * 1e999999999)", "limited to 1000", "1e999999999"),
        ("y ~ x + y", "also a predictor", "y"),
        ("y ~ 0", "no terms", "0"),
        ("y ~ __import__('os')", "unknown function", "__import__('os')"),
        ("y ~ " + "(" * 99 + "x", "nested too deeply", "("),
    ],
)
def test_an_error_points_at_its_token(formula, message, token):
    with pytest.raises(FormulaError, match=message) as caught:
        fit_formula(formula, SHOPS)
    shown, carets = str(caught.value).split("\n")[-2:]
    assert shown[carets.index("^") : len(carets)] == token


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y x", "needs a ~"),
        ("y ~ log(x", "expected '\\)'"),
        ("a ~ x", "row 1, column a: 'p' is not a number"),
        ("y ~ I(1 / (x - 2))", r"row 3: 1 / \(x - 2\) is undefined .* x is 2"),
        ("y ~ sqrt(5 - x)", "row 4"),
        ("y ~ exp(100 * x)", "row 4"),
        ("y ~ C(a, base='s')", "no level 's'"),
    ],
)
def test_formulas_that_do_not_suit_the_data(formula, message):
    with pytest.raises(PurelinregError, match=message):
        fit_formula(formula, SHOPS)


def test_too_many_columns_are_refused_and_five_hundred_work():
    wide = {f"v{j}": [1, 2] for j in range(30)} | {"y": [1, 2]}
    with pytest.raises(FormulaError, match="1,000 columns"):
        fit_formula("y ~ .^20", wide)
    for count, message in ((5000, "id has .* levels"), (300, "id is different in each of the 300")):
        with pytest.raises(DataError, match=message):
            fit_formula("y ~ id", {"id": [f"n{i}" for i in range(count)], "y": range(count)})
    model = fit_formula("y ~ C(g)", {"g": [*range(500)] * 2, "y": range(1000)})
    assert model.coefficients == [250, *range(1, 500)]


def test_every_form_of_python_data_gives_the_same_bits():
    text = "x,a,y\n" + "".join(
        f"{x},{a},{y}\n" for x, a, y in zip(SHOPS["x"], SHOPS["a"], SHOPS["y"])
    )
    rows = [dict(zip(SHOPS, values)) for values in zip(*SHOPS.values())]
    mixed = SHOPS | {"x": map(Decimal, SHOPS["x"]), "y": tuple(map(float, SHOPS["y"]))}
    for data in (rows, iter(rows), csv.DictReader(io.StringIO(text)), io.StringIO(text), mixed):
        assert bits(fit_formula("y ~ x + a", data)) == bits(fit_formula("y ~ x + a", SHOPS))


def test_bools_dates_and_gaps_in_python_data():
    days = [
        datetime.date(1970, 1, 2),
        datetime.datetime(1970, 1, 3, 12),
        None,
        datetime.date(1970, 1, 5),
    ]
    data = {
        "d": days,
        "on": [True, False, True, True],
        "y": [2, 5, "NA", 8],
        "g": ["a", math.nan, "b", "a"],
    }
    assert fit_formula("y ~ d", data).coefficients == [0, 2]
    assert fit_formula("y ~ on", data).names == ["Intercept", "on[True]"]
    assert (
        fit_formula("on ~ 1", data).coefficients
        == fit_formula("on ~ 1", table("on\nTRUE\nFALSE\nTRUE\nTRUE\n")).coefficients
        == [0.75]
    )
    assert "g is missing: row 2" in said(fit_formula("y ~ g", data))


@pytest.mark.parametrize(
    ("data", "error", "message"),
    [
        ({"x": [1, 2], "y": [1]}, ShapeError, "x has 2 values but column y has 1"),
        ({"x": [1, 2, "n.a."], "y": [1, 2, 3]}, DataError, "row 3, column x: 'n.a.'"),
        ({"x": [1, math.inf], "y": [1, 2]}, DataError, "row 2, column x: inf"),
        ({"x": [1.234, "2,5", "3,5"], "y": [1, 2, 3]}, DataError, "row 2, column x"),
        (csv.DictReader(["x,y, x", "1,2,3"]), DataError, "two columns"),
        (csv.DictReader(["x,y,g", "1,2,a", "2,5,b", "3,7,Total"]), DataError, "row 3, column g"),
        ([[1, 2]], FormulaError, "columns are x1 and x2"),
        ([], DataError, "no rows"),
        (5, DataError, "data must be"),
        (csv.DictReader(["x,y,x", "1,2,3"]), DataError, "two columns"),
        (csv.DictReader(["x,y", "1,2,3"]), ShapeError, "row 1 has more cells"),
    ],
)
def test_bad_python_data(data, error, message):
    with pytest.raises(error, match=message):
        fit_formula("y ~ x", data)


TOKENS = [
    *"xzab.012+-*/:^(),~`'= ",
    "log(",
    "I(",
    "C(",
    "poly(",
    "scale(",
    "offset(",
    "exp(",
    "base=",
    "1e400",
    ")",
    ")",
]


@given(st.lists(st.sampled_from(TOKENS) | st.text(max_size=1), max_size=12))
def test_the_parser_raises_nothing_but_its_own_errors(tokens):
    try:
        assert fit_formula("y ~ " + "".join(tokens), SHOPS).names
    except PurelinregError as error:
        assert str(error)
