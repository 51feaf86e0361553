"""A formula and data to a model, and a saved model back."""

from __future__ import annotations

from ..data.design import FormulaDesign
from ..data.encoding import Plan, compacted
from ..data.python_data import as_table
from ..regression.block import FIRST_PREDICTOR
from ..regression.design import Design, Intake
from ..regression.fitting import checked_model, require_rows
from ..regression.inputs import require_one_index
from ..regression.options import Options
from ..regression.sums import Sums

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..regression.model import Model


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
) -> Model:
    """Fit a formula to a file, a mapping of columns, dict rows, or a pandas or Polars frame.

    The options are those of `fit`; `weights` and `cluster` may name a column. `progress` is called
    now and then with the number of rows done.

    >>> data = {"price": [90, 95, 100, 105, 110], "sales": [559, 522, 506, 478, 439]}
    >>> round(fit_formula("log(sales) ~ log(price)", data).coefficients["log(price)"], 4)
    -1.1356
    """
    options = Options(method, robust, lags, tolerance, cluster is not None, weights is not None)
    require_one_index(data, weights, cluster)
    table = as_table(data)
    plan = Plan.for_fitting(formula, table, weights, cluster)
    sums, intake, kept = Sums(FIRST_PREDICTOR), Intake(table.noun), []
    for block in compacted(plan.blocks(table, intake)):
        sums.add_block(block)
        kept.append(block)
        if progress:
            progress(sums.count)
    table.totals.check(table.place)
    require_rows(sums, intake)
    intake.notes += table.notes
    plan.finish(table, intake, sums.count)
    sums.grow(FIRST_PREDICTOR + len(plan.design.cells))
    return checked_model(sums, plan.design, options, intake, kept)


def load(path: Any) -> Model:
    """A model that `Model.save` wrote. It predicts exactly as the saved one did."""
    from ..data.reader import open_lines, source_name
    from ..regression.serial import unseal
    from ..regression.storage import model_from_dict

    with open_lines(path, "utf-8") as lines:
        saved = unseal("model", "".join(lines), source_name(path))
    described = saved["design"]
    if "formula" in described:
        return model_from_dict(saved, FormulaDesign.from_dict(described))
    return model_from_dict(saved, Design(described["predictors"], described["intercept"]))
