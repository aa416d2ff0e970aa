"""The stemma on its side, a row to a witness. If it is too long, it is cut into numbered parts,
which fill columns and pages.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from operator import attrgetter

from stemmagui.figures.stemma.brief import Brief
from stemmagui.figures.stemma.clearance import Box
from stemmagui.figures.stemma.nodes import (
    SHORTEST_STEM,
    Grown,
    Node,
    band,
    extend,
    grown,
    inscribe,
    lead,
    spread,
    stretch,
    walk,
)
from stemmagui.figures.stemma.page import MARGIN, RULER_HEIGHT, Page
from stemmagui.figures.stemma.paper import Paper

_NATURAL_WIDTH = 480.0
_MOST_STRETCH = 3.0
_MOST_COLUMNS = 5
_GUTTER, _BETWEEN_PARTS = 10.0, 10.0
_HEADING = 14.0  # for the names of the centuries
_FOR_DASHES = 16.0
_TAG_LENGTH, _TAG_BREADTH = 19.0, 13.0
_BREADTH = attrgetter("breadth")


@dataclass(frozen=True)
class _Plan:
    grown: Grown
    columns: list[list[Node]]
    """The roots of the parts in each column, page after page."""
    abreast: int
    room: float
    """The width of a column."""
    scale: float

    @property
    def pages(self) -> int:
        return -(-len(self.columns) // self.abreast)

    @property
    def trouble(self) -> float:
        """For the reader, in cuts: a page counts as four, and a point of type as three."""
        return sum(map(len, self.columns)) + 4 * self.pages - 30 * self.scale


def in_one_piece(brief: Brief, paper: Paper) -> Page:
    sides = 2 * MARGIN + _FOR_DASHES * bool(brief.tree.contamination)
    tree = grown(brief, min(paper.width / paper.comfortable - sides, 1.5 * _NATURAL_WIDTH))
    height = spread(tree.roots, 0, _BREADTH) + _BETWEEN_PARTS * (len(tree.roots) - 1)
    least = max(extend(tree.roots, 0), _scale_length(tree))
    scale = paper.scale_for(least + sides, height + _trimmings(brief))
    room = max(least, min(paper.width / scale - sides, _NATURAL_WIDTH))
    return _page(brief, _Plan(tree, [tree.roots], 1, room, scale))


def in_columns(brief: Brief, paper: Paper) -> Page | None:
    """On one page if any legible type allows; and then with few cuts, few pages, large type."""
    scales = dict.fromkeys((min(paper.largest, 0.8), paper.comfortable, paper.smallest))
    plans = [plan for scale in scales for plan in _plans(brief, paper, scale)]
    plan = min(plans, key=lambda plan: (plan.pages > 1, plan.trouble), default=None)
    return _page(brief, plan) if plan else None


def _trimmings(brief: Brief) -> float:
    return 2 * MARGIN + _HEADING * bool(brief.years) + RULER_HEIGHT * bool(brief.lengths)


def _scale_length(tree: Grown) -> float:
    first, last = tree.timeline.extent() if tree.timeline else (0, 0)
    return last - first


def _plans(brief: Brief, paper: Paper, scale: float) -> Iterator[_Plan]:
    height = paper.height / scale - _trimmings(brief)
    width = paper.width / scale - 2 * MARGIN - _FOR_DASHES * bool(brief.tree.contamination)
    for abreast in range(1, _MOST_COLUMNS + 1):
        room = _column_width(width, abreast)
        # Fewer cuts read better, but smaller parts fill the columns better.
        for longest in height, height / 2 - _BETWEEN_PARTS:
            tree = grown(brief, room)
            brief.job.check()
            parts = _cut(tree, longest, inf if tree.timeline else room)
            if max(extend(parts, 0), _scale_length(tree)) > room + 0.01:
                return
            columns = _packed(parts, height)
            used = min(abreast, len(columns))
            yield (plan := _Plan(tree, columns, used, _column_width(width, used), scale))
            if plan.pages != 2:
                break


def _column_width(width: float, abreast: int) -> float:
    return (width - _GUTTER * (abreast - 1)) / abreast


def _cut(tree: Grown, height: float, width: float) -> list[Node]:
    """From the tips inwards, copies that make a branch too large go to a part of their own."""
    extend(tree.roots, 0)
    reach: dict[Node, float] = {}

    def detach(node: Node, start: int, stop: int) -> None:
        # On a century scale a part keeps its place on the axis.
        indent = max(node.fork - _TAG_LENGTH - SHORTEST_STEM, 0) if tree.timeline else 0
        length = node.fork - indent if tree.timeline else _TAG_LENGTH + SHORTEST_STEM
        head = Node(node.name, indent, length, _TAG_BREADTH, node.children[start:stop])
        tag = Node(node.name, 2 * SHORTEST_STEM, _TAG_LENGTH, _TAG_BREADTH, tag=head)
        head.tag, node.children[start:stop], reach[tag] = head, [tag], tag.stem + tag.length
        for made in head, tag:
            band(made, made.breadth)

    for node in reversed(list(walk(tree.roots))):
        own = node.stem + node.length
        deep = [
            i
            for i, child in enumerate(node.children)
            if _TAG_LENGTH + SHORTEST_STEM + own + reach[child] > width
        ]
        for i in reversed(deep):
            if node.children[i].children:
                detach(node, i, i + 1)
        while sum(child.span for child in node.children) > height - _TAG_BREADTH:
            run = _run(node.children, height - _TAG_BREADTH)
            detach(node, run.start, run.stop)
        band(node, node.breadth)
        reach[node] = own + max((reach[child] for child in node.children), default=0)
    parts = list(tree.roots)
    for part in parts:
        parts += (node.tag for node in walk([part]) if node.tag and node.tag is not node)
    return parts


def _run(siblings: Sequence[Node], height: float) -> range:
    """The broadest branch if it is large, or else as many neighbours of it as fit."""
    start = max(range(len(siblings)), key=lambda i: (siblings[i].span, not siblings[i].tag))
    stop, total = start + 1, siblings[start].span
    if total > height / 3:
        return range(start, stop)
    while stop < len(siblings) and total + siblings[stop].span <= height:
        total, stop = total + siblings[stop].span, stop + 1
    while start and total + siblings[start - 1].span <= height:
        total, start = total + siblings[start - 1].span, start - 1
    return range(start, stop)


def _packed(parts: Sequence[Node], height: float) -> list[list[Node]]:
    """Each part in the first column with room for it."""
    columns: list[list[Node]] = []
    free: list[float] = []
    for part in parts:
        i = next((i for i, left in enumerate(free) if part.span <= left), len(free))
        if i == len(free):
            columns.append([])
            free.append(height)
        columns[i].append(part)
        free[i] -= part.span + _BETWEEN_PARTS
    return columns


def _page(brief: Brief, plan: _Plan) -> Page:
    tree, parts = plan.grown, [part for column in plan.columns for part in column]
    factor = 1 if tree.to_scale else min(max(stretch(parts, plan.room), 1), _MOST_STRETCH)
    room = max(extend(parts, 0, factor), _scale_length(tree))
    spans = [sum(p.span + _BETWEEN_PARTS for p in c) - _BETWEEN_PARTS for c in plan.columns]
    abreast, sheet = plan.abreast, max(spans) + _trimmings(brief)
    needed = abreast * (room + _GUTTER) - _GUTTER + 2 * MARGIN
    needed += _FOR_DASHES * bool(brief.tree.contamination)
    page = Page("left-to-right", brief.width_for(needed, plan.scale), 0, plan.scale)
    page.height, page.breaks = sheet * plan.pages, tuple(sheet * n for n in range(1, plan.pages))
    numbers = {head: n for n, head in enumerate((part for part in parts if part.tag), 1)}
    for i, column in enumerate(plan.columns):
        left = (page.width - needed) / 2 + MARGIN + i % abreast * (room + _GUTTER)
        top = i // abreast * sheet + MARGIN
        if tree.timeline:
            page.backdrop += tree.timeline.columns(left, top, _HEADING + spans[i])
            top += _HEADING
        extend(column, left, factor)
        for part in column:
            top += spread([part], top, _BREADTH) + _BETWEEN_PARTS
        for node in walk(column):
            brief.job.check()
            _put(page, brief, node, numbers[node.tag] if node.tag else 0)
    tree.explain(page, brief)
    if numbers:
        page.remarks.append("A line that ends in a shaded number goes on from the same number.")
    return page


def _put(page: Page, brief: Brief, node: Node, tag: int) -> None:
    x, y, forks = node.fork, node.across, page.forks.setdefault(node.name, [])
    if tag:
        left = x - SHORTEST_STEM - _TAG_LENGTH if node.children else node.along
        page.tag(Box(left, y - 5, left + _TAG_LENGTH, y + 5), tag)
        forks += [((x - SHORTEST_STEM, y), (x, y))] if node.children else []
    else:
        inscribe(page, brief, node, complex(node.along, y), 1)
    if len(node.children) > 1:
        forks.append(((x, node.children[0].across), (x, node.children[-1].across)))
    for child in node.children:
        if child.tag:
            forks.append(((x, child.across), (child.along, child.across)))
        else:
            ends = (complex(along, child.across) for along in (x, child.along))
            lead(page, brief, child.name, *ends)
