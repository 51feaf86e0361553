"""A curve is still a linear model: linear in its coefficients."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # so that a clone needs no install

from purelinreg import compare, fit_formula, plot_fit

# Made-up yields that rise with fertiliser, and then fall.
trial = {"dose": range(9), "crop": [12, 21, 26, 33, 34, 36, 33, 29, 21]}
line = fit_formula("crop ~ dose", trial)
curve = fit_formula("crop ~ dose + dose^2", trial)
print(f"R-squared: {line.r_squared:.2f} for the line, {curve.r_squared:.2f} for the curve")
print(f"The squared term has p = {compare(line, curve).p_value:.1e}")

_, b, c = curve.coefficients
print(f"The curve peaks at a dose of {-b / (2 * c):.1f}")
plot_fit(curve).save("curve.svg")
