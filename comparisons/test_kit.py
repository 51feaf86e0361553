"""The checks are fair and powerful on many seeds, also with NumPy or a peer inside."""

import statistics

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import linalg, stats

from purelinreg.testing import check_gram_schmidt, check_regression, check_solver, check_t_cdf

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
    check_solver: [numpy_lu, np.linalg.solve],
    check_gram_schmidt: [householder, numpy_modified],
    check_regression: [lstsq, ols],
    check_t_cdf: [numpy_trapezoid, stats.t.cdf],
}
