"""scikit-learn's estimator protocol over `fit`, without scikit-learn."""

from __future__ import annotations

import math

from ..arithmetic.column import is_missing
from ..errors import PurelinregError, ShapeError
from ..regression.fitting import fit
from ..regression.inputs import as_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..linalg.vector import Vector


class LinearRegression:
    """Works alone, and in Pipeline, clone and cross_val_score. `model_` is the whole Model.

    >>> line = LinearRegression().fit([[1], [2], [3]], [3, 5, 7])
    >>> line.coef_, line.intercept_, line.predict([[4]])[0]
    ([2.0], 1.0, 9.0)
    """

    _estimator_type = "regressor"

    def __init__(self, fit_intercept: bool = True, tolerance: float | None = None) -> None:
        self.fit_intercept, self.tolerance = fit_intercept, tolerance

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> LinearRegression:
        """An aliased column's entry in `coef_` is 0, so that `X @ coef_ + intercept_` predicts."""
        self.model_ = fit(X, y, self.fit_intercept, weights=sample_weight, tolerance=self.tolerance)
        values = [0.0 if math.isnan(b) else b for b in self.model_.coefficients]
        self.intercept_ = values.pop(0) if self.fit_intercept else 0.0
        self.coef_, self.n_features_in_ = values, len(values)
        return self

    def predict(self, X: Any) -> Vector:
        if not hasattr(self, "model_"):
            raise PurelinregError("this LinearRegression is not fitted yet: call fit first")
        return self.model_.predict(X)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R² about the mean of this y. Rows with a missing value are left out."""
        predicted, observed = list(self.predict(X)), as_values(y, "y")[0]
        if len(predicted) != len(observed):
            raise ShapeError(f"X has {len(predicted)} rows but y has {len(observed)} values")
        weights = (
            [1] * len(observed) if sample_weight is None else as_values(sample_weight, "weights")[0]
        )
        rows = [
            (float(value), prediction, float(weight))
            for value, prediction, weight in zip(observed, predicted, weights)
            if not any(map(is_missing, (value, prediction, weight)))
        ]
        about_mean = fit(
            [()] * len(rows), [row[0] for row in rows], weights=[row[2] for row in rows]
        )
        total = about_mean.total_sum_of_squares
        missed = math.fsum(weight * (value - prediction) ** 2 for value, prediction, weight in rows)
        return 1 - missed / total if total else math.nan

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"fit_intercept": self.fit_intercept, "tolerance": self.tolerance}

    def set_params(self, **params: Any) -> LinearRegression:
        for name, value in params.items():
            if name not in self.get_params():
                raise PurelinregError(f"LinearRegression has no parameter {name!r}")
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        return f"LinearRegression(fit_intercept={self.fit_intercept}, tolerance={self.tolerance})"

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, so it is there to import."""
        utils = __import__("sklearn.utils").utils
        return utils.Tags(
            "regressor", utils.TargetTags(required=True), regressor_tags=utils.RegressorTags()
        )
