"""How spelling and missing text are treated, the method and the compressor."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QSpinBox, QWidget

from stemmagui.analysis.preparing import suited, unsuited
from stemmagui.analysis.recipe import MAX_DRAWS, Recipe
from stemmagui.analysis.registry import DISTANCES, METHODS
from stemmagui.gui.derivation import Inputs
from stemmagui.gui.spelling import SpellingDialog
from stemmagui.gui.widgets import Choice, button, label, tool_button
from stemmagui.gui.workspace import Workspace
from stemmagui.metrics.compressors import COMPRESSORS
from stemmagui.model.errors import StemmaError

_GAPS = {
    "apart": (
        "Lacunae only",
        "A lacuna is passed over, or imputed; an omission is a reading.",
    ),
    "alike": (
        "Every empty cell",
        "As in 2009, lacunae and omissions alike are left as they stand, or imputed.",
    ),
}


class SettingsPanel(QWidget):
    """Each control changes what it names. A compressor alone may bring its method with it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._moved: tuple[Recipe, str] | None = None
        """Where the choice of a compressor has led, and the sentence that says so."""
        self.spelling = button(
            "Differences to Ignore…",
            "Choose which differences of spelling are ignored.",
            lambda: SpellingDialog(workspace, self).show(),
        )
        self.impute = QCheckBox("&Impute missing text")
        self.impute.setToolTip(
            "Fill the gaps with readings drawn at random from the other witnesses, before the "
            "stemma is inferred."
        )
        self.impute.toggled.connect(
            lambda on: self._use("Impute" if on else "Stop imputing", self._recipe.imputing(on))
        )
        self.method = Choice(
            {name: method.title for name, method in METHODS.items()},
            "How the stemma is reconstructed.",
            lambda key: self._change("Change the method", method=key),
        )
        self.compressor = Choice(
            {name: compressor.title for name, compressor in COMPRESSORS.items()},
            "What measures compression distance; a method that uses none gives way to the "
            "compression stemma.",
            self._choose_compressor,
        )
        self.compressor.setPlaceholderText("None needed")
        self.remark = label(muted=True)

        self.more = tool_button("More settings", "Show the settings that few need.", flat=True)
        self.more.setCheckable(True)
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.more.toggled.connect(self._fold)
        self.distance = Choice(
            DISTANCES,
            "What the Distances tab shows, and the quartet tree and neighbour joining start from.",
            lambda key: self._change("Change the distance", distance=key),
        )
        self.missing = Choice(
            {name: title for name, (title, _) in _GAPS.items()},
            "What counts as missing text, in imputing and in measuring distances.",
            lambda key: self._use(
                "Change what is missing", self._recipe.with_gaps_alike(key == "alike")
            ),
        )
        self.draws = QSpinBox(minimum=1, maximum=MAX_DRAWS)
        self.draws.setToolTip("Repeat the imputation this often, to see the spread of the score.")
        self.draws.valueChanged.connect(lambda n: self._change("Change the draws", draws=n))
        self.seed = QSpinBox(maximum=2**31 - 1)
        self.seed.setToolTip("The same seed always gives the same random draws, and so one result.")
        self.seed.valueChanged.connect(lambda n: self._change("Change the seed", seed=n))
        for box in self.draws, self.seed:
            box.setKeyboardTracking(False)
        self._arrange()

        self._shown = Inputs()
        workspace.changed.connect(self._follow)
        self._follow()

    def _arrange(self) -> None:
        self._form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("Spelling", self.spelling)
        form.addRow("Lacunae", self.impute)
        form.addRow("&Method", self.method)
        form.addRow("&Compressor", self.compressor)
        form.addRow(self.remark)
        form.addRow(self.more)
        form.addRow("Distance", self.distance)
        form.addRow("Missing", self.missing)
        form.addRow("Draws", self.draws)
        form.addRow("Seed", self.seed)
        for choice in self.method, self.compressor, self.distance, self.missing:
            choice.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            choice.view().setMinimumWidth(choice.view().sizeHintForColumn(0) + 24)
        for number, (_, description) in enumerate(_GAPS.values()):
            _entries(self.missing).item(number).setToolTip(description)

    @property
    def _recipe(self) -> Recipe:
        return self._workspace.project.recipe

    def _running(self) -> Recipe:
        """The recipe as it can run on these texts."""
        if (source := self._workspace.project.source).witnesses:
            with suppress(StemmaError):  # the runner reports it
                return suited(self._recipe, source)[0]
        return self._recipe

    def _change(self, name: str, **changes: Any) -> None:
        self._use(name, replace(self._recipe, **changes))

    def _use(self, name: str, recipe: Recipe) -> None:
        self._workspace.edit(name, replace(self._workspace.project, recipe=recipe))

    def _choose_compressor(self, compressor: str) -> None:
        old, new = self._recipe, self._recipe.compressing(compressor)
        if not old.compresses:
            what, titles = (
                ("method", (METHODS[old.method].title, METHODS[new.method].title))
                if new.method != old.method
                else ("distance", (DISTANCES[old.distance], DISTANCES[new.distance]))
            )
            self._moved = (
                new,
                f"“{titles[0]}” uses no compressor, so the {what} is now “{titles[1]}”.",
            )
        self._use("Change the compressor", new)

    def _follow(self) -> None:
        source = self._workspace.project.source
        if not self._shown.changed(self._recipe, source):
            return
        recipe = self._running()
        self.method.show_key(recipe.method)
        self.distance.show_key(recipe.distance)
        self.missing.show_key("alike" if recipe.gaps_alike else "apart")
        with QSignalBlocker(self.compressor):
            used = self.compressor.findData(recipe.compressor) if recipe.compresses else -1
            self.compressor.setCurrentIndex(used)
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
        if self._moved and self._moved[0] != recipe:
            self._moved = None
        self.remark.setText(self._moved[1] if self._moved else no_words)
        self._form.setRowVisible(self.remark, bool(self.remark.text()))
        self._fold()

    def _fold(self) -> None:
        recipe, unfolded = self._running(), self.more.isChecked()
        readings = bool(self._workspace.project.source.collation)
        self.more.setArrowType(Qt.ArrowType.DownArrow if unfolded else Qt.ArrowType.RightArrow)
        for control, applies in (
            (self.distance, readings),
            (self.missing, readings),
            (self.draws, recipe.imputes),
            (self.seed, True),
        ):
            self._form.setRowVisible(control, unfolded and applies)


def _entries(choice: QComboBox) -> QStandardItemModel:
    model = choice.model()
    assert isinstance(model, QStandardItemModel)
    return model
