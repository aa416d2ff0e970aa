"""Several figures on one page, each under its heading."""

from collections.abc import Sequence

from stemmagui.figures.figure import Figure, Run, Shape, Text, placed
from stemmagui.figures.lettering import shortened

_HEADING_SIZE, _HEADING_HEIGHT = 10.0, 18.0


def panels(figures: Sequence[tuple[str, Figure]], stacked: bool = False) -> Figure:
    """Side by side, or one above another, each at its own size on paper.

    If one runs over several pages, each begins a page.
    """
    paged = any(figure.breaks for _, figure in figures)
    shapes: list[Shape] = []
    breaks: list[float] = []
    left = top = width = height = 0.0
    for heading, figure in figures:
        room = figure.width * figure.scale
        runs = (Run(shortened(heading, _HEADING_SIZE, 0.9 * room), bold=True),)
        breaks += [top] if paged and top else []
        top += _HEADING_HEIGHT
        breaks += (top + y * figure.scale for y in figure.breaks)
        shapes.append(Text(left + room / 2, top - 4, runs, _HEADING_SIZE, "middle", role="heading"))
        shapes += (placed(shape, left, top, figure.scale) for shape in figure.shapes)
        width, height = max(width, left + room), max(height, top + figure.height * figure.scale)
        left, top = (0, height) if stacked or paged else (width, 0)
    first = figures[0][1]
    notices = tuple(dict.fromkeys(notice for _, figure in figures for notice in figure.notices))
    return Figure(width, height, tuple(shapes), first.font, first.title, 1, tuple(breaks), notices)
