"""Sums, their census, and so an accumulator, as JSON.

Integers are written in hexadecimal, which no JSON reader rounds and no Python limits in length.
"""

from ...arithmetic.column import Column, taken
from ...arithmetic.runtime import bit_length
from ...arithmetic.scalars import WHOLE
from ...engine.block import CONSTANT, FIRST_PREDICTOR
from ...engine.census import Census, Counts
from ...engine.groups import GroupTotals
from ...engine.sums import Sums
from ...hints import Any
from .envelope import seal, typed, unseal

Saved = dict[str, Any]
Accumulated = tuple[list[str], bool, Sums, Census, list[str]]  # names first, and labels last


def accumulator_to_json(
    names: list[str], intercept: bool, sums: Sums, census: Census, labels: list[str]
) -> str:
    content = {"sums": sums_to_dict(sums), "census": census_to_dict(census)}
    return seal("accumulator", dict(content, names=names, intercept=intercept, labels=labels))


def accumulator_from_json(text: str) -> Accumulated:
    def read(saved: Saved, version: int) -> Accumulated:
        names, sums = [typed(name, str) for name in saved["names"]], sums_from_dict(saved["sums"])
        if len(sums.products) != FIRST_PREDICTOR + len(names):
            raise ValueError
        is_counted = version > 1
        census = (
            census_from_dict(saved["census"]) if is_counted else _estimated(sums, saved["sums"])
        )
        labels = [typed(label, str) for label in saved.get("labels", ())]
        return names, typed(saved["intercept"], bool), sums, census, labels

    return unseal("accumulator", text, "this JSON", read)  # type: ignore[no-any-return]


def sums_to_dict(sums: Sums) -> Saved:
    return {
        "count": sums.count,
        "products": [to_hex(row) for row in sums.products],
        "denominators": to_hex(sums.denominators),
        "weights": to_hex([sums.weight_denominator, sums.log_weights]),
        "precisions": sums.precisions,
        "groups": sums.groups and _groups_to_dict(sums.groups),
    }


def sums_from_dict(saved: Saved) -> Sums:
    sums = Sums()
    sums.count = typed(saved["count"], int)
    sums.products = [from_hex(row) for row in saved["products"]]
    sums.denominators = from_hex(saved["denominators"])
    sums.weight_denominator, sums.log_weights = from_hex(saved["weights"])
    sums.precisions = [typed(bits, int) for bits in saved["precisions"]]
    for slot, count in enumerate(saved.get("rounded", ())):  # as version 1 told what is exact
        sums.precisions[slot] = sums.precisions[slot] if typed(count, int) else WHOLE
    if groups := saved.get("groups"):
        sums.groups, labels = GroupTotals(), [typed(label, str) for label in groups["labels"]]
        for slot, places, totals in groups["totals"]:
            denominator, *integers = from_hex(totals)
            own = taken(labels, places) if places else labels
            sums.groups.add(own, [(typed(slot, int), Column(integers, denominator))])
    return sums


def _groups_to_dict(groups: GroupTotals) -> Saved:
    """Each slot lists the places of its groups, unless it has them all."""
    labels, listed = list(groups.weights), []
    place_of = {label: place for place, label in enumerate(labels)}
    for slot, table in groups.by_slot.items():
        places = None if list(table) == labels else [place_of[label] for label in table]
        listed.append([slot, places, to_hex([groups.denominators[slot], *table.values()])])
    return {"labels": labels, "totals": listed}


def census_to_dict(census: Census) -> Saved:
    def listed(table: Counts) -> list[list[int]]:
        return sorted([slot, *pair] for slot, counts in table.items() for pair in counts.items())

    return {"sizes": listed(census.sizes), "rounded": listed(census.rounded)}


def census_from_dict(saved: Saved) -> Census:
    census = Census()
    for table, entries in ((census.sizes, saved["sizes"]), (census.rounded, saved["rounded"])):
        for entry in entries:
            slot, key, count = (typed(number, int) for number in entry)
            table.setdefault(slot, {})[key] = count
    return census


def to_hex(integers: list[int]) -> list[str]:
    return [f"{integer:x}" for integer in integers]


def from_hex(texts: list[str]) -> list[int]:
    return [int(text, 16) for text in texts]


def _estimated(sums: Sums, saved: Saved) -> Census:
    """Version 1 had no census: take each column's values to be of their root mean square."""
    census, weight = Census(), sums.value(CONSTANT, CONSTANT)
    for slot, count in enumerate(saved["rounded"]):
        mean = sums.value(slot, slot) / (weight if slot else sums.count)
        exponent = bit_length(mean.middle) - bit_length(mean.denominator)
        if mean:
            census.sizes[slot] = {(exponent // 2 if slot else exponent) + 1: sums.count}
        if count:
            census.rounded[slot] = {sums.precisions[slot]: int(count)}
    return census
