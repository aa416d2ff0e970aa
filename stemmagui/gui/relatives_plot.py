"""Plots a witness's nearest relatives along the text."""

import html
from collections.abc import Iterable

import pyqtgraph
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QVBoxLayout, QWidget

from stemmagui.figures.palette import distinct
from stemmagui.readings.relatives import Relatives

_STROKES = (Qt.PenStyle.SolidLine, Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine)


class RelativesPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.plot = pyqtgraph.PlotWidget(enableMenu=False)
        self.plot.setAntialiasing(True)
        self.plot.setMouseEnabled(y=False)
        self.plot.invertY(True)
        self._legend = pyqtgraph.LegendItem()
        self.plot.plotItem.layout.addItem(self._legend, 2, 3)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.plot)
        self._use_palette()

    def show_relatives(self, found: Relatives | None, shaded: Iterable[tuple[int, int]]) -> None:
        self.plot.clear()
        self._legend.clear()
        if not found:
            return
        for start, stop in shaded:
            band = QColor(128, 128, 128, 45)
            region = pyqtgraph.LinearRegionItem(
                (start + 1, stop), brush=band, pen=band, movable=False
            )
            self.plot.addItem(region)
        for number, (siglum, values) in enumerate(found.differences.items()):
            pen = pyqtgraph.mkPen(distinct(number), width=2, style=_STROKES[number % len(_STROKES)])
            curve = self.plot.plot(found.places + 1, values, pen=pen, connect="finite")
            self._legend.addItem(curve, html.escape(siglum))
        self._legend.setMaximumHeight(30 * len(found.differences))
        self.plot.enableAutoRange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._use_palette()

    def _use_palette(self) -> None:
        ink = self.palette().text().color()
        self.plot.setBackground(self.palette().base().color())
        self._legend.setLabelTextColor(ink)
        for _, name in self._legend.items:
            name.setText(name.text, color=ink)
        for side, title in ("left", "Differs, %"), ("bottom", None):
            axis = self.plot.getAxis(side)
            axis.setPen(ink)
            axis.setTextPen(ink)
            axis.setLabel(title)
