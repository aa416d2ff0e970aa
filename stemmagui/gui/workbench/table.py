"""The collation table with its search, its filter and the tools that mend the alignment."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QMenu

from stemmagui.analysis.preparing import Prepared
from stemmagui.analysis.recipe import Recipe
from stemmagui.api.heatmaps import NO_READINGS, coloured, imputation_of
from stemmagui.api.recensions import needs_inference
from stemmagui.gui.actions import offer
from stemmagui.gui.background import VIEW_QUEUE, Background
from stemmagui.gui.derivation import Derivation, Inputs
from stemmagui.gui.edition.rows import Reconstructions, reconstructions
from stemmagui.gui.widgets import Choice, action_button, label, tool_button
from stemmagui.gui.workbench.actions import JudgementActions
from stemmagui.gui.workbench.common import Panel
from stemmagui.gui.workbench.grid import CellGrid
from stemmagui.gui.workspace import Selection, Workspace
from stemmagui.model.arrays import Ints
from stemmagui.model.bidi import right_to_left
from stemmagui.model.collation import Collation
from stemmagui.model.stemma import Stemma
from stemmagui.project.file_judgements import relations_in_force
from stemmagui.readings.coincidences import coincidences
from stemmagui.readings.searching import find
from stemmagui.runtime.job import Job

_SAMPLED_WORDS = 500
_FILTERS = {
    "all": "All places",
    "variant": "Variant places",
    "conflicting": "Conflicting places",
    "marked": "Marked places",
}


class CollationPane(Panel):
    def __init__(self, workspace: Workspace, judgements: JudgementActions) -> None:
        super().__init__(workspace)
        self._words, self._reconstructed_from = Inputs(), Inputs()
        self._filtered = Derivation[tuple[Collation, Ints]](self, lambda cells: self._show(*cells))
        self._searching = Background(self, VIEW_QUEUE)
        self.filter = Choice(
            _FILTERS,
            "Show every place, or those that vary, need a coincidence, or answer your question.",
            lambda _: self.refresh(),
        )
        self._reconstructing = Derivation(self, self._show_reconstructed, queued=False)
        self.background = self._reconstructing.background
        self.lost_text = tool_button(
            "Lost Text",
            "Show the lost copies as rows, and what each witness probably read in its lacunae.",
            self.refresh,
            flat=True,
        )
        self.lost_text.setCheckable(True)
        self.search = QLineEdit(placeholderText="Find words or a locus", clearButtonEnabled=True)
        self.search.setToolTip("Case and accents do not matter; Enter goes on to the next match.")
        self.search.setMaximumWidth(220)
        self.search.textChanged.connect(lambda: self._find(onward=False))
        self.search.returnPressed.connect(lambda: self._find(onward=True))
        self.status = label(muted=True, wrap=False)
        self.status.setMinimumWidth(1)
        self.grid = CellGrid()
        self.grid.picked.connect(workspace.select)
        self.grid.doubleClicked.connect(lambda: judgements["Correct the Word…"].trigger())
        self._menu = QMenu(self)
        judgements.fill(self._menu)
        self.grid.customContextMenuRequested.connect(self._offer_judgements)

        controls = QHBoxLayout()
        controls.addWidget(self.filter)
        controls.addWidget(self.lost_text)
        controls.addWidget(self.search, 2)
        controls.addWidget(self.status, 1)
        self._shifts = judgements["Shift Back"], judgements["Shift On"]
        judgements["Join Cells"].setIconText("Join")
        judgements["Split the Cell…"].setIconText("Split…")
        for action in *self._shifts, judgements["Join Cells"], judgements["Split the Cell…"]:
            controls.addWidget(action_button(action))
        self.column.setContentsMargins(4, 2, 4, 0)
        self.column.setSpacing(2)
        self.column.addLayout(controls)
        self.column.addWidget(self.grid, 1)
        workspace.opened.connect(self._start_afresh)
        self._start_afresh()

    def refresh(self) -> None:
        space, kind = self.workspace, self.filter.key
        collation, prepared = space.collation, space.prepared
        recipe = imputation_of(space.project.recipe)
        stemma = space.stemma if kind == "conflicting" else None
        if space.selection != self.grid.cells.selection:
            self.grid.show_selection(space.selection)
        marked = space.marked if kind == "marked" else frozenset[int]()
        if space.marked != self.grid.cells.marked:
            self.grid.cells.marked = space.marked
            self.grid.redraw()
        if collation and prepared and (kind != "all" or recipe.imputes):
            stale = self._filtered.want(
                _filtered, collation, prepared, recipe, kind, stemma, marked
            )
        else:
            stale = self._filtered.drop()
        stale |= self._reconstruct()
        # The words are shown at once, and the filter follows when the readings are normalised.
        if self._words.changed(collation, space.edition, prepared) or stale:
            places, earlier = (
                np.arange(collation.places if collation else 0),
                self.grid.cells.places,
            )
            self._show(collation, places if kind == "all" else earlier[earlier < len(places)])

    def _reconstruct(self) -> bool:
        """Tells whether rows of other texts, or of a stemma that is gone, had to go."""
        space, project, cells = self.workspace, self.workspace.project, self.grid.cells
        result = None if project.draft else space.result
        ready = space.apparatus and (result or not needs_inference(project))
        if wanted := self.lost_text.isChecked() and ready:
            self._reconstructing.want(reconstructions, project, result)
        else:
            self._reconstructing.drop()
        if self._reconstructed_from.changed(space.apparatus, bool(wanted)) and any(
            cells.reconstructed
        ):
            cells.reconstructed = Reconstructions()
            return True
        return False

    def _show_reconstructed(self, texts: Reconstructions) -> None:
        cells = self.grid.cells
        if self.isVisible():
            cells.reconstructed = texts
            self._show(cells.collation, cells.places)
        else:  # the texts may have changed unseen
            self._reconstructing.drop()

    def _show(self, collation: Collation | None, places: Ints) -> None:
        space, grid = self.workspace, self.grid
        moved = not np.array_equal(places, grid.cells.places)
        left = grid.cells.places[grid.first_column :][:1]
        judgements = space.project.judgements
        related = {found.place for found in relations_in_force(space.project.source, judgements)}
        decisions = judgements.decisions + judgements.outside_passage(space.project.places)
        grid.cells.show_cells(collation, places, space.apparatus, decisions, space.edition, related)
        grid.redraw()
        if moved:
            grid.updateGeometries()
            grid.horizontalScrollBar().setValue(int(np.searchsorted(places, left.sum())))
            grid.show_selection(space.selection)
        self._count()

    def _start_afresh(self) -> None:
        self.search.clear()
        self._searching.cancel()
        self.grid.cells.show_cells(None, np.arange(0), None, ())
        self._filtered.drop()
        self._reconstructing.drop()
        self._words.forget()
        collation = self.workspace.project.source.collation
        words = collation.words if collation else ()
        self._set_direction(right_to_left("".join(words[:_SAMPLED_WORDS])))

    def _set_direction(self, mirrored: bool) -> None:
        """The places run as the script does, and the arrows point the way that the words move."""
        way = Qt.LayoutDirection
        self.grid.setLayoutDirection(way.RightToLeft if mirrored else way.LeftToRight)
        left, right = self._shifts[:: -1 if mirrored else 1]
        for action, text, keys in (left, "← Shift", "Alt+Left"), (right, "Shift →", "Alt+Right"):
            action.setIconText(text)
            action.setShortcut(keys)

    def _count(self) -> None:
        collation, shown = self.workspace.collation, len(self.grid.cells.places)
        if collation is None:
            self.status.setText(NO_READINGS if self.workspace.project.source.distances else "")
        else:
            part = f"{shown:,} of " if shown < collation.places else ""
            self.status.setText(f"{part}{collation.places:,} places")

    def _find(self, onward: bool) -> None:
        collation, query = self.workspace.collation, self.search.text()
        self._searching.cancel()
        if collation and query.strip():
            self._searching.start(
                lambda _: find(collation, query),
                lambda matches: self._go_to(collation, matches, onward),
            )
        else:
            self._count()

    def _go_to(self, collation: Collation, matches: Ints, onward: bool) -> None:
        if collation is not self.workspace.collation:
            return
        on_view = matches[np.isin(matches[:, 0], self.grid.cells.places)]
        if not len(on_view):
            self.status.setText("Only in hidden places" if len(matches) else "Not found")
            return
        places = self.workspace.selection.places
        number = int(np.searchsorted(on_view[:, 0], places.start + (onward and bool(places))))
        place, row = on_view[number % len(on_view)].tolist()
        self.status.setText(f"Match {number % len(on_view) + 1:,} of {len(on_view):,}")
        witness = frozenset([collation.witnesses[row]])
        self.workspace.select(Selection(witness, places=range(place, place + 1)))

    def _offer_judgements(self, position: QPoint) -> None:
        offer(self, self.grid.viewport().mapToGlobal(position), self._menu.actions())


def _filtered(
    collation: Collation,
    prepared: Prepared,
    recipe: Recipe,
    kind: str,
    stemma: Stemma | None,
    marked: frozenset[int],
    job: Job,
) -> tuple[Collation, Ints]:
    """The cells, with any that are imputed, and the places of this kind."""
    wanted = prepared.collation.states.max(axis=0, initial=0) > (-1 if kind == "all" else 0)
    if kind == "conflicting":
        wanted &= coincidences(stemma, prepared.collation, job) > 0 if stemma else False
    if kind == "marked":
        wanted = np.isin(np.arange(collation.places), list(marked))
    shown = coloured(collation, prepared, recipe).collation if recipe.imputes else collation
    return shown, np.flatnonzero(wanted)
