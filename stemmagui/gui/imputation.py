"""The 2009 experiment: the raw and the imputed tree side by side."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QHBoxLayout, QProgressBar, QSpinBox, QVBoxLayout

from stemmagui.analysis.duration import long_run_warning
from stemmagui.analysis.recipe import MAX_DRAWS, Recipe
from stemmagui.api.imputation import ImputationExperiment, run_experiment
from stemmagui.gui.derivation import Derivation
from stemmagui.gui.stemma.panel import StemmaPanel
from stemmagui.gui.stemma.sketch import Sketch
from stemmagui.gui.widgets import Choice, DialogButtons, button, label
from stemmagui.gui.workspace import Workspace
from stemmagui.metrics.compressors import COMPRESSORS
from stemmagui.model.errors import StemmaError
from stemmagui.project.state import Project
from stemmagui.runtime.job import Job

if TYPE_CHECKING:
    from stemmagui.gui.window import MainWindow

_ABOUT = (
    "Merivuori and Roos found that witnesses with the same lacunae attract each other, and that "
    "filling the gaps at random helps. As in their paper, these are quartet trees of the "
    "texts as spelt. Your own settings stay as they are."
)


class ImputationDialog(QDialog):
    def __init__(self, workspace: Workspace, window: "MainWindow") -> None:
        super().__init__(window)
        self.setWindowTitle("The 2009 Experiment")
        self._workspace, self._window = workspace, window
        self.experiment: ImputationExperiment | None = None
        self._running = Derivation(self, self._show, self._fail, queued=False)
        self.compressor = Choice(
            {name: compressor.title for name, compressor in COMPRESSORS.items()},
            "What measures compression distance; the paper’s figures are for gzip.",
            lambda _: self._follow(),
        )
        self.compressor.show_key(workspace.project.recipe.compressor)
        self.draws = QSpinBox(minimum=1, maximum=MAX_DRAWS, value=workspace.project.recipe.draws)
        self.draws.setToolTip("Repeat the imputation this often, to see the spread of the score.")
        self.draws.setKeyboardTracking(False)
        self.draws.valueChanged.connect(self._follow)
        self.trees = StemmaPanel(draggable=False), StemmaPanel(draggable=False)
        self.summary = label()
        self.export = button("Export…", "Write the two trees as one picture.", self._export)
        self._arrange()
        self.finished.connect(self._stop)
        workspace.changed.connect(self._follow)
        self._follow()

    def _arrange(self) -> None:
        progress, background = QProgressBar(textVisible=False), self._running.background
        background.progressed.connect(lambda _, done: progress.setValue(round(100 * done)))
        background.busy_changed.connect(progress.setVisible)
        pair, foot = QHBoxLayout(), QHBoxLayout()
        for tree in self.trees:
            pair.addWidget(tree, 1)
        for title, control in ("Compressor", self.compressor), ("Draws", self.draws):
            foot.addWidget(label(title, wrap=False))
            foot.addWidget(control)
        foot.addStretch(1)
        for widget in progress, self.export, DialogButtons(self, takes_enter=False):
            foot.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.addWidget(label(_ABOUT, muted=True))
        layout.addLayout(pair, 1)
        layout.addWidget(self.summary)
        layout.addLayout(foot)
        self.resize(self._window.size() * 0.88)

    def _follow(self) -> None:
        project = self._workspace.project
        recipe = Recipe.paper(True, self.compressor.key, project.recipe.seed)
        recipe = replace(recipe, draws=self.draws.value())
        if self._running.want(_experiment, replace(project, recipe=recipe)):
            self.export.setEnabled(False)
            self.summary.setText(long_run_warning(project.source, recipe) or "Working…")
            for tree in self.trees:
                tree.view.dim(True)
                tree.title.setEnabled(False)

    def _stop(self) -> None:
        self._workspace.changed.disconnect(self._follow)
        self._running.drop()

    def _show(self, found: ImputationExperiment) -> None:
        self.experiment, source = found, found.source
        style = found.style(self._workspace.project.style)
        coverage = source.collation.coverage_of if source.collation else {}
        for tree, run in zip(self.trees, found.runs, strict=True):
            stemma = run.result.stemma
            tree.show_sketch(Sketch(stemma, style, coverage, source.catalogue, found.reference))
            tree.view.dim(False)
            tree.title.setText(run.heading)
            tree.title.setEnabled(True)
        self.summary.setText(" ".join([found.summary, *map(str, found.notices)]))
        self.export.setEnabled(True)

    def _fail(self, error: StemmaError) -> None:
        self.experiment = None
        self.summary.setText(str(error))
        for tree in self.trees:
            tree.show_sketch(None)
            tree.title.clear()

    def _export(self) -> None:
        if found := self.experiment:
            style = self._workspace.project.style
            self._window.exporter.picture("2009 experiment", lambda: found.figure(style))


def _experiment(project: Project, job: Job) -> ImputationExperiment:
    return run_experiment(project.judged(), project.recipe, project.reference, (), job)
