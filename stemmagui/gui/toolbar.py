"""The commonest commands, and between them the switch of pages."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QWidget

from stemmagui.gui.actions import MenuActions
from stemmagui.gui.icons import icon
from stemmagui.gui.widgets import menu_button


class Toolbar(QToolBar):
    def __init__(self, commands: MenuActions, export: QMenu, pages: QWidget) -> None:
        super().__init__("Main", movable=False, iconSize=QSize(16, 16))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggleViewAction().setVisible(False)
        self._commands = commands
        self._add("Open…", "folder-open", "Open")
        self._add("Save", "save", "Save")
        exporting = menu_button(export, "Write the stemma, or anything else, to a file.")
        exporting.setIcon(icon("share"))
        exporting.setToolButtonStyle(self.toolButtonStyle())
        self.addWidget(exporting)
        self.addSeparator()
        self._add("Undo", "undo-2", "Undo")
        self._add("Redo", "redo-2", "Redo")
        self._add_stretch()
        self.addWidget(pages)
        self._add_stretch()
        self._add("Catalogue of Witnesses…", "library-big", "Catalogue")
        self._add("Open a Reference…", "git-compare-arrows", "Reference")
        self._add("Compare Methods…", "scale", "Compare Methods")

    def _add(self, name: str, picture: str, caption: str) -> None:
        action = self._commands[name]
        action.setIcon(icon(picture))
        action.setIconText(caption)
        action.setIconVisibleInMenu(False)
        self.addAction(action)

    def _add_stretch(self) -> None:
        self.addWidget(gap := QWidget())
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
