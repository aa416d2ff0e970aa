"""Drives a real main window, and times what it does."""

import os
import tempfile
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer

from stemmagui.__main__ import tune_python
from stemmagui.gui.application import make_application
from stemmagui.gui.background import Background
from stemmagui.gui.window import MainWindow


@contextmanager
def fresh_window():
    """A window that sees none of the user's settings or autosaves, and a folder for its files."""
    tune_python()
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as name:
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_STATE_HOME"] = name
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, name)
        _application, window = make_application(), MainWindow()
        window.resize(1366, 768)
        window.show()
        yield window, Path(name)
        window.documents.close()


def timed(action, finished=lambda: not Background.any_running()):
    """The seconds until an action has run its course, and the GUI thread's longest stall."""
    loop, timer = QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    beats, calm = [time.perf_counter()], 0

    def beat():
        nonlocal calm
        beats.append(time.perf_counter())
        calm = calm + 1 if finished() else 0
        if calm == 3:
            loop.quit()

    timer.timeout.connect(beat)
    timer.start()
    QTimer.singleShot(0, action)
    loop.exec()
    return beats[-1] - beats[0], max(b - a for a, b in pairwise(beats))
