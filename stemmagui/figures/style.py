"""The editor's choices about how a stemma looks."""

from collections.abc import Mapping
from dataclasses import dataclass, field

COLUMN_WIDTHS = {"One column": 85.0, "Book page": 115.0, "Two columns": 175.0}
"""Common widths of type areas, in millimetres."""


@dataclass(frozen=True)
class FigureStyle:
    colour: bool = True
    width_mm: float | None = None
    """The width of the column to fit; None lets the stemma take the room it needs."""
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
