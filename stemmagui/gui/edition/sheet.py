"""Running text in which every word knows its place."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPalette,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QTextEdit

from stemmagui.figures.palette import blend
from stemmagui.gui.fonts import reading_font

Run = tuple[str, QTextCharFormat]
Piece = tuple[range, list[Run]]
"""Places, and what is written for them. The pieces of a sheet begin in the order of the places."""

_Flag = Qt.TextInteractionFlag


class Sheet(QTextEdit):
    picked = Signal(range)

    def __init__(self, tip: str, scale: float) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.setToolTip(tip)
        self.setTextInteractionFlags(_Flag.TextSelectableByMouse | _Flag.TextSelectableByKeyboard)
        self.setFont(reading_font(scale))
        self.document().setDocumentMargin(12)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._places: list[range] = []
        self._starts: list[int] = []
        self._stops: list[int] = []

    def dim(self, dimmed: bool) -> None:
        """While the text is out of date. A disabled sheet would lose the keyboard."""
        palette = QPalette()
        if dimmed:
            palette.setBrush(QPalette.ColorRole.Text, palette.placeholderText())
        self.setPalette(palette)

    def write(self, pieces: Iterable[Piece], between: str, right_to_left: bool) -> None:
        document = self.document()
        scrolled, cursor = self.verticalScrollBar().value(), QTextCursor(document)
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        _direct(document, cursor, right_to_left)
        self._places, self._starts, self._stops = [], [], []
        for places, runs in pieces:
            self._places.append(places)
            self._starts.append(cursor.position())
            for text, form in runs:
                cursor.insertText(text, form)
            self._stops.append(cursor.position())
            cursor.insertText(between, QTextCharFormat())
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(scrolled)

    def light(self, places: range) -> None:
        met = [
            number
            for number, own in enumerate(self._places if places else ())
            if own.start < places.stop and places.start < own.stop
        ]
        palette, marks = self.palette(), []
        colour = blend(palette.base().color().name(), palette.highlight().color().name(), 0.35)
        if met:
            mark, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
            cursor.setPosition(self._starts[met[0]])
            if not self.viewport().rect().contains(box := self.cursorRect(cursor)):
                bar = self.verticalScrollBar()
                bar.setValue(bar.value() + box.top() - self.viewport().height() // 3)
            cursor.setPosition(self._stops[met[-1]], QTextCursor.MoveMode.KeepAnchor)
            form = QTextCharFormat()
            form.setBackground(QColor(colour))
            mark.cursor, mark.format = cursor, form
            marks.append(mark)
        self.setExtraSelections(marks)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self.pick()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        super().keyReleaseEvent(event)
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.pick()

    def pick(self) -> None:
        """The places under the cursor, or under what has been dragged over."""
        cursor = self.textCursor()
        if self._places:
            first = max(bisect_right(self._starts, cursor.selectionStart()) - 1, 0)
            last = max(bisect_left(self._starts, cursor.selectionEnd()) - 1, first)
            self.picked.emit(range(self._places[first].start, self._places[last].stop))


def _direct(document: QTextDocument, cursor: QTextCursor, right_to_left: bool) -> None:
    way = Qt.LayoutDirection.RightToLeft if right_to_left else Qt.LayoutDirection.LeftToRight
    block = cursor.blockFormat()
    block.setLayoutDirection(way)
    block.setLineHeight(120, 1)  # per cent
    cursor.setBlockFormat(block)
    document.setDocumentMargin(8)
