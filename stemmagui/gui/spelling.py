"""Which differences of spelling are ignored, and what that does."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from stemmagui.gui.derivation import Inputs
from stemmagui.gui.widgets import DialogButtons, Rows, button, heading, label
from stemmagui.gui.workspace import Workspace
from stemmagui.preparation.normalisation import DEFAULT_RULES, RULES


class SpellingDialog(QDialog):
    """Every change takes effect at once, and can be undone."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Spelling")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace
        self.rules = {name: QCheckBox(rule.title) for name, rule in RULES.items()}
        self._own, self.old, self.new = QListWidget(), QLineEdit(), QLineEdit()
        self._own.setToolTip("Your rules, which apply in this order.")
        self._own.setMaximumHeight(90)
        self.old.setToolTip("The letters to replace.")
        self.old.setPlaceholderText("ae")
        self.new.setToolTip("What to read instead; may be empty.")
        self.new.setPlaceholderText("e")
        self.new.returnPressed.connect(self.add_rule)
        self.habits = Rows(
            ["Spelling", "Read as", "Times", "Example"],
            "Spellings that the scribes exchange habitually; _ is a word's edge.",
        )

        left = QVBoxLayout()
        left.addWidget(heading("Ignore differences of"))
        for name, box in self.rules.items():
            box.setToolTip(RULES[name].description)
            box.clicked.connect(self._choose_rules)
            left.addWidget(box)
        left.addWidget(heading("Your own rules"))
        left.addWidget(self._own)
        entry = QHBoxLayout()
        for widget in (
            self.old,
            label("→"),
            self.new,
            button("Add", "Read the first letters as the second in every word.", self.add_rule),
            button("Remove", "Remove the selected rule.", self._remove_rule),
        ):
            entry.addWidget(widget)
        left.addLayout(entry)
        left.addStretch()
        buttons = DialogButtons(self, takes_enter=False)
        buttons.addButton(
            button("Defaults", "Go back to the usual rules.", lambda: self._use(DEFAULT_RULES)),
            QDialogButtonBox.ButtonRole.ResetRole,
        )
        grid = QGridLayout(self)
        grid.addLayout(left, 0, 0, 2, 1)
        grid.addWidget(heading("Habits learnt from this collation"), 0, 1)
        grid.addWidget(self.habits, 1, 1)
        remark = "Only the comparison changes: every view and export keeps the original spelling."
        grid.addWidget(label(remark, muted=True), 2, 0, 1, 2)
        grid.addWidget(buttons, 3, 0, 1, 2)
        grid.setColumnStretch(1, 1)
        self.resize(760, 460)

        self._shown = Inputs()
        workspace.changed.connect(self._follow)
        self._follow()

    def add_rule(self) -> None:
        if old := self.old.text().strip():
            own = self._workspace.project.recipe.replacements
            self._use(replacements=(*own, (old, self.new.text().strip())))
            self.old.clear()
            self.new.clear()

    def _remove_rule(self) -> None:
        own, row = self._workspace.project.recipe.replacements, self._own.currentRow()
        if row >= 0:
            self._use(replacements=own[:row] + own[row + 1 :])

    def _choose_rules(self) -> None:
        chosen = tuple(name for name, box in self.rules.items() if box.isChecked())
        self._use(DEFAULT_RULES if set(chosen) == set(DEFAULT_RULES) else chosen)

    def _use(
        self,
        rules: tuple[str, ...] | None = None,
        replacements: tuple[tuple[str, str], ...] | None = None,
    ) -> None:
        project = self._workspace.project
        recipe = replace(
            project.recipe,
            normalise=project.recipe.normalise if rules is None else rules,
            replacements=project.recipe.replacements if replacements is None else replacements,
        )
        self._workspace.edit("Change the spelling rules", replace(project, recipe=recipe))

    def _follow(self) -> None:
        recipe = self._workspace.project.recipe
        if not self._shown.changed(recipe, self._workspace.prepared):
            return
        self._list_habits()
        for name, box in self.rules.items():
            box.setChecked(name in recipe.normalise)
        self._own.clear()
        self._own.addItems([f"{old} → {new or '(nothing)'}" for old, new in recipe.replacements])

    def _list_habits(self) -> None:
        prepared = self._workspace.prepared
        self.habits.clear()
        for habit in prepared.habits if prepared else ():
            spellings = (text.replace(" ", "_") for text in (habit.variant, habit.usual))
            QTreeWidgetItem(
                self.habits, [*spellings, f"{habit.count:,}", " / ".join(habit.example)]
            )
