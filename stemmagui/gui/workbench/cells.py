"""The collation as a Qt table: a row for each witness, a column for each place on view."""

from collections.abc import Callable, Container
from functools import cache
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QApplication

from stemmagui.figures.heatmap import stemma_order
from stemmagui.figures.palette import blend, distinct
from stemmagui.gui.edition.rows import Reconstructions
from stemmagui.gui.heatmap.picking import described
from stemmagui.gui.widgets import Index, tooltip
from stemmagui.gui.workbench.common import capitalised
from stemmagui.gui.workspace import Selection
from stemmagui.model.arrays import Ints
from stemmagui.model.collation import LACUNA, Collation, Gap
from stemmagui.model.wording import quoted
from stemmagui.project.judgements import Decision
from stemmagui.readings.apparatus import OMITTED, Apparatus
from stemmagui.recension.texts import DOUBTFUL, CopyText

_DataRole = Qt.ItemDataRole
_MARKS = {"significant": " ★", "trivial": " ≈", "same": " ="}
_TINT = 0.24
_EDITION = -1
"""In the place of a witness's number, for the row of the editor's text. Lost copies count on
downwards."""


class CellsModel(QAbstractTableModel):
    """It paints the selection itself: Qt's own would ask after every cell of a long row."""

    def __init__(self) -> None:
        super().__init__()
        self.selection = Selection()
        self.marked: frozenset[int] = frozenset()
        self.reconstructed = Reconstructions()
        """Shown from the next `show_cells` on."""
        self.collation: Collation | None = None
        self.edition: Collation | None = None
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
        edition: Collation | None = None,
        related: Container[int] = (),
    ) -> None:
        """`collation` may be imputed. Without an `apparatus`, variants are not yet tinted.

        At the `related` places, the file declares readings the same.
        """

        @cache
        def ranks(place: int) -> dict[str, int]:
            readings = apparatus.readings(place) if apparatus else ()
            return {w: rank for rank, reading in enumerate(readings) for w in reading.witnesses}

        @cache
        def decisions_at(place: int) -> list[Decision]:
            return [decision for decision in decisions if place in decision.places]

        rows = stemma_order(collation.witnesses, None) if collation else []
        self._lost, self._restored = self.reconstructed if collation else Reconstructions()
        lost = range(_EDITION - 1, _EDITION - 1 - len(self._lost), -1)
        rows = [*[_EDITION] * bool(edition), *lost, *rows]
        reshaped = (len(rows), len(places)) != self._shape
        if reshaped:
            self.beginResetModel()
        self.collation, self.rows, self.places = collation, rows, places
        self.edition, self._related = edition, related
        self._shape, self._ranks, self._decisions_at = (len(rows), len(places)), ranks, decisions_at
        if reshaped:
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return self._shape[0]

    def columnCount(self, parent: Index | None = None) -> int:
        return self._shape[1]

    def siglum(self, row: int) -> str:
        """Empty for the editor's text and for a lost copy."""
        assert self.collation
        return "" if self.rows[row] <= _EDITION else self.collation.witnesses[self.rows[row]]

    def title(self, column: int) -> str:
        """The locus, with a sign for the last judgement on its variants."""
        assert self.collation
        place = int(self.places[column])
        kinds = ["same"] * (place in self._related) + [d.kind for d in self._decisions_at(place)]
        marks = [_MARKS[kind] for kind in kinds if kind in _MARKS]
        return "▾ " * (place in self.marked) + self.collation.locus(place) + "".join(marks[-1:])

    def texts(self, place: int) -> list[str]:
        """Each that the column shows, once."""
        assert self.collation
        _, rows = np.unique(self.collation.cells[:, place], return_index=True)
        others = [row for row in self.rows if row <= _EDITION or self._restores(row, place)]
        return [self.text(row, place) for row in rows.tolist() + others]

    def text(self, witness: int, place: int) -> str:
        assert self.collation
        if witness < _EDITION:
            copy = self._lost[_EDITION - 1 - witness]
            doubt = "?" * bool(copy.certainty[place] < 100 * DOUBTFUL)
            return "" if copy.lost[place] else (copy.readings[place] or "–") + doubt
        if witness == _EDITION:
            assert self.edition
            word = self.edition.cell(0, place)
            return word if isinstance(word, str) else "–" if word is Gap.OMISSION else ""
        if restored := self._restores(witness, place):
            return f"⟨{restored.readings[place] or OMITTED}⟩"
        cell = self.collation.cell(witness, place)
        if isinstance(cell, frozenset):
            return " / ".join(sorted(word or OMITTED for word in cell))
        if cell is Gap.OMISSION and np.isin(self.collation.cells[:, place], list(Gap)).all():
            return ""  # where nobody has a word, as after a join, nobody omits one
        text = cell if isinstance(cell, str) else OMITTED if cell is Gap.OMISSION else "lac."
        return f"⟨{text}⟩" if self._imputed(witness, place) else text

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _DataRole.DisplayRole
    ) -> Any:
        if not self.collation:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.title(section) if role == _DataRole.DisplayRole else None
        if role == _DataRole.DisplayRole:
            if (row := self.rows[section]) < _EDITION:
                return self._lost[_EDITION - 1 - row].name
            return self.siglum(section) or "Editor’s text"
        return _italic() if role == _DataRole.FontRole and not self.siglum(section) else None

    def data(self, index: Index, role: int = _DataRole.DisplayRole) -> Any:
        if not (answer := _ANSWERS.get(role)):
            return None
        witness, place = self.rows[index.row()], int(self.places[index.column()])
        if witness <= _EDITION:
            return self._of_no_witness(witness, place, role)
        return answer(self, witness, place)

    def _restores(self, witness: int, place: int) -> CopyText | None:
        """The witness's restored text, if it has a lacuna here."""
        assert self.collation
        text = self._restored.get(self.collation.witnesses[witness])
        return text if text and text.restored[place] and not self._imputed(witness, place) else None

    def _of_no_witness(self, row: int, place: int, role: int) -> object:
        """A grey band in italics, so that it cannot be taken for a witness."""
        palette = QApplication.palette()
        picked = place in self.selection.places
        match role:
            case _DataRole.DisplayRole:
                return self.text(row, place)
            case _DataRole.FontRole:
                return _italic()
            case _DataRole.BackgroundRole:
                band = palette.highlight() if picked else palette.text()
                return QColor(blend(palette.base().color().name(), band.color().name(), 0.16))
            case _DataRole.ToolTipRole if row < _EDITION:
                copy = self._lost[_EDITION - 1 - row]
                return tooltip(
                    f"Reconstructed for {copy.name}: {copy.certainty[place]:.0f}% certain."
                )
            case _DataRole.ToolTipRole:
                assert self.edition
                word = self.edition.cell(0, place)
                said = "says nothing" if word is Gap.LACUNA else "has no word"
                said = f"reads {quoted(word)}" if isinstance(word, str) else said
                return tooltip(f"The editor’s text {said} here. It is no witness.")
        return None

    def _correction(self, witness: int, place: int) -> Decision | None:
        assert self.collation
        siglum = self.collation.witnesses[witness]
        latest_first = reversed(self._decisions_at(place))
        return next(
            (d for d in latest_first if d.kind == "correct" and siglum in d.witnesses), None
        )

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
        font = self._font(witness, place)
        faint = font and (font.italic() or font.strikeOut())
        return palette.placeholderText().color() if faint else None

    def _font(self, witness: int, place: int) -> QFont | None:
        """What the scribe did not write is italic, what is left out struck, a correction lined."""
        assert self.collation
        unwritten = self.collation.cells[witness, place] < 0 or self._imputed(witness, place)
        excluded, correction = self._excluded(witness, place), self._correction(witness, place)
        if not (excluded or unwritten or correction):
            return None
        font = QFont()
        font.setItalic(bool(unwritten))
        font.setStrikeOut(excluded)
        font.setUnderline(bool(correction))
        return font

    def _tip(self, witness: int, place: int) -> str:
        assert self.collation
        left_out = ", left out" * self._excluded(witness, place)
        lines = [described(self.collation, witness, place) + left_out]
        if restored := self._restores(witness, place):
            lines.append(f"Restored, {restored.certainty[place]:.0f}% certain; it is no evidence.")
        if correction := self._correction(witness, place):
            lines.append(f"{capitalised(correction.describe(self.collation))}.")
        return tooltip("\n".join(lines))


def _italic() -> QFont:
    font = QFont()
    font.setItalic(True)
    return font


_ANSWERS: dict[int, Callable[[CellsModel, int, int], object]] = {
    _DataRole.DisplayRole: CellsModel.text,
    _DataRole.BackgroundRole: CellsModel._background,
    _DataRole.ForegroundRole: CellsModel._foreground,
    _DataRole.FontRole: CellsModel._font,
    _DataRole.ToolTipRole: CellsModel._tip,
}
