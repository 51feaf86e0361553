"""Arguments checked. Each function returns the value to use, or says what is wrong with it."""

from collections.abc import Sequence

from .errors import PurelinregError, shown
from .hints import Any

MAX_ITEMS = 100_000


def require(is_right: object, name: str, expected: str, value: object) -> None:
    if not is_right:
        raise PurelinregError(f"{name} must be {expected}, not {shown(value)}")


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
    require(int(value) < 10**18, name, "below 10^18", value)
    return int(value)


def flag(value: Any, name: str) -> bool:
    """The text "False" would otherwise count as true."""
    is_of_numpy = hasattr(value, "dtype") and getattr(value, "shape", None) == ()
    is_number = isinstance(value, (bool, int, float)) or is_of_numpy
    require(is_number and value in (False, True), name, "True or False", value)
    return bool(value)


def items(values: Any, name: str, expected: str = "a list") -> list[Any]:
    """Those of an option, such as names. An iterator may be endless."""
    try:
        source: Any = None if isinstance(values, (str, bytes)) else iter(values)
    except TypeError:
        source = None
    require(source is not None, name, expected, values)
    found = [item for _, item in zip(range(MAX_ITEMS + 1), source)]
    require(len(found) <= MAX_ITEMS, name, f"at most {MAX_ITEMS} long", values)
    return found


def text_of(value: Any, name: str) -> str:
    """A name or a level, which may be given as a number."""
    try:
        return str(value)
    except ValueError:
        raise PurelinregError(f"{name} cannot be {shown(value)}") from None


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
