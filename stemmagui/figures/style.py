"""The editor's choices about how a stemma looks."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self, get_args

from stemmagui.model.errors import StemmaError
from stemmagui.model.stemma import Stemma

Layout = Literal["auto", "top-down", "left-to-right", "radial"]
ColourBy = Literal["reference", "date", "kind", "family"]

COLUMN_WIDTHS = {"One column": 85.0, "Book page": 115.0, "Two columns": 175.0}
"""Common widths of type areas, in millimetres."""


@dataclass(frozen=True)
class Family:
    """Witnesses that the editor has named together. They need not be a branch of the stemma."""

    name: str
    witnesses: frozenset[str]
    folded: bool = True
    """Whether the branches that hold only its members are drawn as one node."""


@dataclass(frozen=True)
class FigureStyle:
    colour: bool = True
    width_mm: float | None = None
    """The width of the column to fit; None takes what is needed of the page."""
    font: str = "serif"
    font_size: float = 10.0
    italic: bool = False
    superscript: bool = False
    """Whether to raise the end of a siglum such as M2 or M^ac."""
    bars: bool = True
    """Whether a bar under each witness shows its share of extant text."""
    support: bool = True
    key: bool = True
    """Whether a line below explains the bars, numbers, dashes and colours."""
    least_support: float = 0.0
    """Branches with less support than this percentage are collapsed."""
    centuries: bool = False
    """Whether copies stand at the height of their dates in the catalogue, beside a scale."""
    nudges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """How far the editor has moved copies, right and down, by their `nudge_key`."""
    layout: Layout = "auto"
    paged: bool = True
    """Whether to fit A4 pages, or else take one sheet of any size."""
    letters: bool = True
    """Whether lost copies where lines part have Greek letters, unless they are very many."""
    branch_lengths: bool = False
    colour_by: ColourBy = "reference"
    families: tuple[Family, ...] = ()

    def __post_init__(self) -> None:
        for chosen, choices in (
            (self.layout, get_args(Layout)),
            (self.colour_by, get_args(ColourBy)),
        ):
            if chosen not in choices:
                raise StemmaError(f"“{chosen}” is none of {', '.join(choices)}.")
        if self.width_mm is not None and not 20 <= self.width_mm <= 5000:
            raise StemmaError("A figure's width is from 20 to 5,000 mm.")

    def with_family(self, family: Family) -> Self:
        """In the place of any that has its name or its witnesses."""
        others = (
            old
            for old in self.families
            if old.name != family.name and old.witnesses != family.witnesses
        )
        return replace(self, families=(*others, family))


def nudge_key(stemma: Stemma, name: str) -> str:
    """Names of lost copies recur in other stemmata, so their key depends on their group too."""
    if name not in stemma.lost:
        return name
    return f"{name} {zlib.crc32(' '.join(sorted(stemma.groups[name])).encode()):08x}"
