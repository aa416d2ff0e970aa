"""Confines the analysis to a passage, and says so beside the result."""

from PySide6.QtWidgets import QCompleter, QFormLayout, QLineEdit, QWidget

from stemmagui.gui.widgets import label, tool_button
from stemmagui.gui.workbench.common import side_by_side
from stemmagui.gui.workbench.dialogs import JudgementDialog
from stemmagui.gui.workspace import Workspace
from stemmagui.model.errors import StemmaError
from stemmagui.model.wording import counted
from stemmagui.project.state import Project
from stemmagui.readings.apparatus import locus_of
from stemmagui.readings.loci import between, citation


def analyse_whole_text(workspace: Workspace) -> None:
    project = workspace.project
    workspace.edit("Analyse the whole text", project.with_passage(range(project.places)))


class PassageDialog(JudgementDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        text = (
            "The stemma, the distances and every answer will rest on this passage alone. "
            "Give loci, whole chapters, or the numbers of places."
        )
        super().__init__(workspace, parent, "Analyse a Passage", text)
        assert workspace.collation
        self._collation = collation = workspace.collation
        picked = workspace.selection.places
        places = picked if len(picked) > 1 else workspace.project.passage
        self.first, self.last = ends = tuple(map(QLineEdit, citation(collation, places)))
        self.preview, fields = label(muted=True), QWidget()
        form = QFormLayout(fields)
        form.setContentsMargins(0, 0, 0, 0)
        loci = list(dict.fromkeys(filter(None, collation.loci)))
        for end, title, edge in zip(ends, ("From", "To"), ("beginning", "end"), strict=True):
            end.setPlaceholderText(f"the {edge}")
            end.setToolTip("A locus, its first part, or a place such as #12; it is included.")
            end.setCompleter(QCompleter(loci, end))
            end.textChanged.connect(self._foretell)
            form.addRow(title, end)
        self.add(fields)
        self.add(self.preview)
        self.first.selectAll()
        self.first.setFocus()
        self._foretell()

    def edited(self, project: Project) -> Project:
        return project.with_passage(self._places())

    def _places(self) -> range:
        return between(self._collation, self.first.text(), self.last.text())

    def _foretell(self) -> None:
        try:
            places = self._places()
            text = f"{locus_of(self._collation, places)}: {counted(len(places), 'place')}."
        except StemmaError as error:
            places, text = range(0), str(error)
        self.preview.setText(text)
        self.buttons.ok.setEnabled(bool(places))


class PassageNote(QWidget):
    """Seen only while a passage is analysed."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self.text = workspace, label()
        self.whole = tool_button(
            "Whole Text", "Analyse the whole text again.", lambda: analyse_whole_text(workspace)
        )
        self.setLayout(row := side_by_side(self.text, self.whole))
        row.setContentsMargins(0, 0, 0, 0)
        row.setStretch(0, 1)
        workspace.changed.connect(self._follow)
        self.hide()

    def _follow(self) -> None:
        collation, places = self._workspace.collation, self._workspace.project.judgements.passage
        self.setVisible(bool(collation and places))
        if collation and places:
            self.text.setText(f"Only {locus_of(collation, places)} is analysed.")
