"""The readings that answer a question. A click on one selects its place in every view."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QListView

from stemmagui.api.answers import held_by
from stemmagui.gui.workbench.findings import FindingDelegate, FindingsModel, Wording
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.bidi import kept_apart
from stemmagui.readings.apparatus import Apparatus
from stemmagui.readings.evidence import Finding


class ReadingList(QListView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(uniformItemSizes=True)
        self._workspace, self._group = workspace, frozenset[str]()
        self.readings = FindingsModel()
        self.picked: Selection | None = None
        """What the last click here selected."""
        self.setAlternatingRowColors(True)
        self.setToolTip("The strongest come first; click one to go to its place.")
        self.setModel(self.readings)
        self.setItemDelegate(FindingDelegate(self))
        self.selectionModel().currentChanged.connect(self._go_to)
        self.clicked.connect(self._go_to)

    def show_findings(
        self,
        apparatus: Apparatus | None = None,
        group: frozenset[str] = frozenset(),
        findings: Sequence[Finding] = (),
        others: frozenset[str] = frozenset(),
    ) -> None:
        """With `others`, each gives their chief reading and, if a side is divided, counts."""
        self._group = group
        self.readings.show_findings(apparatus, group, findings)
        if apparatus and others:
            plain = self.readings.wording

            @cache
            def wording(row: int) -> Wording:
                own, rivals = apparatus.sides(findings[row].places, findings[row].witness)
                inside, outside = (held_by(side, own, rivals) for side in (group, others))
                rival = next((r for r in rivals if not others.isdisjoint(r.witnesses)), None)
                clean_cut = inside[0] == inside[1] and not outside[0]
                parts = [] if clean_cut else ["{} of {}, others {} of {}".format(*inside, *outside)]
                parts += [f"against {kept_apart(rival.label)}"] if rival else []
                return plain(row)._replace(remark=" · ".join(parts) or "no other is extant here")

            self.readings.wording = wording

    def _go_to(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked = Selection(self._group, places=self.readings.findings[index.row()].places)
            self._workspace.select(self.picked)
