"""The price elasticity of chocolate. At b = -1, revenue would be the same at every price."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # so that a clone needs no install

from purelinreg import fit_formula, wald_test

model = fit_formula("log(sales) ~ log(price)", Path(__file__).with_name("chocolate.csv"))
print(model.summary(), end="\n\n")

test = wald_test(model, "log(price) = -1")
print(f"Test of b = -1: F = {test.statistic:.2f}, p = {test.p_value:.2f}")
print("Five prices cannot tell this elasticity from -1." if test.p_value > 0.05 else "b is not -1.")
print(f"Median sales at a price of 102: {model.predict([102], original_scale=True)[0]:.0f}")
