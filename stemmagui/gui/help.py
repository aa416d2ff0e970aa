"""The manual."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QFont, QImage, QKeySequence, QTextDocument
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QTextBrowser, QWidget

from stemmagui.runtime.files import bundled

_ORDER = (
    *("tutorial", "window", "formats", "tei", "catalogue", "alignment", "normalisation", "method"),
    *("workbench", "questions", "network", "edition", "apparatus", "figures", "stemmata"),
    *("project-file", "accuracy", "comparison-methods"),
    *("distances", "simulation", "metrics", "speed", "limits", "install", "command-line", "api"),
    "architecture",
)
_PICTURE_WIDTH = 720


class _Manual(QTextBrowser):
    def loadResource(self, type: int, name: QUrl | str) -> object:
        if type != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(type, name)
        picture = QImage(str(bundled("docs/images") / QUrl(name).fileName()))
        width = min(picture.width(), _PICTURE_WIDTH)
        return picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)


class HelpWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("StemmaGUI Manual")
        self._pages = sorted(
            bundled("docs").glob("*.md"), key=lambda path: (*_ORDER, path.stem).index(path.stem)
        )
        self.contents = QListWidget()
        self.contents.setObjectName("bare")
        self.contents.setWordWrap(True)
        self.contents.setMaximumWidth(210)
        self.contents.setToolTip("The pages of the manual.")
        for path in self._pages:
            self.contents.addItem(path.read_text("utf-8").partition("\n")[0].lstrip("# "))
        self.page = _Manual(openExternalLinks=True)
        self.page.document().setDocumentMargin(18)
        self.page.setFont(QFont(self.font().family(), self.font().pointSize() + 1))
        self.contents.currentRowChanged.connect(
            lambda row: self.page.setSource(QUrl.fromLocalFile(self._pages[row]))
        )
        self.contents.setCurrentRow(0)
        for keys in QKeySequence.StandardKey.Close, QKeySequence.StandardKey.Cancel:
            self.addAction("Close", keys, self.close)
        layout = QHBoxLayout(self)
        layout.addWidget(self.contents)
        layout.addWidget(self.page, 1)
        self.resize(1020, 680)
