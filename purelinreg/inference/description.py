"""A summary of each column of the data, before any fit."""

from __future__ import annotations

import math
from collections import Counter

from ..arithmetic.column import Column, concatenate
from ..arithmetic.rounding import rounded_ratio, rounded_root
from ..hints import Any
from ..model.results import ByName, plain
from ..render.document import Document, Shown
from ..render.notes import note, prefixed
from ..render.text import listing, number
from ..tables.dates import date_text
from ..tables.python_data import as_table
from ..tables.table import Table
from .correlations import Moments, weights_column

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
        blank = [name for name in table.unnamed if readings[name].is_empty]
        names = [name for name in table.names if name not in blank]
        self._dates = [name for name in names if readings[name].kind == "date"]
        self.notes = [*table.notes, *(text for name in names for text in readings[name].notes)]
        numeric = [name for name in names if readings[name].kind in ("number", "date")]
        categories = [name for name in names if name not in numeric]
        parts: dict[str, list[Column]] = {name: [] for name in numeric}
        levels: dict[str, Counter[str]] = {name: Counter() for name in categories}
        for chunk in table.chunks(readings, numeric, categories):
            for name in numeric:
                present = set(range(len(chunk.labels))).difference(chunk.missing.get(name, ()))
                parts[name].append(chunk.numbers[name].taken(list(present)))
            for name in categories:
                levels[name].update(filter(None, chunk.levels[name]))
        table.totals.check(table.place)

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
        if not ends:
            return math.nan
        return rounded_ratio(ends[0] * (4 - part) + ends[-1] * part, 4 * denominator)

    spread = n * sum(value * value for value in values) - total * total
    std = rounded_root(spread, n * (n - 1) * denominator**2)
    moments = rounded_ratio(total, n * denominator), std
    return dict(zip(NUMERIC, (n, rows - n, *moments, *map(quartile, range(5)))))
