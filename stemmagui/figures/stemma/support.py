"""Sets each support value where it can only be read as its own branch's."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from stemmagui.figures.figure import Point, Rect, Shape, Text
from stemmagui.figures.palette import MUTED, PAPER
from stemmagui.figures.stemma.clearance import Box, Clearance
from stemmagui.figures.stemma.page import Page
from stemmagui.model.stemma import Stemma

_SIZE = 7.0
_NEARER = 0.55  # a value is this much nearer to its own line than to a neighbour's


def support_values(
    tree: Stemma,
    page: Page,
    numbered: frozenset[str],
    clearance: Clearance,
    frames: Mapping[str, Box],
) -> Iterator[Shape]:
    for exemplar in tree.top_down:
        fan = sorted(tree.children[exemplar], key=lambda name: page.lines[name][1])
        for i, name in enumerate(fan):
            if name not in numbered:
                continue
            value = f"{tree.link_above[name].support:.0f}"
            beside = [page.lines[other] for other in fan[max(i - 1, 0) : i + 2] if other != name]
            spots = _spots(page, name, len(value))
            box, free = clearance.claim(
                _by_frame(frames[name], len(value))
                if name in frames
                else (spot for spot in spots if _belongs(spot.middle, page.lines[name], beside))
            )
            if not free:
                size = box.right - box.left, box.bottom - box.top
                yield Rect(box.left, box.top, *size, PAPER, role="clearing")
            x = box.middle[0]
            yield Text(x, box.bottom - 0.3, value, _SIZE, "middle", MUTED, role="support")


def _by_frame(frame: Box, digits: int) -> Iterator[Box]:
    width, foot = 2 * digits * _SIZE * 0.27, frame.bottom - 1
    for left in frame.right + 1.5, frame.left - 1.5 - width:
        yield Box(left, foot - 5.2, left + width, foot)


def _spots(page: Page, name: str, digits: int) -> Iterator[Box]:
    """Beside the foot of the line, on the side that it does not come from if possible."""
    half = digits * _SIZE * 0.27
    spot = Box(-half, -5.2, half, 0)
    (origin, above), (x, y) = page.lines[name][-2:]
    outwards = 1 if x >= origin else -1
    beside = page.boxes[name].right - x + half + 1.2
    near = min(beside, half + 2.9)
    if name in page.labels and y - above > 8:  # next to a siglum it would be an exponent
        along = (origin - x) * 2.5 / (y - above)
        yield spot.moved(x + along + outwards * (half + 2), y - 3.2)
        yield spot.moved(x + 3 * along - outwards * (half + 2), y - 2.5)
    lower = () if name in page.labels else ((beside, 1.5), (beside, 5), (beside + 3, 2.5))
    for right, down in (near, -1.1), (near, -3), *lower:
        yield spot.moved(x + outwards * right, y + down)
        yield spot.moved(x - outwards * right, y + down)
    for share in 0.25, 0.5:  # in a close fan, only the line itself is left
        yield spot.moved(x + share * (origin - x), y + share * (above - y) + 2.6)


def _belongs(point: Point, line: Sequence[Point], others: Sequence[Sequence[Point]]) -> bool:
    own = _distance(point, line)
    return own < 1 or all(own <= _NEARER * _distance(point, other) for other in others)


def _distance(point: Point, line: Sequence[Point]) -> float:
    corners = [complex(*corner) - complex(*point) for corner in line]
    return min(
        abs(a + (b - a) * min(max((a / (a - b)).real, 0), 1)) if a != b else abs(a)
        for a, b in pairwise(corners)
    )
