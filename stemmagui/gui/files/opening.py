"""Brings collations, projects and references into the window."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QMessageBox, QWidget

from stemmagui.api.opening import (
    PROJECT_SUFFIX,
    example,
    is_project,
    is_stemma,
    open_project,
    simulated,
    with_edition,
)
from stemmagui.formats.reading import COLLATION_SUFFIXES, Origin, read_pasted
from stemmagui.formats.recognition import TRANSCRIPTIONS
from stemmagui.formats.stemmata import STEMMA_SUFFIXES, read_stemma
from stemmagui.gui.background import Background
from stemmagui.gui.files.dialogs import ask_what_to_open, last_folder, remember_folder
from stemmagui.gui.files.documents import Documents
from stemmagui.gui.importing.dialog import ImportDialog
from stemmagui.gui.simulating import SimulationDialog
from stemmagui.gui.stemma.matching import match_sigla
from stemmagui.gui.widgets import message_box, warn
from stemmagui.gui.workspace import Workspace
from stemmagui.model.errors import Notice, StemmaError
from stemmagui.model.source import ImportSettings, Source
from stemmagui.model.stemma import Stemma
from stemmagui.project.cataloguing import editions_left_out, new_project
from stemmagui.project.state import Project
from stemmagui.project.storage import Opened
from stemmagui.runtime.job import Job

_RECENT_KEPT = 10
_SKIPS_SHOWN = 8


class Opener(QObject):
    """Reads in the background. The open work is replaced only by something that was read whole."""

    noticed = Signal(str)

    def __init__(self, workspace: Workspace, documents: Documents, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._documents, self._window = workspace, documents, parent
        self.background = Background(self)
        self._pasted = ""

    @property
    def origin(self) -> Origin:
        """What the open collation was read from; empty if it cannot be read again."""
        return [Path(name) for name in self._workspace.project.source.paths] or self._pasted

    def choose(self) -> None:
        suffixes = dict.fromkeys([*COLLATION_SUFFIXES, PROJECT_SUFFIX, *STEMMA_SUFFIXES])
        if paths := ask_what_to_open(self._window, "Open", "All that can be opened", suffixes):
            self.open(paths)

    def choose_folder(self) -> None:
        title = "Open a folder of transcriptions"
        if name := QFileDialog.getExistingDirectory(self._window, title, str(last_folder())):
            self.open([Path(name)])

    def choose_reference(self) -> None:
        if paths := ask_what_to_open(self._window, "Open a Reference", "Stemmata", STEMMA_SUFFIXES):
            self.open_reference(paths[0])

    def open(self, paths: Sequence[Path], reference: Path | None = None) -> None:
        """A stemma among the files becomes the reference."""

        def work(job: Job) -> tuple[Opened | None, Origin, Path | None]:
            stemma = next((path for path in paths if is_stemma([path])), None)
            rest = [path for path in paths if path != stemma]
            opened = open_project(rest, ImportSettings(), job) if rest else None
            return opened, rest, reference or stemma

        def done(found: tuple[Opened | None, Origin, Path | None]) -> None:
            opened, origin, stemma = found
            seen = self._documents.fingerprint
            if opened and not self._documents.may_discard():
                return
            if opened and opened.fingerprint and self._documents.fingerprint != seen:
                self.open(paths, reference)  # the work may have been saved over what was read
                return
            if opened:
                self._replace(opened, origin)
            if stemma:
                self.open_reference(stemma)

        self.background.start(work, done, lambda error: self._refuse(error, paths))

    def open_example(self, reference: Path | None = None) -> None:
        def done(project: Project) -> None:
            if self._adopt(Opened(project)) and reference:
                self.open_reference(reference)

        self.background.start(example, done, self._refuse)

    def paste(self) -> None:
        text = QApplication.clipboard().text()
        self._start(lambda job: new_project(read_pasted(text, job=job)), text)

    def simulate(self) -> None:
        dialog = SimulationDialog(self._window)

        def start() -> None:
            try:
                scenario, text = dialog.scenario(), dialog.base_text.toPlainText().strip() or None
            except StemmaError as error:
                self._refuse(error)
            else:
                self._start(lambda job: simulated(scenario, text, job))

        dialog.accepted.connect(start)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def open_reference(self, path: Path) -> None:
        sigla = self._workspace.project.mended().witnesses

        def use(reference: Stemma) -> None:
            project = replace(
                self._workspace.project, reference=reference, reference_name=path.name
            )
            if sigla:
                self._workspace.edit("Open a reference", project)
            else:  # with no texts to infer from, it is there to be drawn and edited
                self._adopt(Opened(Project(Source(path.name), draft=reference)))

        def done(found: tuple[Stemma, tuple[Notice, ...]]) -> None:
            reference, notices = found
            remember_folder(path)
            self.noticed.emit(" ".join([f"Read {path.name}.", *map(str, notices)]))
            match_sigla(reference, sigla, self._window, use)

        self.background.start(lambda _: read_stemma(path, sigla), done, self._refuse)

    def choose_edition(self) -> None:
        if paths := ask_what_to_open(
            self._window, "Open the Editor’s Text", "Texts", TRANSCRIPTIONS.suffixes
        ):
            self.open_edition(paths[0])

    def open_edition(self, path: Path) -> None:
        before = self._workspace.project

        def done(edited: Project) -> None:
            if (now := self._workspace.project).source is not before.source:
                self.open_edition(path)
                return
            self._workspace.edit("Open the editor’s text", replace(now, edition=edited.edition))
            self.noticed.emit(f"Aligned {path.name} to the collation, as the editor’s text.")

        self.background.start(lambda job: with_edition(before, path, job), done, self._refuse)

    def change_import_settings(self) -> None:
        """Read the open collation again, keeping the decisions that still apply."""
        settings = self._workspace.project.source.settings
        self._ask_settings(self.origin, settings, self._documents.adopt)

    @staticmethod
    def recent() -> list[Path]:
        names = QSettings().value("recent", [], list)
        assert isinstance(names, list)
        return [Path(name) for name in names]

    def list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self.recent():
            menu.addAction(str(path).replace("&", "&&"), partial(self.open, [path]))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _start(self, make: Callable[[Job], Project], origin: Origin = ()) -> None:
        self.background.start(
            make,
            lambda project: self._adopt(Opened(project), origin),
            lambda error: self._refuse(error, origin),
        )

    def _adopt(self, opened: Opened, origin: Origin = ()) -> bool:
        if agreed := self._documents.may_discard():
            self._replace(opened, origin)
        return agreed

    def _replace(self, opened: Opened, origin: Origin) -> None:
        paths = [] if isinstance(origin, str) else [path.absolute() for path in origin]
        self._pasted = origin if isinstance(origin, str) else ""
        self._workspace.open(opened.project, opened.runs)
        self._documents.set_path(paths[0] if is_project(paths) else None, opened.fingerprint)
        self._tell(opened.notices + editions_left_out(opened.project))
        if paths:
            remember_folder(paths[0])
        if len(paths) == 1:
            recent = dict.fromkeys(map(str, paths + self.recent()))
            QSettings().setValue("recent", list(recent)[:_RECENT_KEPT])

    def _tell(self, notices: Sequence[Notice]) -> None:
        """What was skipped would be lost at the next save, and so needs more than a line."""
        if skipped := [str(notice) for notice in notices if notice.kind == "skipped"]:
            warn(self._window, "Opened", "\n\n".join(skipped[:_SKIPS_SHOWN]))
        if notices:
            self.noticed.emit(" ".join(map(str, notices)))

    def _refuse(self, error: StemmaError, origin: Origin = ()) -> None:
        box = message_box(self._window, "Not Opened", str(error))
        if origin and (isinstance(origin, str) or (origin[0].exists() and not is_project(origin))):
            retry = box.addButton("Import Settings…", QMessageBox.ButtonRole.ActionRole)
            box.setEscapeButton(QMessageBox.StandardButton.Ok)
            retry.clicked.connect(
                lambda: self._ask_settings(
                    origin, ImportSettings(), lambda s: self._adopt(Opened(new_project(s)), origin)
                )
            )
        box.open()

    def _ask_settings(
        self, origin: Origin, settings: ImportSettings, use: Callable[[Source], object]
    ) -> None:
        dialog = ImportDialog(origin, settings, self._window)
        dialog.accepted.connect(lambda: dialog.source and use(dialog.source))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
