"""Rows of a design matrix, exact, in the form that the sums and all later passes read.

Each column of the design has a number, its *slot*. A *strip* gives every row one value and says
which slot it belongs to: the same slot for a numeric predictor, or a slot for each row for a
category. So a category of 200 levels costs one strip, not 200 columns of mostly zeros.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..arithmetic.column import Column, added, multiplied
from ..hints import Any

Strip = tuple["int | list[int]", Column]

CONSTANT, RESPONSE, FIRST_PREDICTOR = 0, 1, 2  # slots


class Block:
    """Consecutive rows. `labels` are their lines in a file, or their positions from 1."""

    def __init__(
        self,
        labels: Sequence[int],
        strips: list[Strip],
        response: Column | None = None,
        weights: Column | None = None,
    ) -> None:
        self.labels = labels
        self.strips = strips
        self.response = response  # with any offset already subtracted
        self.weights = weights
        self.offset: Column | None = None
        self.clusters: Sequence[object] = ()
        # For plots of a formula: each category's levels, and the numeric variable if there is one.
        self.levels: dict[str, Sequence[str]] = {}
        self.only_variable: Column | None = None

    def ones(self) -> Column:
        return Column([1] * len(self.labels))

    def float_weights(self) -> list[float]:
        return (self.weights or self.ones()).floats()

    def weighted(self, column: Column) -> Column:
        return multiplied(column, self.weights) if self.weights else column

    def with_offset(self, column: Column) -> Column:
        return added(column, self.offset) if self.offset else column

    def slots_by_row(self, slots: int | list[int]) -> list[int]:
        return [slots] * len(self.labels) if isinstance(slots, int) else slots

    def all_strips(self) -> list[Strip]:
        """The predictors, the constant, and the response if there is one."""
        strips = self.strips + [(CONSTANT, self.ones())]
        return strips + [(RESPONSE, self.response)] if self.response else strips


def is_row(value: Any) -> bool:
    """Whether a value holds several, as a list does and a number or text does not."""
    if isinstance(value, (float, int, str, bytes)):
        return False
    try:
        len(value)
    except TypeError:
        return False
    return True
