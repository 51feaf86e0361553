"""A large file is shared among the cores, and nothing but the time shows it."""

import json
import os
import random

import pytest
from support import table

import purelinreg as p
from purelinreg.api import formulas
from purelinreg.arithmetic import runtime
from purelinreg.cli import cores, main

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(formulas, "PIECES_IN_A_SHARE", 1)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(3), raising=False)
    source, lines = random.Random(1), ["firm,kind,x,w,y"]
    for i in range(40 * runtime.BLOCK_ROWS):
        x = "NA" if i % 3001 == 7 else f"{source.gauss(0, 1):.{1 + i // 9000}f}"
        kind = source.choice("ab" if i < 15_000 else "cba")
        lines.append(f"f{i // 9},{kind},{x},{source.randrange(1, 9)},{source.gauss(0, 1):.3f}")
    (tmp_path / "large.csv").write_text("\n".join(lines))
    return tmp_path / "large.csv"


@pytest.mark.parametrize(
    ("formula", "flags", "options"),
    [
        ("y ~ x * kind", "--robust HC3 --drop 9,19000", {"robust": "HC3", "drop": [9, 19000]}),
        ("y ~ x + kind | firm", "--cluster firm --weights w", {"cluster": "firm", "weights": "w"}),
        ("y ~ x", "--cluster firm --cluster w", {"cluster": ["firm", "w"]}),
        ("y ~ lag(x) + center(w)", "--where w>2", {"where": "w>2"}),
    ],
)
def test_every_figure_and_note_is_that_of_one_core(path, capsys, formula, flags, options):
    assert main(["fit", str(path), formula, "--json", *flags.split()]) == 0
    expected = p.fit_formula(formula, path, **options).to_dict()
    assert json.loads(capsys.readouterr().out) == json.loads(json.dumps(expected))


def test_a_bad_cell_in_a_late_share_gets_the_usual_message(path, capsys):
    path.write_text(path.read_text() + "\nf1,a,1.5,2,oops\n")
    with pytest.raises(p.DataError) as caught:
        p.fit_formula("y ~ x", path)
    assert main(["fit", str(path), "y ~ x"]) == 1
    assert str(caught.value) in capsys.readouterr().err


def test_the_share_of_a_lost_process_is_done_again(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(3), raising=False)
    parent = os.getpid()

    def job(number):
        if number == 4 and os.getpid() != parent:
            os._exit(1)
        return number, os.getpid() == parent

    assert cores.spread(job, range(9)) == [(number, number < 6) for number in range(9)]


def test_the_shares_do_not_each_copy_every_level(monkeypatch, memory_under):
    """Each of 40 shares would take another 0.4 MB."""
    monkeypatch.setattr(formulas, "PIECES_IN_A_SHARE", 1)
    rows = (f"p{i // 2},{i % 7},{i % 11}\n" for i in range(40_000))
    panel = table("id,x,y\n" + "".join(rows))
    panel.spread = lambda function, items: list(map(function, items))
    with memory_under(16e6):
        assert len(p.fit_formula("y ~ x | id", panel).effects["id"]) == 20_000
