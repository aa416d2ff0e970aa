"""Saving the open project, guarding what is unsaved, and reading its source again."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QEventLoop, QObject, QTimer, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from stemmagui.analysis.recipe import Recipe
from stemmagui.api.opening import PROJECT_SUFFIX
from stemmagui.formats.reading import COLLATION_SUFFIXES, read_source
from stemmagui.gui.background import Background
from stemmagui.gui.derivation import Inputs
from stemmagui.gui.files.autosave import Autosave
from stemmagui.gui.files.dialogs import (
    ask_what_to_open,
    ask_where_to_save,
    remember_folder,
)
from stemmagui.gui.widgets import message_box, warn
from stemmagui.gui.workbench.common import capitalised
from stemmagui.gui.workspace import Workspace
from stemmagui.model.errors import StemmaError
from stemmagui.model.source import Source
from stemmagui.project.cataloguing import reread
from stemmagui.project.state import Project
from stemmagui.project.storage import Opened, load_project, project_bytes
from stemmagui.runtime.files import fingerprint, has_changed, write_files

AUTOSAVE_MS = 1500
_Button = QMessageBox.StandardButton
_LISTED = 8


class Documents(QObject):
    changed = Signal()
    """`path` or `modified` may be new."""
    said = Signal(str)
    """A line for the status bar."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._window = workspace, parent
        self.path: Path | None = None
        self.fingerprint: str | None = None
        """Of the file at `path`, as this window last opened or saved it."""
        self._autosave, self._saving = Autosave(), False
        self._guarding, self._reading = Background(self), Background(self)
        self._timer = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._timer.timeout.connect(self._guard)
        workspace.opened.connect(self._reading.cancel)
        workspace.opened.connect(lambda: self.set_path(None))
        self._edits = Inputs()
        workspace.changed.connect(self._follow_edits)

    @property
    def modified(self) -> bool:
        """Whether closing would lose work. Trying methods on a mere collation is not yet work."""
        history = self._workspace.history
        if self.path or history.saved is None:
            return history.modified
        return _editorial(history.project) != _editorial(history.saved)

    def set_path(self, path: Path | None, fingerprint: str | None = None) -> None:
        self.path, self.fingerprint = path, fingerprint
        self._follow()

    def may_discard(self) -> bool:
        """Ask before unsaved work is lost, and save it if the editor says so."""
        if self._saving:
            return False
        if not self.modified:
            return True
        name = self.path.name if self.path else self._workspace.project.source.name
        box = message_box(self._window, "Unsaved Work", f"Save your work on “{name}” first?")
        box.setInformativeText("Otherwise the changes since it was last saved or opened are lost.")
        box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        box.setDefaultButton(_Button.Save)
        answer = box.exec()
        return self.save() if answer == _Button.Save else answer == _Button.Discard

    def save(self) -> bool:
        return self._save(self.path, guarded=True) if self.path else self.save_as()

    def save_as(self) -> bool:
        return self._save_as((self.path or Path(self._workspace.project.source.name)).stem)

    def _save_as(self, name: str) -> bool:
        source = self._workspace.project.source
        # A project belongs beside its collation, not beside whatever was opened last.
        if (beside := self.path or next(map(Path, source.paths), None)) and beside.exists():
            remember_folder(beside)
        formats = {PROJECT_SUFFIX: "StemmaGUI project"}
        path = ask_where_to_save(self._window, "Save the Project", name, formats)
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        """For a name that the editor has just chosen, knowing of any file that has it."""
        return self._save(path, guarded=self.is_open(path))

    def is_open(self, path: Path) -> bool:
        return self.path is not None and self.path.resolve() == path.resolve()

    def _save(self, path: Path, guarded: bool) -> bool:
        """Returns once the file is on disk. The window goes on painting meanwhile."""
        if self._saving:
            return False
        history, runs, seen = self._workspace.history, self._workspace.runs, self.fingerprint
        project = history.project

        def write(_: object) -> str | None:
            data = project_bytes(project, runs)
            if guarded and has_changed(path, seen):
                return None
            write_files({path: data})
            return fingerprint(data)

        errors: list[StemmaError] = []
        written: list[str | None] = []
        line, waiting = Background(), QEventLoop()
        line.start(write, written.append, errors.append)
        line.busy_changed.connect(waiting.quit)
        self._saving = True
        waiting.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        self._saving = False
        for error in errors:
            warn(self._window, "Not Saved", f"{error}\n\nYour work is still open.")
        if written == [None]:
            return self._settle_conflict(path)
        if written and history is self._workspace.history:
            history.saved = project
            self.set_path(path, written[0])
            self.said.emit(f"Saved {path.name}.")
        return bool(written)

    def _settle_conflict(self, path: Path) -> bool:
        text = f"“{path.name}” has changed on disk since this window opened or saved it."
        box = message_box(self._window, "Changed Elsewhere", text)
        box.setInformativeText(
            "Another window or program has saved it. Replacing it erases what was saved there; "
            "saving under another name keeps both."
        )
        box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        box.button(_Button.Save).setText("Save Under Another Name…")
        box.button(_Button.Discard).setText("Replace It")
        box.setDefaultButton(_Button.Save)
        answer = box.exec()
        if answer == _Button.Save:
            return self._save_as(f"{path.stem} (my version)")
        return answer == _Button.Discard and self._save(path, guarded=False)

    def reload(self) -> None:
        """Read the source again, from where the editor says if it is no longer where it was."""
        source = self._workspace.project.source
        paths = [Path(name) for name in source.paths]
        if not paths or not all(path.exists() for path in paths):
            folder = self.path.parent if self.path else None
            paths = ask_what_to_open(
                self._window, f"Find {source.name}", "Collations", COLLATION_SUFFIXES, folder
            )

        def done(fresh: Source) -> None:
            if (fresh.checksum, fresh.paths) == (source.checksum, source.paths):
                self.said.emit(f"{source.name} has not changed.")
            else:
                self.adopt(fresh)

        if paths:
            self._reading.start(
                lambda job: read_source(paths, source.settings, job), done, self._refuse
            )

    def adopt(self, source: Source) -> None:
        """Put a source that was read anew in the place of the old, as one edit."""
        before = self._workspace.project

        def done(outcome: tuple[Project, list[str]]) -> None:
            if self._workspace.project is not before:
                self.adopt(source)
                return
            self._workspace.edit("Reload the source", outcome[0])
            self.said.emit(f"Read {source.name} again.")
            if dropped := [f"• {capitalised(line)}." for line in outcome[1]]:
                text = (
                    "These decisions no longer apply, and Undo brings them back with the old text:"
                )
                more = [f"… and {len(dropped) - _LISTED} more."] * (len(dropped) > _LISTED)
                box = message_box(
                    self._window, "Reloaded", "\n\n".join([text, *dropped[:_LISTED], *more])
                )
                box.setDetailedText("\n".join(dropped) * bool(more))
                box.open()

        self._reading.start(lambda job: reread(before, source, job), done, self._refuse)

    def offer_recovery(self) -> bool:
        """Offer the work of a window that did not close properly. Tells whether it was taken."""
        copy = Autosave.abandoned()
        if copy is None:
            return False
        when = (
            datetime.fromtimestamp(copy.path.stat().st_mtime).strftime("%d %B, %H:%M").lstrip("0")
        )
        subject = f" on “{copy.subject}”" if copy.subject else ""
        text = f"StemmaGUI did not close properly, but kept your work{subject} as of {when}."
        box = message_box(self._window, "Recover Unsaved Work", text)
        box.setStandardButtons(_Button.Open | _Button.Discard | _Button.Cancel)
        box.button(_Button.Open).setText("Recover")
        box.button(_Button.Cancel).setText("Later")
        box.setDefaultButton(_Button.Open)
        if overtaken := copy.overtaken:
            box.setInformativeText(
                "The project file is newer: it has been saved since, with work that this copy "
                "lacks. The copy opens as a separate project, and leaves that file as it is."
            )
            box.button(_Button.Open).setText("Open Separately")
        answer = box.exec()
        if answer == _Button.Open:
            self._recover(copy, overtaken)
        elif answer == _Button.Discard:
            copy.drop()
        else:
            copy.release()
        return answer == _Button.Open

    def close(self) -> None:
        """The window is closing by the editor's wish, so there is nothing to recover."""
        self._reading.cancel()
        self._stand_down()

    def _recover(self, copy: Autosave, apart: bool) -> None:
        """Work that is recovered `apart` from its project file is saved under a name of its own."""
        seen = copy.fingerprint

        def done(kept: Opened) -> None:
            self._workspace.open(kept.project, kept.runs)
            self._workspace.history.saved = None
            self._autosave = copy
            if home := copy.home:
                remember_folder(home)
            self.set_path(None if apart else home, seen)

        def failed(error: StemmaError) -> None:
            self._refuse(StemmaError(f"{error}\n\nIt is kept as {copy.set_aside()}."))

        self._reading.start(lambda _: load_project(copy.path), done, failed)

    def _refuse(self, error: StemmaError) -> None:
        warn(self._window, "Not Read", error)

    def _follow_edits(self) -> None:
        if self._edits.changed(self._workspace.project):
            self._follow()

    def _follow(self) -> None:
        if not self.modified:
            self._stand_down()
        elif not self._timer.isActive():
            self._timer.start()
        self.changed.emit()

    def _stand_down(self) -> None:
        self._timer.stop()
        self._guarding.cancel()
        self._autosave.drop()

    def _guard(self) -> None:
        if self._guarding.busy:
            self._timer.start()
            return
        copy, project, runs = self._autosave, self._workspace.project, self._workspace.runs
        home, seen = self.path, self.fingerprint
        self._guarding.start(
            lambda job: copy.write(project, runs, home, seen, job),
            lambda _: None,
            lambda error: self.said.emit(f"Unsaved work is not being kept safe. {error}"),
        )


def _editorial(project: Project) -> Project:
    """Without the choices that are made again in a click."""
    recipe = Recipe(replacements=project.recipe.replacements)
    top = project.top if project.top and project.top.archetype else None
    return replace(project, recipe=recipe, top=top, reference=None, reference_name="")
