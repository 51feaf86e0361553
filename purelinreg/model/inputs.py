"""Python sequences as blocks of exact rows, with errors that name the place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..arithmetic import runtime
from ..arithmetic.column import (
    DOUBLE_BITS,
    SINGLE_BITS,
    BadValueError,
    Column,
    is_missing,
    precision_of,
    to_column,
    without,
)
from ..engine.block import FIRST_PREDICTOR, Block, is_row
from ..errors import DataError, ShapeError
from ..hints import Any
from .design import Intake

Values = tuple[Sequence[Any], int]  # with the precision of their floats


def as_values(values: Any, name: str) -> Values:
    """Any ordered collection as a list. NumPy, pandas and Polars convert themselves."""
    if isinstance(values, (list, tuple)):
        return values, DOUBLE_BITS
    is_single = getattr(values, "typecode", "") == "f"  # of the array module
    precision = SINGLE_BITS if is_single else precision_of(getattr(values, "dtype", ""))
    if getattr(values, "shape", None) != () and not isinstance(values, (str, bytes, dict, set)):
        for method in ("tolist", "to_list"):
            if hasattr(values, method):
                return getattr(values, method)(), precision
        try:
            iterator = iter(values)
        except TypeError:
            pass
        else:
            return list(iterator), precision
    raise DataError(f"{name} must be a sequence of numbers, not {type(values).__name__}")


def is_frame(data: Any) -> bool:
    """Of pandas or Polars, which are known by their behaviour and never imported."""
    return hasattr(data, "dtypes") and hasattr(data, "columns")


def require_one_index(*sources: Any) -> None:
    """Rows are paired by position, which pandas users would not expect of different indexes."""
    indexes = [each.index for each in sources if hasattr(each, "iloc")]
    if not all(index.equals(indexes[0]) or len(index) != len(indexes[0]) for index in indexes[1:]):
        raise ShapeError(
            "these pandas objects have different indexes; align them, or pass their values"
        )


def frame_names(x: Any) -> list[str] | None:
    return list(x.columns) if is_frame(x) and all(isinstance(c, str) for c in x.columns) else None


def as_rows(x: Any) -> tuple[Sequence[Any], list[int]]:
    """The rows of x, and the precision of each predictor."""
    if is_frame(x):
        columns = [as_values(x[name], name) for name in x.columns]
        return list(zip(*[values for values, _ in columns])), [bits for _, bits in columns]
    if isinstance(x, (str, dict)):
        raise DataError("x must be a sequence of numbers or rows; fit_formula takes named columns")
    rows, precision = as_values(x, "x")
    if rows and isinstance(rows[0], dict):
        raise DataError("x must be a sequence of numbers or rows; fit_formula takes dict rows")
    return rows, [precision] * (len(rows[0]) if rows and is_row(rows[0]) else 1)


class Rows:
    """A copy of the user's values, cut into blocks. Each pass over it converts them afresh.

    The copy shares the numbers themselves, so it takes a fifth of the memory of exact columns.
    """

    def __init__(
        self,
        rows: Sequence[Any],
        names: list[str],
        y: Any = None,
        weights: Any = None,
        cluster: Any = None,
        first_label: int = 1,
        precisions: list[int] | None = None,
    ) -> None:
        count, step = len(rows), runtime.BLOCK_ROWS
        y, weights = _per_row(y, "y", count), _per_row(weights, "weights", count)
        cluster = _per_row(cluster, "cluster", count)
        self._has_y, self._has_weights = bool(y), bool(weights)
        self._names = names + ["y"] * bool(y) + ["the weight"] * bool(weights)
        extras = [extra for extra in (y, weights) if extra]
        self._precisions = (precisions or [DOUBLE_BITS] * len(names)) + [bits for _, bits in extras]
        self._parts: list[tuple[Sequence[int], list[Any], Sequence[Any]]] = []
        for start in range(0, count, step):
            labels = range(first_label + start, first_label + min(start + step, count))
            columns = _transposed(rows[start : start + step], len(names), labels)
            columns += [values[start : start + step] for values, _ in extras]
            self._parts.append(
                (labels, columns, cluster[0][start : start + step] if cluster else ())
            )

    def __iter__(self) -> Iterator[Block]:
        return self.blocks(Intake())

    def blocks(self, intake: Intake) -> Iterator[Block]:
        """Of the rows that have every value and a weight above zero."""
        for labels, sources, groups in self._parts:
            columns: list[Column] = []
            gaps = []
            try:
                for name, values, precision in zip(self._names, sources, self._precisions):
                    column, missing = to_column(values, precision)
                    columns.append(column)
                    if missing:
                        gaps.append((name + " is missing", missing))
                if self._has_weights:
                    from .weights import usable_weights

                    columns[-1], zeros = usable_weights(column, missing)
                    gaps.append(("the weight is zero", zeros))
            except BadValueError as error:
                raise DataError(f"row {labels[error.index]}, {name}: {error}")
            if groups:
                missing = [i for i, group in enumerate(groups) if is_missing(group)]
                gaps.append(("the cluster is missing", missing))

            if gaps:
                dropped = leave_out(gaps, labels, intake)
                columns = [column.without(dropped) for column in columns]
                labels, groups = without(labels, dropped), groups and without(groups, dropped)
            if labels:
                block = Block(labels, [])
                block.weights = columns.pop() if self._has_weights else None
                block.response = columns.pop() if self._has_y else None
                block.strips = list(enumerate(columns, FIRST_PREDICTOR))
                block.clusters = groups
                yield block


def leave_out(gaps: list[tuple[str, list[int]]], labels: Sequence[int], intake: Intake) -> set[int]:
    """Note each unusable row under the first reason that applies to it."""
    dropped: set[int] = set()
    for reason, positions in gaps:
        intake.leave_out(reason, [labels[i] for i in positions if i not in dropped])
        dropped.update(positions)
    return dropped


def _per_row(values: Any, name: str, count: int) -> Values | None:
    if values is None:
        return None
    checked = as_values(values, name)
    if len(checked[0]) != count:
        raise ShapeError(f"x has {count} rows but {name} has {len(checked[0])} values")
    return checked


def _transposed(rows: Sequence[Any], width: int, labels: Sequence[int]) -> list[Any]:
    if width == 1 and not is_row(rows[0]):
        return [rows]
    try:
        if set(map(len, rows)) == {width} and not isinstance(rows[0], dict):
            return list(zip(*rows))
    except TypeError:
        pass
    label, row = next((n, r) for n, r in zip(labels, rows) if not is_row(r) or len(r) != width)
    found = f"has {len(row)}" if is_row(row) else f"is {repr(row)[:40]}"
    raise ShapeError(f"each row of x needs {width} values, but row {label} {found}")
