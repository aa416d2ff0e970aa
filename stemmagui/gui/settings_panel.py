"""The method, the compressor and the imputation toggle."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QSpinBox, QWidget

from stemmagui.analysis.preparing import suited, unsuited
from stemmagui.analysis.recipe import MAX_DRAWS, Recipe
from stemmagui.analysis.registry import DISTANCES, METHODS, TREATMENTS
from stemmagui.gui.derivation import Inputs
from stemmagui.gui.spelling import SpellingDialog
from stemmagui.gui.widgets import Choice, button, label
from stemmagui.gui.workspace import Workspace
from stemmagui.metrics.compressors import COMPRESSORS
from stemmagui.model.errors import StemmaError


class SettingsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.own_recipe = Recipe()
        """The editor's last recipe outside the paper's experiment, to come back to."""
        self.method = Choice(
            {name: method.title for name, method in METHODS.items()},
            "How the stemma is reconstructed.",
            self._choose_method,
        )
        self.compressor = Choice(
            {name: compressor.title for name, compressor in COMPRESSORS.items()},
            "What measures compression distance; a method that uses none gives way to the "
            "quartet tree.",
            self._choose_compressor,
        )
        self.impute = QCheckBox("Impute missing text")
        self.impute.setToolTip(
            "The 2009 experiment: a quartet tree of the texts as spelt, with every gap filled at "
            "random from the other witnesses, or left as it stands."
        )
        self.impute.toggled.connect(self._toggle)
        self.distance = Choice(
            DISTANCES,
            "How the distance between two witnesses is measured.",
            lambda key: self._change("Change the distance", distance=key),
        )
        self.missing = Choice(
            {name: treatment.short.capitalize() for name, treatment in TREATMENTS.items()},
            "What is done about the text that a witness lacks.",
            lambda key: self._change("Change the treatment of gaps", missing=key),
        )
        self.draws = QSpinBox(minimum=1, maximum=MAX_DRAWS)
        self.draws.setToolTip("Repeat the imputation this often, to see the spread of the score.")
        self.draws.valueChanged.connect(lambda n: self._change("Change the draws", draws=n))
        self.seed = QSpinBox(maximum=2**31 - 1)
        self.seed.setToolTip("The same seed always gives the same random draws, and so one result.")
        self.seed.valueChanged.connect(lambda n: self._change("Change the seed", seed=n))
        for box in self.draws, self.seed:
            box.setKeyboardTracking(False)
        self.spelling = button(
            "Spelling…",
            "Choose which differences of spelling are ignored.",
            lambda: SpellingDialog(workspace, self).show(),
        )
        self._remark = label(muted=True)

        self._form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("&Method", self.method)
        form.addRow("&Compressor", self.compressor)
        form.addRow(self.impute)
        form.addRow("Distance", self.distance)
        form.addRow("Gaps", self.missing)
        form.addRow("Draws", self.draws)
        form.addRow("Seed", self.seed)
        form.addRow("Ignore", self.spelling)
        form.addRow(self._remark)
        for choice in self.method, self.distance, self.missing:
            choice.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            choice.view().setMinimumWidth(choice.view().sizeHintForColumn(0) + 24)
        for number, treatment in enumerate(TREATMENTS.values()):
            _entries(self.missing).item(number).setToolTip(treatment.description)

        workspace.opened.connect(self._recall)
        self._shown = Inputs()
        workspace.changed.connect(self._follow)
        self._follow()

    def _change(self, name: str, **changes: Any) -> None:
        self._use(name, replace(self._workspace.project.recipe, **changes))

    def _use(self, name: str, recipe: Recipe) -> None:
        self._workspace.edit(name, replace(self._workspace.project, recipe=recipe))

    def _choose_method(self, method: str) -> None:
        recipe = self._workspace.project.recipe
        if recipe.is_paper:
            recipe = replace(self.own_recipe, compressor=recipe.compressor, seed=recipe.seed)
        self._use("Change the method", recipe.by(method))

    def _choose_compressor(self, compressor: str) -> None:
        recipe = replace(self._workspace.project.recipe, compressor=compressor, distance="ncd")
        if not recipe.compresses:
            recipe = Recipe.paper(self.impute.isChecked(), compressor, recipe.seed)
        self._use("Change the compressor", recipe)

    def _toggle(self, on: bool) -> None:
        now = self._workspace.project.recipe
        recipe = replace(Recipe.paper(on, now.compressor, now.seed), draws=now.draws)
        self._use("Impute" if on else "Stop imputing", recipe)

    def _recall(self) -> None:
        own = (run.recipe for run in reversed(self._workspace.runs) if not run.recipe.is_paper)
        self.own_recipe = next(own, Recipe())
        self._shown.forget()

    def _follow(self) -> None:
        recipe, source = self._workspace.project.recipe, self._workspace.project.source
        if not self._shown.changed(recipe, source):
            return
        if not recipe.is_paper:
            self.own_recipe = recipe
        with suppress(StemmaError):  # the runner reports it
            recipe = suited(recipe, source)[0] if source.witnesses else recipe
        self.method.show_key(recipe.method)
        self.compressor.show_key(recipe.compressor)
        self.distance.show_key(recipe.distance)
        self.missing.show_key(recipe.missing)
        with QSignalBlocker(self.impute), QSignalBlocker(self.draws), QSignalBlocker(self.seed):
            self.impute.setChecked(recipe.imputes)
            self.draws.setValue(recipe.draws)
            self.seed.setValue(min(recipe.seed, self.seed.maximum()))

        self.setEnabled(bool(source.witnesses))
        for number, (name, method) in enumerate(METHODS.items()):
            entry, reason = _entries(self.method).item(number), unsuited(source, name)
            entry.setEnabled(not reason)
            entry.setToolTip(reason or method.description)
        no_words = unsuited(source, "compression") if source.witnesses else ""
        for control in self.compressor, self.distance, self.spelling:
            control.setEnabled(not no_words)
        self.impute.setEnabled(bool(source.collation))
        options = METHODS[recipe.method].from_distances and bool(source.collation)
        self._form.setRowVisible(self.distance, options)
        self._form.setRowVisible(self.missing, options)
        self._form.setRowVisible(self.draws, recipe.imputes)
        paper = "The 2009 experiment: a quartet tree of the texts as spelt." * recipe.is_paper
        self._remark.setText(no_words or paper)
        self._form.setRowVisible(self._remark, bool(no_words or paper))


def _entries(choice: QComboBox) -> QStandardItemModel:
    model = choice.model()
    assert isinstance(model, QStandardItemModel)
    return model
