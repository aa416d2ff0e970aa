"""A figure as PDF or PNG. Neither needs a display, or the GUI thread."""

import sys
from math import ceil, sqrt

import numpy as np
from PySide6.QtCore import QBuffer, QCoreApplication, QMarginsF, QSizeF
from PySide6.QtGui import QColor, QImage, QImageWriter, QPageSize, QPainter, QPdfWriter

from stemmagui.figures.figure import Figure
from stemmagui.figures.palette import PAPER
from stemmagui.render.painter import paint

_DOTS_PER_INCH = 300
_MOST_PIXELS = 40_000_000
_LONGEST_SIDE = 32_000  # Qt paints no further


def to_pdf(figure: Figure) -> bytes:
    _start_qt()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setTitle(figure.title)
    pdf.setCreator("StemmaGUI")
    pages = figure.pages()
    size = QSizeF(
        *(ceil(side * figure.scale) for side in (figure.width, max(p.height for p in pages)))
    )
    pdf.setPageSize(QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    pdf.setPageMargins(QMarginsF())
    with _painter(pdf, figure.scale * pdf.resolution() / 72) as painter:
        for page in pages:
            if page is not pages[0]:
                pdf.newPage()
            paint(painter, page.shapes, page.font)
    return bytes(buffer.data().data())


def to_png(figure: Figure) -> bytes:
    """At 300 dots to the inch, or as many as a very large figure leaves room for."""
    _start_qt()
    zoom = min(
        max(figure.scale, 1) * _DOTS_PER_INCH / 72,
        sqrt(_MOST_PIXELS / (figure.width * figure.height)),
        _LONGEST_SIDE / max(figure.width, figure.height),
    )
    width, height = ceil(figure.width * zoom), ceil(figure.height * zoom)
    # Filled by numpy, since Qt would hold the GIL all the while.
    pixels = np.full((height, width), QColor(PAPER).rgb(), np.uint32)
    image = QImage(pixels.data, width, height, QImage.Format.Format_RGB32)
    with _painter(image, zoom) as painter:
        paint(painter, figure.shapes, figure.font)
    dots_per_metre = round(zoom / figure.scale * 72 / 0.0254)
    image.setDotsPerMeterX(dots_per_metre)
    image.setDotsPerMeterY(dots_per_metre)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _painter(paper: QPdfWriter | QImage, zoom: float) -> QPainter:
    painter = QPainter(paper)
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    painter.scale(zoom, zoom)
    return painter


def _start_qt() -> None:
    """Fonts need an application: one that can show widgets, since a process gets only one."""
    if QCoreApplication.instance() is None:
        from PySide6.QtWidgets import QApplication

        # Elsewhere the native platform needs no display, and the offscreen one has no fonts.
        headless = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
        QApplication(["stemmagui", *headless])
