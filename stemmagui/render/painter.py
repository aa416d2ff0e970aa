"""Paints a figure's shapes with QtGui, for the screen and for PDF and PNG alike."""

from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen

from stemmagui.figures.figure import (
    DASH,
    SUPERSCRIPT_RISE,
    SUPERSCRIPT_SIZE,
    Circle,
    Line,
    Raster,
    Rect,
    Run,
    Shape,
    Text,
    printable,
)
from stemmagui.figures.lettering import families
from stemmagui.figures.palette import Colour

# Qt rounds font sizes to pixels, so text is set large and scaled down.
_EM = 100
_LEFT_OF_ANCHOR = {"start": 0.0, "middle": 0.5, "end": 1.0}


def paint(
    painter: QPainter,
    shapes: Iterable[Shape],
    font: str = "serif",
    colour: Callable[[Colour], QColor] = QColor,
) -> None:
    """Draw in the painter's coordinates, a unit to a point. `colour` may apply a theme."""
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    faces = _Faces(font)
    for shape in shapes:
        if isinstance(shape, Text):
            painter.setPen(colour(shape.fill))
            _write(painter, shape, faces)
        elif isinstance(shape, Raster):
            _stretch(painter, shape)
        else:
            _draw(painter, shape, colour)
    painter.restore()


def _outline(line: Line) -> QPainterPath:
    points = [QPointF(x, y) for x, y in line.points]
    path = QPainterPath(points[0])
    if line.curved:
        for first, second, end in zip(points[1::3], points[2::3], points[3::3], strict=True):
            path.cubicTo(first, second, end)
    else:
        for point in points[1:]:
            path.lineTo(point)
    return path


def _draw(
    painter: QPainter, shape: Line | Rect | Circle, colour: Callable[[Colour], QColor]
) -> None:
    painter.setBrush(colour(shape.fill) if shape.fill else Qt.BrushStyle.NoBrush)
    pen = QPen(Qt.PenStyle.NoPen)
    if shape.stroke:
        pen = QPen(colour(shape.stroke), shape.stroke_width)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if isinstance(shape, Line) and shape.dashed:
            pen.setDashPattern([length / shape.stroke_width for length in DASH])
    painter.setPen(pen)
    match shape:
        case Line():
            painter.drawPath(_outline(shape))
        case Rect():
            painter.drawRect(QRectF(shape.x, shape.y, shape.width, shape.height))
        case Circle():
            painter.drawEllipse(QPointF(shape.x, shape.y), shape.radius, shape.radius)


def _stretch(painter: QPainter, raster: Raster) -> None:
    pixels = np.ascontiguousarray(raster.pixels)
    rows, columns, _ = pixels.shape
    image = QImage(pixels.data, columns, rows, 3 * columns, QImage.Format.Format_RGB888)
    painter.drawImage(QRectF(raster.x, raster.y, raster.width, raster.height), image.copy())


class _Faces(dict[tuple[bool, bool], tuple[QFont, QFontMetricsF]]):
    """A font and its measures, by whether it is italic and bold."""

    def __init__(self, font: str) -> None:
        self._families = list(families(font))

    def __missing__(self, style: tuple[bool, bool]) -> tuple[QFont, QFontMetricsF]:
        font = QFont(self._families)
        font.setPixelSize(_EM)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
        font.setItalic(style[0])
        font.setBold(style[1])
        self[style] = font, QFontMetricsF(font)
        return self[style]


def _write(painter: QPainter, text: Text, faces: _Faces) -> None:
    def size(run: Run) -> float:
        return text.size * (SUPERSCRIPT_SIZE if run.superscript else 1) / _EM

    backwards = text.right_to_left
    runs = text.runs[::-1] if backwards else text.runs
    widths = [
        faces[run.italic, run.bold][1].horizontalAdvance(printable(run.text)) * size(run)
        for run in runs
    ]
    painter.setLayoutDirection(
        Qt.LayoutDirection.RightToLeft if backwards else Qt.LayoutDirection.LeftToRight
    )
    left = -sum(widths) * _LEFT_OF_ANCHOR[text.anchor]
    page = painter.transform()
    for run, width in zip(runs, widths, strict=True):
        painter.translate(text.x, text.y)
        painter.rotate(-text.angle)
        painter.translate(left, -SUPERSCRIPT_RISE * text.size * run.superscript)
        painter.scale(size(run), size(run))
        painter.setFont(faces[run.italic, run.bold][0])
        painter.drawText(QPointF(), printable(run.text))
        painter.setTransform(page)
        left += width
