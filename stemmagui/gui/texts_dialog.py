"""A dialog about the texts as they are now, which closes when they change."""

from PySide6.QtWidgets import QDialog, QWidget

from stemmagui.gui.derivation import Inputs
from stemmagui.gui.workspace import Workspace


class TextsDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._about = workspace, Inputs(*workspace.project.judged_from)
        workspace.changed.connect(self._close_if_stale)

    def _close_if_stale(self) -> None:
        if self._about.changed(*self._workspace.project.judged_from):
            self.close()
