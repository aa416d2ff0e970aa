"""A witness's relatives along the text: the nearest, or those whom the editor names."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QVBoxLayout, QWidget

from stemmagui.api.answers import curves_table
from stemmagui.gui.derivation import Derivation, Inputs
from stemmagui.gui.questions.sigla_field import SiglaField
from stemmagui.gui.questions.tables import ExportButton
from stemmagui.gui.widgets import label, tooltip
from stemmagui.gui.workbench.common import side_by_side
from stemmagui.gui.workspace import Workspace
from stemmagui.model.collation import Collation
from stemmagui.model.sigla import listed
from stemmagui.readings.relatives import RelativeCurves, nearest_relatives
from stemmagui.runtime.job import Job

if TYPE_CHECKING:
    from stemmagui.gui.relatives_plot import RelativesPlot

Stretches = Sequence[tuple[int, int]]


class Curves(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._marked = workspace, Inputs()
        self._curves = Derivation(self, self._show)
        self._subject: tuple[Collation, str, frozenset[str], Stretches] | None = None
        self.plot: RelativesPlot | None = None
        self.chosen = SiglaField(
            workspace, "its nearest relatives", "The sigla of those whose curves are to be drawn."
        )
        self.chosen.edited.connect(self._refresh)
        self.caption, self.export = label(muted=True), ExportButton()
        top = side_by_side(label("Compare with", wrap=False), self.chosen, self.caption)
        top.addWidget(self.export)
        top.setStretch(1, 2)
        top.setStretch(2, 3)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(2)
        self._column.addLayout(top)
        self._column.addStretch()
        self.chosen.line.setMinimumWidth(150)

    def show_witness(
        self,
        collation: Collation | None,
        witness: str = "",
        family: frozenset[str] = frozenset(),
        stretches: Stretches = (),
    ) -> None:
        """Its `family` is not among the nearest, and the `stretches` are shaded."""
        self._subject = (collation, witness, family, stretches) if collation else None
        self._refresh()

    def _refresh(self) -> None:
        if self._subject:
            stale = self._curves.want(_curves, *self._subject, self.chosen.sigla)
        else:
            stale = self._curves.drop()
        if stale:
            self.caption.clear()
            self.export.offer()
        if self.plot and stale:
            self.plot.show_relatives(None, (), None)
        if self.plot and self._marked.changed(self._workspace.marked):
            self.plot.show_marked(self._workspace.marked)

    def _show(self, found: RelativeCurves) -> None:
        # Never on a worker: pyqtgraph makes PySide build its types, which is not thread-safe.
        from stemmagui.gui.relatives_plot import RelativesPlot

        assert self._subject
        collation, witness, _, stretches = self._subject
        if not self.plot:
            self.plot = RelativesPlot()
            self._column.insertWidget(1, self.plot, 1)
        self.plot.show_relatives(found, stretches, collation)
        self.plot.show_marked(self._workspace.marked)
        unknown = set(self.chosen.sigla).difference(collation.witnesses)
        self.caption.setText(f"No witness is called {listed(unknown, 4)}." * bool(unknown))
        shaded = " The second exemplar is shaded." * bool(stretches)
        self.plot.setToolTip(
            tooltip(f"Nearest to {witness} on top, in windows of {found.window:,} places.{shaded}")
        )
        self.export.offer(f"curves of {witness}", lambda _: curves_table(collation, found))


def _curves(
    collation: Collation,
    witness: str,
    family: frozenset[str],
    _: Stretches,
    chosen: Sequence[str],
    job: Job,
) -> RelativeCurves:
    others = [siglum for siglum in chosen if siglum != witness and siglum in collation.witnesses]
    return nearest_relatives(collation, witness, family, others)
