"""Summaries of the data itself, before any fit: describe, correlation and covariance."""

from __future__ import annotations

import math
from collections import Counter

from ..arithmetic.column import Column, concatenate
from ..arithmetic.rounding import rounded_ratio, rounded_root
from ..data.encoding import WEIGHT, add_weights, naming_rows
from ..data.python_data import as_table
from ..errors import DataError, ShapeError
from ..regression.block import CONSTANT, Block, is_row
from ..regression.design import Intake
from ..regression.inputs import as_rows, is_frame, leave_out
from ..regression.named_matrix import NamedMatrix
from ..regression.options import whole_number
from ..regression.results import ByName, plain
from ..regression.sums import Sums
from ..render.document import Document, Shown
from ..render.text import listing, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from ..data.readings import Reading
    from ..data.table import Table
    from ..regression.block import Strip

NUMERIC = ("count", "missing", "mean", "std", "min", "q1", "median", "q3", "max")


def correlation(
    data: Any, columns: Sequence[str] | None = None, weights: str | None = None
) -> NamedMatrix:
    """Pearson's r for each pair of numeric columns, on the rows where none is missing.

    >>> correlation({"x": [1, 2, 3, 4], "y": [1, 3, 2, 4]})["x", "y"]
    0.8
    """
    moments = _Moments.of(data, columns, weights)
    return correlation_of(moments.sums, list(enumerate(moments.names, 1)), moments.notes)


def correlation_of(
    sums: Sums, columns: list[tuple[int, str]], notes: Sequence[str] = ()
) -> NamedMatrix:
    """From the sums of the given slots, which have the given names."""
    spreads = {slot: _centred(sums, slot, slot) for slot, _ in columns}

    def r(i: int, j: int) -> float:
        product = _centred(sums, i, j)
        size = rounded_root(product * product, spreads[i] * spreads[j])
        return -size if product < 0 else size

    constant = [name for slot, name in columns if not spreads[slot]]
    undefined = [f"Correlations are undefined for what is constant: {listing(constant)}."] * bool(
        constant
    )
    return NamedMatrix(
        [[r(i, j) for j in spreads] for i in spreads],
        [name for _, name in columns],
        [*notes, *undefined],
    )


def covariance(
    data: Any, ddof: int = 1, columns: Sequence[str] | None = None, weights: str | None = None
) -> NamedMatrix:
    """Divided by n − ddof; with weights, by Σw − ddof·Σw²/Σw, which their scale does not affect.

    >>> covariance({"x": [1, 2, 3], "y": [2, 4, 9]})["x", "y"]
    3.5
    """
    moments, ddof = _Moments.of(data, columns, weights), whole_number(ddof, "ddof", 0)
    slots = range(1, len(moments.names) + 1)
    rows = [[rounded_ratio(*moments.covariance(i, j, ddof)) for j in slots] for i in slots]
    too_few = [f"Covariances are undefined: they need more than {ddof} rows."] * math.isnan(
        rows[0][0]
    )
    return NamedMatrix(rows, moments.names, moments.notes + too_few)


def describe(data: Any, weights: str | None = None) -> Description:
    """For each column, a dict: count, missing, and then mean, std, min, q1, median, q3 and max,
    or for a category, levels, top and top_count. Weights apply to the mean and std.

    >>> describe({"x": [1, 2, 3, 10, None]})["x"]["median"]
    2.5
    """
    return Description(_as_table(data), weights)


class Description(Shown, ByName):
    def __init__(self, table: Table, weights: str | None) -> None:
        readings = table.settle([*table.names, *_named(weights)])
        blank = [name for name in table.unnamed if readings[name].is_empty]
        names = [name for name in table.names if name not in blank]
        self._dates = [name for name in names if readings[name].kind == "date"]
        self.notes = [*table.notes, *(note for name in names for note in readings[name].notes)]
        numeric = [name for name in names if readings[name].kind in ("number", "date")]
        categories = [name for name in names if name not in numeric]
        parts: dict[str, list[Column]] = {name: [] for name in numeric}
        levels: dict[str, Counter[str]] = {name: Counter() for name in categories}
        for chunk in table.chunks(readings, numeric, categories):
            gaps = dict(chunk.gaps)
            for name in numeric:
                parts[name].append(
                    chunk.numbers[name].without(set(gaps.get(f"{name} is missing", ())))
                )
            for name in categories:
                levels[name].update(filter(None, chunk.levels[name]))
        table.totals.check(table.place)

        found = {name: _numeric(concatenate(parts.pop(name)), len(table)) for name in numeric}
        for name in numeric if weights else ():
            moments = _Moments(table, readings, [name], weights)
            found[name] |= {
                "mean": moments.mean(1),
                "std": rounded_root(*moments.covariance(1, 1, 1)),
            }
            self.notes += [f"For the mean and std of {name}: {note}" for note in moments.omitted]
        if few := [name for name in numeric if math.isnan(found[name]["std"])]:
            self.notes.append(f"With fewer than two values, std is undefined: {listing(few)}.")
        for name, counts in levels.items():
            top, times = min(
                counts.items(), key=lambda pair: (-pair[1], pair[0]), default=(None, 0)
            )
            count = sum(counts.values())
            found[name] = {
                "count": count,
                "missing": len(table) - count,
                "levels": len(counts),
                "top": top,
                "top_count": times,
            }
        super().__init__(names, [found[name] for name in names])

    def to_dict(self) -> dict[str, Any]:
        columns = {
            name: {key: plain(value) for key, value in row.items()} for name, row in self.items()
        }
        return {"columns": columns, "notes": self.notes}

    def document(self) -> Document:
        from ..data.dates import date_text

        def shown(name: str, key: str, value: Any) -> str:
            if isinstance(value, float):
                return date_text(value) if name in self._dates and key != "std" else number(value)
            return str(value)

        document = Document()
        for keys in (NUMERIC, ("count", "missing", "levels", "top", "top_count")):
            rows = [
                [name, *(shown(name, key, row[key]) for key in keys)]
                for name, row in self.items()
                if keys[-1] in row
            ]
            if rows:
                document.table([["Column", *keys], *rows], "<" + ">" * len(keys))
        document.notes(self.notes)
        return document


def _numeric(column: Column, rows: int) -> dict[str, Any]:
    values, denominator = sorted(column.integers), column.denominator
    n, total = len(values), sum(values)

    def quartile(quarters: int) -> float:
        """Between the two nearest values in proportion, as R and NumPy do."""
        below, part = divmod((n - 1) * quarters, 4)
        ends = values[below : below + 2]
        return (
            rounded_ratio(ends[0] * (4 - part) + ends[-1] * part, 4 * denominator)
            if n
            else math.nan
        )

    spread = n * sum(value * value for value in values) - total * total
    moments = (
        rounded_ratio(total, n * denominator),
        rounded_root(spread, n * (n - 1) * denominator**2),
    )
    return dict(zip(NUMERIC, (n, rows - n, *moments, *map(quartile, range(5)))))


class _Moments:
    """Exact sums of the columns, in slots from 1, over the complete rows."""

    def __init__(
        self, table: Table, readings: dict[str, Reading], names: list[str], weights: str | None
    ) -> None:
        self.names, self.sums, self._squared = names, Sums(len(names) + 1), Sums(2)
        intake = Intake(table.noun)
        for block in _complete_blocks(table, readings, names, weights, intake):
            self.sums.add_block(block)
            self._squared.add_block(Block(block.labels, [(1, block.weights or block.ones())]))
        table.totals.check(table.place)
        self.omitted = intake.describe()
        self.notes = [
            *table.notes,
            *(n for name in names for n in readings[name].notes),
            *self.omitted,
        ]

    @staticmethod
    def of(data: Any, columns: Sequence[str] | None, weights: str | None) -> _Moments:
        table = _as_table(data)
        skipped = [*table.unnamed, *map(table.resolve, _named(weights))]
        wanted = list(
            dict.fromkeys(columns or [name for name in table.names if name not in skipped])
        )
        readings = table.settle([*wanted, *_named(weights)])
        names = [
            name
            for name in wanted
            if columns or (readings[name].kind != "text" and not readings[name].is_empty)
        ]
        if not names:
            raise DataError("the data has no numeric column")
        moments = _Moments(table, readings, names, weights)
        if not moments.sums.count:
            raise DataError(" ".join(["there are no complete rows.", *moments.notes]))
        if others := [name for name in wanted if name not in names]:
            moments.notes.append(f"Left out, as not numeric: {listing(others)}.")
        return moments

    def mean(self, slot: int) -> float:
        sums = self.sums
        return rounded_ratio(
            sums.product(slot, CONSTANT), sums.product(CONSTANT, CONSTANT) * sums.denominators[slot]
        )

    def covariance(self, i: int, j: int, ddof: int) -> tuple[int, int]:
        """As a numerator and a denominator, which is 0 if there are too few rows."""
        sums = self.sums
        divisor = self._squared.product(1, CONSTANT) ** 2 - ddof * self._squared.product(1, 1)
        return _centred(sums, i, j), max(divisor, 0) * sums.denominators[i] * sums.denominators[j]


def _complete_blocks(
    table: Table,
    readings: dict[str, Reading],
    names: list[str],
    weights: str | None,
    intake: Intake,
) -> Iterator[Block]:
    for chunk in table.chunks(readings, list(dict.fromkeys([*names, *_named(weights)])), []):
        if weights:
            with naming_rows(table, chunk):
                add_weights(chunk, weights)
        chunk.drop(leave_out(chunk.gaps, chunk.labels, intake))
        if chunk.labels:
            strips: list[Strip] = [
                (slot, chunk.numbers[name]) for slot, name in enumerate(names, 1)
            ]
            yield Block(chunk.labels, strips, weights=chunk.numbers.get(WEIGHT))


def _centred(sums: Sums, i: int, j: int) -> int:
    """Σw × Σ w (xᵢ − mean)(xⱼ − mean), over the slots' denominators."""
    return sums.product(CONSTANT, CONSTANT) * sums.product(i, j) - sums.product(
        i, CONSTANT
    ) * sums.product(j, CONSTANT)


def _as_table(data: Any) -> Table:
    """Rows without names are taken too, as x1, x2, ..."""
    is_bare = isinstance(data, (list, tuple)) or len(getattr(data, "shape", ())) == 2
    if not is_bare or is_frame(data):
        return as_table(data)
    if len(data) and (hasattr(data[0], "keys") or hasattr(data[0], "_asdict")):
        return as_table(data)
    rows = [list(row) if is_row(row) else [row] for row in as_rows(data)[0]]
    for label, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ShapeError(f"row {label} has {len(row)} values, but row 1 has {len(rows[0])}")
    return as_table({f"x{j}": column for j, column in enumerate(zip(*rows), 1)})


def _named(weights: str | None) -> list[str]:
    if weights is not None and not isinstance(weights, str):
        raise DataError("here, weights must be the name of a column")
    return [weights] if weights else []
