"""One fit for each level of a column. The table is read once, and its rows are dealt out."""

from __future__ import annotations

import copy
import functools
import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from ..arithmetic import runtime
from ..arithmetic.column import taken
from ..checks import require
from ..errors import DataError, UnknownNameError
from ..formula import coding
from ..formula.rows import Selection
from ..hints import Any
from ..model.figures import inside
from ..model.inputs.intake import Intake
from ..model.inputs.values import one_for_each_row, require_one_index
from ..model.model import Model
from ..render.document import Document, Shown
from ..render.notes import kind_of, note
from ..render.text import listing, number, share_text
from ..tables.pieces import Piece
from ..tables.python_data import as_table
from ..tables.readings import Reading
from ..tables.table import Table
from .formulas import fit_formula

OF_ONE_GROUP = ("category", "single_level", "where", "lag")  # kinds of note


def fit_groups(formula: str, data: Any, by: str, **options: Any) -> Groups:
    """For each level of the column `by`, what `fit_formula` gives on its rows with these options.

    >>> data = {"shop": list("ababab"), "x": [1, 1, 2, 2, 3, 3], "y": [2, 9, 4, 8, 6, 7]}
    >>> [model.coefficients["x"] for model in fit_groups("y ~ x", data, by="shop").values()]
    [2.0, -1.0]
    """
    require(isinstance(by, str), "by", "the name of a column", by)
    require_one_index(data, options.get("weights"), options.get("cluster"))
    deal, models = _Deal(as_table(data), by), {}
    left_out: dict[int, str] = {}
    for level, own in deal.options(options):
        rows, intake = deal.rows[level], deal.table.intake()
        try:
            models[level] = fit_formula(formula, deal.part(rows, intake), **own)
        except DataError as error:
            if len(intake.left_out) < len(rows):
                raise DataError(f"where {by} is {level}: {error}") from None
        left_out |= intake.left_out
    deal.intake.merge(left_out)
    if not models:
        raise DataError(" ".join(["there are no rows to fit.", *deal.intake.describe()]))
    deal.check_totals(options.get("where") or "")
    notes = deal.intake.describe()
    if empty := [level for level in deal.rows if level not in models]:
        notes.append(note("no_rows", f"No rows are left where {by} is {listing(empty)}."))
    return Groups(by, models, notes)


class _Deal:
    """`rows` has each level's positions. How a column is read is decided once, on all its rows."""

    def __init__(self, table: Table, by: str) -> None:
        self.table, self.intake, self._by = table, table.intake(), table.resolve(by)
        self._readings: dict[str, Reading] = {}
        reading, levels = table.settle([by], [by]), list[str]()
        self.labels = [label for piece in table.head for label in piece.labels]
        for chunk in table.chunks(reading, [], [by]):
            self.intake.usable(chunk.gaps, chunk.labels)
            levels += chunk.levels[by]
        order = coding.ordered(set(levels) - {""}, reading[by].declared_order)
        self.rows: dict[str, list[int]] = {level: [] for level in order}
        for position, level in enumerate(levels):
            if level:
                self.rows[level].append(position)
        self._settled = functools.cache(table.settle)
        self._cells = functools.cache(lambda j: [c for p in table.head for c in p.columns([j])[0]])

    def options(self, given: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each level's: values by row are dealt out, as are the rows that `drop` names."""
        by_row = {
            name: one_for_each_row(values, name, len(self.labels))[0]
            for name in ("weights", "cluster")
            if (values := given.get(name)) is not None and not self._are_columns(values)
        }
        drop: Any = given.get("drop")
        names = [] if drop is None else [str(self.intake.name(row)) for row in self.labels]
        dropped = Selection(None, drop).drop
        unknown = dropped.difference(names)  # which the first fit refuses
        for level, rows in self.rows.items():
            own = given | {name: taken(values, rows) for name, values in by_row.items()}
            if drop is not None:
                own["drop"] = [*unknown, *dropped.intersection(taken(names, rows))]
            yield level, own

    def _are_columns(self, option: Any) -> bool:
        is_short = isinstance(option, (list, tuple)) and len(option) <= 2 < len(self.labels)
        return isinstance(option, str) or (is_short and all(isinstance(n, str) for n in option))

    def part(self, rows: list[int], intake: Intake) -> Table:
        part, step = copy.copy(self.table), runtime.BLOCK_ROWS
        starts = range(0, len(rows), step)
        part.head = [_Rows(rows[i : i + step], self.labels, self._cells) for i in starts]
        part.is_text, part.unnamed = False, [*part.unnamed, self._by]  # which "." leaves out
        vars(part).update(settle=self._settle, intake=lambda: intake)
        return part

    def check_totals(self, where: str) -> None:
        """On the whole table: in a few of many small groups, rows would add up by chance."""
        numbers = [name for name, reading in self._readings.items() if reading.kind == "number"]
        if self.table.is_text:
            left_out = self.intake.left_out
            for _ in self.table.chunks(self._readings, numbers, [], False, left_out.__contains__):
                pass
            self.table.totals.spare(left_out, where)
            self.table.totals.check(self.table.place)

    def _settle(
        self, names: Collection[str], categories: Collection[str] = ()
    ) -> dict[str, Reading]:
        if names == [*self.table.unnamed, self._by]:  # ours has a header, and needs no note
            return self.table.settle(self.table.unnamed)
        readings = self._settled(tuple(names), frozenset(categories))
        self._readings |= readings
        return readings


class _Rows(Piece):
    def __init__(self, rows: list[int], labels: list[int], cells: Callable[[int], list[Any]]):
        self.labels, self._rows, self._cells = taken(labels, rows), rows, cells

    def columns(self, positions: Iterable[int]) -> list[Sequence[Any]]:
        return [taken(self._cells(position), self._rows) for position in positions]


class Groups(Shown, Mapping[Any, Model]):
    """Each level's Model, whose own `notes` say more."""

    def __init__(self, by: str, models: dict[str, Model], notes: list[str]) -> None:
        self.by, self._models, self._notes = by, models, notes

    def __getitem__(self, level: Any) -> Model:
        try:
            known = str(level) if str(level) in self._models else None
            return self._models[known or coding.known_level(self.by, str(level), [*self._models])]
        except ValueError as error:
            raise UnknownNameError(str(error)) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._models)

    def __len__(self) -> int:
        return len(self._models)

    @property
    def notes(self) -> list[str]:
        """On the data, and on the groups whose figures can't be read as the others' are."""
        models = self._models.items()
        read = dict.fromkeys(text for _, model in models for text in inside(model).intake.notes)
        notes = [text for text in read if kind_of(text) not in OF_ONE_GROUP] + self._notes
        if "lag" in map(kind_of, read):
            notes.append(note("lag", f"Lags take the rows of each {self.by} as one series."))
        first = next(iter(self.values()))
        if odd := [level for level, model in models if model.names != first.names]:
            text = f"A category has other levels, and perhaps another baseline, in {listing(odd)}."
            notes.append(note("levels_differ", text))
        if odd := [level for level, m in models if any(map(math.isnan, m.standard_errors))]:
            text = f"Too few rows, or an aliased term, leave figures undefined in {listing(odd)}."
            notes.append(note("undefined", text))
        return notes

    def to_dict(self) -> dict[str, Any]:
        groups = {level: model.to_dict() for level, model in self._models.items()}
        return {"by": self.by, "groups": groups, "notes": self.notes}

    def to_columns(self, level: float = 0.95) -> dict[str, list[Any]]:
        """The models' own tables, one below another."""
        tables = [{"group": [g] * len(m.names)} | m.to_columns(level) for g, m in self.items()]
        return {key: [cell for table in tables for cell in table[key]] for key in tables[0]}

    def document(self) -> Document:
        names = list(dict.fromkeys(name for model in self.values() for name in model.names))
        rows = [[self.by, "Rows", *(c for n in names for c in (n, "Std. error")), "R-squared"]]
        for level, m in self._models.items():
            pairs = zip(m.names, m.coefficients, m.standard_errors)
            known = {name: (number(b), number(error, 4)) for name, b, error in pairs}
            cells = [cell for name in names for cell in known.get(name, ("", ""))]
            rows.append([level, str(m.n_observations), *cells, share_text(m.r_squared)])
        document, fitted = Document(), inside(next(iter(self.values())))
        document.heading(f"{fitted.design.formula}, by {self.by}")
        if fitted.robust:
            document.paragraph(f"Standard errors: {fitted.options.robust or 'cluster'}.")
        document.table(rows, "<".ljust(len(rows[0]), ">"))
        document.notes(self.notes)
        return document
