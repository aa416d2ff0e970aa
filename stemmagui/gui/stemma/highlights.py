"""Marks laid over a stemma on screen: they belong to the moment, and are in no export."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from stemmagui.figures.figure import Circle, Line, Point, Rect, Run, Shape, Text
from stemmagui.figures.lettering import text_width
from stemmagui.figures.palette import PAPER, Colour
from stemmagui.figures.stemma import Drawing
from stemmagui.figures.stemma.clearance import Box
from stemmagui.gui.stemma.hits import Hit
from stemmagui.gui.workspace import Selection


@dataclass(frozen=True)
class Highlighter:
    drawing: Drawing
    colour: Colour

    def selection(self, selection: Selection) -> Iterator[Shape]:
        """The selected witnesses, and all the lines of a selected branch."""
        waiting = [selection.copy] if selection.copy in self.drawing.boxes else []
        for name in filter(None, waiting):
            waiting += self.drawing.tree.children[name]
            yield from self.hit(Hit(name, on_line=True))
            for fork in self.drawing.forks.get(name, ()):
                yield from self._band(fork)
        names = selection.witnesses.union(filter(None, waiting[:1])) & self.drawing.boxes.keys()
        for name in set(map(self.drawing.shown_as, names)):
            yield from self.hit(Hit(name))

    def hit(self, hit: Hit) -> Iterator[Shape]:
        if hit.contamination:
            yield from self._band(self.drawing.routes.get(hit.contamination, ()))
        elif hit.on_line:
            yield from self._band(self.drawing.lines.get(hit.copy, ()))
        elif self.drawing.tree.label(hit.copy) or hit.copy in self.drawing.folds:
            yield Line(self.drawing.outline(hit.copy, 1.5), None, fill=self.colour)
        else:
            yield Circle(*self.drawing.boxes[hit.copy].middle, 5, self.colour)

    def placements(self, fragment: str, shares: Mapping[str, float]) -> Iterator[Shape]:
        """A ring round each copy that a fragment might hang from, with its percentage."""
        boxes = self.drawing.boxes
        names = sorted(shares.keys() & boxes.keys()) if fragment in boxes else []
        yield from (self.thread(fragment, boxes[name].middle) for name in names)
        for name in names:
            x, y = boxes[name].middle
            radius = (boxes[name].right - boxes[name].left) / 2 + 3
            percentage = (Run(f"{shares[name]:.0f}%", bold=True),)
            width = text_width(percentage, 8) + 2
            yield Circle(x, y, radius, None, self.colour, 1.2)
            tags = [
                Box(left, y - 4.5, left + width, y + 4.5)
                for left in (x + radius, x - radius - width)
            ]
            tag = min(tags, key=lambda tag: sum(map(tag.overlaps, boxes.values())))
            yield Rect(tag.left, tag.top, width, 9, self.colour)
            yield Text(tag.middle[0], y + 2.7, percentage, 8, "middle", PAPER)

    def thread(self, name: str, end: Point) -> Line:
        return Line((self.drawing.boxes[name].middle, end), self.colour, 0.9, dashed=True)

    def ghost(self, name: str, at: Point) -> Iterator[Shape]:
        """A copy that is being dragged."""
        yield self.thread(name, at)
        if label := self.drawing.tree.label(name):
            yield Text(at[0] + 7, at[1] - 3, (Run(label, bold=True),), 10, fill=self.colour)
        else:
            yield Circle(*at, 3, self.colour)

    def _band(self, points: Iterable[Point]) -> Iterator[Shape]:
        if line := tuple(points):
            yield Line(line, self.colour, 3.5)
