"""The decisions taken so far, any of which can be withdrawn."""

from stemmagui.gui.derivation import Inputs
from stemmagui.gui.widgets import button, label
from stemmagui.gui.workbench.common import Lines, Panel, capitalised
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.project.ledger import LedgerLine, ledger, withdrawn

_HINT = (
    "No decisions yet. Select witnesses or a stretch of text, and use the right mouse button or "
    "the Judge and Witnesses menus."
)


class DecisionsPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._listed = Inputs()
        self._entries: list[LedgerLine] = []
        self.hint = label(_HINT, muted=True)
        self.decisions = Lines("Click a decision to see the text that it concerns.")
        self.decisions.setSelectionMode(Lines.SelectionMode.ExtendedSelection)
        self.decisions.itemSelectionChanged.connect(self._pick)
        self.withdraw = button(
            "Withdraw", "Take back the selected decisions, and keep the others.", self._withdraw
        )
        self.withdraw.setEnabled(False)
        for widget in self.hint, self.decisions, self.withdraw:
            self.column.addWidget(widget)

    def refresh(self) -> None:
        project = self.workspace.project
        if not self._listed.changed(*project.judged_from, project.choices, project.eliminated):
            return
        self._entries = ledger(project)
        self.decisions.show_lines(capitalised(entry.text) for entry in self._entries)
        self.hint.setVisible(not self._entries)
        self.withdraw.setEnabled(bool(self.decisions.picked()))

    def _pick(self) -> None:
        rows = self.decisions.picked()
        self.withdraw.setEnabled(bool(rows))
        if len(rows) == 1:
            entry, shown = self._entries[rows[0]], self.workspace.project.displayed().witnesses
            witnesses = frozenset(entry.witnesses).intersection(shown)
            self.workspace.select(Selection(witnesses, places=entry.places))

    def _withdraw(self) -> None:
        entries = [self._entries[row] for row in self.decisions.picked()]
        self.workspace.edit("Withdraw a decision", withdrawn(self.workspace.project, entries))
