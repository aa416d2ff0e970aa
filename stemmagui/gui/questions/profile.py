"""The selected witness: its date, how much is extant, its relatives and its singular readings."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QTabWidget

from stemmagui.api.answers import relatives_table, singular_table
from stemmagui.gui.derivation import Derivation
from stemmagui.gui.questions.reading_list import ReadingList
from stemmagui.gui.questions.tables import ExportButton
from stemmagui.gui.widgets import Index, heading, label, tooltip
from stemmagui.gui.workbench.common import Panel, side_by_side
from stemmagui.gui.workspace import Workspace
from stemmagui.model.bidi import kept_apart
from stemmagui.model.catalogue import Record
from stemmagui.model.dates import date_and_kind
from stemmagui.model.wording import counted
from stemmagui.readings.apparatus import Apparatus
from stemmagui.readings.relatives import Profile, Relative, profile, scant_last
from stemmagui.runtime.job import Job

_Role = Qt.ItemDataRole
_COLUMNS = {
    "Witness": "Double-click one to see where the two differ.",
    "Agrees": "In per cent of the places that both attest.",
    "Range": "The 95 % interval: the fewer the shared places, the wider.",
    "Shared": "The number of places that both attest.",
}


class _RelativesModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.relatives: Sequence[Relative] = ()

    def show(self, relatives: Sequence[Relative]) -> None:
        self.beginResetModel()
        self.relatives = scant_last(relatives)
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.relatives)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        title, tip = list(_COLUMNS.items())[section]
        answers = {_Role.DisplayRole: title, _Role.ToolTipRole: tip}
        return _alignment(section) if role == _Role.TextAlignmentRole else answers.get(_Role(role))

    def data(self, index: Index, role: int = 0) -> Any:
        other = self.relatives[index.row()]
        match role:
            case _Role.DisplayRole:
                return _cells(other)[index.column()]
            case _Role.TextAlignmentRole:
                return _alignment(index.column())
            case _Role.ForegroundRole if other.scant:
                return QApplication.palette().placeholderText()
            case _Role.FontRole if other.scant:
                font = QFont()
                font.setItalic(True)
                return font
            case _Role.ToolTipRole:
                shared = counted(other.shared, "shared place")
                doubt = ": too few to rank it among the others" * other.scant
                return tooltip(f"{other.witness} agrees at {other.agreeing:,} of {shared}{doubt}.")
        return None


def _alignment(column: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


def _cells(other: Relative) -> tuple[str, ...]:
    if other.agreement is None:
        return other.witness, "–", "", "0"
    # Only the same text is 100 %.
    share = f"{min(other.agreement, 100 if other.agreeing == other.shared else 99.9):.1f}%"
    low, high = other.interval
    agrees = f"({share})" if other.scant else share
    return other.witness, agrees, f"{low:.0f}–{high:.0f}", f"{other.shared:,}"


class ProfilePanel(Panel):
    differences_wanted = Signal(str, str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._profile = Derivation(self, self._show)
        self._found: tuple[Apparatus, Profile] | None = None
        self.title, self.facts, self.export = heading(""), label(muted=True), ExportButton()
        self.relatives, self.table = _RelativesModel(), QTableView(showGrid=False, wordWrap=False)
        self.table.setModel(self.relatives)
        self.table.setAccessibleName("Relatives, nearest first")
        self.table.setTabKeyNavigation(False)
        self.table.setAlternatingRowColors(True)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.activated.connect(self._compare)
        rows, columns = self.table.verticalHeader(), self.table.horizontalHeader()
        rows.hide()
        rows.setMinimumSectionSize(1)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 3)
        columns.setHighlightSections(False)
        columns.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("(100.0%)") + 10)
        columns.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.singular = ReadingList(workspace)
        self.pages = QTabWidget(documentMode=True)
        for page, tip in (
            (self.table, "Nearest first; those that share too little text come last, in brackets."),
            (self.singular, "The readings that no other witness has."),
        ):
            self.pages.setTabToolTip(self.pages.addTab(page, ""), tip)
        self.pages.currentChanged.connect(self._offer_table)
        top = side_by_side(self.title, self.export)
        top.setStretch(0, 1)
        self.column.addLayout(top)
        self.column.addWidget(self.facts)
        self.column.addWidget(self.pages, 1)
        self._show(None)

    def refresh(self) -> None:
        space, apparatus = self.workspace, self.workspace.apparatus
        siglum = min(space.selection.witnesses, default="")
        record = space.project.mended().catalogue.get(siglum, Record())
        parts = siglum, date_and_kind(record), record.shelfmark
        self.title.setText(" · ".join(map(kept_apart, filter(None, parts))))
        counts = bool(space.collation and siglum in space.collation.witnesses)
        wanted = self._profile
        if wanted.want(_profile, apparatus, siglum) if apparatus and counts else wanted.drop():
            self._show(None)
        if not self._found:
            self.facts.setText(" " if counts else "It is not among the witnesses analysed.")
        self._offer_table()

    def _show(self, answer: tuple[Apparatus, Profile] | None) -> None:
        self._found = answer
        self.relatives.show(answer[1].relatives if answer else ())
        self.pages.setTabText(0, "Relatives")
        self.pages.setTabText(1, "Singular")
        if answer:
            apparatus, found = answer
            self.facts.setText(f"{found.summary.capitalize()}.")
            self.pages.setTabText(1, f"Singular ({len(found.singular):,})")
            self.singular.show_findings(apparatus, frozenset([found.witness]), found.singular)
        else:
            self.singular.show_findings()
        self._offer_table()

    def _offer_table(self) -> None:
        page = self.pages.currentWidget()
        if not self._found or page not in (self.table, self.singular):
            self.export.offer()
            return
        (apparatus, found), catalogue = self._found, self.workspace.project.mended().catalogue
        if page is self.table:
            name = f"relatives of {found.witness}"
            self.export.offer(name, lambda _: relatives_table(found.relatives, catalogue))
        else:
            name = f"singular readings of {found.witness}"
            self.export.offer(name, lambda job: singular_table(apparatus, found, job))

    def _compare(self, index: QModelIndex) -> None:
        if self._found:
            other = self.relatives.relatives[index.row()].witness
            self.differences_wanted.emit(self._found[1].witness, other)


def _profile(apparatus: Apparatus, siglum: str, _: Job) -> tuple[Apparatus, Profile]:
    return apparatus, profile(apparatus.compared, siglum)
