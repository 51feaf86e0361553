import argparse
import io
import json
from pathlib import Path

import pytest

from purelinreg import PurelinregError, SingularMatrixError
from purelinreg.cli.matrix import add_arguments, run

CASES = Path(__file__).parent.parent / "data" / "cases"


def command(*words):
    parser = argparse.ArgumentParser()
    add_arguments(parser)
    return run(parser.parse_args([str(word) for word in words]))


def result(*words):
    return json.loads(command(*words, "--json"))


@pytest.mark.parametrize("name", ["matrix_singular", "matrix_zero_pivot"])
def test_a_zero_pivot_is_swapped_and_a_singular_file_explained(name):
    cases = json.loads((CASES / "cases.json").read_text(encoding="utf-8"))
    expected = next(case["expect"] for case in cases if case["name"] == name)
    path = CASES / f"{name}.csv"
    assert result("determinant", path) == {"determinant": expected["det"]}
    assert result("rank", path) == {"rank": expected["rank"]}
    if expected["inverse"]:
        assert result("inverse", path) == {"inverse": expected["inverse"]}
    else:
        with pytest.raises(SingularMatrixError, match=r"row 3 = row 1 \+ row 2$"):
            command("inverse", path)


@pytest.mark.parametrize(
    "words", [("-1 0; 0 0.1", "-2 1"), ("-1,0;0,.1", "-2;1"), ("[-1 0 -2; 0 1/10 1]",)]
)
def test_ways_to_give_a_system(words):
    assert command("solve", *words) == "Solution\n[ 2]\n[10]"


def test_several_right_sides():
    assert result("solve", "2", "2 4") == {"solution": [["1", "2"]]}
    assert result("solve", "2 0; 0 1", "2 4; 3 5") == {"solution": [["1", "2"], ["3", "5"]]}


def test_lu_and_qr_give_each_factor():
    assert result("lu", "1 2; 3 4")["u"] == [["1", "2"], ["0", "-2"]]
    assert result("lu", "1 2; 3 4", "--pivoting", "partial")["u"] == [["3", "4"], ["0", "2/3"]]
    assert result("qr", "3; 4") == {"q": [[0.6], [0.8]], "r": [[5.0]]}


@pytest.mark.parametrize(
    ("words", "final"),
    [
        (("solve", "2", "3"), [["1", "3/2"]]),
        (("inverse", "2"), [["1", "1/2"]]),
        (("rref", "2 6"), [["1", "3"]]),
        (("determinant", "1 2; 3 4"), [["1", "2"], ["0", "-2"]]),
        (("qr", "2 6"), [["2", "0"]]),
    ],
)
def test_steps_end_at_the_result(words, final):
    assert result(*words, "--steps")["steps"][-1]["matrix"] == final


def test_results_come_as_text_latex_or_markdown():
    expected = "Start\n[2  1]\n\nDivide row 1 by 2\n[1  1/2]\n\nRREF\n[1  1/2]"
    assert command("rref", "2 1", "--steps") == expected
    assert command("determinant", "0.5", "--format", "latex") == "Determinant\n\\[ \\frac{1}{2} \\]"
    assert command("rank", "0.5", "--format", "markdown") == "Rank\n\n$$\n1\n$$"


@pytest.mark.parametrize("text", ["a;b\n0,5;1\n1;4,0\n", ".5,1\n\n1,4", "0.5 1\n1 4\n"])
def test_a_matrix_is_read_from_a_file_or_standard_input(text, tmp_path, monkeypatch):
    (tmp_path / "2024.csv").write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert result("determinant", "2024.csv") == result("determinant", "-") == {"determinant": "1"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n3,x", "line 3, column 2: 'x' is not a number"),
        ("1,x\n3,4", "line 1, column 2"),
        ("1,2\n3", "line 2: the number of cells is 1, but line 1 has 2"),
        ("1,500;2", "decimals or thousands"),
        ("a,b", "at least one row"),
        ("", "at least one row"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(text, message, tmp_path):
    (tmp_path / "m.csv").write_text(text)
    with pytest.raises(PurelinregError, match=message):
        command("rank", tmp_path / "m.csv")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("rank", "1e999999999"), "limited to 1000"),
        (("rank", "absent.csv"), "absent.csv"),
        (("rank", "2024.csv"), "2024.csv"),
        (("rank", "1", "2"), "only solve"),
        (("solve", "1 2; 3 4"), "needs a right side"),
        (("qr", "1e400"), "range"),
    ],
)
def test_bad_arguments_are_refused(words, message):
    with pytest.raises(PurelinregError, match=message):
        command(*words)
