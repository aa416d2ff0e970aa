"""The open work, which every view shows and changes."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from stemmagui.analysis.preparing import Prepared
from stemmagui.analysis.result import Result
from stemmagui.api.standings import standing_of
from stemmagui.gui.derivation import Inputs
from stemmagui.gui.runner import Runner
from stemmagui.model.collation import Collation
from stemmagui.model.source import Source
from stemmagui.model.standing import Standing
from stemmagui.model.stemma import Stemma
from stemmagui.model.verdicts import Verdict
from stemmagui.project.history import History
from stemmagui.project.state import Project
from stemmagui.readings.apparatus import Apparatus


@dataclass(frozen=True)
class Selection:
    """What is picked. One selection is shared by all views."""

    witnesses: frozenset[str] = frozenset()
    copy: str | None = None
    """A node of the shown stemma, and with it the branch above; `witnesses` is then its group."""
    places: range = range(0)


class Workspace(QObject):
    """Views read its attributes when it has `changed`, and change it by `edit` and `select`.

    There is always a project; before anything is opened, its source is empty.
    """

    opened = Signal()
    """Another project has replaced the old; `changed` follows."""
    changed = Signal()
    """Once after each edit, undo, selection or answer of the runner, when all hangs together."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = History(Project(Source("")))
        self.collation: Collation | None = None
        """What the heatmap and the table show: `project.displayed()`. None for distances alone."""
        self.edition: Collation | None = None
        """The editor's text, at the same places."""
        self.verdicts: tuple[Verdict, ...] = ()
        """All that are in force, on the readings as `collation` spells them."""
        self.stemma: Stemma | None = None
        """As drawn, scored and exported: the draft or the inferred one, hung and collapsed."""
        self.standing: Standing | None = None
        """What is claimed of that stemma, stale or not. A first sketch has no standing."""
        self.apparatus: Apparatus | None = None
        """None for distances alone, and while the readings are being normalised."""
        self.selection = Selection()
        self.marked: frozenset[int] = frozenset()
        """The places that answer the editor's question. They outlast clicks, but not edits."""
        self.runner = Runner(self)
        self._texts, self._analysed = Inputs(), Inputs()
        self.runner.changed.connect(self._announce)

    @property
    def project(self) -> Project:
        return self.history.project

    @property
    def judged(self) -> Source | None:
        """What the methods are given: `project.judged()`."""
        return self.runner.judged

    @property
    def prepared(self) -> Prepared | None:
        """The judged collation, normalised and never imputed, with its `states` at hand."""
        return self.runner.prepared

    @property
    def result(self) -> Result | None:
        """The result for the project as it is now; None while there is none."""
        return self.runner.result

    @property
    def runs(self) -> tuple[Result, ...]:
        """Every result so far, oldest first. Undo leaves them alone."""
        return self.runner.runs

    @property
    def stale(self) -> bool:
        """Whether the stemma belongs to earlier settings, and so should be dimmed."""
        return self.runner.stale and self.project.draft is None

    @property
    def message(self) -> str:
        """Why there is no stemma, or no current one; otherwise empty."""
        return self.runner.message

    def detached(self, stemma: Stemma) -> Stemma:
        """The shown stemma, or an edit of it, as it can stand without the run's claims."""
        return self.standing.detached(stemma) if self.standing else stemma

    def open(self, project: Project, runs: tuple[Result, ...] = ()) -> None:
        """Replace the open work. A stored result that still applies is shown as it is."""
        self.history = History(project)
        self.selection, self.marked = Selection(), frozenset()
        self.collation = self.edition = self.apparatus = self.stemma = None
        self._texts.forget()
        self._analysed.forget()
        self.runner.reset(runs)
        self.opened.emit()
        self._follow()

    def edit(self, name: str, project: Project) -> None:
        """Make an undoable change. The name completes "Undo …", as in "Exclude A"."""
        self.history.do(name, project)
        self._follow()

    def undo(self) -> None:
        self.history.undo()
        self._follow()

    def redo(self) -> None:
        self.history.redo()
        self._follow()

    def select(self, selection: Selection) -> None:
        if selection != self.selection:
            self.selection = selection
            self.changed.emit()

    def mark(self, places: frozenset[int]) -> None:
        if places != self.marked:
            self.marked = places
            self.changed.emit()

    def _follow(self) -> None:
        """Work out again whatever the change has outdated."""
        now = self.project
        if self._texts.changed(*now.judged_from):
            displayed, before = now.displayed(), self.collation
            self.collation, self.edition = displayed.collation, displayed.edition
            self.verdicts = now.all_verdicts()
            self.runner.occasion = self.history.undo_name
            if self.collation is not before or not before:
                self._trim_selection()
        if self._analysed.changed(*now.judged_from, now.recipe):
            self.runner.run(now)
        else:
            self._announce()

    def _trim_selection(self) -> None:
        shown, places = self.collation, self.selection.places
        witnesses = (shown or self.project.source).witnesses
        self.selection = Selection(
            self.selection.witnesses.intersection(witnesses),
            places=places if shown and places.stop <= shown.places else range(0),
        )

    def _announce(self) -> None:
        # An equal value is not replaced, since what was derived from it is kept with it.
        prepared, spelt = self.prepared, self.collation
        apparatus = Apparatus(prepared.collation, spelt) if prepared and spelt else None
        if apparatus != self.apparatus:
            self.apparatus, self.marked = apparatus, frozenset()
        if (stemma := self.project.drawn(self.runner.stemma)) != self.stemma:
            self.stemma = stemma
        run = next((run for run in self.runs if run.stemma is self.runner.stemma), None)
        if (standing := standing_of(self.project, run)) != self.standing:
            self.standing = standing
        # Lost copies are numbered anew in every stemma, so a picked branch goes by its group.
        picked = self.selection
        groups = self.stemma.groups if self.stemma and picked.copy else {}
        if picked.copy and groups.get(picked.copy) != picked.witnesses:
            same = (name for name, group in groups.items() if group == picked.witnesses)
            self.selection = replace(picked, copy=next(same, None))
        self.changed.emit()
