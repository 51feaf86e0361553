import argparse
import io
import json
from pathlib import Path

import pytest

import purelinreg as p
from purelinreg import PurelinregError, SingularMatrixError
from purelinreg.cli.matrix import OPERATIONS, WITH_RIGHT_SIDE, add_arguments, run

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
        (("solve", "2", "3"), [["2", "3"]]),
        (("inverse", "2"), [["1", "1/2"]]),
        (("rref", "2 6"), [["1", "3"]]),
        (("determinant", "1 2; 3 4"), [["1", "2"], ["0", "-2"]]),
        (("qr", "2 6"), [[2.0, 6.0]]),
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
        (("rank", "1", "2"), "takes no right side"),
        (("solve", "1 2; 3 4"), "needs a right side"),
        (("qr", "1e400"), "range"),
        (("rank", "1", "--minimum-norm"), "only least_squares"),
        (("svd", "1", "--steps"), "steps are shown for solve, "),
        (("rref", ";".join(["1 " * 40] * 40), "--steps"), "at most 1000 entries"),
    ],
)
def test_bad_arguments_are_refused(words, message):
    with pytest.raises(PurelinregError, match=message):
        command(*words)


def test_every_function_of_linear_algebra_is_an_operation():
    functions = {name for name in dir(p) if ".factorisations." in getattr(p, name).__module__}
    assert len(functions) > 20 and functions <= set(OPERATIONS)


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_operation_is_written_in_every_form(name):
    words = [name.replace("_", "-"), "2 1; 1 2"]
    words += ["2" if name == "power" else "1 2"] * (name in WITH_RIGHT_SIDE)
    assert result(*words) and "\\" not in command(*words)
    assert "$$" in command(*words, "--format", "markdown") or "null" in name
    assert "\\[" in command(*words, "--format", "latex") or "null" in name


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (("solve", "1 2 3; 2 4 6"), {"particular": ["3", "0"], "directions": [["-2", "1"]]}),
        (("solve", "1 2 3; 2 4 7"), {"solution": None, "particular": None, "free": [1]}),
        (("least_squares", "1 1", "4", "--minimum-norm"), {"least_squares": ["2", "2"]}),
        (("project", "1; 1", "1 3"), {"project": ["2", "2"]}),
        (("product", "1 2", "3 4"), {"product": ["11"]}),
        (("power", "1 1; 0 1", "-3"), {"power": [["1", "-3"], ["0", "1"]]}),
        (("eigen", "2 1; 0 2"), {"spaces": [["2", [["1", "0"]]]], "is_diagonalisable": False}),
        (("eigen", "1 -2; 2 1"), {"values": [{"real": 1, "imaginary": i} for i in (-2, 2)]}),
    ],
)
def test_json_holds_the_parts_of_each_result(words, expected):
    found = result(*words)
    assert {key: found[key] for key in expected} == expected


def test_polynomials_and_complex_values_are_written_as_by_hand():
    assert command("characteristic_polynomial", "1 2; 3 4").endswith("\nλ^2 - 5 * λ - 2")
    assert command("eigen", "1 -2; 2 1") == "Eigenvalues\n[1 - 2i]\n[1 + 2i]\n\nDiagonalisable"


@pytest.mark.parametrize("words", [("solve", "1 2; 2 4", "1 5"), ("inverse", "2"), ("qr", "1; 1")])
def test_the_command_shows_the_steps_that_python_gets(words):
    steps = p.steps_of(getattr(p, words[0]), *words[1:])
    assert command(*words, "--steps").startswith(str(steps))
    assert command(*words, "--steps", "--format", "latex").startswith(steps.latex())


def test_the_steps_of_a_singular_inverse_come_before_its_error():
    output = command("inverse", "1 2; 2 4", "--steps")
    assert next(output).endswith("there is no inverse\n")
    with pytest.raises(SingularMatrixError):
        next(output)
