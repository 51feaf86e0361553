"""1,500 values computed with mpmath at 90 digits."""

import json
from pathlib import Path

import pytest

from purelinreg import ChiSquared, FisherF, Normal, StudentT

REFERENCE = json.loads((Path(__file__).parents[1] / "data" / "distributions.json").read_text())
FAMILIES = {"t": StudentT, "f": FisherF, "chi2": ChiSquared, "normal": Normal}


@pytest.mark.parametrize("method", ["cdf", "sf", "ppf"])
@pytest.mark.parametrize("family", FAMILIES)
def test_reference_values(family, method):
    for argument, *dfs, text in REFERENCE[family][method]:
        expected = float(text)
        tolerance = 1e-13 if method != "ppf" and expected >= 1e-10 else 1e-12
        actual = getattr(FAMILIES[family](*dfs), method)(argument)
        assert abs(actual - expected) <= tolerance * abs(expected), (argument, dfs)
