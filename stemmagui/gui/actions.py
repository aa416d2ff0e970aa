"""Menu commands, declared as data."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget


@dataclass(frozen=True)
class MenuCommand:
    text: str
    tip: str
    run: Callable[[], object]
    shortcut: QKeySequence.StandardKey | str = ""
    possible: Callable[[], object] = lambda: True


MenuItem = MenuCommand | QAction | QMenu | None
"""None is a separator."""


class MenuActions:
    """Makes menus, and keeps their actions enabled only while they are possible."""

    def __init__(self) -> None:
        self._actions: dict[MenuCommand, QAction] = {}

    def __getitem__(self, text: str) -> QAction:
        return next(a for c, a in self._actions.items() if c.text.replace("&", "") == text)

    def fill(self, menu: QMenu, entries: Iterable[MenuItem]) -> QMenu:
        menu.setToolTipsVisible(True)
        for entry in entries:
            match entry:
                case None:
                    menu.addSeparator()
                case QMenu():
                    menu.addMenu(entry)
                case QAction():
                    menu.addAction(entry)
                case MenuCommand():
                    action = self._actions[entry] = menu.addAction(entry.text)
                    action.setToolTip(entry.tip)
                    action.setShortcuts(_keys(entry.shortcut))
                    action.triggered.connect(lambda _=False, run=entry.run: run())
        return menu

    def update(self) -> None:
        for command, action in self._actions.items():
            action.setEnabled(bool(command.possible()))


def _keys(shortcut: QKeySequence.StandardKey | str) -> list[QKeySequence]:
    if isinstance(shortcut, str):
        return [QKeySequence(shortcut)] if shortcut else []
    keys = QKeySequence.keyBindings(shortcut)
    if shortcut == QKeySequence.StandardKey.Redo:  # Linux programs disagree, so people try both
        keys += [key for key in map(QKeySequence, ("Ctrl+Shift+Z", "Ctrl+Y")) if key not in keys]
    return keys


def offer(parent: QWidget, at: QPoint, *sections: Iterable[QAction]) -> None:
    """A context menu of those actions that are possible now."""
    menu = QMenu(parent, toolTipsVisible=True)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for section in sections:
        menu.addSeparator()
        menu.addActions([action for action in section if action.isEnabled()])
    if not menu.isEmpty():
        menu.popup(at)
