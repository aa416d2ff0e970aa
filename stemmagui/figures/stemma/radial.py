"""The stemma round a circle, with its top in the middle and its witnesses at the rim."""

from cmath import rect
from collections.abc import Sequence
from math import ceil, pi, tau

from stemmagui.figures.figure import Line
from stemmagui.figures.palette import FAINT
from stemmagui.figures.stemma.brief import Brief
from stemmagui.figures.stemma.clearance import Box
from stemmagui.figures.stemma.nodes import (
    ROW_HEIGHT,
    Grown,
    Node,
    extend,
    grown,
    inscribe,
    lead,
    point,
    spread,
    stretch,
    walk,
)
from stemmagui.figures.stemma.page import MARGIN, RULER_HEIGHT, SIGLUM_SIZE, Page
from stemmagui.figures.stemma.paper import Paper

_HUB = 12.0
_LEAST_RADIUS = 70.0
_GROWTH = 1.02
_OPENING, _OPENING_FOR_CENTURIES = 0.06, 0.4  # radians, at the top
_ARC_STEP = 0.035
_BEHIND = 18.0  # how far a support value reaches back along its line


def radial(brief: Brief, paper: Paper) -> Page:
    opening = _OPENING_FOR_CENTURIES if brief.years else _OPENING
    rim = max(_LEAST_RADIUS, len(brief.tree.witnesses) * SIGLUM_SIZE / tau / 2)
    while True:
        tree, hub, reached = _reaching(brief, rim)
        angle = _spread(brief, tree.roots, reached, 1, 0)
        if angle <= tau - opening:
            break
        rim = max(rim, reached) * max(_GROWTH, (angle / (tau - opening)) ** 0.5)
    _spread(brief, tree.roots, reached, (tau - opening) / angle, (opening - pi) / 2)
    nodes = list(walk(tree.roots))
    ends = [rect(reached + n.length, n.across) for n in nodes if not n.children]
    across, down = ([-reached, reached, *axis] for axis in zip(*map(point, ends), strict=True))
    extent = Box(min(across), min(down), max(across), max(down)).grown(MARGIN + ROW_HEIGHT / 2)
    needed = extent.right - extent.left
    height = extent.bottom - extent.top + RULER_HEIGHT * bool(tree.unit)
    scale = paper.scale_for(needed, height)
    page = Page("radial", brief.width_for(needed, scale), height, scale)
    centre = complex((page.width - needed) / 2 - extent.left, -extent.top)
    if tree.timeline:
        page.backdrop += tree.timeline.rings(point(centre), hub)
    for node in nodes:
        brief.job.check()
        _put(page, brief, node, centre, reached, central=tree.roots == [node] and not tree.timeline)
    tree.explain(page, brief)
    return page


def _reaching(brief: Brief, rim: float) -> tuple[Grown, float, float]:
    """The tree grown out to this rim, or past it if it must; where it starts; and its rim."""
    tree = grown(brief, rim - _HUB + max(brief.widths.values(), default=0))
    nodes = list(walk(tree.roots))
    tips = {node: node.length for node in nodes if not node.children}
    for tip in tips:
        tip.length = 0
    hub = _HUB if len(tree.roots) == 1 else 2 * _HUB
    factor = 1.0 if tree.to_scale else min(max(stretch(tree.roots, rim - hub), 1), rim)
    rim = max(rim, extend(tree.roots, hub, factor))
    if tree.timeline:
        first, last = tree.timeline.extent()
        rim = max(rim, hub + last - first)
    # Without a scale every copy stands as far out as it can, where there is most room.
    for node in () if tree.to_scale else reversed(nodes):
        fork = min((child.along - child.stem * factor for child in node.children), default=rim)
        node.along = fork - node.length
    for tip, length in tips.items():
        tip.length = length
    return tree, hub, rim


def _spread(brief: Brief, roots: Sequence[Node], rim: float, factor: float, start: float) -> float:
    def angle(node: Node) -> float:
        radius = node.along if node.children else rim
        if node.name in brief.supported:
            radius = node.along - _BEHIND
        return factor * node.breadth / max(radius, _HUB / 2)

    return spread(roots, start, angle)


def _put(page: Page, brief: Brief, node: Node, centre: complex, rim: float, central: bool) -> None:
    heading, forks = rect(1, node.across), page.forks.setdefault(node.name, [])
    if central and node.name not in brief.labels:
        inscribe(page, brief, node, centre, heading)
        forks.append((point(centre), point(centre + heading * node.fork)))
    elif node.children or node.name not in brief.labels:
        inscribe(page, brief, node, centre + heading * node.along, heading)
    else:
        inscribe(page, brief, node, centre + heading * rim, heading)
        if rim - node.along > 1:
            ends = (point(centre + heading * radius) for radius in (node.along, rim))
            page.backdrop.append(Line(tuple(ends), FAINT, 0.5, role="leader"))
    if len(node.children) > 1:
        first, last = node.children[0].across, node.children[-1].across
        steps = ceil((last - first) / _ARC_STEP)
        angles = (first + (last - first) * step / steps for step in range(steps + 1))
        forks.append(tuple(point(centre + rect(node.fork, angle)) for angle in angles))
    for child in node.children:
        start, end = (centre + rect(radius, child.across) for radius in (node.fork, child.along))
        lead(page, brief, child.name, start, end)
