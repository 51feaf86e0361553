"""The choices that every way of fitting shares, checked once."""

from __future__ import annotations

from collections.abc import Sequence

from ..checks import one_of, share, whole_number
from ..errors import PurelinregError

METHODS = ("exact", "gauss", "gram_schmidt")
ROBUST = ("HC0", "HC1", "HC2", "HC3", "HAC")


class Options:
    def __init__(
        self,
        method: str = "exact",
        robust: str | None = None,
        lags: int | None = None,
        tolerance: float | None = None,
        clustered: bool = False,
        weighted: bool = False,
        cluster_names: Sequence[str] = (),
    ) -> None:
        self.cluster_names = cluster_names
        self.method, self.robust, self.lags = one_of(method, "method", METHODS), robust, lags
        self.tolerance, self.clustered, self.weighted = tolerance, clustered, weighted
        if robust is not None:
            self.robust = one_of(
                robust.upper() if isinstance(robust, str) else robust, "robust", ROBUST
            )
            if clustered:
                raise PurelinregError("give robust or cluster, not both: clusters are robust too")
        if lags is not None:
            self.lags = whole_number(lags, "lags", 0)
            if self.robust != "HAC":
                raise PurelinregError('lags applies only to robust="HAC"')
        if tolerance is not None:
            share(tolerance, "tolerance", "at least 0 and below 1", may_be_zero=True)
            self.tolerance = float(tolerance)
