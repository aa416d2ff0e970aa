"""The stops of the tour, and the outline that points at each."""

from operator import attrgetter
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget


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
    """Lies over one part of the window, and lets clicks through."""

    def __init__(self, window: QWidget, stop: Stop) -> None:
        part: QWidget = attrgetter(stop.part)(window)
        super().__init__(part)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(part.size())
        part.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.resize(watched.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().accent(), 2))
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 4, 4)
