"""The table of cells under the mouse and the keyboard."""

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from stemmagui.gui.fonts import reading_font
from stemmagui.gui.workbench.cells import CellsModel
from stemmagui.gui.workspace import Selection

_Modifier = Qt.KeyboardModifier
_NARROWEST, _WIDEST, _PADDING = 36, 260, 14


class CellGrid(QTableView):
    picked = Signal(Selection)

    def __init__(self) -> None:
        super().__init__(wordWrap=False, cornerButtonEnabled=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName("Collation table")
        self.setFont(reading_font())
        self.cells = CellsModel()
        self._anchor = (0, 0)
        self._fitted: set[int] = set()
        self.setModel(self.cells)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        places, sigla = self.horizontalHeader(), self.verticalHeader()
        places.setToolTip("Click a place, or drag along several, to select it in every witness.")
        sigla.setToolTip("Click a siglum to select the witness; hold Ctrl to add others.")
        sigla.setMinimumSectionSize(1)
        sigla.setDefaultSectionSize(self.fontMetrics().height())
        for header in places, sigla:
            header.setFont(QApplication.font())
            header.setHighlightSections(False)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.sectionPressed.disconnect()
            header.sectionEntered.disconnect()
        places.sectionPressed.connect(
            lambda column: self.pick(None, column, _held(_Modifier.ShiftModifier))
        )
        places.sectionEntered.connect(lambda column: self.pick(None, column, True))
        sigla.sectionPressed.connect(
            lambda row: self.pick(row, None, _held(_Modifier.ShiftModifier))
        )
        sigla.sectionEntered.connect(lambda row: self.pick(row, None, True))
        self.horizontalScrollBar().valueChanged.connect(self._fit_visible)

    @property
    def first_column(self) -> int:
        """The first on view, which for Hebrew or Arabic is at the right."""
        return self.horizontalScrollBar().value()

    def redraw(self) -> None:
        """After the cells have changed."""
        self._fitted.clear()
        self._fit_visible()
        for part in self, self.horizontalHeader(), self.verticalHeader():
            part.viewport().update()

    def show_selection(self, selection: Selection) -> None:
        """Light it up and, if none of it is on view, go there."""
        cells = self.cells
        cells.selection = selection
        self.viewport().update()
        first, stop = np.searchsorted(cells.places, [selection.places.start, selection.places.stop])
        last = self.columnAt(0 if self.isRightToLeft() else self.viewport().width())
        if first < stop and (stop <= self.first_column or 0 <= last <= first):
            self._fit(int(first) - 1, -1, self.viewport().width() // 3)
            self.horizontalScrollBar().setValue(self._start_before(int(first)))
        rows = [row for row in range(cells.rowCount()) if cells.siglum(row) in selection.witnesses]
        top, bottom = self.rowAt(0), self.rowAt(self.viewport().height())
        if rows and not any(top <= row and (bottom < 0 or row < bottom) for row in rows):
            self.verticalScrollBar().setValue(rows[0])

    def setSelection(self, rect: QRect, command: QItemSelectionModel.SelectionFlag) -> None:
        """The selection is the workspace's, and Qt keeps none."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        index, picked = self.indexAt(event.position().toPoint()), self.cells.selection
        if not index.isValid():
            return
        inside = int(self.cells.places[index.column()]) in picked.places and (
            not picked.witnesses or self.cells.siglum(index.row()) in picked.witnesses
        )
        if event.button() == Qt.MouseButton.LeftButton or not inside:
            self.pick(index.row(), index.column(), _held(_Modifier.ShiftModifier))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before = self.currentIndex()
        super().mouseMoveEvent(event)
        if event.buttons() & Qt.MouseButton.LeftButton and self.currentIndex() != before:
            self.pick(self.currentIndex().row(), self.currentIndex().column(), True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if event.key() == Qt.Key.Key_Escape:
            self.picked.emit(Selection())
        elif not event.text():  # Qt would search the column for a typed letter
            super().keyPressEvent(event)
        if (now := self.currentIndex()) != before and now.isValid():
            self.pick(now.row(), now.column(), bool(event.modifiers() & _Modifier.ShiftModifier))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.cells.edition:  # a rule parts it from the witnesses
            y = self.rowViewportPosition(0) + self.rowHeight(0) - 2
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, y, self.viewport().width(), 2, self.palette().text())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_visible()

    def pick(self, row: int | None, column: int | None, extend: bool) -> None:
        """A cell or, with None, a whole place or witness. Ctrl adds or drops a witness.

        A cell of the editor's text, which has no siglum, stands for its place.
        """
        cells, picked = self.cells, self.cells.selection
        if -1 in (row, column):  # the blank end of a header
            return
        if row is not None and not extend and _held(_Modifier.ControlModifier):
            witnesses = (picked.witnesses ^ {cells.siglum(row)}) - {""}
            self.picked.emit(Selection(witnesses, places=picked.places))
            return
        if (
            not extend
            or self._anchor[0] >= cells.rowCount()
            or self._anchor[1] >= len(cells.places)
        ):
            self._anchor = row or 0, column or 0
        witnesses, places = frozenset[str](), range(0)
        if row is not None:
            top, bottom = sorted((self._anchor[0], row))
            witnesses = frozenset(map(cells.siglum, range(top, bottom + 1))) - {""}
        if column is not None:
            # A selection stops short of hidden places, which a judgement would touch unseen.
            hidden = cells.places - np.arange(len(cells.places))
            run = np.flatnonzero(hidden == hidden[self._anchor[1]])
            first, last = sorted((self._anchor[1], int(np.clip(column, run[0], run[-1]))))
            places = range(int(cells.places[first]), int(cells.places[last]) + 1)
        self.picked.emit(Selection(witnesses, places=places))

    def _start_before(self, column: int) -> int:
        """The column to have first, so that this one has some text before it."""
        room = self.viewport().width() // 3
        while column and (room := room - self.columnWidth(column - 1)) > 0:
            column -= 1
        return column

    def _fit_visible(self) -> None:
        self._fit(self.first_column, 1, 2 * self.viewport().width())

    def _fit(self, column: int, step: int, room: int) -> None:
        """Columns get the width of their words only as they come near the view."""
        cells, metrics = self.cells, self.fontMetrics()
        while room > 0 and cells.collation and 0 <= column < len(cells.places):
            if column not in self._fitted:
                self._fitted.add(column)
                texts = [cells.title(column), *cells.texts(int(cells.places[column]))]
                width = max(map(metrics.horizontalAdvance, texts)) + _PADDING
                self.setColumnWidth(column, min(max(width, _NARROWEST), _WIDEST))
            room -= self.columnWidth(column)
            column += step


def _held(modifier: Qt.KeyboardModifier) -> bool:
    return bool(QApplication.keyboardModifiers() & modifier)
