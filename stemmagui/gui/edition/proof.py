"""The errors of the copy whose text is shown, and the case for eliminating it."""

from dataclasses import replace

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QCheckBox, QListView, QVBoxLayout, QWidget

from stemmagui.gui.derivation import Derivation
from stemmagui.gui.widgets import Choice, label
from stemmagui.gui.workbench.findings import FindingDelegate, FindingsModel
from stemmagui.gui.workspace import Workspace
from stemmagui.model.sigla import listed
from stemmagui.recension.proof import BranchProof, Proof
from stemmagui.recension.texts import Recension
from stemmagui.runtime.job import Job


class ProofPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._proving = workspace, Derivation(self, self._show)
        self._shown: tuple[Recension, BranchProof] | None = None
        self.summary = label()
        self.kind = Choice({}, "Which readings of this copy to list.", lambda _: self._list())
        self.model = FindingsModel()
        self.findings = QListView(uniformItemSizes=True)
        self.findings.setAlternatingRowColors(True)
        self.findings.setToolTip("The strongest come first; click one to go to its place.")
        self.findings.setModel(self.model)
        self.findings.setItemDelegate(FindingDelegate(self))
        self.findings.selectionModel().currentChanged.connect(self._go_to)
        self.eliminate = QCheckBox("Eliminate")
        self.eliminate.setToolTip(
            "Leave this witness out of the apparatus; it stays in the stemma."
        )
        self.eliminate.clicked.connect(self._eliminate)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 0, 0)
        column.setSpacing(3)
        for widget in self.summary, self.kind, self.findings, self.eliminate:
            column.addWidget(widget)

    def show_copy(self, recension: Recension | None, copy: str) -> None:
        wanted = self._proving
        if recension and copy in recension.stemma.copies and self.isVisible():
            wanted.want(_proved, recension, copy)
        elif wanted.drop():
            self._show(None)
        self._tick()

    def _show(self, shown: tuple[Recension, BranchProof] | None) -> None:
        self._shown = shown
        lists = shown[1].lists if shown else {}
        self.kind.offer({key: f"{key} ({len(found):,})" for key, found in lists.items()})
        if not lists.get(self.kind.key):
            self.kind.show_key(next((key for key, found in lists.items() if found), ""))
        self.summary.setText(_summary(*shown) if shown else "")
        self._list()
        self._tick()

    def _list(self) -> None:
        if self._shown:
            recension, proof = self._shown
            found = proof.lists.get(self.kind.key, ())
            self.model.show_findings(recension.apparatus, proof.witnesses, found)
        else:
            self.model.show_findings(None, frozenset(), ())

    def _tick(self) -> None:
        proof = self._shown[1] if self._shown else None
        self.eliminate.setChecked(bool(proof and proof.copy in self._workspace.project.eliminated))
        self.eliminate.setVisible(bool(proof and proof.elimination) or self.eliminate.isChecked())

    def _go_to(self, index: QModelIndex) -> None:
        if index.isValid():
            places = self.model.findings[index.row()].places
            self._workspace.select(replace(self._workspace.selection, places=places))

    def _eliminate(self) -> None:
        if self._shown:
            project, copy = self._workspace.project, self._shown[1].copy
            name = f"Cite {copy} again" if copy in project.eliminated else f"Eliminate {copy}"
            self._workspace.edit(name, replace(project, eliminated=project.eliminated ^ {copy}))


def _proved(recension: Recension, copy: str, job: Job) -> tuple[Recension, BranchProof]:
    return recension, Proof(recension, job).of(copy)


def _summary(recension: Recension, proof: BranchProof) -> str:
    if proof.elimination:
        return proof.elimination.describe(proof.copy)
    if proof.copy in recension.stemma.tops:
        return "Errors that all share prove an archetype. Pick another copy under “Text of”."
    name = recension.stemma.label(proof.copy)
    if proof.witnesses == {proof.copy}:
        return f"The errors that {name} alone has."
    return f"The errors of {name}, which nobody has but {listed(proof.witnesses, 8)}."
