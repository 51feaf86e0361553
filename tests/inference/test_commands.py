"""Each of the analyst's commands gives what Python does, and keeps users' text as text."""

import csv
import json

import pytest
from support import SHOPS

import purelinreg as p
from purelinreg.cli import main

FORMULA = "y ~ x + a * b"


@pytest.fixture
def path(tmp_path):
    data = SHOPS | {"a": [a.replace("q", "q<i>_") for a in SHOPS["a"]]}
    with open(tmp_path / "shops.csv", "w", newline="") as file:
        csv.writer(file).writerows([data, *zip(*data.values())])
    return str(tmp_path / "shops.csv")


@pytest.mark.parametrize(
    ("words", "analyse"),
    [
        (
            ["estimate", "a[q<i>_] - x", "--level", ".9"],
            lambda m: p.estimate(m, "a[q<i>_] - x", 0.9),
        ),
        (
            ["means", "a", "--by", "x", "--at", "x=2", "--at", "x=3"],
            lambda m: p.marginal_means(m, "a", "x", {"x": [2, 3]}),
        ),
        (["pairwise", "a", "--adjust", "holm"], lambda m: p.pairwise(m, "a", adjust="holm")),
        (["table", "--name", "q<i>_"], lambda m: p.model_table([m], ["q<i>_"])),
        (
            ["validate", "--folds", "a"],
            lambda m: p.cross_validate(m, ["p"] * 6 + ["q<i>_"] * 5 + ["r"] * 5),
        ),
        (["select", "--search", "all"], lambda m: p.select(m, search="all")),
    ],
)
def test_commands(path, capsys, words, analyse):
    def run(*more):
        assert not main(
            [words[0], path, FORMULA, *words[1:], "--weights", "w", "--robust", "HC1", *more]
        )
        return capsys.readouterr().out

    expected = analyse(p.fit_formula(FORMULA, path, "w", robust="HC1")).to_dict()
    assert json.loads(run("--json")).items() >= expected.items()
    assert "q<i>_" in run()
    for form, mark in (("markdown", "| --: |"), ("latex", "tabular"), ("html", "<table>")):
        text = run("--format", form)
        assert (mark in text, "<i>" in text) == (True, False)


def test_the_other_commands_and_their_files(path, tmp_path, capsys):
    def run(command, *more):
        assert not main([command, path, *map(str, more), "--json"])
        return json.loads(capsys.readouterr().out)

    model, line = p.fit_formula(FORMULA, path), p.fit_formula("log(y) ~ x", path)
    assert run("groups", "y ~ x", "--by", "a") == p.fit_groups("y ~ x", path, "a").to_dict()
    found = run("diagnose", FORMULA, "--order", 2)["breusch_godfrey"]
    assert found == p.breusch_godfrey(model, 2).to_dict()
    found = run("calibrate", "log(y) ~ x", 9, 11, "--original-scale", "--weight", "inf")
    assert (
        found
        == p.inverse_predict(line, [9, 11], weight=float("inf"), original_scale=True).to_dict()
    )
    run("means", FORMULA, "a", "--plot", tmp_path / "m.svg")
    assert (tmp_path / "m.svg").read_text(
        "utf-8"
    ) == f"{p.plot_estimates(p.marginal_means(model, 'a'))}\n"
    run("select", FORMULA, "--save", tmp_path / "m.json")
    assert p.load(tmp_path / "m.json").coefficients == p.select(model).model.coefficients
    assert main(["select", path, FORMULA, "--save", path]) == 1
