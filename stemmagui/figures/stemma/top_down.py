"""The stemma as editors draw it, with the archetype at the top."""

from collections.abc import Mapping
from math import inf

from stemmagui.figures.figure import Point, Text
from stemmagui.figures.stemma.brief import Brief
from stemmagui.figures.stemma.centuries import SCALE_WIDTH, Timeline, timeline
from stemmagui.figures.stemma.clearance import Box
from stemmagui.figures.stemma.layout import LEAST_FAN, ROW, Layout, Size, Spacing, lay_out
from stemmagui.figures.stemma.page import (
    DOT_RADIUS,
    MARGIN,
    RULER_HEIGHT,
    SIGLUM_SIZE,
    Page,
)
from stemmagui.figures.stemma.paper import Paper
from stemmagui.figures.style import nudge_key

_BAR_WIDTH = 13.0
_FRAME_WIDTH, _FRAME_HEIGHT, _VALUE_WIDTH = 18.0, 8, 11.0
_FLANKS = 14.0
_LABEL_HEIGHT = 16
_LONGEST_PATH = 320.0
_SHORTEST_LINE = 12


def top_down(brief: Brief, paper: Paper, spacing: Spacing) -> Page:
    """On a scale of centuries or lengths, lines run at right angles, and so need no bends."""
    tree = brief.tree
    widths = {n: max(w, _BAR_WIDTH * (n in brief.barred)) for n, w in brief.widths.items()}
    # Room on either side, for a support value or for a dashed line to leave by.
    flanked = brief.supported.union(*((link.exemplar, link.copy) for link in tree.contamination))
    framed = brief.framed.intersection(tree.link_above)
    frames = dict.fromkeys(framed, _FRAME_WIDTH)
    for name in framed & brief.supported:  # its support stands to the right of the frame
        frames[name] += 2 * _VALUE_WIDTH
    # In a fan, a frame needs a plumb line of its own. A scale has them already.
    fanned = (name for name in framed if tree.children[tree.link_above[name].exemplar][1:])
    stems = {} if brief.years or brief.lengths else dict.fromkeys(fanned, _FRAME_HEIGHT)
    sizes = {
        name: Size(
            max(widths.get(name, 4.0) + _FLANKS * (name in flanked), frames.get(name, 0)),
            _LABEL_HEIGHT * (name in widths) + stems.get(name, 0),
        )
        for name in tree.copies
    }
    steps = {link.copy: sizes[link.exemplar].height + LEAST_FAN for link in tree.descent}
    room = paper.height / paper.comfortable - 2 * MARGIN
    dated = timeline(tree, steps, brief.years, room, in_rows=True)
    levels = dated.levels if dated else _levels_by_length(brief, sizes)
    layout = _nudged(_stemmed(lay_out(tree, sizes, levels, spacing), stems), brief)
    boxes = {n: _box(top, widths.get(n), n in brief.barred) for n, top in layout.tops.items()}
    extent = _extent(boxes, layout, dated)
    needed = extent.right - extent.left
    height = extent.bottom - extent.top + RULER_HEIGHT * bool(brief.lengths)
    scale = paper.scale_for(needed, height)
    page = Page("top-down", brief.width_for(needed, scale), height, scale)
    right, down = (page.width - needed) / 2 - extent.left, -extent.top
    page.boxes = {name: box.moved(right, down) for name, box in boxes.items()}
    page.supported = brief.supported
    _letter(page, brief)
    for link in tree.descent:
        start, end = _port(page, link.exemplar, below=True), _port(page, link.copy, below=False)
        bends = ((x + right, y + down) for x, y in layout.bends[link.copy])
        page.lines[link.copy] = (start, *bends, end)
    if levels:
        _square(page, brief)
    if dated:
        page.backdrop += dated.rows(page.width, down)
        page.remarks += dated.remarks
    elif levels:
        page.rule(_LONGEST_PATH / brief.longest_path, brief.longest_path)
    return page


def _levels_by_length(brief: Brief, sizes: Mapping[str, Size]) -> dict[str, int] | None:
    if not brief.lengths:
        return None
    levels = dict.fromkeys(brief.tree.tops, 0)
    for name in brief.tree.top_down:
        if link := brief.tree.link_above.get(name):
            line = ROW * round(brief.lengths[name] / brief.longest_path * _LONGEST_PATH / ROW)
            fork = levels[link.exemplar] + sizes[link.exemplar].height
            levels[name] = fork + max(line, _SHORTEST_LINE)
    return levels


def _letter(page: Page, brief: Brief) -> None:
    for name, runs in brief.labels.items():
        box = page.boxes[name]
        x = box.middle[0]
        page.labels[name] = Text(x, box.top + 8, runs, SIGLUM_SIZE, "middle")
        if name in brief.barred:
            y = box.bottom - 1.1
            page.bars[name] = (x - _BAR_WIDTH / 2, y), (x + _BAR_WIDTH / 2, y)


def _square(page: Page, brief: Brief) -> None:
    """A bar under each exemplar, and a plumb line from it to each copy."""
    for name, copies in brief.tree.children.items():
        if copies:
            x, foot = _port(page, name, below=True)
            y = foot + 3 * (name in page.labels)
            ends = [page.lines[copy][-1] for copy in copies]
            across = [x, *(end[0] for end in ends)]
            page.forks[name] = [((x, foot), (x, y)), ((min(across), y), (max(across), y))]
            page.lines |= {copy: ((e[0], y), e) for copy, e in zip(copies, ends, strict=True)}


def _stemmed(layout: Layout, stems: Mapping[str, int]) -> Layout:
    tops, bends = dict(layout.tops), dict(layout.bends)
    for name, stem in stems.items():
        x, y = tops[name]
        tops[name], bends[name] = (x, y + stem), bends[name] or [(x, y)]
    return Layout(tops, bends)


def _nudged(layout: Layout, brief: Brief) -> Layout:
    tops, bends = dict(layout.tops), dict(layout.bends)
    for name in brief.tree.copies if brief.style.nudges else ():
        if by := brief.style.nudges.get(nudge_key(brief.tree, name)):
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


def _port(page: Page, name: str, below: bool) -> Point:
    box = page.boxes[name]
    x, y = box.middle
    return (x, box.bottom + 1.4 if below else box.top - 1) if name in page.labels else (x, y)


def _extent(boxes: Mapping[str, Box], layout: Layout, dated: Timeline | None) -> Box:
    bends = [Box(*bend, *bend) for bends in layout.bends.values() for bend in bends]
    lefts, tops, rights, bottoms = zip(*boxes.values(), *bends, strict=True)
    first, last = dated.extent() if dated else (inf, -inf)
    left = min(lefts) - (SCALE_WIDTH if dated else 0)
    return Box(left, min(*tops, first), max(rights), max(*bottoms, last)).grown(MARGIN)
