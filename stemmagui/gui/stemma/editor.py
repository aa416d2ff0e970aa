"""Turns the editor's gestures and commands into undoable changes of the stemma."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QInputDialog, QLabel, QWidget

from stemmagui.figures.figure import Point
from stemmagui.figures.stemma.drawing import with_letters
from stemmagui.formats.stemmata import STEMMA_SUFFIXES, read_stemma
from stemmagui.gui.background import Background
from stemmagui.gui.files.dialogs import ask_what_to_open
from stemmagui.gui.stemma.dropping import Drop
from stemmagui.gui.stemma.matching import match_sigla
from stemmagui.gui.widgets import warn
from stemmagui.gui.workspace import Workspace
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import natural_key
from stemmagui.model.stemma import Link, Stemma
from stemmagui.project import redrawing
from stemmagui.project.redrawing import described


class StemmaEditor(QObject):
    """Most commands act on the selected copy. The first edit of a stemma makes it the draft."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._widget, self._background = workspace, parent, Background(self)
        workspace.opened.connect(self._background.cancel)

    @property
    def stemma(self) -> Stemma:
        return self._workspace.stemma or Stemma(())

    @property
    def witnesses(self) -> tuple[str, ...]:
        return (self._workspace.collation or self._workspace.project.source).witnesses

    @property
    def copies(self) -> list[str]:
        """The selected copies of the stemma."""
        selection = self._workspace.selection
        names = [selection.copy] if selection.copy else sorted(selection.witnesses)
        return [name for name in names if name in self.stemma.children]

    @property
    def copy(self) -> str:
        """The selected copy, if there is just one."""
        return copies[0] if len(copies := self.copies) == 1 else ""

    @property
    def contamination(self) -> list[Link]:
        """The links that start or end in the selected copy."""
        return [
            link for link in self.stemma.contamination if self.copy in (link.exemplar, link.copy)
        ]

    @property
    def unplaced(self) -> set[str]:
        return set(self.witnesses).difference(self.stemma.witnesses)

    def hang(self, archetype: bool, on_branch: bool = False) -> None:
        project = self._workspace.project.with_top(self.stemma, self.copy, archetype, on_branch)
        self._workspace.edit("Set the archetype" if archetype else "Hang the stemma", project)

    def forget_top(self) -> None:
        self._workspace.edit("Unset the archetype", self._workspace.project.without_top())

    def start_from(self, stemma: Stemma | None) -> None:
        """None starts from nothing."""
        self._set_draft("Start editing", stemma or redrawing.star(self.witnesses))

    def ask_for_file(self) -> None:
        if paths := ask_what_to_open(self._widget, "Edit a Stemma", "Stemmata", STEMMA_SUFFIXES):
            self.start_from_file(paths[0])

    def start_from_file(self, path: Path) -> None:
        witnesses = self.witnesses
        self._background.start(
            lambda _: read_stemma(path, witnesses)[0],
            lambda stemma: match_sigla(stemma, witnesses, self._widget, self.start_from),
            self._refuse,
        )

    def stop(self) -> None:
        self._set_draft("Stop editing", None)

    def drop(self, drop: Drop) -> None:
        if target := drop.target:
            name = "Add contamination" if drop.shifted else "Change the exemplar"
            self.redraw(name, lambda stemma: drop.done_to(stemma, target))
        elif drop.key:
            self._nudge(drop.key, drop.by)

    def choose_exemplar(self) -> None:
        self._ask_for_copy("Exemplar", self._move)

    def add_contamination(self) -> None:
        self._ask_for_copy("Second exemplar", self._contaminate)

    def remove_contamination(self, links: Iterable[Link]) -> None:
        def without(stemma: Stemma) -> Stemma:
            for link in links:
                stemma = redrawing.without_contamination(stemma, link)
            return stemma

        self.redraw("Remove contamination", without)

    def rename(self) -> None:
        copy = self.copy
        dialog = self._prompt("Name of this lost copy; empty for none:")
        dialog.setTextValue(self.stemma.label(copy))
        dialog.textValueSelected.connect(
            lambda text: self.redraw("Name a lost copy", lambda s: redrawing.named(s, copy, text))
        )
        dialog.open()

    def add_witness(self) -> None:
        exemplar = self.copy or self.stemma.tops[0]
        dialog = self._prompt("Witness to place:")
        dialog.setComboBoxItems(sorted(self.unplaced, key=natural_key))
        dialog.textValueSelected.connect(
            lambda new: self.redraw(
                "Place a witness", lambda s: redrawing.with_witness(s, new, exemplar)
            )
        )
        dialog.open()

    def change(self, name: str, operation: Callable[[Stemma, str], Stemma]) -> None:
        """Carry out an operation on the selected copy."""
        self.redraw(name, lambda stemma: operation(stemma, self.copy))

    def redraw(self, name: str, operation: Callable[[Stemma], Stemma]) -> None:
        try:
            draft = operation(self._workspace.detached(self.stemma))
        except StemmaError as error:
            self._refuse(error)
        else:
            self._workspace.edit(name, replace(self._workspace.project, draft=draft))

    def reset_nudges(self) -> None:
        project = self._workspace.project
        self._workspace.edit(
            "Reset positions", replace(project, style=replace(project.style, nudges={}))
        )

    def _move(self, copy: str, exemplar: str) -> None:
        self.redraw("Change the exemplar", lambda s: redrawing.moved(s, copy, exemplar))

    def _contaminate(self, copy: str, exemplar: str) -> None:
        self.redraw("Add contamination", lambda s: redrawing.with_contamination(s, exemplar, copy))

    def _nudge(self, key: str, by: Point) -> None:
        project = self._workspace.project
        right, down = project.style.nudges.get(key, (0, 0))
        nudge = round(right + by[0], 1), round(down + by[1], 1)
        style = replace(project.style, nudges={**project.style.nudges, key: nudge})
        self._workspace.edit("Nudge", replace(project, style=style))

    def _set_draft(self, name: str, draft: Stemma | None) -> None:
        workspace = self._workspace
        workspace.edit(name, workspace.project.with_draft(draft, workspace.runner.stemma))

    def _ask_for_copy(self, role: str, chosen: Callable[[str, str], None]) -> None:
        stemma, copy = with_letters(self.stemma, self._workspace.project.style), self.copy
        others = [name for name in stemma.top_down if name != copy]
        others.sort(key=lambda name: (name in stemma.lost, natural_key(described(stemma, name))))
        choices = {described(stemma, name): name for name in others}
        dialog = self._prompt(f"{role} of {described(stemma, copy)}:".replace("&", "&&"))
        dialog.setComboBoxItems(list(choices))
        dialog.textValueSelected.connect(lambda text: chosen(copy, choices[text]))
        dialog.open()

    def _prompt(self, question: str) -> QInputDialog:
        dialog = QInputDialog(self._widget)
        dialog.setWindowTitle("Edit the Stemma")
        dialog.setLabelText(question)
        if asking := dialog.findChild(QLabel):
            asking.setTextFormat(Qt.TextFormat.PlainText)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # A result that arrives meanwhile numbers its lost copies anew.
        if not self._workspace.project.draft:
            self._workspace.runner.changed.connect(dialog.reject)
        return dialog

    def _refuse(self, error: StemmaError) -> None:
        warn(self._widget, "Edit the Stemma", error)
