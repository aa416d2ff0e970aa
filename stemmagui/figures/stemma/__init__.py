"""The stemma as editors draw it."""

from stemmagui.figures.stemma.colouring import Colouring, branch_colouring, styled_colouring
from stemmagui.figures.stemma.drawing import Drawing, draw_stemma, stemma_figure
from stemmagui.figures.stemma.order import drawn_order

__all__ = [
    "Colouring",
    "Drawing",
    "branch_colouring",
    "draw_stemma",
    "drawn_order",
    "stemma_figure",
    "styled_colouring",
]
