"""Any witness as running text, to check it against the manuscript."""

import html
import re
from collections.abc import Iterator

from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QTextEdit,
    QVBoxLayout,
    QWidget,
)

from stemmagui.gui.fonts import reading_font
from stemmagui.gui.widgets import Choice, DialogButtons, label
from stemmagui.model.bidi import right_to_left
from stemmagui.model.collation import Collation, Gap
from stemmagui.model.source import Source

_LACUNA = "[…]"
_SPACE_BEFORE_STOP = re.compile(r" (?=[,.](?: |$))")
_SHORTEST_PARAGRAPH, _LONGEST_PARAGRAPH = 40, 150  # words
_SAMPLE = 2_000  # letters that decide the direction


class WitnessTextDialog(QDialog):
    def __init__(self, source: Source, siglum: str = "", parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Running Text")
        held = filter(None, (source.collation, source.other_layers, source.edition))
        self._rows = {name: (one, row) for one in held for row, name in enumerate(one.witnesses)}
        self.witness = Choice(
            {name: name for name in self._rows}, "Whose text to show.", self._show
        )
        self.text = QTextEdit(readOnly=True)
        self.text.setToolTip("The witness's words, as they were read.")
        self.text.setFont(reading_font(1.2))
        self.text.document().setDocumentMargin(12)
        form = QFormLayout()
        form.addRow("&Witness", self.witness)
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addWidget(self.text)
        key = f"{_LACUNA} is a lacuna, and {{a | b}} a choice of readings. Omissions leave no mark."
        layout.addWidget(label(key, muted=True))
        layout.addWidget(DialogButtons(self))
        self.resize(680, 560)
        if self._rows:
            self.witness.show_key(siglum)
            self._show(self.witness.key)
        else:
            self.text.setPlainText("The file holds distances but no readings.")

    def _show(self, siglum: str) -> None:
        collation, row = self._rows[siglum]
        direction = "rtl" if right_to_left(collation.text(row)[:_SAMPLE]) else "ltr"
        muted = self.palette().placeholderText().color().name(QColor.NameFormat.HexArgb)
        self.text.setHtml(
            "".join(
                f'<p dir="{direction}"><small style="color:{muted}">{html.escape(locus)}</small> '
                f"{html.escape(_SPACE_BEFORE_STOP.sub('', ' '.join(words)))}</p>"
                for locus, words in _paragraphs(collation, row)
            )
        )


def _paragraphs(collation: Collation, row: int) -> Iterator[tuple[str, list[str]]]:
    """The words, broken where a new locus or sentence starts, each run with its first locus."""
    words: list[str] = []
    start, locus, lost = "", "", False
    for place in range(collation.places):
        cell = collation.cell(row, place)
        if cell is Gap.OMISSION or (cell is Gap.LACUNA and lost):
            continue
        lost = cell is Gap.LACUNA
        if len(words) >= _SHORTEST_PARAGRAPH:
            new = collation.locus(place) != locus if collation.loci else words[-1][-1] in ".!?؟։।"
            if new or len(words) >= _LONGEST_PARAGRAPH:
                yield start, words
                words = []
        locus = collation.locus(place)
        if not words:
            start = locus
        if isinstance(cell, frozenset):
            words.append("{" + " | ".join(option or "om." for option in sorted(cell)) + "}")
        else:
            words.append(cell if isinstance(cell, str) else _LACUNA)
    if words:
        yield start, words
