"""What the shown stemma establishes, its score against a reference, and the earlier runs."""

from collections.abc import Iterator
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
from stemmagui.gui.widgets import Rows, heading, label, message_box, tool_button, tooltip
from stemmagui.gui.workbench.common import side_by_side
from stemmagui.gui.workspace import Workspace
from stemmagui.model.errors import NoAnswerError, StemmaError
from stemmagui.model.sigla import listed
from stemmagui.model.standing import FIRM, Standing, percent
from stemmagui.model.stemma import Stemma
from stemmagui.model.wording import counted
from stemmagui.runtime.job import Job

_MEASURES = {
    "stability": "Stability under resampling: {:.0f}%",
    "quartet_score": "Quartet fit S(T): {:.4f}",
    "length": "Changes of reading: {:,.0f}",
    "rhm_cost": "Cost of copying: {:,.0f} bytes",
}

_TOO_FEW_TO_VARY = 4

_OUTDATED = {
    "judgements": "\nRun under other judgements than the present ones.",
    "release": "\nRun by another release of StemmaGUI, which may have found another stemma.",
}


class ScorePanel(QWidget):
    reference_wanted, root_wanted = Signal(), Signal()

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
        self.title, self.findings, self.warnings = heading(""), label(), label()
        self.warnings.setObjectName("notice")
        self.findings.setToolTip(
            f"A group is firm if its support is {FIRM}% or more. That does not prove it right."
        )
        self.measures.setToolTip("The method’s own measures; they do not tell if it is right.")
        self.settle = tool_button(
            "Settle the Root",
            "Say which reading is the error at a few places.",
            self.root_wanted.emit,
        )
        self.notes = tool_button(
            "", "Read what is worth knowing about this stemma.", self._show_notes
        )
        self._open = tool_button(
            "Reference…",
            "Open a known or published stemma to compare with.",
            self.reference_wanted.emit,
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        for widget in (
            self.title,
            self.figure,
            self.detail,
            self.warnings,
            self.findings,
            self.measures,
        ):
            layout.addWidget(widget)
        buttons = side_by_side(self.settle, self._open, self.notes)
        buttons.addStretch()
        layout.addLayout(buttons)
        workspace.opened.connect(self.figure.clear)
        workspace.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        space = self._workspace
        stemma, reference = space.stemma, space.project.reference
        result = space.result if space.project.draft is None else None
        measures = dict(result.measures) if result else {}
        if result and len(result.stemma.witnesses) <= _TOO_FEW_TO_VARY:
            measures.pop("stability", None)
        lines = [
            text.format(measures[name]) for name, text in _MEASURES.items() if name in measures
        ]
        self.measures.setText("\n".join(lines))
        self.measures.setVisible(bool(lines and reference))
        self._show_findings(result)
        self.title.setText("Sign similarity" if reference else "This stemma")
        self.detail.setVisible(bool(reference))
        self._open.setVisible(not reference)
        self.figure.setVisible(bool(reference))
        draws = result.other_draws if result else ()
        if stemma and reference and space.standing and not space.stale:
            name = space.project.reference_name
            stale = self._scoring.want(_scores, stemma, draws, reference, name)
        else:
            stale = self._scoring.drop()
        if stale:
            self.figure.setEnabled(False)
        if reference and not stemma:
            self._fail(StemmaError("There is no stemma to score."))
        elif reference and not (space.standing or space.stale):
            self._fail(StemmaError("A first sketch is not scored."))

    def _show_findings(self, result: Result | None) -> None:
        """They stay, dimmed, during a rerun, so that the panel below does not jump."""
        space, standing = self._workspace, self._workspace.standing
        for widget in self.findings, self.warnings, self.settle, self.notes:
            widget.setEnabled(not space.stale)
        if space.stale and standing:
            return
        notices = result.notices if result else ()
        sketch = "A first sketch; still working." if space.stemma else ""
        warnings = [str(notice) for notice in notices if notice.kind == "warning"]
        self.warnings.setText("\n".join(warnings))
        self.warnings.setVisible(bool(warnings))
        self.findings.setText(" ".join(_findings(standing)) if standing else sketch)
        asks = bool(standing and standing.rooting and standing.rooting.questions)
        self.settle.setVisible(asks)
        self.notes.setText(f"{counted(len(notices) - len(warnings), 'Note')}…")
        self.notes.setVisible(len(notices) > len(warnings))

    def _show_notes(self) -> None:
        if result := self._workspace.result:
            notes = (str(notice) for notice in result.notices if notice.kind != "warning")
            box = message_box(self, "Notes", "\n\n".join(notes))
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
            f"With no groups at all it would be {first.star:.1f}%."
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
        self.setMinimumHeight(3 * self.fontMetrics().height())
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
        self.setHeaderHidden(not self._reference)
        self.setHidden(len(space.runs) < 2)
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


def _findings(standing: Standing) -> Iterator[str]:
    stemma = standing.stemma
    supports = (stemma.link_above[name].support for name in stemma.splits().values())
    if known := [support for support in supports if support is not None]:
        yield f"Firm groups: {sum(round(support) >= FIRM for support in known)} of {len(known)}."
    if standing.rooting:
        doubt = "uncertain" if standing.uncertain else "inferred"
        yield f"Root: {doubt}, {percent(standing.rooting.probability)} probable."
    else:
        whose = {"chosen": "your choice", "given": "as drawn", "provisional": "not settled"}
        yield f"Root: {whose[standing.root]}."
    if stemma.rooted and (exemplars := [w for w in stemma.witnesses if stemma.children[w]]):
        yield f"Extant exemplars: {listed(exemplars, 5)}."
    if mixed := {link.copy for link in stemma.contamination}:
        yield f"Contaminated copies: {len(mixed)}."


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
