"""The stops of the tour, and the outline that points at each."""

from operator import attrgetter
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

_GAP = 4
_MOVES = QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide


class Stop(NamedTuple):
    part: str
    """The window's name for it."""
    title: str
    text: str


STOPS = (
    Stop(
        "pages",
        "The stemma",
        "Greek letters are lost copies, and a dashed line is contamination. "
        "Click a branch to see the readings for and against it.",
    ),
    Stop(
        "tabs",
        "The text",
        "Each row of the map is a witness. Click in it, and the stemma shows who reads what at "
        "that place. Under Collation, right-click a reading to judge it.",
    ),
    Stop(
        "settings",
        "What is compared",
        "Choose which spellings count as the same, and whether lacunae are imputed. The stemma "
        "follows at once, and Undo takes back any change.",
    ),
    Stop(
        "score",
        "How far to trust it",
        "Whatever qualifies the stemma stands here. A score needs a known or published stemma "
        "to compare with, as the example has.",
    ),
    Stop(
        "workbench",
        "Your judgement",
        "Evidence is about whatever you have clicked. Under Root, say which readings are errors, "
        "and the archetype moves to where they put it.",
    ),
    Stop(
        "pages.bar",
        "From the stemma to print",
        "Network shows mixture, and Edition the archetype’s text with its apparatus. Export "
        "writes them for Word, LaTeX or a journal.",
    ),
)


class Outline(QWidget):
    """Lies round one part of the window, and lets clicks through."""

    def __init__(self, window: QWidget, stop: Stop) -> None:
        super().__init__(window)
        self.part: QWidget = attrgetter(stop.part)(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        holder: QWidget | None = self.part
        while holder:
            holder.installEventFilter(self)
            holder = holder.parentWidget()
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES:
            self._follow()
        return False

    def _follow(self) -> None:
        area = QRect(self.part.mapTo(self.window(), QPoint()), self.part.size())
        self.setGeometry(area.adjusted(-_GAP, -_GAP, _GAP, _GAP) & self.window().rect())
        self.setVisible(self.part.isVisible())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().accent(), 2))
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 4, 4)
