import sys
import threading

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication, QDialog

from stemmagui.gui.application import SWITCH_INTERVAL
from stemmagui.gui.background import Background
from stemmagui.gui.window import MainWindow
from stemmagui.gui.workspace import Workspace


@pytest.fixture(autouse=True)
def own_home(qapp, tmp_path_factory, monkeypatch):
    """No test sees the user's settings or autosaves; none leaves a style or a thread behind."""
    home = tmp_path_factory.mktemp("home")
    for name in "XDG_DATA_HOME", "XDG_STATE_HOME":
        monkeypatch.setenv(name, str(home))
    qapp.setOrganizationName("StemmaGUI")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_INTERVAL)
    yield
    sys.setswitchinterval(interval)
    qapp.setStyleSheet("")
    assert Background.stop_all(patience=300)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("stemmagui")]


@pytest.fixture
def workspace():
    space = Workspace()
    yield space
    space.runner.background.cancel()


@pytest.fixture
def settle(qtbot):
    """Waits until no work is running or about to report."""

    def quiet():
        for _ in range(3):
            if Background.any_running():
                return False
            QApplication.processEvents()
        return not Background.any_running()

    return lambda: qtbot.waitUntil(quiet, timeout=600_000)


@pytest.fixture
def window(qtbot, monkeypatch):
    """An empty main window, which closes without asking about unsaved work."""
    main = MainWindow()
    main.resize(1366, 768)
    main.show()
    yield main
    for dialog in main.findChildren(QDialog):
        dialog.reject()
    monkeypatch.setattr(main.documents, "may_discard", lambda: True)
    main.close()
    main.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
