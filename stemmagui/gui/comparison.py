"""Runs every method, and shows their scores and where they disagree."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QProgressBar,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from stemmagui.analysis.all_methods import MethodRun, disputed_groups, run_all_methods
from stemmagui.analysis.registry import METHODS
from stemmagui.gui.background import Background
from stemmagui.gui.texts_dialog import TextsDialog
from stemmagui.gui.widgets import DialogButtons, Rows, heading, label
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.sigla import listed
from stemmagui.runtime.job import Job

_DATA = Qt.ItemDataRole.UserRole


class ComparisonDialog(TextsDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace, parent)
        self.setWindowTitle("Compare Methods")
        self._background = Background(self)
        self._entries: list[MethodRun] = []
        project, recipe = workspace.project, workspace.project.recipe
        self.methods = Rows(
            ["Method", "Score", "Likeness to the first", "Groups", ""],
            "Double-click a method to show its stemma in the main window.",
        )
        self.methods.setColumnHidden(1, not project.reference)
        self.methods.setMaximumHeight((len(METHODS) + 2) * (self.fontMetrics().height() + 4))
        self.methods.itemActivated.connect(self._use)
        self.groups = Rows([], "Click a group to see its evidence in the main window.")
        self.groups.setAlternatingRowColors(True)
        self.groups.currentItemChanged.connect(self._pick)
        self._agreed, progress = label(muted=True), QProgressBar(textVisible=False)

        foot = QHBoxLayout()
        foot.addWidget(self._agreed, 1)
        foot.addWidget(progress)
        foot.addWidget(DialogButtons(self, takes_enter=False))
        layout = QVBoxLayout(self)
        layout.addWidget(self.methods)
        layout.addWidget(heading("Groups on which the methods disagree"))
        layout.addWidget(self.groups, 1)
        layout.addLayout(foot)
        self.resize(900, 580)

        def work(job: Job) -> None:
            for entry in run_all_methods(project.judged(), recipe, project.reference, runs, job):
                self._background.post(job, partial(self._add, entry))

        runs = workspace.runs
        self._background.progressed.connect(lambda _, done: progress.setValue(round(100 * done)))
        self._background.busy_changed.connect(progress.setVisible)
        self._background.start(work, lambda _: None, lambda error: self._agreed.setText(str(error)))
        self.finished.connect(self._background.cancel)

    def _add(self, entry: MethodRun) -> None:
        self._entries.append(entry)
        figures = [
            "" if value is None else f"{value:.1f}%" for value in (entry.score, entry.likeness)
        ]
        groups = str(len(entry.result.stemma.splits())) if entry.result else ""
        QTreeWidgetItem(
            self.methods, [(entry.result or entry.recipe).title, *figures, groups, entry.reason]
        )
        if entry.result:
            self._workspace.runner.keep(entry.result)
            self._list_groups()

    def _list_groups(self) -> None:
        stemmata = {
            METHODS[entry.recipe.method].title: entry.result.stemma
            for entry in self._entries
            if entry.result
        }
        disputed, agreed = disputed_groups(list(stemmata.values()))
        self._agreed.setText(f"Groups that every method finds: {agreed}.")
        self.groups.clear()
        self.groups.setHeaderLabels(["Group", *stemmata])
        self.groups.stretch_first_column()
        for group, found in disputed:
            item = QTreeWidgetItem(self.groups, [listed(group, 30), *("✓" * has for has in found)])
            item.setData(0, _DATA, group)

    def _use(self, item: QTreeWidgetItem) -> None:
        project = self._workspace.project
        recipe = project.recipe.by(
            self._entries[self.methods.indexOfTopLevelItem(item)].recipe.method
        )
        self._workspace.edit("Change the method", replace(project, recipe=recipe))

    def _pick(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self._workspace.select(Selection(frozenset(item.data(0, _DATA))))
