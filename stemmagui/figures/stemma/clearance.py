"""Finds free room among a stemma's labels and lines, for support values and contamination."""

from cmath import rect
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise, product
from math import dist, radians, sqrt
from typing import NamedTuple

import numpy as np

from stemmagui.figures.figure import Point
from stemmagui.model.arrays import Floats, Ints

_MOST_CELLS, _MOST_INKED_CELLS = 20_000_000, 2_000_000  # past these the grid is coarser
_NEAR_LABEL, _LINE, _OUTSIDE, _LABEL = 2, 5, 40, 200


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def overlaps(self, other: "Box") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, right: float, down: float) -> "Box":
        return Box(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def corners(self, angle: float = 0.0) -> tuple[Point, ...]:
        """A closed outline, turned anticlockwise about the middle by so many degrees."""
        middle, turn = complex(*self.middle), rect(1, -radians(angle))
        corner = complex(self.right, self.bottom) - middle
        around = corner, -corner.conjugate(), -corner, corner.conjugate(), corner
        return tuple((at.real, at.imag) for at in (middle + z * turn for z in around))

    def squares(self, angle: float) -> list["Box"]:
        """Upright squares that cover the box when it is turned, from its left to its right."""
        half, length = (self.bottom - self.top) / 2, self.right - self.left
        steps = np.linspace(-1, 1, int(length / half) + 2) * max(length / 2 - half, 0)
        middles = complex(*self.middle) + steps * rect(1, -radians(angle))
        return [Box(z.real, z.imag, z.real, z.imag).grown(half) for z in middles.tolist()]


class Clearance:
    """A grid over the page, holding what it would cost to draw on each cell."""

    def __init__(self, width: float, height: float, lines: Collection[Sequence[Point]]) -> None:
        ink = sum(dist(line[0], line[-1]) for line in lines)
        self._cell = max(1.0, sqrt(width * height / _MOST_CELLS), ink / _MOST_INKED_CELLS)
        self._width = width
        rows, columns = (int(length / self._cell) + 1 for length in (height, width))
        self._costs = np.zeros((rows, columns), np.uint8)
        self._costs[[0, -1]] = self._costs[:, [0, -1]] = _OUTSIDE
        self.add_lines(lines)

    def add_label(self, box: Box) -> None:
        self._costs[self._slices(box)] = _LABEL

    def keep_away(self, box: Box) -> None:
        """A curve that grazed this label would seem to belong to it."""
        around = self._costs[self._slices(box.grown(4))]
        np.maximum(around, _NEAR_LABEL, out=around)

    def add_lines(self, lines: Iterable[Sequence[Point]]) -> None:
        ends = np.array([pair for line in lines for pair in pairwise(line)]).reshape(-1, 2, 2)
        starts, spans = ends[:, 0], ends[:, 1] - ends[:, 0]
        counts = (np.abs(spans).max(axis=1) / self._cell).astype(int) + 2
        segment = np.repeat(np.arange(len(ends)), counts)
        along = (np.arange(len(segment)) - (counts.cumsum() - counts)[segment]) / (counts - 1)[
            segment
        ]
        cells = self._cells(starts[segment] + spans[segment] * along[:, None])
        self._costs[cells] = np.maximum(self._costs[cells], _LINE)

    def claim(self, choices: Iterable[Box]) -> tuple[Box, bool]:
        """Take the first box that is free, or else the least crowded. Tells which it was."""
        crowded = {}
        for box in choices:
            crowded[box] = int(self._costs[self._slices(box)].sum())
            if not crowded[box]:
                break
        box = min(crowded, key=crowded.__getitem__)
        self.add_label(box)
        return box, not crowded[box]

    def route(self, start: Box, end: Box, top: float, foot: float) -> tuple[Floats, list[Floats]]:
        """The best Bézier curve between two boxes, and the stretches of it that avoid labels.

        It stays between the `top` and the `foot` of its page.
        """
        curves = _curves(start, end).clip((1, top + 1), (self._width - 1, foot - 1))
        distance = np.hypot(*np.subtract(start.middle, end.middle))
        best = curves[self._ugliness(_bernstein(int(np.clip(distance, 24, 200))) @ curves).argmin()]
        fine = _bernstein(int(np.clip(distance, 48, 2000))) @ best
        free = self._costs[self._cells(fine)] < _LABEL
        pieces = np.split(np.arange(len(fine)), np.flatnonzero(np.diff(free)) + 1)
        return best, [fine[piece] for piece in pieces if free[piece[0]] and len(piece) > 1]

    def _ugliness(self, courses: Floats) -> Floats:
        """Short and gentle is best, but not so short that the dashes cannot be seen."""
        steps = np.diff(courses @ (1, 1j))
        lengths = np.abs(steps) + 1e-6
        total = lengths.sum(axis=1)
        obstacles = (self._costs[self._cells(courses[:, 1:])] * lengths).sum(axis=1)
        bending = (np.angle(steps[:, 1:] * steps[:, :-1].conj()) ** 2 / lengths[:, 1:]).sum(axis=1)
        ugliness: Floats = (
            total + 3 * np.maximum(16 - total, 0) + 3 * obstacles + 4 * total * bending
        )
        return ugliness

    def _cells(self, points: Floats) -> tuple[Ints, Ints]:
        cells = (points / self._cell).astype(int)
        rows, columns = self._costs.shape
        return cells[..., 1].clip(0, rows - 1), cells[..., 0].clip(0, columns - 1)

    def _slices(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = (max(int(edge / self._cell), 0) for edge in box)
        return slice(top, bottom + 1), slice(left, right + 1)


def _bernstein(samples: int) -> Floats:
    t = np.linspace(0, 1, samples)[:, None]
    return np.hstack(((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3))


_HEADINGS = np.array([(1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1)], float)
_REACHES = (0.15, 0.3, 0.55)
_CHOICES = np.array(list(product(range(len(_HEADINGS)), range(len(_REACHES)), repeat=2)))


def _curves(start: Box, end: Box) -> Floats:
    """Control points for curves that leave and enter by each side and corner, at several bends."""
    distance = np.hypot(*np.subtract(start.middle, end.middle)) + 10

    def half(box: Box, heading: Ints, reach: Ints) -> tuple[Floats, Floats]:
        left, top, right, bottom = box.grown(1.2)
        towards = _HEADINGS[heading]
        port = box.middle + towards * ((right - left) / 2, (bottom - top) / 2)
        unit = towards / np.hypot(*towards.T)[:, None]
        return port, port + unit * distance * np.take(_REACHES, reach)[:, None]

    first, second = half(start, *_CHOICES.T[:2]), half(end, *_CHOICES.T[2:])
    return np.stack((*first, *second[::-1]), axis=1)
