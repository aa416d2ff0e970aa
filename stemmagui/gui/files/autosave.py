"""A copy of unsaved work, kept where the next start will find it after a crash."""

import json
import secrets
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path
from PySide6.QtCore import QLockFile

from stemmagui.analysis.result import Result
from stemmagui.model.errors import StemmaError
from stemmagui.project.state import Project
from stemmagui.project.storage import project_bytes
from stemmagui.runtime.files import blaming, has_changed, write_files
from stemmagui.runtime.job import Job


def recovery_folder() -> Path:
    return user_state_path("StemmaGUI", appauthor=False) / "recovery"


class _Note(NamedTuple):
    source: str = ""
    home: str = ""
    fingerprint: str | None = None


class Autosave:
    """One window's copy. A lock that dies with the process tells it from an abandoned one."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or recovery_folder() / f"{secrets.token_hex(8)}.stemma"
        self._note = self.path.with_suffix(".json")
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)
        self._disk = threading.Lock()

    @classmethod
    def abandoned(cls) -> "Autosave | None":
        """The latest copy whose window is gone, which now belongs to the caller."""
        with suppress(OSError):
            paths = sorted(recovery_folder().glob("*.stemma"), key=lambda p: -p.stat().st_mtime)
            return next((copy for copy in map(cls, paths) if copy._lock.tryLock(0)), None)
        return None

    @property
    def home(self) -> Path | None:
        """The project file that the work belongs to, if it has one."""
        return Path(name) if (name := self._noted().home) else None

    @property
    def fingerprint(self) -> str | None:
        """Of that file, as the work last opened or saved it."""
        return self._noted().fingerprint

    @property
    def overtaken(self) -> bool:
        """Whether that file has been saved since with other work, which this copy lacks."""
        if not ((home := self.home) and home.is_file()):
            return False
        if self.fingerprint is None:  # the first release noted none
            return home.stat().st_mtime > self.path.stat().st_mtime
        with suppress(StemmaError):
            return has_changed(home, self.fingerprint)
        return True

    @property
    def subject(self) -> str:
        """What the editor knows the work as; empty if that was not kept."""
        return home.name if (home := self.home) else self._noted().source

    def write(
        self,
        project: Project,
        runs: Sequence[Result],
        home: Path | None,
        fingerprint: str | None,
        job: Job,
    ) -> None:
        """For any thread. Once `job` is cancelled, nothing more is written."""
        data = project_bytes(project, runs)
        note = json.dumps(_Note(project.source.name, str(home or ""), fingerprint)).encode()
        with self._disk, blaming(self.path.parent):
            job.check()
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            write_files({self._note: note, self.path: data})

    def release(self) -> None:
        """Leave the copy for another start to find."""
        self._lock.unlock()

    def set_aside(self) -> Path:
        """Keep a copy that cannot be read, without offering it again."""
        with blaming(self.path):
            kept = self.path.rename(self.path.with_suffix(".unreadable"))
        self.drop()
        return kept

    def drop(self) -> None:
        with self._disk, suppress(OSError):
            self.path.unlink(missing_ok=True)
            self._note.unlink(missing_ok=True)
            self._lock.unlock()

    def _noted(self) -> _Note:
        with suppress(OSError, ValueError, TypeError):
            return _Note(*json.loads(self._note.read_bytes()))
        return _Note()
