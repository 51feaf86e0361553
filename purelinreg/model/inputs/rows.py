"""Columns of numbers as blocks of exact rows, with errors that name the place."""

from collections.abc import Iterator, Sequence

from ...arithmetic import runtime
from ...arithmetic.column import Column, taken
from ...arithmetic.conversion import BadValueError, to_column
from ...arithmetic.scalars import is_missing
from ...engine.block import FIRST_PREDICTOR, Block
from ...errors import DataError, ShapeError, counted
from ...hints import Any
from .columns import Columns
from .intake import Gaps, Intake
from .values import has_method, is_row, iterator, one_for_each_row, require_one_index, snapshot
from .weights import ZERO_WEIGHT, usable_weights


class Rows:
    """A copy of the user's values, cut into blocks. Each pass over it converts them afresh.

    The copy shares the numbers themselves, so it takes a fifth of the memory of exact columns.
    """

    def __init__(
        self,
        x: Columns,
        names: list[str],
        y: Any = None,
        weights: Any = None,
        cluster: Any = None,
        first_label: int = 1,
    ) -> None:
        self._pieces, self._precisions = x.cut(names)
        self._names, self._first, self._step = names[:], first_label, runtime.BLOCK_ROWS
        self._count, self._has_y, self._has_weights = x.count, y is not None, weights is not None
        self._times: dict[int, str] = {}  # the style of each column that has turned out to be times
        for name, what, given in (("y", "y", y), ("the weight", "weights", weights)):
            if given is not None:
                values, precision = one_for_each_row(given, what, x.count)
                self._names.append(name)
                self._precisions.append(precision)
                for k, piece in enumerate(self._pieces):
                    piece.append(values[k * self._step : (k + 1) * self._step])
        self._clusters = (
            [] if cluster is None else [*one_for_each_row(cluster, "cluster", x.count)[0]]
        )

    def __iter__(self) -> Iterator[Block]:
        return self.blocks(Intake())

    def blocks(self, intake: Intake) -> Iterator[Block]:
        """Of the rows that have every value and a weight above zero."""
        for k, piece in enumerate(self._pieces):
            start, stop = k * self._step, min((k + 1) * self._step, self._count)
            labels: Sequence[int] = range(self._first + start, self._first + stop)
            columns, gaps = self._converted(piece, labels, intake)
            clusters = self._clusters[start:stop]
            if clusters:
                missing = [i for i, label in enumerate(clusters) if is_missing(label)]
                gaps.append(("the cluster is missing", missing))
            kept = intake.usable(gaps, labels) if gaps else None
            if kept is not None:
                columns, labels = [column.taken(kept) for column in columns], taken(labels, kept)
                clusters = clusters and taken(clusters, kept)
            if labels:
                weights = columns.pop() if self._has_weights else None
                response = columns.pop() if self._has_y else None
                block = Block(labels, list(enumerate(columns, FIRST_PREDICTOR)), response, weights)
                block.clusters = clusters
                yield block

    def _converted(
        self, piece: list[Sequence[Any]], labels: Sequence[int], intake: Intake
    ) -> tuple[list[Column], Gaps]:
        columns, gaps = [], []
        try:
            for j, name in enumerate(self._names):
                column, missing = self._column(j, piece[j], intake)
                columns.append(column)
                if missing:
                    gaps.append((name + " is missing", missing))
            if self._has_weights:
                columns[-1], zeros = usable_weights(column, missing)
                gaps.append((ZERO_WEIGHT, zeros))
        except BadValueError as error:
            raise DataError(f"row {intake.name(labels[error.index])}, {name}: {error}") from None
        return columns, gaps

    def _column(self, j: int, values: Sequence[Any], intake: Intake) -> tuple[Column, list[int]]:
        """Numbers are tried first. Failing that, a column holds times if its first value is one."""
        if j not in self._times:
            try:
                return to_column(values, self._precisions[j])
            except BadValueError:
                from .times import days_note, style_of

                first = next(v for piece in self._pieces for v in piece[j] if not is_missing(v))
                if not style_of(first):
                    raise
                self._times[j] = style_of(first)
                intake.notes.append(days_note(self._names[j], self._times[j]))
        from .times import days

        return days(values, self._times[j])


def batches(x: Any, y: Any, weights: Any, size: int) -> Iterator[tuple[int, Any, Any, Any]]:
    """The first row's label, x, y and weights. If x is lazy, it is read `size` rows at a time."""
    if y is None:
        raise DataError("y must be a sequence of numbers, not None")
    if (is_row(x) and not isinstance(x, range)) or has_method(x, "collect"):
        require_one_index(x, y, weights)
        yield 1, x, y, weights
        return
    names = ("x", "y") if weights is None else ("x", "y", "weights")
    sources, label = list(map(iterator, (x, y, weights), names)), 1
    while True:
        parts = [[snapshot(item) for _, item in zip(range(size), source)] for source in sources]
        count = min(map(len, parts))
        if count < max(map(len, parts)):
            ended = " and ".join(name for name, part in zip(names, parts) if len(part) == count)
            rows = counted(label - 1 + count, "row")
            raise ShapeError(f"the lengths differ: {ended} ended after {rows}")
        if not count:
            return
        yield label, parts[0], parts[1], None if weights is None else parts[2]
        label += count
