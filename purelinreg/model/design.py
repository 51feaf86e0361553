"""What the columns of a model mean, and how new data becomes rows of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ..arithmetic.column import Column
from ..checks import flag, text_of
from ..engine.block import CONSTANT, FIRST_PREDICTOR, Block
from ..engine.noise import Origins
from ..errors import DataError, PurelinregError, ShapeError, counted
from ..hints import Any, lazy
from .inputs.columns import Columns, as_columns, default_names
from .inputs.intake import Intake
from .inputs.rows import Rows
from .inputs.values import is_row, iterator

MAX_COLUMNS = 1000
Ranges = dict[str, tuple[float, float]]  # each numeric variable's smallest and largest value


class Term:
    """One or more columns that are tested together. An interaction has several `factors`."""

    def __init__(self, name: str, slots: list[int], variables: list[str], factors: set[Any]):
        self.name, self.slots, self.variables, self.factors = name, slots, variables, factors


class Design:
    """Predictors that are used as given. The design of a formula extends this. Read-only."""

    formula = ""
    response = "y"
    response_log = ""  # the kind of logarithm, if the response is one
    labels: Sequence[str] = ()  # what the fitted data called the predictors, if it did
    levels: Any = ()  # slots of which no row uses two
    elasticities: Sequence[tuple[str, str, str]] = ()  # a term, its variable and the response's
    baselines: dict[str, str] = {}  # noqa: RUF012  (of the categories)
    dummy_strips: Sequence[int] = ()  # the places of the strips that are nothing but levels
    absorbed: dict[str, int] = {}  # noqa: RUF012  (categories that are not shown, and their sizes)
    hidden: Sequence[int] = ()  # the slots of all but the largest of those
    origins = Origins()

    def __init__(self, variables: list[str], intercept: bool) -> None:
        self.variables, self.intercept = variables, intercept
        slots = list(range(FIRST_PREDICTOR, FIRST_PREDICTOR + len(variables)))
        self.names = ["Intercept", *variables] if intercept else variables
        self.slots = [CONSTANT, *slots] if intercept else slots

    @lazy
    def terms(self) -> list[Term]:
        """All but the intercept."""
        slots = enumerate(self.variables, FIRST_PREDICTOR)
        return [Term(name, [slot], [name], {name}) for slot, name in slots]

    @property
    def ones(self) -> list[int]:
        """The columns that centre the others. Absorbed categories have done so already."""
        return [] if self.absorbed else [CONSTANT]

    def refuse_absorbed(self, problem: str) -> None:
        for name in self.absorbed:
            raise DataError(f"{problem} while {name} is absorbed: write it as C({name})")

    def show(self, variable: str, value: float) -> str:
        return str(value) if isinstance(value, int) else f"{value:.15g}"

    def columns(self, data: Any, what: str) -> Columns:
        return as_columns(data, what, self.variables).chosen(self.variables, self.labels, what)

    def encode(self, new: Any, weights: Any = None) -> tuple[list[Block], Intake, Ranges]:
        """New rows to predict."""
        columns = self.columns(new, "the new data")
        intake = Intake("row", columns.row_names)
        if isinstance(weights, str):
            weights = (
                as_columns(new, "the new data", [weights]).chosen([weights], (), "it").given[0]
            )
        elif not (weights is None or is_row(weights)):
            weights = [weights] * columns.count
        blocks = list(Rows(columns, self.variables, None, weights).blocks(intake))
        return blocks, intake, self.ranges(blocks)

    def ranges(self, blocks: Iterable[Block]) -> Ranges:
        ranges: Ranges = {}
        for block in blocks:
            for name, (_, column) in zip(self.variables, block.strips):
                widen(ranges, name, column.ends())
        return ranges

    def effects(self, mean: Callable[[Block], Column]) -> dict[str, dict[str, float]]:
        """Of the absorbed categories, given the fitted mean of any row."""
        return {}

    def to_dict(self) -> dict[str, Any]:
        return {"predictors": self.variables, "intercept": self.intercept, "labels": self.labels}

    @staticmethod
    def from_dict(saved: dict[str, Any]) -> Design:
        design = design_for(len(saved["predictors"]), saved["intercept"], saved["predictors"])
        design.labels = saved.get("labels", ())
        return design


def design_for(count: int, intercept: Any, names: Any, x: Columns | None = None) -> Design:
    """The predictors take the given names, or else those that x has, or else x1, x2, ..."""
    if count > MAX_COLUMNS:
        raise ShapeError(f"x has {count} predictors; the limit is {MAX_COLUMNS}. Is it transposed?")
    if not (flag(intercept, "intercept") or count):
        raise ShapeError("a model needs a predictor or an intercept")
    names = x.names() if names is None and x else names
    if names is None:
        design = Design(default_names(count), bool(intercept))
    else:
        source = iterator([names] if isinstance(names, str) else names, "names")
        given = [text_of(name, "a name") for _, name in zip(range(MAX_COLUMNS + 1), source)]
        if len(given) != count:
            raise ShapeError(f"x has {counted(count, 'predictor')} but names lists {len(given)}")
        design = Design(given, bool(intercept))
        for name in given:
            if design.names.count(name) > 1:
                raise PurelinregError(f"two terms are named {name!r}")
    if x and x.labels:
        design.labels = [str(label) for label in x.labels]
    return design


def widen(ranges: Ranges, name: str, ends: tuple[float, float]) -> None:
    low, high = ranges.get(name, ends)
    ranges[name] = min(low, ends[0]), max(high, ends[1])
