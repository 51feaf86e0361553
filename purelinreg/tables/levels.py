"""Levels as text, and those that look alike."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from ..render.notes import note


def level_text(text: str) -> str:
    """As written, but with é the same whether it is composed or decomposed."""
    return unicodedata.normalize("NFC", text.strip())


def level_key(level: str) -> str:
    """Alike for one value spelled two ways: 2 and 2.0, TRUE and True, a date and its midnight."""
    if match := re.fullmatch(r"([-+]?)0*(\d+)(?:[.,](\d*?)0*)?", level):
        return f"{match[1].strip('+')}{match[2]}.{match[3] or ''}"
    return level.lower() if level.lower() in ("true", "false") else level.removesuffix(" 00:00:00")


def is_among_codes(code: str, cells: Iterable[str]) -> bool:
    """NA beside EU and AS is North America."""
    return all(re.fullmatch("[A-Z]{2}" if code.isupper() else "[a-z]{2}", cell) for cell in cells)


def lookalike_notes(variable: str, levels: list[str]) -> Iterator[str]:
    alike: dict[str, list[str]] = {}
    for level in levels:
        text = unicodedata.normalize("NFKC", level)
        is_number = re.fullmatch(r"-?[\d.,]+", text)  # where the punctuation means something
        key = level_key(text) if is_number else re.sub(r"[\W_]", "", text.casefold())
        alike.setdefault(key, []).append(level)
    groups = [" and ".join(map(repr, same)) for key, same in alike.items() if key and same[1:]]
    if groups:
        text = (
            f"In {variable}, the levels {'; '.join(groups[:5])} differ only in case, width, zeros"
            " or punctuation. They were kept apart: if they are one level, spell them alike."
        )
        yield note("alike_levels", text)
