"""A source as a table, with a column for each witness."""

import math

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QFont, QGuiApplication

from stemmagui.gui.widgets import Index
from stemmagui.model.collation import Gap
from stemmagui.model.source import Source

_TOP = QModelIndex()
_GAPS = {Gap.OMISSION: "om.", Gap.LACUNA: "lacuna"}


class PreviewModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._source = Source("")

    def show_source(self, source: Source | None) -> None:
        self.beginResetModel()
        self._source = source or Source("")
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        collation = self._source.collation
        return collation.places if collation else len(self._source.witnesses)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self._source.witnesses)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical and self._source.collation:
            return self._source.collation.locus(section)
        return self._source.witnesses[section]

    def data(self, index: Index, role: int = 0) -> object:
        if role == Qt.ItemDataRole.DisplayRole:
            return self._text(index.column(), index.row())
        collation = self._source.collation
        if not collation or not isinstance(gap := collation.cell(index.column(), index.row()), Gap):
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

    def _text(self, witness: int, row: int) -> str:
        if collation := self._source.collation:
            cell = collation.cell(witness, row)
            if isinstance(cell, frozenset):
                return " | ".join(option or _GAPS[Gap.OMISSION] for option in sorted(cell))
            return cell if isinstance(cell, str) else _GAPS[cell]
        distance = (
            self._source.distances.values[row, witness] if self._source.distances else math.nan
        )
        return "unknown" if math.isnan(distance) else f"{distance:.4g}"
