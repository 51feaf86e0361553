"""Notes are English for people. Programs go by their `kind`."""

from ..arithmetic.runtime import IS_MICROPYTHON


class Note(str):
    """A sentence whose `kind`, such as "aliased", stays the same when its wording changes."""

    kind: str


def note(kind: str, text: str) -> str:
    if IS_MICROPYTHON:  # there a subclass of str can't be joined or added to a str
        return text
    result = Note(text)
    result.kind = kind
    return result


def kind_of(text: str) -> str:
    return getattr(text, "kind", "")


def prefixed(prefix: str, text: str) -> str:
    """The same note, saying first what it is about."""
    return note(kind_of(text), f"{prefix}: {text}")
