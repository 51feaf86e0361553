"""An answer read and set beside the exact one, and beside those of known mistakes."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..hints import Any

ROUNDING = 1e-10  # the error allowed for each unit of a problem's condition number
NEARLY = "It is close. Did you round, add an epsilon, or cut a sum, integral or iteration short?"
Suspects = Iterable[tuple[str, Any]]  # a hint for each known mistake, and the values that it gives


class Outcome(NamedTuple):
    expected: str
    found: str
    is_right: bool = False
    relative_error: Any = None
    hints: Any = ()
    raised: Any = None
    arguments: Any = ()


class WrongShape(Exception):
    """Holds what was expected, and what came."""


def entries(answer: Any, count: int) -> list[Any]:
    """One more than expected at most, since an iterator may never end."""
    try:
        iterator = iter(answer)
    except TypeError:
        return []
    return list(islice(iterator, count + 1))


def floats(answer: Any, count: int) -> list[float]:
    values = entries(answer, count)  # float() would also take text, and an array of one number
    with suppress(TypeError):
        if len(values) == count and not any(getattr(v, "ndim", type(v) is str) for v in values):
            return [float(value) for value in values]
    raise WrongShape(f"a flat sequence of {count} numbers" if count > 1 else "a number", answer)


def compare(name: str, found: Any, exact: Any, tolerance: float, suspects: Suspects) -> Outcome:
    def is_near(values: Any, share: float = tolerance) -> bool:
        return all(abs(a - b) <= share * max(1, *map(abs, values)) for a, b in zip(found, values))

    exact, is_right = [float(value) for value in exact], is_near(exact)
    hints = [] if is_right else [hint for hint, values in suspects if is_near(values)]
    hints += [NEARLY] if is_near(exact, 0.006) else []  # as if rounded to two decimals
    error = sum(abs(a - b) / (abs(b) or 1) for a, b in zip(found, exact))
    return Outcome(f"{name} = {shown(exact)}", shown(found), is_right, error, hints)


def shown(values: Any) -> str:
    return ", ".join(f"{value + 0.0:.12g}" for value in values)
