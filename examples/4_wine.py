"""Simple, then multiple regression. Pass the path of winequality-red.csv.

The data: Cortez, Cerdeira, Almeida, Matos and Reis (2009), UCI Machine Learning Repository.
"""

import sys

from purelinreg import compare, fit_formula, read_csv, report, vif

if len(sys.argv) != 2:
    sys.exit(__doc__)
wines = read_csv(sys.argv[1])

simple = fit_formula("quality ~ alcohol", wines)
multiple = fit_formula("quality ~ .", wines)
print(simple.summary(), multiple.summary(), sep="\n\n", end="\n\n")

print(f"Do the other ten matter? p = {compare(simple, multiple).p_value:.1e}")
name, inflation = max(vif(multiple).items(), key=lambda pair: pair[1])
print(f"Most like the other predictors: {name}, with a VIF of {inflation:.1f}")
report(multiple).save("wine.html")
