"""The rows of a table that can be used: those with every value, and a weight above zero."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ..arithmetic.conversion import BadValueError, to_column
from ..errors import DataError
from ..hints import Any
from ..model.inputs.intake import Intake
from ..model.inputs.values import one_for_each_row
from ..model.inputs.weights import ZERO_WEIGHT, usable_weights
from .pieces import Chunk
from .readings import Reading
from .table import Table

WEIGHT, CLUSTER = "\0weight", "\0cluster"  # keys in a chunk that no column can have


def complete_chunks(
    table: Table,
    readings: dict[str, Reading],
    numbers: Sequence[str],
    levels: Sequence[str],
    intake: Intake,
    weights: Any = None,
    cluster: Any = None,
    prepare: Callable[[Chunk], None] | None = None,
    is_dropped: Callable[[int], bool] | None = None,
) -> Iterator[Chunk]:
    """`weights` and `cluster` are names, or one value for each row; `weights` may be a function.

    `prepare` sees each chunk before any row is left out of it.
    """
    numbers, levels = [*numbers, *named(weights)], [*levels, *named(cluster)]
    given = {
        what: one_for_each_row(values, what, len(table))
        for what, values in (("weights", weights), ("cluster", cluster))
        if not (values is None or named(values) or callable(values))
    }
    rows = slice(0, 0)
    for chunk in table.chunks(readings, numbers, levels, is_dropped=is_dropped):
        rows = slice(rows.stop, rows.stop + len(chunk.labels))
        with naming_rows(table, chunk):
            if prepare:
                prepare(chunk)
            if "cluster" in given:
                chunk.levels[CLUSTER], missing = Reading("text").levels(given["cluster"][0][rows])
                chunk.gaps.append(("the cluster is missing", missing))
        if "weights" in given:
            with naming_rows(table, chunk, ", weights"):
                chunk.numbers[WEIGHT], missing = to_column(given["weights"][0][rows])
            chunk.gaps.append(("the weight is missing", missing))
        chunk.keep(intake.usable(chunk.gaps, chunk.labels))
        if chunk.labels and weights is not None:
            with naming_rows(
                table, chunk, f", column {weights}" if named(weights) else ", weights"
            ):
                key = weights if named(weights) else WEIGHT
                column = weights(chunk) if callable(weights) else chunk.numbers[key]
                chunk.numbers[WEIGHT], zeros = usable_weights(column, [])
            chunk.keep(intake.usable([(ZERO_WEIGHT, zeros)], chunk.labels))
        if chunk.labels:
            clusters = [chunk.levels[name] for name in named(cluster)]
            if clusters:
                chunk.levels[CLUSTER] = list(zip(*clusters)) if clusters[1:] else clusters[0]
            yield chunk


class Names(tuple[str, ...]):
    """Columns' names, where a plain sequence would be a value for each row."""


def named(option: Any) -> list[str]:
    return [option] if isinstance(option, str) else list(option) if type(option) is Names else []


@contextmanager
def naming_rows(table: Table, chunk: Chunk, where: str = "") -> Iterator[None]:
    try:
        yield
    except BadValueError as error:
        raise DataError(f"{table.place(chunk.labels[error.index])}{where}: {error}") from None
