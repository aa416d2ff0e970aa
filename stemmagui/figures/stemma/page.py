"""Where a stemma's copies and lines stand on the page."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from stemmagui.figures.figure import Point, Run
from stemmagui.figures.lettering import siglum_runs, text_width
from stemmagui.figures.stemma.centuries import SCALE_WIDTH, Timeline, timeline
from stemmagui.figures.stemma.clearance import Box
from stemmagui.figures.stemma.layout import Layout, Size, Spacing, lay_out
from stemmagui.figures.style import FigureStyle
from stemmagui.model.stemma import Stemma

# Everything is laid out for sigla of this size, and the figure is then scaled as a whole.
SIGLUM_SIZE = 10.0
BAR_WIDTH = 13.0
DOT_RADIUS = 1.7
MARGIN = 8.0

_CAPTION_WIDTH = 300.0
_FEW_WITNESSES = 20
_SMALLEST_TYPE = 7.0
_FLANKS = 14.0
_LABEL_HEIGHT = 16
_POINTS_PER_MM = 72 / 25.4


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    scale: float
    labels: Mapping[str, tuple[Run, ...]]
    """Of the copies that are not drawn as dots."""
    boxes: Mapping[str, Box]
    lines: Mapping[str, tuple[Point, ...]]
    """The line down to each copy."""
    supported: frozenset[str]
    """The copies beside whose line a support value stands."""
    timeline: Timeline | None
    top: float
    """Where the highest copy stands, before any nudge."""


def nudge_key(stemma: Stemma, name: str) -> str:
    """Names of lost copies recur in other stemmata, so their key depends on their group too."""
    if name not in stemma.lost:
        return name
    return f"{name} {zlib.crc32(' '.join(sorted(stemma.groups[name])).encode()):08x}"


def page_for(
    tree: Stemma, style: FigureStyle, barred: frozenset[str], years: Mapping[str, int]
) -> Page:
    """To fit a column the type shrinks, and if it would be illegible, branches move down."""
    spacing = Spacing(gap=11) if len(tree.witnesses) <= _FEW_WITNESSES else Spacing()
    page = _page(tree, style, barred, years, spacing)
    smallest = min(_SMALLEST_TYPE, style.font_size) / SIGLUM_SIZE
    if style.width_mm and page.scale < smallest:
        room = style.width_mm * _POINTS_PER_MM / smallest - 4 * MARGIN
        return _page(tree, style, barred, years, Spacing.tight(room))
    return page


def _page(
    tree: Stemma,
    style: FigureStyle,
    barred: frozenset[str],
    years: Mapping[str, int],
    spacing: Spacing,
) -> Page:
    labels = {
        name: siglum_runs(label, style.italic or name in tree.lost, style.superscript)
        for name in tree.copies
        if (label := tree.label(name))
    }
    widths = {
        name: max(text_width(runs, SIGLUM_SIZE), BAR_WIDTH * (name in barred))
        for name, runs in labels.items()
    }
    supported = _supported(tree) if style.support else frozenset()
    # Room on either side, for a support value or for a dashed line to leave by.
    flanked = supported.union(*((link.exemplar, link.copy) for link in tree.contamination))
    sizes = {
        name: Size(
            widths.get(name, 4.0) + _FLANKS * (name in flanked),
            _LABEL_HEIGHT * (name in labels),
        )
        for name in tree.copies
    }
    dated = timeline(tree, sizes, years)
    layout = _nudged(lay_out(tree, sizes, dated.levels if dated else None, spacing), tree, style)
    boxes = {name: _box(top, widths.get(name), name in barred) for name, top in layout.tops.items()}
    extent = _extent(boxes, layout, dated)
    needed, column = extent.right - extent.left, (style.width_mm or inf) * _POINTS_PER_MM
    scale = min(style.font_size / SIGLUM_SIZE, column / needed)
    captioned = style.key or not tree.rooted
    width = column / scale if style.width_mm else max(needed, _CAPTION_WIDTH * captioned)
    right, down = (width - needed) / 2 - extent.left, -extent.top
    boxes = {name: box.moved(right, down) for name, box in boxes.items()}
    lines = {
        link.copy: (
            _port(boxes[link.exemplar], link.exemplar in labels, below=True),
            *((x + right, y + down) for x, y in layout.bends[link.copy]),
            _port(boxes[link.copy], link.copy in labels, below=False),
        )
        for link in tree.descent
    }
    return Page(width, extent.bottom + down, scale, labels, boxes, lines, supported, dated, down)


def _supported(tree: Stemma) -> frozenset[str]:
    """A chain of lost copies is one branch, whose support is shown once, at its foot."""
    repeated = {
        link.exemplar
        for link in tree.descent
        if link.exemplar in tree.lost
        and len(tree.children[link.exemplar]) == 1
        and tree.link_above.get(link.exemplar, link).support == link.support
    }
    return frozenset(link.copy for link in tree.descent if link.support is not None) - repeated


def _nudged(layout: Layout, tree: Stemma, style: FigureStyle) -> Layout:
    tops, bends = dict(layout.tops), dict(layout.bends)
    for name in tree.copies if style.nudges else ():
        if by := style.nudges.get(nudge_key(tree, name)):
            x, y = tops[name] = tops[name][0] + by[0], tops[name][1] + by[1]
            if bends[name]:  # the line ends in a plumb line, which moves too
                *before, (_, last) = bends[name]
                bends[name] = [*before, (x, last)] if last < y else before
    return Layout(tops, bends)


def _box(top: Point, width: float | None, barred: bool) -> Box:
    x, y = top
    if width is None:
        return Box(x, y, x, y).grown(DOT_RADIUS)
    return Box(x - width / 2, y + 1, x + width / 2, y + (14.6 if barred else 11.6))


def _port(box: Box, labelled: bool, below: bool) -> Point:
    x, y = box.middle
    return (x, box.bottom + 1.4 if below else box.top - 1) if labelled else (x, y)


def _extent(boxes: Mapping[str, Box], layout: Layout, dated: Timeline | None) -> Box:
    bends = [Box(*bend, *bend) for bends in layout.bends.values() for bend in bends]
    lefts, tops, rights, bottoms = zip(*boxes.values(), *bends, strict=True)
    first, last = dated.extent() if dated else (inf, -inf)
    left = min(lefts) - (SCALE_WIDTH if dated else 0)
    return Box(left, min(*tops, first), max(rights), max(*bottoms, last)).grown(MARGIN)
