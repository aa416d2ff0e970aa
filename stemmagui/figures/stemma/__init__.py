"""The stemma as editors draw it."""

from stemmagui.figures.stemma.colouring import Colouring, branch_colouring, styled_colouring
from stemmagui.figures.stemma.drawing import Drawing, draw_stemma, stemma_figure
from stemmagui.figures.stemma.order import drawn_order
from stemmagui.figures.stemma.page import nudge_key

__all__ = [
    "Colouring",
    "Drawing",
    "branch_colouring",
    "draw_stemma",
    "drawn_order",
    "nudge_key",
    "stemma_figure",
    "styled_colouring",
]
