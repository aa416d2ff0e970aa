"""The century scale: dated witnesses stand at their dates, and the other copies fit around."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import ceil, inf

from stemmagui.figures.figure import Circle, Point, Rect, Shape, Text
from stemmagui.figures.lettering import text_width
from stemmagui.figures.palette import MUTED, WASH
from stemmagui.figures.stemma.layout import ROW
from stemmagui.figures.stemma.page import SIGLUM_SIZE
from stemmagui.model.dates import century_name, century_of
from stemmagui.model.sigla import listed
from stemmagui.model.stemma import Stemma

SCALE_WIDTH = 48.0

_CENTURY_SIZES = (12, 16, 20, 28, 40, 60, 80, 120, 160, 240)
_ROOMY_CENTURY = 40
_MIDDLE_OF_LABEL = 6


@dataclass(frozen=True)
class Timeline:
    levels: Mapping[str, int]
    """How far each copy is from the earliest."""
    year_zero: float
    century_size: int
    centuries: range
    raised: tuple[str, ...]
    """The copies that are set before their dates."""
    remarks: tuple[str, ...]

    def extent(self) -> tuple[float, float]:
        """Of the scale and the copies, in levels."""
        first, last = (self._start(c) for c in (self.centuries.start, self.centuries.stop))
        return min(first, 0), last

    def rows(self, width: float, top: float) -> Iterator[Shape]:
        """A named band for each century. `top` is where level 0 is drawn."""
        for century in self.centuries:
            y = top + self._start(century)
            if century % 2:
                yield Rect(0, y, width, self.century_size, WASH, role="century")
            middle = y + self.century_size / 2 + 3.2
            yield Text(3, middle, century_name(century), SIGLUM_SIZE, fill=MUTED, role="century")

    def columns(self, left: float, top: float, height: float) -> Iterator[Shape]:
        """`left` is where the `extent` begins. Narrow centuries are not all named."""
        size, left = self.century_size, left - self.extent()[0]
        names = {century: century_name(century) for century in self.centuries}
        if max(text_width(name, SIGLUM_SIZE) for name in names.values()) > size:
            names = {century: name.removeprefix("s. ") for century, name in names.items()}
        for century in names:
            if century % 2:
                yield Rect(left + self._start(century), top, size, height, WASH, role="century")
        free = -inf
        for century, name in names.items():
            x, half = left + self._start(century) + size / 2, text_width(name, SIGLUM_SIZE) / 2
            if x - half >= free:
                yield Text(x, top + 9, name, SIGLUM_SIZE, "middle", MUTED, role="century")
                free = x + half + 2

    def rings(self, centre: Point, hub: float) -> Iterator[Shape]:
        """Named above the centre. `hub` is the radius at which the `extent` begins."""
        x, y = centre
        size, hub = self.century_size, hub - self.extent()[0]
        radii = {century: hub + self._start(century) + size / 2 for century in self.centuries}
        for century, radius in radii.items():
            if century % 2:
                yield Circle(x, y, radius, None, WASH, size, role="century")
        for century, radius in radii.items():
            name = century_name(century).removeprefix("s. ")
            yield Text(x, y - radius + 3.2, name, SIGLUM_SIZE, "middle", MUTED, role="century")

    def _start(self, century: int) -> float:
        return self.year_zero + century * self.century_size


def timeline(
    tree: Stemma, steps: Mapping[str, float], dates: Mapping[str, int], room: float, in_rows: bool
) -> Timeline | None:
    """On the smallest scale within `room` that leaves the most witnesses at their dates.

    `steps` has the least distance of each copy from its exemplar. `in_rows`, levels are whole
    rows, and a date is at the middle of its label, not at its start. None if nothing is dated.
    """
    if not dates:
        return None
    sizes = (size for size in _CENTURY_SIZES if size >= _ROOMY_CENTURY * in_rows)
    tries = [_timeline(tree, steps, dates, size, in_rows) for size in sizes]
    fitting = [scale for scale in tries if scale.extent()[1] - scale.extent()[0] <= room]
    roomy = [scale for scale in fitting if scale.century_size >= _ROOMY_CENTURY]
    return min(roomy or fitting[-1:] or tries[:1], key=lambda scale: len(scale.raised))


def _timeline(
    tree: Stemma, steps: Mapping[str, float], dates: Mapping[str, int], size: int, in_rows: bool
) -> Timeline:
    """Each copy as late as its own date and its copies' allow."""
    grain = ROW if in_rows else 1
    due = {name: grain * ceil(year * size / 100 / grain - 0.5) for name, year in dates.items()}
    levels: dict[str, int] = {}
    for name in reversed(tree.top_down):
        limits = [levels[c] - ceil(steps[c]) for c in tree.children[name] if c in levels]
        if limits or name in due:
            levels[name] = int(min([*limits, due.get(name, inf)]))
    first = min(levels.values())
    for name in tree.top_down:
        if name not in levels and (link := tree.link_above.get(name)):
            levels[name] = levels[link.exemplar] + ceil(steps[name])
        levels.setdefault(name, first)
    raised = tuple(tree.label(name) for name in due if levels[name] < due[name])
    remarks = []
    if undated := listed(set(tree.witnesses).difference(dates)):
        remarks.append(f"Undated: {undated}.")
    if raised:
        remarks.append(f"Set before their dates, to precede their copies: {listed(raised)}.")
    return Timeline(
        {name: level - first for name, level in levels.items()},
        _MIDDLE_OF_LABEL * in_rows - first,
        size,
        range(century_of(min(dates.values())), century_of(max(dates.values())) + 1),
        raised,
        tuple(remarks),
    )
