"""The robust covariance that a model's options ask for: its name, its factor and its df."""

from ..engine.ball import Ball
from ..engine.derived.residuals import Residuals
from ..engine.derived.sandwich import Sandwich, by_row, by_window
from ..errors import DataError, counted
from .design import Design
from .options import Options


class Robust:
    """`df` is that of t, and of F's denominator."""

    def __init__(self, name: str, df: int, sandwich: Sandwich) -> None:
        self.name, self.df, self.sandwich = name, df, sandwich


def robust_errors(residuals: Residuals, options: Options, design: Design) -> Robust:
    n, df, name = residuals.fit.sums.count, residuals.fit.df, str(options.robust)
    if options.clustered:
        return _clustered(residuals, len(options.cluster_names) == 2, design)
    if name == "HAC":
        lags = default_lags(n) if options.lags is None else options.lags
        if lags >= n and options.lags:
            raise DataError(
                f"lags must be fewer than the rows, but is {lags} for {counted(n, 'row')}"
            )
        return Robust(f"HAC (lags: {lags})", df, by_window(residuals, lags))
    sandwich = by_row(residuals, {"HC2": 1, "HC3": 2}.get(name, 0))
    return Robust(name, df, sandwich.times(Ball(n, 0, df)) if name == "HC1" else sandwich)


def _clustered(residuals: Residuals, is_two_way: bool, design: Design) -> Robust:
    from ..engine.derived.clusters import Clusters

    try:
        clusters = Clusters(residuals.blocks, is_two_way)
    except TypeError:
        raise DataError("each cluster label must be one number or text") from None
    if min(clusters.counts) < 2:
        raise DataError("cluster errors need at least two clusters, but all rows are in one")
    name = f"cluster ({' and '.join(map(str, clusters.counts))} groups)"
    df = min(clusters.counts) - 1 if residuals.fit.df else 0
    return Robust(name, df, clusters.sandwich(residuals, design.dummy_strips))


def default_lags(n: int) -> int:
    """⌊4 (n/100)^(2/9)⌋, on integers: floats would miss the exact steps, as at n = 51,200."""
    lags = 0
    while (lags + 1) ** 9 * 100**2 <= 4**9 * n**2:
        lags += 1
    return lags
