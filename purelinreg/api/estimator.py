"""scikit-learn's estimator protocol over `fit`.

It does not inherit from scikit-learn, which may be absent and takes a second to import.
"""

from __future__ import annotations

import math
import sys
from fractions import Fraction
from importlib import import_module
from operator import mul

from ..checks import require
from ..engine.block import CONSTANT, FIRST_PREDICTOR, RESPONSE
from ..errors import PurelinregError, ShapeError, counted
from ..hints import Any
from ..model.figures import inside
from ..model.fitting import fit
from ..model.inputs.columns import as_columns
from ..model.inputs.values import as_values, has_method, is_row
from ..model.model import Model


class LinearRegression:
    """Works alone, and inside scikit-learn. `model_` is the whole Model of y's first column.

    >>> line = LinearRegression().fit([[1], [2], [3]], [3, 5, 7])
    >>> line.coef_, line.intercept_, line.predict([[4]])[0]
    ([2.0], 1.0, 9.0)
    """

    _estimator_type = "regressor"

    def __init__(self, fit_intercept: bool = True, tolerance: float | None = None) -> None:
        self.fit_intercept, self.tolerance = fit_intercept, tolerance

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> LinearRegression:
        """Each column of y gets a model in `models_`, and a row of `coef_`."""
        vars(self).pop("feature_names_in_", None)
        self._has_arrays = _is_array(X) or _is_array(y)
        X = self._checked(X, y=y, multi_output=True)
        outputs, self._is_flat = _outputs(y)
        weights = _weights(sample_weight, len(outputs[0]))
        self.models_ = [
            fit(X, output, self.fit_intercept, weights=weights, tolerance=self.tolerance)
            for output in outputs
        ]
        self.model_, design = self.models_[0], inside(self.models_[0]).design
        self.n_features_in_ = len(design.variables)
        if design.labels == design.variables:
            self.feature_names_in_ = self._result(design.variables[:], dtype=object)
        self._solutions = list(map(_shortest_solution, self.models_))
        intercepts, slopes = zip(*self._solutions)
        self.intercept_ = intercepts[0] if self._is_flat else self._result(list(intercepts))
        self.coef_ = self._result(slopes[0] if self._is_flat else list(slopes))
        return self

    def predict(self, X: Any) -> Any:
        found = self._predictions(X)
        return self._result(found[0] if self._is_flat else list(map(list, zip(*found))), X)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R² about the mean of this y, averaged over its columns."""
        found, outputs = self._predictions(X), _outputs(y)[0]
        if len(outputs) != len(found):
            raise ShapeError(
                f"y has {counted(len(outputs), 'column')}, but the fit had {len(found)}"
            )
        weights = _weights(sample_weight, len(outputs[0]))
        return math.fsum(_r_squared(*pair, weights) for pair in zip(found, outputs)) / len(found)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"fit_intercept": self.fit_intercept, "tolerance": self.tolerance}

    def set_params(self, **params: Any) -> LinearRegression:
        for name, value in params.items():
            if name not in self.get_params():
                raise PurelinregError(f"LinearRegression has no parameter {name!r}")
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self.get_params().items())
        return f"LinearRegression({settings})"

    # Only scikit-learn and its users call these four, so it is there to import.

    def __sklearn_tags__(self) -> Any:
        utils = import_module("sklearn.utils")
        target = utils.TargetTags(required=True, multi_output=True)
        kinds = {
            "regressor_tags": utils.RegressorTags(),
            "input_tags": utils.InputTags(sparse=True),
        }
        return utils.Tags("regressor", target, **kinds)

    def get_metadata_routing(self) -> Any:
        routing = import_module("sklearn.utils.metadata_routing")
        if hasattr(self, "_metadata_request"):  # `clone` copies the attribute of this name
            return routing.get_routing_for_object(self._metadata_request)
        request = routing.MetadataRequest(owner="LinearRegression")
        for method in (request.fit, request.score):
            method.add_request(param="sample_weight", alias=None)
        return request

    def set_fit_request(self, *, sample_weight: Any) -> LinearRegression:
        self._metadata_request: Any = self.get_metadata_routing()
        self._metadata_request.fit.add_request(param="sample_weight", alias=sample_weight)
        return self

    def set_score_request(self, *, sample_weight: Any) -> LinearRegression:
        self._metadata_request = self.get_metadata_routing()
        self._metadata_request.score.add_request(param="sample_weight", alias=sample_weight)
        return self

    def _predictions(self, X: Any) -> list[Any]:
        if not hasattr(self, "models_"):
            theirs = sys.modules.get("sklearn.exceptions")
            bases = (PurelinregError, theirs.NotFittedError) if theirs else (PurelinregError,)
            raise type("NotFittedError", bases, {})("this LinearRegression is not fitted yet")
        X = self._checked(X, reset=False)
        return [_predicted(model, X, *b) for model, b in zip(self.models_, self._solutions)]

    def _checked(self, X: Any, **options: Any) -> Any:
        """Where scikit-learn is in use, it says which arrays are acceptable."""
        X = as_values(X, "X")[0] if has_method(X, "__next__") else X
        is_theirs = _is_array(X) or (self._has_arrays and isinstance(X, (list, tuple)))
        if not (is_theirs and sys.modules.get("sklearn")):
            return _dense(X)
        validate = import_module("sklearn.utils.validation").validate_data
        checked = validate(self, X, accept_sparse="csr", **options)
        checked = checked[0] if "y" in options else checked
        # One array for a whole frame would round its long integers, and hide its 32-bit floats.
        kinds = {str(dtype).lower().rstrip("0123456789") for dtype in getattr(X, "dtypes", "?")}
        return X if kinds <= {"int", "uint", "float", "bool", "boolean"} else _dense(checked)

    def _result(self, values: Any, X: Any = None, dtype: type = float) -> Any:
        """Who brings arrays or frames has NumPy loaded, and expects an array back."""
        numpy, wants_array = sys.modules.get("numpy"), self._has_arrays or _is_array(X)
        return numpy.array(list(values), dtype) if numpy and wants_array else values


def _shortest_solution(model: Model) -> tuple[float, list[float]]:
    """The intercept and slopes. Of those that fit equally well, scikit-learn gives the shortest.

    Each aliased column gives a direction in which the coefficients can move without changing the
    fit. The shortest slopes are what is left after projecting on those directions.
    """
    solved, slots = inside(model).fit, inside(model).design.slots
    if not model.aliased:
        slopes = list(model.coefficients)
        return slopes.pop(0) if CONSTANT in slots else 0.0, slopes

    def entry(combination: Any, slot: int) -> Fraction:
        if slot not in combination.on:
            return Fraction(-(slot == combination.slot))
        ball = combination.coefficient(slot)
        return Fraction(ball.middle, ball.denominator)

    slots = [CONSTANT, *(slot for slot in slots if slot != CONSTANT)]
    start = [entry(solved.response, slot) for slot in slots]
    directions = [[entry(alias, slot) for alias in solved.aliases.values()] for slot in slots]
    moved = fit(directions[1:], start[1:], intercept=False, tolerance=0)
    return float(start[0]) - moved.predict(directions[:1])[0], list(moved.residuals)


def _predicted(model: Model, X: Any, intercept: float, slopes: list[float]) -> Any:
    """The Model would refuse a row that breaks a dependence, such as one with an unseen level."""
    if not model.aliased:
        return model.predict(X)
    blocks, intake, _ = inside(model).design.encode(X)
    found = dict.fromkeys(intake.left_out, math.nan)
    for block in blocks:
        for label, *row in zip(block.labels, *(column.floats() for _, column in block.strips)):
            found[label] = math.fsum([intercept, *map(mul, slopes, row)])
    return [found[label] for label in sorted(found)]


def _r_squared(predictions: Any, y: Any, weights: Any) -> float:
    # This fit's sums are all that is needed: Σw(y − p)² = Σwy² − 2Σwyp + Σwp².
    sums = inside(fit(list(predictions), y, weights=weights)).sums
    true, guess = RESPONSE, FIRST_PREDICTOR
    missed = sums.value(true, true) - 2 * sums.value(true, guess) + sums.value(guess, guess)
    total = sums.centred(true, true)
    if sums.count > 1 and not total:
        return float(not missed)  # as scikit-learn scores a constant y
    return ((total - missed) / total).rounded()


def _outputs(y: Any) -> tuple[list[Any], bool]:
    """The columns of y, and whether it had only one dimension."""
    y = y.__array__() if has_method(y, "__array__") else as_values(y, "y")[0]
    require(is_row(y), "y", "a sequence", y)
    if not len(y) or not is_row(y[0]) or not len(y[0]):
        return [y], True
    return as_columns(y, "y").given, False


def _weights(weights: Any, count: int) -> Any:
    if weights is None:
        return None
    is_one = hasattr(weights, "real") and not is_row(weights)
    return [weights] * count if is_one else as_values(weights, "sample_weight", count)[0]


def _is_array(values: Any) -> bool:
    return has_method(values, "__array__", "toarray")


def _dense(X: Any) -> Any:
    return X.toarray() if has_method(X, "toarray") else X
