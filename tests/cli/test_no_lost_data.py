"""A command never harms its input, and never passes off part of its output as the whole."""

import io
import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support import FESTIVAL, ROOT

import purelinreg as p
from purelinreg.cli import main
from purelinreg.cli.output import csv_lines
from purelinreg.cli.workers import Workers

FORMULA = "stalls ~ visitors"
ROLLING = ["rolling", FESTIVAL, FORMULA, "--window", "4", "--missing", "1"]  # which has a note
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, signals and descriptors")


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "e.csv").write_bytes(FESTIVAL.read_bytes())
    return tmp_path / "e.csv"


def process(*words, variables=(), **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
    command = [sys.executable, "-m", "purelinreg", *map(str, words)]
    return subprocess.run(command, cwd=ROOT, env=os.environ | dict(variables), **settings)


@posix_only
@pytest.mark.parametrize("target", ["e.csv", "no/../e.csv", "soft", "hard"])
@pytest.mark.parametrize("source", ["e.csv", "-"])
@pytest.mark.parametrize("words", ["fit --save", "fit --plot", "fit --report", "explain --plot"])
def test_the_input_is_never_overwritten(data, words, source, target, monkeypatch, capsys):
    os.symlink(data, "soft")
    os.link(data, "hard")
    with open(data) as file:
        monkeypatch.setattr("sys.stdin", file)
        assert main([words.split()[0], source, FORMULA, words.split()[1], target]) == 1
    assert target in capsys.readouterr().err
    assert data.read_bytes() == FESTIVAL.read_bytes()


def test_standard_output_is_no_file_that_is_read_or_saved(data, monkeypatch):
    p.fit_formula(FORMULA, data).save("m.json")
    for words, name in (
        (["describe", "e.csv"], "e.csv"),
        (["matrix", "rank", "e.csv"], "e.csv"),
        (["predict", "m.json", "e.csv"], "m.json"),
        (["fit", "e.csv", FORMULA, "--save", "m.json"], "m.json"),
    ):
        before = data.with_name(name).read_bytes()
        with open(name, "a") as file, monkeypatch.context() as patch:
            patch.setattr("sys.stdout", file)
            assert main(words) == 1
        assert data.with_name(name).read_bytes() == before


def test_save_refuses_a_read_only_file_and_what_is_no_path(data):
    model = p.fit_formula(FORMULA, data)
    data.chmod(0o444)
    with pytest.raises(p.DataError, match="read-only"):
        model.save(data)
    closed = io.StringIO()
    closed.close()
    for path in (None, 1, ["m.json"], b"m.json", "", "a\0b", closed):
        for result in (model, model.summary(), p.plot_fit(model)):
            with pytest.raises(p.PurelinregError):
                result.save(path)
    assert (os.listdir(), data.read_bytes()) == (["e.csv"], FESTIVAL.read_bytes())
    model.save(binary := io.BytesIO())
    assert p.load(io.BytesIO(binary.getvalue())).coefficients == model.coefficients


@pytest.mark.parametrize(
    "words",
    [
        ["fit", "e.csv", FORMULA, "--weights", "stalls", "--weights", "visitors"],
        ["fit", "e.csv", FORMULA, "--save", "a", "--sav=b"],
        ["anova", "e.csv", FORMULA, "--type", "2", "--type", "1"],
        ["matrix", "lu", "1", "--pivoting", "partial", "--pivoting", "first"],
        ["matrix", "lu", "1", "--format", "latex", "--format", "markdown"],
    ],
)
def test_an_option_with_two_values_is_refused(data, words, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(words)
    assert "given twice" in capsys.readouterr().err


def test_options_that_take_lists_add_up(data, capsys):
    assert main(["correlation", "e.csv", "--columns", "stalls", "--columns", "visitors"]) == 0
    assert capsys.readouterr().out.split()[:2] == ["stalls", "visitors"]
    assert main(["fit", "e.csv", FORMULA, "--missing", "1", "--missing", "40", "--json"]) == 0
    assert '"n_observations": 4' in capsys.readouterr().out


@posix_only
def test_output_is_whole_though_standard_error_is_broken_or_closed():
    reading, writing = os.pipe()
    os.close(reading)
    for settings in ({"stderr": writing}, {"preexec_fn": lambda: os.close(2)}):
        done = process(*ROLLING, **settings)
        assert [line[:2] for line in done.stdout.splitlines()] == [b"li", b"5,", b"6,", b"7,"]
        assert done.returncode == 0
    os.close(writing)


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_a_closed_stream_is_an_error(stream, capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        assert main(["describe", "-"]) == 1
    assert "closed" in capsys.readouterr().err


@posix_only
def test_a_short_write_is_an_error(tmp_path):
    import resource

    with open(tmp_path / "out", "wb") as file:
        done = process(
            *["fit", FESTIVAL, FORMULA],
            variables={"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            stdout=file,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    assert (done.returncode, b"too large" in done.stderr) == (1, True)


@pytest.mark.parametrize("encoding", ["cp1252", "cp932"])
def test_file_formats_are_utf_8_and_text_suits_the_terminal(data, encoding, monkeypatch):
    def output(*words):
        monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding))
        assert main([words[0], "e.csv", *words[1:]]) == 0
        return sys.stdout.buffer.getvalue()

    data.write_text("Σé,y\n1,2\n2,3\n4,4\n5,9\n", "utf-8")
    assert "Σé" in "".join(ElementTree.fromstring(output("scatter", "Σé", "y")).itertext())
    assert "Σé".encode() in output("rolling", "y ~ .", "--window", "3")
    assert "Σé".encode() in output("diagnose", "y ~ .", "--csv")
    assert "Σé".encode() in output("describe", "--format", "html")
    assert "Σé".encode(encoding, "backslashreplace") in output("describe")


def test_names_in_csv_hold_no_control_character_and_no_formula():
    lines = csv_lines(["a\x1b[2J", "b;=1", "c,d"], [["=e", 'f"', 1.5]])
    assert list(lines) == ['a\\x1b[2J,"b;\'=1","c,d"\n', '\'=e,"f""",1.5\n']


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_killed_worker_is_an_error(name):
    with Workers(2) as workers:
        assert workers.submit(pow, 2, 5).result(30) == 32
        os.kill(workers.submit(os.getpid).result(30), getattr(signal, name))
        with pytest.raises(p.PurelinregError, match="worker was lost"):
            p.fit_files(FORMULA, [FESTIVAL] * 50, workers)
