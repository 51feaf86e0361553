"""NIST's certified values and other public data, through the command line."""

import json
import math
from fractions import Fraction

import pytest
from support import FESTIVAL, bits

from purelinreg import fit_formula
from purelinreg.cli import main

SETS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", "SiRstv", "AtmWtAg"]
SETS += [f"Wampler{i}" for i in range(1, 6)] + [f"SmLs0{i}" for i in range(1, 10)]


def formula_of(certified):
    if certified["kind"] == "anova":
        return "y ~ C(group)"
    terms = f"poly(x, {certified['degree']})" if "degree" in certified else "."
    return f"y ~ {terms}" + ("" if certified["intercept"] else " - 1")


def correct_digits(found, text):
    true = Fraction(text)
    if found == true:
        return 15
    return min(15, -math.log10(abs((Fraction(found) - true) / true))) if true else 0


@pytest.mark.parametrize("name", SETS)
def test_every_certified_value_has_at_least_14_2_digits(name, reference_data, capsys):
    certified = json.loads((reference_data / "nist" / "certified.json").read_text())[name]
    assert (
        main(["fit", str(reference_data / "nist" / f"{name}.csv"), formula_of(certified), "--json"])
        == 0
    )
    ours = json.loads(capsys.readouterr().out)
    assert [ours["n_observations"], ours["df_model"], ours["df_residual"]] == [
        certified[key] for key in ("n", "df_regression", "df_residual")
    ]
    explained, residual = ours["explained_sum_of_squares"], ours["residual_sum_of_squares"]
    pairs = [
        *zip(ours["coefficients"].values(), certified.get("coefficients", ())),
        *zip(ours["standard_errors"].values(), certified.get("std_errors", ())),
        (ours["residual_standard_error"], certified["residual_sd"]),
        (ours["r_squared"], certified["r_squared"]),
        (explained, certified["ss_regression"]),
        (residual, certified["ss_residual"]),
        (explained / ours["df_model"], certified["ms_regression"]),
        (residual / ours["df_residual"], certified["ms_residual"]),
    ]
    if name in ("Wampler1", "Wampler2"):
        assert ours["f_statistic"] is None
    else:
        pairs.append((ours["f_statistic"], certified["f_statistic"]))
    assert min(correct_digits(*pair) for pair in pairs) >= 14.2


def test_the_festival_file_as_its_author_saved_it(reference_data):
    saved = fit_formula("y ~ x", reference_data / "karaage_data.csv")
    assert bits(saved)[2:] == bits(fit_formula("stalls ~ visitors", FESTIVAL))[2:]
