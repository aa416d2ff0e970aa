"""A network that answers the pointer."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QToolTip

from stemmagui.figures.figure import Circle, Line, Shape
from stemmagui.figures.network.drawing import NetworkDrawing, points
from stemmagui.gui.stemma.canvas import Canvas, Picture
from stemmagui.gui.widgets import tooltip
from stemmagui.model.sigla import listed
from stemmagui.render.painter import paint

_REACH_PIXELS = 5
_CROWDED = 0.5  # the zoom at which sigla cannot be made out
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
ZOOM_STEP = 1.4
_ZOOM_KEYS = {
    Qt.Key.Key_Plus: ZOOM_STEP,
    Qt.Key.Key_Equal: ZOOM_STEP,
    Qt.Key.Key_Minus: 1 / ZOOM_STEP,
    Qt.Key.Key_0: 0,
}


class NetworkView(Canvas):
    picked = Signal(frozenset)
    """A witness, one side of a split, or nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The network")
        self.setMouseTracking(True)
        self.setDragMode(Canvas.DragMode.ScrollHandDrag)
        self.drawing: NetworkDrawing | None = None
        self._selected = self._hovered = frozenset[str]()
        self._pressed: QPoint | None = None

    def show_drawing(self, drawing: NetworkDrawing | None, picture: Picture | None = None) -> None:
        self.drawing, self._hovered = drawing, frozenset()
        size = (drawing.figure.width, drawing.figure.height) if drawing else (1, 1)
        self.show_picture(picture, *size)

    def show_selection(self, witnesses: frozenset[str]) -> None:
        added, self._selected = witnesses - self._selected, witnesses
        if self.drawing and len(added) == 1 and min(added) in self.drawing.network.witnesses:
            at = self.mapToScene(self.position_of(min(added)))
            if self.zoom < _CROWDED:
                self.zoom_to((at.x(), at.y()))
            self.ensureVisible(at.x(), at.y(), 1, 1, 20, 20)
        self.viewport().update()

    def position_of(self, siglum: str) -> QPoint:
        """Where its label is in the viewport."""
        assert self.drawing
        x, y = self.drawing.labels.middles[self.drawing.network.witnesses.index(siglum)].tolist()
        return self.mapFromScene(x, y)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.drawing:
            colour = self.palette().accent().color().name()
            for group, opacity in {self._hovered: 0.5, self._selected: 1.0}.items():
                for shapes, share in _marks(self.drawing, group, colour, 1 / self.zoom):
                    painter.setOpacity(opacity * share)
                    paint(painter, shapes)
            painter.setOpacity(1)
        super().drawForeground(painter, rect)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._pressed is None:
            self._hover(self._under(event.position().toPoint()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        at, pressed, self._pressed = event.position().toPoint(), self._pressed, None
        if (
            pressed is not None
            and (at - pressed).manhattanLength() < QApplication.startDragDistance()
        ):
            group = self._under(at)
            self.picked.emit(self._selected ^ group if event.modifiers() & _ADDING else group)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom_to_and_fro(event.position().toPoint())

    def event(self, event: QEvent) -> bool:
        # The menu's shortcuts for zooming are the stemma's.
        override = event.type() == QEvent.Type.ShortcutOverride
        if override and isinstance(event, QKeyEvent) and event.key() in _ZOOM_KEYS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Cancel):
            self.picked.emit(frozenset())
        elif event.key() in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (group := self._under(event.pos())):
            QToolTip.showText(event.globalPos(), tooltip(self._description(group)), self)
            return True
        if event.type() == QEvent.Type.Leave:
            self._hover(frozenset())
        return super().viewportEvent(event)

    def _under(self, at: QPoint) -> frozenset[str]:
        if not (drawing := self.drawing):
            return frozenset()
        point = self.mapToScene(at)
        if (witness := drawing.labels.at(point.x(), point.y())) is not None:
            return frozenset({drawing.network.witnesses[witness]})
        split = drawing.layout.split_near(point.x(), point.y(), _REACH_PIXELS / self.zoom)
        return frozenset(() if split is None else drawing.network.side(split))

    def _hover(self, group: frozenset[str]) -> None:
        shape = Qt.CursorShape.PointingHandCursor if group else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)
        if group != self._hovered:
            self._hovered = group
            self.viewport().update()

    def _description(self, group: frozenset[str]) -> str:
        assert self.drawing
        network, lines = self.drawing.network, [listed(group, 20)]
        if (split := network.split_of(group)) is not None:
            name = "Its own branch" if len(group) == 1 else "Weight"
            lines.append(f"{name}: {network.weights[split]:.4f}")
        if len(group) == 1 and min(group) in network.delta:
            lines.append(f"Delta score: {network.delta[min(group)]:.3f}")
        return "\n".join(lines)


def _marks(
    drawing: NetworkDrawing, group: frozenset[str], colour: str, pixel: float
) -> Iterable[tuple[list[Shape], float]]:
    """The group's sigla and its split, if it is one, each with its opacity."""
    rows = [row for row, siglum in enumerate(drawing.network.witnesses) if siglum in group]
    if not rows:
        return
    layout, corners = drawing.layout, drawing.labels.corners()[rows]
    # Frames and rings, which leave the colours of the readings to be seen.
    yield [Line(points(box), None, fill=colour) for box in corners], 0.12
    yield [Line(points(box[[0, 1, 2, 3, 0]]), colour, pixel) for box in corners], 1
    yield [Circle(x, y, 3 * pixel, None, colour, pixel) for x, y in points(layout.tips[rows])], 1
    split = drawing.network.split_of(group)
    if split is not None and drawing.shown[split]:
        band, tails = points(layout.band(split)), layout.edges(split)
        yield [Line(band, colour, pixel, fill=colour)], 0.55
        shores = ((tail, tail + layout.steps[split]) for tail in (tails[0], tails[-1]))
        yield [Line(tuple((x, y) for x, y in shore), colour, 2.5 * pixel) for shore in shores], 1
