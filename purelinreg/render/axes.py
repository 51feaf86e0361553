"""An axis: where each value falls along it, and round values to mark."""

import math
import sys
from collections.abc import Iterable
from datetime import datetime, timedelta

Ticks = list[tuple[float, str]]

_LARGEST = sys.float_info.max
_EPOCH = datetime(1970, 1, 1)
_CLOCK_STEPS = (1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 10800, 21600, 43200)


class Axis:
    """`kind` is "linear", "log", or "date" for days since 1970.

    >>> [label for _, label in Axis("x", [0.3, 9.1]).ticks(5)]
    ['0', '2', '4', '6', '8']
    """

    def __init__(self, title: str, values: Iterable[float], kind: str = "linear") -> None:
        self.title, self.kind = title, kind
        self.suffix = ""  # what the ticks leave out, to be added to the title
        drawn = list(filter(math.isfinite, self._transformed(values)))
        low, high = (min(drawn), max(drawn)) if drawn else (0.0, 0.0)
        margin = high / 20 - low / 20
        if margin <= max(abs(high) * 1e-16, 1e-305):  # a constant
            margin = 1.0 if kind != "linear" or abs(high) < 1e-300 else abs(high) / 10
        margin = max(margin, abs(high) * 1e-15, 1e-13 * (kind == "log"))
        self._low, self._high = max(low - margin, -_LARGEST), min(high + margin, _LARGEST)

    def shares(self, values: Iterable[float]) -> list[float]:
        """From 0 at the start of the axis to 1 at its end."""
        low, half_span = self._low / 2, self._high / 2 - self._low / 2  # halves can't overflow
        return [(value / 2 - low) / half_span for value in self._transformed(values)]

    def ticks(self, most: int) -> Ticks:
        low, high = self._low, self._high
        self.suffix = ""
        if self.kind == "log":
            return self._logarithmic(most)
        if self.kind == "date" and -700_000 < low < high < 2_900_000 and high - low > 3 / 86_400:
            return self._dates(most)
        return self._linear(low, high, most)

    def _transformed(self, values: Iterable[float]) -> Iterable[float]:
        if self.kind != "log":
            return values
        return (math.log10(value) if value > 0 else math.nan for value in values)

    def _linear(self, low: float, high: float, most: int) -> Ticks:
        digit, power = _round_step(high / most - low / most)
        step = float(f"{digit}e{power}")
        counts = [k * digit for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
        # Where the ticks share many leading digits, as timestamps do, those go into the title.
        shared = 0
        if counts and abs(counts[0]) >= 10**6:
            unit = 10 ** len(str(counts[-1] - counts[0]))
            shared = counts[0] // unit * unit
            if math.isinf(float(f"{shared}e{power}")):  # rounded down past the lowest float
                shared += unit
            plain, short = (_label(abs(shared), power, each) for each in (False, True))
            self.suffix = (" − " if shared > 0 else " + ") + (short if len(short) < 6 else plain)
        largest = max((abs(float(f"{count - shared}e{power}")) for count in counts), default=1)
        scientific = not 1e-3 <= largest < 1e6
        marks = [(float(f"{c}e{power}"), _label(c - shared, power, scientific)) for c in counts]
        return _between(low, high, marks)  # low / step was rounded

    def _logarithmic(self, most: int) -> Ticks:
        low, high = max(self._low, -307), min(self._high, 308)
        if high - low < 1:
            return self._linear(10**low, 10**high, most) if low < high else []
        stride = math.ceil((high - low) / most)
        digits = (1, 2, 5) if 3 * (high - low) <= most + 2 else (1,)
        powers = [p for p in range(math.floor(low), math.floor(high) + 1) if p % stride == 0]
        marks = [(d, p) for p in powers for d in digits if low <= math.log10(d) + p <= high]
        return [(float(f"{d}e{p}"), _label(d, p, not -4 < p < 6)) for d, p in marks]

    def _dates(self, most: int) -> Ticks:
        low, high = self._low, self._high
        days = (high - low) / most
        if days > 14:
            digit, power = _round_step(max(days / 365, 1))
            months = next((m for m in (1, 2, 3, 6) if days <= 30.5 * m), 12 * digit * 10**power)
            first, last = (_EPOCH + timedelta(end) for end in (low, high))
            counted = range(12 * first.year, 12 * last.year + 12)
            moments = [datetime(m // 12, m % 12 + 1, 1) for m in counted if m % months == 0]
            form = "%Y" if months >= 12 else "%Y-%m"
        else:
            steps = (*_CLOCK_STEPS, *(86_400 * count for count in (1, 2, 7, 14)))
            step = next(seconds for seconds in steps if seconds >= days * 86_400)
            counted = range(math.ceil(low * 86_400 / step), math.floor(high * 86_400 / step) + 1)
            moments = [_EPOCH + timedelta(seconds=k * step) for k in counted]
            form = "%Y-%m-%d" if step >= 86_400 else "%H:%M:%S" if step < 60 else "%H:%M"
            if step < 86_400 and moments:
                self.suffix = f" (from {moments[0]:%Y-%m-%d})"
                form = "%m-%d " + form if high - low > 1 else form
        marks = [((moment - _EPOCH) / timedelta(1), moment.strftime(form)) for moment in moments]
        return _between(low, high, marks)


def _between(low: float, high: float, marks: Ticks) -> Ticks:
    return [mark for mark in marks if low <= mark[0] <= high]


def _round_step(least: float) -> tuple[int, int]:
    """The digit 1, 2 or 5, and the power of ten, of the smallest round step of at least this."""
    power = math.floor(math.log10(least))
    digit = next((d for d in (1, 2, 5) if float(f"{d}e{power}") >= least), 0)
    return (digit, power) if digit else (1, power + 1)


def _label(count: int, power: int, scientific: bool) -> str:
    """count × 10^power."""
    value = float(f"{count}e{power}")
    text = f"{value:.16g}" if len(str(count)) > 15 else f"{value:.15g}"
    if scientific and count:
        mantissa, exponent = f"{value:.14e}".split("e")
        text = f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}"
    return text.replace("-", "−")
