"""Plots as SVG. Each brings its own white ground, so it reads the same on light and dark pages."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..hints import Any
from .axes import Axis
from .files import write_atomically
from .markup import html_text
from .text import printable, width

Values = Sequence[float]

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")
INK = "#222222"
WIDTH, HEIGHT, FONT = 440, 330, 13
MAX_POINTS = 4000


class Picture:
    """`str()` is the SVG. It shows itself in a notebook."""

    def __init__(self, title: str, parts: list[str], size: tuple[float, float]) -> None:
        self.title, self.parts, self.size = title, parts, size
        self.notes: list[str] = []

    @staticmethod
    def grid(title: str, pictures: list[Picture]) -> Picture:
        """Two to a row."""
        height = max(picture.size[1] for picture in pictures)
        parts = [
            f'<g transform="translate({i % 2 * WIDTH}'
            f' {i // 2 * height})">{"".join(picture.parts)}</g>'
            for i, picture in enumerate(pictures)
        ]
        return Picture(title, parts, (2 * WIDTH, (len(pictures) + 1) // 2 * height))

    def __str__(self) -> str:
        across, down = self.size
        scale = 1.3 if across == WIDTH else 1
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {across} {down}"'
            f' width="{across * scale:.0f}" height="{down * scale:.0f}" role="img"'
            f' style="max-width:100%;height:auto" font-family="sans-serif" font-size="{FONT}"'
            f' fill="{INK}">\n<title>{html_text(self.title)}</title>\n<rect width="{across}"'
            f' height="{down}" rx="6" fill="#ffffff"/>\n' + "\n".join(self.parts) + "\n</svg>"
        )

    def __repr__(self) -> str:
        return f"<Picture: {printable(self.title)}>"

    def _repr_svg_(self) -> str:
        return str(self)

    def save(self, path: Any) -> None:
        write_atomically(path, f"{self}\n")


class Panel:
    """One pair of axes. What is drawn later lies on top."""

    def __init__(self, title: str, x: Axis, y: Axis) -> None:
        self._title, self._x, self._y = title, x, y
        self._legend: list[tuple[str, str]] = []
        self._labels: list[tuple[float, float, float]] = []
        y_ticks = y.ticks(7)
        self._left = 38 + max((text_width(label) for _, label in y_ticks), default=0)
        self._right, self._top, self._bottom = WIDTH - 16, 34, HEIGHT - 48
        self._parts = [
            text(WIDTH / 2, 21, shortened(title, (WIDTH - 24) / 1.12), 'font-weight="bold"')
        ]
        self._draw_axes(y_ticks)

    def points(self, xs: Values, ys: Values, groups: Sequence[int] | None = None) -> None:
        """Too many are thinned to one for each cell of a fine grid, which keeps every outlier."""
        placed = zip(self._across(xs), self._down(ys), groups or [0] * len(xs))
        points = [point for point in placed if math.isfinite(point[0] + point[1])]
        radius, opacity = (3.5, 0.85) if len(points) <= 150 else (2, 0.5)
        cell = 2.0
        while len(points) > MAX_POINTS:
            occupied = {(x // cell, y // cell, group): (x, y, group) for x, y, group in points}
            points = list(occupied.values())
            cell *= 1.3
        for group in sorted({point[2] for point in points}):
            own = [(x, y) for x, y, each in points if each == group]
            circles = (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}"/>' for x, y in own)
            self._parts.append(
                f'<g fill="{COLOURS[group]}" fill-opacity="{opacity}">{"".join(circles)}</g>'
            )

    def line(self, xs: Values, ys: Values, colour: str = INK, dashed: bool = False) -> None:
        self._parts.append(f'<polyline points="{self._path(xs, ys)}" {stroke(colour, dashed)}/>')

    def band(self, xs: Values, lows: Values, highs: Values, colour: str) -> None:
        outline = self._path([*xs, *reversed(xs)], [*lows, *reversed(highs)])
        self._parts.append(f'<polygon points="{outline}" fill="{colour}" fill-opacity="0.18"/>')

    def label(self, x: float, y: float, words: str) -> None:
        """Beside a point, on whichever side is free."""
        [across], [down], size = self._across([x]), self._down([y]), text_width(words)
        for rise in (4, -9, 17, -22, 30):
            for start in (across + 6, across - 6 - size):
                end, base = start + size, down + rise
                inside = (
                    self._left < start
                    and end < self._right
                    and self._top + 10 < base < self._bottom
                )
                clashes = (
                    start < e and s < end and abs(base - b) < FONT for s, e, b in self._labels
                )
                if inside and not any(clashes):
                    self._labels.append((start - 3, start + size + 3, down + rise))
                    halo = 'stroke="#ffffff" stroke-width="3" paint-order="stroke"'
                    self._parts.append(text(start + size / 2, down + rise, words, halo))
                    return

    def key(self, words: str, colour: str, kind: str = "point") -> None:
        """An entry of the legend. `kind` is "point", "line", "dashed" or "band"."""
        swatch = f'<path d="M0 -4h18" {stroke(colour, kind == "dashed")}/>'
        if kind == "point":
            swatch = f'<rect x="5" y="-8" width="8" height="8" rx="4" fill="{colour}"/>'
        elif kind == "band":
            swatch = f'<rect y="-10" width="18" height="12" fill="{colour}" fill-opacity="0.18"/>'
        self._legend.append((shortened(words, WIDTH - 60), swatch))

    def picture(self) -> Picture:
        parts, x, y = self._parts[:], 16.0, HEIGHT + 8
        for words, swatch in self._legend:
            size = text_width(words) + 38
            if x > 16 and x + size > WIDTH:
                x, y = 16, y + 19
            parts.append(
                f'<g transform="translate({x:.1f}'
                f' {y})">{swatch}{text(22, 0, words, anchor="start")}</g>'
            )
            x += size
        return Picture(self._title, parts, (WIDTH, y + 12 if self._legend else HEIGHT))

    def _draw_axes(self, y_ticks: list[tuple[float, str]]) -> None:
        left, right, top, bottom = self._left, self._right, self._top, self._bottom
        for most in range(8, 1, -1):
            x_ticks = self._x.ticks(most)
            places = self._across([value for value, _ in x_ticks])
            widest = max((text_width(label) for _, label in x_ticks), default=0)
            if all(b - a > widest + 8 for a, b in zip(places, places[1:])):
                break
        grid = ""
        for x, (_, label) in zip(places, x_ticks):
            grid += f"M{x:.1f} {top}V{bottom}"
            if x + text_width(label) / 2 < WIDTH:
                self._parts.append(text(x, bottom + 17, label))
        for y, (_, label) in zip(self._down([value for value, _ in y_ticks]), y_ticks):
            grid += f"M{left:.1f} {y:.1f}H{right}"
            self._parts.append(text(left - 6, y + 4, label, anchor="end"))
        x_title, y_title = (
            shortened(axis.title, room - text_width(axis.suffix)) + axis.suffix
            for axis, room in ((self._x, right - left), (self._y, bottom - top + 40))
        )
        self._parts += [
            f'<path d="{grid}" stroke="#e6e6e6"/>',
            f'<path d="M{left:.1f} {top}V{bottom}H{right}" fill="none" stroke="#777777"/>',
            text((left + right) / 2, HEIGHT - 11, x_title),
            text(-(top + bottom) / 2, 19, y_title, 'transform="rotate(-90)"'),
        ]

    def _across(self, xs: Values) -> list[float]:
        return [self._left + share * (self._right - self._left) for share in self._x.shares(xs)]

    def _down(self, ys: Values) -> list[float]:
        return [self._bottom - share * (self._bottom - self._top) for share in self._y.shares(ys)]

    def _path(self, xs: Values, ys: Values) -> str:
        points = zip(self._across(xs), self._down(ys))
        left, right, top, bottom = self._left - 1, self._right + 1, self._top - 1, self._bottom + 1
        inside = [(x, y) for x, y in points if left <= x <= right and top <= y <= bottom]
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in inside)


def text(x: float, y: float, words: str, extra: str = "", anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {extra}>{html_text(words)}</text>'


def stroke(colour: str, dashed: bool = False) -> str:
    style = 'stroke-width="1" stroke-dasharray="5 4"' if dashed else 'stroke-width="2"'
    return f'fill="none" stroke="{colour}" {style}'


def text_width(words: str) -> float:
    """In pixels, erring on the wide side, since the reader's font is unknown."""

    def ems(character: str) -> float:
        if width(character) > 1 or character in "MWmw@%":
            return 1.0
        return 0.78 if character.isupper() else 0.4 if character in " .,il()" else 0.64

    return FONT * sum(map(ems, printable(words)))


def shortened(words: str, room: float) -> str:
    """Cut in the middle: long names often differ only at the end."""
    keep = min(len(words), 120)
    short = words
    while keep > 1 and text_width(short) > room:
        keep -= 1
        short = words[: keep - keep // 3] + "…" + words[len(words) - keep // 3 :]
    return short
