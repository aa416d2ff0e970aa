"""A field for some witnesses, typed or taken from the selection."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from stemmagui.gui.widgets import tool_button
from stemmagui.gui.workspace import Workspace
from stemmagui.model.sigla import natural_key, typed_sigla


class SiglaField(QWidget):
    edited = Signal()

    def __init__(self, workspace: Workspace, placeholder: str, tip: str) -> None:
        super().__init__()
        self._workspace = workspace
        self.line = QLineEdit(placeholderText=placeholder, clearButtonEnabled=True)
        self.line.setToolTip(tip)
        self.line.textChanged.connect(lambda: self.edited.emit())
        self.take = tool_button(
            "Selected",
            "Take the witnesses that are selected in the list, the stemma or any other view.",
            lambda: self.show_sigla(workspace.selection.witnesses),
        )
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(2)
        row.addWidget(self.line, 1)
        row.addWidget(self.take)
        workspace.changed.connect(self._enable)
        workspace.opened.connect(self.line.clear)
        self._enable()

    @property
    def sigla(self) -> tuple[str, ...]:
        collation, text = self._workspace.collation, self.line.text()
        return tuple(typed_sigla(text, collation.witnesses)) if collation and text else ()

    def show_sigla(self, sigla: Iterable[str]) -> None:
        self.line.setText(", ".join(sorted(sigla, key=natural_key)))
        self.line.setCursorPosition(0)

    def _enable(self) -> None:
        self.take.setEnabled(bool(self._workspace.selection.witnesses))
