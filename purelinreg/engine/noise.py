"""How much rounding the data may carry: what the rank rule is told, and a quick bound from it."""

from __future__ import annotations

from collections.abc import Iterable

from ..arithmetic.scalars import FRACTION
from .ball import as_ball
from .block import CONSTANT, Block
from .census import Census
from .scaling import Scaled


class Origins:
    """How the columns were made from the values given. By default each is one, as given."""

    def __init__(self) -> None:
        self.sources: dict[int, set[str]] = {}  # marks of the values that a slot is built from
        self.products: set[int] = set()  # slots that are exact powers or products of those
        self.centres: dict[int, float] = {}  # what centring took from a slot of rounded values


class Noise:
    """`tolerance` is the relative noise, if the user states it.

    The census of the `rows` is taken only once a column is suspect, which is seldom.
    """

    was_asked = False

    def __init__(
        self,
        tolerance: float | None,
        origins: Origins,
        rows: Iterable[Block] | None = None,
        census: Census | None = None,
    ) -> None:
        self.tolerance, self.origins, self._rows, self._census = tolerance, origins, rows, census

    def census(self) -> Census | None:
        """None if the rows are gone, and were not counted."""
        self.was_asked = True
        if not self._census and self._rows is not None:
            self._census = Census.of(self._rows)
        return self._census

    def bounds(self, scaled: Scaled) -> list[int]:
        """For each slot, the most that the squared length of its noise could be."""
        squares = self.uncentred(scaled) if self.origins.centres else scaled.whole_squares
        return list(map(self.share, squares, scaled.sums.precisions))

    def uncentred(self, scaled: Scaled) -> list[int]:
        """Each slot's squared length, before any centring."""
        squares, weight = scaled.whole_squares[:], scaled.sums.value(CONSTANT, CONSTANT)
        for slot, centre in self.origins.centres.items():
            squares[slot] += scaled.fixed_square(weight * centre * centre, slot)
        return squares

    def share(self, square: int, precision: int) -> int:
        """δ², for a column of this squared length.

        The usual 2⁻⁴⁷ covers text saved with 15 digits. Shorter floats get 8 in their last place.
        """
        if precision >= FRACTION:
            return 0
        if self.tolerance is None:
            return square >> (94 if precision >= 50 else 2 * (precision - 3))
        tolerance = as_ball(self.tolerance)
        return square * tolerance.middle**2 // tolerance.denominator**2
