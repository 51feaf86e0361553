"""Python's, NumPy's and pandas' times as exact numbers of days. A date counts from 1970."""

from collections.abc import Sequence

from ...arithmetic.column import Column
from ...arithmetic.conversion import bad_value
from ...arithmetic.runtime import gcd
from ...arithmetic.scalars import is_missing
from ...hints import Any
from ...render.notes import note

SECOND = 10**18  # ticks: NumPy's finest unit is the attosecond
DAY = 86_400 * SECOND
_TICKS: dict[str, int] = {u: 1000**k for k, u in enumerate(["as", "fs", "ps", "ns", "us", "ms"])}
_TICKS.update(s=SECOND, m=60 * SECOND, h=3600 * SECOND, D=DAY, W=7 * DAY)
_EPOCH = 719_163  # the ordinal of 1970-01-01
_SCALES = {"dates": "days since 1970-01-01", "times": "fractions of a day", "durations": "days"}


def style_of(value: Any) -> str:
    """Such as "dates", or "" for what is no time. Different styles are not on one scale."""
    kind = type(value)
    if kind.__name__ == "timedelta64" or hasattr(kind, "total_seconds"):
        return "durations"
    zone = " with a time zone" if getattr(value, "tzinfo", None) else ""
    if kind.__name__ in ("datetime64", "Period") or hasattr(kind, "toordinal"):
        return "dates" + zone
    return "times" + zone if hasattr(kind, "isoformat") else ""


def days(cells: Sequence[Any], style: str) -> tuple[Column, list[int]]:
    """The values, in UTC if they have a zone, and the positions of the missing ones."""
    ticks, missing = [0] * len(cells), []
    for i, cell in enumerate(cells):
        if is_missing(cell):
            missing.append(i)
        elif style_of(cell) != style:
            raise bad_value(i, f"{repr(cell)[:60]} is not like its column, which holds {style}")
        else:
            try:
                ticks[i] = _ticks(cell)
            except KeyError:
                raise bad_value(i, f"{cell} is no fixed number of days") from None
    unit = DAY
    for count in ticks:
        unit = gcd(unit, count)
    return Column([count // unit for count in ticks], DAY // unit), missing


def days_note(name: str, style: str) -> str:
    return note("dates", f"{name} holds {style} and was read as {_SCALES[style.split()[0]]}.")


def _ticks(value: Any) -> int:
    if type(value).__name__ == "Period":
        value = value.start_time
    if hasattr(value, "to_numpy"):  # of pandas
        value = value.to_numpy()
    if hasattr(value, "dtype"):
        unit = value.dtype.str[4:-1].lstrip("0123456789")  # of "<M8[15m]"
        unit = "D" if value.dtype.kind == "M" and unit in ("Y", "M") else unit
        return _TICKS[unit] * int(value.astype(f"{value.dtype.kind}8[{unit}]").astype("i8"))
    if hasattr(value, "total_seconds"):
        return int(value.days * DAY + value.seconds * SECOND + value.microseconds * _TICKS["us"])
    ticks = (value.toordinal() - _EPOCH) * DAY if hasattr(value, "toordinal") else 0
    if hasattr(value, "hour"):
        ticks += ((value.hour * 60 + value.minute) * 60 + value.second) * SECOND
        ticks += value.microsecond * _TICKS["us"]
        ticks -= _ticks(value.utcoffset()) if value.utcoffset() else 0
    return int(ticks)
