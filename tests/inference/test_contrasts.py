"""Combinations, marginal means and pairs, against Fractions and closed forms."""

import math
from fractions import Fraction
from statistics import mean
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from support import SHOPS, kinds

import purelinreg as p
from purelinreg import fit, fit_formula
from purelinreg.testing.oracle import Exact, dot, root, within_one_ulp
from purelinreg.testing.strategies import (
    hard_problems,
    integers,
    lists_of,
    noisy_problems,
    weights_for,
)

MODEL = fit_formula("y ~ x + a * b", SHOPS)


@given(noisy_problems() | hard_problems(), st.data(), st.sampled_from([None, "HC0"]))
def test_a_combination_and_its_error(problem, data, robust):
    rows, y = problem
    weights = data.draw(weights_for(y))
    exact, model = (
        Exact(rows, y, weights),
        fit(rows, y, weights=weights, robust=robust, tolerance=0),
    )
    c = data.draw(lists_of(integers, exact.k))
    found = p.estimate(model, " + ".join(f"{f} * {n} / 3" for f, n in zip(c, model.names)) + " - 1")
    covariance = exact.sandwich(lambda i, j: i == j) if robust else exact.classical()
    assert within_one_ulp(found.estimate, dot(c, exact.b) / 3 - 1)
    error = float(root(exact.form(c, covariance)) / 3)
    assert found.standard_error == approx(error, rel=1e-11, abs=0)


@pytest.mark.parametrize("options", [{}, {"cluster": "g", "weights": "w"}])
def test_a_level_less_the_baseline_is_its_coefficient(options):
    model = fit_formula("y ~ x + a * b", SHOPS, **options)
    for text in ("a[q] - a[p]", "C(a)[T.q] = C(a)[T.p]", "a[q] + a[q]:b[u]"):
        found = p.estimate(model, text, level=0.9)
        assert (found.estimate, found.standard_error, found.statistic, found.p_value) == tuple(
            each["a[q]"]
            for each in (
                model.coefficients,
                model.standard_errors,
                model.t_statistics,
                model.p_values,
            )
        )
        assert found.interval == model.confidence_intervals(0.9)["a[q]"]
    assert p.estimate(model, "b").estimate == model.coefficients["b[v]"]
    assert (p.estimate(model, "a[p]").estimate, kinds(p.estimate(model, "a[p]"))[0]) == (
        0,
        "undefined",
    )


@pytest.mark.parametrize("shift", [0, 0.1, 10**15])
def test_only_what_keeps_the_datas_dependence_is_estimable(shift):
    data = SHOPS | {
        "x": [x + shift for x in SHOPS["x"]],
        "z": [z * 0.7 if shift == 0.1 else z for z in SHOPS["z"]],
    }
    data["sum"] = [x + z for x, z in zip(data["x"], data["z"])]
    model, plain = (fit_formula("y ~ w + x + z" + more, data) for more in (" + sum", ""))
    for text, same in (("x + sum", "x"), ("x - z", "x - z"), ("w", "w")):
        assert p.estimate(model, text).interval == p.estimate(plain, same).interval
    for text in ("x", "sum", "x - 0.999999 * z"):
        found = p.estimate(model, text)
        assert (math.isnan(found.estimate), kinds(found)) == (True, ["not_estimable"])


@pytest.mark.parametrize("terms", ["a * b", "0 + a:b", "a / b", 'C(a, base="r") * b'])
def test_marginal_means_weight_the_cells_equally(terms):
    cells = {}
    for a, b, y in zip(SHOPS["a"], SHOPS["b"], SHOPS["y"]):
        cells.setdefault((a, b), []).append(Fraction(y))
    square = sum((y - mean(own)) ** 2 for own in cells.values() for y in own) / 10
    model = fit_formula("y ~ " + terms, SHOPS)
    means, within = p.marginal_means(model, "a"), p.marginal_means(model, "a", by="b")
    assert list(means) == ["p", "q", "r"]
    for a, found in means.items():
        own = [cells[a, b] for b in "uv"]
        assert found.estimate == float(mean(map(mean, own)))
        assert found.standard_error == float(root(sum(square / len(c) for c in own) / 4))
    assert {k: e.estimate for k, e in within.items()} == {
        k: float(mean(c)) for k, c in cells.items()
    }
    difference = mean(cells["r", "v"]) - mean(cells["p", "v"])
    pairs = p.pairwise(model, "a", by="b")
    assert (pairs["r", "p", "v"].estimate, pairs["p", "r", "v"].estimate) == (
        float(difference),
        -float(difference),
    )
    assert pairs["r", "p", "v"].interval == tuple(-e for e in pairs["p", "r", "v"].interval[::-1])


@pytest.mark.parametrize("terms", ["a * log(x) + z + offset(z / 2)", "a + x * z + x^2"])
def test_numbers_stand_at_their_unweighted_means_or_where_they_are_put(terms):
    model = fit_formula("y ~ " + terms, SHOPS, weights="w", robust="HC3")
    x, z = (mean(map(Fraction, SHOPS[name])) for name in "xz")
    for at in ({}, {"x": 40}):
        found = p.marginal_means(model, "a", at=at)
        assert found["q"].interval == approx(
            model.mean_intervals({"a": ["q"], "x": [at.get("x", x)], "z": [z]})[0]
        )
        assert ("extrapolation" in kinds(found)) == bool(at)
    found = p.marginal_means(model, "x", at={"x": [2, 3.5], "a": "r"})
    assert found[3.5].estimate == approx(model.predict({"a": ["r"], "x": [3.5], "z": [z]})[0])


def test_an_empty_cell_spoils_only_the_means_that_need_it():
    model = fit_formula("y ~ b * C(w)", SHOPS)
    means = p.marginal_means(model, "w")
    assert [math.isnan(means[w].estimate) for w in range(1, 6)] == [False, False, True, True, True]
    assert kinds(means)[0] == "not_estimable"
    pairs = p.pairwise(model, "w", adjust="holm")
    assert [key for key, each in pairs.items() if each.p_value >= 0] == [("1", "2")]


def test_adjustments():
    plain, holm, bonferroni, tukey = (
        sorted(p.pairwise(MODEL, "a", adjust=how).values(), key=lambda e: -abs(e.statistic))
        for how in ("none", "holm", "bonferroni", "tukey")
    )
    first, second, third = (each.p_value for each in plain)
    assert [e.p_value for e in bonferroni] == [min(1, 3 * each) for each in (first, second, third)]
    middle = min(1, max(3 * first, 2 * second))
    assert [e.p_value for e in holm] == [3 * first, middle, max(middle, third)]
    assert first < tukey[0].p_value < 3 * first
    # At the level of its own p-value, an interval just reaches zero.
    for how, found in (("tukey", tukey[0]), ("bonferroni", bonferroni[0])):
        again = p.pairwise(MODEL, "a", adjust=how, level=1 - found.p_value)[found.key]
        assert min(map(abs, again.interval)) == approx(0, abs=1e-11)
    assert (
        p.pairwise(MODEL, "b")["u", "v"].p_value
        == p.pairwise(MODEL, "b", adjust="none")["u", "v"].p_value
    )


def test_the_sums_suffice_unless_they_lack_a_mean(tmp_path):
    for terms in ("x + a", "log(x) + a"):
        model = fit_formula("y ~ " + terms, SHOPS, robust="HC1")
        model.save(tmp_path / "m.json")
        loaded = p.load(tmp_path / "m.json")
        assert (
            p.pairwise(loaded, "a")["p", "q"].to_dict()
            == p.pairwise(model, "a")["p", "q"].to_dict()
        )
        if terms == "x + a":
            assert (
                p.marginal_means(loaded, "a")["p"].interval
                == p.marginal_means(model, "a")["p"].interval
            )
    with pytest.raises(p.DataError, match="mean of x"):
        p.marginal_means(loaded, "a")


def test_without_scatter_there_are_estimates_but_no_tests():
    for data in ({"g": list("abc"), "y": [1, 2, 4]}, {"g": list("abcabc"), "y": [1, 2, 4] * 2}):
        found = p.pairwise(fit_formula("y ~ g", data), "g")
        assert (found["a", "c"].estimate, found["a", "c"].to_dict()["p_value"]) == (-3, None)
        assert kinds(found)[0] == "undefined"


def test_the_plot_puts_each_point_in_the_middle_of_its_bar():
    data = SHOPS | {"a": [a.replace("p", "<p>") for a in SHOPS["a"]]}
    pairs = p.pairwise(fit_formula("y ~ x + a", data), "a")
    picture = ElementTree.fromstring(str(p.plot_estimates(pairs)))
    xs = [float(each.get("cx")) for each in picture.findall("{*}circle")]
    bars = [e.get("d") for e in picture.findall("{*}path") if "H" in e.get("d")]
    assert [(float(d[1:].split()[0]) + float(d.split("H")[1])) / 2 for d in bars] == approx(
        xs, abs=0.11
    )
    a, b, c = (each.estimate for each in pairs.values())
    assert (xs[0] - xs[1]) / (xs[2] - xs[1]) == approx((a - b) / (c - b), abs=0.01)
    assert "<p> − q" in picture.itertext()
    assert "not estimable" in str(p.plot_estimates(fit_formula("y ~ x + I(2 * x)", SHOPS)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: p.estimate(None, "x"), "fitted Model"),
        (lambda: p.estimate(MODEL, 3), "must be text"),
        (lambda: p.estimate(MODEL, "x, a[q]"), "one combination"),
        (lambda: p.estimate(MODEL, "a[s]"), "no 'a.s.'"),
        (lambda: p.estimate(MODEL, "x", level=95), "level"),
        (lambda: p.marginal_means(MODEL, ["a"]), "name of a variable"),
        (lambda: p.marginal_means(MODEL, "x"), "is numeric"),
        (lambda: p.marginal_means(MODEL, "z"), "no column"),
        (lambda: p.marginal_means(MODEL, "a", by="a"), "another variable"),
        (lambda: p.marginal_means(MODEL, "a", at=3), "mapping"),
        (lambda: p.marginal_means(MODEL, "a", at={"x": None}), "known"),
        (lambda: p.marginal_means(MODEL, "a", at={"x": []}), "one value or more"),
        (lambda: p.marginal_means(MODEL, "a", at={"b": "w"}), "no level"),
        (lambda: p.marginal_means(MODEL, "a")["s"], "no 's'"),
        (lambda: p.pairwise(MODEL, "a", adjust=None), "one of tukey"),
        (lambda: p.pairwise(MODEL, "a", at={"a": "p"}), "no pair"),
        (lambda: p.pairwise(MODEL, "x", at={"x": range(1000)}), "limited to"),
        (lambda: p.plot_estimates([1]), "a model, or"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(p.PurelinregError, match=message):
        call()
