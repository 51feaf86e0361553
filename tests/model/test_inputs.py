"""Every form of Python data gives what plain lists give. Libraries are imitated here."""

import dataclasses
import datetime as dt
import itertools
import sqlite3
import subprocess
import sys
from collections import namedtuple
from fractions import Fraction
from types import SimpleNamespace

import pytest
from support import ROOT, SHOPS, bits, kinds, said

import purelinreg as p
from purelinreg.arithmetic import runtime

ROWS, Y = [[1, 2], [2, 1], [3, 5], [5, 4], [8, 3]], [1, 3, 2, 7, 4]
PROBED = "read collect resolve iloc keys items copy tolist dtype shape column_names fieldnames"


class Index(list):
    def equals(self, other):
        return self == other


class Series(list):
    def __init__(self, values, index=None):
        super().__init__(values)
        self.index = Index(index or range(len(self)))

    def reset_index(self, drop):
        return Series(self)


class Array:
    """Neither a list nor iterable."""

    def __init__(self, values, dtype="", shape=None):
        self._values, self.dtype, self.shape = values, dtype, shape or (len(values),)

    def __len__(self):
        return len(self._values)

    def tolist(self):
        return list(self._values)


class Frame:
    """Its columns are attributes too, as in pandas."""

    dtypes = ()
    columns = property(lambda self: list(self._columns))

    def __init__(self, columns):
        self._columns = dict(columns)

    def __getitem__(self, label):
        return self._columns[label]

    def __getattr__(self, label):
        if label not in self._columns:
            raise AttributeError(label)
        return self._columns[label]

    def __len__(self):
        return len(next(iter(self._columns.values())))

    def __array__(self):
        raise NotImplementedError


def category(values, levels, kind="category"):
    return Array(values, type("Dtype", (), {"categories": levels, "__str__": lambda _: kind})())


def every_fit(make_x, names):
    """Through `fit`, `Accumulator` and `rolling`."""
    accumulator = p.Accumulator(len(names), names=names)
    accumulator.extend(make_x(), Y)
    return (
        p.fit(make_x(), Y, names=names),
        accumulator.fit(),
        *p.rolling(make_x(), Y, 5, names=names),
    )


def database_rows(query):
    connection = sqlite3.connect(":memory:")
    connection.row_factory = sqlite3.Row
    connection.execute("create table t (a, b)")
    connection.executemany("insert into t values (?, ?)", ROWS)
    rows = connection.execute(query).fetchall()
    connection.close()
    return rows


@pytest.mark.parametrize("name", PROBED.split())
def test_a_column_may_be_named_like_an_attribute(name):
    names = [name, "b"]
    expected = p.fit(ROWS, Y, names=names)
    formula = p.fit_formula(f"y ~ {name} + b", Frame(zip([*names, "y"], [*zip(*ROWS), Y])))
    assert bits(formula) == bits(expected)
    slotted = dataclasses.make_dataclass("Row", [(n, int, 0) for n in names])
    for record in (namedtuple("Row", names), slotted):
        rows = [record(*row) for row in ROWS]
        for data in (rows, Frame(zip(names, map(Array, zip(*ROWS))))):
            assert [bits(m) for m in every_fit(lambda x=data: x, names)] == [bits(expected)] * 3
        for model in (expected, formula):
            assert model.predict(rows[1]) == [expected.fitted_values[1]]


def test_labelled_rows_are_matched_by_label():
    model = p.fit(database_rows("select a, b from t"), Y)
    assert bits(model) == bits(p.fit(ROWS, Y, names=["a", "b"]))
    flipped = database_rows("select b, a from t")
    assert model.predict(flipped) == model.predict(iter(flipped)) == model.fitted_values
    assert model.predict(flipped[0]) == model.fitted_values[:1]
    assert bits(every_fit(lambda: flipped, ["a", "b"])[1]) == bits(model)
    assert p.fit(database_rows("select a, b as A from t"), Y).coefficients == model.coefficients
    with pytest.raises(p.DataError, match="two columns are named 'a'"):
        p.fit(database_rows("select a, b as a from t"), Y)


@pytest.mark.parametrize(("labels", "names"), [([0, 1], None), ([7, 3], None), ("ab", ["b", "a"])])
def test_a_frame_is_matched_by_the_labels_that_it_was_fitted_under(labels, names):
    columns = list(zip(labels, zip(*ROWS)))
    model = p.fit(Frame(columns), Y, names=names)
    assert model.predict(Frame(columns)) == model.predict(Frame(columns[::-1]))
    assert model.predict(Frame(columns)) == model.fitted_values


def test_a_dataclass_gives_only_its_fields():
    row = dataclasses.make_dataclass("Row", ["a", "b", ("scale", dataclasses.InitVar[int])])
    assert p.fit([row(*values, 1) for values in ROWS], Y).names == ["Intercept", "a", "b"]


@pytest.mark.parametrize("view", [lambda d: d, lambda d: d.values(), "list", "dataclass"])
def test_a_generator_may_refill_one_object(view):
    def rows():
        record, values = {}, []
        instance = dataclasses.make_dataclass("Row", ["a", "b"])(0, 0)
        for values[:] in ROWS:
            record["a"], record["b"] = instance.a, instance.b = values
            yield view(record) if callable(view) else values if view == "list" else instance

    expected = p.fit(ROWS, Y, names=["a", "b"])
    assert [bits(model) for model in every_fit(rows, ["a", "b"])] == [bits(expected)] * 3
    assert expected.predict(rows()) == expected.fitted_values
    assert [column["mean"] for column in p.describe(rows())] == [3.8, 3]


@pytest.mark.parametrize("kind", ["category", "Enum(categories=[...])"])
@pytest.mark.parametrize(
    ("levels", "names"),
    [
        (["low", "#REF!", " mid", "high"], ["g[mid]", "g[high]"]),
        ([10.0, 0, 2.50, 9.0], ["g[2.5]", "g[9]"]),
    ],
)
def test_a_category_keeps_its_declared_order(kind, levels, names):
    low, _, mid, high = levels
    data = {"g": category([high, low, mid, None, low], levels, kind), "y": Y}
    model = p.fit_formula("y ~ g", data)
    assert dict(model.coefficients) == dict(zip(["Intercept", *names], [3.5, -1.5, -2.5]))
    assert model.predict({"g": category([mid, low], [mid, low])}) == [2, 3.5]
    assert p.describe(data)["g"]["levels"] == 3


def test_only_a_formula_takes_a_category():
    with pytest.raises(p.DataError, match="g is a category"):
        p.fit({"g": category([4, 6, 8, 4, 6], [4, 6, 8])}, Y)


DAYS = [Fraction(-1, 2), 0, Fraction(5, 4), 3, 20_000 + Fraction(1, 86_400 * 10**6)]
SPANS = [dt.timedelta(microseconds=int(day * 86_400 * 10**6)) for day in DAYS]
TOKYO = dt.timezone(dt.timedelta(hours=9))


@pytest.mark.parametrize(
    ("times", "days"),
    [
        (SPANS, DAYS),
        ([dt.datetime(1970, 1, 1) + span for span in SPANS], DAYS),
        ([dt.datetime(1970, 1, 1, 9, tzinfo=TOKYO) + span for span in SPANS], DAYS),
        ([dt.date(1970, 1, day) for day in (1, 2, 4, 8, 9)], [0, 1, 3, 7, 8]),
        ([dt.time(hour) for hour in (0, 3, 6, 12, 18)], [0, 0.125, 0.25, 0.5, 0.75]),
    ],
)
def test_times_are_days_everywhere(times, days, monkeypatch):
    monkeypatch.setattr(runtime, "BLOCK_ROWS", 2)
    expected, data = p.fit(days, Y, names=["t"]), {"t": times, "y": Y}
    models = [p.fit_formula("y ~ t", data), *every_fit(lambda: iter(times), ["t"])]
    for model in models:
        assert bits(model) == bits(expected)
        assert model.predict(times) == expected.fitted_values
        assert model.predict(times[1]) == [expected.fitted_values[1]]
    for result in (*models, p.describe(data)):
        assert kinds(result).count("dates") == 1
    assert p.describe(data)["t"]["median"] == days[2]
    assert p.fit([None, None, *times], [0, 0, *Y]).coefficients == expected.coefficients
    assert "dates" not in kinds(p.fit_formula("y ~ C(t)", data))


@pytest.mark.parametrize("odd", [5, dt.timedelta(1), dt.datetime(2024, 1, 1, tzinfo=TOKYO)])
@pytest.mark.parametrize("is_first", [False, True])
def test_times_on_different_scales_are_refused(odd, is_first, monkeypatch):
    monkeypatch.setattr(runtime, "BLOCK_ROWS", 1)
    times = [dt.date(2024, 1, day) for day in range(1, 5)]
    times.insert(0 if is_first else 4, odd)
    for job in (lambda: p.fit(times, Y), lambda: p.fit_formula("y ~ t", {"t": times, "y": Y})):
        with pytest.raises(p.DataError, match="row 2" if is_first else "row 5"):
            job()


def test_a_model_of_dates_predicts_from_their_text():
    model = p.fit_formula("y ~ t", {"t": [dt.date(2024, 1, 1), dt.date(2024, 1, 3)], "y": [0, 4]})
    assert model.predict({"t": ["2024-01-04"]}) == [6]
    assert "t = 2024-01-04 is outside" in said(model.predict({"t": ["2024-01-04"]}))


def ones():
    """Endless for any reader that should stop, and still safe for one that does not."""
    yield from [1] * 1000
    pytest.fail("an endless iterator was read on and on")


@pytest.mark.parametrize(
    "job",
    [
        lambda: p.fit(ROWS, ones()),
        lambda: p.fit(ROWS, Y, weights=ones()),
        lambda: p.fit(ROWS, Y, cluster=ones()),
        lambda: p.fit_formula("y ~ x", SHOPS, weights=ones()),
        lambda: p.fit_formula("y ~ x", {"x": ones(), "y": Y}),
        lambda: p.Accumulator(2).extend(ROWS, Y, ones()),
        lambda: p.Accumulator(2).extend(iter(ROWS), Y, ones()),
        lambda: list(p.rolling(ROWS, Y, 3, weights=ones())),
        lambda: p.fit(ones(), Y),
        lambda: p.correlation(SHOPS, itertools.cycle(ones())),
        lambda: p.fit(ROWS, Y).predict(itertools.cycle(ones())),
        lambda: p.describe({"x": itertools.cycle(ones())}),
    ],
)
def test_an_endless_iterator_is_refused(job):
    with pytest.raises(p.ShapeError):
        job()


@pytest.mark.parametrize(
    "job",
    [
        lambda: p.fit(ones(), ones()),
        lambda: p.fit(ROWS, Y).predict([one, one] for one in ones()),
        lambda: p.describe({"x": one} for one in ones()),
        lambda: p.describe({"x": ones()}),
    ],
)
def test_an_iterator_with_no_finite_column_beside_it_has_a_limit(job, monkeypatch):
    monkeypatch.setattr("purelinreg.model.inputs.values.MAX_LAZY", 500)
    with pytest.raises(p.ShapeError, match="may never end"):
        job()
    assert p.fit(range(600), iter(range(600))).coefficients == [0, 1]


def test_a_repeat_that_ends_is_data():
    assert p.fit(ROWS, Y).predict(itertools.repeat(ROWS[0], 2)).shape == (2,)


def test_y_may_be_one_column_of_an_array_or_frame():
    column = [[value] for value in Y]
    lazy = type("Lazy", (), {"collect": lambda _: Frame({"y": Array(Y)})})()
    for y in (Array(column, shape=(5, 1)), p.Matrix(column), Frame({"y": Array(Y)}), lazy):
        assert bits(p.fit(ROWS, y)) == bits(p.fit(ROWS, Y))
    with pytest.raises(p.ShapeError, match="y must be one column, but has 5"):
        p.fit(ROWS, Frame(dict.fromkeys(range(5), Y)))


@pytest.mark.parametrize(
    ("index", "second"),
    [
        (None, 2),
        ([10, 20, 30, 40, 50], 20),
        (list("abcde"), "b"),
        (list("abcda"), 2),
        ([("a", dt.datetime(2024, 1, day)) for day in range(1, 6)], "a/2024-01-02"),
    ],
)
def test_an_index_names_the_rows_if_it_tells_them_apart(index, second):
    frame = Frame({"x": Series([1, 2, 3, 5, 8], index), "y": Series(Y, index)})
    for model in (p.fit(frame["x"], Y), p.fit_formula("y ~ x", frame)):
        assert p.influence(model).rows[1] == second
    assert f"row {second}." in said(p.fit(Series([1, None, 3, 5, 8], index), Y))
    with pytest.raises(p.DataError, match=f"row {second}, x1"):
        p.fit(Series([1, "?", 3, 5, 8], index), Y)
    with pytest.raises(p.DataError, match=f"row {second}, column x"):
        p.fit_formula("y ~ x", {"x": Series([1, "?", 3, 5, 8], index), "y": Y})


NONSENSE = [None, object(), b"ab", {1, 2}, [{1, 2}] * 5, [object()] * 5, len, 1j, SimpleNamespace]


@pytest.mark.parametrize("value", NONSENSE, ids=lambda value: type(value).__name__)
def test_data_of_the_wrong_type_gets_our_error(value):
    for job in (
        lambda: p.fit(value, Y),
        lambda: p.fit(ROWS, value),
        lambda: p.fit(ROWS, Y, intercept=value),
        lambda: p.fit(ROWS, Y).predict(value),
        lambda: p.fit(ROWS, Y).coefficients[value],
        lambda: p.fit_formula("y ~ x", value),
        lambda: p.fit_formula("y ~ x", {"x": value, "y": Y}),
        lambda: p.Accumulator(2).extend(value, Y),
        lambda: list(p.rolling(value, Y, 3)),
    ):
        with pytest.raises(p.PurelinregError):
            job()


def test_plain_data_loads_no_code_for_frames_or_times():
    code = """import sys, purelinreg as p
p.fit([1, None, 4, 5], [1, 3, 2, 2]).predict(3)
stream = p.Accumulator(2)
for row in ([1, 2], [2, 1.5], [True, 7]): stream.add(row, 1)
stream.fit().predict([1, 2])
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=ROOT, text=True)
    inputs = {name.rpartition(".")[2] for name in loaded.split() if ".inputs." in name}
    assert inputs == {"columns", "intake", "rows", "values", "weights"}


def test_an_accumulator_without_names_follows_its_first_labels():
    accumulator = p.Accumulator(2)
    for i, ((a, b), y) in enumerate(zip(ROWS, Y)):
        accumulator.add({"b": b, "a": a} if i else {"a": a, "b": b}, y)
    assert bits(accumulator.fit()) == bits(p.fit(ROWS, Y))


def test_a_windows_rows_keep_their_names():
    *_, last = p.rolling(Series([1, 2, 3, 5, 8], list("abcde")), Y, 3)
    assert p.influence(last).rows == ["c", "d", "e"]


def test_a_time_of_day_is_an_exact_fraction_of_a_day():
    assert list(p.fit([dt.time(0), dt.time(6), dt.time(12)], [0, 1, 2]).coefficients) == [0, 4]


@pytest.mark.parametrize("path", ["shops.csv", ROOT / "shops.csv"])
def test_a_path_in_place_of_predictors_names_the_reader(path):
    with pytest.raises(p.DataError, match="read_csv"):
        p.fit(path, SHOPS["y"])
