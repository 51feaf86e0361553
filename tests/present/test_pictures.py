"""Plots, the report, and users' text in every format."""

import datetime
import math
import random
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx
from support import SHOPS, STALLS, VISITORS

import purelinreg as p
from purelinreg.render.axes import Axis

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["<script>", "a&b", "50%_x", "a|b"]


def elements(picture, tag):
    return list(ElementTree.fromstring(str(picture)).iter(SVG + tag))


def words(picture):
    return [element.text for element in elements(picture, "text")]


def test_points_and_the_line_lie_where_the_ticks_say():
    picture = p.plot_fit(p.fit(VISITORS, STALLS))
    texts = elements(picture, "text")
    across = {t.text: float(t.get("x")) for t in texts if t.get("text-anchor") == "middle"}
    down = {t.text: float(t.get("y")) - 4 for t in texts if t.get("text-anchor") == "end"}

    def place(x, y):
        return approx(
            (
                across["0"] + x * (across["40"] - across["0"]) / 40,
                down["2"] + (y - 2) * (down["6"] - down["2"]) / 4,
            ),
            abs=0.3,
        )

    assert [(float(c.get("cx")), float(c.get("cy"))) for c in elements(picture, "circle")] == [
        *map(place, VISITORS, STALLS)
    ]
    *limits, line = [
        [tuple(map(float, pair.split(","))) for pair in e.get("points").split()]
        for e in elements(picture, "polyline")
    ]
    assert line[-1] == place(40, 5385 / 961)
    assert [edge[-1] for edge in limits] == [
        place(40, y) for y in p.fit(VISITORS, STALLS).prediction_intervals([40])[0]
    ]


@pytest.mark.parametrize(
    "terms",
    [
        "1",
        "x",
        "a",
        "x * a",
        "x + z + b",
        "log(x)",
        "I(1 / (x - 6.5))",
        "x + I(2 * x)",
        "I(0 * x)",
        "C(x) + z",
        "x + offset(z)",
        "C(y) - 1",
    ],
)
@pytest.mark.parametrize("response", ["y", "log(y)"])
def test_every_kind_of_model_can_be_drawn_explained_and_reported(terms, response):
    model = p.fit_formula(f"{response} ~ {terms}", SHOPS, weights="w" if "a" in terms else None)
    assert len(elements(p.plot_fit(model), "circle")) == 16
    for picture in (p.plot_fit(model), p.plot_diagnostics(model), p.explain(model).picture()):
        assert elements(picture, "text")
        assert not re.search(r'"[^"<>]*\b(nan|inf)\b[^"<>]*"', str(picture))
    assert str(p.report(model)).count("<svg") == 5


@given(
    st.floats(allow_nan=False, allow_infinity=False),
    st.floats(0, 1),
    st.sampled_from(["linear", "log", "date"]),
    st.integers(2, 8),
)
@example(2.2906184804459996e16, 1.0, "date", 5)
@example(1.7900000000000018e308, 1.0, "date", 2)
@example(-1.7976931348623157e308, 0.9999999999975479, "linear", 3)
def test_ticks_are_few_distinct_and_on_the_axis(end, share, kind, most):
    axis = Axis("x", [end, end * share], kind)
    ticks = axis.ticks(most)
    assert len({label for _, label in ticks}) == len(ticks) <= most + 3
    assert all(-0.07 <= place <= 1.07 for place in axis.shares([value for value, _ in ticks]))


def test_axes_suit_the_data():
    days = [datetime.date(2024, 1, 1) + datetime.timedelta(20 * i) for i in range(6)]
    assert "2024-03" in words(p.plot_fit(p.fit_formula("y ~ d", {"d": days, "y": STALLS})))
    assert "x1 − 1750000000" in words(
        p.plot_fit(p.fit([1_750_000_005 + v for v in VISITORS], STALLS))
    )
    assert "2e−11" in words(p.plot_fit(p.fit([1e-12 * v for v in VISITORS], STALLS)))
    assert {"10", "1000"} <= set(
        words(p.plot_scatter({"x": [1, 5000], "y": [1, 2]}, "x", "y", log="x"))
    )


def test_many_points_make_a_small_file_that_keeps_the_outliers():
    source = random.Random(0)
    data = {name: [source.random() for _ in range(100_000)] for name in "xy"}
    data["y"][777] = 1.2
    picture = p.plot_scatter(data, "x", "y")
    heights = sorted(float(circle.get("cy")) for circle in elements(picture, "circle"))
    assert len(str(picture)) < 200_000
    assert heights[1] - heights[0] > 30


def test_the_worst_row_is_labelled():
    y = [math.sin(i) + 30 * (i == 122) for i in range(200)]
    assert words(p.plot_diagnostics(p.fit(range(200), y))).count("123") == 4


class Page(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = set(), []
        self.feed(str(page))

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *(name for name, _ in attributes)}

    def handle_data(self, data):
        self.text.append(data)


def test_names_stay_text_in_every_format():
    data = dict(zip(NAMES, (SHOPS[key] for key in "yxzw"))) | {"g": NAMES * 4}
    model = p.fit_formula("`<script>` ~ .", data)
    for page in (
        p.report(model),
        model._repr_html_(),
        p.explain(model)._repr_html_(),
        p.anova(model)._repr_html_(),
    ):
        assert not Page(page).tags & {"script", "src", "href"}
        assert "a&b" in Page(page).text
    assert set(NAMES) <= set(words(p.plot_fit(model)))
    assert Page(p.report(model)._repr_html_()).tags == {"iframe", "sandbox", "srcdoc", "style"}
    assert all(
        text in model.summary().markdown()
        for text in ("&lt;script&gt;", "| a&amp;b |", r"| 50%\_x |", r"| a\|b |")
    )
    assert all(
        text in model.summary().latex()
        for text in (r"\textless{}script", r"a\&b &", r"50\%\_x &", r"a\textbar{}b &")
    )
