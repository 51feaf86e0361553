"""The checks are fair and powerful on many seeds, also with NumPy or a peer inside."""

import statistics

import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
import sympy
from scipy import linalg, stats
from testing.attempts import CORRECT, MISTAKES, is_caught, planted

from purelinreg.testing import check_gram_schmidt, check_regression, check_solver, check_t_cdf
from purelinreg.testing.oracle import condition, t_cdf

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # NumPy's, on dividing by zero


def numpy_lu(A, b):
    U, order = np.array(A, dtype=float), np.arange(len(b))
    L = np.zeros_like(U)
    for k in range(len(b)):
        p = k + np.argmax(abs(U[k:, k]))
        U[[k, p]] = U[[p, k]]
        L[[k, p]] = L[[p, k]]
        order[[k, p]] = order[[p, k]]
        for i in range(k + 1, len(b)):
            L[i, k] = U[i, k] / U[k, k]
            U[i] = U[i] - L[i, k] * U[k]
    y = linalg.solve_triangular(L, np.array(b)[order], lower=True, unit_diagonal=True)
    return linalg.solve_triangular(U, y)


def sympy_lu(A, b):
    return sympy.Matrix(A).LUsolve(sympy.Matrix(b))


def householder(vectors):
    return np.linalg.qr(np.array(vectors).T)[0].T


def numpy_modified(vectors):
    """`-=` refuses an array of ints."""
    Q = [np.array(v) for v in vectors]
    for k, q in enumerate(Q):
        for v in Q[k + 1 :]:
            v -= (q @ v) / (q @ q) * q
    return Q


def lstsq(rows, y):
    return np.linalg.lstsq(np.column_stack([np.ones(len(y)), rows]), y)[0]


def ols(rows, y):
    fit = sm.OLS(y, sm.add_constant(rows)).fit()
    names = ["coefficients", "r_squared", "standard_errors", "t_statistics", "p_values"]
    return dict(zip(names, [fit.params, fit.rsquared, fit.bse, fit.tvalues, fit.pvalues]))


def numpy_trapezoid(t, df):
    x = np.linspace(0, t, 1001)
    return 0.5 + np.trapezoid(stats.t.pdf(x, df), x)


def standard_library(rows, y):
    return statistics.linear_regression([row[0] for row in rows], y)[::-1]


PEERS = {
    check_solver: [numpy_lu, np.linalg.solve, sympy_lu],
    check_gram_schmidt: [householder, numpy_modified],
    check_regression: [lstsq, ols],
    check_t_cdf: [numpy_trapezoid, stats.t.cdf],
}
NUMPY_MISTAKES = [
    (numpy_lu, "k + np.argmax", "np.argmax", 0, "pivot A[k][k]"),
    (numpy_lu, "(U, y)", "(U, y)[:, None]", 0, "flat x"),
    (numpy_lu, ", dtype=float", "", 2, "dtype=float"),
    (numpy_lu, "U[[k, p]] = U[[p, k]]", "U[k], U[p] = U[p], U[k]", 3, "swap rows"),
]


def each(table):
    return [
        pytest.param(check, item, id=getattr(item, "__name__", None) or f"{check.__name__}-{i}")
        for check, items in table.items()
        for i, item in enumerate(items)
    ]


@pytest.mark.parametrize(("check", "f"), each(CORRECT))
def test_a_correct_function_passes_on_twenty_seeds(check, f):
    assert [failure for seed in range(20) for failure in check(f, seed=seed).failures] == []


@pytest.mark.parametrize(("check", "f"), each(PEERS))
def test_a_function_built_on_a_peer_passes(check, f):
    assert check(f).failures == []


@pytest.mark.parametrize(("check", "mistake"), each(MISTAKES))
def test_every_mistake_is_caught_and_named(check, mistake):
    assert is_caught(check, mistake, seed=1)


@pytest.mark.parametrize("mistake", NUMPY_MISTAKES, ids=lambda mistake: mistake[-1])
def test_a_mistake_with_arrays_is_caught_and_named(mistake):
    assert is_caught(check_solver, mistake)


def test_an_lu_that_leaves_its_multiples_unswapped_fails():
    assert not check_solver(planted(numpy_lu, "L[[k, p]] = L[[p, k]]", "pass")).passed


def test_the_standard_library_passes_as_a_line_alone():
    assert check_regression(standard_library, predictors=1).passed
    assert "predictors=1" in check_regression(standard_library).failures[0].hint


@pytest.mark.parametrize("df", [1, 2, 3, 4, 7, 10, 119, 1000])
def test_the_oracles_t_is_mpmaths(df):
    for t in (-1000.0, -30.0, -2.0, -0.1):
        with mpmath.workdps(60):
            x = df / (df + mpmath.mpf(t) ** 2)
            tail = float(mpmath.betainc(df / 2, 0.5, 0, x, regularized=True) / 2)
        allowed = 1e-15 if df % 2 else 1e-55
        assert float(t_cdf(t, df)) == pytest.approx(tail, rel=1e-15, abs=allowed)


def test_the_oracles_condition_number_is_numpys():
    A = [[1, 2, -3], [0, 5, 4], [6, -1, 2]]
    assert condition(A) == pytest.approx(np.linalg.cond(A, np.inf))
