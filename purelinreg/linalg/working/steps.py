"""The steps of an algorithm. Its kernel runs again, and tells a recorder what it does."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Callable, Iterator

from ...arithmetic.exact import digits_of
from ...errors import DataError, ShapeError
from ...hints import Any, Number
from ...render.matrices import Notation, Parts
from ..array import rows_of
from ..floats.ranges import OUT_OF_RANGE, in_range, working_copy
from ..matrix import Matrix

Step = namedtuple("Step", ("description", "matrix"))

MAX_ENTRIES = 1000  # of the matrix
MAX_DIGITS = 10_000_000  # of all the steps together


class Steps(Parts):
    """Iterates over each step's `description` and the `matrix` after it."""

    def __init__(self, start: Matrix, work: Callable[[Board], object], bar: int = 0) -> None:
        require_few_entries(start)
        self.start, self._work, self._bar = start, work, bar
        self._in_text = self._written(Notation())

    def __iter__(self) -> Iterator[Step]:
        return iter(self._in_text.steps)

    def __len__(self) -> int:
        return len(self._in_text.steps)

    def parts(self, write: Notation) -> list[tuple[str, Any]]:
        board = self._in_text if write.form == "text" else self._written(write)
        shown = [
            ("Start", self.start),
            *zip([step.description for step in board.steps], board.shown),
        ]
        return [(words, grid and write.matrix(grid, self._bar)) for words, grid in shown]

    def _written(self, write: Notation) -> Board:
        board = Board(self.start, write, self._bar)
        self._work(board)
        return board


def require_few_entries(matrix: Matrix) -> None:
    if matrix.shape[0] * matrix.shape[1] > MAX_ENTRIES:
        raise ShapeError(f"steps are shown for a matrix of at most {MAX_ENTRIES} entries")


class Board:
    """What is being worked on, and what has been written. A `bar` stands before that column."""

    def __init__(self, start: Matrix, write: Notation, bar: int) -> None:
        self.start, self.write, self.bar = start, write, bar
        self.rows = working_copy(rows_of(start))
        self.steps: list[Step] = []
        self.shown: list[Any] = []
        self.swaps = self._digits = 0

    def record(self, kind: str, i: int, j: Number, multiple: Number = 1) -> None:
        """The recorder that elimination calls."""
        if kind == "swap":
            self.swaps += 1
            self.show(f"Swap row {i + 1} and row {j + 1}")
        elif kind == "divide":
            self.show(f"Divide row {i + 1} by {self.write.inline(self.write.number(j))}")
        else:
            self.show(self.subtraction(multiple, f"row {j + 1}", f"row {i + 1}"))

    def subtraction(self, multiple: Number, source: str, target: str) -> str:
        if not multiple:  # the result was found at a safer scale, and here a float underflowed
            raise DataError(OUT_OF_RANGE)
        if abs(multiple) != 1:
            source = f"{self.write.inline(self.write.number(abs(multiple)))} times {source}"
        return f"Add {source} to {target}" if multiple < 0 else f"Subtract {source} from {target}"

    def show(self, words: str, drawn_as: Any = None) -> None:
        """A step, with the matrix under it."""
        self._digits += sum(digits_of(value) for row in self.rows for value in row)
        if self._digits > MAX_DIGITS:
            raise DataError(f"the steps are limited to {MAX_DIGITS} digits in all")
        self.say(words)
        self.shown[-1] = drawn_as or self.steps[-1].matrix

    def say(self, words: str, formula: str = "") -> None:
        """A step that leaves the matrix as it is."""
        words += formula and " " + self.write.inline(formula)
        self.steps.append(Step(words, Matrix(in_range(self.rows))))
        self.shown.append(None)
