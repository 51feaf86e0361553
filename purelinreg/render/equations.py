"""Sums such as a·x + b·y, written as one would by hand."""

from collections.abc import Callable, Sequence

from ..errors import counted


def linear_sum(
    terms: Sequence[tuple[str, str]],
    product: Callable[[str, str], str] = "{} * {}".format,
    most: int = 8,
) -> str:
    """Each term is a number, already as text, and what it multiplies: "" for a constant.

    >>> linear_sum([("32", ""), ("-1.8", "c"), ("1", "x")])
    '32 - 1.8 * c + x'
    """
    text = ""
    for factor, name in terms[:most]:
        size = factor.lstrip("-")
        term = size if not name else name if size == "1" else product(size, name)
        if text:
            text += (" + " if size == factor else " - ") + term
        else:
            text = term if size == factor else "-" + term
    return (text or "0") + (
        " and " + counted(len(terms) - most, "more term") if terms[most:] else ""
    )
