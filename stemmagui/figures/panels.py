"""Several figures on one page, each under its heading."""

from collections.abc import Sequence
from dataclasses import replace

from stemmagui.figures.figure import Circle, Figure, Line, Run, Shape, Text
from stemmagui.figures.lettering import shortened

_HEADING_SIZE, _HEADING_HEIGHT = 10.0, 18.0


def panels(figures: Sequence[tuple[str, Figure]], stacked: bool = False) -> Figure:
    """Side by side, or one above another, each at its own size on paper."""
    shapes: list[Shape] = []
    left = top = width = height = 0.0
    for heading, figure in figures:
        room = figure.width * figure.scale
        runs = (Run(shortened(heading, _HEADING_SIZE, 0.9 * room), bold=True),)
        top += _HEADING_HEIGHT
        shapes.append(Text(left + room / 2, top - 4, runs, _HEADING_SIZE, "middle", role="heading"))
        shapes += (_placed(shape, left, top, figure.scale) for shape in figure.shapes)
        width, height = max(width, left + room), max(height, top + figure.height * figure.scale)
        left, top = (0, height) if stacked else (width, 0)
    first = figures[0][1]
    return Figure(width, height, tuple(shapes), first.font, first.title)


def _placed(shape: Shape, left: float, top: float, scale: float) -> Shape:
    if isinstance(shape, Line):
        points = tuple((left + x * scale, top + y * scale) for x, y in shape.points)
        return replace(shape, points=points, stroke_width=shape.stroke_width * scale)
    x, y = left + shape.x * scale, top + shape.y * scale
    if isinstance(shape, Text):
        return replace(shape, x=x, y=y, size=shape.size * scale)
    if isinstance(shape, Circle):
        return replace(
            shape, x=x, y=y, radius=shape.radius * scale, stroke_width=shape.stroke_width * scale
        )
    return replace(shape, x=x, y=y, width=shape.width * scale, height=shape.height * scale)
