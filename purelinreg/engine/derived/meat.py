"""Robust tests of most of the coefficients at once, from the middle M of the sandwich.

As V⁻¹ = XᵀWX M⁻¹ XᵀWX, Wald's statistic for all but some free columns Z is the least
(u − Ac)ᵀ M⁻¹ (u − Ac) for any c, where u = XᵀWy and A = XᵀWZ. With hundreds of levels, M is mostly
diagonal and V is not.
"""

from __future__ import annotations

from ...arithmetic.runtime import dot, mul
from ..block import RESPONSE
from ..elimination import Elimination
from ..fit import Fit


class IndefiniteError(ArithmeticError):
    """Two-way clusters subtract, and can overshoot."""


class Meat:
    """M has twice the fit's bits. It is eliminated once, only as far as a test has needed."""

    def __init__(self, fit: Fit, matrix: list[list[int]], zero_bits: int) -> None:
        self._fit, self._matrix, self._zero_bits = fit, matrix, zero_bits
        self._elimination = Elimination(2 * fit.scaled.bits)
        self._kept: list[int] = []
        self._nulls: list[tuple[int, list[int]]] = []  # a row, as a combination of kept ones

    def distance(self, free: list[int]) -> int | None:
        """With six times the fit's bits. None if V is singular in the part that is tested."""
        if not self._has_at_most(len(free)):
            return None
        fit, bits, elimination = self._fit, self._fit.scaled.bits, self._elimination
        columns = [[n << bits for n in fit.scaled.products(s, fit.kept)] for s in [*free, RESPONSE]]
        for k, recipe in self._nulls:  # there u − Ac must be zero, which uses up a free column
            pins = [
                v[k] - (dot(recipe, [v[j] for j in self._kept[: len(recipe)]]) >> 2 * bits)
                for v in columns
            ]
            place = max((abs(pin), j) for j, pin in enumerate(pins[:-1]))[1]
            pin, used = pins.pop(place), columns.pop(place)
            if not abs(pin) >> 3 * bits // 2:
                return None
            columns = [
                [a - b * own // pin for a, b in zip(v, used)] for v, own in zip(columns, pins)
            ]
        inner, earlier = Elimination(6 * bits), []
        for column in columns:
            multiples = elimination.project([column[j] for j in self._kept], 0)[0]
            earlier.append(list(map(mul, multiples, elimination.pivots)))
            *products, square = [dot(multiples, other) for other in earlier]
            step = inner.project(products, square)
            if column is not columns[-1]:
                inner.keep(*step)
        return max(step[2], 0)

    def _has_at_most(self, nulls: int) -> bool:
        """Whether M is zero in no more directions than that."""
        fit, kept = self._fit, self._kept
        for k in range(len(kept) + len(self._nulls), len(self._matrix)):
            if len(self._nulls) > nulls:
                break
            step = self._elimination.project([self._matrix[k][j] for j in kept], self._matrix[k][k])
            floor = (
                fit.response.remainder * fit.basis.elimination.pivots[k] // fit.df
                >> self._zero_bits
            )
            if step[2] < -floor:
                raise IndefiniteError
            if step[2] > floor:
                self._elimination.keep(*step)
                kept.append(k)
            else:
                self._nulls.append((k, step[1]))
        return len(self._nulls) <= nulls
