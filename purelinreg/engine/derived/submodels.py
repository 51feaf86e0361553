"""Fits to some of a problem's columns or rows, or to combinations of columns, from sums alone."""

from __future__ import annotations

import copy
import itertools
import math
from collections.abc import Iterable, Sequence

from ...arithmetic.column import concatenate, taken
from ...arithmetic.rounding import shifted_ratio
from ...arithmetic.runtime import bit_length, dot
from ...arithmetic.scalars import DOUBLE, FRACTION
from ...hints import Any
from ..ball import Ball
from ..basis import Projection
from ..block import RESPONSE, Block, joined_strips
from ..census import Census
from ..elimination import Elimination
from ..fit import Fit
from ..noise import Noise
from ..problem import Problem
from ..sums import Sums

KEPT_FITS = 16


class Submodels:
    """Of the problem that `fit` solves, and at least as wide as that solve."""

    def __init__(self, problem: Problem, fit: Fit) -> None:
        self._problem, self._fit = problem, fit
        self._fits = {tuple(self._pruned(problem.columns)): fit}

    def fit(self, columns: Sequence[int]) -> Fit:
        key, whole = tuple(self._pruned(columns)), self._problem
        if key not in self._fits:
            if len(self._fits) > KEPT_FITS:
                del self._fits[list(self._fits)[1]]  # the oldest but the whole
            problem = Problem(whole.sums, key, whole.noise, whole.levels)
            self._fits[key] = problem.fit_like(self._fit)
        return self._fits[key]

    def gain(self, base: list[int], added: list[int]) -> tuple[Ball, int]:
        """By how much some columns lower the residual sum of squares, and how many are new."""
        full, base = self._fit, self._pruned(base)
        both = self._pruned(base + added)
        if len(both) == len(base) + 1 and set(both) <= set(full.kept):
            # For one column, the full solve often holds the answer already.
            if len(both) == len(full.kept):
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

    def beside(self, columns: list[int], neighbour: list[int]) -> tuple[Ball, int]:
        """The residual and rank of some columns: at once, if a neighbour has one more or fewer."""
        changed = set(columns) ^ set(neighbour)
        if (
            len(changed) != 1
            or self._fit.is_perfect
            or self._fit.scaled.absorbed
            or not set(self._fit.aliases).isdisjoint(columns + neighbour)
        ):
            fit = self.fit(columns)
            return fit.residual, fit.rank
        base, slot = self.fit(neighbour), changed.pop()
        if slot in neighbour:
            b = base.coefficient(slot)
            return base.residual + b * b / base.inverse(slot), base.rank - 1
        products = [base.coefficient(k) * base.sums.value(slot, k) for k in base.kept]
        along = base.sums.value(slot, RESPONSE) - total(products)  # x·e
        return base.residual - along * along / Projection(base.basis, slot).left(), base.rank + 1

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


def cost_of(fit: Fit, restrictions: Sequence[dict[int, int]]) -> Ball:
    """What the residual sum of squares gains if Rb must be 0: (Rb)ᵀ (R (XᵀWX)⁻¹ Rᵀ)⁻¹ Rb.

    No two restrictions may share a slot: the radius relies on their being perpendicular.
    """
    bits, exponents, solve = fit.scaled.bits, fit.scaled.exponents, fit.basis.elimination.solve
    rows: list[list[int]] = []
    inner = Elimination(bits)
    for factors in restrictions:
        unit = bits - max(bit_length(f) - exponents[slot] for slot, f in factors.items())
        rows.append([shifted_ratio(factors.get(s, 0), 1, unit - exponents[s]) for s in fit.kept])
        image = solve(rows[-1])
        *products, square = [dot(row, image) >> bits for row in rows]
        inner.keep(*inner.project(products, square))
    _, pulls, left = inner.project([dot(row, fit.response.coefficients) >> bits for row in rows], 0)
    size = bit_length(1 + (sum(map(abs, pulls)) >> bits)) + bit_length(len(fit.kept))
    error = max(fit.response.error + size + 3, 2 * (size + fit.basis.inverse_error()))
    return fit.scaled.ball(-left, 1 << error, 2 * exponents[RESPONSE])


def total(balls: Sequence[Ball]) -> Ball:
    """Their sum, over the least common denominator: that of a plain sum grows with each term."""
    common = math.lcm(*(ball.denominator for ball in balls))
    factors = [common // (ball.denominator or 1) for ball in balls]
    middles, radii = [ball.middle for ball in balls], [ball.radius for ball in balls]
    return Ball(dot(middles, factors), dot(radii, factors), common, all(b.final for b in balls))


def squared_error(fit: Fit, rows: Sums) -> Ball:
    """Σ w (y − x·b)² over other rows: vᵀSv for their sums S, where v is b and −1."""
    slots, balls = [*fit.kept, RESPONSE], [*map(fit.coefficient, fit.kept), Ball(-1)]
    denominators = [ball.denominator * rows.denominators[s] for ball, s in zip(balls, slots)]
    common = math.lcm(*denominators)
    v = [ball.middle * (common // d) for ball, d in zip(balls, denominators)]
    radii = [ball.radius * (common // d) for ball, d in zip(balls, denominators)]
    pulls = [dot([rows.product(i, j) for j in slots], v) for i in slots]
    # Moving v by δ adds 2 δᵀSv + δᵀSδ, and |Sᵢⱼ| is at most √(Sᵢᵢ Sⱼⱼ).
    reach = dot(radii, [math.isqrt(rows.product(i, i)) + 1 for i in slots])
    radius = 2 * dot(radii, map(abs, pulls)) + reach * reach
    return Ball(dot(v, pulls), radius, common * common * rows.weight_denominator, fit.scaled.final)


def dependences(fit: Fit) -> list[dict[int, Ball]]:
    """For each aliased column, the factors of the columns that add up to nothing.

    Each radius covers what the data's rounding, and what is left of the column, could move it by.
    """
    relations, coarsest = [], min(fit.sums.precisions)
    noise = Ball(0, coarsest < FRACTION, 1 << min(coarsest, DOUBLE) - 6)
    for slot, alias in fit.aliases.items():
        relation, left = {slot: Ball(-1)}, alias.left().centre()
        for k in alias.on if fit.sums.product(slot, slot) else ():
            square = left * fit.inverse(k).centre()
            slack = 4 * math.isqrt(abs(square.middle) * square.denominator)
            relation[k] = alias.coefficient(k) * (noise + 1) + Ball(0, slack, square.denominator)
        relations.append(relation)
    return relations


def sums_by_label(blocks: Iterable[Block], labels: Sequence[Any], size: int) -> dict[Any, Sums]:
    """In one pass. Blocks are joined first, so that each label's rows fill a block of their own."""
    found = {label: Sums(size) for label in dict.fromkeys(labels)}
    source, start = iter(blocks), 0
    while batch := list(itertools.islice(source, min(len(found), 64))):
        *strips, _, (_, response) = joined_strips(batch)
        weights = concatenate([b.weights for b in batch if b.weights]) if batch[0].weights else None
        joined = Block(range(len(response.integers)), strips, response, weights)
        positions: dict[Any, list[int]] = {}
        for i in joined.labels:
            positions.setdefault(labels[start + i], []).append(i)
        for label, own in positions.items():
            found[label].add(joined.taken(own))
        start += len(joined.labels)
    return found


def restricted(sums: Sums, census: Census | None, slots: list[int]) -> tuple[Sums, Census | None]:
    """Those of some slots, numbered from 0."""

    def renumbered(by_slot: dict[int, Any]) -> dict[int, Any]:
        return {new: by_slot[old] for new, old in enumerate(slots) if old in by_slot}

    part, counts = sums.copy(), census and Census()
    part.products = [[sums.product(i, j) for j in slots[: k + 1]] for k, i in enumerate(slots)]
    part.denominators = taken(sums.denominators, slots)
    part.precisions = taken(sums.precisions, slots)
    if groups := part.groups:
        groups.by_slot = renumbered(groups.by_slot)
        groups.denominators = renumbered(groups.denominators)
    if census and counts:
        counts.sizes, counts.rounded = map(renumbered, (census.sizes, census.rounded))
    return part, counts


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
