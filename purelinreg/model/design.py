"""What the columns of a model mean, and how new data becomes rows of them."""

from __future__ import annotations

from collections.abc import Iterable

from ..engine.block import CONSTANT, FIRST_PREDICTOR
from ..hints import Any

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..engine.block import Block

Range = tuple[float, float]


class Design:
    """Predictors that are used as given. The design of a formula extends this."""

    formula = ""
    response_log = ""  # the kind of logarithm, if the response is one

    def __init__(self, predictors: list[str], intercept: bool) -> None:
        self.response = "y"
        self.intercept = intercept
        self.variables = predictors
        slots = list(range(FIRST_PREDICTOR, FIRST_PREDICTOR + len(predictors)))
        self.names = ["Intercept"] + predictors if intercept else predictors
        self.slots = [CONSTANT] + slots if intercept else slots
        self.interactions: set[str] = set()  # the terms that are
        self.levels: set[int] = set()  # slots of which no row uses two
        self.sources: dict[int, set[str]] = {}  # the values that a slot is built from
        self.products: set[int] = set()  # slots that are exact powers or products of those
        self.centres: dict[int, float] = {}  # what centring took from a slot of rounded values

    def terms(self) -> list[tuple[str, list[int]]]:
        """Each term but the intercept, with its slots."""
        return [(name, [slot]) for name, slot in zip(self.names, self.slots) if slot != CONSTANT]

    def variables_in(self, term: str) -> list[str]:
        return [term]

    def elasticities(self) -> list[tuple[str, str, str]]:
        """The term, its variable and the response's, wherever a log is regressed on a log."""
        return []

    def show(self, variable: str, value: float) -> str:
        return str(value) if isinstance(value, int) else f"{value:.15g}"

    def encode(self, new: Any, weights: Any = None) -> tuple[list[Block], Intake]:
        """New rows to predict."""
        from .arrivals import new_rows

        blocks, intake = new_rows(new, self.variables, weights)
        intake.ranges = self.ranges(blocks)
        return blocks, intake

    def ranges(self, blocks: Iterable[Block]) -> dict[str, Range]:
        """The smallest and the largest value of each numeric variable."""
        ranges: dict[str, Range] = {}
        for block in blocks:
            for name, (_, column) in zip(self.variables, block.strips):
                widen(ranges, name, column.ends())
        return ranges

    def to_dict(self) -> dict[str, Any]:
        return {"predictors": self.variables, "intercept": self.intercept}


def widen(ranges: dict[str, Range], name: str, ends: Range) -> None:
    low, high = ranges.get(name, ends)
    ranges[name] = min(low, ends[0]), max(high, ends[1])


class Intake:
    """What happened while rows were read. `noun` is what a row's label is: "row" or "line"."""

    def __init__(self, noun: str = "row") -> None:
        self.noun = noun
        self.labels: list[int] = []  # of every row to predict, usable or not
        self.notes: list[str] = []  # about how the data was read
        self.ranges: dict[str, Range] = {}  # of the rows to predict
        self.reasons: dict[str, tuple[int, list[object]]] = {}

    def leave_out(self, reason: str, labels: list[Any], count: int = 0) -> None:
        if labels:
            before, first = self.reasons.get(reason, (0, []))
            self.reasons[reason] = before + (count or len(labels)), (first + labels)[:5]

    def places(self, labels: list[Any], total: int = 0) -> str:
        from ..render.text import listing

        return f"{self.noun}{'s' if len(labels) > 1 else ''} {listing(labels, total=total)}"

    def describe(self, outcome: str = "Left out") -> list[str]:
        from ..render.text import counted

        return self.notes + [
            f"{outcome} {counted(count, 'row')} where {reason}: {self.places(first, count)}."
            for reason, (count, first) in sorted(self.reasons.items())
        ]
