"""The score of the shown stemma, and the earlier runs with theirs."""

from dataclasses import replace
from statistics import fmean

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QMessageBox,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from stemmagui.analysis.provenance import input_checksum
from stemmagui.analysis.result import Result
from stemmagui.comparison.similarity import Score, score
from stemmagui.gui.background import Background
from stemmagui.gui.widgets import Rows, button, heading, label, message_box, tooltip
from stemmagui.gui.workspace import Workspace
from stemmagui.model.errors import NoAnswerError, StemmaError
from stemmagui.model.stemma import Stemma
from stemmagui.model.wording import counted
from stemmagui.runtime.job import Job

_MEASURES = {
    "stability": "Stability under resampling: {:.0f}%",
    "quartet_score": "Quartet fit S(T): {:.4f}",
    "length": "Changes of reading: {:,.0f}",
    "rhm_cost": "Cost of copying: {:,.0f} bytes",
}


class ScorePanel(QWidget):
    reference_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._background = workspace, Background(self, brief=True)
        self._scored: tuple[object, ...] = ()
        self.figure, self.detail, self.measures = label(), label(muted=True), label()
        font = self.figure.font()
        font.setPointSizeF(font.pointSizeF() * 2.4)
        self.figure.setFont(font)
        self.figure.setToolTip(
            "How often the stemma and the reference agree on which witnesses are nearer."
        )
        self.measures.setToolTip("Stability tells how firm the stemma is, not whether it is right.")
        self.notes = button("", "Read what is worth knowing about this stemma.", self._show_notes)
        self._open = button(
            "Open a Reference…",
            "Open a known or published stemma to compare with.",
            self.reference_wanted.emit,
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        for widget in (
            heading("Sign similarity"),
            self.figure,
            self.detail,
            self._open,
            self.measures,
        ):
            layout.addWidget(widget)
        layout.addWidget(self.notes)
        workspace.opened.connect(self.figure.clear)
        workspace.stemma_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        space = self._workspace
        stemma, reference = space.stemma, space.project.reference
        result = space.result if space.project.draft is None else None
        measures = result.measures if result else {}
        lines = [
            text.format(measures[name]) for name, text in _MEASURES.items() if name in measures
        ]
        self.measures.setText("\n".join(lines))
        count = len(result.notices) if result else 0
        self.notes.setText(f"{counted(count, 'note')} on this stemma…")
        self.notes.setVisible(count > 0)
        self._open.setVisible(not reference)
        self.figure.setVisible(bool(reference))
        draws = result.other_draws if result else ()
        if (stemma, reference, draws, space.stale) == self._scored:
            return
        self._scored = stemma, reference, draws, space.stale
        self._background.cancel()
        self.figure.setEnabled(False)
        if not reference:
            self.detail.setText("A score needs a known or published stemma to compare with.")
        elif not stemma:
            self._fail(StemmaError("There is no stemma to score."))
        elif not space.stale:
            self._background.start(
                lambda job: [score(each, reference, job) for each in (stemma, *draws)],
                lambda scores: self._show(stemma, scores),
                self._fail,
            )

    def _show_notes(self) -> None:
        if result := self._workspace.result:
            box = message_box(self, "Notes", "\n\n".join(map(str, result.notices)))
            box.setIcon(QMessageBox.Icon.Information)
            box.open()

    def _show(self, stemma: Stemma, scores: list[Score]) -> None:
        first, spread = scores[0], [each.similarity for each in scores]
        self.figure.setText(f"{first.similarity:.1f}%")
        self.figure.setEnabled(True)
        text = (
            f"Against {self._workspace.project.reference_name or 'the reference'}, on "
            f"{len(first.witnesses)} of {len(stemma.witnesses)} witnesses. "
            f"A star would score {first.star:.1f}%."
        )
        if len(spread) > 1:
            text += (
                f"\nOver {len(spread)} draws: mean {fmean(spread):.1f}%, "
                f"from {min(spread):.1f}% to {max(spread):.1f}%."
            )
        self.detail.setText(text)

    def _fail(self, error: StemmaError) -> None:
        self.figure.setText("–")
        self.detail.setText(str(error))


class RunList(Rows):
    """Newest first. Choosing a run goes back to its settings."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(["Run", "Score"], "Earlier runs; click one to go back to its settings.")
        self._workspace, self._background = workspace, Background(self, brief=True)
        self._reference: Stemma | None = None
        self._scores: dict[Result, str] = {}
        self.stretch_first_column()
        self.itemClicked.connect(self._go_back)
        self.itemActivated.connect(self._go_back)
        workspace.stemma_changed.connect(self._follow)
        workspace.runs_changed.connect(self._follow)

    def _follow(self) -> None:
        runs, reference = self._workspace.runs, self._workspace.project.reference
        kept = self._scores if reference is self._reference else {}
        self._reference, self._scores = reference, {r: kept[r] for r in runs if r in kept}
        self._fill()
        self._background.cancel()
        if reference and (unscored := [run for run in runs if run not in self._scores]):

            def work(job: Job) -> list[str]:
                return [_mean_score(run, reference, job) for run in unscored]

            def done(scores: list[str]) -> None:
                self._scores |= zip(unscored, scores, strict=True)
                self._fill()

            self._background.start(work, done)

    def _fill(self) -> None:
        space = self._workspace
        checksum = input_checksum(space.judged) if space.judged else None
        self.clear()
        self.setColumnHidden(1, not self._reference)
        for run in reversed(space.runs):
            title = run.title
            if run.other_draws:
                title += f", mean of {len(run.other_draws) + 1} draws"
            if run.occasion:
                title += f", after “{run.occasion}”"
            item = QTreeWidgetItem(self, [title, self._scores.get(run, "")])
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            if checksum and run.checksum != checksum:
                font = self.font()
                font.setItalic(True)
                item.setFont(0, font)
                title += "\nRun under other judgements than the present ones."
            item.setToolTip(0, tooltip(title))
            if run is space.result:
                self.setCurrentItem(item)

    def _go_back(self, item: QTreeWidgetItem) -> None:
        space = self._workspace
        recipe = space.runs[-1 - self.indexOfTopLevelItem(item)].recipe
        if recipe != space.project.recipe:
            space.edit("Go back to an earlier run", replace(space.project, recipe=recipe))


def _mean_score(run: Result, reference: Stemma, job: Job) -> str:
    try:
        scores = [score(each, reference, job).similarity for each in (run.stemma, *run.other_draws)]
    except NoAnswerError:
        return "–"
    return f"{fmean(scores):.1f}%"
