"""Streams, parts and workers give the bits of a fit in one piece, or an error."""

import gzip
import io
import os
import random
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from support import bits, said

from purelinreg import DataError, FormulaError, PurelinregError, fit_files, fit_formula, read_csv
from purelinreg.api import dispatch, parts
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


@pytest.mark.parametrize(
    ("usual", "rare", "can_stream"),
    [
        ("{};{};1", ["1.200;5;1"], False),
        ("{};{};1", ["1.200;5;1", "7;5;3,5"], False),
        ("1.{:03};{};1", ["7;5;3,5"], False),
        ("{};{};0,5", ["1.200;5;1"], True),
        ("{}.5;{};1", ["1,200;5;1", "$3;1;1"], True),
        ("0;{1};1", ["5%;1;1", "7%;3;1"], True),
        (";{1};1", ["5%;1;1", "7%;3;1"], True),
        (";{1};1", ["a;1;1", "b;3;1", "b;4;1"], True),
        ("East;{1};1", ["EAST;1;1", "West;3;1"], True),
        ("East;{1};1", ["WEST;1;1", "West;3;1"], False),
        ("{};{};1", ["-9999;1;1"], True),
    ],
)
def test_where_a_value_stands_does_not_change_how_it_is_read(tmp_path, usual, rare, can_stream):
    def outcome(model):
        return bits(model), {note.kind for note in inside(model).intake.notes}

    rows, rare = [usual.format(i % 900, i % 7) + "\n" for i in range(4200)], "\n".join(rare) + "\n"
    paths = [
        write(tmp_path / f"{at}.csv", [*rows[:at], rare, *rows[at:]], "x;y;z\n")
        for at in (0, 1500, 4200)
    ]
    first, *others = (outcome(fit_formula("y ~ x", path)) for path in paths)
    assert others == [first, first]
    with ThreadPoolExecutor(1) as pool, pytest.MonkeyPatch.context() as patch:
        patch.setattr(dispatch, "PART_BYTES", 8000)
        for executor in (None, pool):
            if can_stream:
                assert outcome(fit_files("y ~ x", paths[-1], executor)) == first
            else:
                with pytest.raises(DataError, match=r"--decimal comma|without --stream"):
                    fit_files("y ~ x", paths[-1], executor)


def test_a_first_file_with_only_a_header_decides_nothing(tmp_path, executor):
    empty, full = write(tmp_path / "a.csv", []), write(tmp_path / "b.csv", lines(50))
    assert bits(fit_files(FORMULA, [empty, full], executor)) == bits(fit_formula(FORMULA, full))


def test_a_column_that_is_empty_for_too_long_is_named(monkeypatch):
    monkeypatch.setattr(parts, "MAX_HEAD", 0)
    with pytest.raises(DataError, match=r"line 5002, column g.*no value there.*without --stream"):
        fit_files("y ~ g", io.StringIO("g,y\n" + ",1\n" * 5000 + "a,2\n"))


def test_names_and_lines_reach_every_part(tmp_path, executor):
    rows = [f"r{i},{row}" for i, row in enumerate([*lines(3000), ",b,1,1,\n", "1,b,1,1,\n"])]
    path = write(tmp_path / "a.csv", [*rows, "The end\n"])
    options = {"names": ",x,g,y,w,note", "lines": "3-1500,2500-3004"}
    model = fit_files(FORMULA, path, executor, **options)
    assert bits(model) == bits(fit_formula(FORMULA, read_csv(path, **options)))
    assert (model.n_observations, "missing: row r3000." in said(model)) == (2002, True)
    with pytest.raises(PurelinregError, match="several files"):
        fit_files(FORMULA, [path, path], executor, **options)


@pytest.mark.parametrize("newline", ["\n", "\r", "\r\n"])
def test_parts_are_small_whatever_ends_the_lines(tmp_path, monkeypatch, newline):
    monkeypatch.setattr(dispatch, "PART_BYTES", 100)
    content = write(tmp_path / "a.csv", lines(300), newline=newline).read_bytes()
    for start, stop, line in dispatch._spans(tmp_path / "a.csv"):
        assert len(content[start : None if stop < 0 else stop]) <= 100
        assert content[:start].split(newline.encode())[line - 1 :] == [b""]


@pytest.mark.parametrize("change", ["truncate", "replace"])
def test_a_file_that_changes_gives_no_fit(tmp_path, executor, change):
    path = write(tmp_path / "a.csv", lines(9000))

    def spoil(_):
        if change == "replace":
            write(tmp_path / "b.csv", lines(10)).replace(path)
        else:
            os.truncate(path, 100_000)

    with pytest.raises(DataError, match=r"a\.csv changed while it was read"):
        fit_files(FORMULA, path, executor, progress=spoil)


def test_so_does_one_that_is_read_through_a_descriptor(tmp_path):
    path = write(tmp_path / "a.csv", lines(30_000))
    with open(path, "rb") as file, pytest.raises(DataError, match="changed while"):
        fit_files(FORMULA, file, progress=lambda _: os.truncate(path, 100_000))
