"""Whatever is passed for any argument, the answer is a result or one of our own errors."""

import inspect
import itertools
import math
from decimal import Decimal
from fractions import Fraction

import pytest
from support import FESTIVAL, SHOPS, STALLS, VISITORS, festival

import purelinreg as p
from purelinreg import textbook


class Undecided:
    """As pandas' NA and Polars' expressions: it compares to itself, and is not true or false."""

    shape = ()

    def __bool__(self):
        raise TypeError("ambiguous")

    def __eq__(self, _):
        return self

    __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __eq__
    __hash__ = object.__hash__


ODD = [None, True, -1, 2.5, math.nan, math.inf, 10**5000, -(10**5000), Fraction(1, 10**5000), 1j]
ODD += [Decimal("sNaN"), Decimal("NaN"), Undecided(), object(), "x", "", b"1", bytearray(b"0.7")]
ODD += [int, len, slice("a"), {1: 2}, {1}, [], [[1, 2], 3], [[[1]]], (0, "a"), festival]
ODD += [[value] for value in (None, object(), 10**5000, Undecided(), Decimal("sNaN"), [])]
ODD += [itertools.count()]

A, v = p.Matrix("2 1; 1 3"), p.Vector([1, 2])
MODEL = p.fit_formula("y ~ x + a", SHOPS)
# A right value for each parameter that has no default, by its name.
RIGHT = {"x": VISITORS, "y": STALLS, "X": [[x] for x in VISITORS], "xs": VISITORS, "ys": STALLS}
RIGHT |= {"matrix": A, "vectors": A, "onto": A, "rows": A, "columns": A, "b": v, "values": v}
RIGHT |= {"model": MODEL, "larger": MODEL, "smaller": p.fit_formula("y ~ x", SHOPS)}
RIGHT |= {"models": [MODEL], "result": MODEL, "data": SHOPS, "formula": "y ~ x", "by": "a"}
RIGHT |= {"variable": "a", "hypothesis": "x = 0", "combination": "x", "new": [3], "path": "m.json"}
RIGHT |= {"probability": 0.5, "operation": p.inverse, "text": p.Accumulator(1).to_json()}
RIGHT |= dict.fromkeys(["df", "df1", "df2", "size", "height", "width", "length", "window"], 3)
RIGHT_FOR = {
    "Accumulator": {"n_predictors": 1},
    "fit_files": {"formula": "stalls ~ visitors", "paths": FESTIVAL},
    "read_csv": {"path": FESTIVAL},
    "fit_groups": {"drop": None, "weights": None, "cluster": None, "where": None},
    "fit": {"robust": "HAC"},
    "inverse_predict": {"model": festival, "y": 3},
    "plot_fit": {"model": festival},
    "plot_scatter": {"x": "x", "y": "y"},
    "project": {"y": v},
    "Regression": {"solver": textbook.by_elimination},
    **{name: {"x": 1, "y": 2} for name in ["Accumulator.add", "Accumulator.remove"]},
    **{name: {"other": v} for name in ["Vector.angle", "Vector.outer", "Vector.is_close"]},
    **{name: {"other": A} for name in ["Matrix.above", "Matrix.beside", "Matrix.is_close"]},
}


def accumulator():
    sums = p.Accumulator(1)
    sums.extend(VISITORS, STALLS)
    return sums


def objects():
    yield from (A, v, festival, accumulator(), p.LinearRegression().fit(RIGHT["X"], STALLS))
    yield from (p.StudentT(3), p.FisherF(2, 3), p.ChiSquared(3), p.Normal())
    yield from (p.lu(A), p.qr(A), festival.coefficients, p.read_csv(FESTIVAL), p.anova(MODEL))
    yield from (p.correlation(SHOPS), p.describe(SHOPS), p.pairwise(MODEL, "a"), p.vif(MODEL))
    yield from (p.marginal_means(MODEL, "a"), p.fit_groups("y ~ x", SHOPS, "a"), p.influence(MODEL))
    yield from (p.plot_fit(festival), p.report(festival), p.explain(festival))


def functions():
    """Each one's name and itself."""
    for name in dir(p):
        if not name.endswith("Error") and name not in ("Model", "TestResult"):  # we make those
            yield name, getattr(p, name)
    yield "Regression", textbook.Regression
    for made in objects():
        is_public = type(made).__name__ in dir(p)
        for name in [*dir(type(made)), "__getitem__"]:
            is_used = name in ("__getitem__", "solve", "save", "least_squares")
            if (is_used or (is_public and name[0] != "_")) and inspect.isroutine(
                getattr(type(made), name, None)
            ):
                method = getattr(made, name)
                if "_request" not in name and inspect.signature(method).parameters:
                    yield f"{type(made).__name__}.{name}", method


FUNCTIONS = dict(functions())


def escapes(name, values):
    """The parameters and the errors, of the calls that raise someone else's."""
    function = FUNCTIONS[name]
    named = [q for q in inspect.signature(function).parameters.values() if "*" not in str(q)]
    right = {q.name: RIGHT.get(q.name, 0) for q in named if q.default is q.empty}
    right |= RIGHT_FOR.get(name, {})
    for parameter, value in itertools.product({*right, *(q.name for q in named)}, values):
        if parameter == "solver" or (parameter == "progress" and callable(value)):
            continue  # what calling the user's own function raises is theirs
        try:
            result = function(**right | {parameter: value})
            if inspect.isgenerator(result):
                next(result, None)
            elif isinstance(result, p.Model):
                result.summary()
        except p.PurelinregError:
            pass
        except Exception as error:
            if not (isinstance(error, IndexError) and name.endswith("__getitem__")):
                yield parameter, type(value).__name__, repr(error)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_no_argument_raises_a_raw_exception(name, scratch_checkout):
    assert list(escapes(name, ODD)) == []


@pytest.mark.parametrize(
    "job",
    [
        lambda wrong: p.fit(VISITORS, STALLS, intercept=wrong),
        lambda wrong: p.Accumulator(1, intercept=wrong),
        lambda wrong: p.LinearRegression(wrong).fit(RIGHT["X"], STALLS),
        lambda wrong: list(p.rolling(VISITORS, STALLS, 3, expanding=wrong)),
        lambda wrong: p.least_squares(A, v, minimum_norm=wrong),
        lambda wrong: p.read_csv(FESTIVAL, exact_levels=wrong),
    ],
)
@pytest.mark.parametrize("wrong", ["False", None, 2, Undecided(), Decimal("sNaN")])
def test_a_flag_is_true_or_false(job, wrong):
    with pytest.raises(p.PurelinregError, match="must be True or False"):
        job(wrong)


def test_a_huge_count_is_refused():
    with pytest.raises(p.PurelinregError, match="lags must be below"):
        p.fit(VISITORS, STALLS, robust="HAC", lags=10**5000)


@pytest.mark.parametrize("function", [p.correlation, p.covariance])
def test_five_thousand_columns_are_refused(function):
    with pytest.raises(p.ShapeError, match="5,000 columns; the limit is 1,000"):
        function({f"x{j}": [1, 2, j] for j in range(5000)})


def test_no_repr_holds_a_control_character():
    name = "a\x1b[2J\x9b\r"
    data = {name: SHOPS["x"], "g": [name, "b"] * 8, "y": SHOPS["y"]}
    model, line = p.fit_formula("y ~ .", data), p.fit({name: VISITORS}, STALLS)
    results = [model, model.summary(), model.coefficients, p.Accumulator(1, names=[name])]
    results += [f(model) for f in (p.anova, p.vif, p.select, p.cross_validate, p.plot_estimates)]
    results += [p.describe(data), p.correlation(data), p.pairwise(model, "g"), p.explain(line)]
    results += [p.plot_fit(line), p.plot_scatter(data, name, "y"), p.fit_groups("y ~ 1", data, "g")]
    assert [type(r) for r in results if set(repr(r)) & set("\x1b\x9b\r")] == []
