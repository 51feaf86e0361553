"""Robust covariance: the sandwich (XᵀWX)⁻¹ M (XᵀWX)⁻¹.

A row's score is w·e·x. Every kind of M is a sum of squares of scores: of single rows (HC), of each
cluster's total, or of the total in each window of lags + 1 rows, which gives Newey and West's
triangular weights (HAC). So M is formed exactly, by the kernel that forms XᵀX.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...arithmetic.column import Column
from ...arithmetic.conversion import to_column
from ...arithmetic.products import cross_products
from ...arithmetic.runtime import bit_length, mul, sub
from ..ball import Ball
from ..block import CONSTANT, RESPONSE, Block, joined_strips
from ..sums import Sums
from .residuals import Residuals

SCORE_BITS = 100  # binary places kept of each w·e, in units of a typical one


class Sandwich:
    """`meat` is M. `lone` is XᵀWX of any rows whose score is 0/0."""

    def __init__(self, meat: Sums, lone: Sums | None = None) -> None:
        self.meat, self.lone = meat, lone

    def times(self, factor: Ball) -> Sandwich:
        meat = self.meat
        meat.products = [[product * factor.middle for product in row] for row in meat.products]
        meat.weight_denominator *= factor.denominator or 1
        return self


def by_row(residuals: Residuals, power: int) -> Sandwich:
    """With e² / (1 − h)^power for each row's variance: HC0, HC2 and HC3."""
    size, exponent = len(residuals.fit.sums.products), _typical_pull(residuals)
    sandwich = Sandwich(Sums(size))
    for rows in residuals:
        block = rows.block
        pulls = block.weighted(rows.residuals).floats(-exponent)
        if power:
            free = rows.free()
            pulls = [p / share ** (power / 2) if share else 0.0 for p, share in zip(pulls, free)]
            if not all(free):
                lone = block.weighted(Column([0 if share else 1 for share in free]))
                sandwich.lone = sandwich.lone or Sums(size)
                sandwich.lone.add(Block(block.labels, block.strips, weights=lone))
        # Rounding these is harmless: each variance of a coefficient is a positive sum of them.
        variances, _ = to_column(list(map(mul, pulls, pulls)))
        sandwich.meat.add(Block(block.labels, block.strips, weights=variances))
    return sandwich.times(Ball.power_of_two(2 * exponent))


def by_cluster(residuals: Residuals, groups: Sequence[int]) -> Sandwich:
    """`groups` numbers each row's cluster, from 0."""
    return _squared(residuals, _scores(residuals, groups))


def by_window(residuals: Residuals, lags: int) -> Sandwich:
    scores = _scores(residuals, range(residuals.fit.sums.count))
    windows = [_windows(score, lags + 1) for score in scores]
    return _squared(residuals, windows).times(Ball(1, 0, lags + 1))


def _typical_pull(residuals: Residuals) -> int:
    """The exponent of a typical row's w·e."""
    sums = residuals.fit.sums
    weight = bit_length(sums.products[CONSTANT][CONSTANT]) - bit_length(sums.weight_denominator)
    return residuals.exponent + (weight - bit_length(sums.count)) // 2


def _scores(residuals: Residuals, groups: Sequence[int]) -> list[Column]:
    """For each slot, the total score of each group, in units of a typical pull."""
    pulls: list[int] = []
    shift = SCORE_BITS - _typical_pull(residuals)
    for rows in residuals:
        pull = rows.block.weighted(rows.residuals)
        up, down = max(shift, 0), pull.denominator << max(-shift, 0)
        pulls += [(integer << up) // down for integer in pull.integers]

    count = max(groups) + 1
    totals = [[0] * count for _ in residuals.fit.sums.products]
    denominators = [1] * len(totals)
    for owners, column in joined_strips(residuals.blocks):
        slots = [owners] * len(pulls) if isinstance(owners, int) else owners
        if owners != RESPONSE:
            for slot, group, score in zip(slots, groups, map(mul, pulls, column.integers)):
                totals[slot][group] += score
            for slot in set(slots):
                denominators[slot] = column.denominator
    return [Column(total, d << SCORE_BITS) for total, d in zip(totals, denominators)]


def _windows(scores: Column, width: int) -> Column:
    """The total in every window that overlaps the rows, as differences of running totals."""
    running = [0]
    for score in scores.integers:
        running.append(running[-1] + score)
    ends, starts = running[1:] + running[-1:] * (width - 1), [0] * (width - 1) + running
    return Column(list(map(sub, ends, starts)), scores.denominator)


def _squared(residuals: Residuals, scores: list[Column]) -> Sandwich:
    meat = Sums(len(scores))
    meat.products = [row[1:] for row in cross_products(scores)]
    meat.denominators = [score.denominator for score in scores]
    return Sandwich(meat).times(Ball.power_of_two(2 * _typical_pull(residuals)))
