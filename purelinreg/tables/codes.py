"""Codes for a missing value, such as -999, which would pass for measurements."""

from __future__ import annotations

import math

from ..arithmetic.column import Column

_NINES = [float("9" * whole + "." + "9" * part) for whole in range(2, 10) for part in range(3)]
CODES = frozenset([*_NINES, *(-code for code in _NINES), -999.25, -32768, 9.96921e36])


class Codes:
    """The codes at the ends of a column's range, and the range of its other values."""

    def __init__(self) -> None:
        self._found: set[float] = set()
        self._low, self._high = math.inf, -math.inf

    def add(self, column: Column, missing: list[int]) -> None:
        if missing:
            column = column.taken(list(set(range(len(column.integers))).difference(missing)))
        while column.integers:
            ends = column.ends()
            if CODES.isdisjoint(ends):
                return self._widen(*ends)
            self._found |= CODES.intersection(ends)
            code = (min if ends[0] in CODES else max)(column.integers)
            column = column.holding([n for n in column.integers if n != code])

    def merge(self, other: Codes) -> None:
        self._found |= other._found
        self._widen(other._low, other._high)

    def suspects(self) -> list[str]:
        """Those further from the rest than the rest is wide, or alone in being negative."""
        low, high = self._low, self._high
        far = [c for c in self._found if max(low - c, c - high) > high - low or c < 0 <= low]
        return [f"{code:.12g}" for code in sorted(far)] if low < high else []

    def _widen(self, low: float, high: float) -> None:
        self._low, self._high = min(self._low, low), max(self._high, high)
