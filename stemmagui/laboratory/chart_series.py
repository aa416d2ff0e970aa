"""How each metric is drawn. Colour, marker and dash together tell it from the others."""

from stemmagui.figures.figure import Circle, Line, Point, Shape
from stemmagui.figures.palette import DISTINCT, INK, MUTED, Colour
from stemmagui.metrics.strings.registry import METRICS

# The palette's two darkest colours would be lost in a dark window.
_COLOURS = (*DISTINCT[:6], DISTINCT[7], MUTED, INK)
_POLYGONS = (
    ((0, -1.3), (1.15, 0.8), (-1.15, 0.8)),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
)
_NUMBER = {metric: number for number, metric in enumerate(METRICS)}


def series_line(metric: str, points: tuple[Point, ...], width: float = 0.9) -> Line:
    dashed = _NUMBER[metric] >= len(_COLOURS)
    return Line(points, _colour(metric), width, dashed=dashed, role=f"curve {metric}")


def marker(metric: str, at: Point, radius: float) -> Shape:
    (x, y), colour, role = at, _colour(metric), f"point {metric}"
    kind = _NUMBER[metric] % (len(_POLYGONS) + 1)
    if kind == len(_POLYGONS):
        return Circle(x, y, radius, colour, role=role)
    corners = tuple((x + radius * dx, y + radius * dy) for dx, dy in _POLYGONS[kind])
    return Line(corners, None, fill=colour, role=role)


def _colour(metric: str) -> Colour:
    return _COLOURS[_NUMBER[metric] % len(_COLOURS)]
