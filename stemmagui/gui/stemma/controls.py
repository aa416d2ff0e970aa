"""The row of controls over the stemma."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSlider, QToolTip, QWidget

from stemmagui.gui.widgets import label
from stemmagui.model.sigla import natural_key

_STEP = 5


class SupportSlider(QWidget):
    """Sets the support below which branches collapse."""

    tried = Signal(int)
    """While the handle is being dragged."""
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._caption = label(wrap=False, muted=True)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setToolTip("Collapse the branches whose support is below this percentage.")
        self.slider.setMaximum(100 // _STEP)
        self.slider.setPageStep(2)
        self.slider.setFixedWidth(90)
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(self._slide)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 6, 0)
        row.addWidget(self._caption)
        row.addWidget(self.slider)

    def show_value(self, least: float, has_support: bool) -> None:
        self._caption.setText(f"Collapse below {least:g}%" if least else "Collapse weak branches")
        self.slider.setEnabled(has_support or bool(least))
        self.slider.blockSignals(True)
        self.slider.setValue(round(least / _STEP))
        self.slider.blockSignals(False)

    def _slide(self) -> None:
        (self.tried if self.slider.isSliderDown() else self.chosen).emit(
            self.slider.value() * _STEP
        )


class SiglumFinder(QLineEdit):
    """Finds a witness while its siglum is being typed. Enter goes on to the next match."""

    found = Signal(str)

    def __init__(self, sigla: Callable[[], Sequence[str]]) -> None:
        super().__init__(placeholderText="Find…")
        self.setToolTip("Type a siglum to zoom to it; Enter goes on to the next match.")
        self.setMinimumWidth(60)
        self.setMaximumWidth(110)
        self._sigla, self._turn = sigla, 0
        self.textEdited.connect(lambda: self._find(0))
        self.returnPressed.connect(lambda: self._find(self._turn + 1))

    def begin(self, text: str) -> None:
        self.setFocus()
        self.setText(text)
        self._find(0)

    def _find(self, turn: int) -> None:
        self._turn, typed = turn, self.text().strip()
        plain = typed.casefold()
        matches = sorted(
            (siglum for siglum in self._sigla() if plain and plain in siglum.casefold()),
            key=lambda s: (s != typed, s.casefold().find(plain), len(s), natural_key(s)),
        )
        if matches:
            self.found.emit(matches[turn % len(matches)])
        missing = "The stemma has no such witness." if typed and not matches else ""
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), missing, self)


def row_of(left: Sequence[QWidget], right: Sequence[QWidget]) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setContentsMargins(4, 2, 4, 2)
    row.setSpacing(2)
    for widget in (*left, *right):
        row.addWidget(widget)
    row.insertStretch(len(left), 1)
    return row
