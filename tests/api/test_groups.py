"""Each group's model is the fit of its own rows."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SHOPS, bits, kinds, said, table

import purelinreg as p
from purelinreg import cross_validate, fit_formula, fit_groups, marginal_means, pairwise, select


@given(
    st.permutations([1] * 7 + [10] * 5 + [2] * 4),
    st.sampled_from(["y ~ x", "log(y) ~ center(x) + b", "y ~ 0 + a + offset(z)"]),
    st.sampled_from([{}, {"weights": "w", "robust": "HAC"}, {"cluster": "g"}]),
)
def test_a_groups_model_is_a_refit_of_its_rows(labels, formula, options):
    groups = fit_groups(formula, SHOPS | {"shop": labels}, "shop", **options)
    assert list(groups) == ["1", "2", "10"]
    for level in (1, 2, 10):
        own = {n: [v for v, k in zip(column, labels) if k == level] for n, column in SHOPS.items()}
        expected = fit_formula(formula, own, **options)
        assert bits(groups[level]) == bits(expected)
        assert list(groups[level].residuals) == list(expected.residuals)


def test_weights_by_row_are_dealt_out_and_the_dot_leaves_the_group_out():
    data = {name: SHOPS[name] for name in "axy"}
    found = fit_groups("y ~ .", data, "a", weights=SHOPS["w"])["q"]
    assert bits(found) == bits(fit_groups("y ~ x", SHOPS, "a", weights="w")["q"])
    assert "unnamed" not in kinds(found)


def test_what_is_left_out_or_undefined_is_said():
    groups = fit_groups("y ~ x", table("g,x,y\na,1,2\nb,1,\n,1,1\na,2,4\nc,5,5\na,3,9\n"), "g")
    assert (list(groups), "b" in groups) == (["a", "c"], False)
    assert kinds(groups) == ["left_out", "left_out", "no_rows", "undefined"]
    assert all(words in said(groups) for words in ("g is missing: line 4", "y is missing: line 3"))
    # The line through (1, 2), (2, 4) and (3, 9), with s² = 3/2.
    assert str(groups).split("\n")[5].split()[:6] == ["a", "3", "-2", "1.871", "3.5", "0.866"]
    assert "levels_differ" in kinds(fit_groups("y ~ C(w)", SHOPS, "a"))


def test_a_column_is_read_alike_in_every_group():
    groups = fit_groups("y ~ 1", table("g;y\na;1.200\na;1.400\nb;2,5\nb;3,5\n"), "g")
    assert [model.coefficients[0] for model in groups.values()] == [1300, 3]


@pytest.mark.parametrize(
    ("formula", "data", "by", "message"),
    [
        ("y ~ x", SHOPS, ["a"], "name of a column"),
        ("y ~ x", SHOPS, "shop", "no column"),
        (None, SHOPS, "a", "expected text"),
        ("y ~ log(11 - x)", SHOPS, "a", "where a is q: row 11"),
        ("y ~ 1", {"g": ["a"], "y": [None]}, "g", "no rows"),
        (
            "y ~ 1",
            table("g,m,y\na,1,2\na,2,3\na,Total,5\nb,1,4\nb,2,4\nb,Total,8\n"),
            "g",
            "totals",
        ),
    ],
)
def test_refusals(formula, data, by, message):
    with pytest.raises(p.PurelinregError, match=message):
        fit_groups(formula, data, by)


def test_the_analysts_tables_as_columns():
    data = {"g": list("aabb"), "x": [0, 1, 0, 1], "y": [1, 3, 5, 11]}
    groups = fit_groups("y ~ x", data, "g").to_columns()
    assert (groups["group"], groups["coefficient"]) == (list("aabb"), [1, 2, 5, 6])
    model = fit_formula("y ~ g", data)
    means, pairs = marginal_means(model, "g").to_columns(), pairwise(model, "g").to_columns()
    assert (means["name"], means["estimate"]) == (["a", "b"], [2, 8])
    assert (pairs["name"], pairs["estimate"], pairs["df"]) == (["a / b"], [-6], [2])
    assert cross_validate(model, 2).to_columns()["rmse"] == [math.sqrt(20)] * 2
    assert select(model).to_columns()["terms"] == ["g"]


def test_groups_list_the_rows_left_out_in_their_order():
    data = {"g": list("ab" * 5), "x": range(10), "y": [1, None, None, 4, 2, 7, None, 1, 9, 3]}
    assert "rows 2, 3 and 7" in str(fit_groups("y ~ x", data, by="g"))
