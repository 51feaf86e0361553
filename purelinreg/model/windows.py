"""A fit for each window of rows: add the row that enters, and take out the one that leaves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..engine.block import FIRST_PREDICTOR, is_row
from ..engine.sums import Sums
from ..errors import DataError, ShapeError
from ..hints import Any
from .accumulator import MissingValueError, as_list, exact_row
from .arrivals import aligned
from .design import Design, Intake
from .inputs import Rows, frame_names
from .model import Model
from .options import Options, predictor_names, whole_number

Entry = Any
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..engine.block import Block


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
    size = whole_number(window, "window", 1)
    rows, names = aligned(x, y, weights), frame_names(x) if names is None else names
    return _models(rows, size, expanding, intercept, names, options)


def _models(
    rows: Iterable[tuple[Any, Any, Any]],
    size: int,
    expanding: bool,
    intercept: bool,
    names: Iterable[str] | None,
    options: Options,
) -> Iterator[Model]:
    for label, (x, y, weight) in enumerate(rows, 1):
        if label == 1:
            width = len(x) if is_row(x) else 1
            design = Design(predictor_names(names, width, intercept), intercept)
            window = Window(FIRST_PREDICTOR + width, size, expanding)
        entry: Entry
        try:
            x = as_list(x, design.variables)
            entry = exact_row(window.sums, design.variables, x, y, weight)
            entry = entry if entry[1].integers[0] else "the weight is zero"
        except MissingValueError as reason:
            entry = str(reason)
        except (DataError, ShapeError) as error:
            raise type(error)(f"row {label}: {error}")
        if window.push(entry, (x, y, weight)):
            intake = Intake()
            for position, why in window.gaps:
                intake.leave_out(why, [position])
            kept = _WindowRows(window, design.variables, options.weighted)
            yield Model(window.sums.copy(), design, options, intake, kept)


class Window:
    """The sums of the last `size` rows, or of all of them if it is expanding."""

    def __init__(self, slots: int, size: int, expanding: bool) -> None:
        self.sums, self.seen = Sums(slots), 0
        self.size, self._expanding = size, expanding
        self.gaps: list[tuple[int, str]] = []  # the unusable rows in it, and why
        # Models share this list and remember their own part of it, so it is only appended to.
        self.history: list[tuple[Entry, Any]] = []

    def push(self, entry: Entry, given: Any = None) -> bool:
        """Returns whether the window is full."""
        self.seen += 1
        self.history.append((entry, given))
        if isinstance(entry, str):
            self.gaps.append((self.seen, entry))
        else:
            self.sums.add_row(entry[0], entry[1], 1)
        if self.seen > self.size and self._expanding:
            self.size += 1
        elif self.seen > self.size:
            leaving = self.history[-self.size - 1][0]
            if isinstance(leaving, str):
                self.gaps.pop(0)
            else:
                self.sums.add_row(leaving[0], leaving[1], -1)
            if len(self.history) > 2 * self.size:
                self.history = self.history[-self.size :]
        return self.seen >= self.size


class _WindowRows:
    """A window's rows, which become blocks only if its model is asked for residuals."""

    def __init__(self, window: Window, names: list[str], weighted: bool) -> None:
        self._history, self._stop, self._size = window.history, len(window.history), window.size
        self._first, self._names, self._weighted = window.seen - window.size + 1, names, weighted

    def __iter__(self) -> Iterator[Block]:
        rows = self._history[self._stop - self._size : self._stop]
        x, y, weights = zip(*[given for _, given in rows])
        used = weights if self._weighted else None
        return iter(Rows(x, self._names, y, used, None, self._first))
