"""Results as dicts, as columns and in a notebook."""

from collections.abc import Mapping

import pytest

import purelinreg as p


def test_results_by_name_make_a_dict_and_iterate_as_values():
    coefficients = p.fit([0, 1], [1, 3]).coefficients
    assert isinstance(coefficients, Mapping)
    assert dict(coefficients) == {**coefficients} == {"Intercept": 1, "x1": 2}
    assert list(coefficients) == coefficients.values() == [1, 2]


def test_results_as_columns():
    model = p.fit_formula("y ~ g", {"g": list("aabbcc"), "y": [1, 3, 4, 6, 8, 8]})
    assert model.coefficients.to_columns() == {"name": model.names, "value": [2, 3, 6]}
    low, high = map(list, zip(*model.confidence_intervals()))
    intervals = model.confidence_intervals().to_columns()
    assert intervals == {"name": model.names, "low": low, "high": high}
    assert model.to_columns()["low"] == low and model.to_columns()["coefficient"] == [2, 3, 6]
    assert model.mean_intervals(["a"]).to_columns()["high"] == [pytest.approx(high[0])]
    assert p.influence(model).to_columns()["leverage"] == [0.5] * 6
    tests = p.anova(model).to_columns()
    assert [tests[key][0] for key in ("name", "statistic", "df", "df_residual")] == [
        "g",
        13.5,
        2,
        3,
    ]
    described = p.describe({"x": [1, 3], "g": ["a", "a"]}).to_columns()
    assert (described["mean"], described["top"]) == ([2, None], [None, "a"])
    matrix = p.correlation({"name": [1, 2, 3, 4], "y": [1, 3, 2, 4]}).to_columns()
    assert matrix == {"name_": ["name", "y"], "name": [1, 0.8], "y": [0.8, 1]}


def test_a_notebook_shows_a_correlation_matrix_with_its_names_and_notes():
    matrix = p.correlation({"<a>": [1, 2, 3, None], "b\x1b": [1, 3, 2, 4]})
    assert "&lt;a&gt;" in matrix._repr_html_() and "row 4" in matrix._repr_html_()
    assert matrix._repr_latex_() is None
    assert "b\\x1b" in repr(matrix) and "\x1b" not in repr(matrix)
