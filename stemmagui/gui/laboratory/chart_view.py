"""One chart, laid out to fit its widget, in which a point can be picked."""

from functools import cache

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from stemmagui.gui.stemma.canvas import Theme
from stemmagui.gui.widgets import tooltip
from stemmagui.laboratory.chart import FONT, Chart, Curves, Spot
from stemmagui.render.painter import paint

_ZOOM = 1.3  # pixels to a point
_REACH = 9.0
_STEPS = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class ChartView(QWidget):
    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.curves: Curves | None = None
        self.spot: Spot | None = None
        self._chart: Chart | None = None
        self._picture: QPixmap | None = None
        self.setMinimumSize(380, 280)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The accuracy of each metric for each pair of languages")
        self.setToolTip("Click a point, or use the arrow keys, to see what a metric got wrong.")

    def show_curves(self, curves: Curves | None) -> None:
        self.curves = curves
        self._lay_out()
        self.pick(self.spot if curves and self.spot in curves.values else None)

    def pick(self, spot: Spot | None) -> None:
        self.spot = spot
        self.update()
        self.picked.emit()

    def position(self, spot: Spot) -> QPointF:
        assert self._chart
        return QPointF(*self._chart.position(spot)) * _ZOOM

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.PaletteChange:
            self._picture = None
        elif isinstance(event, QHelpEvent) and (spot := self._spot_at(QPointF(event.pos()))):
            assert self.curves
            QToolTip.showText(event.globalPos(), tooltip(self.curves.describe(spot)), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pick(self._spot_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(Qt.Key(event.key()))
        if not (step and self.curves and self.curves.values):
            super().keyPressEvent(event)
            return
        metrics, pairs = self.curves.metrics, list(self.curves.pairs)
        row = column = 0
        if self.spot:
            row, column = metrics.index(self.spot[0]) + step[0], pairs.index(self.spot[1]) + step[1]
        self.pick((metrics[row % len(metrics)], pairs[column % len(pairs)]))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())
            if not self._chart:
                return
            self._picture = self._picture or self._painted(self._chart)
            painter.setOpacity(1 if self.isEnabled() else 0.3)
            painter.drawPixmap(0, 0, self._picture)
            if self.spot:
                painter.scale(_ZOOM, _ZOOM)
                paint(
                    painter, self._chart.highlight(self.spot), FONT, Theme.of(self.palette()).colour
                )

    def _lay_out(self) -> None:
        self._picture, size = None, self.size().toSizeF() / _ZOOM
        self._chart = Chart(self.curves, size.width(), size.height()) if self.curves else None

    def _painted(self, chart: Chart) -> QPixmap:
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(self.palette().base().color())
        with QPainter(picture) as painter:
            painter.scale(_ZOOM, _ZOOM)
            paint(painter, chart.shapes(), FONT, cache(Theme.of(self.palette()).colour))
        return picture

    def _spot_at(self, pixel: QPointF) -> Spot | None:
        point = pixel / _ZOOM
        return self._chart.nearest(point.x(), point.y(), _REACH) if self._chart else None
