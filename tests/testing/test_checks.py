"""Every theorem can fail, a failure teaches, and no function can derail a check."""

import itertools
import math
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from support import ROOT
from testing import attempts
from testing.attempts import MISTAKES, gauss, is_caught, planted, simpson

from purelinreg import PurelinregError, fit
from purelinreg.testing import (
    check_gram_schmidt,
    check_regression,
    check_solver,
    check_t_cdf,
    gram_schmidt,
    regression,
    solver,
    student,
    trial,
)

THEOREMS = {
    check_solver: solver.THEOREMS,
    check_gram_schmidt: gram_schmidt.THEOREMS,
    check_regression: regression.theorems(3),
    check_t_cdf: student.THEOREMS,
}
needs_an_alarm = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no alarm")


@pytest.mark.parametrize(
    ("check", "place"), [(check, i) for check in THEOREMS for i in range(len(THEOREMS[check]))]
)
def test_each_theorem_catches_a_mistake_that_those_before_it_miss(check, place):
    assert is_caught(check, next(mistake for mistake in MISTAKES[check] if mistake[3] == place))


def test_a_failure_is_a_small_call_to_paste_with_both_answers():
    wrong = planted(gauss, ")) / A[i][i]", "))")
    report = check_solver(wrong)
    (failure,) = report.failures
    A, b = eval(failure.call, {"gauss": lambda *arguments: arguments})
    assert (A, sorted(b)) == ([[4, 0], [0, 4]], [0, 1])
    assert failure.expected == f"x = {b[0] / 4:g}, {b[1] / 4:g}"
    assert failure.found == f"{b[0]}, {b[1]}"
    assert all(part in str(report) for part in failure)
    assert not report and not report.passed


@pytest.mark.parametrize(
    ("f", "found"),
    [
        (lambda A, b: [math.nan] * len(b), "nan, nan"),
        (lambda A, b: [math.inf] * len(b), "inf, inf"),
        (lambda A, b: [[value] for value in b], "[[0], [0]]"),
        (lambda A, b: [*b, 0], "[0, 0, 0]"),
        (lambda A, b: "00", "'00'"),
        (lambda A, b: itertools.repeat(0), "repeat(0)"),
        (lambda A, b: sys.exit("singular"), "SystemExit('singular') at line"),
        (lambda A, b: b[2], "IndexError"),
        (lambda A: A, "TypeError"),
    ],
)
def test_what_is_no_answer_fails_with_its_input(f, found):
    (failure,) = check_solver(f).failures
    assert failure.call == "f([[4, 0], [0, 4]], [0, 0])"
    assert failure.found.startswith(found)


def test_a_default_argument_that_grows_is_named():
    def remembers(vectors, basis=[]):  # noqa: B006
        basis += attempts.classical(vectors)
        return basis

    assert "default argument" in check_gram_schmidt(remembers).failures[0].hint


def test_a_function_that_truncates_only_ints_is_named():
    def typed_like_its_input(A, b):
        return [*map(type(b[0]), gauss(A, b))]

    assert "not on ints" in check_solver(typed_like_its_input).failures[0].hint


@pytest.mark.parametrize("kind", [float, Fraction])
def test_a_function_may_take_only_one_kind_of_number(kind):
    def choosy(vectors):
        if not isinstance(vectors[0][0], kind):
            raise TypeError
        return attempts.classical(vectors)

    assert check_gram_schmidt(choosy)


@needs_an_alarm
def test_a_function_that_hangs_fails_and_is_not_called_again(monkeypatch):
    monkeypatch.setattr(trial, "PATIENCE", 0.05)
    calls, handler = [], signal.getsignal(signal.SIGALRM)

    def stubborn(t, df):
        calls.append(t)
        while True:
            try:
                time.sleep(1)
            except Exception:
                continue

    assert "loop" in check_t_cdf(stubborn, hard=True).failures[0].hint
    assert len(calls) == 1
    assert signal.getsignal(signal.SIGALRM) == handler
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def test_a_check_runs_outside_the_main_thread():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(check_t_cdf, simpson).result()


def test_the_seed_decides_the_examples():
    def calls(**options):
        seen = []
        check_t_cdf(lambda *point: seen.append(point) or simpson(*point), **options)
        return seen

    assert calls() == calls() != calls(seed=1)


def test_hard_problems_show_that_the_normal_equations_lose_twice_the_digits():
    def coefficients(rows, y):
        return attempts.normal_equations(rows, y)["coefficients"]

    squared, projected = (
        check_regression(f, hard=True) for f in (coefficients, attempts.projection)
    )
    assert squared.passed and list(squared.verdicts.values()).count("not given") == 4
    assert squared.digits["columns alike to 6 digits"] == pytest.approx(16 - 2 * 6, abs=1.5)
    assert projected.digits["columns alike to 6 digits"] == pytest.approx(16 - 6, abs=1.5)


def test_our_own_fit_passes_and_keeps_every_digit():
    report = check_regression(fit, hard=True, predictors=1)
    assert set(report.verdicts.values()) == {"ok"}
    assert min(report.digits.values()) > 15


def test_a_hard_problem_that_raises_keeps_no_digit():
    assert check_t_cdf(simpson, hard=True).digits["t = -2, df = 1000"] == 0  # Γ(500) overflows


@pytest.mark.parametrize(
    "options", [{"f": None}, {"hard": "no"}, {"seed": 0.5}, {"predictors": 0}, {"predictors": "1"}]
)
def test_a_wrong_argument_is_named(options):
    with pytest.raises(PurelinregError, match=f"^{next(iter(options))} must be"):
        check_regression(**{"f": fit, **options})


def test_without_hypothesis_the_error_says_what_to_install():
    command = [sys.executable, "-S", "-c", "import purelinreg.testing"]
    errors = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stderr
    assert "pip install hypothesis" in errors.splitlines()[-1]


def test_the_oracle_imports_no_code_of_the_package():
    source = (ROOT / "purelinreg" / "testing" / "oracle.py").read_text("utf-8")
    imports = [line.split()[1] for line in source.splitlines() if "import " in line]
    assert imports == ["math", "fractions", "..hints"]
