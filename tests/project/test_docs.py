"""The commands in the docs run and print what the docs show, and the links lead somewhere."""

import doctest
import re
import shlex

import pytest
from support import FESTIVAL, ROOT

import purelinreg
from purelinreg.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```console" in p.read_text("utf-8")], ids=lambda page: page.name
)
def test_commands(page, scratch_checkout, capsys):
    session = "".join(re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.S))
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$\n].*\n|\n)*)", session, re.M):
        words = shlex.split(command)
        status = main(words[words.index("purelinreg") + 1 :])
        printed = capsys.readouterr()
        assert status == shown.startswith("purelinreg: error")
        assert doctest.OutputChecker().check_output(
            shown or "...", printed.err + printed.out, doctest.ELLIPSIS
        ), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_name_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [name for name in dir(purelinreg) if f"`{name}" not in manual] == []


def test_the_readmes_plot_is_current():
    picture = purelinreg.plot_fit(purelinreg.fit_formula("stalls ~ visitors", FESTIVAL))
    assert (ROOT / "docs" / "festival.svg").read_text("utf-8") == f"{picture}\n"
