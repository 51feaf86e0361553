"""`LinearRegression` without scikit-learn."""

import math
import pickle

import pytest
from pytest import approx

from purelinreg import LinearRegression, ShapeError

X, Y = [[0], [1], [2], [3]], [1, 3, 5, 7]


def test_each_column_of_y_is_an_output():
    line = LinearRegression().fit(iter(X), [[y, -2 * y] for y in Y])
    assert (line.coef_, line.intercept_) == ([[2], [-4]], [1, -2])
    assert line.predict(iter([[4], [5]])) == [[9, -18], [11, -22]]
    assert [model.coefficients[1] for model in line.models_] == [2, -4]
    assert line.score([[0], [1]], [[1, -6], [3, -2]]) == (1 + (1 - 32 / 8)) / 2
    with pytest.raises(ShapeError, match="y has 1 column,"):
        line.score(X, Y)
    assert line.fit(X, [[y] for y in Y]).predict([[4]]) == [[9]]


def test_dependent_columns_get_the_shortest_slopes():
    line = LinearRegression().fit([[x, 2 * x + 1, 7] for (x,) in X], Y)
    assert (line.coef_, line.intercept_) == ([2 / 5, 4 / 5, 0], approx(1 / 5, rel=1e-15))
    assert LinearRegression(False).fit([[1, 2, 2]], [18]).coef_ == [2, 4, 4]


def test_an_unseen_level_is_predicted_as_the_mean_of_the_levels():
    line = LinearRegression().fit([[1, 0, 0], [1, 0, 0], [0, 1, 0]], [1, 3, 8])
    seen, gap, unseen = line.predict([[0, 1, 0], [None, 0, 0], [0, 0, 1]])
    assert (seen, math.isnan(gap), unseen) == (8, True, 5)


def test_feature_names_are_those_of_the_last_fit():
    line = LinearRegression().fit({"x": [0, 1, 2, 3]}, Y)
    assert (line.feature_names_in_, line.n_features_in_) == (["x"], 1)
    assert not hasattr(line.fit(X, Y), "feature_names_in_")


def test_a_constant_y_scores_one_or_zero():
    line = LinearRegression().fit(X, Y)
    assert (line.score([[1], [1]], [3, 3]), line.score([[1], [2]], [3, 3])) == (1, 0)


def test_one_weight_is_every_rows_and_the_estimator_pickles():
    line = pickle.loads(pickle.dumps(LinearRegression().fit(X, Y, sample_weight=2)))
    assert line.predict([[4]]) == [9]
    assert "\x1b" not in repr(LinearRegression(tolerance="\x1b"))
