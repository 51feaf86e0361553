"""A formula and data to a model, and a saved model back."""

from __future__ import annotations

from collections.abc import Callable

from ..engine.block import FIRST_PREDICTOR
from ..engine.sums import Sums
from ..formula.design import FormulaDesign
from ..formula.encoding import Plan, compacted
from ..hints import Any
from ..model.design import Design, Intake
from ..model.fitting import checked_model, require_rows
from ..model.inputs import require_one_index
from ..model.model import Model
from ..model.options import Options
from ..tables.python_data import as_table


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
    from ..model.serial import unseal
    from ..model.storage import model_from_dict
    from ..tables.reader import open_lines, source_name

    with open_lines(path, "utf-8") as lines:
        saved = unseal("model", "".join(lines), source_name(path))
    described = saved["design"]
    if "formula" in described:
        return model_from_dict(saved, FormulaDesign.from_dict(described))
    return model_from_dict(saved, Design(described["predictors"], described["intercept"]))
