"""A stream is read as its first rows suggest. At its end we ask whether all the rows agree."""

from __future__ import annotations

import re

from ..errors import DataError
from ..render.notes import kind_of
from ..tables.levels import level_text, spelling_key
from ..tables.numbers import marks_shown
from ..tables.pieces import Piece
from ..tables.readings import Reading, TextReading
from ..tables.table import STREAM_ADVICE, Table


def shows_comma(piece: Piece, width: int, readings: dict[str, Reading]) -> bool:
    """Is a comma the decimal mark anywhere, while some column has none of its own?"""
    is_open = any(r.kind == "number" and not getattr(r, "decimal", "") for r in readings.values())
    if not (is_open and piece.has_commas() and re.search(r",\d", piece.text())):
        return False
    return "," in marks_shown(c for cells in piece.columns(range(width)) for c in cells if "," in c)


def merge_readings(readings: dict[str, Reading], later: dict[str, Reading]) -> None:
    for (name, reading), other in zip(readings.items(), later.values()):
        assert isinstance(reading, TextReading) and isinstance(other, TextReading)
        if len({reading.unit, other.unit} - {""}) > 1:
            raise DataError(f"column {name} holds both {reading.unit} and {other.unit}")
        reading.unit = reading.unit or other.unit
        reading.doubtful = reading.doubtful or other.doubtful
        reading.met.update(other.met)
        reading.codes.merge(other.codes)
        reading.notes += [n for n in other.notes if kind_of(n) not in map(kind_of, reading.notes)]


def confirm(readings: dict[str, Reading], first: Table, has_comma: bool) -> None:
    evidence = first.evidence()
    for name, reading in readings.items():
        assert isinstance(reading, TextReading)
        is_unnoted = "decimal_point" not in map(kind_of, reading.notes)
        if reading.doubtful and (has_comma or (evidence.has_semicolons and is_unnoted)):
            raise DataError(
                f"in column {name}, the point in {reading.doubtful} may separate thousands, which"
                " the first rows left open; give --decimal point or --decimal comma"
            )
        if reading.kind not in ("text", "bool") or not reading.met:
            continue
        whole = evidence.decide(name, reading.met, reading.is_declared)
        levels, problem = set(map(level_text, reading.met)), ""
        if whole.kind not in ("text", "bool"):
            problem = "holds mostly numbers, but starts with text in its first rows"
        elif doubt := levels & (whole.missing ^ reading.missing):
            problem = f"has {min(doubt)} as a level or as missing, unlike its first rows"
        elif doubt := {s for s in levels if _spelled(s, reading) != _spelled(s, whole)}:
            problem = f"spells {min(doubt)!r} in ways that change after its first rows"
        if problem:
            raise DataError(f"column {name} {problem}. {STREAM_ADVICE}")
        reading.notes = whole.notes


def _spelled(level: str, reading: Reading) -> str:
    return reading.spellings.get(spelling_key(level), level)
