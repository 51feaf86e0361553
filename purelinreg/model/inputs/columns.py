"""Data in any form as columns. Fitting, predicting and formulas all start with `as_columns`."""

from __future__ import annotations

from collections.abc import Sequence

from ...arithmetic import runtime
from ...errors import DataError, ShapeError, counted, shown
from ...hints import Any, lazy
from .values import as_values, is_dataclass, is_row


def as_columns(data: Any, what: str, wanted: Sequence[str] = (), most: int = -1) -> Columns:
    """From named columns, rows with or without names, or numbers.

    If some variables are `wanted`, as for a prediction, one row or one number will do too.
    An iterator may have at `most` so many rows.

    >>> [as_columns(data, "x").given for data in ([1, 2], [[1, 2]], [{"a": 1, "b": 2}])]
    [[[1, 2]], [(1,), (2,)], [[1], [2]]]
    """
    rows, precision = [data] if wanted and type(data) in (int, float) else data, runtime.FLOAT_BITS
    is_plain = type(rows) in (list, tuple) and not (rows and _is_labelled(rows[0]))
    if not is_plain:
        from . import labelled

        found = labelled.columns_of(data, wanted)
        if found:
            return Columns(*found)
        is_one = wanted and not (is_row(data) or labelled.is_lazy(data))
        rows, precision = ([data], precision) if is_one else as_values(data, what, most)
        if rows and labelled.as_record(rows[0]) is not None:
            return Columns(*labelled.columns_of_records(rows, data))
    if rows and is_row(rows[0]):
        return _Rows(rows, len(rows[0]), precision, what)
    if len(wanted) > 1:
        return _Rows([rows] if rows else [], len(rows) or len(wanted), precision, what)
    if is_plain or not is_row(data):
        return Columns([rows])
    from .libraries import row_names

    return Columns([data], None, row_names(data))


def _is_labelled(row: Any) -> bool:
    """Whether it may be, which only `labelled` can settle."""
    return type(row) not in (list, tuple) and (is_row(row) or is_dataclass(row))


class Columns:
    """Equally long, and each as it was `given`: none is converted until it is used.

    If the rows have names, `row_names[n]` is that of row n, counting from 1.
    """

    def __init__(self, given: list[Any], labels: list[Any] | None = None, rows: Any = None):
        self.given, self.labels, self.row_names = given, labels, rows
        self.width, self.count = len(given), len(given[0]) if given else 0

    def names(self) -> list[str] | None:
        labels = self.labels
        return labels if labels and all(isinstance(label, str) for label in labels) else None

    def is_numbered(self) -> bool:
        """Whether the columns go by nothing but their positions."""
        return self.labels is None or self.labels == list(range(self.width))

    def chosen(self, names: list[str], labels: Sequence[str], what: str) -> Columns:
        """The columns for a model's predictors, which were fitted under `labels`, if any."""
        own = [str(label) for label in self.labels or ()]
        for keys in (labels, names):  # `names` may have swapped the labels
            if keys and all(key in own for key in keys):
                return Columns([self.given[own.index(key)] for key in keys], None, self.row_names)
        is_nameless = not labels and names == default_names(len(names))
        if not (self.is_numbered() or (is_nameless and not set(names) & set(own))):
            keys = labels if set(labels) & set(own) or names == default_names(len(names)) else names
            absent = [key for key in keys or names if key not in own]
            if absent:
                raise DataError(f"{what} has no {absent[0]!r}; it needs {', '.join(keys or names)}")
        if names and self.width != len(names):
            raise ShapeError(f"{what} needs {counted(len(names), 'value')}, but has {self.width}")
        return self

    def cut(self, names: Sequence[str]) -> tuple[list[list[Sequence[Any]]], list[int]]:
        """A copy, as the columns of each block of rows; and the precision of each column."""
        for name, column in zip(names, self.given):
            if not isinstance(column, (list, tuple)):
                from .libraries import declared_levels

                if declared_levels(column) is not None:  # its levels would pass for amounts
                    raise DataError(f"{name} is a category: use fit_formula, or make it numbers")
        columns, step = list(map(as_values, self.given, names)), runtime.BLOCK_ROWS
        starts = range(0, self.count, step)
        pieces = [[values[start : start + step] for values, _ in columns] for start in starts]
        return pieces, [precision for _, precision in columns]


def default_names(count: int) -> list[str]:
    return [f"x{j + 1}" for j in range(count)]


class _Rows(Columns):
    """Turned into columns a block at a time, which is much faster than all at once."""

    def __init__(self, rows: Sequence[Any], width: int, precision: int, what: str) -> None:
        self.labels = self.row_names = None
        self._rows, self.width, self.count, self._precision = rows, width, len(rows), precision
        try:
            if set(map(len, rows)) <= {width}:
                return
        except TypeError:
            pass
        i, row = next((i, r) for i, r in enumerate(rows, 1) if not is_row(r) or len(r) != width)
        found = f"has {len(row)}" if is_row(row) else f"is {shown(row)}"
        raise ShapeError(f"each row of {what} needs {counted(width, 'value')}, but row {i} {found}")

    @lazy
    def given(self) -> list[Any]:  # type: ignore[override]
        return list(zip(*self._rows)) or [()] * self.width

    def cut(self, names: Sequence[str]) -> tuple[list[list[Sequence[Any]]], list[int]]:
        rows, step, width = self._rows, runtime.BLOCK_ROWS, len(names)
        pieces = [list(zip(*rows[i : i + step]))[:width] for i in range(0, self.count, step)]
        return pieces, [self._precision] * width  # type: ignore[return-value]
