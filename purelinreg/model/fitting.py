"""From sequences of numbers to a fitted model."""

from __future__ import annotations

from collections.abc import Iterable

from ..arithmetic import runtime
from ..engine.sums import Sums
from ..errors import DataError
from ..hints import Any
from .design import Design, Intake
from .inputs import Rows, as_rows, frame_names, require_one_index
from .model import Model
from .options import Options, predictor_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..engine.block import Block


def fit(
    x: Any,
    y: Any,
    intercept: bool = True,
    names: Iterable[str] | None = None,
    weights: Any = None,
    method: str = "exact",
    robust: str | None = None,
    lags: int | None = None,
    cluster: Any = None,
    tolerance: float | None = None,
) -> Model:
    """Regress y on x, which is a sequence of numbers, a sequence of rows or a Matrix.

    `weights` are 1/variance. `method` is "exact", or "gauss" or "gram_schmidt" to see what the
    textbook algorithms give in floats. `robust` is "HC0" to "HC3", or "HAC" with `lags`; `cluster`
    labels each row's group. `tolerance` is the relative rounding noise in the data.

    >>> model = fit([1, 2, 3, 4, 5], [8, 17, 21, 35, 39])
    >>> model.coefficients
    {'Intercept': 0.0, 'x1': 8.0}
    >>> model.r_squared == 32 / 33
    True
    """
    options = Options(method, robust, lags, tolerance, cluster is not None, weights is not None)
    rows, precisions = as_rows(x)
    if not isinstance(x, list) or not isinstance(y, list):
        require_one_index(x, y, weights, cluster)
        names = frame_names(x) if names is None else names
    design = Design(predictor_names(names, len(precisions), intercept), intercept)
    intake = Intake()
    if y is None:
        raise DataError("y must be a sequence of numbers, not None")
    given = Rows(rows, design.variables, y, weights, cluster, 1, precisions)
    # Keeping the converted blocks saves time later, but on many rows it costs more than it saves.
    is_kept = len(rows) <= 40 * runtime.BLOCK_ROWS or robust or options.clustered
    sums, kept = Sums(0), []
    for block in given.blocks(intake):
        sums.add_block(block)
        if is_kept:
            kept.append(block)
    require_rows(sums, intake)
    return checked_model(sums, design, options, intake, kept if is_kept else given)


def checked_model(
    sums: Sums, design: Design, options: Options, intake: Intake, blocks: Iterable[Block]
) -> Model:
    """What can fail does so here, and not when a figure is first read."""
    model = Model(sums, design, options, intake, blocks)
    if options.method != "exact" or options.clustered or options.lags:
        _ = model.estimates, model.sandwich
    return model


def require_rows(sums: Sums, intake: Intake) -> None:
    if not sums.count:
        raise DataError(" ".join(["there are no rows to fit."] + intake.describe()))
