"""A list of the readings for or against a group, put into words only as they come into view."""

from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QTextDocument
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from stemmagui.gui.fonts import reading_font
from stemmagui.gui.widgets import Index, tooltip
from stemmagui.model.bidi import kept_apart
from stemmagui.model.sigla import listed
from stemmagui.readings.apparatus import Apparatus, locus_of
from stemmagui.readings.evidence import Finding

_Elide = Qt.TextElideMode
_MARGIN = 3
_BOLDER = 1.15


class Wording(NamedTuple):
    locus: str
    before: str
    reading: str
    after: str
    remark: str


def worded(apparatus: Apparatus, group: frozenset[str], finding: Finding) -> Wording:
    own, rivals = apparatus.sides(finding.places, finding.witness)
    if outsiders := set(own.witnesses) - group:
        insiders = listed(group.intersection(own.witnesses), 3)
        remark = f"{insiders} with {listed(outsiders, 4)}"
    elif rivals:
        remark = "others: " + " : ".join(kept_apart(rival.label) for rival in rivals[:4])
    else:
        remark = "no other witness is extant here"
    before, after = apparatus.context(finding.places, finding.witness)
    locus = locus_of(apparatus.spelt, finding.places) + " ★" * finding.significant
    return Wording(locus, before, own.label, after, remark)


class FindingsModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.show_findings(None, frozenset(), ())

    def show_findings(
        self, apparatus: Apparatus | None, group: frozenset[str], findings: Sequence[Finding]
    ) -> None:
        @cache
        def wording(row: int) -> Wording:
            assert apparatus
            return worded(apparatus, group, findings[row])

        self.beginResetModel()
        self.apparatus, self.findings, self.wording = apparatus, findings, wording
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.findings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return " ".join(self.wording(index.row()))
        if role == Qt.ItemDataRole.ToolTipRole and self.apparatus:
            return tooltip(self.apparatus.entry(self.findings[index.row()].places))
        return None


class FindingDelegate(QStyledItemDelegate):
    """The reading in bold within its context, and beneath it the locus and the other side."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        lines = QFontMetrics(reading_font()).height() + option.fontMetrics.height()
        return QSize(0, lines + _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        model = index.model()
        assert isinstance(model, FindingsModel)
        words, palette = model.wording(index.row()), option.palette
        box = option.rect.adjusted(_MARGIN, 0, -_MARGIN, -_MARGIN)
        ink, muted = palette.text().color(), palette.placeholderText().color()
        if option.state & QStyle.StateFlag.State_Selected:
            ink = muted = palette.highlightedText().color()
        line = QTextDocument(documentMargin=0, defaultFont=reading_font())
        text = _in_context(words, QFontMetrics(line.defaultFont()), box.width())
        line.setHtml(f'<span style="color:{ink.name()}">{text}</span>')
        remark = f"{words.locus} · {words.remark}"
        painter.save()
        painter.setPen(muted)
        painter.drawText(
            box,
            Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextForceLeftToRight,
            option.fontMetrics.elidedText(remark, _Elide.ElideRight, box.width()),
        )
        painter.translate(box.topLeft())
        line.drawContents(painter)
        painter.restore()


def _in_context(words: Wording, metrics: QFontMetrics, width: int) -> str:
    """Markup for the reading, with as many whole words on either side as there is room for."""
    reading = metrics.elidedText(words.reading, _Elide.ElideMiddle, int(width / _BOLDER))
    room = width - metrics.horizontalAdvance(f" {reading} ") * _BOLDER
    before, after = words.before.split(), words.after.split()
    while (before or after) and metrics.horizontalAdvance(" ".join(before + after)) > room:
        if len(before) > len(after):
            del before[0]
        else:
            del after[-1]
    return " ".join([*map(escape, before), f"<b>{escape(reading)}</b>", *map(escape, after)])
