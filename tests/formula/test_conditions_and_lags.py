"""Terms and subsets that look at more than one value: each equals a fit to plain columns."""

import datetime
import math

import pytest
from pytest import approx
from support import SHOPS, bits, said

from purelinreg import (
    DataError,
    FormulaError,
    export,
    fit,
    fit_formula,
    fit_groups,
    model_table,
    plot_fit,
    select,
)

ROWS = [dict(zip(SHOPS, row)) for row in zip(*SHOPS.values())]


def numbers(model):
    return list(model.coefficients), list(model.standard_errors), model.n_observations


def plain(rows, *predictors, **options):
    x = [[predictor(row) for predictor in predictors] for row in rows]
    return fit(x, [row["y"] for row in rows], **options)


CONDITIONS = {
    "w > 2": lambda r: r["w"] > 2,
    "1 < w <= 4": lambda r: 1 < r["w"] <= 4,
    'a == "p" or w >= 4 and not b == "u"': lambda r: (
        r["a"] == "p" or (r["w"] > 3 and r["b"] != "u")
    ),
    "(a != 'p') & !(w == 1)": lambda r: r["a"] != "p" and r["w"] != 1,
    'a %in% c("p", "r")': lambda r: r["a"] != "q",
    "w not in [1, 2]": lambda r: r["w"] > 2,
    "2 * w - 1 > g": lambda r: 2 * r["w"] - 1 > r["g"],
}


@pytest.mark.parametrize("text", CONDITIONS)
def test_a_condition_is_a_term_or_a_subset(text):
    holds = CONDITIONS[text]
    expected = plain(ROWS, lambda r: r["x"], lambda r: int(holds(r)))
    assert numbers(fit_formula(f"y ~ x + I({text})", SHOPS)) == numbers(expected)
    subset = fit_formula("y ~ x", SHOPS, where=text)
    assert numbers(subset) == numbers(plain([*filter(holds, ROWS)], lambda r: r["x"]))
    assert "does not hold" in said(subset)


def test_a_float_is_not_above_its_own_spelling():
    data = {"x": [0.1, 0.2, 0.3, 0.4, 0.5], "y": [1, 3, 2, 5, 4]}
    counts = [fit_formula("y ~ x", data, where=w).n_observations for w in ("x > 0.1", "x >= 0.3")]
    assert counts == [4, 3]


def test_a_subset_is_taken_before_values_are_judged():
    data = {"x": [0, -1, 1, 2, 4, 8], "y": [1, 2, 3, 5, 4, 7], "k": [1, 1, None, 1, 1, 1]}
    assert fit_formula("y ~ log(x)", data, where="x > 0").n_observations == 4
    assert fit_formula("y ~ x", data, where="x > 0 and log(x) >= 0").n_observations == 4
    assert fit_formula("y ~ x", data, where="k == 1").n_observations == 5
    assert fit_formula("y ~ x", data, where="k == 1 or x > 0").n_observations == 6


def test_drop_takes_rows_as_messages_name_them(tmp_path):
    rest = [row for number, row in enumerate(ROWS, 1) if number not in (2, 7)]
    assert bits(fit_formula("y ~ x", SHOPS, drop=[2, 7])) == bits(fit_formula("y ~ x", rest))
    (tmp_path / "d.csv").write_text("x,y\n1,1\n2,50\n3,3\n4,4\n")
    model = fit_formula("y ~ x", tmp_path / "d.csv", drop=3)
    assert (model.r_squared, model.rows, model.used) == (1, [2, 4, 5], [True, False, True, True])
    with pytest.raises(DataError, match="cannot drop 1: the data has no such line"):
        fit_formula("y ~ x", tmp_path / "d.csv", drop=[1])


def test_weights_may_be_an_expression():
    expected = plain(ROWS, lambda r: r["x"], weights=[1 / w**2 for w in SHOPS["w"]])
    assert numbers(fit_formula("y ~ x", SHOPS, weights="1/w^2")) == numbers(expected)


def test_a_lag_stays_within_its_group_and_sees_rows_that_are_left_out():
    data = {"f": [*"abababab"], "x": [1, 10, 2, 30, 4, 20, 7, 50], "y": [1, 2, None, 4, 6, 5, 9, 7]}
    lagged = fit_formula("y ~ lag(x, by=f)", data)
    assert numbers(lagged) == numbers(fit([10, 2, 30, 4, 20], [4, 6, 5, 9, 7]))
    assert "one series" not in said(lagged)
    changes = fit_formula("diff(y) ~ diff(x, 2)", data, where="x != 30")
    assert numbers(changes) == numbers(fit([2, -10, 3, 30], [2, -1, 4, -2]))
    assert "one series" in said(changes)
    assert (
        math.isnan(lagged.predict(data)[0]) and lagged.predict(data)[3] == lagged.fitted_values[0]
    )
    assert "Observed" in str(plot_fit(changes))


def test_a_lag_runs_on_across_a_long_table():
    x = [k * k % 101 for k in range(30_000)]
    assert fit_formula("y ~ lag(x, 3)", {"x": x, "y": [0, 0, 0, *x[:-3]]}).r_squared == 1


def test_parts_of_dates():
    days = [datetime.date(2023, 11, 20) + datetime.timedelta(17 * k) for k in range(16)]
    data = {"day": [day.isoformat() for day in days], "y": SHOPS["y"]}
    expected = fit([(day.year, day.month, day.isoweekday()) for day in days], SHOPS["y"])
    model = fit_formula("y ~ year(day) + month(day) + weekday(day)", data)
    assert numbers(model) == numbers(expected)
    assert fit_formula("y ~ C(year(day))", data).names == ["Intercept", "year(day)[2024]"]
    assert fit_formula("y ~ day", data, where='day >= "2024-01-01"').n_observations == 13
    with pytest.raises(FormulaError, match="needs a column of dates"):
        fit_formula("y ~ month(x)", SHOPS)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("log(x, 10)", "log10(x)"),
        ("relevel(a, ref='q')", "C(a, base='q')"),
        ("(1 + x) * b", "x * b"),
        ("x + offset(z) + offset(z)", "x + offset(z)"),
        ("x ＋ z", "x + z"),
    ],
)
def test_other_spellings(typed, meant):
    assert numbers(fit_formula(f"y ~ {typed}", SHOPS)) == numbers(
        fit_formula(f"y ~ {meant}", SHOPS)
    )


def test_a_log_to_any_base_is_exported():
    model, code = fit_formula("y ~ log(x, 3) + log(w, 2)", SHOPS), {}
    exec(export(model), code)
    assert code["predict"](9, 4) == approx(sum(model.coefficients[1:]) * 2 + model.coefficients[0])


@pytest.mark.parametrize("terms", ["lag(x)", "I(x > 3)", "x | a", "C(w + g)"])
def test_what_is_no_arithmetic_is_not_exported(terms):
    with pytest.raises(DataError, match="cannot export"):
        export(fit_formula(f"y ~ {terms}", SHOPS))


def test_a_formula_of_very_many_dots_is_refused():
    with pytest.raises(FormulaError):
        fit_formula(
            "y ~ " + "+".join("." * 40_000), {f"x{k}": [1, 2] for k in range(200)} | {"y": [1, 2]}
        )


DAYS = {"day": [f"2024-03-{k + 1:02}" for k in range(16)], **SHOPS}


@pytest.mark.parametrize(
    "where",
    [
        "day >= 2024-03-05",
        "day < 2025",
        'day < "05/03/2024"',
        'day > "2023"',
        "day in [2024]",
        'w < "2024-03-05"',
    ],
)
def test_a_date_is_compared_only_with_a_date(where):
    with pytest.raises(FormulaError, match="a date"):
        fit_formula("y ~ x", DAYS, where=where)


def test_a_day_beyond_the_calendar_is_refused():
    with pytest.raises(DataError, match="years 1 to 9999"):
        fit_formula("y ~ year(day * 1000)", DAYS)


@pytest.mark.parametrize("term", ["(1 | a)", "(x | a)", "(1 + x || a)", "(0 + x | g)"])
def test_a_random_effect_is_not_taken_for_a_condition(term):
    with pytest.raises(FormulaError, match="no random effects"):
        fit_formula(f"y ~ x + {term}", SHOPS)


def test_not_may_precede_a_sign():
    assert fit_formula("y ~ x", SHOPS, where="not -w > -2").n_observations == sum(
        w >= 2 for w in SHOPS["w"]
    )


def test_a_selected_model_keeps_awkward_text():
    data = {"a`b": SHOPS["x"], "size": ['5"', "`m`", "6", "7"] * 4}
    data["y"] = [
        x + 9 * (k % 4 == 0) + 7 * (k % 4 == 1) + k % 3 / 99 for k, x in enumerate(SHOPS["x"])
    ]
    model = fit_formula("""y ~ Q("a`b") + I(size == '5"') + I(size == "`m`")""", data)
    assert model.names[2] == """I(size == '5"')"""
    assert numbers(select(model).model) == numbers(model)
    chosen = select(fit_formula("I(w > 2) ~ w", SHOPS)).model
    assert numbers(chosen) == numbers(fit(SHOPS["w"], [w > 2 for w in SHOPS["w"]]))


def test_tables_of_models_remark_on_a_lag():
    assert "one series" in str(model_table([fit_formula("y ~ lag(x)", SHOPS)]))
    assert "one series" in str(fit_groups("y ~ lag(x)", SHOPS, "b"))
