"""Robust covariance: the sandwich (XᵀWX)⁻¹ M (XᵀWX)⁻¹.

A row's score is w·e·x. Every kind of M is a sum of squares of scores: of single rows (HC), of each
cluster's total, or of the total in each window of lags + 1 rows, which gives Newey and West's
triangular weights (HAC). So M is formed exactly, by the kernel that forms XᵀX.
"""

from __future__ import annotations

from ..arithmetic.column import Column, concatenate, to_column
from ..arithmetic.products import cross_products
from ..arithmetic.runtime import bit_length, mul, sub
from ..errors import DataError
from .block import CONSTANT, RESPONSE, Block
from .residuals import DELICATE, complements, typical_exponent, wide_leverages, wide_residuals
from .sums import Sums

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.model import Model

SCORE_BITS = 100  # binary places kept of each w·e, in units of a typical one


class Sandwich:
    """M is `meat` times 4^exponent. `lone` is XᵀWX of the rows whose score is 0/0."""

    def __init__(self, name: str, df: int, meat: Sums, exponent: int) -> None:
        self.name, self.df, self.meat, self.exponent = name, df, meat, exponent
        self.lone: Sums | None = None


def make_sandwich(model: Model) -> Sandwich:
    n, df, sums = model.sums.count, model.df_residual, model.sums
    total_weight = bit_length(sums.products[CONSTANT][CONSTANT])
    total_weight -= bit_length(sums.weight_denominator)
    exponent = typical_exponent(model) + (total_weight - bit_length(n)) // 2
    if model.options.clustered:
        numbering: dict[object, int] = {}
        try:
            labels = (label for block in model.blocks() for label in block.clusters)
            groups = [numbering.setdefault(label, len(numbering)) for label in labels]
        except TypeError:
            raise DataError("each cluster label must be one number or text")
        count = len(numbering)
        if count < 2:
            raise DataError("cluster errors need at least two clusters, but all rows are in one")
        meat = _meat(_scores(model, exponent, groups, count), count * (n - 1), (count - 1) * df)
        return Sandwich(f"cluster ({count} groups)", count - 1 if df else 0, meat, exponent)
    if model.options.robust == "HAC":
        lags = model.options.lags
        lags = default_lags(n) if lags is None else lags
        if lags >= n and model.options.lags:
            raise DataError(f"{lags} lags need more than {n} rows")
        scores = _scores(model, exponent, list(range(n)), n)
        meat = _meat([_windows(score, lags + 1) for score in scores], 1, lags + 1)
        return Sandwich(f"HAC (lags: {lags})", df, meat, exponent)
    return _by_row(model, exponent)


def default_lags(n: int) -> int:
    """⌊4 (n/100)^(2/9)⌋, on integers: floats would miss the exact steps, as at n = 51,200."""
    lags = 0
    while (lags + 1) ** 9 * 100**2 <= 4**9 * n**2:
        lags += 1
    return lags


def _by_row(model: Model, exponent: int) -> Sandwich:
    """HC0 and HC1 take e² for a row's variance, HC2 e²/(1 − h), and HC3 e²/(1 − h)²."""
    name, size = str(model.options.robust), len(model.sums.products)
    sandwich = Sandwich(name, model.df_residual, Sums(size), exponent)
    power = {"HC2": 1, "HC3": 2}.get(name, 0)
    leverages = wide_leverages(model)
    for block, residuals in wide_residuals(model):
        scores = block.weighted(residuals).floats(-exponent)
        if power:
            free = complements(next(leverages))
            if min(free) < DELICATE and not model.solution.is_wide:
                return _by_row(model.widened(), exponent)
            scores = [s / share ** (power / 2) if share else 0.0 for s, share in zip(scores, free)]
            if not all(free):
                lone = block.weighted(Column([0 if share else 1 for share in free]))
                sandwich.lone = sandwich.lone or Sums(size)
                sandwich.lone.add_block(Block(block.labels, block.strips, weights=lone))
        # Rounding these is harmless: each variance of a coefficient is a positive sum of them.
        variances, _ = to_column(list(map(mul, scores, scores)))
        sandwich.meat.add_block(Block(block.labels, block.strips, weights=variances))
    if name == "HC1":
        _scale(sandwich.meat, model.sums.count, model.df_residual)
    return sandwich


def _scores(model: Model, exponent: int, groups: list[int], count: int) -> list[Column]:
    """For each slot, the total score of each group."""
    pulls: list[int] = []
    blocks = []
    for block, residuals in wide_residuals(model):
        pull = block.weighted(residuals)
        up, down = max(SCORE_BITS - exponent, 0), pull.denominator << max(exponent - SCORE_BITS, 0)
        pulls += [(integer << up) // down for integer in pull.integers]
        blocks.append(block.all_strips())

    totals = [[0] * count for _ in model.sums.products]
    denominators = [1] * len(totals)
    for strips in zip(*blocks):
        if strips[0][0] == RESPONSE:
            continue
        column = concatenate([column for _, column in strips])
        slots: list[int] = []
        for owners, part in strips:
            slots += [owners] * len(part.integers) if isinstance(owners, int) else owners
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


def _meat(scores: list[Column], numerator: int, denominator: int) -> Sums:
    meat = Sums(len(scores))
    meat.products = [row[1:] for row in cross_products(scores)]
    meat.denominators = [score.denominator for score in scores]
    _scale(meat, numerator, denominator)
    return meat


def _scale(meat: Sums, numerator: int, denominator: int) -> None:
    meat.products = [[product * numerator for product in row] for row in meat.products]
    meat.weight_denominator *= denominator or 1
