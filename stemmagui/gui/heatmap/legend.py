"""What the heatmap's colours mean."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from stemmagui.figures.palette import Colour

_SWATCH = 12


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.keys: Sequence[tuple[str, Sequence[Colour]]] = ()

    def show_keys(self, keys: Sequence[tuple[str, Sequence[Colour]]]) -> None:
        self.keys = keys
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        x, y = 6, (self.height() - _SWATCH) // 2
        with QPainter(self) as painter:
            for name, sample in self.keys:
                part = _SWATCH / len(sample)
                for number, colour in enumerate(sample):
                    painter.fillRect(QRectF(x + number * part, y, part, _SWATCH), QColor(colour))
                painter.setPen(self.palette().placeholderText().color())
                painter.drawRect(x, y, _SWATCH, _SWATCH)
                room = self.rect().adjusted(x + _SWATCH + 4, 0, 0, 0)
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, name)
                x += _SWATCH + 13 + self.fontMetrics().horizontalAdvance(name)
