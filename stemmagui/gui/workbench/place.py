"""Who reads what at the selected place, and the editor's verdicts there."""

from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QApplication, QToolButton, QVBoxLayout, QWidget

from stemmagui.analysis.apparatus import Reading, locus_of
from stemmagui.figures.palette import distinct
from stemmagui.gui.widgets import button, heading
from stemmagui.gui.workbench.actions import JudgementActions
from stemmagui.gui.workbench.common import Lines, apparatus_in, side_by_side
from stemmagui.gui.workspace import Workspace
from stemmagui.model.sigla import listed

_LONGEST = 200
"""A selection of more places is a stretch of text, and no longer a reading."""


class PlaceBox(QWidget):
    def __init__(self, workspace: Workspace, judgements: JudgementActions) -> None:
        super().__init__()
        self._workspace, self._judgements = workspace, judgements
        self._readings: tuple[Reading, ...] = ()
        self.title = heading("")
        self.readings = Lines("The readings here, in the colours that they have in the stemma.")
        self.readings.itemSelectionChanged.connect(self._enable)
        self.error = button(
            "Error",
            "Hold the reading picked above to be an error, to help find the root.",
            lambda: self._judge(original=False),
        )
        self.original = button(
            "Original",
            "Hold the reading picked above to be original, to help find the root.",
            lambda: self._judge(original=True),
        )
        self.copy = QToolButton(autoRaise=True)
        self.copy.setText("Copy")
        self.copy.setToolTip("Copy these readings as an apparatus entry.")
        self.copy.clicked.connect(self._copy)
        top = side_by_side(self.title, self.copy)
        top.setStretch(0, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addLayout(top)
        column.addWidget(self.readings)
        column.addLayout(side_by_side(self.error, self.original))
        workspace.project_changed.connect(self.refresh)

    def refresh(self) -> None:
        space, apparatus = self._workspace, apparatus_in(self._workspace)
        places, picked = space.selection.places, space.selection.witnesses
        self.setVisible(bool(places))
        before = self._readings
        self._readings = (
            apparatus.readings(places) if apparatus and 0 < len(places) <= _LONGEST else ()
        )
        if places and space.collation:
            self.title.setText(f"Readings at {locus_of(space.collation, places)}")
        self.readings.show_lines(map(self._line, self._readings))
        for row, reading in enumerate(self._readings):
            if len(places) == 1:
                swatch = QPixmap(10, 10)
                swatch.fill(QColor(distinct(row)))
                self.readings.item(row).setIcon(QIcon(swatch))
            if self._readings != before and picked and picked.issubset(reading.witnesses):
                self.readings.setCurrentRow(row)
        self._enable()

    def _line(self, reading: Reading) -> str:
        return f"{reading.label}{self._verdict(reading)}:  {listed(reading.witnesses, 10)}"

    def _verdict(self, reading: Reading) -> str:
        space, apparatus = self._workspace, apparatus_in(self._workspace)
        for verdict in space.project.verdicts:
            if apparatus and verdict.place in space.selection.places:
                own, _ = apparatus.sides(
                    range(verdict.place, verdict.place + 1), reading.witnesses[0]
                )
                if verdict.reading in own.spellings:
                    return " (original)" if verdict.original else " (error)"
        return ""

    def _enable(self) -> None:
        for verdict in self.error, self.original:
            verdict.setEnabled(len(self._readings) > 1 and bool(self.readings.picked()))
        self.copy.setEnabled(bool(self._readings))

    def _judge(self, original: bool) -> None:
        [row] = self.readings.picked()
        self._judgements.give_verdict(frozenset(self._readings[row].witnesses), original)
        self.readings.setCurrentRow(row)

    def _copy(self) -> None:
        if apparatus := apparatus_in(self._workspace):
            QApplication.clipboard().setText(apparatus.entry(self._workspace.selection.places))
