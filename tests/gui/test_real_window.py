import os
import shutil
import subprocess
import sys

import pytest

# The application as it really starts, with one timer that watches and clicks.
DRIVER = """
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from stemmagui.gui import application

class Watched(application.MainWindow):
    def start(self, *arguments):
        super().start(*arguments)
        self.timer = QTimer(self, interval=50, timeout=self.look)
        self.timer.start()

    def look(self):
        if self.workspace.result and self.score.figure.isEnabled():
            print(QApplication.platformName(), self.windowHandle().isExposed(),
                  self.workspace.result.recipe.method, self.score.figure.text())
            if self.settings.impute.isChecked():
                self.timer.stop()
                self.close()
            else:
                QTest.mouseClick(self.settings.impute, Qt.LeftButton, pos=QPoint(8, 8))

application.MainWindow = Watched
raise SystemExit(application.run_window([], None))
"""


@pytest.fixture
def display():
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def test_a_real_window_scores_the_example_and_answers_the_toggle(display, tmp_path):
    screen = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "XDG_CONFIG_HOME": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", DRIVER],
        env=os.environ | screen,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    first, second = (line.split() for line in done.stdout.splitlines())
    assert first[:3] == ["xcb", "True", "stemma"]
    assert second[2] == "stemma"
    assert min(float(line[3].rstrip("%")) for line in (first, second)) > 50
