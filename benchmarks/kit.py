"""The digits that `check_regression(f, hard=True)` finds in ours and in the peers' coefficients."""

import statistics
import warnings

import numpy as np
import statsmodels.api as sm

from purelinreg import fit
from purelinreg.testing import check_regression

FITS = {
    "`statistics`": lambda rows, y: statistics.linear_regression([x for (x,) in rows], y)[::-1],
    "NumPy": lambda rows, y: np.linalg.lstsq(np.column_stack([np.ones(len(y)), rows]), y)[0],
    "statsmodels": lambda rows, y: sm.OLS(y, sm.add_constant(rows)).fit().params,
    "purelinreg": fit,
}

warnings.simplefilter("ignore")
print("| Predictors | Problem |", " | ".join(FITS), "|\n|--:|---|" + "--:|" * len(FITS))
for predictors in (1, 3):
    reports = [check_regression(f, hard=True, predictors=predictors) for f in FITS.values()]
    for case in reports[-1].digits:
        cells = [f"{report.digits[case]:.1f}" if report.passed else "–" for report in reports]
        print(f"| {predictors} | {case} |", " | ".join(cells), "|")
