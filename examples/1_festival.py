"""Do bigger festivals have more fried-chicken stalls? From a scatter plot to the summary."""

import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # so that a clone needs no install

from purelinreg import correlation, covariance, fit_formula, plot_fit, plot_scatter, read_csv

data = read_csv(Path(__file__).with_name("festival.csv"))  # visitors are in ten thousands
plot_scatter(data, "visitors", "stalls").save("festival-scatter.svg")

model = fit_formula("stalls ~ visitors", data)
plot_fit(model).save("festival-fit.svg")
print(model.summary(), end="\n\n")

spread = covariance(data)
slope = spread["visitors", "stalls"] / spread["visitors", "visitors"]
print(f"covariance / variance = {slope:.6f}, the slope")
assert math.isclose(slope, model.coefficients["visitors"])

explained, residual = model.explained_sum_of_squares, model.residual_sum_of_squares
print(f"explained {explained:.4f} + residual {residual:.4f} = total {explained + residual:.4f}")
assert math.isclose(explained + residual, model.total_sum_of_squares)

r = correlation(data)["visitors", "stalls"]
print(f"r squared = {r * r:.4f}, which is R-squared")
assert math.isclose(r * r, model.r_squared)
