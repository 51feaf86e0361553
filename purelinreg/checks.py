"""Arguments checked. Each function returns the value to use, or says what is wrong with it."""

from collections.abc import Sequence

from .errors import PurelinregError
from .hints import Any


def require(is_right: object, name: str, expected: str, value: object) -> None:
    if not is_right:
        raise PurelinregError(f"{name} must be {expected}, not {repr(value)[:40]}")


def one_of(value: Any, name: str, choices: Sequence[str]) -> str:
    require(
        isinstance(value, str) and value in choices, name, "one of " + ", ".join(choices), value
    )
    return str(value)


def whole_number(value: Any, name: str, least: int) -> int:
    is_whole = isinstance(value, int) or (
        hasattr(type(value), "__index__") and not _has_length(value)
    )
    require(is_whole and int(value) >= least, name, f"a whole number of at least {least}", value)
    return int(value)


def flag(value: Any, name: str) -> bool:
    """The text "False" would otherwise count as true."""
    is_number = isinstance(value, (bool, int, float)) or getattr(value, "shape", None) == ()
    require(is_number and value in (False, True), name, "True or False", value)
    return bool(value)


def share(value: Any, name: str, expected: str, may_be_zero: bool = False) -> None:
    try:
        is_share = not _has_length(value) and (0 < value < 1 or (may_be_zero and value == 0))
    except (TypeError, ArithmeticError):
        is_share = False
    require(is_share, name, expected, value)


def tail_of(level: Any) -> float:
    """The probability in each tail of an interval at this level."""
    share(level, "level", "between 0 and 1, such as 0.95")
    return float(1 - level) / 2


def _has_length(value: object) -> bool:
    return hasattr(value, "__len__")
