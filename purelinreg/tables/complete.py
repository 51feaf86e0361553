"""The rows of a table that can be used: those with every value, and a weight above zero."""

from collections.abc import Iterator, Sequence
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
) -> Iterator[Chunk]:
    """`weights` and `cluster` are columns' names, or one value for each row."""
    numbers, levels = [*numbers, *named(weights)], [*levels, *named(cluster)]
    weights, cluster = (
        given if given is None or named(given) else one_for_each_row(given, what, len(table))[0]
        for given, what in ((weights, "weights"), (cluster, "cluster"))
    )
    rows = slice(0, 0)
    for chunk in table.chunks(readings, numbers, levels):
        rows = slice(rows.stop, rows.stop + len(chunk.labels))
        with naming_rows(table, chunk):
            if weights is not None:
                _add_weights(chunk, weights if named(weights) else weights[rows])
            if named(cluster):
                chunk.levels[CLUSTER] = chunk.levels[cluster]
            elif cluster is not None:
                chunk.levels[CLUSTER], missing = Reading("text").levels(cluster[rows])
                chunk.gaps.append(("the cluster is missing", missing))
        chunk.keep(intake.usable(chunk.gaps, chunk.labels))
        if chunk.labels:
            yield chunk


def named(option: Any) -> list[str]:
    return [option] if isinstance(option, str) else []


@contextmanager
def naming_rows(table: Table, chunk: Chunk) -> Iterator[None]:
    try:
        yield
    except BadValueError as error:
        raise DataError(f"{table.place(chunk.labels[error.index])}{error.where}: {error}") from None


def _add_weights(chunk: Chunk, weights: Any) -> None:
    try:
        if isinstance(weights, str):
            column, missing = chunk.numbers[weights], chunk.missing.get(weights, [])
        else:
            column, missing = to_column(weights)
            chunk.gaps.append(("the weight is missing", missing))
        chunk.numbers[WEIGHT], zeros = usable_weights(column, missing)
    except BadValueError as error:
        error.where = f", column {weights}" if isinstance(weights, str) else ", weights"
        raise
    chunk.gaps.append((ZERO_WEIGHT, zeros))
