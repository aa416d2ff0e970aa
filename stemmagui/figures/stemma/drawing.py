"""Inks a stemma: sigla, bars of extant text, descent, contamination, support and captions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import dist

from stemmagui.figures.figure import Circle, Figure, Line, Point, Rect, Shape, Text
from stemmagui.figures.palette import FAINT, INK, MUTED, PAPER, Colour, blend, distinct
from stemmagui.figures.stemma.captions import MARK_RADIUS, Caption, reading_mark
from stemmagui.figures.stemma.clearance import Box, Clearance
from stemmagui.figures.stemma.colouring import Colouring
from stemmagui.figures.stemma.order import skeleton
from stemmagui.figures.stemma.page import BAR_WIDTH, DOT_RADIUS, MARGIN, SIGLUM_SIZE, Page, page_for
from stemmagui.figures.stemma.support import support_values
from stemmagui.figures.style import FigureStyle
from stemmagui.model.arrays import Floats
from stemmagui.model.catalogue import Catalogue
from stemmagui.model.derived import derived
from stemmagui.model.stemma import Link, Stemma

PROVISIONAL = "The orientation is provisional: the texts alone do not show the archetype."

_STROKE = 0.8
_BAR_HEIGHT = 2.2
_SILENT = blend(INK, PAPER, 0.62)


@dataclass(frozen=True)
class Drawing:
    """A figure, and where the stemma's parts are in it."""

    figure: Figure
    tree: Stemma
    """The stemma as laid out: collapsed, and with every copy hanging from its drawn exemplar."""
    boxes: Mapping[str, Box]
    lines: Mapping[str, Sequence[Point]]
    """The line down to each copy."""
    routes: Mapping[Link, Sequence[Point]]
    """The course of each link of contamination."""


def stemma_figure(
    stemma: Stemma,
    style: FigureStyle | None = None,
    coverage: Mapping[str, float] | None = None,
    colouring: Colouring | None = None,
    catalogue: Catalogue | None = None,
) -> Figure:
    """`coverage` is the share of the text that each witness has."""
    return draw_stemma(stemma, style, coverage, colouring, catalogue).figure


def draw_stemma(
    stemma: Stemma,
    style: FigureStyle | None = None,
    coverage: Mapping[str, float] | None = None,
    colouring: Colouring | None = None,
    catalogue: Catalogue | None = None,
) -> Drawing:
    style = style or FigureStyle()
    shares = {s: coverage[s] for s in stemma.witnesses if style.bars and coverage and s in coverage}
    records = catalogue.items() if catalogue and style.centuries else ()
    years = {siglum: record.date.middle for siglum, record in records if record.date}
    tree, page = derived(stemma, _laid_out, style, frozenset(shares), years)
    shown = _collapsed(stemma, style)
    return _Draughtsman(shown, tree, page, style, shares, colouring or Colouring()).draw()


def _collapsed(stemma: Stemma, style: FigureStyle) -> Stemma:
    return stemma.collapsed(style.least_support) if style.least_support else stemma


def _laid_out(
    stemma: Stemma, style: FigureStyle, barred: frozenset[str], years: Mapping[str, int]
) -> tuple[Stemma, Page]:
    """Colours have no say in this, so a stemma that is only recoloured keeps its layout."""
    tree = skeleton(_collapsed(stemma, style))
    return tree, page_for(tree, style, barred, years)


class _Draughtsman:
    def __init__(
        self,
        stemma: Stemma,
        tree: Stemma,
        page: Page,
        style: FigureStyle,
        shares: Mapping[str, float],
        colouring: Colouring,
    ) -> None:
        self._stemma, self._style, self._shares, self._colouring = stemma, style, shares, colouring
        self._tree, self._page = tree, page
        self._clearance = Clearance(self._page.width, self._page.height, self._page.lines.values())
        self._routes: dict[Link, Sequence[Point]] = {}

    def draw(self) -> Drawing:
        page = self._page
        for box in page.boxes.values():
            self._clearance.add_label(box)
        scale = page.timeline.shapes(0, page.width, page.top) if page.timeline else ()
        origins = list(self._origins())
        # The letter of a reading takes the room on its line that the number would need.
        numbered = page.supported - self._colouring.arose
        support = list(support_values(self._tree, page, numbered, self._clearance))
        for box in page.boxes.values() if self._tree.contamination else ():
            self._clearance.keep_away(box)
        caption = self._caption(bool(support))
        shapes = (
            *scale,
            *(shape for link in self._tree.contamination for shape in self._contamination(link)),
            *map(self._descent, self._tree.descent),
            *(shape for name in self._tree.top_down for shape in self._copy(name)),
            *support,
            *origins,
            *caption.shapes,
        )
        height = caption.bottom + MARGIN / 2 * bool(caption.shapes)
        figure = Figure(page.width, height, shapes, self._style.font, "Stemma", page.scale)
        return Drawing(figure, self._tree, page.boxes, page.lines, self._routes)

    def _hue(self, kind: int | None, otherwise: Colour = INK) -> Colour:
        return distinct(kind) if kind is not None and self._style.colour else otherwise

    def _colour(self, name: str, otherwise: Colour = INK) -> Colour:
        if name in self._colouring.silent:
            return _SILENT
        return self._hue(self._colouring.kinds.get(name), otherwise)

    def _descent(self, link: Link) -> Line:
        points = self._page.lines[link.copy]
        adopted = link.copy not in self._stemma.link_above
        if adopted:
            self._routes[link] = points
        role = "contamination" if adopted else "descent"
        giver = self._colouring.borrowed.get(link.copy, link.exemplar)
        colour = self._colour(link.copy if giver == link.exemplar else link.exemplar)
        return Line(points, colour, _STROKE, dashed=adopted, role=role)

    def _copy(self, name: str) -> Iterator[Shape]:
        box, colour = self._page.boxes[name], self._colour(name)
        x, y = box.middle
        if not (runs := self._page.labels.get(name)):
            yield Circle(x, y, DOT_RADIUS, PAPER, colour, _STROKE, role="lost")
            return
        role = "lost" if name in self._tree.lost else "witness"
        ink = self._colour(name, MUTED) if role == "lost" else colour
        if name in self._colouring.kinds and self._style.colour:
            ink = blend(ink, INK, 0.2)  # thin strokes of type need a deeper colour than lines
        yield Text(x, box.top + 8, runs, SIGLUM_SIZE, "middle", ink, role=role)
        if name in self._shares:
            left, top = x - BAR_WIDTH / 2, box.bottom - _BAR_HEIGHT
            extant, fill = BAR_WIDTH * self._shares[name], self._colour(name, MUTED)
            yield Rect(left, top, BAR_WIDTH, _BAR_HEIGHT, FAINT, role="bar")
            yield Rect(left, top, extant, _BAR_HEIGHT, fill, role="extant")

    def _origins(self) -> Iterator[Shape]:
        for name in filter(self._colouring.arose.__contains__, self._page.lines):
            (x1, y1), (x2, y2) = self._page.lines[name][-2:]
            spots = [(x1 + (x2 - x1) * t, y1 + (y2 - y1) * t) for t in (0.55, 0.7, 0.4)]
            box, _ = self._clearance.claim(Box(*at, *at).grown(MARK_RADIUS) for at in spots)
            kind = self._colouring.kinds[name]
            yield from reading_mark(box.middle, kind, self._hue(kind), "origin")

    def _contamination(self, link: Link) -> Iterator[Shape]:
        boxes = self._page.boxes
        curve, stretches = self._clearance.route(boxes[link.exemplar], boxes[link.copy])
        points = self._routes[link] = [point for piece in stretches for point in _points(piece)]
        self._clearance.add_lines(map(_points, stretches))
        borrowed = self._colouring.borrowed.get(link.copy) == link.exemplar
        colour = self._colour(link.copy) if borrowed else MUTED
        # A curve that cannot avoid a label passes behind it.
        for piece in stretches if len(stretches) > 1 else [curve]:
            yield Line(
                _points(piece), colour, dashed=True, curved=piece is curve, role="contamination"
            )
        tip = _points(curve)[-1]
        tail = next((point for point in reversed(points) if dist(point, tip) > 4), None)
        if tail:
            yield _arrowhead(tail, tip, colour)

    def _caption(self, has_support: bool) -> Caption:
        page, colouring = self._page, self._colouring
        caption = Caption(page.width / 2, page.height, page.width - MARGIN)
        if colouring.legend:
            entries = [(text, self._hue(kind)) for kind, text in enumerate(colouring.legend)]
            caption.add_legend(colouring.heading, entries)
        if not self._stemma.rooted:
            caption.add_text([PROVISIONAL], "provisional", italic=True)
        least = self._style.least_support
        key = {
            "Circles: lost copies.": page.boxes.keys() - page.labels.keys(),
            "Bars: extant text.": self._shares,
            "Numbers: support (%).": has_support,
            f"Branches under {least:g}% are collapsed.": least,
            "Dashes: contamination.": self._stemma.contamination,
            "Letters: where a reading arose.": colouring.arose,
            colouring.heading: self._style.colour and not colouring.legend,
        }
        sentences = [text for text, shown in key.items() if text and shown and self._style.key]
        caption.add_text([*sentences, *(page.timeline.remarks if page.timeline else ())], "key")
        return caption


def _points(array: Floats) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in array.tolist())


def _arrowhead(tail: Point, tip: Point, colour: Colour) -> Line:
    end = complex(*tip)
    back = (complex(*tail) - end) / dist(tail, tip)
    corners = (end, end + back * (4 + 1.4j), end + back * (4 - 1.4j), end)
    return Line(tuple((z.real, z.imag) for z in corners), None, fill=colour, role="arrowhead")
