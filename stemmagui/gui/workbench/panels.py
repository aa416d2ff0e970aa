"""The workbench's panels, which share one column of the window."""

from PySide6.QtWidgets import QTabWidget

from stemmagui.gui.questions.about import AboutPanel
from stemmagui.gui.workbench.actions import JudgementActions
from stemmagui.gui.workbench.decisions import DecisionsPanel
from stemmagui.gui.workbench.evidence import EvidencePanel
from stemmagui.gui.workbench.hypotheses import HypothesesPanel
from stemmagui.gui.workbench.orientation import OrientationPanel
from stemmagui.gui.workspace import Workspace


class WorkbenchTabs(QTabWidget):
    def __init__(self, workspace: Workspace, judgements: JudgementActions) -> None:
        super().__init__(documentMode=True, usesScrollButtons=False)
        self.evidence = EvidencePanel(workspace, judgements)
        self.about = AboutPanel(workspace, self.evidence)
        self.decisions = DecisionsPanel(workspace)
        self.orientation = OrientationPanel(workspace)
        self.hypotheses = HypothesesPanel(workspace)
        for panel, title, tip in (
            (self.about, "Evidence", "About the selected witness, group or place."),
            (
                self.decisions,
                "Decisions",
                "Your judgements so far, each of which can be withdrawn.",
            ),
            (self.orientation, "Root", "Where the archetype stands, and what would settle it."),
            (self.hypotheses, "Hypotheses", "Keep stemmata under a name, and compare them."),
        ):
            self.setTabToolTip(self.addTab(panel, title), tip)
