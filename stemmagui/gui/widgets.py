"""Small widgets that keep the editor's text from being read as markup."""

import html
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QLabel,
    QMenu,
    QMessageBox,
    QPushButton,
    QToolButton,
    QTreeWidget,
    QWidget,
)


def label(text: str = "", muted: bool = False, wrap: bool = True) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if muted:
        widget.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return widget


def heading(text: str) -> QLabel:
    widget = label(text)
    font = widget.font()
    font.setBold(True)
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


def tool_button(text: str, tip: str) -> QToolButton:
    widget = QToolButton(autoRaise=True)
    widget.setText(text)
    widget.setToolTip(tip)
    return widget


def menu_button(menu: QMenu, tip: str) -> QToolButton:
    widget = tool_button(menu.title().replace("&", "") + "  ", tip)
    widget.setMenu(menu)
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return widget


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
