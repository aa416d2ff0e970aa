"""The heatmap with its controls and legend, kept in step with the workspace."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from stemmagui.api.heatmaps import NO_READINGS, coloured
from stemmagui.figures.heatmap import ORDERS, Heatmap
from stemmagui.gui.background import Background
from stemmagui.gui.heatmap.legend import Legend
from stemmagui.gui.heatmap.picking import PickableHeatmap
from stemmagui.gui.widgets import Choice, label, tool_button
from stemmagui.gui.workspace import Workspace
from stemmagui.model.sigla import natural_key

_WITH = "with:"


class HeatmapPane(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._background = workspace, Background(self, brief=True)
        self._shown: tuple[object, ...] = ()
        self.view = PickableHeatmap()
        self.order = Choice(
            {key: f"By {title.lower()}" for key, title in ORDERS.items()},
            "The order of the rows.",
            lambda _: self._refresh(),
        )
        self.colouring = Choice(
            {},
            "Give each word a colour, or show agreement with the majority or one witness.",
            lambda _: self._refresh(),
        )
        self.colouring.setFixedWidth(
            self.fontMetrics().horizontalAdvance("Against the majority") + 36
        )
        self.legend = Legend()
        self._message = label(NO_READINGS, muted=True)
        self._message.setAlignment(Qt.AlignmentFlag.AlignCenter)

        controls = QHBoxLayout()
        controls.addWidget(self.order)
        controls.addWidget(self.colouring)
        controls.addWidget(self.legend, 1)
        for text, tip, factor in (
            ("−", "Zoom out; the mouse wheel does the same.", 1 / 2),
            ("+", "Zoom in, down to legible words; a double click goes straight there.", 2),
            ("Fit", "Show the whole text.", 0),
        ):
            controls.addWidget(
                tool_button(text, tip, partial(self.view.zoom_by, factor), flat=True)
            )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 2, 4, 0)
        layout.setSpacing(2)
        layout.addLayout(controls)
        layout.addWidget(self.view, 1)
        layout.addWidget(self._message, 1)

        self.view.picked.connect(workspace.select)
        workspace.selection_changed.connect(lambda: self.view.show_selection(workspace.selection))
        workspace.opened.connect(self._clear)
        workspace.collation_changed.connect(self._offer_colourings)
        for signal in workspace.prepared_changed, workspace.stemma_changed:
            signal.connect(self._refresh)
        self._offer_colourings()

    def _clear(self) -> None:
        self.view.show_heatmap(None)
        self.view.zoom_by(0)

    def _offer_colourings(self) -> None:
        collation = self._workspace.collation
        sigla = sorted(collation.witnesses, key=natural_key) if collation else []
        self.colouring.offer(
            {"words": "Words", _WITH: "Against the majority"}
            | {_WITH + siglum: f"Against {siglum}" for siglum in sigla}
        )
        self.view.excluded = self._workspace.project.judgements.excluded_passages
        for control in self.order, self.colouring:
            control.setEnabled(bool(collation))
        distances_alone = bool(self._workspace.project.source.distances) and not collation
        self._message.setVisible(distances_alone)
        self.view.setVisible(not distances_alone)
        self._refresh()

    def _refresh(self) -> None:
        space, order, colouring = self._workspace, self.order.key, self.colouring.key
        collation, recipe = space.collation, space.project.recipe
        agreement, against = colouring != "words", colouring.removeprefix(_WITH) or None
        prepared = space.prepared if agreement or recipe.imputes else None
        stemma = space.stemma if order == "stemma" else None
        draw = (recipe.missing, recipe.seed) if recipe.imputes else None
        wanted = (collation, prepared, stemma, order, colouring, draw)
        if wanted == self._shown:
            return
        self._shown = wanted
        if not collation:
            self._background.cancel()
            self._show(None)
            return
        self._background.start(
            lambda _: coloured(collation, prepared, recipe, agreement, against).ordered(
                order, stemma
            ),
            self._show,
            lambda _: self._show(None),
        )

    def _show(self, heatmap: Heatmap | None) -> None:
        self.view.show_heatmap(heatmap)
        self.legend.show_keys(heatmap.legend if heatmap else ())
