"""Starts the window."""

import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QSettings, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from stemmagui.gui.background import Background
from stemmagui.gui.compiling import Compiling
from stemmagui.gui.focus import mark_focus
from stemmagui.gui.fonts import load_fonts
from stemmagui.gui.theme import chosen_theme, use_theme
from stemmagui.gui.widgets import message_box
from stemmagui.gui.window import MainWindow
from stemmagui.runtime.files import bundled
from stemmagui.version import __version__

SWITCH_INTERVAL = 0.0002
"""The window needs the GIL many times for each repaint, and must not wait long for it."""
_GATHERING_MS = 200


class _Application(QApplication):
    file_opened = Signal(str)

    def event(self, event: QEvent) -> bool:
        # macOS hands a double-clicked file over in this way, and not as an argument.
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(event.file())
        return super().event(event)


class HandedFiles(QObject):
    """Gathers the files that the system hands over one by one, so that they open together."""

    gathered = Signal(list)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._paths: list[Path] = []
        self._timer = QTimer(self, singleShot=True, interval=_GATHERING_MS)
        self._timer.timeout.connect(self._hand_on)

    def add(self, name: str) -> None:
        self._paths.append(Path(name))
        self._timer.start()

    def _hand_on(self) -> None:
        paths, self._paths = self._paths, []
        self.gathered.emit(list(dict.fromkeys(paths)))


def make_application() -> _Application:
    sys.setswitchinterval(SWITCH_INTERVAL)
    application = _Application(sys.argv[:1])
    application.setOrganizationName("StemmaGUI")
    application.setApplicationName("StemmaGUI")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("stemmagui")
    application.setWindowIcon(QIcon(str(bundled("resources/icon.png"))))
    application.setStyle("Fusion")
    load_fonts()
    use_theme(chosen_theme())
    application.focusChanged.connect(mark_focus)
    return application


def run_window(inputs: Sequence[Path], reference: Path | None) -> int:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        print("stemmagui: There is no screen for the window. Try --help.", file=sys.stderr)
        return 2
    application = make_application()
    window = MainWindow()
    sys.excepthook = lambda *error: show_unexpected(window, *error)
    handed, compiling = HandedFiles(window), Compiling(window)
    application.file_opened.connect(handed.add)
    handed.gathered.connect(window.opener.open)
    compiling.progressed.connect(window.activity.show_compiling)
    compiling.progressed.connect(window.workspace.runner.explain_wait)
    window.show()
    QTimer.singleShot(0, window, lambda: window.start(inputs, reference))
    status = application.exec()
    if not Background.stop_all(patience=0.5):  # a compiler cannot be interrupted
        QSettings().sync()
        os._exit(status)
    return status


def show_unexpected(
    window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    details = "".join(traceback.format_exception(kind, error, trace))
    if sys.stderr:
        sys.stderr.write(details)
    if window.findChild(QMessageBox, "unexpected"):
        return  # a fault in painting would repeat without end
    text = "StemmaGUI met an error of its own. Your work is still open, and can be saved."
    box = message_box(window, "Unexpected Error", text)
    box.setObjectName("unexpected")
    box.setDetailedText(details)
    box.open()
