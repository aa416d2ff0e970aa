"""What each siglum was taken for, and its correction."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from stemmagui.gui.widgets import Choice, label
from stemmagui.model.catalogue import Catalogue, Record
from stemmagui.model.dates import written_date
from stemmagui.model.source import WITNESS_ROLES, Role, Siglum, Source

_ROLES: dict[Role, str] = {
    "manuscript": "a manuscript",
    "print": "a printed witness",
    "version": "a translation",
    "quotation": "a quoting author",
    "first-hand": "the first hand of",
    "corrector": "a corrector of",
    "group": "a group of manuscripts",
    "edition": "a critical edition (left out)",
    "reconstruction": "a reconstructed text (left out)",
    "other": "no witness (left out)",
}
_HANDS = ("first-hand", "corrector")


class SiglaPanel(QWidget):
    changed = Signal()

    def __init__(self, corrections: Sequence[Siglum]) -> None:
        super().__init__()
        self._corrections = {siglum.name: siglum for siglum in corrections}
        self._sigla: list[Siglum] = []
        self._catalogue: Catalogue = {}
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.setToolTip("What each siglum of the file was taken for.")
        self.list.setToolTip("Select sigla to correct what they stand for.")
        self.list.setHeaderLabels(["Siglum", "Stands for", "Date", "Shelfmark"])
        for column, width in enumerate((130, 250, 120)):
            self.list.setColumnWidth(column, width)
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.list.itemSelectionChanged.connect(self._show_selection)
        titles = {str(role): title for role, title in _ROLES.items()}
        self.role = Choice(titles, "What the selected sigla stand for.", self._correct)
        self.manuscript = Choice({}, "The manuscript in which this hand writes.", self._correct)
        self.sporadic = QCheckBox("Known only where cited")
        self.sporadic.setToolTip(
            "For a source that the editor only consulted: it never has the lemma by default."
        )
        self.sporadic.clicked.connect(self._correct)
        self.sporadic.hide()
        controls = QHBoxLayout()
        controls.addWidget(label("The selection is", wrap=False))
        controls.addWidget(self.role)
        controls.addWidget(self.manuscript, 1)
        controls.addWidget(self.sporadic)
        layout = QVBoxLayout(self)
        layout.addWidget(self.list)
        layout.addLayout(controls)
        self.show_sigla(corrections)

    def corrections(self) -> tuple[Siglum, ...] | None:
        return tuple(self._corrections.values()) or None

    def reset(self) -> None:
        self._corrections.clear()

    def show_source(self, source: Source) -> None:
        self._catalogue = source.catalogue
        self.sporadic.setVisible(source.chosen.uncited is not None)
        self.show_sigla(source.chosen.sigla or ())

    def show_sigla(self, sigla: Sequence[Siglum]) -> None:
        same = [siglum.name for siglum in sigla] == [siglum.name for siglum in self._sigla]
        if not same:
            self.list.clear()
            self.list.addTopLevelItems([QTreeWidgetItem([siglum.name]) for siglum in sigla])
        self._sigla = list(sigla)
        for row, siglum in enumerate(sigla):
            if item := self.list.topLevelItem(row):
                record = self._catalogue.get(siglum.name, Record())
                rest = ", known only where cited" if siglum.sporadic else f" {siglum.of}"
                item.setText(1, f"{_ROLES[siglum.role]}{rest}".strip())
                item.setText(2, written_date(record.date) if record.date else "")
                item.setText(3, record.shelfmark)
                # A right-to-left siglum stays beside its role.
                item.setTextAlignment(
                    0,
                    Qt.AlignmentFlag.AlignLeft
                    | Qt.AlignmentFlag.AlignAbsolute
                    | Qt.AlignmentFlag.AlignVCenter,
                )
        self._show_selection()

    def _selected(self) -> list[Siglum]:
        return [self._sigla[index.row()] for index in self.list.selectionModel().selectedRows()]

    def _show_selection(self) -> None:
        selected = self._selected()
        names = {siglum.name for siglum in selected}
        others = [s.name for s in self._sigla if s.is_witness and s.name not in names]
        self.manuscript.offer({name: name for name in others})
        if selected:
            first = selected[0]
            stems = [name for name in others if first.name.startswith(name)]
            self.role.show_key(first.role)
            self.manuscript.show_key(first.of or max(stems, key=len, default=""))
        self.sporadic.setChecked(bool(selected) and selected[0].sporadic)
        self.sporadic.setEnabled(bool(selected) and selected[0].is_witness)
        self.role.setEnabled(bool(selected))
        self.manuscript.setEnabled(bool(selected) and self.role.key in _HANDS)

    def _correct(self, _: object) -> None:
        role = next(role for role in _ROLES if role == self.role.key)
        of = self.manuscript.key if role in _HANDS else ""
        sporadic = self.sporadic.isChecked() and role in WITNESS_ROLES
        for one in self._selected():
            self._corrections[one.name] = Siglum(one.name, role, of, sporadic)
        self.show_sigla([self._corrections.get(one.name, one) for one in self._sigla])
        self.changed.emit()
