"""A regression that takes its rows one at a time, in constant memory."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ..arithmetic import runtime
from ..checks import whole_number
from ..engine.block import CONSTANT, FIRST_PREDICTOR, Block
from ..engine.census import Census
from ..engine.sums import Sums
from ..errors import DataError, ShapeError, counted
from ..hints import Any
from .design import Design, design_for
from .fitted import Fitted
from .fitting import checked_model
from .inputs.columns import Columns, as_columns
from .inputs.intake import Intake
from .inputs.rows import Rows, batches
from .inputs.values import is_row, snapshot
from .inputs.weights import ZERO_WEIGHT
from .model import Model
from .options import Options

# Then the rows that wait to be added as one block, notes on the reading, and the columns' labels.
State = tuple[Sums, Census, list[Any], list[str], list[str]]
Part = tuple[int, Any, Any, Any]  # the first row's label, x, y and weights


class Accumulator:
    """Exact running sums. Rows can be added, removed and merged in any order, without drift.

    Every change is whole or absent: a bad row, or any other error, changes nothing.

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
        design = design_for(whole_number(n_predictors, "n_predictors", 0), intercept, names)
        self.names, self.intercept, self._terms = (
            design.variables[:],
            design.intercept,
            design.names,
        )
        # Sums are never changed in place, so one assignment to this makes each change.
        self._state: State = Sums(FIRST_PREDICTOR + len(self.names)), Census(), [], [], []

    @property
    def n_observations(self) -> int:
        return self._state[0].count + len(self._state[2])

    def add(self, x: Any, y: Any, weight: Any = 1) -> None:
        """x is a row of predictors, or a number if there is only one."""
        row = (y, weight, *x) if type(x) is list or type(x) is tuple else (y, weight, x)
        if len(row) == 2 + len(self.names) and _is_ordinary(row):
            if len(self._state[2]) * min(len(row), 12) >= 3 * runtime.BLOCK_ROWS:
                self._state = self._with(())
            self._state[2].append(row)
        else:
            self._state = self._with([_one_row(x, y, weight)])

    def extend(
        self, xs: Iterable[Any], ys: Iterable[Any], weights: Iterable[Any] | None = None
    ) -> None:
        """Add all the rows or, if one is bad, none."""
        self._state = self._with(batches(xs, ys, weights, runtime.BLOCK_ROWS))

    def remove(self, x: Any, y: Any, weight: Any = 1) -> None:
        """Take out a row that was added, given exactly as it was then."""
        from ..engine.removal import is_possible, shorten

        sums, census, _, notes, labels = self._with(())
        for block in self._blocks(_one_row(x, y, weight), notes, labels):
            sums -= Sums.of([block])
            census.add(block, -1)
        if not is_possible(sums) or any(sum(c.values()) < 0 for c in census.rounded.values()):
            raise DataError("this row was never added: no data could have the sums that it leaves")
        shorten(sums)
        self._state = sums, census, [], notes, labels

    def fit(self, tolerance: float | None = None) -> Model:
        """The model of the rows so far. It has no residuals, since no row is kept."""
        sums, census, _, notes, labels = self._state = self._with(())
        # Weights that add up to n, with logs that add up to 0, are all 1.
        is_weighted = bool(sums.log_weights or sums.value(CONSTANT, CONSTANT) - sums.count)
        options = Options(tolerance=tolerance, weighted=is_weighted)
        design, intake = Design(self.names[:], self.intercept), Intake()
        design.labels, intake.notes = labels, notes[:]
        return checked_model(Fitted(sums, design, options, intake, None, census))

    def __add__(self, other: Accumulator) -> Accumulator:
        if not isinstance(other, Accumulator):
            return NotImplemented
        if self._terms != other._terms:
            models = " and ".join(" + ".join(each._terms) for each in (self, other))
            raise ShapeError(f"cannot merge accumulators of different models: {models}")
        merged, theirs = self.__copy__(), other._with(())
        sums, census, _, notes, labels = merged._state
        sums.merge(theirs[0])
        census.merge(theirs[1])
        notes += [text for text in theirs[3] if text not in notes]
        labels[:] = labels or theirs[4]
        return merged

    def __copy__(self) -> Accumulator:
        twin = Accumulator(len(self.names), self.intercept, self.names)
        twin._state = self._with(())
        return twin

    def __radd__(self, zero: int) -> Accumulator:
        """Lets `sum` merge a list of accumulators."""
        return self.__copy__() if zero == 0 else NotImplemented

    def to_json(self) -> str:
        from .saving.sums import accumulator_to_json

        sums, census, _, _, labels = self._with(())
        return accumulator_to_json(self.names, self.intercept, sums, census, labels)

    @staticmethod
    def from_json(text: str) -> Accumulator:
        from .saving.sums import accumulator_from_json

        names, intercept, sums, census, labels = accumulator_from_json(text)
        accumulator = Accumulator(len(names), intercept, names)
        accumulator._state = sums, census, [], [], labels
        return accumulator

    def __repr__(self) -> str:
        return f"<Accumulator of {counted(self.n_observations, 'row')}: {repr(self._terms)[1:-1]}>"

    def _with(self, parts: Iterable[Part]) -> State:
        """A new state, which has the waiting rows and these too."""
        sums, census, waiting, notes, labels = self._state
        sums, census, notes, labels = sums.copy(), Census().merge(census), notes[:], labels[:]
        if waiting:
            y, weights, *x = zip(*waiting)
            rows = Rows(Columns(x or [y]), self.names, y, None if set(weights) == {1} else weights)
            _add(rows, sums, census)
        for part in parts:
            _add(self._blocks(part, notes, labels), sums, census)
        return sums, census, [], notes, labels

    def _blocks(self, part: Part, notes: list[str], labels: list[str]) -> Iterable[Block]:
        """It adds to `notes`, and fills `labels`: later rows may list those in another order."""
        first_label, x, y, weights = part
        columns, intake = as_columns(x, "x", self.names).chosen(self.names, labels, "x"), Intake()
        yield from Rows(columns, self.names, y, weights, None, first_label).blocks(intake)
        for label, reason in sorted(intake.left_out.items()):
            if reason != ZERO_WEIGHT:
                raise DataError(f"row {label}: {reason}")
        notes += [text for text in intake.notes if text not in notes]
        labels[:] = labels or [str(label) for label in columns.labels or ()]


def _add(blocks: Iterable[Block], sums: Sums, census: Census) -> None:
    for block in blocks:
        sums.add(block)
        census.add(block)


def _one_row(x: Any, y: Any, weight: Any) -> Part:
    row = snapshot(x)
    return 1, [row if is_row(row) else [row]], [y], [weight]


def _is_ordinary(row: tuple[Any, ...]) -> bool:
    """Finite floats and integers, with a modest positive weight: these can't fail later."""
    for value in row:
        if type(value) is not int and (type(value) is not float or not math.isfinite(value)):
            return False
    return bool(1e-30 < row[1] < 1e30)
