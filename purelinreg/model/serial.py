"""Sums as JSON, and the envelope that every saved thing travels in.

Integers are written in hexadecimal, which no JSON reader rounds and no Python limits in length.
"""

from __future__ import annotations

import json

from ..engine.sums import Sums
from ..errors import DataError
from ..hints import Any

VERSION = 1
_PRIME = 2**61 - 1


def sums_to_dict(sums: Sums) -> dict[str, Any]:
    return {
        "count": sums.count,
        "products": [to_hex(row) for row in sums.products],
        "denominators": to_hex(sums.denominators),
        "weights": to_hex([sums.weight_denominator, sums.log_weights]),
        "rounded": sums.rounded,
        "precisions": sums.precisions,
    }


def sums_from_dict(saved: dict[str, Any]) -> Sums:
    sums = Sums(0)
    sums.count = saved["count"]
    sums.rounded, sums.precisions = saved["rounded"], saved["precisions"]
    sums.products = [from_hex(row) for row in saved["products"]]
    sums.denominators = from_hex(saved["denominators"])
    sums.weight_denominator, sums.log_weights = from_hex(saved["weights"])
    return sums


def to_hex(integers: list[int]) -> list[str]:
    return [f"{integer:x}" for integer in integers]


def from_hex(texts: list[str]) -> list[int]:
    return [int(text, 16) for text in texts]


def seal(kind: str, content: dict[str, Any]) -> str:
    envelope = {"format": "purelinreg " + kind, "version": VERSION}
    envelope.update({"checksum": f"{_checksum(content):x}", "content": content})
    return json.dumps(envelope)


def unseal(kind: str, text: str, name: str) -> dict[str, Any]:
    """The content, once it is known to be whole and of a version that we can read."""
    try:
        envelope = json.loads(text)
        found, version = envelope["format"], envelope["version"]
        newer = version > VERSION
        content: dict[str, Any] = {} if newer else envelope["content"]
        intact = newer or envelope["checksum"] == f"{_checksum(content):x}"
    except (ValueError, KeyError, TypeError, RuntimeError):
        raise DataError(f"{name} is damaged, or is not a saved purelinreg {kind}")
    if found != "purelinreg " + kind:
        raise DataError(f"{name} is not a saved purelinreg {kind}")
    if newer:
        raise DataError(
            f"{name} has format version {version}, from a newer purelinreg; "
            f"this one reads up to version {VERSION}. Upgrade it"
        )
    if not intact:
        raise DataError(f"{name} is damaged: its checksum does not match its content")
    return content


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
