"""What the heatmap's colours mean."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from stemmagui.figures.palette import Colour

_SWATCH = 11


class Legend(QWidget):
    """Takes as many lines as its keys need."""

    def __init__(self) -> None:
        super().__init__()
        self.keys: Sequence[tuple[str, Sequence[Colour]]] = ()
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        self.setFont(font)

    def show_keys(self, keys: Sequence[tuple[str, Sequence[Colour]]]) -> None:
        self.keys = keys
        self._fit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        with QPainter(self) as painter:
            painter.setPen(self.palette().placeholderText().color())
            for (name, sample), corner in zip(self.keys, self._corners(), strict=True):
                x, y = corner.x(), corner.y() + (metrics.height() - _SWATCH) // 2
                part = _SWATCH / len(sample)
                for number, colour in enumerate(sample):
                    painter.fillRect(QRectF(x + number * part, y, part, _SWATCH), QColor(colour))
                painter.drawRect(x, y, _SWATCH, _SWATCH)
                painter.drawText(corner + QPoint(_SWATCH + 4, metrics.ascent()), name)

    def _corners(self) -> Iterator[QPoint]:
        metrics, x, y = self.fontMetrics(), 6, 0
        for name, _ in self.keys:
            room = _SWATCH + 4 + metrics.horizontalAdvance(name)
            if x > 6 and x + room > self.width():
                x, y = 6, y + metrics.height()
            yield QPoint(x, y)
            x += room + 9

    def _fit(self) -> None:
        last = max((corner.y() for corner in self._corners()), default=0)
        self.setFixedHeight(last + self.fontMetrics().height())
