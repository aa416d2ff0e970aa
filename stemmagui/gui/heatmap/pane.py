"""The heatmap with its controls and legend, kept in step with the workspace."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from stemmagui.analysis.preparing import Prepared
from stemmagui.analysis.recipe import Recipe
from stemmagui.api.heatmaps import NO_READINGS, coloured, grouped, imputation_of
from stemmagui.figures.heatmap import ORDERS, Heatmap
from stemmagui.gui.derivation import Derivation, Inputs
from stemmagui.gui.heatmap.legend import Legend
from stemmagui.gui.heatmap.picking import PickableHeatmap
from stemmagui.gui.widgets import Choice, icon_button, label, tool_button
from stemmagui.gui.workspace import Workspace
from stemmagui.model.collation import Collation
from stemmagui.model.sigla import natural_key
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job

_WITH, _GROUPING, _WORDS = "with:", "grouping", "words"


class HeatmapPane(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._texts, self._picked = workspace, Inputs(), Inputs()
        self._marked = Inputs()
        self._heatmap = Derivation(self, self._show, lambda _: self._show(None))
        self.view = PickableHeatmap()
        self.order = Choice(
            {key: f"By {title.lower()}" for key, title in ORDERS.items()},
            "The order of the rows.",
            lambda _: self._refresh(),
        )
        self.colouring = Choice(
            {},
            "Show who differs from the majority or from one witness, or whose text each follows.",
            lambda _: self._choose_colouring(),
        )
        self.colouring.setFixedWidth(
            self.fontMetrics().horizontalAdvance("Against the majority") + 36
        )
        self.words = tool_button(
            "Words", "Give each word a colour of its own, as in the 2009 paper.", self._refresh
        )
        self.words.setCheckable(True)
        self.legend = Legend()
        self._message = label(NO_READINGS, muted=True)
        self._message.setAlignment(Qt.AlignmentFlag.AlignCenter)

        controls = QHBoxLayout()
        controls.addWidget(self.order)
        controls.addWidget(self.colouring)
        controls.addWidget(self.words)
        controls.addWidget(self.legend, 1)
        for picture, name, tip, factor in (
            ("zoom-out", "Zoom Out", "Zoom out; the mouse wheel does the same.", 1 / 2),
            ("zoom-in", "Zoom In", "Zoom in; a double click goes straight to the words.", 2),
            ("scan", "Fit", "Show the whole text.", 0),
        ):
            controls.addWidget(icon_button(picture, name, tip, partial(self.view.zoom_by, factor)))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 2, 4, 0)
        layout.setSpacing(2)
        layout.addLayout(controls)
        layout.addWidget(self.view, 1)
        layout.addWidget(self._message, 1)

        self.view.picked.connect(workspace.select)
        workspace.opened.connect(self._clear)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def show_grouping(self) -> None:
        self.colouring.show_key(_GROUPING)
        self._choose_colouring()

    def _choose_colouring(self) -> None:
        self.words.setChecked(False)
        self._refresh()

    def _clear(self) -> None:
        self._heatmap.drop()
        self.view.show_heatmap(None)
        self.view.zoom_by(0)

    def _offer_colourings(self) -> None:
        collation, project = self._workspace.collation, self._workspace.project
        sigla = sorted(collation.witnesses, key=natural_key) if collation else []
        self.colouring.offer(
            {_WITH: "Against the majority", _GROUPING: "Grouping"}
            | {_WITH + siglum: f"Against {siglum}" for siglum in sigla}
        )
        self.view.excluded = [
            *project.judgements.excluded_passages,
            *project.judgements.outside_passage(project.places),
        ]
        self.view.passage = project.passage
        for control in self.order, self.colouring, self.words:
            control.setEnabled(bool(collation))
        distances_alone = bool(project.source.distances) and not collation
        self._message.setVisible(distances_alone)
        self.view.setVisible(not distances_alone)

    def _refresh(self) -> None:
        space = self._workspace
        if self._texts.changed(space.project.source, space.project.judgements):
            self._offer_colourings()
        if self._picked.changed(space.selection):
            self.view.show_selection(space.selection)
        if self._marked.changed(space.marked):
            self.view.show_marked(space.marked)
        order, colouring = self.order.key, _WORDS if self.words.isChecked() else self.colouring.key
        recipe = imputation_of(space.project.recipe)
        compares = colouring != _WORDS or recipe.imputes
        prepared = space.prepared if compares else None
        stemma = space.stemma if order == "stemma" else None
        collation, old = space.collation, self.view.heatmap
        awaited = compares and not (prepared or space.message)
        if awaited and old and collation and old.collation.places == collation.places:
            self._heatmap.drop()  # the old picture stays until the readings are normalised
        elif collation:
            self._heatmap.want(_heatmap, collation, prepared, recipe, colouring, order, stemma)
        elif self._heatmap.drop():
            self._show(None)

    def _show(self, heatmap: Heatmap | None) -> None:
        self.view.show_heatmap(heatmap)
        self.legend.show_keys(heatmap.legend if heatmap else ())


def _heatmap(
    collation: Collation,
    prepared: Prepared | None,
    recipe: Recipe,
    colouring: str,
    order: str,
    stemma: Stemma | None,
    _: Job,
) -> Heatmap:
    if colouring == _GROUPING:
        return grouped(collation, prepared).ordered(order, stemma)
    agreement, against = colouring != _WORDS, colouring.removeprefix(_WITH) or None
    return coloured(collation, prepared, recipe, agreement, against).ordered(order, stemma)
