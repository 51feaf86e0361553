"""Theorems about least squares, from a line's slope to p-values."""

import math
from functools import partial

from ..checks import require
from ..hints import Any
from .hard import hard_tables
from .oracle import Exact, condition, t_cdf
from .outcome import ROUNDING, Outcome, Suspects, compare, floats
from .report import Report
from .search import NotGiven, check
from .strategies import halves, integers, noisy_problems


def check_regression(f: Any, *, hard: bool = False, seed: int = 0, predictors: int = 3) -> Report:
    """Test `f(rows, y)`, which gives the coefficients, or an object or dict of statistics."""
    require(type(predictors) is int and 1 <= predictors <= 3, "predictors", "1, 2 or 3", predictors)
    tables, y = hard_tables(20, predictors)
    cases = {name: (rows, y) for name, rows in tables.items()}
    return check(f, theorems(predictors), seed, hard, cases, coefficients)


def judge(name: str, answer: Any, rows: Any, y: Any) -> Outcome:
    part = answer.get(name) if isinstance(answer, dict) else getattr(answer, name, None)
    if part is None and name != "coefficients":
        raise NotGiven
    fit = Exact(rows, y)
    exact = statistic(name, fit, fit.df, fit.df)
    found = floats([part] if name == "r_squared" else answer if part is None else part, len(exact))
    tolerance = ROUNDING * condition(fit.inverse) + (1e-4 if name == "p_values" else 0)
    return compare(name, found, exact, tolerance, suspects(name, fit, exact, found))


coefficients = partial(judge, "coefficients")


def statistic(name: str, fit: Exact, divisor: int, df: int) -> Any:
    errors = [math.sqrt(fit.rss / divisor * fit.inverse[j][j]) for j in range(fit.k)]
    t = [b / error for b, error in zip(fit.b, errors)]
    if name == "p_values":
        return [2 * t_cdf(-abs(value), df) for value in t]
    others = {"coefficients": fit.b, "r_squared": [1 - fit.rss / fit.tss]}
    return {**others, "standard_errors": errors, "t_statistics": t}[name]


def suspects(name: str, fit: Exact, exact: Any, found: Any) -> Suspects:
    n, k = fit.n, fit.k
    if name == "coefficients":
        yield "The intercept comes first, then the slopes.", [*exact[1:], exact[0]]
        yield "Is your intercept mean(y) − slope * mean(x)?", [found[0], *exact[1:]]
    elif name == "r_squared":
        yield "That is the unexplained share. R² is 1 − RSS / TSS.", [1 - exact[0]]
        yield "That is the adjusted R².", [1 - (1 - exact[0]) * (n - 1) / fit.df]
    else:
        for wrong, df in {"n": n, "n − 1": n - 1, "n − 2": n - 2, "n − k + 1": n - k + 1}.items():
            hint = f"Use n − k, not {wrong}, where k counts the coefficients with the intercept."
            yield from ((hint, statistic(name, fit, divisor, df)) for divisor in (df, n - k))


def theorems(predictors: int) -> Any:
    line = noisy_problems(values=integers, predictors=(1, 1))
    plane = noisy_problems(values=integers, predictors=(min(2, predictors), predictors))
    return [
        ("A line has the slope Sxy / Sxx, and passes through the point of the means.",
         [line], coefficients,
         "Each row is a list. Did you add a column of ones, or centre x and y and divide by Sxx?"),
        ("The residuals are perpendicular to every column: XᵀX b = Xᵀy.",
         [plane, noisy_problems(values=halves, predictors=(predictors, predictors))], coefficients,
         "Did you fit all the predictors together? For a line alone, pass predictors=1."),
        ("R² = 1 − RSS / TSS.",
         [line, plane], partial(judge, "r_squared"),
         "Is TSS taken about the mean of y, and RSS from all the predictors? R² is not r."),
        ("Standard error j is √(RSS / (n − k) × (XᵀX)⁻¹[j][j]).",
         [line, plane], partial(judge, "standard_errors"),
         "Did you invert all of XᵀX, multiply by RSS / (n − k), and take the square root?"),
        ("t is a coefficient over its standard error.",
         [line, plane], partial(judge, "t_statistics"),
         "Did you keep the sign, and divide by the standard error, not the variance?"),
        ("p = 2 P(T > |t|), with n − k degrees of freedom.",
         [line, plane], partial(judge, "p_values"),
         "Did you double the tail beyond abs(t), of t and not the normal? Try check_t_cdf."),
    ]  # fmt: skip
