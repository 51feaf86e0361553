"""A regression that takes its rows one at a time, in constant memory."""

from __future__ import annotations

from collections.abc import Iterable

from ..arithmetic import runtime
from ..arithmetic.column import BadValueError, Column, exact_ratio, is_missing, precision_of
from ..engine.block import FIRST_PREDICTOR, is_row
from ..engine.sums import Sums
from ..errors import DataError, ShapeError
from ..hints import Any
from .design import Design, Intake
from .options import Options, predictor_names, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .model import Model

    Row = list[tuple[int, int, bool]]

UNIT_WEIGHT = Column([1])


class Accumulator:
    """Exact running sums. Rows can be added, removed and merged in any order, without drift.

    A bad row, one with a missing value included, raises and changes nothing.

    >>> early, late = Accumulator(1), Accumulator(1)
    >>> early.extend([1, 2, 3], [8, 17, 21])
    >>> late.add(4, 35)
    >>> late.add(5, 39)
    >>> (early + late).fit().coefficients
    {'Intercept': 0.0, 'x1': 8.0}
    """

    def __init__(
        self, n_predictors: int, intercept: bool = True, names: Iterable[str] | None = None
    ) -> None:
        count = whole_number(n_predictors, "n_predictors", 0)
        self.names, self.intercept = predictor_names(names, count, intercept), bool(intercept)
        self._sums = Sums(FIRST_PREDICTOR + count)

    @property
    def n_observations(self) -> int:
        return self._sums.count

    def add(self, x: Any, y: Any, weight: Any = 1) -> None:
        """x is a row of predictors, or a number if there is only one."""
        add_row(self._sums, self.names, x, y, weight)

    def extend(
        self, xs: Iterable[Any], ys: Iterable[Any], weights: Iterable[Any] | None = None
    ) -> None:
        """Add all the rows or, if one is bad, none."""
        from .arrivals import batches
        from .inputs import Rows

        part, intake = Sums(len(self._sums.products)), Intake()
        for label, rows, y, w in batches(xs, ys, weights, self.names):
            for block in Rows(rows, self.names, y, w, None, label).blocks(intake):
                part.add_block(block)
            for reason, (_, labels) in intake.reasons.items():
                if reason.endswith("missing"):
                    raise DataError(f"row {labels[0]}: {reason}")
        self._sums.merge(part)

    def remove(self, x: Any, y: Any, weight: Any = 1) -> None:
        """Take out a row that was added, given exactly as it was then."""
        from ..engine.possible import is_possible

        sums = self._sums.copy()
        add_row(sums, self.names, x, y, weight, -1)
        if not is_possible(sums):
            raise DataError("this row was never added: no data could have the sums that it leaves")
        self._sums = sums

    def __add__(self, other: Accumulator) -> Accumulator:
        if not isinstance(other, Accumulator):
            return NotImplemented
        if (self.names, self.intercept) != (other.names, other.intercept):
            raise ShapeError(
                f"cannot merge accumulators of different models: {self._terms()} and"
                f" {other._terms()}"
            )
        merged = Accumulator(len(self.names), self.intercept, self.names)
        merged._sums.merge(self._sums)
        merged._sums.merge(other._sums)
        return merged

    def __copy__(self) -> Accumulator:
        return self + Accumulator(len(self.names), self.intercept, self.names)

    def __radd__(self, zero: int) -> Accumulator:
        """Lets `sum` merge a list of accumulators."""
        return self.__copy__() if zero == 0 else NotImplemented

    def fit(self, tolerance: float | None = None) -> Model:
        """The model of the rows so far. It has no residuals, since no row is kept."""
        from .model import Model

        sums = self._sums.copy()
        if not sums.count:
            raise DataError("there are no rows to fit.")
        options = Options(tolerance=tolerance, weighted=sums.is_weighted())
        return Model(sums, Design(self.names, self.intercept), options, Intake())

    def to_json(self) -> str:
        from .serial import seal, sums_to_dict

        sums = sums_to_dict(self._sums)
        return seal("accumulator", {"names": self.names, "intercept": self.intercept, "sums": sums})

    @staticmethod
    def from_json(text: str) -> Accumulator:
        from .serial import sums_from_dict, unseal

        saved = unseal("accumulator", text, "this JSON")
        accumulator = Accumulator(len(saved["names"]), saved["intercept"], saved["names"])
        accumulator._sums = sums_from_dict(saved["sums"])
        return accumulator

    def __repr__(self) -> str:
        return f"<Accumulator of {self._sums.count} rows: {self._terms()}>"

    def _terms(self) -> str:
        return " + ".join(Design(self.names, self.intercept).names)


class MissingValueError(DataError):
    """A row lacks a value. The message is the reason, such as "y is missing"."""


def add_row(sums: Sums, names: list[str], x: Any, y: Any, weight: Any, sign: int = 1) -> None:
    row, scale = exact_row(sums, names, x, y, weight)
    if scale.integers[0]:
        sums.add_row(row, scale, sign)


def as_list(x: Any, names: list[str]) -> list[Any]:
    if type(x) not in (list, tuple, float, int):
        from .arrivals import in_order

        x = in_order(x, names)
    return list(x) if is_row(x) else [x]


def exact_row(sums: Sums, names: list[str], x: Any, y: Any, weight: Any) -> tuple[Row, Column]:
    """A checked row in the order of the slots, and its weight."""
    values = [y] + as_list(x, names)
    if len(values) != len(names) + 1:
        raise ShapeError(f"x needs {len(names)} values, but has {len(values) - 1}")
    row, precisions = [(1, 1, False)], sums.precisions[:]
    for slot, value in enumerate(values, 1):
        precision = runtime.FLOAT_BITS
        if type(value) is not float:
            precision = min(precision, precision_of(type(value)))
        try:
            row.append(exact_ratio(value, precision))
        except ValueError as problem:
            name = (["y"] + names)[slot - 1]
            raise (
                MissingValueError(name + " is missing")
                if is_missing(value)
                else DataError(f"{name}: {problem}")
            )
        precisions[slot] = min(precisions[slot], precision)
    scale = UNIT_WEIGHT if type(weight) is int and weight == 1 else _exact_weight(weight)
    sums.precisions = precisions
    return row, scale


def _exact_weight(weight: Any) -> Column:
    from ..arithmetic.column import to_column
    from .weights import usable_weights

    if is_missing(weight):
        raise MissingValueError("the weight is missing")
    try:
        return usable_weights(*to_column([weight]))[0]
    except BadValueError as problem:
        raise DataError(f"the weight: {problem}")
