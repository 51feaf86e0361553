"""Simple, then multiple regression, on 1,599 red wines.

The data: Cortez, Cerdeira, Almeida, Matos and Reis (2009), UCI Machine Learning Repository.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # so that a clone needs no install

from purelinreg import compare, fit_formula, read_csv, report, vif

if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
    sys.exit(
        "This example needs winequality-red.csv, from the Wine Quality data set of the UCI Machine"
        " Learning Repository. Pass its path:\n    python3 examples/4_wine.py winequality-red.csv"
    )
wines = read_csv(sys.argv[1])

# Alcohol is lighter than water, so the slope should be negative.
print(fit_formula("alcohol ~ density", wines).summary(), end="\n\n")

simple = fit_formula("quality ~ alcohol", wines)
multiple = fit_formula("quality ~ .", wines)
print(multiple.summary(), end="\n\n")

print(f"Alcohol alone has an R-squared of {simple.r_squared:.2f}.")
print(f"Do the other ten matter? p = {compare(simple, multiple).p_value:.1e}")
name, inflation = max(vif(multiple).items(), key=lambda pair: pair[1])
print(f"Most like the other predictors: {name}, with a VIF of {inflation:.1f}")
report(multiple).save("wine.html")
