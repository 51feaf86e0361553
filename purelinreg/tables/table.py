"""Named columns from any source, read as numbers or as levels, a piece at a time."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

from ..arithmetic.conversion import BadValueError
from ..errors import DataError, UnknownNameError
from ..hints import Any
from ..model.inputs.intake import Intake
from ..render.notes import note
from ..render.text import listing
from .dialect import Dialect
from .evidence import decide, mark_shown, plain_reading
from .numbers import is_number
from .pieces import Chunk, Piece
from .readings import Reading
from .totals import Totals, is_total


class Table:
    """What `read_csv` returns. `table[name]` is a column's values, with None where one is missing.

    How a column is read is decided from `head`. That is every piece, unless the table is a stream:
    then `tail` follows it, once.
    """

    def __init__(
        self, names: list[str], head: Sequence[Piece], dialect: Dialect, source: str = ""
    ) -> None:
        self.names, self.head, self.dialect, self.source = names, head, dialect, source
        self.separator = ""  # of a file
        self.is_text = bool(source)  # typed or exported, so that it may hold a row of totals
        self.tail: Iterable[Piece] = ()
        self.notes: list[str] = []
        self.unnamed: list[str] = []  # what we call the columns that have no header
        self.row_names: Any = None  # if the rows have names, each label's
        self.totals = Totals()

    def __len__(self) -> int:
        return sum(len(piece.labels) for piece in self.head)

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows: {listing(self.names, 20)}>"

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __getitem__(self, name: str) -> list[Any]:
        """Numbers stay exact: int, or Decimal; dates are days, as int or Fraction."""
        from decimal import Decimal
        from fractions import Fraction

        reading = self.settle([name])[name]
        if reading.kind in ("text", "bool"):
            chunks = self.chunks({name: reading}, [], [name])
            return [level or None for chunk in chunks for level in chunk.levels[name]]
        values: list[Any] = []
        for chunk in self.chunks({name: reading}, [name], []):
            integers, denominator = chunk.numbers[name].integers, chunk.numbers[name].denominator
            part: list[Any] = list(integers)
            if reading.kind == "date" and denominator > 1:
                part = [Fraction(integer, denominator) for integer in integers]
            elif denominator > 1:
                places = len(str(denominator)) - 1
                part = [Decimal(f"{integer}e-{places}") for integer in integers]
            for _, positions in chunk.gaps:
                for position in positions:
                    part[position] = None
            values += part
        return values

    def resolve(self, name: str) -> str:
        return match_name(name, self.names)

    def intake(self) -> Intake:
        return Intake("line" if self.source else "row", self.row_names)

    def place(self, label: int) -> str:
        return f"{self.source}, line {label}" if self.source else f"row {label}"

    def settle(
        self, names: Collection[str], categories: Collection[str] = ()
    ) -> dict[str, Reading]:
        """Decide how to read each column. `categories` are levels whatever they look like."""
        positions = {name: self.names.index(self.resolve(name)) for name in names}
        if not positions:
            return {}
        firsts = self.head[0].columns(positions.values()) if self.head else [[] for _ in positions]
        has_commas = any(piece.has_commas() for piece in self.head)
        readings: dict[str, Reading] = {}
        counts: dict[str, Counter[str]] = {}
        for name, cells in zip(positions, firsts):
            reading = None if name in categories else plain_reading(cells, self.dialect)
            if reading and (reading.is_settled or not has_commas):
                readings[name] = reading
                continue
            counts[name] = Counter(cells)
            readings[name] = self._decide(name, counts[name], name in categories)
            if readings[name].is_settled or len(self.head) < 2:
                del counts[name]
        for piece in self.head[1:] if counts else ():
            columns = piece.columns(map(positions.__getitem__, counts))
            for count, cells in zip(counts.values(), columns):
                count.update(cells)
        readings |= {name: self._decide(name, c, name in categories) for name, c in counts.items()}
        for name, cells in zip(positions, firsts) if self.separator == ";" else ():
            # Semicolons suggest a decimal comma, so that this point is only a guess.
            if readings[name].kind == "number" and not getattr(readings[name], "decimal", "."):
                for cell in islice((cell.strip() for cell in cells if "." in cell), 1):
                    text = f"In {name}, the point in {cell} was read as the decimal mark."
                    text += " If it separates thousands, give --decimal comma."
                    readings[name].notes.append(note("decimal_point", text))
        return readings

    def chunks(
        self, readings: dict[str, Reading], numbers: Sequence[str], levels: Sequence[str]
    ) -> Iterator[Chunk]:
        numbers = list(dict.fromkeys(numbers))
        names = [*numbers, *dict.fromkeys(levels)]
        positions = [self.names.index(self.resolve(name)) for name in names]
        self.totals = Totals()
        for piece in chain(self.head, self.tail):
            chunk = Chunk(piece.labels)
            for index, (name, cells) in enumerate(zip(names, piece.columns(positions))):
                try:
                    if index < len(numbers):
                        chunk.numbers[name], missing = readings[name].numbers(cells)
                    else:
                        chunk.levels[name], missing = readings[name].levels(cells)
                except BadValueError as error:
                    label, cell = piece.labels[error.index], cells[error.index]
                    raise self._bad_cell(name, readings[name].kind, label, cell, error) from None
                if missing:
                    chunk.missing[name] = missing
                    chunk.gaps.append((f"{name} is missing", missing))
            if self.is_text:
                self.totals.add(piece, chunk, self.names)
            yield chunk

    def _decide(self, name: str, cells: Counter[str], is_category: bool) -> Reading:
        return decide(name, cells, self.dialect, is_category, self._mark_elsewhere)

    def _mark_elsewhere(self) -> str | None:
        """The decimal mark that the file's columns show, if they agree."""
        if not hasattr(self, "_marks"):
            pieces = self.head[:: max(1, len(self.head) // 8)]
            columns = zip(*(piece.columns(range(len(self.names))) for piece in pieces))
            texts = [
                [c for c in chain(*parts) if isinstance(c, str) and c.strip()] for parts in columns
            ]
            numeric = [
                cells for cells in texts if 2 * sum(map(is_number, cells[:50])) > len(cells[:50])
            ]
            marks = {mark_shown(islice(dict.fromkeys(cells), 1000)) for cells in numeric}
            self._marks = marks - {None}
        return next(iter(self._marks)) if len(self._marks) == 1 else None

    def _bad_cell(
        self, name: str, kind: str, label: int, cell: Any, error: BadValueError
    ) -> DataError:
        problem = str(error)
        is_first = bool(self.head) and label == self.head[0].labels[0]
        if self.source and is_total(cell):
            problem += ". If this is a row of totals, delete it"
        elif error.is_text and kind == "text":
            problem += ": the column holds text, which can only be a category"
        elif error.is_text:
            marker = "list it in --missing" if self.source else "make it None"
            problem += f". Correct it, {marker}, or write C({name}) if the column is a category"
            problem += ". If this is a row of units, delete it" * (is_first and bool(self.source))
        return DataError(f"{self.place(label)}, column {name}: {problem}")


def match_name(name: str, names: Sequence[str]) -> str:
    """The column that a name means, whatever its letter case, spacing or Unicode form."""
    if name in names:
        return name

    def normal(text: str) -> str:
        return re.sub(r"\s+", " ", unicodedata.normalize("NFKC", str(text))).strip()

    for simplify in (normal, lambda text: normal(text).casefold()):
        matches = [known for known in names if simplify(known) == simplify(name)]
        if len(matches) > 1:
            raise UnknownNameError(f"{name!r} could mean {' or '.join(map(repr, matches))}")
        if matches:
            return matches[0]
    raise UnknownNameError(
        f"there is no column {name!r}.{suggestion(name, names)} The columns are"
        f" {listing(names, 20)}"
    )


def suggestion(name: str, names: Iterable[str]) -> str:
    import difflib

    folded = {known.casefold()[:60]: known for known in names}
    word = str(name).casefold()[:60]
    near = difflib.get_close_matches(word, folded, 1) or [k for k in folded if word and word in k]
    return f" Did you mean {folded[near[0]]!r}?" if near else ""
