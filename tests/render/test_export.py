import base64
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from lxml import etree
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from stemmagui.figures.figure import Circle, Figure, Line, Raster, Rect, Run, Text
from stemmagui.figures.lettering import text_width
from stemmagui.figures.stemma import stemma_figure
from stemmagui.model.errors import StemmaError
from stemmagui.render.export import figure_bytes
from tests.stemmata import grown

LABELS = ["A′", "β'", "P. Ant.", "E_2", "<b>&amp;", "Հայ", "كتاب 1", "50% #{x}\\~^$"]
PIXELS = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [9, 9, 9]]], np.uint8)
MAP = Figure(72, 72, (Raster(0, 0, 72, 72, PIXELS),))


def grey(image):
    image = image.convertToFormat(QImage.Format.Format_Grayscale8)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
    return rows[:, : image.width()].copy()


def png(figure):
    return QImage.fromData(figure_bytes(figure, ".png"))


def test_text_stays_text_in_svg():
    root = etree.fromstring(figure_bytes(stemma_figure(grown([*LABELS, "x\x01"], 0)), ".svg"))
    labels = {"".join(text.itertext()): text for text in root.xpath("//*[@class='witness']")}
    assert set(labels) == {*LABELS, "x "}
    assert [label for label, text in labels.items() if text.get("direction")] == ["كتاب 1"]


def test_svg_and_png_draw_the_same_picture(qapp):
    shapes = (
        Line(((5, 5), (60, 0), (0, 60), (65, 65)), stroke_width=2, curved=True),
        Rect(40, 8, 20, 10, "#808080"),
        Circle(15, 55, 8, None, "#000000", 2),
        Text(50, 40, "HH", 14, "end"),
    )
    figure = Figure(72, 72, shapes)
    ours = png(figure)
    theirs = QImage(ours.size(), QImage.Format.Format_RGB32)
    with QPainter(theirs) as painter:
        QSvgRenderer(figure_bytes(figure, ".svg")).render(painter)
    first, second = grey(ours) < 200, grey(theirs) < 200
    assert (first & second).sum() > 0.8 * (first | second).sum()


def test_a_raster_keeps_its_pixels(qapp):
    link = etree.fromstring(figure_bytes(MAP, ".svg"))[-1].get("{http://www.w3.org/1999/xlink}href")
    embedded, painted = QImage.fromData(base64.b64decode(link.partition(",")[2])), png(MAP)
    assert (painted.width(), round(painted.dotsPerMeterX() * 0.0254)) == (300, 300)
    assert embedded.pixelColor(0, 1).name() == painted.pixelColor(148, 152).name() == "#0000ff"
    with pytest.raises(StemmaError, match="PDF"):
        figure_bytes(MAP, ".tex")


@pytest.mark.parametrize("font", ["serif", "sans-serif"])
@pytest.mark.parametrize("label", ["Montecassino 187", "WM", "Ca", "ΩΦψ", "1739"])
def test_a_label_fits_the_room_allowed_for_it(qapp, font, label):
    ink = grey(png(Figure(144, 20, (Text(2, 14, (Run(label, italic=True),), 10),), font))) < 128
    width = np.ptp(np.flatnonzero(ink.any(axis=0))) * 72 / 300
    assert 0.7 * text_width(label, 10) < width < text_width(label, 10) * 1.1 + 1


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")
def test_pdf_holds_text_and_can_be_made_off_the_gui_thread(qapp):
    with ThreadPoolExecutor(1) as pool:
        pdf = pool.submit(figure_bytes, stemma_figure(grown(LABELS[:5], 0)), ".PDF").result()
    text = subprocess.run(
        ["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True
    ).stdout
    assert all(label in text.decode() for label in LABELS[:5])


def test_only_pdf_and_png_need_qt_and_they_need_no_display():
    script = (
        "import sys; from stemmagui.render.export import *;"
        "from stemmagui.figures.figure import Text; f = Figure(9, 9, (Text(1, 8, 'A'),));"
        "figure_bytes(f, '.svg'); figure_bytes(f, '.tex'); assert 'PySide6' not in sys.modules;"
        "print(figure_bytes(f, '.pdf')[:4], figure_bytes(f, '.png')[1:4])"
    )
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert (done.returncode, done.stdout.strip()) == (0, b"b'%PDF' b'PNG'")


def test_tikz_escapes_the_editors_text():
    runs = (Run("50% #{x}\\~^$_& α", italic=True), Run("2", superscript=True))
    written = figure_bytes(Figure(9, 9, (Text(0, 0, runs),)), ".tex").decode()
    assert (
        r"{\textit{50\% \#\{x\}\textbackslash{}\textasciitilde{}\textasciicircum{}\$\_\& $\alpha$}"
        r"\textsuperscript{2}};"
    ) in written


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_latex_sets_our_tikz(tmp_path):
    figure = stemma_figure(grown([*LABELS[:5], LABELS[-1]], 1, contaminated=2))
    (tmp_path / "stemma.tex").write_bytes(figure_bytes(figure, ".tex"))
    document = (
        r"\documentclass{article}\usepackage{tikz}\begin{document}\input{stemma}\end{document}"
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", document]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
