"""A summary of each column of the data, before any fit."""

from __future__ import annotations

import math
from collections import Counter

from ..arithmetic.column import Column, concatenate
from ..arithmetic.conversion import BadValueError
from ..arithmetic.rounding import rounded_ratio, rounded_root
from ..errors import DataError
from ..hints import Any
from ..model.results import ByName, plain
from ..render.document import Document, Shown
from ..render.notes import note, prefixed
from ..render.text import listing, number
from ..tables.dates import date_text
from ..tables.levels import lookalike_notes
from ..tables.pieces import Piece
from ..tables.python_data import as_table
from ..tables.readings import Reading
from ..tables.table import Table
from .correlations import Moments, weights_column

NUMBER_KINDS = ("number", "date")
NUMERIC = ("count", "missing", "mean", "std", "min", "q1", "median", "q3", "max")


def describe(data: Any, weights: str | None = None) -> Description:
    """For each column, a dict: count, missing, and then mean, std, min, q1, median, q3 and max,
    or for a category, levels, top and top_count. Weights apply to the mean and std.

    >>> describe({"x": [1, 2, 3, 10, None]})["x"]["median"]
    2.5
    """
    return Description(as_table(data), weights)


class Description(Shown, ByName):
    def __init__(self, table: Table, weights: str | None) -> None:
        readings = table.settle([*table.names, *weights_column(weights)])
        skipped = {name for name in table.unnamed if readings[name].is_empty}
        skipped.update(table.unnamed[:1] if table.row_names is not None else ())
        names = [name for name in table.names if name not in skipped]
        try:
            parts, levels = _gathered(table, readings, names)
        except DataError:
            _read_mixed_as_text(table, readings, names)
            parts, levels = _gathered(table, readings, names)
        table.totals.check(table.place)
        self._styles = {name: getattr(readings[name], "style", "") for name in names}
        self.notes = [*table.notes, *(text for name in names for text in readings[name].notes)]

        numeric = list(parts)
        found = {name: _numeric(concatenate(parts.pop(name)), len(table)) for name in numeric}
        for name in numeric if weights else ():
            moments = Moments(table, readings, [name], weights)
            found[name] |= {
                "mean": moments.sums.mean(1).rounded(),
                "std": moments.covariance(1, 1, 1).rounded(root=True),
            }
            self.notes += [prefixed(f"For the mean and std of {name}", n) for n in moments.omitted]
        if few := [name for name in numeric if math.isnan(found[name]["std"])]:
            text = f"With fewer than two values, std is undefined: {listing(few)}."
            self.notes.append(note("undefined", text))
        for name, counts in levels.items():
            self.notes += lookalike_notes(name, sorted(counts))
            top = max(sorted(counts), key=counts.__getitem__, default=None)
            times = counts[top or ""]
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
        def shown(name: str, key: str, value: Any) -> str:
            if isinstance(value, float):
                is_date = self._styles[name].startswith("dates") and key != "std"
                return date_text(value) if is_date else number(value)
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


def _gathered(
    table: Table, readings: dict[str, Reading], names: list[str]
) -> tuple[dict[str, list[Column]], dict[str, Counter[str]]]:
    """The values of each numeric column, and the counts of each category's levels."""
    parts: dict[str, list[Column]] = {n: [] for n in names if readings[n].kind in NUMBER_KINDS}
    levels: dict[str, Counter[str]] = {name: Counter() for name in names if name not in parts}
    for chunk in table.chunks(readings, list(parts), list(levels), uses_every_row=True):
        for name, columns in parts.items():
            present = set(range(len(chunk.labels))).difference(chunk.missing.get(name, ()))
            columns.append(chunk.numbers[name].taken(list(present)))
        for name, counts in levels.items():
            counts.update(filter(None, chunk.levels[name]))
    return parts, levels


def _read_mixed_as_text(table: Table, readings: dict[str, Reading], names: list[str]) -> None:
    """But text in several columns, above all their numbers, is a row of units."""
    faults: dict[str, tuple[Piece, BadValueError]] = {}
    for piece in table.head:
        for name, cells in zip(names, piece.columns(map(table.position, names))):
            try:
                if readings[name].kind in NUMBER_KINDS and name not in faults:
                    readings[name].numbers(cells)
            except BadValueError as error:
                faults[name] = piece, error
    problems = {name: table.bad_cell(name, readings, *fault) for name, fault in faults.items()}
    start = table.layout.first_values if table.layout else 0
    if len(faults) > 1 and all(p.labels[error.index] < start for p, error in faults.values()):
        raise DataError(next(iter(problems.values()))) from None
    for name, problem in problems.items():
        readings[name] = table.settle([name], [name])[name]
        readings[name].notes.append(note("mixed", f"{name} is described as text: {problem}."))
        readings[name].kind = "text"


def _numeric(column: Column, rows: int) -> dict[str, Any]:
    values, denominator = sorted(column.integers), column.denominator
    n, total = len(values), sum(values)

    def quartile(quarters: int) -> float:
        """Between the two nearest values in proportion, as R and NumPy do."""
        below, part = divmod((n - 1) * quarters, 4)
        ends = values[below : below + 2]
        if not ends:
            return math.nan
        return rounded_ratio(ends[0] * (4 - part) + ends[-1] * part, 4 * denominator)

    spread = n * sum(value * value for value in values) - total * total
    std = rounded_root(spread, n * (n - 1) * denominator**2)
    moments = rounded_ratio(total, n * denominator), std
    return dict(zip(NUMERIC, (n, rows - n, *moments, *map(quartile, range(5)))))
