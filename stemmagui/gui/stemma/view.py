"""A stemma that answers the pointer and the keyboard."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QToolTip

from stemmagui.figures.figure import Circle, Point, Shape
from stemmagui.figures.palette import PAPER
from stemmagui.figures.stemma import Drawing
from stemmagui.gui.stemma.canvas import Canvas, Picture
from stemmagui.gui.stemma.dropping import Drop, foretold
from stemmagui.gui.stemma.highlights import Highlighter
from stemmagui.gui.stemma.hits import Hit, Hits
from stemmagui.gui.widgets import label, tooltip
from stemmagui.gui.workspace import Selection
from stemmagui.render.painter import paint

_REACH_PIXELS = 5
_CROWDED = 0.6  # the zoom at which sigla cease to be legible
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_Key = Qt.Key
# The keys that lead to the exemplar, the first copy, the sibling before and the one after.
_DOWNWARD = (_Key.Key_Up, _Key.Key_Down, _Key.Key_Left, _Key.Key_Right)
_SIDEWAYS = (_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down)
_MOST_SEEN_WHOLE = 60


@dataclass
class _Press:
    start: QPoint
    last: QPoint
    hit: Hit | None
    dragging: bool = False
    drop: Drop | None = None
    """What letting go would do now."""


class StemmaView(Canvas):
    picked = Signal(Selection)
    dropped = Signal(Drop)
    opened = Signal(Hit)
    """On a double click."""
    menu_wanted = Signal(object, QPoint)
    """What is under the pointer, if anything, and where on the screen."""
    typed = Signal(str)
    claim_clicked = Signal(Hit)
    """A dashed link, or the framed probability of a descriptus."""

    def __init__(self, draggable: bool) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.drawing: Drawing | None = None
        self._forecast = label(wrap=False)
        self._forecast.setParent(self.viewport())
        self._forecast.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._forecast.setForegroundRole(QPalette.ColorRole.HighlightedText)
        self._forecast.setBackgroundRole(QPalette.ColorRole.Highlight)
        self._forecast.setAutoFillBackground(True)
        self._forecast.setMargin(4)
        self._forecast.hide()
        self._opened_as: object = None
        self._draggable = draggable
        self._hits: Hits | None = None
        self._selection = Selection()
        self._placements: Mapping[str, float] = {}
        self._hovered: Hit | None = None
        self._press: _Press | None = None

    def show_drawing(self, drawing: Drawing | None, picture: Picture | None = None) -> None:
        redrawn = not (drawing and self.drawing and drawing.tree == self.drawing.tree)
        if redrawn and self._press and self._press.hit:
            self._press = None  # what was pressed may be gone, or have another's name now
            self._forecast.hide()
        self.drawing, self._hovered = drawing, None
        self._hits = Hits(drawing) if drawing else None
        size = (drawing.figure.width, drawing.figure.height) if drawing else (1, 1)
        self.show_picture(picture, *size)
        if drawing and self._opened_as != drawing.layout:
            self._opened_as = drawing.layout
            self._open(drawing)

    def start_afresh(self) -> None:
        """The next drawing is of another tradition."""
        self._opened_as = None
        self.fit()

    @property
    def forecast(self) -> str:
        """What the view says that the drag under way will do."""
        return "" if self._forecast.isHidden() else self._forecast.text()

    def _open(self, drawing: Drawing) -> None:
        if drawing.layout != "top-down":
            self.open_at((drawing.figure.width / 2, 0))
        elif len(drawing.tree.witnesses) > _MOST_SEEN_WHOLE:
            self.open_at(drawing.boxes[drawing.tree.tops[0]].middle)
        else:
            self.fit()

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
                overlay(self._new_copy(pen), 1)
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
            self._foretell(press, self._drop(at, event.modifiers()), at)
            self.viewport().update()
        elif press.dragging:
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan(at - press.last)
        press.last = at

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drop = self._drop(event.position().toPoint(), event.modifiers())
        press, self._press = self._press, None
        self._hover(None)
        if drop:
            self.dropped.emit(drop)
        elif press and not press.dragging:
            if onwards := self.drawing and self.drawing.continuation(self._on_page(press.start)):
                self.zoom_to(onwards)
            else:
                self._pick(press.hit, adding=bool(event.modifiers() & _ADDING))
                if press.hit and (press.hit.framed or press.hit.contamination):
                    self.claim_clicked.emit(press.hit)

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
        name = name or min(self._selection.witnesses, default=None)
        if not by_mouse and name and self.drawing and name in self.drawing.boxes:
            at, hit = self.position_of(name), Hit(name)
        self.menu_wanted.emit(hit, self.viewport().mapToGlobal(at))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Shift:
            self._shift(event)
        elif key == Qt.Key.Key_Escape:
            if not self._press:
                self._pick(None)
            self._press = None
            self._hover(None)
        elif key in _DOWNWARD and self.drawing:
            name = self._neighbour(self.drawing, Qt.Key(key))
            self._pick(Hit(name, on_line=True))
            self.ensureVisible(*self.drawing.boxes[name].middle, 1, 1)
        elif event.text().isalnum() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Shift:
            self._shift(event)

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
        if not (self.drawing and self._hits):
            return None
        return self._hits.at(self._on_page(at), _REACH_PIXELS / self.zoom)

    def _carried(self) -> str | None:
        press = self._press
        if self._draggable and press and press.dragging and press.hit and not press.hit.on_line:
            return None if self._stands_for_several(press.hit) else press.hit.copy
        return None

    def _stands_for_several(self, hit: Hit) -> bool:
        """A fold of sibling branches is no copy of the stemma, to be moved or hung from."""
        fold = self.drawing and self.drawing.folds.get(hit.copy)
        return bool(fold and len(fold.branches) > 1)

    def _drop(self, at: QPoint, keys: Qt.KeyboardModifier) -> Drop | None:
        if not ((name := self._carried()) and self._press and self.drawing):
            return None
        (x, y), (old_x, old_y) = self._on_page(at), self._on_page(self._press.start)
        shifted = bool(keys & Qt.KeyboardModifier.ShiftModifier)
        key = self.drawing.nudge_key(name)
        return Drop(name, key, self._target(at), (x - old_x, y - old_y), shifted)

    def _foretell(self, press: _Press, drop: Drop | None, at: QPoint) -> None:
        press.drop, self._hovered = drop, drop.target if drop else None
        forecast, room = self._forecast, self.viewport().size()
        forecast.setText(foretold(self.drawing.tree, drop) if self.drawing and drop else "")
        forecast.adjustSize()
        below = at.y() + 20 + forecast.height() < room.height()
        left = max(min(at.x() + 14, room.width() - forecast.width()), 0)
        forecast.move(left, at.y() + 20 if below else at.y() - 30 - forecast.height())
        forecast.setVisible(bool(forecast.text()))

    def _shift(self, event: QKeyEvent) -> None:
        if (press := self._press) and press.drop:
            down = event.type() == QEvent.Type.KeyPress
            self._foretell(press, replace(press.drop, shifted=down), press.last)
            self.viewport().update()

    def _new_copy(self, pen: Highlighter) -> list[Shape]:
        """The lost exemplar that a drop on a line will add."""
        if (press := self._press) and press.drop and press.drop.adds_exemplar:
            return [Circle(*self._on_page(press.last), 2.6, PAPER, pen.colour, 1.2)]
        return []

    def _target(self, at: QPoint) -> Hit | None:
        """What the carried copy would be dropped on: anything but itself and its own lines."""
        hit, name = self._hit(at), self._carried()
        if not (hit and name and self.drawing) or hit.copy == name or hit.contamination:
            return None
        own = hit.copy in self.drawing.tree.children[name]
        return None if (hit.on_line and own) or self._stands_for_several(hit) else hit

    def _hover(self, hit: Hit | None) -> None:
        self._forecast.hide()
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
        fold = self.drawing.folds.get(hit.copy)
        alone = not (hit.on_line or fold or hit.copy in tree.lost) and tree.children[hit.copy]
        group = (
            fold.witnesses if fold else frozenset([hit.copy]) if alone else tree.groups[hit.copy]
        )
        if adding:
            group = old - group if group <= old else old | group
        copy = None if alone or adding or self._stands_for_several(hit) else hit.copy
        self.picked.emit(replace(self._selection, witnesses=group, copy=copy))

    def _neighbour(self, drawing: Drawing, arrow: Qt.Key) -> str:
        """The exemplar, the first copy, or the sibling on one side."""
        tree = drawing.tree
        name = self._selection.copy or min(self._selection.witnesses, default="")
        if name not in drawing.boxes:
            return tree.tops[0]
        name = drawing.shown_as(name)
        link = tree.link_above.get(name)
        up, down, _, onwards = _SIDEWAYS if drawing.layout == "left-to-right" else _DOWNWARD
        if arrow == up:
            return link.exemplar if link else name
        family = tree.children[link.exemplar] if link else tree.tops
        row = [
            n
            for n in (tree.children[name] if arrow == down else family)
            if drawing.shown_as(n) == n
        ]
        if drawing.layout == "top-down":
            row.sort(key=drawing.boxes.__getitem__)
        if arrow == down:
            return row[0] if row else name
        return row[(row.index(name) + (1 if arrow == onwards else -1)) % len(row)]
