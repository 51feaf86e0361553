"""Rows that arrive after the model's terms are fixed: streamed in, or to be predicted.

Whatever carries labels, such as a dict or a pandas row or frame, is matched to the terms by name.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..arithmetic import runtime
from ..engine.block import is_row
from ..errors import DataError, ShapeError
from ..hints import Any
from .design import Intake
from .inputs import Rows, as_rows, as_values, frame_names, is_frame, require_one_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..engine.block import Block


def new_rows(new: Any, names: list[str], weights: Any) -> tuple[list[Block], Intake]:
    """Rows to predict: as x was given, by name, or a single row or value."""
    if isinstance(new, str) or hasattr(new, "__fspath__"):
        raise DataError("to predict from a file with this model, pass read_csv(path)")
    if isinstance(new, dict) or hasattr(new, "resolve"):
        columns = [as_values(c if is_row(c) else [c], "new")[0] for c in _select(new, names)]
        if len(set(map(len, columns))) > 1:
            raise ShapeError("the columns of the new data differ in length")
        rows: Sequence[Any] = list(zip(*columns))
    elif is_frame(new):
        rows = as_rows(in_order(new, names))[0]
    else:
        rows = [new] if is_labelled(new, names) else listed(new)
        if rows and len(names) > 1 and not is_row(rows[0]):
            rows = [rows]
        if rows and is_labelled(rows[0], names):
            rows = [in_order(row, names) for row in rows]
    intake = Intake()
    intake.labels = list(range(1, len(rows) + 1))
    weights = weights if weights is None or is_row(weights) else [weights] * len(rows)
    return list(Rows(rows, names, weights=weights).blocks(intake)), intake


def listed(new: Any) -> Sequence[Any]:
    """The items of a collection or an iterator, or else the one value."""
    is_many = is_row(new) or hasattr(new, "__next__") or hasattr(new, "send")
    return as_values(new, "new")[0] if is_many else [new]


def is_labelled(row: Any, names: list[str]) -> bool:
    """Whether this is one row that goes by name."""
    labels = row.index if hasattr(row, "iloc") else getattr(row, "_fields", ())
    return isinstance(row, dict) or any(name in labels for name in names)


def in_order(x: Any, names: list[str]) -> Any:
    """A frame's columns, or a labelled row's values, in the order of the names."""
    if isinstance(x, (float, int, list)):
        return x
    if is_frame(x):
        has_default_names = names == [f"x{j + 1}" for j in range(len(names))]
        if not frame_names(x) or (has_default_names and not set(names) & set(x.columns)):
            return x
        _select(x, names)
        return x[names]
    if not is_labelled(x, names):
        return x
    return _select(x._asdict() if hasattr(x, "_asdict") else x, names)


def _select(data: Any, names: list[str]) -> list[Any]:
    absent = [] if hasattr(data, "resolve") else [name for name in names if name not in data]
    if absent:
        raise DataError(f"the new data has no {absent[0]!r}; it needs {', '.join(names)}")
    return [data[name] for name in names]


def aligned(x: Any, y: Any, weights: Any) -> Iterator[tuple[Any, Any, Any]]:
    """(x, y, weight) for each row of any iterables, lazily."""
    require_one_index(x, y, weights)
    if is_frame(x):
        x = as_rows(x)[0]
    end, count = object(), 0
    try:
        xs, ys, ws = iter(x), iter(y), iter(() if weights is None else weights)
    except TypeError:
        raise DataError("x, y and weights must be iterables, with one item for each row")
    while True:
        row = next(xs, end), next(ys, end), 1 if weights is None else next(ws, end)
        if row[0] is end or row[1] is end or row[2] is end:
            break
        count += 1
        yield row
    given = list(zip(("x", "y", "weights"), row))[: 2 if weights is None else 3]
    ended = [name for name, value in given if value is end]
    if len(ended) < len(given):
        raise ShapeError(f"the lengths differ: {' and '.join(ended)} ended after {count} rows")


def batches(x: Any, y: Any, weights: Any, names: list[str]) -> Iterator[tuple[int, Any, Any, Any]]:
    """The first row's label, and x, y and weights, for a block of rows at a time."""
    rows, label = aligned(in_order(x, names) if is_frame(x) else x, y, weights), 1
    while True:
        # A row is copied, since a sensor loop may refill one list.
        batch = [
            (r[:] if isinstance(r, list) else in_order(r, names), v, w)
            for _, (r, v, w) in zip(range(runtime.BLOCK_ROWS), rows)
        ]
        if not batch:
            return
        xs, ys, ws = zip(*batch)
        yield label, xs, ys, None if weights is None else ws
        label += len(batch)
