"""What the workbench's panels share."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QListWidget,
    QVBoxLayout,
    QWidget,
)

from stemmagui.gui.widgets import warn
from stemmagui.gui.workspace import Workspace
from stemmagui.model.errors import StemmaError
from stemmagui.project.state import Project


def try_edit(workspace: Workspace, parent: QWidget, name: str, edit: Callable[[], Project]) -> bool:
    """Make the edit or, if it cannot be made, say why."""
    try:
        workspace.edit(name, edit())
    except StemmaError as error:
        warn(parent, name, error)
        return False
    return True


def capitalised(clause: str) -> str:
    """Sigla are case-sensitive, so only a clause that opens with the article is touched."""
    return "T" + clause[1:] if clause.startswith("the ") else clause


def side_by_side(*widgets: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    for widget in widgets:
        row.addWidget(widget)
    return row


class Panel(QWidget):
    """Does its work only while it can be seen, and catches up when it is shown."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(4, 4, 4, 4)
        self.column.setSpacing(4)
        workspace.changed.connect(self._follow)

    def refresh(self) -> None:
        """Called after every change, so anything slow goes through a `Derivation`."""
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()


class Lines(QListWidget):
    """Wrapped lines of plain text, each standing for some value."""

    def __init__(self, tip: str) -> None:
        super().__init__()
        self.setToolTip(tip)
        self.setWordWrap(True)
        self.setAlternatingRowColors(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)

    def texts(self) -> list[str]:
        return [self.item(row).text() for row in range(self.count())]

    def show_lines(self, texts: Iterable[str]) -> None:
        """The same lines again keep their selection."""
        if (texts := list(texts)) != self.texts():
            with QSignalBlocker(self):
                self.clear()
                self.addItems(texts)

    def picked(self) -> list[int]:
        return sorted(index.row() for index in self.selectedIndexes())
