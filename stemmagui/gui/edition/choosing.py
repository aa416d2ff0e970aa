"""Steps through the places that the stemma leaves open, and takes the editor's choice at each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from stemmagui.api.readings import binding_verdicts
from stemmagui.gui.fonts import reading_font
from stemmagui.gui.widgets import action_button, heading, label
from stemmagui.gui.workbench.actions import JudgementActions
from stemmagui.gui.workbench.common import Lines, capitalised, side_by_side
from stemmagui.gui.workbench.dialogs import JudgementDialog
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.bidi import kept_apart
from stemmagui.model.choices import TextChoice
from stemmagui.model.collation import clean
from stemmagui.model.sigla import listed
from stemmagui.model.wording import counted
from stemmagui.project.state import Project
from stemmagui.readings.apparatus import Reading, locus_of
from stemmagui.recension.texts import Recension

_LONGEST = 400  # places that one choice may span
_KEYED = 9


class ChoicePanel(QWidget):
    def __init__(self, workspace: Workspace, judgements: JudgementActions) -> None:
        super().__init__()
        self._workspace, self._judgements = workspace, judgements
        self._undecided: tuple[range, ...] = ()
        self._readings: list[Reading] = []
        self._listed = range(0)
        self.commands: dict[str, QAction] = {}
        """Their keys are single letters, so they work only in the widgets that are given them."""
        add = self._add
        add("Previous", "P", "Go to the undecided place before this one", lambda: self._step(-1))
        add("Next", "N", "Go to the next undecided place", lambda: self._step(1))
        add("Choose", "Return", "Put the reading picked above in the text", self._choose_picked)
        add("Error", "E", "Hold the picked reading to be an error; the root may move", self._error)
        add("Conjecture…", "C", "Print words that no witness has", self._ask(ConjectureDialog))
        add("Crux", "X", "Mark the passage as corrupt past mending", self._crux)
        add("Note…", "T", "Write a note for the apparatus", self._ask(NoteDialog))
        add("Clear", "Delete", "Take back your choice here, and keep any note", self._clear)
        for row in range(_KEYED):
            add(f"Reading {row + 1}", str(row + 1), "", partial(self._choose, row, onward=True))

        self.count, self.title, self.remark = label(wrap=False), heading(""), label(muted=True)
        self.count.setMinimumWidth(1)
        self.readings = Lines(
            "Each reading’s chance of having stood in the archetype. "
            "Its number chooses it and goes on."
        )
        self.readings.setFont(reading_font())
        self.readings.itemSelectionChanged.connect(self._enable)
        self.readings.itemDoubleClicked.connect(self._choose_picked)
        steps = side_by_side(self.count, *map(self._button, ("Previous", "Next")))
        steps.setStretch(0, 1)
        buttons = QGridLayout()
        buttons.setSpacing(2)
        for number, name in enumerate(["Choose", "Conjecture…", "Crux", "Error", "Note…", "Clear"]):
            buttons.addWidget(self._button(name), *divmod(number, 3))
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 0, 0)
        column.setSpacing(3)
        column.addLayout(steps)
        column.addWidget(self.title)
        column.addWidget(self.readings, 1)
        column.addWidget(self.remark)
        column.addLayout(buttons)

    def show_place(self, recension: Recension | None) -> None:
        """The `recension` may be a moment behind the project, but is of the same texts."""
        space, places, before = self._workspace, self._places, self._readings
        passage, apparatus = space.project.passage, space.apparatus
        undecided = recension.undecided if recension else ()
        self._undecided = tuple(one for one in undecided if one.start in passage)
        self.count.setText(f"{len(self._undecided):,} undecided" if recension else "")
        self.title.setText("Press N, or click a word.")
        self._readings, lines, remarks = [], [], []
        if recension and apparatus and places:
            self._readings = list(apparatus.readings(places))
            verdicts = binding_verdicts(space.project, places)
            for number, reading in enumerate(self._readings, 1):
                verdict = apparatus.verdict_on(reading, places, verdicts)
                said = f" ({'original' if verdict.original else 'error'})" if verdict else ""
                chance = recension.chance_of(reading.witnesses[0], places)
                lines.append(
                    f"{number}   {kept_apart(reading.label)}{said}  ·  {chance:.0f}%  ·  "
                    + listed(reading.witnesses, 12)
                )
            tie = recension.model.tied[places.start : places.stop].any()
            self.title.setText(
                f"At {locus_of(apparatus.spelt, places)}" + ": a tie on this stemma" * int(tie)
            )
            remarks = [
                f"{capitalised(choice.describe(apparatus.spelt))}."
                for choice in space.project.choices
                if choice.meets(places)
            ]
        same = (places, self._readings) == (self._listed, before)
        current, self._listed = self.readings.currentRow() if same else 0, places
        self.readings.show_lines(lines)
        self.readings.setCurrentRow(current)
        self.remark.setText(" ".join(remarks[:3]))
        self.remark.setVisible(bool(remarks))
        self._enable()

    @property
    def _places(self) -> range:
        places = self._workspace.selection.places
        return places if len(places) <= _LONGEST else range(0)

    def _add(self, name: str, key: str, tip: str, run: Callable[[], object]) -> None:
        action = self.commands[name] = QAction(name, self, shortcut=QKeySequence(key))
        action.setToolTip(f"{tip} ({key}).")
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        action.triggered.connect(lambda: run())
        self.addAction(action)

    def _button(self, name: str) -> QWidget:
        button = action_button(self.commands[name], name, flat=False)
        button.setSizePolicy(self.count.sizePolicy())
        button.pressed.connect(self.readings.setFocus)  # so that the keys work from then on
        return button

    def _enable(self) -> None:
        places, picked = self._places, self.readings.picked()
        possible = {
            **dict.fromkeys(["Previous", "Next"], self._undecided),
            **dict.fromkeys(["Choose", "Error"], picked),
            **dict.fromkeys(["Conjecture…", "Crux", "Note…"], places and self.count.text()),
            "Clear": self._cleared(),
            **{f"Reading {row + 1}": row < len(self._readings) for row in range(_KEYED)},
        }
        for name, action in self.commands.items():
            action.setEnabled(bool(possible[name]))

    def _step(self, way: int) -> None:
        here = self._workspace.selection.places
        ahead = [one for one in self._undecided if here and (one.start - here.start) * way > 0]
        if passages := ahead or self._undecided:
            self._workspace.select(Selection(places=passages[0 if way > 0 else -1]))

    def _choose_picked(self) -> None:
        for row in self.readings.picked():
            self._choose(row, onward=False)

    def _choose(self, row: int, onward: bool) -> None:
        places, apparatus = self._places, self._workspace.apparatus
        if apparatus and row < len(self._readings):
            words = apparatus.words_of(self._readings[row], places)
            self._take("Choose a reading", TextChoice(places.start, places.stop, "reading", words))
            if onward and any(one.start > places.start for one in self._undecided):
                self._step(1)

    def _crux(self) -> None:
        self._take("Set a crux", TextChoice(self._places.start, self._places.stop, "crux"))

    def _take(self, name: str, choice: TextChoice) -> None:
        self._workspace.edit(name, self._workspace.project.with_choice(choice))

    def _error(self) -> None:
        for row in self.readings.picked():
            witnesses = frozenset(self._readings[row].witnesses)
            self._judgements.give_verdict(witnesses, original=False)

    def _cleared(self) -> list[TextChoice]:
        choices, places = self._workspace.project.choices, self._places
        return [choice for choice in choices if choice.kind != "note" and choice.meets(places)]

    def _clear(self) -> None:
        project, cleared = self._workspace.project, self._cleared()
        kept = tuple(choice for choice in project.choices if choice not in cleared)
        self._workspace.edit("Clear a choice", replace(project, choices=kept))

    def _ask(self, dialog: "type[ConjectureDialog | NoteDialog]") -> Callable[[], None]:
        return lambda: dialog(self._workspace, self, self._places).open()


class ConjectureDialog(JudgementDialog):
    def __init__(self, workspace: Workspace, parent: QWidget, places: range) -> None:
        span = counted(len(places), "place")
        text = f"The words to print at the {span} selected. Leave it empty to strike them out."
        super().__init__(workspace, parent, "Enter a Conjecture", text)
        self._choice = old = _earlier(
            workspace, TextChoice(places.start, places.stop, "conjecture")
        )
        self.words = QLineEdit(old.text, placeholderText="Words")
        self.words.setFont(reading_font())
        self.words.setToolTip("The words that you print in place of the transmitted ones.")
        self.author = QLineEdit(old.author, placeholderText="Its author, unless it is your own")
        self.author.setToolTip("The apparatus credits the conjecture to this name.")
        self.add(self.words)
        self.add(self.author)
        self.words.setFocus()

    def edited(self, project: Project) -> Project:
        words, author = clean(self.words.text()), clean(self.author.text())
        return project.with_choice(replace(self._choice, text=words, author=author))


class NoteDialog(JudgementDialog):
    def __init__(self, workspace: Workspace, parent: QWidget, places: range) -> None:
        super().__init__(workspace, parent, "Write a Note", "An empty note is removed.")
        self._choice = _earlier(workspace, TextChoice(places.start, places.stop, "note"))
        self.note = QPlainTextEdit(self._choice.text, tabChangesFocus=True)
        self.note.setToolTip("It is printed in the apparatus. Tab and Enter close the dialog.")
        self.add(self.note)
        self.note.setFocus()

    def edited(self, project: Project) -> Project:
        if text := clean(self.note.toPlainText()):
            return project.with_choice(replace(self._choice, text=text))
        return replace(project, choices=tuple(c for c in project.choices if c != self._choice))


def _earlier(workspace: Workspace, blank: TextChoice) -> TextChoice:
    """The choice of this kind at just these places, to be edited."""
    choices = workspace.project.choices
    return next((c for c in choices if (c.kind, c.places) == (blank.kind, blank.places)), blank)
