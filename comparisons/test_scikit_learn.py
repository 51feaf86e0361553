"""The estimator, inside scikit-learn."""

import os
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sklearn
from numpy.testing import assert_allclose
from sklearn import linear_model
from sklearn.base import clone
from sklearn.compose import TransformedTargetRegressor
from sklearn.feature_selection import RFE
from sklearn.model_selection import cross_val_score, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils import estimator_checks

import purelinreg as p

WINE = Path(os.environ["PURELINREG_REFERENCE_DATA"]) / "winequality-red.csv"
wine = pd.read_csv(WINE, sep=";")
X, y = wine.drop(columns="quality"), wine["quality"]


def test_the_estimator_inside_scikit_learn():
    for intercept in (True, False):
        ours, theirs = (
            clone(p.LinearRegression(intercept)),
            linear_model.LinearRegression(fit_intercept=intercept),
        )
        for wrap in (lambda each: each, lambda each: make_pipeline(StandardScaler(), each)):
            for scoring in (None, "neg_mean_squared_error"):
                scores = [
                    cross_val_score(wrap(each), X, y, scoring=scoring) for each in (ours, theirs)
                ]
                assert_allclose(*scores, rtol=1e-8)
    weights = wine["pH"]
    assert_allclose(
        *(each.fit(X, y, weights).score(X, y, weights) for each in (ours, theirs)), rtol=1e-9
    )


def test_the_estimator_takes_sparse_input_and_gives_arrays():
    def others(estimator):
        yield (
            make_pipeline(OneHotEncoder(drop="first"), estimator)
            .fit(y.to_frame(), X["pH"])
            .predict(y.to_frame())
        )
        yield (
            TransformedTargetRegressor(estimator, func=np.log, inverse_func=np.exp)
            .fit(X, y)
            .predict(X)
        )
        yield RFE(estimator, n_features_to_select=3).fit(X, y).predict(X)

    for ours, theirs in zip(others(p.LinearRegression()), others(linear_model.LinearRegression())):
        assert_allclose(ours, theirs, rtol=1e-5)  # scikit-learn solves sparse problems iteratively


@pytest.mark.filterwarnings("ignore:.*does not inherit", "ignore:Skipping check")
def test_scikit_learns_own_checks():
    estimator_checks.check_estimator(p.LinearRegression())
    estimator_checks.check_dataframe_column_names_consistency("ours", p.LinearRegression())


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("outputs", ["quality", ["quality"], ["quality", "pH"]], ids=str)
@pytest.mark.parametrize("rows", [6, 50])
def test_the_estimators_attributes_and_shapes_are_scikit_learns(intercept, outputs, rows):
    features, target, weights = X.drop(columns="pH"), wine[outputs], X["pH"][:rows]
    ours, theirs = (
        kind(fit_intercept=intercept).fit(features[:rows], target[:rows], weights)
        for kind in (p.LinearRegression, partial(linear_model.LinearRegression, tol=1e-12))
    )
    assert list(ours.feature_names_in_) == list(theirs.feature_names_in_)
    assert_allclose(ours.coef_, theirs.coef_, rtol=1e-7, strict=True)
    assert_allclose(ours.intercept_, theirs.intercept_, rtol=1e-7, strict=intercept)
    assert_allclose(ours.predict(features), theirs.predict(features), rtol=1e-7, strict=True)
    assert_allclose(ours.score(features, target), theirs.score(features, target), rtol=1e-7)


def test_a_rare_level_scores_as_in_scikit_learn():
    dummies = pd.get_dummies(pd.Series(["rare"] + list("abc") * 10)).assign(x=X["pH"])
    kinds = p.LinearRegression, linear_model.LinearRegression
    assert_allclose(*(cross_val_score(kind(), dummies, X["alcohol"][:31]) for kind in kinds))


def test_weights_are_routed_as_in_scikit_learn():
    def scores(estimator):
        options = {"params": {"sample_weight": X["pH"][:200] ** 9}}
        return cross_validate(estimator, X[:200], y[:200], **options)["test_score"]

    kinds = p.LinearRegression, linear_model.LinearRegression
    with sklearn.config_context(enable_metadata_routing=True):
        for is_scored in (True, False):
            asking = [kind().set_fit_request(sample_weight=True) for kind in kinds]
            asking = [each.set_score_request(sample_weight=is_scored) for each in asking]
            assert_allclose(*(scores(make_pipeline(each)) for each in asking), rtol=1e-7)
        with pytest.raises(sklearn.exceptions.UnsetMetadataPassedError):
            scores(p.LinearRegression())


def test_the_estimator_keeps_a_frames_long_integers_and_answers_a_list_with_an_array():
    frame = pd.DataFrame({"t": 2**60 + np.array([0, 1, 2, 3]), "z": [0.5, 1, 0, 2]})
    assert p.LinearRegression().fit(frame, [0, 2, 4, 6]).coef_.tolist() == [2, 0]
    assert p.LinearRegression().fit(np.eye(2), [1, 3]).predict([[0, 1]]).tolist() == [3]
