"""The distance matrix, shaded so that families stand out."""

from dataclasses import replace
from math import isnan
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QGuiApplication, QHideEvent
from PySide6.QtWidgets import QTableView

from stemmagui.analysis.distances import measure
from stemmagui.analysis.duration import long_run_warning
from stemmagui.analysis.preparing import prepare, suited
from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.registry import DISTANCES, TREATMENTS
from stemmagui.figures.heatmap import stemma_order
from stemmagui.figures.palette import INK, MUTED, WASH, blend, distinct
from stemmagui.gui.derivation import Derivation
from stemmagui.gui.stemma.canvas import Theme
from stemmagui.gui.widgets import Index, label, tooltip
from stemmagui.gui.workbench.common import Panel
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.metrics.stretches import overlap
from stemmagui.model.arrays import Flags
from stemmagui.model.collation import Collation
from stemmagui.model.derived import derived
from stemmagui.model.distances import Distances
from stemmagui.model.errors import StemmaError
from stemmagui.model.source import Source
from stemmagui.model.stemma import Stemma
from stemmagui.readings.relatives import fewest_shared
from stemmagui.runtime.job import Job

_DataRole = Qt.ItemDataRole
_ROLES = {
    _DataRole.DisplayRole,
    _DataRole.TextAlignmentRole,
    _DataRole.ForegroundRole,
    _DataRole.BackgroundRole,
    _DataRole.ToolTipRole,
}


class _DistancesModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.distances = Distances((), np.zeros((0, 0)))
        self.picked: frozenset[str] = frozenset()
        self.scant: Flags = np.zeros((0, 0), bool)
        self._scale = np.zeros(1)

    def show(self, distances: Distances, fewest: int = 0) -> None:
        """A pair that shares fewer places than the `fewest` is set apart."""
        self.beginResetModel()
        self.distances = distances
        shared = distances.overlap
        self.scant = np.zeros(distances.values.shape, bool) if shared is None else shared < fewest
        # Shades go by rank, so that a few remote fragments do not wash out the rest.
        sample = distances.values[~self.scant][:: 1 + distances.values.size // 20_000]
        self._scale = np.sort(sample[sample > 0])
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.distances.witnesses)

    columnCount = rowCount

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return self.distances.witnesses[section] if role == _DataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in _ROLES or (at := (index.row(), index.column()))[0] == at[1]:
            return None
        value, pair = self.distances.values.item(at), [self.distances.witnesses[w] for w in at]
        scant, theme = self.scant.item(at), Theme.of(QGuiApplication.palette())
        match role:
            case _DataRole.DisplayRole:
                return "?" if isnan(value) else f"({value:.2f})" if scant else f"{value:.3f}"
            case _DataRole.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignCenter
            case _DataRole.ForegroundRole:
                return theme.colour(MUTED if scant else INK)
            case _DataRole.BackgroundRole if scant:
                return theme.colour(WASH)
            case _DataRole.BackgroundRole:
                nearness = 1 - int(self._scale.searchsorted(value)) / max(len(self._scale), 1)
                hue = distinct(4 if self.picked.intersection(pair) else 5)
                return QColor(blend(theme.paper, hue, 0.06 + 0.44 * nearness**2))
            case _DataRole.ToolTipRole:
                text = " and ".join(pair) + (": unknown" if isnan(value) else f": {value:.4f}")
                if self.distances.overlap is not None:
                    text += f"\n{self.distances.overlap[at]:,} places in common"
                    text += ": too few to tell how near they are" * scant
                return tooltip(text)
        return None


class DistancesPane(Panel):
    """Shows the result's own distances, or works some out while it is in sight."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._measuring = Derivation(
            self, self._show, lambda error: self._clear(str(error)), queued=False
        )
        self.background = self._measuring.background
        self.matrix, self._caption = _DistancesModel(), label(muted=True)
        self.table = QTableView(showGrid=False)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName("Distances between the witnesses")
        self.table.setModel(self.matrix)
        metrics = self.fontMetrics()
        self.table.horizontalHeader().setDefaultSectionSize(metrics.horizontalAdvance("0.000") + 12)
        self.table.verticalHeader().setMinimumSectionSize(1)
        self.table.verticalHeader().setDefaultSectionSize(metrics.height() + 3)
        self.table.clicked.connect(self._pick)
        self.column.setContentsMargins(4, 4, 4, 0)
        self.column.addWidget(self._caption)
        self.column.addWidget(self.table, 1)

    def refresh(self) -> None:
        space = self.workspace
        if self.matrix.picked != space.selection.witnesses:
            self.matrix.picked = space.selection.witnesses
            self.table.viewport().update()
        source, recipe = space.judged, space.project.recipe
        # The run may bring the distances, and its stemma their order.
        if source and (space.result or space.message or space.project.draft):
            own = space.result.distances if space.result else None
            recipe = replace(recipe, method="nj", draws=1)
            stale = self._measuring.want(_measured, source, recipe, own, space.stemma)
        else:
            stale = self._measuring.drop()
        if stale:
            self._clear("Working out the distances…")

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.matrix.rowCount():  # unfinished or cancelled: it starts anew when shown
            self._measuring.drop()

    def _clear(self, caption: str) -> None:
        self.matrix.show(Distances((), np.zeros((0, 0))))
        self._caption.setText(caption)

    def _show(self, found: tuple[Distances, int, str]) -> None:
        distances, fewest, caption = found
        self.matrix.show(distances, fewest)
        scant = f", brackets one that shares under {fewest:,} places"
        self._caption.setText(
            f"{caption} Stronger colour is nearer; ? marks a pair that shares no text"
            f"{scant * bool(self.matrix.scant.any())}."
        )

    def _pick(self, index: QModelIndex) -> None:
        sigla = self.matrix.distances.witnesses
        self.workspace.select(Selection(frozenset({sigla[index.row()], sigla[index.column()]})))


def _measured(
    source: Source, recipe: Recipe, own: Distances | None, stemma: Stemma | None, job: Job
) -> tuple[Distances, int, str]:
    """In the order of the stemma, with the fewest shared places that tell, and a caption."""
    texts, recipe = source.collation, suited(recipe, source)[0]
    distances = own or (derived(texts, _distances, recipe, job=job) if texts else source.distances)
    assert distances
    fewest = 0
    if texts:  # imputed words are no shared text
        distances = replace(distances, overlap=derived(texts, overlap))
        fewest = fewest_shared(prepare(texts, recipe, job).collation)
    by = f" by {recipe.compressor}" * recipe.compresses
    caption = f"{DISTANCES[recipe.distance]}{by}, {TREATMENTS[recipe.missing].short}."
    ordered = distances.select(stemma_order(distances.witnesses, stemma))
    return ordered, fewest, caption if texts else ""


def _distances(collation: Collation, recipe: Recipe, job: Job) -> Distances:
    if warning := long_run_warning(source := Source("", collation), recipe):
        raise StemmaError(warning)
    return measure(source, recipe, job)[0]
