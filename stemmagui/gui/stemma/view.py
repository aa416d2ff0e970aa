"""A stemma that answers the pointer and the keyboard."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPicture
from PySide6.QtWidgets import QApplication, QToolTip

from stemmagui.figures.figure import Point, Shape
from stemmagui.figures.stemma import Drawing, nudge_key
from stemmagui.gui.stemma.canvas import Canvas
from stemmagui.gui.stemma.highlights import Highlighter
from stemmagui.gui.stemma.hits import Hit, Hits
from stemmagui.gui.widgets import tooltip
from stemmagui.gui.workspace import Selection
from stemmagui.render.painter import paint

_REACH_PIXELS = 5
_CROWDED = 0.6  # the zoom at which sigla cease to be legible
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)


@dataclass(frozen=True)
class Drop:
    copy: str
    key: str
    """Under which a nudge of this copy is kept."""
    target: Hit | None
    by: Point
    shifted: bool
    """Whether the Shift key was down."""


@dataclass
class _Press:
    start: QPoint
    last: QPoint
    hit: Hit | None
    dragging: bool = False


class StemmaView(Canvas):
    picked = Signal(Selection)
    dropped = Signal(Drop)
    opened = Signal(Hit)
    """On a double click."""
    menu_wanted = Signal(object, QPoint)
    """What is under the pointer, if anything, and where on the screen."""

    def __init__(self, draggable: bool) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.drawing: Drawing | None = None
        self.drops_on_lines = False
        """Outside the editor, a copy let go on a line is only being nudged."""
        self._draggable = draggable
        self._hits: Hits | None = None
        self._selection = Selection()
        self._placements: Mapping[str, float] = {}
        self._hovered: Hit | None = None
        self._press: _Press | None = None

    def show_drawing(self, drawing: Drawing | None, picture: QPicture | None = None) -> None:
        redrawn = not (drawing and self.drawing and drawing.tree == self.drawing.tree)
        if redrawn and self._press and self._press.hit:
            self._press = None  # what was pressed may be gone, or have another's name now
        self.drawing, self._hovered = drawing, None
        self._hits = Hits(drawing) if drawing else None
        size = (drawing.figure.width, drawing.figure.height) if drawing else (1, 1)
        self.show_picture(picture, *size)

    def show_selection(self, selection: Selection, placements: Mapping[str, float]) -> None:
        """`placements` are those of the one selected witness, if it is a fragment."""
        boxes = self.drawing.boxes if self.drawing else {}
        added = (selection.witnesses - self._selection.witnesses).intersection(boxes)
        if added and not selection.copy:
            self.ensureVisible(*boxes[min(added)].middle, 1, 1, 20, 20)
        self._selection, self._placements = selection, placements
        self.viewport().update()

    def position_of(self, name: str) -> QPoint:
        """Where a copy is in the viewport."""
        return self.mapFromScene(*self.drawing.boxes[name].middle) if self.drawing else QPoint()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.drawing:
            pen = Highlighter(self.drawing, self.palette().highlight().color().name())

            def overlay(shapes: Iterable[Shape], opacity: float) -> None:
                painter.setOpacity(opacity)
                paint(painter, shapes, pen.drawing.figure.font)

            overlay(pen.selection(self._selection), 0.3)
            overlay(pen.hit(self._hovered) if self._hovered else (), 0.2)
            overlay(pen.placements(min(self._selection.witnesses, default=""), self._placements), 1)
            if (name := self._carried()) and self._press:
                overlay(pen.ghost(name, self._on_page(self._press.last)), 1)
        super().drawForeground(painter, rect)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            at = event.position().toPoint()
            self._press = _Press(at, at, self._hit(at))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, press = event.position().toPoint(), self._press
        if not press:
            self._hover(self._hit(at))
            return
        press.dragging |= (at - press.start).manhattanLength() >= QApplication.startDragDistance()
        if self._carried():
            self._hovered = self._target(at)
            self.viewport().update()
        elif press.dragging:
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan(at - press.last)
        press.last = at

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at, name = event.position().toPoint(), self._carried()
        target, press, self._press = self._target(at), self._press, None
        self._hover(None)
        if press and name and self.drawing:
            (x, y), (old_x, old_y) = self._on_page(at), self._on_page(press.start)
            shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            key = nudge_key(self.drawing.tree, name)
            self.dropped.emit(Drop(name, key, target, (x - old_x, y - old_y), shifted))
        elif press and not press.dragging:
            self._pick(press.hit, adding=bool(event.modifiers() & _ADDING))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        # In a crowd too small to read, everything is a hit, and the editor wants a closer look.
        if self.zoom > _CROWDED and (hit := self._hit(at)):
            self.opened.emit(hit)
        else:
            self.zoom_to_and_fro(at)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        hit = self._hit(event.pos()) if by_mouse else None
        among_several = (
            self._selection.copy is None and hit and hit.copy in self._selection.witnesses
        )
        if hit and not hit.contamination and not among_several:
            self._pick(hit)
        at, name = event.pos(), self._selection.copy
        if not by_mouse and name and self.drawing and name in self.drawing.boxes:
            at = self.position_of(name)
        self.menu_wanted.emit(hit, self.viewport().mapToGlobal(at))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape:
            if not self._press:
                self._pick(None)
            self._press = None
            self._hover(None)
        elif key in _ARROWS and self.drawing:
            name = self._neighbour(self.drawing, Qt.Key(key))
            self._pick(Hit(name, on_line=True))
            self.ensureVisible(*self.drawing.boxes[name].middle, 1, 1)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._hits and (hit := self._hit(event.pos())):
            QToolTip.showText(event.globalPos(), tooltip(self._hits.description(hit)), self)
            return True
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        return super().viewportEvent(event)

    def _on_page(self, at: QPoint) -> Point:
        point = self.mapToScene(at)
        return point.x(), point.y()

    def _hit(self, at: QPoint) -> Hit | None:
        return self._hits.at(self._on_page(at), _REACH_PIXELS / self.zoom) if self._hits else None

    def _carried(self) -> str | None:
        press = self._press
        if self._draggable and press and press.dragging and press.hit and not press.hit.on_line:
            return press.hit.copy
        return None

    def _target(self, at: QPoint) -> Hit | None:
        """What the carried copy would be dropped on: anything but itself and its own lines."""
        hit, name = self._hit(at), self._carried()
        if not (hit and name and self.drawing) or hit.copy == name or hit.contamination:
            return None
        own = hit.copy in self.drawing.tree.children[name]
        return None if hit.on_line and (own or not self.drops_on_lines) else hit

    def _hover(self, hit: Hit | None) -> None:
        shape = Qt.CursorShape.PointingHandCursor if hit else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)
        if hit != self._hovered or not hit:
            self._hovered = hit
            self.viewport().update()

    def _pick(self, hit: Hit | None, adding: bool = False) -> None:
        """An ancestor's siglum picks that witness alone, and the line above it the branch."""
        if not (hit and self.drawing):
            self.picked.emit(self._selection if adding else Selection())
            return
        tree, old = self.drawing.tree, self._selection.witnesses
        alone = not hit.on_line and hit.copy not in tree.lost and tree.children[hit.copy]
        group = frozenset([hit.copy]) if alone else tree.groups[hit.copy]
        if adding:
            group = old - group if group <= old else old | group
        copy = None if alone or adding else hit.copy
        self.picked.emit(replace(self._selection, witnesses=group, copy=copy))

    def _neighbour(self, drawing: Drawing, arrow: Qt.Key) -> str:
        """The exemplar, the first copy, or the sibling on one side."""
        tree = drawing.tree
        name = self._selection.copy or min(self._selection.witnesses, default="")
        if name not in drawing.boxes:
            return tree.tops[0]
        link = tree.link_above.get(name)
        if arrow == Qt.Key.Key_Up:
            return link.exemplar if link else name
        family = tree.children[link.exemplar] if link else tree.tops
        row = sorted(
            tree.children[name] if arrow == Qt.Key.Key_Down else family,
            key=drawing.boxes.__getitem__,
        )
        if arrow == Qt.Key.Key_Down:
            return row[0] if row else name
        return row[(row.index(name) + (1 if arrow == Qt.Key.Key_Right else -1)) % len(row)]
