"""The choices that every way of fitting shares, checked once."""

from __future__ import annotations

from collections.abc import Iterable

from ..errors import PurelinregError, ShapeError

METHODS = ("exact", "gauss", "gram_schmidt")
ROBUST = ("HC0", "HC1", "HC2", "HC3", "HAC")
MAX_COLUMNS = 1000


class Options:
    def __init__(
        self,
        method: str = "exact",
        robust: str | None = None,
        lags: int | None = None,
        tolerance: float | None = None,
        clustered: bool = False,
        weighted: bool = False,
    ) -> None:
        robust = robust.upper() if isinstance(robust, str) else robust
        if method not in METHODS:
            raise PurelinregError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
        if robust is not None and robust not in ROBUST:
            raise PurelinregError(f"robust must be one of {', '.join(ROBUST)}, not {robust!r}")
        if robust and clustered:
            raise PurelinregError("give robust or cluster, not both: cluster errors are robust too")
        if lags is not None and robust != "HAC":
            raise PurelinregError('lags applies only to robust="HAC"')
        is_share = isinstance(tolerance, (int, float)) and 0 <= tolerance < 1
        if tolerance is not None and not is_share:
            raise PurelinregError(f"tolerance must be at least 0 and below 1, not {tolerance!r}")
        self.method, self.robust, self.tolerance = method, robust, tolerance
        self.lags = None if lags is None else whole_number(lags, "lags", 0)
        self.clustered, self.weighted = clustered, weighted


def whole_number(value: object, name: str, least: int) -> int:
    if isinstance(value, int) or hasattr(value, "__index__"):
        number: int = int(value)
        if number >= least:
            return number
    raise PurelinregError(f"{name} must be a whole number of at least {least}, not {value!r}")


def check_level(level: float) -> float:
    """Returns the probability in each tail."""
    if isinstance(level, str) or level is None or not 0 < level < 1:
        raise PurelinregError(f"level must lie between 0 and 1, such as 0.95, not {level!r}")
    return float(1 - level) / 2


def predictor_names(names: Iterable[str] | None, count: int, intercept: bool) -> list[str]:
    if count > MAX_COLUMNS:
        raise ShapeError(f"x has {count} predictors; the limit is {MAX_COLUMNS}. Is it transposed?")
    if not (count or intercept):
        raise ShapeError("a model needs a predictor or an intercept")
    if names is None:
        return [f"x{j + 1}" for j in range(count)]
    given = [names] if isinstance(names, str) else [str(name) for name in names]
    if len(given) != count:
        raise ShapeError(f"x has {count} predictors but names lists {len(given)}")
    for name in given:
        if given.count(name) > 1 or (intercept and name == "Intercept"):
            raise PurelinregError(f"two terms are named {name!r}")
    return given
