"""The witnesses, each with a tick to include it, its date and a bar of its extant text."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from stemmagui.gui.derivation import Inputs
from stemmagui.gui.widgets import Index, tooltip
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.catalogue import Record
from stemmagui.model.dates import date_and_kind
from stemmagui.model.sigla import listed, natural_key

_COVERAGE, _DATE = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_BAR, _TICK = 44, 34


class _WithBar(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, option.palette.highlight())
        narrower = QStyleOptionViewItem(option)
        narrower.rect = option.rect.adjusted(0, 0, -_BAR - 10, 0)
        super().paint(painter, narrower, index)
        _paint_date(painter, narrower, index)
        if (coverage := index.data(_COVERAGE)) is not None:
            left, top = narrower.rect.right() + 6, option.rect.center().y() - 2
            painter.fillRect(left, top, _BAR, 4, option.palette.mid())
            painter.fillRect(left, top, round(_BAR * coverage), 4, option.palette.accent())


def _paint_date(painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
    """In the room that the tick and the siglum leave."""
    metrics = option.fontMetrics
    room = option.rect.adjusted(_TICK + metrics.horizontalAdvance(index.data()), 0, 0, 0)
    text = metrics.elidedText(index.data(_DATE) or "", Qt.TextElideMode.ElideRight, room.width())
    painter.setPen(option.palette.placeholderText().color())
    painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)


class WitnessList(QListWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setUniformItemSizes(True)
        self._workspace = workspace
        self.setObjectName("bare")
        self.setAccessibleName("Witnesses")
        self.setItemDelegate(_WithBar(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        # The edit refills the list, which must not happen inside an item's own signal.
        self.itemChanged.connect(lambda _: QTimer.singleShot(0, self, self._exclude))
        self.itemSelectionChanged.connect(self._pick)
        self._listed = Inputs()
        workspace.changed.connect(self._follow)

    def entries(self) -> list[QListWidgetItem]:
        return [self.item(row) for row in range(self.count())]

    def _follow(self) -> None:
        project = self._workspace.project
        if self._listed.changed(project.source, project.judgements):
            self._fill()
        self._light_up()

    def _fill(self) -> None:
        project = self._workspace.project
        source, excluded = project.mended(), project.judgements.excluded_witnesses
        coverage = source.collation.coverage_of if source.collation else {}
        sigla = sorted(source.witnesses, key=natural_key)
        with QSignalBlocker(self):
            if sigla != [item.text() for item in self.entries()]:
                self.clear()
                self.addItems(sigla)
            for siglum, item in zip(sigla, self.entries(), strict=True):
                state = Qt.CheckState.Unchecked if siglum in excluded else Qt.CheckState.Checked
                item.setCheckState(state)
                item.setData(_COVERAGE, coverage.get(siglum))
                extant = f" has {coverage[siglum]:.0%} of the text" if coverage else ""
                record = source.catalogue.get(siglum, Record())
                item.setData(_DATE, date := date_and_kind(record))
                lines = [
                    f"{siglum}{extant}; untick it to leave it out.",
                    date,
                    record.shelfmark,
                    record.note,
                ]
                item.setToolTip(tooltip("\n".join(filter(None, lines))))

    def _exclude(self) -> None:
        project = self._workspace.project
        unticked = {i.text() for i in self.entries() if i.checkState() == Qt.CheckState.Unchecked}
        changed = unticked ^ project.judgements.excluded_witnesses
        verb = "Exclude" if changed & unticked else "Include"
        self._workspace.edit(f"{verb} {listed(changed, 3)}", project.with_excluded(unticked))

    def _pick(self) -> None:
        self._workspace.select(Selection(frozenset(item.text() for item in self.selectedItems())))

    def _light_up(self) -> None:
        picked = self._workspace.selection.witnesses
        with QSignalBlocker(self):
            for item in self.entries():
                if item.isSelected() != (item.text() in picked):
                    item.setSelected(item.text() in picked)
