"""The guide's first route is short, and it is the code that runs."""

import re
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from support import ROOT, STALLS, VISITORS

from purelinreg import Matrix, Vector, fit, least_squares, lu, qr, rref
from purelinreg.linalg.elimination import eliminate
from purelinreg.linalg.gram_schmidt import orthogonalise
from purelinreg.textbook import Regression, by_elimination, by_projection

FIRST_ROUTE = (ROOT / "docs" / "reading-the-source.md").read_text("utf-8").split("\n## ")[1]
FILES = {(ROOT / path).resolve() for path in re.findall(r"\(\.\./(purelinreg/.+?)\)", FIRST_ROUTE)}


def code_run_by(action):
    seen, before = set(), sys.getprofile()
    sys.setprofile(lambda frame, event, _: seen.add(frame.f_code))
    try:
        action()
    finally:
        sys.setprofile(before)
    return seen


def test_the_route_is_at_most_five_hundred_lines():
    assert 0 < sum(len(path.read_text("utf-8").splitlines()) for path in FILES) <= 500


@pytest.mark.parametrize("number", [int, Fraction, float])
def test_the_textbook_regression_runs_the_route_and_at_most_two_other_files(number):
    def both_ways():
        X, y = Matrix([[number(1), number(x)] for x in VISITORS]), Vector([*map(number, STALLS)])
        return [Regression(X, y, solver) for solver in (by_elimination, by_projection)]

    paths = {Path(code.co_filename).resolve() for code in code_run_by(both_ways)}
    ours = {path for path in paths if ROOT.resolve() / "purelinreg" in path.parents}
    assert {path.name for path in FILES - ours} <= {"dot.py"}  # which Python 3.12 has built in
    assert len(ours - FILES) <= 2


@pytest.mark.parametrize("one", [1, 1.0])
def test_the_public_functions_run_the_kernels(one):
    A, x = Matrix("2 1; 1 3") * one, [value * one for value in VISITORS]
    for kernel, actions in {
        eliminate: [
            lambda: lu(A),
            lambda: rref(A),
            lu(A).steps,
            rref(A).steps,
            lambda: least_squares(A, [1, 2], "gauss"),
            lambda: fit(x, STALLS, method="gauss").coefficients,
        ],
        orthogonalise: [
            lambda: qr(A).steps(),
            lambda: least_squares(A, [1, 2], "gram_schmidt"),
            lambda: fit(x, STALLS, method="gram_schmidt").coefficients,
        ],
    }.items():
        assert all(kernel.__code__ in code_run_by(action) for action in actions)
