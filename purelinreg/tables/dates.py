"""Dates and times as exact numbers of days since 1970."""

from __future__ import annotations

import datetime
import re
from collections import Counter
from itertools import islice

from ..render.notes import note
from .dialect import Dialect
from .numbers import TO_ASCII

DAY = 86_400 * 10**9  # in nanoseconds
_EPOCH = datetime.datetime(1970, 1, 1)
_MONTHS = "january february march april may june july august september october november december"
_TIME = (
    r"(?P<hour>\d{1,6}):(?P<minute>\d\d)(?::(?P<second>\d\d))?(?:[.,](?P<fraction>\d{1,9}))?"
    r" ?(?P<half>[ap]m)? ?(?P<zone>z|utc|gmt|[-+]\d\d(?::?\d\d)?)?"
)
_FORMS = [
    re.compile(rf"{date}(?:(?:t|,? +){_TIME})?" if date else _TIME, re.ASCII)
    for date in (
        r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
        r"(?P<year>\d{4})[-/年](?P<month>0?[1-9]|1[012])月?",
        r"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[012])(?P<day>0[1-9]|[12]\d|3[01])",
        r"(?P<year>\d{4})[- ]?q(?P<quarter>[1-4])",
        r"q(?P<quarter>[1-4])[- ](?P<year>\d{4})",
        r"(?P<first>\d\d?)(?P<gap>[-/.])(?P<next>\d\d?)(?P=gap)(?P<year>\d{4}|\d\d)",
        r"(?:[a-z]{3,9},? )?(?P<day>\d\d?)\.?[- ](?P<name>[a-z]{3,9})\.?,?[- ](?P<year>\d{4}|\d\d)",
        r"(?:[a-z]{3,9},? )?(?P<name>[a-z]{3,9})\.? (?P<day>\d\d?),? (?P<year>\d{4})",
        r"(?P<name>[a-z]{3,9})\.?[- ](?P<year>\d{4}|\d\d)",
        "",
    )
]


def date_format(
    name: str, counts: dict[str, int], dialect: Dialect
) -> tuple[str, str | None, bool, list[str]] | None:
    """If most cells are dates: their style, what comes first, whether that is sure, and notes."""
    sample = {cell: date_parts(cell) for cell in islice(counts, 1000)}
    years = [re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", cell) for cell in sample]
    if len(years) > 1 and all(year and int(year[2]) == int(year[1]) + 1 for year in years):
        return None  # seasons, such as 2009-10
    dates = {cell: parts for cell, parts in sample.items() if parts}
    styles: Counter[str] = Counter()
    for cell, parts in dates.items():
        styles[style_of(parts)] += counts[cell]
    if 2 * sum(styles.values()) < sum(map(counts.__getitem__, sample)):
        return None
    style, has_order = styles.most_common(1)[0][0], any("first" in p for p in dates.values())
    if style.startswith("times"):
        order, text = (
            dialect.time_order,
            f"{name} holds {style} and was read as fractions of a day.",
        )
        if not order and (pairs := [cell for cell, parts in dates.items() if _is_pair(parts)]):
            text += f" {max(pairs[:2])} is hours and minutes. If it is minutes and seconds, give"
            text += " --time-order minute."
        return style, order, True, [note("dates", text)]
    order = dialect.date_order if dialect.date_order != "none" else None
    if has_order and not order:
        order = next(filter(None, (_order_shown(date_parts(cell) or {}) for cell in counts)), None)
        order = None if order == "day" and _may_start_with_year([*dates.values()]) else order
    first = f", with the {order} first," if has_order else ""
    text = f"{name} holds {style}{first} and was read as days since 1970-01-01."
    if any(len(parts.get("year", "")) == 2 for parts in dates.values()):
        text += " Two-digit years were taken to lie between 1969 and 2068."
    if any(map(str.isdigit, dates)):
        text += " To read it as numbers, give --date-order none."
    return style, order, bool(order) or not has_order, [note("dates", text)]


def date_parts(cell: str) -> dict[str, str] | None:
    """The named fields of anything written like a date or a time."""
    text = (cell if cell.isascii() else cell.translate(TO_ASCII)).strip().lower()
    for form in _FORMS:
        if match := form.fullmatch(text):
            parts = {name: value for name, value in match.groupdict().items() if value}
            if "name" in parts:
                names = _MONTHS.split()
                found = [m for m, name in enumerate(names, 1) if name.startswith(parts["name"])]
                if not found:
                    return None
                parts["month"] = str(found[0])
            return parts
    return None


def _order_shown(parts: dict[str, str]) -> str | None:
    """ "day" or "month", if this date can only have that one first."""
    first, second = int(parts.get("first", 0)), int(parts.get("next", 0))
    return "day" if first > 12 >= second else "month" if second > 12 >= first else None


def _may_start_with_year(dates: list[dict[str, str]]) -> bool:
    """As in 24/01/31. Days would take more values than years do."""
    firsts, lasts = ({parts.get(field, "") for parts in dates} for field in ("first", "year"))
    can = {len(field) for field in firsts | lasts} == {2} and "01" <= min(lasts) <= max(
        lasts
    ) <= "31"
    return can and len(firsts) <= len(lasts)


def _is_pair(parts: dict[str, str]) -> bool:
    """A time such as 0:30, which a clock or a stopwatch may have shown."""
    return not parts.keys() & {"year", "second", "half", "zone"}


def style_of(parts: dict[str, str]) -> str:
    """Cells of different styles are not on one scale."""
    return ("dates" if "year" in parts else "times") + " with a time zone" * ("zone" in parts)


def nanoseconds(parts: dict[str, str], order: str | None) -> int:
    """Since 1970, in UTC if a zone is given. Raises ValueError with what is wrong.

    >>> nanoseconds(date_parts("1970-01-02 12:00"), None) / DAY
    1.5
    """
    hour, minute, second = (int(parts.get(name, 0)) for name in ("hour", "minute", "second"))
    if _is_pair(parts) and order == "minute":
        hour, minute, second = hour // 60, hour % 60, minute
    elif "fraction" in parts and "second" not in parts:
        raise ValueError("has a fraction but no seconds; for a stopwatch, give --time-order minute")
    if "half" in parts and hour <= 12:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    days, hour = (0, hour) if "year" in parts else divmod(hour, 24)  # elapsed time has no end
    date = _calendar_date(parts, order)
    try:
        moment = datetime.datetime(*date, hour, minute, second) + datetime.timedelta(days)
    except ValueError:
        problem = "is not a valid date or time"
        raise ValueError(problem + f" with the {order} first" * ("first" in parts)) from None
    zone = parts.get("zone", "z").replace(":", "")
    ahead = int(zone[:3]) * 60 + int(zone[0] + (zone[3:] or "0")) if zone[0] in "+-" else 0
    seconds = (moment - _EPOCH) // datetime.timedelta(seconds=1) - 60 * ahead
    return seconds * 10**9 + int(parts.get("fraction", "0").ljust(9, "0"))


def _calendar_date(parts: dict[str, str], order: str | None) -> tuple[int, int, int]:
    year, day = parts.get("year", "1970"), parts.get("day", "1")
    month = parts.get("month", str(3 * int(parts.get("quarter", 1)) - 2))
    if "first" in parts:
        day, month, is_short = parts["first"], parts["next"], len(year) == 2
        if order is None and (is_short or int(day) != int(month)):
            orders = ["day", "month", "year"][: 2 + is_short]
            options = " or ".join(f"--date-order {first}" for first in orders)
            raise ValueError(
                f"leaves open what comes first, and so does its column; give {options}"
            )
        if order == "month":
            day, month = month, day
        elif order == "year":
            year, day = day, year
    elif len(year) == 2 and "day" not in parts and order != "month":
        raise ValueError("may end in a day or in a year; if it is a year, give --date-order month")
    century = 0 if len(year) > 2 else 1900 if int(year) > 68 else 2000  # as POSIX has it
    return century + int(year), int(month), int(day)


def date_text(days: float) -> str:
    try:
        moment = _EPOCH + datetime.timedelta(seconds=round(days * 86_400))
    except (OverflowError, ValueError):
        return f"{days:.12g}"
    return moment.isoformat(" ").removesuffix(" 00:00:00")
