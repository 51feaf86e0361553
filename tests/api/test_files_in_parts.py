"""Streams, parts and workers give the bits of a fit in one piece, or an error."""

import gzip
import io
import random
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from support import bits, said

from purelinreg import DataError, FormulaError, PurelinregError, fit_files, fit_formula
from purelinreg.api import dispatch
from purelinreg.model.figures import inside

FORMULA = "log(y) ~ x * g"


def lines(count, note=""):
    source = random.Random(count)
    x = [f"{source.gauss(0, 1):.{1 + i // 999}f}" for i in range(count)]
    return [
        f"{v},{source.choice('bcd')},{source.randrange(1, 99)},{1 + i % 3},{note}\n"
        for i, v in enumerate(x)
    ]


def write(path, rows, header="Title\nx,g,y,w,note\n", newline="\n"):
    path.write_bytes((header + "".join(rows)).replace("\n", newline).encode())
    return path


@pytest.fixture(params=[None, ThreadPoolExecutor, ProcessPoolExecutor])
def executor(request, monkeypatch):
    monkeypatch.setattr(dispatch, "PART_BYTES", 20_000)
    if request.param is None:
        yield None
    else:
        with request.param(2) as pool:
            yield pool


@pytest.mark.parametrize(
    ("note", "newline"), [("", "\r\n"), ("", "\r"), ('"' + "1,b,2,1,\n" * 5 + '"', "\n")]
)
def test_one_file_with_a_level_on_its_last_line(tmp_path, executor, note, newline):
    path = write(
        tmp_path / "a.csv", [*lines(5000, note), ",b,1,1,\n", "0.5,a,7,1,"], newline=newline
    )
    model, whole = (
        fit_files(FORMULA, path, executor, weights="w"),
        fit_formula(FORMULA, path, weights="w"),
    )
    assert bits(model) == bits(whole)
    assert inside(model).intake.describe() == inside(whole).intake.describe()
    assert model.predict({"x": 9, "g": "b"}).notes == whole.predict({"x": 9, "g": "b"}).notes


def test_many_files_with_their_columns_in_any_order(tmp_path, executor):
    rows = lines(3000)
    first = write(tmp_path / "a.csv", rows[:1800])
    flipped = [",".join(row.strip().split(",")[::-1]) + "\n" for row in [*rows[1800:], "1,b,,1,"]]
    second = tmp_path / "b.csv.gz"
    second.write_bytes(gzip.compress(("note,W,Y,G,X\n" + "".join(flipped)).encode()))
    model = fit_files(FORMULA, [first, second, write(tmp_path / "empty.csv", [])], executor)
    assert bits(model) == bits(fit_formula(FORMULA, write(tmp_path / "all.csv", rows)))
    assert f"y is missing: line 1202 of {second}" in said(model)


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("oops,b,1,1,\n", "line 6003, column x"),
        ("1,b,0,1,\n", "line 6003: log"),
        ('1,b,"1,234",1,\n', "line 6003, column y.*--decimal"),
        ('1,b,1,1,"open\n', "line 6003: a quote"),
        ("1,b,1,1,Total\n", "line 6003, column note"),
    ],
)
def test_an_error_names_its_file_and_line(tmp_path, executor, last, message):
    good, bad = (
        write(tmp_path / "a.csv", lines(50)),
        write(tmp_path / "b.csv", [*lines(6000), last]),
    )
    for paths in ([bad], [good, bad, good]):
        with pytest.raises(DataError, match="b.csv, " + message):
            fit_files(FORMULA, paths, executor)


def test_files_must_be_alike(tmp_path, executor):
    good = write(tmp_path / "a.csv", lines(50))
    for header, row, message in (
        ("x;g;y\n", "1,500;b;2\n", "separated by ';'"),
        ("x,y\n", "1,2\n", "b.csv: there is no column 'g'"),
    ):
        with pytest.raises(DataError, match=message):
            fit_files(FORMULA, [good, write(tmp_path / "b.csv", [row], header)], executor)


def test_what_needs_two_passes_is_refused():
    with pytest.raises(FormulaError, match=r"center\(\) needs the mean"):
        fit_files("y ~ center(x)", io.StringIO("x,y\n1,2\n"))


def test_a_lost_worker_gives_an_error_and_never_a_partial_answer(tmp_path):
    class Failing(Executor):
        def submit(self, job, path, piece):
            future = Future()
            if path.name == "b.csv":
                future.set_exception(ConnectionError())
            else:
                future.set_result(job(path, piece))
            return future

    paths = [write(tmp_path / name, lines(50)) for name in ("a.csv", "b.csv")]
    with pytest.raises(PurelinregError, match=r"worker was lost while it read .*b\.csv"):
        fit_files(FORMULA, paths, Failing())


def test_a_stream_reads_a_late_cell_as_the_whole_file_would_or_refuses(tmp_path):
    text = "x;y\n" + "".join(f"{i % 900};{i % 7},5\n" for i in range(5000)) + "1.234;5\n1,25;5\n"
    assert bits(fit_files("y ~ x", io.StringIO(text))) == bits(
        fit_formula("y ~ x", io.StringIO(text))
    )
    for early, late, message in (
        ("US,1\nNA,2\n", "Other,3\n", "NA as a level or"),
        ("pending,1\n", "1,2\n2,2\n", "mostly numbers"),
    ):
        with pytest.raises(DataError, match=message):
            fit_files("y ~ x", io.StringIO("x,y\n" + early * 5000 + late))
    paths = [
        write(tmp_path / "a.csv", ["1;2\n2;3\n"], "x;y\n"),
        write(tmp_path / "b.csv", ["1.234;2;1,5\n"], "x;y;z\n"),
    ]
    with pytest.raises(DataError, match=r"b.csv, column .: the decimal mark is ','"):
        fit_files("y ~ x", paths)
    with pytest.raises(PurelinregError, match="no option 'robust'"):
        fit_files("y ~ x", paths, robust="HC3")
