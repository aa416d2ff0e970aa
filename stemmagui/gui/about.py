"""The version, the licence, and the licences of the libraries that come with the program."""

import platform

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from stemmagui.gui.fonts import READING_FACE
from stemmagui.gui.widgets import DialogButtons, heading, label
from stemmagui.runtime.files import bundled
from stemmagui.runtime.licences import distributions, licence_name, licence_text
from stemmagui.version import __version__

_SUMMARY = (
    "Reconstructs, scores and draws the family tree of a text’s manuscripts.\n"
    "© The StemmaGUI developers. Free to use, copy and change under the MIT licence."
)
# Qt's packages hold no licence file.
_QT = (
    "Qt and Qt for Python are © The Qt Company Ltd. and other contributors. StemmaGUI uses them, "
    "unchanged and as separate libraries that you may replace, under the GNU Lesser General "
    "Public License, version 3.\n\n"
    "The licence: https://www.gnu.org/licenses/lgpl-3.0.html\n"
    "The source code: https://download.qt.io/official_releases/"
)
_PYTHON = "Python Software Foundation License\n\nhttps://docs.python.org/3/license.html"


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("About StemmaGUI")
        self._libraries = distributions()
        self.names = QListWidget()
        self.names.setMaximumWidth(220)
        self.names.setToolTip("The parts of which the program is made.")
        self.names.addItems([f"{one.name} {one.version}" for one in self._libraries])
        self._others = {
            f"Python {platform.python_version()}": _PYTHON,
            f"{READING_FACE} (font)": bundled("resources/fonts/LICENSE.txt").read_text("utf-8"),
            "Lucide (icons)": bundled("resources/icons/LICENSE.txt").read_text("utf-8"),
        }
        self.names.addItems(list(self._others))
        self.licence = QPlainTextEdit(readOnly=True)
        self.licence.setToolTip("The licence of the chosen part.")
        self.names.currentRowChanged.connect(self._show_licence)
        self.names.setCurrentRow(0)
        parts = QHBoxLayout()
        parts.addWidget(self.names)
        parts.addWidget(self.licence, 1)
        layout = QVBoxLayout(self)
        layout.addLayout(_banner())
        layout.addLayout(parts, 1)
        layout.addWidget(DialogButtons(self))
        self.resize(820, 520)

    def _show_licence(self, row: int) -> None:
        if row >= len(self._libraries):
            text = self._others[self.names.item(row).text()]
        elif (library := self._libraries[row]).name.lower().startswith(("pyside", "shiboken")):
            text = _QT
        else:
            text = f"Licence: {licence_name(library)}\n\n{licence_text(library)}"
        self.licence.setPlainText(text)


def _banner() -> QHBoxLayout:
    icon = QLabel()
    icon.setPixmap(QIcon(str(bundled("resources/icon.png"))).pixmap(72))
    words = QVBoxLayout()
    words.addWidget(heading(f"StemmaGUI {__version__}"))
    words.addWidget(label(_SUMMARY))
    banner = QHBoxLayout()
    banner.addWidget(icon)
    banner.addSpacing(8)
    banner.addLayout(words, 1)
    return banner
