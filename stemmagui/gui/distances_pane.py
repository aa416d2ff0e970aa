"""The distance matrix, shaded so that families stand out."""

from dataclasses import replace
from math import isnan
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QTableView, QVBoxLayout, QWidget

from stemmagui.analysis.distances import measure
from stemmagui.analysis.duration import long_run_warning
from stemmagui.analysis.preparing import suited
from stemmagui.analysis.registry import DISTANCES, TREATMENTS
from stemmagui.figures.heatmap import stemma_order
from stemmagui.figures.palette import PAPER, blend, distinct
from stemmagui.gui.background import Background
from stemmagui.gui.widgets import Index, label, tooltip
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.distances import Distances
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.job import Job

Role = Qt.ItemDataRole
_ROLES = {
    Role.DisplayRole,
    Role.TextAlignmentRole,
    Role.ForegroundRole,
    Role.BackgroundRole,
    Role.ToolTipRole,
}


class _Matrix(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.distances = Distances((), np.zeros((0, 0)))
        self.picked: frozenset[str] = frozenset()
        self._scale = np.zeros(1)

    def show(self, distances: Distances) -> None:
        self.beginResetModel()
        self.distances = distances
        # Shades go by rank, so that a few remote fragments do not wash out the rest.
        sample = distances.values.ravel()[:: 1 + distances.values.size // 20_000]
        self._scale = np.sort(sample[sample > 0])
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.distances.witnesses)

    columnCount = rowCount

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return self.distances.witnesses[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in _ROLES or (at := (index.row(), index.column()))[0] == at[1]:
            return None
        value, pair = self.distances.values.item(at), [self.distances.witnesses[w] for w in at]
        match role:
            case Role.DisplayRole:
                return "?" if isnan(value) else f"{value:.3f}"
            case Role.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignCenter
            case Role.ForegroundRole:
                return QColor(Qt.GlobalColor.black)
            case Role.BackgroundRole:
                nearness = 1 - int(self._scale.searchsorted(value)) / max(len(self._scale), 1)
                hue = distinct(4 if self.picked.intersection(pair) else 5)
                return QColor(blend(PAPER, hue, 0.1 + 0.9 * nearness**2))
            case Role.ToolTipRole:
                text = " and ".join(pair) + (": unknown" if isnan(value) else f": {value:.4f}")
                if self.distances.overlap is not None:
                    text += f"\n{self.distances.overlap[at]:,} places in common"
                return tooltip(text)
        return None


class DistancesPane(QWidget):
    """Shows the result's own distances, or works some out while it is in sight."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self.background = workspace, Background(self)
        self._wanted: tuple[object, ...] = ()
        self._distances: Distances | None = None
        self.matrix, self._caption = _Matrix(), label(muted=True)
        self.table = QTableView(showGrid=False)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName("Distances between the witnesses")
        self.table.setModel(self.matrix)
        metrics = self.fontMetrics()
        self.table.horizontalHeader().setDefaultSectionSize(metrics.horizontalAdvance("0.000") + 12)
        self.table.verticalHeader().setMinimumSectionSize(1)
        self.table.verticalHeader().setDefaultSectionSize(metrics.height() + 3)
        self.table.clicked.connect(self._pick)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 0)
        layout.addWidget(self._caption)
        layout.addWidget(self.table, 1)
        workspace.stemma_changed.connect(self._follow)
        workspace.prepared_changed.connect(self._follow)
        workspace.selection_changed.connect(self._light_up)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        space = self._workspace
        source, recipe = space.judged, replace(space.project.recipe, method="nj", draws=1)
        if (source, recipe) != self._wanted:
            self._wanted = source, recipe
            self.background.cancel()
            self._show(None, "")
        if not source or not self.isVisible() or self.background.busy:
            return
        own = self._distances or (space.result.distances if space.result else None)
        if not own and space.stale and not space.message:
            return  # the run may bring them

        def work(job: Job) -> tuple[Distances, str]:
            if not own and (warning := long_run_warning(source, recipe)):
                raise StemmaError(warning)
            used = suited(recipe, source)[0]
            by = f" by {used.compressor}" * used.compresses
            caption = f"{DISTANCES[used.distance]}{by}, {TREATMENTS[used.missing].short}."
            return own or measure(source, recipe, job)[0], caption if source.collation else ""

        self.background.start(
            work, lambda found: self._show(*found), lambda error: self._show(None, str(error))
        )

    def _show(self, distances: Distances | None, caption: str) -> None:
        self._distances = distances
        if not distances:
            self.matrix.show(Distances((), np.zeros((0, 0))))
            self._caption.setText(caption or "Working out the distances…")
            return
        stemma = self._workspace.stemma
        self.matrix.show(distances.select(stemma_order(distances.witnesses, stemma)))
        self._caption.setText(f"{caption} Darker is nearer; ? marks a pair that shares no text.")

    def _pick(self, index: QModelIndex) -> None:
        sigla = self.matrix.distances.witnesses
        self._workspace.select(Selection(frozenset({sigla[index.row()], sigla[index.column()]})))

    def _light_up(self) -> None:
        self.matrix.picked = self._workspace.selection.witnesses
        self.table.viewport().update()
