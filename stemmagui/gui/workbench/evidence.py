"""The readings for and against the selected group, and those at the selected place."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QHBoxLayout, QListView, QTabBar

from stemmagui.api.heatmaps import NO_READINGS
from stemmagui.api.readings import binding_verdicts
from stemmagui.gui.background import Background
from stemmagui.gui.derivation import Derivation
from stemmagui.gui.widgets import action_button, heading, label
from stemmagui.gui.workbench.actions import JudgementActions
from stemmagui.gui.workbench.common import Panel
from stemmagui.gui.workbench.findings import FindingDelegate, FindingsModel
from stemmagui.gui.workbench.place import PlaceBox
from stemmagui.gui.workspace import Workspace
from stemmagui.model.sigla import listed
from stemmagui.readings.apparatus import Apparatus
from stemmagui.readings.evidence import Evidence, Finding, evidence
from stemmagui.runtime.job import Job

_HINT = (
    "Click a branch, or select two or more witnesses, to see the readings for and against that "
    "group. Click a place in the text to see who reads what there."
)
_PLACE_LINES = 5.5
"""The room left to the selected place beneath a group's evidence."""
_SIDES = {
    "For": "Readings that all the group’s extant members share, and nobody else has.",
    "Against": "Places at which two readings each join members with others.",
    "Mostly": "Readings that two in three of the members have, and at most one in ten of the rest.",
}


class EvidencePanel(Panel):
    def __init__(self, workspace: Workspace, judgements: JudgementActions) -> None:
        super().__init__(workspace)
        self._evidence, self._copying = Derivation(self, self._show), Background(self)
        self._found: tuple[Apparatus, Evidence] | None = None
        self.group, self.hint = heading(""), label(muted=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.side = QTabBar(drawBase=False, expanding=False)
        for title, tip in _SIDES.items():
            self.side.setTabToolTip(self.side.addTab(title), tip)
        self.side.currentChanged.connect(self._list)
        self.model = FindingsModel()
        self.findings = QListView(uniformItemSizes=True)
        self.findings.setAlternatingRowColors(True)
        self.findings.setToolTip("The strongest come first; click one to go to its place.")
        self.findings.setModel(self.model)
        self.findings.setItemDelegate(FindingDelegate(self))
        self.findings.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.findings.selectionModel().currentChanged.connect(self._go_to)
        self.copy = QAction("Copy", self, shortcut=QKeySequence(QKeySequence.StandardKey.Copy))
        self.copy.setToolTip("Copy the selected readings, or else all, as apparatus entries.")
        self.copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.copy.triggered.connect(self._copy)
        self.findings.addAction(self.copy)
        self.findings.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._copy_button = action_button(self.copy, flat=False)
        self.place = PlaceBox(workspace, judgements)

        sides = QHBoxLayout()
        sides.addWidget(self.side, 1)
        sides.addWidget(self._copy_button)
        self.column.addWidget(self.group)
        self.column.addLayout(sides)
        self.column.addWidget(self.findings, 1)
        self.column.addWidget(self.place)
        self.column.addWidget(self.hint, 1)

    def refresh(self) -> None:
        space, apparatus = self.workspace, self.workspace.apparatus
        held = space.collation.witnesses if space.collation else ()
        group = space.selection.witnesses.intersection(held)
        is_group = 2 <= len(group) < len(held)
        for widget in self.group, self.side, self._copy_button, self.findings:
            widget.setVisible(is_group)
        self.place.refresh()
        lines = int(_PLACE_LINES * self.fontMetrics().lineSpacing())
        self.place.readings.setMaximumHeight(lines if is_group else self.maximumHeight())
        self.hint.setVisible(not is_group and not space.selection.places)
        self.hint.setText(NO_READINGS if space.project.source.distances and not held else _HINT)
        self.group.setText(listed(group, 16))
        wanted = self._evidence
        if wanted.want(_weighed, apparatus, group) if apparatus and is_group else wanted.drop():
            self._show(None)

    def _show(self, found: tuple[Apparatus, Evidence] | None) -> None:
        self._found = found
        sides = _sides(found[1]) if found else ()
        for tab, title in enumerate(_SIDES):
            self.side.setTabText(tab, f"{title} ({len(sides[tab]):,})" if sides else title)
        if sides and self.side.currentIndex() != 1:
            self.side.setCurrentIndex(2 if sides[2] and not sides[0] else 0)
        self._list()

    def _list(self) -> None:
        if self._found:
            apparatus, found = self._found
            side = _sides(found)[self.side.currentIndex()]
            self.model.show_findings(apparatus, found.group, side)
        else:
            self.model.show_findings(None, frozenset(), ())
        self.copy.setEnabled(bool(self.model.findings))

    def _go_to(self, index: QModelIndex) -> None:
        if index.isValid():
            places = self.model.findings[index.row()].places
            self.workspace.select(replace(self.workspace.selection, places=places))

    def _copy(self) -> None:
        apparatus, findings = self.model.apparatus, self.model.findings
        rows = sorted(index.row() for index in self.findings.selectedIndexes())
        chosen = [findings[row] for row in rows] or findings
        project = self.workspace.project

        def entries(job: Job) -> str:
            assert apparatus
            entry = partial(apparatus.entry, verdicts=binding_verdicts(project, project.passage))
            return "\n".join(job.map("Copying", entry, [one.places for one in chosen]))

        self._copying.start(entries, QApplication.clipboard().setText)


def _sides(found: Evidence) -> tuple[tuple[Finding, ...], ...]:
    return found.supporting, found.conflicting, found.characteristic


def _weighed(apparatus: Apparatus, group: frozenset[str], _: Job) -> tuple[Apparatus, Evidence]:
    return apparatus, evidence(apparatus.compared, group)
