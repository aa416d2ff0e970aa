"""The charts of Znamenskij (2018): each metric's accuracy over the language pairs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, hypot
from statistics import fmean

from stemmagui.figures.figure import Figure, Line, Point, Run, Shape, Text
from stemmagui.figures.lettering import shortened, text_width
from stemmagui.figures.palette import FAINT, MUTED
from stemmagui.laboratory.accuracy import SCOPES, Accuracy, Findings, Pair, Scope
from stemmagui.laboratory.chart_series import marker, series_line

FONT = "sans-serif"

_WIDTH, _HEIGHT = 720.0, 400.0
_SIZE = 9.0
_LEFT, _TOP, _LEGEND = 46.0, 34.0, 82.0
_LONGEST_NAME = 45.0

Spot = tuple[str, Pair]
"""A metric and a language pair."""


@dataclass(frozen=True)
class Curves:
    """What one chart shows."""

    title: str
    pairs: Mapping[Pair, tuple[str, str]]
    """The languages' names, by rising accuracy of the metrics on average."""
    ranking: Sequence[tuple[str, Accuracy]]
    values: Mapping[Spot, Accuracy]

    @property
    def metrics(self) -> list[str]:
        """The best first."""
        return [metric for metric, _ in self.ranking]

    def describe(self, spot: Spot) -> str:
        return f"{spot[0]}, {' → '.join(self.pairs[spot[1]])}: {self.values[spot]}"


def curves_of(findings: Findings, scope: Scope) -> Curves:
    ranking = findings.ranking(scope)
    metrics = [metric for metric, _ in ranking]
    values = {
        (metric, pair): accuracy
        for pair in findings.pairs
        for metric in metrics
        if (accuracy := findings.accuracy(metric, scope, pair))
    }
    pairs = list(dict.fromkeys(pair for _, pair in values))
    pairs.sort(key=lambda pair: fmean(values[metric, pair].value for metric in metrics))
    names = findings.text.languages
    named = {pair: (names[pair[0]], names[pair[1]]) for pair in pairs}
    return Curves(f"{scope.title} · {findings.text.name}", named, ranking, values)


def chart_figure(findings: Findings, scopes: Sequence[Scope] = SCOPES) -> Figure:
    """One chart beneath another, for those of the scopes in which anything was compared."""
    every = [curves_of(findings, scope) for scope in scopes]
    drawn = [curves for curves in every if curves.values] or every[:1]
    for_labels = _LEFT + _LEGEND + _SIZE * max(len(curves.pairs) for curves in drawn)
    width = min(max(_WIDTH, for_labels), 2 * _WIDTH)
    charts = [Chart(curves, width, _HEIGHT, row * _HEIGHT) for row, curves in enumerate(drawn)]
    shapes = tuple(shape for chart in charts for shape in chart.shapes())
    title = f"The accuracy of string metrics on {findings.text.name}"
    return Figure(width, _HEIGHT * len(charts), shapes, FONT, title)


class Chart:
    """Curves laid out in a given room, which begins `top` below the figure's upper edge."""

    def __init__(self, curves: Curves, width: float, height: float, top: float = 0) -> None:
        self.curves, self._top = curves, top
        self._labels = [
            " → ".join(shortened(name, _SIZE, _LONGEST_NAME) for name in names)
            for names in curves.pairs.values()
        ]
        label_room = max((text_width(label, _SIZE - 1) for label in self._labels), default=0)
        self._right, self._bottom = width - _LEGEND, top + height - label_room - 12
        self._step = (self._right - _LEFT) / max(len(curves.pairs), 1)
        # Where the pairs are crowded, markers and full-weight lines would run together.
        self._crowded = self._step < 2.6
        self._x = {pair: _LEFT + (i + 0.5) * self._step for i, pair in enumerate(curves.pairs)}
        self._ticks = _ticks([accuracy.value for accuracy in curves.values.values()])

    def position(self, spot: Spot) -> Point:
        return self._x[spot[1]], self._y(self.curves.values[spot].value)

    def nearest(self, x: float, y: float, reach: float) -> Spot | None:
        """The point under the pointer; of several in one place, the one drawn on top."""

        def gap(spot: Spot) -> float:
            at = self.position(spot)
            return hypot(at[0] - x, at[1] - y)

        spot = min(self.curves.values, key=gap, default=None)
        return spot if spot and gap(spot) <= reach else None

    def shapes(self) -> Iterator[Shape]:
        basis = self.curves.ranking[0][1].basis if self.curves.ranking else ""
        room = self._right - _LEFT + _LEGEND - text_width(basis, _SIZE - 1) - 25
        title = shortened(self.curves.title, _SIZE + 2, room)
        yield Text(_LEFT, self._top + 20, (Run(title, bold=True),), _SIZE + 2, role="title")
        if not self.curves.values:
            middle = (_LEFT + self._right) / 2, (self._top + self._bottom) / 2
            absent = "No true pair of these lengths has a rival to be ranked against."
            yield Text(*middle, absent, _SIZE, "middle", MUTED, role="note")
            return
        corner = self._right + _LEGEND - 10, self._top + 20
        yield Text(*corner, basis, _SIZE - 1, "end", MUTED, role="note")
        yield from self._axes()
        for metric in reversed(self.curves.metrics):
            yield from self._series(metric)
        yield from self._legend()

    def highlight(self, spot: Spot) -> Iterator[Shape]:
        """To draw over the chart: one metric's curve in bold, and one point's interval."""
        (x, y), accuracy = self.position(spot), self.curves.values[spot]
        yield series_line(spot[0], self._points(spot[0]), 0.7 if self._crowded else 2.2)
        low, high = (
            self._y(max(accuracy.low, self._ticks[0])),
            self._y(min(accuracy.high, self._ticks[-1])),
        )
        for ends in (
            ((x, low), (x, high)),
            ((x - 3, low), (x + 3, low)),
            ((x - 3, high), (x + 3, high)),
        ):
            yield Line(ends, stroke_width=1.0, role="interval")
        yield marker(spot[0], (x, y), 4.5)

    def _y(self, value: float) -> float:
        low, high = self._ticks[0], self._ticks[-1]
        return self._bottom - (value - low) / (high - low) * (self._bottom - self._top - _TOP)

    def _points(self, metric: str) -> tuple[Point, ...]:
        return tuple(self.position((metric, pair)) for pair in self.curves.pairs)

    def _axes(self) -> Iterator[Shape]:
        for tick in self._ticks:
            y = self._y(tick)
            yield Line(((_LEFT, y), (self._right, y)), FAINT, role="grid")
            yield Text(_LEFT - 5, y + 3, f"{tick:g}", _SIZE, "end", MUTED, role="tick")
        middle = (self._top + _TOP + self._bottom) / 2
        yield Text(13.0, middle, "Accuracy, %", _SIZE, "middle", angle=90, role="axis")
        every = ceil((_SIZE - 1) / self._step)
        for x, label in list(zip(self._x.values(), self._labels, strict=True))[::every]:
            yield Text(x + 2.8, self._bottom + 7, label, _SIZE - 1, "end", angle=90, role="pair")

    def _series(self, metric: str) -> Iterator[Shape]:
        points = self._points(metric)
        if self._crowded:
            yield series_line(metric, points, 0.35)
            return
        yield series_line(metric, points)
        for point in points:
            yield marker(metric, point, min(max(self._step / 4.5, 1.3), 2.6))

    def _legend(self) -> Iterator[Shape]:
        x, top = self._right + 10, self._top + _TOP
        step = min(14, (self._bottom - top + 30) / len(self.curves.metrics))
        for row, metric in enumerate(self.curves.metrics):
            y = top + row * step
            yield series_line(metric, ((x, y), (x + 20, y)))
            yield marker(metric, (x + 10, y), 2.6)
            yield Text(x + 25, y + 3, metric, _SIZE, role="legend")


def _ticks(values: Sequence[float]) -> list[float]:
    """Round percentages that enclose the values."""
    low, high = min(values, default=0), max(values, default=100)
    step = next(size for size in (0.1, 0.2, 0.5, 1, 2, 5, 10) if high - low <= 10 * size)
    last = max(ceil(high / step - 1e-9), 1)
    return [round(n * step, 1) for n in range(min(floor(low / step), last - 1), last + 1)]
