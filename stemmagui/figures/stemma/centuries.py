"""The century scale: dated witnesses stand at their dates, and the other copies fit around."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import ceil, inf

from stemmagui.figures.figure import Rect, Shape, Text
from stemmagui.figures.palette import MUTED, WASH
from stemmagui.figures.stemma.layout import LEAST_FAN, ROW, Size
from stemmagui.model.dates import century_name, century_of
from stemmagui.model.sigla import listed
from stemmagui.model.stemma import Stemma

SCALE_WIDTH = 44.0

_CENTURY_HEIGHTS = (40, 60, 80, 120, 160, 240)
_MIDDLE_OF_LABEL = 6


@dataclass(frozen=True)
class Timeline:
    levels: Mapping[str, int]
    """The height of each copy, with the highest at 0."""
    year_zero: float
    century_height: int
    years: tuple[int, int]
    """The earliest date and the latest."""
    remarks: tuple[str, ...]

    def shapes(self, left: float, right: float, top: float) -> Iterator[Shape]:
        """A named band for each century. `top` is where level 0 is drawn."""
        for century in self._centuries():
            y = top + self.year_zero + century * self.century_height
            if century % 2:
                yield Rect(left, y, right - left, self.century_height, WASH, role="century")
            middle = y + self.century_height / 2 + 2.5
            yield Text(left + 3, middle, century_name(century), 7.5, fill=MUTED, role="century")

    def extent(self) -> tuple[float, float]:
        centuries = self._centuries()
        first, last = (
            self.year_zero + c * self.century_height for c in (centuries[0], centuries.stop)
        )
        return first, last

    def _centuries(self) -> range:
        return range(century_of(self.years[0]), century_of(self.years[1]) + 1)


def timeline(tree: Stemma, sizes: Mapping[str, Size], dates: Mapping[str, int]) -> Timeline | None:
    """On the smallest scale that leaves the most witnesses at their dates; None if none has one."""
    dates = {siglum: dates[siglum] for siglum in tree.witnesses if siglum in dates}
    if not dates:
        return None
    tries = {height: _levels(tree, sizes, dates, height) for height in _CENTURY_HEIGHTS}
    height = min(tries, key=lambda height: len(tries[height][1]))
    levels, raised = tries[height]
    highest = min(levels.values())
    remarks = []
    if undated := listed(set(tree.witnesses).difference(dates)):
        remarks.append(f"Undated: {undated}.")
    if raised:
        remarks.append(f"Set above their dates, to precede their copies: {listed(raised)}.")
    return Timeline(
        {name: level - highest for name, level in levels.items()},
        _MIDDLE_OF_LABEL - highest,
        height,
        (min(dates.values()), max(dates.values())),
        tuple(remarks),
    )


def _levels(
    tree: Stemma, sizes: Mapping[str, Size], dates: Mapping[str, int], century_height: int
) -> tuple[dict[str, int], list[str]]:
    """Each copy as late as its own date and its copies' allow, and those set too early."""
    due = {
        name: ROW * ceil(year * century_height / 100 / ROW - 0.5) for name, year in dates.items()
    }
    levels: dict[str, int] = {}
    for name in reversed(tree.top_down):
        step = sizes[name].height + LEAST_FAN
        limits = [levels[child] - step for child in tree.children[name] if child in levels]
        if limits or name in due:
            levels[name] = int(min([*limits, due.get(name, inf)]))
    highest = min(levels.values())
    for name in tree.top_down:
        if name not in levels and (link := tree.link_above.get(name)):
            levels[name] = levels[link.exemplar] + sizes[link.exemplar].height + LEAST_FAN
        levels.setdefault(name, highest)
    return levels, [name for name in due if levels[name] < due[name]]
