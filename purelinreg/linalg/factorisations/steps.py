"""The working of an algorithm: a recorder that its kernel tells of each step."""

from collections import namedtuple
from collections.abc import Iterator

from ...errors import DataError
from ...hints import Number
from ...render.matrices import captioned, entry_text
from ..array import rows_of
from ..floats.ranges import OUT_OF_RANGE, in_range, working_copy
from ..matrix import Matrix

Step = namedtuple("Step", ("description", "matrix"))


class Steps:
    """Iterates over each operation's `description` and the `matrix` after it."""

    def __init__(self, start: Matrix, noun: str = "row") -> None:
        self.start, self._noun = start, noun  # the operations act on each "row" or "column"
        self.lines = working_copy(rows_of(start if noun == "row" else start.T))
        self._steps: list[Step] = []

    def record(self, kind: str, i: int, j: Number = None, multiple: Number = 1) -> None:
        """Note what has just been done to line i of `lines`."""
        if not multiple:  # the result was found at a safer scale, and here a float underflowed
            raise DataError(OUT_OF_RANGE)
        target = f"{self._noun} {i + 1}"
        if kind == "divide":
            words = f"Divide {target} by {entry_text(j)}"
        elif kind == "discard":
            place = target if j is None else f"{target}, column {j + 1}"
            words = f"Set {place} to 0: only rounding error is left"
        elif kind == "swap":
            words = f"Swap {target} and {self._noun} {j + 1}"
        else:
            times = "" if abs(multiple) == 1 else entry_text(abs(multiple)) + " times "
            pattern = "Add {} to {}" if multiple < 0 else "Subtract {} from {}"
            words = pattern.format(f"{times}{self._noun} {j + 1}", target)
        matrix = Matrix(in_range(self.lines))
        self._steps.append(Step(words, matrix if self._noun == "row" else matrix.T))

    def __iter__(self) -> Iterator[Step]:
        return iter(self._steps)

    def __len__(self) -> int:
        return len(self._steps)

    def __repr__(self) -> str:
        return captioned([("Start", self.start), *self])

    def markdown(self) -> str:
        return captioned([("Start", self.start), *self], "markdown")

    def latex(self) -> str:
        return captioned([("Start", self.start), *self], "latex")

    _repr_markdown_ = markdown
