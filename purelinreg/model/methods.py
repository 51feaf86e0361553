"""`method="gauss"` and `method="gram_schmidt"`: the textbook's answer, with the shared inference.

The exact fit decides which columns stay, and measures how many digits the floats kept. It also
serves residuals, leverages and intervals, which a float inverse would turn into noise.
"""

from __future__ import annotations

import math
from collections.abc import Iterable

from ..arithmetic import runtime
from ..arithmetic.column import Column
from ..arithmetic.exact import HAS_FRACTIONS, ratio_type
from ..arithmetic.runtime import NAN, isqrt
from ..arithmetic.scalars import FRACTION
from ..engine.ball import Ball, as_ball
from ..engine.block import RESPONSE, Block
from ..engine.derived.covariance import Covariance
from ..engine.fit import Estimates, Fit
from ..errors import SingularMatrixError
from ..hints import Number
from ..linalg.matrix import Matrix, Vector
from ..textbook.regression import by_elimination, by_projection

SOLVERS = {"gauss": by_elimination, "gram_schmidt": by_projection}


class TextbookFit:
    """`terms` has each kept slot's coefficient, and its diagonal entry of (XᵀWX)⁻¹."""

    def __init__(self, exact: Fit, terms: dict[int, tuple[Ball, Ball]], residual: Ball) -> None:
        self._exact, self.terms, self.residual = exact, terms, residual
        explained = exact.total - residual
        is_explained = exact.rank > exact.has_constant and explained.sign() > 0
        self.explained = explained if is_explained else Ball(0)

    def estimates(self, robust: Covariance | None) -> Estimates:
        values, errors, t = ([NAN] * len(self._exact.sums.products) for _ in range(3))
        for slot, (b, inverse) in self.terms.items():
            classical = self.residual * inverse / self._exact.df
            variance = robust.variance({slot: 1}) if robust else classical
            values[slot], errors[slot] = b.rounded(), variance.rounded(root=True)
            t[slot] = math.copysign((b * b / variance).rounded(root=True), values[slot])
        return values, errors, t

    def digits_kept(self) -> int:
        """The fewest. A coefficient that is next to nothing is judged against a millionth of y."""
        exact, sums = self._exact, self._exact.sums
        pairs = [(self.residual, exact.residual, Ball(0))]
        for slot, (b, inverse) in self.terms.items():
            least = sums.value(RESPONSE, RESPONSE) / sums.value(slot, slot) / 10**12
            pairs += [(b, exact.coefficient(slot), least), (inverse, exact.inverse(slot), Ball(0))]
        worst = 2.0 ** (-2 * runtime.FLOAT_BITS)
        for found, true, least in pairs:
            miss, size = found - true.centre(), true.centre() * true.centre() + least
            worst = max(worst, (miss * miss / size).near() if size else 0)
        return int(-math.log10(min(1, worst)) / 2)


def solve_by_textbook(method: str, exact: Fit, blocks: Iterable[Block]) -> TextbookFit:
    if not exact.kept:
        return TextbookFit(exact, {}, exact.residual)
    slots = sorted(exact.kept)
    in_fractions = HAS_FRACTIONS and min(exact.sums.precisions) == FRACTION
    rows = [row for block in blocks for row in _weighted(block, [*slots, RESPONSE], in_fractions)]
    X, y = Matrix([row[:-1] for row in rows]), Vector([row[-1] for row in rows])
    try:
        b, inverse = SOLVERS[method](X, y)
        residuals = y - X @ b
        terms = {slot: (as_ball(b[k]), as_ball(inverse[k, k])) for k, slot in enumerate(slots)}
        found = TextbookFit(exact, terms, as_ball(0 if exact.is_perfect else residuals @ residuals))
        if found.digits_kept():
            return found
    except (ValueError, ArithmeticError):  # singular in floats, or beyond their range
        pass
    raise SingularMatrixError(
        f'in floats, method="{method}" keeps no correct digit on this data; use "exact"'
    )


def design_rows(block: Block, slots: list[int], in_fractions: bool) -> list[tuple[Number, ...]]:
    """Some columns of the design, written out."""
    columns = [block.column(slot) for slot in slots]
    if not in_fractions:
        return list(zip(*[column.floats() for column in columns]))
    ratio = ratio_type()
    return list(zip(*[[ratio(n, c.denominator) for n in c.integers] for c in columns]))


def _weighted(block: Block, slots: list[int], in_fractions: bool) -> list[tuple[Number, ...]]:
    """Each row times √w, which makes weighted least squares ordinary."""
    rows, weights = design_rows(block, slots, in_fractions), block.weights
    if not weights:
        return rows
    roots = _exact_roots(weights) if in_fractions else [[math.sqrt(w)] for w in weights.floats()]
    return [tuple(v * root for v in row) for row, each in zip(rows, roots) for root in each]


def _exact_roots(weights: Column) -> list[list[Number]]:
    """√w is seldom a Fraction, but w is always a sum of a few squares: a row for each will do."""
    ratio, roots = ratio_type(), []
    for integer in weights.integers:
        left, each = integer * weights.denominator, []
        while left:
            each.append(ratio(isqrt(left), weights.denominator))
            left -= isqrt(left) ** 2
        roots.append(each)
    return roots
