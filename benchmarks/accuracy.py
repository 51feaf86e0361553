"""Fewest correct digits on NIST's certified data, beside statsmodels. Needs the reference data."""

import json
import math
import os
import warnings
from fractions import Fraction
from pathlib import Path

import pandas as pd
import statsmodels.formula.api as smf

import purelinreg as p

FOLDER = Path(os.environ["PURELINREG_REFERENCE_DATA"]) / "nist"


def digits(values, texts):
    """NIST prints 15. A certified zero is left out, since it has no relative error."""
    pairs = [(value, Fraction(text)) for value, text in zip(values, texts) if Fraction(text)]
    error = max(abs(Fraction(value) / true - 1) for value, true in pairs)
    return f"{max(0, -math.log10(max(error, 1e-15))):.1f}"


warnings.simplefilter("ignore")
for name, certified in json.loads((FOLDER / "certified.json").read_text()).items():
    path = FOLDER / f"{name}.csv"
    frame = pd.read_csv(path, dtype=float)
    terms = ["C(group)"] if certified["kind"] == "anova" else list(frame.columns[1:])
    terms += [f"I(x**{power})" for power in range(2, certified.get("degree", 1) + 1)]
    formula = f"y ~ {int(certified['intercept'])} + " + " + ".join(terms)
    ours, peer = p.fit_formula(formula, path), smf.ols(formula, frame).fit()
    if certified["kind"] == "anova":
        row = [
            "F",
            *(digits([f], [certified["f_statistic"]]) for f in (ours.f_statistic, peer.fvalue)),
        ]
    else:
        row = [
            "coefficients",
            *(digits(b, certified["coefficients"]) for b in (ours.coefficients, peer.params)),
        ]
    print(f"| {name} | {' | '.join(row)} |")
