"""The witnesses that may descend from extant ones, with the readings for and against each."""

from dataclasses import replace
from functools import cache

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QGridLayout

from stemmagui.gui.derivation import Inputs
from stemmagui.gui.questions.reading_list import ReadingList
from stemmagui.gui.widgets import heading, label
from stemmagui.gui.workbench.common import Lines, Panel
from stemmagui.gui.workbench.findings import Wording, worded
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.bidi import kept_apart
from stemmagui.model.claims import Descriptus
from stemmagui.model.standing import Standing
from stemmagui.model.wording import counted
from stemmagui.readings.apparatus import OMITTED, Apparatus, locus_of
from stemmagui.readings.claimed import findings_at, partings
from stemmagui.readings.evidence import Finding

_NONE = "No witness is drawn or suspected as the copy of another that survives."
_NOT_TESTED = "This stemma has not been tested for descripti; the default method’s has."


class DescriptiPane(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._claims: list[Descriptus] = []
        self._listed, self._shown = Inputs(), Inputs()
        self.candidates = Lines("Those that are drawn, and then the doubtful ones.")
        self.candidates.itemSelectionChanged.connect(self._pick)
        self.summary = label(muted=True)
        self.titles = heading(""), heading("")
        self.shared, self.mended = ReadingList(workspace), ReadingList(workspace)
        self.shared.setToolTip("The exemplar’s own readings that the copy repeats.")
        self.mended.setToolTip("The copy’s readings where the exemplar has one of its own.")
        self.eliminate = QCheckBox("Eliminate")
        self.eliminate.setToolTip("Leave the copy out of the apparatus; it stays in the stemma.")
        self.eliminate.clicked.connect(self._eliminate)
        grid = QGridLayout()
        grid.addWidget(self.candidates, 0, 0, 2, 1)
        grid.addWidget(self.eliminate, 2, 0)
        for column, readings in enumerate((self.shared, self.mended), 1):
            grid.addWidget(self.titles[column - 1], 0, column)
            grid.addWidget(readings, 1, column)
        grid.addWidget(self.summary, 2, 1, 1, 2)
        for column in range(3):
            grid.setColumnStretch(column, 1)
        self.column.addLayout(grid)

    @property
    def claim(self) -> Descriptus | None:
        return next((self._claims[row] for row in self.candidates.picked()), None)

    def refresh(self) -> None:
        space = self.workspace
        standing = None if space.stale else space.standing
        if self._listed.changed(standing):
            self._list(standing)
        claim, apparatus = self.claim, space.apparatus
        if self._shown.changed(claim, apparatus):
            self._show(claim, apparatus)
        if not claim:
            tested = standing and (standing.rooting or standing.chosen) and not space.project.draft
            self.summary.setText(_NONE if tested else _NOT_TESTED if standing else "")
        eliminated = bool(claim and claim.copy in space.project.eliminated)
        self.eliminate.setChecked(eliminated)
        self.eliminate.setEnabled(
            eliminated or bool(claim and standing and standing.line_of(claim))
        )

    def show_line(self, copy: str) -> None:
        """Turn to the weakest claim that is drawn on the line above this copy."""
        self.refresh()
        standing = self.workspace.standing
        rows = [r for r, c in enumerate(self._claims) if standing and standing.line_of(c) == copy]
        if rows:
            self.candidates.setCurrentRow(rows[-1])

    def _list(self, standing: Standing | None) -> None:
        with QSignalBlocker(self.candidates):
            self.candidates.clear()
            self._claims = []
            if standing:
                self._claims = sorted(standing.descripti, key=lambda c: not standing.line_of(c))
                self.candidates.addItems([standing.descriptus_sentence(c) for c in self._claims])
                self.candidates.setCurrentRow(0)

    def _show(self, claim: Descriptus | None, apparatus: Apparatus | None) -> None:
        if claim and apparatus:
            copy, exemplar = frozenset([claim.copy]), frozenset([claim.exemplar])
            against = partings(apparatus, claim.mended, claim.copy, claim.exemplar)
            shared, mended = (findings_at(apparatus, at, copy) for at in (claim.shared, against))
            self.shared.show_findings(apparatus, copy | exemplar, shared)
            self.mended.show_findings(apparatus, copy, mended)
            self.mended.readings.wording = cache(
                lambda row: _against(apparatus, claim, mended[row])
            )
            self.titles[0].setText(f"For ({len(shared):,}): it follows {claim.exemplar}")
            self.titles[1].setText(f"Against ({len(mended):,}): it does not")
            self.summary.setText(_supplied(claim, apparatus))
        else:
            for readings, title in zip((self.shared, self.mended), self.titles, strict=True):
                readings.show_findings()
                title.clear()

    def _pick(self) -> None:
        if claim := self.claim:
            self.workspace.select(Selection(frozenset([claim.exemplar, claim.copy])))
        self.refresh()

    def _eliminate(self) -> None:
        if claim := self.claim:
            project, copy = self.workspace.project, claim.copy
            name = f"Cite {copy} again" if copy in project.eliminated else f"Eliminate {copy}"
            self.workspace.edit(name, replace(project, eliminated=project.eliminated ^ {copy}))


def _against(apparatus: Apparatus, claim: Descriptus, finding: Finding) -> Wording:
    """In each one's own spelling, which may be all that parts them."""
    passage = apparatus.spelt.at_places(finding.places)
    own, theirs = (
        passage.text(passage.witnesses.index(siglum)) or OMITTED
        for siglum in (claim.copy, claim.exemplar)
    )
    remark = f"{kept_apart(claim.exemplar)}: {kept_apart(theirs)}"
    return worded(apparatus, frozenset([claim.copy]), finding)._replace(reading=own, remark=remark)


def _supplied(claim: Descriptus, apparatus: Apparatus) -> str:
    if not (ranges := [range(*ends) for ends in claim.supplied]):
        return f"{claim.copy} has no text that {claim.exemplar} has lost."
    loci = ", ".join(locus_of(apparatus.spelt, places) for places in ranges[:4])
    return (
        f"{claim.copy} has {counted(sum(map(len, ranges)), 'place')} that {claim.exemplar} has "
        f"lost: {loci}{', …' * (len(ranges) > 4)}"
    )
