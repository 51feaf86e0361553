"""Absorbed categories agree with pyfixest and with R's sandwich, on unbalanced, weighted panels."""

import subprocess

import numpy as np
import pandas as pd
import pyfixest
import pytest

import purelinreg as p

SANDWICH = """
library(sandwich); data <- read.csv(commandArgs(TRUE)[1])
model <- lm(y ~ x + z + factor(firm) + factor(year), data, weights = w)
kinds <- list(vcovHC(model, "HC1"), vcovHC(model, "HC2"), vcovHC(model, "HC3"),
  vcovCL(model, ~town, "HC1"), vcovCL(model, ~town + shift, "HC1"))
for (covariance in kinds) cat(sprintf("%.17g", sqrt(diag(covariance)[2:3])), "\\n")
"""


@pytest.fixture(scope="module")
def panel():
    random = np.random.default_rng(5)
    firm = np.repeat(np.arange(120), random.integers(4, 15, 120))
    data = pd.DataFrame({"firm": firm, "state": firm // 7, "w": random.lognormal(size=len(firm))})
    for name, levels in (("year", 9), ("town", 25), ("shift", 12)):
        data[name] = random.integers(0, levels, len(firm))
    for name in "xzy":
        data[name] = random.normal(np.sin(firm) + data["year"] / 5, 1 + firm % 3)
    return data.sample(frac=1, random_state=1)


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize("categories", ["firm", "firm + year", "year + firm + town"])
@pytest.mark.parametrize("errors", ["iid", "HC1", "firm", "state", "year", "shift", "firm+year"])
def test_pyfixest(panel, weights, categories, errors):
    formula, is_clustered = f"y ~ x + z | {categories}", errors not in ("iid", "HC1")
    theirs = pyfixest.feols(
        formula,
        panel,
        vcov={"CRV1": errors} if is_clustered else errors,
        weights=weights,
        ssc=pyfixest.ssc(G_df="conventional") if "+" in errors else None,
        demeaner=pyfixest.MapDemeaner(fixef_tol=1e-13),
    )
    options = {"cluster": errors.split("+")} if is_clustered else {"robust": errors}
    ours = p.fit_formula(formula, panel, weights, **({} if errors == "iid" else options))
    assert list(ours.coefficients) == pytest.approx(theirs.coef().tolist(), rel=1e-9)
    assert list(ours.standard_errors) == pytest.approx(theirs.se().tolist(), rel=1e-9)
    assert list(ours.p_values) == pytest.approx(theirs.pvalue().tolist(), rel=1e-8)
    assert ours.within_r_squared == pytest.approx(theirs._r2_within, rel=1e-9)


def test_sandwich(panel, tmp_path):
    panel.to_csv(tmp_path / "panel.csv", index=False)
    command = ["Rscript", "-e", SANDWICH.replace("\n  ", " "), tmp_path / "panel.csv"]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    kinds = [{"robust": kind} for kind in ("HC1", "HC2", "HC3")]
    kinds += [{"cluster": "town"}, {"cluster": ["town", "shift"]}]
    for options, line in zip(kinds, lines, strict=True):
        ours = p.fit_formula("y ~ x + z | firm + year", tmp_path / "panel.csv", "w", **options)
        assert list(ours.standard_errors) == pytest.approx([*map(float, line.split())], rel=1e-9)


@pytest.mark.parametrize("absorbed", ["half + firm", "firm + half"])
def test_effects_follow_a_declared_order(panel, absorbed, tmp_path):
    firms, halves = sorted(set(panel.firm), reverse=True), ["late", "early"]
    half = pd.Categorical(np.where(panel.index % 2, "early", "late"), halves)
    data = panel.assign(firm=pd.Categorical(panel.firm, firms), half=half)
    p.fit_formula(f"y ~ x | {absorbed}", data).save(tmp_path / "model.json")
    effects = p.load(tmp_path / "model.json").effects
    assert (list(effects["firm"]), list(effects["half"])) == (list(map(str, firms)), halves)
    assert next(iter(effects[absorbed[-4:]].values())) == 0
