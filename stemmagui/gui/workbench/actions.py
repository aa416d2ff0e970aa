"""The editor's judgements, as commands on the shared selection."""

from dataclasses import replace
from functools import reduce

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from stemmagui.gui.actions import MenuActions, MenuCommand, MenuItem
from stemmagui.gui.workbench.cell_dialogs import CellSplitDialog, CorrectionDialog, spellings_at
from stemmagui.gui.workbench.common import try_edit
from stemmagui.gui.workbench.dialogs import (
    CoverageDialog,
    FileJudgementsDialog,
    LayersDialog,
    SameReadingsDialog,
)
from stemmagui.gui.workspace import Workspace
from stemmagui.model.sigla import listed
from stemmagui.model.verdicts import Verdict
from stemmagui.project.judgements import Decision, DecisionKind
from stemmagui.project.state import Project
from stemmagui.readings.apparatus import Apparatus
from stemmagui.readings.rooting import verdict_on

_LONGEST_ERROR = 30  # places


class JudgementActions(QObject):
    """One set of actions serves every menu, so that each shortcut has one owner."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._window, self._commands = workspace, parent, MenuActions()
        groups = self._on_readings(), self._on_cells(), self._on_passages()
        entries = [entry for group in groups for entry in (None, *group)][1:]
        self.on_text = self._commands.fill(QMenu(parent), entries)
        self.on_witnesses = self._commands.fill(QMenu(parent), self._on_witnesses())
        workspace.changed.connect(self._update)
        self._update()

    def __getitem__(self, text: str) -> QAction:
        return self._commands[text]

    def fill(self, menu: QMenu) -> None:
        menu.setToolTipsVisible(True)
        menu.addActions(self.on_text.actions())
        menu.addSeparator()
        menu.addActions(self.on_witnesses.actions())

    def give_verdict(self, witnesses: frozenset[str], original: bool) -> None:
        """On what these witnesses read at the selected places."""
        space = self._workspace
        if not (apparatus := space.apparatus):
            return

        def edited() -> Project:
            places = space.selection.places
            if not original and (shared := _shared_errors(apparatus, places)):
                return reduce(Project.with_verdict, shared, space.project)
            verdict = verdict_on(apparatus, places, witnesses, original)
            # An earlier verdict may name the same reading by another spelling: overrule that.
            readings = apparatus.readings(verdict.place)
            same = next(r.spellings for r in readings if verdict.reading in r.spellings)
            earlier = [v for v in space.verdicts if v.place == verdict.place and v.reading in same]
            project = space.project
            for old in earlier[-1:] if original else earlier:
                project = project.with_verdict(replace(old, original=original))
            return project if earlier else project.with_verdict(verdict)

        name = "Mark a reading as original" if original else "Mark a reading as an error"
        try_edit(space, self._window, name, edited)

    def _on_readings(self) -> list[MenuItem]:
        space = self._workspace
        return [
            MenuCommand(
                "Mark as an &Error",
                "Hold the selected witnesses’ reading to be an error, even if all share it.",
                lambda: self.give_verdict(space.selection.witnesses, original=False),
                "Ctrl+Shift+E",
                lambda: self._cells() and space.prepared,
            ),
            MenuCommand(
                "Mark as &Original",
                "Hold the selected witnesses’ reading to be original, to help find the root.",
                lambda: self.give_verdict(space.selection.witnesses, original=True),
                "Ctrl+Shift+G",
                lambda: self._cells() and space.prepared,
            ),
            MenuCommand(
                "Same &Readings…",
                "Declare two or more readings at the selected place to be the same.",
                self._equate,
                possible=self._has_rivals,
            ),
            self._for_all(
                "&Trivial Variant",
                "Let the variation at the selected places count for nothing.",
                "trivial",
                "Declare a variant trivial",
            ),
            self._for_all(
                "Si&gnificant Variant",
                "Never normalise the selected places, and hold coincidence there unlikely.",
                "significant",
                "Declare a variant significant",
            ),
            MenuCommand(
                "The &File’s Judgements…",
                "Follow or ignore the relations, verdicts and text that the file itself brings.",
                lambda: FileJudgementsDialog(space, self._window).open(),
                possible=self._file_judges,
            ),
        ]

    def _on_cells(self) -> list[MenuItem]:
        space = self._workspace
        return [
            MenuCommand(
                "Correct the &Word…",
                "Put right a slip of the transcription in the selected cells, which must agree.",
                lambda: CorrectionDialog(space, self._window).open(),
                "F2",
                lambda: len(self._spellings()) == 1 and self._witnesses(),
            ),
            MenuCommand(
                "Mark Gaps as &Lacunae",
                "Read the selected empty cells as lost text, which is no evidence.",
                lambda: self._decide("Mark as a lacuna", "lacuna"),
                possible=self._places,
            ),
            MenuCommand(
                "Mark Gaps as O&missions",
                "Read the selected empty cells as text the scribe left out, which is evidence.",
                lambda: self._decide("Mark as an omission", "omission"),
                possible=self._places,
            ),
            MenuCommand(
                "Shift &Back",
                "Move the selected words one place back, pushing others to the next empty cell.",
                lambda: self._shift("left", -1),
                possible=self._cells,
            ),
            MenuCommand(
                "Shift O&n",
                "Move the selected words one place on, pushing others to the next empty cell.",
                lambda: self._shift("right", 1),
                possible=self._cells,
            ),
            MenuCommand(
                "&Join Cells",
                "Make one reading of each witness’s words at the selected places.",
                lambda: self._decide("Join cells", "join", everyone=True),
                possible=lambda: len(self._places()) > 1,
            ),
            MenuCommand(
                "Split the Cell…",
                "Divide the readings at the selected place between two places.",
                lambda: CellSplitDialog(space, self._window).open(),
                possible=lambda: (
                    space.collation and not space.collation.coded and any(self._spellings())
                ),
            ),
        ]

    def _on_passages(self) -> list[MenuItem]:
        return [
            self._for_all(
                "Exclude the &Passage",
                "Leave the selected places out of the analysis, in every witness.",
                "exclude",
                "Exclude a passage",
            ),
            MenuCommand(
                "Exclude It in T&hese Witnesses",
                "Leave the selected cells alone out, as for leaves supplied by a later hand.",
                lambda: self._decide("Exclude a passage", "exclude"),
                possible=self._cells,
            ),
            MenuCommand(
                "&Include the Passage",
                "Take the selected places back into the analysis.",
                self._include_passage,
                possible=self._touches_excluded,
            ),
        ]

    def _on_witnesses(self) -> list[MenuItem]:
        space = self._workspace
        return [
            MenuCommand(
                "&Split the Witness Here",
                "Treat the witness as two, the second beginning at the selected place.",
                self._split,
                possible=lambda: self._cells() and len(space.selection.witnesses) == 1,
            ),
            MenuCommand(
                "E&xclude the Witnesses",
                "Leave the selected witnesses out of the analysis.",
                self._exclude,
                possible=self._witnesses,
            ),
            MenuCommand(
                "Exclude by &Coverage…",
                "Leave out the witnesses that have too little of the text.",
                lambda: CoverageDialog(space, self._window).open(),
                possible=lambda: space.collation,
            ),
            MenuCommand(
                "Include &All Witnesses",
                "Take every excluded witness back.",
                lambda: space.edit("Include all witnesses", space.project.with_excluded(())),
                possible=lambda: space.project.judgements.excluded_witnesses,
            ),
            MenuCommand(
                "La&yers…",
                "Let corrections or first hands count as witnesses of their own.",
                lambda: LayersDialog(space, self._window).open(),
                possible=lambda: space.project.source.other_layers,
            ),
        ]

    def _for_all(self, text: str, tip: str, kind: DecisionKind, name: str) -> MenuCommand:
        return MenuCommand(text, tip, lambda: self._decide(name, kind, True), possible=self._places)

    def _update(self) -> None:
        self._commands.update()

    def _places(self) -> range:
        return self._workspace.selection.places

    def _witnesses(self) -> tuple[str, ...]:
        """A draft or a reference may hold sigla that the collation does not."""
        space = self._workspace
        if not (picked := space.selection.witnesses):
            return ()
        return tuple(
            w for w in (space.collation or space.project.displayed()).witnesses if w in picked
        )

    def _cells(self) -> bool:
        return bool(self._places() and self._witnesses())

    def _spellings(self) -> list[str]:
        """Those at the one selected place: of the selected witnesses, or else of all."""
        collation, picked = self._workspace.collation, self._workspace.selection
        if not collation or len(picked.places) != 1:
            return []
        return [
            word
            for word, sigla in spellings_at(collation, picked.places.start).items()
            if not picked.witnesses or not picked.witnesses.isdisjoint(sigla)
        ]

    def _file_judges(self) -> bool:
        source = self._workspace.project.source
        return bool(source.relations or source.verdicts or source.edition)

    def _has_rivals(self) -> bool:
        apparatus, places = self._workspace.apparatus, self._places()
        return bool(apparatus and len(places) == 1 and len(apparatus.readings(places)) > 1)

    def _touches_excluded(self) -> bool:
        passages, places = self._workspace.project.judgements.excluded_passages, self._places()
        return any(max(p.start, places.start) < min(p.stop, places.stop) for p in passages)

    def _decide(self, name: str, kind: DecisionKind, everyone: bool = False) -> bool:
        places = self._places()
        decision = Decision(kind, places.start, places.stop, () if everyone else self._witnesses())
        return self._take(name, decision)

    def _take(self, name: str, decision: Decision) -> bool:
        space = self._workspace
        return try_edit(space, self._window, name, lambda: space.project.with_decision(decision))

    def _shift(self, kind: DecisionKind, step: int) -> None:
        """The selection goes with the words, so that they can be shifted again."""
        space, places = self._workspace, self._places()
        if self._decide("Shift cells", kind) and space.collation:
            moved = range(
                max(places.start + step, 0), min(places.stop + step, space.collation.places)
            )
            space.select(replace(space.selection, places=moved))

    def _split(self) -> None:
        start, witness = self._places().start, self._witnesses()
        self._take(f"Split {witness[0]}", Decision("split", start, start + 1, witness))

    def _equate(self) -> None:
        if apparatus := self._workspace.apparatus:
            SameReadingsDialog(self._workspace, apparatus, self._window).open()

    def _include_passage(self) -> None:
        project = self._workspace.project
        judgements = project.judgements.with_passage_included(self._places())
        self._workspace.edit("Include a passage", replace(project, judgements=judgements))

    def _exclude(self) -> None:
        project, picked = self._workspace.project, self._witnesses()
        excluded = project.judgements.excluded_witnesses.union(picked)
        self._workspace.edit(f"Exclude {listed(picked, 3)}", project.with_excluded(excluded))


def _shared_errors(apparatus: Apparatus, places: range) -> list[Verdict]:
    """On each word of a short passage in which all the witnesses agree: it proves an archetype."""
    if len(places) > _LONGEST_ERROR:
        return []
    readings = [apparatus.readings(place) for place in places]
    if any(len(here) != 1 for here in readings):
        return []
    words = ((place, here[0].words) for place, here in zip(places, readings, strict=True))
    return [Verdict(place, word, original=False) for place, word in words if word]
