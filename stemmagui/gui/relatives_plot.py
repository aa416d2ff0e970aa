"""Plots a witness's nearest relatives along the text."""

import html
import math
from collections.abc import Iterable

import pyqtgraph
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QVBoxLayout, QWidget

from stemmagui.figures.heatmap import axis_ticks
from stemmagui.figures.palette import distinct
from stemmagui.model.collation import Collation
from stemmagui.readings.relatives import RelativeCurves

_STROKES = (Qt.PenStyle.SolidLine, Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine)


class _LociAxis(pyqtgraph.AxisItem):  # type: ignore[misc]
    """Its values count places from 1."""

    collation: Collation | None = None

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[int]]]:
        if not self.collation or not size or high <= low:
            return []
        places = range(max(math.ceil(low) - 1, 0), min(math.floor(high), self.collation.places))
        width_of = QFontMetrics(self.font()).horizontalAdvance
        found = axis_ticks(self.collation, places, size / (high - low), width_of)
        return [(1, [place + 1 for place in found])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self.collation.locus(int(value) - 1) for value in values if self.collation]


class RelativesPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._loci, self._marks = _LociAxis("bottom"), pyqtgraph.VTickGroup(yrange=[0.93, 1])
        self.plot = pyqtgraph.PlotWidget(enableMenu=False, axisItems={"bottom": self._loci})
        self.plot.getViewBox().addItem(self._marks, ignoreBounds=True)  # so `clear` spares it
        self.plot.setAntialiasing(True)
        self.plot.setMouseEnabled(y=False)
        self.plot.invertY(True)
        self._legend = pyqtgraph.LegendItem(verSpacing=-6)
        self.plot.plotItem.layout.addItem(self._legend, 2, 3)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.plot)
        self._use_palette()

    def show_marked(self, places: Iterable[int]) -> None:
        self._marks.setXVals([place + 1 for place in places])
        self._marks.update()

    def show_relatives(
        self,
        found: RelativeCurves | None,
        shaded: Iterable[tuple[int, int]],
        collation: Collation | None,
    ) -> None:
        self._loci.collation, self._loci.picture = collation, None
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
        self._legend.setMaximumHeight(20 * len(found.differences))
        self.plot.enableAutoRange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._use_palette()

    def _use_palette(self) -> None:
        ink = self.palette().text().color()
        self.plot.setBackground(self.palette().base().color())
        self._marks.setPen(ink, width=2)
        self._legend.setLabelTextColor(ink)
        for _, name in self._legend.items:
            name.setText(name.text, color=ink)
        for side, title in ("left", "Differs, %"), ("bottom", None):
            axis = self.plot.getAxis(side)
            axis.setPen(ink)
            axis.setTextPen(ink)
            axis.setLabel(title)
