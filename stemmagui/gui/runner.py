"""Keeps a result coming for the project as it stands."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from stemmagui.analysis.duration import expected_seconds, long_run_warning
from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.preparing import Prepared, prepare
from stemmagui.analysis.provenance import run_key, stored_result
from stemmagui.analysis.resampling import RESAMPLES, can_resample, resampled
from stemmagui.analysis.result import Result
from stemmagui.gui.background import Background, let_views_finish
from stemmagui.gui.derivation import Inputs
from stemmagui.model.errors import StemmaError
from stemmagui.model.source import Source
from stemmagui.model.stemma import Stemma
from stemmagui.project.state import Project
from stemmagui.runtime.job import Job

_RUNS_KEPT = 100
_RESAMPLING_SECONDS = 120  # longer than this, nobody wants it unasked
_FIRST_USE = (
    "The first analysis after installing may take half a minute, while StemmaGUI fits its routines "
    "to this computer. It does that once for each method, and you can look around meanwhile."
)


class Runner(QObject):
    """Prepares the texts, infers the stemma and resamples it, one after another."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.background = Background(self)
        self._project: Project | None = None
        self._judged_from, self._prepared_from = Inputs(), Inputs()
        self.judged: Source | None = None
        self.prepared: Prepared | None = None
        self.runs: tuple[Result, ...] = ()
        self.result: Result | None = None
        self.stemma: Stemma | None = None
        self.stale = False
        self.message = ""
        self.occasion = ""
        self.paused = False
        """Whether the work was cancelled, or held back as very long, and can be resumed."""

    def reset(self, runs: tuple[Result, ...]) -> None:
        self.background.cancel()
        self._project = self.judged = self.prepared = self.result = self.stemma = None
        self.runs, self.occasion = runs, ""
        self._judged_from.forget()
        self._prepared_from.forget()

    def run(self, project: Project, however_long: bool = False) -> None:
        self._project = project
        rules = project.recipe.normalise, project.recipe.replacements
        if self._judged_from.changed(*project.judged_from, rules):
            self.judged = None
        # A verdict or a date leaves the readings as they are, and the views that show them.
        if self._prepared_from.changed(project.displayed().collation, project.judgements, rules):
            self.prepared = None
        self._show(self.stemma, stale=True)
        if self.judged:
            self._infer(project, self.judged, however_long)
            return

        def work(job: Job) -> tuple[Source, Prepared | None]:
            judged = project.judged()
            prepared = prepare(judged.collation, project.recipe, job) if judged.collation else None
            if prepared:
                _ = prepared.collation.states  # so that no view has to wait for them
            return judged, prepared

        def done(texts: tuple[Source, Prepared | None]) -> None:
            self.judged, self.prepared = texts
            self._infer(project, self.judged, however_long)
            self.changed.emit()

        self.background.start(work, done, self._fail)

    def cancel(self) -> None:
        if self.background.busy:
            self.background.cancel()
            if self.result is None:
                self._pause("Cancelled, so there is no stemma for these settings yet.")

    def resume(self) -> None:
        if self._project:
            self.run(self._project, however_long=True)

    def explain_wait(self) -> None:
        """A kernel is being compiled. Say so over the stemma, which is not yet the result."""
        if self.background.busy and not self.result and not self.message:
            self._show(self.stemma, stale=True, message=_FIRST_USE)

    def keep(self, result: Result) -> None:
        """Add a result of another's making to the runs."""
        self._kept(result)
        self.changed.emit()

    def _kept(self, result: Result) -> Result:
        """It takes the place of an earlier run of the same analysis."""
        alike = (run.occasion for run in self.runs if run.checksum == result.checksum)
        if (occasion := next(alike, self.occasion)) != result.occasion:
            result = replace(result, occasion=occasion)
        runs, keys, key = list(self.runs), list(map(run_key, self.runs)), run_key(result)
        if key in keys:
            runs[keys.index(key)] = result
        else:
            runs.append(result)
        self.runs = tuple(runs[-_RUNS_KEPT:])
        return result

    def _infer(self, project: Project, judged: Source, however_long: bool) -> None:
        recipe, runs = project.recipe, self.runs

        def work(job: Job) -> Result | str:
            def preview(stemma: Stemma) -> None:
                self.background.post(job, lambda: self._show(stemma))

            return (
                stored_result(runs, judged, recipe)
                or ("" if however_long else long_run_warning(judged, recipe))
                or analyse(judged, recipe, job, preview)
            )

        def done(result: Result | str) -> None:
            if isinstance(result, str):
                self._pause(result)
                return
            if can_resample(result, judged) and (
                expected_seconds(judged, replace(recipe, draws=1)) * RESAMPLES < _RESAMPLING_SECONDS
            ):
                self.background.start(partial(_resample, result, judged), self._finish, self._fail)
            self._finish(result)

        self.background.start(work, done, self._fail)

    def _finish(self, result: Result) -> None:
        self._show(result.stemma, self._kept(result))

    def _fail(self, error: StemmaError) -> None:
        self._show(None, message=str(error))

    def _pause(self, message: str) -> None:
        self._show(self.stemma, stale=True, message=message, paused=True)

    def _show(
        self,
        stemma: Stemma | None,
        result: Result | None = None,
        stale: bool = False,
        message: str = "",
        paused: bool = False,
    ) -> None:
        self.stemma, self.result, self.stale = stemma, result, stale
        self.message, self.paused = message, paused
        self.changed.emit()


def _resample(result: Result, judged: Source, job: Job) -> Result:
    let_views_finish(job)
    return resampled(result, judged, job)
