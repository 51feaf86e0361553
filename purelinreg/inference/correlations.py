"""Correlations and covariances of the data itself, from exact sums."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..checks import require, text_of, whole_number
from ..engine.ball import Ball
from ..engine.block import CONSTANT, Block
from ..engine.sums import Sums
from ..errors import DataError, ShapeError, counted
from ..hints import Any
from ..model.design import MAX_COLUMNS
from ..model.inputs.values import as_values
from ..model.named_matrix import NamedMatrix
from ..render.notes import note
from ..render.text import listing
from ..tables.complete import WEIGHT, complete_chunks, named
from ..tables.python_data import as_table
from ..tables.readings import Reading
from ..tables.table import Table


def correlation(
    data: Any, columns: Sequence[str] | None = None, weights: str | None = None
) -> NamedMatrix:
    """Pearson's r for each pair of numeric columns, on the rows where none is missing.

    >>> correlation({"x": [1, 2, 3, 4], "y": [1, 3, 2, 4]})["x", "y"]
    0.8
    """
    moments = Moments.of(data, columns, weights)
    return correlation_of(moments.sums, list(enumerate(moments.names, 1)), moments.notes)


def correlation_of(
    sums: Sums, columns: list[tuple[int, str]], notes: Sequence[str] = ()
) -> NamedMatrix:
    """From the sums of the given slots, which have the given names."""
    spreads = {slot: sums.centred(slot, slot) for slot, _ in columns}

    def r(i: int, j: int) -> float:
        product = sums.centred(i, j)
        return (product * product / (spreads[i] * spreads[j])).rounded(True) * (product.sign() or 1)

    constant = [name for slot, name in columns if not spreads[slot]]
    if constant:
        text = f"Correlations are undefined for what is constant: {listing(constant)}."
        notes = [*notes, note("undefined", text)]
    rows = [[r(i, j) for j in spreads] for i in spreads]
    return NamedMatrix(rows, [name for _, name in columns], notes)


def covariance(
    data: Any, ddof: int = 1, columns: Sequence[str] | None = None, weights: str | None = None
) -> NamedMatrix:
    """Divided by n − ddof; with weights, by Σw − ddof·Σw²/Σw, which their scale does not affect.

    >>> covariance({"x": [1, 2, 3], "y": [2, 4, 9]})["x", "y"]
    3.5
    """
    moments, ddof = Moments.of(data, columns, weights), whole_number(ddof, "ddof", 0)
    slots = range(1, len(moments.names) + 1)
    rows = [[moments.covariance(i, j, ddof).rounded() for j in slots] for i in slots]
    if math.isnan(rows[0][0]):
        text = f"Covariances are undefined: they need more than {counted(ddof, 'row')}."
        moments.notes.append(note("undefined", text))
    return NamedMatrix(rows, moments.names, moments.notes)


class Moments:
    """Exact sums of the columns, in slots from 1, over the complete rows."""

    def __init__(
        self, table: Table, readings: dict[str, Reading], names: list[str], weights: str | None
    ) -> None:
        self.names, self.sums, self._squared = names, Sums(len(names) + 1), Sums(2)
        intake = table.intake()
        for chunk in complete_chunks(table, readings, names, [], intake, weights):
            strips: list[Any] = [(slot, chunk.numbers[name]) for slot, name in enumerate(names, 1)]
            block = Block(chunk.labels, strips, None, chunk.numbers.get(WEIGHT))
            self.sums.add(block)
            self._squared.add(Block(block.labels, [(1, block.weights or block.ones())]))
        table.totals.check(table.place)
        self.omitted = intake.describe()
        read = [text for name in names for text in readings[name].notes]
        self.notes = table.notes + read + self.omitted

    @staticmethod
    def of(data: Any, columns: Sequence[str] | None, weights: str | None) -> Moments:
        table, chosen = as_table(data), [] if columns is None else as_values(columns, "columns")[0]
        chosen = [text_of(name, "a column's name") for name in chosen]
        skipped = [*table.unnamed, *map(table.resolve, weights_column(weights))]
        wanted = list(dict.fromkeys(chosen or (n for n in table.names if n not in skipped)))
        if len(wanted) > MAX_COLUMNS:
            raise ShapeError(f"there are {len(wanted):,} columns; the limit is {MAX_COLUMNS:,}")
        readings = table.settle([*wanted, *named(weights)])
        numeric = [n for n in wanted if readings[n].kind != "text" and not readings[n].is_empty]
        names = wanted if chosen else numeric
        if not names:
            raise DataError("the data has no numeric column")
        moments = Moments(table, readings, names, weights)
        if not moments.sums.count:
            raise DataError(" ".join(["there are no complete rows.", *moments.notes]))
        if others := [name for name in wanted if name not in names]:
            moments.notes.append(
                note("not_numeric", f"Left out, as not numeric: {listing(others)}.")
            )
        return moments

    def covariance(self, i: int, j: int, ddof: int) -> Ball:
        """Undefined if there are too few rows."""
        total, squares = self._squared.value(1, CONSTANT), self._squared.value(1, 1)
        divisor = total - squares * ddof / total
        return self.sums.centred(i, j) / (divisor if divisor.sign() > 0 else 0)


def weights_column(weights: str | None) -> list[str]:
    require(weights is None or named(weights), "here, weights", "the name of a column", weights)
    return named(weights)
