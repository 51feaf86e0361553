"""Data and helpers that many tests share."""

import io
import random
from fractions import Fraction
from pathlib import Path

from hypothesis import strategies as st

from purelinreg import fit, read_csv

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "data" / "cases"
FESTIVAL = ROOT / "examples" / "festival.csv"
CHOCOLATE = ROOT / "examples" / "chocolate.csv"
VISITORS, STALLS = [1, 2, 5, 10, 28, 40], [2, 3, 2, 3, 4, 6]
festival = fit(VISITORS, STALLS, names=["visitors"])
sources = st.integers(0, 2**32).map(random.Random)

# Unbalanced, with a numeric covariate, weights and clusters.
SHOPS = {
    "x": [1, 4, 2, 8, 5, 7, 3, 9, 6, 2, 11, 5, 10, 4, 7, 1],
    "z": [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3],
    "a": list("ppppppqqqqqrrrrr"),
    "b": list("uuuvvvuuvvvuuuvv"),
    "w": [1, 2, 1, 3, 1, 1, 2, 5, 1, 1, 2, 1, 4, 1, 1, 2],
    "g": [1, 2, 3, 4, 5, 6, 7, 8] * 2,
    "y": [5, 9, 8, 20, 13, 19, 7, 22, 21, 11, 33, 9, 24, 12, 14, 6],
}


def table(text, **options):
    return read_csv(io.StringIO(text), **options)


def column(*cells, **options):
    """Some cells of a semicolon file, as they are read."""
    return table("v;w\n" + "".join(f"{cell};1\n" for cell in cells), **options)["v"]


def said(result):
    """All of a result's notes as one text."""
    return " ".join(result.notes)


def kinds(result):
    return [note.kind for note in result.notes]


def bits(model):
    """Every figure that comes from the sums, in a form that compares bit for bit."""
    figures = [*model.coefficients, *model.standard_errors, *model.p_values, model.r_squared]
    figures += [model.f_statistic, model.residual_sum_of_squares, model.log_likelihood]
    return [*model.names, model.n_observations, *map(float.hex, figures)]


def ends(ball):
    return [Fraction(ball.middle + side * ball.radius, ball.denominator) for side in (-1, 1)]


def holds(ball, value):
    return ends(ball)[0] <= value <= ends(ball)[1]


def values(column):
    return [Fraction(integer, column.denominator) for integer in column.integers]
