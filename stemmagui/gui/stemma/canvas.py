"""Shows a figure in the window's theme, to be zoomed and panned."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QNativeGestureEvent,
    QPainter,
    QPalette,
    QPicture,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from stemmagui.figures.figure import Figure, Point, extent
from stemmagui.figures.palette import PAPER, Colour, blend, rgb
from stemmagui.render.painter import paint
from stemmagui.runtime.job import Job

_LARGEST_FIT = 2.0
_LEGIBLE_ZOOM = 1.4
_LARGEST_ZOOM = 8.0
_WHEEL_NOTCH = 120
_BATCH = 100
_LEAST_OPENING, _MOST_OPENING = 0.9, 1.2

Picture = Sequence[tuple[QRectF, QPicture]]
"""A figure ready to be replayed quickly: batches of shapes, each with the area that it inks."""


@dataclass(frozen=True)
class Theme:
    paper: Colour
    ink: Colour

    @classmethod
    def of(cls, palette: QPalette) -> "Theme":
        return cls(palette.base().color().name(), palette.text().color().name())

    def colour(self, colour: Colour) -> QColor:
        """Greys run from the theme's ink to its paper, and on dark paper hues are lightened."""
        channels = rgb(colour)
        if len(set(channels)) == 1:
            return QColor(blend(self.ink, self.paper, channels[0] / 255))
        dark = sum(rgb(self.paper)) < sum(rgb(self.ink))
        return QColor(
            blend(colour, PAPER, max(0.75 - sum(channels) / 765, 0.15)) if dark else colour
        )

    def recorded(self, figure: Figure, job: Job) -> Picture:
        """This can run off the GUI thread."""
        picture, colour = [], cache(self.colour)
        for start in range(0, len(figure.shapes), _BATCH):
            job.check()
            shapes, batch = figure.shapes[start : start + _BATCH], QPicture()
            with QPainter(batch) as painter:
                paint(painter, shapes, figure.font, colour)
            picture.append((QRectF(*(QPointF(*corner) for corner in extent(shapes))), batch))
        return picture


class Canvas(QGraphicsView):
    """The figure follows the size of the view until the editor zooms in."""

    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._picture: Picture = ()
        self._fitted = True
        self._start: Point | None = None
        self.dimmed = False

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def show_picture(self, picture: Picture | None, width: float, height: float) -> None:
        self._picture = picture or ()
        self.setSceneRect(0, 0, width, height)
        self.resetCachedContent()
        self._follow()
        self.viewport().update()

    def dim(self, dimmed: bool) -> None:
        self.dimmed = dimmed
        self.viewport().update()

    def fit(self) -> None:
        self._start = None
        self._set_zoom(0)

    def open_at(self, start: Point) -> None:
        """Show the whole if it can be read, or else this point at a size that can."""
        self._start, self._fitted = start, True
        self._follow()

    def zoom_to(self, point: Point) -> None:
        self._start = None
        self._set_zoom(max(self.zoom, _LEGIBLE_ZOOM))
        self.centerOn(*point)

    def _follow(self) -> None:
        if self._fitted:
            self._set_zoom(0)
            if self._start and self.zoom < _LEAST_OPENING:
                across = 0.96 * self.width() / max(self.sceneRect().width(), 1)
                self._set_zoom(min(max(across, _LEAST_OPENING), _MOST_OPENING))
                self.centerOn(*self._start)

    def zoom_by(self, factor: float, about: QPoint | None = None) -> None:
        about = self.viewport().rect().center() if about is None else about
        held, self._start = self.mapToScene(about), None
        self._set_zoom(self.zoom * factor)
        self.pan(about - self.mapFromScene(held))

    def zoom_to_and_fro(self, about: QPoint) -> None:
        """From the whole figure to legible sigla at this point, or back."""
        self.zoom_by(max(_LEGIBLE_ZOOM / self.zoom, 2) if self._fitted else 0, about)

    def pan(self, by: QPoint) -> None:
        for bar, step in (self.horizontalScrollBar(), by.x()), (self.verticalScrollBar(), by.y()):
            bar.setValue(bar.value() - step)

    def _set_zoom(self, zoom: float) -> None:
        page = self.sceneRect()
        across, down = (
            (self.width() - 4) / max(page.width(), 1),
            (self.height() - 4) / max(page.height(), 1),
        )
        whole = max(min(across, down, _LARGEST_FIT), 1e-4)
        self._fitted = zoom <= whole * 1.01
        zoom = whole if self._fitted else min(zoom, _LARGEST_ZOOM)
        self.setTransform(QTransform.fromScale(zoom, zoom))

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, self.palette().base())
        for area, batch in self._picture:
            if area.intersects(QRectF(rect)):
                painter.drawPicture(QPointF(), batch)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.dimmed:
            veil = self.palette().base().color()
            veil.setAlphaF(0.65)
            painter.fillRect(rect, veil)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._follow()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms; two fingers on a touchpad scroll."""
        control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if control or (event.phase() == Qt.ScrollPhase.NoScrollPhase and event.angleDelta().y()):
            self.zoom_by(
                1.25 ** (event.angleDelta().y() / _WHEEL_NOTCH), event.position().toPoint()
            )
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom_by(1 + event.value(), event.position().toPoint())
            return True
        return super().viewportEvent(event)
