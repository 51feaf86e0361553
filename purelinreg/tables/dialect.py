"""What users can tell the reader when a file does not settle it."""

from __future__ import annotations

import codecs
import csv
import re
import sys
from collections.abc import Iterable

from ..checks import flag, items, one_of, require, text_of, whole_number
from ..errors import PurelinregError, shown
from ..hints import Any

MISSING = frozenset(
    ["", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "null", "NULL", "Null", "#N/A", "<NA>"]
)
OPTIONS = ["separator", "decimal", "encoding", "missing", "date_order", "skip", "names", "lines"]
OPTIONS += ["time_order", "exact_levels"]
DATE_ORDERS, TIME_ORDERS = ("day", "month", "year", "none"), ("hour", "minute")
END = sys.maxsize  # of a range of lines that is open
_WORDS = {"comma": ",", "point": ".", "semicolon": ";", "tab": "\t", "\\t": "\t", "space": " "}


class Dialect:
    """The options of `read_csv`, checked. None leaves a choice to the file."""

    def __init__(
        self,
        separator: str | None = None,
        decimal: str | None = None,
        encoding: str = "utf-8",
        missing: Iterable[object] | None = None,
        date_order: str | None = None,
        skip: int | None = None,
        names: Iterable[str] | None = None,
        lines: str | None = None,
        time_order: str | None = None,
        exact_levels: bool = False,
    ) -> None:
        self.separator = _WORDS.get(text_of(separator, "separator"), separator)
        is_one = isinstance(self.separator, str) and re.fullmatch(r'[^"\r\n\0]', self.separator)
        require(separator is None or is_one, "separator", "one character, tab or space", separator)
        self.decimal = _choice(
            _WORDS.get(text_of(decimal, "decimal"), decimal), "the decimal mark", (".", ",")
        )
        self.date_order = _choice(date_order, "the date order", DATE_ORDERS)
        self.time_order = _choice(time_order, "the time order", TIME_ORDERS)
        try:
            "".encode(encoding)
            self.encoding = codecs.lookup(encoding).name
        except (LookupError, ValueError, TypeError):
            raise PurelinregError(f"unknown encoding {shown(encoding)}") from None
        self.missing, self.has_own_missing = MISSING, missing is not None
        if missing is not None:
            markers = [missing] if isinstance(missing, (str, int, float)) else missing
            self.missing = frozenset(["", *_texts(markers, "missing")])
        self.skip = None if skip is None else min(whole_number(skip, "skip", 0), 10**9)
        names = split_list(names) if isinstance(names, str) else names
        self.names = None if names is None else _texts(names, "names")
        require(self.names is None or any(self.names), "names", "the columns' names", names)
        self.lines = None if lines is None else line_ranges(lines)
        is_above = not self.lines or (self.skip or 0) < self.lines[0].start
        require(is_above, "skip", "less than the first of the lines", skip)
        self.exact_levels = flag(exact_levels, "exact_levels")


def line_ranges(text: str) -> list[range]:
    """
    >>> line_ranges("2-4,7")
    [range(2, 5), range(7, 8)]
    """
    ranges = [range(1)]
    for part in text.split(",") if isinstance(text, str) else [""]:
        match = re.fullmatch(r"([0-9]{1,12})(-([0-9]{0,12}))?", part.strip())
        start, last = (int(match[1]), match[3] if match[2] else match[1]) if match else (0, "")
        ranges.append(range(start, int(last) + 1 if last else END))
        is_rising = ranges[-2].stop <= start < ranges[-1].stop
        require(is_rising, "lines", 'rising ranges, such as "4-" or "2-9,12-"', text)
    return ranges[1:]


def split_list(text: str) -> list[str]:
    """An option's items, which are in quotes if they hold a comma."""
    try:
        return next(csv.reader([text])) or [""]
    except csv.Error:
        raise PurelinregError(f"expected a list such as a,b, not {text[:40]!r}") from None


def typed(option: str, words: Iterable[str]) -> str:
    """An option as it is typed in a shell.

    >>> print(typed("--names", ["x", "unit price"]), typed("--missing", ["--", "NA"]))
    --names 'x,unit price' --missing=--,NA
    """
    import shlex

    quoted = ('"' + i.replace('"', '""') + '"' if re.search('[",]', i) else i for i in words)
    value = ",".join(quoted)
    if value == "--":  # which argparse removes
        value += ","
    return option + ("=" if re.match(r"-[^\d.]", value) else " ") + shlex.quote(value)


def _choice(value: Any, name: str, choices: tuple[str, ...]) -> str | None:
    return None if value is None else one_of(value, name, choices)


def _texts(given: Any, name: str) -> list[str]:
    return [text_of(item, name).strip() for item in items(given, name)]
