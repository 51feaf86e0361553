"""What a column's cells show about how to read it: its kind, its decimal mark, its date order."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from ..arithmetic.conversion import BadValueError
from ..hints import lazy
from ..render.notes import note
from .dialect import Dialect, typed
from .levels import chosen_spellings, is_among_codes, spelling_notes
from .numbers import DOUBTFUL, is_number, marks_shown, plain_column, undecorated
from .pieces import Piece
from .readings import BOTH_MARKS, TextReading
from .rows import Layout

SAMPLE = 1000  # distinct cells that vote
MAX_NUMBER_LIKE_LEVELS = 12
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NUMBER_LIKE = rf"\W{{0,3}}\d|.{{0,30}}(\d[:/]\d|\d{{4}}-\d\d-|\b({_MONTH})\w{{0,6}}\W+\d)"
_EIGHT_DIGITS = r" *(19|20)\d{6} *"
_DIGITS_AS_1 = str.maketrans("023456789", "1" * 9)


class Evidence:
    """What a table's pieces show. Nothing is refused here: a bad cell fails later, by its line."""

    def __init__(
        self, pieces: Sequence[Piece], width: int, dialect: Dialect, layout: Layout | None
    ) -> None:
        self._pieces, self._width, self._dialect = pieces, width, dialect
        self._quotes_text = bool(layout and layout.quoted is not None)
        self.has_semicolons = bool(layout and layout.separator == ";")
        self.joins_spellings = False

    def plain_reading(self, name: str, cells: Sequence[str]) -> TextReading | None:
        """The quick answer for a clean column of plain numbers."""
        try:
            if self._dialect.decimal == "," or not plain_column(cells[:32]):
                return None
        except BadValueError:
            return None
        text = "".join(cells).encode("ascii", "replace")
        if text.translate(None, b"-+.eE0123456789 ") or _is_blank(cells):
            return None
        if any(re.fullmatch(_EIGHT_DIGITS, cell) for cell in cells[:32] if len(cell) > 7):
            return None
        reading = TextReading("number", self._dialect.missing, name)
        is_shown = b"." in text and any(
            "." in c and not re.search(DOUBTFUL, c) for c in cells[:500]
        )
        reading.decimal = self._dialect.decimal or ("." if is_shown else None)
        reading.is_settled = bool(reading.decimal)
        return reading

    def decide(self, name: str, cells: Counter[str], is_category: bool) -> TextReading:
        counts: Counter[str] = Counter()
        for cell, count in cells.items():
            counts[cell.strip()] += count
        if is_category:
            reading = self._category(name, counts)
            reading.is_declared = True
            return reading
        present = [cell for cell in counts if cell not in self._dialect.missing]
        sample = present[:SAMPLE]
        rows = sum(counts[cell] for cell in sample)
        numeric = [cell for cell in sample if is_number(cell)]
        is_numeric = 2 * sum(map(counts.__getitem__, numeric)) >= rows
        is_numeric |= 2 * len(numeric) > len(sample)
        has_eight = any(re.fullmatch(_EIGHT_DIGITS, cell) for cell in numeric if len(cell) == 8)
        reading = TextReading("number", self._dialect.missing, name)
        reading.is_empty, reading.is_blank = not present, _is_blank(present)
        may_be_dates = not is_numeric or (has_eight and self._dialect.date_order != "none")
        if may_be_dates and re.search(r"\d\d", "".join(sample)):
            from .dates import date_format

            if found := date_format(name, {c: counts[c] for c in present}, self._dialect):
                reading.kind, reading.is_compact = "date", is_numeric
                reading.style, reading.order, reading.is_settled, reading.notes = found
                return reading
        if not is_numeric:
            # Cells such as "71 kg" or "Mon Jan 1 10:00" are measurements, unless a few recur.
            like = sum(bool(re.match(_NUMBER_LIKE, cell.lower())) for cell in sample)
            if like <= max(len(sample) / 2, min(MAX_NUMBER_LIKE_LEVELS, rows * 0.75), 3):
                return self._category(name, counts)
        self._choose_mark(reading, name, present)
        _choose_unit(reading, name, numeric)
        return reading

    def _choose_mark(self, reading: TextReading, name: str, present: list[str]) -> None:
        """The column's own, by vote; or else the one that the other columns show."""
        votes = Counter(islice(marks_shown(present), 49))
        reading.decimal = self._dialect.decimal or next((m for m, _ in votes.most_common()), None)
        reading.is_settled = bool(reading.decimal) and not reading.is_blank
        if reading.decimal:
            return
        doubtful = next((c for c in present if re.search("[.,．，]", c) and is_number(c)), "")
        marks = self._all_marks if doubtful else self._first_marks
        if len(marks) == 1 or (marks and doubtful):
            reading.decimal = BOTH_MARKS if len(marks) > 1 else min(marks)
        elif "." in doubtful and self.has_semicolons:  # which suggest a decimal comma
            text = f"In {name}, the point in {doubtful} was read as the decimal mark."
            text += " If it separates thousands, give --decimal comma."
            reading.notes.append(note("decimal_point", text))

    @lazy
    def _all_marks(self) -> set[str]:
        return self._marks_in(self._pieces)

    @lazy
    def _first_marks(self) -> set[str]:
        """For whole numbers, where only rows that come later could need a mark."""
        return self._marks_in([piece for piece in self._pieces[:1] if piece.has_commas()])

    def _marks_in(self, pieces: Sequence[Piece]) -> set[str]:
        """Those of the columns that are mostly numbers. Cells count by their few shapes."""
        columns: list[Counter[str]] = [Counter() for _ in range(self._width)]
        for piece in pieces:
            for shapes, cells in zip(columns, piece.columns(range(self._width))):
                texts = {c for c in cells if isinstance(c, str)} - self._dialect.missing
                text = re.sub(r"0(?<![\d.,]0)(?=[.,]\d)", "1111", "\0".join(texts))  # as in 0,125
                shapes.update(text.translate(_DIGITS_AS_1).split("\0") if texts else ())
        numeric = [
            shapes
            for shapes in columns
            if 2 * sum(n for shape, n in shapes.items() if is_number(shape)) > sum(shapes.values())
        ]
        return {mark for shapes in numeric for mark in marks_shown(shapes)}

    def _category(self, name: str, counts: Counter[str]) -> TextReading:
        missing = self._dialect.missing
        present = [cell for cell in counts if cell not in missing]
        kept, why = set(), "is in quotes, as text is in this file"
        if self._quotes_text:
            kept = set(missing) - {""}
        elif present:
            kept = {code for code in ("NA", "na") if is_among_codes(code, present)}
            why = "stands among other two-letter codes"
        is_bool = bool(present) and all(cell.lower() in ("true", "false") for cell in present)
        if not (is_bool or self._dialect.has_own_missing):
            missing -= kept
        reading = TextReading("bool" if is_bool else "text", missing, name)
        reading.is_settled = False
        for code in sorted((self._dialect.missing - missing).intersection(counts))[:1]:
            text = f"In {name}, {code} {why}, so it is a level. If it is a missing value, give"
            reading.notes.append(note("na_is_level", f"{text} {typed('--missing', [code])}."))
        if self.joins_spellings:
            levels = {cell: count for cell, count in counts.items() if cell not in missing}
            reading.spellings = chosen_spellings(levels)
            reading.notes += spelling_notes(name, levels, reading.spellings)
        return reading


def _choose_unit(reading: TextReading, name: str, numeric: list[str]) -> None:
    mark = "," if reading.decimal == "," else "."
    if not re.search(r"[^-.\d]", "".join(numeric), re.ASCII) and mark == ".":
        return
    read = [(cell, found) for cell in numeric if (found := undecorated(cell, mark))]
    units = Counter(unit for _, (text, unit) in read if unit or text.strip("0."))
    if units["%"] < units[""] or not units["%"]:
        del units["%"]  # the odd ones out are the ones to report
    del units[""]
    reading.unit = units.most_common(1)[0][0] if units else ""
    if reading.unit == "%":
        text = f"{name} is in percent, and was read as a fraction: 50% is 0.5."
        reading.notes.append(note("percent", text))
    for cell, (text, _) in read:
        reading.remark_on(cell, text)


def _is_blank(cells: Iterable[str]) -> bool:
    return not any(cell.strip("0.,+- ") for cell in cells)
