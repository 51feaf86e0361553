"""A formula and data to a model."""

from __future__ import annotations

from array import array
from collections.abc import Callable

from ..arithmetic.column import taken
from ..checks import require
from ..engine.block import Block
from ..engine.sums import Sums
from ..errors import PurelinregError
from ..formula.learner import Learner
from ..hints import Any
from ..model.fitted import Fitted
from ..model.fitting import checked_model, require_rows
from ..model.inputs.intake import Intake
from ..model.inputs.values import require_one_index
from ..model.model import Model
from ..model.options import Options
from ..tables.complete import named
from ..tables.python_data import as_table
from ..tables.table import Table
from ..tables.totals import Totals
from .hindsight import merge_readings

COMPACT_ABOVE_ROWS = 100_000
PIECES_IN_A_SHARE = 32
Summed = tuple[Sums, list[Block]]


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
    intake = table.intake()
    is_ordered = learner.shifts or learner.encoder.learned_nodes()
    spread = table.spread if len(table.head) >= 4 * PIECES_IN_A_SHARE else None
    if spread and not is_ordered:
        sums, blocks = _summed_in_shares(learner, table, intake, progress)
    else:
        sums, blocks = _summed(learner, table, intake, progress)
    table.totals.check(table.place)
    require_rows(sums, intake)
    intake.notes += table.notes
    fitted = Fitted(sums, learner.finish(table, intake, sums), options, intake, blocks)
    fitted.ranges = learner.ranges
    fitted.spread = spread
    return checked_model(fitted)


def _summed(learner: Learner, table: Table, intake: Intake, progress: Any) -> Summed:
    sums, blocks, is_large = Sums(), [], len(table) > COMPACT_ABOVE_ROWS or table.watch
    for block in learner.blocks(table, intake):
        sums.add(block)
        blocks.append(_compacted(block) if is_large else block)
        if progress:
            progress(sums.count)
    return sums, blocks


def _summed_in_shares(learner: Learner, table: Table, intake: Intake, progress: Any) -> Summed:
    """Each share of the pieces is learned on its own, and so numbers the levels in its own way."""
    import copy

    def summed(start: int) -> Any:
        # These are only read, and have an entry for each level of the whole table.
        uncopied = {id(each.spellings): each.spellings for each in learner.readings.values()}
        own, part, left = copy.deepcopy(learner, uncopied), copy.copy(table), table.intake()
        part.head, part.watch = table.head[start : start + PIECES_IN_A_SHARE], lambda *_: None
        return *_summed(own, part, left, None), own, left.left_out, part.totals

    assert table.spread
    try:
        shares = table.spread(summed, range(0, len(table.head), PIECES_IN_A_SHARE))
    except PurelinregError:  # its advice may need the whole table
        return _summed(learner, table, intake, progress)
    sums, blocks, table.totals = Sums(), [], Totals(table.layout, table.notes)
    for own_sums, own_blocks, own, left_out, totals in shares:
        slots = learner.merge(own)
        sums.merge(own_sums, slots[: len(own_sums.products)])
        merge_readings(learner.readings, own.readings)
        table.totals.merge(totals)
        intake.merge(left_out)
        for block in own_blocks:
            block.strips = [
                (s if isinstance(s, int) else taken(slots, s), c) for s, c in block.strips
            ]
        blocks += own_blocks
    table.note_codes(learner.readings)
    return sums, blocks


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
