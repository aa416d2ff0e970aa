"""About what is selected: a witness, a group or a place; or else the answer to a question."""

from collections.abc import Iterable

from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from stemmagui.gui.questions.agreements import AgreementsPanel
from stemmagui.gui.questions.profile import ProfilePanel
from stemmagui.gui.widgets import tool_button
from stemmagui.gui.workspace import Workspace

_ASK, _BACK = "Where Do They Agree?", "Back to the Selection"


class AboutPanel(QWidget):
    """Shows one of its three parts at a time, so that each has the whole column."""

    def __init__(self, workspace: Workspace, evidence: QWidget) -> None:
        super().__init__()
        self._workspace, self._evidence = workspace, evidence
        self.profile, self.agreements = ProfilePanel(workspace), AgreementsPanel(workspace)
        self.asking = False
        self.switch = tool_button(
            _ASK,
            "Find the places at which some witnesses agree against others, or leave that question.",
            lambda: self.stop() if self.asking else self.ask(workspace.selection.witnesses),
        )
        self.switch.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 2)
        column.setSpacing(0)
        for part in evidence, self.profile, self.agreements:
            column.addWidget(part, 1)
        column.addWidget(self.switch)
        self.profile.differences_wanted.connect(lambda own, other: self.ask([own], [other]))
        workspace.opened.connect(self.stop)
        workspace.changed.connect(self._follow)
        self._follow()

    def ask(self, group: Iterable[str], against: Iterable[str] = ()) -> None:
        self.asking = True
        self.agreements.ask(group, against)
        self._follow()
        self.agreements.group.line.setFocus()

    def stop(self) -> None:
        self.asking = False
        self.agreements.stop()
        self._follow()

    def _follow(self) -> None:
        space, picked = self._workspace, self._workspace.selection
        # A singular reading that is clicked does not put away the list that it is in.
        alone = len(picked.witnesses) == 1 and (
            not picked.places or picked is self.profile.singular.picked
        )
        about = self.profile if alone and space.collation else self._evidence
        shown = self.agreements if self.asking else about
        for part in self._evidence, self.profile, self.agreements:
            if part is not shown:
                part.hide()
        shown.show()
        self.switch.setText(_BACK if self.asking else _ASK)
        self.switch.setEnabled(self.asking or bool(space.collation))
