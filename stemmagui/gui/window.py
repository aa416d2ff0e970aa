"""The main window: its parts and where they sit."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QPoint, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QTabWidget, QVBoxLayout, QWidget

from stemmagui.gui.actions import offer
from stemmagui.gui.background import Background
from stemmagui.gui.contamination import ContaminationPane
from stemmagui.gui.descripti import DescriptiPane
from stemmagui.gui.distances_pane import DistancesPane
from stemmagui.gui.edition.pane import EditionPane
from stemmagui.gui.files.dialogs import dragged_files
from stemmagui.gui.files.documents import Documents
from stemmagui.gui.files.exporting import Exporter
from stemmagui.gui.files.opening import Opener
from stemmagui.gui.focus import focus_on
from stemmagui.gui.guide.strip import Guide
from stemmagui.gui.heatmap.pane import HeatmapPane
from stemmagui.gui.menus import Menus
from stemmagui.gui.network.pane import NetworkPane
from stemmagui.gui.pages import Pages
from stemmagui.gui.questions.passage import PassageNote
from stemmagui.gui.questions.tables import ExportButton
from stemmagui.gui.scores import RunList, ScorePanel
from stemmagui.gui.settings_panel import SettingsPanel
from stemmagui.gui.status import Activity, Summary
from stemmagui.gui.stemma.hits import Hit
from stemmagui.gui.stemma.pane import StemmaPane
from stemmagui.gui.theme import unstyled
from stemmagui.gui.widgets import heading
from stemmagui.gui.witness_list import WitnessList
from stemmagui.gui.workbench.actions import JudgementActions
from stemmagui.gui.workbench.panels import WorkbenchTabs
from stemmagui.gui.workbench.table import CollationPane
from stemmagui.gui.workspace import Workspace

_MESSAGE_MS = 10_000
_FRAME = QSize(8, 36)


class MainWindow(QMainWindow):
    @unstyled()
    def __init__(self) -> None:
        super().__init__()
        self.workspace = space = Workspace(self)
        self.documents = Documents(space, self)
        self.opener = Opener(space, self.documents, self)
        self.exporter = Exporter(space, self)
        self.judgements = JudgementActions(space, self)

        self.settings, self.witnesses = SettingsPanel(space), WitnessList(space)
        self.stemma, self.heatmap = StemmaPane(space), HeatmapPane(space)
        self.network = NetworkPane(space, self.stemma.enlarged)
        self.edition = EditionPane(space, self.judgements, self.stemma.enlarged)
        self.table = CollationPane(space, self.judgements)
        self.distances, self.contamination = DistancesPane(space), ContaminationPane(space)
        self.descripti = DescriptiPane(space)
        self.score, self.runs = ScorePanel(space), RunList(space)
        self.workbench = WorkbenchTabs(space, self.judgements)
        self.passage = PassageNote(space)
        self.activity, self.summary = Activity(space.runner), Summary(space)
        self.guide = Guide(self)
        self._arrange()
        self.menus = Menus(self)
        self._connect()
        self._show_title()

    def start(self, inputs: Sequence[Path], reference: Path | None) -> None:
        """Open what a crash left behind, or else what was asked for, or else the example."""
        if self.documents.offer_recovery():
            return
        if inputs:
            self.opener.open(inputs, reference)
        else:
            self.opener.open_example(reference)

    def show_tab(self, number: int) -> None:
        self.stemma.enlarged.setChecked(False)
        self.tabs.setCurrentIndex(number)
        focus_on(self.tabs.currentWidget())

    def start_search(self) -> None:
        self.show_tab(self.tabs.indexOf(self.table))
        self.table.search.setFocus()
        self.table.search.selectAll()

    def _arrange(self) -> None:
        self.pages = Pages()
        self.pages.add(self.stemma, "Stemma", "The family tree of the witnesses.")
        self.pages.add(self.network, "Network", "Splits, which show mixture as boxes.", 0.8)
        self.pages.add(self.edition, "Edition", "The archetype’s text and its apparatus.", 0.78)
        self.tabs = QTabWidget(documentMode=True)
        for pane, title, tip in (
            (self.heatmap, "Missing text", "A map of what each witness reads and lacks."),
            (self.table, "Collation", "The readings, place by place."),
            (self.distances, "Distances", "How far each witness is from each other."),
            (self.contamination, "Contamination", "A witness's nearest relatives along the text."),
            (self.descripti, "Descripti", "Witnesses that may descend from extant ones."),
        ):
            self.tabs.setTabToolTip(self.tabs.addTab(pane, title), tip)
        middle = _splitter(Qt.Orientation.Vertical, {self.pages: 410, self.tabs: 270})
        right = _splitter(Qt.Orientation.Vertical, {self.runs: 92, self.workbench: 433})
        choices = _column(self.settings, heading("Witnesses"), self.witnesses)
        findings = _column(self.score, self.passage, right)
        whole = _splitter(Qt.Orientation.Horizontal, {choices: 252, middle: 783, findings: 325})
        whole.setStretchFactor(1, 1)
        self.setCentralWidget(centre := QWidget())
        rows = QVBoxLayout(centre)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(0)
        rows.addWidget(self.guide)
        rows.addWidget(whole, 1)
        self.panes = self.pages, self.workbench, self.tabs, self.settings, self.witnesses
        """In the order in which F6 visits them."""
        for other in choices, self.tabs, findings:
            self.stemma.enlarged.toggled.connect(other.setHidden)
        self.tabs.currentChanged.connect(lambda: self.stemma.enlarged.setChecked(False))
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self.summary)
        self.statusBar().addPermanentWidget(self.activity)
        self._splitters = {"middle": middle, "right": right, "whole": whole}
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1500, 940)))
        for name, restore in (
            ("geometry", self.restoreGeometry),
            *((name, splitter.restoreState) for name, splitter in self._splitters.items()),
        ):
            if isinstance(state := QSettings().value(f"layout/{name}"), QByteArray):
                restore(state)
        for splitter in self.findChildren(QSplitter):
            splitter.setHandleWidth(1)  # a saved layout brings its own

    def _connect(self) -> None:
        self.setAcceptDrops(True)
        self.score.reference_wanted.connect(self.opener.choose_reference)
        self.score.root_wanted.connect(self._show_root)
        self.stemma.estimate.view.claim_clicked.connect(self._show_claim)
        self.summary.clicked.connect(self.menus.commands["Summary of What Was Read…"].trigger)
        for busy in self.opener, self.distances, self.network, self.edition, self.table:
            self.activity.watch(busy.background)
        self.edition.export_wanted.connect(self.menus.commands["Edition…"].trigger)
        for button in self.findChildren(ExportButton):
            button.wanted.connect(self.exporter.table)
        self.exporter.line_added.connect(self.activity.watch)
        for signal in self.exporter.exported, self.opener.noticed, self.documents.said:
            signal.connect(lambda text: self.statusBar().showMessage(text, _MESSAGE_MS))
        self.heatmap.view.menu_wanted.connect(self._offer_commands)
        self.witnesses.customContextMenuRequested.connect(
            lambda point: self._offer_commands(self.witnesses.mapToGlobal(point))
        )
        self.documents.changed.connect(self._show_title)
        self.workspace.changed.connect(self._show_title)

    def _show_root(self) -> None:
        self.workbench.setCurrentWidget(self.workbench.orientation)
        self.workbench.orientation.question.setFocus()

    def _show_claim(self, hit: Hit) -> None:
        if hit.contamination:
            self.tabs.setCurrentWidget(self.contamination)
            self.contamination.show_link(hit.contamination)
        else:
            self.stemma.enlarged.setChecked(False)
            self.tabs.setCurrentWidget(self.descripti)
            self.descripti.show_line(hit.copy)

    def _offer_commands(self, at: QPoint) -> None:
        menus = self.judgements.on_text, self.judgements.on_witnesses, self.stemma.folds
        offer(self, at, *(menu.actions() for menu in menus))

    def _show_title(self) -> None:
        path = self.documents.path
        name = (path.name if path else self.workspace.project.source.name).replace("[*]", "")
        self.setWindowTitle(f"{name}[*] – StemmaGUI" if name else "StemmaGUI[*]")
        self.setWindowModified(self.documents.modified)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dragged_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open(dragged_files(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.documents.may_discard():
            event.ignore()
            return
        self.documents.close()
        self.exporter.finish()
        for line in self.findChildren(Background):
            line.cancel()
        self.pages.setCurrentIndex(0)  # the layout that is kept is the first page's
        settings = QSettings()
        settings.setValue("layout/geometry", self.saveGeometry())
        for name, splitter in self._splitters.items():
            settings.setValue(f"layout/{name}", splitter.saveState())


def _column(*widgets: QWidget) -> QWidget:
    column = QWidget()
    layout = QVBoxLayout(column)
    layout.setContentsMargins(10, 8, 8, 4)
    for widget in widgets:
        layout.addWidget(widget, widget is widgets[-1])
    return column


def _splitter(orientation: Qt.Orientation, sizes: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation)
    for widget in sizes:
        splitter.addWidget(widget)
    splitter.setSizes(list(sizes.values()))
    return splitter
