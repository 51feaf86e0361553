import csv
import io
import json
import os
import signal
import subprocess
import sys
import time

import pytest
from pytest import approx
from support import CASES, FESTIVAL, ROOT, STALLS, VISITORS

import purelinreg as p
from purelinreg.cli import main

LINE = [str(FESTIVAL), "stalls ~ visitors"]
MODEL = p.fit_formula(LINE[1], FESTIVAL)
COMMAND = [sys.executable, "-m", "purelinreg"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture
def run(capsys):
    def command(*arguments, status=0):
        try:
            assert main([str(argument) for argument in arguments]) == status
        except SystemExit as stop:
            assert stop.code == status
        output = capsys.readouterr()
        if "--json" in arguments and not status:
            return json.loads(output.out)
        return output.err if status else output.out

    return command


def test_fit_prints_the_summary_or_json(run):
    assert run("fit", *LINE) == f"{MODEL.summary()}\n"
    assert (
        run("fit", *LINE, "--format", "latex", "--level", 0.9) == MODEL.summary(0.9).latex() + "\n"
    )
    assert run("fit", *LINE, "--json") == MODEL.to_dict()
    for flags in (["--stream"], ["--jobs", 2]):
        assert (
            run("fit", *LINE, "--json", *flags)["standard_errors"]
            == MODEL.standard_errors.to_dict()
        )
    robust = p.fit_formula(LINE[1], FESTIVAL, "visitors", robust="HAC", lags=1)
    assert (
        run("fit", *LINE, "--json", "--weights", "visitors", "--robust", "hac", "--lags", 1)
        == robust.to_dict()
    )
    assert run("fit", *LINE, "--json", "--missing", "1,40")["n_observations"] == 4


@pytest.mark.parametrize(
    ("arguments", "values"),
    [
        (["anova", *LINE], lambda: p.anova(MODEL).to_dict()),
        (["compare", FESTIVAL, "stalls ~ 1", LINE[1]], lambda: p.anova(MODEL)[0].to_dict()),
        (["test", *LINE, "visitors = 0.1"], lambda: p.wald_test(MODEL, "visitors = 0.1").to_dict()),
        (["calibrate", *LINE, 4], lambda: p.inverse_predict(MODEL, 4).to_dict()),
        (["describe", FESTIVAL], lambda: p.describe(FESTIVAL).to_dict()),
        (["correlation", FESTIVAL], lambda: {"correlation": p.correlation(FESTIVAL).to_dict()}),
        (
            ["covariance", FESTIVAL, "--ddof", 0],
            lambda: {"covariance": p.covariance(FESTIVAL, 0).to_dict()},
        ),
        (
            ["diagnose", *LINE],
            lambda: {"influence": p.influence(MODEL).to_dict(), "vif": {"visitors": 1}},
        ),
    ],
)
def test_each_analysis_gives_what_python_does(run, arguments, values):
    found = run(*arguments, "--json")
    assert {key: found[key] for key in values()} == values()
    assert all(
        any(map(str.isdigit, run(*arguments, "--format", form)))
        for form in ("text", "markdown", "latex", "html")
    )


def test_save_predict_export_and_pictures(run, tmp_path):
    saved, plot, page = (tmp_path / name for name in ("m.json", "p.svg", "r.html"))
    run("fit", *LINE, "--save", saved, "--plot", plot, "--report", page)
    assert [path.read_text("utf-8") for path in (plot, page)] == [
        f"{p.plot_fit(MODEL)}\n",
        f"{p.report(MODEL)}\n",
    ]
    found = run("predict", saved, FESTIVAL, "--json")
    assert (found["lines"], found["predictions"]) == ([2, 3, 4, 5, 6, 7], list(MODEL.fitted_values))
    assert found["prediction_intervals"] == [
        list(pair) for pair in MODEL.prediction_intervals(VISITORS)
    ]
    assert "for one new case" in " ".join(run("predict", saved, FESTIVAL).split())
    assert run("predict", saved, FESTIVAL, "--csv").split("\n")[1].startswith(f"2,{2070 / 961},")
    assert run("export", saved, "--to", "c") == p.export(MODEL, "c")
    assert run("explain", *LINE) == f"{p.explain(MODEL)}\n"
    assert run("scatter", FESTIVAL, "visitors", "stalls").count("<circle") == 6
    p.fit(VISITORS, STALLS, names=["visitors"], weights=STALLS).save(saved)
    assert run("predict", saved, FESTIVAL, "--json")["prediction_intervals"] is None
    assert (
        len(
            run("predict", saved, FESTIVAL, "--json", "--weights", "stalls")["prediction_intervals"]
        )
        == 6
    )


def test_rolling_writes_csv_that_no_spreadsheet_runs(run, tmp_path):
    x, y = [1, 2, None, 10, 28, 40], STALLS
    (tmp_path / "a.csv").write_text(
        "=cmd(),y\n" + "".join(f"{a or ''},{b}\n" for a, b in zip(x, y))
    )
    for expanding in (False, True):
        header, *rows = csv.reader(
            io.StringIO(
                run(
                    "rolling",
                    tmp_path / "a.csv",
                    "y ~ .",
                    "--window",
                    4,
                    *["--expanding"] * expanding,
                )
            )
        )
        assert header[:4] == ["line", "n_observations", "Intercept", "'=cmd()"]
        fits = enumerate(p.rolling(x, y, 4, expanding=expanding), 5)
        assert [[*map(float, row)] for row in rows] == [
            [line, m.n_observations, *m.coefficients, *m.standard_errors, m.r_squared]
            for line, m in fits
        ]
    assert float(run("diagnose", *LINE, "--csv").split("\n")[1].split(",")[1]) == approx(
        p.influence(MODEL).leverage[0]
    )


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["fit", "absent.csv", "y ~ x"], 1, "cannot read absent.csv"),
        (["fit", FESTIVAL, "stalls ~ visitor"], 1, "Did you mean 'visitors'"),
        (["fit", CASES / "stray_text.csv", "y ~ x"], 1, "line 8, column x"),
        (["fit", *LINE, "--save", FESTIVAL], 1, "is the data file"),
        (["fit", *LINE, "--save", "absent/m.json"], 1, "cannot write"),
        (["predict", FESTIVAL, FESTIVAL], 1, "not a saved"),
        (["rolling", *LINE, "--window", 7], 1, "only 6"),
        ([], 2, "usage"),
        (["fit", FESTIVAL], 2, "FORMULA"),
        (["fit", *LINE, "--level", 95], 2, "between 0 and 1"),
        (["fit", *LINE, "--lags", 2], 2, "--robust HAC"),
        (["fit", *LINE, "--stream", "--robust", "HC3"], 2, "needs the rows"),
        (["calibrate", *LINE, "four"], 2, "not a number"),
    ],
)
def test_exit_status_and_message(run, arguments, status, message):
    assert message in run(*arguments, status=status)


@posix_only
def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*COMMAND, "fit", *LINE], stdout=writing, stderr=subprocess.PIPE, cwd=ROOT
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@posix_only
def test_progress_shows_on_a_terminal_and_ctrl_c_leaves_no_worker(tmp_path):
    path = tmp_path / "slow.csv"
    path.write_text("x,y\n" + "0.123456789,1\n9.87654321,2\n" * 400_000)
    screen, terminal = os.openpty()
    arguments = [*COMMAND, "fit", path, "y ~ poly(x, 50)", "--jobs", "2"]
    # A background job ignores Ctrl-C, and so would its children.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(arguments, stderr=terminal, cwd=ROOT, start_new_session=True)
    signal.signal(signal.SIGINT, inherited)
    try:
        shown = os.read(screen, 1000)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(30) == 130
    finally:
        process.kill()
    os.write(terminal, b"end")
    shown += os.read(screen, 10_000)
    assert (b"working" in shown, b"Traceback" in shown) == (True, False)
    with pytest.raises(ProcessLookupError):
        for _ in range(100):  # a pool's own helper process takes a moment to follow
            os.killpg(process.pid, 0)
            time.sleep(0.1)


def test_subsets_apply_to_streams_and_windows(run):
    subset = ["--where", "visitors < 40", "--drop", "3"]
    rows = [0, 2, 3, 4]
    expected = p.fit(*([column[i] for i in rows] for column in (VISITORS, STALLS)))
    for flags in ([], ["--stream"], ["--jobs", 2]):
        found = run("fit", *LINE, "--json", *subset, *flags)["standard_errors"]
        assert list(found.values()) == list(expected.standard_errors)
    [_, window] = run("rolling", *LINE, "--window", 4, *subset).splitlines()
    assert window.startswith(f"6,4,{expected.coefficients[0]!r},")
    assert "no such line" in run("fit", *LINE, "--stream", "--drop", 99, status=1)
    assert "in one piece" in run("fit", FESTIVAL, "stalls ~ lag(visitors)", "--stream", status=1)
