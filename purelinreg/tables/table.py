"""Named columns from any source, read as numbers or as levels, a piece at a time."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain

from ..arithmetic.conversion import BadValueError
from ..checks import require
from ..errors import DataError, UnknownNameError, counted
from ..hints import Any, lazy
from ..model.inputs.intake import Intake
from ..render.notes import kind_of, note
from ..render.text import listing, printable
from .dialect import Dialect, typed
from .evidence import Evidence
from .numbers import is_number, is_value
from .pieces import Chunk, Piece
from .readings import Reading, TextReading
from .rows import Layout
from .totals import Totals, is_summary

STREAM_ADVICE = "Those fix how a stream is read, so fit it in memory, without --stream or --jobs"


class Table:
    """What `read_csv` returns. `table[name]` is a column's values, with None where one is missing.

    How a column is read is decided from `head`. That is every piece, unless the table is a stream:
    then `tail` follows it, once.
    """

    def __init__(
        self, names: list[str], head: Sequence[Piece], dialect: Dialect, source: str = ""
    ) -> None:
        self.names, self.head, self.dialect, self.source = names, list(head), dialect, source
        self.layout: Layout | None = None  # of a file
        self.is_text = bool(source)  # typed or exported, so that it may hold a row of totals
        self.tail: Iterable[Piece] = ()
        self.notes: list[str] = []
        self.unnamed: list[str] = []  # what we call the columns that have no header
        self.row_names: Any = None  # if the rows have names, each label's
        self.totals = Totals()
        self.spread: Any = None  # a `map` that uses several cores
        self.watch: Callable[[Table, Piece], None] | None = None  # told of each piece once used

    def __len__(self) -> int:
        return sum(len(piece.labels) for piece in self.head)

    def __repr__(self) -> str:
        return f"<Table of {counted(len(self), 'row')}: {printable(listing(self.names, 20))}>"

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __getitem__(self, name: str) -> list[Any]:
        """Numbers stay exact: int, or Decimal; dates are days, as int or Fraction."""
        from decimal import Decimal
        from fractions import Fraction

        require(isinstance(name, str), "a column's name", "text", name)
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
        return name if name in self._positions else match_name(name, self.names)

    def position(self, name: str) -> int:
        return self._positions[self.resolve(name)]

    def intake(self) -> Intake:
        return Intake("line" if self.source else "row", self.row_names)

    def place(self, label: int) -> str:
        return f"{self.source}, line {label}" if self.source else f"row {label}"

    def settle(
        self, names: Collection[str], categories: Collection[str] = ()
    ) -> dict[str, Reading]:
        """Decide how to read each column. `categories` are levels whatever they look like."""
        positions = {name: self.position(name) for name in names}
        if not positions:
            return {}
        firsts = self.head[0].columns(positions.values()) if self.head else [[] for _ in positions]
        evidence = self.evidence()
        is_open = evidence.has_semicolons or any(piece.has_commas() for piece in self.head)
        readings: dict[str, Reading] = {}
        counts: dict[str, Counter[str]] = {}
        for name, cells in zip(positions, firsts):
            plain = None if name in categories else evidence.plain_reading(name, cells)
            readings[name] = plain or evidence.decide(name, Counter(cells), name in categories)
            if not readings[name].is_settled and (is_open if plain else len(self.head) > 1):
                counts[name] = Counter(cells)
        for piece in self.head[1:] if counts else ():
            columns = piece.columns(map(positions.__getitem__, counts))
            for count, cells in zip(counts.values(), columns):
                count.update(cells)
        readings |= {
            name: evidence.decide(name, c, name in categories) for name, c in counts.items()
        }
        quoted = (self.layout and self.layout.quoted) or ()
        for name, reading in readings.items():
            if positions[name] in quoted and reading.kind == "number" and not reading.notes:
                text = f"{name} is in quotes, as text is in this file, but was read as numbers."
                reading.notes.append(note("quoted_numbers", f"{text} {_category_advice(name)}."))
        return readings

    def evidence(self) -> Evidence:
        evidence = Evidence(self.head, len(self.names), self.dialect, self.layout)
        evidence.joins_spellings = self.is_text and not self.dialect.exact_levels
        return evidence

    def chunks(
        self,
        readings: dict[str, Reading],
        numbers: Sequence[str],
        levels: Sequence[str],
        uses_every_row: bool = False,
        is_dropped: Callable[[int], bool] | None = None,
    ) -> Iterator[Chunk]:
        """The reader may leave rows out of a chunk, and those are then not judged as totals."""
        numbers = list(dict.fromkeys(numbers))
        names = [*numbers, *dict.fromkeys(levels)]
        positions = [self.position(name) for name in names]
        self.totals = Totals(self.layout, self.notes)
        for piece in chain(self.head, self.tail):
            chunk = Chunk(piece.labels)
            for index, (name, cells) in enumerate(zip(names, piece.columns(positions))):
                reading = readings[name]
                try:
                    if index < len(numbers):
                        chunk.numbers[name], missing = _numbers(reading, cells, piece, is_dropped)
                    else:
                        chunk.levels[name], missing = reading.levels(cells)
                except BadValueError as error:
                    problem = self.bad_cell(name, readings, piece, error)
                    is_stray = error.is_text and reading.kind != "text"
                    raise DataError(problem + f". {_category_advice(name)}" * is_stray) from None
                if missing:
                    chunk.missing[name] = missing
                    chunk.gaps.append((f"{name} is missing", missing))
                if self.layout and index < len(numbers) and isinstance(reading, TextReading):
                    reading.codes.add(chunk.numbers[name], missing)
            unused, rows = set(chain(*chunk.missing.values())), range(len(chunk.labels))
            used = rows if uses_every_row or not unused else [i for i in rows if i not in unused]
            if self.is_text and numbers and used:
                self.totals.add(piece, chunk, self.names, used)
            yield chunk
            if self.is_text and len(chunk.labels) < len(piece.labels):
                self.totals.spare(set(piece.labels).difference(chunk.labels))
            if self.watch:
                self.watch(self, piece)
        if not self.watch:
            self.note_codes(readings)

    def note_codes(self, readings: dict[str, Reading]) -> None:
        """Once the readings have met every row."""
        for name, reading in readings.items():
            codes = reading.codes.suspects() if isinstance(reading, TextReading) else []
            if codes and "missing_code" not in map(kind_of, reading.notes):
                text = f"{name} holds {listing(codes)}, far from its other values. If that stands"
                text += f" for a missing value, give {self._missing_option(codes, readings)}."
                reading.notes.append(note("missing_code", text))

    def bad_cell(
        self, name: str, readings: dict[str, Reading], piece: Piece, error: BadValueError
    ) -> str:
        """The place, the fault, and the options that would get past it."""
        [cells], layout = piece.columns([self.position(name)]), self.layout
        label, cell = piece.labels[error.index], cells[error.index]
        problem = f"{self.place(label)}, column {name}: {error}"
        if readings[name].is_blank and self.watch and piece not in self.head:
            return f"{problem}, and the first rows had no value there. {STREAM_ADVICE}"
        if error.is_text and readings[name].kind == "text":
            return problem + ": the column holds text, which can only be a category"
        if not layout or is_number(cell) or (is_value(cell) and not error.is_text):
            return problem + ". Correct it, or make it None" * (error.is_text and not layout)
        if is_summary(cell):
            rows = [at for at, other in zip(piece.labels, cells) if is_summary(other)]
            return f"{problem}. If it marks totals, give {layout.lines_option(without=rows)}"
        above = zip(piece.labels, cells[: error.index])
        end = max((at + 1 for at, other in above if is_value(other.strip())), default=label)
        is_near_end = error.index >= len(cells) - 3
        if label < layout.first_values:
            option = layout.lines_option(layout.first_values)
            problem += f". If this is a row of units or more of the header, give {option}"
        elif end > layout.first_values and (end < label or cell in layout.cells or is_near_end):
            problem += f". If the table ends above it, give {layout.lines_option(stop=end)}"
        return f"{problem}. If it is missing, give {self._missing_option([cell.strip()], readings)}"

    def header_advice(self, formula: str) -> str:
        """For a formula with an unknown name: the options that make it known, or our guesses."""
        words = {*re.findall(r"[\w.]+", formula), *formula.split("`")[1::2]} - {*self.names, ""}
        if self.layout:
            cells = (pair for row in self.layout.preamble for pair in enumerate(row[2]))
            found = {j: cell for j, cell in cells if cell in words and not is_number(cell)}
            names = [found.get(j, cell) for j, cell in enumerate(self.layout.cells)]
            if names != self.layout.cells:
                return f"To use the names on another line, give {self.layout.names_option(names)}."
        return " ".join(text for text in self.notes if kind_of(text) == "header")

    @lazy
    def _positions(self) -> dict[str, int]:
        return {name: j for j, name in reversed(list(enumerate(self.names)))}

    def _missing_option(self, markers: list[str], readings: dict[str, Reading]) -> str:
        """The option replaces the usual markers, so it must list those that are in use."""
        in_use: set[str] = set()
        for piece in self.head:
            for reading, cells in zip(
                readings.values(), piece.columns(map(self.position, readings))
            ):
                in_use |= reading.missing.intersection(map(str.strip, cells))
        return typed("--missing", [*sorted(in_use - {""}), *markers])


def _numbers(reading: Reading, cells: Sequence[Any], piece: Piece, is_dropped: Any) -> Any:
    """What can't be read counts as missing, if the user has dropped its row."""
    blank = "" if isinstance(reading, TextReading) else None
    while True:
        try:
            return reading.numbers(cells)
        except BadValueError as error:
            at = error.index
            if not (is_dropped and cells[at] is not blank and is_dropped(piece.labels[at])):
                raise
            cells = [*cells[:at], blank, *cells[at + 1 :]]


def _category_advice(name: str) -> str:
    word = name if re.fullmatch(r"[^\W\d][\w.]*", name) else f"`{name}`"
    return f"If it is a category, write C({word}) in a formula"


def match_name(name: str, names: Sequence[str]) -> str:
    """The column that a name means, whatever its letter case, spacing or Unicode form."""
    if name in names:
        return name

    def normal(text: str) -> str:
        return re.sub(r"\s+", " ", unicodedata.normalize("NFKC", str(text))).strip()

    for simplify in (normal, lambda text: normal(text).casefold().lstrip("# ")):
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
