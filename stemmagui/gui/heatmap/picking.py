"""The heatmap under the mouse and the keyboard."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip

from stemmagui.figures.heatmap import Heatmap
from stemmagui.gui.heatmap.view import HeatmapView
from stemmagui.gui.widgets import tooltip
from stemmagui.gui.workspace import Selection
from stemmagui.model.collation import Collation, Gap
from stemmagui.model.wording import counted

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}
_ZOOMS = {"+": 1.6, "=": 1.6, "-": 1 / 1.6, "0": 0.0}
_CLOSEST = 1e9


def described(collation: Collation, row: int, place: int) -> str:
    cell = collation.cell(row, place)
    if isinstance(cell, frozenset):
        reading = "uncertain: " + " or ".join(sorted(word or "an omission" for word in cell))
    else:
        reading = cell.name.lower() if isinstance(cell, Gap) else f"“{cell}”"
    if collation.imputed is not None and collation.imputed[row, place]:
        reading += ", imputed"
    return f"{collation.witnesses[row]}, place {collation.locus(place)}\n{reading}"


def _summed_up(heatmap: Heatmap, row: int, places: range) -> str:
    siglum = heatmap.collation.witnesses[row]
    differs = f", and differs at {counted(heatmap.differences(places).item(row), 'place')}"
    return f"{siglum} has {heatmap.coverage[siglum]:.0%} of the text{differs * heatmap.differing}."


class PickableHeatmap(HeatmapView):
    picked = Signal(Selection)
    menu_wanted = Signal(QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Map of missing text")
        self._anchor = self._cursor = (0, 0)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.heatmap:
            cell = self.cell_at(QPointF(event.pos()))
            text, box = described(self.heatmap.collation, *cell), self.cell_rect(*cell)
            if event.pos().x() >= self.area.right():
                text = _summed_up(self.heatmap, cell[0], self.passage)
                box.moveLeft(event.pos().x())
            QToolTip.showText(
                event.globalPos(), tooltip(text), self.viewport(), box.toAlignedRect()
            )
            return True
        return super().viewportEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if abs(turn.x()) > abs(turn.y()) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            super().wheelEvent(event)
        else:
            self.zoom_by(1.4 ** (turn.y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.heatmap or event.button() != Qt.MouseButton.LeftButton:
            return
        cell = self.cell_at(event.position())
        if event.position().x() < self.area.right():
            self._pick(cell, extend=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
            return
        siglum = frozenset({self.heatmap.collation.witnesses[cell[0]]})
        adding = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        self.picked.emit(Selection(self.selection.witnesses ^ siglum if adding else siglum))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self.selection.places:
            self._pick(self.cell_at(event.position()), extend=True)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom_by(_CLOSEST if self.zoom == 1 else 0, event.position())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        cell = self.cell_at(QPointF(event.pos()))
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        on_cells = by_mouse and event.pos().x() < self.area.right()
        if on_cells and cell[1] not in self.selection.places:
            self._pick(cell, extend=False)
        self.menu_wanted.emit(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in _ZOOMS:
            self.zoom_by(_ZOOMS[event.text()])
        elif event.key() == Qt.Key.Key_Escape:
            self.picked.emit(Selection())
        elif step := _ARROWS.get(event.key()):
            moved = self.cell_rect(self._cursor[0] + step[0], self._cursor[1] + step[1]).center()
            self._pick(
                self.cell_at(moved), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            )
        else:
            super().keyPressEvent(event)

    def _pick(self, cell: tuple[int, int], extend: bool) -> None:
        if not self.heatmap:
            return
        self._anchor, self._cursor = self._anchor if extend else cell, cell
        (top, bottom), (left, right) = map(sorted, zip(self._anchor, cell, strict=True))
        sigla = frozenset(self.heatmap.collation.witnesses[top : bottom + 1])
        self.picked.emit(Selection(sigla, places=range(left, min(right + 1, self.shape[1]))))
