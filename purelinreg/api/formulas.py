"""A formula and data to a model."""

from __future__ import annotations

from array import array
from collections.abc import Callable

from ..checks import require
from ..engine.block import Block
from ..engine.sums import Sums
from ..errors import PurelinregError
from ..formula.learner import Learner
from ..hints import Any
from ..model.fitted import Fitted
from ..model.fitting import checked_model, require_rows
from ..model.inputs.values import require_one_index
from ..model.model import Model
from ..model.options import Options
from ..tables.complete import named
from ..tables.python_data import as_table

COMPACT_ABOVE_ROWS = 100_000


def fit_formula(
    formula: str,
    data: Any,
    weights: Any = None,
    method: str = "exact",
    robust: str | None = None,
    lags: int | None = None,
    cluster: Any = None,
    tolerance: float | None = None,
    progress: Callable[[int], None] | None = None,
    where: str | None = None,
    drop: Any = None,
) -> Model:
    """Fit a formula to a file, a mapping of columns, dict rows, or a pandas or Polars frame.

    The options are those of `fit`; `weights` may be a column or an expression, and `cluster` one
    column or two. `where` is a condition that rows must meet, and `drop` lists rows as messages
    name them. `progress` is called now and then with the number of rows done.

    >>> data = {"price": [90, 95, 100, 105, 110], "sales": [559, 522, 506, 478, 439]}
    >>> round(fit_formula("log(sales) ~ log(price)", data).coefficients["log(price)"], 4)
    -1.1356
    """
    options = Options(method, robust, lags, tolerance, cluster is not None, weights is not None)
    require(progress is None or callable(progress), "progress", "a function", progress)
    require_one_index(data, weights, cluster)
    table = as_table(data)
    learner = Learner(formula, table, weights, cluster, where, drop)
    options.cluster_names = named(learner.cluster)
    if learner.encoder.largest and method != "exact":
        raise PurelinregError(f'method="{method}" writes every column out, so it absorbs nothing')
    sums, intake, blocks = Sums(), table.intake(), []
    for block in learner.blocks(table, intake):
        sums.add(block)
        blocks.append(_compacted(block) if sums.count > COMPACT_ABOVE_ROWS else block)
        if progress:
            progress(sums.count)
    table.totals.check(table.place)
    require_rows(sums, intake)
    intake.notes += table.notes
    fitted = Fitted(sums, learner.finish(table, intake, sums), options, intake, blocks)
    fitted.ranges = learner.ranges
    return checked_model(fitted)


def _compacted(block: Block) -> Block:
    """Small integers take a fifth of the memory in arrays."""
    for column in filter(None, [block.response, block.weights, *(c for _, c in block.strips)]):
        for code in "iq":
            try:
                column.integers = array(code, column.integers)
                break
            except OverflowError:
                pass
    return block
