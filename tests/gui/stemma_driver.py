"""Works a stemma pane with the mouse, on a small tradition whose inferred stemma is given."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt

from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.recipe import Recipe
from stemmagui.gui.stemma.pane import StemmaPane
from stemmagui.project.state import Project
from stemmagui.runtime.job import Job
from tests.stemmata import stemma
from tests.traditions import source

TREE = stemma("*1>*2:90 *2>A *2>B *1>C *1>D:40 D>E D>F", rooted=False)
TEXTS = {
    "A": "arma uirus canto troiae qui",
    "B": "arma uirus canto troiae quod",
    "C": "arma virum cano troiae quod",
    "D": "alma virum cano troiae qui",
    "E": "alma virum cano traiae qui",
    "F": "alma virum cano troiae qui",
}
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, qtbot, workspace, settle):
        self.qtbot, self.settle = qtbot, settle
        self.pane = StemmaPane(workspace)
        self.view = self.pane.estimate.view
        qtbot.addWidget(self.pane)
        self.pane.resize(850, 420)
        self.pane.show()
        project = Project(source(**TEXTS), Recipe("nj", "mismatch", normalise=()))
        result = analyse(project.source, project.recipe, Job())
        measures = {"stability": 65.0, "resampled_halves": 10.0}
        workspace.open(project, (replace(result, stemma=TREE, measures=measures),))
        settle()

    def point(self, where):
        return where if isinstance(where, QPoint) else self.view.position_of(where)

    def line_above(self, name):
        (x1, y1), (x2, y2) = self.view.drawing.lines[name][-2:]
        return self.view.mapFromScene(0.45 * x1 + 0.55 * x2, 0.45 * y1 + 0.55 * y2)

    def click(self, where, keys=PLAIN):
        self.qtbot.mouseClick(self.view.viewport(), LEFT, keys, self.point(where))

    def drag(self, start, end, keys=PLAIN):
        start, end = self.point(start), self.point(end)
        self.qtbot.mousePress(self.view.viewport(), LEFT, keys, start)
        self.qtbot.mouseMove(self.view.viewport(), end)
        self.qtbot.mouseRelease(self.view.viewport(), LEFT, keys, end)
        self.settle()

    def command(self, text):
        action = self.pane.commands[text]
        assert action.isEnabled()
        action.trigger()
        self.settle()
