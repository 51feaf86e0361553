"""Correlations and covariances of the data itself, from exact sums."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from ..arithmetic.rounding import rounded_ratio, rounded_root
from ..engine.block import CONSTANT, Block, Strip, is_row
from ..engine.sums import Sums
from ..errors import DataError, ShapeError
from ..formula.encoding import WEIGHT, add_weights, naming_rows
from ..hints import Any
from ..model.design import Intake
from ..model.inputs import as_rows, is_frame, leave_out
from ..model.named_matrix import NamedMatrix
from ..model.options import whole_number
from ..render.text import listing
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
        size = rounded_root(product * product, spreads[i] * spreads[j])
        return -size if product < 0 else size

    constant = [name for slot, name in columns if not spreads[slot]]
    if constant:
        notes = [*notes, f"Correlations are undefined for what is constant: {listing(constant)}."]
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
    rows = [[rounded_ratio(*moments.covariance(i, j, ddof)) for j in slots] for i in slots]
    if math.isnan(rows[0][0]):
        moments.notes.append(f"Covariances are undefined: they need more than {ddof} rows.")
    return NamedMatrix(rows, moments.names, moments.notes)


class Moments:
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
        read = [note for name in names for note in readings[name].notes]
        self.notes = table.notes + read + self.omitted

    @staticmethod
    def of(data: Any, columns: Sequence[str] | None, weights: str | None) -> Moments:
        table = any_table(data)
        skipped = [*table.unnamed, *map(table.resolve, weights_column(weights))]
        wanted = list(dict.fromkeys(columns or (n for n in table.names if n not in skipped)))
        readings = table.settle([*wanted, *weights_column(weights)])
        numeric = [n for n in wanted if readings[n].kind != "text" and not readings[n].is_empty]
        names = wanted if columns else numeric
        if not names:
            raise DataError("the data has no numeric column")
        moments = Moments(table, readings, names, weights)
        if not moments.sums.count:
            raise DataError(" ".join(["there are no complete rows.", *moments.notes]))
        if others := [name for name in wanted if name not in names]:
            moments.notes.append(f"Left out, as not numeric: {listing(others)}.")
        return moments

    def covariance(self, i: int, j: int, ddof: int) -> tuple[int, int]:
        """As a numerator and a denominator, which is 0 if there are too few rows."""
        sums = self.sums
        divisor = self._squared.product(1, CONSTANT) ** 2 - ddof * self._squared.product(1, 1)
        return sums.centred(i, j), max(divisor, 0) * sums.denominators[i] * sums.denominators[j]


def _complete_blocks(
    table: Table,
    readings: dict[str, Reading],
    names: list[str],
    weights: str | None,
    intake: Intake,
) -> Iterator[Block]:
    for chunk in table.chunks(
        readings, list(dict.fromkeys([*names, *weights_column(weights)])), []
    ):
        if weights:
            with naming_rows(table, chunk):
                add_weights(chunk, weights)
        chunk.drop(leave_out(chunk.gaps, chunk.labels, intake))
        if chunk.labels:
            strips: list[Strip] = [
                (slot, chunk.numbers[name]) for slot, name in enumerate(names, 1)
            ]
            yield Block(chunk.labels, strips, weights=chunk.numbers.get(WEIGHT))


def any_table(data: Any) -> Table:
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


def weights_column(weights: str | None) -> list[str]:
    if weights is not None and not isinstance(weights, str):
        raise DataError("here, weights must be the name of a column")
    return [weights] if weights else []
