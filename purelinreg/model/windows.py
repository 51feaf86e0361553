"""A fit for each window of rows: add the row that enters, and take out the one that leaves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..arithmetic.column import Column
from ..arithmetic.runtime import repeat
from ..checks import flag, whole_number
from ..engine.block import FIRST_PREDICTOR, Block
from ..engine.census import Census
from ..engine.removal import move_row, shorten
from ..engine.sums import Sums
from ..hints import Any
from .design import Design, design_for
from .figures import inside
from .fitted import Fitted
from .inputs.columns import as_columns
from .inputs.intake import Intake
from .inputs.rows import Rows, batches
from .model import Model
from .options import Options

# A row's label, and then why it is unusable; or its block, its place there, and its numbers.
Entry = tuple[int, Any, int, Any]


def rolling(
    x: Iterable[Any],
    y: Iterable[Any],
    window: int,
    intercept: bool = True,
    names: Iterable[str] | None = None,
    weights: Iterable[Any] | None = None,
    expanding: bool = False,
    tolerance: float | None = None,
) -> Iterator[Model]:
    """A Model for each full window, lazily, equal to a fresh `fit` of its rows.

    With `expanding`, no row ever leaves, and `window` is the size of the first fit.

    >>> [model.coefficients["x1"] for model in rolling([1, 2, 3, 4], [1, 2, 4, 8], 2)]
    [1.0, 2.0, 4.0]
    """
    options = Options(tolerance=tolerance, weighted=weights is not None)
    size, expands = whole_number(window, "window", 1), flag(expanding, "expanding")

    def models() -> Iterator[Model]:
        for label, xs, ys, ws in batches(x, y, weights, 1):
            if label == 1:
                columns = as_columns(xs, "x")
                design = design_for(columns.width, intercept, names, columns)
                moving = Window(design, options, FIRST_PREDICTOR + columns.width, size, expands)
            else:
                columns = design.columns(xs, f"row {label}: x")
            intake = Intake()
            blocks = Rows(columns, design.variables, ys, ws, None, label).blocks(intake)
            labels = range(label, label + columns.count)
            for _, model in moving.models(labels, blocks, intake.left_out):
                if intake.notes or columns.row_names:
                    inside(model).intake.notes += intake.notes
                    inside(model).intake.names = columns.row_names
                yield model

    return models()


class Window:
    """The sums of the last `size` rows, or of all of them if it is expanding."""

    def __init__(self, design: Design, options: Options, slots: int, size: int, expands: bool):
        self._design, self._options, self._size, self._expands = design, options, size, expands
        self._sums = Sums(slots)
        self._census: Census | None = None  # kept up only once the rank rule has asked for one
        self._gaps: list[Entry] = []
        # Models share this list and remember their own part of it, so it is only appended to.
        self._history: list[Entry] = []

    def models(
        self, labels: Iterable[int], blocks: Iterable[Block], left_out: dict[int, str]
    ) -> Iterator[tuple[int, Model]]:
        """For each of these rows that ends a full window, its label and the window's model."""
        usable, entry = (entry for block in blocks for entry in self._entries(block)), None
        for label in labels:
            entry = entry or next(usable, None)
            if entry and entry[0] == label:
                self._push(entry)
                entry = None
            else:
                self._push((label, left_out[label], -1, None))
            if len(self._history) >= self._size:
                fitted = self._fitted()
                yield label, Model(fitted)
                if fitted.problem.noise.was_asked and not self._census:
                    self._census = Census.of(fitted.blocks())

    def _entries(self, block: Block) -> Iterator[Entry]:
        sums = self._sums
        columns = [block.column(slot) for slot in range(len(sums.products))]
        sums.precisions = [min(c.precision, bits) for c, bits in zip(columns, sums.precisions)]
        weights = block.weights or block.ones()
        sums.align(range(len(columns)), [column.denominator for column in columns], 1)
        numbers = zip(
            zip(*map(Column.over, columns, sums.denominators)),
            repeat(sums.denominators[:]),
            zip(weights.integers, repeat(weights.denominator)),
        )
        return zip(block.labels, repeat(block), range(len(block.labels)), numbers)

    def _push(self, entry: Entry) -> None:
        self._history.append(entry)
        self._move(entry, 1)
        if len(self._history) > self._size and self._expands:
            self._size += 1
        elif len(self._history) > self._size:
            self._move(self._history[-self._size - 1], -1)
            if len(self._history) > 2 * self._size:
                self._history = self._history[-self._size :]

    def _move(self, entry: Entry, sign: int) -> None:
        _, block, place, numbers = entry
        if not numbers:
            self._gaps = [*self._gaps, entry] if sign > 0 else self._gaps[1:]
            return
        move_row(self._sums, numbers[0], numbers[1], numbers[2], sign)
        if self._census:
            self._census.add(block.taken([place]), sign)
        if sign < 0 and place == len(block.labels) - 1:
            shorten(self._sums)

    def _fitted(self) -> Fitted:
        intake, census = Intake(), self._census and Census().merge(self._census)
        for label, reason, _, _ in self._gaps:
            intake.leave_out(reason, [label])
        rows = _WindowRows(self._history, self._size)
        return Fitted(self._sums.copy(), self._design, self._options, intake, rows, census)


class _WindowRows:
    """A window's rows, which become blocks only if its model needs them."""

    def __init__(self, history: list[Entry], size: int) -> None:
        self._history, self._start, self._stop = history, len(history) - size, len(history)

    def __iter__(self) -> Iterator[Block]:
        runs: list[tuple[Block, list[int]]] = []
        for _, block, place, numbers in self._history[self._start : self._stop]:
            if numbers and runs and runs[-1][0] is block:
                runs[-1][1].append(place)
            elif numbers:
                runs.append((block, [place]))
        return (block.taken(places) for block, places in runs)
