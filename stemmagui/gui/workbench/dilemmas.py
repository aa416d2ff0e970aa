"""Asks “Which is the error?” at the places that would settle the root, the most telling first."""

from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QWidget

from stemmagui.gui.fonts import reading_font
from stemmagui.gui.widgets import heading, label, tool_button, tooltip
from stemmagui.gui.workbench.common import side_by_side
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.bidi import kept_apart
from stemmagui.model.sigla import listed
from stemmagui.readings.apparatus import Apparatus, Reading, locus_of
from stemmagui.readings.claimed import Dilemma, dilemma


class DilemmaBox(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._skipped: list[int] = []
        """Where the questions start that were put off; they come again after the others."""
        self.asked: Dilemma | None = None
        self._start = 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.title = heading("")
        self.answers = [
            tool_button(key, f"This reading is the error ({key}).", partial(self._answer, side))
            for side, key in enumerate("12")
        ]
        self.readings = [label(), label()]
        self.skip = tool_button("Skip", "Leave this question open (S).", self._skip)
        self.look = tool_button("Show", "Show this place in the text and the stemma.", self._look)
        top = side_by_side(self.title, self.look, self.skip)
        top.setStretch(0, 1)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 2, 0, 2)
        grid.setSpacing(4)
        grid.addLayout(top, 0, 0, 1, 2)
        grid.setColumnStretch(1, 1)
        for row, (answer, reading) in enumerate(zip(self.answers, self.readings, strict=True), 1):
            answer.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
            answer.setMinimumWidth(2 * answer.fontMetrics().height())
            reading.setTextFormat(Qt.TextFormat.RichText)
            reading.setFont(reading_font())
            reading.setMinimumWidth(1)  # a long word must not widen the column
            grid.addWidget(answer, row, 0)
            grid.addWidget(reading, row, 1)
        for button in self._buttons():
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # they go dead during each rerun
            button.clicked.connect(lambda: self.setFocus())
        workspace.opened.connect(self._skipped.clear)

    def refresh(self) -> None:
        space, apparatus = self._workspace, self._workspace.apparatus
        self.asked = self._next(apparatus) if apparatus and not space.stale else None
        for widget in *self._buttons(), *self.readings:
            widget.setEnabled(bool(self.asked))
        if not space.stale:
            self.setVisible(bool(self.asked))
        if self.asked and apparatus:
            places = self.asked.places
            self.title.setText(f"Which is the error at {locus_of(apparatus.spelt, places)}?")
            for line, reading in zip(self.readings, self.asked.readings, strict=True):
                line.setText(_in_context(apparatus, places, reading))
                line.setToolTip(tooltip(reading.cited(lemma=True)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        buttons = {"1": self.answers[0], "2": self.answers[1], "s": self.skip}
        if (button := buttons.get(event.text().lower())) and not event.isAutoRepeat():
            button.click()
        else:
            super().keyPressEvent(event)

    def _buttons(self) -> list[QToolButton]:
        return [*self.answers, self.skip, self.look]

    def _next(self, apparatus: Apparatus) -> Dilemma | None:
        standing, judged = self._workspace.standing, {v.place for v in self._workspace.verdicts}
        questions = standing.rooting.questions if standing and standing.rooting else ()
        turn = {start: number for number, start in enumerate(self._skipped)}
        for question in sorted(questions, key=lambda question: turn.get(question.start, -1)):
            if judged.isdisjoint(range(question.start, question.stop)) and (
                found := dilemma(apparatus, question)
            ):
                self._start = question.start
                return found
        return None

    def _answer(self, side: int) -> None:
        if self.asked:
            project = self._workspace.project.with_verdict(self.asked.verdicts[side])
            self._workspace.edit("Mark a reading as an error", project)

    def _skip(self) -> None:
        self._skipped.append(self._start)
        self.refresh()

    def _look(self) -> None:
        if self.asked:
            self._workspace.select(Selection(places=self.asked.places))


def _in_context(apparatus: Apparatus, places: range, reading: Reading) -> str:
    before, after = map(escape, apparatus.context(places, reading.witnesses[0]))
    words = f"<b>{escape(reading.words)}</b>" if reading.words else "<b>[<i>om.</i>]</b>"
    text = kept_apart(f"{before} {words} {after}")
    return f"<qt>{text}<br><small>{escape(listed(reading.witnesses, 12))}</small></qt>"
