"""Each option that a message advises is pasted into the command, and gives the right answer."""

import csv
import io
import json
import re
import shlex

import pytest
from pytest import approx
from support import ROOT, STALLS, VISITORS, table

import purelinreg as p
from purelinreg.cli import main

FILES = ROOT / "tests" / "data" / "files"
CASES = {case["name"]: case for case in json.loads((FILES / "files.json").read_text("utf-8"))}
ROWS = "".join(f"{x},{y}\n" for x, y in zip(VISITORS, STALLS))
NAMED = "".join(f"{name},{x},{y}\n" for name, x, y in zip("abcdef", VISITORS, STALLS))
LINE = [2070 / 961 - 85 / 961, 85 / 961]  # of ROWS, whose fit at x = 1 is 2070/961


@pytest.fixture
def run(capsys, tmp_path):
    """The result or None, and each piece of advice in the error or the notes."""

    def command(name, file, *words):
        if isinstance(file, str):
            (tmp_path / "a.csv").write_text(file, "utf-8")
            file = tmp_path / "a.csv"
        status, printed = main([name, str(file), *words, "--json"]), capsys.readouterr()
        result = None if status else json.loads(printed.out)
        return result, advice_in(printed.err if status else " ".join(result["notes"]))

    return command


def advice_in(message):
    options = re.findall(r"(?:give|or) (--.*?)(?=\. |\.?$| or --| \()", message.strip())
    return [shlex.split(option) for option in options]


def coefficients(result):
    return list(result["coefficients"].values())


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "coefficients" in case])
def test_files_that_real_programs_write(name, run):
    case = CASES[name]
    words = "fit", FILES / f"{name}.csv", case["formula"], *case["options"]
    result, advice = run(*words)
    if case["outcome"] != "fits":
        result, _ = run(*words, *advice[0])
    assert coefficients(result) == approx(case["coefficients"], rel=1e-11)
    assert result["n_observations"] == case["n"]


@pytest.mark.parametrize("flags", [[], ["--stream"]])
@pytest.mark.parametrize(
    "text",
    [
        "x,y\nm,kg\n" + ROWS,
        "x,y\nm,kg\nmin,max\n\n" + ROWS,
        "x,y,z\n(all in cm)\n" + ROWS.replace("\n", ",1\n"),
        "x,y\n" + ROWS + "Source: till\n",
        "x,y\n" + ROWS + "\nSecond,\nx,y\n" + ROWS * 2,
        "x,y\n" + ROWS + "x,y\n" + ROWS * 2,
        "x,y\n" + ROWS + "Total,20\n",
        "x,y\nTotal,20\n" + ROWS,
        "x,y\n" + ROWS + "Mean,3.3\nSD,1.5\n",
        "x,y\n" + ROWS + "86,20\n",
        "x,y\n86,20\n" + ROWS,
        "g,x,y\n" + NAMED.replace("d,", "World,86,20\nd,"),
        "g,x,y\nTotal,90,21\n" + NAMED,
        "g,x,y\n" + NAMED + "Mean,14.33,3.33\nSD,16,1.5\nMin,1,2\nMax,40,6\n",
        "g,x,y\nMin,1,2\nMax,40,6\n" + NAMED,
        "g,x,y\n" + NAMED + "Std. dev.,16,1.5\n",
        "g,x,y\n" + NAMED.replace("d,", "East Total,8,7\nd,") + "West Total,78,13\n",
        "x,y\n" + NAMED,
        "x,y,x\n" + ROWS.replace("\n", ",1\n"),
        'x,y,"a, b\'s","a, b\'s"\n' + ROWS.replace("\n", ",1,2\n"),
        "x,y\n3,-999\n4,NA\n" + ROWS,
        "x,y\n9999,3\n-99.9,1\n" + ROWS,
        "x,y\n1,2\n3,--\n" + ROWS[4:],
        "x,y\n1,2\n3,#DIV/0!\n" + ROWS[4:],
        'x,y\n1,2\n3,"no, none"\n,n/a\n' + ROWS[4:],
    ],
)
def test_the_first_advice_gives_the_clean_files_fit(text, flags, run):
    _, advice = run("fit", text, "y ~ x", *flags)
    result, _ = run("fit", text, "y ~ x", *flags, *advice[0])
    assert (coefficients(result), result["n_observations"]) == (approx(LINE), 6)


def test_a_file_without_a_header_loses_no_row(run):
    _, (as_data, as_names) = run("describe", ROWS)
    assert run("describe", ROWS, *as_data)[0]["columns"]["x1"]["count"] == 6
    assert run("describe", ROWS, *as_names)[0]["columns"]["1"]["count"] == 5
    _, [as_data] = run("describe", NAMED)
    assert run("describe", NAMED, *as_data)[0]["columns"]["x2"]["count"] == 6


@pytest.mark.parametrize(
    ("text", "formula"),
    [("x,y\n\nkg,cm\n" + ROWS, "y ~ x"), ("Price,y\nTicker,Z\nunit x,\n" + ROWS, "y ~ `unit x`")],
)
def test_a_name_on_another_line_can_be_had(text, formula, run):
    [option] = advice_in(table(text).header_advice(formula))
    assert coefficients(run("fit", text, formula, *option)[0]) == approx(LINE)
    assert table("x,y\n" + ROWS).header_advice("y ~ z") == ""


def test_data_that_looks_like_totals_can_be_kept(run):
    text = "x,y\n" + "".join(f"{n},{n}\n" for n in (1, 1, 2, 4, 8, 16))
    _, (_, keep) = run("fit", text, "y ~ x")
    result, [leave] = run("fit", text, "y ~ x", *keep)
    assert (coefficients(result), result["n_observations"]) == ([0, 1], 6)
    assert run("fit", text, "y ~ x", *leave)[0]["n_observations"] == 5
    with pytest.raises(p.DataError, match="pass the rows as a list"):
        p.fit_formula("y ~ x", csv.DictReader(io.StringIO(text)))
    assert p.fit_formula("y ~ x", list(csv.DictReader(io.StringIO(text)))).n_observations == 6


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,200", "2,400"], [1200, 1.2]),
        (["1.200", "2.400"], [1200]),
        (["01/02/1970", "02/03/1970"], [31, 1]),
        (["01/02/03", "01/02/04"], [12084, 12054, 11356]),
        (["Jan-70", "Feb-70"], [0]),
        (["19700102", "19700103"], [19700102]),
        (["19700102", "19700103", "19700199"], [19700102]),
        (["0:30", "1:00"], [30 / 86400]),
        (["0:30.5", "1:00"], [30.5 / 86400]),
    ],
)
def test_each_way_to_read_a_column_is_offered(cells, values, run):
    text = "x;y\n" + "".join(f"{cell};{i}\n" for i, cell in enumerate(cells))
    _, advice = run("describe", text)
    found = [
        run("describe", text, *each)[0]["columns"]["x"]["min"] for each in advice[: len(values)]
    ]
    assert found == approx(values)


@pytest.mark.parametrize(
    ("cells", "before", "after"),
    [
        (["Tokyo", "TOKYO", "Osaka"], 2, 3),
        (["EU", "NA", "AS"], 3, 2),
        (['"a"', '"N/A"', '"b"', "NA"], 3, 2),
    ],
)
def test_what_is_decided_about_levels_can_be_undone(cells, before, after, run):
    text = '"g","y"\n' + "".join(f"{cell},1\n" for cell in cells)
    result, [option] = run("describe", text)
    undone, _ = run("describe", text, *option)
    assert [each["columns"]["g"]["levels"] for each in (result, undone)] == [before, after]


@pytest.mark.parametrize("name", ["g", "2022", "unit price", "Solar.R", "a-b"])
def test_the_advised_category_parses(name):
    with pytest.raises(p.DataError) as refusal:
        p.fit_formula("y ~ .", table(f"{name},y\n1,2\n2,3\n1,2\n2a,5\n"))
    quoted = p.fit_formula("y ~ .", table(f'"{name}","y"\n"1",2\n"2",3\n"1",2\n"4",5\n'))
    for message in (str(refusal.value), quoted.notes[0]):
        [term] = re.findall(r"C\(.*\)", message)
        model = p.fit_formula(f"y ~ {term}", table(f"{name},y\n1,2\n2,3\n1,2\n2a,5\n"))
        assert list(model.coefficients) == [2, 1, 3]


def test_describe_takes_a_mixed_column_but_no_summary_or_units(run):
    result, [option] = run("describe", "x,y\n1,1\nrotary,2\n3,3\n3,4\n5,9\n")
    assert (result["columns"]["x"]["levels"], result["columns"]["y"]["mean"]) == (4, 3.8)
    assert (option, "C(" in result["notes"][0]) == (["--missing", "rotary"], False)
    assert p.describe({"x": [1, 2, "a", 2]})["x"]["top"] == "2"
    for text in ("x,y\nm,kg\n" + ROWS, "g,x,y,h\n" + NAMED.replace("\n", ",u\n") + "Total,,20,\n"):
        result, advice = run("describe", text)
        assert (result, run("describe", text, *advice[0])[0]["columns"]["y"]["count"]) == (None, 6)
