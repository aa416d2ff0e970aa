"""Who reads what at the selected place, and the editor's verdicts there."""

from collections.abc import Sequence

from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from stemmagui.api.readings import binding_verdicts
from stemmagui.figures.palette import PAPER, Colour, distinct
from stemmagui.gui.fonts import reading_font
from stemmagui.gui.widgets import heading, label, tool_button, tooltip
from stemmagui.gui.workbench.actions import JudgementActions
from stemmagui.gui.workbench.common import Lines, side_by_side
from stemmagui.gui.workspace import Workspace
from stemmagui.model.bidi import kept_apart
from stemmagui.model.collation import Collation
from stemmagui.model.sigla import listed
from stemmagui.model.verdicts import Verdict
from stemmagui.readings.apparatus import OMITTED, Reading, locus_of

_LONGEST = 200
"""A selection of more places is a stretch of text, and no longer a reading."""
_MOST_WORDS = 10


class PlaceBox(QWidget):
    def __init__(self, workspace: Workspace, judgements: JudgementActions) -> None:
        super().__init__()
        self._workspace, self._judgements = workspace, judgements
        self._readings: tuple[Reading, ...] = ()
        self._picked: frozenset[str] = frozenset()
        self.title = heading("")
        self.edition = label()
        self.edition.setToolTip("What the editor’s text has here; it is no witness.")
        self.readings = Lines("The readings here, in the colours that they have in the stemma.")
        self.readings.setFont(reading_font())
        self.readings.itemSelectionChanged.connect(self._enable)
        self.error = tool_button(
            "Error",
            "Hold the reading picked below to be an error, for the root and the edition.",
            lambda: self._judge(original=False),
        )
        self.original = tool_button(
            "Original",
            "Hold the reading picked below to be original, to help find the root.",
            lambda: self._judge(original=True),
        )
        self.copy = tool_button("Copy", "Copy these readings as an apparatus entry.", self._copy)
        top = side_by_side(self.title, self.error, self.original, self.copy)
        top.setStretch(0, 1)
        top.setSpacing(2)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addLayout(top)
        column.addWidget(self.edition)
        column.addWidget(self.readings)

    def refresh(self) -> None:
        space, apparatus = self._workspace, self._workspace.apparatus
        places, before = space.selection.places, self._readings
        self.setVisible(bool(places))
        self._readings = ()
        if apparatus and places:
            self.title.setText(f"At {locus_of(apparatus.spelt, places)}")
            self._readings = apparatus.readings(places) if len(places) <= _LONGEST else ()
        self.edition.setText(_editors_reading(space.edition, places))
        self.edition.setVisible(bool(self.edition.text()))
        current = self.readings.currentRow()
        verdicts = binding_verdicts(space.project, places) if self._readings else ()
        self.readings.show_lines(self._line(reading, verdicts) for reading in self._readings)
        for row, reading in enumerate(self._readings):
            self.readings.item(row).setToolTip(tooltip(reading.cited(lemma=True)))
            if len(places) == 1:
                self.readings.item(row).setIcon(_swatch(distinct(row)))
        picked = space.selection.witnesses
        theirs = [row for row, r in enumerate(self._readings) if not picked.isdisjoint(r.witnesses)]
        if (self._readings, picked) != (before, self._picked):
            current = theirs[0] if len(theirs) == 1 else -1
        self.readings.setCurrentRow(current)
        self._picked = picked
        self._enable()

    def _line(self, reading: Reading, verdicts: Sequence[Verdict]) -> str:
        words = kept_apart(reading.label) + self._verdict(reading, verdicts)
        return f"{words}  ·  {listed(reading.witnesses, 24)}"

    def _verdict(self, reading: Reading, verdicts: Sequence[Verdict]) -> str:
        space = self._workspace
        assert space.apparatus
        if not (verdict := space.apparatus.verdict_on(reading, space.selection.places, verdicts)):
            return ""
        whose = "" if verdict in space.project.verdicts else ", says the file"
        return f" ({'original' if verdict.original else 'error'}{whose})"

    def _enable(self) -> None:
        self.error.setEnabled(bool(self.readings.picked()))
        self.original.setEnabled(len(self._readings) > 1 and bool(self.readings.picked()))
        self.copy.setEnabled(bool(self._readings))

    def _judge(self, original: bool) -> None:
        [row] = self.readings.picked()
        self._judgements.give_verdict(frozenset(self._readings[row].witnesses), original)

    def _copy(self) -> None:
        if apparatus := self._workspace.apparatus:
            places = self._workspace.selection.places
            verdicts = binding_verdicts(self._workspace.project, places)
            QApplication.clipboard().setText(apparatus.entry(places, verdicts))


def _editors_reading(edition: Collation | None, places: range) -> str:
    """Empty where the editor's text says nothing."""
    if not edition or not 0 < len(places) <= _LONGEST:
        return ""
    passage = edition.at_places(places)
    if not passage.attested.any():
        return ""
    words = passage.text(0).split()
    if len(words) > _MOST_WORDS:
        words[3:-3] = ["…"]
    return f"Editor’s text: {kept_apart(' '.join(words) or OMITTED)}"


def _swatch(colour: Colour) -> QIcon:
    """With a white edge, to stand out from a selected line too."""
    square = QPixmap(12, 12)
    square.fill(QColor(PAPER))
    with QPainter(square) as painter:
        painter.fillRect(1, 1, 10, 10, QColor(colour))
    icon = QIcon(square)
    icon.addPixmap(square, QIcon.Mode.Selected)
    return icon
