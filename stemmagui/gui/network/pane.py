"""The network, its controls and its lists."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QHideEvent
from PySide6.QtWidgets import QSplitter, QVBoxLayout

from stemmagui.analysis.duration import long_run_warning
from stemmagui.analysis.network import NetworkSettings, network_of
from stemmagui.analysis.preparing import suited
from stemmagui.analysis.recipe import Recipe
from stemmagui.api.networks import NetworkSketch
from stemmagui.figures.network.drawing import NetworkDrawing
from stemmagui.gui.derivation import Derivation
from stemmagui.gui.network.controls import NetworkControls
from stemmagui.gui.network.lists import NetworkLists
from stemmagui.gui.network.view import NetworkView
from stemmagui.gui.stemma.canvas import Picture, Theme
from stemmagui.gui.widgets import button, label
from stemmagui.gui.workbench.common import Panel
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.collation import Collation
from stemmagui.model.derived import derived
from stemmagui.model.distances import Distances
from stemmagui.model.errors import StemmaError
from stemmagui.model.source import Source
from stemmagui.runtime.job import Job
from stemmagui.splits.network import Network

_LONGEST_READING = 60  # a longer selection is a passage, not a variant
_WORKING = "Working out the network…"


class NetworkPane(Panel):
    """Works only while it is in sight. The old picture stays, dimmed, until the new is ready."""

    def __init__(self, workspace: Workspace, enlarged: QAction) -> None:
        super().__init__(workspace)
        self.network: Network | None = None
        """None while there is none for the project as it is now."""
        self._fitting = Derivation(self, self._take, self._fail, queued=False)
        self._drawing = Derivation(self, self._show, queued=False)
        self.background = self._fitting.background
        self.view, self.lists = NetworkView(), NetworkLists(workspace)
        self.controls = NetworkControls(workspace, self.view, enlarged)
        self.message = label()
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.resume = button("Work Out the Network", "Take up what was cancelled.", self._resume)
        over = QVBoxLayout(self.view)
        over.addStretch()
        over.addWidget(self.message)
        over.addWidget(self.resume, alignment=Qt.AlignmentFlag.AlignCenter)
        over.addStretch()
        splitter = QSplitter()
        splitter.addWidget(self.view)
        splitter.addWidget(self.lists)
        splitter.setCollapsible(0, False)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([480, 300])
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addWidget(self.controls)
        self.column.addWidget(splitter, 1)
        self.lists.hide()
        self._say("")
        self.view.picked.connect(self._pick)
        self.controls.hiding.sliderMoved.connect(
            lambda: self.refresh(), Qt.ConnectionType.QueuedConnection
        )
        self.background.busy_changed.connect(self._offer_to_resume)
        workspace.opened.connect(self._forget)

    def refresh(self) -> None:
        space, settings = self.workspace, self.workspace.project.network
        self.controls.refresh()
        if (source := space.judged) and (texts := source.collation or source.distances):
            recipe = settings.applied_to(space.project.recipe)
            stale = self._fitting.want(_network, texts, recipe, settings)
        else:
            stale = self._fitting.drop()
        if stale:
            self.network = None
            self._say(_WORKING * bool(space.project.source.witnesses))
        self.lists.setEnabled(bool(self.network))
        self.view.show_selection(space.selection.witnesses)
        if self.network:
            self.lists.show_network(self.network)
            self._drawing.want(_drawn, self._sketcher()(self.network), Theme.of(self.palette()))
        else:
            self._drawing.drop()
            self.view.dim(True)

    def exportable(self) -> Callable[[Job], NetworkSketch]:
        """What the page shows, or would if it were in sight."""
        project, sketch = self.workspace.project, self._sketcher()
        recipe = project.network.applied_to(project.recipe)

        def sketched(job: Job) -> NetworkSketch:
            source = project.judged()
            texts = source.collation or source.distances
            assert texts
            return sketch(_network(texts, recipe, project.network, job))

        return sketched

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.network:  # unfinished or cancelled: it starts anew when shown
            self._fitting.drop()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.refresh()

    def _sketcher(self) -> Callable[[Network], NetworkSketch]:
        space, project, places = (
            self.workspace,
            self.workspace.project,
            self.workspace.selection.places,
        )
        style = replace(project.network_style, hidden=self.controls.hidden)
        coloured = 0 < len(places) <= _LONGEST_READING
        return partial(
            NetworkSketch,
            style=style,
            type_style=project.style,
            catalogue=project.displayed().catalogue,
            stemma=space.stemma if style.groups and not space.stale else None,
            apparatus=space.apparatus if coloured else None,
            places=places if coloured else range(0),
        )

    def _take(self, network: Network) -> None:
        self.network = network
        self.refresh()

    def _show(self, drawn: tuple[NetworkDrawing, Picture]) -> None:
        self.view.show_drawing(*drawn)
        self.view.dim(False)
        self._say("")

    def _fail(self, error: StemmaError) -> None:
        self.view.show_drawing(None)
        self.lists.show_network(None)
        self._say(str(error))

    def _forget(self) -> None:
        self.network = None
        self._fitting.drop()
        self._drawing.drop()
        self.lists.show_network(None)
        self.view.show_drawing(None)
        self.view.fit()

    def _say(self, message: str) -> None:
        self.message.setText(message)
        self.message.setVisible(bool(message))
        self.resume.hide()

    def _offer_to_resume(self, busy: bool) -> None:
        if not busy and not self.network and self.message.text() == _WORKING:
            self._say("")
            self.resume.show()

    def _resume(self) -> None:
        self._fitting.drop()
        self.refresh()

    def _pick(self, witnesses: frozenset[str]) -> None:
        if self.network:  # an outdated picture may show witnesses that are gone
            places = self.workspace.selection.places if witnesses else range(0)
            self.workspace.select(Selection(witnesses, places=places))


def _network(
    texts: Collation | Distances, recipe: Recipe, settings: NetworkSettings, job: Job
) -> Network:
    return derived(texts, _fitted, recipe, settings, job=job)


def _fitted(
    texts: Collation | Distances, recipe: Recipe, settings: NetworkSettings, job: Job
) -> Network:
    source = Source("", texts) if isinstance(texts, Collation) else Source("", distances=texts)
    if long_run_warning(source, suited(recipe, source)[0]):
        raise StemmaError(
            "This distance would take very long on so much text. Choose Differing places."
        )
    network = network_of(source, recipe, settings, job)
    _ = network.delta  # here, and not on the GUI thread
    return network


def _drawn(sketch: NetworkSketch, theme: Theme, job: Job) -> tuple[NetworkDrawing, Picture]:
    drawing = sketch.drawing(job)
    return drawing, theme.recorded(drawing.figure, job)
