"""Small widgets that keep the editor's text from being read as markup."""

import html
from collections.abc import Callable, Collection, Mapping, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QFont, QPalette
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QMessageBox,
    QPushButton,
    QToolButton,
    QTreeWidget,
    QWidget,
)

from stemmagui.gui.icons import icon

Index = QModelIndex | QPersistentModelIndex
_Button = QDialogButtonBox.StandardButton


def label(text: str = "", muted: bool = False, wrap: bool = True) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if muted:
        widget.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return widget


def heading(text: str) -> QLabel:
    widget = label(text)
    font = widget.font()
    font.setWeight(QFont.Weight.DemiBold)
    widget.setFont(font)
    return widget


def tooltip(text: str) -> str:
    """Qt takes a tooltip for markup if it looks like it, so make sure that it is."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>"


def button(text: str, tip: str, clicked: Callable[[], object]) -> QPushButton:
    widget = QPushButton(text, autoDefault=False)
    widget.setToolTip(tip)
    widget.clicked.connect(lambda: clicked())
    return widget


def tool_button(
    text: str, tip: str, clicked: Callable[[], object] = lambda: None, flat: bool = False
) -> QToolButton:
    """A button that takes little room."""
    widget = QToolButton(autoRaise=flat)
    widget.setText(text)
    widget.setToolTip(tip)
    widget.clicked.connect(lambda: clicked())
    return widget


def icon_button(picture: str, name: str, tip: str, clicked: Callable[[], object]) -> QToolButton:
    """It shows only its picture; a screen reader says its name."""
    widget = tool_button(name, tip, clicked, flat=True)
    widget.setIcon(icon(picture))
    return widget


def action_button(action: QAction, text: str = "", flat: bool = True) -> QToolButton:
    """`text` stands for the action's own where that is too long."""
    widget = QToolButton(autoRaise=flat)
    if text:
        action.setIconText(text)
    widget.setDefaultAction(action)
    return widget


def menu_button(menu: QMenu, tip: str) -> QToolButton:
    widget = tool_button(menu.title().replace("&", ""), tip, flat=True)
    widget.setMenu(menu)
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return widget


class DialogButtons(QDialogButtonBox):
    """OK and Cancel if there is something to `confirm`, which is OK's tooltip; or else Close."""

    def __init__(self, dialog: QDialog, confirm: str = "", takes_enter: bool = True) -> None:
        """Unless Close `takes_enter`, that key is left to the dialog's own fields and lists."""
        super().__init__(_Button.Ok | _Button.Cancel if confirm else _Button.Close)
        self.accepted.connect(dialog.accept)
        self.rejected.connect(dialog.reject)
        self.ok = self.button(_Button.Ok)
        if confirm:
            self.ok.setToolTip(confirm)
        leave = self.button(_Button.Cancel if confirm else _Button.Close)
        leave.setToolTip("Leave everything as it is." if confirm else "Close this window.")
        leave.setAutoDefault(takes_enter)


class TickList(QListWidget):
    """Titles for keys, each with a tick."""

    def __init__(self, tip: str) -> None:
        super().__init__()
        self.setToolTip(tip)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._keys: list[str] = []

    @property
    def ticked(self) -> list[str]:
        states = (self.item(row).checkState() for row in range(self.count()))
        return [k for k, s in zip(self._keys, states, strict=True) if s == Qt.CheckState.Checked]

    def offer(self, titles: Mapping[str, str], ticked: Collection[str]) -> None:
        self._keys = list(titles)
        with QSignalBlocker(self):
            self.clear()
            for key, title in titles.items():
                state = Qt.CheckState.Checked if key in ticked else Qt.CheckState.Unchecked
                QListWidgetItem(title, self).setCheckState(state)


class Rows(QTreeWidget):
    """A list with columns."""

    def __init__(self, columns: Sequence[str], tip: str) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setToolTip(tip)
        self.setHeaderLabels(columns)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    def stretch_first_column(self) -> None:
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def texts(self) -> list[list[str]]:
        items = filter(None, map(self.topLevelItem, range(self.topLevelItemCount())))
        return [[item.text(column) for column in range(self.columnCount())] for item in items]


class Choice(QComboBox):
    """A list of titles for keys. `chosen` hears of the editor's choices, not of `show_key`."""

    def __init__(
        self, titles: Mapping[str, str], tip: str, chosen: Callable[[str], object]
    ) -> None:
        super().__init__()
        self.setToolTip(tip)
        self.offer(titles)
        self._showing = False
        self.currentIndexChanged.connect(lambda _: self._showing or chosen(self.key))

    @property
    def key(self) -> str:
        return str(self.currentData())

    def offer(self, titles: Mapping[str, str]) -> None:
        """Replace the entries, keeping the chosen one if it is among them."""
        key, self._showing = self.key, True
        self.clear()
        for name, title in titles.items():
            self.addItem(title, name)
        self.show_key(key)

    def show_key(self, key: str) -> None:
        self._showing = True
        self.setCurrentIndex(max(self.findData(key), 0))
        self._showing = False


def message_box(parent: QWidget | None, title: str, text: str) -> QMessageBox:
    """A warning that is ready to `open`, and deletes itself when closed."""
    box = QMessageBox(QMessageBox.Icon.Warning, title, text, QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def warn(parent: QWidget | None, title: str, what: object) -> None:
    message_box(parent, title, str(what)).open()
