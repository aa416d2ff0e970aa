"""The judgements that take more than a click."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSpinBox, QVBoxLayout, QWidget

from stemmagui.gui.texts_dialog import TextsDialog
from stemmagui.gui.widgets import DialogButtons, TickList, label
from stemmagui.gui.workbench.common import capitalised, try_edit
from stemmagui.gui.workspace import Workspace
from stemmagui.model.sigla import listed
from stemmagui.project.file_judgements import file_judgements
from stemmagui.project.judgements import Decision
from stemmagui.project.state import Project
from stemmagui.readings.apparatus import Apparatus


class JudgementDialog(TextsDialog):
    """Makes one edit when it is accepted."""

    def __init__(self, workspace: Workspace, parent: QWidget, title: str, text: str) -> None:
        super().__init__(workspace, parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(380)
        self.buttons = DialogButtons(self, "Take this decision; it can be undone.")
        self.column = QVBoxLayout(self)
        self.column.addWidget(label(text))
        self.column.addWidget(self.buttons)
        self.accepted.connect(
            lambda: try_edit(workspace, parent, title, lambda: self.edited(workspace.project))
        )

    def add(self, widget: QWidget) -> None:
        self.column.insertWidget(self.column.count() - 1, widget)

    def edited(self, project: Project) -> Project:
        raise NotImplementedError


class CoverageDialog(JudgementDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        text = "Leave out the witnesses that have less of the text than:"
        super().__init__(workspace, parent, "Exclude by Coverage", text)
        collation = workspace.collation
        assert collation
        self._coverage = collation.coverage_of
        self.least = QSpinBox(minimum=1, maximum=100, value=50, suffix="%")
        self.least.setToolTip("The share of the text that a witness must have to stay in.")
        self._preview = label(muted=True)
        self.add(self.least)
        self.add(self._preview)
        self.least.valueChanged.connect(self._foretell)
        self._foretell()

    def edited(self, project: Project) -> Project:
        return project.with_excluded(project.judgements.excluded_witnesses.union(self._short()))

    def _short(self) -> list[str]:
        return [w for w, share in self._coverage.items() if share < self.least.value() / 100]

    def _foretell(self) -> None:
        short = self._short()
        counted = f"That leaves out {len(short)} of {len(self._coverage)}: {listed(short, 20)}."
        self._preview.setText(counted if short else "Every witness has at least that much.")


class LayersDialog(JudgementDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        text = "Tick the layers that should count as witnesses beside their manuscripts."
        super().__init__(workspace, parent, "Choose Layers", text)
        project = workspace.project
        names = project.source.other_layers.witnesses if project.source.other_layers else ()
        self.layers = TickList(
            "A ticked layer is a whole text: the manuscript as that hand left it."
        )
        self.layers.offer({name: name for name in names}, project.judgements.layers)
        self.add(self.layers)

    def edited(self, project: Project) -> Project:
        return project.with_layers(self.layers.ticked)


class FileJudgementsDialog(JudgementDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        text = "The file brings judgements of its own. Untick those that you would not follow."
        super().__init__(workspace, parent, "Choose the File’s Judgements", text)
        project = workspace.project
        self._clauses = file_judgements(project.source)
        self.kinds = TickList(
            "At a single place, your own verdict or Significant Variant prevails."
        )
        self.kinds.setWordWrap(True)
        self.kinds.offer(
            {kind: capitalised(clause) for kind, clause in self._clauses.items()},
            self._clauses.keys() - project.judgements.switched_off,
        )
        self.add(self.kinds)

    def edited(self, project: Project) -> Project:
        return project.with_switched_off(self._clauses.keys() - set(self.kinds.ticked))


class SameReadingsDialog(JudgementDialog):
    def __init__(self, workspace: Workspace, apparatus: Apparatus, parent: QWidget) -> None:
        self._place, picked = workspace.selection.places.start, workspace.selection.witnesses
        text = (
            f"Tick the readings that should count as one at {apparatus.spelt.locus(self._place)}."
        )
        super().__init__(workspace, parent, "Declare Readings the Same", text)
        self._readings = {str(n): r for n, r in enumerate(apparatus.readings(self._place))}
        self.readings = TickList(
            "For a spelling that recurs throughout the text, add a rule of spelling instead."
        )
        self.readings.setWordWrap(True)
        self.readings.offer(
            {key: f"{r.label}  ({listed(r.witnesses)})" for key, r in self._readings.items()},
            [
                key
                for key, reading in self._readings.items()
                if len(self._readings) == 2 or not picked.isdisjoint(reading.witnesses)
            ],
        )
        self.add(self.readings)
        self.readings.itemChanged.connect(self._check)
        self._check()

    def edited(self, project: Project) -> Project:
        ticked = [self._readings[key] for key in self.readings.ticked]
        forms = dict.fromkeys(f for r in ticked for f in (r.words, *sorted(r.spellings)))
        return project.with_decision(Decision("same", self._place, self._place + 1, (), (*forms,)))

    def _check(self) -> None:
        self.buttons.ok.setEnabled(len(self.readings.ticked) > 1)
