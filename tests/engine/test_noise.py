"""The rank rule's lengths, each against the formula in its docstring."""

from fractions import Fraction

import pytest

from purelinreg import fit
from purelinreg.engine.noise import Noise, Origins

SHARE = Fraction(1, 2**47)
SIGNS = [1, -1, -1, 1] * 4  # perpendicular to the constant and to a trend


@pytest.mark.parametrize(
    ("tolerance", "precision", "share"),
    [(None, 53, SHARE), (None, 50, SHARE), (None, 24, Fraction(8, 2**24)), (0.375, 53, 0.375)],
)
def test_noise_is_a_share_of_the_length(tolerance, precision, share):
    assert Noise(tolerance, Origins()).share(7 << 200, precision) == (7 << 200) * share**2


@pytest.mark.parametrize("unit", [2.0**-300, 1, 2.0**-10])
@pytest.mark.parametrize("slope", [1, 64])
@pytest.mark.parametrize(("multiple", "is_aliased"), [(0.8, True), (1.25, False)])
def test_a_column_is_aliased_up_to_its_own_and_its_inherited_noise(
    unit, slope, multiple, is_aliased
):
    """z = slope · x ± gap, so the allowance is δ(z) + slope · δ(x), or twice δ(z)."""
    x = [(k + 16.5) * unit for k in range(16)]
    root_mean_square = (sum(value * value for value in x) / 16) ** 0.5
    gap = multiple * 2 * slope * float(SHARE) * root_mean_square
    rows = [[value, slope * value + sign * gap] for value, sign in zip(x, SIGNS)]
    assert bool(fit(rows, [k * k for k in range(16)]).aliased) == is_aliased


@pytest.mark.parametrize(("multiple", "is_aliased"), [(0.8, True), (1.25, False)])
def test_no_more_than_a_small_share_of_the_spread_is_ever_noise(multiple, is_aliased):
    """At this offset δ is more than 2⁻²⁴ of the spread, so that cap decides."""
    x = [2**26 + k + 0.5 for k in range(16)]
    gap = multiple * 2**-24 * (255 / 12) ** 0.5
    rows = [[value, value + sign * gap] for value, sign in zip(x, SIGNS)]
    assert bool(fit(rows, [k * k for k in range(16)]).aliased) == is_aliased


@pytest.mark.parametrize(("multiple", "is_aliased"), [(0.9, True), (1.1, False)])
def test_a_stated_tolerance_is_believed_for_a_columns_own_noise(multiple, is_aliased):
    rows = [[10.5 + sign * multiple * 10.5e-3] for sign in SIGNS]
    assert bool(fit(rows, [k * k for k in range(16)], tolerance=1e-3).aliased) == is_aliased
