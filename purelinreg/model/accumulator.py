"""A regression that takes its rows one at a time, in constant memory."""

from __future__ import annotations

from collections.abc import Iterable

from ..arithmetic import runtime
from ..checks import whole_number
from ..engine.block import CONSTANT, FIRST_PREDICTOR, Block
from ..engine.census import Census
from ..engine.sums import Sums
from ..errors import DataError, ShapeError
from ..hints import Any
from .design import design_for
from .fitted import Fitted
from .fitting import checked_model
from .inputs.intake import Intake
from .inputs.rows import Rows, batches
from .inputs.values import is_row, snapshot
from .inputs.weights import ZERO_WEIGHT
from .model import Model
from .options import Options

State = tuple[Sums, Census, list[Any]]  # and the rows that wait to be added as one block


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
        self._design = design_for(whole_number(n_predictors, "n_predictors", 0), intercept, names)
        self.names, self.intercept = self._design.variables[:], self._design.intercept
        self._notes: list[str] = []  # on how the rows were read
        # Sums are never changed in place, so one assignment to this makes each change.
        self._state: State = Sums(FIRST_PREDICTOR + len(self.names)), Census(), []

    @property
    def n_observations(self) -> int:
        return self._state[0].count + len(self._state[2])

    def add(self, x: Any, y: Any, weight: Any = 1) -> None:
        """x is a row of predictors, or a number if there is only one."""
        row = (y, weight, *x) if type(x) in (list, tuple) else (y, weight, x)
        if len(row) == 2 + len(self.names) and _is_ordinary(row):
            if len(self._state[2]) >= runtime.BLOCK_ROWS:
                self._state = self._with(())
            self._state[2].append(row)
        else:
            self._state = self._with(self._one_row(x, y, weight))

    def extend(
        self, xs: Iterable[Any], ys: Iterable[Any], weights: Iterable[Any] | None = None
    ) -> None:
        """Add all the rows or, if one is bad, none."""
        parts = batches(xs, ys, weights, runtime.BLOCK_ROWS)
        self._state = self._with(block for part in parts for block in self._blocks(*part))

    def remove(self, x: Any, y: Any, weight: Any = 1) -> None:
        """Take out a row that was added, given exactly as it was then."""
        from ..engine.removal import is_possible, shorten

        sums, census, _ = self._with(())
        for block in self._one_row(x, y, weight):
            sums -= Sums.of([block])
            census.add(block, -1)
        if not is_possible(sums) or any(sum(c.values()) < 0 for c in census.rounded.values()):
            raise DataError("this row was never added: no data could have the sums that it leaves")
        shorten(sums)
        self._state = sums, census, []

    def fit(self, tolerance: float | None = None) -> Model:
        """The model of the rows so far. It has no residuals, since no row is kept."""
        sums, census, _ = self._state = self._with(())
        # Weights that add up to n, with logs that add up to 0, are all 1.
        is_weighted = bool(sums.log_weights or sums.value(CONSTANT, CONSTANT) - sums.count)
        options = Options(tolerance=tolerance, weighted=is_weighted)
        intake = Intake()
        intake.notes += self._notes
        return checked_model(Fitted(sums, self._design, options, intake, None, census))

    def __add__(self, other: Accumulator) -> Accumulator:
        if not isinstance(other, Accumulator):
            return NotImplemented
        if self._design.names != other._design.names:
            models = " and ".join(" + ".join(each._design.names) for each in (self, other))
            raise ShapeError(f"cannot merge accumulators of different models: {models}")
        merged, (sums, census, _) = self.__copy__(), other._with(())
        merged._state[0].merge(sums)
        merged._state[1].merge(census)
        return merged

    def __copy__(self) -> Accumulator:
        twin = Accumulator(len(self.names), self.intercept, self.names)
        twin._state, twin._notes = self._with(()), self._notes[:]
        twin._design.labels = self._design.labels
        return twin

    def __radd__(self, zero: int) -> Accumulator:
        """Lets `sum` merge a list of accumulators."""
        return self.__copy__() if zero == 0 else NotImplemented

    def to_json(self) -> str:
        from .saving.sums import accumulator_to_json

        return accumulator_to_json(self.names, self.intercept, *self._with(())[:2])

    @staticmethod
    def from_json(text: str) -> Accumulator:
        from .saving.sums import accumulator_from_json

        names, intercept, sums, census = accumulator_from_json(text)
        accumulator = Accumulator(len(names), intercept, names)
        accumulator._state = sums, census, []
        return accumulator

    def __repr__(self) -> str:
        return f"<Accumulator of {self.n_observations} rows: {repr(self._design.names)[1:-1]}>"

    def _with(self, blocks: Iterable[Block]) -> State:
        """A new state, which has the waiting rows and these too."""
        sums, census, waiting = self._state
        sums, census, parts = sums.copy(), Census().merge(census), [blocks]
        if waiting:
            y, weights, *_ = zip(*waiting)
            x = [row[2:] for row in waiting]
            parts.append(self._blocks(1, x, y, None if set(weights) == {1} else weights))
        for part in parts:
            for block in part:
                sums.add(block)
                census.add(block)
        return sums, census, []

    def _one_row(self, x: Any, y: Any, weight: Any) -> Iterable[Block]:
        row = snapshot(x)
        return self._blocks(1, [row if is_row(row) else [row]], [y], [weight])

    def _blocks(self, first_label: int, x: Any, y: Any, weights: Any) -> Iterable[Block]:
        columns, intake = self._design.columns(x, "x"), Intake()
        yield from Rows(columns, self.names, y, weights, None, first_label).blocks(intake)
        for label, reason in sorted(intake.left_out.items()):
            if reason != ZERO_WEIGHT:
                raise DataError(f"row {label}: {reason}")
        self._notes += [text for text in intake.notes if text not in self._notes]
        if columns.labels and not self._design.labels:  # later rows may list these in another order
            self._design.labels = [str(label) for label in columns.labels]


def _is_ordinary(row: tuple[Any, ...]) -> bool:
    """Finite floats and integers, with a modest positive weight: these can't fail later."""
    for value in row:
        if type(value) is not int and (type(value) is not float or value - value):
            return False
    return bool(1e-30 < row[1] < 1e30)
