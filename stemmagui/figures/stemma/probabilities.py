"""Marks the root's probability, its rivals and the descripti, none of them like a support value."""

from collections.abc import Iterator, Mapping

from stemmagui.figures.figure import Line, Point, Rect, Run, Shape, Text
from stemmagui.figures.lettering import text_width
from stemmagui.figures.palette import INK, PAPER, Colour
from stemmagui.figures.stemma.clearance import Box, Clearance
from stemmagui.figures.stemma.page import Page
from stemmagui.model.claims import RootCandidate, Rooting
from stemmagui.model.standing import Standing, percent

_SIZE, _HEIGHT = 6.5, 7.6
_DIAMOND = 2.6
_RIVALS, _LEAST_RIVAL = 3, 5.0


def drawn_descripti(standing: Standing) -> dict[str, float]:
    """The probability of each line that leaves an extant exemplar, by the copy that it leads to."""
    lines: dict[str, float] = {}
    for claim in standing.descripti:
        if line := standing.line_of(claim):
            lines[line] = min(claim.probability, lines.get(line, 100))
    return lines


class Probabilities:
    """Whatever is folded or collapsed out of sight has no mark."""

    def __init__(self, page: Page, clearance: Clearance) -> None:
        self._page, self._clearance = page, clearance
        self.shapes: list[Shape] = []
        self.frames: dict[str, Box] = {}
        self.rivals: list[RootCandidate] = []

    def add_descripti(self, lines: Mapping[str, float]) -> None:
        """A frame that sits on the line, while a support value stands beside it."""
        for name in filter(self._page.lines.__contains__, lines):
            start, end = (complex(*corner) for corner in self._page.lines[name][-2:])
            runs = (Run(percent(lines[name]), italic=True),)
            width, span = text_width(runs, _SIZE) + 2.5, end - start
            if self._page.layout == "top-down":
                at = end - span * min(0.9 * _HEIGHT / max(abs(span), 1), 0.75)
            else:
                at = start + span * min((width / 2 + 2) / max(abs(span), 1), 0.5)
            box = _around((at.real, at.imag), width)
            self._clearance.add_label(box)
            self.frames[name] = box
            self.shapes += (
                Rect(box.left, box.top, width, _HEIGHT, PAPER, INK, 0.4, role="descriptus"),
                _centred(box, runs, INK, "descriptus"),
            )

    def add_rooting(self, top: str, rooting: Rooting, colour: Colour) -> None:
        page = self._page
        self._tag(page.boxes[top], f"root {percent(rooting.probability)}", colour, "root")
        for rival in rooting.rivals[:_RIVALS]:
            if rival.probability < _LEAST_RIVAL or rival.copy not in page.lines:
                continue
            start, end = (complex(*corner) for corner in page.lines[rival.copy][-2:])
            at = start + (end - start) * (0.45 if rival.on_branch else 1)
            if not rival.on_branch and rival.copy not in page.labels:
                at = complex(*page.boxes[rival.copy].middle)
            if rival.on_branch and (frame := self.frames.get(rival.copy)):
                at = complex(frame.left - _DIAMOND, frame.middle[1])
            corners = (at + _DIAMOND * z for z in (1, 1j, -1, -1j, 1))
            points = tuple((z.real, z.imag) for z in corners)
            self.shapes.append(Line(points, None, fill=colour, role="rival"))
            diamond = Box(at.real, at.imag, at.real, at.imag).grown(_DIAMOND)
            self._clearance.add_label(diamond)
            self._tag(diamond, f"{percent(rival.probability)}?", colour, "rival")
            self.rivals.append(rival)

    def _tag(self, beside: Box, words: str, colour: Colour, role: str) -> None:
        runs = (Run(words, bold=True),)
        width = text_width(runs, _SIZE)
        box, free = self._clearance.claim(self._spots(beside, width))
        if not free:
            self.shapes.append(Rect(box.left, box.top, width, _HEIGHT, PAPER, role="clearing"))
        self.shapes.append(_centred(box, runs, colour, role))

    def _spots(self, beside: Box, width: float) -> Iterator[Box]:
        x, y = beside.middle
        across = beside.right - x + width / 2 + 2.2
        down = beside.bottom - y + _HEIGHT / 2 + 2.2
        for rise in 0, 3, -3, down, -down:
            for shift in across, -across, *([0] if abs(rise) == down else []):
                left = min(max(x + shift, width / 2), self._page.width - width / 2)
                yield _around((left, max(y - rise, _HEIGHT / 2)), width)


def _around(middle: Point, width: float) -> Box:
    return Box(-width / 2, -_HEIGHT / 2, width / 2, _HEIGHT / 2).moved(*middle)


def _centred(box: Box, runs: tuple[Run, ...], colour: Colour, role: str) -> Text:
    x, y = box.middle
    return Text(x, y + 0.34 * _SIZE, runs, _SIZE, "middle", colour, role=role)
