"""The envelope that every saved thing travels in: its kind, its version and a checksum."""

import json
from collections.abc import Callable

from ...errors import DataError
from ...hints import Any

VERSION = 2
_PRIME = 2**61 - 1


def seal(kind: str, content: dict[str, Any]) -> str:
    envelope = {"format": "purelinreg " + kind, "version": VERSION}
    envelope.update({"checksum": f"{_checksum(content):x}", "content": content})
    return json.dumps(envelope)


def unseal(kind: str, text: str, name: str, read: Callable[[dict[str, Any], int], Any]) -> Any:
    """`read(content, version)`, once that is known to be whole and of a version that we know."""
    damaged = DataError(f"{name} is damaged, or is not a saved purelinreg {kind}")
    try:
        envelope = json.loads(text)
        found, version = envelope["format"], envelope["version"]
        is_newer = version > VERSION
        is_intact = is_newer or envelope["checksum"] == f"{_checksum(envelope['content']):x}"
    except (ValueError, KeyError, TypeError, RuntimeError):
        raise damaged from None
    if found != "purelinreg " + kind:
        raise DataError(f"{name} is not a saved purelinreg {kind}")
    if is_newer:
        raise DataError(
            f"{name} has format version {version}, from a newer purelinreg; "
            f"this one reads up to version {VERSION}. Upgrade it"
        )
    if not is_intact:
        raise DataError(f"{name} is damaged: its checksum does not match its content")
    try:  # the checksum does not tell 30 from "30"
        return read(envelope["content"], version)
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
        raise damaged from None


def typed(value: Any, kind: type) -> Any:
    """A saved value, if it is of this type. Other tools may have rewritten 2 as 2.0."""
    if kind is int and isinstance(value, float) and value % 1 == 0:
        return int(value)
    if not isinstance(value, kind):
        raise TypeError
    return value


def _checksum(value: Any) -> int:
    """Of the values rather than the text, so spacing and the order of keys may change."""
    if isinstance(value, dict):
        value = [[key, value[key]] for key in sorted(value)]
    if isinstance(value, (list, tuple)):
        total = len(value)
        for item in value:
            total = (total * 1_000_003 + _checksum(item)) % _PRIME
        return total
    if isinstance(value, float) and value % 1 == 0:  # other tools rewrite 2.0 as 2
        value = int(value)
    return int.from_bytes(str(value).encode(), "big") % _PRIME
