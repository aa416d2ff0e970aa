"""The collation as a Qt table: a row for each witness, a column for each place on view."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QApplication

from stemmagui.figures.heatmap import stemma_order
from stemmagui.figures.palette import blend, distinct
from stemmagui.gui.heatmap.picking import described
from stemmagui.gui.widgets import Index, tooltip
from stemmagui.gui.workspace import Selection
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, Collation, Gap
from stemmagui.project.judgements import Decision
from stemmagui.readings.apparatus import OMITTED, Apparatus

_Role = Qt.ItemDataRole
_MARKS = {"significant": " ★", "trivial": " ≈", "same": " ="}
_TINT = 0.24


class CellsModel(QAbstractTableModel):
    """It paints the selection itself: Qt's own would ask after every cell of a long row."""

    def __init__(self) -> None:
        super().__init__()
        self.selection = Selection()
        self.collation: Collation | None = None
        self.rows: list[int] = []
        self.places: Ints = np.arange(0)
        self._shape = 0, 0
        self.show_cells(None, self.places, None, ())

    def show_cells(
        self,
        collation: Collation | None,
        places: Ints,
        apparatus: Apparatus | None,
        decisions: tuple[Decision, ...],
    ) -> None:
        """`collation` may be imputed. Without an `apparatus`, variants are not yet tinted."""

        @cache
        def ranks(place: int) -> dict[str, int]:
            readings = apparatus.readings(place) if apparatus else ()
            return {w: rank for rank, reading in enumerate(readings) for w in reading.witnesses}

        @cache
        def decisions_at(place: int) -> list[Decision]:
            return [decision for decision in decisions if place in decision.places]

        rows = stemma_order(collation.witnesses, None) if collation else []
        reshaped = (len(rows), len(places)) != self._shape
        if reshaped:
            self.beginResetModel()
        self.collation, self.rows, self.places = collation, rows, places
        self._shape, self._ranks, self._decisions_at = (len(rows), len(places)), ranks, decisions_at
        if reshaped:
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return self._shape[0]

    def columnCount(self, parent: Index | None = None) -> int:
        return self._shape[1]

    def siglum(self, row: int) -> str:
        assert self.collation
        return self.collation.witnesses[self.rows[row]]

    def title(self, column: int) -> str:
        """The locus, with a sign for the last judgement on its variants."""
        assert self.collation
        place = int(self.places[column])
        marks = [_MARKS[d.kind] for d in self._decisions_at(place) if d.kind in _MARKS]
        return self.collation.locus(place) + "".join(marks[-1:])

    def text(self, witness: int, place: int) -> str:
        assert self.collation
        cell = self.collation.cell(witness, place)
        if isinstance(cell, frozenset):
            return " / ".join(sorted(word or OMITTED for word in cell))
        if cell is Gap.OMISSION and np.isin(self.collation.cells[:, place], list(Gap)).all():
            return ""  # where nobody has a word, as after a join, nobody omits one
        text = cell if isinstance(cell, str) else OMITTED if cell is Gap.OMISSION else "lac."
        return f"⟨{text}⟩" if self._imputed(witness, place) else text

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if role != _Role.DisplayRole or not self.collation:
            return None
        return (
            self.title(section)
            if orientation == Qt.Orientation.Horizontal
            else self.siglum(section)
        )

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        answer = _ANSWERS.get(role)
        return answer and answer(self, self.rows[index.row()], int(self.places[index.column()]))

    def _imputed(self, witness: int, place: int) -> bool:
        marks = self.collation.imputed if self.collation else None
        return marks is not None and bool(marks[witness, place])

    def _excluded(self, witness: int, place: int) -> bool:
        assert self.collation
        siglum = self.collation.witnesses[witness]
        return any(
            d.kind == "exclude" and (not d.witnesses or siglum in d.witnesses)
            for d in self._decisions_at(place)
        )

    def _selected(self, witness: int, place: int) -> tuple[bool, bool]:
        """Whether the cell's witness is picked, and whether its place is."""
        assert self.collation
        picked = self.selection
        return self.collation.witnesses[witness] in picked.witnesses, place in picked.places

    def _highlighted(self, witness: int, place: int) -> bool:
        who, where = self._selected(witness, place)
        return where and (who or not self.selection.witnesses)

    def _background(self, witness: int, place: int) -> QColor:
        assert self.collation
        palette = QApplication.palette()
        colour, highlight = palette.base().color().name(), palette.highlight().color().name()
        if self._highlighted(witness, place):
            return QColor(highlight)
        if self.collation.cells[witness, place] == LACUNA or self._imputed(witness, place):
            colour = blend(colour, palette.mid().color().name(), 0.45)
        elif rank := self._ranks(place).get(self.collation.witnesses[witness], 0):
            return QColor(blend(colour, distinct(rank), _TINT))
        return QColor(blend(colour, highlight, 0.12 * any(self._selected(witness, place))))

    def _foreground(self, witness: int, place: int) -> QColor | None:
        palette = QApplication.palette()
        if self._highlighted(witness, place):
            return palette.highlightedText().color()
        return palette.placeholderText().color() if self._font(witness, place) else None

    def _font(self, witness: int, place: int) -> QFont | None:
        """What the scribe did not write is in italics, and what is left out is struck through."""
        assert self.collation
        unwritten = self.collation.cells[witness, place] < 0 or self._imputed(witness, place)
        if not ((excluded := self._excluded(witness, place)) or unwritten):
            return None
        font = QFont()
        font.setItalic(bool(unwritten))
        font.setStrikeOut(excluded)
        return font

    def _tip(self, witness: int, place: int) -> str:
        assert self.collation
        left_out = ", left out" * self._excluded(witness, place)
        return tooltip(described(self.collation, witness, place) + left_out)


_ANSWERS: dict[int, Callable[[CellsModel, int, int], object]] = {
    _Role.DisplayRole: CellsModel.text,
    _Role.BackgroundRole: CellsModel._background,
    _Role.ForegroundRole: CellsModel._foreground,
    _Role.FontRole: CellsModel._font,
    _Role.ToolTipRole: CellsModel._tip,
}
