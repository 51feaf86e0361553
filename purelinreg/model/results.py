"""The small values that a model hands out."""

import math
from collections.abc import Iterator, Sequence

from ..arithmetic.runtime import NAN
from ..distributions.chi_squared import ChiSquared
from ..distributions.fisher_f import FisherF
from ..errors import UnknownNameError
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
        return self._values[position_of(key, self._names) if isinstance(key, str) else key]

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

    def items(self) -> list[tuple[str, Any]]:
        return list(zip(self._names, self._values))

    def to_dict(self) -> dict[str, Any]:
        return {name: plain(value) for name, value in self.items()}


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
    for typed, shown in ((" ", ""), ("`", ""), ("**", "^"), ("np.", ""), ("[T.", "[")):
        name = name.replace(typed, shown)
    parts = []
    for part in name.split(":"):
        head, bracket, level = part.partition("[")
        if head[:2] in ("I(", "C(") and head.endswith(")"):
            head = head[2:-1].split(",base=")[0]
        parts.append(head + bracket + level)
    return ":".join(parts)
