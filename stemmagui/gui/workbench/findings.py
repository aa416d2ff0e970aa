"""A list of the readings for or against a group, put into words only as they come into view."""

from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPainter, QPalette, QStaticText
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from stemmagui.analysis.apparatus import Apparatus, locus_of
from stemmagui.analysis.evidence import Finding
from stemmagui.gui.widgets import tooltip
from stemmagui.model.sigla import listed

Index = QModelIndex | QPersistentModelIndex
_MARGIN = 4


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
        remark = "others: " + "; ".join(rival.label for rival in rivals[:4])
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
        return QSize(0, 2 * option.fontMetrics.height() + 2 * _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        model = index.model()
        assert isinstance(model, FindingsModel)
        words, metrics = model.wording(index.row()), option.fontMetrics
        box = option.rect.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        # Bold letters are wider, and the context takes what room the reading leaves.
        reading = metrics.elidedText(
            words.reading, Qt.TextElideMode.ElideMiddle, box.width() * 5 // 6
        )
        room = box.width() - metrics.horizontalAdvance(f" {reading} ") * 6 // 5
        before = metrics.elidedText(words.before, Qt.TextElideMode.ElideLeft, room // 2)
        room -= metrics.horizontalAdvance(before)
        after = metrics.elidedText(words.after, Qt.TextElideMode.ElideRight, room)
        line = QStaticText(
            f"<nobr>{escape(before)} <b>{escape(reading)}</b> {escape(after)}</nobr>"
        )
        line.setTextFormat(Qt.TextFormat.RichText)
        remark = f"{words.locus} · {words.remark}"

        role = QPalette.ColorRole
        chosen = option.state & QStyle.StateFlag.State_Selected
        painter.save()
        painter.setClipRect(option.rect)
        painter.setPen(option.palette.color(role.HighlightedText if chosen else role.Text))
        painter.drawStaticText(box.topLeft(), line)
        painter.setPen(
            option.palette.color(role.HighlightedText if chosen else role.PlaceholderText)
        )
        painter.drawText(
            box,
            Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextForceLeftToRight,
            metrics.elidedText(remark, Qt.TextElideMode.ElideRight, box.width()),
        )
        painter.restore()
