"""Correct functions as students write them, and the mistakes that they make in them."""

import inspect
import math
from collections import namedtuple
from fractions import Fraction

from purelinreg.testing import check_gram_schmidt, check_regression, check_solver, check_t_cdf


def gauss(A, b):
    """With partial pivoting, in place."""
    n = len(A)
    for k in range(n):
        p = max(range(k, n), key=lambda i: abs(A[i][k]))
        A[k], A[p] = A[p], A[k]
        b[k], b[p] = b[p], b[k]
        for i in range(k + 1, n):
            m = A[i][k] / A[k][k]
            for j in range(k, n):
                A[i][j] -= m * A[k][j]
            b[i] -= m * b[k]
    x = [0] * n
    for i in range(n - 1, -1, -1):
        x[i] = (b[i] - sum(A[i][j] * x[j] for j in range(i + 1, n))) / A[i][i]
    return x


def gauss_jordan(A, b):
    """It swaps only at an exact zero, as by hand."""
    rows = [[*row, value] for row, value in zip(A, b)]
    for k in range(len(A)):
        p = next(i for i in range(k, len(A)) if rows[i][k] != 0)
        rows[k], rows[p] = rows[p], rows[k]
        rows[k] = [value / rows[k][k] for value in rows[k]]
        for i in set(range(len(A))) - {k}:
            rows[i] = [a - rows[i][k] * c for a, c in zip(rows[i], rows[k])]
    return tuple(row[-1] for row in rows)


def determinant(A):
    minors = ([row[:j] + row[j + 1 :] for row in A[1:]] for j in range(len(A)))
    return sum((-1) ** j * A[0][j] * determinant(M) for j, M in enumerate(minors)) if A else 1


def cramer(A, b):
    """A generator, whose `Fraction(top, bottom)` refuses floats."""
    for j in range(len(A)):
        replaced = [[*row[:j], value, *row[j + 1 :]] for row, value in zip(A, b)]
        yield Fraction(determinant(replaced), determinant(A))


def inner(u, v):
    return sum(a * b for a, b in zip(u, v))


def classical(vectors):
    basis = []
    for v in vectors:
        w = v
        for q in basis:
            c = inner(q, v) / inner(q, q)
            w = [a - c * b for a, b in zip(w, q)]
        basis.append(w)
    return basis


def modified(vectors):
    """Normalised and in place. It rejects dependent vectors."""
    for k, q in enumerate(vectors):
        length = math.sqrt(inner(q, q))
        if length < 1e-14:
            raise ValueError("dependent")
        q[:] = [a / length for a in q]
        for v in vectors[k + 1 :]:
            c = inner(q, v)
            v[:] = [a - c * b for a, b in zip(v, q)]
    return vectors


def exact_basis(vectors):
    return [q for q in classical([[*map(Fraction, v)] for v in vectors]) if any(q)]


def simpson(t, df):
    scale = math.gamma((df + 1) / 2) / (math.sqrt(df * math.pi) * math.gamma(df / 2))
    steps = 100
    h = t / steps
    heights = [scale * (1 + (i * h) ** 2 / df) ** (-(df + 1) / 2) for i in range(steps + 1)]
    area = h / 3 * (heights[0] + 4 * sum(heights[1::2]) + 2 * sum(heights[2:-1:2]) + heights[-1])
    return 0.5 + area


def finite_sum(t, df):
    angle = math.atan(t / math.sqrt(df))
    total, term = 0, math.sin(angle) * math.cos(angle) ** (df % 2)
    for k in range(2 + df % 2, df + 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (k - 1) / k
    return 0.5 + ((angle + total) / math.pi if df % 2 else total / 2)


def beta_series(t, df):
    x, a = t * t / (df + t * t), (df + 1) / 2
    total, term, k = 0, 1, 0
    while term > 1e-9 * total:
        total, term, k = total + term, term * x * (a + k) / (1.5 + k), k + 1
    scale = math.exp(math.lgamma(a) - math.lgamma(df / 2)) / math.sqrt(math.pi)
    return 0.5 + math.copysign(scale * math.sqrt(x) * (1 - x) ** (df / 2) * total, t)


def normal_equations(rows, y):
    X = [[1, *row] for row in rows]
    n, k, columns = len(X), len(X[0]), list(zip(*X))

    def solved(side):
        return gauss([[inner(u, v) for v in columns] for u in columns], side)

    b = solved([inner(column, y) for column in columns])
    rss = sum((value - inner(row, b)) ** 2 for row, value in zip(X, y))
    tss = sum((value - sum(y) / n) ** 2 for value in y)
    variance = rss / (n - k)
    errors = [math.sqrt(variance * solved([i == j for i in range(k)])[j]) for j in range(k)]
    t = [value / error for value, error in zip(b, errors)]
    return {
        "coefficients": b,
        "r_squared": 1 - rss / tss,
        "standard_errors": errors,
        "t_statistics": t,
        "p_values": [2 * (1 - finite_sum(abs(value), n - k)) for value in t],
    }


def projection(rows, y):
    """Only the coefficients, by modified Gram-Schmidt on the columns and then y."""
    Q, U = [], []
    for v in [[1] * len(y), *zip(*rows), y]:
        U.append([])
        for q in Q:
            U[-1].append(inner(q, v) / inner(q, q))
            v = [a - U[-1][-1] * b for a, b in zip(v, q)]
        Q.append(v)
    b = U.pop()
    for j in reversed(range(len(b))):
        b[:j] = [value - b[j] * u for value, u in zip(b, U[j])]
    return b


Fit = namedtuple("Fit", "r_squared coefficients")


def exact_fit(rows, y):
    y = [*map(Fraction, y)]
    b = projection([[*map(Fraction, row)] for row in rows], y)
    mean = sum(y) / len(y)
    explained = sum((inner([1, *row], b) - mean) ** 2 for row in rows)
    return Fit(explained / sum((value - mean) ** 2 for value in y), b)


def line(rows, y):
    x = [row[0] for row in rows]
    mean_x, mean_y = sum(x) / len(x), sum(y) / len(y)
    dx, dy = [v - mean_x for v in x], [v - mean_y for v in y]
    slope = inner(dx, dy) / inner(dx, dx)
    return [mean_y - slope * mean_x, slope] + [0] * (len(rows[0]) - 1)


CORRECT = {
    check_solver: [gauss, gauss_jordan, cramer],
    check_gram_schmidt: [classical, modified, exact_basis],
    check_regression: [normal_equations, projection, exact_fit],
    check_t_cdf: [simpson, finite_sum, beta_series],
}


def planted(function, right, wrong):
    """The function, with one piece of its source replaced."""
    source, names = inspect.getsource(function), dict(function.__globals__)
    assert source.count(right) == 1, right
    exec(source.replace(right, wrong), names)
    return names[function.__name__]


PIVOT = "max(range(k, n), key=lambda i: abs(A[i][k]))"
# A function, a piece of it, what is written instead, the theorem that fails, and words of its hint.
MISTAKES = {
    check_solver: [
        (gauss, ")) / A[i][i]", "))", 0, "Divide by it"),
        (gauss, ")) / A[i][i]", ")) // A[i][i]", 0, "not //"),
        (gauss, "n - 1, -1, -1", "n - 1, 0, -1", 0, "in every row"),
        (gauss, "return x", "pass", 0, "return a result"),
        (gauss, "return x", "return x[::-1]", 0, "reverse order"),
        (gauss, "return x", "return [round(v, 4) for v in x]", 0, "round"),
        (gauss, "b[i] - sum", "b[i] + sum", 1, "subtract A[i][j] * x[j]"),
        (gauss, "n = len(A)", "n, A = len(A), [*map(list, zip(*A))]", 1, "Aᵀx = b"),
        (gauss, "b[i] -= m * b[k]", "pass", 2, "on b[i]"),
        (gauss, "-= m * A[k][j]", "-= A[i][k] / A[k][k] * A[k][j]", 2, "save the multiple"),
        (gauss, PIVOT, "k", 3, "swap rows"),
        (gauss, PIVOT, f"k if k else {PIVOT}", 3, "every zero pivot"),
        (gauss, "abs(A[i][k])", "A[i][k]", 3, "abs()"),
        (gauss, "max(range(k, n)", "max(range(n)", 3, "from k down"),
        (gauss, "b[k], b[p] = b[p], b[k]", "pass", 3, "b's"),
        (gauss_jordan, "[*row, value]", "[*map(int, row), value]", 4, "int()"),
    ],
    check_gram_schmidt: [
        (classical, "in vectors", "in zip(*vectors)", 0, "Each inner list is one vector"),
        (classical, "in vectors", "in vectors[1:]", 0, "as many"),
        (classical, " / inner(q, q)", "", 1, "divide by q·q"),
        (classical, "inner(q, q)", "inner(v, v)", 1, "divide by q·q"),
        (classical, "/ inner(q, q)", "// inner(q, q)", 1, "with /"),
        (classical, "a - c * b", "a + c * b", 1, "add the projection"),
        (modified, "math.sqrt(inner(q, q))", "inner(q, q)", 1, "length 1"),
        (classical, "in basis", "in vectors[: len(basis)]", 2, "original vectors"),
        (classical, "in basis", "in basis[-1:]", 2, "only one projection"),
        (classical, "zip(w, q)", "zip(v, q)", 2, "only one projection"),
        (classical, "in basis", "in basis[:2]", 2, "every earlier"),
    ],
    check_regression: [
        (normal_equations, "[1, *row]", "row", 0, "column of ones"),
        (normal_equations, "[1, *row]", "[*row, 1]", 0, "intercept comes first"),
        (line, "inner(dx, dx)", "inner(dy, dy)", 0, "Sxx"),
        (line, "mean_y - slope", "mean_y + slope", 0, "mean(y) − slope"),
        (line, "row[0] for", "row[0] for", 1, "all the predictors"),
        (normal_equations, "1 - rss / tss", "rss / tss", 2, "unexplained"),
        (normal_equations, "1 - rss / tss", "1 - variance / tss * (n - 1)", 2, "adjusted"),
        (normal_equations, "value - sum(y) / n", "value", 2, "about the mean"),
        (normal_equations, "rss / (n - k)", "rss / (n - 1)", 3, "n − k, not n − 1,"),
        (normal_equations, "rss / (n - k)", "rss / n", 3, "n − k, not n,"),
        (normal_equations, "rss / (n - k)", "rss / (n - 2)", 3, "n − k, not n − 2,"),
        (normal_equations, "math.sqrt", "abs", 3, "square root"),
        (normal_equations, "value / error", "value / error**2", 4, "not the variance"),
        (normal_equations, "2 * (1 -", "(1 -", 5, "double"),
        (normal_equations, "abs(value)", "value", 5, "abs(t)"),
        (normal_equations, "n - k))", "n - 1))", 5, "n − k, not n − 1,"),
    ],
    check_t_cdf: [
        (simpson, "0.5 + area", "area", 0, "½ + the area"),
        (simpson, "0.5 + area", "1 - 2 * abs(area)", 0, "no p-value"),
        (simpson, "0.5 + area", "0.5 - area", 1, "P(T > t)"),
        (simpson, "0.5 + area", "0.5 + math.erf(t / 2**0.5) / 2", 1, "normal distribution"),
        (simpson, "-(df + 1) / 2", "-(df + 1) // 2", 1, "not //"),
        (simpson, "df * math.pi", "math.pi", 1, "√(df π)"),
        (simpson, "math.pi", "3.14", 1, "round"),
        (simpson, "    scale =", "    df += 1\n    scale =", 1, "off by one"),
        (finite_sum, "(k - 1) / k", "k / (k + 1)", 2, "right terms"),
        (simpson, "+ area", "+ (area if df < 30 else math.erf(t / 2**0.5) / 2)", 2, "normal"),
        (simpson, "h = t /", "h = abs(t) /", 3, "sign of t"),
    ],
}


def is_caught(check, mistake, seed=0):
    """By the theorem that should catch it, and with the hint that fits."""
    *change, theorem, words = mistake
    report = check(planted(*change), seed=seed)
    verdicts = list(report.verdicts.values())
    return verdicts[theorem:] == ["FAILED"] and words in report.failures[0].hint
