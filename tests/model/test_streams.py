"""The same bits, however the rows arrive."""

import copy
import itertools
import json
import math
import pickle
import sys
from datetime import date, timedelta
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import STALLS, VISITORS, bits, said

from purelinreg import Accumulator, DataError, PurelinregError, ShapeError, fit, influence, rolling
from purelinreg.arithmetic import runtime
from purelinreg.model.figures import inside
from purelinreg.testing.strategies import any_numbers, positive_weights

row = st.tuples(st.tuples(any_numbers, any_numbers), any_numbers, positive_weights)
rows = st.lists(row, min_size=1, max_size=10)


def fresh(part):
    x, y, weights = zip(*part)
    return fit(x, y, weights=weights)


def accumulated(part, in_bulk=False):
    accumulator = Accumulator(2)
    if in_bulk and part:
        accumulator.extend(*zip(*part))
    for each in () if in_bulk else part:
        accumulator.add(*each)
    return accumulator


@given(rows, st.data())
def test_any_split_order_and_merge_gives_the_same_bits(given_rows, data):
    shuffled = data.draw(st.permutations(given_rows))
    cuts = sorted(data.draw(st.lists(st.integers(0, len(shuffled)), max_size=3)))
    parts = [
        accumulated(shuffled[a:b], data.draw(st.booleans()))
        for a, b in zip([0, *cuts], [*cuts, None])
    ]
    parts[0] = Accumulator.from_json(parts[0].to_json())
    parts[-1] = pickle.loads(pickle.dumps(parts[-1]))
    assert bits(sum(parts).fit()) == bits(fresh(given_rows))


@given(rows, rows, st.booleans())
def test_adding_then_removing_leaves_no_trace(kept, passing, in_bulk):
    accumulator = accumulated(passing + kept, in_bulk)
    for each in passing:
        accumulator.remove(*each)
    assert bits(accumulator.fit()) == bits(fresh(kept))
    for each in kept:
        accumulator.remove(*each)
    assert accumulator.n_observations == 0


@given(rows, st.integers(1, 4), st.booleans())
def test_each_window_equals_a_fresh_fit(given_rows, size, expanding):
    x, y, weights = zip(*given_rows)
    models = list(rolling(iter(x), iter(y), size, weights=weights, expanding=expanding))
    windows = [given_rows[0 if expanding else end - size : end] for end in range(size, len(x) + 1)]
    assert [bits(model) for model in models] == [bits(fresh(window)) for window in windows]
    assert [repr(model.residuals) for model in models] == [
        repr(fresh(window).residuals) for window in windows
    ]


def test_a_spike_leaves_the_integers_as_short_as_before():
    x = [0.1 * i for i in range(12)]
    x[2], x[3] = 1e-300, 1e300
    last = inside(list(rolling(iter(x), range(12), 4))[-1])
    assert max(abs(p).bit_length() for line in last.sums.products for p in line) < 130


def test_rolling_is_lazy_and_notes_missing_rows():
    x, y = itertools.count(), itertools.cycle([1, 4, None, None, None, 2, 8])
    models = list(itertools.islice(rolling(x, y, 3, names=["t"]), 6))
    assert [model.n_observations for model in models] == [2, 1, 0, 1, 2, 3]
    assert "2 rows where y is missing: rows 4 and 5" in said(models[3])
    assert "no rows" in said(models[2])
    assert math.isnan(models[2].coefficients["t"])
    assert "nan" in str(models[2].summary())
    assert "weight is zero: row 2" in said(
        next(rolling([1, 2, 3], [1, 2, 4], 3, weights=[1, 0, 1]))
    )


@pytest.mark.parametrize(
    ("x", "y", "size", "message"),
    [
        (range(3), [1, 2], 2, "y ended after 2 rows"),
        ([1, "a"], [1, 2], 2, "row 2, x1: 'a'"),
        (iter([[1], [1, 2]]), [1, 2], 2, "row 2: x needs 1"),
        ([[1], [1, 2]], [1, 2], 2, "needs 1 value, but row 2 has 2"),
        ([1], [1], 0, "window"),
        (1, 1, 1, "x must be a sequence"),
    ],
)
def test_bad_rolling_input_names_the_place(x, y, size, message):
    with pytest.raises(PurelinregError, match=message):
        list(rolling(x, y, size))


@pytest.fixture
def festival():
    accumulator = Accumulator(1)
    accumulator.extend(VISITORS, STALLS)
    return accumulator


@pytest.mark.parametrize(
    "bad",
    [
        (math.inf, 1, 1),
        ("a", 1, 1),
        ([1, 2], 1, 1),
        (0.5, None, 1),
        (0.5, math.nan, 1),
        (0.5, 1, -1),
        (1, 1, None),
    ],
)
def test_a_bad_row_changes_nothing(festival, bad):
    before = festival.to_json()
    for change in (festival.add, festival.remove):
        with pytest.raises(PurelinregError):
            change(*bad)
    with pytest.raises(PurelinregError, match="row 601"):
        festival.extend(*zip(*[(0.25, 2, 1)] * 600, bad))
    assert festival.to_json() == before


def test_extend_copies_a_row_that_is_refilled(festival):
    def refilled(buffer):
        for buffer[0] in VISITORS:
            yield buffer

    again = Accumulator(1)
    again.extend(refilled([0]), STALLS)
    assert bits(again.fit()) == bits(festival.fit())


@pytest.mark.parametrize("stranger", [(100, 3, 1), (5, 5, 1), (5, 2, 7), (5.5, 2, 1)])
def test_a_removal_that_leaves_impossible_sums_is_refused(festival, stranger):
    with pytest.raises(DataError, match="never added"):
        festival.remove(*stranger)
    assert bits(festival.fit()) == bits(fit(VISITORS, STALLS))


@pytest.mark.parametrize("added", [[], [(1, 1)], [(0, 0), (4, 4)], [(2, 0), (2, 0), (2, 4)]])
def test_the_sums_that_are_left_must_suit_the_number_of_rows(added):
    accumulator = Accumulator(1)
    for each in added:
        accumulator.add(*each)
    with pytest.raises(DataError, match="never added"):
        accumulator.remove(1 if len(added) == 3 else 2, 2)


def test_a_model_without_rows_says_so(festival):
    model = festival.fit()
    festival.add(1, 100)
    with pytest.raises(DataError, match="no rows"):
        _ = model.residuals
    assert model.to_dict()["durbin_watson"] is None
    assert "sums, not rows" in str(model.summary())
    assert model.prediction_intervals([7]) == fit(VISITORS, STALLS).prediction_intervals([7])
    with pytest.raises(DataError, match="no rows"):
        Accumulator(1).fit()


def test_an_accumulator_knows_whether_it_is_weighted(festival):
    festival.add(1, 2, weight=0)
    assert festival.n_observations == 6
    festival.add(1, 2, weight=Fraction(1, 2))
    with pytest.raises(DataError, match="weight"):
        festival.fit().prediction_intervals([7])
    festival.remove(1, 2, weight=0.5)
    assert len(festival.fit().prediction_intervals([7])) == 1


@pytest.mark.parametrize(
    "other", [Accumulator(2), Accumulator(1, intercept=False), Accumulator(1, names=["t"])]
)
def test_only_accumulators_of_one_model_merge(festival, other):
    with pytest.raises(ShapeError, match="different models"):
        festival + other


def test_damaged_or_newer_json_is_refused(festival):
    text = festival.to_json()
    assert bits(
        Accumulator.from_json(json.dumps(json.loads(text), indent=1, sort_keys=True)).fit()
    ) == bits(festival.fit())
    for bad, message in (
        (text[:-9], "damaged"),
        ("[]", "damaged"),
        (text.replace('"count": 6', '"count": 7'), "checksum"),
        (text.replace('"version": 2', '"version": 3'), "newer"),
        (text.replace("accumulator", "model"), "not a saved purelinreg accumulator"),
    ):
        with pytest.raises(DataError, match=message):
            Accumulator.from_json(bad)


def test_a_windows_rows_keep_their_positions():
    assert [influence(model).rows for model in rolling(VISITORS[:4], STALLS[:4], 3)] == [
        [1, 2, 3],
        [2, 3, 4],
    ]


def test_labelled_rows_go_by_name_and_a_copy_is_its_own():
    accumulator = Accumulator(2, names=["a", "b"])
    accumulator.add({"b": 0, "a": 1}, 2)
    accumulator.extend([{"b": 1, "a": 0}, {"a": 0, "b": 0}], [3, 0])
    copy.copy(accumulator).add([5, 5], 0)
    assert accumulator.fit().coefficients == [0, 2, 3]
    with pytest.raises(DataError, match="no 'b'"):
        accumulator.add({"a": 1}, 1)


def test_denominators_are_no_longer_than_they_must_be():
    accumulator = Accumulator(1)
    for tenths in (4, 6):
        accumulator.add(Fraction(1, tenths), 1, Fraction(1, 10 * 2**tenths))
    sums = inside(accumulator.fit()).sums
    assert (sums.denominators, sums.weight_denominator) == ([1, 1, 12], 640)


def test_sums_merge_whatever_the_order_of_their_slots():
    x, y = [(1, 2.5), (3, 7), (4, -1)], [1, 5, 2]
    sums = inside(fit(x[:1], y[:1])).sums
    sums.merge(inside(fit([row[::-1] for row in x[1:]], y[1:])).sums, [0, 1, 3, 2])
    whole = inside(fit(x, y)).sums
    pairs = list(itertools.product(range(4), repeat=2))
    assert not any(sums.value(*pair) - whole.value(*pair) for pair in pairs)


def test_a_row_of_the_wrong_length_is_told_both_lengths():
    with pytest.raises(ShapeError, match="needs 2 values, but has 3"):
        Accumulator(2).add([1, 2, 3], 4)


def test_a_short_x_is_named_and_not_taken_for_a_row():
    with pytest.raises(ShapeError, match="x ended after 2 rows"):
        list(rolling(iter([1, 2]), [1, 2, 3], 2))


def test_a_window_keeps_at_most_twice_its_rows():
    windows = rolling(range(40), range(40), 5)
    lengths = [len(inside(model).rows._history) for model in windows]
    assert (min(lengths), max(lengths)) == (5, 10)


@pytest.mark.parametrize(
    ("weights", "kind"),
    [([1, 1, 1], "Ordinary"), ([0.5, 2, 1], "Weighted"), ([0.5, 1.5, 1], "Weighted")],
)
def test_an_accumulator_is_weighted_by_the_rows_that_remain(weights, kind):
    accumulator = Accumulator(1)
    accumulator.extend([1, 2, 4], [1, 3, 2], weights)
    accumulator.add(7, 7, 0.25)
    accumulator.remove(7, 7, 0.25)
    assert kind + " least squares" in str(accumulator.fit().summary())


class Injected(BaseException):
    pass


def interrupted(change, accumulator, step):
    """Whether an exception at the given line of our code, counted as they run, cut it short."""
    lines = itertools.count()

    def trace(frame, event, _):
        is_ours = frame.f_globals["__name__"].startswith("purelinreg")
        if is_ours and event == "line" and next(lines) == step:
            raise Injected
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        change(accumulator)
    except Injected:
        return True
    finally:
        sys.settrace(previous)
    return False


@pytest.mark.parametrize(
    "change",
    [
        lambda a: a.add([7.5], 1),
        lambda a: a.add({"t": date(2024, 1, 1)}, Fraction(1, 3), 0.5),
        lambda a: a.extend(({"t": x} for x in (1e-9, 7, 9.5)), [1, 2, 3]),
        lambda a: a.remove(2, 3),
        lambda a: a + a,
    ],
    ids=["add", "add a date", "extend", "remove", "merge"],
)
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_change_is_whole_or_absent_under_an_exception_at_any_line(change, monkeypatch):
    def start():
        accumulator = Accumulator(1)
        accumulator.extend(VISITORS[:4], STALLS[:4])
        accumulator.add(0.1, 4)  # two rows that wait, so that the next one flushes them
        accumulator.add(40, 6)
        return accumulator

    def state(accumulator):
        return accumulator.to_json(), inside(accumulator.fit()).intake.notes

    monkeypatch.setattr(runtime, "BLOCK_ROWS", 2)
    change(done := start())
    outcomes, step = [state(start()), state(done)], 0
    while interrupted(change, accumulator := start(), step):
        assert state(accumulator) in outcomes
        step += 1
    assert step > 20


def test_labels_and_notes_survive_merging_and_labels_saving():
    labelled = Accumulator(2)
    labelled.extend({"a": [0, 1], "b": [timedelta(0)] * 2}, [0, 1])
    merged = Accumulator(2) + labelled
    assert "x2 holds durations" in said(merged.fit())
    for accumulator in (merged, Accumulator.from_json(labelled.to_json())):
        accumulator.add({"b": 1, "a": 0}, 5)
        assert accumulator.fit().coefficients == [0, 1, 5]
