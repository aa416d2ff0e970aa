"""The status bar: what was read, and what is being done."""

from typing import Protocol

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QToolButton, QWidget

from stemmagui.gui.background import Background
from stemmagui.gui.derivation import Inputs
from stemmagui.gui.importing.summary import headline
from stemmagui.gui.widgets import button, label
from stemmagui.gui.workspace import Workspace
from stemmagui.model.wording import counted

_NOTICES: dict[str, tuple[str, str]] = {
    "guessed": ("guess", "guesses"),
    "skipped": ("skipped item", "skipped items"),
}


class Resumable(Protocol):
    """Work that can be stopped and taken up again."""

    background: Background
    paused: bool

    @property
    def changed(self) -> SignalInstance: ...

    def cancel(self) -> None: ...

    def resume(self) -> None: ...


class Summary(QToolButton):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(autoRaise=True)
        self._workspace, self._shown = workspace, Inputs(workspace.project.source)
        self.setToolTip("See what was read, what was guessed and what was skipped.")
        workspace.changed.connect(self._follow)

    def _follow(self) -> None:
        source = self._workspace.project.source
        if not self._shown.changed(source):
            return
        kinds = [notice.kind for notice in source.notices]
        counts = [
            counted(kinds.count(kind), *words) for kind, words in _NOTICES.items() if kind in kinds
        ]
        self.setText(headline(source) + (f" (see {' and '.join(counts)})" if counts else ""))


class Activity(QWidget):
    def __init__(self, runner: Resumable) -> None:
        super().__init__()
        self._runner = runner
        self._lines: list[Background] = []
        self._doing, self._compiling = "", ""
        self._stage = label(muted=True, wrap=False)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setMaximumSize(160, 12)
        self.cancel = button("Cancel", "Stop the work that is under way.", self._cancel)
        self.resume = button(
            "Run", "Take up the work that was stopped or held back.", runner.resume
        )
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 4, 0)
        layout.addStretch()
        for widget in self._stage, self._bar, self.cancel, self.resume:
            layout.addWidget(widget)
        self.setMinimumHeight(self.cancel.sizeHint().height())
        runner.changed.connect(self._follow)
        self.watch(runner.background)

    def watch(self, line: Background) -> None:
        """Show this line of work too."""
        self._lines.append(line)
        line.busy_changed.connect(self._follow)
        line.progressed.connect(self._progress)
        self._follow()

    def show_compiling(self, ready: int, under_way: bool) -> None:
        routines = counted(ready, "routine")
        self._compiling = f" (slow on first use only: {routines} ready)" if under_way else ""
        self._stage.setText(f"{self._doing}{self._compiling}…")

    def _follow(self) -> None:
        busy = any(line.busy for line in self._lines)
        if not busy:
            self._progress("Working", 0)
        for widget in self._stage, self._bar, self.cancel:
            widget.setVisible(busy)
        self.resume.setVisible(self._runner.paused and not busy)

    def _progress(self, stage: str, done: float) -> None:
        self._doing = stage
        self._stage.setText(f"{stage}{self._compiling}…")
        self._bar.setMaximum(1000 if done else 0)
        self._bar.setValue(round(1000 * done))

    def _cancel(self) -> None:
        self._runner.cancel()
        for line in self._lines:
            line.cancel()
