"""A source as a table, with a column for each witness after one for the editor's text."""

import math

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QFont, QGuiApplication

from stemmagui.gui.widgets import Index
from stemmagui.model.collation import Cell, Collation, Gap
from stemmagui.model.source import Source

_TOP = QModelIndex()
_GAPS = {Gap.OMISSION: "om.", Gap.LACUNA: "lacuna"}


class PreviewModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._source = Source("")
        self._columns: list[tuple[Collation, int]] = []

    def show_source(self, source: Source | None) -> None:
        self.beginResetModel()
        self._source = source or Source("")
        held = filter(None, (self._source.edition, self._source.collation))
        self._columns = [(one, row) for one in held for row in range(len(one.witnesses))]
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        collation = self._source.collation
        return collation.places if collation else len(self._source.witnesses)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self._columns or self._source.witnesses)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical and self._source.collation:
            return self._source.collation.locus(section)
        if not self._columns:
            return self._source.witnesses[section]
        collation, row = self._columns[section]
        name = collation.witnesses[row]
        return f"({name})" if collation is self._source.edition else name

    def data(self, index: Index, role: int = 0) -> object:
        if role == Qt.ItemDataRole.DisplayRole:
            return self._text(index.column(), index.row())
        if not self._columns or not isinstance(gap := self._cell(index.column(), index.row()), Gap):
            return None
        if role == Qt.ItemDataRole.FontRole:
            font = QFont()
            font.setItalic(True)
            return font
        if role == Qt.ItemDataRole.ForegroundRole:
            return QGuiApplication.palette().placeholderText()
        if role == Qt.ItemDataRole.BackgroundRole and gap is Gap.LACUNA:
            return QGuiApplication.palette().window()
        return None

    def _cell(self, column: int, place: int) -> Cell:
        collation, row = self._columns[column]
        return collation.cell(row, place)

    def _text(self, witness: int, row: int) -> str:
        if self._columns:
            cell = self._cell(witness, row)
            if isinstance(cell, frozenset):
                return " | ".join(option or _GAPS[Gap.OMISSION] for option in sorted(cell))
            return cell if isinstance(cell, str) else _GAPS[cell]
        distance = (
            self._source.distances.values[row, witness] if self._source.distances else math.nan
        )
        return "unknown" if math.isnan(distance) else f"{distance:.4g}"
