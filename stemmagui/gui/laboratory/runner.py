"""Keeps the findings in step with the settings, measuring only what is new."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from stemmagui.gui.background import Background
from stemmagui.laboratory.accuracy import Findings
from stemmagui.laboratory.inputs import slow_warning
from stemmagui.laboratory.parallel_text import ParallelText
from stemmagui.metrics.strings.registry import METRICS
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.job import Job


@dataclass(frozen=True)
class Setup:
    """What decides every metric's figures."""

    text: ParallelText
    languages: tuple[str, ...]
    transliterate: bool


class ExperimentRunner(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.background = Background(self)
        self.message = ""
        """Why there are no findings, or a warning about those to come."""
        self.paused = False
        self._setup: Setup | None = None
        self._metrics: list[str] = []
        self._measured: Findings | None = None
        self._measuring: list[str] = []

    @property
    def findings(self) -> Findings | None:
        """For the present setup, and those of the chosen metrics that are ready."""
        if not self._measured:
            return None
        counts = self._measured.beaten
        ready = {metric: counts[metric] for metric in self._metrics if metric in counts}
        return replace(self._measured, beaten=ready) if ready else None

    def run(self, setup: Setup, metrics: list[str]) -> None:
        if setup != self._setup:
            self._measured = None
            self.background.cancel()
        elif not set(self._measuring) & set(metrics):
            self.background.cancel()
        self._setup, self._metrics = setup, metrics
        self.resume()

    def resume(self) -> None:
        self.paused = False
        self.message = "" if self._metrics else "Tick at least one metric."
        done = self._measured.beaten if self._measured else {}
        lacking = [metric for metric in self._metrics if metric not in done]
        if lacking and (setup := self._setup):
            text = setup.text.select(setup.languages)
            coming = f"Still to come: {', '.join(lacking)}. " if done else ""
            self.message = (coming + slow_warning(text, lacking)).strip()
            if not self.background.busy:
                # The quick metrics are shown without waiting for the slow.
                quick = [metric for metric in lacking if not METRICS[metric].slow]
                self._start(text, quick or lacking, setup.transliterate)
        self.changed.emit()

    def cancel(self) -> None:
        if self.background.busy:
            self.paused, self.message = True, "Stopped before all metrics were measured."
            self.background.cancel()
            self.changed.emit()

    def _start(self, text: ParallelText, metrics: list[str], transliterate: bool) -> None:
        def work(job: Job) -> Findings:
            from stemmagui.laboratory.experiment import experiment

            return experiment(text, metrics, transliterate, job)

        self._measuring = metrics
        self.background.start(work, self._keep, self._fail)

    def _keep(self, findings: Findings) -> None:
        earlier = self._measured.beaten if self._measured else {}
        self._measured = replace(findings, beaten={**earlier, **findings.beaten})
        self.resume()

    def _fail(self, error: StemmaError) -> None:
        self.message = str(error)
        self.changed.emit()
