"""Paints the part of a heatmap that is in sight, at any zoom."""

import math
from collections.abc import Collection, Sequence
from itertools import groupby, product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFontMetrics,
    QImage,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    qGray,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from stemmagui.figures.heatmap import BAR, LONGEST_LOCUS, PALETTE, Heatmap, axis_ticks
from stemmagui.gui.fonts import reading_font
from stemmagui.gui.workspace import Selection
from stemmagui.model.collation import LACUNA, OMISSION, UNCERTAIN
from stemmagui.project.judgements import Decision

_COLOURS = [QColor(colour) for colour in PALETTE]
_COLOUR_TABLE = [colour.rgb() for colour in _COLOURS]
_GAP_MARKS = {OMISSION: "om.", LACUNA: "", UNCERTAIN: "?"}
_WORD_WIDTH = 11  # in letters, at the closest zoom
_LEGIBLE = 36  # pixels to a place
_WIDEST_SIGLUM, _BAR = 84, 34  # pixels


class HeatmapView(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        self.setFont(font)
        self.heatmap: Heatmap | None = None
        self.selection = Selection()
        self.excluded: Sequence[Decision] = ()
        self.zoom = 1.0
        """1 shows the whole text."""
        self.passage = range(0)
        """The places that are analysed, and so count in the bars."""
        self._siglum_width = self._bar_width = 0
        self._bars: list[float] = []
        self._marked = np.zeros(0)

    def show_heatmap(self, heatmap: Heatmap | None) -> None:
        self.heatmap = heatmap
        self._bar_width = _BAR * bool(heatmap and heatmap.differing)
        self._bars = [(_BAR - 4) * bar for bar in heatmap.bars(self.passage)] if heatmap else []
        sigla = heatmap.collation.witnesses if heatmap else ()
        widths = map(self.fontMetrics().horizontalAdvance, sigla)
        self._siglum_width = min(max(widths, default=0), _WIDEST_SIGLUM) + 8
        self.zoom_by(1)

    def show_selection(self, selection: Selection) -> None:
        self.selection = selection
        if selection.places:
            bar, width = self.horizontalScrollBar(), self.area.width()
            left, right = (
                p * self.place_width for p in (selection.places[0], selection.places.stop)
            )
            if right <= bar.value() or left >= bar.value() + width:
                bar.setValue(round(left - width / 2))
        sigla = self.heatmap.collation.witnesses if self.heatmap else ()
        boxes = [
            self.cell_rect(row, 0, self.shape[1])
            for row, siglum in enumerate(sigla)
            if siglum in selection.witnesses
        ]
        if boxes and not any(box.intersects(self.area) for box in boxes):
            bar = self.verticalScrollBar()
            bar.setValue(round(bar.value() + boxes[0].top() - self.area.height() / 3))
        self.viewport().update()

    def show_marked(self, places: Collection[int]) -> None:
        self._marked = np.fromiter(places, float, len(places))
        self.viewport().update()

    @property
    def shape(self) -> tuple[int, int]:
        rows, places = self.heatmap.shades.shape if self.heatmap else (1, 1)
        return max(rows, 1), max(places, 1)

    @property
    def area(self) -> QRectF:
        """Where the cells go. Crowded sigla take two columns at the right."""
        height = self.viewport().height() - self.fontMetrics().height() - 3
        columns = 2 if height / self.shape[0] < self.fontMetrics().ascent() else 1
        margin = self._bar_width + columns * self._siglum_width
        return QRectF(0, 0, max(self.viewport().width() - margin, 1), height)

    @property
    def columns(self) -> int:
        """Of sigla, at this zoom."""
        return 2 if self.row_height < self.fontMetrics().ascent() else 1

    @property
    def place_width(self) -> float:
        return self.zoom * self.area.width() / self.shape[1]

    @property
    def row_height(self) -> float:
        """Rows fill the view if they can, and grow to a line's height as words come into sight."""
        metrics = self.fontMetrics()
        # In two columns the sigla may all but touch, if that spares scrolling.
        tight, line = (metrics.capHeight() + 1) / 2, metrics.height() + 2
        if tight * self.shape[0] > self.area.height():
            tight = metrics.ascent() / 2
        least = tight + (line - tight) * min(max(self.place_width - 6, 0) / (_LEGIBLE - 6), 1)
        return min(max(self.area.height() / self.shape[0], least), 3 * line)

    def cell_at(self, point: QPointF) -> tuple[int, int]:
        """The row and place nearest to a point."""
        row = (point.y() + self.verticalScrollBar().value()) / self.row_height
        place = (point.x() + self.horizontalScrollBar().value()) / self.place_width
        return min(max(int(row), 0), self.shape[0] - 1), min(max(int(place), 0), self.shape[1] - 1)

    def cell_rect(self, row: int, place: int, places: int = 1) -> QRectF:
        width, height = self.place_width, self.row_height
        left = place * width - self.horizontalScrollBar().value()
        return QRectF(left, row * height - self.verticalScrollBar().value(), places * width, height)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """Zoom between the whole text and legible words, keeping one point still."""
        about = about or self.area.center()
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        place = (about.x() + across.value()) / self.place_width
        row = (about.y() + down.value()) / self.row_height
        widest = _WORD_WIDTH * 1.2 * self.fontMetrics().averageCharWidth()
        self.zoom = max(1, min(self.zoom * factor, widest * self.shape[1] / self.area.width()))
        for bar, cells, size, room, kept, at in (
            (across, self.shape[1], self.place_width, self.area.width(), place, about.x()),
            (down, self.shape[0], self.row_height, self.area.height(), row, about.y()),
        ):
            bar.setRange(0, max(round(cells * size - room), 0))
            bar.setPageStep(round(room))
            bar.setSingleStep(20)
            bar.setValue(round(kept * size - at))
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.zoom_by(1, QPointF(1, 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.heatmap or not self.heatmap.shades.size:
            return
        area = self.area
        area.setHeight(min(area.height(), self.shape[0] * self.row_height))
        first, last = self.cell_at(area.topLeft()), self.cell_at(area.bottomRight())
        rows, places = range(first[0], last[0] + 1), range(first[1], last[1] + 1)
        with QPainter(self.viewport()) as painter:
            painter.setFont(self.font())
            self._paint_sigla(painter, self.heatmap, area, rows)
            self._paint_axis(painter, self.heatmap, area, places)
            painter.setClipRect(area)
            self._paint_cells(painter, self.heatmap, area, rows)
            if self.place_width >= _LEGIBLE:
                self._paint_words(painter, self.heatmap, rows, places)
            self._paint_excluded(painter, self.heatmap, area, rows)
            self._paint_selection(painter, self.heatmap, area, rows)
            self._paint_marked(painter, area)

    def _paint_cells(self, painter: QPainter, heatmap: Heatmap, area: QRectF, rows: range) -> None:
        """One sample for each pixel across, so the cost does not grow with the text."""
        ratio = self.devicePixelRatioF()
        across = (np.arange(math.ceil(area.width() * ratio)) + 0.5) / ratio
        places = ((across + self.horizontalScrollBar().value()) / self.place_width).astype(int)
        shades = heatmap.shades[rows.start : rows.stop].take(places, axis=1, mode="clip")
        width = shades.shape[1]
        image = QImage(shades.data, width, len(rows), width, QImage.Format.Format_Indexed8)
        image.setColorTable(_COLOUR_TABLE)
        top = self.cell_rect(rows.start, 0).top()
        painter.drawImage(QRectF(0, top, width / ratio, len(rows) * self.row_height), image)

    def _paint_words(self, painter: QPainter, heatmap: Heatmap, rows: range, places: range) -> None:
        collation, font = heatmap.collation, reading_font(0.9)
        metrics = QFontMetrics(font)
        for row in rows:
            for place in places:
                code, box = int(collation.cells[row, place]), self.cell_rect(row, place)
                painter.setPen(QColor(255, 255, 255, 110))
                painter.drawRect(box)
                word = collation.words[code] if code >= 0 else _GAP_MARKS[code]
                dark = qGray(_COLOUR_TABLE[heatmap.shades[row, place]]) < 125
                painter.setPen(Qt.GlobalColor.white if dark else Qt.GlobalColor.black)
                imputed = collation.imputed is not None and bool(collation.imputed[row, place])
                font.setItalic(imputed or code < 0)
                painter.setFont(font)
                word = metrics.elidedText(word, Qt.TextElideMode.ElideRight, int(box.width()) - 2)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, word)

    def _paint_excluded(
        self, painter: QPainter, heatmap: Heatmap, area: QRectF, rows: range
    ) -> None:
        for passage, row in product(self.excluded, rows):
            if not passage.witnesses or heatmap.collation.witnesses[row] in passage.witnesses:
                box = self.cell_rect(row, passage.start, len(passage.places)).intersected(area)
                painter.fillRect(box, QColor(255, 255, 255, 170))
                painter.fillRect(box, QBrush(Qt.GlobalColor.darkGray, Qt.BrushStyle.BDiagPattern))

    def _paint_selection(
        self, painter: QPainter, heatmap: Heatmap, area: QRectF, rows: range
    ) -> None:
        """Outlines, since any veil would pass for a lacuna, an omission or an imputed word."""
        sigla, places = heatmap.collation.witnesses, self.selection.places
        span = self.cell_rect(0, places.start, len(places) or self.shape[1]).adjusted(-1, 0, 1, 0)
        boxes = [(QRectF(span.left(), -2, span.width(), area.height() + 4), 1)] if places else []
        for picked, run in groupby(rows, lambda row: sigla[row] in self.selection.witnesses):
            if picked and (together := list(run)):
                box = span.translated(0, together[0] * self.row_height)
                box.setHeight(len(together) * self.row_height)
                # Round a thin row, not over it.
                thin = self.row_height <= 8
                boxes.append((box.adjusted(0, -2, 0, 1), 1) if thin else (box, 2))
        for colour, halo in (Qt.GlobalColor.white, 2), (Qt.GlobalColor.black, 0):
            for box, thickness in boxes:
                painter.setPen(QPen(colour, thickness + halo))
                painter.drawRect(box.intersected(area.adjusted(-4, -4, 4, 4)))

    def _paint_sigla(self, painter: QPainter, heatmap: Heatmap, area: QRectF, rows: range) -> None:
        metrics, palette, sigla = self.fontMetrics(), self.palette(), heatmap.collation.witnesses
        for row in rows:
            box = self.cell_rect(row, 0)
            if not 0 <= (y := box.center().y()) <= area.bottom():
                continue
            x = area.right() + self._bar_width + self._siglum_width * (row % self.columns) + 4
            painter.setPen(palette.mid().color())
            painter.drawLine(QPointF(area.right(), y), QPointF(x - 2, y))
            thickness = min(box.height() - 1, 10)
            bar = QRectF(area.right() + 3, y - thickness / 2, self._bars[row], thickness)
            painter.fillRect(bar, QColor(BAR))
            picked = sigla[row] in self.selection.witnesses
            painter.setPen((palette.highlightedText() if picked else palette.text()).color())
            text = metrics.elidedText(sigla[row], Qt.TextElideMode.ElideMiddle, _WIDEST_SIGLUM + 1)
            start = QPointF(x, max(y + metrics.capHeight() / 2, metrics.capHeight() + 1))
            if picked:
                patch = QRectF(metrics.tightBoundingRect(text)).translated(start)
                painter.fillRect(patch.adjusted(-2, -1, 3, 1), palette.highlight())
            painter.drawText(start, text)

    def _paint_axis(self, painter: QPainter, heatmap: Heatmap, area: QRectF, places: range) -> None:
        metrics, collation, y = self.fontMetrics(), heatmap.collation, area.bottom()
        painter.setPen(self.palette().placeholderText().color())
        for place in axis_ticks(collation, places, self.place_width, metrics.horizontalAdvance):
            x = max(self.cell_rect(0, place).left(), 0)
            room = min(metrics.horizontalAdvance("0" * LONGEST_LOCUS), self.width() - x - 3)
            locus = metrics.elidedText(
                collation.locus(place), Qt.TextElideMode.ElideLeft, int(room)
            )
            painter.drawLine(QPointF(x, y), QPointF(x, y + metrics.ascent()))
            painter.drawText(QPointF(x + 3, y + 2 + metrics.ascent()), locus)

    def _paint_marked(self, painter: QPainter, area: QRectF) -> None:
        """A pointer over each place, with a rule down the map while there is room between them."""
        across = (self._marked + 0.5) * self.place_width - self.horizontalScrollBar().value()
        spots = np.unique(across[(across >= 0) & (across <= area.width())].round()).tolist()
        if len(spots) < area.width() / 12:
            painter.setPen(QColor(0, 0, 0, 130))
            painter.drawLines([QLineF(x, 0, x, area.bottom()) for x in spots])
        painter.setPen(Qt.GlobalColor.white)
        painter.setBrush(Qt.GlobalColor.black)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for x in spots:
            painter.drawPolygon([QPointF(x - 5, -1), QPointF(x + 5, -1), QPointF(x, 7)])
