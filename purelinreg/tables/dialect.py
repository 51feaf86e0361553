"""What users can tell the reader when a file does not settle it."""

from __future__ import annotations

import codecs
from collections.abc import Iterable

from ..checks import whole_number
from ..errors import PurelinregError

MISSING = frozenset(
    ["", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "null", "NULL", "Null", "#N/A", "<NA>"]
)
OPTIONS = ("separator", "decimal", "encoding", "missing", "date_order", "skip")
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
    ) -> None:
        self.separator = separator and _WORDS.get(separator, separator)
        self.decimal = decimal and _WORDS.get(decimal, decimal)
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n\0'):
            raise PurelinregError(
                f"the separator must be one character, tab or space, not {separator!r}"
            )
        if self.decimal not in (None, ".", ","):
            raise PurelinregError(f"the decimal mark must be . or , not {decimal!r}")
        if date_order not in (None, "day", "month"):
            raise PurelinregError(f"the date order must be day or month, not {date_order!r}")
        try:
            "".encode(encoding)
            self.encoding = codecs.lookup(encoding).name
        except (LookupError, ValueError, TypeError):
            raise PurelinregError(f"unknown encoding {encoding!r}") from None
        markers = [missing] if isinstance(missing, (str, int, float)) else missing
        self.missing = MISSING
        if markers is not None:
            self.missing = frozenset(["", *(str(marker).strip() for marker in markers)])
        self.has_own_missing = missing is not None
        self.date_order = date_order
        self.skip = None if skip is None else min(whole_number(skip, "skip", 0), 10**9)
