"""A tree whose labels run along its lines, as they do left to right and round a circle.

`along` is the distance from the root, and `across` the row or the angle. Each branch has a band
to itself, so nothing can overlap.
"""

from cmath import phase
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import degrees, inf
from typing import Literal

from stemmagui.figures.figure import Point, Run, Text
from stemmagui.figures.palette import MUTED
from stemmagui.figures.stemma.brief import Brief
from stemmagui.figures.stemma.centuries import Timeline, timeline
from stemmagui.figures.stemma.clearance import Box
from stemmagui.figures.stemma.page import DOT_RADIUS, SIGLUM_SIZE, Page

ROW_HEIGHT = 10.4
SHORTEST_STEM = 4.0

_LABEL_HEIGHT = 9.6
_GAP = 2.0  # between a label and a line
_TAIL = 4.0  # the line from an ancestor's label to its fork
_BAR_WIDTH = 9.0
_STEM, _BEAD = 7.0, 5.0
_VALUE_SIZE, _VALUE_STEM, _VALUE_BREADTH = 8.4, 19.0, 15.0
_FOLD_BREADTH, _DOT_BREADTH = 13.0, 6.0
_LEAST_LONGEST_PATH = 80.0
_FRAME_STEM = 24.0


@dataclass(slots=True, eq=False)
class Node:
    name: str
    """The copy or, for a tag, the exemplar whose copies it stands for."""
    stem: float
    """The length of the line that leads to it."""
    length: float
    """From the end of that line to its own fork."""
    breadth: float
    children: list["Node"] = field(default_factory=list)
    tag: "Node | None" = None
    """For the two tags that join a part to the rest: the one that heads the part."""
    along: float = 0.0
    """Where its line ends."""
    across: float = 0.0
    span: float = 0.0
    """The breadth of its band."""

    @property
    def fork(self) -> float:
        return self.along + self.length


@dataclass(frozen=True)
class Grown:
    roots: list[Node]
    timeline: Timeline | None = None
    unit: float = 0.0
    """The size of a branch of length 1, where lengths are drawn."""

    @property
    def to_scale(self) -> bool:
        return bool(self.timeline or self.unit)

    def explain(self, page: Page, brief: Brief) -> None:
        page.remarks += self.timeline.remarks if self.timeline else ()
        if self.unit:
            page.rule(self.unit, brief.longest_path)
        if brief.supported - page.values.keys():
            page.remarks.append("Short branches have no room for their support.")


def walk(roots: Iterable[Node]) -> Iterator[Node]:
    """Each node before its children, and those in their order."""
    waiting = list(roots)[::-1]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


def grown(brief: Brief, room: float) -> Grown:
    """With the shortest lines that will do or else to scale, within `room` if that can be."""
    brief.job.check()
    tree = brief.tree
    nodes = {name: _node(brief, name) for name in tree.copies}
    for name, node in nodes.items():
        node.children = [nodes[child] for child in tree.children[name]]
    roots = [nodes[top] for top in tree.tops]
    steps = {k.copy: nodes[k.exemplar].length + nodes[k.copy].stem for k in tree.descent}
    longest_label = max(node.length for node in nodes.values())
    if dated := timeline(tree, steps, brief.years, room - longest_label, in_rows=False):
        for name, node in nodes.items():
            above = tree.link_above.get(name)
            fork = dated.levels[above.exemplar] + nodes[above.exemplar].length if above else 0
            node.stem = dated.levels[name] - fork + (0 if above else -dated.extent()[0])
        return Grown(roots, dated)
    if not brief.lengths:
        return Grown(roots)
    for name, length in brief.lengths.items():
        nodes[name].stem = length
    unit = max(stretch(roots, room, SHORTEST_STEM), _LEAST_LONGEST_PATH / brief.longest_path)
    for name, length in brief.lengths.items():
        nodes[name].stem = max(length * unit, SHORTEST_STEM)
    return Grown(roots, unit=unit)


def _node(brief: Brief, name: str) -> Node:
    tree, width = brief.tree, brief.widths.get(name)
    link = tree.link_above.get(name)
    beaded = link and link.exemplar not in brief.labels and len(tree.children[link.exemplar]) == 1
    stem = 0 if not link else _VALUE_STEM if name in brief.supported else _BEAD if beaded else _STEM
    stem += _FRAME_STEM * (name in brief.framed)
    breadth = _FOLD_BREADTH if name in brief.folds else ROW_HEIGHT if width else _DOT_BREADTH
    length = 0.0
    if width is not None:
        length = _GAP + width + (_GAP + _BAR_WIDTH) * (name in brief.barred)
        length += (_GAP + _TAIL) * bool(tree.children[name])
    return Node(name, stem, length, _VALUE_BREADTH if name in brief.supported else breadth)


def stretch(roots: Sequence[Node], room: float, allowance: float = 0.0) -> float:
    """By how much all stems can be multiplied within `room`, with an `allowance` for each."""
    sums = dict.fromkeys(roots, (0.0, 0.0))
    most = inf
    for node in walk(roots):
        stems, rest = sums[node][0] + node.stem, sums[node][1] + node.length + allowance
        sums |= dict.fromkeys(node.children, (stems, rest))
        if stems and not node.children:
            most = min(most, (room - rest) / stems)
    return most


def extend(roots: Sequence[Node], start: float, factor: float = 1.0) -> float:
    """Set `along`, with the stems multiplied by `factor`. Gives the furthest end."""
    for root in roots:
        root.along = start + root.stem
    furthest = start
    for node in walk(roots):
        furthest = max(furthest, node.fork)
        for child in node.children:
            child.along = node.fork + child.stem * factor
    return furthest


def band(node: Node, breadth: float) -> None:
    """Set the node's `span`, and `across` within it, from those of its children."""
    total = sum(child.span for child in node.children)
    middle = 0.0
    if node.children:
        first, last = node.children[0], node.children[-1]
        middle = (first.across + total - last.span + last.across) / 2
    node.across = max(middle, breadth / 2)
    node.span = node.across + max(total - middle, breadth / 2)


def spread(roots: Sequence[Node], start: float, breadth: Callable[[Node], float]) -> float:
    """Set `across`, each exemplar midway between its outermost copies. Gives the whole span."""
    nodes = list(walk(roots))
    for node in reversed(nodes):
        band(node, breadth(node))
    _stack(roots, start)
    for node in nodes:
        if node.children:
            first, last = node.children[0], node.children[-1]
            inner = sum(child.span for child in node.children[:-1]) + last.across
            _stack(node.children, node.across - (first.across + inner) / 2)
    return sum(root.span for root in roots)


def _stack(nodes: Sequence[Node], start: float) -> None:
    for node in nodes:
        node.across += start
        start += node.span


def point(at: complex) -> Point:
    return at.real, at.imag


def inscribe(page: Page, brief: Brief, node: Node, at: complex, heading: complex) -> None:
    """Put a copy's dot or label on the page, from `at` on in the direction of `heading`."""
    name = node.name
    if name not in brief.labels:
        page.boxes[name] = Box(*point(at), *point(at)).grown(DOT_RADIUS)
        return
    barred, width = name in brief.barred, brief.widths[name]
    start, whole = at + heading * _GAP, width + (_GAP + _BAR_WIDTH) * barred
    x, y = point(start + heading * whole / 2)
    half = _LABEL_HEIGHT / 2 + (name in brief.folds)
    page.boxes[name] = Box(x - whole / 2, y - half, x + whole / 2, y + half)
    centred = bool(node.children) or name in brief.folds
    spot = start + heading * width / 2 * centred
    label = page.labels[name] = _text(brief.labels[name], SIGLUM_SIZE, spot, heading, centred)
    if label.angle:
        page.angles[name] = label.angle
    if barred:
        page.bars[name] = point(start + heading * (width + _GAP)), point(start + heading * whole)
    if node.children:
        ends = start + heading * (whole + _GAP), at + heading * node.length
        page.forks.setdefault(name, []).append(tuple(map(point, ends)))


def lead(page: Page, brief: Brief, name: str, start: complex, end: complex) -> None:
    """Draw the line to a copy, with its support above it."""
    page.lines[name] = point(start), point(end)
    if name in brief.supported and (length := abs(end - start)) > _VALUE_STEM - 0.01:
        heading = (end - start) / length
        value = (Run(f"{brief.tree.link_above[name].support:.0f}"),)
        spot = end - heading * (_VALUE_STEM / 2 + 0.5) - _upright(heading) * 4.2j
        text = _text(value, _VALUE_SIZE, spot, heading, centred=True)
        page.values[name] = replace(text, fill=MUTED, role="support")


def _upright(heading: complex) -> complex:
    """The direction in which text is read on this line."""
    return heading if heading.real >= 0 else -heading


def _text(runs: tuple[Run, ...], size: float, at: complex, heading: complex, centred: bool) -> Text:
    """With the middle of its height at `at`, and never upside down."""
    reading = _upright(heading)
    anchor: Literal["start", "end"] = "start" if reading == heading else "end"
    x, y = point(at + reading * 0.31j * size)
    angle = round(-degrees(phase(reading)), 2) + 0.0
    return Text(x, y, runs, size, "middle" if centred else anchor, angle=angle)
