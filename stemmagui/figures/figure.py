"""A picture as plain shapes, laid out once and drawn alike on screen and in every export.

Lengths are in points, from the top left corner, with y growing downwards. Each shape's `role`
becomes its class in SVG.
"""

import unicodedata
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Final, Literal

import numpy as np
from numpy.typing import NDArray

from stemmagui.figures.palette import INK, Colour

Point = tuple[float, float]

SUPERSCRIPT_SIZE: Final = 0.7
SUPERSCRIPT_RISE: Final = 0.36
DASH: Final = (3.0, 2.2)


@dataclass(frozen=True, slots=True)
class Line:
    """Straight segments through the points or, if `curved`, a chain of cubic Bézier curves."""

    points: tuple[Point, ...]
    stroke: Colour | None = INK
    stroke_width: float = 0.6
    fill: Colour | None = None
    dashed: bool = False
    curved: bool = False
    role: str = ""


@dataclass(frozen=True, slots=True)
class Rect:
    x: float
    y: float
    width: float
    height: float
    fill: Colour | None = INK
    stroke: Colour | None = None
    stroke_width: float = 0.6
    role: str = ""


@dataclass(frozen=True, slots=True)
class Circle:
    x: float
    y: float
    radius: float
    fill: Colour | None = INK
    stroke: Colour | None = None
    stroke_width: float = 0.6
    role: str = ""


@dataclass(frozen=True, slots=True)
class Run:
    """A stretch of a label in one style."""

    text: str
    italic: bool = False
    superscript: bool = False
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Text:
    """One line of text, with `y` its baseline. `start` is the left end in every script."""

    x: float
    y: float
    content: str | tuple[Run, ...]
    size: float = 9.0
    anchor: Literal["start", "middle", "end"] = "start"
    fill: Colour = INK
    angle: float = 0.0
    """Degrees anticlockwise, about (x, y)."""
    role: str = ""

    @property
    def runs(self) -> tuple[Run, ...]:
        return (Run(self.content),) if isinstance(self.content, str) else self.content

    @property
    def plain(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def right_to_left(self) -> bool:
        """Whether the first letter with a direction is of a right-to-left script."""
        kinds = map(unicodedata.bidirectional, self.plain)
        return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


@dataclass(frozen=True, slots=True, eq=False)
class Raster:
    """Rows × columns × RGB, stretched over a rectangle without smoothing."""

    x: float
    y: float
    width: float
    height: float
    pixels: NDArray[np.uint8]
    role: str = ""


Shape = Line | Rect | Circle | Text | Raster


@dataclass(frozen=True)
class Figure:
    width: float
    height: float
    shapes: tuple[Shape, ...]
    """Later ones are drawn over earlier ones."""
    font: str = "serif"
    """`serif`, `sans-serif` or the name of a family."""
    title: str = ""
    scale: float = 1.0
    """The size on paper, as a multiple of these lengths."""
    breaks: tuple[float, ...] = ()
    """The heights at which new pages begin, in the formats that have pages. No shape spans one."""
    notices: tuple[str, ...] = ()
    """What whoever prints it should know."""

    def pages(self) -> list["Figure"]:
        if not self.breaks:
            return [self]
        edges = (0, *self.breaks, self.height)
        shapes: list[list[Shape]] = [[] for _ in edges[1:]]
        for shape in self.shapes:
            page = bisect(self.breaks, shape.points[0][1] if isinstance(shape, Line) else shape.y)
            shapes[page].append(placed(shape, 0, -edges[page]))
        return [
            replace(self, height=bottom - top, shapes=tuple(own), breaks=())
            for (top, bottom), own in zip(pairwise(edges), shapes, strict=True)
        ]


def placed(shape: Shape, left: float, top: float, scale: float = 1.0) -> Shape:
    """Scaled about the origin, and then moved."""
    if isinstance(shape, Line):
        points = tuple((left + x * scale, top + y * scale) for x, y in shape.points)
        return replace(shape, points=points, stroke_width=shape.stroke_width * scale)
    x, y = left + shape.x * scale, top + shape.y * scale
    if isinstance(shape, Text):
        return replace(shape, x=x, y=y, size=shape.size * scale)
    if isinstance(shape, Circle):
        return replace(
            shape, x=x, y=y, radius=shape.radius * scale, stroke_width=shape.stroke_width * scale
        )
    return replace(shape, x=x, y=y, width=shape.width * scale, height=shape.height * scale)


def extent(shapes: Iterable[Shape]) -> tuple[Point, Point]:
    """The upper left and lower right corners of an area that is sure to hold these shapes."""
    discs = np.array([disc for shape in shapes for disc in _discs(shape)])
    centres, radii = discs[:, :2], discs[:, 2:] + 2
    (left, top), (right, bottom) = (centres - radii).min(axis=0), (centres + radii).max(axis=0)
    return (left, top), (right, bottom)


def _discs(shape: Shape) -> list[tuple[float, float, float]]:
    match shape:
        case Line():
            return [(x, y, shape.stroke_width) for x, y in shape.points]
        case Circle():
            return [(shape.x, shape.y, shape.radius + shape.stroke_width)]
        case Text():
            return [(shape.x, shape.y, shape.size * (len(shape.plain) + 1))]
    return [(shape.x, shape.y, 0), (shape.x + shape.width, shape.y + shape.height, 0)]


def printable(text: str) -> str:
    """Text for one line of a figure: control characters, which XML forbids, become spaces."""
    if text.isprintable():
        return text
    unfit = ("Cc", "Cs", "Zl", "Zp")
    return "".join(
        " " if unicodedata.category(letter) in unfit or letter in "\ufffe\uffff" else letter
        for letter in text
    )
