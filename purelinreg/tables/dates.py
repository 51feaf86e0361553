"""Dates and times as exact numbers of days since 1970."""

from __future__ import annotations

import datetime
import re

from .numbers import TO_ASCII

DAY = 86_400 * 10**9  # in nanoseconds
_EPOCH = datetime.datetime(1970, 1, 1)
_MONTHS = "january february march april may june july august september october november december"
_TIME = (
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d{1,9}))?)?"
    r" ?(?P<half>[ap]m)? ?(?P<zone>z|utc|gmt|[-+]\d\d(?::?\d\d)?)?"
)
_FORMS = [
    re.compile(rf"{date}(?:(?:t|,? +){_TIME})?" if date else _TIME, re.ASCII)
    for date in (
        r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
        r"(?P<year>\d{4})[-/年](?P<month>0?[1-9]|1[012])月?",
        r"(?P<first>\d\d?)(?P<gap>[-/.])(?P<next>\d\d?)(?P=gap)(?P<year>\d{4}|\d\d)",
        r"(?:[a-z]{3,9},? )?(?P<day>\d\d?)\.?[- ](?P<name>[a-z]{3,9})\.?,?[- ](?P<year>\d{4}|\d\d)",
        r"(?:[a-z]{3,9},? )?(?P<name>[a-z]{3,9})\.? (?P<day>\d\d?),? (?P<year>\d{4})",
        r"(?P<name>[a-z]{3,9})\.?[- ](?P<year>\d{4}|\d\d)",
        "",
    )
]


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


def order_shown(parts: dict[str, str]) -> str | None:
    """ "day" or "month", if this date can only have that one first."""
    first, second = int(parts.get("first", 0)), int(parts.get("next", 0))
    return "day" if first > 12 >= second else "month" if second > 12 >= first else None


def style_of(parts: dict[str, str]) -> str:
    """Cells of different styles are not on one scale."""
    return ("dates" if "year" in parts else "times") + " with a time zone" * ("zone" in parts)


def nanoseconds(parts: dict[str, str], order: str | None) -> int:
    """Since 1970, in UTC if a zone is given. Raises ValueError with what is wrong.

    >>> nanoseconds(date_parts("1970-01-02 12:00"), None) / DAY
    1.5
    """
    if len(parts.get("year", "1970")) < 4:
        raise ValueError("has a two-digit year, whose century is unknown; write it as 2024-01-31")
    day, month = int(parts.get("day", 1)), int(parts.get("month", 1))
    if "first" in parts:
        day, month = int(parts["first"]), int(parts["next"])
        if order is None and day != month:
            raise ValueError(
                "could have the day or the month first, and its column does not settle which; "
                'give --date-order day or month (date_order="day" in Python)'
            )
        if order == "month":
            day, month = month, day
    hour, minute, second = (int(parts.get(name, 0)) for name in ("hour", "minute", "second"))
    if "half" in parts and hour <= 12:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    try:
        moment = datetime.datetime(int(parts.get("year", 1970)), month, day, hour, minute, second)
    except ValueError:
        problem = "is not a valid date or time"
        raise ValueError(problem + f" with the {order} first" * ("first" in parts)) from None
    zone = parts.get("zone", "z").replace(":", "")
    ahead = int(zone[:3]) * 60 + int(zone[0] + (zone[3:] or "0")) if zone[0] in "+-" else 0
    seconds = (moment - _EPOCH) // datetime.timedelta(seconds=1) - 60 * ahead
    return seconds * 10**9 + int(parts.get("fraction", "0").ljust(9, "0"))


def date_text(days: float) -> str:
    try:
        moment = _EPOCH + datetime.timedelta(seconds=round(days * 86_400))
    except (OverflowError, ValueError):
        return f"{days:.12g}"
    return moment.isoformat(" ").removesuffix(" 00:00:00")
