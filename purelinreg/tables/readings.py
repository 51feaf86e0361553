"""How one column is read. The choice is made once for the column, never cell by cell."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from ..arithmetic.column import Column
from ..arithmetic.conversion import BadValueError, bad_value, to_column
from ..arithmetic.scalars import DOUBLE, is_missing
from ..errors import DataError
from ..hints import Any
from ..render.notes import note
from .dialect import MISSING
from .levels import is_among_codes, level_key, level_text, lookalike_notes
from .numbers import is_number, plain_column, undecorated

_SPREADSHEET_ERROR = r"#(DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!|##+)|Err:\d+"


class Reading:
    """Python values. `kind` is "number", "date", "bool" or "text"; the last two are categories.

    `numbers` and `levels` also give the positions of the missing cells, and raise BadValueError.
    """

    is_settled = True  # whether more of the column could change nothing
    is_empty = False
    declared_order: Sequence[str] = ()  # of the levels, as a frame's category has one

    def __init__(self, kind: str, precision: int = DOUBLE) -> None:
        self.kind, self.precision = kind, precision
        self.missing: frozenset[str] = frozenset()
        self.notes: list[str] = []

    def numbers(self, cells: Sequence[Any]) -> tuple[Column, list[int]]:
        return to_column(cells, self.precision)

    def levels(self, cells: Sequence[Any]) -> tuple[list[str], list[int]]:
        try:
            labels = {cell: self._level(cell, cells) for cell in set(cells)}
        except TypeError:
            index = next(i for i, cell in enumerate(cells) if cell.__hash__ is None)
            raise bad_value(index, f"{cells[index]!r:.40} is not a number or text") from None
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
        return [*notes, *self._confirm(name, levels, is_declared), *lookalike_notes(name, levels)]

    def _confirm(self, name: str, levels: list[str], is_declared: bool) -> list[str]:
        return []

    def _level(self, cell: Any, cells: Sequence[Any]) -> str:
        """An empty text for a missing cell."""
        if not isinstance(cell, str):
            without_zeros = re.sub(r"^(-?\d+)\.0*$|^(-?\d+\.\d*?)0+$", r"\1\2", str(cell))
            return "" if is_missing(cell) else without_zeros
        level = level_text(cell)
        if level[:1] in ("#", "E") and re.fullmatch(_SPREADSHEET_ERROR, level):
            raise bad_value(cells.index(cell), f"{level!r} is a spreadsheet's error value")
        own_markers = map(level_key, self.missing - MISSING)
        is_own_marker = level_key(level) in own_markers
        return "" if level in self.missing or is_own_marker else level


class TextReading(Reading):
    """Cells of text. With `decimal` None a point is the mark, and any comma is in doubt."""

    def __init__(self, kind: str, missing: frozenset[str]) -> None:
        super().__init__(kind)
        self.missing = missing
        self.decimal: str | None = None
        self.unit = self.style = ""
        self.order: str | None = None

    def numbers(self, cells: Sequence[str]) -> tuple[Column, list[int]]:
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

    def _confirm(self, name: str, levels: list[str], is_declared: bool) -> list[str]:
        """Later rows of a stream may contradict what its first ones suggested."""
        if not is_declared and 2 * sum(map(is_number, levels)) > len(levels):
            raise DataError(
                f"column {name} starts with text but holds mostly numbers. Correct it, or write"
                f" C({name})"
            )
        has_usual_markers = self.missing >= MISSING - {"NA", "na"}
        for code in {"NA", "na"}.intersection(levels) if has_usual_markers else ():
            if not is_among_codes(code, levels):
                raise DataError(
                    f"in column {name}, {code} is a level or a missing value, but later rows leave"
                    " open which. Give --missing"
                )
            text = (
                f"In {name}, {code} stands among other two-letter codes, so it is a level and not a"
                f" missing value (--missing {code} overrides that)."
            )
            return [note("na_is_level", text)]
        return []

    def _plain(self, cells: Sequence[str]) -> Column | None:
        if self.decimal != ",":
            return plain_column(cells)
        text = "\0".join(cells)
        if "." in text:
            return None
        return plain_column(text.replace(",", ".").split("\0") if "," in text else cells)

    def _normal(self, cell: str, index: int) -> str:
        word = cell.strip()
        if self.kind == "bool" and word.lower() in ("true", "false"):
            return "1" if word.lower() == "true" else "0"
        found = undecorated(word, self.decimal or ".")
        if not found or (self.decimal is None and "," in word.replace("，", ",")):
            raise self._not_a_number(word, index)
        text, unit = found
        lacks_sign = not unit and (self.unit != "%" or not text.strip("0."))
        if unit != self.unit and not lacks_sign:
            raise bad_value(
                index, f"{word[:40]!r} is not in the column's unit ({self.unit or 'plain numbers'})"
            )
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
        option = 'give --decimal point or --decimal comma (decimal="." or "," in Python)'
        if self.decimal is None:
            return (
                f"leaves open whether a comma is the decimal mark or separates thousands; {option}"
            )
        return f"does not use {self.decimal!r} as the decimal mark, as its column does"

    def _days(self, cells: Sequence[str], missing: set[int]) -> Column:
        from .dates import DAY, date_parts, nanoseconds, style_of

        known: dict[str, int] = {}
        for index, cell in enumerate(cells):
            if cell not in known and index not in missing:
                parts = date_parts(cell)
                try:
                    if not parts or style_of(parts) != self.style:
                        raise ValueError(
                            f"is not like the rest of its column, which holds {self.style}"
                        )
                    known[cell] = nanoseconds(parts, self.order)
                except ValueError as problem:
                    raise bad_value(index, f"{cell.strip()[:40]!r} {problem}") from None
        unit = math.gcd(DAY, *known.values())
        return Column([known.get(cell, 0) // unit for cell in cells], DAY // unit)
