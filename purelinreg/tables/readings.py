"""How one column is read. The choice is made once for the column, never cell by cell."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence

from ..arithmetic.column import Column
from ..arithmetic.conversion import BadValueError, bad_value, to_column
from ..arithmetic.scalars import DOUBLE, is_missing
from ..errors import shown
from ..hints import Any
from ..render.notes import kind_of, note
from .codes import Codes
from .dialect import MISSING
from .levels import level_key, level_text, lookalike_notes, spelling_key
from .numbers import DOUBTFUL, is_number, plain_column, undecorated

BOTH_MARKS = "both"  # in place of a decimal mark, if the file shows each
_SPREADSHEET_ERROR = r"#(DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!|##+)|Err:\d+"


class Reading:
    """Python values. `kind` is "number", "date", "bool" or "text"; the last two are categories.

    `numbers` and `levels` also give the positions of the missing cells, and raise BadValueError.
    """

    is_settled = True  # whether more of the column could change nothing
    is_empty = is_blank = False  # it has no value, or none but 0
    declared_order: Sequence[str] = ()  # of the levels, as a frame's category has one

    def __init__(self, kind: str, precision: int = DOUBLE) -> None:
        self.kind, self.precision = kind, precision
        self.missing: frozenset[str] = frozenset()
        self.spellings: dict[str, str] = {}  # of the levels, under their `spelling_key`
        self.notes: list[str] = []

    def numbers(self, cells: Sequence[Any]) -> tuple[Column, list[int]]:
        return to_column(cells, self.precision)

    def levels(self, cells: Sequence[Any]) -> tuple[list[str], list[int]]:
        markers = set(map(level_key, self.missing - MISSING))  # the user's own match by value
        try:
            labels = {cell: self._level(cell, cells, markers) for cell in set(cells)}
        except TypeError:
            index = next(i for i, cell in enumerate(cells) if cell.__hash__ is None)
            raise bad_value(index, f"{shown(cells[index])} is not a number or text") from None
        levels = list(map(labels.__getitem__, cells))
        if "" not in labels.values():
            return levels, []
        return levels, [i for i, level in enumerate(levels) if not level]

    def level_notes(self, name: str, levels: list[str], is_declared: bool) -> list[str]:
        """On a column that has been read as a category, once all its levels are known."""
        notes = []
        if len(levels) == 1:
            text = f"{name} has the single level {levels[0]}, so it can explain nothing."
            notes.append(note("single_level", text))
        elif not is_declared:
            text = f"{name} is not numeric, so it is a category, with {len(levels)} levels."
            notes.append(note("category", text))
        return [*notes, *lookalike_notes(name, levels)]

    def _level(self, cell: Any, cells: Sequence[Any], markers: set[str]) -> str:
        """An empty text for a missing cell."""
        if not isinstance(cell, str):
            without_zeros = re.sub(r"^(-?\d+)\.0*$|^(-?\d+\.\d*?)0+$", r"\1\2", str(cell))
            return "" if is_missing(cell) else without_zeros
        level = level_text(cell)
        if level in self.missing or (markers and level_key(level) in markers):
            return ""
        if level[:1] in ("#", "E") and re.fullmatch(_SPREADSHEET_ERROR, level):
            raise bad_value(cells.index(cell), f"{level!r} is a spreadsheet's error value")
        return self.spellings.get(spelling_key(level), level) if self.spellings else level


class TextReading(Reading):
    """Cells of text. With `decimal` None a point is the mark, and any comma is in doubt.

    It remembers what it met, by which a stream can tell whether its first rows misled it.
    """

    is_declared = False  # a category, whatever its cells look like
    is_compact = False  # dates such as 20210327, which are also numbers

    def __init__(self, kind: str, missing: frozenset[str], name: str = "") -> None:
        super().__init__(kind)
        self.missing, self._name = missing, name
        self.decimal: str | None = None
        self.unit = self.style = ""
        self.order: str | None = None
        self.met: Counter[str] = Counter()  # the cells that were read as levels
        self.doubtful = ""  # a number whose point was taken for the decimal mark
        self.codes = Codes()

    def levels(self, cells: Sequence[str]) -> tuple[list[str], list[int]]:
        self.met.update(cells)
        return super().levels(cells)

    def remark_on(self, cell: str, plain: str) -> None:
        """Note the first number that has thousands separators or brackets."""
        is_formatted = "(" in cell or ("." if self.decimal == "," else ",") in cell
        if is_formatted and "number_format" not in map(kind_of, self.notes):
            text = f"In {self._name}, numbers such as {cell} were read as {plain}."
            self.notes.append(note("number_format", text))

    def numbers(self, cells: Sequence[str]) -> tuple[Column, list[int]]:
        column, missing = self._numbers(cells)
        if not (self.decimal or self.doubtful) and column.denominator > 100 and not self.style:
            self.doubtful = next((c.strip() for c in cells if re.search(DOUBTFUL, c)), "")
        return column, missing

    def _numbers(self, cells: Sequence[str]) -> tuple[Column, list[int]]:
        is_plain = self.kind not in ("date", "bool") and self.unit != "%"
        if is_plain and self.missing <= MISSING and (column := self._plain(cells)):
            return column, []
        missing = [i for i, cell in enumerate(cells) if cell.strip() in self.missing]
        cells = list(cells)
        for i in missing:
            cells[i] = "0"
        if self.kind == "date":
            return self._days(cells, set(missing)), missing
        column = self._plain(cells) if is_plain else None
        column = column or plain_column([self._normal(cell, i) for i, cell in enumerate(cells)])
        assert column
        for marker in self.missing - MISSING:  # -999 also marks -999.0 and −999,00
            found = undecorated(marker, ".") or undecorated(marker, ",")
            if found and (value := plain_column(found[:1])):
                target, scale = value.integers[0] * column.denominator, value.denominator
                missing += [i for i, n in enumerate(column.integers) if n * scale == target]
        gaps = set(missing)
        if gaps and self.missing - MISSING:
            column = column.holding([0 if i in gaps else n for i, n in enumerate(column.integers)])
        return column, sorted(gaps)

    def _plain(self, cells: Sequence[str]) -> Column | None:
        if self.decimal in (None, "."):
            return plain_column(cells)
        text = "\0".join(cells)
        if "." in text:
            return None
        return plain_column(text.replace(",", ".").split("\0") if "," in text else cells)

    def _normal(self, cell: str, index: int) -> str:
        word = cell.strip()
        if self.kind == "bool" and word.lower() in ("true", "false"):
            return "1" if word.lower() == "true" else "0"
        found = undecorated(word, "," if self.decimal == "," else ".")
        in_doubt = {None: "[,，]", BOTH_MARKS: "[.,．，]"}.get(self.decimal)
        if not found or (in_doubt and re.search(in_doubt, word)):
            raise self._not_a_number(word, index)
        text, unit = found
        if not self.unit and unit != "%":  # a currency sign changes no value, and may come late
            self.unit = unit
        lacks_sign = not unit and (self.unit != "%" or not text.strip("0."))
        if unit != self.unit and not lacks_sign:
            raise bad_value(
                index, f"{word[:40]!r} is not in the column's unit ({self.unit or 'plain numbers'})"
            )
        self.remark_on(word, text)
        return text

    def _not_a_number(self, word: str, index: int) -> BadValueError:
        reason = self._why_not(word)
        error = bad_value(index, f"{word[:40]!r} {reason or 'is not a number'}")
        error.is_text = not reason
        return error

    def _why_not(self, word: str) -> str:
        if re.fullmatch(_SPREADSHEET_ERROR, word):
            return "is a spreadsheet's error value"
        if word.lstrip("+-").lower() in ("inf", "infinity", "∞"):
            return "is not a finite number"
        if not is_number(word):
            return ""
        if self.decimal in (None, BOTH_MARKS):
            option = 'give --decimal point or --decimal comma (decimal="." or "," in Python)'
            return f"leaves open what is the decimal mark and what separates thousands; {option}"
        return f"does not use {self.decimal!r} as the decimal mark, as its column does"

    def _days(self, cells: Sequence[str], missing: set[int]) -> Column:
        from .dates import DAY, date_parts, nanoseconds, style_of

        known: dict[str, int] = {}
        for index, cell in enumerate(cells):
            if cell not in known and index not in missing:
                parts = date_parts(cell)
                if not parts or style_of(parts) != self.style:
                    problem = f"is not like the rest of its column, which holds {self.style}"
                    problem += ". If they are numbers, give --date-order none" * self.is_compact
                    error = bad_value(index, f"{cell.strip()[:40]!r} {problem}")
                    error.is_text = not parts
                    raise error
                try:
                    known[cell] = nanoseconds(parts, self.order)
                except ValueError as problem:
                    raise bad_value(index, f"{cell.strip()[:40]!r} {problem}") from None
        unit = math.gcd(DAY, *known.values())
        return Column([known.get(cell, 0) // unit for cell in cells], DAY // unit)
