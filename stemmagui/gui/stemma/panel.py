"""One stemma view with the work of drawing for it."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from stemmagui.figures.stemma import Drawing
from stemmagui.gui.derivation import Derivation
from stemmagui.gui.stemma.canvas import Picture, Theme
from stemmagui.gui.stemma.sketch import Sketch
from stemmagui.gui.stemma.view import StemmaView
from stemmagui.gui.widgets import heading, label
from stemmagui.runtime.job import Job


class StemmaPanel(QWidget):
    """Draws in the background, and keeps the old picture until the new one is ready."""

    def __init__(self, draggable: bool) -> None:
        super().__init__()
        self.view = StemmaView(draggable)
        self.title = heading("")
        self.title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message = label()
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(12)
        self.message.setAutoFillBackground(True)
        self.message.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        QVBoxLayout(self.view).addWidget(self.message, alignment=Qt.AlignmentFlag.AlignVCenter)
        self.notice = label(muted=True)
        self.notice.setMargin(4)
        self.notice.hide()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.title)
        layout.addWidget(self.view, 1)
        layout.addWidget(self.notice)
        self.setBackgroundRole(self.view.viewport().backgroundRole())
        self.setAutoFillBackground(True)
        self._picture = Derivation(self, self._show, lambda error: self.say(str(error)))
        self._sketch: Sketch | None = None
        self._drawn: Sketch | None = None
        self.say("")

    @property
    def current(self) -> bool:
        """Whether the picture is that of the latest sketch."""
        return self._drawn == self._sketch

    def show_sketch(self, sketch: Sketch | None) -> None:
        self._sketch = sketch
        if sketch:
            self._picture.want(_drawn, sketch, Theme.of(self.palette()))
        elif self._picture.drop():
            self._drawn = None
            self.view.show_drawing(None)
            self.notice.hide()

    def say(self, message: str) -> None:
        self.message.setText(message)
        self.message.setVisible(bool(message))

    def drawing(self) -> Drawing | None:
        """What is on screen, or is about to be."""
        if self.current:
            return self.view.drawing
        return self._sketch.drawing() if self._sketch else None

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.view.drawing:
            self.show_sketch(self._sketch)

    def _show(self, drawn: tuple[Sketch, Drawing, Picture]) -> None:
        self._drawn, drawing, picture = drawn
        self.notice.setText(" ".join(drawing.figure.notices))
        self.notice.setVisible(bool(drawing.figure.notices))
        self.view.show_drawing(drawing, picture)


def _drawn(sketch: Sketch, theme: Theme, job: Job) -> tuple[Sketch, Drawing, Picture]:
    drawing = sketch.drawing(job)
    return sketch, drawing, theme.recorded(drawing.figure, job)
