"""The open work, which every view shows and changes."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from stemmagui.analysis.preparing import Prepared
from stemmagui.analysis.result import Result
from stemmagui.gui.runner import Runner
from stemmagui.model.collation import Collation
from stemmagui.model.source import Source
from stemmagui.model.stemma import Stemma
from stemmagui.project.history import History
from stemmagui.project.state import Project


@dataclass(frozen=True)
class Selection:
    """What is picked. One selection is shared by all views."""

    witnesses: frozenset[str] = frozenset()
    copy: str | None = None
    """A node of the shown stemma, and with it the branch above; `witnesses` is then its group."""
    places: range = range(0)


class Workspace(QObject):
    """Views read its attributes, listen to its signals, and change it through `edit` and `select`.

    There is always a project; before anything is opened, its source is empty.
    """

    opened = Signal()
    """Another project has replaced the old; the other signals follow."""
    project_changed = Signal()
    """After every edit, undo and redo."""
    collation_changed = Signal()
    """`collation` is new."""
    prepared_changed = Signal()
    """`judged` and `prepared` are new, or are None until they have been worked out again."""
    stemma_changed = Signal()
    """`stemma`, `result`, `stale` or `message` is new, or the reference or the style."""
    runs_changed = Signal()
    selection_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = History(Project(Source("")))
        self.collation: Collation | None = None
        """What the heatmap and the table show: `project.displayed()`. None for distances alone."""
        self.stemma: Stemma | None = None
        """As drawn, scored and exported: the draft or the inferred one, hung and collapsed."""
        self.selection = Selection()
        self.runner = Runner(self)
        self.runner.prepared_changed.connect(self.prepared_changed)
        self.runner.runs_changed.connect(self.runs_changed)
        self.runner.changed.connect(self._show_stemma)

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

    def open(self, project: Project, runs: tuple[Result, ...] = ()) -> None:
        """Replace the open work. A stored result that still applies is shown as it is."""
        self.history = History(project)
        self.selection = Selection()
        self.collation = project.displayed().collation
        self.stemma = None
        self.runner.reset(runs)
        self.opened.emit()
        self.collation_changed.emit()
        self.runner.run(project)
        self.project_changed.emit()
        self.selection_changed.emit()

    def edit(self, name: str, project: Project) -> None:
        """Make an undoable change. The name completes "Undo …", as in "Exclude A"."""
        before = self.project
        self.history.do(name, project)
        self._follow(before)

    def undo(self) -> None:
        before = self.project
        self.history.undo()
        self._follow(before)

    def redo(self) -> None:
        before = self.project
        self.history.redo()
        self._follow(before)

    def select(self, selection: Selection) -> None:
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def _follow(self, before: Project) -> None:
        """Work out again whatever the change has outdated."""
        now = self.project
        texts = now.source is not before.source or now.judgements != before.judgements
        if texts:
            self.collation = now.displayed().collation
            self.runner.occasion = self.history.undo_name
            self._trim_selection()
        if texts or now.recipe != before.recipe:
            self.runner.run(now)
        else:
            self._show_stemma()
        if texts:
            self.collation_changed.emit()
            self.selection_changed.emit()
        self.project_changed.emit()

    def _trim_selection(self) -> None:
        shown, places = self.collation, self.selection.places
        witnesses = (shown or self.project.source).witnesses
        self.selection = Selection(
            self.selection.witnesses.intersection(witnesses),
            places=places if shown and places.stop <= shown.places else range(0),
        )

    def _show_stemma(self) -> None:
        self.stemma = stemma = self.project.drawn(self.runner.stemma)
        # Lost copies are numbered anew in every stemma, so a picked branch goes by its group.
        picked = self.selection
        groups = stemma.groups if stemma and picked.copy else {}
        if picked.copy and groups.get(picked.copy) != picked.witnesses:
            same = (name for name, group in groups.items() if group == picked.witnesses)
            self.selection = replace(picked, copy=next(same, None))
        self.stemma_changed.emit()
        if self.selection != picked:
            self.selection_changed.emit()
