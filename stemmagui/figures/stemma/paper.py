"""The room that paper gives a stemma, and how small its type may be."""

from dataclasses import dataclass
from math import inf
from typing import Self

from stemmagui.figures.stemma.page import SIGLUM_SIZE
from stemmagui.figures.style import FigureStyle

POINTS_PER_MM = 72 / 25.4
LEGIBLE_TYPE, COMFORTABLE_TYPE = 6.0, 7.0

# A4 within margins of 15 mm.
_SHORT_SIDE, _LONG_SIDE = 180 * POINTS_PER_MM, 267 * POINTS_PER_MM
_CAPTION_HEIGHT = 45.0


@dataclass(frozen=True)
class Paper:
    """Lengths are in points on paper, and scales multiply the lengths of a layout."""

    width: float
    height: float
    largest: float
    """The scale of the type that the editor chose."""

    @classmethod
    def of(cls, style: FigureStyle, turned: bool = False) -> Self:
        width, height = (_LONG_SIDE, _SHORT_SIDE) if turned else (_SHORT_SIDE, _LONG_SIDE)
        if not style.paged:
            width = height = inf
        width = style.width_mm * POINTS_PER_MM if style.width_mm else width
        return cls(width, height - _CAPTION_HEIGHT, style.font_size / SIGLUM_SIZE)

    @property
    def smallest(self) -> float:
        return min(LEGIBLE_TYPE / SIGLUM_SIZE, self.largest)

    @property
    def comfortable(self) -> float:
        return min(COMFORTABLE_TYPE / SIGLUM_SIZE, self.largest)

    def scale_for(self, width: float, height: float) -> float:
        """The largest that fits or, if that would be illegible, the smallest that is legible."""
        return max(min(self.largest, self.width / width, self.height / height), self.smallest)

    def holds(self, width: float, height: float) -> bool:
        return width <= self.width + 0.5 and height <= self.height + 0.5
