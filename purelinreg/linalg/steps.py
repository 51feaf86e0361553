"""The working of an algorithm: its recorded operations, replayed on the matrix it was given."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Iterator, Sequence

from ..render.matrices import captioned, entry_text
from . import operations
from .entries import in_range, out_of_range, working_copy
from .matrix import Matrix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entries import Number
    from .operations import Operation

Step = namedtuple("Step", ("description", "matrix"))


class Steps:
    """Iterates over each operation's `description` and the `matrix` after it.

    >>> from purelinreg.linalg.elimination import lu
    >>> print(lu("2 1; 1 3").steps())
    Start
    [2  1]
    [1  3]
    <BLANKLINE>
    Subtract 1/2 times row 1 from row 2
    [2    1]
    [0  5/2]
    """

    def __init__(self, start: Matrix, record: Sequence[Operation], line: str = "row") -> None:
        self.start = start
        self._record = record
        self._line = line  # "row" or "column": what the operations act on

    def __iter__(self) -> Iterator[Step]:
        on_rows = self._line == "row"
        lines = working_copy([tuple(line) for line in (self.start if on_rows else self.start.T)])
        for operation in self._record:
            try:
                amount = operation[0](lines, *operation[1:])
            except ZeroDivisionError:
                amount = 0
            if amount == 0:  # the algorithm worked at a safer scale, and here a float underflowed
                raise out_of_range()
            matrix = Matrix(in_range(lines))
            yield Step(_describe(operation, amount, self._line), matrix if on_rows else matrix.T)

    def __len__(self) -> int:
        return len(self._record)

    def __repr__(self) -> str:
        return self._written("text")

    def markdown(self) -> str:
        return self._written("markdown")

    def latex(self) -> str:
        return self._written("latex")

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def _written(self, form: str) -> str:
        return captioned([Step("Start", self.start)] + list(self), form)


def _describe(operation: Operation, amount: Number, line: str) -> str:
    function, target = operation[0], f"{line} {operation[1] + 1}"
    if function is operations.normalise:
        return f"Divide {target} by {entry_text(amount)}"
    if function is operations.discard:
        return f"Set {target} to 0: only rounding error is left"
    if function is operations.discard_entry:
        return f"Set {target}, column {operation[2] + 1} to 0: only rounding error is left"
    source = f"{line} {operation[2] + 1}"
    if function is operations.swap:
        return f"Swap {target} and {source}"
    if abs(amount) != 1:
        source = f"{entry_text(abs(amount))} times {source}"
    return f"Add {source} to {target}" if amount < 0 else f"Subtract {source} from {target}"
