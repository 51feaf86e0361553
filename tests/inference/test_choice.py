"""Cross-validation and selection from the sums give what plain refits give."""

import itertools
import math
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from support import SHOPS, bits, kinds

import purelinreg as p
from purelinreg import fit, fit_formula
from purelinreg.arithmetic import runtime
from purelinreg.testing.oracle import Exact, dot, root
from purelinreg.testing.strategies import hard_problems, noisy_problems, weights_for

MODEL = fit_formula("y ~ x + a + z", SHOPS)


@given(noisy_problems(spare_rows=(5, 9)) | hard_problems(), st.data(), st.integers(2, 5))
def test_a_folds_error_is_that_of_a_refit_without_it(problem, data, folds):
    rows, y = problem
    weights = data.draw(weights_for(y)) or [1] * len(y)
    found = p.cross_validate(fit(rows, y, weights=weights, tolerance=0), folds)
    full, squares = Exact(rows, y, weights), []
    for fold in range(folds):
        rest = Exact(
            *([v for i, v in enumerate(c) if i % folds != fold] for c in (rows, y, weights))
        )
        if rest.inverse is None:
            assert (math.isnan(found.fold_rmse[fold]), found.to_dict()["rmse"]) == (True, None)
            return
        own = list(zip(full.w, full.X, full.y))[fold::folds]
        squares.append(sum(w * (value - dot(row, rest.b)) ** 2 for w, row, value in own))
        assert found.fold_rmse[fold] == float(root(squares[-1] / len(own)))
    assert found.rmse == float(root(sum(squares) / len(y)))


def test_folds_by_label_and_across_blocks(monkeypatch):
    expected = p.cross_validate(MODEL, 4).fold_rmse
    monkeypatch.setattr(runtime, "BLOCK_ROWS", 3)
    gapped = {name: [None, *values] for name, values in SHOPS.items()}
    model = fit_formula("y ~ x + a + z + I(x + z)", gapped)
    for folds in (4, list("klmn" * 4), [None, *"klmn" * 4]):
        assert p.cross_validate(model, folds).fold_rmse == expected
    weighted = fit_formula("y ~ x * b + offset(z)", SHOPS, "w")
    assert p.cross_validate(weighted, 16).rmse == approx(p.influence(weighted).leave_one_out_error)
    assert kinds(p.cross_validate(MODEL, SHOPS["a"]))[-1] == "not_estimable"


def sample(seed):
    source = random.Random(seed)
    data = {name: [source.uniform(1, 3) for _ in range(48)] for name in ("x", "unit price", "w")}
    data |= {"a": source.sample("pqr" * 16, 48), "b": source.sample("uv" * 24, 48)}
    effects = [source.choice([0, 0.6, 2]) for _ in range(4)]
    columns = zip(data["x"], data["unit price"], data["a"], data["b"])
    parts = [[x, price, a == "q", x * (b == "u")] for x, price, a, b in columns]
    return data | {"y": [dot(effects, row) + source.gauss(0, 1) for row in parts]}


FULL = [
    ("1", ["x", "`unit price`", "a", "b", "x:b"]),
    ("0", ["a", "b", "poly(x, 2)"]),
    ("1 + offset(w)", ["center(x)", 'C(a, base="q")', "b", 'C(a, base="q"):b']),
    ("1", ["log(w)", "x:a", "x:b"]),
]
OPTIONS = [{}, {"weights": "w", "robust": "HC2"}, {"cluster": [*range(12)] * 4, "method": "gauss"}]


@settings(max_examples=24)
@given(
    st.integers(0, 999),
    st.sampled_from(FULL),
    st.sampled_from(OPTIONS),
    st.sampled_from(["aic", "bic", "cv"]),
)
def test_selection_is_a_search_among_plain_refits(seed, full, options, by):
    data, (start, terms) = sample(seed), full

    def refit(chosen, **options):
        return fit_formula("y ~ " + " + ".join([start, *chosen]), data, **options)

    scores = {}
    for size in range(start == "0", len(terms) + 1):
        for chosen in itertools.combinations(terms, size):
            if all(part in chosen for term in chosen for part in term.split(":") if part in terms):
                model = refit(chosen, weights=options.get("weights"))
                score = p.cross_validate(model, 3).rmse if by == "cv" else getattr(model, by)
                scores[chosen] = math.inf if math.isnan(score) else score
    path = [tuple(terms)]
    while (best := min((c for c in scores if len({*c} ^ {*path[-1]}) < 2), key=scores.get)) != path[
        -1
    ]:
        path.append(best)

    whole = refit(terms, **options)
    stepwise, every = (p.select(whole, by, search, folds=3) for search in ("stepwise", "all"))
    assert [step["score"] for step in stepwise.path] == [scores[chosen] for chosen in path]
    assert every.score == min(scores.values())
    for found, chosen in ((stepwise, path[-1]), (every, min(scores, key=scores.get))):
        expected = refit(chosen, **options)
        assert (
            bits(found.model)
            == bits(expected)
            == bits(fit_formula(found.model.to_dict()["formula"], data, **options))
        )
        assert list(found.model.residuals) == list(expected.residuals)
        assert found.model.prediction_intervals(data, weights=1) == expected.prediction_intervals(
            data, weights=1
        )
        assert "selected" in kinds(found.model)


def test_the_chosen_model_saves_and_comes_from_loaded_sums_too(tmp_path):
    path, expected = tmp_path / "m.json", fit_formula("y ~ x + a", SHOPS)
    MODEL.save(path)
    p.select(p.load(path)).model.save(path)
    assert (bits(p.load(path)), "selected" in kinds(p.load(path))) == (bits(expected), True)
    assert list(p.load(path).predict(SHOPS)) == list(expected.fitted_values)
    with pytest.raises(p.DataError, match="need the rows"):
        p.cross_validate(p.load(path))
    fit_formula("y ~ x + a + z", SHOPS, robust="HC1").save(path)
    assert p.select(p.load(path)).terms == ["x", "a"]
    with pytest.raises(p.DataError, match="only sums"):
        _ = p.select(p.load(path)).model


def test_plain_columns_aliases_gaps_and_perfect_fits():
    x, z, y = SHOPS["x"], [None, *SHOPS["z"][1:]], SHOPS["y"]
    found = p.select(fit({"z": z, "x": x, "twice": [2 * v for v in x]}, y), "bic")
    assert [step["terms"] for step in found.path[1:]] == [["z", "x"], ["x"]]
    assert bits(found.model) == bits(fit({"x": x[1:]}, y[1:]))
    assert found.model.predict({"x": [99]}).notes[0].kind == "extrapolation"
    for search in ("stepwise", "all"):
        perfect = p.select(
            fit({"w": SHOPS["w"], "x": x}, [Fraction(v, 3) for v in x]), search=search
        )
        assert (perfect.terms, perfect.to_dict()["score"], kinds(perfect)[-1]) == (
            ["x"],
            None,
            "undefined",
        )
    assert p.select(fit_formula("y ~ 1", SHOPS)).model.names == ["Intercept"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: p.cross_validate("y ~ x"), "fitted Model"),
        (lambda: p.cross_validate(MODEL, 1), "at least 2"),
        (lambda: p.cross_validate(MODEL, "a"), "whole number"),
        (lambda: p.cross_validate(MODEL, 17), "at most"),
        (lambda: p.cross_validate(MODEL, [1, 2]), "16 rows"),
        (lambda: p.cross_validate(MODEL, [1] * 16), "two folds"),
        (lambda: p.cross_validate(MODEL, [[1], [2]] * 8), "one number or text"),
        (lambda: p.cross_validate(MODEL, [1, None] * 8), "one number or text"),
        (lambda: p.select(MODEL, by="r2"), "one of aic"),
        (lambda: p.select(MODEL, search=None), "one of stepwise"),
        (lambda: p.select(fit([[1] * 16] * 2, [1, 2]), search="all"), "limited to 15"),
        (lambda: p.select(fit([1, 2], [1, 3])), "more rows"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(p.PurelinregError, match=message):
        call()
