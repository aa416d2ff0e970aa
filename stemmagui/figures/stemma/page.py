"""Where a stemma's copies and lines stand on the page, in any layout."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import floor, log10

from stemmagui.figures.figure import Line, Point, Run, Shape, Text
from stemmagui.figures.lettering import text_width
from stemmagui.figures.palette import MUTED, PAPER, WASH
from stemmagui.figures.stemma.clearance import Box
from stemmagui.figures.style import Layout

# Everything is laid out for sigla of this size, and the figure is then scaled as a whole.
SIGLUM_SIZE = 10.0
DOT_RADIUS = 1.7
MARGIN = 8.0
RULER_HEIGHT = 18.0

Polyline = tuple[Point, ...]


@dataclass
class Page:
    """A layout fills it in, and nothing changes it afterwards."""

    layout: Layout
    width: float
    height: float
    scale: float
    labels: dict[str, Text] = field(default_factory=dict)
    """Of the copies that are not drawn as dots."""
    boxes: dict[str, Box] = field(default_factory=dict)
    angles: dict[str, float] = field(default_factory=dict)
    """By which boxes are turned anticlockwise about their middles, in degrees."""
    bars: dict[str, tuple[Point, Point]] = field(default_factory=dict)
    """The two ends of each bar of extant text."""
    lines: dict[str, Polyline] = field(default_factory=dict)
    """The line that leads to each copy."""
    forks: dict[str, list[Polyline]] = field(default_factory=dict)
    """The lines that an exemplar's copies share."""
    supported: frozenset[str] = frozenset()
    """The copies beside whose line room for a support value is still to be found."""
    values: dict[str, Text] = field(default_factory=dict)
    """The support values that have their room."""
    backdrop: list[Shape] = field(default_factory=list)
    """Scales and the like, under the stemma."""
    reserved: list[Box] = field(default_factory=list)
    """The lettering of the backdrop, which dashed lines avoid."""
    tags: dict[int, list[Box]] = field(default_factory=dict)
    """The two ends of each cut, in a stemma in columns."""
    remarks: list[str] = field(default_factory=list)
    breaks: tuple[float, ...] = ()
    """The heights at which new pages of paper begin."""

    def outline(self, name: str, margin: float = 0.0) -> Polyline:
        return self.boxes[name].grown(margin).corners(self.angles.get(name, 0))

    def frame(self, names: Iterable[str]) -> None:
        """A box behind each of these labels."""
        self.backdrop += (Line(self.outline(n), MUTED, 0.5, WASH, role="fold") for n in names)

    def tag(self, box: Box, number: int) -> None:
        self.tags.setdefault(number, []).append(box)
        self.reserved.append(box)
        x, y = box.middle
        self.backdrop += (
            Line(box.corners(), MUTED, 0.5, MUTED, role="tag"),
            Text(x, y + 3, (Run(str(number), bold=True),), 8.5, "middle", PAPER, role="tag"),
        )

    def rule(self, unit: float, longest: float) -> None:
        """In the lower left corner, a line of round length. `unit` is the size of length 1."""
        power = 10 ** floor(log10(most := min(longest, 60 / unit)))
        length = max(step * power for step in (1, 2, 5) if step == 1 or step * power <= most)
        left, y = MARGIN, self.height - MARGIN
        right, words = left + length * unit, f"{length:g}"
        ends = (left, y - 3), (left, y), (right, y), (right, y - 3)
        self.backdrop += (
            Line(ends, role="ruler"),
            Text(right + 3, y, words, SIGLUM_SIZE, role="ruler"),
        )
        self.reserved.append(Box(left, y - 8, right + 3 + text_width(words, SIGLUM_SIZE), y))
