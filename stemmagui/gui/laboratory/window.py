"""The laboratory's window: what is opened in it, and what is exported from it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QToolBar, QVBoxLayout, QWidget

from stemmagui.gui.background import Background
from stemmagui.gui.derivation import Inputs
from stemmagui.gui.files.dialogs import (
    ask_what_to_open,
    ask_where_to_save,
    dragged_files,
)
from stemmagui.gui.laboratory.controls import Controls
from stemmagui.gui.laboratory.results import ResultsPane
from stemmagui.gui.laboratory.runner import ExperimentRunner, Setup
from stemmagui.gui.status import Activity
from stemmagui.gui.widgets import label, tooltip, warn
from stemmagui.gui.workspace import Workspace
from stemmagui.laboratory.accuracy import SCOPES, Scope
from stemmagui.laboratory.exporting import findings_bytes
from stemmagui.laboratory.inputs import example_text, tradition_text
from stemmagui.laboratory.parallel_text import ParallelText
from stemmagui.laboratory.reading import SUFFIXES, read_parallel
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.files import write_files
from stemmagui.runtime.job import Job

_NOTICES_IN_SIGHT = 2


class LaboratoryWindow(QMainWindow):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("String-Metric Laboratory")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self.text: ParallelText | None = None
        self._workspace = workspace
        self._reading = Background(self)
        self.runner = ExperimentRunner(self)
        self.controls, self.results, self.caption = Controls(), ResultsPane(), label()
        self.activity = Activity(self.runner)
        self.activity.watch(self._reading)
        self._lay_out()
        self._add_actions()
        self.controls.changed.connect(self._run)
        self.controls.passage.valueChanged.connect(self.open_tradition)
        self.runner.changed.connect(self._follow)
        self._tradition = Inputs(*workspace.project.judged_from)
        workspace.changed.connect(self._follow_tradition)
        self._follow()
        self.open_example()

    def open_files(self, paths: Sequence[Path]) -> None:
        self._open(lambda job: read_parallel(paths, job=job))

    def open_example(self) -> None:
        self._open(lambda _: example_text())

    def open_tradition(self) -> None:
        project, passage = self._workspace.project, self.controls.passage.value()
        self._open(lambda _: tradition_text(project.judged(), passage))

    def export(self, path: Path, scopes: Sequence[Scope] = SCOPES) -> None:
        if findings := self.runner.findings:
            # Each export has a line of its own, so that a second cannot cancel the first.
            Background(self).start(
                lambda _: write_files({path: findings_bytes(findings, path.suffix, scopes)}),
                lambda _: self.statusBar().showMessage(f"Saved {path.name}.", 6000),
                lambda error: warn(self, "Not Exported", error),
            )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dragged_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files(dragged_files(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        for line in self._reading, self.runner.background, self.results.mistakes.background:
            line.cancel()

    def _lay_out(self) -> None:
        self.controls.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 35)
        right = QVBoxLayout()
        right.addWidget(self.caption)
        right.addWidget(self.results, 1)
        self.setCentralWidget(centre := QWidget())
        row = QHBoxLayout(centre)
        row.setContentsMargins(0, 4, 6, 0)
        row.addWidget(self.controls)
        row.addLayout(right, 1)
        self.statusBar().addPermanentWidget(self.activity)
        self.resize(1280, 700)

    def _add_actions(self) -> None:
        bar = QToolBar(movable=False)
        bar.toggleViewAction().setVisible(False)
        self.addToolBar(bar)

        def action(text: str, tip: str, triggered: Callable[[], object]) -> QAction:
            added = bar.addAction(text)
            added.setIconText(text)  # or the button would lose its Alt key
            added.setToolTip(tip)
            added.triggered.connect(lambda: triggered())
            return added

        action(
            "&Open…",
            "Open a table with a column for each language, TMX, a bilingual book in HTML, "
            "or several line-aligned files.",
            self._ask_for_files,
        ).setShortcut(QKeySequence.StandardKey.Open)
        action("&Example", "Open a short story in six languages.", self.open_example)
        action(
            "My &Tradition",
            "See which metric best recognises a passage in the witnesses of the open collation.",
            self.open_tradition,
        )
        bar.addSeparator()
        self.exports = [
            action(
                "Export Ta&ble…",
                "Save the accuracy of every metric, pair and bin as CSV.",
                lambda: self._ask_to_export("CSV table", "csv", SCOPES),
            ),
            action(
                "Export &Chart…",
                "Save the chart in sight as SVG.",
                lambda: self._ask_to_export("SVG drawing", "svg", [self.results.scope]),
            ),
            action(
                "Export &All Charts…",
                "Save the charts of all bins in one SVG file.",
                lambda: self._ask_to_export("SVG drawing", "svg", SCOPES),
            ),
        ]
        self.addAction("Close", QKeySequence.StandardKey.Close, self.close)

    def _ask_for_files(self) -> None:
        if paths := ask_what_to_open(self, "Open a Parallel Text", "Parallel texts", SUFFIXES):
            self.open_files(paths)

    def _ask_to_export(self, kind: str, suffix: str, scopes: Sequence[Scope]) -> None:
        if path := ask_where_to_save(self, "Export", "accuracy", {f".{suffix}": kind}):
            self.export(path, scopes)

    def _open(self, read: Callable[[Job], ParallelText]) -> None:
        self._reading.start(read, self._show_text, self._refuse)

    def _refuse(self, error: StemmaError) -> None:
        warn(self, "Not Opened", error)

    def _show_text(self, text: ParallelText) -> None:
        self.controls.show_text(text, self.text)
        self.text = text
        self._run()

    def _follow_tradition(self) -> None:
        stale = self._tradition.changed(*self._workspace.project.judged_from)
        if stale and self.text and self.text.of_witnesses:
            project, passage = self._workspace.project, self.controls.passage.value()
            self._reading.start(
                lambda _: tradition_text(project.judged(), passage),
                self._show_text,
                lambda _: self.open_example(),
            )

    def _run(self) -> None:
        if self.text:
            languages = tuple(self.controls.languages.ticked)
            setup = Setup(self.text, languages, self.controls.transliterate.isChecked())
            self.runner.run(setup, self.controls.metrics.ticked)

    def _follow(self) -> None:
        findings = self.runner.findings
        self.results.show_findings(findings, keep_old=self.runner.background.busy)
        for action in self.exports:
            action.setEnabled(findings is not None)
        if self.text:
            notices = list(map(str, self.text.notices))
            said = [f"{self.text.summary}.", self.runner.message, *notices[:_NOTICES_IN_SIGHT]]
            if more := notices[_NOTICES_IN_SIGHT:]:
                said.append(f"Point here for {len(more)} more.")
            self.caption.setText(" ".join(filter(None, said)))
            self.caption.setToolTip(tooltip("\n".join(more)) if more else "")
