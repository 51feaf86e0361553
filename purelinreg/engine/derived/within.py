"""Rows of a fit that has absorbed categories: what those leave of each, and their leverage."""

from __future__ import annotations

from ...arithmetic.column import Column
from ...arithmetic.runtime import dot
from ...hints import Any, lazy
from ..absorbed import Within
from ..block import CONSTANT, Block
from ..fit import Fit
from .linear import LinearForm


class WithinRows:
    def __init__(self, fit: Fit) -> None:
        scaled, groups = fit.scaled, fit.sums.groups
        assert isinstance(scaled, Within) and groups
        self._fit, self._basis, self._groups = fit, scaled.smaller, groups
        self.aliases = scaled.smaller.aliases

    def left(self, block: Block) -> Block:
        """The kept columns, less their projections on the categories."""
        return Block(block.labels, [(slot, form(block)) for slot, form in self._forms.items()])

    def leverages(self, block: Block) -> Column:
        """In a fit of the categories alone: 1/Σw for the group, and (d − m)ᵀ B (d − m) for the
        row's other levels d, whose means in the group are m, and whose inverse is B.
        """
        bits, places, inverse = self._basis.scaled.bits, self._basis.places, self._inverse
        strips = [slots for slots, _ in block.strips if not isinstance(slots, int)]
        one, found, shared = self._groups.denominators[CONSTANT] << self._shift, [], {}
        for group, *slots in zip(block.groups or (), *strips):
            met, means = self._means.get(group, ([], []))

            def image(j: int) -> int:
                return int(dot([inverse[j][k] for k in met], means) >> bits)  # noqa: B023

            if group not in shared:
                shared[group] = one // self._groups.weights[group]
                shared[group] += dot(means, list(map(image, met))) >> bits
            own = [places[slot] for slot in slots if slot in places]
            square = sum(inverse[j][k] for j in own for k in own)
            found.append(shared[group] + square - 2 * sum(map(image, own)))
        return Column(found, 1 << self._shift)

    @lazy
    def _forms(self) -> dict[int, LinearForm]:
        scaled, one = self._fit.scaled, 1 << self._fit.scaled.bits
        return {s: LinearForm(scaled, [(s, one)], 0, scaled.exponents[s]) for s in self._fit.kept}

    @lazy
    def _shift(self) -> int:
        """With it, no leverage has fewer bits than the solve."""
        return self._basis.scaled.bits + 2 * max(0, self._basis.scaled.exponents[CONSTANT])

    @lazy
    def _inverse(self) -> list[list[int]]:
        """In the data's units, times 2^shift."""
        scaled = self._basis.scaled
        ups = [(self._shift - scaled.bits) // 2 - scaled.exponents[s] for s in self._basis.kept]
        rows = zip(self._basis.inverse, ups)
        return [[entry << (up + other) for entry, other in zip(row, ups)] for row, up in rows]

    @lazy
    def _means(self) -> dict[Any, tuple[list[int], list[int]]]:
        """For each group, the places of the levels that it has, and their shares of it."""
        means: dict[Any, tuple[list[int], list[int]]] = {}
        for place, slot in enumerate(self._basis.kept):
            factors = [0] * len(self._basis.scaled.exponents)
            factors[slot] = 1 << self._basis.scaled.bits
            for group, mean in self._groups.means(factors).items():
                places, shares = means.setdefault(group, ([], []))
                places.append(place)
                shares.append(mean)
        return means
