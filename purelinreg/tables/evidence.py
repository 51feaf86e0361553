"""What a column's cells show about how to read it: its kind, its decimal mark, its date order."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from ..arithmetic.conversion import BadValueError
from ..render.notes import note
from .dialect import Dialect
from .levels import is_among_codes
from .numbers import is_number, plain_column, undecorated
from .readings import TextReading

SAMPLE = 1000  # distinct cells that vote
MAX_NUMBER_LIKE_LEVELS = 12
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NUMBER_LIKE = rf"\W{{0,3}}\d|.{{0,30}}(\d[:/]\d|\d{{4}}-\d\d-|\b({_MONTH})\w{{0,6}}\W+\d)"


def plain_reading(cells: Sequence[str], dialect: Dialect) -> TextReading | None:
    """The quick answer for a clean column: plain numbers whose point can't separate thousands."""
    try:
        if dialect.decimal == "," or not plain_column(cells[:32]):
            return None
    except BadValueError:
        return None
    text = "\0".join(cells)
    if not text.isascii() or re.search(r"[^-+.eE0-9 \0]", text):
        return None
    reading = TextReading("number", dialect.missing)
    shown = any(re.search(r"\.\d{0,2}$|\.\d{4}|^-?0?\.|\d{4}\.", c.strip()) for c in cells[:200])
    reading.decimal = dialect.decimal or ("." if shown else None)
    reading.is_settled = bool(reading.decimal)
    return reading


def decide(
    name: str,
    cells: Counter[str],
    dialect: Dialect,
    is_category: bool,
    mark_elsewhere: Callable[[], str | None],
) -> TextReading:
    """Nothing is refused here. A cell that the reading can't take fails later, with its line."""
    counts: Counter[str] = Counter()
    for cell, count in cells.items():
        counts[cell.strip()] += count
    present = [cell for cell in counts if cell not in dialect.missing]
    sample = present[:SAMPLE]
    rows = sum(counts[cell] for cell in sample)
    numeric = [cell for cell in sample if is_number(cell)]
    reading = TextReading("number", dialect.missing)
    reading.is_empty = not present

    if is_category:
        return _category(present, dialect)
    is_numeric = 2 * sum(counts[cell] for cell in numeric) >= rows or 2 * len(numeric) > len(sample)
    if not is_numeric and not _is_date(reading, name, counts, present, dialect):
        # Cells such as "71 kg" or "Mon Jan 1 10:00" are measurements, unless a few keep recurring.
        like = sum(bool(re.match(_NUMBER_LIKE, cell.lower())) for cell in sample)
        if like <= max(len(sample) / 2, min(MAX_NUMBER_LIKE_LEVELS, rows * 0.75), 3):
            return _category(present, dialect)
    if reading.kind == "number":
        _choose_marks(reading, name, present, numeric, dialect, mark_elsewhere)
    return reading


def mark_shown(cells: Iterable[str]) -> str | None:
    """The decimal mark, by the vote of those cells that only one mark can read."""
    votes: Counter[str] = Counter()
    marked = (cell for cell in cells if re.search("[.,．，]", cell))
    for cell in marked:
        fitting = [mark for mark in ".," if undecorated(cell, mark)]
        if len(fitting) == 1:
            votes[fitting[0]] += 1
            if votes[fitting[0]] >= 25:
                break
    return votes.most_common(1)[0][0] if votes else None


def _choose_marks(
    reading: TextReading,
    name: str,
    present: list[str],
    numeric: list[str],
    dialect: Dialect,
    mark_elsewhere: Callable[[], str | None],
) -> None:
    reading.decimal = dialect.decimal or mark_shown(present)
    reading.is_settled = bool(reading.decimal and present)
    reading.decimal = reading.decimal or mark_elsewhere()
    mark = reading.decimal or "."
    read = [(cell, found) for cell in numeric if (found := undecorated(cell, mark))]
    units = Counter(unit for _, (text, unit) in read if unit or text.strip("0."))
    if units["%"] < units[""] or not units["%"]:
        del units["%"]  # the odd ones out are the ones to report
    del units[""]
    reading.unit = units.most_common(1)[0][0] if units else ""

    if reading.unit == "%":
        text = f"{name} is in percent, and was read as a fraction: 50% is 0.5."
        reading.notes.append(note("percent", text))
    group = "," if mark == "." else "."
    for cell, (text, _) in islice((r for r in read if group in r[0] or "(" in r[0]), 1):
        reading.notes.append(
            note("number_format", f"In {name}, numbers such as {cell} were read as {text}.")
        )


def _is_date(
    reading: TextReading, name: str, counts: Counter[str], present: list[str], dialect: Dialect
) -> bool:
    sample = present[:SAMPLE]
    if not re.search(r"\d\d", "".join(sample)):
        return False
    from .dates import date_parts, order_shown, style_of

    years = [re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", cell) for cell in sample]
    if len(years) > 1 and all(year and int(year[2]) == int(year[1]) + 1 for year in years):
        return False  # seasons, such as 2009-10
    styles: Counter[str] = Counter()
    has_order = False
    for cell in sample:
        if parts := date_parts(cell):
            styles[style_of(parts)] += counts[cell]
            has_order |= "first" in parts
    if 2 * sum(styles.values()) < sum(counts[cell] for cell in sample):
        return False
    reading.kind, reading.style = "date", styles.most_common(1)[0][0]
    shown = (order_shown(date_parts(cell) or {}) for cell in present if has_order)
    reading.order = dialect.date_order or next(filter(None, shown), None)
    reading.is_settled = bool(reading.order) or not has_order
    order = f", with the {reading.order} first," if has_order else ""
    scale = "days since 1970-01-01" if reading.style.startswith("dates") else "fractions of a day"
    text = f"{name} holds {reading.style}{order} and was read as {scale}."
    reading.notes.append(note("dates", text))
    return True


def _category(present: list[str], dialect: Dialect) -> TextReading:
    is_bool = bool(present) and all(cell.lower() in ("true", "false") for cell in present)
    reading = TextReading("bool" if is_bool else "text", dialect.missing)
    reading.is_settled = False
    if present and not dialect.has_own_missing:
        reading.missing -= {code for code in ("NA", "na") if is_among_codes(code, present)}
    return reading
