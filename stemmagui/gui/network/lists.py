"""Beside the network: its fit, its splits, the delta scores, and the selected split's readings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTabWidget, QTreeView, QVBoxLayout, QWidget

from stemmagui.figures.network.drawing import fit_text
from stemmagui.gui.derivation import Derivation
from stemmagui.gui.fonts import reading_font
from stemmagui.gui.widgets import Index, heading, label, tooltip
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.bidi import kept_apart
from stemmagui.model.sigla import listed
from stemmagui.model.wording import counted
from stemmagui.readings.apparatus import Apparatus, locus_of
from stemmagui.readings.splits import Division, divisions
from stemmagui.runtime.job import Job
from stemmagui.splits.network import Network

Row = Callable[[int], Sequence[str]]
"""The cells of a row, and then its tooltip."""

_MEANING = (
    "The fit is the share of the distances that the network accounts for. Delta scores run "
    "from 0, where the distances are those of a tree, to 1."
)


class _RowsModel(QAbstractTableModel):
    def __init__(self, titles: Sequence[str]) -> None:
        super().__init__()
        self._titles = titles
        self.show_rows(0, lambda _: ())

    def show_rows(self, count: int, row: Row) -> None:
        self.beginResetModel()
        self._count, self._row = count, cache(row)
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else self._count

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return self._titles[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self._row(index.row())[index.column()]
        return tooltip(self._row(index.row())[-1]) if role == Qt.ItemDataRole.ToolTipRole else None


class Listing(QTreeView):
    """Rows that are put into words only as they come into view."""

    chosen = Signal(int)

    def __init__(self, columns: dict[str, str], tip: str) -> None:
        """Each column is as wide as its sample text; the one without takes the rest."""
        super().__init__(rootIsDecorated=False, uniformRowHeights=True)
        self.setAlternatingRowColors(True)
        self.setToolTip(tip)
        self.rows = _RowsModel(list(columns))
        self.setModel(self.rows)
        self.header().setStretchLastSection(False)
        for column, sample in enumerate(columns.values()):
            if sample:
                self.setColumnWidth(column, self.fontMetrics().horizontalAdvance(sample) + 10)
            else:
                self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        # Not the current row, which Qt sets as soon as the list has the focus.
        self.selectionModel().selectionChanged.connect(self._choose)

    def mark(self, row: int | None) -> None:
        with QSignalBlocker(self):
            if row is None:
                self.clearSelection()
            else:
                self.setCurrentIndex(self.rows.index(row, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        for index in self.selectionModel().selectedRows():
            self.scrollTo(index)

    def _choose(self) -> None:
        if rows := self.selectionModel().selectedRows():
            self.chosen.emit(rows[0].row())


class NetworkLists(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._network: Network | None = None
        self._splits: list[int] = []
        self._sigla: list[str] = []
        self._divisions: tuple[Division, ...] = ()
        self._dividing = Derivation(self, self._show_readings)
        self.fit, self.notices, self.title = heading(""), label(muted=True), heading("")
        self.fit.setToolTip(_MEANING)
        self.splits = Listing(
            {"Weight": "0.00000", "Witnesses": ""}, "The splits between groups, heaviest first."
        )
        self.witnesses = Listing(
            {"Witness": "", "Delta": "left out"},
            "The witnesses, those that fit a tree worst first: a high score suggests mixture.",
        )
        self.readings = Listing(
            {"Reading": "", "Here": "00/00", "Rest": "000/000"},
            "The readings that follow the split best, with how many of the extant witnesses have "
            "each on its selected side and in the rest. Click one to colour the network.",
        )
        self.readings.setFont(reading_font())
        self.readings.header().setFont(self.font())
        self.tabs = QTabWidget(documentMode=True)
        for listing, title in (self.splits, "Splits"), (self.witnesses, "Delta scores"):
            self.tabs.setTabToolTip(self.tabs.addTab(listing, title), listing.toolTip())
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 0, 4, 2)
        column.setSpacing(3)
        for widget in self.fit, self.notices, self.tabs, self.title, self.readings:
            column.addWidget(widget, {self.tabs: 2, self.readings: 3}.get(widget, 0))
        self.splits.chosen.connect(self._pick_split)
        self.witnesses.chosen.connect(lambda row: self._pick([self._sigla[row]]))
        self.readings.chosen.connect(self._pick_reading)

    def show_network(self, network: Network | None) -> None:
        """And the selection in it."""
        if network is not self._network:
            self._network = network
            self._list(network)
        apparatus, group = self._workspace.apparatus, self._workspace.selection.witnesses
        split = network.split_of(group) if network else None
        self.splits.mark(self._splits.index(split) if split in self._splits else None)
        alone = min(group) if len(group) == 1 else None
        self.witnesses.mark(self._sigla.index(alone) if alone in self._sigla else None)
        if wanted := bool(network and apparatus and split is not None):
            assert network and apparatus
            stale = self._dividing.want(_divided, apparatus, group, network.witnesses)
        else:
            stale = self._dividing.drop()
        if stale:
            self.title.setText("Readings of the split")
            self.readings.rows.show_rows(0, lambda _: ())
        self.title.setVisible(wanted)
        self.readings.setVisible(wanted)

    def _list(self, network: Network | None) -> None:
        self.setVisible(bool(network))
        self._splits, self._sigla = [], []
        if network:
            self._splits = (~network.trivial).nonzero()[0].tolist()
            by_delta = sorted(network.witnesses, key=lambda siglum: -network.delta.get(siglum, -1))
            self._sigla = [*by_delta, *network.left_out]
            delta = network.mean_delta
            self.fit.setText(
                f"Fit {fit_text(network)}" + ("" if delta is None else f", mean delta {delta:.2f}")
            )
            others = [notice.text for notice in network.notices if notice.kind != "warning"]
            left_out = [f"Left out: {listed(network.left_out, 7)}."] * bool(network.left_out)
            self.notices.setText(" ".join(left_out + others))
            self.notices.setToolTip(tooltip("\n".join(map(str, network.notices))))
            self.notices.setVisible(bool(network.notices))
        self.splits.rows.show_rows(len(self._splits), self._split_row)
        self.witnesses.rows.show_rows(len(self._sigla), self._witness_row)

    def _split_row(self, row: int) -> Sequence[str]:
        assert self._network
        side, weight = (
            self._network.side(self._splits[row]),
            self._network.weights[self._splits[row]],
        )
        size = counted(len(side), "witness", "witnesses")
        return f"{weight:.4f}", listed(side), f"{size}: {listed(side, 60)}"

    def _witness_row(self, row: int) -> Sequence[str]:
        assert self._network
        siglum, delta = self._sigla[row], self._network.delta
        if siglum in self._network.left_out:
            return siglum, "left out", "It has too little text to be placed."
        return siglum, f"{delta[siglum]:.3f}" if siglum in delta else "", self.witnesses.toolTip()

    def _show_readings(self, found: tuple[Apparatus, tuple[Division, ...]]) -> None:
        apparatus, self._divisions = found

        def row(number: int) -> Sequence[str]:
            one = found[1][number]
            reading = apparatus.sides(one.places, one.witness)[0]
            counts = (f"{have}/{extant}" for have, extant in (one.inside, one.outside))
            locus = locus_of(apparatus.spelt, one.places)
            return f"{kept_apart(reading.label)}\n{locus}", *counts, apparatus.entry(one.places)

        self.readings.rows.show_rows(len(self._divisions), row)
        self.title.setText(
            f"Readings of the split ({len(self._divisions):,})"
            if self._divisions
            else "No reading follows this split closely."
        )

    def _pick(self, witnesses: Sequence[str]) -> None:
        places = self._workspace.selection.places
        self._workspace.select(Selection(frozenset(witnesses), places=places))

    def _pick_split(self, row: int) -> None:
        assert self._network
        self._pick(self._network.side(self._splits[row]))

    def _pick_reading(self, row: int) -> None:
        space = self._workspace
        space.select(replace(space.selection, places=self._divisions[row].places))


def _divided(
    apparatus: Apparatus, group: frozenset[str], everyone: tuple[str, ...], _: Job
) -> tuple[Apparatus, tuple[Division, ...]]:
    drawn = frozenset(everyone)
    return apparatus, divisions(apparatus.compared, drawn & group, drawn - group)
