"""Robust covariance: the sandwich (XᵀWX)⁻¹ M (XᵀWX)⁻¹.

A row's score is w·e·x. Every kind of M is a sum of squares of scores: of single rows (HC), of each
cluster's total, or of the total in each window of lags + 1 rows, which gives Newey and West's
triangular weights (HAC). So M is formed exactly, by the kernel that forms XᵀX.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ...arithmetic.column import Column, concatenate, multiplied
from ...arithmetic.conversion import to_column
from ...arithmetic.products import cross_products
from ...arithmetic.runtime import bit_length, mul, sub
from ...hints import Any
from ..ball import Ball
from ..block import CONSTANT, RESPONSE, Block
from ..groups import GroupTotals
from ..sums import Sums
from .residuals import Residuals, Rows

SCORE_BITS = 100  # binary places kept of each w·e, in units of a typical one


class Sandwich:
    """`meat` is M. `lone` is XᵀWX of any rows whose score is 0/0.

    The residuals say nothing of the coefficients that are `uninformed`.
    """

    def __init__(self, meat: Sums, lone: Sums | None = None) -> None:
        self.meat, self.lone = meat, lone
        self.uninformed: list[int] = []

    def times(self, factor: Ball) -> Sandwich:
        meat = self.meat
        meat.products = [[product * factor.middle for product in row] for row in meat.products]
        meat.weight_denominator *= factor.denominator or 1
        return self


def by_row(residuals: Residuals, power: int) -> Sandwich:
    """With e² / (1 − h)^power for each row's variance: HC0, HC2 and HC3."""
    size, exponent = len(residuals.fit.sums.products), _typical_pull(residuals)

    def summed(share: Iterable[Rows]) -> tuple[Sums, Sums]:
        meat, lone = Sums(size), Sums(size)
        for rows in share:
            block, strips = rows.block, rows.predictors().strips
            pulls = block.weighted(rows.residuals).floats(-exponent)
            if power:
                free = rows.free()
                pulls = [p / part ** (power / 2) if part else 0.0 for p, part in zip(pulls, free)]
                if not all(free):
                    weights = block.weighted(Column([0 if part else 1 for part in free]))
                    lone.add(Block(block.labels, strips, weights=weights))
            # Rounding these is harmless: each variance of a coefficient is a positive sum of them.
            variances, _ = to_column(list(map(mul, pulls, pulls)))
            meat.add(Block(block.labels, strips, weights=variances))
        return meat, lone

    meat, lone = (sum(parts[1:], parts[0]) for parts in zip(*residuals.in_shares(summed)))
    return Sandwich(meat, lone if lone.count else None).times(Ball.power_of_two(2 * exponent))


def by_cluster(residuals: Residuals, labels: Sequence[Callable[[Block], Any]]) -> list[Sandwich]:
    """One for each way to give a block's rows their clusters' labels."""

    def totalled(share: Iterable[Rows]) -> list[GroupTotals]:
        totals = [GroupTotals() for _ in labels]
        for rows in share:
            strips = [strip for strip in rows.predictors().all_strips() if strip[0] != RESPONSE]
            for own, labels_of in zip(totals, labels):
                own.add(labels_of(rows.block), strips, _pulls(residuals, rows))
        return totals

    size, unit = len(residuals.fit.sums.products), Ball.power_of_two(2 * _typical_pull(residuals))
    totals, *later = residuals.in_shares(totalled)
    for share in later:
        for own, other in zip(totals, share):
            own.merge(other, range(size))
    return [Sandwich(Sums.of_totals(own, size)).times(unit) for own in totals]


def by_window(residuals: Residuals, lags: int) -> Sandwich:
    parts = [(rows.predictors(), _pulls(residuals, rows)) for rows in residuals]
    slots, columns = residuals.fit.kept, []
    for slot in slots:
        scores = concatenate([multiplied(block.column(slot), pulls) for block, pulls in parts])
        columns.append(_windows(scores, lags + 1))
    part, meat = Sums(), Sums(len(residuals.fit.sums.products))
    part.products = [row[1:] for row in cross_products(columns)]
    part.denominators = [column.denominator for column in columns]
    meat.merge(part, slots)
    return Sandwich(meat).times(Ball.power_of_two(2 * _typical_pull(residuals)) / (lags + 1))


def _typical_pull(residuals: Residuals) -> int:
    """The exponent of a typical row's w·e."""
    sums = residuals.fit.sums
    weight = bit_length(sums.products[CONSTANT][CONSTANT]) - bit_length(sums.weight_denominator)
    return residuals.exponent + (weight - bit_length(sums.count)) // 2


def _pulls(residuals: Residuals, rows: Rows) -> Column:
    """w·e, in units of a typical one, with more places where some rows may be very light."""
    sums = residuals.fit.sums  # no weight is less than 1 over its denominator
    bits = SCORE_BITS + bit_length(sums.products[CONSTANT][CONSTANT] // sums.count) // 2
    shift, pull = bits - _typical_pull(residuals), rows.block.weighted(rows.residuals)
    up, down = max(shift, 0), pull.denominator << max(-shift, 0)
    return Column([(integer << up) // down for integer in pull.integers], 1 << bits)


def _windows(scores: Column, width: int) -> Column:
    """The total in every window that overlaps the rows, as differences of running totals."""
    running = [0]
    for score in scores.integers:
        running.append(running[-1] + score)
    ends, starts = running[1:] + running[-1:] * (width - 1), [0] * (width - 1) + running
    return Column(list(map(sub, ends, starts)), scores.denominator)
