"""The table in which the editor dates, describes and renames the witnesses."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import get_args

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QHBoxLayout,
    QMessageBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from stemmagui.formats.catalogue import (
    CATALOGUE_SUFFIXES,
    pasted_catalogue,
    read_catalogue,
    read_dating,
    read_kind,
)
from stemmagui.gui.files.dialogs import ask_what_to_open
from stemmagui.gui.widgets import DialogButtons, Index, button, label, message_box, tooltip
from stemmagui.gui.workspace import Workspace
from stemmagui.model.catalogue import Date, Entry, Record, WitnessKind
from stemmagui.model.dates import written_date
from stemmagui.model.errors import Notice, StemmaError
from stemmagui.model.sigla import natural_key
from stemmagui.project.cataloguing import known_sigla, renamed, with_entries
from stemmagui.project.state import Project

SIGLUM, DATE, YEARS, KIND, SHELFMARK, NOTE = range(6)
_COLUMNS = {
    "Siglum": (90, "Type another siglum to rename the witness throughout the project."),
    "Date": (140, "A year or a century: 1150, c. 1200, 1120–40, ante 1300, s. XI 3/4."),
    "Read as": (120, "The years that the date allows."),
    "Kind": (120, "Editions and reconstructions are left out of the stemma."),
    "Shelfmark": (220, "Where the witness is kept."),
    "Note": (160, "Anything else worth remembering."),
}
_ADVICE = (
    "Type in the table, or paste cells from a spreadsheet, with or without sigla and headings."
)


def edit_catalogue(workspace: Workspace, parent: QWidget) -> "CatalogueDialog":
    dialog = CatalogueDialog(workspace, parent)
    dialog.open()
    return dialog


class CatalogueDialog(QDialog):
    """All its changes are one edit."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Catalogue of Witnesses")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, source = workspace, workspace.project.source
        self._sigla = sorted(source.witnesses, key=natural_key)
        self._records = [source.catalogue.get(siglum, Record()) for siglum in self._sigla]
        self.table, self.remark = _Table(len(self._sigla), self), label(_ADVICE)
        for row, (siglum, record) in enumerate(zip(self._sigla, self._records, strict=True)):
            self.table.put(row, {SIGLUM: siglum, **_texts(Entry(**vars(record)))})  # type: ignore[typeddict-item]
            self._show_years(row)
        self._touched = False
        self.table.itemChanged.connect(self._typed)
        picked = [row for row, w in enumerate(self._sigla) if w in workspace.selection.witnesses]
        self.table.setCurrentCell(picked[0] if picked else 0, DATE)
        foot = QHBoxLayout()
        foot.addWidget(button("Paste", "Paste cells copied in a spreadsheet.", self.paste))
        foot.addWidget(button("From a File…", "Read a saved table of witnesses.", self._choose))
        foot.addWidget(DialogButtons(self, "Keep the catalogue as it is shown."))
        layout = QVBoxLayout(self)
        layout.addWidget(self.table)
        layout.addWidget(self.remark)
        layout.addLayout(foot)
        self.resize(900, 520)

    def paste(self) -> None:
        """By their sigla if the cells have any, or else from the current cell on."""
        text, table = QApplication.clipboard().text(), self.table
        top, left = max(table.currentRow(), 0), max(table.currentColumn(), 0)
        try:
            if found := pasted_catalogue(text, self._known()):
                self._enter(*found)
                return
            rows = list(csv.reader(io.StringIO(text.rstrip("\r\n"), ""), delimiter="\t"))
            columns = [column for column in range(left, len(_COLUMNS)) if column != YEARS]
            if top + len(rows) > table.rowCount() or any(len(row) > len(columns) for row in rows):
                raise StemmaError("The cells do not fit here. Copy them with their sigla.")
        except (StemmaError, csv.Error) as error:
            self.remark.setText(str(error))
            return
        for row, cells in enumerate(rows, top):
            table.put(row, dict(zip(columns, cells, strict=False)))

    def accept(self) -> None:
        try:
            project = self._edited()
        except StemmaError as error:
            self.remark.setText(str(error))
            return
        self._workspace.edit("Change the catalogue", project)
        super().accept()

    def reject(self) -> None:
        """One Escape too many must not cost an hour's typing."""
        if not self._touched:
            super().reject()
            return
        box = message_box(self, "Catalogue of Witnesses", "Discard your changes to the catalogue?")
        buttons = QMessageBox.StandardButton
        box.setStandardButtons(buttons.Discard | buttons.Cancel)
        box.button(buttons.Cancel).setText("Go On Editing")
        box.button(buttons.Discard).clicked.connect(lambda: self.done(QDialog.DialogCode.Rejected))
        box.open()

    def _edited(self) -> Project:
        entries = {siglum: self._entry(row) for row, siglum in enumerate(self._sigla)}
        names = {siglum: self.table.text(row, SIGLUM) for row, siglum in enumerate(self._sigla)}
        space = self._workspace
        inferred = space.result.stemma if space.result else None
        return renamed(with_entries(space.project, entries), names, inferred)

    def _entry(self, row: int) -> Entry:
        """The fields that differ from the record."""
        old, entry, column = self._records[row], Entry(), DATE
        try:
            if (date := self._date(row)) != old.date:
                entry["date"] = date
            column = KIND
            if (kind := read_kind(self.table.text(row, KIND) or Record.kind)) != old.kind:
                entry["kind"] = kind
        except StemmaError as error:
            self.table.setCurrentCell(row, column)
            raise StemmaError(f"{self._sigla[row]}: {error}") from error
        if (shelfmark := self.table.text(row, SHELFMARK)) != old.shelfmark.strip():
            entry["shelfmark"] = shelfmark
        if (note := self.table.text(row, NOTE)) != old.note.strip():
            entry["note"] = note
        return entry

    def _date(self, row: int) -> Date | None:
        """A file may give its years in words of its own, which stand while they are unchanged."""
        text, old = self.table.text(row, DATE), self._records[row].date
        return old if old and text == written_date(old).strip() else read_dating(text)

    def _typed(self, item: QTableWidgetItem) -> None:
        self._touched = True
        if item.column() == DATE:
            self.remark.setText(self._show_years(item.row()) or _ADVICE)

    def _show_years(self, row: int) -> str:
        """Tells what is wrong with the date, if anything is."""
        try:
            date = self._date(row)
        except StemmaError as error:
            self.table.put(row, {YEARS: "⚠ no date"})
            return str(error)
        years = " – ".join(dict.fromkeys(map(_year, date.bounds))) if date else ""
        self.table.put(row, {YEARS: years})
        return ""

    def _known(self) -> frozenset[str]:
        typed = (self.table.text(row, SIGLUM) for row in range(len(self._sigla)))
        return known_sigla(self._workspace.project).union(filter(None, typed))

    def _choose(self) -> None:
        if paths := ask_what_to_open(self, "Open a Catalogue", "Tables", CATALOGUE_SUFFIXES):
            try:
                self._enter(*read_catalogue(paths[0], self._known()))
            except StemmaError as error:
                self.remark.setText(str(error))

    def _enter(self, entries: Mapping[str, Entry], notices: Sequence[Notice]) -> None:
        rows = {siglum: row for row, siglum in enumerate(self._sigla)}
        rows |= {self.table.text(row, SIGLUM): row for row in rows.values()}
        for siglum in (found := entries.keys() & rows.keys()):
            self.table.put(rows[siglum], _texts(entries[siglum]))
        said = f"Entered {len(found)} of {len(self._sigla)} witnesses."
        self.remark.setText(" ".join([said, *map(str, notices)]))


def _year(year: int | None) -> str:
    return "…" if year is None else f"{-year} BC" if year < 0 else str(year)


def _texts(entry: Entry) -> dict[int, str]:
    date = entry.get("date")
    texts = {
        DATE: date and written_date(date),
        KIND: entry.get("kind"),
        SHELFMARK: entry.get("shelfmark"),
        NOTE: entry.get("note"),
    }
    return {column: text for column, text in texts.items() if text}


class _Table(QTableWidget):
    def __init__(self, rows: int, dialog: CatalogueDialog) -> None:
        super().__init__(rows, len(_COLUMNS))
        self._paste = dialog.paste
        self.setAccessibleName("Catalogue of witnesses")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setItemDelegateForColumn(KIND, _Kinds(self))
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        for column, (title, (width, tip)) in enumerate(_COLUMNS.items()):
            heading = QTableWidgetItem(title)
            heading.setToolTip(tooltip(tip))
            self.setHorizontalHeaderItem(column, heading)
            self.setColumnWidth(column, width)
            for row in range(rows):
                self.setItem(row, column, item := QTableWidgetItem())
                if column == YEARS:
                    item.setFlags(Qt.ItemFlag.NoItemFlags)

    def text(self, row: int, column: int) -> str:
        item = self.item(row, column)
        return item.text().strip() if item else ""

    def put(self, row: int, texts: Mapping[int, str]) -> None:
        for column, text in texts.items():
            if item := self.item(row, column):
                item.setText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            for item in self.selectedItems():
                if item.column() != SIGLUM:
                    item.setText(Record.kind if item.column() == KIND else "")
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # As in a spreadsheet, so that a column of dates can be typed straight down.
            below = min(self.currentRow() + 1, self.rowCount() - 1)
            # Later, since the cell's editor has yet to hand in what was typed.
            QTimer.singleShot(0, self, lambda: self.setCurrentCell(below, self.currentColumn()))
        else:
            super().keyPressEvent(event)


class _Kinds(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        choice = QComboBox(parent)
        choice.addItems(get_args(WitnessKind))
        choice.activated.connect(lambda _: self.commitData.emit(choice))
        return choice
