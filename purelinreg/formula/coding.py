"""Which columns the terms give, once the levels of each category are known."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, product, takewhile

from ..errors import DataError, UnknownNameError
from ..render.text import listing
from ..tables.levels import level_key, level_text
from ..tables.numbers import undecorated
from ..tables.table import suggestion
from .factors import Factor

Choice = tuple[Factor, "int | str"]  # a numeric factor's part, or a category's level


class ByLevel(dict[str, float]):
    """A level may be given as it is in the data: 2020 finds "2020"."""

    def __init__(self, variable: str, values: Iterable[tuple[str, float]]) -> None:
        super().__init__(values)
        self._variable = variable

    def __missing__(self, level: object) -> float:
        try:
            return self[known_level(self._variable, level_text(str(level)), self)]
        except ValueError as error:
            raise UnknownNameError(str(error)) from None


def contrasted(terms: list[list[Factor]], intercept: bool) -> list[set[Factor]]:
    """For each term, the categories that leave out their baseline.

    R's rule: a category does so if the rest of the term lies within an earlier term, which then
    stands for the baseline. With no intercept, the first category keeps every level.
    """
    earlier: list[set[Factor]] = [set()]
    coded = []
    for term in terms:
        rests = {factor: set(term) - {factor} for factor in term if factor.is_category}
        coded.append({factor for factor, rest in rests.items() if any(rest <= e for e in earlier)})
        earlier.append(set(term))
    if not intercept:
        for term, chosen in zip(terms, coded):
            if first := next((factor for factor in term if factor.is_category), None):
                chosen.discard(first)
                break
    return coded


def columns_of(options: Sequence[Sequence[Choice]]) -> Iterator[tuple[Choice, ...]]:
    """Every combination of one choice for each factor, the first varying fastest."""
    return (combination[::-1] for combination in product(*reversed(options)))


def column_name(choices: Iterable[Choice]) -> str:
    return ":".join(
        f"{factor.variable}[{choice}]" if isinstance(choice, str) else factor.part_label(choice)
        for factor, choice in choices
    )


def ordered(levels: set[str], declared: Sequence[str]) -> list[str]:
    """As declared; or else as numbers if all are numbers, and otherwise as text."""
    if levels <= set(declared):
        return [level for level in dict.fromkeys(declared) if level in levels]
    texts = sorted(levels)
    for mark in ".,":
        numbers = list(takewhile(bool, (undecorated(level, mark) for level in texts)))
        if len(numbers) == len(texts):
            values = {level: float(found[0]) for level, found in zip(texts, numbers) if found}
            return sorted(texts, key=values.__getitem__)
    return texts


def baseline(factor: Factor, levels: list[str]) -> str:
    if factor.base is None:
        return levels[0]
    try:
        return known_level(factor.variable, factor.base, levels)
    except ValueError as error:
        raise DataError(str(error)) from None


def known_level(variable: str, level: str, levels: Collection[str]) -> str:
    """The fitted data's spelling of a level. Raises ValueError if it has none."""
    if level in levels:
        return level
    matches = [known for known in levels if level_key(known) == level_key(level)]
    if len(matches) != 1:
        some = list(islice(levels, 1000))
        raise ValueError(
            f"{variable} has no level {level!r} in the fitted data.{suggestion(level, some)} Its"
            f" levels are {listing(some, 12, len(levels))}"
        )
    return matches[0]
