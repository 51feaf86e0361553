"""When does a column depend on those before it?

Exact arithmetic would happily fit the rounding noise in `total = a + b`. So column j counts as
dependent when what is left of it after projection is no longer than the noise that could be there:

    δⱼ + min(Σ |bₖ| δₖ, 2⁻²⁴ × its centred length)

Here b are its coefficients on the kept columns. δ is zero for whole numbers and Fractions, and
otherwise the tolerance times the column's length before any centring.
"""

from __future__ import annotations

from ..arithmetic.column import DOUBLE_BITS, exact_ratio
from ..arithmetic.rounding import shifted_ratio
from ..arithmetic.runtime import isqrt
from .block import CONSTANT
from .scaling import Scaled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.design import Design


def squared_noise(scaled: Scaled, design: Design, tolerance: float | None) -> list[int]:
    """δ² for each slot."""
    sums, squares = scaled.sums, scaled.squares[:]
    for slot, centre in design.centres.items():
        numerator, denominator, _ = exact_ratio(centre)
        squares[slot] += shifted_ratio(
            sums.products[CONSTANT][CONSTANT] * numerator**2,
            sums.weight_denominator * denominator**2,
            scaled.bits - 2 * scaled.exponents[slot],
        )
    if tolerance is not None:
        top, bottom, _ = exact_ratio(tolerance)
        return [s * top**2 // bottom**2 if r else 0 for s, r in zip(squares, sums.rounded)]
    # 2⁻⁴⁷ covers text saved with 15 digits; shorter floats get a few units in their last place.
    return [
        square >> 2 * min(47, precision - 3) if rounded else 0
        for square, rounded, precision in zip(squares, sums.rounded, sums.precisions)
    ]


def allowance(
    scaled: Scaled, design: Design, noise: list[int], slot: int, terms: dict[int, int]
) -> int:
    """The square of the bound above. `terms` holds b, by slot."""
    bits = scaled.bits
    own = isqrt(noise[slot] << bits)
    sources = design.sources.get(slot, set())
    kin = {k for k in terms if k in design.sources and design.sources[k] <= sources}
    if design.products & (kin | {slot}):
        # x³ is formed exactly from the same rounded x as x² is: their noise is no discrepancy.
        own, terms = 0, {k: b for k, b in terms.items() if k not in kin}
    inherited = sum(abs(b) * isqrt(noise[k] << bits) for k, b in terms.items() if noise[k]) >> bits
    length = scaled.squares[slot] if slot == CONSTANT else scaled.centred_square(slot)
    cap = isqrt(length << bits) >> (24 if min(scaled.sums.precisions) >= DOUBLE_BITS else 10)
    return (own + min(inherited, cap)) ** 2 >> bits
