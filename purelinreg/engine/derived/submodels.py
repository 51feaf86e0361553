"""Fits to some of a problem's columns, or to combinations of them, from its sums alone."""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence

from ...hints import Any
from ..ball import Ball
from ..block import RESPONSE
from ..census import Census
from ..fit import Fit
from ..noise import Noise
from ..problem import Problem
from ..sums import Sums


class Submodels:
    """Of the problem that `fit` solves, and at least as wide as that solve."""

    def __init__(self, problem: Problem, fit: Fit) -> None:
        self._problem, self._fit = problem, fit
        self._fits = {tuple(self._pruned(problem.columns)): fit}

    def fit(self, columns: Sequence[int]) -> Fit:
        key, whole = tuple(self._pruned(columns)), self._problem
        if key not in self._fits:
            problem = Problem(whole.sums, key, whole.noise, whole.levels)
            self._fits[key] = problem.fit_like(self._fit)
        return self._fits[key]

    def gain(self, base: list[int], added: list[int]) -> tuple[Ball, int]:
        """By how much some columns lower the residual sum of squares, and how many are new."""
        full, base = self._fit, self._pruned(base)
        both = self._pruned(base + added)
        if len(both) == len(base) + 1 and set(both) <= set(full.kept):
            # For one column, the full solve often holds the answer already.
            if len(both) == full.rank:
                b = full.coefficient(both[-1])
                return b * b / full.inverse(both[-1]), 1
            k = full.basis.places[both[-1]]
            if set(base) == set(full.kept[:k]):
                multiple = full.response.step[0][k]
                radius = 1 << (3 * full.basis.inverse_error() // 2 + 2)
                along = full.scaled.ball(multiple, radius, full.scaled.exponents[RESPONSE])
                pivot = full.scaled.ball(full.basis.elimination.pivots[k], 0, 0)
                return along * along * pivot, 1
        return improvement(self.fit(base), self.fit(both))

    def _pruned(self, columns: Sequence[int]) -> list[int]:
        """Without those that are known to depend on earlier ones: finding that is slow."""
        aliases = self._fit.aliases
        kept: list[int] = []
        for slot in columns:
            if slot not in aliases or not set(aliases[slot].needed) <= set(kept):
                kept.append(slot)
        return kept


def improvement(smaller: Fit, larger: Fit) -> tuple[Ball, int]:
    df = larger.rank - smaller.rank
    return (smaller.residual - larger.residual if df else Ball(0)), df


def volume(fit: Fit) -> Ball:
    """det XᵀWX, the squared volume that the kept columns span: the product of the pivots."""
    exponent = sum(2 * fit.scaled.exponents[slot] - fit.scaled.bits for slot in fit.kept)
    return Ball.power_of_two(exponent) * math.prod(fit.basis.elimination.pivots)


def with_columns(sums: Sums, size: int, combinations: Sequence[dict[int, int]]) -> Sums:
    """The sums with a new slot, from `size` on, for each combination of old ones."""
    sums = sums.copy()
    sums.grow(size)
    for combination in combinations:
        common = math.lcm(*(sums.denominators[slot] for slot in combination))
        factors = [(s, f * common // sums.denominators[s]) for s, f in combination.items()]
        slots = range(len(sums.products))
        row = [sum(f * sums.product(slot, other) for slot, f in factors) for other in slots]
        sums.products.append([*row, sum(factor * row[slot] for slot, factor in factors)])
        sums.denominators.append(common)
        sums.precisions.append(min(sums.precisions[slot] for slot in combination))
    return sums


class JoinedNoise(Noise):
    """One noise, and for each new slot in `copies` what another knows of that old slot."""

    def __init__(self, first: Noise, second: Noise, copies: dict[int, int]) -> None:
        self._first, self._second, self._copies = first, second, copies
        origins, theirs = copy.copy(first.origins), second.origins
        origins.sources = self._joined(origins.sources, theirs.sources)
        origins.centres = self._joined(origins.centres, theirs.centres)
        origins.products = origins.products | {n for n in copies if copies[n] in theirs.products}
        super().__init__(first.tolerance, origins)

    def census(self) -> Census | None:
        ours, theirs = self._first.census(), self._second.census()
        if ours and theirs and not self._census:
            self._census = Census()
            self._census.sizes = self._joined(ours.sizes, theirs.sizes)
            self._census.rounded = self._joined(ours.rounded, theirs.rounded)
        return self._census

    def _joined(self, ours: dict[int, Any], theirs: dict[int, Any]) -> dict[int, Any]:
        return ours | {new: theirs[old] for new, old in self._copies.items() if old in theirs}
