"""Levels as text, and those that look alike."""

import re
from collections.abc import Iterable, Iterator, Mapping
from unicodedata import normalize

from ..render.notes import note
from ..render.text import listing


def level_text(text: str) -> str:
    """As written, but with é the same whether it is composed or decomposed."""
    return normalize("NFC", text.strip())


def level_key(level: str) -> str:
    """Alike for one value spelled two ways: 2 and 2.0, TRUE and True, a date and its midnight."""
    level = spelling_key(level)
    if match := re.fullmatch(r"([-+]?)0*(\d+)(?:[.,](\d*?)0*)?", level):
        return f"{match[1].strip('+')}{match[2]}.{match[3] or ''}"
    return level.removesuffix(" 00:00:00")


def spelling_key(level: str) -> str:
    """Alike in any width, and in any case if there is a long word. AA and Aa are genotypes.

    >>> spelling_key("ＮＥＷ York"), spelling_key("Type Aa"), spelling_key("Red")
    ('new york', 'type Aa', 'Red')
    """
    if not level.isascii():
        level = re.sub("[\u3000\uff01-\uffee]+", lambda m: normalize("NFKC", m[0]), level)
    if re.search(r"[^\W\d_]{4}", level):
        level = re.sub(r"[^\W\d_]{3,}", lambda word: word[0].lower(), level)
    return level


def chosen_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """For each key the commonest spelling, so that the order of the rows has no say."""
    ranked = sorted(counts, key=lambda cell: (-counts[cell], cell), reverse=True)
    return {spelling_key(level): level for level in map(level_text, ranked)}


def spelling_notes(variable: str, cells: Iterable[str], spellings: dict[str, str]) -> Iterator[str]:
    others = sorted(set(map(level_text, cells)).difference(spellings.values()))
    if others:
        pairs = [f"{level!r} as {spellings[spelling_key(level)]!r}" for level in others]
        text = f"In {variable}, some levels differ only in case or width: read {listing(pairs)}."
        yield note("joined_levels", text + " To keep them apart, give --exact-levels.")


def is_among_codes(code: str, cells: Iterable[str]) -> bool:
    """NA beside EU and AS is North America."""
    return all(re.fullmatch("[A-Z]{2}" if code.isupper() else "[a-z]{2}", cell) for cell in cells)


def lookalike_notes(variable: str, levels: list[str]) -> Iterator[str]:
    alike: dict[str, list[str]] = {}
    for level in levels:
        text = normalize("NFKC", level)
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
