"""`fit`: data to blocks, blocks to sums, and sums to a model."""

from __future__ import annotations

from collections.abc import Iterable

from ..arithmetic import runtime
from ..engine.sums import Sums
from ..errors import DataError
from ..hints import Any
from .design import design_for
from .fitted import Fitted
from .inputs.columns import as_columns
from .inputs.intake import Intake
from .inputs.rows import Rows
from .inputs.values import is_row, require_one_index
from .model import Model
from .options import Options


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
    """Regress y on x, which is a sequence of numbers or of rows, or named columns.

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
    if y is None:
        raise DataError("y must be a sequence of numbers, not None")
    if not isinstance(x, list) or not isinstance(y, list):
        require_one_index(x, y, weights, cluster)
    columns = as_columns(x, "x", most=len(y) if is_row(y) else -1)
    design, intake = (
        design_for(columns.width, intercept, names, columns),
        Intake("row", columns.row_names),
    )
    rows = Rows(columns, design.variables, y, weights, cluster)
    # Keeping the converted blocks saves time later, but on many rows it costs more than it saves.
    if columns.count <= 40 * runtime.BLOCK_ROWS or robust or options.clustered:
        blocks = list(rows.blocks(intake))
        return checked_model(Fitted(Sums.of(blocks), design, options, intake, blocks))
    return checked_model(Fitted(Sums.of(rows.blocks(intake)), design, options, intake, rows))


def checked_model(fitted: Fitted) -> Model:
    """What can fail does so here, and not when a figure is first read."""
    require_rows(fitted.sums, fitted.intake)
    if fitted.options.method != "exact" or fitted.options.clustered or fitted.options.lags:
        _ = fitted.textbook, fitted.robust
    return Model(fitted)


def require_rows(sums: Sums, intake: Intake) -> None:
    if not sums.count:
        raise DataError(" ".join(["there are no rows to fit.", *intake.describe()]))
