"""Inks a stemma: sigla, bars of extant text, descent, contamination, support and captions."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist

import numpy as np

from stemmagui.figures.figure import Circle, Figure, Line, Point, Rect, Shape, placed
from stemmagui.figures.palette import FAINT, INK, MUTED, PAPER, Colour, blend, distinct
from stemmagui.figures.stemma.brief import Brief
from stemmagui.figures.stemma.captions import MARK_RADIUS, Caption, reading_mark
from stemmagui.figures.stemma.clearance import Box, Clearance
from stemmagui.figures.stemma.colouring import Colouring
from stemmagui.figures.stemma.fitting import fitted, oversize
from stemmagui.figures.stemma.folding import Fold, Folding, folding
from stemmagui.figures.stemma.order import skeleton
from stemmagui.figures.stemma.page import DOT_RADIUS, MARGIN, Page, Polyline
from stemmagui.figures.stemma.probabilities import Probabilities, drawn_descripti
from stemmagui.figures.stemma.support import support_values
from stemmagui.figures.style import FigureStyle, Layout, nudge_key
from stemmagui.model.arrays import Floats
from stemmagui.model.catalogue import Catalogue
from stemmagui.model.derived import derived
from stemmagui.model.letters import GREEK, lettered
from stemmagui.model.sigla import listed
from stemmagui.model.standing import Standing
from stemmagui.model.stemma import Link, Stemma
from stemmagui.runtime.job import Job

PROVISIONAL = "The orientation is provisional: the texts alone do not show the archetype."

_MOST_LETTERS = 2 * len(GREEK)
_STROKE = 0.8
_BAR_HEIGHT = 2.2
_SILENT = blend(INK, PAPER, 0.62)
_LEAST_CAPTION_SCALE = 0.9  # which gives its type 6.3 pt


@dataclass(frozen=True)
class Drawing:
    """A figure, and where the stemma's parts are in it."""

    figure: Figure
    tree: Stemma
    """The stemma as laid out: collapsed, and with every copy hanging from its drawn exemplar."""
    routes: Mapping[Link, Sequence[Point]]
    """The course of each link of contamination that is drawn."""
    _page: Page
    _folding: Folding
    standing: Standing
    frames: Mapping[str, Box]
    """Round the probabilities of descripti, by the copy on whose line each sits."""

    @property
    def layout(self) -> Layout:
        return self._page.layout

    @cached_property
    def boxes(self) -> Mapping[str, Box]:
        """Of every copy; one in a fold has the fold's. In a circle they turn, as `outline` does."""
        return {name: self._page.boxes[self.shown_as(name)] for name in self.tree.copies}

    @property
    def lines(self) -> Mapping[str, Polyline]:
        """The line that leads to each copy in sight. Its last segment is that copy's alone."""
        return self._page.lines

    @property
    def forks(self) -> Mapping[str, Sequence[Polyline]]:
        """The lines that an exemplar's copies share."""
        return self._page.forks

    @property
    def folds(self) -> Mapping[str, Fold]:
        return self._folding.folds

    def shown_as(self, name: str) -> str:
        """The copy itself, or the fold that hides it."""
        return self._folding.hidden.get(name, name)

    def nudge_key(self, name: str) -> str | None:
        """None where the layout takes no nudges."""
        return nudge_key(self._folding.tree, name) if self.layout == "top-down" else None

    def outline(self, name: str, margin: float = 0.0) -> Polyline:
        return self._page.outline(self.shown_as(name), margin)

    def copy_at(self, point: Point, reach: float) -> str | None:
        """The nearest copy or fold within reach."""
        names, (x, y, half_width, half_height, angle) = self._frames
        offsets = (complex(*point) - x - 1j * y) * np.exp(1j * np.radians(angle))
        outside = np.maximum([abs(offsets.real) - half_width, abs(offsets.imag) - half_height], 0)
        distances = np.hypot(*outside)
        return names[int(distances.argmin())] if distances.min() <= reach else None

    def continuation(self, point: Point) -> Point | None:
        """If the point is on the number of a cut, the cut's other end."""
        for ends in self._page.tags.values():
            for this, other in ends, ends[::-1]:
                if this.overlaps(Box(*point, *point)):
                    return other.middle
        return None

    @cached_property
    def _frames(self) -> tuple[list[str], Floats]:
        left, top, right, bottom = np.array(list(self._page.boxes.values())).T
        halves = np.array([left + right, top + bottom, right - left, bottom - top]) / 2
        names = list(self._page.boxes)
        return names, np.vstack([halves, [self._page.angles.get(name, 0) for name in names]])


def stemma_figure(
    stemma: Stemma,
    style: FigureStyle | None = None,
    coverage: Mapping[str, float] | None = None,
    colouring: Colouring | None = None,
    catalogue: Catalogue | None = None,
    standing: Standing | None = None,
) -> Figure:
    """`coverage` is the share of the text that each witness has."""
    return draw_stemma(stemma, style, coverage, colouring, catalogue, standing=standing).figure


def draw_stemma(
    stemma: Stemma,
    style: FigureStyle | None = None,
    coverage: Mapping[str, float] | None = None,
    colouring: Colouring | None = None,
    catalogue: Catalogue | None = None,
    job: Job | None = None,
    standing: Standing | None = None,
) -> Drawing:
    style, job, standing = style or FigureStyle(), job or Job(), standing or Standing(stemma)
    shares = {s: coverage[s] for s in stemma.witnesses if style.bars and coverage and s in coverage}
    records = catalogue.items() if catalogue and style.centuries else ()
    years = {siglum: record.date.middle for siglum, record in records if record.date}
    claimed = [*drawn_descripti(standing), *(stemma.tops if standing.rooting else ())]
    framed = frozenset(claimed if style.support else ())
    tree, folded, page = derived(
        stemma, _laid_out, style, frozenset(shares), framed, years, job=job
    )
    colouring = _of_folds(colouring or Colouring(), folded)
    draughtsman = _Draughtsman(
        _collapsed(stemma, style), folded, page, style, shares, colouring, standing
    )
    figure = draughtsman.figure(tree.contamination, job)
    return Drawing(
        figure, tree, draughtsman.routes, page, folded, standing, draughtsman.marks.frames
    )


def with_letters(stemma: Stemma, style: FigureStyle) -> Stemma:
    """As the figure letters it: not at all, if too many lost copies are in sight."""
    shown = folding(stemma, style.families).tree
    forks = sum(not label and len(shown.children[n]) > 1 for n, label in shown.lost.items())
    return lettered(stemma) if style.letters and forks <= _MOST_LETTERS else stemma


def _collapsed(stemma: Stemma, style: FigureStyle) -> Stemma:
    return stemma.collapsed(style.least_support) if style.least_support else stemma


def _laid_out(
    stemma: Stemma,
    style: FigureStyle,
    barred: frozenset[str],
    framed: frozenset[str],
    years: Mapping[str, int],
    job: Job,
) -> tuple[Stemma, Folding, Page]:
    """Colours have no say in this, so a stemma that is only recoloured keeps its layout."""
    tree = skeleton(with_letters(_collapsed(stemma, style), style))
    folded = folding(tree, style.families)
    shown: dict[str, int] = {}
    for siglum in filter(years.__contains__, tree.witnesses):
        name = folded.hidden.get(siglum, siglum)  # a fold stands at its earliest witness
        shown[name] = min(years[siglum], shown.get(name, years[siglum]))
    barred = barred.difference(folded.hidden)
    brief = Brief(folded.tree, style, frozenset(folded.folds), barred, shown, job, framed)
    return tree, folded, fitted(brief)


def _of_folds(colouring: Colouring, folded: Folding) -> Colouring:
    """A fold has a colour only if its witnesses agree, and an origin if it is one branch."""
    kinds = {name: kind for name, kind in colouring.kinds.items() if name not in folded.hidden}
    silent, arose = set(colouring.silent - folded.folds.keys()), set(colouring.arose)
    for name, fold in folded.folds.items():
        held = {colouring.kinds.get(siglum) for siglum in fold.witnesses - colouring.silent}
        if not held:
            silent.add(name)
        elif (kind := held.pop()) is not None and not held:
            kinds[name] = kind
        if len(fold.branches) > 1 or kinds.get(name) != colouring.kinds.get(name):
            arose.discard(name)
    return replace(colouring, kinds=kinds, silent=frozenset(silent), arose=frozenset(arose))


class _Draughtsman:
    def __init__(
        self,
        stemma: Stemma,
        folded: Folding,
        page: Page,
        style: FigureStyle,
        shares: Mapping[str, float],
        colouring: Colouring,
        standing: Standing,
    ) -> None:
        self._stemma, self._style, self._shares, self._colouring = stemma, style, shares, colouring
        self._folded, self._tree, self._page = folded, folded.tree, page
        forks = [fork for own in page.forks.values() for fork in own]
        self._clearance = Clearance(page.width, page.height, [*page.lines.values(), *forks])
        self._standing, self.marks = standing, Probabilities(page, self._clearance)
        self._undrawn: list[Link] = []
        self.routes: dict[Link, Sequence[Point]] = {}

    def figure(self, contamination: Sequence[Link], job: Job) -> Figure:
        page = self._page
        taken = [box for name in page.boxes for box in self._cover(name)]
        for box in *taken, *page.reserved:
            self._clearance.add_label(box)
        origins = list(self._origins())
        if self._style.support:
            # The letter of a reading sits where the frame would.
            lines, arose = drawn_descripti(self._standing), self._colouring.arose
            self.marks.add_descripti({name: lines[name] for name in lines if name not in arose})
        support = list(self._support())
        if self._style.support and (rooting := self._standing.rooting):
            colour = distinct(1) if self._style.colour else INK
            self.marks.add_rooting(self._tree.tops[0], rooting, colour)
        for box in taken if contamination else ():
            self._clearance.keep_away(box)
        shapes = list(page.backdrop)
        for part in (
            *map(self._contamination, contamination),
            *map(self._branch, self._tree.top_down),
        ):
            job.check()
            shapes += part
        shapes += support + self.marks.shapes + origins
        # However small the sigla are, the caption stays legible.
        larger = max(min(_LEAST_CAPTION_SCALE, self._style.font_size / 10) / page.scale, 1)
        caption = self._caption(bool(support), page.width / larger)
        shapes += (placed(shape, 0, page.height, larger) for shape in caption.shapes)
        height = page.height + caption.bottom * larger + MARGIN / 2 * bool(caption.shapes)
        figure = Figure(page.width, height, tuple(shapes), self._style.font, "Stemma", page.scale)
        return replace(figure, breaks=page.breaks, notices=oversize(page, self._style))

    def _cover(self, name: str) -> list[Box]:
        box, angle = self._page.boxes[name], self._page.angles.get(name)
        return box.squares(angle) if angle else [box]

    def _hue(self, kind: int | None, otherwise: Colour = INK) -> Colour:
        hues = self._colouring.hues
        return hues[kind % len(hues)] if kind is not None and self._style.colour else otherwise

    def _colour(self, name: str, otherwise: Colour = INK) -> Colour:
        if name in self._colouring.silent:
            return _SILENT
        return self._hue(self._colouring.kinds.get(name), otherwise)

    def _branch(self, name: str) -> Iterator[Shape]:
        """The lines from a copy to its own copies, and then the copy over them."""
        for fork in self._page.forks.get(name, ()):
            yield Line(fork, self._colour(name), _STROKE, role="descent")
        for copy in self._tree.children[name]:
            yield self._descent(self._tree.link_above[copy])
        yield from self._copy(name)

    def _descent(self, link: Link) -> Line:
        points = self._page.lines[link.copy]
        adopted = link.copy not in self._stemma.link_above
        if adopted:
            self.routes[link] = points
        role = "contamination" if adopted else "descent"
        giver = self._colouring.borrowed.get(link.copy, link.exemplar)
        colour = self._colour(link.copy if giver == link.exemplar else link.exemplar)
        return Line(points, colour, _STROKE, dashed=adopted, role=role)

    def _copy(self, name: str) -> Iterator[Shape]:
        colour = self._colour(name)
        if not (label := self._page.labels.get(name)):
            x, y = self._page.boxes[name].middle
            yield Circle(x, y, DOT_RADIUS, PAPER, colour, _STROKE, role="lost")
            return
        lost = "lost" if name in self._tree.lost else "witness"
        role = "fold" if name in self._folded.folds else lost
        ink = self._colour(name, MUTED) if role == "lost" else colour
        if name in self._colouring.kinds and self._style.colour:
            ink = blend(ink, INK, 0.2)  # thin strokes of type need a deeper colour than lines
        yield replace(label, fill=ink, role=role)
        if ends := self._page.bars.get(name):
            yield _bar(*ends, 1, FAINT, "bar")
            yield _bar(*ends, self._shares[name], self._colour(name, MUTED), "extant")

    def _origins(self) -> Iterator[Shape]:
        for name in filter(self._colouring.arose.__contains__, self._page.lines):
            (x1, y1), (x2, y2) = self._page.lines[name][-2:]
            spots = [(x1 + (x2 - x1) * t, y1 + (y2 - y1) * t) for t in (0.55, 0.7, 0.4)]
            box, _ = self._clearance.claim(Box(*at, *at).grown(MARK_RADIUS) for at in spots)
            kind = self._colouring.kinds[name]
            yield from reading_mark(box.middle, kind, self._hue(kind), "origin")

    def _support(self) -> Iterator[Shape]:
        """The letter of a reading takes the room on its line that the number would need."""
        page, arose = self._page, self._colouring.arose
        if numbered := page.supported - arose:
            yield from support_values(
                self._tree, page, numbered, self._clearance, self.marks.frames
            )
        for name, value in page.values.items():
            if name not in arose:
                self._clearance.add_label(Box(value.x - 5, value.y - 5, value.x + 5, value.y))
                yield value

    def _contamination(self, link: Link) -> Iterator[Shape]:
        hidden, page = self._folded.hidden, self._page
        exemplar, copy = (hidden.get(end, end) for end in (link.exemplar, link.copy))
        if exemplar == copy:
            return
        start, end = self._port(exemplar), self._port(copy)
        sheet = bisect(page.breaks, start.top)
        if sheet != bisect(page.breaks, end.top):
            self._undrawn.append(link)
            return
        edges = (0, *page.breaks, page.height)
        curve, stretches = self._clearance.route(start, end, edges[sheet], edges[sheet + 1])
        points = self.routes[link] = [point for piece in stretches for point in _points(piece)]
        self._clearance.add_lines(map(_points, stretches))
        borrowed = self._colouring.borrowed.get(link.copy) == link.exemplar
        colour = self._colour(copy) if borrowed else MUTED
        # A curve that cannot avoid a label passes behind it.
        for piece in stretches if len(stretches) > 1 else [curve]:
            yield Line(
                _points(piece), colour, dashed=True, curved=piece is curve, role="contamination"
            )
        tip = _points(curve)[-1]
        tail = next((point for point in reversed(points) if dist(point, tip) > 4), None)
        if tail:
            yield _arrowhead(tail, tip, colour)

    def _port(self, name: str) -> Box:
        """Where a dashed line meets a copy: of a turned label, the end nearer the middle."""
        middle = self._page.width / 2, self._page.height / 2
        return min(self._cover(name), key=lambda box: dist(box.middle, middle))

    def _caption(self, has_support: bool, width: float) -> Caption:
        page, colouring, style = self._page, self._colouring, self._style
        caption = Caption(width / 2, 0, width - MARGIN)
        if colouring.legend and (colouring.lettered or style.colour):
            entries = [(text, self._hue(kind)) for kind, text in enumerate(colouring.legend)]
            caption.add_legend(colouring.heading, entries)
        if not colouring.lettered:  # the letters are the only type in the colour of the paper
            caption.shapes = [s for s in caption.shapes if getattr(s, "fill", None) != PAPER]
        if not self._stemma.rooted:
            caption.add_text([PROVISIONAL], "provisional", italic=True)
        elif self._standing.rooting or (self._standing.chosen and style.key):
            caption.add_text([self._standing.root_sentence], "rooting", italic=True)
        named = page.labels.keys() & self._tree.lost.keys() - self._folded.folds.keys()
        bracketed = {page.labels[name].plain[0] == "[" for name in named}
        signs = {
            "circles": page.boxes.keys() - page.labels.keys(),
            "Greek letters": False in bracketed,
            "brackets": True in bracketed,
        }
        lost = ", ".join(sign for sign, shown in signs.items() if shown)
        key = {
            f"{lost[:1].upper()}{lost[1:]}: lost copies.": lost,
            "Boxes: families, with the number of their witnesses.": self._folded.folds,
            "Bars: extant text.": page.bars,
            "Numbers: support (%).": has_support,
            "Diamonds: rival roots.": self.marks.rivals,
            "Framed: probability of descent from an extant witness.": self.marks.frames,
            f"Branches under {style.least_support:g}% are collapsed.": style.least_support,
            "Dashes: contamination.": self.routes,
            "Letters: where a reading arose.": colouring.arose,
            colouring.heading: style.colour and not colouring.legend,
        }
        sentences = [text for text, shown in key.items() if text and shown and style.key]
        if style.branch_lengths and not any(shape.role == "ruler" for shape in page.backdrop):
            sentences.append("The lines do not show branch lengths.")
        if self._undrawn:
            names = ([self._named(k.exemplar), self._named(k.copy)] for k in self._undrawn)
            sentences.append(f"Contamination between pages: {'; '.join(map(' > '.join, names))}.")
        caption.add_text([*sentences, *page.remarks], "key")
        return caption

    def _named(self, name: str) -> str:
        label = self._tree.lost.get(name) or self._stemma.label(name)
        return label or f"the ancestor of {listed(self._stemma.groups[name], 2)}"


def _bar(start: Point, end: Point, share: float, colour: Colour, role: str) -> Shape:
    origin, length = complex(*start), (complex(*end) - complex(*start)) * share
    if not length.imag and length.real >= 0:
        return Rect(
            start[0], start[1] - _BAR_HEIGHT / 2, length.real, _BAR_HEIGHT, colour, role=role
        )
    side = length / abs(length) * 0.5j * _BAR_HEIGHT
    corners = (origin + z for z in (side, length + side, length - side, -side))
    return Line(tuple((z.real, z.imag) for z in corners), None, fill=colour, role=role)


def _points(array: Floats) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in array.tolist())


def _arrowhead(tail: Point, tip: Point, colour: Colour) -> Line:
    end = complex(*tip)
    back = (complex(*tail) - end) / dist(tail, tip)
    corners = (end, end + back * (4 + 1.4j), end + back * (4 - 1.4j), end)
    return Line(tuple((z.real, z.imag) for z in corners), None, fill=colour, role="arrowhead")
