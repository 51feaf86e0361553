"""The small values that a model hands out."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

from ..arithmetic.runtime import IS_MICROPYTHON, NAN
from ..distributions.chi_squared import ChiSquared
from ..distributions.fisher_f import FisherF
from ..errors import UnknownNameError, shown
from ..hints import Any


class ByName:
    """One value for each term. Iterates over the values; indexed by position or by name.

    >>> slopes = ByName(["a", "b"], [0.5, 2.0])
    >>> slopes["b"], slopes[0], list(slopes)
    (2.0, 0.5, [0.5, 2.0])
    """

    def __init__(self, names: Sequence[str], values: Sequence[Any]) -> None:
        self._names, self._values = names, values

    def __getitem__(self, key: Any) -> Any:
        try:
            return self._values[position_of(key, self._names) if isinstance(key, str) else key]
        except TypeError:
            raise UnknownNameError(f"expected a name or a position, not {shown(key)}") from None

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __contains__(self, item: object) -> bool:
        return item in (self._names if isinstance(item, str) else self._values)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, (ByName, list, tuple)):
            return list(self._values) == list(other)
        return NotImplemented

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{name!r}: {value!r}" for name, value in self.items()) + "}"

    def keys(self) -> list[str]:
        return list(self._names)

    def values(self) -> list[Any]:
        return list(self._values)

    def items(self) -> list[tuple[str, Any]]:
        return list(zip(self._names, self._values))

    def to_dict(self) -> dict[str, Any]:
        return {name: plain(value) for name, value in self.items()}

    def to_columns(self) -> dict[str, list[Any]]:
        return as_frame(self._values, self._names)


if not IS_MICROPYTHON:
    from collections.abc import Mapping

    Mapping.register(ByName)  # only then does pandas.Series take the names


class TestResult:
    """`df` is one number for a chi-squared test, and (numerator, denominator) for an F test."""

    __test__ = False  # pytest would take the name for a test class

    def __init__(
        self, statistic: float, p_value: float, df: Any, notes: Sequence[str] = ()
    ) -> None:
        self.statistic, self.p_value, self.df, self.notes = statistic, p_value, df, list(notes)

    def __repr__(self) -> str:
        return f"TestResult(statistic={self.statistic!r}, p_value={self.p_value!r}, df={self.df!r})"

    def to_dict(self) -> dict[str, Any]:
        values = {"statistic": self.statistic, "p_value": self.p_value, "df": self.df}
        if self.notes:
            values["notes"] = self.notes
        return {key: plain(value) for key, value in values.items()}


def f_test(statistic: float, df: tuple[int, int], notes: Sequence[str] = ()) -> TestResult:
    p_value = FisherF(*df).sf(statistic) if min(df) > 0 else NAN
    return TestResult(statistic, p_value, df, notes)


def chi_squared_test(statistic: float, df: int, notes: Sequence[str] = ()) -> TestResult:
    return TestResult(statistic, ChiSquared(df).sf(statistic) if df else NAN, df, notes)


def plain(value: Any) -> Any:
    """A value as JSON holds it: what is undefined or infinite becomes None."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, str):
        return str(value)
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    return value.to_dict() if hasattr(value, "to_dict") else value


def as_frame(rows: Iterable[Any], names: Iterable[Any] | None = None) -> dict[str, list[Any]]:
    """A result's `to_columns()`: a dict of equally long lists, which any kind of frame takes.

    A row is a number, an interval, a dict or a result that has `to_dict`.

    >>> as_frame([(1, 2), {"low": 0}], ["a", "b"])
    {'name': ['a', 'b'], 'low': [1, 0], 'high': [2, None]}
    """
    records = [_cells(row.to_dict() if hasattr(row, "to_dict") else row) for row in rows]
    keys = dict.fromkeys(key for record in records for key in record)
    heading = "name"
    while heading in keys:
        heading += "_"
    columns = {} if names is None else {heading: list(names)}
    columns.update({key: [record.get(key) for record in records] for key in keys})
    return columns


def _cells(row: Any) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for key, value in row.items() if isinstance(row, dict) else [("value", row)]:
        if not isinstance(value, (list, tuple)):
            cells[key] = value
        elif key != "notes":
            cells.update(zip(("df", "df_residual") if key == "df" else ("low", "high"), value))
    return cells


def position_of(name: str, names: Sequence[str]) -> int:
    """Also finds a term by the way it was typed: `I(x**2)` for `x^2`, `C(day)` for `day`."""
    if name in names:
        return list(names).index(name)
    for simplify in (_bare, lambda text: _bare(text).lower()):
        matches = [i for i, known in enumerate(names) if simplify(known) == simplify(name)]
        # A category of two levels has one column, which its bare name will do for.
        matches = matches or [
            i for i, known in enumerate(names) if simplify(known).split("[")[0] == simplify(name)
        ]
        if len(matches) == 1:
            return matches[0]
    raise UnknownNameError(f"there is no {name!r} among {', '.join(names[:20])}")


def _bare(name: str) -> str:
    for typed, written in ((" ", ""), ("`", ""), ("**", "^"), ("np.", ""), ("[T.", "[")):
        name = name.replace(typed, written)
    parts = []
    for part in name.split(":"):
        head, bracket, level = part.partition("[")
        if head[:2] in ("I(", "C(") and head.endswith(")"):
            head = head[2:-1].split(",base=")[0]
        parts.append(head + bracket + level)
    return ":".join(parts)
