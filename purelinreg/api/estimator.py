"""scikit-learn's estimator protocol over `fit`, without scikit-learn."""

from __future__ import annotations

import math
import sys

from ..engine.block import FIRST_PREDICTOR, RESPONSE
from ..errors import PurelinregError
from ..hints import Any
from ..model.figures import inside
from ..model.fitting import fit
from ..model.inputs.values import as_values, is_row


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
        y = _flat(y)
        weights = _weights(sample_weight, len(y))
        rows = _dense(X)
        self.model_ = fit(rows, y, self.fit_intercept, weights=weights, tolerance=self.tolerance)
        values = [0.0 if math.isnan(b) else b for b in self.model_.coefficients]
        self.intercept_ = values.pop(0) if self.fit_intercept else 0.0
        self.coef_, self.n_features_in_ = _like(X, values), len(values)
        return self

    def predict(self, X: Any) -> Any:
        if not hasattr(self, "model_"):
            raise PurelinregError("this LinearRegression is not fitted yet: call fit first")
        return _like(X, self.model_.predict(_dense(X)))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R² about the mean of this y. Rows with a missing value are left out."""
        observed = _flat(y)
        # This fit's sums are all that is needed: Σw(y − p)² = Σwy² − 2Σwyp + Σwp².
        weights = _weights(sample_weight, len(observed))
        sums = inside(fit(list(self.predict(X)), observed, weights=weights)).sums
        true, guess = RESPONSE, FIRST_PREDICTOR
        missed = sums.value(true, true) - 2 * sums.value(true, guess) + sums.value(guess, guess)
        return ((sums.centred(true, true) - missed) / sums.centred(true, true)).rounded()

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


def _dense(X: Any) -> Any:
    return X.toarray() if hasattr(X, "toarray") else X


def _flat(y: Any) -> list[Any]:
    values, _ = as_values(y.to_numpy() if hasattr(y, "to_numpy") else y, "y")
    return [value[0] if is_row(value) and len(value) == 1 else value for value in values]


def _weights(weights: Any, count: int) -> Any:
    return weights if weights is None or is_row(weights) else [weights] * count


def _like(X: Any, values: Any) -> Any:
    """Who brings arrays or frames has NumPy loaded, and expects an array back."""
    numpy = sys.modules.get("numpy")
    is_array = hasattr(X, "dtype") or hasattr(X, "dtypes")
    return numpy.array(list(values)) if numpy and is_array else values
