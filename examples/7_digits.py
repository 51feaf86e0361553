"""Correct digits in a slope, as x moves away from zero and the columns grow alike."""

import math
import sys
from decimal import Decimal
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # so that a clone needs no install

from purelinreg import SingularMatrixError, fit

x, y = [Decimal(tenths) / 10 for tenths in (1, 2, 5, 10, 28, 40)], [2, 3, 2, 3, 4, 6]
SLOPE = 850 / 961  # wherever x starts
METHODS = ("gauss", "gram_schmidt", "exact")


def digits(offset, method):
    try:
        slope = fit([offset + value for value in x], y, method=method).coefficients[1]
    except SingularMatrixError:
        return "none"
    return "all" if slope == SLOPE else f"{-math.log10(abs(slope / SLOPE - 1)):.0f}"


print(f"{'offset':>8}", *(f"{method:>13}" for method in METHODS))
for power in range(0, 15, 2):
    print(f"{f'1e{power}':>8}", *(f"{digits(10**power, method):>13}" for method in METHODS))
