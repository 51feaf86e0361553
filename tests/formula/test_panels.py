"""Absorbed categories, and clusters that hold whole levels or go two ways."""

import csv
import io
import math
import random
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from support import said

import purelinreg as p
from purelinreg import DataError, PurelinregError, fit_files, fit_formula, load
from purelinreg.model.figures import inside
from purelinreg.testing.oracle import Exact, root, within_one_ulp

SLEEP = {  # Student (1908): hours of sleep gained by ten patients on each of two drugs
    "extra": "0.7 -1.6 -0.2 -1.2 -0.1 3.4 3.7 0.8 0 2 1.9 0.8 1.1 0.1 -0.1 4.4 5.5 1.6 4.6 3.4",
    "group": "1 " * 10 + "2 " * 10,
    "ID": "1 2 3 4 5 6 7 8 9 10 " * 2,
}
SLEEP = {name: values.split() for name, values in SLEEP.items()}


def panel(seed, count=40, firms=7, years=4, scale=1.0, offset=0):
    """Unbalanced, in no order, and often with a firm of one row."""
    source = random.Random(seed)
    firm = [int(source.triangular(0, firms, 0)) for _ in range(count)]
    data = {"firm": [f"f{k}" for k in firm], "year": [2000 + source.randrange(years) for _ in firm]}
    data |= {name: [scale * (offset + k + source.gauss(0, 1)) for k in firm] for name in "xzy"}
    data |= {"w": [source.choice([1, 0.1, 3, 2.5e4]) for _ in firm]}
    return data | {"town": source.choices("abcde", k=count), "size": [k * 0.1 for k in firm]}


def same(ours, theirs):
    return [*ours] == approx([*theirs], rel=1e-14, abs=0, nan_ok=True)


@given(
    st.builds(
        panel,
        st.integers(0, 10**6),
        scale=st.sampled_from([1.0, 1e-40, 1e30]),
        offset=st.sampled_from([0, 1e9]),
    ),
    st.sampled_from(["firm", "firm + year", "year + firm", "firm + year + town"]),
    st.sampled_from([None, "w"]),
    st.sampled_from(
        [{"robust": kind} for kind in (None, "HC0", "HC1", "HC2", "HC3", "HAC")]
        + [{"cluster": way} for way in ("firm", "year", "town", ["firm", "town"])]
    ),
)
def test_absorbing_equals_fitting_the_dummies(data, categories, weights, errors):
    dummies = " + ".join(f"C({name})" for name in categories.split(" + "))
    whole = fit_formula(f"y ~ {dummies} + x + z", data, weights=weights, **errors)
    model = fit_formula(f"y ~ x + z | {categories}", data, weights=weights, **errors)
    assume(not whole.aliased)
    for figure in ("coefficients", "standard_errors", "p_values"):
        assert same(getattr(model, figure), getattr(whole, figure)[-2:]), figure
    for figure in ("r_squared", "adjusted_r_squared", "df_residual", "aic", "durbin_watson"):
        assert same([getattr(model, figure)], [getattr(whole, figure)]), figure
    assert same(model.residuals, whole.residuals) and same(model.fitted_values, whole.fitted_values)
    assert same(model.predict(data), whole.fitted_values)
    constant = whole.coefficients["Intercept"]
    for place, (name, effects) in enumerate(model.effects.items()):
        expected = [
            dict(whole.coefficients.items()).get(f"{name}[{level}]", 0) for level in effects
        ]
        shifted = [effect + constant * (place == 0) for effect in expected]
        assert [*effects.values()] == approx(shifted, rel=1e-13, abs=1e-15 * abs(constant))
    if errors == {"robust": None}:
        assert same(
            *([end for ends in m.mean_intervals(data) for end in ends] for m in (model, whole))
        )


def test_the_within_figures_are_those_of_the_demeaned_rows():
    data = panel(1)

    def demeaned(name):
        pairs = [(firm, Fraction(value)) for firm, value in zip(data["firm"], data[name])]
        own = {firm: [v for f, v in pairs if f == firm] for firm in data["firm"]}
        return [value - sum(own[firm]) / len(own[firm]) for firm, value in pairs]

    exact = Exact(list(zip(demeaned("x"), demeaned("z"))), demeaned("y"), intercept=False)
    model, df = fit_formula("y ~ x + z | firm", data), 38 - len(set(data["firm"]))
    assert all(map(within_one_ulp, model.coefficients, exact.b))
    assert within_one_ulp(model.within_r_squared, 1 - exact.rss / exact.tss)
    assert within_one_ulp(model.f_statistic, (exact.tss - exact.rss) / 2 / (exact.rss / df))
    assert (model.df_model, model.df_residual) == (2, df)
    assert "Absorbed: firm (" in str(model.summary()) and "Within R-sq" in str(model.summary())
    plain = fit_formula("y ~ x", data)
    assert (plain.effects, plain.within_r_squared) == ({}, plain.r_squared)


@pytest.mark.parametrize("formula", ["extra ~ C(group) + C(ID)", "extra ~ C(group) | ID"])
def test_a_category_within_the_clusters_does_not_count_against_them(formula):
    model = fit_formula(formula, SLEEP, cluster="ID")
    # The paired t test's variance, 13.616 / 90, times (n - 1) / (n - 2).
    assert within_one_ulp(model.standard_errors["group[2]"], root(Fraction(13616 * 19, 90000 * 18)))
    assert "standard errors, by ID" in str(model.summary())


def test_levels_within_a_cluster_get_no_p_value(tmp_path):
    fit_formula("extra ~ C(group) + C(ID)", SLEEP, cluster="ID").save(tmp_path / "model.json")
    model = load(tmp_path / "model.json")
    assert [name for name, value in model.p_values.items() if not math.isnan(value)] == ["group[2]"]
    assert "each lie within one cluster" in said(model)


def test_two_way_clusters_match_the_definition():
    data = panel(2, count=30)
    firm, year = data["firm"], data["year"]
    a, b, both = (Fraction(len(s), len(s) - 1) for s in map(set, (firm, year, zip(firm, year))))

    def kernel(i, j):
        by_firm, by_year = firm[i] == firm[j], year[i] == year[j]
        return Fraction(29, 27) * (a * by_firm + b * by_year - both * by_firm * by_year)

    exact = Exact(list(zip(data["x"], data["z"])), data["y"], data["w"])
    model = fit_formula("y ~ x + z", data, weights="w", cluster=["firm", "year"])
    variances = [row[k] for k, row in enumerate(exact.sandwich(kernel))]
    assert same(model.standard_errors, [float(root(v)) if v > 0 else math.nan for v in variances])
    assert f"and {len(set(year))} groups" in str(model.summary())


def test_a_negative_two_way_variance_is_undefined():
    data = {"a": [*"ppqq"], "b": [*"uvuv"], "y": [1, -1, -1, 1]}
    model = fit_formula("y ~ 1", data, cluster=["a", "b"])
    assert math.isnan(model.standard_errors[0]) and "negative variance" in said(model)


def test_what_the_categories_explain_is_aliased():
    data = panel(3)
    model = fit_formula("y ~ size + x + I(x + size) | firm", data)
    assert model.aliased == ["size", "I(x + size)"]
    assert model.coefficients["x"] == fit_formula("y ~ x | firm", data).coefficients["x"]
    assert "size does not vary apart from the effects of firm" in said(model)
    assert fit_formula("size ~ x | firm", data).residual_sum_of_squares == 0


def test_categories_alone_can_be_absorbed():
    data = panel(4)
    model = fit_formula("y ~ 1 | firm", data)
    assert (model.names, model.within_r_squared) == ([], 0)
    assert model.r_squared == fit_formula("y ~ firm", data).r_squared
    assert "Absorbed" in str(model.summary())


def test_separate_sets_of_levels_count_once_and_are_not_bridged():
    data = panel(5)
    data["year"] = [year + 50 * (firm < "f2") for year, firm in zip(data["year"], data["firm"])]
    model = fit_formula("y ~ x | firm + year", data)
    whole = fit_formula("y ~ C(firm) + C(year) + x", data)
    assert (model.df_residual, model.standard_errors["x"]) == (
        whole.df_residual,
        whole.standard_errors["x"],
    )
    assert same(model.predict(data), whole.fitted_values)
    with pytest.raises(DataError, match="separate sets"):
        model.predict({"x": [0], "firm": ["f0"], "year": [2000]})
    with pytest.raises(DataError, match="firm has no level 'g'"):
        model.predict({"x": [0], "firm": ["g"], "year": [2000]})


def test_a_panel_streams_and_saves(tmp_path):
    data = panel(6, count=6000, firms=1500, years=30)
    with open(tmp_path / "panel.csv", "w", newline="") as file:
        csv.writer(file).writerows([[*data], *zip(*data.values())])
    formula = "y ~ x + town | firm + year"
    model = fit_formula(formula, tmp_path / "panel.csv", weights="w")
    fit_files(formula, tmp_path / "panel.csv", weights="w").save(tmp_path / "model.json")
    again, new = load(tmp_path / "model.json"), {name: data[name][:9] for name in data}
    assert again.standard_errors == model.standard_errors and again.effects == model.effects
    assert again.mean_intervals(new) == model.mean_intervals(new)
    assert model.effects["year"][2000] == 0 and len(model.effects["firm"]) > 1000


def test_two_large_categories_are_refused():
    data = panel(7, count=9000, firms=3000, years=3000)
    with pytest.raises(DataError, match="Only one category may have more"):
        fit_formula("y ~ x | firm + year", data)
    with pytest.raises(DataError, match=r"y ~ x \| firm"):
        fit_formula("y ~ x + firm", data)
    with pytest.raises(PurelinregError, match="absorbs nothing"):
        fit_formula("y ~ x | firm", data, method="gauss")


@pytest.mark.parametrize("errors", [{}, {"robust": "HC1"}, {"cluster": "firm"}])
def test_the_analyses_see_absorbed_categories_as_dummies(errors):
    data = panel(8, count=150, firms=14)
    data["kind"] = ["uv"[k % 2] for k in range(150)]
    terms, dummies = "x + z + town * kind", "C(firm) + C(year)"
    model = fit_formula(f"y ~ {terms} | firm + year", data, "w", **errors)
    whole = fit_formula(f"y ~ {dummies} + {terms}", data, "w", **errors)
    for kind in (1, 2, 3):
        ours, theirs = (p.anova(each, kind).values()[-5:] for each in (model, whole))
        assert same(*([t.statistic for t in tests] for tests in (ours, theirs)))
        assert same(*([t.sum_of_squares for t in tests] for tests in (ours, theirs)))
    others = fit_formula("x ~ z + town * kind | firm + year", data, "w")
    assert p.vif(model)["x"] == approx(1 / (1 - others.within_r_squared), rel=1e-13)
    for analysis in (p.breusch_pagan, p.breusch_godfrey, lambda m: p.pairwise(m, "town")["a", "b"]):
        assert analysis(model).p_value == approx(analysis(whole).p_value, rel=1e-12)
    ours, theirs = map(p.influence, (model, whole))
    assert same(ours.leverage, theirs.leverage) and same(ours.cooks_distance, theirs.cooks_distance)
    assert list(ours.dfbetas[:, 0]) == approx(
        list(theirs.dfbetas[:, whole.names.index("x")]), nan_ok=True
    )
    assert "firm" in str(p.report(model)) and "firm" in str(p.model_table([model]))
    for refused in (p.cross_validate, lambda m: p.marginal_means(m, "town"), p.export):
        with pytest.raises(DataError, match=r"write it as C\(firm\)"):
            refused(model)


def test_selection_and_comparison_of_panels():
    data = panel(9, count=90)
    chosen = p.select(fit_formula("y ~ x + z + town | firm + year", data), "bic")
    refit = fit_formula(f"y ~ {' + '.join(chosen.terms) or 1} | firm + year", data)
    assert "town" not in chosen.terms and chosen.score == approx(refit.bic)
    assert (chosen.model.standard_errors, chosen.model.effects) == (
        refit.standard_errors,
        refit.effects,
    )
    whole = fit_formula("y ~ x + z + firm + C(year)", data)
    model = fit_formula("y ~ x + z | firm + year", data)
    for absorbed, plain in (
        ("x", "x"),
        ("x | firm", "x + firm"),
        ("x | year + firm", "x + firm + C(year)"),
    ):
        ours = p.compare(fit_formula("y ~ " + absorbed, data), model)
        theirs = p.compare(fit_formula("y ~ " + plain, data), whole)
        assert (ours.statistic, ours.df) == (theirs.statistic, theirs.df)
    with pytest.raises(DataError, match="not nested"):
        p.compare(fit_formula("y ~ x | town", data), model)


@pytest.mark.parametrize("absorbed", ["firm", "firm + year", "year + firm"])
def test_an_absorbed_category_may_stand_in_a_term(absorbed):
    data = panel(10, count=120)
    model = fit_formula(f"y ~ x * firm | {absorbed}", data)
    whole = fit_formula(f"y ~ x * firm + {absorbed.replace('year', 'C(year)')}", data)
    assert model.names == [name for name in whole.names if name.startswith("x")]
    assert same(model.standard_errors, [whole.standard_errors[name] for name in model.names])
    assert same(model.predict(data), whole.fitted_values)


@pytest.mark.parametrize("order", ["{0} + {1}", "{1} + {0}"])
def test_effects_start_from_each_baseline_and_add_up_to_the_fit(order):
    data = panel(11)
    absorbed = order.format("C(firm, base='f2')", "C(year, base=2002)")
    model = fit_formula(f"y ~ x | {absorbed}", data)
    firm, year = model.effects["firm"], model.effects["year"]
    assert (year[2002] if order[1] == "0" else firm["f2"]) == 0
    rows = zip(data["x"], data["firm"], data["year"])
    summed = [model.coefficients["x"] * x + firm[f] + year[t] for x, f, t in rows]
    assert summed == approx(list(fit_formula("y ~ x + firm + C(year)", data).fitted_values))
    with pytest.raises(DataError, match="no level 'g'"):
        fit_formula("y ~ x | C(firm, base='g')", data)


@pytest.mark.parametrize("seed", range(12))
def test_light_levels_keep_their_residuals(seed):
    data = panel(seed, offset=1e9)
    data["w"] = [1e30 if firm < "f2" else 1e-30 for firm in data["firm"]]
    data["w"][:3] = 1, 1e-30, 1e30
    levels = [(name, v) for name in ("firm", "year") for v in sorted(set(data[name]))[1:]]
    rows = [[x, *(int(data[n][i] == v) for n, v in levels)] for i, x in enumerate(data["x"])]
    exact, model = Exact(rows, data["y"], data["w"]), fit_formula("y ~ x | firm + year", data, "w")
    expected = [
        y - exact.b[0] - sum(b * Fraction(v) for b, v in zip(exact.b[1:], row))
        for row, y in zip(rows, map(Fraction, data["y"]))
    ]
    assert list(model.residuals) == approx(list(map(float, expected)), abs=1e-11)


def test_a_model_with_no_coefficient_is_still_described():
    data = panel(4)
    model = fit_formula("y ~ 0 | firm", data)
    assert model.to_dict()["covariance"] == {}
    with pytest.raises(DataError, match="no coefficient to plot"):
        p.plot_estimates(model)
    with pytest.raises(DataError, match="needs a line"):
        p.inverse_predict(fit_formula("y ~ x | I(x > 2)", data), 1)


def test_rounding_is_nothing_to_explain_within():
    data = panel(4)
    data["y"] = [size + year / 7 for size, year in zip(data["size"], data["year"])]
    model = fit_formula("y ~ x | firm + year", data)
    assert math.isnan(model.within_r_squared) and "within R-squared is undefined" in said(model)


@pytest.mark.parametrize("firms", [400, 1100])
def test_a_stream_finds_the_largest_category_when_its_first_rows_mislead(tmp_path, firms):
    days = [(k // 100, k % 100) for k in range(20_000)] + [(k, k % 7) for k in range(firms)] * 2
    lines = [f"f{firm},d{day},{k * k % 17},{k * k % 23}\n" for k, (firm, day) in enumerate(days)]
    (tmp_path / "a.csv").write_text("firm,day,x,y\n" + "".join(lines[:3000]))
    (tmp_path / "b.csv").write_text("firm,day,x,y\n" + "".join(lines[3000:]))
    text = "firm,day,x,y\n" + "".join(lines)
    model = fit_files("y ~ x | day + firm", [tmp_path / "a.csv", tmp_path / "b.csv"])
    whole = fit_formula("y ~ x | day + firm", io.StringIO(text))
    assert inside(model).design.encoder.largest == "firm"
    assert (model.standard_errors, model.effects) == (whole.standard_errors, whole.effects)
    if firms > 1000:
        with pytest.raises(DataError, match="give a file, not a pipe"):
            fit_files("y ~ x | day + firm", io.StringIO(text))


def test_levels_within_clusters_have_no_test_when_others_are_aliased():
    model = fit_formula("y ~ size + firm + x", panel(12, count=80), cluster="firm")
    tests = p.anova(model)
    assert math.isnan(tests["firm"].statistic)
    assert tests["x"].statistic == approx(model.t_statistics["x"] ** 2, rel=1e-13)


@pytest.mark.parametrize("lone", [0, 1, 2, 5])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_a_robust_test_of_many_levels_is_walds(lone, offset):
    """A level of one row has no residual, and so M is singular. With two, so is the tested part."""
    data = panel(13, count=60, firms=5, offset=offset)
    data["firm"] = [f"f{k % 6}" for k in range(60 - lone)] + [f"g{k}" for k in range(lone)]
    levels = sorted(set(data["firm"]))[1:]
    rows = [[x, *(int(f == v) for v in levels)] for x, f in zip(data["x"], data["firm"])]
    exact, model = Exact(rows, data["y"]), fit_formula("y ~ x + firm", data, robust="HC0")
    tests, covariance = p.anova(model, 1), exact.sandwich(lambda i, j: i == j)
    if lone > 2:
        assert math.isnan(tests["firm"].statistic) and math.isnan(model.f_statistic)
        return
    firm = exact.wald(covariance, range(2, exact.k))
    assert tests["firm"].statistic == approx(float(firm), rel=1e-11)
    if lone < 2:
        both = exact.wald(covariance, range(1, exact.k))
        assert model.f_statistic == approx(float(both), rel=1e-11)
        x = both * (exact.k - 1) - firm * (exact.k - 2)
        assert tests["x"].statistic == approx(float(x), rel=1e-10)


def test_two_way_f_needs_only_the_slopes_to_have_a_variance():
    models = (fit_formula("y ~ x", panel(seed), cluster=["town", "year"]) for seed in range(60))
    pairs = [(m.f_statistic, m.t_statistics["x"] ** 2) for m in models]
    assert same(*zip(*pairs))


@pytest.mark.parametrize("seed", range(20))
def test_two_clusters_cannot_test_two_terms_however_far_from_zero(seed):
    data = panel(seed, offset=1e9) | {"half": [0, 1] * 20}
    for absorbed in ("firm", "firm + year"):
        model = fit_formula(f"y ~ x + z + x:z | {absorbed}", data, cluster="half")
        assert math.isnan(model.f_statistic) and math.isnan(p.anova(model)["x"].statistic)
