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

from stemmagui.analysis.provenance import input_checksum, is_current, release_of
from stemmagui.analysis.result import Result
from stemmagui.comparison.similarity import Score, score
from stemmagui.gui.derivation import Derivation, Inputs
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

_OUTDATED = {
    "judgements": "\nRun under other judgements than the present ones.",
    "release": "\nRun by another release of StemmaGUI, which may have found another stemma.",
}


class ScorePanel(QWidget):
    reference_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._scoring = workspace, Derivation(self, self._show, self._fail)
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
        workspace.changed.connect(self._follow)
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
        if stemma and reference and not space.stale:
            name = space.project.reference_name
            stale = self._scoring.want(_scores, stemma, draws, reference, name)
        else:
            stale = self._scoring.drop()
        if stale:
            self.figure.setEnabled(False)
        if not reference:
            self.detail.setText("A score needs a known or published stemma to compare with.")
        elif not stemma:
            self._fail(StemmaError("There is no stemma to score."))

    def _show_notes(self) -> None:
        if result := self._workspace.result:
            box = message_box(self, "Notes", "\n\n".join(map(str, result.notices)))
            box.setIcon(QMessageBox.Icon.Information)
            box.open()

    def _show(self, found: tuple[Stemma, list[Score], str]) -> None:
        stemma, scores, name = found
        first, spread = scores[0], [each.similarity for each in scores]
        self.figure.setText(f"{first.similarity:.1f}%")
        self.figure.setEnabled(True)
        text = (
            f"Against {name or 'the reference'}, on "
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
        self._workspace, self._listed = workspace, Inputs()
        self._scoring = Derivation(self, self._add_scores)
        self._reference: Stemma | None = None
        self._scores: dict[Result, str] = {}
        self.stretch_first_column()
        self.itemClicked.connect(self._go_back)
        self.itemActivated.connect(self._go_back)
        workspace.changed.connect(self._follow)

    def _follow(self) -> None:
        space = self._workspace
        runs, reference = space.runs, space.project.reference
        if not self._listed.changed(runs, reference, space.judged, space.result):
            return
        kept = self._scores if reference == self._reference else {}
        self._reference, self._scores = reference, {r: kept[r] for r in runs if r in kept}
        self._fill()
        if reference and (unscored := [run for run in runs if run not in self._scores]):
            self._scoring.want(_mean_scores, unscored, reference)
        else:
            self._scoring.drop()

    def _add_scores(self, scores: dict[Result, str]) -> None:
        self._scores |= scores
        self._fill()

    def _fill(self) -> None:
        space = self._workspace
        methods, texts = {run.recipe.method for run in space.runs}, space.judged
        checksums = {method: input_checksum(texts, method) for method in methods if texts}
        self.clear()
        self.setColumnHidden(1, not self._reference)
        for run in reversed(space.runs):
            title = _titled(run)
            if run.other_draws:
                title += f", mean of {len(run.other_draws) + 1} draws"
            if run.occasion:
                title += f", after “{run.occasion}”"
            item = QTreeWidgetItem(self, [title, self._scores.get(run, "")])
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            if not is_current(run) or run.checksum != checksums.get(
                run.recipe.method, run.checksum
            ):
                font = self.font()
                font.setItalic(True)
                item.setFont(0, font)
                other = "judgements" if is_current(run) else "release"
                title += _OUTDATED[other]
            item.setToolTip(0, tooltip(title))
            if run is space.result:
                self.setCurrentItem(item)

    def _go_back(self, item: QTreeWidgetItem) -> None:
        space = self._workspace
        run = space.runs[-1 - self.indexOfTopLevelItem(item)]
        if not is_current(run):
            self._offer(run)
        elif run.recipe != space.project.recipe:
            space.edit("Go back to an earlier run", replace(space.project, recipe=run.recipe))

    def _offer(self, run: Result) -> None:
        """No setting brings back another release's stemma, but a hypothesis can hold it."""
        space = self._workspace
        text = (
            f"This stemma was found by StemmaGUI {release_of(run)}, and is no result of this "
            "release. As a hypothesis it can be drawn, and compared with the present stemma."
        )
        box = message_box(self, "A Result of Another Release", text)
        box.setIcon(QMessageBox.Icon.Information)
        box.setStandardButtons(QMessageBox.StandardButton.Ok | QMessageBox.StandardButton.Cancel)
        box.button(QMessageBox.StandardButton.Ok).setText("Keep as a Hypothesis")
        box.accepted.connect(
            lambda: space.edit(
                "Keep a hypothesis", space.project.with_hypothesis(_titled(run), run.stemma)
            )
        )
        box.open()


def _scores(
    stemma: Stemma, draws: tuple[Stemma, ...], reference: Stemma, name: str, job: Job
) -> tuple[Stemma, list[Score], str]:
    return stemma, [score(each, reference, job) for each in (stemma, *draws)], name


def _mean_scores(runs: list[Result], reference: Stemma, job: Job) -> dict[Result, str]:
    return {run: _mean_score(run, reference, job) for run in runs}


def _titled(run: Result) -> str:
    return run.title if is_current(run) else f"StemmaGUI {release_of(run)}: {run.title}"


def _mean_score(run: Result, reference: Stemma, job: Job) -> str:
    try:
        scores = [score(each, reference, job).similarity for each in (run.stemma, *run.other_draws)]
    except NoAnswerError:
        return "–"
    return f"{fmean(scores):.1f}%"
