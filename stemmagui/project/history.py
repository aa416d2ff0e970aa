"""Undo and redo, by keeping every state of the project."""

from typing import NamedTuple

from stemmagui.project.state import Project


class _NamedState(NamedTuple):
    name: str
    project: Project


class History:
    """The states that a project has passed through, each named for the edit that led to it."""

    def __init__(self, project: Project) -> None:
        self._steps = [_NamedState("", project)]
        self._at = 0
        self.saved: Project | None = project
        """The state last opened or saved; None if none is on disk, as after a recovery."""

    @property
    def project(self) -> Project:
        return self._steps[self._at].project

    @property
    def undo_name(self) -> str:
        """The edit that `undo` would take back; empty if there is none."""
        return self._steps[self._at].name

    @property
    def redo_name(self) -> str:
        return self._steps[self._at + 1].name if self._at + 1 < len(self._steps) else ""

    @property
    def modified(self) -> bool:
        """Whether the project differs from what was last opened or saved."""
        return self.project != self.saved

    def do(self, name: str, project: Project) -> None:
        """Take a step, and forget what could be redone. An edit that changes nothing is none."""
        if project != self.project:
            self._at += 1
            self._steps[self._at :] = [_NamedState(name, project)]

    def undo(self) -> None:
        self._at = max(self._at - 1, 0)

    def redo(self) -> None:
        self._at = min(self._at + 1, len(self._steps) - 1)
