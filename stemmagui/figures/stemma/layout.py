"""A tidy tree: each branch is pushed against its neighbours until their outlines nearly touch.

A line slants only in the band between an exemplar and its nearest copies, where no label
stands, and runs straight down from there. So no line of descent can cross a label.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, inf

import numpy as np

from stemmagui.figures.figure import Point
from stemmagui.model.arrays import Floats
from stemmagui.model.stemma import Stemma

ROW = 4
"""Outlines are kept row by row, and heights are whole rows."""
LEAST_FAN = 16

_STEP = 8  # fans grow by half a label's height, so that neighbours line up


@dataclass(frozen=True, slots=True)
class Spacing:
    gap: float = 7.0
    slope: float = 0.27
    most_fan: int = 96
    room: float = inf
    """The width past which branches move below their siblings."""

    @classmethod
    def tight(cls, room: float) -> "Spacing":
        return cls(3.5, 0.14, 32, room)

    def fan_height(self, reach: float) -> int:
        return min(max(_STEP * ceil(reach * self.slope / _STEP), LEAST_FAN), self.most_fan)


@dataclass(frozen=True, slots=True)
class Size:
    width: float
    height: int


@dataclass(frozen=True)
class Layout:
    tops: Mapping[str, Point]
    """The middle of the upper edge of each copy."""
    bends: Mapping[str, Sequence[Point]]
    """Where the line above a copy turns, if it does."""


@dataclass(slots=True)
class _Outline:
    left: Floats
    right: Floats

    @property
    def width(self) -> float:
        return float(self.right.max() - self.left.min())

    def under(self, left: Floats, right: Floats, shift: float = 0.0) -> "_Outline":
        """Moved sideways, below these further rows."""
        return _Outline(
            np.concatenate((left, self.left + shift)), np.concatenate((right, self.right + shift))
        )

    def dropped(self, height: int) -> "_Outline":
        stem = np.zeros(height // ROW)
        return self.under(stem, stem) if height else self


@dataclass(slots=True)
class _Family:
    """Sibling branches. Each has a path from the foot of the fan, at y = 0, to its own top."""

    outline: _Outline
    paths: dict[str, list[Point]] = field(default_factory=dict)


def lay_out(
    tree: Stemma,
    sizes: Mapping[str, Size],
    levels: Mapping[str, int] | None,
    spacing: Spacing,
) -> Layout:
    """Place every copy: at its level if `levels` are given, or else as high as it fits."""
    outlines: dict[str, _Outline] = {}
    paths: dict[str, list[Point]] = {}

    def family_of(names: Sequence[str]) -> _Family:
        branches = {name: outlines.pop(name) for name in names}
        if not levels:
            return _fitted(branches, {name for name in names if not tree.children[name]}, spacing)
        highest = min(levels[name] for name in names)
        return _side_by_side(
            branches, {name: levels[name] - highest for name in names}, spacing.gap
        )

    for name in reversed(tree.top_down):
        size = sizes[name]
        half = np.full(max(size.height // ROW, 1), size.width / 2)
        if not (children := tree.children[name]):
            outlines[name] = _Outline(-half, half)
            continue
        family = family_of(children)
        feet = sorted(path[0][0] for path in family.paths.values())
        middle, reach = _middle(feet), (feet[-1] - feet[0]) / 2
        depth = size.height + spacing.fan_height(reach)
        if len(children) == 1 and not size.height:
            depth = _STEP  # a chain of lost copies, like beads on a string
        if levels:
            depth = min(levels[child] for child in children) - levels[name]
        fan = np.arange(1, (rows := (depth - size.height) // ROW) + 1) / rows
        if levels:  # lines run at right angles
            fan[:] = 1
        body = half[: size.height // ROW]
        outlines[name] = family.outline.under(
            np.concatenate((-body, np.minimum(fan * (feet[0] - middle), -_stub(size)))),
            np.concatenate((body, np.maximum(fan * (feet[-1] - middle), _stub(size)))),
            -middle,
        )
        for child, path in family.paths.items():
            paths[child] = [(x - middle, y + depth) for x, y in path]
    paths |= {name: path[-1:] for name, path in family_of(tree.tops).paths.items()}
    return _absolute(tree, paths)


def _stub(size: Size) -> float:
    """A dot has no rows of its own, so its width is kept free in the fan below it."""
    return 0.0 if size.height else size.width / 2


def _absolute(tree: Stemma, paths: Mapping[str, Sequence[Point]]) -> Layout:
    tops: dict[str, Point] = {}
    bends = {}
    for name in tree.top_down:
        left, top = tops[tree.link_above[name].exemplar] if name in tree.link_above else (0, 0)
        *bends[name], tops[name] = ((left + x, top + y) for x, y in paths[name])
    return Layout(tops, bends)


def _middle(feet: Sequence[float]) -> float:
    """Over the middle of the copies, or right over one that is nearly there."""
    middle = (feet[0] + feet[-1]) / 2
    nearest = min(feet, key=lambda foot: abs(foot - middle))
    return nearest if abs(nearest - middle) < 0.1 * (feet[-1] - feet[0]) else middle


def _side_by_side(
    branches: Mapping[str, _Outline], drops: Mapping[str, int], gap: float
) -> _Family:
    outlines = [outline.dropped(drops.get(name, 0)) for name, outline in branches.items()]
    rows = max(len(outline.left) for outline in outlines)
    places = _pushed([(outline.left, outline.right) for outline in outlines], rows, gap)
    if len(outlines) > 2:
        # The mean of packing from either end spreads small branches evenly between large ones.
        mirrored = _pushed(
            [(-outline.right, -outline.left) for outline in outlines[::-1]], rows, gap
        )
        places = [(x - other) / 2 for x, other in zip(places, mirrored[::-1], strict=True)]
    family = _Family(_Outline(np.full(rows, inf), np.full(rows, -inf)))
    for name, outline, x in zip(branches, outlines, places, strict=True):
        own = slice(len(outline.left))
        left, right = family.outline.left[own], family.outline.right[own]
        np.minimum(left, outline.left + x, out=left)
        np.maximum(right, outline.right + x, out=right)
        family.paths[name] = [(x, 0), (x, drops[name])] if drops.get(name) else [(x, 0)]
    return family


def _pushed(outlines: Sequence[tuple[Floats, Floats]], rows: int, gap: float) -> list[float]:
    """The place of each outline when all are pushed to the left."""
    edge = np.full(rows + 2, -inf)
    places: list[float] = []
    for left, right in outlines:
        # Looking a row up and down keeps labels from touching above and below.
        near = np.maximum(edge[: len(left)], edge[2 : len(left) + 2])
        np.maximum(near, edge[1 : len(left) + 1], out=near)
        places.append(float((near - left).max()) + gap if places else 0.0)
        edge[1 : len(right) + 1] = right + places[-1]
    return places


def _fitted(branches: Mapping[str, _Outline], leaves: set[str], spacing: Spacing) -> _Family:
    """Side by side if they fit; else with large branches moved below and leaves staggered."""
    upper, lower = dict(branches), list[str]()
    family = _side_by_side(upper, {}, spacing.gap)
    while spacing.room < inf and len(upper) > 1 and family.outline.width > spacing.room:
        if not (inner := [name for name in upper if name not in leaves]):
            drops = dict.fromkeys(list(upper)[1::2], LEAST_FAN + ROW)
            family = _side_by_side(upper, drops, spacing.gap)
            break
        lower.append(max(inner, key=lambda name: len(upper[name].left) * upper[name].width))
        del upper[lower[-1]]
        family = _side_by_side(upper, {}, spacing.gap)
    order = list(branches)
    for name in reversed(lower):
        right = 2 * order.index(name) >= len(order) - 1
        _hang_below(family, name, branches[name], right, spacing)
    return family


def _hang_below(
    family: _Family, name: str, branch: _Outline, right: bool, spacing: Spacing
) -> None:
    """Lead a branch's line down one side of its siblings, and set the branch under them."""
    upper = family.outline
    line = float(upper.right.max() + spacing.gap if right else upper.left.min() - spacing.gap)
    upper = _Outline(np.minimum(upper.left, line), np.maximum(upper.right, line))
    room = max(spacing.room, upper.width, branch.width)
    x = min(line, float(upper.left.min() + room - branch.right.max()))
    x = max(x, float(upper.right.max() - room - branch.left.min()))
    foot = len(upper.left) * ROW + ROW
    band = np.ones(1 + _STEP // ROW)
    family.outline = branch.under(
        np.concatenate((upper.left, band * min(x, line))),
        np.concatenate((upper.right, band * max(x, line))),
        x,
    )
    family.paths[name] = [(line, 0), (line, foot), (x, foot), (x, foot + _STEP)]
